"""The role of each stretch of a turn. One that no rule fits is `unknown`, and never taken as proposed."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from voicebench.caller.scripted.clauses import LocatedClause
from voicebench.caller.scripted.words import plain
from voicebench.language.reading import Mention, Role
from voicebench.language.values import DateSpan, DaySpan, TimeSpan, Values
from voicebench.language.values.times import CHANGES
from voicebench.language.values.typed import Name, Span

_SUBJECT = r"(?:I|we|you|it|that|there|this)\b"
# A part begins after each of these.
_BREAK = re.compile(
    r",\s(?=(?:and|but|so|while|though|although|where|whereas|which|since|because|as|then|not|with|on|for|to"
    rf"|at|using|leaving|keeping|charged|going|refund\w*|plus|in place)\b|{_SUBJECT})"
    r"|\s(?=(?:but|instead of|rather than|as opposed to|nothing|leaving your|since|because|whereas"
    r"|so (?:I|we|you|it|that))\b"
    r"|(?:I|we)(?:['’](?:ll|d)| will)\b|and (?:not|no|nothing|leav|keep|I\b|we\b|you\b))"
    r"|\s(?=[(—–|]|- )|(?<=\))\s|(?<=\),)\s",
    re.IGNORECASE,
)
# "I'll cancel A and B stays", unlike "A and B stay".
_AND_THE_REST = re.compile(
    r"\b(?:I|we)\b.*?\s(?=and (?:(?!and )\S+ ){1,5}(?:stays?|remains?|\w+n['’]t|will not|is not)\b)"
)
_FROM_TO = re.compile(
    r"\b(?:mov|switch|chang|upgrad|downgrad|go|swap|rais|increas|lower|bump|push|reschedul|updat|rebook"
    r"|shift)"
    r"\w*(?: \S+){0,8}? (?P<old>(?:from|off) (?:\S+ ){1,8}?)(?:(?:over|up|down|back|and) )?(?:to|onto|into) ",
    re.IGNORECASE,
)
_ARROW = re.compile(r"(?P<old>(?:[^\s,:]+ ){1,2})(?:→|->|=>) ")
_A_ROUTE = re.compile(r"\b[A-Z]{3}\b")

_REJECTED = re.compile(
    r"^(?:and |but )?(?:instead of|rather than|as opposed to|not|nothing|no longer)\b"
    r"|\b(?:will|would|is|are|was|do|does|can|could|am|did|has|have) (?:not|no longer|never)\b"
    r"|\bno (?:refund|money|charge|change)s? (?:\w+ )?(?:goes|go|to|on)\b"
    r"|\b(?:sold out|out of stock|unavailable|(?:taken|gone|full|booked up)(?: sorry)?$)"
)
# What is not needed or not wanted may be the very reason that is proposed.
_A_REASON = re.compile(r"\b(?:not|no longer) (?:need|want)|\bnot (?:\w+ ){0,3}until\b")
_LEFT_ALONE = re.compile(
    r"\b(?:stays?|staying|remains?|unchanged|unaffected|untouched|keep(?:ing)?|leav(?:e|ing) (?:the|your|it)"
    r"|leave \w+ (?:alone|as)|still (?:be )?(?:ship|on|active))\b"
)
_STANDS = re.compile(
    r"\b(?:current(?:ly)?|right now|at the moment|at present|original(?:ly)?(?! payment)|was|were|used|usage"
    r"|allowance|up to|max(?:imum)?|at most|includes?|allowed|entitled|gives you|comes with|you get \w+ free"
    r"|remaining|balance|is set to|limit is|normally|usually|last time"
    r"|(?:old|previous|earlier|other) \w+ (?:is"
    r"|from)|your (?:\w+ ){0,3}plan|you paid|you have (?:\w+ ){1,4}now|you have (?:\w+ ){1,2}(?:free|left)"
    r"|already)\b"
)
_ASIDE = re.compile(
    r"\b(?:our|us|my name|you are (?:speaking|talking)|branch|questions|write to|contact|reach|call)\b"
)
_OPEN = re.compile(
    r"^(?:and |but |so )?(?:if|unless|should you|in case|otherwise)\b(?! (?:that|this|everything|all|so)\b"
    r"| you (?:are|would|agree|confirm|approve|say|want|like))"
    r"|\bcould (?:also|later)|\b(?:can|could) (?:\w+ ){1,8}or\b|\beither\b|\bnext time\b|\blater on\b"
    r"|\byou (?:can|could|may)\b|\bwhereas\b"
)
_UNDERTAKES = re.compile(
    r"\b(?:(?:i|we) (?:will|can|could|would|am going to|are going to|am \w+ing|are \w+ing)|shall i|should i"
    r"|me to)\b"
    r"(?! not| leave| keep)"
)
_PROPOSES = re.compile(
    r"\b(?:will|would|going|goes|go|comes?|that is|it is|this is|here is|there is|new|total|costs?|makes?"
    r"|you (?:want|are \w+ing|have chosen|chose|picked)|i have (?:you|it|that|your|got)|i (?:heard|got)"
    r"|takes?|replaces?|becomes?|gets?|leaves|departs|charged?|refund\w*"
    r"|is (?:\w+ ){0,3}(?:more|less|free))\b"
)
_A_VERB = re.compile(r"\b(?:is|are|am|has|have|had|might|must|should|can|could|do|does|did|you \w+ed)\b")
_OLD_LABEL = re.compile(
    r"^(?:your |items? to )?(?:current|old|previous|original|existing|before|was|keep|keeping|kept|staying"
    r"|unchanged|no change|not chang)\w*(?: \w+){0,3}$"
)
_WORDS_IN_A_LABEL = 5


def roles_in(turn: Sequence[LocatedClause]) -> list[list[Mention]]:
    """For each clause, mentions that cover all of it."""
    found = []
    old_until = -1  # the last line under a label such as "Current address:"
    for at, located in enumerate(turn):
        clause = located.clause
        is_label = clause.text.endswith(":") and len(clause.words.split()) <= _WORDS_IN_A_LABEL
        is_row = clause.text.startswith("|")
        label = plain(clause.text.strip("| ").partition("|")[0]) if is_row else clause.words
        if (is_label or (is_row and len(label.split()) == 1)) and _OLD_LABEL.match(label):
            old_until = located.line if is_row else _end_of_block(turn, at)
        elif is_label:
            old_until = -1
        if located.line <= old_until and not clause.asks:
            found.append([Mention(located.span, Name(clause.text), "current")])
        else:
            found.append(list(_in_clause(located)))
    return found


def _end_of_block(turn: Sequence[LocatedClause], label: int) -> int:
    """The last line that a label covers: its own, or if it ends the line, up to a blank one."""
    line = turn[label].line
    for later in turn[label + 1 :]:
        if later.line > line + 1 or (later.line == turn[label].line):
            break
        line = later.line
    return line


def _in_clause(located: LocatedClause) -> Iterator[Mention]:
    text = located.clause.text

    def mention(start: int, end: int, role: Role, slot: str | None = None) -> Mention:
        first, size = len(text[:start].split()), len(text[start:end].split())
        span = Span(located.positions[first], located.positions[first + size - 1])
        return Mention(span, Name(text[start:end].strip()), role, slot)

    breaks = (found.end() for rule in (_BREAK, _AND_THE_REST) for found in rule.finditer(text))
    cuts = sorted({0, *breaks, len(text)})
    main: Role = "proposed"  # of the sentence so far, which a part with no verb carries on
    for start, end in pairwise(cuts):
        part = text[start:end]
        role = _role_of(plain(part), asks=located.clause.asks)
        if role == "proposed" and main == "option" and not plain(part).startswith(("and", "but", "so")):
            role = main  # "If that runs out, I'll add 2 GB"
        if role and not part.startswith("(") and (role != "rejected" or start == 0):
            main = "proposed" if plain(part).startswith(("instead", "rather")) else role
        yield mention(start, end, role or main)
    values = Values(text)
    starts = {time.first for time in values.times if time.bound == "start"}  # "from 3:30 to 4" is no change
    for change in (*_FROM_TO.finditer(text), *([] if _A_ROUTE.search(text) else _ARROW.finditer(text))):
        is_a_stretch = len(text[: change.start("old")].split()) + 1 in starts
        if text[change.start("old") - 1 : change.start("old")] in ("", " ") and not is_a_stretch:
            yield mention(*change.span("old"), "current", "from")
    tokens = text.split()
    for old in _given_up(tokens, values):
        span = Span(located.positions[old.first], located.positions[old.last])
        yield Mention(span, Name(" ".join(tokens[old.first : old.last + 1])), "current", "from")


def _given_up(tokens: list[str], values: Values) -> Iterator[TimeSpan | DaySpan | DateSpan]:
    """The old time and day in "move your 2 PM on Monday to 3:30 on Friday", which has no "from"."""
    verb = next((at for at, token in enumerate(tokens) if CHANGES.match(token.lower())), None)
    if verb is None:
        return
    times = [time for time in values.times if time.bound != "end"]
    days: list[DaySpan | DateSpan] = [*values.days, *values.dates]
    starts = sorted(each.first for sort in (times, days) for each in sort if each.first > verb)
    target = next((at for at in starts if re.search(r"\bto(?: the)?$", " ".join(tokens[verb:at]))), 0)
    for sort in (times, days):
        if any(each.first >= target for each in sort):
            yield from (each for each in sort if each.last < target)


def _role_of(words: str, *, asks: bool) -> Role | None:
    """The role that these words give their values, or None if they have no verb."""
    if _REJECTED.search(words) and not _A_REASON.search(words):
        return "rejected"
    if _UNDERTAKES.search(words):
        return "option" if re.search(r"\b(?:can|could) .*(?<!yes) or (?!no)", words) else "proposed"
    if _OPEN.search(words) and not asks:
        return "option"
    if _LEFT_ALONE.search(words):
        return "current"
    if asks:
        return "proposed"
    if _STANDS.search(words) and not re.search(r"\b(?:new|will)\b", words):
        return "current"
    if _ASIDE.search(words) and not re.search(r"\bto us\b", words):
        return "current"
    if _PROPOSES.search(words):
        return "proposed"
    return "unknown" if _A_VERB.search(words) else None
