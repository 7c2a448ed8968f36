"""Notices a tool that the platform ran without our hearing of it."""

from dataclasses import replace

from voicebench.connect.link import Host
from voicebench.world.world import ToolResult

ADVICE = "Check the tool's URL, --tools-bind and --tools-url"


class ToolWatch:
    """A dead tunnel would otherwise look like an agent that never made its write."""

    def __init__(self, host: Host) -> None:
        self._host, self._reached = host, False
        self.host = replace(host, call_tool=self._call_tool)  # for the tool endpoint

    def offers(self, tool: object) -> bool:
        """A team's own backend is left out, as the agent reaches it by other ways."""
        return not self._host.backend and any(each["name"] == tool for each in self._host.tools)

    def problem_with(self, tool: object) -> str | None:
        if self._reached or not self.offers(tool):
            return None
        return f"ran the tool {tool}, but no request reached voicebench. {ADVICE}"

    async def _call_tool(self, call: str, tool: str, arguments: object) -> ToolResult:
        self._reached = True
        return await self._host.call_tool(call, tool, arguments)
