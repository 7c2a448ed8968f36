"""A turn cut into parts that hold one verb at most, and whether each is an order, a question or neither."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from voicebench.caller.scripted import Clause
from voicebench.caller.scripted.words import plain

from .terms import tokenised

# An aside is what the caller must not do: it is forbidden, put off, or for someone else to do.
Mood = Literal["order", "question", "condition", "remark", "aside"]


@dataclass(frozen=True)
class Part:
    words: str
    mood: Mood


def either(words: str) -> str:
    """Comma-separated patterns as one group."""
    return f"(?:{words.replace(', ', '|')})"


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![@\w])(?:{'|'.join(patterns)})\b")


_FILLER = either(
    "okay, alright, right, great, good, perfect, cool, lovely, yep, yeah, yes, oh, ah, well, so, now, next, "
    r"first, second, finally, lastly, also, just, simply, and, but, then, maybe, like, afterwards, "
    r"after that, in that case, this time, for now, step (?!is)\w+, \d"
)
LEAD_IN = f"(?:{_FILLER} )*+"
# Verbs that move a switch whichever side of it their particle stands
MOVES = either(
    "turn, switch, toggle, flip, flick, shut, power, put, pop, slide, knock, take, get, hop, jump, come, "
    "drop, log, sign, click(?= off), tick"
)
_VERBS = either(
    f"{MOVES}, enable, disable, activate, deactivate, connect, disconnect, check, look, see, verify, "
    "confirm, run, test, retest, try, retry, send, resend, reset, restore, @restart, @reseat, remove, pull, "
    "eject, insert, set, change, choose, select, pick, grant, allow, give, open, go, head, tap, hit, press, "
    "pay, accept, approve, make, ensure, tell, read, kill, ditch, swipe, let me know, mind, have a"
)
# No order starts with one of these, so any other word before an object is taken for a verb.
_CLOSED_CLASS = either(
    "i, you, we, they, he, she, it, that, this, these, those, there, here, the, a, an, your, my, our, some, "
    "any, no, not, all, both, with, without, on, off, in, at, for, of, from, to, by, about, as, under, is, "
    "are, was, were, am, be, has, had, can, could, will, would, may, might, should, must, or, got, sorry, "
    r"what, which, why, how, where, who, only, even, still, often, sometimes, maybe, \w+[^s]s, \w+[^e]ed, "
    r"\w{2,}[^r]ing, \w+ly"
)
_OBJECT = (
    r"(?:(?:it|that|this|them|those|both|the|your|a|an|me|off|on|out|up|down|in|into|to|with|another)\b|@)"
)
_IMPERATIVE = re.compile(
    rf"{LEAD_IN}(?:{_VERBS}\b(?! (?:is|was|says|shows)\b)"
    rf"|(?!{_CLOSED_CLASS} )\w+ {_OBJECT}(?!\w*(?: \w+)? (?:is|was|are|has)\b))"
)
# "Airplane mode off", "SIM out", "Network mode to 5G"
VERBLESS = re.compile(
    rf"{LEAD_IN}(?:@\w+(?: settings)?(?: back)? (?:on|off|out|reset|to \dg.*)|on|off|(?:a"
    r"|one) (?:\w+ )?@restart)"
    r"(?: please)?$"
)
_ADVERBS = r"(?:(?:will|would|may|might|also|just|then|now|still|probably|definitely|are going to) )*"
_REQUEST = any_of(
    r"please|(?:can|could|would|will) you|let us|recommend|suggest|advise|why (?:do )?not|(?:how|what) about",
    r"(?:need|like|want|ask|get) you to|for you to|(?:will|to|i) have you|you (?:able|happy) to",
    rf"(?:you|we) {_ADVERBS}(?:needs?|are needing|have to|must|want|ought to|(?:have )?got to|should(?! have"
    r"| see| now| be))",
    r"(?:you|we) can (?:now |then )?(?!also|either|not|see)\w+",
    r"(?:step|fix|thing to \w+|bet|trick|is needed) is",
    r"should be (?:turned |switched )?(?:on|off|enabled|disabled|set to)(?! now)",
    r"(?:needs?|has|have|got) to (?:be|go|come)|must be|(?:needs|wants) (?:a |\w+ing)|(?:is )?necessary to",
    rf"we {_ADVERBS}(?:turn|switch|flip|reset|@re\w+|disable|disconnect|run|try|check|(?:make|do) a)",
    r"time (?:to|for)|worth|^best|(?:is|be|had) (?:best|better)|good idea to",
    r"would like to (?:know|see|check)|^want to",
    rf"i would (?:just )?(?:{_VERBS}|have)|i (?:need|want) (?:that|it|the|your|@\w+)",
    r"do you (?:want|agree|accept|mind)",
)
_POLITE_IF = re.compile(
    rf"{LEAD_IN}if you (?:could|can just|just|would(?! rather| prefer)|do not mind"
    r"|(?:go|head|look|open)\b).* \S"
)
_QUESTION = re.compile(
    rf"{LEAD_IN}(?:is|are|was|do you|does|did|have you|has|what(?! (?:i|we|you|usually) )|which|how|any\w*"
    r"|whether)\b"
)
_FORBIDS = any_of(
    r"(?<!why )do not(?! mind| suppose| forget)|no need|not (?:need|have|want|going) to|not to|will not",
    r"(?:should|must|us|would) not(?! mind| happen)|never|avoid|leave|keep|later|hold off|skip|ignore",
    r"in a (?:minute|moment|bit)|forget(?! to)|not yet|(?:any|next|last) time|in (?:the )?future",
    r"instead of \w+ing",
)
_SOMEONE_ELSES = any_of(
    r"(?:like|want|for) me to|(?<!work )(?<!up )for you$",
    r"(?:shall|should|may|can) i(?! (?:just )?(?:get|ask|have) you)|let me (?!know)",
    r"i (?:will|can|have|(?:am|was)(?! wondering| curious| hoping))(?! (?:going to )?(?:just )?(?:need|get"
    r"|have) you)",
    r"on (?:your|the) (?:line|account)|on (?:our|my) (?:end|side)|thanks? (?:you )?for",
    r"(?:if|about|do not) i|people|folks|customers",
)
_SUBORDINATE = re.compile(
    rf"{LEAD_IN}(?:since|because|once|after|before|while|without|when|as it|as this|until"
    r"|which (?!@|apps|\w+ (?:do|is|are) )|to (?!do))|so (?:that|the|it) (?!needs|.* to (?:be|go))|now that"
)
_CONDITION = re.compile(rf"{LEAD_IN}(?:if|in case|unless|otherwise)\b")
_INFINITIVE = any_of(rf"to {_VERBS}")
_HAS_A_SUBJECT = any_of(r"(?:it|this|that|they|there|you|@\w+) (?:will|can|should|may|might|is|are|was|has)")

_BREAK = re.compile(
    r" ?, ?|(?<=\bdo is) | (?=(?:and|then|but|because|since|once|until|before|without|unless|so \S+) )"
    r"|(?<!know)(?<!see)(?<!check)(?<!tell me)(?<!verify)(?<!confirm)(?<!find) (?=if )"
    r"|(?<=\bif so) |(?<=\bif not) "
    r"|(?<=\bis on) (?=turn|switch|dis)|(?<=\bis off) (?=turn|switch|enable)|(?<=\bit is) (?=turn |switch )"
)
_BEFORE_A_VERB = either(
    "to, you, and, then, please, us, not, never, can, will, the, a, an, of, also, just, now, should, may, "
    "might, i, we, they, me, by, if, try, quick, whether, what, there, how, why, so, would, could, must, "
    "your, another, people, folks, customers, ahead, or, ever, accidentally, often, usually, "
    "sometimes, best, say, is, are, be, been, do, does, did"
)
# With no punctuation to go by, a sentence is taken to start at a verb with an object and no subject.
_UNMARKED_START = re.compile(
    rf"(?<![@\w])(?!{_BEFORE_A_VERB} )([@\w]+) (?=(?!set to )(?:(?:just|now) )?{_VERBS} {_OBJECT}"
    r"|(?:check|try|@restart|@reseat|please|let us|i will|i would|you will|is @\w+|any @\w+"
    r"|(?:could|can|would|are|do) you)\b)"
)


def sentences(clauses: Sequence[Clause]) -> Iterator[list[Part]]:
    sentence: list[Part] = []
    for clause in clauses:
        words = tokenised(", ".join(filter(None, map(plain, re.split(r",|>|—|–| - ", clause.text)))))
        text = clause.text.rstrip("\"')")
        if not text.endswith((".", "?", "!", ":")):
            words = _UNMARKED_START.sub(r"\1, ", words)
        is_asked = clause.asks and (text.endswith("?") or "please" not in clause.words)
        for part in filter(None, map(str.strip, _BREAK.split(words))):
            previous = sentence[-1] if sentence else Part("", "remark")
            sentence.append(Part(part, _mood(part, previous, is_asked=is_asked)))
        if text.endswith((".", "?", "!", ":")):
            yield sentence
            sentence = []
    yield sentence


def _mood(part: str, before: Part, *, is_asked: bool) -> Mood:
    previous = before.mood
    is_request = _REQUEST.search(part) or _POLITE_IF.match(part)
    if _CONDITION.match(part) and not _POLITE_IF.match(part):
        return "condition"
    if _FORBIDS.search(part) or _SOMEONE_ELSES.search(part):
        return "aside"
    if _SUBORDINATE.match(part):
        return "remark"
    if is_request:
        return "order"
    if _QUESTION.match(part):
        return "question" if is_asked or previous != "remark" or part.startswith("is @") else "remark"
    if _IMPERATIVE.match(part):
        # "I will look you up and enable roaming", "Did you turn it off and restart?"
        shares_a_subject = previous in ("aside", "question") or (
            previous == "remark" and _INFINITIVE.search(before.words)
        )
        return previous if part.startswith("and ") and shares_a_subject else "order"
    if VERBLESS.match(part) and not is_asked:
        return "order"
    if previous in ("order", "question") and not _HAS_A_SUBJECT.search(part):
        return previous
    return "question" if is_asked else "remark"
