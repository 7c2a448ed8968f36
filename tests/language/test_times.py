from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicebench.language.spoken_forms import say_time, spoken
from voicebench.language.values import Values, days_in, mentions, normalised_words, time_of, times_in


def clocks(text):
    return ["|".join(f"{each // 60}:{each % 60:02}" for each in time.minutes) for time in times_in(text)]


@pytest.mark.parametrize(
    ("expected", "forms"),
    [
        ("15:30", "3:30 PM; 15:30; 3.30pm; 330 p.m.; 3 30 pm; three thirty P M; 15h30; 15:30:00; 3-30 p.m."),
        ("15:30", "half past three in the afternoon; Tuesday afternoon at 3:30; 2027-01-05T15:30:00-05:00"),
        ("3:30|15:30", "3:30; three thirty; three-thirty; half past three; at 330; at half three; at 3.30"),
        ("3:45|15:45", "quarter to four; a quarter till 4; fifteen minutes to four"),
        ("3:50|15:50", "at ten to four"),
        ("12:00", "noon; midday; 12 PM; twelve noon"),
        ("0:00", "midnight; 12 AM; twelve at night"),
        ("11:45", "quarter to noon; quarter to twelve in the morning"),
        ("11:45|23:45", "quarter to twelve pm"),
        ("12:45", "quarter to one pm"),
        ("10:00", "ten o'clock in the morning; 10 a.m.; 10AM; 10 o clock am"),
        ("15:00", "fifteen hundred; 1500 hours; at 3 this afternoon"),
        ("9:05", "09:05; nine oh five A.M.; oh nine oh five"),
    ],
)
def test_a_time_is_read_with_all_that_it_may_mean(expected, forms):
    assert {form: clocks(form) for form in forms.split("; ")} == {
        form: [expected] for form in forms.split("; ")
    }


@pytest.mark.parametrize(
    "text",
    [
        "this afternoon, for two people, on March 12",
        "five to ten business days",
        "at 330 Main Street",
        "at 3 of our clinics",
        "the one in the afternoon",
        "for $3.30",
        "three thirty dollars",
        "fifteen hundred miles",
        "code K 7 P M X",
        "25:61",
    ],
)
def test_other_numbers_are_no_times(text):
    assert clocks(text) == []


@pytest.mark.parametrize("time", ["3:30 PM", "330 p.m.", "3.30pm", "ten o'clock", "Friday at three thirty"])
def test_a_times_digits_are_no_quantity_sum_or_id(time):
    values = Values(f"Booking 48213, {time}, for 2 people")
    assert [number.value for number in values.numbers] == [48213, 2]
    assert [run.digits for run in values.digits] == ["48213", "2"]
    assert [run.text for run in values.spelled] == ["48213"]


def test_what_could_be_a_price_stays_one():
    values = Values("Two gigs at four fifty.")
    assert [time.sure for time in values.times] == [False]
    assert [number.value for number in values.numbers] == [2, 4.5]


@pytest.mark.parametrize(
    ("text", "bounds"),
    [
        ("9, 10 or 11 AM", [None, None, None]),
        ("move it from 2 to 3:30 PM", [None, None]),
        ("book it from 2 to 3:30 PM", ["start", "end"]),
        ("move it to Friday from 2 to 3:30 PM", ["start", "end"]),
        ("2:00 PM - 3:30 PM", ["start", "end"]),
        ("Slots:\n- 2:00 PM\n- 3:30 PM", [None, None]),
        ("Slots: - 2:00 PM - 3:30 PM", [None, None]),
        ("2 PM → 3:30 PM", [None, None]),
        ("2-3:30pm", ["start", "end"]),
        ("2:00 p.m.–3:30 p.m.", ["start", "end"]),
        ("3:30, so arrive by 3:15", [None, "limit"]),
    ],
)
def test_ends_and_limits_are_marked(text, bounds):
    assert [time.bound for time in times_in(text)] == bounds


def test_an_argument_is_on_the_24_hour_clock():
    assert [time_of(value).minutes for value in ("9:30", "12:15", "3:30 PM")] == [(570,), (735,), (930,)]


def test_a_fact_that_is_a_time_is_told_in_any_form():
    assert mentions("It is at half past three.", "15:30")
    assert not mentions("It is at 3:30 AM.", "15:30")
    assert normalised_words("3.30pm") == normalised_words("half past three in the afternoon")


@given(st.integers(0, 24 * 60 - 1), st.booleans())
def test_any_time_survives_being_said(minutes, in_full):
    written = say_time([minutes], in_full=in_full)
    for text in (written, spoken(written)):
        assert [time.minutes for time in times_in(text)] == [(minutes,)]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("15:00", "fifteen hundred"),
        ("00:30", "twelve thirty A M"),
        ("3.30pm", "three thirty P M"),
        ("330 p.m. on Tue. Jan 5", "three thirty P M on Tuesday January fifth"),
        ("3:30-4:15pm", "three thirty to four fifteen P M"),
        ("3:00 PM–4:00 PM", "three P M to four P M"),
    ],
)
def test_a_time_is_said_as_people_say_it(written, said):
    assert spoken(written) == said


@pytest.mark.parametrize(
    ("today", "words", "yes", "maybe"),
    [
        (4, "tomorrow", [5], []),
        (4, "the day after tomorrow", [6], []),
        (4, "a week from today at 3", [11], []),
        (4, "Tuesday", [5], [12, 19]),
        (4, "Monday", [], [4, 11, 18]),
        (4, "this Friday", [8], []),
        (4, "next Tuesday", [], [5, 12]),
        (7, "next Tuesday", [12], [19]),
        (4, "Tuesday of next week", [12], []),
        (4, "a week from Tuesday", [], [5, 12, 19]),
        (4, "Tuesday the 12th", [12], []),
        (4, "Wednesday, January 5", [], []),
        (4, "January 5 (Tuesday)", [5], []),
        (4, "tomorrow, January 6", [], []),
    ],
)
def test_which_days_of_january_the_words_name(today, words, yes, maybe):
    (said,) = days_in(words)
    fits = {day: said.fits(date(2027, 1, day), date(2027, 1, today)) for day in range(4, 22)}
    assert [[day for day in fits if fits[day] == fit] for fit in ("yes", "maybe")] == [yes, maybe]


@pytest.mark.parametrize(
    "text", ["How can I help you today?", "Is that all for today?", "Cancel by Monday.", "Thanks, Ms Sun."]
)
def test_other_words_name_no_day(text):
    assert days_in(text) == []


PIECES = "at to from 3 3:30 330 25.5 3.30pm 00 noon half past ten oh a m p.m. Tue. next week 5th January - ٣"


@given(st.lists(st.sampled_from(PIECES.split()), max_size=7))
def test_any_words_can_be_read(words):
    values = Values(" ".join(words))
    assert all(0 <= each.first <= each.last < len(words) for each in (*values.times, *values.days))
    assert all(0 <= minute < 24 * 60 for time in values.times for minute in time.minutes)
