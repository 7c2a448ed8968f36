"""Fetches speech models on first use and keeps them, converted, in the cache folder."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from voicebench.errors import InputError, suggestion
from voicebench.files import cache_folder, read_data
from voicebench.hub import REPOSITORY_NAME, with_download
from voicebench.speech.model_cache import built

DEFAULT_WHISPER = "openai/whisper-base"

_WHISPER_FILES = ("config.json", "vocabulary.json", "tokenizer.json", "model.bin")
_VOICE_REPOSITORY = "rhasspy/piper-voices"
_VOICE_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w+)-(?P<quality>\w+)")


def prepare(voices: Iterable[str], recogniser: bool) -> None:
    """Downloads the models ahead of a run, so that no call waits for one."""
    for voice in sorted(set(voices)):
        find_speaker(voice)
    if recogniser:
        decoder_folder(chosen_whisper())


def chosen_whisper() -> str:
    return os.environ.get("VOICEBENCH_WHISPER") or DEFAULT_WHISPER


def find_speaker(name: str) -> tuple[Path, int]:
    """The folder and the speaker's number for `MODEL` or `MODEL#SPEAKER`. A name comes before a number."""
    model, marked, speaker = name.rpartition("#")
    if not marked or Path(name).expanduser().is_file():
        return voice_folder(name), 0
    folder = voice_folder(model)
    config = read_data(folder / "voice.json")
    count = config.get("num_speakers", 1)
    numbers = {str(number): number for number in range(count)} | (names := config.get("speaker_id_map") or {})
    if speaker not in numbers:
        choices = f"Its speakers are numbered 0 to {count - 1}." if count > 1 else "It has only one."
        hint = f" {suggestion(speaker, names)}" if names else ""
        raise InputError(f"The voice {model} has no speaker {speaker!r}. {choices}{hint}")
    return folder, numbers[speaker]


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

        def convert(config: Path, model: Path) -> None:
            read_data(config)
            shutil.copyfile(config, draft / "voice.json")
            patch_voice(model, draft / "voice.onnx")

        if hub_name:
            stem = "{language}/{locale}/{speaker}/{quality}/".format_map(hub_name.groupdict()) + name
            with_download(convert, f"voice {name}", _VOICE_REPOSITORY, f"{stem}.onnx.json", f"{stem}.onnx")
        else:
            convert(Path(f"{path}.json"), path)

    return built(name, name if hub_name else _fingerprint(path), ("voice.json", "voice.onnx"), build)


def whisper_folder(name: str) -> Path:
    """The CTranslate2 folder for a Whisper model's hub name, or for a folder in either layout."""
    path = Path(name).expanduser()
    if (path / "model.bin").is_file() and (path / "tokenizer.json").is_file():
        return path
    local = (path / "model.safetensors").is_file()
    if not local and (path.exists() or not REPOSITORY_NAME.fullmatch(name)):
        raise InputError(
            f"Unknown Whisper model {name!r}. Give a hub name, such as 'openai/whisper-small', "
            "or a folder with tokenizer.json and either model.safetensors or CTranslate2's model.bin."
        )

    def build(draft: Path) -> None:
        from voicebench.speech.conversion import WHISPER_FILES, convert_whisper

        def convert(*files: Path) -> None:
            convert_whisper(files[0].parent, draft)
            shutil.copyfile(files[0].with_name("tokenizer.json"), draft / "tokenizer.json")

        if local:
            convert(path / "model.safetensors")
        else:
            with_download(convert, f"recogniser {name}", name, *WHISPER_FILES)

    key = _fingerprint(path / "model.safetensors") if local else name.replace("/", "--")
    return built(name, key, _WHISPER_FILES, build)


def decoder_folder(name: str) -> Path:
    """The folder with that Whisper model's decoder in ONNX."""
    folder = whisper_folder(name)

    def build(draft: Path) -> None:
        from voicebench.speech.decoder_graph import write_decoder

        write_decoder(folder / "model.bin", draft)

    is_ours = folder.parent == cache_folder("models")
    key = folder.stem if is_ours else _fingerprint(folder / "model.bin")
    return built(name, f"{key}.decoder", ("audio.onnx", "text.onnx"), build)


def _fingerprint(file: Path) -> str:
    status = file.stat()
    identity = f"{file.resolve()}:{status.st_size}:{status.st_mtime_ns}"
    return f"local-{hashlib.sha256(os.fsencode(identity)).hexdigest()[:16]}"
