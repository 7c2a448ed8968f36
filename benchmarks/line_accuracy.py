"""With synthesised speech: each effect of the line against its setting, and how far detected edges move."""

import json
from itertools import product

import numpy as np

from voicebench.audio.activity import ActivityDetector
from voicebench.audio.frames import SILENT_FRAME, SPEECH_LEVEL_DBFS, framed, silence
from voicebench.audio.line import PhoneLine
from voicebench.audio.profiles import NOISE_KINDS, load_profile
from voicebench.call.bystanders import bystanders_yes, remarks
from voicebench.log.time import FRAME, RATE, ms, seconds
from voicebench.speech.tts import Voice, synthesise
from voicebench.speech.voices import AGENT_VOICE, CALLER_VOICES

SENTENCES = (
    "Hello, my phone has had no service since this morning.",
    "Five five five, one two three, two zero zero two.",
    "Sorry, could you say that again?",
    "Yes, that's right.",
    "The status bar still shows no signal.",
    "Thanks, that fixed it.",
)
GAP = ms(3000)
CLEAN = load_profile("clean")


def track(sentences, gap):
    audio = np.concatenate([piece for sentence in sentences for piece in (gap, sentence)] + [gap])
    return framed(audio)


def decibels(audio):
    return float(10 * np.log10(np.mean(np.square(audio, dtype=np.float64))))


def is_active(frames, level=SPEECH_LEVEL_DBFS):
    return np.mean(frames**2, 1) > 10 ** ((level - 25) / 10)


def snr_error(profile, seed, frames):
    """The noise is what differs from the same call without it."""
    lines = PhoneLine(profile, seed), PhoneLine(profile.varied(noise=None), seed)
    mixed, speech = (np.stack([line.carry(frame) for frame in frames]) for line in lines)
    return decibels(speech[is_active(frames)]) - decibels(mixed - speech) - profile.noise.snr_db


def echo_errors(base, delay_ms, loss_db, played):
    """The echo, against the same audio spoken straight into that line."""
    direct = PhoneLine(base, 0)
    line = PhoneLine(base.varied(echo={"delay_ms": delay_ms, "loss_db": loss_db}), 0)
    straight, back = np.concatenate([direct.carry(frame) for frame in played]), []
    for frame in played:
        back.append(line.carry(SILENT_FRAME))
        line.played(frame)
    echo = np.concatenate(back)
    lag = np.fft.irfft(np.fft.rfft(echo) * np.fft.rfft(straight).conj())[: 2 * RATE].argmax()
    return 1000 * seconds(int(lag)) - delay_ms, decibels(straight) - decibels(echo) - loss_db


def other_voice(base, snr_db, voice, frames, *, talkers):
    """What the line carries of it, once the caller has spoken."""
    profile = base.varied(talkers={"snr_db": snr_db}, bystander={"snr_db": snr_db})
    line = PhoneLine(profile, 0)
    if talkers:
        line.talk(remarks(line, profile, voice))
    for frame in frames:
        line.carry(frame)
    if not talkers:
        line.sound(bystanders_yes(line, profile, voice, snr_db))
    return np.stack([line.carry(SILENT_FRAME) for _ in range(3000 if talkers else 100)])


def room_error(base, snr_db, voice, frames, *, talkers):
    """Both sides' active frames are found on a clean line, as a codec is never quite silent."""
    other, clean = (other_voice(each, snr_db, voice, frames, talkers=talkers) for each in (base, CLEAN))
    line = PhoneLine(base, 0)
    speech = np.stack([line.carry(frame) for frame in frames])[is_active(frames)]
    return decibels(speech) - decibels(other[is_active(clean, SPEECH_LEVEL_DBFS - snr_db)]) - snr_db


def share_missing(**settings):
    """Of the frames in ten minutes of steady sound."""
    line, steady = PhoneLine(CLEAN.varied(line=settings), 0), SILENT_FRAME + np.float32(0.1)
    return float(np.mean([not line.carry(steady).any() for _ in range(600 * RATE // FRAME)]))


def spread(errors):
    worst = max(errors, key=abs)
    return {"calls": len(errors), "mean": round(float(np.mean(errors)), 2), "worst": round(worst, 2)}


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
    telephone = load_profile("telephone")
    bases = CLEAN, telephone, telephone.varied(**{"line.codec": "gsm"})
    played = track([synthesise(sentence, AGENT_VOICE).audio for sentence in SENTENCES[:2]], silence(GAP // 2))
    echoes = [echo_errors(*each, played) for each in product(bases, (20, 135, 1000), (3, 12, 24))]
    rooms = [
        (base, snr_db, name, track(voice, silence(GAP // 6)))
        for base, snr_db, (name, voice) in product(bases, (5, 15), zip(CALLER_VOICES, voices, strict=True))
    ]
    return {
        "snr_error_db": spread(errors),
        "echo_delay_error_ms": spread([delay for delay, _ in echoes]),
        "echo_loss_error_db": spread([loss for _, loss in echoes]),
        "talkers_snr_error_db": spread([room_error(*room, talkers=True) for room in rooms]),
        "bystander_snr_error_db": spread([room_error(*room, talkers=False) for room in rooms]),
        "packet_loss": {rate: round(share_missing(packet_loss=rate), 4) for rate in (0.02, 0.1)},
        # An exponential delay passes the buffer's 60 ms with a chance of exp(-60 / jitter).
        "jitter_ms_from_missing_frames": {
            jitter: round(-60 / float(np.log(share_missing(jitter_ms=jitter))), 1) for jitter in (15, 25, 60)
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
