"""Fetching model files from Hugging Face, and opening ONNX models."""

import re
import sys
from pathlib import Path
from typing import Any

from voicebench.errors import VoicebenchError

REPOSITORY_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")


def download(what: str, repository: str, *files: str) -> list[Path]:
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
            f"{hub.constants.HF_HUB_CACHE} from a machine that has it."
        ) from error


def onnx_session(model: Path) -> Any:
    """Uses one thread, since calls run in parallel processes and threads would change the rounding."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
