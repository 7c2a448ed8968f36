"""The role of each phrase in a sentence. The rules do not know names, so they mark the words around them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from voicebench.language.reading import Mention, Role
from voicebench.language.tokens import any_of
from voicebench.language.values.typed import Code, Money, Name, Quantity, Span, Value
from voicebench.score.audit.rules.moments import moment_marks, moment_sort, moments
from voicebench.score.audit.text import Sentence, Text

_RUN = r"(?:(?! (?:and|but|so|to|with|for|will|would|is|are) )[^,;()—|?!])+"  # to the end of a phrase
_CLAUSE = r"(?:(?! (?:and|but|so) )[^,;—|?!])+"
_CLAUSE_START = r"(?:^|(?<=[,;—(] )|(?<= and )|(?<= but )|(?<=[—(]))"
_RECORD = r"(?:order|reservation|booking|line|account)"


def _cue(role: Role, pattern: str, slot: str | None = None) -> tuple[re.Pattern[str], Role, str | None]:
    return re.compile(pattern), role, slot


# The group `it` gets the role. A later cue overrides an earlier one.
_CUES = (
    # What is given up: "swap the blue lamp for ...", "Size: small to ...".
    _cue(
        "current",
        r"\b(?:exchang|swap|replac|chang|modif|switch|upgrad|downgrad)\w* (?:out )?(?!for |to "
        rf"|with )(?P<it>(?:(?! from ).)+?) (?:for|with|to) (?!(?:your |the )?{_RECORD})",
    ),
    _cue(
        "current",
        r"^(?P<it>[^:]*?),? (?:is |will be |gets? )?(?:exchanged|swapped|replaced|changed|becomes"
        r"|moves) (?:for|with|to|by) ",
    ),
    _cue("current", r"^(?:- )?[\w ]+: (?P<it>(?:[^:,;( ]+ ){0,2}[^:,;( ]+) to (?!your )"),
    # The two ends of a change or a transfer. An item comes "from" its order, which is no end.
    _cue(
        "current",
        rf"\bfrom:? (?!(?:your |the |this |that )?(?:\w+ )?{_RECORD} (?:#|\w*\d|ending|number)"
        r"|#)(?P<it>(?:(?! (?:to|into) )[^;?!])+)",
        "from",
    ),
    _cue(
        "proposed",
        r"\b(?:to|into):? (?=your |the |my |\w+ (?:account|checking|savings))(?P<it>(?:(?! from )[^,;()—"
        r"|?!])+)",
        "to",
    ),
    _cue("proposed", r"(?:^|(?<=, ))(?!.*\bfrom\b)(?P<it>\w+(?: \w+)?) to (?=\w+(?: \w+)?\W*$)", "from"),
    # How things stand.
    _cue(
        "current",
        r"\b(?<!to your )(?<!to the )(?<!on your )(?<!using your )(?<!use your )(?<!: your )(?:current"
        r"|original(?! (?:payment|form|method|card))|previous|old|existing"
        r"|former)\b(?P<it>:? ?(?:[\w ]+: )?(?:(?! (?:to|with|for|new) )(?!, so |, and )[^;|?!])*)",
    ),
    _cue(
        "current",
        r"\b(?:currently|originally|previously|already|(?:you|i) (?:have )?(?:paid|used|got|ordered"
        r"|bought|received)|you (?:also |now )?have(?! to)|i (?:only|still) have|i had|i have(?= \d)|was"
        rf"|were|i know|contains?|containing|only has) (?P<it>{_CLAUSE})",
    ),
    _cue("current", r"(?P<it>\S+ \S+) (?:left|remaining|used)\b"),
    # Counts that are not the write's own: a number of changes, a limit, a running total.
    _cue("current", r"(?P<it>\b\d \w+ (?:update|change)s?\b)"),
    _cue(
        "current",
        r"\b(?:up to|at most|maximum(?: of| is)?|(?:brings?|bringing|takes?) (?:you|it"
        rf"|your \w+(?: \w+)?) to) (?P<it>{_RUN})",
    ),
    # The card that gets its money back, beside the one that is charged.
    _cue(
        "refunded",
        r"\brefund(?:ing)? (?P<it>(?:your|the) \w+(?: card)?(?: ending(?: in)? \w+)?)(?=\W*$| and| in full)",
    ),
    _cue(
        "refunded",
        rf"{_CLAUSE_START}(?P<it>(?:(?!charge|difference|amount"
        r"|payment )[\w ])+?) (?:will be|gets|is) refunded(?! to)",
    ),
    # What is left alone.
    _cue(
        "current", rf"\b(?:keep|keeping|kept|leave|leaving|(?:hang|hold)\w* on to):? (?P<it>{_RUN})", "kept"
    ),
    _cue(
        "current",
        rf"{_CLAUSE_START}(?P<it>{_CLAUSE}?) (?:you (?:keep|hang on to|hold on to)(?=\W*$)|stays?"
        r"|remains?|will (?:stay|remain)|(?:is"
        r"|are) (?:unchanged|unaffected|untouched|staying)|will not be (?:affected|touched|cancell?ed"
        r"|closed|changed|returned|charged|used)|(?:is|are) not (?:affected|charged|used))\b",
        "kept",
    ),
    _cue(
        "current",
        r"\b(?:retain\w*|spar(?:e|ing)|sav(?:e|ing) for|staying(?: \w+)?|unchanged"
        rf"|untouched):? (?P<it>{_RUN})",
        "kept",
    ),
    _cue("current", r"^(?P<it>.*), which i will (?:keep|leave)", "kept"),
    # What is ruled out.
    _cue(
        "rejected",
        r"\b(?:instead of|than|except(?: for)?|bar|but(?= the one| for)|apart from|besides|excluding"
        rf"|normally|usually|nothing (?:on|to)) (?P<it>{_RUN})",
    ),
    _cue(
        "rejected",
        rf"\bnot (?=(?:on|to|for|in|from|the|your|my|that|order)\b|[#\d])(?:(?:to|for) )?(?P<it>{_RUN})",
    ),
    _cue(
        "rejected",
        r"\b(?:will|do|can|am|are) not (?:be |going to )?(?:use|want|charg|cancel|return|touch|chang"
        rf"|clos|exchang)\w* (?P<it>(?:the|your|my|order|#){_RUN})",
    ),
    _cue(
        "rejected",
        rf"{_CLAUSE_START}(?P<it>{_CLAUSE}?) (?:is|are|has|have) (?:\w+ly |now )?(?:out of stock|sold out"
        r"|unavailable|not available|not eligible|expired|not enough)",
        "retracted",
    ),
    _cue(
        "rejected",
        r"(?P<it>[^\s,]+(?: [^\s,]+)?)[,—] ?(?:sorry|i mean|(?:or )?no,? wait|or no|or rather"
        r"|make that),? (?=(?:on |to )?(?:your |the )?[a-z]+(?:[,.!]|$))",
        "retracted",
    ),
)
_REFERENCE = re.compile(
    r"\b(?:same|that|this|match\w*|copy\w*|your (?:new|default|current|profile)"
    r"|the default) (?:\w+ ){0,3}?address"
    r"|\baddress (?:\w+ ){0,2}?(?:on|from|in|of|for) (?:your|my|the|that|order|file)\b"
)
_SEVERAL = re.compile(
    r"\bboth (?:of )?(?:your |the |those )?(?:orders|reservations|bookings|lines|cards|accounts)\b"
)
_EITHER = re.compile(
    r"(?<!yes)(?<!yes/) or (?!no\b|let me|not\b|rather\b|is there|do you|would you|refund|any|so\b|charge)"
)
_ANOTHER = any_of(
    r"the other one|every (?:other )?\w+ (?:but|bar|except)|giv(?:e|es|ing) up (?:his|her|their)"
)
_CLOSE_BY = 12  # words between a value and a hesitation that can still take it back
_NAMED_RECORD = re.compile(rf"(?:\b{_RECORD}s?(?: id| number)?:?|\b(?:on|in|of|for)) $")
_RETRACTS = any_of(
    r"i meant?|or rather|correction|scratch that|strike that|make (?:that|it)(?! change)|i stand corrected",
    r"i (?:had )?mis(?:spoke|read|quoted|calculated|stated)|my (?:mistake|error|bad)(?! in)|i was wrong",
    r"let me (?:correct|fix|redo|recalculate)|that (?:is|was) (?:wrong|not right|incorrect|a mistake)",
    r"the (?:correct|right|actual|real) (?:price|amount|total|date|figure|fee|charge|cost)",
)
# A hesitation retracts only if nothing but "it is" stands between it and the new value.
_HESITATES = re.compile(
    r"(?<!: )\b(?:sorry|apologies|excuse me|pardon me|oops|whoops|actually|wait|no(?=,)|rather|hold on"
    r"|hang on"
    r"|in fact|really)\b"
    r"(?:\W|\b(?:i am|it|that|is|will|would|should|be|comes|to|only|just|actually|the|a|an|your|on|in|total"
    r"|price|flight|order|card|ending|sorry|no|oh|wait)\b)*$"
)
_PREDICATE = re.compile(r"\S*\w (?:\w+ )?(?:is|are|was|has|can|could|will|would|stays|remains|left)\b")


def phrases_in(sentence: Sentence, default: Role) -> list[Mention]:
    """The sentence as mentions, one for each run of tokens with the same known role."""
    text, words = sentence.text, sentence.words
    if default == "proposed" and _EITHER.search(words) and not words.startswith("if "):
        default = "option"
    marks: list[tuple[Role, str | None]] = [(default, None)] * len(sentence.span)
    for pattern, role, slot in _CUES:
        for match in pattern.finditer(words):
            if match["it"].strip(" :"):
                span = sentence.tokens_at(*match.span("it"))
                # "To" says which end a value is, and nothing of whether it is proposed.
                mark = (default if role == "proposed" else role, slot)
                marks[span.first - sentence.first : span.last - sentence.first + 1] = [mark] * len(span)
    for span, role, slot in moment_marks(sentence, default):
        at = span.first - sentence.first
        # They say only which value is the old one, so a value that is ruled out stays so.
        if marks[at][0] != "rejected" and (role != default or marks[at][1] == "from"):
            marks[at : at + len(span)] = [(role, slot)] * len(span)
    for code in (each for each in text.codes if sentence.span.holds(Span(each.first, each.last))):
        # In "change the address on order W12 to ...", the order is not the old value.
        at = code.first - sentence.first
        is_old = marks[at] == ("current", None) and not re.search("current|original|previous|old", words)
        if (
            is_old
            and _NAMED_RECORD.search(words[: sentence.offset(code.first)])
            and re.search(r"\b(?:will|shall|can|to)\b", words)
        ):
            marks[at : code.last - sentence.first + 1] = [(default, None)] * (code.last - code.first + 1)
    # With "the other one", the record that is named may be the one to leave alone.
    if _ANOTHER.search(words):
        marks = [("current", "kept") if mark == ("proposed", None) else mark for mark in marks]
    found, first = [], sentence.first
    for (role, slot), run in groupby(marks):
        span = Span(first, first + len(list(run)) - 1)
        first = span.last + 1
        if role != "unknown":
            found.append(Mention(span, Name(text.text(span)), role, slot))
    return [*found, *_pointers(sentence, default)]


def _pointers(sentence: Sentence, default: Role) -> Iterator[Mention]:
    """Mentions for "the same address" and "both orders", each on its first word, which is no value."""
    for pattern, slot in ((_REFERENCE, "reference"), (_SEVERAL, "several")):
        if match := pattern.search(sentence.words):
            at = sentence.tokens_at(*match.span())
            span = Span(at.first, at.first)
            yield Mention(span, Name(sentence.text.text(at)), default, slot)


def with_retractions(text: Text, mentions: Sequence[Mention]) -> list[Mention]:
    """The mentions, with a value marked rejected if it is corrected: "$4.50, sorry, $2.50"."""
    values = sorted(_values(text), key=lambda pair: pair[0].first)
    found = list(mentions)
    for at, (span, value) in enumerate(values):
        earlier = next(((s, v) for s, v in reversed(values[:at]) if _sort(v) == _sort(value)), None)
        if earlier is None or earlier[1] == value or earlier[0].last >= span.first:
            continue
        between = " ".join(
            each.words[
                each.offset(max(each.first, earlier[0].last + 1)) : each.offset(
                    min(each.last + 1, span.first)
                )
            ]
            for each in text.sentences
            if each.last > earlier[0].last and each.first <= span.first
        )
        new = next((each for each in found if each.span == span), None)
        sentence = text.sentence_at(span.last)
        # "Sorry, the other order can't be cancelled" starts a new statement, and retracts nothing.
        is_a_subject = _PREDICATE.match(sentence.words[sentence.offset(span.last) :])
        if (new is None or new.slot != "rate") and (
            _RETRACTS.search(between)
            or (_HESITATES.search(between) and not is_a_subject and len(between.split()) <= _CLOSE_BY)
        ):
            old = next((each for each in found if each.span == earlier[0]), Mention(*earlier))
            found = [each for each in found if each is not old] + [
                replace(old, role="rejected", slot="retracted")
            ]
            if new and new.role == "unknown":
                found[found.index(new)] = replace(new, role=old.role, slot=old.slot)
    return found


def _values(text: Text) -> Iterator[tuple[Span, Value]]:
    for span, value in text.amounts:
        is_price = any(n.first == span.first and n.other_value for n in text.numbers)
        yield span, Money(value.amount) if is_price else value
    yield from moments(text)
    codes = (each for each in text.codes if len(each.text) > 3 and re.search(r"\d", each.text))
    yield from ((Span(each.first, each.last), Code(each.text)) for each in codes)


def _sort(value: Value) -> tuple[str, object]:
    if isinstance(value, Quantity):
        return value.kind, value.unit[:1]
    return moment_sort(value) or value.kind, len(value.text) if isinstance(value, Code) else None
