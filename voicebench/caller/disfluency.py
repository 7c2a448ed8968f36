"""Turns the words that a caller means into those that a person would voice. No audio.

Every change keeps the meaning within reach of a careful listener: a false start holds no value, and a
slip is put right at once by saying its whole group again.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from random import Random
from typing import get_args

from voicebench.audio.profiles import CallerHabits
from voicebench.language.spoken_forms import spoken, spoken_forms
from voicebench.language.tokens import lowered, word_set
from voicebench.language.values.terms import NUMBER_WORDS
from voicebench.language.vocabulary import MONTHS, WEEKDAYS
from voicebench.log.events import Disfluency, DisfluencyKind
from voicebench.log.seeds import derive_seed
from voicebench.log.time import Samples, ms
from voicebench.world.stress import long_number

_FILLERS = ("um,", "uh,")
_HESITATION_MS = (200, 450)
_BEFORE_A_HESITATION = word_set("is like need want about for")
_MAY_BE_REPEATED = word_set(
    "i i'd i'm i've my the it it's that that's this is am was yes no please can could would you like need "
    "want to have there what"
)
# Pronouns, determiners, auxiliaries, prepositions, conjunctions, numbers, and words that open an answer.
_NO_NAME = word_set(
    """me my you your he his him she her it its we our us they their them this that these those there here
    a an the some any all both each every either neither another other no none nothing something anything
    everything someone nobody what which who whose when where why how
    am is isn are aren was wasn were weren do does doesn did didn have haven has hasn had can cannot could
    couldn would wouldn shall should shouldn must might let need want like go
    about after around as at before between by for from in into near of off on over to under until up with
    without and but or so if because although though since unless while then now just only not also still
    yes yeah yep nope okay sure right well oh please thanks thank sorry pardon hello hi goodbye bye great good
    fine perfect actually anyway maybe perhaps wait hold hang look listen first last next today tomorrow"""
).union(NUMBER_WORDS)
_BEGINS_AN_OBJECT = word_set("a an the my your his her our their this that these those it them me us")
_LONGEST_REPEAT = 3  # words
_ABANDONED_STARTS = ("So the,", "Well, I,")
# Neither can be taken for a refusal, as "no" or "wait" could.
_EDITING_TERMS = ("sorry,", "I mean,")
_RUNS = {2: "double", 3: "triple"}
_CARD_DIGITS = 16


@dataclass(frozen=True, slots=True)
class VoicedWord:
    text: str
    meant: int | None  # the token of the turn that it is part of
    kinds: frozenset[DisfluencyKind] = frozenset()
    pause: Samples = 0  # after it


def disfluencies_in(words: Sequence[VoicedWord]) -> tuple[Disfluency, ...]:
    found = []
    for kind in get_args(DisfluencyKind):
        for has_it, run in groupby(range(len(words)), key=[kind in word.kinds for word in words].__getitem__):
            if has_it:
                places = list(run)
                found.append(Disfluency(kind, places[0], places[-1]))
    return tuple(sorted(found, key=lambda each: each.first))


class Disfluencies:
    """Each habit draws from its own seed for each turn, so turning one on leaves the others alone."""

    def __init__(self, habits: CallerHabits, seed: int) -> None:
        self._habits, self._seed = habits, seed
        self._turns = 0

    def voiced(self, text: str, number_pause: Samples | None = None) -> list[VoicedWord] | None:
        """None if no habit shows. `number_pause` goes before the last group of a number."""
        self._turns += 1
        words = [VoicedWord(token, index) for index, token in enumerate(text.split())]
        if rng := self._draw("hesitation"):
            words = _hesitating(words, rng)
        if rng := self._draw("false_start"):
            words = _restarted(words, rng)
        if number := long_number(text):
            index = len(text[: number.end()].split()) - 1
            said = self._number(text.split()[index], number[0], index, number_pause)
            words = [each for word in words for each in (said if said and word.meant == index else [word])]
        return words if any(word.kinds for word in words) else None

    def _draw(self, kind: DisfluencyKind) -> Random | None:
        rng = Random(derive_seed(self._seed, kind, self._turns))
        return rng if rng.random() < getattr(self._habits, kind) else None

    def _number(self, token: str, number: str, index: int, pause: Samples | None) -> list[VoicedWord]:
        """The token that holds the number, digit by digit. Empty if no habit changes it."""
        head, _, tail = token.rpartition(number)
        if re.search(r"\w", tail):
            return []
        doubles, groups = bool(self._draw("double_digits")), _groups(number)
        said = [_group(group, index, doubles) for group in groups]
        if rng := self._draw("self_correction"):
            place = rng.choices(range(len(groups)), [len(group) > 1 for group in groups])[0]
            wrong = groups[place][:-1] + str((int(groups[place][-1]) + rng.randrange(1, 10)) % 10)
            slip = [
                *_group(wrong, index, doubles),
                *(VoicedWord(word, index) for word in rng.choice(_EDITING_TERMS).split()),
            ]
            said[place] = [*_marked(slip, "self_correction"), *said[place]]
        in_groups = bool(self._draw("number_groups"))
        for group in said[:-1]:
            between = ms(self._habits.number_groups_ms) if in_groups else 0
            group[-1] = replace(group[-1], pause=between or (pause or 0) * (group is said[-2]))
        said[-1][-1] = replace(said[-1][-1], text=said[-1][-1].text.rstrip(",") + tail)
        digits = [word for group in said for word in group]
        # With a digit after it, the start of an ID keeps its last symbol: "mia, underscore".
        letters = [VoicedWord(word, index) for word in spoken(f"{head}0").split()[:-1]]
        words = [*letters, *(_marked(digits, "number_groups") if in_groups else digits)]
        return words if pause or any(word.kinds for word in words) else []


def _groups(number: str) -> list[str]:
    if len(written := number.split("-")) > 1 and any(len(group) > 1 for group in written):
        return written
    digits = number.replace("-", "")
    size = 4 if len(digits) == _CARD_DIGITS else 2 if len(digits) == 4 else 3
    groups = [digits[start : start + size] for start in range(0, len(digits), size)]
    return groups if len(groups[-1]) > 1 else [*groups[:-2], "".join(groups[-2:])]


def _group(digits: str, index: int, doubles: bool) -> list[VoicedWord]:
    words: list[VoicedWord] = []
    for digit, run in groupby(digits):
        count = len(list(run))
        if doubles and count in _RUNS:
            words += _marked([VoicedWord(_RUNS[count], index), VoicedWord(digit, index)], "double_digits")
        else:
            words += [VoicedWord(digit, index)] * count
    return [*words[:-1], replace(words[-1], text=f"{words[-1].text},")]


def _marked(words: Sequence[VoicedWord], kind: DisfluencyKind) -> list[VoicedWord]:
    return [replace(word, kinds=word.kinds | {kind}) for word in words]


def _hesitating(words: list[VoicedWord], rng: Random) -> list[VoicedWord]:
    place, filler = rng.choice([0, *_places_to_hesitate([word.text for word in words])]), rng.choice(_FILLERS)
    before = words[:place]
    if before:
        before[-1] = replace(before[-1], text=f"{before[-1].text},")
    pause = ms(rng.uniform(*_HESITATION_MS))
    said = VoicedWord(filler if before else filler.title(), None, frozenset({"hesitation"}), pause)
    return [*before, said, *(words[place:] if before else _continuing(words))]


def _places_to_hesitate(tokens: list[str]) -> Iterator[int]:
    """Not inside "M for Mike", nor where what follows would be said another way without what came before."""
    forms = spoken_forms(" ".join(tokens))
    for place in range(2, len(tokens)):
        is_spelling = len(tokens[place - 2]) == 1 and tokens[place - 2] != "I"
        is_a_joint = tokens[place - 1] in _BEFORE_A_HESITATION and not is_spelling
        if is_a_joint and spoken_forms(" ".join(tokens[place:])) == forms[place:]:
            yield place


def _restarted(words: list[VoicedWord], rng: Random) -> list[VoicedWord]:
    start = int(words[0].meant is None)  # after an opening "um"
    opening: list[str] = []
    for word in words[start:-1][:_LONGEST_REPEAT]:
        if lowered(word.text).rstrip(",") not in _MAY_BE_REPEATED:
            break
        opening.append(word.text)
    repeated = " ".join(opening[: rng.randint(2, _LONGEST_REPEAT)]).rstrip(",") + ","
    false_start = repeated if opening else rng.choice(_ABANDONED_STARTS)
    extra = _marked([VoicedWord(word, None) for word in false_start.split()], "false_start")
    return [*words[:start], *(_continuing(extra) if start else extra), *_continuing(words[start:])]


def _continuing(words: list[VoicedWord]) -> list[VoicedWord]:
    """Without the capital that began the sentence, where it is surely no name's."""
    first = words[0].text
    bare = re.split(r"[',.?!-]", lowered(first))[0]  # "let" of "Let's"
    # No name comes straight before an object: "Cancel the order", "Make it two".
    is_a_verb = first.isalpha() and len(words) > 1 and words[1].text.rstrip(",.?!") in _BEGINS_AN_OBJECT
    is_a_verb = is_a_verb and first not in WEEKDAYS + tuple(MONTHS)  # "Tuesday the 5th"
    is_spelled = len(bare) == 1 and not (first == "A" and len(words) > 1 and words[1].text.islower())
    if (bare in _NO_NAME or is_a_verb) and first[1:] == first[1:].lower() and not is_spelled:
        return [replace(words[0], text=first[0].lower() + first[1:]), *words[1:]]
    return words
