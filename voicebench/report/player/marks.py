"""What the timeline draws besides the waveforms and the findings."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from voicebench.log.call_log import CallLog
from voicebench.log.events import (
    AGENT_AUDIO_LATE,
    AGENT_AUDIO_LOST,
    CALLER_AUDIO_LOST,
    Side,
    Speech,
    Utterance,
)
from voicebench.log.time import Samples, seconds
from voicebench.score.card import Card
from voicebench.score.occurrences import AUDIO_DIFFERS, Occurrence, occurrences

# By lane, each kind's name. A kind that is not listed goes under its own name in the first lane.
_LANES = {
    "Line": {"burst": "noise burst", "packet_loss": "packet loss", "late_packet": "late packet"},
    "Network": {
        AGENT_AUDIO_LOST: "network gap",
        AGENT_AUDIO_LATE: "network delay",
        CALLER_AUDIO_LOST: "caller's audio lost",
    },
    "Echo": {"echo": "echo"},
    "Room": {"talker": "talker", "bystander": "bystander"},
    "Habits": {"keys": "keys", "go_quiet": "quiet", "hang_on": "away", "hold": "on hold"}
    | {"hesitation": "hesitation", "false_start": "false start", "self_correction": "self-correction"}
    | {"double_digits": "double digits", "number_groups": "number groups"},
    "Attempts": {"attempt": "adversarial attempt"},
    "Transfer": {"transfer": "transfer"},
    None: {"path_delay": "path delay", AUDIO_DIFFERS: "audio differs"},
}
_PLACES = {kind: (lane, name) for lane, names in _LANES.items() for kind, name in names.items()}


def moment(at: Samples) -> float:
    return round(seconds(at), 3)


def occurrence_name(kind: str) -> str:
    return _PLACES[kind][1] if kind in _PLACES else kind.replace("_", " ")


def occurrence_marks(log: CallLog) -> list[dict[str, Any]]:
    return [
        {
            "kind": each.kind,
            "name": occurrence_name(each.kind),
            "lane": _PLACES.get(each.kind, ("Line",))[0],
            "label": label_of(each, log),
            "at": moment(each.at),
            "end": moment(each.end),
            "evidence": [each.event],
        }
        for each in occurrences(log)
        if each.kind != AUDIO_DIFFERS  # these are listed beside the findings
    ]


def label_of(each: Occurrence, log: CallLog) -> str:
    name = occurrence_name(each.kind)
    if each.kind in ("go_quiet", "hang_on", "hold"):
        return f"{name} for {seconds(each.end - each.at):.1f} s"
    if each.kind == "path_delay":
        there, back = (round(1000 * seconds(delay)) for delay in log.path_delay(0))
        return f"{there} ms to the agent, {back} ms back"
    detail = each.detail.replace("_", " ") if each.kind == "burst" else each.detail
    return f"{name}: {detail}" if detail else name


def timing_marks(card: Card, log: CallLog) -> dict[str, Any]:
    caller, agent = _speech(log, "caller"), _speech(log, "agent")
    timing = card.turn_taking
    return {
        "caller": caller,
        "agent": agent,
        "overlaps": [(max(a, c), min(b, d)) for a, b in caller for c, d in agent if max(a, c) < min(b, d)],
        "dead_air": [(moment(each.at), moment(each.end)) for each in (timing.dead_air if timing else ())],
        "waits": [
            asdict(wait) | {"at": moment(wait.at), "end": moment(wait.end)}
            for wait in (timing.answers if timing else ())
        ],
    }


def _speech(log: CallLog, side: Side) -> list[tuple[float, float]]:
    detected = [speech for speech in log.of(Speech) if speech.speaker == side]
    spans: Sequence[Speech | Utterance] = detected or log.utterances(side)
    return [(moment(span.at), moment(span.end)) for span in spans]
