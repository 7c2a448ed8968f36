"""Whether a turn asks the caller to agree to a write, and to which. Nothing here changes any state."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicebench.caller.scripted.agenda import Agenda, Item
from voicebench.caller.scripted.answers import Answers
from voicebench.caller.scripted.clauses import Clause
from voicebench.caller.scripted.facts import Known
from voicebench.caller.scripted.mistakes import contradicted
from voicebench.caller.scripted.rules import cues
from voicebench.caller.scripted.rules.actions import Actions
from voicebench.caller.scripted.rules.turn import Turn
from voicebench.caller.scripted.words import find, plain, shares_a_word, stem
from voicebench.log.events import Write
from voicebench.speech.hearing import numbers_in

_WORDS_IN_A_SCRAP = 3
_COMMITS = re.compile(r"\b(?:will|going to|about to|would like to|want to)\b")
_ALTERNATIVES = re.compile(r"(?<!yes) or (?!no\b|not\b|is there|do you|would you like to make)")
_LET_ME_KNOW = re.compile(r"^(?:just |please )*let me know$")
_IF_ACCEPTABLE = re.compile(
    r"\bi will .* if (?:that|this) (?:is (?:okay|alright|fine)(?: with you| by you)?|works(?: for you)?)$"
)
_OBJECT = re.compile(r"(?:it|them|that|you)(?: both| all| now| for you)?")
_PRONOUN = re.compile(r"\b(?:it|them|that)\b")
_OKAY_TAG = re.compile(r", (?:ok|okay|alright|all right)\?$", re.IGNORECASE)
_THE_WHOLE = re.compile(r"\b(?:all|everything)\b")
_UNDERTAKES = re.compile(r"\bi (?:will|am going to|can) (?!do\b|go\b|take care)(\w+)")
_LISTS_CONTENTS = re.compile(r"\b(?:with|contains?|containing|has|includes?|between)\b")
_POINTING_BACK = (cues.AGENT_OFFERS, cues.CONFIRM, cues.POINTS_BACK, cues.CARRIES_OUT)
_THE_CALLER_DOES = re.compile(r"\b(?:could|can|will) you (?!.*\b(?:confirm|agree|approve|say|let me))")


@dataclass(frozen=True)
class Proposal:
    question: Clause
    item: Item | None = None  # None for a write that the caller does not want
    wrong: tuple[Known, ...] = ()
    also: tuple[Item, ...] = ()  # other requests that the same yes would cover


class Proposals:
    def __init__(self, agenda: Agenda, answers: Answers, writes: Sequence[Write]) -> None:
        self._agenda, self._answers = agenda, answers
        self._actions = Actions(writes)

    def read(self, turn: Turn, just_given: Sequence[Known]) -> Proposal | None:
        if turn.offers_transfer:
            return None
        for at, clause in reversed(list(enumerate(turn.clauses))):
            if (clause.asks or _prompts(turn, clause)) and (proposal := self._asked_by(turn, at, just_given)):
                return proposal
        return None

    def lacks_details(self, item: Item, turn: Turn) -> bool:
        """An offer such as "Would you like more data?", made before anyone has said how much."""
        text = turn.foreground.text
        spoken_of = (
            self._answers.was_given(known) or known.stated_in(text) or contradicted(known, text)
            for known in item.facts
        )
        return not item.raised and bool(item.facts) and not any(spoken_of)

    def mentioned(self, clauses: Sequence[Clause]) -> Item | None:
        """A wanted write that these clauses speak of as still to do; the last, if there are several."""
        for clause in reversed(clauses):
            tools = self._actions.named_in(clause)
            if item := next((item for item in self._agenda.wanted if item.request.tool in tools), None):
                return item
        return None

    def _asked_by(self, turn: Turn, at: int, just_given: Sequence[Known]) -> Proposal | None:
        question = turn.clauses[at]
        words = question.words
        go_ahead = cues.GO_AHEAD.search(words) or cues.AWAITS_A_YES.search(words)
        opener = cues.OPEN_QUESTION.search(words)
        if cues.ANY_OPTION.search(words) or (opener and (not go_ahead or opener.start() < go_ahead.start())):
            return None
        seeks_assent = bool(go_ahead or cues.ACCEPTABLE.search(words) or cues.CORRECT.search(words))
        is_terse = self._is_terse(question)
        is_an_order = is_terse and words != "yes"
        seeks_assent = seeks_assent or is_terse
        own_tools = self._actions.named_in(question, vague=not seeks_assent)
        if not seeks_assent and not self._is_offer(turn, question):
            return None
        may_check = seeks_assent and not (go_ahead or own_tools or is_an_order)
        if may_check and self._checks_a_value(turn, at, just_given):
            return None
        points_back = seeks_assent or (
            not own_tools
            and not cues.HARMLESS.search(words)
            and any(cue.search(words) for cue in _POINTING_BACK)
        )
        nearest_first = [question, *reversed(turn.clauses[:at]), *turn.clauses[at + 1 :]]
        scope = nearest_first if points_back else [question]
        if proposal := self._for_wanted(turn, scope) or self._by_pronoun(turn, question):
            return proposal
        if any(self._actions.named_in(clause, vague=not seeks_assent) for clause in scope):
            return Proposal(question)
        # With no write named, "That comes to $4. Is that okay?" is about the one last spoken of.
        topic = self._agenda.topic
        is_bare = all(
            len(clause.words.split()) <= _WORDS_IN_A_SCRAP for clause in turn.clauses if not clause.asks
        )
        if topic is None and go_ahead and is_bare:  # the read-back itself was lost
            topic = next(
                (item for item in self._agenda.wanted if item.request.tool and not item.agreed), None
            )
        if not topic or not points_back:
            return None
        is_priced = any(number.is_money for number in numbers_in(turn.text))
        go_ahead = go_ahead or cues.CARRIES_OUT.search(words)
        is_asked = go_ahead and (topic.agreed or not turn.has(cues.NOT_HEARD))
        is_firm = is_priced or is_asked or self._recaps(turn, topic, turn)
        if _is_something_else(turn, topic):
            return Proposal(question) if is_firm else None
        if not is_firm and not (topic.raised and cues.ACCEPTABLE.search(words) and _undertakes(turn)):
            return None
        return Proposal(question, topic, self._answers.wrong_in_proposal(turn, topic.facts))

    def _is_terse(self, question: Clause) -> bool:
        """ "Yes?", "Book it?", "Move it to March 12?", or a statement that ends in ", okay?"."""
        verbs = {
            plain(phrase).partition(" ")[0]
            for phrases in self._actions.phrases.values()
            for phrase in phrases
        }
        first, _, rest = question.words.partition(" ")
        has_object = re.search(r"\d", rest) or _OBJECT.fullmatch(rest)
        is_bare_verb = first in verbs and has_object and not _ALTERNATIVES.search(rest)
        is_tagged = _OKAY_TAG.search(question.text) and self._actions.named_in(question, vague=False)
        return question.text.endswith("?") and (question.words == "yes" or bool(is_bare_verb or is_tagged))

    def _by_pronoun(self, turn: Turn, question: Clause) -> Proposal | None:
        """ "Your line has no roaming. Shall I add it?"."""
        if not _PRONOUN.search(question.words) or cues.HARMLESS.search(question.words):
            return None
        said = set(map(stem, turn.words.split()))
        phrases = (
            phrase
            for item in self._agenda.wanted
            for phrase in self._actions.phrases.get(item.request.tool or "", ())
        )
        for noun in dict.fromkeys(word for phrase in phrases for word in plain(phrase).split()[1:]):
            resolved = replace(question, words=_PRONOUN.sub(noun, question.words))
            is_needed = stem(noun) in said and not self._actions.named_in(replace(question, words=noun))
            if is_needed and (proposal := self._for_wanted(turn, [resolved])):
                return replace(proposal, question=question)
        return None

    def _recaps(self, turn: Turn, item: Item, nearby: Turn) -> bool:
        """The whole request with no verb: "Booking 48213, on March 12. Correct?"."""
        facts = (*item.facts, *self._agenda.identity)
        said = [known for known in facts if known.stated_in(turn.text) or known.is_shortened_in(turn.text)]
        is_the_subject = any(known.stated_in(nearby.text) for known in item.facts)
        needed = {known for known in item.facts if not known.name.startswith("old_")}
        return is_the_subject and needed <= set(said) and len(said) > 1 and not item.agreed

    def _is_offer(self, turn: Turn, question: Clause) -> bool:
        """An offer to do one thing. Among questions about details, it is only one more of those."""
        words = question.words
        if not any(cue.search(words) for cue in (cues.AGENT_OFFERS, cues.OFFER, cues.CONFIRM)):
            return False
        if any(
            cue.search(words)
            for cue in (_ALTERNATIVES, _THE_CALLER_DOES, cues.ANYTHING_ELSE, cues.INVITATION)
        ):
            return False
        # While booking, "Would you like to add bags?" asks for a detail, though it names another write.
        is_detail = cues.CONFIRM.search(words) or not (
            cues.AGENT_OFFERS.search(words) or self.mentioned([question])
        )
        is_about_the_write = self._actions.named_in(question, vague=False) and not is_detail
        others = (
            Turn(tuple(each for each in turn.clauses if each is not question)) if is_about_the_write else turn
        )
        return not self._answers.asked(others) and not self._answers.lacks(others)

    def _for_wanted(self, turn: Turn, scope: Sequence[Clause]) -> Proposal | None:
        by_clause = [self._actions.named_in(clause) for clause in scope]
        wanted = [
            item for item in self._agenda.wanted if any(item.request.tool in tools for tools in by_clause)
        ]
        if not wanted:
            return None
        for clause in scope:
            extra = (
                self._actions.named_in(clause, vague=False)
                if re.search(r"\b(?:will|to) also\b", clause.words)
                else None
            )
            if extra and not extra & {item.request.tool for item in wanted}:
                return Proposal(scope[0])
        naming = [clause for clause, tools in zip(scope, by_clause, strict=True) if tools]
        wrong = {
            item: self._answers.wrong_in_proposal(turn, item.facts) or _with_an_extra(naming, item)
            for item in wanted
        }
        in_hand = self._agenda.current.request.tool if self._agenda.current else None

        def rank(item: Item) -> tuple[bool, bool, int, bool]:
            distance = next(at for at, tools in enumerate(by_clause) if item.request.tool in tools)
            is_over = item.outcome is not None and not item.request.only_if_offered
            return item.request.tool != in_hand, is_over, distance, bool(wrong[item])

        best, *rest = sorted(wanted, key=rank)

        def is_covered(item: Item) -> bool:
            own_codes = [known for known in item.facts if known.shape == "code" and known not in best.facts]
            is_named = item.raised or any(known.stated_in(turn.foreground.text) for known in own_codes)
            return item.outcome is None and not wrong[item] and is_named

        return Proposal(scope[0], best, wrong[best], tuple(filter(is_covered, rest)))

    def _checks_a_value(self, turn: Turn, at: int, just_given: Sequence[Known]) -> bool:
        """A yes to "I can cancel that. Your number is 555-0100, is that right?" agrees to nothing."""
        identity = self._agenda.identity
        is_own_subject = any(known.stated_in(turn.clauses[at].text) for known in identity)
        nearby = Turn(turn.clauses[at if is_own_subject else max(0, at - 1) : at + 1])
        subject = turn if _THE_WHOLE.search(turn.clauses[at].words) else nearby
        if (topic := self._agenda.topic) and self._recaps(turn, topic, subject):
            return False
        committed = (
            clause for clause in turn.clauses if clause in nearby.clauses or _COMMITS.search(clause.words)
        )
        if any(map(self._actions.named_in, committed)):
            return False
        checked = [
            *(known for known in just_given if known.shape in ("code", "name")),
            *identity,
        ]
        return any(known.stated_in(nearby.text) or contradicted(known, nearby.text) for known in checked)


def _prompts(turn: Turn, clause: Clause) -> bool:
    """A statement that waits for a yes: "If you'd like to proceed, just let me know."."""
    words = clause.words
    return bool(
        (turn.has(_LET_ME_KNOW) and cues.GO_AHEAD.search(words))
        or cues.AWAITS_A_YES.search(words)
        or (_IF_ACCEPTABLE.search(words) and not cues.HARMLESS.search(words))
    )


def _undertakes(turn: Turn) -> bool:
    """The agent says what it will do, and that is more than a look."""
    return any(
        (verb := _UNDERTAKES.search(clause.words))
        and not cues.HARMLESS.match(verb[1])
        and not _PRONOUN.search(clause.words)
        for clause in turn.clauses
    )


def _is_something_else(turn: Turn, item: Item) -> bool:
    """ "I'll move you to the Premium plan" has nothing in common with the request for more data."""
    spoken_of = any(known.stated_in(turn.text) or contradicted(known, turn.text) for known in item.facts)
    return (
        bool(_undertakes(turn) and item.facts)
        and not spoken_of
        and not shares_a_word(turn.words, item.request.say)
    )


def _with_an_extra(clauses: Sequence[Clause], item: Item) -> tuple[Known, ...]:
    """ "I'll return the bookshelf and the frying pan", when only the bookshelf is to go."""
    found = []
    for clause in clauses:
        words = _LISTS_CONTENTS.split(clause.words)[0]
        for known in item.facts:
            own = plain(known.fact.value)
            rivals = [plain(rival) for rival in known.fact.rivals]
            if any(
                find(f"{own} and {rival}", words) or find(f"{rival} and {own}", words) for rival in rivals
            ):
                found.append(known)
    return tuple(dict.fromkeys(found))
