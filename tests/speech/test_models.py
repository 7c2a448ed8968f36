import os
import socket
import subprocess
import sys

import pytest

from voicebench.errors import InputError, VoicebenchError
from voicebench.speech.model_cache import built
from voicebench.speech.models import prepare, voice_folder, whisper_folder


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
    monkeypatch.setenv("VOICEBENCH_WHISPER", "no such model")
    with pytest.raises(InputError, match="no such model"):
        prepare([], recogniser=True)


@pytest.mark.parametrize("has_checksums", [True, False])
@pytest.mark.parametrize("content", [b"", b'{"a": ', b"\x9d" * 8, None])
def test_a_damaged_model_is_named_and_built_again(tmp_path, monkeypatch, capsys, content, has_checksums):
    monkeypatch.setenv("VOICEBENCH_CACHE", str(tmp_path))
    builds = []

    def build(draft):
        builds.append((draft / "voice.json").write_text('{"a": 1}'))

    path = built("mine", "mine", ("voice.json",), build) / "voice.json"
    os.utime(path, (0, 0))  # as a copy leaves it
    assert (built("mine", "mine", ("voice.json",), build), len(builds)) == (path.parent, 1)
    if not has_checksums:
        path.with_name("checksums").unlink()
    path.unlink() if content is None else path.write_bytes(content)
    built("mine", "mine", ("voice.json",), build)
    assert path.read_text() == '{"a": 1}' and f"{path} is damaged" in capsys.readouterr().err


def test_a_model_of_an_earlier_release_must_load(tmp_path, monkeypatch, capsys):
    whole, name = voice_folder("en_US-john-medium"), "voice.onnx"
    monkeypatch.setenv("VOICEBENCH_CACHE", str(tmp_path))
    (folder := tmp_path / "models" / "mine.v1").mkdir(parents=True)
    with (whole / name).open("rb") as file:
        (folder / name).write_bytes(file.read(100_000))
    built("mine", "mine", (name,), lambda draft: (draft / name).write_text("new"))
    assert (folder / name).read_text() == "new" and "is damaged" in capsys.readouterr().err


def test_damaged_weights_are_named_and_built_again(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("VOICEBENCH_CACHE", str(tmp_path))

    def build(draft):
        (draft / "voice.json").write_text("{}")
        (draft / "voice.weights").write_text("whole")

    path = built("mine", "mine", ("voice.json",), build) / "voice.weights"
    path.write_text("half")
    built("mine", "mine", ("voice.json",), build)
    assert path.read_text() == "whole" and f"{path} is damaged" in capsys.readouterr().err


def test_a_damaged_download_is_fetched_again_or_named(tmp_path):
    repository = tmp_path / "hub" / "models--acme--embedder"
    for name in ("refs/main", "snapshots/abc/tokenizer.json", "snapshots/abc/onnx/model_quantized.onnx"):
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        (repository / name).write_text("abc")
    script = "from voicebench.world.knowledge.embeddings import embedder; embedder('acme/embedder', '{}')"
    environment = os.environ | {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    result = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert f"in {repository / 'snapshots/abc'} is damaged" in result.stderr
    assert "VoicebenchError: The embedding model acme/embedder is damaged, and downloading" in result.stderr
