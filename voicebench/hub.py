"""Fetching model files from Hugging Face, and opening ONNX models."""

import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from voicebench.errors import VoicebenchError
from voicebench.files import file_notes

T = TypeVar("T")

REPOSITORY_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")


def with_download(use: Callable[..., T], what: str, repository: str, *files: str) -> T:
    """Gives `use` the files' paths. If it fails on them they are taken for damaged, and fetched once more."""
    paths = _download(what, repository, files)
    try:
        return use(*paths)
    except (OSError, ImportError):  # such as a full disk
        raise
    except Exception as error:  # each model library has its own errors for a damaged file
        file_notes.once(f"The {what} in {paths[0].parent} is damaged ({_first_line(error)}).")
    return use(*_download(what, repository, files, afresh=True))


def _download(what: str, repository: str, files: Sequence[str], *, afresh: bool = False) -> list[Path]:
    import huggingface_hub as hub

    found = [hub.try_to_load_from_cache(repository, file) for file in files]
    if not afresh and all(isinstance(path, str) for path in found):
        return [Path(str(path)) for path in found]
    try:
        # The download itself retries for a long time; this request fails at once without a network.
        hub.get_hf_file_metadata(hub.hf_hub_url(repository, files[0]))
        print(f"Downloading the {what} {'again' if afresh else '(first use only)'}.", file=sys.stderr)
        return [Path(hub.hf_hub_download(repository, file, force_download=afresh)) for file in files]
    except Exception as error:  # which HTTP library raises depends on the hub client's version
        raise VoicebenchError(
            f"The {what} is {'damaged' if afresh else 'not on this machine'}, and downloading it from "
            f"{repository} on Hugging Face failed ({_first_line(error)}). Check the name and run once with a "
            f"network, or copy {hub.constants.HF_HUB_CACHE} from a machine that has it."
        ) from error


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def onnx_session(model: Path) -> Any:
    """Uses one thread, since calls run in parallel processes and threads would change the rounding."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
