"""Which of a domain's writes a clause speaks of."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voicebench.caller.scripted.words import Match, Phrases, is_past, plain
from voicebench.language.tokens import stem, word_set
from voicebench.log.events import Write

_WORDS_WITHIN_AN_ACTION = 4
# Alone, these may stand for any write at all: "proceed with this change?"
_VAGUE = word_set("change update modify modification add request refund make set send turn switch apply")
# These also have everyday uses, so alone they are not sure to name their write.
_LOOSE = _VAGUE | word_set(
    "book booking reserve move pay payment paying rebate reverse waive replace replacement approve credit "
    "activate decline deny settle enable restore pause order give offer new"
)
_UNMISTAKABLE = ("clos", "cancel")  # even with only "it" for an object
_SYNONYMS = {
    "cancel": ("call off", "scrap", "void", "cancellation"),
    "postpone": ("push back", "put off", "reschedule", "postponement"),
    "reschedule": ("rebook", "push back", "bring forward"),
    "close": ("shut down",),
    "freeze": ("lock card", "put a hold on"),
    "renew": ("renewal",),
    "extend": ("extension",),
}
_NO_ACTION = re.compile(
    r"\breplace (?:your|the) \w+(?: card)? as\b|\b(?:return|send back)\w* (?:the |your )?(?:full )?"
    r"(?:\d|money|amount|difference)|\breturned to (?:your|the)\b|\btransfer\w* (?:you\b|your call)"
    r"|\breturn (?:label|flight|leg|instruction|ship|date|trip)|\bmak\w+(?= (?:to|on|for)\b)"
)
_I_WILL = re.compile(
    r"(?:\b(?:i|we) (?:will|would|am going to|are going to|am about to|am|are|would be|will be)"
    r"|\b(?:me|us) to"
    r"|\b(?:shall|should|may|if) (?:i|we)|\bwill be|\bwould be)"
    r"(?: (?:also|then|first|now|just|still|both|\w+ly|go ahead and|need to|have to))*"
    r"(?: (?:update|change|make(?! sure)|set up|start|process|submit|put in|arrange|issue"
    r"|save)(?: \w+){0,6})?$"
)
_AND_THEN = re.compile(r"\b(?:i|we) (?:will|would|am going)\b.*\b(?:and|then|also)$|\bme to\b.*\band$")
_AGENT_MAY = re.compile(r"\b(?:i|we) (?:will|would|can|could|am|are|need)\b")
_CALLERS_OWN = re.compile(
    r"\byou (?:can|could|may|will|should|must|need|have|just|do|ever|decide|are able)(?: \w+){0,4}$"
    r"|\b(?:if|when|whenever|once) you$|\b(?:feel free to|rather than|instead of)$"
    r"|\b(?:help|assist)\w*(?: \w+){0,3}$|\b(?:before|until|never|not|no|without)(?: \w+){0,3}$"
)
_A_THING = re.compile(r"\b(?:a|an|the|your|this|that|one|any|original|free|of|per)$")
_STANDS_IN = word_set("it that them this those these both some more")
_HEADING = 4  # words


@dataclass(frozen=True, slots=True)
class Action:
    tools: tuple[str, ...]  # any one of them
    sure: bool  # the words can hardly mean anything else
    undertaken: bool  # the agent says that it will do it


class ActionMatcher:
    def __init__(self, writes: Sequence[Write]) -> None:
        named = [(write.tool, phrase) for write in writes for phrase in _phrases_of(write)]
        self._phrases = Phrases(named, slack=_WORDS_WITHIN_AN_ACTION)
        self._by_verb: dict[str, dict[str, set[str]]] = {}  # the tools, each with its verb's objects
        for tool, phrase in named:
            if any(phrase in others for others in _SYNONYMS.values()):
                continue
            verb, *objects = plain(phrase).split()
            self._by_verb.setdefault(stem(verb), {}).setdefault(tool, set()).update(map(stem, objects))

    def is_verb(self, word: str) -> bool:
        return stem(word) in self._by_verb or word in _VAGUE

    def tools_in(self, words: str) -> tuple[str, ...]:
        """The writes that the words name, in any tense."""
        return tuple(dict.fromkeys(tool for tool, _, _ in self._matches(words)))

    def ahead_in(self, words: str, *, asks: bool) -> list[Action]:
        """The writes that the words name as still to be done by the agent."""
        every, by_start = words.split(), dict[int, list[tuple[str, str]]]()
        matches = self._matches(words)
        taken = {at for *_, match in matches for at in range(match.start, match.end)}
        partial = [each for each in self._by_their_verbs(every, asks=asks) if each[2].start not in taken]
        guessed = {match.start for _, verb, match in partial if not verb.startswith(_UNMISTAKABLE)}
        for tool, phrase, match in (*matches, *partial):
            if not _is_history(every, phrase, match):
                by_start.setdefault(match.start, []).append((tool, plain(phrase)))
        actions = []
        for start, named in sorted(by_start.items()):
            before = " ".join(every[:start])
            undertaken = bool(_I_WILL.search(before) or _AND_THEN.search(before))
            if not undertaken and _CALLERS_OWN.search(before):
                continue
            is_aside = _A_THING.search(before) and not (asks or undertaken) and len(every) > _HEADING
            is_loose = all(phrase.split()[0] in _LOOSE and _is_short(phrase) for _, phrase in named)
            tools = tuple(dict.fromkeys(tool for tool, _ in named))
            actions.append(Action(tools, not (is_loose or is_aside or start in guessed), undertaken))
        return actions

    def _matches(self, words: str) -> list[tuple[str, str, Match]]:
        words = _NO_ACTION.sub(lambda found: " ".join("x" for _ in found[0].split()), words)
        found = self._phrases.find(words)
        return [each for each in found if not any(other.beats(each[2]) for *_, other in found)]

    def _by_their_verbs(self, every: list[str], *, asks: bool) -> list[tuple[str, str, Match]]:
        """Writes named by their verb and part of the object: "close it" for "close debit card"."""
        found = []
        for at, word in enumerate(every):
            after = every[at + 1 : at + 4]
            if not after or word in _LOOSE or not (asks or _AGENT_MAY.search(" ".join(every[:at]))):
                continue
            for tool, objects in self._by_verb.get(stem(word), {}).items():
                if objects and (after[0] in _STANDS_IN or objects & set(map(stem, after))):
                    found.append((tool, word, Match(at, at + 1, 1)))
        return found


def _phrases_of(write: Write) -> Iterator[str]:
    """The write's declared phrases, or else its name, with synonyms of a bare verb."""
    declared = write.action or (re.sub(r"_\d+$", "", write.tool),)
    for phrase in filter(plain, declared):
        yield phrase
        verb, *rest = plain(phrase).split()
        if not rest or not write.action:
            yield from _SYNONYMS.get(verb, ())


def _is_short(phrase: str) -> bool:
    return all(word in _STANDS_IN or word in _LOOSE or word == "from" for word in phrase.split()[1:])


def _is_history(every: list[str], phrase: str, match: Match) -> bool:
    """Whether the verb reports the past, as in "is suspended" but not "will be suspended"."""
    own = set(map(stem, plain(phrase).split()))
    return any(
        is_past(every[at]) and not {"be", "like", "want", "get", "if"} & set(every[max(0, at - 4) : at])
        for at in range(match.start, match.end)
        if stem(every[at]) in own
    )
