"""`gemini:` models."""

import os

from voicebench.addresses import environment_key, socket_url
from voicebench.connect.connector import Connector
from voicebench.connect.gemini.session import GeminiSession
from voicebench.connect.link import TextLink, VoiceLink
from voicebench.connect.websocket.json_socket import SocketEndpoint
from voicebench.connect.websocket.links import SocketText, SocketVoice
from voicebench.errors import InputError
from voicebench.llm.fields import secrets_in
from voicebench.llm.rest import GEMINI_KEYS, GEMINI_URL

_PATH = "/ws/google.ai.generativelanguage.v1beta.GenerativeService.BidiGenerateContent"


class GeminiModel(Connector):
    """A Gemini Live model."""

    usage = "gemini:MODEL"
    accepts = ("base_url", "headers", "voice", "temperature", "fields")

    def check(self, *, spoken: bool) -> None:
        self._endpoint()

    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        session = GeminiSession(self._endpoint(), self.target, self.options, spoken=spoken)
        return SocketVoice(session) if spoken else SocketText(session)

    def _endpoint(self) -> SocketEndpoint:
        base = self.options.base_url or os.environ.get("GOOGLE_GEMINI_BASE_URL") or GEMINI_URL
        where = "--agent-base-url" if self.options.base_url else "GOOGLE_GEMINI_BASE_URL"
        headers = self.options.header_values()
        if not {"authorization", "x-goog-api-key"} & {name.lower() for name in headers}:
            if key := environment_key("VOICEBENCH_AGENT_API_KEY", *GEMINI_KEYS):
                headers["x-goog-api-key"] = key
            elif base == GEMINI_URL:
                raise InputError(f"--agent gemini:{self.target} needs a key. Set GEMINI_API_KEY.")
        url = socket_url(base, where, "" if "BidiGenerateContent" in base else _PATH)
        return SocketEndpoint(url, headers, "provider_error", secrets=secrets_in(self.options.fields))
