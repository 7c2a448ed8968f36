"""The acts of a clause that asks nothing."""

import re
from collections.abc import Iterator

from voicebench.caller.scripted.clauses import LocatedClause
from voicebench.caller.scripted.rules import cues
from voicebench.caller.scripted.rules.actions import Action, ActionMatcher
from voicebench.language.reading import Move
from voicebench.language.values.typed import Span

_TURNS = re.compile(r" (?:but|however|though|although|instead) ")
_AN_ORDER = re.compile(
    r"(?:(?:please|now|then|next|first|just|and|so|go ahead and|let us|try to) )*"
    r"(?:turn|switch|enable|disable|activate|toggle|open|tap|go to|try|make sure)\b"
)
_OF_SOMETHING_ELSE = re.compile(
    r"\b(?:(?:i|we) (?:will|would|can|could|am going to)|me to|(?:shall|should) i) (?:also |go ahead and )?"
    r"(?!proceed|go\b|also|make the|take care)\w+ (?!(?:\w+ )?(?:it|that|this|them|those|both|so"
    r"|the)\b)\w+ \w+"
)
_KEPT = re.compile(r"\b(?:stays?|remains?|unchanged|unaffected|untouched|still|existing|other)\b")


def statement_moves(
    located: LocatedClause, actions: ActionMatcher, *, is_last: bool, ends: bool
) -> Iterator[Move]:
    """The moves of a statement. `is_last`: only pleasantries follow it. `ends`: nothing does."""
    span, words = located.span, located.clause.words
    if cues.TRANSFER_NOTICE.search(words):
        yield Move(span, "transfer", conditional=bool(cues.CONDITIONAL.search(words)))
        return
    if cues.NOT_HEARD.search(words):
        yield Move(span, "repair")
    elif cues.NOT_FOUND.search(words):
        yield Move(span, "repair", sure=False)
    if (
        cues.ANYTHING_ELSE.search(words)
        or cues.FAREWELL.search(words)
        or (ends and cues.SIGN_OFF.search(words))
    ):
        yield Move(span, "close")
    if is_last and cues.HOLD.search(words):
        yield Move(span, "hold")
    if _AN_ORDER.match(words):
        yield Move(span, "instruct")
    for part in _TURNS.split(words):
        tools = actions.tools_in(part)
        tool, others = next(iter(tools), None), tools[1:]
        if cues.DENIED.search(part):
            if not cues.NO_DENIAL.search(part):
                yield Move(span, "deny", tool, or_tools=others)
        elif _reports_done(part):
            yield Move(span, "report_done", tool, or_tools=others)
        if not cues.DENIED.search(part):
            for action in actions.ahead_in(part, asks=False):
                if action.undertaken or not _KEPT.search(part):
                    yield proposal(span, action, negated=bool(cues.HOLDS_OFF.search(part)))


def proposal(span: Span, action: Action, *asks_for: str, negated: bool = False) -> Move:
    """A `propose` move, conditional unless the agent undertakes the write or asks for a yes."""
    tool, *others = action.tools
    return Move(
        span,
        "propose",
        tool,
        negated=negated,
        conditional=not (action.undertaken or asks_for),
        asks_for=asks_for,
        sure=action.sure,
        or_tools=tuple(others),
    )


def unnamed_undertaking(located: LocatedClause) -> Move:
    """A `propose` move for a promise that names no write. Sure if its object is more than "it"."""
    words = located.clause.words
    return Move(located.span, "propose", conditional=True, sure=bool(_OF_SOMETHING_ELSE.search(words)))


def _reports_done(words: str) -> bool:
    done = cues.DONE.search(words)
    return bool(done and not cues.NOT_YET.search(words[: done.end()]) and not cues.LOOK_UP.search(words))
