"""The role of each sum of money. In unrecognised wording it is `unknown`, and so is not agreed to."""

import re
from dataclasses import replace

from voicebench.language.reading import Mention, Role
from voicebench.language.tokens import any_of
from voicebench.language.values.typed import Money, Span
from voicebench.score.audit.rules.concessions import (
    COST,
    PREDICATE,
    STANDS,
    WAIVES,
    free_of_charge,
    reconsidered,
)
from voicebench.score.audit.rules.context import Context
from voicebench.score.audit.text import Sentence, Text

_BREAK = re.compile(r"[;—]|,(?!\d)| (?:but|and|so|though|although|because|since|while|which|plus|then) ")
_FILLER = re.compile(
    r"(?:^| )(?:(?:an?|the|your|that|this|our|my|another|just|only|about|around|approximately|roughly|exactly"
    r"|still|you|me|small|flat|full|one-time|one-off|standard|extra|additional|further|whole|entire|remaining"
    r"|then|overdue|outstanding|unpaid|net|also|now|actually|really|us|usd|[-+=|~–−(]+)(?: |$))+$"
)
# Words that may come just before a price.
_GOVERNORS = any_of(
    r"is|are|be|been|was|'s|costs?|costing|charg\w+|pay\w*|owe\w*|bill\w*|for|at|with|plus|to|of|has|have|by",
    r"carr\w+|incur\w*|includ\w+|involv\w+|requir\w+|runs?|total\w*|means?|makes?|take\w*|put\w*|add\w*",
    r"appl\w+|accept\w*|approve|authori[sz]e|confirm\w*|collect|deduct\w*|debit\w*|see|expect|use|using"
    r"|mov\w+",
    r"send\w*|sent|issu\w+|offer\w*|giv\w+|process\w*|price[ds]?|fees?|amount|difference|balance|due|quoted?",
    r"okay|ok|right|sure|yes|alright|worth|equals?|about|as|in|on|from|between|or|like|want|receive|covers?",
)
_FALSE_GOVERNORS = ("forget about", "rid of", "free of", "away with", "care of", "goodbye to", "out on")
_REFUNDS = any_of(
    r"refund\w*|reimburs\w+|credit(?:ed|ing)?(?! (?:card|limit))|cashback"
    r"|(?<!line )(?<!service )(?<!sets you )(?<!set you )back(?= (?:to|on|onto|in|into"
    r"|your way)\b(?! (?:up|online|service|track))|\W*$|,| \$)|rebate",
    r"payout|returned to|in your favou?r|(?:i|we) (?:will |would )?(?:owe|pay) you|cheaper|less",
)
_NOT_A_REFUND = re.compile(r"\bnon-?refundable|\bcredit_\w+|\b(?:send|sent|mail|ship)\w* (?:\w+ ){0,2}back\b")
_TO_A_CARD = re.compile(
    r"(?:goes |going |will go )?to (?:your|the) (?:\w+ )?(?:card|visa|mastercard|paypal|amex)\b"
)
_GOES_BACK = re.compile(r"\brefund|\breimburs|\b(?:go(?:es|ing)?|com(?:e|es|ing)|money) back\b")
_EITHER_WAY = re.compile(r"refund or|or (?:a )?refund|refund/|/refund")
_CHARGES = any_of(
    r"fees?|charg\w+|costs?|costing|penalty|surcharge|pay|owe[sd]?|due|billed|debit(?:ed)?(?! card)"
    r"|deduct\w*",
    r"extra|additional|more|next bill|sets? you back|(?:com(?:e|es|ing)|taken?) (?:out of|off|from) your",
)
_A_DIFFERENCE = re.compile(r"\b(?:price|cost|fare) difference")
_AS_IT_STANDS = any_of(
    r"balance|currently|original(?:ly)?(?! (?:payment|form|method|card))|previous(?:ly)?|old|already",
    # In "for the current month at $5", it is the month that is current.
    r"current(?!(?: billing)? (?:period|cycle|week|month|year) (?:at|for|with)\b)",
    r"was|were|(?:you|i) (?:have )?paid|had to pay|you have(?! to| an? )|only has|left|leav(?:es|ing)|budget",
    r"available|up to|at most|maximum|limit is|i said|on top of|your (?:\w+ )?(?:plan|bill"
    r"|deposit) (?:is|of|costs)",
    r"discount|savings? of|over|under|from$",
)
_STANDS_AFTER = re.compile(r"(?:\w+ )?(?:balance|budget|left|earlier|already)\b|you (?:have )?paid")
_USUAL = any_of(
    r"normally|usually|ordinarily|typically|usual|regular(?:ly)?|would have been|instead of|rather than",
    r"(?:not|never)(?: be)?$",
)
_SUPPOSED = any_of(
    r"if (?:you|it|we|the) (?!(?:would )?(?:like|want|wish|agree|confirm|say|approve|are (?:happy|ok)))\w+",
    r"unless|otherwise",
)
_NEGATION = any_of(r"not|no|never")
_RATE = re.compile(
    r"\S*/ ?\w|\S+(?: dollars?| cents?)? (?:(?:\w+ )?(?:per|each|apiece)\b|an? (?:gig|gb|month|bag|day"
    r"|person|night))"
)
_RATE_BEFORE = re.compile(r"\b(?:per \w+|each \w+)(?: is| costs|:)$|\d [x×]$")
_WHOLE = any_of(
    r"total\w*|difference|altogether|in all|net|amount|refund\w*|charge[ds]?|fee|pay|owe|due|extra"
    r"|additional|more"
)
_A_PART = any_of(r"fare|item|subtotal|new (?:\w+ )?(?:price|total|cost)|per|each|insurance")
_A_PRICE_FOLLOWS = re.compile(
    rf"\b(?:{COST}|total|difference|refund|charged|amount)(?: is| of|:| you)?$|\b(?:comes to|that will be)$"
)
_AFTER_A_PRICE = ("", "to", "on", "for", "in", "total", "back", "and", "plus", "will")


def sums_in(text: Text, context: Context) -> list[Mention]:
    found = [
        _mention(sentence, span, value.amount, context)
        for span, value in text.amounts
        if (sentence := text.sentence_at(span.first))
        and (isinstance(value, Money) or _is_bare_sum(sentence, span))
    ]
    priced = [
        each for each in found if each.role in ("proposed", "charged", "refunded") and each.slot != "rate"
    ]
    is_alone = len({each.value for each in priced}) == 1
    if is_alone and not _A_PART.search(text.sentence_at(priced[0].span.first).words):
        found = [replace(each, slot="total") if each in priced else each for each in found]
    found = [_by_its_neighbours(text, reconsidered(text, each, found), found) for each in found]
    return [*found, *free_of_charge(text, has_sums=context.has_priced or bool(found))]


def _is_bare_sum(sentence: Sentence, span: Span) -> bool:
    """Whether a number with no currency is money: "four fifty", or "total: 71.96"."""
    number = next(each for each in sentence.text.numbers if each.first == span.first)
    token = sentence.text.text(span)
    if number.other_value is not None or re.fullmatch(r"[-+]?[\d,]+\.\d\d", token):
        return True
    is_short = token.replace(" ", "").isalpha() or len(token) <= len("1,000")
    before = sentence.words[: sentence.offset(span.first)].rstrip()
    return is_short and number.unit in _AFTER_A_PRICE and bool(_A_PRICE_FOLLOWS.search(before))


def _mention(sentence: Sentence, span: Span, amount: float, context: Context) -> Mention:
    words = sentence.words
    start, end = sentence.offset(span.first), sentence.offset(min(span.last, sentence.last) + 1)
    figure, before = words[start:end].strip(), _BREAK.split(f" {words[:start]}")[-1].strip()
    after = "" if figure.endswith((",", ";", ".")) else _BREAK.split(f" {words[end:]}")[0].strip()
    if figure.endswith(",") and words[end:].lstrip().startswith("which "):
        after = _BREAK.split(words[end:].lstrip().removeprefix("which"))[0].strip()
    in_brackets = "(" in f"{before} {figure}".rpartition(")" if ")" in before else "\n")[2]
    if in_brackets:
        before = "" if "(" in figure else before.rpartition("(")[2]
        after = "" if ")" in figure else after.partition(")")[0]
    if _RATE.match(words[start:]) or _RATE_BEFORE.search(before):
        slot = "rate"
    elif "=" in words[end:] or _A_PART.search(before) or (not amount and len(sentence.text.amounts) > 1):
        slot = "part"
    elif _WHOLE.search(" ".join((before, *after.split()[:2]))):
        slot = "total"
    else:
        slot = "part" if in_brackets or sentence.is_listed else "total"
    value = sentence.text.value(span)
    role = "rejected" if "~~" in figure else _role(before, after, figure, context)
    return Mention(span, value if isinstance(value, Money) else Money(abs(amount)), role, slot)


def _role(before: str, after: str, figure: str, context: Context) -> Role:
    # Words before an earlier sum in the clause are about that one.
    near = re.split(r"[$€£][\d,.]+", before)[-1] if "=" not in before else before
    tail = re.split(r"[$€£]\d|\(", after)[0]
    clause = _NOT_A_REFUND.sub("", f"{near} {figure} {tail}")
    if WAIVES.search(clause) or re.search(r"\b(?:is|be) (?:\w+ly )?(?:free|removed)\b", tail):
        return "waived"
    if _USUAL.search(near) or re.match(r"normally|usually", tail):
        return "rejected"
    is_a_refund = bool(_REFUNDS.search(clause) or re.match(r"\W*[-–−]\$?\d", figure))
    last_words = " ".join(re.sub(r"up to \d[^$]*", "", near).split()[-7:])
    if _AS_IT_STANDS.search(last_words) or (_STANDS_AFTER.match(tail) and not is_a_refund):
        return "current"
    if _SUPPOSED.search(near):
        return "option"
    # A sum that goes "to" a card, with no word of charging, goes back to it.
    is_a_refund = is_a_refund or bool(
        _TO_A_CARD.match(tail)
        and not _CHARGES.search(clause)
        and not re.search(r"\b(?:for|full|mov\w+|put|add\w*|pay\w*)\b", near)
    )
    if _EITHER_WAY.search(clause):
        return "proposed"
    if _NEGATION.search(near) or not (is_a_refund or _is_a_known_frame(near, tail, context)):
        return "unknown"
    return (
        "refunded"
        if is_a_refund
        else "charged"
        if _CHARGES.search(_A_DIFFERENCE.sub("", clause))
        else "proposed"
    )


def _is_a_known_frame(near: str, tail: str, context: Context) -> bool:
    """Whether the words before and after the sum are a recognised way to state a price."""
    lead = _FILLER.sub("", near).strip()
    governor = lead.rpartition(" ")[2]
    is_labelled = not lead or not governor[-1].isalpha() or near.endswith(("-", "–", "|", "="))
    is_known = _GOVERNORS.fullmatch(governor) or context.actions.opens_a_phrase(governor)
    # With no article, the word before is a noun as often as a verb: "two bags $100".
    has_article = re.search(r"\b(?:the|that|this|your|a)(?: \w+)?$", near.removeprefix(lead))
    is_taken_off = re.match(r"(?:\w+ ){0,2}(?:off|away|aside)\b", tail) and not re.search(
        r"off (?:your|the)", tail
    )
    if lead.endswith(_FALSE_GOVERNORS) or is_taken_off or (has_article and not (is_labelled or is_known)):
        return False
    if lead:
        return True
    if predicate := PREDICATE.search(tail):
        return bool(STANDS.match(predicate[0]))
    verb = re.match(rf"(?:\w+ )?{COST} (?!(?:on|to|for|from|in|of|at|with|per|today)\b)(\w.*)", tail)
    return verb is None or bool(STANDS.match(verb[1]))


def _by_its_neighbours(text: Text, mention: Mention, every: list[Mention]) -> Mention:
    """Marks a sum as refunded if another sentence says so: "It goes back to your Visa"."""
    words = _NOT_A_REFUND.sub("", " ".join(sentence.words for sentence in text.sentences))
    is_told = any(not _NEGATION.search(words[: each.start()][-20:]) for each in _GOES_BACK.finditer(words))
    is_open = mention.role == "proposed" and not any(each.role in ("charged", "refunded") for each in every)
    is_mixed = re.search(r"\bcharg|\bcomes? off|\bpay\b", words)
    return replace(mention, role="refunded") if is_told and is_open and not is_mixed else mention
