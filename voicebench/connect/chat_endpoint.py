"""The key and address of an OpenAI-compatible server, for the agent, the caller or the judge."""

import os
from collections.abc import Mapping

from voicebench.connect.options import check_url, environment_key
from voicebench.errors import InputError
from voicebench.llm.client import Endpoint

_OPENAI = "https://api.openai.com/v1"


def endpoint_for(
    party: str,
    model: str,
    base_url: str | None,
    temperature: float | None = None,
    headers: Mapping[str, str] | None = None,
) -> Endpoint:
    """Checks all that can be checked without contact. `party` is the flag's name, such as `caller`."""
    if not model or not model.isprintable() or model != model.strip():
        raise InputError(f"--{party}: expected a model's name, not {model!r}.")
    url = base_url or os.environ.get("OPENAI_BASE_URL") or _OPENAI
    check_url(url, f"--{party}-base-url" if base_url else "OPENAI_BASE_URL", ("http", "https"))
    own_key = f"VOICEBENCH_{party.upper().replace('-', '_')}_API_KEY"
    key = environment_key(own_key, "OPENAI_API_KEY")
    if key is None:
        raise InputError(
            f"--{party} {model} needs OPENAI_API_KEY or {own_key}. For a local server, any value will do."
        )
    return Endpoint(model, key, url, headers or {}, temperature)
