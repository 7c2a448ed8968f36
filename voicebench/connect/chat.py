"""`chat:MODEL` and `cascade:MODEL`. Under either name, the model chats in text and is cascaded in voice."""

from functools import cached_property

from voicebench.connect.chat_endpoint import endpoint_for
from voicebench.connect.chat_model import ModelAgent
from voicebench.connect.connector import Connector
from voicebench.connect.link import Host, TextLink, VoiceLink
from voicebench.llm.client import Client
from voicebench.llm.endpoint import Endpoint


class ChatModel(Connector):
    def check(self, *, spoken: bool) -> None:
        self._endpoint()

    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        await self._client.start()
        if not spoken:
            return ChatText(self._client)
        from voicebench.connect.cascade import Cascade

        return Cascade(self._client)

    async def close(self) -> None:
        await self._client.close()

    @cached_property
    def _client(self) -> Client:
        return Client(self._endpoint())

    def _endpoint(self) -> Endpoint:
        options = self.options
        return endpoint_for(
            "agent", self.target, options.base_url, options.temperature, options.header_values()
        )


class ChatText(TextLink):
    def __init__(self, client: Client) -> None:
        self._client = client

    async def open(self, host: Host) -> None:
        self._agent = ModelAgent(self._client, host, spoken=False)

    async def reply(self, text: str | None) -> str:
        if text is not None:
            self._agent.hear(text)
        said = []
        while True:
            reply = await self._agent.think()
            self._agent.history.append(reply.message())
            said.append(reply.text)
            if not reply.calls:
                return "\n".join(filter(None, said))
            for call in reply.calls:
                await self._agent.run(call)

    async def close(self) -> None:
        """The connection belongs to the connector."""
