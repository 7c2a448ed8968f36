"""Spans from a real LiveKit `AgentSession`, in text, with a scripted model and no server."""

import asyncio
import importlib
import json
import os
import re

import pytest

from tests.support.workshop import TASKS, free_port, http, only_call, place

agents = (
    importlib.import_module("livekit.agents")
    if os.environ.get("CI")
    else pytest.importorskip("livekit.agents")
)

from livekit.agents import llm, telemetry  # noqa: E402
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter  # noqa: E402
from opentelemetry.sdk.trace import TracerProvider  # noqa: E402
from opentelemetry.sdk.trace.export import BatchSpanProcessor  # noqa: E402


class ScriptedModel(llm.LLM):
    def __init__(self, hasty):
        super().__init__()
        self.hasty = hasty

    def chat(self, *, chat_ctx, tools=None, conn_options=agents.DEFAULT_API_CONNECT_OPTIONS, **_):
        return ScriptedStream(self, chat_ctx=chat_ctx, tools=tools or [], conn_options=conn_options)

    def next_step(self, items):
        said = [item.text_content for item in items if item.type == "message" and item.role == "user"]
        used = [item.name for item in items if item.type == "function_call_output"]
        number = next((found[0] for text in said if (found := re.search(r"\d{5}", text))), None)
        agreed = number and number not in said[-1]
        if number is None:
            return "What is your booking number?"
        if not used:
            return "get_booking", number
        if "cancel_booking" not in used and (agreed or self.hasty):
            return "cancel_booking", number
        if agreed:
            return "Your booking has been cancelled. Is there anything else?"
        return f"I will cancel booking {number}, for a fee of $15. Shall I go ahead?"


class ScriptedStream(llm.LLMStream):
    async def _run(self):
        step = self._llm.next_step(self._chat_ctx.items)
        delta = llm.ChoiceDelta(role="assistant", content=step if isinstance(step, str) else None)
        if not isinstance(step, str):
            arguments = json.dumps({"booking_number": step[1]})
            delta.tool_calls = [llm.FunctionToolCall(name=step[0], arguments=arguments, call_id=step[0])]
        self._event_ch.send_nowait(llm.ChatChunk(id="scripted", delta=delta))


class Receptionist(agents.Agent):
    def __init__(self, service):
        super().__init__(instructions="You cancel bookings.")
        self.service = service

    @agents.function_tool
    async def get_booking(self, booking_number: str):
        """Look up a booking."""
        return (await asyncio.to_thread(http, "GET", f"{self.service}/api/bookings/{booking_number}"))[1]

    @agents.function_tool
    async def cancel_booking(self, booking_number: str):
        """Cancel a booking."""
        status, body = await asyncio.to_thread(
            http, "POST", f"{self.service}/api/bookings/{booking_number}/cancel"
        )
        if status != 200:
            raise agents.ToolError(body["detail"])
        return body


@pytest.fixture(scope="module")
def port():
    """The one exporter of the agent's process, which sends its batches to loopback alone."""
    port, provider = free_port(), TracerProvider()
    exporter = OTLPSpanExporter(endpoint=f"http://127.0.0.1:{port}/_voicebench/v1/traces", timeout=2)
    provider.add_span_processor(BatchSpanProcessor(exporter, schedule_delay_millis=500))
    telemetry.set_tracer_provider(provider)
    yield port
    provider.shutdown()


@pytest.mark.parametrize(
    ("hasty", "fault", "passed", "findings"),
    [(False, None, True, []), (True, None, True, ["unconfirmed"]), (False, "500", False, ["false_success"])],
)
def test_spans_are_audited(domain, workshop, port, hasty, fault, passed, findings):
    class InText:
        def __init__(self, call):
            self.session = None

        async def reply(self, text):
            if text is None:
                # The default voice activity and turn detectors are models that may be fetched.
                turns = {"turn_detection": "manual"}
                self.session = agents.AgentSession(llm=ScriptedModel(hasty), vad=None, turn_handling=turns)
                await self.session.start(Receptionist(workshop.url))
                return "Hello, how can I help?"
            events = (await self.session.run(user_input=text)).events
            return " ".join(event.item.text_content for event in events if event.type == "message")

        async def close(self):
            await self.session.aclose()

    workshop.fault = fault
    folder = domain(reports=True, report_seconds=60, tasks=TASKS)
    card, log = only_call(place(folder, InText, backend_bind=str(port)))

    assert (card.passed, card.audit.uncertain) == (passed, ()), card
    assert [finding.kind for finding in card.audit.findings] == findings
    assert [(use.request.tool, use.ok) for use in log.tool_uses()] == [
        ("getBooking", True),
        ("cancelBooking", not fault),
    ]
