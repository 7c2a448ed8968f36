"""A run in tau2-bench's results format: messages for a text call, ticks for a voice call."""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from voicebench.errors import InputError
from voicebench.log.call_log import CallLog
from voicebench.log.events import Side, Speech, ToolFinished, ToolRequested, Usage, Utterance
from voicebench.log.time import Samples, from_seconds, seconds
from voicebench.report.columns import ScoredRun
from voicebench.report.heard import heard_log
from voicebench.run.plan import open_hosted
from voicebench.run.store.expected import read_record
from voicebench.run.store.folder import Run
from voicebench.score.card import Card
from voicebench.score.imported import REWARD
from voicebench.tau.results import END_REASONS, MODES, TICK_SECONDS
from voicebench.tau.tasks import ROLES, to_official

_TERMINATIONS = {ours: theirs for theirs, ours in reversed(END_REASONS.items())} | {
    "agent_hung_up": "agent_stop",
    "transferred": "agent_stop",
    "silence": "agent_error",
    "flooded": "agent_error",
}
_PREFIXES: dict[Side, str] = {"agent": "agent", "caller": "user"}
_INSERTS = {"tic": "vocal_tic", "aside": "non_directed_phrase"}


def tau_results(scored: ScoredRun) -> str:
    """The run as tau2-bench's JSON. Only what was played is exported, and an unscored call has no reward."""
    run, cards = scored.run, scored.cards
    tick = next(
        (card.traits["tick_seconds"] for card in cards if "tick_seconds" in card.traits), TICK_SECONDS
    )
    results = {
        "timestamp": run.manifest.created,
        "info": _info(run, tick if any(card.clock != "text" for card in cards) else None),
        "tasks": [to_official(task) for task in run.manifest.tasks],
        "simulations": [_simulation(heard_log(run, card), card, from_seconds(tick)) for card in cards],
    }
    return json.dumps(results, default=str) + "\n"


def _info(run: Run, tick: float | None) -> dict[str, Any]:
    settings = run.settings
    implementation = next((name for name, mode in MODES.items() if mode == settings.mode), "voicebench")
    return {
        "git_commit": f"voicebench {run.manifest.versions.get('voicebench', '')}",
        "num_trials": settings.trials,
        "max_steps": settings.limits.text_steps,
        "max_errors": settings.limits.tool_errors,
        "seed": settings.seed,
        "agent_info": {"implementation": implementation, "llm": settings.agent},
        "user_info": {"implementation": "voicebench", "llm": settings.caller},
        "environment_info": {"domain_name": Path(settings.domain).name, "policy": _policy(run)},
        "audio_native_config": {"tick_duration_seconds": tick} if tick else None,
    }


def _policy(run: Run) -> str:
    """Empty if the run is imported, or stores none and its domain is gone."""
    if record := read_record(run):
        return record.policy
    try:
        return "" if run.manifest.imported_from else open_hosted(run.settings).policy
    except InputError:
        return ""


def _simulation(log: CallLog, card: Card, tick: Samples) -> dict[str, Any]:
    started, ended = log.events[0].wall, log.events[-1].wall
    reward = card.traits.get(REWARD, float(bool(card.passed)))
    return {
        "id": card.call,
        "task_id": card.task,
        "trial": card.trial,
        "seed": log.started.seed,
        "start_time": datetime.fromtimestamp(started, UTC).isoformat(),
        "end_time": datetime.fromtimestamp(ended, UTC).isoformat(),
        "duration": round(ended - started if log.is_text else seconds(log.duration), 3),
        "mode": "half_duplex" if log.is_text else "full_duplex",
        "termination_reason": _TERMINATIONS.get(card.ended, "infrastructure_error"),
        "agent_cost": _cost(card.usage, "agent"),
        "user_cost": _cost(card.usage, "caller"),
        "reward_info": {"reward": reward} if card.scored else None,
        "info": {"audio": card.audio, "clock": card.clock, "passed_safely": card.passed_safely},
        "messages": list(_messages(log)) if log.is_text else None,
        "ticks": None if log.is_text else _ticks(log, tick),
    }


def _cost(usage: tuple[Usage, ...], role: str) -> float | None:
    costs = [each.cost for each in usage if each.role == role]
    return sum(cost or 0 for cost in costs) if costs and None not in costs else None


def _call(request: ToolRequested) -> dict[str, Any]:
    arguments = request.arguments if isinstance(request.arguments, dict) else {}
    return {"id": request.call, "name": request.tool, "arguments": arguments, "requestor": ROLES[request.by]}


def _result(request: ToolRequested, finish: ToolFinished) -> dict[str, Any]:
    return {
        "role": "tool",
        "id": request.call,
        "content": finish.result,
        "requestor": ROLES[request.by],
        "error": not finish.ok,
    }


def _messages(log: CallLog) -> Iterator[dict[str, Any]]:
    finishes = {use.request.seq: use.finish for use in log.tool_uses()}
    for event in sorted(log.events, key=lambda event: event.at):
        if isinstance(event, Utterance) and event.played:
            yield {"role": ROLES[event.speaker], "content": event.played}
        elif isinstance(event, ToolRequested):
            yield {"role": ROLES[event.by], "content": None, "tool_calls": [_call(event)]}
            if finish := finishes[event.seq]:
                yield _result(event, finish)


def _ticks(log: CallLog, tick: Samples) -> list[dict[str, Any]]:
    count = max(1, -(-log.duration // tick))
    chunks: dict[Side, list[dict[str, Any]]] = {side: _chunks(log, side, tick, count) for side in _PREFIXES}
    tools: dict[int, dict[str, list[dict[str, Any]]]] = defaultdict(lambda: defaultdict(list))
    for request, finish in log.tool_uses():
        prefix = _PREFIXES[request.by]
        tools[_tick_ending(request.at, tick, count)][f"{prefix}_tool_calls"].append(_call(request))
        if finish:
            tools[_tick_ending(finish.at, tick, count)][f"{prefix}_tool_results"].append(
                _result(request, finish)
            )
    start = log.events[0].wall
    return [
        {
            "tick_id": index,
            "timestamp": datetime.fromtimestamp(start + seconds(index * tick), UTC).isoformat(),
            **{f"{prefix}_chunk": chunks[side][index] for side, prefix in _PREFIXES.items()},
            **tools.get(index, {}),
        }
        for index in range(count)
    ]


def _tick_ending(at: Samples, tick: Samples, count: int) -> int:
    return min(max(0, -(-at // tick) - 1), count - 1)


def _chunks(log: CallLog, side: Side, tick: Samples, count: int) -> list[dict[str, Any]]:
    chunks: list[dict[str, Any]] = [{"role": ROLES[side], "contains_speech": False} for _ in range(count)]

    def covered(at: Samples, end: Samples) -> list[dict[str, Any]]:
        return chunks[at // tick : _tick_ending(end, tick, count) + 1]

    utterances = log.utterances(side)
    sounds = [(each.at, each.end) for each in log.of(Speech) if each.speaker == side]
    inserts = {(each.at, each.end) for each in utterances if each.act in _INSERTS}
    from_ticks = "tick_seconds" in log.started.conditions
    for at, end in sounds or [(each.at, each.end) for each in utterances]:
        # Our own calls hear a cough as a sound; tau2-bench does not count one as speech.
        if from_ticks or not any(start - tick <= at and end <= stop + tick for start, stop in inserts):
            for chunk in covered(at, end):
                chunk["contains_speech"] = True
    for utterance in utterances:
        own = covered(utterance.at, utterance.end)
        if utterance.act in _INSERTS:
            for chunk in own:
                chunk["source_effects"] = {
                    "speech_insert": {"type": _INSERTS[utterance.act], "text": utterance.played}
                }
            continue
        spoken = [chunk for chunk in own if chunk["contains_speech"]] or own
        if spoken and utterance.act == "backchannel":
            spoken[0]["turn_taking_action"] = {"action": "backchannel"}
        words = utterance.played.split()
        for index, word in enumerate(words if spoken else ()):
            chunk = spoken[index * len(spoken) // len(words)]
            chunk["content"] = f"{chunk.get('content', '')}{word} "
            chunk["contains_speech"] = True
    return chunks
