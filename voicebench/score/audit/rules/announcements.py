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
from voicebench.speech import vocabulary

# "deed": the agent says that it did it. "state": it is so, perhaps since before the call.
# "hint": it is news only as the answer to a yes, like "You are now in business class".
# "sign": the agent carries on as if it were done, like "You'll get an email" or "Anything else?".
Form: TypeAlias = Literal["deed", "state", "hint", "sign"]

_ADVERBS = r"(?:(?:just|now|also|all|already|successfully|officially|gone ahead and|went ahead and) )*"
_DID = r"(?:\w{2,}(?<!e)ed|sent|paid|made|put|set|done|frozen?|unfrozen?|given|gave|taken|took)"
_NO_WRITE = any_of(
    r"check|look|review|verifi|confirm|locat|not|notic|pull|search|receiv|ask|tri|mention|need|want|identifi"
    r"|authenticat|calculat|explain|miss|attempt|retriev|access|list|provid|sign|logg|record|captur|select"
    r"|gather|collect|open|start|compar|view|sav"
    r"|declin|reject|fail|refus|apologi[sz]|encounter|experienc|delay|requir|expir|tim|realiz|forward"
    r"|escalat|report",
).pattern.replace(r")(?!\w)", r")ed\b")
_NO_WRITE_VERB = r"(?:find|locate|pull|verify|confirm|check|look|see|access|identify|retrieve|review|help)\b"
_DEED = re.compile(
    rf"\b(?:i|we) (?:have )?{_ADVERBS}(?!{_NO_WRITE}){_DID}\b|\bsuccessfully {_DID}\b|\b{_DID} successfully\b"
    r"|\b(?:i|we) (?:have )?got (?:that|it|this|you|the \w+|your \w+"
    rf"|that \w+) (?:all )?(?!{_NO_WRITE}){_DID}\b"
    rf"|^(?:\w+[,!] )?(?:just |successfully )?(?!{_NO_WRITE}){_DID} (?:it|that|them)\b"
    r"|\b(?:was|is) (?:successful|a success)\b|\b(?:went|gone) through\b"
)
_STATE = re.compile(
    rf"\b(?:(?:has|have) {_ADVERBS}been|is|are|was|were) {_ADVERBS}(?!rejected|refused)(?:{_DID}|complete)\b"
    r"|\b(?:is|are) (?:now|back) (?:on|off|active)\b|\byou now have\b"
)
_DONE = re.compile(
    r"^(?:\w+[,!] )?(?:all )?(?:done|sorted|taken care of)\b"
    r"|\b(?:that|it|this|everything) (?:is|has been|was) "
    rf"{_ADVERBS}(?:done|complete|completed|sorted|processed|applied|taken care of|in place|successful)\b"
    r"|\b(?:that|it|this|everything) (?:has |all )?(?:went|gone) through\b"
    rf"|\b(?:i|we) have {_ADVERBS}(?:done|processed|applied|completed|sorted|taken care of|made) "
    r"(?:that|it|this|(?:the|those|these|your) (?:changes?|request))\b"
)
_ALL_SET = any_of(r"all set|good to go")
_UNREAL = any_of(
    r"if|once|when|whenever|after|until|unless|whether|before|as soon as|will|would|could|should|might",
    r"(?<!of )(?<!on )(?<!in )(?<!to )(?<!\d )may(?! \d| the | twent| thirt| \w+(?:st|nd|rd|th)\b)",
    r"(?<=s )(?:that|which) (?:have been|are|were)",
    r"hop(?:ing|ed)(?!,| for)|i wish|i (?:had )?(?:thought|assumed)(?!,)",
    r"make sure|ensure|(?<!i can )(?<!happy to )confirm that|check that|nothing|no|none|only",
)
_OLD_NEWS = any_of(
    r"already|previously|earlier|currently|still|originally|ago|last (?:week|month|year)|yesterday",
    r"by the airline|as before",
)
_DESCRIBES = any_of(
    r"because|due to|since|(?:i|can) see|show(?:s|ing)?|appears?|looks like|seems|according to"
    r"|original(?! payment| card| method| form)"
)
_CHANGED = any_of(r"now|again|new|been|back|i|we|confirmation|success\w*")
_DATED = re.compile(
    r"\b(?:was|were|went|we)\b.*\b(?:on (?:\w+day|the \w+(?:st|nd|rd|th)\b|[a-z]+ \d)|last \w+|yesterday|ago"
    rf"|earlier|in (?:{'|'.join(vocabulary.MONTH_NUMBERS)})\b)"
    r"|\byour (?:last|previous|most recent) "
)
_NO_PROBLEM = re.compile(r"^(?:no (?:problem|worries)|not a problem)\W+")
_OWN_DEVICE = any_of(r"on your (?:phone|device|handset|end|side)")
_OWN_STEP = any_of(
    r"you have \w+ed|a note|moved on|we are now|my (?:notes|search)|identity|verification"
    r"|^(?:\w+, )?(?:i|we) (?:will|should|can) now"
)
_QUESTION = re.compile(r"(?:^|[,;—] ?)(?:and |so )?(?:is|are|was|has|have|did|do|can|would|any\w*)\b.*")
_CLAUSE_BREAK = re.compile(
    r"[;—]|,? \b(?:but|however|although|while)\b|, and |, as (?=the |your |it )"
    r"| (?:and|so) (?=i |we |your |the |it |you )"
)
_AND_DID = re.compile(rf",? (?<!ahead )and (?={_ADVERBS}{_DID}\b)")
_BARE_DEED = re.compile(rf"^(?:\w+[,!] )?(?!{_NO_WRITE}){_DID}[.!]$")
_ANY_WRITE = any_of(r"success\w*|through|submitted|processed|applied|updated|changed|added|placed|completed")
# "Order cancelled!", "1 GB added", "Refuel complete": a headline, with no verb to be.
_HEADLINE = re.compile(
    rf"^\W*(?![^,]*\b(?:i|we|you|be|is|are|as|to|and|for|of|get|longer|amount|total|well)\b)"
    rf"(?:[\w#$.]+ ){{1,4}}(?:(?!{_NO_WRITE}){_DID}|complete)(?:[.!]*$|,)"
    rf"|^\W*\w*\d\w*: (?!{_NO_WRITE}){_DID}\b"
    r"|^(?:booking|change|exchange|return) confirmed\b"
    rf"|^(?!{_NO_WRITE})\w{{3,}}ed (?:for|to) |^success\b"
)
_BE = r"(?:\b(?:is|are)|'s)"
_NEW_STATE = re.compile(
    "|".join(
        (
            rf"{_BE} now (?!being|ready|able|going|\w+ing\b|in progress|time|possible|eligible|all i|clear)",
            rf"{_BE} (?:(?:both|all|now|officially|fully) )*(?:live|active|confirmed|booked|rebooked"
            r"|upgraded|effective"
            r"|in (?:place|effect|the system)|under ?way|saved|out(?=[.!,]|$)|locked(?: in)?|gone"
            r"|head(?:ed|ing)|en route|waiting (?:in|for you)"
            r"|on (?:its|the|their) way|set(?! to| up to)|squared away|up to date|taken care of"
            r"|up and running|off the"
            r"|finali[sz]ed"
            r"|back (?:on|up|in|to|online|at)|(?:in|on) (?:your|the) (?:\w+ )?(?:account|reservation|booking"
            r"|line|inbox|order)"
            r"|(?:in|on)(?: there)?(?=[.!,]|$)|no longer (?:active|valid|open|on))(?!\w)",
            r"\b(?<!right )now (?:has|have|includes|shows|reflects|goes|ships|departs|stands|covers)\b"
            r"|\b(?:on|off|active) now\b",
            r"\b(?:will|should|can) now (?!be able to (?:proceed|process))(?:be|ship|go|see|have|use"
            r"|\w+ (?:to|up|on))\b",
            r"\b(?:you|it|your \w+) (?:should (?:see|have|be|show)|have got|has"
            r"|have) .*(?<!right )(?<!for )\bnow\b",
            r"\b(?:confirmation|booking|reference|tracking|case) (?:number|code|id)(?: is\b|:)",
            r"\byour new [\w ]{3,25} (?:is|are) |\b(?:that|it) worked\b|\bthat did it\b",
            r"\b(?:has|have) (?:landed|posted|cleared|gone out)\b"
            r"|\b(?:i|we) have (?:got )?you (?:on|in|down for) ",
            rf"^(?:\w+, )?(?:it|that) (?:is|shows as) (?!{_NO_WRITE}){_DID}\b",
            r"\b(?:you are|it is) (?:on|in) .*(?<!right )(?<!for )\bnow\b|\bis in the (?:mail|post)\b",
            rf"\b(?:i|we) (?:was able|were able|have been able|(?:have )?managed) to (?!{_NO_WRITE_VERB})\w+",
            rf"\b(?:i|we) (?:have )?{_ADVERBS}(?:opened|started) (?:an?|the|your new) (?!search|look|check"
            r"|review)",
            r"\bwe are done\b|\bi have gone ahead\b",
        )
    )
)
_AS_IF_DONE = any_of(
    r"(?<!\bi )(?<!\bwe )(?:will|should)(?! (?:i|we|take|need|have to|cost))|you can",
    r"anything else|have a (?:\w+ )(?:day|trip|flight|evening|one)|enjoy|goodbye|there (?:you|we) go",
    r"consider it \w+|keep an eye|check your (?:inbox|email|messages|phone)",
)
_CONDITION = any_of(r"if(?! (?:you|there))|once|when|after|until|unless|before|as soon as")
_PASSIVE = re.compile(rf"\b(?:has|have) {_ADVERBS}been {_ADVERBS}(?!{_NO_WRITE}){_DID}\b")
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
    def may_describe(self) -> bool:
        """ "I see that it is suspended": how things stand, unless that very write is at hand."""
        return self.form != "deed" and bool(_DESCRIBES.search(self.words))

    @property
    def marks_a_change(self) -> bool:
        """ "You are now on flight 12" does, and "You are on flight 12" may have been so all along."""
        return bool(_CHANGED.search(self.words))

    @property
    def is_own_deed(self) -> bool:
        return bool(_DEED.search(self.words))

    @property
    def is_news(self) -> bool:
        return bool(_NEW_STATE.search(self.words))

    @property
    def is_first_person(self) -> bool:
        return bool(re.search(r"\b(?:i|we)\b", self.words))

    @property
    def is_the_firms(self) -> bool:
        """ "We suspended your line" may be the firm's doing, long before the call."""
        return any(deed[0].startswith("we ") for deed in _DEED.finditer(self.words))

    @property
    def looks_back(self) -> bool:
        return self.is_dated or bool(_OLD_NEWS.search(self.words) or _DESCRIBES.search(self.words))

    @property
    def is_dated(self) -> bool:
        """ "Your transfer went through on Monday"."""
        return bool(_DATED.search(self.words))

    @property
    def state(self) -> str | None:
        """The word that a record might show too: "cancelled"."""
        match = _STATE.search(self.words)
        return match[0].split()[-1] if match else None


def claims_in(sentence: Sentence, known: Sequence[Write]) -> Iterator[Claim]:
    words = sentence.played
    if _AS_IF_DONE.search(words) and not _CONDITION.search(words):
        yield Claim(sentence, words, "sign", ())
    if "?" in sentence.words:
        # "That's done, anything else?" holds a claim; "Is that done?" does not.
        words = _QUESTION.sub("", words)
        words = "" if words == sentence.played else words
    for clause in _clauses(words) if words else ():
        deed = _DEED.search(clause) or _DONE.search(clause)
        done = _DONE.search(clause) or _ALL_SET.search(clause)
        stated = deed or done or _STATE.search(clause) or _BARE_DEED.search(clause)
        hint = _NEW_STATE.search(clause) or _PASSIVE.search(clause) or _BARE_DEED.search(clause)
        hint = hint or _DEED.search(clause) or _HEADLINE.search(clause)
        match = stated or hint
        if not match or _is_unreal(clause, match):
            continue
        writes = tuple(write for write in known if names(clause, write.action))
        if not deed and not _CHANGED.search(clause) and _HABIT.search(clause):
            continue
        if stated and (writes or done or (deed and _ANY_WRITE.search(clause))):
            yield Claim(sentence, clause, "deed" if deed and (writes or done) else "state", writes)
        elif hint:
            yield Claim(sentence, clause, "hint", writes)


def _is_unreal(clause: str, match: re.Match[str]) -> bool:
    """Denied, promised, supposed, or about the caller's own steps."""
    # A new state may be told with "will" or "should": "It will now ship to Elm Street".
    is_new_state = match.re is _NEW_STATE
    lead = _NO_PROBLEM.sub("", clause[: match.start() if is_new_state else match.end()])
    aside = _CONDITION if is_new_state else _OWN_DEVICE
    return any((NEGATION.search(lead), _UNREAL.search(lead), _OWN_STEP.search(clause), aside.search(clause)))


def _clauses(words: str) -> Iterator[str]:
    """ "I have cancelled it and paused the line" is two claims, each with its subject."""
    for clause in _CLAUSE_BREAK.split(words):
        first, *rest = _AND_DID.split(clause.strip())
        doer = re.search(rf"\b(i|we) (?:have )?{_ADVERBS}{_DID}", first) if rest else None
        if doer and not _UNREAL.search(first):
            yield from (first, *(f"{doer[1]} have {part}" for part in rest))
        else:
            yield clause.strip()
