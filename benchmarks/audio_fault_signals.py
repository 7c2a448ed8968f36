"""What `audio_faults.py` does to the agent's waveform: the bugs, and the harmless treatments."""

import numpy as np

from voicebench.audio import codecs
from voicebench.audio.frames import SPEECH_LEVEL_DBFS, from_pcm16, pcm16, silence, to_pcm16
from voicebench.audio.sounds import BACKGROUNDS
from voicebench.log.time import RATE, ms

MISREAD = {
    "swapped bytes": lambda audio: from_pcm16(pcm16(audio).byteswap().tobytes()),
    "mu-law read as PCM": lambda audio: from_pcm16(codecs.encode_ulaw(audio)),
    "PCM read as mu-law": lambda audio: codecs.decode_ulaw(to_pcm16(audio)),
    "one byte out of step": lambda audio: from_pcm16(to_pcm16(audio)[1:]),
    "A-law read as PCM": lambda audio: from_pcm16(codecs.encode_alaw(audio)),
    "floats read as PCM": lambda audio: from_pcm16(audio.astype("<f4").tobytes()),
}


def gain(audio, db):
    return np.clip(audio * np.float32(10 ** (db / 20)), -1, 1)


def white_noise(audio, rng, db):
    return gain(rng.standard_normal(len(audio), np.float32), SPEECH_LEVEL_DBFS + db)


def played_at(audio, made_hz, played_hz):
    """Audio that was made at one sample rate, as it sounds when played at another."""
    return codecs.resample(codecs.resample(audio, RATE, made_hz), played_hz, RATE)


def hurried(audio, factor):
    """Faster at the same pitch, by waveform-similarity overlap-add."""
    hop, search = ms(15), ms(6)
    window = np.hanning(2 * hop).astype(np.float32)
    source = np.pad(audio, (search, 4 * hop + search))
    steps = len(audio) // (hop * factor)
    out, last = silence((steps + 1) * hop), search
    for step in range(steps):
        first = step * hop * factor
        likeness = np.correlate(
            source[first : first + 2 * (hop + search)], source[last + hop : last + 3 * hop]
        )
        last = first + int(likeness.argmax())
        out[step * hop : (step + 2) * hop] += window * source[last : last + 2 * hop]
    return out


def chunks(audio, rng, mean_ms):
    """The audio in pieces whose lengths vary by a third around the mean."""
    ends = np.cumsum(rng.uniform(0.67, 1.33, 2 * len(audio) // ms(mean_ms) + 1) * ms(mean_ms)).astype(int)
    return np.split(audio, ends[ends < len(audio)])


def with_gaps(audio, rng, gap_ms, every_ms, *, lost):
    """Silence between the pieces: in place of speech if `lost`, or else pushing it later."""
    pieces = chunks(audio, rng, every_ms)
    gap = ms(gap_ms)
    rest = (
        np.pad(piece[gap:], (min(gap, len(piece)), 0)) if lost else np.pad(piece, (gap, 0))
        for piece in pieces[1:]
    )
    return np.concatenate([pieces[0], *rest])


def over_g711(audio):
    coded = codecs.encode_ulaw(codecs.resample(audio, RATE, codecs.G711_RATE))
    return codecs.resample(codecs.decode_ulaw(coded), codecs.G711_RATE, RATE)


def in_an_office(audio, rng, snr_db):
    """Over far voices, a fan and typing, which begin a little before the speech and outlast it."""
    audio = np.pad(audio, (ms(rng.uniform(100, 400)), ms(rng.uniform(200, 600))))
    length = max(len(audio), 4 * RATE)
    fan = np.convolve(rng.standard_normal(length), np.exp(-np.arange(200) / 25), "same")
    keys = silence(length)
    for at in rng.integers(length - ms(20), size=4 * length // RATE):
        keys[at : at + ms(20)] += rng.standard_normal(ms(20)) * np.exp(-np.arange(ms(20)) / ms(4))
    voices = BACKGROUNDS["cafe"](rng, length, RATE)
    noise = sum(share * part / part.std() for share, part in ((1, voices), (0.7, fan), (0.4, keys)))
    return audio + gain((noise / noise.std())[: len(audio)].astype(np.float32), SPEECH_LEVEL_DBFS - snr_db)
