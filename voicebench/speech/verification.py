"""Tests an utterance's transcript against its audio, word by word.

Where free recognition differs from the transcript, our recogniser may be the one that is wrong. So both
wordings are scored against the audio, and the difference counts only if the recognised one leads clearly,
and does so again when just that passage is listened to a second time.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.language.spoken_forms import spoken
from voicebench.language.values import normalised_words, numbers_in, sounds_like
from voicebench.log.events import Discrepancy, Utterance, Word
from voicebench.log.time import Samples, ms
from voicebench.speech.recognition import Hypotheses

VERSION = 1

# Leads, in nats: from the first a difference is in doubt, and from the second it is sure.
_DIGIT_LEADS = (6.0, 10.0)
_WORD_LEADS = (13.0, 18.0)
_OMISSION_LEADS = (7.0, 12.0)
_SOUNDS_ALIKE = 0.55
_SCRAP = 0.4  # recognised words this much shorter than the transcript's are what is left of an omission
_LEAD_IN = ms(300)  # Whisper mishears a word that begins with the clip
_WORDS_AROUND = 3  # heard again with a passage
_MARGIN = ms(150)
_PEAK = 0.5
_HOMOPHONES = {"to": "2", "too": "2", "for": "4", "ate": "8", "won": "1", "oh": "0"}
# Nothing rests on these, and the recogniser often drops or swaps them.
_SLIGHT = frozenset("a an the of to for on in at and or is it that i you your will be".split())  # noqa: SIM905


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
            if each.heard or not each.sure or any(map(_key, tokens[each.last + 1 : played])):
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
    bounds: tuple[float, float]
    heard: str


def verify_utterance(said: Utterance, audio: Audio, start: Samples) -> Verification:
    """`audio` is what was played from `start`. Where a cut fell is tested too, unless the agent timed it."""
    tokens = (said.played if said.cut and said.timing == "synthesiser" else said.said).split()
    found = verify(audio, tokens, cut=said.cut and said.timing != "synthesiser")
    return replace(found, words=tuple(Word(w.text, start + w.start, start + w.end) for w in found.words))


def verify(audio: Audio, tokens: Sequence[str], *, cut: bool = False) -> Verification:
    """Blocks. If the audio was `cut` short, the result covers only the tokens that it reaches."""
    audio = audio * np.float32(_PEAK / max(float(np.abs(audio).max(initial=0)), 1e-4))
    found = Hypotheses(np.pad(audio, (_LEAD_IN, 0)))
    heard = [Word(w.text, max(0, w.start - _LEAD_IN), max(0, w.end - _LEAD_IN)) for w in found.words]
    differences = _differences(tokens, heard)
    unsure_from = len(tokens)
    if (
        cut
        and differences
        and (tail := differences.pop() if differences[-1].expected.stop == len(tokens) else None)
    ):
        # What was heard of the last words may be only a part of them.
        unsure_from = tail.expected.start
        tokens = tokens[: unsure_from + len(tail.heard)]
        differences.append(_Difference(range(unsure_from, len(tokens)), tail.heard))
    words = _timed(tokens, heard, differences, len(audio))
    discrepancies: list[Discrepancy] = []
    for difference in differences:
        if first := _against(tokens, found, difference):
            second = _second_hearing(audio, tokens, words, difference.expected) if heard else first
            discrepancies += (
                replace(each, sure=each.sure and each.first < unsure_from) for each in _agreed(first, second)
            )
    return Verification(" ".join(word.text for word in heard), words, tuple(discrepancies))


def _differences(tokens: Sequence[str], heard: Sequence[Word]) -> list[_Difference]:
    matcher = SequenceMatcher(None, [*map(_key, tokens)], [_key(word.text) for word in heard], autojunk=False)
    return [
        _Difference(range(a, b), range(c, d)) for tag, a, b, c, d in matcher.get_opcodes() if tag != "equal"
    ]


def _against(tokens: Sequence[str], found: Hypotheses, difference: _Difference) -> dict[int, _Evidence]:
    """The tokens of a difference that this pass does not bear out."""
    start, stop = difference.heard.start, difference.heard.stop
    heard = " ".join(word.text for word in found.words[start:stop])
    voiced = {index: tokens[index] for index in difference.expected if _key(tokens[index])}
    expected = " ".join(token.strip("*_`|") for token in voiced.values())
    if not voiced or _is_the_same(expected, heard):
        return {}
    figures = _other_figures(voiced, heard)
    words = [] if _sound_alike(expected, heard) else [i for i in voiced if not _digits(voiced[i])]
    words = [index for index in words if not heard or _key(voiced[index]) not in _SLIGHT]
    if not figures and all(_key(voiced[index]) in _SLIGHT for index in words):
        return {}
    least = min(_DIGIT_LEADS[0], _OMISSION_LEADS[0]) if figures or not heard else _WORD_LEADS[0]
    lead = found.lead(start, stop, _spellings(expected, heard), enough=least)
    if len(spoken(heard)) < _SCRAP * len(spoken(expected)):
        heard = ""
    evidence = {index: _Evidence(lead, _WORD_LEADS if heard else _OMISSION_LEADS, heard) for index in words}
    evidence |= {index: _Evidence(lead, _DIGIT_LEADS, heard) for index in figures}
    return {index: each for index, each in sorted(evidence.items()) if each.lead >= each.bounds[0]}


def _second_hearing(
    audio: Audio, tokens: Sequence[str], words: Sequence[Word], doubted: range
) -> dict[int, _Evidence]:
    """Whisper skips and garbles less in a short clip, and its slips there are seldom the same ones."""
    first, last = max(0, doubted.start - _WORDS_AROUND), min(len(tokens), doubted.stop + _WORDS_AROUND) - 1
    start = max(0, words[first].start - _MARGIN) if first else 0
    end = words[last].end + _MARGIN if last < len(tokens) - 1 else len(audio)
    found, passage = Hypotheses(np.pad(audio[start:end], (_LEAD_IN, 0))), tokens[first : last + 1]
    return {
        first + index: evidence
        for difference in _differences(passage, found.words)
        if difference.expected.start + first < doubted.stop
        and doubted.start < difference.expected.stop + first
        for index, evidence in _against(passage, found, difference).items()
    }


def _agreed(first: dict[int, _Evidence], second: dict[int, _Evidence]) -> Iterator[Discrepancy]:
    """Runs of tokens that neither pass bears out."""
    run: Discrepancy | None = None
    for index in sorted(first.keys() & second.keys()):
        one, other = first[index], second[index]
        sure = all(each.lead >= each.bounds[1] for each in (one, other))
        # Other words are sure only if both passes heard much the same ones.
        if one.heard and other.heard:
            sure &= _digits(one.heard) in _digits(other.heard) or _digits(other.heard) in _digits(one.heard)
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
        own = [tokens[index] for index in difference.expected]
        edges = [0, *accumulate(len(spoken(token)) + 1 for token in own)]
        times = pairwise(start + (end - start) * edge // max(edges[-1], 1) for edge in edges)
        words += [Word(token, *span) for token, span in zip(own, times, strict=True)]
    return tuple(words)


def _key(token: str) -> str:
    return re.sub(r"(?<!\d)\.|\.(?!\d)|[\W_](?<!\.)", "", token.lower())


def _is_the_same(one: str, other: str) -> bool:
    return "".join(normalised_words(one)) == "".join(normalised_words(other))


def _sound_alike(one: str, other: str) -> bool:
    return sounds_like(spoken(one), spoken(other)) >= _SOUNDS_ALIKE


def _digits(text: str) -> str:
    return "".join(word for word in normalised_words(text) if word.isdecimal())


def _other_figures(expected: dict[int, str], heard: str) -> list[int]:
    """The tokens whose digits are not among those heard, however either is written."""
    whole = " ".join(expected.values())
    with_homophones = " ".join(_HOMOPHONES.get(_key(word), word) for word in heard.split())
    figures = {index: digits for index, token in expected.items() if (digits := _digits(token))}
    sums = [{number.value for number in numbers_in(text) if number.is_money} for text in (whole, heard)]
    if all(sums) and sums[0] - sums[1] and len(figures) <= len(sums[0]):
        return list(figures)  # $1.50 and $15 have the same digits
    forms = (_digits(heard), _digits(with_homophones), re.sub(r"\D", "", heard))
    if _digits(whole) in forms or "".join(figures.values()) in forms:
        return []
    owners = [index for index, digits in figures.items() for _ in digits]
    matcher = SequenceMatcher(None, "".join(figures.values()), forms[0], autojunk=False)
    # A digit too many is put down to the token before it.
    changed = (
        owners[min(a, max(0, b - 1)) : max(b, 1)]
        for tag, a, b, _, _ in matcher.get_opcodes()
        if tag != "equal"
    )
    return sorted({index for indices in changed for index in indices})


def _spellings(expected: str, heard: str) -> list[str]:
    """Ways to write the transcript's words. Whisper's own way goes first, as it dislikes any other."""
    joined = re.sub(r"(?<=\b[A-Z0-9]) (?=[A-Z0-9]\b)", "", re.sub(r"\.00\b", "", expected))
    digits = re.findall(r"\d", joined)
    is_like = digits and len(digits) == len(re.findall(r"\d", heard))
    in_its_form = re.sub(r"\d", lambda _: digits.pop(0), heard) if is_like else heard
    forms = [joined, expected] if in_its_form == heard else [in_its_form, joined]
    return list(dict.fromkeys(forms))
