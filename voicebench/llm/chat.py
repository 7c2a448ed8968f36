"""One party's use of a chat model during one call."""

import asyncio
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import TypeAdapter

from voicebench.llm.client import Client, ModelError
from voicebench.llm.failures import FailedRequest
from voicebench.llm.replies import Completion, Message, ModelReply, read_reply
from voicebench.llm.responses import as_completion, as_request
from voicebench.log.events import Event, Fault, Side, Usage, Waited
from voicebench.log.time import Samples, from_seconds

_OBJECT = TypeAdapter(dict[str, Any])
UNANSWERED = "unanswered"  # the cause of a wait for a request that never came to a reply
_LEAKED_CALL = "A tool call came as text, so it was not run. Check the server's tool-call parser."


@dataclass(frozen=True)
class Meter:
    """Where a party's usage and waits are recorded."""

    role: Literal["agent", "caller", "judge", "reader"]
    record: Callable[[Event], None]
    now: Callable[[], Samples] = int

    @property
    def side(self) -> Side | None:
        """The side whose time its requests take. In a call, the reader counts as the caller."""
        if self.role == "judge":
            return None
        return "agent" if self.role == "agent" else "caller"

    def waiting(self, lost: float, delay: float, cause: str) -> None:
        """Logs a `Waited` event as the wait begins, so that no limit on silence runs out during it."""
        if self.side:
            at = max(0, self.now() - from_seconds(lost))
            self.record(Waited(at=at, end=at + from_seconds(lost + delay), side=self.side, cause=cause))


class Chat:
    def __init__(self, client: Client, meter: Meter, tools: Sequence[dict[str, Any]] = ()) -> None:
        self._client, self._meter = client, meter
        self._tools = {tool["name"]: {"type": "function", "function": tool} for tool in tools}
        self._call_ids: set[str] = set()

    async def ask(self, messages: Iterable[Message], *, use_tools: bool = True) -> ModelReply:
        """Raises as `Client.post` does. No token limit is sent, as reasoning models refuse the usual one."""
        endpoint, meter = self._client.endpoint, self._meter
        body: dict[str, Any] = {"messages": tidied(messages)}
        if self._tools:
            body["tools"] = list(self._tools.values())
            if not use_tools:
                body["tool_choice"] = "none"
        if endpoint.temperature is not None:
            body["temperature"] = endpoint.temperature
        path, request = (
            ("/responses", as_request(body)) if endpoint.responses else ("/chat/completions", body)
        )
        began = meter.now()
        try:
            reply = await self._client.post(path, request, meter.waiting, self._read)
        except (ModelError, asyncio.CancelledError):
            if (
                meter.side == "caller" and meter.now() > began
            ):  # on the real clock, the agent was kept waiting
                meter.record(Waited(at=began, end=meter.now(), side="caller", cause=UNANSWERED))
            raise
        if reply.leaked_call and meter.side:
            meter.record(Fault(at=0, party=meter.side, detail=_LEAKED_CALL))
        if reply.cut_short:
            meter.record(
                Fault(at=0, party="provider", detail=f"The {meter.role}'s reply hit the token limit.")
            )
        return reply

    def _read(self, raw: bytes) -> ModelReply:
        completion = self._parsed(raw)
        given, cached, written = completion.tokens()
        used = Usage(
            at=0,
            role=self._meter.role,
            model=self._client.endpoint.model,
            input_tokens=given,
            cached_tokens=cached,
            output_tokens=written,
        )
        try:
            reply = read_reply(completion, self._tools, self._call_ids)
        except FailedRequest:
            if given or written:  # with no count, the whole run's cost would become unknown
                self._meter.record(used)
            raise
        self._meter.record(used)
        return reply

    def _parsed(self, raw: bytes) -> Completion:
        endpoint, text = self._client.endpoint, raw.decode(errors="replace")
        try:
            # Encoded again, so that lone surrogates are replaced.
            text = json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace").decode()
            body = _OBJECT.validate_json(text)
            return as_completion(body) if endpoint.responses else Completion.model_validate(body)
        except (ValueError, RecursionError):
            wanted = "response" if endpoint.responses else "chat completion"
            raise self._client.failure(f"sent something that is no {wanted}: {text}") from None


def tidied(messages: Iterable[Message]) -> list[Message]:
    """Drops empty messages and joins consecutive ones of one role, as many chat templates refuse both."""
    kept: list[Message] = []
    for message in messages:
        role, content = message["role"], message["content"]
        if role != "tool" and not (content or "tool_calls" in message):
            continue
        if role != "tool" and kept and kept[-1]["role"] == role:
            content = f"{kept.pop()['content']}\n{content}".strip()
        kept.append(message | {"content": content if role == "tool" else content or None})
    return kept
