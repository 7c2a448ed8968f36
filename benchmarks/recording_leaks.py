"""How `import` copes with one side of a recording leaking into the other's channel.

python benchmarks/recording_leaks.py [--seed N] [--calls N] [--voices piper|flite]

Each call has a barge-in and a quiet "yes" over the agent. Its spans of speech are compared with the true
ones, with the removal and without it. Nothing is transcribed.
"""

import argparse
import io
import subprocess
from collections import Counter
from functools import cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import soundfile

from voicebench.audio.codecs import decode_ulaw, encode_ulaw, read_audio, resample
from voicebench.audio.filters import band_pass
from voicebench.audio.leak import Channel
from voicebench.imports.recordings import sides
from voicebench.log.time import RATE, ms
from voicebench.speech.tts import synthesise
from voicebench.speech.voices import CALLER_VOICES, Voice

KINDS = ("plain", "room", "room+g711", "room+mp3", "room+noise", "both ways", "drift")
LEVELS = (-10, -20, -30, -40)
VOICES = {"piper": CALLER_VOICES, "flite": ("slt", "rms", "awb", "kal16")}
# For each set of voices: the agent's lines, the caller's answers and the caller's barge-ins.
TEXTS = {
    "piper": (
        (
            "Thanks for calling the bicycle shop and how can I help you with your order today?",
            "I can move the delivery to Thursday morning and there is no charge for doing that.",
            "Your refund of forty dollars should reach your card within six business days.",
        ),
        ("I would like to change my delivery.", "That sounds fine to me."),
        ("Wait, that is the wrong day.",),
    ),
    "flite": (
        (
            "Good afternoon, you have reached the water company, and I can see your account here.",
            "The last meter reading was taken in September and it shows a rather sharp rise.",
            "An engineer could visit next Monday between eight and noon if somebody is at home.",
            "I will split the balance into three equal payments starting from the first of June.",
        ),
        ("My bill seems far too high.", "Nobody told me about that.", "Could you send it in writing?"),
        ("Sorry, hold on a second.", "No, I moved house last year."),
    ),
}


@cache
def spoken(text, voice):
    if voice in CALLER_VOICES:
        audio = synthesise(text, Voice(voice)).audio
    else:
        with TemporaryDirectory() as folder:
            subprocess.run(["flite", "-voice", voice, "-t", text, "-o", f"{folder}/a.wav"], check=True)
            [audio], _ = read_audio(f"{folder}/a.wav")
    audio = audio * (10 ** (-24 / 20) / audio[np.abs(audio) > np.abs(audio).max() / 50].std())
    loud = np.flatnonzero(np.abs(audio) > 0.01)
    return audio[loud[0] : loud[-1]]


def conversation(rng, voices):
    """The caller's channel and the agent's, and the spans of each."""
    lines, answers, barge_ins = TEXTS[voices]
    names = rng.choice(VOICES[voices], 2, replace=False)
    channels, spans = np.zeros((2, 40 * RATE), np.float32), ([], [])

    def say(side, text, at, gain=1.0):
        audio = spoken(str(text), str(names[side]))
        channels[side, at : at + len(audio)] += gain * audio
        spans[side].append((at, at + len(audio)))
        return at + len(audio)

    first, second, third = rng.choice(lines, 3, replace=False)
    now = say(0, rng.choice(answers), say(1, first, ms(500)) + ms(1200)) + ms(1200)
    say(0, "Yes.", now + ms(rng.uniform(1000, 2500)), 10 ** (-12 / 20))
    now = say(1, second, now) + ms(2000)
    end = max(say(1, third, now), say(0, rng.choice(barge_ins), now + ms(rng.uniform(1500, 3000))))
    return channels[:, : end + ms(1500)], spans


def convolved(audio, response):
    size = 1 << (len(audio) + len(response)).bit_length()
    return np.fft.irfft(np.fft.rfft(audio, size) * np.fft.rfft(response, size))[: len(audio)]


def leak(source, level, delay, kind, rng):
    audio = source
    if kind != "plain":
        ring = ms(rng.uniform(200, 700))  # the reverberation time
        room = rng.normal(size=ring) * 10 ** (-3 * np.arange(ring) / ring)
        room *= 10 ** (rng.uniform(-6, 6) / 20) / np.linalg.norm(room)
        room[0] = 1
        audio = convolved(source, np.convolve(room, band_pass(300, 3400, 256)))
    if kind == "drift":  # an overdriven loudspeaker, on a clock that is 200 parts in a million slow
        audio = resample(np.tanh(audio / (2 * audio.std())), RATE, RATE * 1.0002)
    audio = np.pad(audio, (delay, 0))[: len(source)]
    return (audio * 10 ** (level / 20) * source.std() / audio.std()).astype(np.float32)


def recorded(channels, kind, level, rng):
    """The channels with a leak of this kind, or only with its codec and noise if `level` is None."""
    delay = 0 if rng.random() < 0.15 else ms(rng.uniform(0, 500))
    mixed = channels.copy()
    if level is not None:
        mixed[0] += leak(channels[1], level, delay, kind, rng)
        if kind == "both ways":
            mixed[1] += leak(channels[0], level, ms(rng.uniform(0, 500)), kind, rng)
    hiss = convolved(rng.normal(size=mixed.shape[1]), 0.9 ** np.arange(64))
    mixed[0] += hiss / hiss.std() * 10 ** ((-49 if "noise" in kind else -75) / 20)
    if "g711" in kind:
        mixed = [resample(decode_ulaw(encode_ulaw(resample(each, RATE, 8000))), 8000, RATE) for each in mixed]
    if "mp3" in kind:
        file = io.BytesIO()
        soundfile.write(file, mixed.T, RATE, format="MP3", compression_level=0.8)
        mixed = soundfile.read(io.BytesIO(file.getvalue()), dtype="float32")[0].T.copy()
    return list(mixed), delay


def split(channels):
    return sides.by_channel({"1": channels[0], "2": channels[1]}, {"agent": "2"}, Path("call.wav"))


def tally(found, spans):
    """Spans that are false or start far too early, and the real overlaps whose edges are within 200 ms."""
    false = sum(
        not any(a - ms(300) < at < b for a, b in true)
        for side, true in zip(("caller", "agent"), spans, strict=True)
        for at, _ in found.speech[side]
    )
    yes, barge_in = (
        any(abs(at - a) < ms(200) and abs(end - b) < ms(200) for at, end in found.speech["caller"])
        for a, b in islice(spans[0], 1, None)
    )
    return Counter(false=false, yes=int(yes), barge_in=int(barge_in))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--calls", type=int, default=3, help="for each kind and level")
    parser.add_argument("--voices", choices=VOICES, default="flite")
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    print("kind, dB: named, doubted; false spans, barge-ins kept, quiet yeses kept (without removal > with)")
    errors = []
    for kind in KINDS:
        for level in (None, *LEVELS):
            before, after = Counter(), Counter()
            for _ in range(args.calls):
                channels, spans = conversation(rng, args.voices)
                channels, delay = recorded(channels, kind, level, rng)
                found = split(channels)
                after.update(tally(found, spans), named=int(bool(found.leaks)))
                after["doubted"] += any(not each.removed for each in found.leaks.values())
                after["backwards"] += "agent" in found.leaks and kind != "both ways"
                if level and (named := found.leaks.get("caller")):
                    errors.append((named.level_db - level, (named.delay - delay) * 1000 / RATE))
                if found.leaks:
                    with patch.object(
                        sides, "without_leaks", lambda both, _: [Channel(c, None) for c in both]
                    ):
                        found = split(channels)
                before.update(tally(found, spans))
            changes = "  ".join(f"{before[key]} > {after[key]}" for key in ("false", "barge_in", "yes"))
            wrong = f"  wrong direction: {after['backwards']}" if after["backwards"] else ""
            print(
                f"{kind:11}{level or 'none':>5}: {after['named']} {after['doubted']}  {changes}{wrong}",
                flush=True,
            )
    level, delay = np.quantile(np.abs(errors), 0.9, axis=0)
    print(f"90% of the notes are within {level:.1f} dB and {delay:.0f} ms")


if __name__ == "__main__":
    main()
