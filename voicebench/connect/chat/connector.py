"""`chat:`, `cascade:` and `responses:`. Under each name, the model chats in text and is cascaded in voice."""

from functools import cached_property

from voicebench.connect.chat.agent import ModelAgent
from voicebench.connect.connector import Connector
from voicebench.connect.link import Host, TextLink, VoiceLink
from voicebench.llm.client import Client
from voicebench.llm.endpoint import RESPONSES, ModelEndpoint, endpoint_for

# The simulated clock does not judge a model's speed, so this only catches a server that has hung.
_SIMULATED_REQUEST_SECONDS = 3600


class ChatModel(Connector):
    """An OpenAI-compatible chat model."""

    usage = "chat:MODEL"
    accepts = ("base_url", "headers", "temperature", "fields")
    clocks = ("real", "sim")
    synthesises = True
    _api = ""

    def check(self, *, spoken: bool) -> None:
        self._endpoint()

    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        await self._client.start()
        if not spoken:
            return ChatText(self._client, timed=not self.simulated)
        from voicebench.connect.chat.cascade import Cascade

        return Cascade(self._client)

    async def close(self) -> None:
        await self._client.close()

    @cached_property
    def _client(self) -> Client:
        endpoint = self._endpoint()
        return Client(endpoint, _SIMULATED_REQUEST_SECONDS) if self.simulated else Client(endpoint)

    def _endpoint(self) -> ModelEndpoint:
        options = self.options
        return endpoint_for(
            "agent",
            self._api + self.target,
            options.base_url,
            options.temperature,
            options.header_values(),
            options.fields,
        )


class CascadedModel(ChatModel):
    """A chat model between our recognition and synthesis."""

    usage = "cascade:MODEL"


class ResponsesModel(ChatModel):
    """A chat model behind OpenAI's Responses API."""

    usage = "responses:MODEL"
    _api = RESPONSES


class ChatText(TextLink):
    def __init__(self, client: Client, *, timed: bool = True) -> None:
        self._client, self.timed = client, timed

    async def open(self, host: Host) -> None:
        self._host, self._agent = host, ModelAgent(self._client, host, spoken=False)

    async def reply(self, text: str | None) -> str:
        if text is not None:
            self._agent.hear(text)
        said = []
        while True:
            reply = await self._agent.think()
            self._agent.history.append(reply.message())
            said.append(reply.text)
            if not reply.calls:
                self._agent.spoke()
                return "\n".join(filter(None, said))
            for call in reply.calls:
                result = await self._host.call_tool(call.id, call.tool, call.arguments)
                self._agent.history.append(call.answered(result.text))

    async def close(self) -> None:
        """The connection belongs to the connector."""
