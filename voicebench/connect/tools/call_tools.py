"""One call's tools, as the tool endpoint and a Python agent use them."""

import asyncio

from voicebench.connect.link import CallOver, Ended, Host, OwnCallId
from voicebench.world.world import ToolResult


class CallTools:
    """One call's tools, for requests that come from outside the call's own tasks."""

    def __init__(self, host: Host) -> None:
        self.host = host

    @property
    def closed(self) -> bool:
        """A call on a team's own backend takes late requests and reports for a while after it ends."""
        return self.host.backend.closed if self.host.backend else self.host.over.is_set()

    async def use(self, tool: str, arguments: object, key: str | None = None) -> ToolResult | None:
        """None once the call is over. A request that is repeated with the same `key` runs once."""
        call = f"key-{key}" if key else f"direct-{next(self.host.tool_numbers)}"
        return await self.run(OwnCallId(call), tool, arguments)

    async def run(self, call: str, tool: str, arguments: object) -> ToolResult | None:
        if self.host.over.is_set():
            return None
        running = asyncio.ensure_future(self.host.call_tool(call, tool, arguments))
        ending = asyncio.ensure_future(self.host.over.wait())
        try:
            await asyncio.wait([running, ending], return_when=asyncio.FIRST_COMPLETED)
            return running.result() if running.done() else None
        except CallOver as over:
            self.host.emit(Ended(over.reason, over.detail))
            return None
        finally:
            running.cancel()
            ending.cancel()
