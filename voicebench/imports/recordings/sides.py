"""Splits a recording into the caller's side and the agent's."""

import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from voicebench.audio.activity import BRIDGED_GAP, ActivityDetector
from voicebench.audio.codecs import resample
from voicebench.audio.frames import SPEECH_LEVEL_DBFS, Audio, framed
from voicebench.audio.leak import Leak, without_leaks
from voicebench.errors import InputError
from voicebench.imports.recordings.diarisation import Span, Speakers
from voicebench.log.events import Side
from voicebench.log.time import FRAME, RATE, Samples, ms, seconds
from voicebench.speech.vad import speech_spans

_SILENT = 1e-3  # a channel's peak, as a share of the loudest one's
_SAME_SOUND = 0.8  # correlation
_OWN_SOUND_OVER_COPY = 10 ** (12 / 10)
_OWN_SOUND_FRAMES = 15
_ECHO_UNDER_TALKER = 10 ** (-15 / 10)
_ECHO_FRAMES = 10  # on each side
_SNAP = ms(250)
_OVER_BACKGROUND = 10 ** (6 / 10)
_TALKER = 10 ** (SPEECH_LEVEL_DBFS / 10)
_CHANNEL_NAMES = {"left": "1", "l": "1", "right": "2", "r": "2"}
_ROLE_NAMES: dict[Side, set[str]] = {
    "agent": {"agent", "assistant", "bot"},
    "caller": {"caller", "customer", "user"},
}
OTHER: dict[Side, Side] = {"agent": "caller", "caller": "agent"}


@dataclass(frozen=True)
class Sides:
    tracks: Mapping[Side, Audio]  # what to transcribe
    speech: Mapping[Side, Sequence[Span]]
    played: Mapping[Side, Audio]
    notes: tuple[str, ...]  # what was assumed
    leaks: Mapping[Side, Leak] = field(default_factory=dict)  # by the side whose channel each was in

    def flac(self, source_rate: int) -> bytes:
        rate, content = 8_000 if source_rate <= 8_000 else 16_000, io.BytesIO()
        channels = [resample(self.played[side], RATE, rate) for side in ("caller", "agent")]
        soundfile.write(content, np.column_stack(channels).clip(-1, 1), rate, "PCM_16", format="FLAC")
        return content.getvalue()


def distinct_channels(channels: Sequence[Audio], path: Path) -> dict[str, Audio]:
    """The channels, numbered from 1, without those that are silent or repeat a louder one."""
    peaks = [float(max(channel.max(), -channel.min())) for channel in channels]
    if not max(peaks):
        raise InputError(f"{path}: holds only silence.")
    kept: dict[str, Audio] = {}
    for index in sorted(range(len(channels)), key=lambda index: -peaks[index]):
        channel = channels[index]
        if peaks[index] > _SILENT * max(peaks) and not any(_same(channel, other) for other in kept.values()):
            kept[str(index + 1)] = channel
    return dict(sorted(kept.items()))


def _same(one: Audio, other: Audio) -> bool:
    one, other = one - one.mean(), other - other.mean()
    if abs(float(one @ other)) < _SAME_SOUND * float(np.linalg.norm(one) * np.linalg.norm(other)):
        return False
    # A loud leak correlates as well, if the channel's own talker says little.
    return not (_has_own_sound(one, other) or _has_own_sound(other, one))


def _has_own_sound(track: Audio, other: Audio) -> bool:
    powers = _powers(track)
    copied = _powers(other) * (float(track @ other) / float(other @ other or 1)) ** 2
    own = (powers > _OWN_SOUND_OVER_COPY * copied) & (powers > _talker_power(track) / 4)
    return int(own.sum()) >= _OWN_SOUND_FRAMES


def by_channel(channels: Mapping[str, Audio], asked: Mapping[Side, str], path: Path) -> Sides:
    named = {side: _CHANNEL_NAMES.get(name.lower(), name) for side, name in asked.items()}
    chosen = _assign(list(channels), named or {"agent": list(channels)[-1]}, "channel", path)
    played = {side: channels[name] for side, name in chosen.items()}
    levelled, leaks = _levelled_apart(played)
    # Once a leak is out, what is faint under the other side's speech is this side's own.
    tracks = {
        side: track if side in leaks and leaks[side].removed else _without_echo(track, levelled[OTHER[side]])
        for side, track in levelled.items()
    }
    speech = {side: _foreground_spans(_speech(tracks[side]), levelled[side]) for side in tracks}
    if not any(speech.values()):
        raise InputError(f"{path}: no speech was found in it.")
    note = "The agent was taken to be the right or last channel. If it is not, give --agent-channel left."
    notes = [] if asked else [note]
    notes += (_leak_note(leak, side, path) for side, leak in leaks.items())
    return Sides(tracks, speech, played, tuple(notes), leaks)


def _levelled_apart(played: Mapping[Side, Audio]) -> tuple[dict[Side, Audio], dict[Side, Leak]]:
    """Each side's channel, levelled and without the other side, and the leaks that were found."""
    talkers = [max(_talker_power(track), 1e-12) for track in played.values()]
    channels = dict(zip(played, without_leaks(list(played.values()), talkers), strict=True))
    leaks = {side: channel.leak for side, channel in channels.items() if channel.leak}
    # A channel that held little but the leak must not have its remains raised to a talker's level.
    least = {side: talker / 10 if side in leaks else 0 for side, talker in zip(played, talkers, strict=True)}
    return {side: _levelled(channels.pop(side).audio, least[side]) for side in played}, leaks


def _leak_note(leak: Leak, side: Side, path: Path) -> str:
    found = (
        f"{path.name}: the {OTHER[side]} leaks into the {side}'s channel, as an echo at "
        f"{leak.level_db:.0f} dB and {1000 * seconds(leak.delay):.0f} ms late."
    )
    if leak.removed:
        return f"{found} It was removed before timing and transcription."
    return (
        f"{found} It could not be removed with confidence, so barge-ins and words that overlap may be "
        "false or missing, and no finding is sure."
    )


def by_speaker(audio: Audio, speakers: Speakers, asked: Mapping[Side, str], path: Path) -> Sides:
    turns = {name: spans for name in speakers if (spans := merged(speakers[name], BRIDGED_GAP))}
    names = sorted(turns, key=lambda name: turns[name][0])
    if len(names) < 2:
        raise InputError(f"{path}: a call needs two speakers, and this has {len(names)}.")
    labelled = {side: name for side, roles in _ROLE_NAMES.items() for name in names if name.lower() in roles}
    ordinals = {"first": names[0], "second": names[1]} | {name: name for name in names}
    named = {side: ordinals.get(name, name) for side, name in asked.items()} or labelled
    chosen = _assign(names, named or {"agent": names[0]}, "speaker", path)
    speech = {side: turns[name] for side, name in chosen.items()}
    agent, caller = (_mask(speech[side], len(audio)) for side in ("agent", "caller"))
    # The two channels add up to the recording, so that the player leaves nothing out.
    agents_part = audio * agent / (1 + caller)
    notes = ["Both speakers share a channel, so words that overlap may be lost or given to both."]
    if not named:
        notes.append(
            "The agent was taken to be the first speaker. If it is not, give --agent-speaker second."
        )
    levelled = _levelled(audio)
    played: dict[Side, Audio] = {"agent": agents_part, "caller": audio - agents_part}
    tracks = {
        side: levelled * _own_turns_mask(speech[side], speech[OTHER[side]], len(audio)) for side in speech
    }
    return Sides(tracks, speech, played, tuple(notes))


def _assign(names: Sequence[str], named: Mapping[Side, str], what: str, path: Path) -> dict[Side, str]:
    for name in named.values():
        if name not in names:
            raise InputError(
                f"{path}: there is no {what} {name!r} with speech. Choose from: {', '.join(names)}."
            )
    rest = [name for name in names if name not in named.values()]
    if len(named) == 1 and len(rest) > 1:
        raise InputError(
            f"{path}: has the {what}s {', '.join(names)}. Choose two with --agent-{what} and --caller-{what}."
        )
    chosen = {side: named.get(side) or rest[0] for side in OTHER}
    if chosen["agent"] == chosen["caller"]:
        raise InputError(f"{path}: the agent and the caller cannot be the same {what}.")
    return chosen


def merged(spans: Iterable[Span], gap: Samples) -> list[Span]:
    joined: list[Span] = []
    for at, end in sorted(spans):
        if joined and at - joined[-1][1] < gap:
            joined[-1] = joined[-1][0], max(joined[-1][1], end)
        elif at < end:
            joined.append((at, end))
    return joined


def _mask(spans: Iterable[Span], length: Samples) -> Audio:
    mask = np.zeros(length, np.float32)
    for at, end in spans:
        mask[at:end] = 1
    return mask


def _own_turns_mask(own: Sequence[Span], others: Sequence[Span], length: Samples) -> Audio:
    """A mask that mutes the other side's turns, whose words the recogniser would give to this side."""
    apart = [(at, end) for at, end in own if not any(a <= at and end <= b for a, b in others)]
    return np.maximum(1 - _mask(others, length), _mask(apart, length))


def _powers(track: Audio) -> NDArray[np.float32]:
    return np.asarray(framed(track).var(axis=1))


def _talker_power(track: Audio) -> float:
    """The talker's speech power, from the loudest frames. Clicks aside, those are some 5 dB over it."""
    loudest = np.sort(_powers(track))[::-1]
    return float(loudest[min(len(loudest) // 100, 15)]) / 10 ** (5 / 10)


def _levelled(track: Audio, least_power: float = 0) -> Audio:
    gain = min((_TALKER / max(_talker_power(track), least_power, 1e-12)) ** 0.5, 100)
    levelled: Audio = (track - track.mean()) * np.float32(gain)
    return levelled


def _without_echo(track: Audio, other: Audio) -> Audio:
    """Removes echo, by muting what stays faint while the other side speaks."""

    def loud_nearby(audio: Audio) -> NDArray[np.bool_]:
        loud = _powers(audio) > _TALKER * _ECHO_UNDER_TALKER
        return np.convolve(loud, np.ones(2 * _ECHO_FRAMES + 1))[_ECHO_FRAMES:-_ECHO_FRAMES] > 0

    echo = loud_nearby(other) & ~loud_nearby(track)
    return np.where(np.repeat(echo, FRAME)[: len(track)], np.float32(0), track)


def _foreground_spans(spans: Sequence[Span], track: Audio) -> list[Span]:
    """Trims the spans to what is louder than the background.

    Background voices would lengthen a turn, and so shorten the latency that follows it.
    """
    powers = np.convolve(_powers(track), np.ones(3) / 3)[1:-1]
    background = powers[_mask(spans, len(track))[::FRAME] == 0]
    least = min(float(np.quantile(background, 0.9)) * _OVER_BACKGROUND, _TALKER / 4) if len(background) else 0
    kept = []
    for at, end in spans:
        over = at // FRAME + np.flatnonzero(powers[at // FRAME : end // FRAME + 1] > least)
        if len(over):
            kept.append((max(at, (int(over[0]) - 2) * FRAME), min(end, (int(over[-1]) + 4) * FRAME)))
    return kept


def _speech(track: Audio) -> list[Span]:
    """The spans of speech by VAD, with their edges snapped to those of the detector that live calls use."""
    detector = ActivityDetector()
    sounds = [span for span in (*map(detector.push, framed(track)), detector.finish()) if span]
    starts, ends = [at for at, _ in sounds], [min(end, len(track)) for _, end in sounds]

    def snapped(edge: Samples, edges: list[Samples]) -> Samples:
        nearest = min(edges, key=lambda other: abs(other - edge), default=edge)
        return nearest if abs(nearest - edge) <= _SNAP else edge

    voiced = merged(speech_spans(track), ms(300))
    return merged(((snapped(at, starts), snapped(end, ends)) for at, end in voiced), BRIDGED_GAP)
