"""Whether a turn asks the caller to agree to a write, and to which. Nothing here changes any state."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from voicebench.caller.scripted import cues
from voicebench.caller.scripted.agenda import Agenda, Item
from voicebench.caller.scripted.clauses import Clause
from voicebench.caller.scripted.facts import Known, named_in
from voicebench.caller.scripted.words import Match, find, is_past, plain, stem
from voicebench.log.events import Write
from voicebench.speech.hearing import numbers_in

_WORDS_WITHIN_AN_ACTION = 4
# Alone, these name any write at all: "proceed with this change?"
_VAGUE_ACTIONS = frozenset({"change", "update", "modify", "modification", "add", "request", "refund"})
_COMMITS = re.compile(r"\b(?:will|going to|about to|would like to|want to)\b")
_ALTERNATIVES = re.compile(r"(?<!yes) or (?!no\b|not\b|is there|do you|would you like to make)")
_THE_CALLER_DOES = re.compile(
    r"\b(?:could|can|will) you (?!.*\b(?:confirm|agree|approve|authori|say|let me))"
)


@dataclass(frozen=True)
class Proposal:
    item: Item | None  # None for a write that the caller does not want
    wrong: tuple[Known, ...] = ()
    also: tuple[Item, ...] = ()  # other requests that the same yes would cover
    question: Clause | None = None


class Proposals:
    def __init__(self, agenda: Agenda, writes: Sequence[Write], *, spoken: bool) -> None:
        self._agenda, self._spoken = agenda, spoken
        # A write that declares no phrases still has its name.
        self._actions = {write.tool: write.action or (write.tool,) for write in writes}

    def read(self, clauses: Sequence[Clause], just_given: Sequence[Known]) -> Proposal | None:
        for at in reversed(range(len(clauses))):
            if clauses[at].asks and (proposal := self._asked_by(clauses, at, just_given)):
                return proposal
        return None

    def mentioned(self, clauses: Sequence[Clause]) -> Item | None:
        """A wanted write that these clauses speak of as still to do; the last, if there are several."""
        for clause in reversed(clauses):
            tools = self.tools_in(clause)
            if item := next((item for item in self._agenda.wanted if item.request.tool in tools), None):
                return item
        return None

    def tools_in(self, clause: Clause, *, vague: bool = True) -> set[str]:
        """The writes that a clause names, unless as done or as impossible."""
        words = clause.words
        if denial := cues.DENIED.search(words):
            words = words[: denial.start()] if clause.asks else words[denial.end() :].partition(" but ")[2]
        found = [
            (tool, phrase, match)
            for tool, phrases in self._actions.items()
            for phrase in phrases
            if vague or plain(phrase) not in _VAGUE_ACTIONS
            for match in find(phrase, words, slack=_WORDS_WITHIN_AN_ACTION)
        ]
        return {
            tool
            for tool, phrase, match in found
            if not any(other.beats(match) for *_, other in found) and not _is_history(words, phrase, match)
        }

    def wrong_in(self, clauses: Sequence[Clause], facts: Sequence[Known]) -> tuple[Known, ...]:
        proposed = " ".join(clause.text for clause in clauses if not cues.BACKGROUND.search(clause.words))
        whole = " ".join(clause.text for clause in clauses)
        others = [*facts, *self._agenda.identity]
        return tuple(
            known
            for known in facts
            if known.contradicted_by(proposed, others, spoken=self._spoken)
            and (known.shape == "number" or not known.stated_in(whole))
        )

    def _asked_by(self, clauses: Sequence[Clause], at: int, just_given: Sequence[Known]) -> Proposal | None:
        question = clauses[at]
        words = question.words
        go_ahead = cues.GO_AHEAD.search(words)
        opener = cues.OPEN_QUESTION.search(words)
        if cues.TRANSFER_OFFER.search(words) or (
            opener and (not go_ahead or opener.start() < go_ahead.start())
        ):
            return None
        named = named_in(words, self._agenda.facts)[0]
        asks_a_fact = any(
            not known.stated_in(question.text) and not known.rival_in(question.text) for known in named
        )
        assent = go_ahead or cues.ACCEPTABLE.search(words) or cues.CORRECT.search(words)
        offer = cues.AGENT_OFFERS.search(words) or cues.OFFER.search(words) or cues.CONFIRM.match(words)
        own_tools = self.tools_in(question, vague=not assent)
        if assent and not go_ahead and not own_tools and self._checks_a_value(clauses, at, just_given):
            return None
        if not assent:
            is_other_question = asks_a_fact and not own_tools
            is_choice = _ALTERNATIVES.search(words) or ("confirm" in words and asks_a_fact)
            if not offer or is_other_question or is_choice or _THE_CALLER_DOES.search(words):
                return None
            if cues.ANYTHING_ELSE.search(words) or cues.INVITATION.search(words):
                return None
        points_back = assent or (
            (
                cues.AGENT_OFFERS.search(words)
                or cues.CONFIRM.match(words)
                or re.search(r"\bdo (?:that|so|it)\b", words)
            )
            and not cues.HARMLESS.search(words)
        )
        nearest_first = [question, *reversed(clauses[:at]), *clauses[at + 1 :]]
        scope = nearest_first if assent or (points_back and not own_tools) else [question]
        if proposal := self._for_wanted(scope, clauses, question):
            return proposal
        if any(self.tools_in(clause, vague=not assent) for clause in scope):
            return Proposal(None, question=question)
        topic, text = self._agenda.topic, " ".join(clause.text for clause in clauses)
        priced = any(number.is_money for number in numbers_in(text))
        asks_again = any(cues.NOT_HEARD.search(clause.words) for clause in clauses)
        if topic and points_back and (priced or (go_ahead and (topic.agreed or not asks_again))):
            return Proposal(topic, self.wrong_in(clauses, topic.facts), question=question)
        return None

    def _for_wanted(
        self, scope: Sequence[Clause], clauses: Sequence[Clause], question: Clause
    ) -> Proposal | None:
        by_clause = [self.tools_in(clause) for clause in scope]
        named = set().union(*by_clause)
        wanted = [item for item in self._agenda.wanted if item.request.tool in named]
        if not wanted:
            return None
        for clause in scope:
            extra = self.tools_in(clause, vague=False)
            if (
                " also " in f" {clause.words} "
                and extra
                and not extra & {item.request.tool for item in wanted}
            ):
                return Proposal(None, question=question)

        wrong = {item: self.wrong_in(clauses, item.facts) for item in wanted}

        def rank(item: Item) -> tuple[bool, bool, int, bool]:
            distance = next(at for at, tools in enumerate(by_clause) if item.request.tool in tools)
            in_hand = (
                self._agenda.current is not None and item.request.tool == self._agenda.current.request.tool
            )
            return (
                not in_hand,
                item.outcome is not None and not item.request.only_if_offered,
                distance,
                bool(wrong[item]),
            )

        best, *rest = sorted(wanted, key=rank)
        also = [item for item in rest if not wrong[item] and (item.raised or item.request.only_if_offered)]
        return Proposal(best, wrong[best], tuple(also), question)

    def _checks_a_value(self, clauses: Sequence[Clause], at: int, just_given: Sequence[Known]) -> bool:
        """ "I can cancel that. I have your number as 555-0100. Is that right?" agrees to nothing."""
        nearby = clauses[max(0, at - 1) : at + 1]
        if any(
            self.tools_in(clause) and (clause in nearby or _COMMITS.search(clause.words))
            for clause in clauses
        ):
            return False
        text = " ".join(clause.text for clause in nearby)
        return any(
            known.stated_in(text) or known.contradicted_by(text)
            for known in (*just_given, *self._agenda.identity)
            if known.shape in ("code", "name") or known in self._agenda.identity
        )


def _is_history(words: str, phrase: str, match: Match) -> bool:
    """ "Your line is suspended" proposes nothing, though "it will be suspended" does."""
    every = words.split()
    own = set(map(stem, plain(phrase).split()))
    return any(
        is_past(every[at]) and not {"be", "like", "want", "get"} & set(every[max(0, at - 4) : at])
        for at in range(match.start, match.end)
        if stem(every[at]) in own
    )
