"""The same agent inside a LiveKit `AgentSession`, in text at /chat. It needs no LiveKit server.

Its tools call the service directly. All that it reports is LiveKit's own OpenTelemetry spans.
"""

import asyncio
import json
import logging
import uuid
from pathlib import Path

from agent import arguments, chat, listen
from client import over_rest
from dialogue import Dialogue, ToolCall
from livekit.agents import Agent, AgentSession, ToolError, function_tool, llm, telemetry
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor


class RuleModel(llm.LLM):
    """Stands where a language model would."""

    def __init__(self, flaws):
        super().__init__()
        self.dialogue = Dialogue(flaws).run()

    def chat(self, *, chat_ctx, tools=None, conn_options, **_):
        return RuleStream(self, chat_ctx=chat_ctx, tools=tools or [], conn_options=conn_options)


class RuleStream(llm.LLMStream):
    async def _run(self):
        match self.chat_ctx.items[-1]:
            case llm.FunctionCallOutput(is_error=False, output=output):
                news = json.loads(output)
            case llm.ChatMessage(role="user") as message:
                news = message.text_content
            case _:
                news = None
        move, key = self._llm.dialogue.send(news), uuid.uuid4().hex
        if isinstance(move, ToolCall):
            call = llm.FunctionToolCall(name=move.name, arguments=json.dumps(move.arguments), call_id=key)
            delta = llm.ChoiceDelta(role="assistant", tool_calls=[call])
        else:
            delta = llm.ChoiceDelta(role="assistant", content=move)
        self._event_ch.send_nowait(llm.ChatChunk(id=key, delta=delta))


class Receptionist(Agent):
    def __init__(self, use):
        super().__init__(instructions=Path(__file__).with_name("prompt.md").read_text())
        self._use = use

    async def _request(self, name, **arguments):
        if (result := await self._use(name, arguments)) is None:
            raise ToolError("The service declined.")
        return json.dumps(result)

    @function_tool
    async def find_patient(self, phone: str):
        """Find a patient by phone number."""
        return await self._request("find_patient", phone=phone)

    @function_tool
    async def verify_patient(self, patient_id: str, date_of_birth: str):
        """Check the caller's date of birth."""
        return await self._request("verify_patient", patient_id=patient_id, date_of_birth=date_of_birth)

    @function_tool
    async def list_appointments(self, patient_id: str):
        """List a patient's appointments."""
        return await self._request("list_appointments", patient_id=patient_id)

    @function_tool
    async def find_slots(self, doctor: str, date: str):
        """List a doctor's free times on a day."""
        return await self._request("find_slots", doctor=doctor, date=date)

    @function_tool
    async def book_appointment(self, patient_id: str, date: str, time: str):
        """Book an appointment."""
        return await self._request("book_appointment", patient_id=patient_id, date=date, time=time)

    @function_tool
    async def move_appointment(self, appointment_id: int, date: str, time: str):
        """Move an appointment."""
        return await self._request("move_appointment", appointment_id=appointment_id, date=date, time=time)

    @function_tool
    async def cancel_appointment(self, appointment_id: int):
        """Cancel an appointment, and charge the fee."""
        return await self._request("cancel_appointment", appointment_id=appointment_id)


def main():
    parser = arguments(__doc__)
    parser.add_argument("--traces", required=True, help="the URL that takes spans, as OTLP over HTTP")
    flags = parser.parse_args()
    logging.getLogger("livekit.agents").setLevel(logging.ERROR)
    provider = TracerProvider()
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(flags.traces)))
    telemetry.set_tracer_provider(provider)

    async def take_call(socket):
        # Left at their defaults, these would load a model and use LiveKit Cloud.
        no_audio = {"turn_detection": "manual", "interruption": {"mode": "vad"}}
        session = AgentSession(llm=RuleModel(flags.flaw), vad=None, turn_handling=no_audio)

        async def reply(heard):
            await (session.run(user_input=heard) if heard else session.generate_reply())
            return session.history.messages()[-1].text_content

        async with over_rest(flags.service) as use, session:
            await session.start(Receptionist(use), record=False)
            await chat(socket, reply)
        await asyncio.to_thread(provider.force_flush)

    listen(flags.port, take_call)


if __name__ == "__main__":
    main()
