"""From `--agent` to a link for each call."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from voicebench.connect.link import TextLink, VoiceLink
from voicebench.connect.realtime import Endpoint, RealtimeText, RealtimeVoice
from voicebench.connect.reference_process import ReferenceProcess
from voicebench.connect.socket import without_secrets
from voicebench.errors import InputError, unknown
from voicebench.reference.flaws import FLAWS


@dataclass(frozen=True)
class AgentSpec:
    kind: str
    target: str = ""

    @property
    def label(self) -> str:
        """How the agent is named in stored files."""
        if self.kind == "ws":
            return without_secrets(self.target)
        return f"{self.kind}:{self.target}" if self.target else self.kind

    @property
    def usual_clock(self) -> str:
        return "sim" if self.kind == "reference" else "real"


def parse_agent(text: str) -> AgentSpec:
    kind, _, target = text.partition(":")
    if kind == "reference":
        if target and target not in FLAWS:
            raise unknown("flaw", target, FLAWS)
        return AgentSpec(kind, target)
    if kind in ("ws", "wss"):
        if not urlsplit(text).hostname:
            raise InputError(f"--agent {without_secrets(text)}: expected a URL such as ws://127.0.0.1:8765.")
        return AgentSpec("ws", text)
    raise unknown("agent", text, ["reference", "ws://HOST:PORT"])


class Agent:
    """What one process needs in order to reach the agent, kept from call to call."""

    def __init__(self, spec: AgentSpec) -> None:
        self.spec = spec
        self._reference = ReferenceProcess()

    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        if self.spec.kind == "reference":
            url = (await self._reference.url()).rstrip("/")
            endpoint = Endpoint(
                f"{url}/?flaw={self.spec.target}" if self.spec.target else url, on_drop="harness_error"
            )
        else:
            endpoint = Endpoint(self.spec.target)
        return RealtimeVoice(endpoint) if spoken else RealtimeText(endpoint)

    async def close(self) -> None:
        await self._reference.close()
