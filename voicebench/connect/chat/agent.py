"""A chat model as the agent: what it is told, and what it remembers. Text and voice share this."""

from voicebench.connect.link import CallOver, Host
from voicebench.llm.chat import Chat, Meter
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
        self._chat = Chat(client, Meter("agent", host.emit, host.now), host.tools)
        instructions = f"{_ROLE}{_ON_THE_PHONE if spoken else ''}\n\n<policy>\n{host.policy}\n</policy>"
        self.history: list[Message] = [{"role": "system", "content": instructions}]
        self.hear(_OPENING)

    def hear(self, text: str) -> None:
        self.history.append({"role": "user", "content": text})

    async def think(self) -> ModelReply:
        """The model's next reply. It is not added to the history."""
        try:
            return await self._chat.ask(self.history)
        except ModelBrokeDown as error:
            raise CallOver("agent_error", str(error)) from None
        except ModelError as error:
            raise CallOver("provider_error", str(error)) from None
