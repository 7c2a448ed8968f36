"""One party's use of a chat model during one call."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from voicebench.llm.client import Client
from voicebench.llm.replies import Completion, Message, ModelReply, read_reply
from voicebench.log.events import Event, Fault, Side, Usage, Waited
from voicebench.log.time import Samples, from_seconds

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
        """Raises `ModelError`. No token limit is sent, as reasoning models refuse the usual one."""
        endpoint, meter = self._client.endpoint, self._meter
        body: dict[str, Any] = {"messages": tidied(messages)}
        if self._tools:
            body["tools"] = list(self._tools.values())
            if not use_tools:
                body["tool_choice"] = "none"
        if endpoint.temperature is not None:
            body["temperature"] = endpoint.temperature
        completion = self._parsed(await self._client.post("/chat/completions", body, meter.waiting))
        given, cached, written = completion.tokens()
        meter.record(
            Usage(
                at=0,
                role=meter.role,
                model=endpoint.model,
                input_tokens=given,
                cached_tokens=cached,
                output_tokens=written,
            )
        )
        reply = read_reply(completion, self._tools, self._call_ids)
        if reply.leaked_call and meter.side:
            meter.record(Fault(at=0, party=meter.side, detail=_LEAKED_CALL))
        if reply.cut_short:
            meter.record(
                Fault(at=0, party="provider", detail=f"The {meter.role}'s reply hit the token limit.")
            )
        return reply

    def _parsed(self, raw: bytes) -> Completion:
        text = raw.decode(errors="replace")
        try:
            # Encoded again, so that no escape hides a key and lone surrogates are replaced.
            text = json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace").decode()
            return Completion.model_validate_json(self._client.endpoint.redact_speech(text))
        except (ValueError, RecursionError):
            raise self._client.failure(f"sent something that is no chat completion: {text}") from None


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
