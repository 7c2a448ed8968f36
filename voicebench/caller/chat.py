"""A caller played by a chat model."""

from typing import Any

from voicebench.caller import chat_prompt as prompt
from voicebench.caller.brain import AgentTurn, Remark, Scene
from voicebench.caller.chat_errors import Knowledge, bad_hang_up
from voicebench.caller.chat_turns import Turn, read_turn
from voicebench.llm.chat import Chat, Meter
from voicebench.llm.client import Client, ModelError
from voicebench.llm.replies import Message, Reply, ToolCall
from voicebench.log.events import CallerError, Waited

_MOST_TOOL_ROUNDS = 15  # in one turn
_MOST_EMPTY_REPLIES = 3
# Or an agent that ends every turn with a question would never let the caller go.
_MOST_ENDINGS_PUT_OFF = 3


class ChatBrain:
    def __init__(self, client: Client, scene: Scene) -> None:
        self._scene = scene
        tools = _own_tools(scene)
        self._chat = Chat(client, Meter("caller", scene.record, scene.now), tools)
        instructions = prompt.instructions(scene.task, spoken=scene.spoken, has_tools=bool(tools))
        self._history: list[Message] = [{"role": "system", "content": instructions}]
        self._known = Knowledge()
        self._known.learn(prompt.scenario(scene.task))
        self._heard: list[str] = []
        self._endings_put_off = 0  # in a row
        self._said: list[tuple[Remark, Message]] = []

    async def reply(self, turn: AgentTurn) -> Remark | None:
        self._hear(turn.text)
        if turn.cut:
            self._history.append(_cue(prompt.CUT_OFF))
        written = await self._next_turn(may_wait=self._scene.spoken)
        return None if written.is_empty else self._say(written)

    async def break_silence(self) -> Remark:
        self._history.append(_cue(prompt.SILENCE if self._said or self._heard else prompt.NO_GREETING))
        written = await self._next_turn(may_wait=bool(self._said))
        return self._say(Turn("Hello?", "repair", None, waits=False) if written.is_empty else written)

    async def interrupt(self, so_far: str) -> Remark | None:
        reply = await self._ask(_cue(f"{so_far}\n{prompt.MAY_INTERRUPT}"), use_tools=False)
        written = read_turn(reply.text)
        # A model that ignores the format would otherwise cut in at every chance.
        if reply.calls or written.waits or written.ending or not (written.act and written.words):
            return None
        self._hear(so_far)
        return self._say(written)

    def was_cut(self, remark: Remark, played: str) -> None:
        # A remark that was held back may have been joined to the next.
        for said, message in reversed(self._said):
            if said.text in remark.text:
                message["content"] = _written(said, f"{played}—") if played else ""
                return

    def _hear(self, text: str) -> None:
        self._history.append(_cue(text))
        self._heard.append(text)
        self._known.learn(text)

    async def _next_turn(self, *, may_wait: bool) -> Turn:
        """Empty only if the model chose to wait."""
        rounds = empty = 0
        while empty < _MOST_EMPTY_REPLIES:
            nudge = [_cue(prompt.NO_WORDS)] if empty else []
            reply = await self._ask(*nudge, use_tools=rounds < _MOST_TOOL_ROUNDS)
            if reply.calls and rounds < _MOST_TOOL_ROUNDS:
                rounds += 1
                # Words beside a tool call were written before its result, so they go unsaid.
                self._history.append(reply.message() | {"content": ""})
                self._history += [call.answered(await self._use(call)) for call in reply.calls]
                continue
            written = read_turn(reply.text)
            if not written.is_empty or (written.waits and may_wait):
                return written
            empty += 1
        raise ModelError(f"The caller's model gave nothing to say, {empty} times running.")

    async def _ask(self, *more: Message, use_tools: bool) -> Reply:
        scene, began = self._scene, self._scene.now()
        reply = await self._chat.ask([*self._history, *more], use_tools=use_tools)
        if scene.spoken and scene.now() > began:
            scene.record(Waited(at=began, end=scene.now(), side="caller", cause="thinking"))
        return reply

    async def _use(self, call: ToolCall) -> str:
        arguments = call.parsed()
        if call.tool not in {tool["name"] for tool in _own_tools(self._scene)}:
            return f"Error: you have no tool named {call.tool}."
        if arguments is None:
            return "Error: the arguments are not a JSON object."
        result = await self._scene.use_tool(call.tool, arguments)
        self._known.learn(result.text)
        return result.text

    def _say(self, written: Turn) -> Remark:
        patient = self._endings_put_off < _MOST_ENDINGS_PUT_OFF
        remark = written.remark(self._heard[-1] if self._heard else "", patient=patient)
        self._endings_put_off = self._endings_put_off + 1 if written.leaves else 0
        errors: list[CallerError | None] = [*self._known.inventions(remark.text)]
        if remark.hang_up:
            errors.append(bad_hang_up(remark, written.ending, self._heard, len(self._said)))
        for error in filter(None, errors):
            self._scene.record(error)
        message = {"role": "assistant", "content": _written(remark, remark.text)}
        self._history.append(message)
        self._said.append((remark, message))
        return remark


def _own_tools(scene: Scene) -> list[dict[str, Any]]:
    allowed = scene.task.caller_tools
    return [
        tool.schema for tool in scene.domain.tools_of("caller") if allowed is None or tool.name in allowed
    ]


def _cue(text: str) -> Message:
    """The model plays the customer, so the agent's words are the user's."""
    return {"role": "user", "content": text}


def _written(remark: Remark, words: str) -> str:
    return f"[{remark.act}] {words}" if remark.act else words
