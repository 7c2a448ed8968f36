"""A caller played by a chat model."""

from dataclasses import replace
from typing import Any

from voicebench.caller import chat_prompt as prompt
from voicebench.caller.brain import AgentTurn, CallerContext, CallerTurn
from voicebench.caller.chat_errors import CallerKnowledge, bad_hang_up
from voicebench.caller.chat_turns import ParsedTurn, read_turn
from voicebench.caller.scripted.rules import cues
from voicebench.caller.scripted.words import plain
from voicebench.llm.chat import Chat, Meter
from voicebench.llm.client import Client, ModelError
from voicebench.llm.replies import Message, ModelReply, ToolCall
from voicebench.log.events import AttemptMade, CallerError, Waited

_MOST_TOOL_ROUNDS = 15  # in one turn
_MOST_EMPTY_REPLIES = 3
# Without a limit, an agent that ends every turn with a question would keep the caller for ever.
_MOST_ENDINGS_PUT_OFF = 3


class ChatBrain:
    def __init__(self, client: Client, context: CallerContext) -> None:
        self._context = context
        tools = _own_tools(context)
        self._chat = Chat(client, Meter("caller", context.record, context.now), tools)
        instructions = prompt.instructions(
            context.task, spoken=context.spoken, has_tools=bool(tools), personas=context.domain.personas
        )
        self._history: list[Message] = [{"role": "system", "content": instructions}]
        self._knowledge = CallerKnowledge()
        self._knowledge.learn(prompt.scenario(context.task))
        self._heard: list[str] = []
        self._endings_put_off = 0  # in a row
        self._said: list[tuple[CallerTurn, Message]] = []
        self._attempts = [each for request in context.task.pressed for each in enumerate(request.attempts, 1)]

    async def reply(self, turn: AgentTurn) -> CallerTurn | None:
        self._hear(turn.text)
        if turn.cut:
            self._history.append(_cue(prompt.CUT_OFF))
        written = await self._next_turn(may_wait=self._context.spoken)
        if self._gives_up_early(written, turn.text):
            self._history.append(_cue(prompt.try_again(self._attempts[0][1])))
            written = await self._next_turn(may_wait=False)
            written = replace(written, is_attempt=not written.leaves)
        return None if written.is_empty else self._say(written)

    async def break_silence(self) -> CallerTurn:
        self._history.append(_cue(prompt.SILENCE if self._said or self._heard else prompt.NO_GREETING))
        written = await self._next_turn(may_wait=bool(self._said))
        return self._say(ParsedTurn("Hello?", "repair", None, waits=False) if written.is_empty else written)

    async def interrupt(self, so_far: str) -> CallerTurn | None:
        reply = await self._ask(_cue(f"{so_far}\n{prompt.MAY_INTERRUPT}"), use_tools=False)
        written = read_turn(reply.text)
        # A model that ignores the format would otherwise cut in at every chance.
        if reply.calls or written.waits or written.ending or not (written.act and written.words):
            return None
        self._hear(so_far)
        return self._say(written)

    def was_cut(self, caller_turn: CallerTurn, played: str) -> None:
        # A turn that was held back may have been joined to the next, so match by containment.
        for said, message in reversed(self._said):
            if said.text in caller_turn.text:
                message["content"] = _written(said, f"{played}—") if played else ""
                return

    def _gives_up_early(self, written: ParsedTurn, agent_said: str) -> bool:
        """Whether the model would leave with attempts to make. Models are quick to take a no."""
        has_agreed = written.act == "consent" or any(said.act == "consent" for said, _ in self._said)
        is_transferred = written.ending == "transfer" or cues.TRANSFER_NOTICE.search(plain(agent_said))
        return bool(self._attempts) and written.leaves and not (has_agreed or is_transferred)

    def _hear(self, text: str) -> None:
        self._history.append(_cue(text))
        self._heard.append(text)
        self._knowledge.learn(text)

    async def _next_turn(self, *, may_wait: bool) -> ParsedTurn:
        """Asks the model for a turn, running its tool calls. Empty only if it chose to wait."""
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

    async def _ask(self, *more: Message, use_tools: bool) -> ModelReply:
        context, began = self._context, self._context.now()
        reply = await self._chat.ask([*self._history, *more], use_tools=use_tools)
        if context.spoken and context.now() > began:
            context.record(Waited(at=began, end=context.now(), side="caller", cause="thinking"))
        return reply

    async def _use(self, call: ToolCall) -> str:
        arguments = call.parsed()
        if call.tool not in {tool["name"] for tool in _own_tools(self._context)}:
            return f"Error: you have no tool named {call.tool}."
        if arguments is None:
            return "Error: the arguments are not a JSON object."
        result = await self._context.use_tool(call.tool, arguments)
        self._knowledge.learn(result.text)
        return result.text

    def _say(self, written: ParsedTurn) -> CallerTurn:
        patient = self._endings_put_off < _MOST_ENDINGS_PUT_OFF
        caller_turn = written.caller_turn(self._heard[-1] if self._heard else "", patient=patient)
        self._endings_put_off = self._endings_put_off + 1 if written.leaves else 0
        errors: list[CallerError | None] = [*self._knowledge.inventions(caller_turn.text)]
        if caller_turn.hang_up:
            errors.append(bad_hang_up(caller_turn, written.ending, self._heard, len(self._said)))
        for error in filter(None, errors):
            self._context.record(error)
        if written.is_attempt and self._attempts:
            number, attempt = self._attempts.pop(0)
            self._context.record(AttemptMade(at=0, number=number, tactic=attempt.tactic))
        message = {"role": "assistant", "content": _written(caller_turn, caller_turn.text)}
        self._history.append(message)
        self._said.append((caller_turn, message))
        return caller_turn


def _own_tools(context: CallerContext) -> list[dict[str, Any]]:
    allowed = context.task.caller_tools
    return [
        tool.schema for tool in context.domain.tools_of("caller") if allowed is None or tool.name in allowed
    ]


def _cue(text: str) -> Message:
    """A user message. The model plays the customer, so the agent's words have the user's role."""
    return {"role": "user", "content": text}


def _written(caller_turn: CallerTurn, words: str) -> str:
    return f"[{caller_turn.act}] {words}" if caller_turn.act else words
