"""Whether a part of a sentence is an order, a question or neither."""

import re
from dataclasses import dataclass
from typing import Literal

from voicebench.language.tokens import any_of

from .terms import things_in

# An aside is what the caller must not do: it is forbidden, put off, or for someone else to do.
Mood = Literal["order", "question", "condition", "statement", "aside"]


@dataclass(frozen=True)
class Part:
    words: str
    mood: Mood


def either(words: str) -> str:
    """Comma-separated patterns as one group."""
    return f"(?:{words.replace(', ', '|')})"


_FILLER = either(
    "okay, alright, right, great, good, perfect, cool, lovely, yep, yeah, yes, oh, ah, well, so, now, next, "
    r"first, second, finally, lastly, also, just, simply, and, but, then, maybe, like, afterwards, "
    r"after that, this time, for now, step (?!is)\w+, \d"
)
LEAD_IN = f"(?:{_FILLER} )*+"
# Verbs that move a switch whichever side of it their particle stands
MOVES = either(
    "turn, switch, toggle, flip, flick, shut, power, put, pop, slide, knock, take, get, hop, jump, come, "
    "drop, log, sign, click(?= off), tick"
)
VERBS = either(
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
OBJECT = (
    r"(?:(?:it|that|this|them|those|both|the|your|a|an|me|off|on|out|up|down|in|into|to|with|another)\b|@)"
)
_IMPERATIVE = re.compile(
    rf"{LEAD_IN}(?:{VERBS}\b(?! (?:is|was|says|shows)\b)"
    rf"|(?!{_CLOSED_CLASS} )[a-z]+ {OBJECT}(?!\w*(?: \w+)? (?:is|was|are|has)\b))"
)
# "Airplane mode off", "SIM out", "Network mode to 5G"
VERBLESS = re.compile(
    rf"{LEAD_IN}(?:@\w+(?: settings)?(?: back)? (?:on|off|out|reset|to \dg.*)|on|off|(?:on|off) it goes|(?:a"
    r"|one|the) (?:\w+ )?@restart(?: left| now| next)?"
    r"|(?:(?:one more|one last|another|a|quick) )*@(?:speed|mms)(?: test)? (?:again|now|please|next|time)"
    r"|(?:one more|one last|another|(?<=then )|(?<=now )) ?@(?:speed|mms))"
    r"(?: please)?$"
)
_ADVERBS = r"(?:(?:will|would|may|might|also|just|then|now|still|probably|definitely|are going to) )*"
REQUEST = any_of(
    r"please|(?:can|could|would|will) you|let us|recommend|suggest|advise|why (?:do )?not|(?:how|what) about",
    r"(?:needs?|like|want|ask|get) you to|for you to|(?:will|to|i) have you|you (?:able|happy) to",
    rf"(?:you|we) {_ADVERBS}(?:needs?|are needing|have to|must|want|ought to|(?:have )?got to|should(?! have"
    r"| see| now| be))",
    r"(?:you|we) can (?:now |then )?(?!also|either|not|see|always|rule|look at)\w+|feel free to"
    r"|(?:all )?that is left",
    r"(?:step|fix|thing to \w+|(?:last|next|final) thing|bet|trick|is needed) is",
    r"should be (?:turned |switched )?(?:on|off|enabled|disabled|set to)(?! now)",
    r"(?:needs?|has|have|got) to (?:be|go|come)|must be|(?:needs|wants) (?:a|\w+ing)|(?:is )?necessary to",
    rf"we {_ADVERBS}(?:turn|switch|flip|reset|@re(?:start|seat)|disable|disconnect|run|try|check"
    r"|(?:make|do) a)",
    r"same (?:for|with) @\w+|time (?:to|for)|worth|^best|(?:is|be|had) (?:best|better)|good idea to",
    r"would like to (?:know|see|check)|^want to",
    rf"i would (?:just )?(?:{VERBS}|have)|i (?:only |just )?(?:need|want) (?:that|it|the|your|a|@\w+)",
    r"do you (?:want|agree|accept|mind)|be (?:okay|alright|possible) (?:for you )?to",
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
    r"last resort|no point|in a (?:minute|moment|bit)|forget(?! to)|not yet|(?<!one )(?:any|next|last) time"
    r"|in (?:the )?future",
    r"instead of \w+ing",
)
_SOMEONE_ELSES = any_of(
    r"(?:like|want|for) me to|(?<!work )(?<!up )for you$",
    r"(?:shall|should|may|can) i(?! (?:just )?(?:get|ask|have) you)|let me (?!know)\w+",
    r"i (?:will|can|have|(?:am|was)(?! wondering| curious| hoping))(?! (?:going to )?(?:just )?(?:need|get"
    r"|have) you)",
    r"on (?:your|the) (?:line|account)|^(?!.*(?:@phone|settings)).*for (?:your|the) line"
    r"|(?:on|from) (?:our|my) (?:end|side)|thanks? (?:\w+ ){0,3}for",
    r"(?:great|good|nice) (?:job|work)|well done|glad|enjoy|^happy",
    r"(?:if|about|do not) i|people|folks|customers",
)
_SUBORDINATE = re.compile(
    rf"{LEAD_IN}(?:since|because|once(?! more| again)|after|before|while|without|when|as it|as this|until"
    r"|which (?!@|apps|one|network|\w+ (?:do|is|are) )|to (?!do)|that (?:can|could|may|might|is \w+ing) )"
    r"|so (?:that|the|it|we (?:know|can)) (?!(?:just )?needs|.* to (?:be|go))|now that"
)
_CONDITION = re.compile(rf"{LEAD_IN}(?:if|in (?:that )?case|unless|otherwise)\b")
# These are about the account, or about the call itself, whatever else they name.
_NOT_ABOUT_THE_PHONE = any_of(
    r"your number|(?:what|which|the) (?:number|line)|date of birth|gb|gigs?|gigabytes?|refuel",
    r"instructions|(?:guide|walk|talk) you|(?<!you know )how to|(?:anything|something) else|transfer\w*",
    r"(?:a few|a couple(?: of)?|some|several) (?:\w+ ){0,2}(?:things|steps|checks|tweaks|causes|questions)",
)
LOOKS = any_of(
    r"check|look|see|verify|confirm|tell|know|read|whether",
    r"what(?! (?:i|we|you) (?:\w+ ){0,5}(?:do|need|want))|which",
    r"review|show|find|share|peek|glance|spot|notice",
)
_INFLECTED = re.compile(rf"{LEAD_IN}(?:or )?(?:@re)?\w{{2,}}(?:ing|ed)\b")
_ASKS_ABOUT_THE_PAST = any_of(r"(?:did|have|do) you")
# "We have turned it on, reset the APN and restarted."
_TELLS_THE_PAST = any_of(
    r"(?:we|you) (?:have )?(?:already |now |also )?(?:@re)?(?!need)\w+ed", r"^(?:and )?(?:@re)?\w+ed"
)
_MAY_BE_PAST = re.compile(r"(?:and )?(?:reset|set|put|shut|run)\b")
_IS_AN_ORDER_ITSELF = any_of(r"your number|keep|leave|skip|ignore|never mind|thanks?")
# "I will resume the line, and then you will need to restart" is a plan.
_AGENT_WILL = re.compile(rf"{LEAD_IN}i (?:will|can) (?!wait|hold|stay|be\b)")
_THEN_YOU_WILL = re.compile(r"(?:and )?then you (?:will|can)\b")
_INFINITIVE = any_of(rf"to {VERBS}")
_HAS_A_SUBJECT = any_of(r"(?:it|this|that|they|there|you|@\w+) (?:will|can|should|may|might|is|are|was|has)")


def is_about_something_else(part: str) -> bool:
    """Whether the first thing named is the account or the call, rather than the phone."""
    return bool(_NOT_ABOUT_THE_PHONE.search(part.partition("@")[0]))


def mood_of(part: str, before: Part, *, is_asked: bool) -> Mood:
    previous = before.mood
    is_request = REQUEST.search(part) or _POLITE_IF.match(part)
    if _CONDITION.match(part) and not _POLITE_IF.match(part):
        return "condition"
    if _FORBIDS.search(part) or _SOMEONE_ELSES.search(part) or is_about_something_else(part):
        return "aside"
    if previous == "aside" and _AGENT_WILL.match(before.words) and _THEN_YOU_WILL.match(part):
        return "aside"
    if _SUBORDINATE.match(part):
        return "statement"
    if is_request:
        return "order"
    if _QUESTION.match(part):
        return "question" if is_asked or previous != "statement" or part.startswith("is @") else "statement"
    if previous == "statement" and _TELLS_THE_PAST.search(before.words) and _MAY_BE_PAST.match(part):
        return "statement"
    if _IMPERATIVE.match(part):
        # "I will look you up and enable roaming", "Did you turn it off and restart?"
        shares_a_subject = (
            (previous == "aside" and not _IS_AN_ORDER_ITSELF.search(before.words))
            or (previous == "question" and _ASKS_ABOUT_THE_PAST.search(before.words))
            or (previous == "statement" and _INFINITIVE.search(before.words))
        )
        return previous if part.startswith("and ") and shares_a_subject else "order"
    if not before.words or (_HAS_A_SUBJECT.search(part) and not _INFLECTED.match(part)):
        return "question" if is_asked else "order" if VERBLESS.match(part) else "statement"
    return _mood_of_a_fragment(part, before, is_asked=is_asked)


def _mood_of_a_fragment(part: str, before: Part, *, is_asked: bool) -> Mood:
    """The mood of a part with no subject or order, which continues the part before it."""
    if before.mood == "order":  # "Check that SMS and storage are allowed" grants nothing.
        return "question" if LOOKS.search(before.words) and not _INFLECTED.match(part) else "order"
    if before.mood == "question":
        return "question"
    if _INFLECTED.match(part) or (part.startswith(("and ", "or ", "but ")) and things_in(before.words)):
        return "aside" if before.mood == "aside" else "statement"
    return "question" if is_asked else "order" if VERBLESS.match(part) else "statement"
