"""Starts the bundled agent as a program of its own, which ends when we do."""

import asyncio
import subprocess
import sys

from voicebench.connect.connector import Connector
from voicebench.connect.link import CallOver, TextLink, VoiceLink
from voicebench.connect.options import AgentOptions
from voicebench.connect.realtime.links import RealtimeText, RealtimeVoice
from voicebench.connect.websocket.json_socket import SocketEndpoint
from voicebench.errors import unknown
from voicebench.reference.flaws import FLAWS


class ReferenceAgent(Connector):
    """The bundled rule-based agent."""

    usage = "reference[:FLAW]"
    clocks = ("sim", "real")
    synthesises = True

    def __init__(self, target: str, options: AgentOptions) -> None:
        super().__init__(target, options)
        self._process: asyncio.subprocess.Process | None = None
        self._url = ""
        self._starting = asyncio.Lock()

    def check(self, *, spoken: bool) -> None:
        if self.target and self.target not in FLAWS:
            raise unknown("flaw", self.target, FLAWS)

    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        url = (await self._running_at()).rstrip("/")
        endpoint = SocketEndpoint(
            f"{url}/?flaw={self.target}" if self.target else url, on_drop="harness_error"
        )
        return RealtimeVoice(endpoint) if spoken else RealtimeText(endpoint)

    async def _running_at(self) -> str:
        """Starts the agent if it is not running."""
        async with self._starting:
            if self._process is None or self._process.returncode is not None or not self._url:
                self._url = ""
                self._process = await asyncio.create_subprocess_exec(
                    *(sys.executable, "-P", "-m", "voicebench.reference", "--port", "0", "--with-parent"),
                    stdin=asyncio.subprocess.PIPE,
                    stdout=asyncio.subprocess.PIPE,
                    start_new_session=True,  # Ctrl-C is for the run to handle
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # the same, on Windows
                )
                assert self._process.stdout is not None
                self._url = (await self._process.stdout.readline()).decode().strip()
            if not self._url:
                raise CallOver("harness_error", "The reference agent did not start.")
            return self._url

    async def close(self) -> None:
        if self._process and self._process.returncode is None:
            self._process.kill()
            await self._process.communicate(b"")
