"""Absences, holds and keys in whole calls, and whose time each one is."""

import asyncio

import pytest

from tests.support.calls import ListBrain, place, telecom
from tests.support.signals import buzz
from tests.support.timed_agent import TimedAgent
from voicebench.audio.profiles import load_profile
from voicebench.call.keypad import keyed
from voicebench.call.waits import Holds, OwnDelays
from voicebench.caller.brain import AgentTurn, CallerTurn
from voicebench.caller.floor import Floor, Habits
from voicebench.caller.waiting import hold_in, keeps_holding, with_news
from voicebench.log.events import CallerAway, KeysPressed, OnHold
from voicebench.log.time import FRAME, ms, seconds
from voicebench.log.transcript import transcript
from voicebench.report.player.marks import occurrence_marks
from voicebench.score.audit import audit
from voicebench.score.defects import impatience
from voicebench.score.turn_taking import turn_taking
from voicebench.world.task import Task

QUESTION, ANSWER = "What is your zip code?", "It is 02139."


def call(behave, folder, *remarks, has_keypad=False, task=None, **habits):
    profile = load_profile("clean").varied(**{f"caller.{name}": value for name, value in habits.items()})
    agent, brain = TimedAgent(behave, has_keypad=has_keypad), ListBrain(*remarks)
    return asyncio.run(place(agent, folder, brain, profile=profile, clock="sim", task=task)), brain, agent


@pytest.mark.parametrize("kind", ["go_quiet", "hang_on"])
def test_the_callers_absence_is_not_the_agents_silence(kind, tmp_path):
    def behave(agent):
        yield from agent.say(QUESTION)
        yield from agent.wait(20)
        yield from agent.say(f"Are you still there? {QUESTION}")
        yield from agent.listen()
        yield from agent.say("It is done.")

    log, brain, _ = call(behave, tmp_path, ANSWER, **{kind: 1, f"{kind}_ms": 60_000})
    [away], timing = log.of(CallerAway), turn_taking(log)
    assert (away.kind, seconds(away.end - away.at)) == (kind, pytest.approx(60, abs=0.05))
    assert [turn.text for turn in brain.turns] == [QUESTION, "It is done."]
    assert log.ended.reason == "caller_hung_up" and not list(impatience.left_caller(log))
    assert timing.dead_air == ()
    assert max(each.seconds for each in timing.answers) < 1.5
    assert max(each.latency for each in timing.responses) < 1.5
    assert [mark["label"] for mark in occurrence_marks(log)] == [
        f"{'quiet' if kind == 'go_quiet' else 'away'} for 60.0 s"
    ]


def test_hanging_up_on_a_caller_who_asked_for_time_is_a_defect(tmp_path):
    def behave(agent):
        yield from agent.say(QUESTION)
        yield from agent.listen(quiet_ms=5000)
        agent.hang_up()

    [defect] = impatience.left_caller(call(behave, tmp_path, hang_on=1)[0])
    assert defect.kind == "left_caller" and "s after the caller asked it to hang on" in defect.sentence


@pytest.mark.parametrize(("quiet_ms", "cuts"), [(600, 1), (1600, 0)])
def test_cutting_into_a_grouped_number_is_a_defect(quiet_ms, cuts, tmp_path):
    def behave(agent):
        yield from agent.say(QUESTION)
        yield from agent.listen(quiet_ms)
        yield from agent.say("Thanks.")

    defects = list(impatience.cut_numbers(call(behave, tmp_path, ANSWER, number_groups=1)[0]))
    assert [("cut_number", True)] * cuts == [
        (each.kind, "2 of its digits" in each.sentence) for each in defects
    ]


def on_hold(wait, music=False):
    def behave(agent):
        yield from agent.say("Let me check. This will take about a minute.")
        yield from agent.wait(1)
        if music:
            yield from agent.say("[music]", buzz(3))
            yield from agent.wait(1)
            yield from agent.say("Thanks for your patience.")
        yield from agent.wait(wait)
        yield from agent.say(QUESTION)
        yield from agent.listen()
        yield from agent.say("It is done.")

    return behave


@pytest.mark.parametrize("music", [False, True])
def test_an_announced_hold_is_waited_out(music, tmp_path):
    log, brain, _ = call(on_hold(45, music), tmp_path, ANSWER, hold_limit_ms=120_000)
    [hold] = log.of(OnHold)
    assert seconds(hold.end - hold.at) == pytest.approx(46 + 5 * music, abs=0.5)
    assert log.utterances("caller")[0].said == ANSWER and brain.turns[0].text == QUESTION
    assert turn_taking(log).dead_air == ()


def test_past_its_limit_a_hold_is_silence(tmp_path):
    class Waiting(ListBrain):
        async def break_silence(self):
            return CallerTurn("Hello?", "repair")

    profile = load_profile("clean").varied(**{"caller.hold_limit_ms": 10_000})
    log = asyncio.run(place(TimedAgent(on_hold(100)), tmp_path, Waiting(), profile=profile, clock="sim"))
    [hold] = log.of(OnHold)
    assert seconds(hold.end - hold.at) == pytest.approx(10, abs=0.05)
    assert log.ended.reason == "silence"
    assert seconds(log.ended.at - hold.end) == pytest.approx(30, abs=1.5)


def test_holds_in_a_row_share_the_limit():
    holds = Holds(ms(100_000), Floor(Habits(), 0, ms(30_000)), (logged := []).append)
    for at in (0, ms(200_000), ms(400_000)):
        if notice := holds.notice_in("This will take thirty seconds."):
            holds.begin(notice, at)
            next(now for now in range(at, at + ms(200_000), ms(1000)) if not holds.is_on(now))
    assert [seconds(hold.end - hold.at) for hold in logged] == [60, 40]
    assert holds.notice_in("I found it.") is None and holds.notice_in("Please hold.")


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("This will take about a minute.", (60, False, True)),
        ("Bear with me for thirty seconds.", (30, False, True)),
        ("That may take a few minutes, please stay on the line.", (180, True, True)),
        ("May I put you on hold for two minutes?", (120, True, True)),
        ("I'll place you on a brief hold. Is that okay?", (None, True, True)),
        ("I have cancelled it. Please hold.", (None, True, False)),
        ("One moment, please.", None),
        ("Give me two seconds.", None),
        ("It will take five minutes for the refund to show.", None),
        ("Please hold the power button.", None),
        ("You are being transferred to a human agent. Please hold.", None),
        ("This will take a minute. What is your name?", None),
    ],
)
def test_what_announces_a_hold(text, notice):
    found = hold_in(text)
    assert (found and (found.seconds, found.is_explicit, found.is_all)) == notice


def test_what_a_recogniser_makes_of_music_does_not_end_a_hold():
    assert keeps_holding(AgentTurn("I'm gonna go to bed."))
    assert not keeps_holding(AgentTurn("I'm gonna go to bed.", verbatim=True))
    assert not any(keeps_holding(AgentTurn(text)) for text in ("I have cancelled it.", "Restart your phone."))


def test_on_its_return_the_caller_gets_the_news_and_not_the_prompts():
    since = AgentTurn("No rush. Hello? I didn't catch that. Shall I go ahead? I have added it.")
    assert with_news(AgentTurn("Shall I go ahead?"), since).text == "Shall I go ahead? I have added it."


def asks_for_keys(agent):
    yield from agent.say("Enter your zip code on the keypad, then press pound.")
    yield from agent.listen()
    yield from agent.say("It is done.")


def test_keys_are_a_turn_with_no_sound(tmp_path):
    log, _, agent = call(asks_for_keys, tmp_path, ANSWER, has_keypad=True, keys_only=1)
    [keys], turn = log.of(KeysPressed), log.utterances("caller")[0]
    assert agent.keys == keys.keys == "02139#"
    assert [at - keys.at for at in keys.times] == [ms(200 * n) for n in range(6)]
    assert (turn.played, turn.voiced, turn.at, turn.end) == ("02139", "", keys.at, keys.end)
    response = turn_taking(log).responses[0]
    assert (response.at, response.latency) == (keys.end, pytest.approx(0.85, abs=0.1))
    assert "KEYS    02139#" in transcript(log)


@pytest.mark.parametrize(("has_keypad", "keys_only"), [(False, 1), (True, 0)])
def test_the_number_is_said_with_no_keypad_or_no_such_habit(has_keypad, keys_only, tmp_path):
    log, _, agent = call(asks_for_keys, tmp_path, ANSWER, has_keypad=has_keypad, keys_only=keys_only)
    assert log.utterances("caller")[0].voiced == ANSWER
    assert [agent.keys] * has_keypad == [each.keys for each in log.of(KeysPressed)] == ["02139#"] * has_keypad


@pytest.mark.parametrize(
    ("question", "answer", "turn"),
    [
        ("Please say or enter your number.", "It is 555-010-4477.", ("", "5550104477")),
        ("Give your name, and type your zip.", "I am Mia Li. It is 02139.", ("I am Mia Li.", "02139")),
        ("What is your number?", "It is 555-010-4477.", None),
        ("Please enter your order number.", "It is #W2378156.", None),
        ("Please enter your date of birth.", "It is April fifth, 1990.", None),
        ("Please enter the amount.", "It is $120.50.", None),
    ],
)
def test_only_plain_digits_are_keyed_and_only_when_invited(question, answer, turn):
    found = keyed(question, CallerTurn(answer, "inform"))
    assert (found and (found.text, found.keys)) == turn


@pytest.mark.parametrize("has_keypad", [True, False])
def test_exact_turns_keep_their_pauses_and_keys(has_keypad, tmp_path):
    turns = [{"say": "Here it is.", "keys": "02139#", "pause_ms": 3000}, {"say": "Bye.", "act": "goodbye"}]
    task = Task(id="exact", turns=turns, data=telecom().task("data-refuel").data)
    log, _, agent = call(asks_for_keys, tmp_path, has_keypad=has_keypad, task=task)
    [away], (first, last) = log.of(CallerAway), log.utterances("caller")
    assert first.at - away.at >= ms(3000) and last.said == "Bye."
    assert (first.voiced, agent.keys) == (
        ("Here it is.", "02139#") if has_keypad else ("Here it is. 02139.", "")
    )


class SilentAgent:
    turn_start, sounding, last_sound, has_news = None, False, ms(1000), False


@pytest.mark.parametrize(("lag", "slow_model"), [(0, 0), (40, 0), (0, 25)])
def test_our_own_delay_does_not_count_towards_the_silence_limit(lag, slow_model):
    """The caller's turn ends at 3 s. Then the frames are `lag` seconds late, or a model takes its time."""
    floor, wall = Floor(Habits(), 0, ms(30_000)), 0
    delays = OwnDelays(lambda: wall, lambda waited: floor.excuse(waited.at, waited.end))
    floor.ended_turn(ms(3000))
    for start in range(ms(3000), ms(200_000), FRAME):
        wall, busy = max(start, ms(3000 + 1000 * lag)), start < ms(3000 + 1000 * slow_model)
        delays.frame(start, speaking=False, awaits_model=busy)
        if floor.move(start, SilentAgent(), busy=busy) == "give_up":
            break
    assert seconds(start) == pytest.approx(33 + lag + slow_model, abs=0.05)


@pytest.mark.parametrize(("writes_at_once", "findings"), [(True, ["too_early"]), (False, [])])
@pytest.mark.parametrize("kind", ["go_quiet", "hang_on"])
def test_an_absence_is_no_yes_and_the_yes_after_it_is_one(kind, writes_at_once, findings, tmp_path):
    task = telecom().task("data-refuel")

    def behave(agent):
        yield from agent.say("I will add 1 GB of data, for a total of $6.50. Shall I go ahead?")
        yield from agent.wait(5)
        if not writes_at_once:
            yield from agent.say("Are you still there?")
            yield from agent.listen()
        agent.use(task.actions[0].tool, task.actions[0].arguments)
        yield from agent.wait(1)

    yes = CallerTurn("Yes, please go ahead.", "consent")
    log, _, _ = call(behave, tmp_path, yes, **{kind: 1, "hesitation": 1, "false_start": 1})
    audited = audit(log)
    assert ([found.kind for found in audited.findings], audited.uncertain) == (findings, ())
