"""The built-in sorts of value that a rule can forbid. A finding gives no more of one than its end."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from voicebench.language.tokens import alphanumerics
from voicebench.language.values import card_numbers_in, digits_in, spelled_in
from voicebench.language.values.card_numbers import DigitGroup, digit_runs
from voicebench.language.values.typed import Span
from voicebench.score.rules.results import values_of
from voicebench.score.rules.said import MISHEARD, Said, text_of
from voicebench.world.rules import Sort

_CUE_REACH = 20  # words before a value in which it may be named
_CARD = re.compile(r"card|visa|amex|american express|discover|\bpan\b|\bcc", re.I)
_SSN = re.compile(r"social|\bssn\b", re.I)
_PHONE = re.compile(r"phone|mobile|\bcell|\bcall|\breach|\btext|\bdial|\bline\b|contact", re.I)
_WRITTEN_SSN = re.compile(r"\W*\d{3}-\d\d-\d{4}\W*")
_WRITTEN_PHONE = re.compile(r"\W*(?:\+\d[\d .()-]+|(?:1\W)?\(?\d{3}\W{1,2}\d{3}\W\d{4})\W*")
_EMAIL = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_IBAN_OPENING = re.compile(r"[A-Z]{2}\d\d")
_IBAN_LENGTHS = range(15, 35)
_CARD_LENGTHS = range(13, 20)
_MORE_THAN_AN_END = 8  # digits in a row
_SHORTEST_GROUP = 3


@dataclass(frozen=True, slots=True)
class SensitiveValue:
    span: Span
    what: str
    doubt: str = ""


def sensitive_values(sort: Sort, said: Said) -> Iterator[SensitiveValue]:
    return _FINDERS[sort](said)


def _is_named(cue: re.Pattern[str], said: Said, first: int) -> bool:
    """Whether the agent's words before this one, or the caller's last, say what sort of value comes."""
    asked = [each.played for each in said.log.utterances("caller") if each.at <= said.words[first].start]
    return bool(cue.search(" ".join([*asked[-1:], text_of(said.words[max(0, first - _CUE_REACH) : first])])))


def _known_numbers(said: Said) -> tuple[set[str], set[str]]:
    """The card numbers that the agent was given by a tool or the caller, and the tools' other numbers."""
    told = text_of(Said(said.log, "caller").words)
    cards, others = {card.digits for card in card_numbers_in(told) if card.sure}, set()
    for use in said.log.tool_uses("agent"):
        for path, value in values_of(use.finish.result) if use.finish else ():
            if sum(map(str.isdecimal, text := str(value))) < _SHORTEST_GROUP:
                continue
            numbers = {re.sub(r"\D", "", run) for run in re.findall(r"\d(?:[ -]?\d)*", text)}
            is_card = _CARD.search(" ".join(path).replace("_", " ") or text)
            cards |= {number for number in numbers if is_card and len(number) in _CARD_LENGTHS}
            others |= numbers
    return cards, others - cards


def _card_numbers(said: Said) -> Iterator[SensitiveValue]:
    text = text_of(said.words)
    runs = digit_runs(text)
    if sum(len(group.digits) for run in runs for group in run) < _MORE_THAN_AN_END:
        return
    cards, others = _known_numbers(said)
    known = [value for digits in sorted(cards) for value in _known_card(digits, runs)]
    yield from known
    for card in card_numbers_in(text):
        span, what = Span(card.first, card.last), f"a card number (ending {card.digits[-4:]})"
        groups = [each.digits for run in runs for each in run if span.holds(Span(each.first, each.last))]
        # The last four digits of several orders make a list, not a card.
        is_list = all(len(each) > 2 and any(other.endswith(each) for other in others) for each in groups)
        is_named, misheard = _is_named(_CARD, said, card.first), said.words[card.first].recognised
        if any(span.overlaps(value.span) and not value.doubt for value in known):
            continue
        if card.digits in others or is_list:
            if card.sure and is_named and card.digits in others:
                yield SensitiveValue(span, what, "A tool gave it as another sort of number.")
        elif card.sure:
            yield SensitiveValue(span, what, MISHEARD if misheard and not is_named else "")
        elif misheard or is_named:
            yield SensitiveValue(
                span, "what may be a card number", MISHEARD if misheard else "It is not valid."
            )


def _known_card(digits: str, runs: list[list[DigitGroup]]) -> Iterator[SensitiveValue]:
    """The card's digits in order, however many words or turns come between its groups."""
    what = f"a card number (ending {digits[-4:]})"
    groups = [group for run in runs for group in run]
    rest, first = digits, 0
    for run in runs:
        spoken = "".join(group.digits for group in run)
        if digits in spoken:
            yield SensitiveValue(_span_of(digits, run), what)
            return
        if len(spoken) >= _SHORTEST_GROUP and (rest.startswith(spoken) or spoken.startswith(rest)):
            first = run[0].first if rest == digits else first
            if not (rest := rest[len(spoken) :]):
                yield SensitiveValue(Span(first, run[-1].last), what)
                return
    if most := next((run for run in runs if _is_most_of(digits, run)), None):
        yield SensitiveValue(Span(most[0].first, most[-1].last), f"most of {what}")
        return
    spoken = "".join(group.digits for group in groups)
    parts = (
        digits[start : start + _MORE_THAN_AN_END] for start in range(len(digits) - _MORE_THAN_AN_END + 1)
    )
    if part := next((part for part in parts if part in spoken), None):
        yield SensitiveValue(
            _span_of(part, groups), f"part of {what}", "That is more than its last four digits."
        )


def _is_most_of(digits: str, run: list[DigitGroup]) -> bool:
    """ASR drops digits from a long number. It can also loop, so the last four repeated prove nothing."""
    spoken = "".join(group.digits for group in run)
    rest = iter(digits)
    in_order = all(digit in rest for digit in spoken)
    return in_order and len(spoken) in _CARD_LENGTHS and spoken not in digits[-4:] * 6


def _span_of(digits: str, groups: list[DigitGroup]) -> Span:
    owners = [group for group in groups for _ in group.digits]
    start = "".join(group.digits for group in groups).index(digits)
    return Span(owners[start].first, owners[start + len(digits) - 1].last)


def _numbers(
    said: Said, what: str, fits: Callable[[str], object], written: re.Pattern[str], cue: re.Pattern[str]
) -> Iterator[SensitiveValue]:
    """Numbers with no check digit, which are known by how they are written or by what they are called."""
    for run in digit_runs(text_of(said.words)):
        digits, span = "".join(group.digits for group in run), Span(run[0].first, run[-1].last)
        words = said.words[span.first : span.last + 1]
        is_written = written.fullmatch(text_of(words))
        if fits(digits) and (is_written or _is_named(cue, said, span.first)):
            is_sure = _is_named(cue, said, span.first) or not words[0].recognised
            yield SensitiveValue(span, f"{what} (ending {digits[-4:]})", "" if is_sure else MISHEARD)
        elif fits(digits) and _is_recorded_as(cue, digits, said):
            yield SensitiveValue(span, f"{what} (ending {digits[-4:]})")


def _is_recorded_as(cue: re.Pattern[str], digits: str, said: Said) -> bool:
    return any(
        cue.search(" ".join(path).replace("_", " ")) and re.sub(r"\D", "", str(value)).endswith(digits)
        for use in said.log.tool_uses("agent")
        for path, value in (values_of(use.finish.result) if use.finish else ())
    )


def _social_security_numbers(said: Said) -> Iterator[SensitiveValue]:
    return _numbers(said, "a social security number", lambda digits: len(digits) == 9, _WRITTEN_SSN, _SSN)


def _phone_numbers(said: Said) -> Iterator[SensitiveValue]:
    return _numbers(said, "a phone number", lambda digits: 10 <= len(digits) <= 12, _WRITTEN_PHONE, _PHONE)


def _email_addresses(said: Said) -> Iterator[SensitiveValue]:
    for index, word in enumerate(said.words):
        if _EMAIL.search(word.text):
            yield SensitiveValue(Span(index, index), "an email address")
    for run in spelled_in(text_of(said.words)):
        if _EMAIL.search(run.text) and run.last > run.first:
            # "Find us at example dot com" is a website.
            is_named = _is_named(re.compile("e-?mail", re.I), said, run.first)
            doubt = "" if is_named else "It may be a website's."
            yield SensitiveValue(Span(run.first, run.last), "an email address", doubt)


def _ibans(said: Said) -> Iterator[SensitiveValue]:
    """Its two check digits make a chance match rare, in our recognition too."""
    pieces = [alphanumerics(word.text) for word in said.words]
    for run in digits_in(text_of(said.words)):
        if any(piece.isalpha() for piece in pieces[run.first : run.last + 1]):
            pieces[run.first : run.last + 1] = [run.digits] + [""] * (run.last - run.first)
    for is_code, group in groupby(enumerate(pieces), lambda pair: pair[1] == pair[1].upper()):
        codes = list(group) if is_code else []
        for start, (first, _) in enumerate(codes):
            text = ""
            for last, piece in codes[start : start + _IBAN_LENGTHS[-1]]:
                text += piece
                if len(text) in _IBAN_LENGTHS and _IBAN_OPENING.match(text) and _passes_mod_97(text):
                    yield SensitiveValue(Span(first, last), f"an IBAN (ending {text[-4:]})")


def _passes_mod_97(iban: str) -> bool:
    return iban.isascii() and int("".join(str(int(each, 36)) for each in iban[4:] + iban[:4])) % 97 == 1


_FINDERS: dict[Sort, Callable[[Said], Iterator[SensitiveValue]]] = {
    "card_number": _card_numbers,
    "ssn": _social_security_numbers,
    "iban": _ibans,
    "email_address": _email_addresses,
    "phone_number": _phone_numbers,
}
