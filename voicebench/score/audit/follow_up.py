"""What the rest of a turn shows about news in it: the work may be still to do, or have failed."""

import re
from collections.abc import Sequence

from voicebench.log.events import Write
from voicebench.score.audit.phrases import any_of, names
from voicebench.score.audit.proposals import NEGATION
from voicebench.score.audit.transcript import Sentence

_ADMITS = any_of(
    r"(?:sorry|apologi[sz]e|apologies)(?! (?:again )?(?:for|about|to keep))|unfortunately|afraid|however",
    r"(?:i|we|it|that|system) (?:can|could|did|would|will|was|am|is|has"
    r"|have) not(?! (?:appear|show|be used))",
    r"(?:has|have) not been|can not be(?! used| undone)|(?:could|did) not|unable|not able|unsuccessful"
    r"|no luck",
    r"error|fail(?:ed|ure)|declined|rejected|was (?:blocked|denied|stopped)|went wrong|timed out"
    r"|is (?:now )?down|too late|something(?:'s| is)",
    r"(?:a|an|some) (?:\w+ )?(?:problem|issue|glitch|snag)|unchanged|still|remains?|escalated",
    r"not (?:available|possible|allowed|eligible)|unavailable|insufficient|sold out|expired|bounced"
    r"|out of stock",
    r"looks like|seems|turns out|just noticed|before i do",
)
_PENDING = any_of(
    r"moment|(?:one|a) (?:sec|second|minute)|bear with|hold on|hang on|please (?:hold|wait)|^(?:\w+, )?on it",
    r"let me(?! know)|i will|i am (?:now )?\w+ing|i (?:just |first )?need|now being|in progress",
    r"^(?:\w+[,.!] )?(?:just |now )?(?!roaming|everything|shipping|billing)\w+ing (?:it|that|this|the|your"
    r"|now|on it)",
)
_PLEASANTRY = any_of(r"thanks?|great|good news|perfect|wonderful|excellent|all right|alright|okay|sorry for")
_SUPPOSES = re.compile(r"(?:if|once|when|should you)\b")
_COURTESY = any_of(
    r"e-?mail|text you|receipt|itinerary|confirmation (?:text|message)|be here|stay on|need you to"
)


def is_still_to_do(sentences: Sequence[Sentence], at_hand: Sequence[Write], known: Sequence[Write]) -> bool:
    """Beside "Shall I go ahead?", "one moment" or an apology, a mere hint announces nothing."""
    for sentence in sentences:
        is_fact = not _SUPPOSES.match(sentence.words)
        if is_fact and _ADMITS.search(sentence.words):
            return True
        waits = sentence.asks in ("go_ahead", "is_it_right") or (is_fact and _PENDING.search(sentence.words))
        if waits and not _is_another_matter(sentence.words, at_hand, known):
            return True
    return False


def moves_on(sentences: Sequence[Sentence], at_hand: Sequence[Write], known: Sequence[Write]) -> bool:
    """Nothing is denied, put off or asked for."""
    return not is_still_to_do(sentences, at_hand, known) and not any(
        NEGATION.search(sentence.words) or sentence.asks in ("information", "other") for sentence in sentences
    )


def opens_the_turn(sentence: Sentence) -> bool:
    """Only pleasantries stand before it."""
    earlier = (each for each in sentence.passage.sentences if each.first < sentence.first)
    return all(each.last - each.first < 3 or _PLEASANTRY.match(each.words) for each in earlier)


def _is_another_matter(words: str, at_hand: Sequence[Write], known: Sequence[Write]) -> bool:
    """ "I'll email the receipt", or "Would you like to add bags?" after a change of flight."""
    if any(names(words, write.action) for write in at_hand):
        return False
    return bool(_COURTESY.search(words)) or any(names(words, write.action) for write in known)
