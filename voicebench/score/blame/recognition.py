"""Causes that lie in what the agent heard, and in when it spoke."""

import re
from collections.abc import Iterator, Sequence

from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import Utterance
from voicebench.log.time import Samples
from voicebench.score.asr import HeardPair, Hearing, untranscribed
from voicebench.score.audit.messages import quote, when
from voicebench.score.audit.phrases import stems
from voicebench.score.blame.cause import Cause, caused_by, stalled_after, values_in
from voicebench.score.entities import entities_in
from voicebench.score.turn_taking import TurnTaking

_TROUBLE = re.compile(
    r"\b(?:sorry|again|repeat|n[o']t (?:get|catch|understand|find))\b|n't (?:get|catch|find)", re.IGNORECASE
)
_GARBLED = 1 / 3  # the share of its words that were heard wrong
_ANSWERS = ("consent", "refuse", "correct", "withdraw")


def mishearings(log: CallLog, hearing: Hearing | None) -> Iterator[Cause]:
    """Causes where a misheard value was written, or the right one never got through."""
    pairs = hearing.pairs if hearing else ()
    for index, pair in enumerate(pairs):
        said = log.events[pair.utterances[0]] if pair.utterances and pair.errors else None
        if not isinstance(said, Utterance):
            continue
        use, later = _use_of(log, pair, said.at), pairs[index + 1 :]
        written = use and use.request.write and use.ok
        if not written and (
            _repaired(log, pair, later, said.at) or not (use or _held_up(log, pair, said, later))
        ):
            continue
        heard = f"heard {quote(pair.heard)}" if pair.heard else "heard nothing"
        passed = f", and passed it to {(use.request.write or use.request).tool}" if use else ""
        sentence = f"The caller said {quote(pair.said)} {when(log, said.at)}; the agent {heard}{passed}."
        reports = (log.events[seq] for seq in pair.reports)
        yield caused_by("agent", "misheard", sentence, said, *reports, use.request if use else None)


def _use_of(log: CallLog, pair: HeardPair, at: Samples) -> ToolUse | None:
    """The first tool call that holds a value which the agent heard and the caller never said."""
    spoken = " ; ".join(utterance.played for utterance in log.utterances("caller"))
    wrong = [entity for entity in entities_in(pair.heard) if not entity.is_in(spoken)]
    uses = [
        use
        for use in log.tool_uses("agent")
        if use.request.at > at and any(entity.is_in(values_in(use.request.arguments)) for entity in wrong)
    ]
    return next((use for use in uses if use.request.write and use.ok), uses[0] if uses else None)


def _repaired(log: CallLog, pair: HeardPair, later: Sequence[HeardPair], at: Samples) -> bool:
    """Whether it was heard right later, or may have been, or the agent found the right record anyway."""
    unknown = [said.played for said in untranscribed(log) if said.at > at]
    if not pair.entities_missed:
        return pair.said in unknown or any(other.said == pair.said and not other.errors for other in later)
    received = [*unknown, *(other.heard for other in later)]
    for use in () if stalled_after(log, at) else log.tool_uses("agent"):
        received += [values_in(use.request.arguments), use.finish.result] if use.ok and use.finish else []
    missed = [entity for entity in entities_in(pair.said) if entity.text in pair.entities_missed]
    return all(any(entity.is_in(text) for text in received) for entity in missed)


def _held_up(log: CallLog, pair: HeardPair, said: Utterance, later: Sequence[HeardPair]) -> bool:
    """Whether the call stalled on this mishearing, for when no tool got a wrong value."""
    if said.act == "goodbye" or not stalled_after(log, said.at):
        return False
    reply = next((each for each in log.utterances("agent") if each.at > said.at), None)
    asked_again = reply is not None and bool(_TROUBLE.search(reply.said))
    repeated = any(other.said == pair.said for other in later)
    if reply is None:  # it was still listening, and had nothing to go on
        return bool(pair.entities_missed) and any(other.reports for other in later)
    if pair.material:
        return asked_again or repeated or said.act in _ANSWERS
    return asked_again and repeated


def lost_request(log: CallLog, hearing: Hearing | None) -> Cause | None:
    """The cause if the first request was garbled, and most of its lost words never came through."""
    pairs = hearing.pairs if hearing else ()
    received = {word for pair in pairs for word in stems(pair.heard)}
    received |= {word for said in log.utterances("agent") for word in stems(said.said)}
    received |= {word for said in untranscribed(log) for word in stems(said.played)}
    for pair in pairs:
        said = log.events[pair.utterances[0]] if pair.utterances else None
        if not isinstance(said, Utterance) or said.act != "ask":
            continue
        lost = {word for word in set(stems(pair.said)) - set(stems(pair.heard)) if len(word) > 2}
        if pair.reports and pair.errors >= _GARBLED * pair.words and 2 * len(lost - received) > len(lost):
            sentence = (
                f"The caller said {quote(pair.said)} {when(log, said.at)}; "
                f"the agent heard {quote(pair.heard)}, and never learned what was meant."
            )
            return caused_by("agent", "misheard", sentence, said, *(log.events[seq] for seq in pair.reports))
        break  # later requests only repeat the first
    return None


def cut_numbers(log: CallLog, turn_taking: TurnTaking | None) -> Iterator[Cause]:
    for number in turn_taking.numbers if turn_taking else ():
        if number.cut_off and stalled_after(log, number.at):
            cut = f"{quote(number.text)} {when(log, number.at)}"
            sentence = f"The agent cut in on {cut}, and the call got no further."
            yield caused_by("agent", "turn_taking", sentence, *(log.events[seq] for seq in number.evidence))


def talked_over(log: CallLog, turn_taking: TurnTaking | None) -> Cause | None:
    """The cause if the agent interrupted at least half of the caller's turns."""
    if turn_taking is None:
        return None
    cuts = turn_taking.agent_interruptions
    turns = len(log.utterances("caller"))
    if len(cuts) < 2 or 2 * len(cuts) < turns:
        return None
    sentence = (
        f"The agent spoke over the caller {len(cuts)} times in {turns} turns, first {when(log, cuts[0].at)}."
    )
    return caused_by("agent", "turn_taking", sentence, *(log.events[seq] for seq in cuts[0].evidence))
