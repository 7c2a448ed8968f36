"""Who spoke when in a recording with one channel: from an RTTM file, or by pyannote.audio."""

import math
import os
import sys
from collections import defaultdict
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from voicebench.audio.codecs import resample
from voicebench.audio.frames import Audio
from voicebench.errors import InputError
from voicebench.extras import require_extra
from voicebench.files import read_text
from voicebench.log.time import RATE, Samples, from_seconds, seconds

Span: TypeAlias = tuple[Samples, Samples]
Speakers: TypeAlias = dict[str, list[Span]]

DEFAULT_MODEL = "pyannote/speaker-diarization-community-1"

_MODEL_RATE = 16_000
_RTTM_FIELDS = 8  # up to the speaker's name


def read_rttm(path: Path, recording: str, length: Samples) -> Speakers:
    """Each speaker's spans. A file that covers several recordings is searched for this one's name."""
    turns: dict[str, list[tuple[str, str, float, float]]] = defaultdict(list)
    for number, line in enumerate(read_text(path).split("\n"), 1):
        fields, where = line.split(), f"{path}, line {number}"
        if not fields or fields[0].upper() != "SPEAKER":
            continue
        try:
            at, duration = (float(field.replace(",", ".")) for field in fields[3:5])
        except ValueError:
            at = duration = math.nan
        if len(fields) < _RTTM_FIELDS or not (0 <= at < math.inf and 0 <= duration < math.inf):
            raise InputError(
                f"{where}: expected SPEAKER FILE CHANNEL START DURATION <NA> <NA> NAME, in seconds."
            )
        turns[fields[1]].append((where, fields[7], at, at + duration))
    if not turns:
        raise InputError(f"{path}: not RTTM, as it has no SPEAKER line.")
    own = [name for name in turns if len(turns) == 1 or recording in (name, Path(name).stem)]
    if not own:
        raise InputError(f"{path}: covers {len(turns)} recordings, and none is named {recording}.")
    speakers: Speakers = defaultdict(list)
    for where, name, at, end in turns[own[0]]:
        if at > seconds(length) + 1:
            raise InputError(f"{where}: starts at {at:g} s, but the recording lasts {seconds(length):.1f} s.")
        speakers[name].append((from_seconds(at), min(from_seconds(end), length)))
    return speakers


def diarise(audio: Audio, model: str) -> Speakers:
    # pyannote.audio prints its advice, and standard output may be reserved for JSON.
    with redirect_stdout(sys.stderr):
        pipeline = _pipeline(model)
        import torch

        waveform = torch.from_numpy(resample(audio, RATE, _MODEL_RATE))[None]
        output = pipeline({"waveform": waveform, "sample_rate": _MODEL_RATE}, num_speakers=2)
    speakers: Speakers = defaultdict(list)
    # A pipeline that is set up as `legacy` returns the annotation itself.
    for turn, _, name in getattr(output, "speaker_diarization", output).itertracks(yield_label=True):
        speakers[str(name)].append(
            (from_seconds(max(turn.start, 0)), min(from_seconds(turn.end), len(audio)))
        )
    return speakers


@cache
def _pipeline(model: str) -> Any:
    os.environ["PYANNOTE_METRICS_ENABLED"] = "false"
    require_extra(
        "Telling two speakers on one channel apart with no --rttm FILE", "diarize", ["pyannote.audio"]
    )
    try:
        from pyannote.audio import Pipeline
    except (ImportError, OSError) as error:  # the latter from a torchaudio built for another torch
        raise InputError(f"pyannote.audio does not load ({error}). Mend it, or give --rttm FILE.") from error
    advice = (
        "For a model on huggingface.co, accept its terms there and set HF_TOKEN. "
        "Or give --diarize-model FOLDER, or --rttm FILE."
    )
    try:
        pipeline = Pipeline.from_pretrained(os.path.expanduser(model))  # noqa: PTH111
    except Exception as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise InputError(f"Could not load the diarisation model {model}: {cause}. {advice}") from error
    if pipeline is None:
        raise InputError(f"Could not load the diarisation model {model}. {advice}")
    return pipeline
