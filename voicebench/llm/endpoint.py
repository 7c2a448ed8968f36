"""Where a model is served, and the secrets that go with that."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass(frozen=True)
class ModelEndpoint:
    model: str
    key: str = field(repr=False)
    base_url: str = field(repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    temperature: float | None = None
    ambient_headers: Mapping[str, str] = field(default_factory=dict, repr=False)  # from the environment
    proxy: str | None = field(default=None, repr=False)

    def redact(self, text: str, *, words_too: bool = False) -> str:
        for secret in self._secrets_in_errors if words_too else self._secrets_in_speech:
            text = text.replace(secret, "***")
        return text

    @cached_property
    def _secrets_in_speech(self) -> list[str]:
        """A local server's stand-in key may be an everyday word, which must stay in the model's speech."""
        secrets = self._secrets(self.headers)
        return [secret for secret in secrets if len(secret) >= (16 if secret.isalpha() else 6)]

    @cached_property
    def _secrets_in_errors(self) -> list[str]:
        secrets = self._secrets(self.headers, self.ambient_headers, proxy=self.proxy or "")
        return [secret for secret in secrets if len(secret) >= 4]

    def _secrets(self, *headers: Mapping[str, str], proxy: str = "") -> list[str]:
        secrets = [
            self.key,
            *(unquote(urlsplit(url).password or "") for url in (self.base_url, proxy)),
            *(value for _, value in parse_qsl(urlsplit(self.base_url).query)),
            *(value.rpartition(" ")[2] for group in headers for value in group.values()),
        ]
        return sorted(secrets, key=len, reverse=True)
