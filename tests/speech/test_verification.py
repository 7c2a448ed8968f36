from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicebench.audio.codecs import decode_ulaw, encode_ulaw, resample
from voicebench.log.events import Discrepancy, Utterance, Word
from voicebench.log.time import RATE
from voicebench.speech.tts import synthesise
from voicebench.speech.verification import Verification, verify, verify_utterance
from voicebench.speech.voices import AGENT_VOICE
from voicebench.speech.wordings import is_in_a_code, other_figures, spellings

TEXT = "I will close account 7 4 1 9, and the fee for that is $23.50. Shall I go ahead?"


def on_the_phone(audio):
    return resample(decode_ulaw(encode_ulaw(resample(audio, RATE, 8000))), 8000, RATE)


def doubted(audio, text=TEXT, **options):
    tokens = text.split()
    found = verify(on_the_phone(audio), tokens, **options)
    return [(" ".join(tokens[d.first : d.last + 1]), bool(d.heard)) for d in found.discrepancies]


def speech(text=TEXT):
    return synthesise(text, AGENT_VOICE)


def utterance(text, **fields):
    words = tuple(Word(token, 100 * at, 100 * at + 100) for at, token in enumerate(text.split()))
    fields = {"played": text, "end": 100 * len(words), "timing": "estimate", "words": words} | fields
    return Utterance(id="a", speaker="agent", at=0, said=text, **fields)


def test_true_words_are_borne_out_even_if_faint_or_written_another_way():
    assert doubted(speech().audio * np.float32(0.05)) == []
    in_words = "I will close account **7419**, and the fee for that is twenty-three dollars and fifty cents."
    assert doubted(speech().audio, in_words) == []


def test_another_figure_is_found_at_its_token():
    changes = [("$23.50.", "$43.50."), ("$23.50.", "$53.50."), ("1", "6")]
    found = [doubted(speech(TEXT.replace(old, new)).audio) for old, new in changes]
    assert [[token for token, _ in each] for each in found] == [[old] for old, _ in changes]
    # The second pass may drop a sum, on one CPU and not on another, which leaves only a doubt.
    assert sum(sure for ((_, sure),) in found) >= 2


def test_a_sum_that_was_cut_out_is_missing():
    spoken = speech()
    word = spoken.words[14]
    assert ("$23.50.", False) in doubted(np.delete(spoken.audio, slice(word.start, word.end)))


def test_a_long_number_that_lost_digits_is_only_in_doubt():
    text = "You get $1668 back on your card. Shall I go ahead?"
    [found] = verify(speech(text.replace("1668", "660")).audio, text.split()).discrepancies
    assert (found.first, found.sure) == (2, False)


@pytest.mark.parametrize(("code", "said"), [("K S 8 N C 5", "K S A N C 5"), ("7 6 W 7 R M", "7 6 6 W 7 R M")])
def test_a_code_that_is_heard_with_more_or_fewer_digits_is_only_in_doubt(code, said):
    text = f"I will add 3 checked bags to reservation {code}. Shall I go ahead?"
    found = verify(speech(text.replace(code, said)).audio, text.split()).discrepancies
    assert found and not any(each.sure for each in found)


def test_a_digit_is_in_a_code_if_letters_are_spelled_with_it():
    text = "Add 3 bags to K 4 8 2, or KS8NC5, on card 5 5 5 6 for $50. A fee applies."
    tokens = text.split()
    coded = [token for at, token in enumerate(tokens) if token[0] != "A" and is_in_a_code(tokens, at)]
    assert coded == ["K", "4", "8", "2,", "KS8NC5,"]


def test_stock_phrases_are_not_taken_on_trust():
    text = "Your order has been cancelled, and the refund will go to your credit card."
    spoken = speech(text)
    assert "credit card." in doubted(spoken.audio[: spoken.words[-3].end], text)[-1][0]


def test_speech_that_came_with_gaps_is_whole_and_keeps_its_times():
    audio = speech().audio
    pieces = [audio[at : at + RATE // 2] for at in range(0, len(audio), RATE // 2)]
    choppy = np.concatenate([np.pad(piece, (0, RATE // 4)) for piece in pieces])
    found = verify_utterance(utterance(TEXT), choppy, 1000)
    assert found.discrepancies == ()
    assert found.words[-1].end == pytest.approx(len(choppy), abs=RATE)


def test_where_a_barge_in_fell_is_taken_from_the_audio():
    spoken = speech()
    stop = spoken.words[11].end
    said = utterance(TEXT, cut=True, end=stop, played=TEXT.removesuffix(" ahead?"))
    heard = verify_utterance(said, spoken.audio[:stop], 0).applied_to(said)
    assert "fee" in heard.played and "$" not in heard.played and not heard.garbled
    assert [word.text for word in heard.words] == TEXT.split()


def test_only_a_sure_loss_at_the_end_shortens_what_was_played():
    said = utterance("It is $5 now")

    def played(*discrepancies):
        return Verification("x", said.words, discrepancies).applied_to(said)

    tail, middle = Discrepancy(2, 3, "", sure=True), Discrepancy(2, 2, "", sure=True)
    assert played(tail).played == "It is"
    assert (played(middle).played, played(middle).audible()) == ("It is $5 now", "It is … now")
    unsure = played(replace(tail, sure=False))
    assert (unsure.audible(), unsure.audible(surely=True)) == ("It is $5 now", "It is … …")


@pytest.mark.parametrize(
    ("expected", "heard", "differ"),
    [
        ("7 5 5 8,", "$7.558", []),
        ("2 GB", "to gigabytes", []),
        ("$0.60", "60 cents", []),
        ("5325 Once", "5.3251", []),
        ("$1.50", "$15", [0]),
        ("7 4 5 7.", "7453.", [3]),
        ("May 17", "May 15th", [1]),
        ("3:30 PM", "3.30pm", []),
        ("3:00 PM", "3 p.m.", []),
        ("3:30 PM", "3.13 p.m.", [0]),
        ("3:30 PM", "330 a.m.", [1]),
        ("Tuesday,", "Thursday", [0]),
    ],
)
def test_figures_are_compared_however_they_are_written(expected, heard, differ):
    assert other_figures(dict(enumerate(expected.split())), heard) == differ


WORDS = st.lists(
    st.sampled_from(["$4.00", "12", "B", "to", "HAT9", "–", "1,200", "fifty", "٣", "9,"]), max_size=5
)


@given(WORDS, WORDS)
def test_any_two_wordings_can_be_compared(expected, heard):
    assert set(other_figures(dict(enumerate(expected)), " ".join(heard))) <= set(range(len(expected)))
    assert spellings(" ".join(expected), " ".join(heard))
