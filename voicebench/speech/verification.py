"""Tests an utterance's transcript against its audio, word by word.

Aligning the transcript settles most. If a word is unlikely there, the audio is recognised freely. Where the
two texts differ, our recogniser may be the one that is wrong. So both wordings are scored against the audio,
and a difference counts only if the recognised one leads clearly, also when that passage is heard again.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.audio.gaps import gaps_in, without_gaps
from voicebench.language.spoken_forms import spoken
from voicebench.language.tokens import word_set
from voicebench.log.events import Discrepancy, Utterance, Word
from voicebench.log.time import Samples, ms
from voicebench.speech.acoustics import may_not_be_speech
from voicebench.speech.recognition import LEAD_IN, Hypotheses, align
from voicebench.speech.wordings import (
    digits_of,
    is_another_code,
    is_in_a_code,
    other_figures,
    say_the_same,
    sound_alike,
    spellings,
    without_cents,
    word_key,
)

VERSION = 2


class _Bounds(NamedTuple):
    """For the recognised wording's lead over the transcript's, in nats."""

    least: float  # in each pass; with less, the transcript is borne out
    doubt: float  # this and `sure` are for the mean of the two passes
    sure: float


# The recogniser is far better at digits than at names.
_DIGIT_LEADS, _OMISSION_LEADS, _WORD_LEADS = _Bounds(3, 5.5, 8), _Bounds(5, 7, 12), _Bounds(10, 13, 18)
# A word that aligns with less surprisal than this, in nats, is borne out.
_DIGIT_SURPRISAL, _CODE_SURPRISAL, _WORD_SURPRISAL = 3.5, 6, 8
_MEAN_SURPRISAL = 1.5
_FEWEST_LETTERS, _LEAST_PER_LETTER = 4, ms(18)
_USUAL_PACE, _HOPELESS_PACE = (38, 100), 26
_LONG_NUMBER = 4  # digits
_FEWEST_CHARACTERS = 12
_BELOW_PEAK = 0.03
_MARKUP = re.compile(r"[*_`#<>{}\[\]|\\]")
_SPELLED = re.compile(r"[A-Z0-9]")
_SCRAP = 0.4  # recognised words this much shorter than the transcript's are what is left of an omission
_WORDS_AROUND = 3  # heard again with a passage
_MARGIN = ms(150)
_PEAK = 0.5
# Nothing rests on these, and the recogniser often drops or swaps them.
_SLIGHT = word_set("a an the of to for on in at and or is it that i you your will be")


@dataclass(frozen=True, slots=True)
class Verification:
    recognised: str
    words: tuple[Word, ...]  # the transcript's tokens, timed from the start of the audio
    discrepancies: tuple[Discrepancy, ...] = ()

    def applied_to(self, said: Utterance) -> Utterance:
        """Words that are missing from the end were not played. Estimated times give way to aligned ones."""
        tokens, tested = said.said.split(), len(self.words)
        played, discrepancies = tested, self.discrepancies
        for each in reversed(discrepancies):
            if each.heard or not each.sure or any(map(word_key, tokens[each.last + 1 : played])):
                break
            played = each.first
        if said.cut:  # the rest was dropped, as the agent meant it to be
            discrepancies = tuple(each for each in discrepancies if each.first < played)
        words, timing = said.words, said.timing
        if timing != "synthesiser" and self.recognised:
            # Words that never played keep their lengths, after the end.
            unplayed = said.words[played:] if len(said.words) == len(tokens) else ()
            shift = max(0, said.end - unplayed[0].start) if unplayed else 0
            later = (Word(word.text, word.start + shift, word.end + shift) for word in unplayed)
            within = (
                Word(w.text, *(min(max(t, said.at), said.end) for t in (w.start, w.end)))
                for w in self.words[:played]
            )
            words, timing = (*within, *later), "aligner"
        played_text = " ".join(tokens[:played])
        return replace(
            said, played=played_text, words=words, timing=timing, verified=True, discrepancies=discrepancies
        )


@dataclass(frozen=True, slots=True)
class _Difference:
    """Tokens of the transcript, and the recognised words that stand in their place."""

    expected: range
    heard: range


@dataclass(frozen=True, slots=True)
class _Evidence:
    """Against one token, from one pass over the audio."""

    lead: float
    bounds: _Bounds
    heard: str


def verify_utterance(said: Utterance, audio: Audio, start: Samples) -> Verification:
    """`audio` is what was played from `start`. Where a cut fell is tested too, unless the agent timed it."""
    tokens = (said.played if said.cut and said.timing == "synthesiser" else said.said).split()
    gaps = gaps_in(audio)

    def on_the_clock(offset: Samples) -> Samples:
        for begin, end in gaps:
            offset += end - begin if offset > begin else 0
        return start + offset

    found = verify(without_gaps(audio), tokens, cut=said.cut and said.timing != "synthesiser")
    return replace(
        found, words=tuple(Word(w.text, *map(on_the_clock, (w.start, w.end))) for w in found.words)
    )


def verify(audio: Audio, tokens: Sequence[str], *, cut: bool = False) -> Verification:
    """Blocks. If the audio was `cut` short, the result covers only the tokens that it reaches."""
    audio = audio * np.float32(_PEAK / max(float(np.abs(audio).max(initial=0)), 1e-4))
    pace, padded = pace_of(" ".join(tokens), audio), np.pad(audio, (LEAD_IN, 0))
    # Alignment alone cannot tell what else the audio holds, such as markup that was read aloud.
    is_plain = not cut and _USUAL_PACE[0] <= pace <= _USUAL_PACE[1] and not _MARKUP.search("".join(tokens))
    aligned = _aligned(padded, tokens) if is_plain and not may_not_be_speech(audio) else []
    borne_out = {index for index, (_, is_likely) in enumerate(aligned) if is_likely}
    if aligned and len(borne_out) == len(tokens):
        return Verification(" ".join(tokens), tuple(word for word, _ in aligned))
    found = Hypotheses(padded)
    heard = [Word(w.text, max(0, w.start - LEAD_IN), max(0, w.end - LEAD_IN)) for w in found.words]
    differences = _differences(tokens, heard)
    unsure_from = len(tokens)
    if cut and differences and differences[-1].expected.stop == len(tokens):
        # What was heard of the last words may be only a part of them.
        tail = differences.pop()
        unsure_from = tail.expected.start
        tokens = tokens[: unsure_from + len(tail.heard)]
        differences.append(_Difference(range(unsure_from, len(tokens)), tail.heard))
    words = _timed(tokens, heard, differences, len(audio))
    discrepancies: list[Discrepancy] = []
    for difference in differences:
        # Alignment vouches for a word only against another word, and not against silence.
        vouched = borne_out if 2 * len(difference.heard) >= len(difference.expected) else set()
        against = {} if vouched.issuperset(difference.expected) else _against(tokens, found, difference)
        if first := {index: each for index, each in against.items() if index not in vouched}:
            second = _second_hearing(audio, tokens, words, difference.expected) if heard else first
            discrepancies += (
                replace(each, sure=each.sure and each.first < unsure_from)
                for each in _agreed(tokens, first, second)
            )
    if not (cut or discrepancies) and pace < _HOPELESS_PACE:
        discrepancies = [Discrepancy(0, len(tokens) - 1, "", sure=False)]  # no caller could follow it
    return Verification(" ".join(word.text for word in heard), words, tuple(discrepancies))


def pace_of(text: str, audio: Audio) -> float:
    """Milliseconds of sound for each character that is spoken: about 60, or with too few to tell."""
    characters, span = len(" ".join(re.findall(r"\w+", spoken(text)))), _sounding(audio)
    return 60.0 if characters < _FEWEST_CHARACTERS else (span[1] - span[0]) / ms(1) / characters


def may_be_too_short(text: str, audio: Audio) -> bool:
    return pace_of(text, audio) < _USUAL_PACE[0]


def _sounding(audio: Audio) -> tuple[Samples, Samples]:
    levels = np.abs(audio)
    loud = np.flatnonzero(levels > levels.max(initial=0) * _BELOW_PEAK)
    return (int(loud[0]), int(loud[-1]) + 1) if len(loud) else (0, 0)


def _aligned(padded: Audio, tokens: Sequence[str]) -> list[tuple[Word, bool]]:
    """Each token with its time, and whether the audio makes it likely enough to need no other test."""
    groups: list[list[str]] = []
    for token in tokens:
        # Whisper writes a spelled code as one word.
        goes_on = groups and _SPELLED.fullmatch(groups[-1][-1]) and _SPELLED.fullmatch(token.rstrip(",.;:?!"))
        groups.append([*groups.pop(), token] if goes_on else [token])
    found = align(padded, [without_cents("".join(group)) for group in groups]) or []
    if sum(surprisal for _, surprisal in found) > _MEAN_SURPRISAL * len(found):
        return []
    words: list[tuple[Word, bool]] = []
    for group, (word, surprisal) in zip(groups, found, strict=False):
        first, last = _sounding(padded[word.start : word.end])
        start, end = (max(0, word.start + edge - LEAD_IN) for edge in (first, last))
        is_code = re.search(r"[A-Z]", word.text) and re.search(r"\d", word.text)
        most = _CODE_SURPRISAL if is_code else _DIGIT_SURPRISAL if digits_of(word.text) else _WORD_SURPRISAL
        # Whisper expects stock phrases even where there is no sound for them, so each must take time too.
        letters = len(re.findall(r"\w", spoken(" ".join(group))))
        takes_time = letters < _FEWEST_LETTERS or last - first >= letters * _LEAST_PER_LETTER
        words += [(each, surprisal < most and takes_time) for each in _shared_out(group, start, end)]
    return words


def _differences(tokens: Sequence[str], heard: Sequence[Word]) -> list[_Difference]:
    matcher = SequenceMatcher(
        None, [*map(word_key, tokens)], [word_key(word.text) for word in heard], autojunk=False
    )
    return [
        _Difference(range(a, b), range(c, d)) for tag, a, b, c, d in matcher.get_opcodes() if tag != "equal"
    ]


def _against(tokens: Sequence[str], found: Hypotheses, difference: _Difference) -> dict[int, _Evidence]:
    """The tokens of a difference that this pass does not bear out."""
    start, stop = difference.heard.start, difference.heard.stop
    heard = " ".join(word.text for word in found.words[start:stop])
    voiced = {index: tokens[index] for index in difference.expected if word_key(tokens[index])}
    expected = " ".join(token.strip("*_`|") for token in voiced.values())
    if not voiced or say_the_same(expected, heard):
        return {}
    figures = other_figures(voiced, heard)
    words = [] if sound_alike(expected, heard) else [i for i in voiced if not digits_of(voiced[i])]
    words = [index for index in words if not heard or word_key(voiced[index]) not in _SLIGHT]
    if is_another_code(voiced.values(), heard):
        words = [index for index in voiced if index not in figures]
    elif not figures and all(word_key(voiced[index]) in _SLIGHT for index in words):
        return {}
    least = (_DIGIT_LEADS if figures else _WORD_LEADS if heard else _OMISSION_LEADS).least
    lead = found.lead(start, stop, spellings(expected, heard), enough=least)
    if len(spoken(heard)) < _SCRAP * len(spoken(expected)):
        heard = ""
    evidence = {index: _Evidence(lead, _WORD_LEADS if heard else _OMISSION_LEADS, heard) for index in words}
    # In a code the recogniser doubles a digit, loses one, or takes it for a letter: "8 N" as "A and".
    is_miscounted = heard and len(digits_of(heard)) != len(digits_of(expected))
    for index in figures:
        may_be_ours = is_miscounted and is_in_a_code(tokens, index)
        bounds = _DIGIT_LEADS._replace(sure=math.inf) if may_be_ours else _DIGIT_LEADS
        evidence[index] = _Evidence(lead, bounds, heard)
    return {index: each for index, each in sorted(evidence.items()) if each.lead >= each.bounds.least}


def _second_hearing(
    audio: Audio, tokens: Sequence[str], words: Sequence[Word], doubted: range
) -> dict[int, _Evidence]:
    """Whisper skips and garbles less in a short clip, and its slips there are seldom the same ones."""
    first, last = max(0, doubted.start - _WORDS_AROUND), min(len(tokens), doubted.stop + _WORDS_AROUND) - 1
    start = max(0, words[first].start - _MARGIN) if first else 0
    end = words[last].end + _MARGIN if last < len(tokens) - 1 else len(audio)
    found, passage = Hypotheses(np.pad(audio[start:end], (LEAD_IN, 0))), tokens[first : last + 1]
    return {
        first + index: evidence
        for difference in _differences(passage, found.words)
        if difference.expected.start + first < doubted.stop
        and doubted.start < difference.expected.stop + first
        for index, evidence in _against(passage, found, difference).items()
    }


def _agreed(
    tokens: Sequence[str], first: dict[int, _Evidence], second: dict[int, _Evidence]
) -> Iterator[Discrepancy]:
    """Runs of tokens that neither pass bears out."""
    run: Discrepancy | None = None
    for index in sorted(first.keys() & second.keys()):
        one, other = first[index], second[index]
        lead, bounds = (one.lead + other.lead) / 2, max(one.bounds, other.bounds)
        if lead < bounds.doubt:
            continue
        sure = lead >= bounds.sure
        # Other words are sure only if both passes heard much the same ones.
        if one.heard and other.heard:
            digits, again, claimed = map(digits_of, (one.heard, other.heard, tokens[index]))
            sure &= digits in again or again in digits
            # The recogniser loses parts of a long number: "one thousand six hundred" comes out as 600.
            sure &= not (len(claimed) >= _LONG_NUMBER and len(digits) < len(claimed))
        found = Discrepancy(index, index, one.heard if other.heard else "", sure)
        if run and (run.last + 1, run.heard, run.sure) == (index, found.heard, sure):
            found = Discrepancy(run.first, index, found.heard, sure)
        elif run:
            yield run
        run = found
    if run:
        yield run


def _timed(
    tokens: Sequence[str], heard: Sequence[Word], differences: Sequence[_Difference], length: Samples
) -> tuple[Word, ...]:
    """A token takes the time of the word that matches it. Others share the time of what stands for them."""
    words: list[Word] = []
    matched = 0
    last = _Difference(range(len(tokens), len(tokens)), range(len(heard), len(heard)))
    for difference in (*differences, last):
        same = heard[matched : difference.heard.start]
        words += [
            Word(token, at.start, at.end) for token, at in zip(tokens[len(words) :], same, strict=False)
        ]
        matched = difference.heard.stop
        if difference.heard:
            start, end = heard[difference.heard.start].start, heard[matched - 1].end
        else:
            start = words[-1].end if words else 0
            end = max(start, heard[matched].start if matched < len(heard) else length)
        words += _shared_out([tokens[index] for index in difference.expected], start, end)
    return tuple(words)


def _shared_out(tokens: Sequence[str], start: Samples, end: Samples) -> list[Word]:
    edges = [0, *accumulate(len(spoken(token)) + 1 for token in tokens)]
    times = pairwise(start + (end - start) * edge // max(edges[-1], 1) for edge in edges)
    return [Word(token, *span) for token, span in zip(tokens, times, strict=True)]
