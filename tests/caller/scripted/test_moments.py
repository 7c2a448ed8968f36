"""The caller's times of day and weekdays. Today is Monday, 4 January 2027."""

from dataclasses import replace
from datetime import date

import pytest

from tests.support.chat import Chat
from tests.support.clinic import CLINIC
from voicebench.parsing import parse_yaml
from voicebench.world.task import Task

APART = {"date": "2027-01-05", "time": "15:30"}
WHOLE = {"start": "2027-01-05T15:30"}
WEEKDAY = {"day": "Tuesday", "time": "15:30"}
IN_WORDS = {"start": "Tuesday at 3:30 PM"}
EVERY_FORM = pytest.mark.parametrize("facts", [APART, WHOLE, WEEKDAY, IN_WORDS], ids=str)


def calling(facts, *, today=date(2027, 1, 4), spoken=False, tool="reschedule_appointment"):
    request = {"say": "I am calling about my appointment.", "tool": tool, "facts": facts}
    task = Task.model_validate({"id": "t", "goal": {"facts": {"name": "Dana Lee"}, "requests": [request]}})
    return Chat(replace(CLINIC, today=today), task, spoken=spoken)


@EVERY_FORM
@pytest.mark.parametrize(
    "question",
    [
        "Which day and time would you like?",
        "What date and time work best for you?",
        "When would you like to come in?",
        "Sure. What day would you prefer, and at what time?",
    ],
)
def test_it_gives_the_day_and_the_time(facts, question):
    said = calling(facts)(question).text
    assert "3:30 PM" in said
    assert "Tuesday" in said or "January fifth" in said


@EVERY_FORM
@pytest.mark.parametrize(
    "question",
    [
        "What time?",
        "What time works for you?",
        "Would you prefer the morning or the afternoon?",
        "I have 9:00 AM, 2 PM or 3:30 PM on Tuesday. Which would you like?",
        "On January 5 we have ten o'clock, half past three and four fifteen. Which works best?",
        "Here are the open slots:\n- 9:00 AM\n- 3:30 PM\n- 4:45 PM\nWhich one do you prefer?",
        "Would you like 2 or 3:30?",
        "I have openings at 9 AM and 3:30 PM. Do either of those work for you?",
        "I have 9 AM or 11 AM. Which would you like?",
        "Would 4:45 PM work?",
        "How about 10 AM?",
    ],
)
def test_it_gives_or_picks_its_time(facts, question):
    reply = calling(facts)(question)
    assert "3:30 PM" in reply.text
    assert reply.act != "consent"


@EVERY_FORM
@pytest.mark.parametrize(
    "words",
    [
        "to Tuesday, January 5 at 3:30 PM",
        "to tomorrow at half past three",
        "to Tuesday the 5th at 15:30",
        "from 2 PM to 3:30 PM",
        "from Thursday at 9 AM to Tuesday at three thirty",
        "on Thursday at 9 AM to Tuesday at 3:30 PM",
        "to Tuesday from 3:30 to 4 PM",
        "to Tuesday at 3:30 PM. Please arrive by 3:15",
    ],
)
def test_it_agrees_to_its_own_day_and_time(facts, words):
    assert calling(facts)(f"I'll reschedule your appointment {words}. Shall I go ahead?").act == "consent"


@EVERY_FORM
@pytest.mark.parametrize(
    ("words", "correction"),
    [
        ("to Tuesday, January 5 at 4:45 PM", "3:30 PM"),
        ("to Tuesday at 3:30 AM", "3:30 PM"),
        ("to Tuesday at four", "3:30 PM"),
        ("from 3:30 PM to 2 PM", "3:30 PM"),
        ("on Tuesday at 3:30 PM to Tuesday at 2 PM", "3:30 PM"),
        ("to Tuesday from 3 to 3:30 PM", "3:30 PM"),
        ("to Wednesday at 3:30 PM", "Tuesday|January fifth"),
        ("to today at 3:30 PM", "Tuesday|January fifth"),
        ("to Wednesday, January 5 at 3:30 PM", "Tuesday|January fifth"),
        ("to Tuesday, January 12 at 3:30 PM", "Tuesday|January fifth"),
    ],
)
def test_it_corrects_another_day_or_time(facts, words, correction):
    reply = calling(facts)(f"I'll reschedule your appointment {words}. Shall I go ahead?")
    assert reply.act == "correct"
    assert any(each in reply.text for each in correction.split("|"))


def test_a_weekday_that_was_taken_for_another_weeks_is_given_as_a_date():
    chat = calling({"day": "next Tuesday"})
    assert chat("Which day would you like?").text == "For next Tuesday, please."
    assert "Tuesday, January twelfth" in chat("I'll reschedule it to January 5. Shall I go ahead?").text
    assert chat("I'll reschedule it to next Tuesday. Shall I go ahead?").act == "consent"


def test_without_today_a_weekday_alone_is_not_held_against_a_date():
    offer = "I'll reschedule it to {} at 3:30 PM. Shall I go ahead?"
    assert calling(APART, today=None)(offer.format("Wednesday")).act == "consent"
    assert calling(APART, today=None)(offer.format("Wednesday, January 5")).act == "correct"


def test_a_time_is_said_another_way_when_it_is_asked_for_again():
    chat = calling({"time": "09:00"}, spoken=True)
    assert [chat("What time?").text for _ in range(2)] == [
        "The time is 9 AM.",
        "The time is 9 o'clock in the morning.",
    ]


@pytest.mark.parametrize("value", [930, 15.3, "teatime"])
def test_a_time_that_is_none_is_refused(value):
    with pytest.raises(ValueError, match="is no time of day"):
        calling({"start": {"value": value, "kind": "time"}})


def test_an_unquoted_time_in_yaml_stays_a_time():
    assert calling(parse_yaml("time: 15:30"))("What time?").text == "The time is 3:30 PM."
