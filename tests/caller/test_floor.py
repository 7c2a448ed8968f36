from dataclasses import dataclass

from voicebench.caller.floor import Floor, Habits
from voicebench.log.time import FRAME, ms


@dataclass
class Agent:
    turn_start: int | None = None
    sounding: bool = False
    last_sound: int = 0
    has_news: bool = False


def floor(seed=0, **habits):
    return Floor(Habits(**habits), seed, silence_limit=ms(30_000))


def first_move(floor, agent, start, end=60_000):
    moves = ((now, floor.move(now, agent, busy=False)) for now in range(ms(start), ms(end), FRAME))
    return next(((round(now / ms(1)), move) for now, move in moves if move), None)


def speak(floor, start, end):
    floor.began_turn(ms(start), ms(end))
    floor.ended_turn(ms(end))


def test_the_caller_waits_while_the_agent_has_the_floor_and_answers_after():
    caller = floor()
    assert first_move(caller, Agent(ms(100), True, ms(100), has_news=True), 100) is None
    assert first_move(caller, Agent(None, False, ms(3000), has_news=True), 3600) == (3600, "reply")


def test_prompts_do_not_put_off_the_silence_limit():
    caller, moves, now = floor(), [], 0
    while not moves or moves[-1][1] != "give_up":
        moves.append(first_move(caller, Agent(), now))
        now = moves[-1][0] + 1000
        speak(caller, moves[-1][0], now)
    assert moves == [
        (4000, "break_silence"),
        (14000, "break_silence"),
        (24000, "break_silence"),
        (34000, "break_silence"),
        (35000, "give_up"),
    ]


def test_the_caller_yields_to_an_agent_that_cuts_in_but_not_to_one_that_it_interrupted():
    caller = floor()
    caller.began_turn(ms(1000), ms(6000))
    assert first_move(caller, Agent(ms(500), True), 1000, 6000) is None
    assert first_move(caller, Agent(ms(2000), True), 2000, 6000) == (3000, "yield")
    assert first_move(caller, Agent(ms(4800), True), 4800, 6000) is None


def test_words_that_ended_under_the_callers_own_are_not_answered_at_once():
    caller = floor()
    speak(caller, 1000, 4000)
    assert first_move(caller, Agent(None, False, ms(2000), has_news=True), 4000) == (6500, "reply")


def test_a_habit_keeps_its_moments_when_another_is_added():
    def moments(**habits):
        caller, found = floor(seed=3, **habits), []
        speak(caller, 0, 500)
        for turn in range(1, 40):
            found.append(
                first_move(caller, Agent(ms(turn * 10_000), True), turn * 10_000, turn * 10_000 + 5000)
            )
        return {moment for moment in found if moment and moment[1] == "cough"}

    alone, with_asides = moments(cough=0.5), moments(cough=0.5, aside=0.2)
    assert 10 < len(alone) < 30
    assert with_asides and with_asides <= alone
