import pytest

from tests.support.rehearsal import Rehearsal
from voicebench.audio.frames import SILENT_FRAME
from voicebench.log.time import ms
from voicebench.reference import values
from voicebench.reference.endpointing import Endpointer

QUESTION = "Thank you for waiting so long today. Please tell me the number of your phone, all ten digits."


async def take_number(call):
    number = await call.ask(
        QUESTION, lambda text: values.digits(text, 10), unfinished=values.fewer_digits_than(10)
    )
    call.say(f"Got {number}.")


def at_question(**options):
    call = Rehearsal(take_number, **options)
    return call, call.next_speech()


def latency(**options):
    call, _ = at_question(**options)
    line = call.say("It's 555-010-4477.")
    return call.next_speech().start - line.end


def test_answers_after_a_declared_delay_that_follows_the_seed():
    latencies = [latency(seed=seed) for seed in range(12)]
    assert all(1.1 <= value <= 1.42 for value in latencies)
    assert len(set(latencies)) > 6
    assert latency(seed=3) == latencies[3]


def test_stops_within_a_second_when_interrupted():
    call, question = at_question()
    answer = call.reply("The number is 555-010-4477.", at=2.5)
    assert question.cut
    assert question.end < 3.55
    assert answer.text.startswith("Got 5550104477.")


def test_stops_for_one_word_that_objects():
    call, question = at_question()
    call.reply("Wait.", at=1)
    assert question.cut


@pytest.mark.parametrize("sound", ["Mm-hmm.", "Okay.", "Yeah.", "Bye.", "", "[coughs]"])
def test_talks_through_backchannels_and_coughs(sound):
    call, question = at_question()
    call.say(sound, at=1, length=0.55)
    call.run(10)
    assert not question.cut
    assert len(call.said) == 1


def test_does_not_answer_an_aside():
    call, _ = at_question()
    call.say("Honey, can you get the door?")
    call.run(13)
    assert len(call.said) == 1


def test_starts_again_when_an_aside_stopped_it():
    call, _ = at_question()
    assert call.reply("Not now, I'm on the phone.", at=1).text == QUESTION


def test_waits_for_the_rest_of_a_number():
    call, _ = at_question()
    first = call.say("It's 555, 010.")
    assert call.reply("4477.", at=first.end + 2.2).text.startswith("Got 5550104477.")


def test_asks_again_when_the_rest_never_comes():
    call, _ = at_question()
    assert call.reply("It's 555, 010.").text == f"Sorry, I didn't get that. {QUESTION}"


def test_holds_its_reply_while_the_caller_goes_on():
    call, _ = at_question(flaw="slow")
    more = call.say("That is my own phone, by the way.", at=call.say("555-010-4477.").end + 3)
    assert call.next_speech().start > more.end


def test_prompts_after_a_long_silence_and_transfers_in_the_end():
    call, question = at_question()
    prompt = call.next_speech()
    assert prompt.text.startswith("Are you still there?")
    assert 8.9 < prompt.start - question.end < 9.5
    call.run_until(lambda: call.tools)
    assert call.tools[0].name == "transfer_to_human_agents"
    assert call.next_speech().text.startswith("You are being transferred")


def test_knows_from_a_truncation_what_was_not_played():
    async def script(call):
        call.say("Your balance is five dollars.")
        await call.agrees("Is that clear?")

    call = Rehearsal(script)
    first = call.next_speech()
    call.floor.truncated(7200)
    assert call.next_speech().text == first.text


def test_a_word_that_begins_as_a_stretch_closes_keeps_its_lead():
    ears = Endpointer()
    for voiced in [True] * 30 + [False] * 30:
        ears.push(SILENT_FRAME, voiced)
    ears.close()
    ears.push(SILENT_FRAME, True)
    assert len(ears.close().audio) >= ms(400)
