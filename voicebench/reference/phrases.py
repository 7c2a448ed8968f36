"""Dialogue acts common to all domains: agree, refuse, hesitate, backchannel, or speak to someone else."""

import re
from typing import Literal, TypeAlias

from voicebench.language.tokens import tokenise

Stance: TypeAlias = Literal["yes", "no", "withdraw", "hesitate", "hum", "unclear"]

_HUM = r"m+|[mh]*hm+|mh+|u+h+|huh|um+|hum|ah+|oh|aha|ok|okay|right|alright|all right|i see|got it|and"
_NOD = rf"{_HUM}|yeah|yes|yep|yup|sure"
_GO_AHEAD = (
    r"go ahead|go for it|please do|do it|do that|proceed|i (confirm|agree)|confirmed|correct"
    r"|(that's|that is) (right|fine|it)|sounds (good|right)|that works"
)
_YES = rf"{_GO_AHEAD}|yes|yeah|yep|yup|sure|absolutely|definitely|certainly|of course"
_COURTESY = r"please|thanks?|you|that|that's|is|would|be|i|i'd|like|want|good|great|fine|perfect|no problem"
_NO = r"no|^know|^now(?! (please|go))|nope|nah|not|don't|wrong|incorrect|isn't|never"
_NOT_A_NO = r"no (problem|worries|longer)|why not|(don't|do not) mind|can't wait"
_WITHDRAWAL = (
    r"never ?mind|forget (it|that|about)|changed? my mind|second thoughts?|leave (it|that|things|everything)"
    r"|hold off|(don't|do not) (do|want|need|go|add|make|bother|change|send|turn|cancel|book|charge)"
    r"|rather not|no thanks?|undo|take (it|that) back|(let's|better) not|skip (it|that)|call it off"
)
_HESITATION = (
    r"wait|(hold|hang) on|actually|sorry|but|instead|i meant?|make (it|that)|stop|rather|should be"
    r"|scratch that|change (it|that)|correction|my mistake|i said"
)
_AGAIN = (
    r"(say|repeat) (that|it)|come again|pardon|(didn't|did not|couldn't) (quite )?(catch|hear|get|follow)"
    r"|what was that|what did you say|(don't|do not) (understand|follow)"
    r"|you there|you('re| were| are) saying|^hello$|^sorry$|^what$"
)
_DOUBT = r"not sure|(don't|do not) know|what|how|why|maybe|if(?! you)|unless|^(is|was) (that|it|this)"
_ASIDE = (
    r"honey|sweetie|sweetheart|darling|buddy|kids|not you|(i'm|i am) on (the phone|a call)"
    r"|put (that|it) down|(get|close|shut|answer) the door|by the door|be right there|in a minute"
)
_FAREWELL = (
    r"bye|goodbye|(that's|that is|that'll be|that will be|that was) (all|it|everything)|nothing (else|more)"
    r"|all set|all i need(ed)?|i'm (good|done)"
)
_FOR_TIME = (
    r"(just a|one|(give me|hang on|hold on)( for| just)? a) (moment|second|sec|minute)|(hang|hold) on please"
)
_WHILE_AWAY = r"please|could|can|you|i|need|have|to|let|me|find|get|look|check|for|it|that|something"
_REJECTED = re.compile(r"\b(not|instead of|rather than)\b(?:[^,.;!?]|[.,](?=\d))*", re.IGNORECASE)


def plain(text: str) -> str:
    """Lower-case words and numbers, one space apart."""
    return " ".join(tokenise(text, keep="'"))


def says(text: str, pattern: str) -> bool:
    """Whether `pattern` matches whole words of `plain(text)`."""
    return re.search(rf"\b(?:{pattern})\b", plain(text)) is not None


def sentences(text: str) -> list[str]:
    return [sentence for sentence in re.split(r"(?<=[.?!])\s+", text.strip()) if sentence]


def stance(text: str) -> Stance:
    """The stance that a turn takes. A yes counts only when nothing beside it takes it back."""
    if _only(text, _HUM):
        return "hum"
    text = re.sub(rf"\b(?:{_NOT_A_NO})\b", "", plain(text))
    agrees, hesitates = says(text, _YES), says(text, _HESITATION)
    if opens_with_yes(text) and not hesitates:
        return "unclear" if says(text, f"{_NO}|{_WITHDRAWAL}|{_AGAIN}|if(?! you)|unless") else "yes"
    if says(text, _WITHDRAWAL):
        return "withdraw"
    if asks_again(text) or says(text, _DOUBT):
        return "unclear"
    if says(text, _NO):
        return "no"
    if hesitates:
        return "hesitate" if says(text.replace("sorry", ""), _HESITATION) else "unclear"
    return "yes" if agrees else "unclear"


def consents(text: str, read_back: str) -> bool:
    """Whether the text is a yes to the agent. "Yes, put it on the table" was said to someone else."""
    if stance(text) != "yes":
        return False
    known = set(plain(read_back).split())
    for sentence in sentences(text):
        rest = re.sub(rf"\b(?:{_YES}|{_HUM}|{_COURTESY})\b", "", plain(sentence)).split()
        if says(sentence, _GO_AHEAD) or (says(sentence, _YES) and len(set(rest) - known) <= 1):
            return True
    return False


def opens_with_yes(text: str) -> bool:
    return re.match(rf"(?:(?:{_HUM}|well) )*(?:{_YES})\b", plain(text)) is not None


def has_second_thoughts(text: str) -> bool:
    return says(text, f"{_HESITATION}|{_WITHDRAWAL}|^no|^know") and not asks_again(text)


def is_backchannel(text: str) -> bool:
    """Whether the words are a backchannel, which only shows that the caller is listening."""
    return _only(text, _NOD)


def interrupts(text: str, *, brief: bool) -> bool:
    """Whether words said over the agent's speech are a barge-in.

    A brief backchannel is often misheard as a word.
    """
    if is_backchannel(text):
        return False
    return not brief or len(text.split()) > 2 or has_second_thoughts(text) or asks_again(text)


def asks_again(text: str) -> bool:
    return says(text, _AGAIN)


def asks_for_time(text: str) -> bool:
    """Whether the caller only wants a moment. With anything more in it, the turn is an answer."""
    return says(text, _FOR_TIME) and _only(text, f"{_FOR_TIME}|{_WHILE_AWAY}")


def is_farewell(text: str) -> bool:
    return says(text, _FAREWELL)


def addressed_to_agent(text: str) -> str:
    """The text without the recogniser's notes ("[coughs]") and the sentences meant for someone else."""
    text = re.sub(r"\[.*?\]|\(\D*?\)|\*.*?\*", "", text)
    kept = [part for part in sentences(text) if not says(part, _ASIDE) and not _only(part, r"cough\w*|ahem")]
    return " ".join(part for part in kept if plain(part))


def without_rejected(text: str) -> str:
    """Drops the "not one" of "two, not one"."""
    return _REJECTED.sub("", text)


def _only(text: str, pattern: str) -> bool:
    return re.fullmatch(rf"(?:(?:{pattern}) )+", plain(text) + " ") is not None
