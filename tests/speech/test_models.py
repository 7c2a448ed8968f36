import os
import socket
import subprocess
import sys

import pytest

from voicebench.errors import InputError, VoicebenchError
from voicebench.speech.models import DEFAULT_WHISPER, prepare, voice_folder, whisper_folder


def test_without_a_network_the_error_says_what_is_missing(tmp_path):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        environment = os.environ | {
            "VOICEBENCH_CACHE": str(tmp_path),
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_ENDPOINT": f"http://127.0.0.1:{refusing.getsockname()[1]}",
            "no_proxy": "127.0.0.1",
        }
        script = "from voicebench.speech.models import prepare; prepare(['en_US-john-medium'], False)"
        result = subprocess.run(
            [sys.executable, "-c", script], env=environment, capture_output=True, text=True, timeout=60
        )
    assert "VoicebenchError: The voice en_US-john-medium is not on this machine" in result.stderr
    assert "Retrying" not in result.stderr


@pytest.mark.parametrize("find", [voice_folder, whisper_folder])
def test_an_unknown_model_is_refused_without_a_download(find, tmp_path):
    for name in ("john", str(tmp_path), ""):
        with pytest.raises(InputError, match="Unknown"):
            find(name)


def test_a_damaged_voice_is_named_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEBENCH_CACHE", str(tmp_path))
    (tmp_path / "mine.onnx").write_text("not a model")
    (tmp_path / "mine.onnx.json").write_text("{}")
    with pytest.raises(VoicebenchError, match=r"Could not prepare .*mine\.onnx"):
        prepare([str(tmp_path / "mine.onnx")], recogniser=False)
    assert not [path for path in (tmp_path / "models").iterdir() if path.is_dir()]


def test_the_environment_chooses_the_recogniser(monkeypatch):
    converted = whisper_folder(DEFAULT_WHISPER)
    assert whisper_folder(str(converted)) == converted
    monkeypatch.setenv("VOICEBENCH_WHISPER", "no such model")
    with pytest.raises(InputError, match="no such model"):
        prepare([], recogniser=True)
