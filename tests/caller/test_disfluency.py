"""The caller's stumbles keep its meaning, and are kept apart from it."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.signals import beep
from voicebench.audio.profiles import CallerHabits, load_profile
from voicebench.caller.brain import CallerTurn
from voicebench.caller.disfluency import Disfluencies, disfluencies_in
from voicebench.caller.voice import CallerVoice, Delivery
from voicebench.language.spoken_forms import spoken
from voicebench.language.values import digits_in, spelled_in
from voicebench.log.events import Word
from voicebench.log.time import ms
from voicebench.reference import stumbles
from voicebench.speech.tts import Spoken

KINDS = ("hesitation", "false_start", "self_correction", "double_digits", "number_groups")
EVERY = dict.fromkeys(KINDS, 1)
PHONE = "My phone number is 555-123-2002."


def voiced(text, seed=0, **habits):
    return Disfluencies(CallerHabits(**habits), seed).voiced(text)


def written(words):
    return " ".join(word.text for word in words)


def beeping(text, voice):
    words = tuple(Word(token, ms(100 * n), ms(100 * n + 100)) for n, token in enumerate(text.split()))
    return Spoken(beep(100 * len(words)), words, "synthesiser")


def voice_with(**habits):
    profile = load_profile("clean").varied(**{f"caller.{name}": value for name, value in habits.items()})
    return CallerVoice(profile, 0, beeping)


def test_each_way_of_giving_a_number():
    assert written(voiced(PHONE, double_digits=1)) == "My phone number is triple 5, 1 2 3, 2 double 0 2."
    grouped = voiced(PHONE, number_groups=1)
    assert [(word.text, word.pause) for word in grouped if word.pause] == [("5,", ms(1200)), ("3,", ms(1200))]
    assert (
        voiced("I would like 2 GB on 2027-01-05, for $12345.", **EVERY | {"hesitation": 0, "false_start": 0})
        is None
    )


@pytest.mark.parametrize("code", ["mia_li_3668", "#W2378156"])
def test_an_id_keeps_its_letters_and_symbols(code):
    said = spoken(written(voiced(f"It is {code}.", number_groups=1)))
    assert [run.text for run in spelled_in(said)] == [code.upper().lstrip("#")]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.sampled_from([5, 7, 10]).flatmap(lambda n: st.text("0123456789", min_size=n, max_size=n)),
    st.integers(),
)
def test_the_number_that_was_meant_can_be_read_from_the_words(number, seed):
    words = voiced(f"The code is {number}.", seed, **EVERY)
    extra = {
        n
        for each in disfluencies_in(words)
        if each.kind in KINDS[:3]
        for n in range(each.first, each.last + 1)
    }
    meant = written(word for n, word in enumerate(words) if n not in extra)
    for reading in (meant, stumbles.fluent(written(words))):
        assert "".join(run.digits for run in digits_in(reading)) == number


@pytest.mark.parametrize("seed", range(8))
def test_a_false_start_holds_no_value_and_no_refusal(seed):
    for text, starts in [("Yes, please go ahead.", {"Yes, please,"}), ("Mia Li.", {"So the,", "Well, I,"})]:
        assert written(word for word in voiced(text, seed, false_start=1) if word.kinds) in starts


def test_a_hesitation_does_not_change_how_the_rest_is_said():
    ways = {written(voiced("The code is 1234.", seed, hesitation=1)) for seed in range(20)}
    assert ways == {"Um, the code is 1234.", "Uh, the code is 1234."}


def test_one_habit_does_not_move_another():
    def slip(**habits):
        return written(word for word in voiced(PHONE, 3, **habits) if "self_correction" in word.kinds)

    assert slip(self_correction=1) == slip(self_correction=1, hesitation=1, number_groups=1)


def test_the_words_stay_those_that_were_meant_and_span_all_that_was_voiced_for_them():
    speech = voice_with(**EVERY).render(CallerTurn(PHONE, "inform"))
    assert " ".join(word.text for word in speech.words) == PHONE
    assert {each.kind for each in speech.disfluencies} == set(KINDS)
    [groups] = [each for each in speech.disfluencies if each.kind == "number_groups"]
    number = speech.words[-1]
    assert (number.start, number.end) == (speech.verbatim[groups.first].start, len(speech.audio))


def test_a_turn_that_is_said_again_or_barges_in_is_fluent():
    voice, turn = voice_with(**EVERY), CallerTurn(PHONE, "inform")
    assert [isinstance(voice.render(turn), Delivery) for _ in range(2)] == [True, False]
    barge_in = voice_with(**EVERY).render(turn, fluent=True)
    assert np.array_equal(barge_in.audio, voice_with().render(turn).audio)


@pytest.mark.parametrize(
    ("text", "goes_on"),
    [
        *((text, text[0].lower() + text[1:]) for text in ("Let's go.", "Cancel the order.", "Two bags.")),
        *((text, text[0].lower() + text[1:]) for text in ("Sorry, no.", "A friend.", "Actually, Monday.")),
        *((text, text) for text in ("I'd go.", "Mia Li.", "Chicago to Boston.", "May 19th.", "Will Hart.")),
        *((text, text) for text in ("A, B, C.", "IT77.", "Don Lee.", "Tuesday the 5th.")),
    ],
)
def test_only_a_name_keeps_its_capital_after_a_filler(text, goes_on):
    assert written(voiced(text, hesitation=1)).split(" ", 1)[1] == goes_on
