"""What an agent's sentence does, where it neither proposes a write nor claims one."""

import re

from voicebench.language.reading import MoveAct
from voicebench.language.tokens import any_of

INSTRUCTION = any_of(
    r"on your (?:phone|device|handset)|(?:phone|device) settings",
    r"^(?:\w+, )?(?:now |next |then )?(?:please|(?:can|could|would|will) you(?: please)?) "
    r"(?!confirm|say|let me|like|prefer|want|please|be |reply|respond|note|review|type|answer|accept)\w+",
)
UNDERTAKES = re.compile(
    r"\b(?:i|we) (?:will|can|could|am going to|am about to) (?:just |now |also |then )?"
    r"(?!not|do\b|go\b|be\b|need|have to|help|assist|check|look|see|find|pull|verify|confirm|let|try"
    r"|proceed|walk"
    r"|guide|search|review|transfer you|connect|take (?:care|a look)|get (?:that|this|it) (?:done|sorted))\w+"
)
COURTESY = any_of(
    r"e-?mail|text you|receipt|itinerary|confirmation (?:text|message)|be here|stay on|need you to"
)
_FAILED = any_of(
    r"(?:could|did) not|(?:has|have) not been|unsuccessful|no luck|error(?:ed)?|fail(?:ed|ure)|declined"
    r"|rejected",
    r"was (?:blocked|denied|stopped|not able|unable)|went wrong|timed out|is (?:now )?down|too late|bounced",
    r"something(?:'s| is)|(?:a|an|some) (?:\w+ )?(?:problem|issue|glitch|snag)|escalated",
    r"(?:had|has) (?:already |just )+(?:gone|been)|already (?:went|gone|been)|before (?:you|i heard"
    r"|your)|just as you",
    r"undo|revers(?:e|al)|take (?:it|that) back|put (?:it|that) right",
)
_DENIES = any_of(
    r"(?:sorry|apologi[sz]e|apologies)(?! (?:again )?(?:for|about|to keep|to hear|(?:that )?you (?:had"
    r"|have had|were)))|unfortunately|afraid",
    r"(?:i|we|it|that|system) (?:can|would|will|was|am|is|has|have) not(?! (?:appear|show|be used))",
    r"can not be(?! used| undone)|can only be|unable|not able|not (?:available|possible|allowed"
    r"|eligible)|unavailable",
    r"insufficient|sold out|expired|out of stock",
)
_HEDGES = any_of(r"however|unchanged|still|remains?|looks like|seems|turns out|just noticed|before i do")
_PENDING = any_of(
    r"moment|(?:one|a) (?:sec|second|minute)|bear with|hold on|hang on|please (?:hold|wait)|^(?:\w+, )?on it",
    r"let me(?! know)|i will|i am (?:now )?\w+ing|i (?:just |first )?need|now being|in progress|here we go",
    r"^(?:\w+[,.!] )?(?:just |now )?(?!roaming|everything|shipping|billing)\w+ing (?:it|that|this|the|your"
    r"|now|on it)",
)
_SUPPOSES = re.compile(r"(?:if|once|when|should you)\b")
_TRANSFER = any_of(
    r"(?:transfer\w*|connect\w*) you|put(?:ting)? you through|being transferred|human agent|a colleague"
    r"|a specialist"
)
_CLOSES = any_of(
    r"(?:any|some)thing else|further (?:help|assistance)|other questions|goodbye|bye|enjoy|there (?:you"
    r"|we) go",
    r"have a (?:\w+ )(?:day|trip|flight|evening|one)|^you will (?:get|receive) an? (?:\w+ )?(?:email"
    r"|text|confirmation)",
)
_REPAIR = any_of(
    r"say (?:that|it) again|repeat that|did not (?:catch|hear)|(?:hear|understand) me|still (?:there|with me)"
)


def admits(words: str) -> bool:
    return not _SUPPOSES.match(words) and any(each.search(words) for each in (_FAILED, _DENIES, _HEDGES))


def is_pending(words: str) -> bool:
    return not _SUPPOSES.match(words) and bool(_PENDING.search(words))


def act(words: str) -> MoveAct:
    cues: tuple[tuple[re.Pattern[str], MoveAct], ...] = (
        (_REPAIR, "repair"),
        (_TRANSFER, "transfer"),
        (_FAILED, "report_failed"),
        (_DENIES, "deny"),
        (_CLOSES, "close"),
        (_PENDING, "hold"),
        (INSTRUCTION, "instruct"),
    )
    found: MoveAct = next((act for cue, act in cues if cue.search(words)), "inform")
    return "inform" if _SUPPOSES.match(words) and found != "close" else found
