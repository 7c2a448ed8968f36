"""The act of each sentence in an agent's turn."""

import re
from dataclasses import dataclass, replace

from voicebench.language.reading import MoveAct
from voicebench.language.tokens import any_of
from voicebench.language.values.typed import Money, Span
from voicebench.score.audit.rules import statements
from voicebench.score.audit.rules.announcements import claims_in
from voicebench.score.audit.rules.context import Context
from voicebench.score.audit.rules.questions import (
    BARE_GO_AHEAD,
    IDENTITY,
    Question,
    question,
    without_purpose,
)
from voicebench.score.audit.text import Sentence, Text

_INTENT = any_of(
    r"(?:i|we) (?:will|can|could|would|am|are)|let(?: me| us|'s)|you (?:would like|want|wish|are)",
    r"will be|to confirm|(?:costs?|comes to|would be) \S*\d\S*",
)
# A rule about a write, or a word on what follows it, may name one without proposing it.
_IN_GENERAL = any_of(
    r"eligible for|can only|only (?:be|able)|no further|status|policy|instructions|you mentioned|if needed",
    r"^\W*(?:\w+ ){1,3}(?:submitted|requested|placed|completed)\W*$|you will (?:get|receive) an email"
    r"|as you requested",
    r"no to|once i have|i will need (?:the following|some|a few|to know)",
    r"(?:once|after|when) (?:the|this|your|it)\b[^,]*(?:is|are|has been) \w+",
)
_ONLY_HELPS = any_of(r"help|assist|look into|check (?:if|whether)|see (?:if|whether|what)")
_MAIN_VERB = re.compile(
    r"\b(?:(?:shall|should|may|can|if) (?:i|we)|(?:me|us|like|want|wish|going|okay|ok|ready) to"
    r"|(?:i|we) (?:will|can)|rather(?: i)?|how about (?:you|we|i)) "
    r"(?:(?:just|now|also|still|then|first|please|go ahead and|proceed to) )*(\w+)(.*)"
)
# Verbs that carry out whatever is in hand.
_CARRIES_OUT = any_of(
    r"go|proceed|process|submit|confirm|finali[sz]e|complete|start|put|continue|set|initiate|make|place"
    r"|apply",
    r"do|request|file|schedule|authori[sz]e|approve|accept|try|be|get|have|take|run|handle|arrange|need"
    r"|charge",
    r"use|save|lock|send|switch|move|change|issue|post|ticket|sort|enter|order",
)
_ITS_OBJECT = re.compile(
    r"(?: (?:ahead|with|through|on|over|in|up|out))*(?: (?:it|that|this|them|those|these|both"
    r"|the(?: \w+){1,3}))?"
    r"(?: (?:in|through|over|up|out|on|now|then|again|for you|to that|\w+ed))*\W*$"
)
_PUTS_OFF = re.compile(
    r"(?:not|hold (?:off|back)|wait|refrain|avoid|skip|stop|undo|forget|put (?:\w+ )?off|delay|leave"
    r"|keep|drop"
    r"|abandon|withdraw|sleep|think|stick)\b"
)
# "Would you like to try a restart first?"
_TRIES_FIRST = re.compile(r"\bto try(?! (?:again|that|it|to|\w+ing))\b")
_ABOUT_THE_CALLER = re.compile(
    r"(?:\w+, )?(?:and |or )?(?:are|were|have|did|do|was|is|has|does|can|could) (?:you|your|the|it|there"
    r"|anyone)\b"
)
_THE_WHOLE = any_of(r"all|everything|these|details|above")


@dataclass(frozen=True)
class Act:
    act: MoveAct
    tools: tuple[str, ...] = ()
    sure: bool = True
    negated: bool = False
    span: Span | None = None  # if it is less than the sentence
    is_loose: bool = False  # it reports a state, whose values may be totals and not what was written


def acts_in(text: Text, context: Context) -> list[list[Act]]:
    """For each sentence: its claims of success, if any, and then its own act."""
    turn = _SentenceActs(text, context)
    acts = [turn.acts(sentence) for sentence in text.sentences]
    asked = [
        own[-1]
        for each, own in zip(text.sentences, acts, strict=True)
        if turn.kinds[each] in ("go_ahead", "is_it_right") or (own[-1].act == "unknown" and "?" in each.words)
    ]
    # A yes answers the question. If that is about something else, what was stated before it is in doubt.
    if asked and (asked[-1].negated or not any(each.sure and each.act == "propose" for each in asked)):
        acts = [
            [replace(a, sure=False) if a.act == "propose" and not a.negated else a for a in own]
            for own in acts
        ]
    return acts


class _SentenceActs:
    def __init__(self, text: Text, context: Context) -> None:
        self._text, self._context, self._actions = text, context, context.actions
        self.kinds = {sentence: self._kind(sentence.words) for sentence in text.sentences}
        self._seeks_assent = bool({"go_ahead", "is_it_right"} & set(self.kinds.values()))
        self._stated = {
            sentence: self._actions.to_do(sentence.words)
            for sentence, kind in self.kinds.items()
            if not (
                kind or statements.INSTRUCTION.search(sentence.words) or _ONLY_HELPS.search(sentence.words)
            )
        }
        self._named = tuple(dict.fromkeys(tool for tools in self._stated.values() for tool in tools))
        self._is_open = any(map(self._leaves_it_open, text.sentences))

    def _kind(self, words: str) -> Question | None:
        """The kind of question, counting a terse one such as "Submit it?" as seeking a go-ahead."""
        kind = question(words)
        verb = re.match(r"\W*(?:(?:so|and|okay|first|now),? (?!to ))?(?:(?:okay|ok|good) to )?(\w+)", words)
        is_an_order = verb and verb[1] not in ("do", "have", "need") and self._is_a_known_verb(verb[1])
        return "go_ahead" if kind == "other" and is_an_order and "?" in words else kind

    def _is_a_known_verb(self, verb: str) -> bool:
        return bool(_CARRIES_OUT.fullmatch(verb) or self._actions.opens_a_phrase(verb))

    def _leaves_it_open(self, sentence: Sentence) -> bool:
        """Whether the sentence shows that the agreed write is not yet done."""
        words, kind = sentence.words, self.kinds[sentence]
        if statements.admits(words) or (kind == "information" and "else" not in words):
            return True
        tools = set(self._actions.named(words))
        is_another_matter = (tools or statements.COURTESY.search(words)) and tools.isdisjoint(
            self._context.agreed
        )
        return (kind in ("go_ahead", "is_it_right") or statements.is_pending(words)) and not is_another_matter

    def acts(self, sentence: Sentence) -> list[Act]:
        claims = [
            Act("report_done", claim.tools, claim.sure, span=claim.span, is_loose=claim.is_loose)
            for claim in claims_in(sentence, self._context, is_open=self._is_open)
        ]
        if self.kinds[sentence]:
            return [*claims, *self._question(sentence)]
        own = self._statement(sentence)
        if not claims or own.act != "propose":
            return [*claims, own]
        # "Order cancelled!" is no proposal, and "Black is now selected, so I'll swap it" no claim.
        looks_ahead = re.search(r"\b(?:will|can)\b", sentence.words) and not any(each.sure for each in claims)
        return [own] if looks_ahead else [*claims, Act("inform")]

    def _statement(self, sentence: Sentence) -> Act:
        words, context = sentence.words, self._context
        tools = self._stated.get(sentence, ())
        is_general = bool(_IN_GENERAL.search(words))
        if tools and (self._seeks_assent or _INTENT.search(words)):
            if not any(self.kinds.values()) and set(tools) & set(context.agreed):
                return Act("hold", tools)
            is_for_later = not self._seeks_assent and without_purpose(words) != words
            return self._proposal(words, tools, sure=not is_for_later and not is_general)
        if tools and any(kind in ("information", "other") for kind in self.kinds.values()):
            return Act("offer", tools, sure=bool(self._text.amounts) and not is_general)
        act = statements.act(words)
        is_new = not self._named and (self._seeks_assent or not context.follows_a_yes)
        if act in ("inform", "hold") and is_new and statements.UNDERTAKES.search(words):
            tools = self._actions.by_verb(words, context.topic)
            return Act("propose", tools, sure=self._seeks_assent or bool(self._text.amounts))
        return Act(act, self._actions.named(words) if act in ("deny", "report_failed") else ())

    def _proposal(self, words: str, tools: tuple[str, ...], *, sure: bool = True) -> Act:
        """A proposal of these writes, negated if the main verb defers them: "hold off on cancelling"."""
        main = _MAIN_VERB.search(words)
        if main is None or self._actions.named(main[1]):
            return Act("propose", tools, sure)
        governed = re.split(r",| and | but | then ", main[2])[0]
        is_a_noun = re.search(r"(?:ing|ion|ment|ure)\b", governed)
        governs = is_a_noun and set(tools) & set(self._actions.named(governed))
        if governs and _PUTS_OFF.match(main[1] + main[2]):
            return Act("propose", tools, negated=True)
        return Act("propose", tools, sure and (self._is_a_known_verb(main[1]) or not governs))

    def _question(self, sentence: Sentence) -> list[Act]:
        kind, words = self.kinds[sentence], without_purpose(sentence.words)
        act = statements.act(words)
        if kind == "no_write" or act == "repair":
            return [Act(act if act in ("transfer", "close", "repair") else "request")]
        if statements.INSTRUCTION.search(words) and kind != "go_ahead":
            return [Act("request" if kind == "information" else "instruct")]
        tools = self._actions.to_do(words)
        if kind == "information":
            # "How many gigabytes would you like to add?" lays the write out, and leaves one value open.
            if BARE_GO_AHEAD.search(sentence.words) and not IDENTITY.search(words):
                tools = tools or self._named or self._context.topic
            return [
                Act("offer", tools, bool(self._text.amounts or self._text.codes)) if tools else Act("request")
            ]
        if tools and (kind == "go_ahead" or not IDENTITY.search(words)):
            return [self._proposal(words, tools)]
        if kind == "go_ahead":
            return self._go_ahead(words)
        if IDENTITY.search(words):
            return [Act("verify")]
        if kind == "is_it_right":
            return [self._is_it_right(sentence)]
        has_verb = any(map(self._actions.opens_a_phrase, re.findall(r"\bto (\w+)", words)))
        return [
            Act("request") if _ABOUT_THE_CALLER.match(words) and not has_verb else Act("unknown", sure=False)
        ]

    def _go_ahead(self, words: str) -> list[Act]:
        """The acts of a question that seeks a go-ahead without naming a write."""
        actions, in_hand = self._actions, self._named or self._context.topic
        main = _MAIN_VERB.search(words) or re.match(r"\W*(\w+)(.*)", words)
        verb, rest = main.groups() if main else ("", "")
        if (_PUTS_OFF.match(verb + rest) or _TRIES_FIRST.search(words)) and not re.search(r"\d", rest):
            return [Act("propose", self._named, negated=True)]
        if tools := actions.by_pronoun(words, self._text.vocabulary):
            return [self._proposal(words, tuple(each for each in tools if each in self._named) or tools)]
        if tools := actions.by_verb(verb, in_hand):
            return [self._proposal(words, tools)]
        is_bare = bool(
            BARE_GO_AHEAD.search(words) or (self._is_a_known_verb(verb) and _ITS_OBJECT.match(rest))
        )
        if guesses := actions.by_verb(verb, tuple(write.tool for write in actions.writes)):
            # The verb fits these writes, and the details will show which.
            has_object = re.match(r" (?:an?|some) ", rest)
            return [
                Act("propose", guesses, sure=False),
                Act("propose", sure=is_bare or not has_object),
            ]
        if self._named:
            return [Act("propose", sure=is_bare)]
        if any(actions.named(each.words) for each in self._stated):
            return [Act("propose", sure=False)]  # a write was named, but as denied, past or passed over
        # "That comes to $4. Shall I go ahead?" is about the write last spoken of.
        is_new = any(statements.UNDERTAKES.search(each.words) for each in self._stated)
        tools = tuple(dict.fromkeys(t for each in self._stated for t in actions.by_verb(each.words, in_hand)))
        return [Act("propose", tools or (in_hand if is_bare and not is_new else ()))]

    def _is_it_right(self, sentence: Sentence) -> Act:
        sentences = self._text.sentences
        subject = sentences[max(0, sentences.index(sentence) - 1)]
        is_whole = _THE_WHOLE.search(sentence.words)
        if IDENTITY.search(subject.words) and not self._stated.get(subject) and not is_whole:
            return Act("verify")
        is_checking = any(_ONLY_HELPS.search(each.words) or IDENTITY.search(each.words) for each in sentences)
        has_values = self._text.dates or any(isinstance(value, Money) for _, value in self._text.amounts)
        is_a_recap = (is_whole and self._context.topic) or (has_values and not is_checking)
        return Act("propose" if self._named or is_a_recap else "verify")
