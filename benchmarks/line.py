"""CPU seconds that the phone line takes for a call-minute, half of it speech."""

import json
import time
from statistics import median

import numpy as np

from voicebench.audio.activity import ActivityDetector
from voicebench.audio.frames import SPEECH_LEVEL_DBFS
from voicebench.audio.line import PhoneLine
from voicebench.audio.profiles import NOISE_KINDS, load_profile
from voicebench.log.time import FRAME, RATE

REPEATS = 5


def call_minute():
    clock = np.arange(60 * RATE) / RATE
    voice = (clock * 130 % 1 - 0.5) * np.abs(np.sin(4 * np.pi * clock)) * (clock % 10 < 5)
    voice *= 10 ** (SPEECH_LEVEL_DBFS / 20) / np.sqrt(2 * np.mean(voice**2))
    return list(voice.astype(np.float32).reshape(-1, FRAME))


def cpu_seconds(work, *arguments):
    """The median over several seeds, so that tables built once per process are left out."""
    costs = []
    for seed in range(REPEATS):
        start = time.process_time()
        work(seed, *arguments)
        costs.append(time.process_time() - start)
    return round(median(costs), 3)


def carry(seed, profile, frames):
    line = PhoneLine(profile, seed)
    for frame in frames:
        line.carry(frame)
        line.effects()


def detect(_seed, frames):
    detector = ActivityDetector()
    for frame in frames:
        detector.push(frame)


def measure() -> dict:
    frames = call_minute()
    lossy = load_profile("noisy").varied(**{"line.packet_loss": 0.02})
    by_noise = {
        kind: cpu_seconds(carry, lossy.varied(**{"noise.kinds": kind}), frames) for kind in NOISE_KINDS
    }
    return {
        "line_cpu_s_per_call_minute": round(sum(by_noise.values()) / len(by_noise), 3),
        "target": 0.10,
        "by_noise": by_noise,
        "realistic": cpu_seconds(carry, load_profile("realistic"), frames),
        "activity_detector": cpu_seconds(detect, frames),
    }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
