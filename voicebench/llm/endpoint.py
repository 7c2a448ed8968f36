"""The address and key of an OpenAI-compatible server, for any party that uses a model."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.request import getproxies

from voicebench.addresses import check_url, environment_key, headers_in
from voicebench.errors import InputError
from voicebench.llm.fields import ExtraFields, labelled, secrets_in
from voicebench.redaction import remember

CHAT, RESPONSES = "chat:", "responses:"  # before a chat model's name, for the API that reaches it
_OPENAI = "https://api.openai.com/v1"


@dataclass(frozen=True)
class ModelEndpoint:
    model: str
    key: str = field(repr=False)
    base_url: str = field(repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    temperature: float | None = None
    fields: ExtraFields | None = field(default=None, repr=False)  # added to every request
    party: str = "agent"  # the name of its flag
    responses: bool = False  # asked through the Responses API

    @property
    def label(self) -> str:
        return labelled(RESPONSES + self.model if self.responses else self.model, self.fields)

    def __post_init__(self) -> None:
        remember([self.base_url], self.headers, [self.key, *secrets_in(self.fields)])


def endpoint_for(
    party: str,
    model: str,
    base_url: str | None,
    temperature: float | None = None,
    headers: Mapping[str, str] | None = None,
    fields: ExtraFields | None = None,
) -> ModelEndpoint:
    """Checks all that can be checked without contact. `party` is the flag's name, such as `caller`.

    `model` may begin with `responses:`.
    """
    responses, model = model.startswith(RESPONSES), model.removeprefix(RESPONSES)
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
    remember(_environment_proxies(), _environment_headers())
    return ModelEndpoint(model, key, url, headers or {}, temperature, fields, party, responses)


def chat_model(spec: str) -> str | None:
    """What `endpoint_for` takes for `chat:MODEL` or `responses:MODEL`. None for anything else."""
    is_one = spec.startswith((CHAT, RESPONSES)) and spec not in (CHAT, RESPONSES)
    return spec.removeprefix(CHAT) if is_one else None


def _environment_headers() -> dict[str, str]:
    """The headers that the SDK adds from the environment. A bad one is an `InputError`."""
    lines = [line for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines() if ":" in line]
    account = {name: environment_key(name) or "" for name in ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID")}
    return account | headers_in(lines, "OPENAI_CUSTOM_HEADERS")


def _environment_proxies() -> list[str]:
    """The URLs of the proxies that the SDK chooses from. A bad one is an `InputError`."""
    proxies, urls = getproxies(), []
    if "*" in map(str.strip, proxies.get("no", "").split(",")):
        return []
    for scheme in ("http", "https", "all"):
        if proxy := proxies.get(scheme):
            urls.append(proxy if "://" in proxy else f"http://{proxy}")
            check_url(urls[-1], f"{scheme.upper()}_PROXY", ("http", "https", "socks5", "socks5h"))
    return urls
