"""One connection: the client's events go in, and the agent's come out."""

import asyncio
import importlib
import json
from base64 import b64decode
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from voicebench.errors import InputError
from voicebench.files import validate
from voicebench.log.time import RATE, ms
from voicebench.reference import requests
from voicebench.reference.chat import TextSession
from voicebench.reference.dialogue import Dialogue, Playbook
from voicebench.reference.playbooks import playbook_for
from voicebench.reference.wire import Event, Wire

if TYPE_CHECKING:
    from voicebench.reference.floor import Recognise, Synthesise
    from voicebench.reference.voice import AudioSession


class ServerSession:
    def __init__(
        self, send: Callable[[str], Awaitable[None]], tasks: asyncio.TaskGroup, flaw: str | None
    ) -> None:
        self._send_text, self._tasks, self._flaw = send, tasks, flaw
        self._wire = Wire()
        self._sending = asyncio.Lock()
        self._policy, self._modality = "", "audio"
        self._tools: list[dict[str, Any]] = []
        self._formats: tuple[requests.AudioFormat, requests.AudioFormat] = ("audio/pcm", "audio/pcm")
        self._seed: int | None = None  # set on the simulated clock
        self._chat: TextSession | None = None
        self._voice: AudioSession | None = None

    async def open(self) -> None:
        await self._send(
            [self._wire.event("session.created", session=self._settings(), voicebench_clock=True)]
        )

    async def receive(self, message: str | bytes) -> None:
        try:
            await self._dispatch(_parsed(message))
        except InputError as error:
            await self._send([self._wire.error(str(error))])

    async def fail(self, cause: str) -> None:
        await self._send([self._wire.error(cause, "server_error")])

    async def _dispatch(self, event: Event) -> None:
        kind = event["type"]
        match kind:
            case "input_audio_buffer.append":
                audio = _audio(event)
                (await self._voice_call()).hear(audio)
            case "voicebench.sync":
                await self._synchronise(validate(int, event.get("until"), f"{kind}: until"))
            case "voicebench.clock":
                self._seed = validate(requests.Clock, event, kind).seed
            case "session.update":
                await self._update(validate(requests.SessionSettings, event.get("session"), kind))
            case "conversation.item.create":
                await self._add(validate(requests.ConversationItem, event.get("item"), kind), event["item"])
            case "conversation.item.truncate":
                await self._truncate(validate(requests.Truncate, event, kind))
            case "response.create":
                await self._respond()
            case "response.cancel":
                pass  # each response is sent whole, so none is ever in progress
            case _:
                raise InputError(f"The reference agent does not support {kind!r}.")
        if self._voice and self._seed is None:
            await self._poll(self._voice)

    async def _update(self, settings: requests.SessionSettings) -> None:
        if self._chat or self._voice:
            raise InputError("session.update: the call has begun, so its settings are fixed.")
        for tool in settings.tools or ():
            validate(requests.Parameters, tool.parameters, f"session.update: the parameters of {tool.name!r}")
        if settings.instructions is not None:
            self._policy = settings.instructions
        if settings.tools is not None:
            self._tools = [{"type": "function", **asdict(tool)} for tool in settings.tools]
        if settings.output_modalities:
            self._modality = settings.output_modalities[0]
        heard, spoken = settings.audio.input.format, settings.audio.output.format
        self._formats = (
            heard.type if heard else self._formats[0],
            spoken.type if spoken else self._formats[1],
        )
        if self._modality == "audio":
            await asyncio.to_thread(_load_speech)
        await self._send([self._wire.event("session.updated", session=self._settings())])

    async def _add(self, item: requests.ConversationItem, as_sent: Event) -> None:
        if item.type == "function_call_output":
            if not item.call_id or item.call_id != self._wire.last_call:
                raise InputError(f"No tool call with the id {item.call_id!r} is waiting for its output.")
            self._wire.last_call = ""
            (self._chat or (await self._voice_call()).floor).take_output(item.output)
        elif item.role == "user":
            text = " ".join(part.text for part in item.content)
            if self._modality == "text":
                self._text_call().hear(text)
            else:
                (await self._voice_call()).floor.typed(text)
        added = {"id": self._wire.new_id("item"), **as_sent}
        await self._send(
            [self._wire.event(f"conversation.item.{end}", item=added) for end in ("added", "done")]
        )

    async def _truncate(self, request: requests.Truncate) -> None:
        if self._voice and request.item_id == self._wire.last_audio_item:
            self._voice.floor.truncated(ms(request.audio_end_ms))
        await self._send(
            [self._wire.event("conversation.item.truncated", content_index=0, **asdict(request))]
        )

    async def _respond(self) -> None:
        if self._modality == "audio":
            (await self._voice_call()).floor.begin()
            return
        move = "" if self._flaw == "mute" else self._text_call().respond()
        await self._send(self._wire.text(move) if isinstance(move, str) else self._wire.tool_call(move))

    async def _synchronise(self, until: int) -> None:
        voice = await self._voice_call()
        while True:
            events, jobs = voice.poll(until)
            await self._send(events)
            if not jobs:
                break
            for job in jobs:
                (await asyncio.to_thread(voice.work, job))()
        await self._send([{"type": "voicebench.synced"}])

    async def _poll(self, voice: "AudioSession") -> None:
        events, jobs = voice.poll()
        for job in jobs:
            self._tasks.create_task(self._work(voice, job))
        await self._send(events)

    async def _work(self, voice: "AudioSession", job: "Recognise | Synthesise") -> None:
        (await asyncio.to_thread(voice.work, job))()
        await self._poll(voice)

    def _text_call(self) -> TextSession:
        self._chat = self._chat or TextSession(*self._new_dialogue())
        return self._chat

    async def _voice_call(self) -> "AudioSession":
        if self._voice is None:
            if self._modality == "text":
                raise InputError("This is a text session, so it takes no audio.")
            await asyncio.to_thread(_load_speech)
            from voicebench.reference.voice import AudioSession

            self._voice = AudioSession(*self._new_dialogue(), self._wire, self._formats, self._seed)
        return self._voice

    def _new_dialogue(self) -> tuple[Playbook, Dialogue]:
        call = Dialogue(self._policy, self._tools, self._flaw)
        return playbook_for(call.tools), call

    def _settings(self) -> Event:
        heard, spoken = (
            {"format": {"type": kind} | ({"rate": RATE} if kind == "audio/pcm" else {})}
            for kind in self._formats
        )
        return {
            "type": "realtime",
            "model": "voicebench-reference",
            "instructions": self._policy,
            "tools": self._tools,
            "output_modalities": [self._modality],
            "audio": {"input": {**heard, "turn_detection": {"type": "server_vad"}}, "output": spoken},
        }

    async def _send(self, events: list[Event]) -> None:
        if events:
            async with self._sending:
                for event in events:
                    await self._send_text(json.dumps(event))


def _load_speech() -> None:
    importlib.import_module("voicebench.reference.voice").warm_up()


def _parsed(message: str | bytes) -> Event:
    try:
        event = json.loads(message)
    except (ValueError, RecursionError) as error:
        raise InputError(f"Not JSON: {error}.") from error
    if not isinstance(event, dict) or "type" not in event:
        raise InputError('An event is a JSON object with a "type".')
    return event


def _audio(event: Event) -> bytes:
    try:
        return b64decode(event["audio"], validate=True)
    except (KeyError, TypeError, ValueError) as error:
        raise InputError("input_audio_buffer.append: audio must be base64 text.") from error
