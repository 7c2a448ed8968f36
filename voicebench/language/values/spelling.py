"""Things said a character at a time: phone numbers, IDs, names and email addresses."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from voicebench.language import vocabulary
from voicebench.language.values.dates import dates_among
from voicebench.language.values.terms import NUMBER_WORDS, ZEROS, Terms, read_below_hundred, read_cardinal
from voicebench.language.values.times import TimeSpan, timed_tokens, times_among

_NUMERALS = re.compile(r"(?!\d+\.\d\d?$)\d+(?:[-–.,()]+\d+)*")
_CODE = re.compile(r"[a-z\d]+(?:[-_.@+,]+[a-z\d]+)*")
_NOT_A_CODE = re.compile(rf"[\d.,]+(st|nd|rd|th|am|pm|{'|'.join(vocabulary.UNITS)})|[\d.,]+|[ap]\.m")
_REPEATS = {"double": 2, "triple": 3}
_WHOLE_PHONE_NUMBER = 10
_WHOLE_ID = 5
_MISHEARD_EXAMPLE = 0.82
_SWALLOWED_AS = re.compile(r"[a-z]'s|[a-z]{1,2}a[sz]|axis|queues|cues|keys|peas|teas|bees|seas")
_JOINERS = {"underscore": "_", "dot": ".", "dash": "-", "hyphen": "-", "at": "@"}
_ALPHABET = {word.lower(): letter for letter, word in vocabulary.SPELLING_ALPHABET.items()} | {
    "alfa": "A",
    "juliett": "J",
    "whisky": "W",
    "xray": "X",
}
_HOMOPHONES = {
    word: character
    for character, *words in map(
        str.split,
        (  # noqa: SIM905
            "A a ay, B be bee, C see sea, D dee, E ee, F ef eff, G gee, H aitch, I i eye, J jay, K kay, "
            "L el ell, M em, N en, O oh owe, P pee pea, Q cue queue, R are, S es ess, T tea tee, U you, "
            "V vee, X ex, Y why, Z zee zed, 1 won, 2 to too, 4 for, 8 ate"
        ).split(","),
    )
    for word in words
}
_DIGIT_OPENERS = frozenset({*NUMBER_WORDS, *ZEROS, *_REPEATS, "a", "dash", "hyphen"})
_SPELLING_WORDS = _DIGIT_OPENERS.union(_JOINERS, _HOMOPHONES, _ALPHABET)
_COPULAS = ("as", "is", "has", "was")  # what a recogniser makes of the "as" in "as in"
_BEFORE_AN_EXAMPLE = frozenset({*_COPULAS, "in"})
_ORDINARY_CAPITALS = vocabulary.ACRONYMS | vocabulary.CAPITALISED_WORDS | vocabulary.UNITS.keys()


@dataclass(frozen=True, slots=True)
class DigitSpan:
    digits: str
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class SpelledSpan:
    text: str  # in upper case, without a leading "#"
    first: int
    last: int


class _Piece(NamedTuple):
    text: str
    kind: Literal["sure", "doubtful", "joiner", "word"]
    start: int
    end: int


def digits_in(text: str) -> list[DigitSpan]:
    """Runs of digits. A run goes on past punctuation, which a recogniser puts between the groups."""
    terms = Terms(text)
    return digits_among(terms, times_among(terms, dates_among(terms)))


def digits_among(terms: Terms, times: Sequence[TimeSpan]) -> list[DigitSpan]:
    timed = timed_tokens(times)
    runs: list[tuple[str, int, int]] = []
    open_at, end = -1, 0
    for position in terms.openings(_DIGIT_OPENERS):
        if position < end or terms[position].token in timed:
            continue
        read = read_digits(terms, position, in_run=position == open_at)
        if read is None:
            open_at += position == open_at and terms.at(position) in ("dash", "hyphen")
            continue
        digits, end = read
        whole = len(digits) >= _WHOLE_PHONE_NUMBER
        if position == open_at and not whole:
            runs[-1] = (runs[-1][0] + digits, runs[-1][1], end)
        else:
            runs.append((digits, position, end))
        open_at = -1 if whole else end
    return [DigitSpan(digits, *terms.tokens(start, end)) for digits, start, end in runs]


def spelled_in(text: str) -> list[SpelledSpan]:
    """Runs of two or more letters, digits and joining symbols, whether spelled out or written whole."""
    terms = Terms(text)
    return spelled_among(terms, times_among(terms, dates_among(terms)))


def spelled_among(terms: Terms, times: Sequence[TimeSpan]) -> list[SpelledSpan]:
    pieces = _pieces(terms, timed_tokens(times))
    kept = [piece.kind == "sure" for piece in pieces]
    for index, piece in enumerate(pieces):
        if piece.kind == "doubtful":
            kept[index] = _belongs(terms, pieces, kept, index)
    for index, piece in enumerate(pieces[1:-1], 1):
        if piece.kind != "joiner":
            continue
        if piece.text != "@" or any("." in later.text for later in pieces[index + 1 : index + 16]):
            for near in (index - 1, index, index + 1):
                if not kept[near] and near != index:
                    pieces[near] = pieces[near]._replace(text=terms.at(pieces[near].start).upper())
                kept[near] = True
    runs: list[list[_Piece]] = []
    for index, piece in enumerate(pieces):
        if not kept[index]:
            continue
        if index and kept[index - 1] and not _are_separate(terms, pieces[index - 1], piece):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    spans = [
        SpelledSpan("".join(p.text for p in run), *terms.tokens(run[0].start, run[-1].end)) for run in runs
    ]
    return [span for span in spans if len(span.text) > 1]


def _pieces(terms: Terms, timed: set[int]) -> list[_Piece]:
    pieces: list[_Piece] = []
    end = 0
    for position, (word, written, token, _) in enumerate(terms):
        if position < end:
            continue
        is_plain = len(word) > 1 and word.isalpha() and word not in _SPELLING_WORDS and not written.isupper()
        if token in timed or (is_plain and terms.at(position + 1) not in _BEFORE_AN_EXAMPLE):
            pieces.append(_Piece(word.upper(), "word", position, position + 1))
        else:
            pieces.append(_read_piece(terms, position, pieces[-1] if pieces else None))
            end = pieces[-1].end
    return pieces


def read_digits(terms: Terms, start: int, *, in_run: bool) -> tuple[str, int] | None:
    word = terms.at(start)
    if _NUMERALS.fullmatch(word):
        return "".join(str(int(digit)) for digit in word if digit.isdecimal()), start + 1
    if word in _REPEATS and terms.joined(start + 1) not in _REPEATS:
        read = read_digits(terms, start + 1, in_run=True)
        return read and (read[0][0] * (_REPEATS[word] - 1) + read[0], read[1])
    if word in ZEROS:
        following = terms.joined(start + 1)
        leads = following in ZEROS or following.isdecimal() or following in vocabulary.SMALL
        return ("0", start + 1) if in_run or leads or word == "zero" else None
    number = read_cardinal(terms, start)
    # In "eight hundred five five five" the five opens the next group.
    if number and 0 < number[0] % 100 < 10 and number[0] > 100 and read_below_hundred(terms, number[1]):
        return str(number[0] - number[0] % 10), number[1] - 1
    return number and (str(number[0]), number[1])


def _read_piece(terms: Terms, start: int, previous: _Piece | None) -> _Piece:
    word, written = terms.at(start), terms[start].written
    if example := _read_example(terms, start):
        return _Piece(example[0], "sure", start, example[1])
    in_digits = previous is not None and previous.kind == "sure" and previous.text[-1].isdecimal()
    if written != "O" and (digits := read_digits(terms, start, in_run=in_digits)):
        return _Piece(digits[0], "sure", start, digits[1])
    if word in _REPEATS and re.fullmatch("[a-z]", terms.joined(start + 1)):
        return _Piece(terms.at(start + 1).upper() * _REPEATS[word], "sure", start, start + 2)
    if word in _JOINERS:
        return _Piece(_JOINERS[word], "joiner", start, start + 1)
    if character := _HOMOPHONES.get(word) or _ALPHABET.get(word):
        return _Piece(character, "doubtful", start, start + 1)
    if _CODE.fullmatch(word) and not _NOT_A_CODE.fullmatch(word):
        if "_" in word or "@" in word or re.search(r"[a-z]{2}\.[a-z]{2}", word):
            return _Piece(word.upper(), "sure", start, start + 1)
        if len(word) == 1 or not word.isalpha() or (written.isupper() and word not in _ORDINARY_CAPITALS):
            return _Piece(re.sub(r"\W", "", word.upper()), "sure", start, start + 1)
    return _Piece(word.upper(), "word", start, start + 1)


def _read_example(terms: Terms, start: int) -> tuple[str, int] | None:
    """Reads "M as in Mike". The example decides the letter, since it survives a bad line better."""
    word, link = terms.at(start), terms.at(start + 1)
    if link in _COPULAS and terms.at(start + 2) in ("in", "an", "and"):
        end = start + 4
    elif (link in ("for", "like", "as") and len(word) == 1) or (
        link == "in" and _SWALLOWED_AS.fullmatch(word)
    ):
        end = start + 3
    else:
        return None
    example, letter = terms.at(end - 1), _HOMOPHONES.get(word, word.upper())
    as_in = (link, terms.at(start + 2)) == ("as", "in")
    single = len(letter) == 1 and letter.isalpha()
    # A recogniser may join the letter to the digits before it: "7-3-W as in Whiskey".
    joined = re.sub(r"\W", "", letter)[:-1] if re.fullmatch(r"\d[\d,-]*[a-z]", word) else ""
    if named := _alphabet_letter(example, loosely=as_in or single):
        return joined + named, end
    if single and example.isalpha() and (as_in or example[0].upper() == letter):
        return letter, end
    return None


def _alphabet_letter(word: str, *, loosely: bool) -> str | None:
    if word in _ALPHABET or not loosely:
        return _ALPHABET.get(word)
    from rapidfuzz.distance import JaroWinkler

    likeness, nearest = max((JaroWinkler.similarity(word, each), each) for each in _ALPHABET)
    return _ALPHABET[nearest] if likeness >= _MISHEARD_EXAMPLE else None


def _belongs(terms: Terms, pieces: list[_Piece], kept: list[bool], index: int) -> bool:
    """Whether "why", "a" or "Mike" stands for a character here."""
    piece, term = pieces[index], terms[pieces[index].start]
    before = pieces[index - 1] if index and kept[index - 1] else None
    after = pieces[index + 1] if index + 1 < len(pieces) and pieces[index + 1].kind != "word" else None
    set_off = bool(term.mark) or piece.end == len(terms)
    if term.text in _ALPHABET:
        spelling_on = after is not None and terms.at(after.start) in _ALPHABET
        return spelling_on or (before is not None and (set_off or after is not None))
    if term.written in ("A", "I"):
        return after is not None or (before is not None and set_off)
    if before is None:
        leads = after is not None and after.kind == "sure" and len(after.text) == 1
        return leads and (term.text in ("a", "i") or term.mark == ",") and term.text != "oh"
    if piece.text.isdecimal():  # "two to three" is a range unless more characters surround it
        return (
            after is not None and len(before.text) == len(after.text) == 1 and index > 1 and kept[index - 2]
        )
    return len(before.text) < _WHOLE_ID and (set_off or (after is not None and after.kind == "sure"))


def _are_separate(terms: Terms, one: _Piece, other: _Piece) -> bool:
    """Two IDs in a list, or an ID and the sum or the sentence that follows it."""
    if terms[one.end - 1].mark and terms.at(other.end) in ("dollar", "dollars"):
        return True
    if len(one.text) < _WHOLE_ID or one.text.isalpha() or other.kind == "joiner":
        return False
    return len(other.text) >= _WHOLE_ID or terms[one.end - 1].mark in (".", "?", "!", ":", ";")
