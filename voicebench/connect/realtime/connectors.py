"""`ws://` agents and `realtime:` models."""

import os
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
from voicebench.log.time import RATE

_OPENAI = "https://api.openai.com/v1"
_TRANSCRIBER = "gpt-transcribe"
_KEY_HEADERS = {"authorization", "api-key"}


class NativeAgent(ToolUsingAgent):
    """Your own server, on the OpenAI Realtime events."""

    usage = "ws://HOST:PORT"
    accepts = ("headers", "dialect", "tools_bind", "tools_url")
    clocks = ("real", "sim")

    def check(self, *, spoken: bool) -> None:
        super().check(spoken=spoken)
        check_url(self.target, "--agent", ("ws", "wss"))
        if self.options.dialect == "live":
            raise InputError("--agent-dialect live needs --agent realtime:MODEL, with --agent-base-url.")

    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        endpoint = SocketEndpoint(self.target, self.options.header_values(), kind="ws")
        setup = Setup(beta=self.options.dialect == "beta", tools_url=self.tools.admit)
        return RealtimeVoice(endpoint, setup) if spoken else RealtimeText(endpoint, setup)


class RealtimeModel(Connector):
    """An OpenAI Realtime model, or for OpenAI Live also MODEL+BACKEND."""

    usage = "realtime:MODEL"
    accepts = ("base_url", "headers", "voice", "temperature", "dialect", "input_rate")

    @property
    def _dialect(self) -> Dialect:
        return self.options.dialect or ("live" if self.target.startswith("gpt-live") else "current")

    def check(self, *, spoken: bool) -> None:
        self._endpoint()
        if self.options.temperature is not None and self._dialect != "beta":
            raise InputError(
                "--agent-temperature: of the Realtime dialects, only the beta has a temperature."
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
                LiveSession(self._endpoint(), model, backend or DEFAULT_BACKEND, options.voice)
            )
        setup = Setup(
            model=self.target,
            beta=self._dialect == "beta",
            voice=options.voice,
            temperature=options.temperature,
            transcriber=_TRANSCRIBER,
            input_rate=options.input_rate or RATE,
        )
        return RealtimeVoice(self._endpoint(), setup) if spoken else RealtimeText(self._endpoint(), setup)

    def _endpoint(self) -> SocketEndpoint:
        live = self._dialect == "live"
        base = self.options.base_url or os.environ.get("OPENAI_BASE_URL") or _OPENAI
        where = "--agent-base-url" if self.options.base_url else "OPENAI_BASE_URL"
        url = urlsplit(socket_url(base, where, "/live/sessions" if live else "/realtime"))
        query = parse_qsl(url.query)
        if not live and not {"model", "deployment"} & dict(query).keys():
            query.append(("model", self.target))

        headers = self.options.header_values()
        if not _KEY_HEADERS & {name.lower() for name in headers}:
            if key := environment_key("VOICEBENCH_AGENT_API_KEY", "OPENAI_API_KEY"):
                headers["Authorization"] = f"Bearer {key}"
            elif base == _OPENAI:
                raise InputError(f"--agent realtime:{self.target} needs a key. Set OPENAI_API_KEY.")
        if self._dialect == "beta":
            headers.setdefault("OpenAI-Beta", "realtime=v1")
        return SocketEndpoint(url._replace(query=urlencode(query)).geturl(), headers, "provider_error")
