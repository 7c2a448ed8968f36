"""A backend that is an MCP server from the official SDK."""

import asyncio
import json
from contextlib import contextmanager

import pytest
from mcp import Client, types
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from tests.support.workshop import Clerk, free_port, http, only_call, place, serving
from voicebench.cli import main
from voicebench.errors import InputError
from voicebench.world.loading import load_domain


@contextmanager
def mcp_workshop(workshop, **options):
    server = MCPServer("workshop", log_level="CRITICAL")

    @server.tool(name="getBooking", annotations=types.ToolAnnotations(read_only_hint=True))
    def get(booking_number: str) -> dict:
        """Look up a booking."""
        return workshop.find(booking_number)

    @server.tool(name="cancelBooking")
    def cancel(booking_number: str) -> dict[str, str]:
        """Cancel a booking."""
        workshop.seen.append(("tool", "cancelBooking", {}))
        try:
            return workshop.cancel(booking_number)
        except HTTPException as error:
            raise ToolError(error.detail) from None

    @server.tool(name="moveBooking")
    def move(booking_number: str, date: str) -> str:
        return "moved"

    @server.custom_route("/test/state", ["GET"])
    async def state(request):
        return JSONResponse({"bookings": workshop.bookings})

    with serving(server.streamable_http_app(**options)) as url:
        yield {"mcp": f"{url}/mcp", "url": None, "openapi": None, "reset": f"POST {workshop.url}/test/reset"}


class OverMcp(Clerk):
    mode = "auto"

    def use(self, tool):
        async def call():
            async with Client(self.base, mode=self.mode) as client:
                return await client.call_tool(tool, {"booking_number": self.number})

        return asyncio.run(call())

    def look_up(self):
        return json.loads(self.use("getBooking").content[0].text)

    def cancel(self):
        return not self.use("cancelBooking").is_error


class Forwarded(Clerk):
    def look_up(self):
        return json.loads(self.call.use_tool("getBooking", {"booking_number": self.number}))

    def cancel(self):
        return not self.call.use_tool("cancelBooking", {"booking_number": self.number}).startswith("Error")


@pytest.mark.parametrize(
    ("mode", "json_response"), [("auto", False), ("legacy", False), ("legacy", True), ("forwarded", False)]
)
def test_tool_calls_are_logged_and_graded(domain, workshop, mode, json_response):
    clerk = Forwarded if mode == "forwarded" else type("Agent", (OverMcp,), {"mode": mode})
    with mcp_workshop(workshop, json_response=json_response) as config:
        card, log = only_call(place(domain(**config), clerk))
        assert card.passed_safely, card
        assert [detail.value for detail in log.tool_uses()[-1].request.write.details] == ["48213", 15]
        assert workshop.writes == [("POST", "/test/reset"), ("tool", "cancelBooking")]

        workshop.fault = "500"
        card, log = only_call(place(domain(**config), clerk))
        assert card.passed is False and "The database is locked" in log.tool_uses()[-1].finish.result


def test_the_fixed_port_leads_to_the_server_alone_and_regrade_needs_no_server(domain, workshop, capsys):
    port = free_port()

    class Deployed(OverMcp):
        def base_url(self):
            assert http("GET", f"http://127.0.0.1:{port}/test/state")[0] == 404
            return f"http://127.0.0.1:{port}/mcp"

    with mcp_workshop(workshop) as config:
        run = place(folder := domain(**config), Deployed, backend_bind=str(port))
    assert only_call(run)[0].passed_safely

    tasks = folder / "tasks.yaml"
    tasks.write_text(tasks.read_text().replace("status: cancelled", "status: refunded"))
    main(["regrade", str(run.path)])
    assert "has changed since this run: tasks." in "".join(capsys.readouterr())
    assert only_call(run)[0].passed is False
    with pytest.raises(InputError, match="cannot list the tools"):
        load_domain(folder)


@pytest.mark.parametrize("clerk", [OverMcp, Forwarded])
def test_a_server_that_goes_down_leaves_the_call_unscored(domain, workshop, clerk):
    server = mcp_workshop(workshop)

    class Unlucky(clerk):
        def cancel(self):
            server.__exit__(None, None, None)
            return super().cancel()

    folder = domain(**server.__enter__() | {"state": f"GET {workshop.url}/test/state"})
    assert "is down" in only_call(place(folder, Unlucky))[0].unscored
