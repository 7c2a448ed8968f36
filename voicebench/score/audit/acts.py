"""What a caller's words amount to, when the log does not say."""

import re

from voicebench.log.events import Act
from voicebench.score.audit.phrases import any_of, plain

_HUM = r"m+[- ]?h+m+|uh[- ]?huh|hm+|mm+|uh|um|ah|oh|i see"
_ONLY_HUM = re.compile(rf"(?:(?:{_HUM})\W*)+")
_ONLY_NOD = re.compile(rf"(?:(?:{_HUM}|yeah|yep|ok|okay|right|alright|sure|got it)\W*)+")
_LEAD_IN = re.compile(
    rf"^(?:(?:{_HUM}|well|so|thanks?(?: you)?(?: so much| very much)?(?: for [^.!,]*)?|great|hi)\b\W*)+"
)
_YES = any_of(
    r"yes|yeah|yep|yup|sure|ok|okay|alright|all right|absolutely|certainly|definitely|of course|correct",
    r"confirm(?:ed)?|agreed|perfect|fine|exactly|please do(?! not)|do it",
    r"no problem|no worries|why not|go for it|(?:i will|i would like to|let's) go with|i will take",
    r"(?:that|this|it|everything|all)(?: all)? (?:is|looks|sounds|seems|would be|will be)(?: all)? "
    r"(?:right|correct|fine|good|great|perfect|ok|okay|acceptable)",
    r"(?:sounds|looks) (?:good|great|fine|right)|(?:that|this) (?:works|will work|will do)",
)
GO_AHEAD = any_of(
    r"go ahead|proceed|please do(?! not)|do it|do that|go for it|let's do|move forward",
    r"make (?:that|the|this|those|these) changes?",
    r"i (?:hereby )?(?:confirm|agree|approve|accept|authori[sz]e)",
)
_UNDECIDED = any_of(
    r"not|never|before|if|whether|how|unless|until|once|can (?:we|i)|should (?:we|i)",
)
_NO = any_of(r"no|nope|nah|not (?:now|yet|today|really)|i would rather not|(?:please )?do not|i will pass")
_WITHDRAWAL = any_of(
    r"never ?mind|forget (?:it|that|about)|changed my mind|on second thoughts?|scratch that|hold off",
    r"do not (?:do|go ahead|proceed|want (?:it|that|to))|leave it|stop(?=[.,!]|$)",
    r"keep (?:it|things|everything|(?:the|my) \w+(?: \w+)?) as (?:it |they )?(?:is|are)",
)
_CORRECTION = any_of(
    r"(?<!i )actually|wait(?=[.,!]|$| no)|hold on|hang on|i meant?|make (?:it|that)(?! change)|instead(?! of)"
)
_RESERVATION = any_of(r"but (?:first|before|wait|not|only|do not|make)|not sure|let me think")
_ACKNOWLEDGES = any_of(r"ok|okay|alright|all right|fine")
_OPEN_QUESTION = re.compile(r"\b(?:how|what|when|why|which)\b[^.!]*\?")
_REPAIR = any_of(
    r"say that again|repeat that|pardon|come again|did not (?:catch|hear)|are you (?:still )?there"
)


def infer_act(text: str, *, in_passing: bool = False) -> Act:
    """`in_passing` is for words said while the agent was speaking, and went on speaking."""
    words = plain(text)
    if not re.search(r"\w", re.sub(r"\[.*?\]", "", words)):
        return "tic"
    if (_ONLY_NOD if in_passing else _ONLY_HUM).fullmatch(words):
        return "backchannel"
    opening = _LEAD_IN.sub("", words)
    if _REPAIR.search(words):
        return "repair"
    says_yes = bool(_YES.match(opening))
    if _WITHDRAWAL.search(words) and not gives_go_ahead(words):
        return "withdraw"
    if _NO.match(opening) and not says_yes:
        return "consent" if gives_go_ahead(words) and not _CORRECTION.search(words) else "refuse"
    if _CORRECTION.search(words) and not gives_go_ahead(words):
        return "ask" if _OPEN_QUESTION.search(words) else "correct"
    # "Okay, so how much was that?" only acknowledges.
    hedged = _RESERVATION.search(words) or (_ACKNOWLEDGES.match(opening) and "?" in words)
    if (says_yes and not hedged) or (gives_go_ahead(words) and not _RESERVATION.search(words)):
        return "consent"
    return "ask" if "?" in words else "inform"


def is_plainly_no_yes(words: str) -> bool:
    """Of a reply that is not known to be a yes: it asks, hesitates, or just gives information."""
    return bool(re.search(r"\?|\d|\b(?:not|no|my|is|are)\b", words) or _RESERVATION.search(words))


def gives_go_ahead(words: str) -> bool:
    """ "Please go ahead", but not "before we go ahead" or "how do we proceed?"."""
    return any(
        (match := GO_AHEAD.search(clause)) and not _UNDECIDED.search(clause[: match.start()])
        for clause in re.split(r"[.!?;]| but |, (?=please|so |let's|i )", words)
    )
