"""What the caller says that their phone shows. Each reader gives None when it is unsure."""

import re
from typing import Literal, TypeAlias

from voicebench.reference import values
from voicebench.reference.phrases import says, sentences, without_rejected

Problem: TypeAlias = Literal["service", "data", "mms"]
Speed: TypeAlias = Literal["none", "slow", "excellent"]
Sim: TypeAlias = Literal["active", "missing", "locked"]

_FAILURE = r"no|not|can't|cannot|won't|didn't|doesn't|don't|couldn't|isn't|wouldn't|fail\w*|unable|nothing"
_SENDING = r"sen[dt]\w*|through|work\w*"
_GIGABYTES = r"gb|gigs?|giga\w*"


def problem(text: str) -> Problem | None:
    if says(text, r"mms|m m s|pictures?|photos?|multimedia|images?"):
        return "mms"
    if says(text, r"data|internet|slow\w*|online|web\w*|brows\w+|pages?|load\w*|speed"):
        return "data"
    return "service" if says(text, r"service|signal|bars|calls|network|reception") else None


def persists(text: str) -> bool:
    return says(text, rf"still|({_FAILURE}) (\w+ )?(work\w*|fixed|solved)")


def abroad(text: str) -> bool | None:
    if says(text, r"not (abroad|travel+ing)"):
        return False
    text = without_rejected(text)
    if says(text, r"abroad|a broad|broad|aboard|overseas|travel+ing|(out of|outside) the|another country"):
        return True
    return False if says(text, r"home|united states|in the (us|u s)") else None


def signal(text: str) -> bool | None:
    for sentence in reversed(sentences(text)):
        if says(sentence, rf"({_FAILURE}|know|now) (\w+ ){{0,3}}(signal|service|bars)|signal is none"):
            return False
        if says(sentence, r"signal|bars|service|5 ?g|4 ?g"):
            return True
    return values.yes_or_no(text)


def speed(text: str) -> Speed | None:
    for sentence in reversed(sentences(text)):
        if says(sentence, "signal|bars") and not says(sentence, "speed|test"):
            continue
        if says(sentence, rf"({_FAILURE}|know) (\w+ ){{0,2}}(co\w+ion|connect\w*|internet)|fail\w*"):
            return "none"
        if says(sentence, r"poor|pour|fair|fare|good|slow|not excellent"):
            return "slow"
        if says(sentence, r"excel\w*|working now"):
            return "excellent"
    return None


def sim(text: str) -> Sim | None:
    if says(text, r"lock|locked|pin|puk|p u k"):
        return "locked"
    if says(text, r"missing|no sim|not (detected|found|inserted)"):
        return "missing"
    return "active" if says(text, r"active|fine|working|ready") else None


def picture_sent(text: str) -> bool | None:
    for sentence in reversed(sentences(text)):
        if says(sentence, r"fail\w*|to send") or (says(sentence, _FAILURE) and says(sentence, _SENDING)):
            return False
        if says(sentence, r"through|sent|work(s|ed|ing)"):
            return True
    return values.yes_or_no(text)


def gigabytes(text: str) -> float | None:
    text = re.sub(r"(?i)\b(one|a|1) (gig\w* )?and a half\b", "1.5", text)
    text = re.sub(r"(?i)\bhalf (a|of a) (?=gig)", "0.5 ", text)
    text = re.sub(rf"(?i)\btoo? (?=({_GIGABYTES})\b)", "2 ", text)
    return values.amount(re.sub(r"(?i)\$[\d.]+|\S+ dollars?\b", "", text), _GIGABYTES)
