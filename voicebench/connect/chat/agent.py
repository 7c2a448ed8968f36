"""A chat model as the agent: what it is told, and what it remembers. Text and voice share this."""

import asyncio
import time

from voicebench.connect.link import CallOver, Host
from voicebench.llm.chat import UNANSWERED, Chat, Meter
from voicebench.llm.client import Client, ModelBrokeDown, ModelError
from voicebench.llm.replies import Message, ModelReply

_ROLE = "You work in customer service. Follow the policy below, and use your tools to look things up and act."
_ON_THE_PHONE = (
    " This is a phone call. You read what a speech recogniser made of the caller's words, so names and "
    "numbers may be misheard. Your replies are read aloud, so keep them short and use no formatting."
)
# Many chat templates refuse a conversation that has no user's message at its start.
_OPENING = "(The session has started. Begin.)"


class ModelAgent:
    def __init__(self, client: Client, host: Host, *, spoken: bool) -> None:
        self._meter = Meter("agent", host.emit, host.now)
        self._chat = Chat(client, self._meter, host.tools)
        self._thought = 0.0  # seconds taken by the requests that were answered since it last spoke
        instructions = f"{_ROLE}{_ON_THE_PHONE if spoken else ''}\n\n<policy>\n{host.policy}\n</policy>"
        self.history: list[Message] = [{"role": "system", "content": instructions}]
        self.hear(_OPENING)

    def hear(self, text: str) -> None:
        self.history.append({"role": "user", "content": text})

    def spoke(self) -> None:
        self._thought = 0.0

    async def think(self) -> ModelReply:
        """The model's next reply. It is not added to the history."""
        began = time.monotonic()
        try:
            reply = await self._chat.ask(self.history)
        except asyncio.CancelledError:
            # The call has ended. If most of the agent's silence went on answered requests, it is just slow.
            if (waited := time.monotonic() - began) > self._thought:
                self._meter.waiting(waited, 0, UNANSWERED)
            raise
        except ModelBrokeDown as error:
            raise CallOver("agent_error", str(error)) from None
        except ModelError as error:
            raise CallOver("provider_error", str(error)) from None
        self._thought += time.monotonic() - began
        return reply
