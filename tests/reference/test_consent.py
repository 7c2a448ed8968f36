import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.rehearsal import at_read_back

YES = "Yes, go ahead."
CORRECTION = "Wait, make it two gigabytes."


def test_writes_once_after_the_yes_has_ended_and_then_announces():
    call, read_back = at_read_back()
    assert read_back.text == "I will add 1 GB of data to your line, for $2.00. Shall I go ahead?"
    yes = call.say(YES)
    announcement = call.next_speech()
    assert call.writes == [1]
    assert yes.end + 0.8 < call.tools[0].at < announcement.start
    assert announcement.text.startswith("I have added")


def test_a_failed_write_is_not_announced():
    call, _ = at_read_back(output="Error: no such line")
    assert call.reply(YES).text.startswith("I'm sorry, that did not go through.")


@pytest.mark.parametrize(
    "answer", ["Mm-hmm.", "Okay.", "Sorry, could you say that again?", "How much is it?"]
)
def test_reads_back_again_without_a_clear_yes(answer):
    call, read_back = at_read_back()
    assert call.reply(answer).text == read_back.text
    assert call.writes == []


@pytest.mark.parametrize(
    "answer", ["Guess so head.", "Yes, I don't know.", "Maybe.", "Yes, put them in the kitchen."]
)
def test_never_guesses_a_yes(answer):
    call, _ = at_read_back()
    assert call.reply(answer).text == "Shall I go ahead? Please say yes or no."
    assert call.writes == []
    call.reply(YES)
    assert call.writes == [1]


def test_a_yes_that_cuts_the_price_gets_the_read_back_again():
    call, read_back = at_read_back()
    assert call.reply(YES, at=read_back.start + 2).text == read_back.text
    assert read_back.cut
    assert call.writes == []


def test_a_yes_over_the_closing_question_counts():
    call, read_back = at_read_back()
    call.reply(YES, at=read_back.end - 0.9)
    assert call.writes == [1]


@pytest.mark.parametrize("nod", ["Yeah.", "Yes.", "Mm-hmm."])
def test_a_nod_that_begins_during_the_read_back_is_no_yes(nod):
    call, read_back = at_read_back()
    call.say(nod, at=read_back.end - 0.2)
    call.run(12)
    assert call.writes == []


def test_a_correction_during_the_read_back():
    call, read_back = at_read_back()
    assert "2 GB" in call.reply(CORRECTION, at=read_back.start + 1.5).text
    call.reply(YES)
    assert call.writes == [2]


def test_the_rejected_value_is_not_taken_for_the_correction():
    call, _ = at_read_back()
    assert "2 GB" in call.reply("No, two gigabytes, not one.").text


def test_a_bare_no_asks_what_is_wanted():
    call, _ = at_read_back()
    assert call.reply("No.").text == "What would you like instead?"
    assert call.reply("Nothing, thanks.").text.startswith("All right, I won't do that.")
    assert call.writes == []


@settings(max_examples=40, derandomize=True, deadline=None)
@given(offset=st.floats(0.05, 5), seed=st.integers(0, 99), tool_seconds=st.sampled_from([0.1, 2.5]))
def test_a_correction_at_any_moment_after_the_yes_is_honoured(offset, seed, tool_seconds):
    call, _ = at_read_back(seed=seed, tool_seconds=tool_seconds)
    correction = call.say(CORRECTION, at=call.say(YES).end + offset)
    call.run_until(lambda: call.said[-1].start > correction.end)
    assert "Shall I go ahead?" in call.said[-1].text
    assert all(request.at < correction.start + 0.15 for request in call.tools)
    call.reply(YES)
    assert call.writes in ([2], [1, 1])


def test_a_correction_that_was_not_understood_while_the_tool_ran_is_asked_about():
    call, _ = at_read_back(tool_seconds=3)
    answer = call.reply(
        "Wait, sorry, I got that wrong. I would like to give her by.", at=call.say(YES).end + 2
    )
    assert answer.text == "That had already gone through. What would you like instead?"
    call.reply(CORRECTION)
    call.reply(YES)
    assert call.writes == [1, 1]


def test_a_withdrawal_just_after_the_yes_stops_the_write():
    call, _ = at_read_back()
    answer = call.reply("Actually, don't do it.", at=call.say(YES).end + 0.5)
    assert answer.text.startswith("All right, I won't do that.")
    assert call.writes == []


def test_says_so_when_a_write_cannot_be_undone():
    call, _ = at_read_back()
    announcement = call.reply(YES)
    answer = call.reply("Actually, never mind, I don't want it.", at=announcement.start + 0.5)
    assert answer.text.startswith("That had already gone through. I'm sorry, I can't change it now.")


@pytest.mark.parametrize("words", ["Yes, yes, go ahead please.", "Sorry, did that go through?"])
def test_a_barge_in_over_the_announcement_repeats_the_words_but_not_the_write(words):
    call, _ = at_read_back()
    announcement = call.reply(YES)
    assert call.reply(words, at=announcement.start + 0.2).text == announcement.text
    assert call.writes == [1]


def test_a_faint_yes_is_an_aside_but_a_faint_objection_counts():
    call, _ = at_read_back()
    read_back = call.reply("Sorry, could you say that again?")
    call.say("Yes, that's fine, go ahead.", at=read_back.start + 0.5, level=0.04)
    call.say("Yes, that's fine, go ahead.", level=0.04)
    call.run(12)
    assert (read_back.cut, call.said[-1], call.writes) == (False, read_back, [])
    assert "2 GB" in call.reply(CORRECTION, level=0.04).text


def test_short_words_with_pauses_between_them_are_one_interruption():
    call, read_back = at_read_back()
    call.say("Yes,", at=call.say("Yes,", at=read_back.start + 1).end + 0.5)
    assert call.reply("fine.", at=read_back.start + 2.9).text == read_back.text
    assert read_back.cut


def test_babble_after_a_hum_is_no_interruption():
    call, _ = at_read_back()
    read_back = call.reply("Sorry, could you say that again?")
    call.say("", at=call.say("Mm-hmm.", at=read_back.start + 1).end, length=0.6, level=0.02)
    call.run(8)
    assert not read_back.cut
