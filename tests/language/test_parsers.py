import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicebench.language.spoken_forms import spell, spoken
from voicebench.language.values import (
    DateSpan,
    DigitSpan,
    NumberSpan,
    dates_in,
    digits_in,
    mentions,
    normalised_words,
    numbers_in,
    sounds_like,
    spelled_in,
)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("ten dollars", [10]),
        ("It is **$1,234.50**.", [1234.5]),
        ("four dollars and fifty cents", [4.5]),
        ("$4 and 50 cents", [4.5]),
        ("four dollars fifty.", [4.5]),
        ("four dollars and two lines", [4, 2]),
        ("fifty cents", [0.5]),
        ("two and a half", [2.5]),
        ("a gig and a half, or two gigabytes and a half", [1.5, 2.5]),
        ("half a gigabyte", [0.5]),
        ("twelve fifty", [12.5]),
        ("two fifty-dollar cards", [2, 50]),
        ("a hundred and ten", [110]),
        ("between one hundred and two hundred", [100, 200]),
        ("two thousand, five hundred", [2500]),
        ("1.5 million", [1_500_000]),
        ("zero point two five", [0.25]),
        ("minus five dollars, -$3", [-5, -3]),
        ("2GB at $2/GB for a 30-day pause", [2, 2, 30]),
        ("Total:$45.00, or $5-$10, or $1.5k for a 4K screen", [45, 5, 10, 1500]),
        ("Option B 50 dollars", [50]),
        ("two five-gigabyte plans", [2, 5]),
        ("L, one zero zero two, five dollars", [5]),
        ("one, two or three", [1, 2, 3]),
        ("Line 2 may be down, so you may first restart", [2]),
        ("One moment, is it that one?", []),
        ("L10, L 10, L ten, 5G, five G, 10th, 10:30", []),
        ("555-010-1010 or 555 110 1010 or five five five, one zero one", []),
        ("May 10, 2024 or the tenth of May or 2024-10-10", []),
    ],
)
def test_numbers(text, values):
    assert [number.value for number in numbers_in(text)] == values


def test_a_number_knows_its_place_and_unit():
    assert numbers_in("Add two point five GB for five dollars. Okay?") == [
        NumberSpan(2.5, 1, 3, unit="gb"),
        NumberSpan(5, 6, 7, is_money=True),
    ]


def test_digit_runs():
    assert digits_in("It's five five five, 8 6 7 double five oh, thanks") == [DigitSpan("555867550", 1, 9)]
    assert digits_in("Oh, 555. 867 fifty-three oh nine") == [DigitSpan("5558675309", 1, 5)]
    assert digits_in("eight hundred five five five")[0].digits == "800555"
    assert [run.digits for run in digits_in("555-867-5309. 2 lines, $40")] == ["5558675309", "2"]


def test_dates():
    assert dates_in("on the twenty-first of May, not June 3rd, 1985") == [
        DateSpan(None, 5, 21, 2, 4),
        DateSpan(1985, 6, 3, 6, 8),
    ]
    assert dates_in("5/20/2024")[0].means("2024-05-20")
    assert not dates_in("May 20, 2023")[0].means("2024-05-20")
    assert dates_in("February 30, May 2024, May twenty twenty-four") == []


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("Z as in Zulu, F, A, zero four, why", ["ZFA04Y"]),
        ("It is C as in Zulu, Foxtrot Alpha 04Y.", ["ZFA04Y"]),
        ("My ID is M-I-A underscore L-I underscore 3668.", ["MIA_LI_3668"]),
        ("mia dot li at example dot com", ["MIA.LI@EXAMPLE.COM"]),
        ("I have a line ID L1001, L1002 for you.", ["L1001", "L1002"]),
        ("Order #W-237-8156. Two items", ["W2378156"]),
        ("It is Q's in Quebec, then as in November, 7-3-W as in Whiskey, A as in Alford.", ["QN73WA"]),
        ("Why are you at home? I see a SIM.", []),
    ],
)
def test_spelled_runs(text, runs):
    assert [run.text for run in spelled_in(text)] == runs


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("It's $4.50, OK?", "it is four dollars and fifty cents okay"),
        ("555-867-5309", "5558675309"),
        ("555-867-5309", "triple five eight six seven fifty-three oh nine"),
        ("2.0 GB of WiFi", "two gigs of wi-fi"),
        ("2024-05-20", "May 20th, 2024"),
        ("APN for L1002", "A.P.N. for L 1002"),
        ("a 30-day pause, the 21st", "a thirty-day pause the twenty-first"),
    ],
)
def test_two_forms_of_one_thing_normalise_alike(written, said):
    assert normalised_words(written) == normalised_words(said)


def test_normalising_keeps_real_differences():
    assert normalised_words("Fifteen dollars, not L12") == ["1", "5", "dollars", "not", "l", "1", "2"]


@pytest.mark.parametrize(
    ("fact", "stated", "not_stated"),
    [
        ("10", ["ten dollars", "$10.00.", "10GB"], ["110", "4105", "L10", "10.5", "May 10", "ten thousand"]),
        ("327", ["three twenty-seven", "three hundred and twenty-seven"], ["3.27", "555-327-1000", "L 327"]),
        ("1,286", ["$1286", "twelve hundred eighty-six"], ["12.86", "21,286"]),
        ("4105", ["four one zero five"], ["four one zero five six"]),
        ("$7.00", ["seven dollars", "It comes to 7.", "7 in total"], ["7 GB", "in 7 days", "$17"]),
        ("2 GB", ["two gigabytes", "2.0GB"], ["12 GB", "0.2 GB", "2 MB"]),
        ("2024-05-20", ["May twentieth, twenty twenty-four"], ["May 21, 2024"]),
        ("HAT041", ["hat041.", "H, A, T, zero four one"], ["HAT0411", "CHAT041"]),
        ("gift card", ["Your Gift Card.", "a gift-card"], ["regift cards"]),
    ],
)
def test_mentions(fact, stated, not_stated):
    assert [text for text in stated + not_stated if mentions(text, fact)] == stated


def test_names_match_by_sound():
    assert sounds_like("Jon Smyth", "John Smith") > 0.8
    assert sounds_like("Mia Lee", "Mia Li") > 0.8
    assert sounds_like("Sarah Jones", "John Smith") < 0.6
    assert sounds_like("", "John") == 0


@given(st.integers(0, 10**10))
def test_money_survives_being_said(cents):
    written = f"It comes to ${cents / 100:,.2f}."
    for text in (written, spoken(written)):
        assert [(n.value, n.is_money) for n in numbers_in(text)] == [(cents / 100, True)]


@given(st.integers(0, 10**8))
def test_quantities_survive_being_said(hundredths):
    assert [n.value for n in numbers_in(spoken(f"{hundredths / 100:,} GB"))] == [hundredths / 100]


@given(st.from_regex(r"[0-9]{3}-[0-9]{3}-[0-9]{4}", fullmatch=True))
def test_phone_numbers_survive_being_said(phone):
    assert [run.digits for run in digits_in(spoken(phone))] == [phone.replace("-", "")]
    assert numbers_in(spoken(phone)) == []


@given(st.dates().map(lambda day: day.replace(1904 + day.year % 48 * 4).isoformat()))
def test_dates_survive_being_said(iso):
    assert [f"{d.year}-{d.month:02}-{d.day:02}" for d in dates_in(spoken(iso))] == [iso]


@given(st.from_regex(r"[A-Z0-9]{2,8}(_[A-Z0-9]{1,4})?", fullmatch=True), st.booleans())
def test_ids_survive_being_spelled(code, phonetic):
    assert [run.text for run in spelled_in(f"It is {spell(code, phonetic=phonetic)}.")] == [code]


@given(
    st.text()
    | st.lists(st.sampled_from(["one", "oh", "$2", "may", "and", "a", "L", "at", "-"])).map(" ".join)
)
def test_spans_lie_inside_any_text(text):
    for span in (*numbers_in(text), *digits_in(text), *dates_in(text), *spelled_in(text)):
        assert 0 <= span.first <= span.last < len(text.split())
    assert all(normalised_words(text))


@pytest.mark.parametrize("gap", [" ", ", ", ". "])
def test_numerals_that_are_written_apart_keep_their_digits(gap):
    numerals = ["1", "12", "20", "31", "100", "120", "703", "1000", "1,005", "2024"]
    for one in numerals:
        for other in numerals:
            assert normalised_words(one + gap + other) == list((one + other).replace(",", ""))
    assert normalised_words(f"703{gap}one") == list("7031")
