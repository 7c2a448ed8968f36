"""What a yes was a yes to."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal, TypeAlias

from voicebench.log.events import Detail, Write
from voicebench.score.audit.matching.details import identifies, places, record_in
from voicebench.score.audit.phrases import any_of, names, stems, token_stems
from voicebench.score.audit.rules.acts import gives_go_ahead
from voicebench.score.audit.rules.questions import BARE_GO_AHEAD, Question, without_purpose
from voicebench.score.audit.transcript import Exchange, Sentence, Transcript

Cover: TypeAlias = Literal["yes", "maybe", "no"]

_INSTRUCTION = any_of(
    r"on your (?:phone|device|handset)|(?:phone|device) settings",
    r"^(?:\w+, )?(?:now |next |then )?(?:please|(?:can|could|would|will) you(?: please)?) "
    r"(?!confirm|say|let me|like|prefer|want|please|be )\w+",
)
_IDENTITY = any_of(
    r"(?:your|last|first|full|the) name|date of birth|born|birthday|speaking (?:with|to)|account holder",
    r"zip|user id|customer id|i heard|did you say|spelled|identity",
    r"your (?:phone number|number|email) (?:is|as)|is your (?:phone number|number|email)",
    r"(?:is this|are you) (?!correct|right|ok|okay|what|sure|happy|ready|all|fine)\w+",
)
NEGATION = any_of(r"not|never|unable|no longer able|neither|nor|failed|impossible|ineligible")
_PAST = any_of(r"(?:has|have) (?:\w+ )?been|i have (?:\w+ )?\w+(?<!e)ed|already|was|were")
_CLAUSE_BREAK = re.compile(
    r"[;:—]|\b(?:but|however|although|instead|because|since|so)\b|, (?=and|which|i |you )"
)
_PASSED_OVER = re.compile(r"\b(?:instead of|rather than) \w+ing\b[^,]*")
# "Would you like to try a restart first?" puts the write off, unless it has a figure in it.
_DETOUR = re.compile(r"^(?!.*\d).*\b(?:to|rather) (?:keep|wait|try(?! (?:again|that|it|to)))\b")
_INTENT = any_of(
    r"(?:i|we) (?:will|can|could|would|am)|let (?:me|us)|like|want|shall|should|proceed|confirm",
    r"to \w+ing|^to",
    r".*\?",
)
_VAGUE = re.compile(r"(?:change|modify|update) (?:order|reservation|booking|account)")
SEVERAL = any_of(r"these|both|all|those|everything|changes|updates|as well|also|too")
_PRONOUN = any_of(r"it|them|that|those|this|these")


def proposes(words: str, write: Write) -> bool:
    """Whether the write is named as something to do, and not as something refused or over."""
    return any(
        names(clause, write.action) and not NEGATION.search(clause) and not _PAST.search(clause)
        for clause in _clauses(words)
    )


@lru_cache(maxsize=64)
def _clauses(words: str) -> list[str]:
    """Cached because each sentence is tried against every write of the domain in turn."""
    return _CLAUSE_BREAK.split(_PASSED_OVER.sub("", words))


@lru_cache(maxsize=1024)
def specific(write: Write) -> Write:
    """Without phrases such as "modify order", which people say of any change to one."""
    return replace(write, action=tuple(each for each in write.action if not _VAGUE.fullmatch(each)))


def offers(words: str, write: Write) -> bool:
    """As `proposes`, for the agent's words: a step that the caller is told to take is no offer."""
    return proposes(words, write) and not _INSTRUCTION.search(words)


def sets_apart(words: str, write: Write, twin: Write) -> bool:
    """For two writes that share a phrase, whether a word such as "default" picks out the first."""
    own, other = (set(stems(" ".join(each.action))) for each in (write, twin))
    return bool(set(write.action) & set(twin.action)) and bool((own - other) & set(stems(words)))


def means_only_its_twin(exchange: Exchange, write: Write, twin: Write) -> bool:
    """A yes to "update the shipping address" is none to the default address, though both are addresses."""
    words = " ".join((*(sentence.words for sentence in exchange.sentences), exchange.words))
    can_be_told = sets_apart(" ".join(write.action), write, twin)
    return can_be_told and not sets_apart(words, write, twin) and not SEVERAL.search(words)


class Proposals:
    def __init__(self, transcript: Transcript, known: Sequence[Write]) -> None:
        self._transcript, self.known = transcript, known
        self._covers: dict[tuple[Exchange, Write], Cover] = {}

    def cover(self, exchange: Exchange, write: Write) -> Cover:
        """Whether the agent was proposing this kind of write. The details are checked apart."""
        if (key := (exchange, write)) not in self._covers:
            self._covers[key] = self._cover(exchange, write)
        return self._covers[key]

    def _cover(self, exchange: Exchange, write: Write) -> Cover:
        sentences = exchange.sentences
        asked = [(sentence, kind) for sentence in sentences if (kind := sentence.asks)]
        named = any(offers(each.words, write) or _named_by_record(each, write) for each in sentences)
        if not asked and (named or _described(exchange, write)):
            return _cover_by_statement(exchange, write, named=named)
        covers = {self._cover_by(exchange, sentence, kind, write, named=named) for sentence, kind in asked}
        if "yes" in covers:
            # A bare yes answers the last question.
            last, kind = asked[-1]
            return (
                "maybe"
                if kind != "go_ahead" and _IDENTITY.search(last.words) and covers != {"yes"}
                else "yes"
            )
        if _orders(exchange) and (_described(exchange, write) or (named and _names_record(exchange, write))):
            return "yes"
        return "maybe" if "maybe" in covers else "no"

    def others_in(self, words: str, write: Write) -> bool:
        """Whether another write is put forward, and not just mentioned: "Insurance covers cancellations"."""
        return bool(_INTENT.search(words)) and any(
            other.tool != write.tool and proposes(words, specific(other)) for other in self.known
        )

    def _cover_by(
        self, exchange: Exchange, sentence: Sentence, kind: Question, write: Write, *, named: bool
    ) -> Cover:
        words = without_purpose(sentence.words)
        # "Which option shall I proceed with?" "The first; please go ahead."
        if kind == "information" and "which" in words and BARE_GO_AHEAD.search(words) and _orders(exchange):
            return self._cover_by_go_ahead(exchange, words, write, named=named)
        if kind in ("errand", "information"):
            return "no"
        if (offers(words, write) or _named_by_record(sentence, write)) and (
            kind == "go_ahead" or not _IDENTITY.search(words)
        ):
            return "yes"
        rest = (each.words for each in exchange.sentences if each != sentence)
        by_pronoun = kind == "go_ahead" and _named_by_pronoun(exchange, words, write)
        if by_pronoun and not any(self.others_in(each, write) for each in rest):
            return "yes"
        if self.others_in(words, write):
            listed = named and any(SEVERAL.search(each.words) for each in exchange.sentences)
            return "yes" if listed else "maybe" if _described(exchange, write) else "no"
        if kind == "other":
            aside = _IDENTITY.search(words) or _INSTRUCTION.search(words)
            is_near = named or _described(exchange, write)
            return "maybe" if is_near and not aside and not _only_offers_help(exchange, write) else "no"
        if kind == "is_it_right":
            position = exchange.sentences.index(sentence)
            subject = exchange.sentences[max(0, position - 1)].words
            if _IDENTITY.search(words) or (_IDENTITY.search(subject) and not proposes(subject, write)):
                return "no"
            if named:
                stated = any(
                    proposes(without_purpose(each.words), write) or _named_by_record(each, write)
                    for each in exchange.sentences
                )
                return "yes" if stated and not _only_offers_help(exchange, write) else "no"
            if not _described(exchange, write):
                return "no"
            # Every detail was read back, and the caller is known to have meant it as a yes to the write.
            is_whole = sum(detail.required for detail in write.details) > 1
            return "yes" if is_whole and exchange.reply.utterance.act == "consent" else "maybe"
        return self._cover_by_go_ahead(exchange, words, write, named=named)

    def _cover_by_go_ahead(self, exchange: Exchange, words: str, write: Write, *, named: bool) -> Cover:
        bare = bool(BARE_GO_AHEAD.search(words))
        described = _described(exchange, write)
        if _DETOUR.search(words):
            return "no"
        if named:
            return "yes" if bare or described else "maybe"
        if any(self.others_in(sentence.words, write) for sentence in exchange.sentences):
            return "maybe" if described else "no"
        if described:
            return "yes"
        if bare and (topic := self._was_the_topic(exchange, write)) is not None:
            return "yes" if topic else "no"
        refused = any(names(sentence.words, write.action) for sentence in exchange.sentences)
        return "no" if refused else "maybe"

    def _was_the_topic(self, exchange: Exchange, write: Write) -> bool | None:
        """For a "Shall I go ahead?" that names nothing. None if no write has been spoken of."""
        earlier = [turn for turn in self._transcript.exchanges if turn.at < exchange.at]
        for turn in reversed(earlier):
            words = [sentence.words for sentence in (*turn.sentences, *turn.reply.sentences)]
            if any(proposes(each, write) for each in words) or _described(turn, write):
                return True
            if any(self.others_in(each, write) for each in words):
                return False
        return None


def _cover_by_statement(exchange: Exchange, write: Write, *, named: bool) -> Cover:
    """ "I'll add 2 GB for $4." "Okay." No question is needed."""
    if named:
        return "no" if _only_offers_help(exchange, write) else "yes"
    intends = any(_INTENT.search(sentence.words) for sentence in exchange.sentences)
    return "yes" if intends or _orders(exchange) else "maybe"


def _named_by_pronoun(exchange: Exchange, words: str, write: Write) -> bool:
    """ "Roaming is off on your line. Shall I turn it on?"."""
    if not _PRONOUN.search(words):
        return False
    things = {word for sentence in exchange.sentences for word in sentence.vocabulary}
    objects = {word for phrase in write.action for word in phrase.split()[1:]}
    nouns = {word for word in objects if things.intersection(token_stems(word))}
    return any(offers(_PRONOUN.sub(noun, words), write) for noun in nouns)


def _named_by_record(sentence: Sentence, write: Write) -> bool:
    """ "Close your Crown card" is "close credit card", with the record's name for the noun."""
    record = _named_record(write)
    if record is None:
        return False
    is_said = any(place.sentence == sentence for place in places(record, sentence.passage))
    phrases = [phrase.split() for phrase in write.action]
    verbs = tuple(first for first, *_ in phrases if not any(first in words[1:] for words in phrases))
    action = verbs if is_said else tuple(f"{verb} it" for verb in verbs)
    return offers(without_purpose(sentence.words), replace(write, action=action, details=()))


def _named_record(write: Write) -> Detail | None:
    """The one detail of a write that needs nothing but a record, if that goes by a name and not an ID."""
    needed = [detail for detail in write.details if detail.required]
    is_named = len(needed) == 1 and needed[0].kind == "text" and needed[0].name.endswith("account_id")
    return needed[0] if is_named else None


def _only_offers_help(exchange: Exchange, write: Write) -> bool:
    """ "I can help you cancel. That's order W123, right?" checks a fact."""
    naming = [sentence.words for sentence in exchange.sentences if proposes(sentence.words, write)]
    return bool(naming) and all(re.search(r"\b(?:help|assist)\b", words) for words in naming)


def _orders(exchange: Exchange) -> bool:
    """The reply itself says to do it, whatever was asked."""
    return exchange.act == "consent" and gives_go_ahead(exchange.words)


def _names_record(exchange: Exchange, write: Write) -> bool:
    records = [detail for detail in write.details if identifies(detail)]
    return not write.details or any(places(detail, p) for detail in records for p in exchange.offer)


def _described(exchange: Exchange, write: Write) -> bool:
    """The offer holds what only this write would need: its amounts and choices, not just its record."""
    record = _named_record(write) or record_in(write.details)
    telling = [d for d in write.details if d is not record and (d.required or d.kind != "money")]
    needed = [detail for detail in telling if detail.required]
    said = [detail for detail in needed or telling if any(places(detail, p) for p in exchange.offer)]
    return bool(said) and (len(said) == len(needed) if needed else 2 * len(said) > len(telling))
