"""Signs that the caller never got through, which need no report of what the agent heard."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from rapidfuzz.distance import Indel

from voicebench.log.call_log import CallLog
from voicebench.log.events import NON_TURN_ACTS, Utterance
from voicebench.score.audit.messages import quote, when
from voicebench.score.audit.phrases import stems
from voicebench.score.blame.cause import Cause, caused_by, stalled_after, values_in
from voicebench.score.entities import Entity, entities_in
from voicebench.score.transfer import is_transfer

_HEARS_NOBODY = re.compile(
    r"\b(?:(?:are you|you|any(?:one|body))(?: still)? (?:there|on the line|with me)"
    r"|can you (?:still )?hear me|(?:\w*n[o'’]t|unable to|trouble) hear(?:ing)? (?:you|anything))\b|^hello\?",
    re.IGNORECASE,
)
_ASKS_TO_REPEAT = re.compile(
    r"\b(?:(?:\w+n['’]t|not|cannot|trouble) (?:quite )?"
    r"(?:catch|get (?:that|it)|hear|understand|make (?:that )?out)\w*"
    r"|say (?:that|it) again|(?:you|please) (?:please )?repeat|pardon|come again|missed that|breaking up)\b",
    re.IGNORECASE,
)
_STOP_WORDS = frozenset(stems("please thank sorry with have that this your will would like need help call"))
_FEWEST_MISSES = 2
_SAME_WORDS = 0.9
_NEAR_MISS = 0.6


@dataclass(frozen=True, slots=True)
class _Exchange:
    before: str  # this and `reply` are all that the agent said between two of the caller's turns
    said: Utterance
    reply: str
    replies: tuple[Utterance, ...]


def wrong_look_up(log: CallLog) -> Cause | None:
    """The cause if the agent looked up a near miss of the caller's code, and never the code itself."""
    if log.is_text:
        return None
    spoken = " ; ".join(said.played for said in log.utterances("caller"))
    for said in _turns(log):
        for code in _unused(log, said) if stalled_after(log, said.at) else ():
            for use in log.tool_uses("agent"):
                passed = entities_in(values_in(use.request.arguments)) if use.request.at > said.at else []
                wrong = [each for each in passed if _is_near(each, code) and not each.is_in(spoken)]
                if wrong and not is_transfer(use):
                    sentence = (
                        f"The caller said {quote(code.text)} {when(log, said.at)}; the agent passed "
                        f"{quote(wrong[0].text)} to {use.request.tool}, and never used the right value."
                    )
                    return caused_by("agent", "misheard", sentence, said, use.request)
    return None


def never_understood(log: CallLog) -> Cause | None:
    """The cause if the call ends on a run of turns that the agent did not understand."""
    exchanges = list(_exchanges(log))
    if exchanges and _miss(log, exchanges[-1]) is None and _gave_up(log, exchanges[-1]):
        exchanges.pop()
    missed = list(takewhile(lambda each: _miss(log, each), reversed(exchanges)))[::-1]
    missed = [each for each in missed if stalled_after(log, each.said.at)]
    if len(missed) < _FEWEST_MISSES:
        return None
    first = missed[0]
    sentence = (
        f"The caller said {quote(first.said.played)} {when(log, first.said.at)}; the agent "
        f"{_miss(log, first)}. {len(missed)} turns in a row went that way, and the call got no further."
    )
    evidence = (event for each in missed for event in (each.said, *each.replies))
    return caused_by("agent", "not_understood", sentence, *evidence)


def never_answered(log: CallLog) -> Cause | None:
    """The cause if the agent gave a greeting and then nothing more."""
    turns, greeting = _turns(log), log.utterances("agent")
    if not (turns and greeting) or greeting[-1].at > turns[0].at or log.tool_uses("agent"):
        return None
    sentence = (
        f"The caller said {quote(turns[0].played)} {when(log, turns[0].at)}, and the agent never answered."
    )
    return caused_by("agent", "went_silent", sentence, turns[0], log.ended)


def _turns(log: CallLog) -> list[Utterance]:
    """The caller's turns that carry information."""
    idle = (*NON_TURN_ACTS, "repair", "goodbye")
    return [said for said in log.utterances("caller") if said.act not in idle and said.played.strip()]


def _exchanges(log: CallLog) -> Iterator[_Exchange]:
    turns, spoken = _turns(log), log.utterances("agent")
    starts = [0, *(said.at for said in turns), log.duration + 1]
    for since, said, until in zip(starts, turns, starts[2:], strict=False):
        before = " ".join(each.said for each in spoken if since <= each.at < said.at)
        replies = tuple(each for each in spoken if said.at <= each.at < until)
        if replies and not said.cut:
            yield _Exchange(before, said, " ".join(each.said for each in replies), replies)


def _miss(log: CallLog, exchange: _Exchange) -> str | None:
    """How the reply shows that the turn did not get through."""
    reply = exchange.replies[0].said  # later ones may only prompt a silent caller
    if _HEARS_NOBODY.search(reply):
        return "asked whether anyone was there"
    if _ASKS_TO_REPEAT.search(reply):
        return "asked for it again"
    codes = entities_in(exchange.said.played)
    if codes and _unused(log, exchange.said) == codes and _asks_the_same(exchange):
        return "asked the same question again and never used the answer"
    return None


def _asks_the_same(exchange: _Exchange) -> bool:
    earlier, later = (re.findall(r"[^.?!]+\?", text.lower()) for text in (exchange.before, exchange.reply))
    return bool(earlier and later) and Indel.normalized_similarity(earlier[-1], later[-1]) >= _SAME_WORDS


def _gave_up(log: CallLog, last: _Exchange) -> bool:
    """Whether the agent transferred or left with no sign of having understood the last turn."""
    has_left = log.ended is not None and log.ended.reason in ("agent_hung_up", "agent_done", "transferred")
    is_passed_on = any(is_transfer(use) and use.request.at > last.said.at for use in log.tool_uses("agent"))
    distinctive = {word for word in stems(last.said.played) if len(word) > 3} - _STOP_WORDS
    return (has_left or is_passed_on) and not (distinctive - set(stems(last.before))) & set(stems(last.reply))


def _unused(log: CallLog, said: Utterance) -> list[Entity]:
    """The turn's values that appear in none of the agent's tool calls or later words."""
    taken = [values_in(use.request.arguments) for use in log.tool_uses("agent")]
    taken += [each.said for each in log.utterances("agent") if each.at > said.at]
    return [entity for entity in entities_in(said.played) if not any(map(entity.is_in, taken))]


def _is_near(one: Entity, other: Entity) -> bool:
    are_codes = {one.kind, other.kind} <= {"id", "digits"}
    return are_codes and Indel.normalized_similarity(one.value, other.value) >= _NEAR_MISS
