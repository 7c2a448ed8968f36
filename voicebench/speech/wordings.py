"""Compares words of a transcript with recognised ones, allowing for the recogniser's own way of writing."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import chain, takewhile

from voicebench.language.spoken_forms import spoken
from voicebench.language.values import normalised_words, numbers_in, sounds_like
from voicebench.language.vocabulary import WEEKDAYS

_SOUNDS_ALIKE = 0.55
_EASILY_SWAPPED = (re.compile(r"\b([ap]) ?m\b"), re.compile("|".join(WEEKDAYS).lower()))
_HOMOPHONES = {"to": "2", "too": "2", "for": "4", "ate": "8", "won": "1", "oh": "0"}


def word_key(token: str) -> str:
    return re.sub(r"(?<!\d)\.|\.(?!\d)|[\W_](?<!\.)", "", token.lower())


def say_the_same(one: str, other: str) -> bool:
    return "".join(normalised_words(one)) == "".join(normalised_words(other))


def sound_alike(one: str, other: str) -> bool:
    return sounds_like(spoken(one), spoken(other)) >= _SOUNDS_ALIKE


def is_another_code(tokens: Iterable[str], heard: str) -> bool:
    """Codes that differ in a letter sound alike as a whole."""
    code = "".join(re.sub(r"\W", "", token) for token in tokens)
    return code.isupper() and bool(re.search(r"\d", code)) and code not in re.sub(r"\W", "", heard.upper())


def is_in_a_code(tokens: Sequence[str], index: int) -> bool:
    """Whether a token with digits has a capital letter in it, or is spelled out with some."""

    def is_spelled(token: str) -> bool:
        return len(word_key(token)) == 1 and not token.islower()

    sides = (takewhile(is_spelled, side) for side in (tokens[index::-1], tokens[index:]))
    return bool(re.search("[A-Z]", "".join(chain([tokens[index]], *sides))))


def digits_of(text: str) -> str:
    return "".join(word for word in normalised_words(text) if word.isdecimal())


def other_figures(expected: dict[int, str], heard: str) -> list[int]:
    """The tokens whose digits are not among those heard, however either is written.

    AM and PM count as figures, and so do weekdays: each sounds like another that means something else.
    """
    said = " ".join(expected.values())
    swapped = []
    for sort in _EASILY_SWAPPED:
        own, other = (set(sort.findall(" ".join(normalised_words(text)))) for text in (said, heard))
        if own and other and own.isdisjoint(other):
            swapped += [at for at, token in expected.items() if sort.search(spoken(token).lower())]
    return sorted({*swapped, *_other_digits(expected, heard)})


def _other_digits(expected: dict[int, str], heard: str) -> list[int]:
    whole = " ".join(expected.values())
    with_homophones = " ".join(_HOMOPHONES.get(word_key(word), word) for word in heard.split())
    figures = {index: digits for index, token in expected.items() if (digits := digits_of(token))}
    sums = [{number.value for number in numbers_in(text) if number.is_money} for text in (whole, heard)]
    if all(sums) and sums[0] - sums[1] and len(figures) <= len(sums[0]):
        return list(figures)  # $1.50 and $15 have the same digits
    forms = (digits_of(heard), digits_of(with_homophones), re.sub(r"\D", "", heard))
    if digits_of(whole) in forms or "".join(figures.values()) in forms:
        return []
    # A word beside a number is easily taken for one more digit: "5325 once" for "53251".
    if len(figures) < len(expected) and not sums[0] and "".join(figures.values()) in forms[0]:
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


def spellings(expected: str, heard: str) -> list[str]:
    """Ways to write the transcript's words. Whisper's own way goes first, as it dislikes any other."""
    joined = re.sub(r"(?<=\b[A-Z0-9]) (?=[A-Z0-9]\b)", "", without_cents(expected))
    digits = re.findall(r"\d", joined)
    is_like = digits and len(digits) == len(re.findall(r"\d", heard))
    in_its_form = re.sub(r"\d", lambda _: digits.pop(0), heard) if is_like else heard
    forms = [joined, expected] if in_its_form == heard else [in_its_form, joined]
    return list(dict.fromkeys(forms))


def without_cents(text: str) -> str:
    return re.sub(r"\.00\b", "", text)
