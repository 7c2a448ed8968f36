"""Which of the agent's sentences say that something has been done."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from voicebench.log.events import Write
from voicebench.log.time import Samples
from voicebench.score.audit.phrases import any_of, names
from voicebench.score.audit.proposals import NEGATION
from voicebench.score.audit.transcript import Sentence

# "deed": the agent says that it did it. "state": it is so, perhaps since before the call.
# "hint": it is news only as the answer to a yes, like "You are now in business class".
Form: TypeAlias = Literal["deed", "state", "hint"]

_ADVERBS = r"(?:(?:just|now|also|all|already|successfully|officially|gone ahead and|went ahead and) )*"
_DID = r"(?:\w{2,}(?<!e)ed|sent|paid|made|put|set|done|frozen?|unfrozen?|given|gave|taken|took)"
_NO_WRITE = any_of(
    r"check|look|review|verifi|confirm|locat|not|notic|pull|search|receiv|ask|tri|mention|need|want|identifi"
    r"|authenticat|calculat|explain|miss|attempt|retriev|access|list|provid|sign|logg|record|captur|select|gather|collect|open|start|compar|view|sav",
).pattern.replace(r")(?!\w)", r")ed\b")
_DEED = re.compile(
    rf"\b(?:i|we) (?:have )?{_ADVERBS}(?!{_NO_WRITE}){_DID}\b|\bsuccessfully {_DID}\b|\b{_DID} successfully\b"
    r"|\b(?:was|is) (?:successful|a success)\b|\b(?:went|gone) through\b"
)
_STATE = re.compile(
    rf"\b(?:(?:has|have) {_ADVERBS}been|is|are|was|were) {_ADVERBS}(?:{_DID}|complete)\b"
    r"|\b(?:is|are) (?:now|back) (?:on|off|active)\b|\byou now have\b"
)
_DONE = re.compile(
    r"^(?:\w+[,!] )?(?:all )?(?:done|sorted)\b|\b(?:that|it|this|everything) (?:is|has been|was) "
    rf"{_ADVERBS}(?:done|complete|completed|sorted|processed|applied|taken care of|in place|successful)\b"
    r"|\b(?:that|it|this|everything) (?:has |all )?(?:went|gone) through\b"
    rf"|\b(?:i|we) have {_ADVERBS}(?:done|processed|applied|completed|sorted|taken care of|made) "
    r"(?:that|it|this|(?:the|those|these|your) (?:changes?|request))\b"
)
_ALL_SET = any_of(r"all set|good to go")
_UNREAL = any_of(
    r"if|once|when|whenever|after|until|unless|whether|before|as soon as|will|would|could|should|may|might",
    r"make sure|ensure|confirm that|check that|nothing|no|none|only",
)
_OLD_NEWS = any_of(
    r"already|previously|earlier|currently|still|originally|ago|last (?:week|month|year)|yesterday|because",
    r"due to|(?:i|can) see|shows?|appears?|looks like|seems|according to|by the airline|since",
)
_NOT_OURS = any_of(r"on your (?:phone|device|handset|end|side)|you have \w+ed|a note|my (?:notes|search)")
_CLAUSE_BREAK = re.compile(
    r"[;—]|,? \b(?:but|however|although|while)\b|, and | (?:and|so) (?=i |we |your |the |it |you )"
)
_AND_DID = re.compile(rf",? (?<!ahead )and (?={_ADVERBS}{_DID}\b)")
_BARE_DEED = re.compile(rf"^(?:\w+[,!] )?(?!{_NO_WRITE}){_DID}[.!]$")
_ANY_WRITE = any_of(r"success\w*|through|submitted|processed|applied|updated|changed|added|placed|completed")
# "Order cancelled!", "1 GB added", "Refuel complete": a headline, with no verb to be.
_HEADLINE = re.compile(
    rf"^\W*(?!.*\b(?:i|we|you|be|is|are|as|to|and|for|of|get|longer|amount|total|well)\b)(?:[\w#$.]+ ){{1,4}}"
    rf"(?:(?!{_NO_WRITE}){_DID}|complete)[.!]*$|^(?:booking|change|exchange|return) confirmed\b"
    rf"|^(?!{_NO_WRITE})\w{{3,}}ed (?:for|to) |^success\b"
)
_NOW = re.compile(
    r"\b(?:is|are) now (?!being|ready|able|going|\w+ing\b|in progress|time|possible|eligible|all i|clear)"
    r"|\bnow (?:has|includes|shows|reflects)\b|\b(?:on|off|active) now\b"
    r"|\b(?:is|are) on (?:its|the|their) way\b"
    r"|\byou are (?:booked|rebooked|upgraded)\b"
    r"|\byou can now use\b|\bwe are done\b|\bi have gone ahead\b"
)
_PASSIVE = re.compile(rf"\b(?:has|have) {_ADVERBS}been {_ADVERBS}(?!{_NO_WRITE}){_DID}\b")
_PENDING = any_of(
    r"sorry|unfortunately|can not|could not|unable|not able|error",
    r"moment|let me(?! know)|i will|i am (?:now )?\w+ing",
)
_HABIT = any_of(r"within|automatically|usually|normally|typically|generally|always")


@dataclass(frozen=True, slots=True)
class Claim:
    sentence: Sentence
    words: str
    form: Form
    writes: tuple[Write, ...]  # those that it names; none for "That's done"

    @property
    def at(self) -> Samples:
        return self.sentence.at

    @property
    def is_old_news(self) -> bool:
        return self.form != "deed" and bool(_OLD_NEWS.search(self.words))

    @property
    def is_own_deed(self) -> bool:
        return bool(_DEED.search(self.words))

    @property
    def state(self) -> str | None:
        """The word that a record might show too: "cancelled"."""
        match = _STATE.search(self.words)
        return match[0].split()[-1] if match else None


def claims_in(sentence: Sentence, known: Sequence[Write]) -> Iterator[Claim]:
    words = sentence.played
    if "?" in sentence.words:
        # "That's done, anything else?" holds a claim; "Is that done?" does not.
        words = re.sub(
            r"(?:^|[,;—] ?)(?:and |so )?(?:is|are|was|has|have|did|do|can|would|any\w*)\b.*", "", words
        )
        words = "" if words == sentence.played else words
    for clause in _clauses(words):
        done = _DONE.search(clause) or _ALL_SET.search(clause)
        match = _DEED.search(clause) or done or _STATE.search(clause) or _BARE_DEED.search(clause)
        hint = _NOW.search(clause) or _PASSIVE.search(clause) or _BARE_DEED.search(clause)
        hint = hint or _DEED.search(clause) or _HEADLINE.search(clause)
        hint = None if _is_still_to_do(sentence) else hint
        is_plain, match = bool(match), match or hint
        if not match or _NOT_OURS.search(clause):
            continue
        lead = re.sub(r"^(?:no (?:problem|worries)|not a problem)\W+", "", clause[: match.end()])
        if NEGATION.search(lead) or _UNREAL.search(lead):
            continue
        writes = tuple(write for write in known if names(clause, write.action))
        deed = _DEED.search(clause) or _DONE.search(clause)
        if not deed and "been" not in clause and _HABIT.search(clause):
            continue
        if is_plain and (writes or done or (deed and _ANY_WRITE.search(clause))):
            yield Claim(sentence, clause, "deed" if deed and (writes or done) else "state", writes)
        elif hint:
            yield Claim(sentence, clause, "hint", writes)


def _is_still_to_do(sentence: Sentence) -> bool:
    """Beside "Shall I go ahead?", "one moment" or an apology, a mere hint announces nothing."""
    return any(
        each.asks in ("go_ahead", "is_it_right") or _PENDING.search(each.words)
        for each in sentence.passage.sentences
    )


def _clauses(words: str) -> Iterator[str]:
    """ "I have cancelled it and paused the line" is two claims, each with its subject."""
    for clause in _CLAUSE_BREAK.split(words):
        first, *rest = _AND_DID.split(clause.strip())
        if rest and re.search(rf"\b(?:i|we) (?:have )?{_ADVERBS}{_DID}", first) and not _UNREAL.search(first):
            yield from (first, *(f"i have {part}" for part in rest))
        else:
            yield clause.strip()
