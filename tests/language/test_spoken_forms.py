import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicebench.language.spoken_forms import say_date, spell, spoken, spoken_forms


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("555-867-5309.", "five five five, eight six seven, five three zero nine."),
        ("(555) 867-5309", "five five five, eight six seven, five three zero nine"),
        ("555 867 5309", "five five five, eight six seven, five three zero nine"),
        ("$4.50", "four dollars and fifty cents"),
        ("$1,201.00?", "one thousand two hundred one dollars?"),
        ("$0.01", "one cent"),
        ("-$5", "minus five dollars"),
        ("$2/GB", "two dollars per gigabyte"),
        ("2.5", "two point five"),
        ("2.0 GB or 1GB", "two gigabytes or one gigabyte"),
        ("15%", "fifteen percent"),
        ("4G/5G", "four G or five G"),
        ("2025-02-21", "February twenty-first, twenty twenty-five"),
        ("May 20, 2005", "May twentieth, two thousand five"),
        ("Jan. 3rd", "January third"),
        ("at 3:05 pm", "at three oh five P M"),
        ("10:00", "ten o'clock"),
        ("ZIP 19122", "zip one nine one two two"),
        ("ending in 4105", "ending in four one zero five"),
        ("a 30-day pause", "a thirty day pause"),
        ("L1002", "L, one zero zero two"),
        ("L1002's", "L, one zero zero two's"),
        ("#W2378156", "W, two three seven, eight one five six"),
        ("ZFA04Y", "Z, F, A, zero four, Y"),
        ("mia_li_3668", "mia, underscore li, underscore three six six eight"),
        ("mia.li@example.com", "mia dot li, at example dot com"),
        ("**APN**, SIM and Wi-Fi", "A P N, sim and Wi-Fi"),
        ("A bill for Mr. Li", "a bill for Mister Li"),
        ("Mm-hmm.", "Mm-hmm."),
    ],
)
def test_written_forms_are_said_as_people_say_them(written, said):
    assert spoken(written) == said


def test_spelling_and_dates():
    assert spell("Li_36") == "L, I, underscore, three six"
    assert spell("Mi", phonetic=True) == "M as in Mike, I as in India"
    assert say_date("1905-12-31") == "December thirty-first, nineteen oh five"


@given(st.text() | st.text("0123456789$.,-:/ AaGpm%#_@"))
def test_every_token_has_one_spoken_form_without_digits(text):
    forms = spoken_forms(text)
    assert len(forms) == len(text.split())
    assert not any(character.isdecimal() for form in forms for character in form)
