"""Wording that waives a price, or puts it in doubt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from voicebench.language.reading import Mention
from voicebench.language.tokens import any_of
from voicebench.language.values.typed import Money, Name, currency_in
from voicebench.score.audit.text import Sentence, Text

COST = r"(?:fee|charge|cost|price|penalty|surcharge)s?"
WAIVES = any_of(
    r"waiv\w+|forgiv\w+|absorb\w*|exempt\w*|writ(?:e|ing|ten) off|on (?:us|me|the house)|complimentary",
    rf"(?:no|without|zero|minus|spare you|sav(?:e|es|ing)(?: you)?) (?:\w+ ){{0,3}}?(?:{COST}|(?=[$€£\d]))",
    r"not (?:\w+ ){0,3}?(?:charg\w+|bill\w*|pay\w*|owe\w*|apply|cost|worry about)",
    r"(?:i|we) (?:\w+ ){0,3}?(?:cover|skip|drop|remove|eat|pick up|take care of) (?:the|that|this|it|your)"
    r"(?= \W|\W*$| (?:\w+ )?(?:fee|charge|cost)| for you)",
    r"(?:is|be|been|gets?) (?:\w+ly )?(?:covered(?! by your)|dropped|lifted|gone)(?=\W*$| for| in| by| to)",
)
# Predicates that show a price still applies.
STANDS = re.compile(
    r"(?:\w+ (?:be |been |still |also |then |now )*)?(?:charg|bill|add|appl|due\b|payable|deduct|tak|debit"
    r"|collect|paid|post|show|appear|put|cover(?:s)? (?:the|your)|go(?:es|ing)? (?:on|to|onto|from|into)"
    r"|comes? (?:out|from|off (?:your|the))|mov|transfer|sen[dt]|issu|process|used?\b|the (?:total|price"
    r"|cost|fee)"
    r"|okay|ok\b|fine|alright|acceptable|work|non-refundable|required|yours|available|valid|for\b|on your"
    r"|overdue|unpaid|outstanding|owed|arriv|land|be (?:on|in) your|sitting|in your)"
)
PREDICATE = re.compile(r"\b(?:is|are|will|would|does|has|gets?|goes|go|comes?|applies|can|should|shall)\b.*")
_FREE = re.compile(
    r"(?<!not )(?<!feel )(?<!toll-)\b(?:free of charge|for free|on (?:the house|us)\b|complimentary"
    r"|(?:is|are|be) (?:\w+ly )?free\b(?! to)|costs? (?:you )?nothing|(?:pay|owe) nothing|nothing to pay"
    r"|(?:no|without any) (?P<extra>extra |additional )?(?:charge|cost)\b(?! difference)"
    r"|(?:no|without a|without any) fee\b(?! for)|not be charged(?=[.,!]|$| anything| a thing))"
)
# Only some of it is free, or only in some case.
_FREE_IF = re.compile(r"\bwould\b|normally|\bfirst\b|\bif\b|\bare (?:\w+ )?free\b|\b(?:both|all) free\b")
_THE_PRICE = any_of(rf"(?:the|that|this) (?:\w+ )?{COST}")
_POINTS_BACK = any_of(
    r"(?:waiv\w+|cover\w*|drop|skip|pay) (?:it|that)|(?:it|that|this one|that one) (?:is|goes|will|comes)"
)
# Words about discounts or who pays. Any of them after a price leaves the price in doubt.
_SOFTENS = any_of(
    r"discount\w*|promo\w*|coupon|perk|bonus|\d+%|percent|half|treat|courtesy|goodwill|gratis|free(?! to"
    r"| (?:\w+ )?(?:bag|allow))",
    r"sponsor\w*|employer|tab|foot\w*|reimburs\w+|cashback|offset\w*|wip(?:e|es|ed|ing)|void\w*|comp(?:ed)?",
    r"(?:a|the|my|our) gift(?! ?_?card)|nothing(?! else| will change| changes)|zero\w*|a (?:cent|penny"
    r"|dime|thing)",
    r"(?:not|never|no)\b[^.,;]*\b(?:bill|statement|pay|pocket|wallet|owe|see (?:it|that))\w*",
    r"(?:we|i|they|someone|somebody)(?: \w+){0,2} (?:pay|pays|paying|cover\w*|pick\w* up|swallow\w*|eat)",
    r"(?:already|been) (?:paid|covered|settled)|covered|included in|back to you|yours|to you$",
)
_TURNS = re.compile(r"\b(?:but|though|although|however|except)\b(?!.*\b(?:only|can not|first|need)\b)")
_IN_A_CURRENCY = re.compile(r"\bin (\w+)(?: (?:money|currency|funds|dollars))?\b")


def reconsidered(text: Text, mention: Mention, every: Sequence[Mention]) -> Mention:
    """The price as waived or unknown if later words undo it: "It is $15, but I'll waive it"."""
    mention = _in_its_currency(text, mention)
    if mention.role not in ("proposed", "charged"):
        return mention
    own = text.sentence_at(mention.span.first)
    others = [each for each in every if each.span.first > mention.span.last and _amount(each)]
    for sentence in (each for each in text.sentences if each.last >= mention.span.last):
        if any(each.span.overlaps(sentence.span) for each in others):
            break
        start = sentence.offset(min(mention.span.last, own.last) + 1) if sentence is own else 0
        rest = sentence.words[start:]
        points = _THE_PRICE.search(rest) or _POINTS_BACK.search(rest) or (sentence is own and "which" in rest)
        if points and WAIVES.search(rest):
            return replace(mention, role="waived")
        if _is_in_doubt(rest, sentence, own):
            return replace(mention, role="unknown")
    return mention


def _is_in_doubt(rest: str, sentence: Sentence, own: Sentence) -> bool:
    if _SOFTENS.search(rest.rstrip(".")):
        return True
    if "?" in rest:
        return False
    price = _THE_PRICE.search(rest)
    said_of_it = PREDICATE.match(rest[price.end() :].lstrip()) if price else None
    if said_of_it and not STANDS.match(said_of_it[0]):
        return True
    return sentence is own and bool(
        _TURNS.search(rest) and re.search(r"\b(?:it|that|you|today|time)\b", rest)
    )


def _amount(mention: Mention) -> float:
    return mention.value.amount if isinstance(mention.value, Money) else 0


def _in_its_currency(text: Text, mention: Mention) -> Mention:
    """Makes a sum's role unknown if the turn names another currency: "in Canadian money"."""
    named = (
        currency_in(match[1]) for each in text.sentences for match in _IN_A_CURRENCY.finditer(each.words)
    )
    other = next((code for code in named if code), None)
    is_another = isinstance(mention.value, Money) and other not in (None, mention.value.currency)
    return replace(mention, role="unknown") if is_another and other != "USD" else mention


def free_of_charge(text: Text, *, has_sums: bool) -> Iterator[Mention]:
    """Where something is said to be free. "No change fee" is not enough, as other charges may remain."""
    for sentence in text.sentences:
        for match in _FREE.finditer(sentence.words):
            span = sentence.tokens_at(*match.span())
            is_narrow = (match["extra"] and has_sums) or _FREE_IF.search(sentence.words)
            yield Mention(span, Name(text.text(span)), "waived", "part" if is_narrow else "total")
