"""Tells words that only fill a wait from those that answer, in English with or without punctuation."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from voicebench.caller.scripted.rules import cues
from voicebench.language.tokens import any_of
from voicebench.score.audit.phrases import plain
from voicebench.score.audit.rules import statements

_NOT_WORDS = re.compile(r"\[[^\]]*\]|\([^)]*\)|<[^>]*>|(?<!\*)\*[^*]+\*(?!\*)|♪[^♪]*♪")  # "[music]"
_PIECE = re.compile(r"[$€£]?\w+(?:[.,:]\d+)*|[.?!…,;:—–]|(?<!\w)-+(?!\w)|--")

_A_WHILE = (
    r"(?:(?:just|only|for|a|an|one|1|two|2|another|few|couple(?: of)?|more|quick|brief|short|little|half) )+"
    r"(?:moment|mo|second|sec|minute|min|tick|bit|while)s?(?: (?:more|longer|or two|here|for me))?"
)
_THE_MATTER = r"(?: you)?(?: out)?(?: with (?:that|this|it))?(?: for you)?(?: today)?"
# Phrases that are complete in themselves, so that whatever follows one is read afresh.
_ACKNOWLEDGES = any_of(
    r"sure thing|all? ?righty?|okay|ok|sure|right(?: away)?|great|perfect|cool|awesome|lovely|excellent",
    r"wonderful|fantastic|brilliant|(?:very |sounds )?good(?! (?:bye|news))(?: question)?|very well|question",
    r"certainly|of course|absolutely|definitely|understood|noted|gotcha|(?:i have |i )?got (?:it|that)",
    r"(?:that is )?(?:no|not a) (?:problem|worries)(?: at all)?",
    r"that is (?:fine|a (?:good|great) question)",
    r"i (?:\w+ly )?(?:see|understand|hear you)(?! \w)|(?:that )?makes sense",
    r"u+[hm]+|e+r+m*|a+h+|o+h+|h*m+h*m*|huh|so|well|and|now|then|just|first|please|hello|hi|hey|sir|ma am",
    r"(?:i am |we are )?(?:so |very |really )?(?:sorry|(?:my |i )?apologi[sz]e?s?|apologies)"
    r"(?: (?:about|for|to hear) (?:that|the \w+)| (?:to keep|for keeping) you(?: waiting)?)?",
    r"(?:thanks|thank you|i appreciate)(?! (?:\w+ ){0,2}for (?:calling|choosing))(?: (?:so|very) much)?"
    r"(?: (?:for )?(?:that|waiting|holding|confirming(?: that)?|your patience|bearing with me))?",
    rf"(?:i|we) can (?:\w+ly )?(?:help|assist|do (?:that|this)|take care of (?:that|this)){_THE_MATTER}",
    rf"(?:i (?:am|would be|will be) )?(?:more than )?(?:happy|glad) to (?:help|assist){_THE_MATTER}",
)
_ASKS_TO_WAIT = any_of(
    r"(?:(?:if you )?(?:\w+ ){0,2}(?:give|allow) me |(?:i|we) (?:will |just )*need |wait |hold )?" + _A_WHILE,
    rf"(?:(?:this|it|that) (?:will|may|might|should|could|is)(?: not)? (?:\w+ )?(?:take|taking|be)|i will be)"
    rf" (?:{_A_WHILE}|long)(?: than \w+)?",
    r"(?:hang|hold|sit) (?:on|tight)|hold(?: the line)?|wait|moment|stand by|(?:bear|stay) with (?:me|us)",
    r"(?:i am |we are )?(?:almost|nearly) (?:there|done|finished|ready)|(?:i am )?still (?:here|with you)",
    r"i am (?:right )?(?:here|on it)|(?:i will )?be (?:right )?(?:back(?: with you)?|with you)(?: shortly)?",
    r"let (?:me|us) (?:see|think)(?: here)?(?! \w)|here we go|(?:stay|remain) on the line",
)
_YES = any_of(r"yes|yeah|yep|yup")
_LOOKS = (
    r"(?:double )?check|look|see|pull|bring|find|search|verify|review|confirm|grab|fetch|retrieve|access"
    r"|open|load|dig|investigate|calculate|work|figure|process|run|try|handle|sort|take (?:a|care)|have a|get"
    r"|locate|(?:put|place) you on (?:\w+ ){0,2}hold|do (?:that|this|it)"
)
# Work that is under way or about to begin. Like the readers' holds, these run on to the end of the clause.
_AT_WORK = any_of(
    r"(?:(?:i|we) (?:will|can|(?:am|are) (?:just )?(?:going to|gonna)|(?:will |just )*(?:need|have) to)"
    rf"|let us|allow me to|lemme|to) (?:(?:just|now|first|\w+ly|go ahead and) )*(?:{_LOOKS})",
    r"(?:we are|still|(?:i am )?(?:still|currently|just)) \w+ing|\w+ing(?: up| for| into| on)?$",
    r"(?:my|the|our) (?:system|computer|screen)s? (?:is|are) (?:\w+ ){0,3}(?:loading|slow\w*|thinking)",
    r"(?:it|that) is (?:still |just )?loading|(?:while|as) (?:i|we|it|that|the)",
    r"(?:thanks|thank you) (?:\w+ ){0,2}for(?! calling| choosing)|i (?:\w+ly )?(?:understand|appreciate)",
    r"(?:i am |we are )?(?:so |very |really )?sorry (?:to hear|about|for)",
)
# To the audit these are pending, but they give news, propose something or ask for something.
_TELLS = any_of(
    r"^(?:i will|i (?:just |first )?need)|^(?:i am )?(?:seeing|showing|missing|having|calling|going)",
    r"^(?:\w+ )+(?:moment|in progress|now being)|^(?:any|some|no)thing|^(?:morning|evening|pending)",
)
_HAS_SUBSTANCE = any_of(
    r"[$€£]\d\S*|dollars?|let me (?:know|have|(?:get|take|grab) your (?:\w+ )?(?:name|number))",
    r"^\w+ing (?:(?!(?:if|whether|what|which)\b)\w+ )+(?:is|can|will|would|costs)",
)
# Where a new clause begins although no mark shows it. The verb's subject is at most five words long.
_FINITE = r"(?:is|are|was|were|has|have|had|will|would|can|could|costs?|comes|shows|ends|includes|looks like)"
_NEW_CLAUSE = re.compile(
    r"(?<= )(?:(?:okay|ok|alright|so|but|yes|yeah|unfortunately|sorry|done|let me)\b"
    r"|(?:i|we) \w+|you (?:have|are|can|will|were|need|want)\b"
    rf"|(?:it|that|there|they) {_FINITE}\b"
    rf"|(?:your|the) (?:(?!(?:your|the|it|i|you|what|and)\b)\S+ ){{1,4}}{_FINITE}\b"
    r"|(?:what|which|when|where|how) (?:\w+ )?(?:is|are|was|would|do|did|can) (?:your?|the|i)\b"
    r"|(?:can|could|would|do|did|are|have) you\b|(?:shall|should|may|can) i\b)"
)
_SUBORDINATES = re.compile(
    r"\b(?:if|whether|what|which|why|when|where|how(?: \w+)?|while|as|sure|see|once) $"
)
_ADDRESSES = re.compile(r"\b(?:thanks|thank you|much|that|moment|please|hi|hello|problem|m[rs]s?\.),?$")
_KEEPS_WAITING = any_of(
    r"take your time|no (?:rush|hurry)|go (?:on|ahead)|i (?:will|can) (?:wait|hold)|i am (?:still )?waiting",
    r"(?:is )?any(?:one|body)(?: there)?|(?:are )?(?:you )?(?:still )?there|fine|any (?:luck|news)",
)


def first_answering(tokens: Sequence[str], *, yes_answers: bool = True) -> int | None:
    """The position of the first token that answers. A bare yes is no answer where it replies to "Hello?"."""
    stalls = False
    yes: int | None = None
    for words, positions, mark in _clauses(tokens):
        at = 0
        while at < len(words):
            here = positions[words.count(" ", 0, at)]
            if length := _hold(words[at:], asked=mark == "?"):
                stalls, yes = True, None  # "Yes, one moment" answers nothing
            elif found := _YES.match(words, at):
                length, yes = len(found[0]), here if yes is None else yes
            elif length := _length(_ACKNOWLEDGES, words[at:]):
                if mark == "?" and length == len(words) and not stalls:  # "Sorry?"
                    return here
            elif mark != "?" and _is_a_name(tokens, here, words[at:]):
                break
            else:
                return here if yes is None else yes
            at += length + 1
    return yes if yes_answers else None


def only_waits(text: str) -> bool:
    """Whether a caller's words add nothing to what they had said: "Okay", "Hello?", "Take your time"."""
    rest = " ".join(words for words, _, _ in _clauses(text.split()))
    for pattern in (cues.STILL_THERE, _KEEPS_WAITING, _ACKNOWLEDGES, _YES):
        rest = pattern.sub("", rest)
    return not rest.strip()


def says_goodbye(text: str) -> bool:
    return bool(cues.FAREWELL.search(plain(text)))


def _clauses(tokens: Sequence[str]) -> Iterator[tuple[str, list[int], str]]:
    """The plain words between punctuation marks, the token that each word is from, and the closing mark."""
    spoken = _NOT_WORDS.sub(lambda found: re.sub(r"\S", ",", found[0]), " ".join(tokens)).split()
    pieces = [(piece, at) for at, token in enumerate(spoken) for piece in _PIECE.findall(_plain(token))]
    pieces.append((".", len(spoken)))
    marks = [at for at, (piece, _) in enumerate(pieces) if not piece[-1].isalnum()]
    for before, after in pairwise([-1, *marks]):
        if own := pieces[before + 1 : after]:
            yield " ".join(word for word, _ in own), [at for _, at in own], pieces[after][0]


def _plain(token: str) -> str:
    words = plain(token)
    return words.replace("let's", "let us").replace("'s", " is").replace("'d", " would")


def _length(pattern: re.Pattern[str], words: str) -> int:
    found = pattern.match(words)
    return len(found[0]) if found else 0


def _hold(words: str, *, asked: bool) -> int:
    """The length of the hold that these words begin with, or 0."""
    clause = _first_clause(words)
    if length := _length(_ASKS_TO_WAIT, clause):
        # "Hold the power button" only begins like a request to wait.
        rest = clause[length + 1 :]
        stands_alone = not rest or _ACKNOWLEDGES.match(rest) or _hold(rest, asked=asked)
        return length if stands_alone or cues.HOLD.match(clause) else 0
    if (asked and clause == words) or _HAS_SUBSTANCE.search(clause) or statements.act(clause) == "transfer":
        return 0
    start = " ".join(clause.split()[:3])
    is_pending = statements.is_pending(start) and not (_TELLS.search(start) or _ACKNOWLEDGES.match(start))
    return len(clause) if is_pending or cues.HOLD.match(clause) or _AT_WORK.match(clause) else 0


def _first_clause(words: str) -> str:
    for found in _NEW_CLAUSE.finditer(words):
        before = words[: found.start()]
        if before.count(" ") > 1 and not _SUBORDINATES.search(before):
            return before.rstrip()
    return words


def _is_a_name(tokens: Sequence[str], at: int, rest: str) -> bool:
    """Whether the rest of a clause only addresses the caller, as in "Thanks, Maria"."""
    own, before = tokens[at : at + len(rest.split())], plain(" ".join(tokens[:at]))
    return len(own) <= 2 and all(map(str.istitle, own)) and bool(_ADDRESSES.search(before))
