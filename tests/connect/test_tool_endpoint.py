import asyncio
import json
import socket

import httpx2
import mcp
import pytest

from tests.support.agent_mocks import REFUEL, Peer, call_agent, mock_server, writes
from tests.support.calls import place, telecom
from voicebench.connect.options import AgentOptions
from voicebench.connect.registry import parse_agent


class NativePeer(Peer):
    def check_received(self, message):
        return message["type"]

    async def ask_for_tools(self):
        await self.socket.send(json.dumps({"type": "session.created", "voicebench_tools": True}))
        url = (await self.next("voicebench.tools"))["url"]
        await self.next("session.update")
        await self.socket.send(json.dumps({"type": "session.updated"}))
        await self.next("response.create")
        return url


def client():
    return httpx2.AsyncClient(trust_env=False, timeout=60)


def during_a_call(work, folder, **more):
    """Runs `work(url)` as a ws:// agent that asked for the tool endpoint."""

    async def behave(peer):
        await work(await peer.ask_for_tools())

    async def scene():
        async with mock_server(NativePeer, behave) as (url, _):
            return await call_agent(url, folder, spoken=False, **more)

    return asyncio.run(scene())


def test_plain_http_gives_the_briefing_and_runs_tools(tmp_path):
    async def work(url):
        assert url.startswith("http://127.0.0.1:") and len(url.rpartition("/")[2]) >= 32
        async with client() as http:
            briefing = (await http.get(url)).json()
            assert briefing["policy"] == (await http.get(f"{url}/policy")).text == telecom().policy
            assert briefing["tools"] == (await http.get(f"{url}/tools")).json()
            assert briefing["tools"] == [tool.schema for tool in telecom().tools_of("agent")]

            once = {"json": REFUEL, "headers": {"Idempotency-Key": "k"}}
            first, second = await asyncio.gather(
                *(http.post(f"{url}/tools/refuel_data", **once) for _ in "ab")
            )
            assert first.json()["ok"] and first.json() == second.json()

            missing = await http.post(f"{url}/tools/get_customer_by_id", json={"customer_id": "C0"})
            assert (missing.status_code, missing.json()["ok"]) == (200, False)

    log = during_a_call(work, tmp_path)
    assert len(writes(log)) == 1 and len(log.tool_uses("agent")) == 2


def test_bad_requests_are_refused_and_change_nothing(tmp_path):
    async def work(url):
        refusals = [
            (f"{url}/tools/refuel_data", json.dumps(REFUEL | {"gb_amount": "lots"}), 422),
            (f"{url}/tools/refuel_data", json.dumps(REFUEL | {"extra": "\ud800"}), 422),
            (f"{url}/tools/refuel_data", '{"customer_id": ', 422),
            (f"{url}/tools/refuel_data", b"\xff[1]", 422),
            (f"{url}/tools/toggle_data", "{}", 422),  # the caller's own tool
            (f"{url}/tools/refuel_data", " " * 2**20 + json.dumps(REFUEL), 413),
            (f"{url}x/tools/refuel_data", json.dumps(REFUEL), 404),
            (f"{url}x/mcp", "{}", 404),
        ]
        async with client() as http:
            for target, body, status in refusals:
                reply = await http.post(target, content=body)
                assert (reply.status_code, reply.json()["ok"]) == (status, False), body[:60]
            assert (await http.post(f"{url}/mcp", json=" " * 2**20)).status_code == 413

    log = during_a_call(work, tmp_path)
    assert not writes(log) and [use.finish.ran for use in log.tool_uses("agent")] == [False] * 5


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_official_mcp_client_lists_and_calls_the_tools(tmp_path, mode):
    async def work(url):
        async with mcp.Client(f"{url}/mcp", mode=mode) as session:
            listed = {tool.name: tool.input_schema for tool in (await session.list_tools()).tools}
            assert listed == {tool.name: tool.schema["parameters"] for tool in telecom().tools_of("agent")}
            assert (await session.call_tool("refuel_data", {"gb_amount": 1})).is_error
            done = await session.call_tool("refuel_data", REFUEL)
            assert not done.is_error and json.loads(done.content[0].text)["charge"] == 6.5

    assert len(writes(during_a_call(work, tmp_path))) == 1


def test_calls_share_a_port_but_not_a_database_and_a_finished_token_is_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = AgentOptions(tools_bind=str(port), tools_url=f"http://localhost:{port}/")
    urls = []

    async def behave(peer):
        urls.append(url := await peer.ask_for_tools())
        async with client() as http:
            reply = await http.post(f"{url}/tools/refuel_data", json=REFUEL)
        assert json.loads(reply.json()["result"])["new_data_refueling_gb"] == 1

    async def scene():
        async with mock_server(NativePeer, behave) as (url, _), client() as http:
            connector = parse_agent(url).connector(options)
            logs = await asyncio.gather(
                *[place(await connector.link(spoken=False), tmp_path / n) for n in "ab"]
            )
            late = await http.post(f"{urls[0]}/tools/refuel_data", json=REFUEL)
            await connector.close()
        return logs, late.status_code

    logs, status = asyncio.run(scene())
    assert [len(writes(log)) for log in logs] == [1, 1] and status == 404
    assert len(set(urls)) == 2 and all(url.startswith(f"http://localhost:{port}/calls/") for url in urls)
    assert options.needs_one_process and not AgentOptions().needs_one_process


def test_a_limit_reached_through_the_endpoint_ends_the_call(tmp_path):
    async def work(url):
        async with client() as http:
            statuses = [(await http.post(f"{url}/tools/refuel_data", json=REFUEL)).status_code for _ in "abc"]
        assert statuses == [200, 200, 404]

    assert during_a_call(work, tmp_path, text_steps=2).ended.reason == "too_long"


def test_roads_that_share_ids_each_run_their_tool(tmp_path):
    async def behave(peer):
        url = await peer.ask_for_tools()
        calls = [
            {"type": "function_call", "call_id": name, "name": "refuel_data", "arguments": json.dumps(REFUEL)}
            for name in ("direct-1", "key-k", "v1")
        ]
        async with client() as http:
            await http.post(f"{url}/tools/refuel_data", json=REFUEL)
            await http.post(f"{url}/tools/refuel_data", json=REFUEL, headers={"Idempotency-Key": "k"})
            lookup = {"id": "v1", "name": "get_customer_by_id", "arguments": {"customer_id": "C0"}}
            await http.post(f"{url}/vapi", json={"message": {"type": "tool-calls", "toolCallList": [lookup]}})
        await peer.socket.send(json.dumps({"type": "response.done", "response": {"output": calls}}))
        for call in calls:
            assert (await peer.next("conversation.item.create"))["item"]["call_id"] == call["call_id"]

    async def scene():
        async with mock_server(NativePeer, behave) as (url, _):
            return await call_agent(url, tmp_path, spoken=False)

    uses = asyncio.run(scene()).tool_uses("agent")
    assert [use.ok for use in uses] == [True, True, False, True, True, True]
