"""The ticks of a tau2-bench voice simulation, as events that the turn-taking scorer reads."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from voicebench.log.events import Act, Event, Speech, Utterance
from voicebench.log.time import from_seconds


def tick_events(simulation: dict[str, Any], tick_seconds: float) -> list[Event]:
    """Both sides' `Speech` and the caller's utterances, in order of time.

    Put `tick_seconds` in the log's conditions too: it selects tau2-bench's own scoring rules.
    A cough or an aside is an utterance of its own, even where it falls inside a turn.
    """
    ticks = simulation.get("ticks") or []
    user, agent = ([tick.get(side) or {} for tick in ticks] for side in ("user_chunk", "agent_chunk"))
    speaking = [bool(chunk.get("contains_speech")) for chunk in user]
    if speaking[-2:] == [False, True]:  # the hang-up
        del user[-1], agent[-1], speaking[-1]
    tick = from_seconds(tick_seconds)

    def utterance(first: int, end: int, text: str, act: Act | None) -> Utterance:
        name = f"caller-{act or 'turn'}-{first}"
        return Utterance(
            id=name, speaker="caller", at=first * tick, end=end * tick, said=text, played=text, act=act
        )

    events: list[Event] = [
        Speech(speaker="agent", at=first * tick, end=end * tick)
        for first, end in _runs(bool(chunk.get("contains_speech")) for chunk in agent)
    ]
    for first, end in _runs(speaking):
        backchannel = (user[first].get("turn_taking_action") or {}).get("action") == "backchannel"
        text = "".join(chunk.get("content") or "" for chunk in user[first:end]).strip()
        events.append(Speech(speaker="caller", at=first * tick, end=end * tick))
        events.append(utterance(first, end, text, "backchannel" if backchannel else None))
    inserts = [
        {(*insert, inside) for insert in _inserts(chunk)}
        for chunk, inside in zip(user, speaking, strict=True)
    ]
    for act, text, inside in sorted(set().union(*inserts)):
        runs = _runs((act, text, inside) in held for held in inserts)
        events += (utterance(first, end, text, act) for first, end in runs)
    return sorted(events, key=lambda event: event.at)


def _runs(flags: Iterable[bool]) -> Iterator[tuple[int, int]]:
    first = 0
    for flag, run in groupby(flags):
        end = first + len(list(run))
        if flag:
            yield first, end
        first = end


def _inserts(chunk: dict[str, Any]) -> Iterator[tuple[Act, str]]:
    for effects in ("source_effects", "speech_effects"):
        if insert := (chunk.get(effects) or {}).get("speech_insert"):
            yield "tic" if insert.get("type") == "vocal_tic" else "aside", insert.get("text") or ""
