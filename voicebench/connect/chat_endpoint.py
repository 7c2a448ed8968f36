"""The key and address of an OpenAI-compatible server, for any party that uses a model."""

import os
from collections.abc import Mapping

from voicebench.addresses import check_url, environment_key, headers_in
from voicebench.errors import InputError
from voicebench.llm.endpoint import ModelEndpoint
from voicebench.llm.proxies import proxy_for

_OPENAI = "https://api.openai.com/v1"
_ACCOUNT_HEADERS = {"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"}


def endpoint_for(
    party: str,
    model: str,
    base_url: str | None,
    temperature: float | None = None,
    headers: Mapping[str, str] | None = None,
) -> ModelEndpoint:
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
    if proxy := proxy_for(url):
        check_url(proxy, "HTTPS_PROXY, HTTP_PROXY or ALL_PROXY", ("http", "https"))
    return ModelEndpoint(model, key, url, headers or {}, temperature, _ambient_headers(), proxy)


def _ambient_headers() -> dict[str, str]:
    """Those that OpenAI's SDK takes from the environment."""
    headers = {name: value for name, key in _ACCOUNT_HEADERS.items() if (value := environment_key(key))}
    lines = [line for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines() if ":" in line]
    return headers | headers_in(lines, "OPENAI_CUSTOM_HEADERS")
