"""Silences masked words in a call's recordings."""

import io
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import soundfile

from voicebench.log.call_log import CallLog
from voicebench.log.events import Utterance
from voicebench.log.time import RATE, Samples, ms
from voicebench.run.redact.speech import MaskedSpeech
from voicebench.score.recordings import LEAK_DELAY

_MARGINS = {"synthesiser": ms(100), "aligner": ms(400)}
# An estimate's error grows with the length of the utterance.
_ESTIMATE_MARGIN, _ESTIMATE_SHARE = ms(1000), 0.2
_EDGE = ms(400)  # how far sound may lie outside an utterance's own times
_ECHO = ms(200)  # a room rings on, and a line delays
_BLOCK = 2**16


def spans_to_silence(log: CallLog, speech: MaskedSpeech) -> Iterator[tuple[Samples, Samples]]:
    """`log` has the best times that are known, and is not yet masked."""
    conditions = log.started.conditions
    tail = _ECHO + round(conditions.get(LEAK_DELAY, 0) * RATE) + ms(conditions.get("echo_delay_ms", 0))
    for turn in log.of(Utterance):
        masked, earliest, latest = speech.masked_at(turn), turn.at - _EDGE, turn.end + _EDGE
        timed = turn.timing != "none" and len(turn.words) == len(turn.said.split())
        if speech.only_in_audio(turn) or (masked and (turn.discrepancies or not timed)):
            yield max(0, earliest), latest + tail
            continue
        margin = _MARGINS.get(turn.timing, _ESTIMATE_MARGIN + round(_ESTIMATE_SHARE * (turn.end - turn.at)))
        for hidden, run in groupby(range(len(turn.words)), key=masked.__contains__):
            words = [turn.words[index] for index in run]
            start, end = max(0, earliest, words[0].start - margin), min(latest, words[-1].end + margin)
            if hidden and start < end:
                yield start, end + tail


def silenced(path: Path, spans: Sequence[tuple[Samples, Samples]]) -> bytes:
    """The FLAC file with these spans at zero in every channel, as an echo may carry one side's words."""
    if not spans:
        return path.read_bytes()
    content = io.BytesIO()
    with soundfile.SoundFile(path) as sound:
        rate, position = sound.samplerate, 0
        with soundfile.SoundFile(content, "w", rate, sound.channels, "PCM_16", format="FLAC") as copy:
            for block in sound.blocks(_BLOCK, dtype="int16"):
                for span in spans:
                    first, last = (max(0, edge * rate // RATE - position) for edge in span)
                    block[first:last] = 0
                copy.write(block)
                position += len(block)
    return content.getvalue()
