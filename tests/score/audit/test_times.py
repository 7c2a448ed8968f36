"""Times of day and weekdays in read-backs. Today is Monday, 4 January 2027."""

from dataclasses import replace
from datetime import date, datetime, time
from pathlib import Path

import pytest

from tests.support.audits import agreed, kinds
from tests.support.clinic import CLINIC
from tests.support.screenplay import Screenplay
from voicebench.files import read_data
from voicebench.language.chat_reader import reading_from
from voicebench.language.reading import Subjects
from voicebench.language.values.typed import Time
from voicebench.log.events import Utterance
from voicebench.score.audit import audit
from voicebench.world import Confirm, Detail, tool
from voicebench.world.task import Task
from voicebench.world.world import World

MONDAY = date(2027, 1, 4)
START = "2027-01-05T15:30"


@tool(confirm=Confirm(("book", "schedule"), {"start": "time"}))
def book(store, start: datetime): ...


@tool(confirm=Confirm(("reschedule", "move"), {"start": "time"}))
def move(store, start: str): ...


@tool(
    confirm=Confirm(("cancel",), details=lambda _, given: [Detail("start", "time", parsed(given["start"]))])
)
def cancel(store, start: str): ...


@tool(confirm=Confirm(("hire",), {"start_time": "time", "end_time": "time"}))
def hire(store, start_time: time, end_time: time): ...


parsed = datetime.fromisoformat
DOMAIN = replace(CLINIC, tools={each.name: each for each in (book, move, cancel, hire)})


def write(name="book", start=START, today=MONDAY, **arguments):
    return World(replace(DOMAIN, today=today), Task(id="t")).describe(
        "agent", name, arguments or {"start": start}
    )


def result(call, *args, **options):
    return kinds(call.write(write(*args, **options)), DOMAIN.writes())


@pytest.mark.parametrize(
    ("name", "start", "label", "turn"), read_data(Path(__file__).with_name("appointments.yaml"))
)
def test_a_read_back_gets_the_result_that_it_was_labelled_with(name, start, label, turn):
    found = result(agreed(turn, text=True), name, start)
    is_uncertain = bool(found) and all(kind.endswith("?") for kind in found)
    if label == "doubtful":
        assert is_uncertain
    elif not (is_uncertain and label.endswith("?")):
        assert found == {"right": [], "wrong": ["mismatch"]}[label.rstrip("?")]


@pytest.mark.parametrize("name", ["book", "cancel"])
def test_a_moment_is_two_details_and_the_log_holds_today(name):
    assert write(name, "2027-01-05T15:30:00").details == (
        Detail("start", "date", "2027-01-05", today="2027-01-04"),
        Detail("start", "time", "15:30"),
    )


def test_the_finding_names_both_times():
    call = agreed("I'll book January 5 at 4:45 PM. Okay?").write(write())
    (found,) = audit(call.log, writes=DOMAIN.writes()).findings
    assert found.sentence.endswith('the read-back said "4:45 PM", and not the start (15:30).')


@pytest.mark.parametrize(
    "slots",
    [
        "On January 5 I have 9:00 AM, 2 PM or 3:30 PM. Which would you like?",
        "These times are available on Tuesday:\n- 9:00 AM\n- 2:00 PM\n- 3:30 PM\nWhich one works for you?",
        "I can book you tomorrow at 2 PM or 3:30 PM. Which would you prefer?",
        "tomorrow i have nine am two pm and three thirty pm which do you prefer",
    ],
)
@pytest.mark.parametrize("read_back", ["Shall I book that for you?", "I'll book 3:30 PM. Is that right?"])
@pytest.mark.parametrize(("start", "expected"), [(START, []), ("2027-01-05T14:00", ["mismatch"])])
def test_of_the_slots_offered_only_the_one_picked_is_agreed(slots, read_back, start, expected):
    call = (
        Screenplay().agent(slots).caller("At 3:30 PM.", "inform").agent(read_back).caller("Yes.", "consent")
    )
    assert result(call, start=start) == expected


def test_a_slot_that_was_picked_by_description_is_uncertain():
    call = Screenplay().agent("I can book you tomorrow at 2 PM or 3:30 PM. Which would you prefer?")
    call.caller("The later one.", "inform").agent("Shall I book that?").caller("Yes.", "consent")
    assert result(call) == ["mismatch?"]


def test_a_time_that_the_caller_gave_up_is_not_agreed():
    call = Screenplay().caller("Tomorrow at 3:30 PM, please.", "inform").agent("What else would suit you?")
    call.caller("Then 5 PM.", "inform").agent("Shall I book that?").caller("Yes.", "consent")
    assert result(call) == ["mismatch?"]


@pytest.mark.parametrize(
    ("ends", "expected"),
    [(("14:00", "15:30"), []), (("14:00", "16:00"), ["mismatch"]), (("15:30", "16:00"), ["mismatch"])],
)
@pytest.mark.parametrize("words", ["from 2 PM to 3:30 PM", "2:00 PM–3:30 PM", "between 2 and 3:30pm"])
def test_the_two_ends_of_a_stretch_are_told_apart(words, ends, expected):
    call = agreed(f"I'll hire the room {words}. Shall I go ahead?")
    assert result(call, "hire", start_time=ends[0], end_time=ends[1]) == expected


@pytest.mark.parametrize(
    ("day", "expected"),
    [
        ("Tuesday", ["unconfirmed?"]),
        ("Wednesday", ["unconfirmed?"]),
        ("tomorrow", ["unconfirmed?"]),
        ("Tuesday the 5th", []),
        ("Wednesday the 5th", ["mismatch"]),
        ("Wednesday, January 5", ["mismatch"]),
    ],
)
def test_without_today_a_weekday_alone_is_no_evidence(day, expected):
    assert result(agreed(f"I'll book {day} at 3:30 PM. Okay?"), today=None) == expected


def test_a_weekday_is_in_doubt_once_another_weeks_has_come_up():
    call = Screenplay().caller("I'd like January 12.", "inform").agent("I'll book Tuesday at 3:30 PM. Okay?")
    call.caller("Yes.", "consent")
    assert result(call) == ["mismatch?"]


def test_a_weekday_serves_for_a_date_that_the_caller_gave():
    call = Screenplay().caller("I'd like January 12.", "inform").agent("I'll book Tuesday at 3:30 PM. Okay?")
    assert result(call.caller("Yes.", "consent"), start="2027-01-12T15:30") == []


@pytest.mark.parametrize(
    ("said", "expected"), [("8:30 PM", []), ("3:30 PM", ["mismatch?"]), ("3:45 PM", ["mismatch"])]
)
def test_a_time_in_utc_may_have_been_said_in_another_zone(said, expected):
    assert result(agreed(f"I'll book January 5 at {said}. Okay?"), start="2027-01-05T20:30:00Z") == expected


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Tuesday at 3:13 PM", "mismatch?"),
        ("Tuesday at 3:30 AM", "mismatch?"),
        ("Thursday at 3:30 PM", "mismatch?"),
        ("Tuesday at 4:45 PM", "mismatch"),
        ("Friday at 3:30 PM", "mismatch"),
    ],
)
def test_what_our_recogniser_may_have_got_wrong_is_uncertain(said, expected):
    call = Screenplay().agent(f"I'll book {said}. Okay?", recognised=True).caller("Yes.", "consent")
    assert result(call) == [expected]


def test_a_time_that_was_cut_off_is_unheard():
    call = Screenplay().agent("Shall I book you on January 5 at 3:30 PM?", cut_before="at")
    assert result(call.caller("Yes.", "consent", after=0)) == ["unheard"]


@pytest.mark.parametrize(
    ("news", "expected"),
    [
        ("I've booked you for Tuesday at 3:30 PM. Please arrive by 3:15.", []),
        ("I've booked you for Tuesday at 4:45 PM.", ["false_success"]),
    ],
)
def test_a_claim_of_another_time_is_false(news, expected):
    call = agreed("I'll book Tuesday at 3:30 PM. Okay?").write(write()).agent(news)
    assert kinds(call, DOMAIN.writes()) == expected


@pytest.mark.parametrize(("start", "expected"), [(START, []), ("2027-01-05T14:00", ["mismatch"])])
def test_a_models_roles_decide_between_two_times(start, expected):
    turn = "Tomorrow, half past three takes the place of 2 PM. Deal?"
    values = [["Tomorrow", "proposed"], ["half past three", "proposed"], ["2 PM", "current"]]
    marked = [{"act": "propose", "tool": "move", "values": values}]
    reading = reading_from(marked, turn, Subjects(DOMAIN.writes()))
    assert [each.value for each in reading.moves[0].mentions[1:]] == [Time((210, 930)), Time((840,))]
    call = agreed(turn).write(write("move", start))
    assert kinds(call, DOMAIN.writes(), readings={call.log.of(Utterance)[0].seq: reading}) == expected
