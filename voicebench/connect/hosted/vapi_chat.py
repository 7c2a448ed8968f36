"""A text call to a Vapi assistant: one request for each turn, each naming the one before."""

from voicebench.connect.hosted.platform import HostedAgent, ending_as
from voicebench.connect.hosted.tool_watch import ToolWatch
from voicebench.connect.link import Host, TextLink
from voicebench.connect.websocket.session import number_of, text_of
from voicebench.llm.chat import Meter
from voicebench.llm.fields import merged

_REPLY_SECONDS = 120


class VapiChat(TextLink):
    timed = False  # a request that hangs is the platform's failure, and not the agent's silence

    def __init__(self, agent: HostedAgent) -> None:
        self._agent, self._api = agent, agent.api()

    async def open(self, host: Host) -> None:
        self._meter, self._tools = Meter("agent", host.emit, host.now), ToolWatch(host)
        overrides = {"variableValues": await self._agent.variables(self._tools.host)}
        request = {"assistantId": self._agent.target, "assistantOverrides": overrides}
        self._request = merged(request, self._agent.options.fields)

    async def reply(self, text: str | None) -> str:
        if text is None:
            return ""  # a chat has no first message
        with ending_as("provider_error", self._api):
            # A turn that failed halfway may have used a tool, which a second try would use again.
            chat = await self._api.request(
                "/chat",
                self._request | {"input": text},
                on_wait=self._meter.waiting,
                repeatable=False,
                seconds=_REPLY_SECONDS,
            )
            self._request["previousChatId"] = text_of(chat["id"])
            cost = number_of(chat.get("cost") or 0) or None
            self._meter.record(self._agent.usage_of(None, cost))
            for call in (call for each in chat["output"] for call in each.get("tool_calls") or ()):
                if problem := self._tools.problem_with(call["function"]["name"]):
                    raise self._api.failure(problem)
            said = (each.get("content") for each in chat["output"] if each["role"] == "assistant")
            return " ".join(text_of(each).strip() for each in said if each)

    async def close(self) -> None:
        """A chat is paid for by the turn, so nothing is left running."""
