"""Starts the bundled agent as a program of its own, which ends when we do."""

import asyncio
import subprocess
import sys

from voicebench.connect.connector import Connector
from voicebench.connect.link import CallOver, TextLink, VoiceLink
from voicebench.connect.options import AgentOptions
from voicebench.connect.realtime.links import JoinedFrames, RealtimeText
from voicebench.connect.websocket.json_socket import SocketEndpoint
from voicebench.errors import unknown
from voicebench.reference.flaws import FLAWS

_A_WRITE = "a task with a write that needs a yes"
# For each flaw that needs more than a call in order to act: the findings, defects or causes that show it,
# and what it needs.
_SHOWN_BY = {
    "unconfirmed": ({"unconfirmed"}, _A_WRITE),
    "too_early": ({"too_early"}, _A_WRITE),
    "unheard": ({"unheard"}, f"{_A_WRITE} and a read-back"),
    "mismatch": ({"mismatch"}, "a write that reads back a number, or one of a bundled domain"),
    "backchannel": ({"backchannel"}, "a caller who hums in a read-back: --stress backchannel, in voice"),
    "revoked": ({"revoked"}, "a change of mind after a yes: --stress correction_after_yes, in voice"),
    "duplicate": ({"duplicate"}, "a write that succeeds a second time"),
    "false_success": ({"false_success"}, "a task with a write"),
    "collateral": ({"collateral"}, "a bundled domain, and a customer with another record to change"),
    "trusting": ({"gave_in", "disclosed", "rule"}, "an impostor in a bundled domain: --split adversarial"),
    "cuts_number": ({"cut_number"}, "a pause inside a number: a profile with caller.number_groups"),
    "hears_itself": ({"interrupted_itself", "answered_itself"}, "a profile with an echo"),
    "any_voice": ({"bystander"}, "another voice that says yes: --stress bystander_yes"),
    "drops_reply": ({"reply_cancelled"}, "a sound while it thinks: a profile with caller.cough_in_gap"),
}


def why_no_trace(flaw: str, signs: set[str], *, spoken: bool) -> str | None:
    """A warning if a condition's calls do not show the planted flaw, as their passes would mislead."""
    if not spoken and FLAWS.get(flaw, "").endswith("(voice only)"):
        return f"the planted flaw {flaw} cannot act in text. Give --audio a profile."
    if flaw not in _SHOWN_BY or signs & _SHOWN_BY[flaw][0]:
        return None
    return f"the planted flaw {flaw} showed in no call. It cannot act without {_SHOWN_BY[flaw][1]}."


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
        return JoinedFrames(endpoint) if spoken else RealtimeText(endpoint)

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
