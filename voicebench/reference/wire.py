"""The server events of the OpenAI Realtime protocol, as the agent sends them."""

import json
from collections.abc import Sequence
from itertools import count
from typing import Any, TypeAlias

from voicebench.log.time import Samples, seconds
from voicebench.reference.steps import UseTool

Event: TypeAlias = dict[str, Any]


class Wire:
    def __init__(self) -> None:
        self.last_audio_item = ""
        self.last_call = ""
        self._numbers = count(1)
        self._caller_item = ""

    def event(self, kind: str, **fields: Any) -> Event:
        return {"type": kind, "event_id": self.new_id("event"), **fields}

    def new_id(self, prefix: str) -> str:
        return f"{prefix}_{next(self._numbers)}"

    def error(self, message: str, kind: str = "invalid_request_error") -> Event:
        return self.event("error", error={"type": kind, "message": message})

    def speech_started(self, onset: Samples) -> list[Event]:
        self._caller_item = self._caller_item or self.new_id("item")
        fields = {"item_id": self._caller_item, "audio_start_ms": _ms(onset)}
        return [self.event("input_audio_buffer.speech_started", **fields)]

    def heard(self, text: str, start: Samples, end: Samples) -> list[Event]:
        item, events = self._caller_item or self.new_id("item"), []
        if self._caller_item:
            events.append(
                self.event("input_audio_buffer.speech_stopped", item_id=item, audio_end_ms=_ms(end))
            )
        self._caller_item = ""
        transcription = self.event(
            "conversation.item.input_audio_transcription.completed",
            item_id=item,
            content_index=0,
            transcript=text,
            usage={"type": "duration", "seconds": seconds(end - start)},
            voicebench_span=[start, end],
        )
        return [*events, self.event("input_audio_buffer.committed", item_id=item), transcription]

    def text(self, text: str) -> list[Event]:
        if not text:
            return self._response(None, [])
        steps = [("output_text.delta", {"delta": text}), ("output_text.done", {"text": text})]
        return self._message({"type": "output_text", "text": text}, {"type": "text", "text": text}, steps)

    def speech(self, text: str, words: list[list[Samples]], chunks: Sequence[str]) -> list[Event]:
        steps: list[tuple[str, Event]] = [
            ("output_audio_transcript.delta", {"delta": text, "voicebench_words": words}),
            *(("output_audio.delta", {"delta": chunk}) for chunk in chunks),
            ("output_audio.done", {}),
            ("output_audio_transcript.done", {"transcript": text}),
        ]
        content, part = ({"type": kind, "transcript": text} for kind in ("output_audio", "audio"))
        events = self._message(content, part, steps)
        self.last_audio_item = events[1]["item"]["id"]
        return events

    def tool_call(self, step: UseTool) -> list[Event]:
        self.last_call = self.new_id("call")
        call = {"call_id": self.last_call, "name": step.name, "arguments": json.dumps(dict(step.arguments))}
        return self._response({"type": "function_call", **call}, [("function_call_arguments.done", call)])

    def _message(self, content: Event, part: Event, steps: Sequence[tuple[str, Event]]) -> list[Event]:
        empty = {"part": {"type": part["type"]}}
        steps = [("content_part.added", empty), *steps, ("content_part.done", {"part": part})]
        item = {"type": "message", "role": "assistant", "content": [content]}
        return self._response(item, [(kind, {"content_index": 0, **fields}) for kind, fields in steps])

    def _response(self, item: Event | None, steps: Sequence[tuple[str, Event]]) -> list[Event]:
        response = {"id": self.new_id("resp"), "object": "realtime.response"}
        events = [
            self.event("response.created", response={**response, "status": "in_progress", "output": []})
        ]
        output = []
        if item:
            place = {"response_id": response["id"], "output_index": 0}
            item = {"id": self.new_id("item"), "object": "realtime.item", "status": "completed", **item}
            empty: Event = {"content": []} if "content" in item else {"arguments": ""}
            begun = {**item, **empty, "status": "in_progress"}
            events.append(self.event("response.output_item.added", item=begun, **place))
            for kind, fields in steps:
                events.append(self.event(f"response.{kind}", item_id=item["id"], **place, **fields))
            events.append(self.event("response.output_item.done", item=item, **place))
            output.append(item)
        done = {**response, "status": "completed", "output": output}
        return [*events, self.event("response.done", response=done)]


def _ms(time: Samples) -> int:
    return round(seconds(time) * 1000)
