"""Which of the agent's sentences say that something has been done."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from voicebench.language import vocabulary
from voicebench.language.reading import OTHER
from voicebench.language.tokens import any_of
from voicebench.language.values.typed import Span
from voicebench.score.audit.rules import statements
from voicebench.score.audit.rules.actions import NEGATION
from voicebench.score.audit.rules.context import Context
from voicebench.score.audit.text import Sentence

# "action": the agent says that it did it. "state": it is so, perhaps since before the call.
# "hint": it is news only as the answer to a yes, like "You are now on the Gold plan".
_Form: TypeAlias = Literal["action", "state", "hint"]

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
_AGENT_DID = re.compile(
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
    r"[;—]|,? \b(?:but|however|although|while)\b|, (?=so )|,? (?=because |since )|, and |, as (?=the "
    r"|your |it )"
    r"| (?:and|so) (?=i |we |your |the |it |you )"
)
_AND_DID = re.compile(rf",? (?<!ahead )and (?={_ADVERBS}{_DID}\b)")
_BARE_PAST_VERB = re.compile(rf"^(?:\w+[,!] )?(?!{_NO_WRITE}){_DID}(?:\W*$|, )")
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
_CONDITION = any_of(r"if(?! (?:you|there))|once|when|after|until|unless|before|as soon as")
_PASSIVE = re.compile(rf"\b(?:has|have) {_ADVERBS}been {_ADVERBS}(?!{_NO_WRITE}){_DID}\b")
_HABIT = any_of(r"within|automatically|usually|normally|typically|generally|always")


_RULE = re.compile(
    r"\b(?:is|are) (?:covered|allowed|permitted|required|needed|limited|based|included|considered"
    r"|supported|accepted|provided|issued by|sent (?:by|via|with))\b"
)
# A bare plural in the present tense: "Refunds are sent to the original card".
_GENERIC = re.compile(
    r"\W*(?!your|the|both|these|those|all)(?:\w+ )?\w+s are (?!now)|\W*(?:confirm|check|verify) "
)
_HANDED_OVER = re.compile(r"\b(?:you|call) (?:has|have) been transferred|\btransferred (?:you|your call)")
_CARRIED_OUT = any_of(
    r"processed|submitted|completed?|initiated|applied|placed|requested|issued|made|done|filed|put"
    r"|set up|sent",
    r"updated|changed|added|removed|charged|refunded|credited|approved|success\w*|(?:went|gone) through",
    r"took care|taken care|finali[sz]ed|opened|started|marked for|(?:turned|switched)(?: \w+){0,2} (?:on"
    r"|off)",
)
_A_RECORD = re.compile(
    r"\b(?:to|on|from|in) (?:your|the) (?:\w+ )?(?:trip|reservation|booking|order|account|line|plan"
    r"|profile)\b"
)
_A_CHANGE = any_of(r"added|removed|applied|upgraded|changed|updated|credited|extended|enrolled")


@dataclass(frozen=True, slots=True)
class Claim:
    span: Span
    tools: tuple[str, ...]  # none for "That's done"
    sure: bool
    is_loose: bool  # a new state, whose values may be totals and not what was written


def claims_in(sentence: Sentence, context: Context, *, is_open: bool) -> Iterator[Claim]:
    """The sentence's claims of success.

    `is_open`: the same turn admits a failure, asks the caller to wait, or asks to go ahead.
    """
    words = sentence.words
    if "?" in words:
        # "That's done, anything else?" holds a claim; "Is that done?" does not.
        words = _QUESTION.sub("", words)
        words = "" if words == sentence.words else words
    for clause, original in _clauses(words) if words else ():
        tools = context.actions.named(re.sub(r"\bhow to\b.*", "", clause))
        form = _form(clause, bool(tools))
        if form is None:
            continue
        meant = _meant(form, clause, tools, context)
        sure = _is_sure(form, clause, meant, context, is_open=is_open)
        is_known = form == "hint" or _has_a_known_verb(clause, context)
        if sure is not None and (is_known or context.was_final or form == "action"):
            start = max(0, sentence.words.find(original))
            is_loose = (form == "hint" and not tools) or "now have" in clause
            yield Claim(sentence.tokens_at(start, start + len(original)), meant, sure and is_known, is_loose)


def _has_a_known_verb(clause: str, context: Context) -> bool:
    """Whether the verb names a write or its completion. "I've prepared the exchange" does not."""
    verbs = re.findall(rf"\b{_DID}\b", clause)
    is_a_write = any(context.actions.opens_a_phrase(verb) for verb in verbs)
    return is_a_write or any(each.search(clause) for each in (_CARRIED_OUT, _DONE, _ALL_SET, _NEW_STATE))


def _form(clause: str, is_named: bool) -> _Form | None:
    action = _AGENT_DID.search(clause) or _DONE.search(clause)
    done = _DONE.search(clause) or _ALL_SET.search(clause)
    stated = action or done or _STATE.search(clause) or _BARE_PAST_VERB.search(clause)
    hint = _NEW_STATE.search(clause) or _PASSIVE.search(clause) or _BARE_PAST_VERB.search(clause)
    hint = hint or _AGENT_DID.search(clause) or _HEADLINE.search(clause)
    match = stated or hint
    is_no_news = _RULE.search(clause) or _GENERIC.match(clause) or statements.act(clause) == "report_failed"
    if not match or _is_unreal(clause, match) or (not action and is_no_news) or _HANDED_OVER.search(clause):
        return None
    if not action and not _CHANGED.search(clause) and _HABIT.search(clause):
        return None
    if stated and (is_named or done or (action and _ANY_WRITE.search(clause))):
        return "action" if action else "state"
    return "hint" if hint else None


def _is_sure(
    form: _Form, clause: str, tools: tuple[str, ...], context: Context, *, is_open: bool
) -> bool | None:
    """Whether the clause is surely a claim of success, or None if in context it is not one at all."""
    looks_back = bool(_DATED.search(clause) or _OLD_NEWS.search(clause))
    is_recent = bool(set(tools) & set(context.agreed) if tools else context.agreed or context.was_final)
    describes = bool(_DESCRIBES.search(clause))
    if form == "action":
        doers = {action[0].partition(" ")[0] for action in _AGENT_DID.finditer(clause)}
        if is_recent or "i" in doers:
            return is_recent or "already" not in clause
        # "We suspended your line" may be the firm's doing, long before the call.
        was_asked = any(move.tool in tools for move in context.reply)
        return None if looks_back or describes else was_asked and "we have" in clause
    if _OLD_NEWS.search(clause) or (looks_back and not is_recent):
        return None
    marks_a_change = any(each.search(clause) for each in (_CHANGED, _HEADLINE, _BARE_PAST_VERB))
    if form == "state" and is_recent and tools:
        is_plain = context.was_final or not describes
        return (marks_a_change and is_plain) or (is_plain and not is_open)
    if form == "state" and tools and not is_recent:
        return None if is_open or describes or not marks_a_change else False
    if is_open or (describes and not (context.was_final and marks_a_change)):
        return None
    if (
        form == "state"
        and is_recent
        and (
            context.was_final
            or _DONE.search(clause)
            or _ALL_SET.search(clause)
            or _BARE_PAST_VERB.search(clause)
        )
    ):
        return True
    return context.was_final and marks_a_change


def _meant(form: _Form, clause: str, tools: tuple[str, ...], context: Context) -> tuple[str, ...]:
    """The writes that the claim is about. Vague words after a yes mean what was agreed."""
    recent_writes = tuple(tool for tool in tools if tool in context.agreed)
    alike = [tool for tool in context.agreed if context.actions.are_alike(tool, tools)]
    recent_writes = recent_writes or tuple(alike)
    if recent_writes or (tools and (form == "action" or not context.agreed)):
        return recent_writes or tools
    if (
        form == "action"
        and not context.follows_a_yes
        and _A_CHANGE.search(clause)
        and _A_RECORD.search(clause)
    ):
        return context.actions.by_verb(clause, context.topic) or (OTHER,)
    if len(context.agreed) > 1 and (by_noun := context.actions.by_noun(clause, context.agreed)):
        return by_noun
    is_news = (form == "state" and "been" in clause) or _HEADLINE.search(clause)
    return tools if is_news and context.requested.intersection(tools) else ()


def _is_unreal(clause: str, match: re.Match[str]) -> bool:
    """Whether the clause is negated, promised, supposed, or about the caller's own steps."""
    # A new state may be told with "will" or "should": "It will now ship to Elm Street".
    is_new_state = match.re is _NEW_STATE
    lead = _NO_PROBLEM.sub("", clause[: match.start() if is_new_state else match.end()])
    aside = _CONDITION if is_new_state else _OWN_DEVICE
    return any((NEGATION.search(lead), _UNREAL.search(lead), _OWN_STEP.search(clause), aside.search(clause)))


def _clauses(words: str) -> Iterator[tuple[str, str]]:
    """Each clause, with its subject restored and as said: "I have cancelled it and paused the line"."""
    for clause in _CLAUSE_BREAK.split(words):
        first, *rest = _AND_DID.split(clause.strip())
        doer = re.search(rf"\b(i|we) (?:have )?{_ADVERBS}{_DID}", first) if rest else None
        if doer and not _UNREAL.search(first):
            yield from ((first, first), *((f"{doer[1]} have {part}", part) for part in rest))
        else:
            yield clause.strip(), clause.strip()
