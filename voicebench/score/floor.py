"""Who was making sound when, and what the caller meant by each sound."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace

from voicebench.log.call_log import CallLog
from voicebench.log.events import NON_TURN_ACTS, Act, KeysPressed, Side, Speech, Utterance
from voicebench.log.time import Samples


class Track:
    """One side's stretches of sound, which do not overlap."""

    def __init__(self, log: CallLog, speaker: Side) -> None:
        self.spans = [span for span in log.of(Speech) if span.speaker == speaker]
        self._starts = [span.at for span in self.spans]
        self._ends = [span.end for span in self.spans]

    def sounding_at(self, time: Samples) -> Speech | None:
        return next(iter(self.overlapping(time, time + 1)), None)

    def overlapping(self, start: Samples, end: Samples) -> list[Speech]:
        return self.spans[bisect_right(self._ends, start) : bisect_left(self._starts, end)]

    def starting_in(self, start: Samples, end: Samples) -> list[Speech]:
        return self.spans[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def next_from(self, time: Samples) -> Speech | None:
        index = bisect_left(self._starts, time)
        return self.spans[index] if index < len(self.spans) else None


@dataclass(frozen=True, slots=True)
class CallerSound:
    at: Samples
    end: Samples
    evidence: tuple[int, ...]
    takes_floor: bool = True
    acts: frozenset[Act] = frozenset()  # only those that do not take the floor
    insert: bool = False  # tau2-bench's cough or aside outside speech


def sounds_as_labelled(log: CallLog, agent: Track) -> list[CallerSound]:
    """The caller's sounds by their logged acts: one for each turn, cough, aside or backchannel.

    Keys are a turn, though they make no sound.
    """
    caller = Track(log, "caller")
    utterances = log.utterances("caller")
    sounds, beside_turns = [], set()
    for utterance in utterances:
        if utterance.act in NON_TURN_ACTS:
            spans = caller.overlapping(utterance.at, utterance.end)
            beside_turns.update(spans)
            at, end = _extent(utterance, spans, set(spans))
            sounds.append(CallerSound(at, end, _seqs(utterance, *spans), False, _side_acts([utterance])))

    pieces = [
        CallerSound(span.at, span.end, (span.seq,)) for span in caller.spans if span not in beside_turns
    ]
    for utterance in utterances:
        spans = caller.overlapping(utterance.at, utterance.end)
        if spans and utterance.act not in NON_TURN_ACTS:
            at, end = _extent(utterance, spans, beside_turns)
            if utterance.cut and utterance.words and not agent.sounding_at(end):
                # The caller gave way in a pause, so the turn was still on when the agent began.
                for intruder in agent.starting_in(end, utterance.words[-1].end)[:1]:
                    end = intruder.at + 1
            pieces.append(CallerSound(at, end, _seqs(utterance, *spans)))
    for keys in log.of(KeysPressed):
        keyed = (each for each in utterances if each.at < keys.end and keys.at < each.end)
        pieces.append(CallerSound(keys.at, keys.end, _seqs(keys, *keyed)))

    turns: list[CallerSound] = []
    for piece in sorted(pieces, key=lambda piece: piece.at):
        if turns and piece.at < turns[-1].end:
            evidence = tuple(sorted({*turns[-1].evidence, *piece.evidence}))
            turns[-1] = replace(turns[-1], end=max(turns[-1].end, piece.end), evidence=evidence)
        else:
            turns.append(piece)
    return sorted(sounds + turns, key=lambda sound: sound.at)


def sounds_as_ticked(log: CallLog) -> list[CallerSound]:
    """The caller's sounds by tau2-bench's rule: every speech segment but a backchannel is a turn."""
    caller = Track(log, "caller")
    held: dict[Speech, list[Utterance]] = {span: [] for span in caller.spans}
    sounds = []
    for utterance in log.utterances("caller"):
        spans = caller.overlapping(utterance.at, utterance.end)
        for span in spans:
            held[span].append(utterance)
        if not spans and (acts := _side_acts([utterance])):
            sounds.append(
                CallerSound(utterance.at, utterance.end, (utterance.seq,), False, acts, insert=True)
            )
    for span, utterances in held.items():
        acts = _side_acts(utterances)
        sounds.append(
            CallerSound(span.at, span.end, _seqs(span, *utterances), "backchannel" not in acts, acts)
        )
    return sorted(sounds, key=lambda sound: sound.at)


def _extent(utterance: Utterance, spans: list[Speech], shared: set[Speech]) -> tuple[Samples, Samples]:
    """The edges of the utterance's sound. Where a span holds something else too, its own times decide."""
    if not spans:
        return utterance.at, utterance.end
    first, last = spans[0], spans[-1]
    return (
        max(first.at, utterance.at) if first in shared else first.at,
        min(last.end, utterance.end) if last in shared else last.end,
    )


def _side_acts(utterances: Iterable[Utterance]) -> frozenset[Act]:
    return NON_TURN_ACTS.intersection(utterance.act for utterance in utterances)


def _seqs(*events: Speech | Utterance | KeysPressed) -> tuple[int, ...]:
    return tuple(sorted(event.seq for event in events))
