"""`ws://` agents and `realtime:` models."""

import os
from dataclasses import dataclass
from fnmatch import fnmatchcase
from urllib.parse import parse_qsl, urlencode, urlsplit

from voicebench.addresses import check_url, environment_key, socket_url
from voicebench.connect.connector import Connector
from voicebench.connect.link import TextLink, VoiceLink
from voicebench.connect.options import Dialect
from voicebench.connect.realtime.links import RealtimeText, RealtimeVoice
from voicebench.connect.realtime.live import DEFAULT_BACKEND, LiveSession
from voicebench.connect.realtime.setup import Setup
from voicebench.connect.tools.endpoint import ToolUsingAgent
from voicebench.connect.websocket.json_socket import SocketEndpoint
from voicebench.connect.websocket.links import SocketVoice
from voicebench.errors import InputError
from voicebench.llm.fields import secrets_in
from voicebench.log.time import RATE

_KEY_HEADERS = {"authorization", "api-key"}


@dataclass(frozen=True)
class _Vendor:
    base_url: str
    key_variable: str
    transcriber: str | None  # None if it transcribes unasked
    input_rate: int = RATE


_OPENAI = _Vendor("https://api.openai.com/v1", "OPENAI_API_KEY", "gpt-transcribe")
_OTHER_VENDORS = {
    "xai": _Vendor("https://api.x.ai/v1", "XAI_API_KEY", "grok-transcribe"),
    "qwen": _Vendor("https://dashscope-intl.aliyuncs.com/api-ws/v1", "DASHSCOPE_API_KEY", None, 16_000),
}
_MODEL_NAMES: dict[Dialect, str] = {"live": "gpt-live*", "xai": "grok*", "qwen": "qwen*-realtime*"}


class NativeAgent(ToolUsingAgent):
    """Your own server, on the OpenAI Realtime events."""

    usage = "ws://HOST:PORT"
    accepts = ("headers", "dialect", "tools_bind", "tools_url")
    clocks = ("real", "sim")

    def check(self, *, spoken: bool) -> None:
        super().check(spoken=spoken)
        check_url(self.target, "--agent", ("ws", "wss"))
        if (dialect := self.options.dialect) not in (None, "current", "beta"):
            raise InputError(
                f"--agent-dialect {dialect} needs --agent realtime:MODEL, with --agent-base-url."
            )

    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        endpoint = SocketEndpoint(self.target, self.options.header_values(), kind="ws")
        setup = Setup(dialect=self.options.dialect or "current", tools_url=self.tools.admit)
        return RealtimeVoice(endpoint, setup) if spoken else RealtimeText(endpoint, setup)


class RealtimeModel(Connector):
    """A Realtime model of OpenAI, xAI or Qwen, or for OpenAI Live also MODEL+BACKEND."""

    usage = "realtime:MODEL"
    accepts = ("base_url", "headers", "voice", "temperature", "dialect", "input_rate", "fields")

    @property
    def _dialect(self) -> Dialect:
        named = (dialect for dialect, pattern in _MODEL_NAMES.items() if fnmatchcase(self.target, pattern))
        return self.options.dialect or next(named, "current")

    @property
    def _vendor(self) -> _Vendor:
        return _OTHER_VENDORS.get(self._dialect, _OPENAI)

    def check(self, *, spoken: bool) -> None:
        self._endpoint()
        if self.options.temperature is not None and self._dialect not in ("beta", "qwen"):
            raise InputError(
                "--agent-temperature: of the Realtime dialects, only beta and qwen have a temperature."
            )
        if self._dialect == "live" and not spoken:
            raise InputError("OpenAI Live takes only voice calls. Add --audio clean, or another profile.")
        if self._dialect == "live" and self.options.input_rate:
            raise InputError("--agent-input-rate does not apply to OpenAI Live.")

    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        options = self.options
        if self._dialect == "live":
            model, _, backend = self.target.partition("+")
            return SocketVoice(
                LiveSession(
                    self._endpoint(), model, backend or DEFAULT_BACKEND, options.voice, options.fields
                )
            )
        setup = Setup(
            model=self.target,
            dialect=self._dialect,
            voice=options.voice,
            temperature=options.temperature,
            transcriber=self._vendor.transcriber,
            input_rate=options.input_rate or self._vendor.input_rate,
            fields=options.fields,
        )
        return RealtimeVoice(self._endpoint(), setup) if spoken else RealtimeText(self._endpoint(), setup)

    def _endpoint(self) -> SocketEndpoint:
        live, vendor = self._dialect == "live", self._vendor
        named = self.options.base_url or os.environ.get("OPENAI_BASE_URL")
        base = named or vendor.base_url
        where = "--agent-base-url" if self.options.base_url else "OPENAI_BASE_URL"
        url = urlsplit(socket_url(base, where, "/live/sessions" if live else "/realtime"))
        query = parse_qsl(url.query)
        if not live and not {"model", "deployment"} & dict(query).keys():
            query.append(("model", self.target))

        headers = self.options.header_values()
        if not _KEY_HEADERS & {name.lower() for name in headers}:
            # OpenAI's key goes to another vendor only at a URL that the user gave.
            variables = [vendor.key_variable, *([_OPENAI.key_variable] if named else [])]
            if key := environment_key("VOICEBENCH_AGENT_API_KEY", *variables):
                headers["Authorization"] = f"Bearer {key}"
            elif base == vendor.base_url:
                raise InputError(f"--agent realtime:{self.target} needs a key. Set {vendor.key_variable}.")
        if self._dialect == "beta":
            headers.setdefault("OpenAI-Beta", "realtime=v1")
        address = url._replace(query=urlencode(query)).geturl()
        return SocketEndpoint(address, headers, "provider_error", secrets=secrets_in(self.options.fields))
