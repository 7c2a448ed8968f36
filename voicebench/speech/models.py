"""Fetches speech models on first use and keeps them, converted, in the cache folder."""

import hashlib
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from voicebench.errors import InputError, VoicebenchError
from voicebench.files import cache_folder

DEFAULT_WHISPER = "openai/whisper-base"

_FORMAT = 1
_VOICE_REPOSITORY = "rhasspy/piper-voices"
_VOICE_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w+)-(?P<quality>\w+)")
_REPOSITORY_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")


def prepare(voices: Iterable[str], recogniser: bool) -> None:
    """Fetch ahead of a run, so that no call waits for a download."""
    for voice in sorted(set(voices)):
        voice_folder(voice)
    if recogniser:
        whisper_folder(chosen_whisper())


def chosen_whisper() -> str:
    return os.environ.get("VOICEBENCH_WHISPER") or DEFAULT_WHISPER


def voice_folder(name: str) -> Path:
    """The folder with `voice.onnx` and `voice.json` for a piper voice's hub name or .onnx path."""
    hub_name = _VOICE_NAME.fullmatch(name)
    path = Path(name).expanduser()
    if not hub_name and not (path.is_file() and Path(f"{path}.json").is_file()):
        raise InputError(
            f"Unknown voice {name!r}. Give a piper voice's name, such as 'en_US-john-medium', "
            "or the path of an .onnx file that has its .onnx.json beside it."
        )

    def build(draft: Path) -> None:
        from voicebench.speech.conversion import patch_voice

        model, config = path, Path(f"{path}.json")
        if hub_name:
            stem = "{language}/{locale}/{speaker}/{quality}/".format_map(hub_name.groupdict()) + name
            config, model = _download(f"voice {name}", _VOICE_REPOSITORY, f"{stem}.onnx.json", f"{stem}.onnx")
        shutil.copyfile(config, draft / "voice.json")
        patch_voice(model, draft / "voice.onnx")

    return _built(name, name if hub_name else _fingerprint(path), build)


def whisper_folder(name: str) -> Path:
    """The CTranslate2 folder for a Whisper model's hub name, or for a folder in either layout."""
    path = Path(name).expanduser()
    if (path / "model.bin").is_file() and (path / "tokenizer.json").is_file():
        return path
    local = (path / "model.safetensors").is_file()
    if not local and (path.exists() or not _REPOSITORY_NAME.fullmatch(name)):
        raise InputError(
            f"Unknown Whisper model {name!r}. Give a hub name, such as 'openai/whisper-small', "
            "or a folder with tokenizer.json and either model.safetensors or CTranslate2's model.bin."
        )

    def build(draft: Path) -> None:
        from voicebench.speech.conversion import WHISPER_FILES, convert_whisper

        source = path if local else _download(f"recogniser {name}", name, *WHISPER_FILES)[0].parent
        convert_whisper(source, draft)
        shutil.copyfile(source / "tokenizer.json", draft / "tokenizer.json")

    return _built(name, _fingerprint(path / "model.safetensors") if local else name.replace("/", "--"), build)


def onnx_session(model: Path) -> Any:
    """One thread, since calls run in parallel processes and threads would change the rounding."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])


def _fingerprint(file: Path) -> str:
    status = file.stat()
    identity = f"{file.resolve()}:{status.st_size}:{status.st_mtime_ns}"
    return f"local-{hashlib.sha256(os.fsencode(identity)).hexdigest()[:16]}"


def _built(name: str, key: str, build: Callable[[Path], None]) -> Path:
    """The folder appears whole or not at all, and only one process builds it."""
    folder = cache_folder("models") / f"{key}.v{_FORMAT}"
    if folder.is_dir():
        return folder
    from filelock import FileLock

    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            draft = Path(f"{folder}.draft")
            draft.mkdir(exist_ok=True)
            try:
                build(draft)
                draft.rename(folder)
            except VoicebenchError:
                raise
            except Exception as error:  # each model library has its own errors for a damaged file
                raise VoicebenchError(f"Could not prepare {name} in {folder.parent}: {error}") from error
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    return folder


def _download(what: str, repository: str, *files: str) -> list[Path]:
    import huggingface_hub as hub

    found = [hub.try_to_load_from_cache(repository, file) for file in files]
    if all(isinstance(path, str) for path in found):
        return [Path(str(path)) for path in found]
    try:
        # The download itself retries for a long time; this request fails at once without a network.
        hub.get_hf_file_metadata(hub.hf_hub_url(repository, files[0]))
        print(f"Downloading the {what} (first use only).", file=sys.stderr)
        return [Path(hub.hf_hub_download(repository, file)) for file in files]
    except Exception as error:  # which HTTP library raises depends on the hub client's version
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise VoicebenchError(
            f"The {what} is not on this machine, and downloading it from {repository} on Hugging Face "
            f"failed ({cause}). Check the name and run once with a network, or copy "
            f"{cache_folder('models')} from a machine that has it. Text calls need no model."
        ) from error
