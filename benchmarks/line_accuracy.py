"""With synthesised speech: the error of the line's SNR, and how far level and noise move detected edges."""

import json
from itertools import product

import numpy as np

from voicebench.audio.activity import ActivityDetector
from voicebench.audio.frames import SPEECH_LEVEL_DBFS, framed, silence
from voicebench.audio.line import PhoneLine
from voicebench.audio.profiles import NOISE_KINDS, load_profile
from voicebench.log.time import ms, seconds
from voicebench.speech.tts import Voice, synthesise
from voicebench.speech.voices import CALLER_VOICES

SENTENCES = (
    "Hello, my phone has had no service since this morning.",
    "Five five five, one two three, two zero zero two.",
    "Sorry, could you say that again?",
    "Yes, that's right.",
    "The status bar still shows no signal.",
    "Thanks, that fixed it.",
)
GAP = ms(3000)


def track(sentences, gap):
    audio = np.concatenate([piece for sentence in sentences for piece in (gap, sentence)] + [gap])
    return framed(audio)


def snr_error(profile, seed, frames):
    """The noise is what differs from the same call without it."""
    lines = PhoneLine(profile, seed), PhoneLine(profile.varied(noise=None), seed)
    mixed, speech = (np.stack([line.carry(frame) for frame in frames]) for line in lines)
    active = np.mean(frames**2, 1) > 10 ** ((SPEECH_LEVEL_DBFS - 25) / 10)
    return (
        float(10 * np.log10(np.mean(speech[active] ** 2) / np.mean((mixed - speech) ** 2)))
        - profile.noise.snr_db
    )


def edges(sentences, dbfs, noise_dbfs=None):
    gap = silence(GAP)
    if noise_dbfs:
        gap = np.random.default_rng(0).normal(0, 10 ** (noise_dbfs / 20), GAP).astype(np.float32)
    gain = np.float32(10 ** ((dbfs - SPEECH_LEVEL_DBFS) / 20))
    detector = ActivityDetector()
    spans = np.array(
        [span for frame in track([gain * one for one in sentences], gap) if (span := detector.push(frame))]
    )
    assert len(spans) == len(sentences), f"{len(spans)} spans at {dbfs} dBFS, with noise at {noise_dbfs}"
    return spans


def worst_ms(shifts):
    return dict(
        zip(("onset", "end"), (1000 * seconds(np.abs(shifts).max((0, 1)))).round(1).tolist(), strict=True)
    )


def measure() -> dict:
    voices = [[synthesise(sentence, Voice(name)).audio for sentence in SENTENCES] for name in CALLER_VOICES]
    errors = [
        snr_error(
            load_profile(name).varied(bursts=None, **{"noise.kinds": kind}), seed, track(voice, silence(GAP))
        )
        for seed, (name, kind, voice) in enumerate(product(("noisy", "realistic"), NOISE_KINDS, voices))
    ]
    return {
        "snr_error_db": {
            "calls": len(errors),
            "mean": round(np.mean(errors), 2),
            "worst": round(max(errors, key=abs), 2),
        },
        "edge_shift_ms": {
            "-45 dBFS": worst_ms([edges(voice, -45) - edges(voice, -20) for voice in voices]),
            **{
                f"noise at {noise} dBFS": worst_ms(
                    [edges(voice, -20, noise) - edges(voice, -20) for voice in voices]
                )
                for noise in (-60, -50)
            },
        },
    }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
