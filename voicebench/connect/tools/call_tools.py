"""One call's tools, as the tool endpoint and a Python agent use them."""

import asyncio
from itertools import count

from voicebench.connect.link import CallOver, Ended, Host
from voicebench.world.world import ToolResult


class CallTools:
    """One call's tools, for requests that come from outside the call's own tasks."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self._numbers = count(1)

    async def use(self, tool: str, arguments: object, key: str | None = None) -> ToolResult | None:
        """None once the call is over. Requests with the same `key` run once."""
        if self.host.over.is_set():
            return None
        call = f"key-{key}" if key else f"direct-{next(self._numbers)}"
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
