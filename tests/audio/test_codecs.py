import io
import shutil

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.signals import decibels, frames, hiss, tone
from voicebench.audio import codecs
from voicebench.audio.codecs import Resampler, read_audio
from voicebench.audio.frames import from_pcm16, to_pcm16
from voicebench.errors import InputError
from voicebench.log.time import RATE

LAWS = ["ulaw", "alaw"]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("law", LAWS)
def test_every_sample_encodes_as_in_audioop(law):
    import audioop

    pcm = np.arange(-32768, 32768, dtype="<i2").tobytes()
    assert getattr(codecs, f"encode_{law}")(from_pcm16(pcm)) == getattr(audioop, f"lin2{law}")(pcm, 2)


@pytest.mark.parametrize("law", LAWS)
def test_every_code_decodes_as_in_libsndfile(law):
    codes = bytes(range(256))
    expected, _ = soundfile.read(
        io.BytesIO(codes), format="RAW", subtype=law.upper(), samplerate=8000, channels=1, dtype="int16"
    )
    assert to_pcm16(getattr(codecs, f"decode_{law}")(codes)) == expected.tobytes()


@pytest.mark.parametrize(
    "rates", [(24000, 8000), (8000, 24000), (24000, 16000), (16000, 24000), (48000, 24000)]
)
def test_a_frame_in_gives_a_frame_out_at_a_steady_delay(rates):
    source, target = rates
    resampler = Resampler(source, target)
    pieces = [resampler.push(frame) for frame in tone(0.2, 700, rate=source).reshape(10, -1)]
    assert {len(piece) for piece in pieces} == {target // 50}
    delay = 16 * target // min(rates)
    error = np.concatenate(pieces)[delay:] - tone(0.2, 700, rate=target)[:-delay]
    assert decibels(error[target // 100 :]) < -24 - 55


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.sampled_from([8000, 16000, 22050, 24000, 44100]), st.lists(st.integers(0, 2400), max_size=8))
def test_chunk_sizes_make_no_difference(rate, cuts):
    audio = hiss(0.1, -20)
    resampler = Resampler(RATE, rate)
    chunked = np.concatenate([resampler.push(piece) for piece in np.split(audio, sorted(cuts))])
    np.testing.assert_allclose(chunked, Resampler(RATE, rate).push(audio), atol=1e-6)
    assert len(chunked) == rate // 10


def test_an_odd_rate_is_converted_too():
    resampler = Resampler(RATE, 11027)
    output = np.concatenate([resampler.push(frame) for frame in frames(tone(2))])
    assert len(output) == pytest.approx(2 * 11027, rel=0.05)
    assert decibels(output) == pytest.approx(-24, abs=0.1)


def test_what_lies_above_the_new_rate_does_not_fold_back():
    assert decibels(Resampler(RATE, 8000).push(tone(0.5, 4700))[100:]) < -24 - 60


@pytest.mark.parametrize(
    ("name", "subtype", "rate", "channels"),
    [
        ("a.wav", "PCM_U8", 11025, 1),
        ("a.WAV", "PCM_24", 96000, 2),
        ("a.wav", "FLOAT", 44100, 6),
        ("a.wav", "ULAW", 8000, 2),
        ("a.flac", "PCM_16", 16000, 2),
        ("a.mp3", "MPEG_LAYER_III", 22050, 2),
        ("a.ogg", "OPUS", 48000, 1),
    ],
)
def test_common_files_are_read_at_the_bus_rate(tmp_path, name, subtype, rate, channels):
    tracks = [tone(0.5, 400 + 100 * channel, -15, rate) for channel in range(channels)]
    soundfile.write(tmp_path / name, np.stack(tracks, 1), rate, subtype)
    read, original_rate = read_audio(tmp_path / name)
    assert (len(read), original_rate) == (channels, rate)
    for channel, audio in enumerate(read):
        assert audio.dtype == np.float32
        assert len(audio) == pytest.approx(RATE / 2, abs=3)
        assert 2 * np.abs(np.fft.rfft(audio)).argmax() == 400 + 100 * channel
        assert decibels(audio) == pytest.approx(-15, abs=0.6)


def test_bad_files_are_refused_by_name_and_cause(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "notes.wav").write_text("not a sound")
    (tmp_path / "call.m4a").write_bytes(b"\0\0\0\x1cftypM4A " + bytes(64))
    soundfile.write(tmp_path / "empty.wav", np.zeros(0), 8000)
    causes = {
        "notes.wav": "not audio",
        "call.m4a": "needs ffmpeg",
        "empty.wav": "no audio",
        "x.wav": "No such",
    }
    for name, cause in causes.items():
        with pytest.raises(InputError, match=f"{name}: .*{cause}"):
            read_audio(tmp_path / name)


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="M4A needs ffmpeg")
def test_m4a_is_read_through_ffmpeg(tmp_path):
    from pydub import AudioSegment

    stereo = np.stack([tone(1, 400), tone(1, 900)], 1).ravel()
    sound = AudioSegment(to_pcm16(stereo), sample_width=2, frame_rate=RATE, channels=2)
    sound.export(tmp_path / "call.m4a", "ipod").close()
    channels, _ = read_audio(tmp_path / "call.m4a")
    assert [np.abs(np.fft.rfft(audio, RATE)).argmax() for audio in channels] == [400, 900]
    assert decibels(channels[0]) == pytest.approx(-24, abs=1)
    (tmp_path / "bad.m4a").write_text("not a sound")
    with pytest.raises(InputError, match="not audio"):
        read_audio(tmp_path / "bad.m4a")
