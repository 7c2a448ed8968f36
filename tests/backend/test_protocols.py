"""How each protocol gives the agent its backend's URL, and the times of a request in a voice call."""

import asyncio
import json

from tests.support.agent_mocks import Peer, call_agent, mock_server
from tests.support.workshop import http
from voicebench.log.events import BackendClosed
from voicebench.log.time import ms
from voicebench.world.loading import load_domain


class AnyPeer(Peer):
    def check_received(self, message):
        return message.get("event") or message["type"]


def call(behave, spec, folder, **more):
    domain = load_domain(folder)

    async def scene():
        async with mock_server(AnyPeer, behave) as (url, _):
            return await call_agent(spec + url, folder, domain=domain, task=domain.tasks["by-state"], **more)

    return asyncio.run(scene())


def test_a_twilio_bots_requests_run_side_by_side_and_take_the_services_time(domain, workshop):
    async def behave(bot):
        start = (await bot.next("start"))["start"]
        base = start["customParameters"]["voicebench_backend_url"]
        await bot.socket.send(json.dumps({"event": "clear", "streamSid": start["streamSid"]}))
        await bot.next("media")
        cancelling = asyncio.create_task(asyncio.to_thread(http, "POST", f"{base}/bookings/48213/cancel"))
        while len(workshop.writes) < 2:
            await asyncio.sleep(0.01)
        await asyncio.to_thread(http, "GET", f"{base}/bookings/48213")
        await cancelling

    workshop.delay = 1.5
    log = call(behave, "twilio:", domain())

    cancel, look_up = log.tool_uses()
    assert cancel.ok and cancel.finish.at - cancel.request.at >= ms(1500)
    assert json.loads(look_up.finish.result)["status"] == "booked" and look_up.finish.at < cancel.finish.at


def test_a_write_in_flight_at_the_end_is_seen_through(domain, workshop):
    async def behave(peer):
        await peer.socket.send(json.dumps({"type": "session.created", "voicebench_tools": True}))
        base = (await peer.next("voicebench.tools"))["backend_url"]
        asyncio.get_running_loop().run_in_executor(None, http, "POST", f"{base}/bookings/48213/cancel")
        await peer.next("session.update")
        await peer.socket.send(json.dumps({"type": "session.updated"}))
        await peer.next("response.create")
        while len(workshop.writes) < 2:
            await asyncio.sleep(0.01)

    workshop.delay = 0.5
    log = call(behave, "", domain(), spoken=False)

    assert [use.ok for use in log.tool_uses()] == [True]
    assert log.of(BackendClosed)[0].state["bookings"][0]["status"] == "cancelled"
