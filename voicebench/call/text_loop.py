"""A text call: the same task, brain and log, taking turns."""

import asyncio
from typing import Any, NoReturn

from voicebench.call.briefing import DONE_TOOL
from voicebench.call.context import CallContext
from voicebench.call.intake import Intake
from voicebench.caller.brain import AgentTurn
from voicebench.caller.script import brain_for
from voicebench.caller.stress import StressScript
from voicebench.connect.link import AgentEvent, CallOver, Ended, TextLink, ToolCalled, TranscriptSent
from voicebench.log.events import Act, Event, Side, StressFired, Utterance, Waited
from voicebench.log.time import RATE, Samples, seconds
from voicebench.world.stress import stress_in
from voicebench.world.world import ToolResult

_STEP = RATE
_EMPTY_REPLIES_BORNE = 3


class TextCall:
    def __init__(self, context: CallContext, link: TextLink) -> None:
        self._context, self._link = context, link
        self._spec, self._clock = context.spec, context.clock
        context.log_start({})
        self._scheduler = context.tool_scheduler(lambda _: _STEP // 2)
        self._intake = Intake(self._spec.limits)
        self._messages = 0
        self._reply_limit: asyncio.Timeout | None = None
        self._left: CallOver | None = None

    @property
    def end(self) -> Samples:
        return self._clock.now()

    async def converse(self) -> NoReturn:
        """Runs until something raises `CallOver`."""
        await self._link.open(self._context.host(self._emit, self._call_tool))
        if self._spec.mode == "no-user":
            await self._agent_says(None)
            raise CallOver(
                "agent_error", f"With no user, the agent must end with `{DONE_TOOL}`, not with words."
            )
        caller_context, stress = (
            self._context.caller_context(self._use_tool),
            stress_in(self._spec.task, spoken=False),
        )
        script = StressScript(stress, caller_context, self._spec.make_brain) if stress else None
        brain = script.brain if script else brain_for(caller_context, self._spec.make_brain)
        said: str | None = None
        empty_replies = 0
        while True:
            text = await self._agent_says(said)
            empty_replies = 0 if text else empty_replies + 1
            if empty_replies > _EMPTY_REPLIES_BORNE:
                raise CallOver("silence", f"The agent sent {empty_replies} empty replies in a row.")
            if script and script.caller_turn and await script.hears_read_back(AgentTurn(text)):
                script.change_mind()
                caller_turn = script.caller_turn
                message = await self._log_message("caller", caller_turn.text, caller_turn.act)
                self._context.log.add(StressFired(at=message.at, kind=script.kind, utterance=message.id))
                script = None
            else:
                caller_turn = (
                    await brain.reply(AgentTurn(text)) if text else None
                ) or await brain.break_silence()
                await self._log_message("caller", caller_turn.text, caller_turn.act)
            said = caller_turn.text
            if caller_turn.hang_up:
                raise CallOver("caller_hung_up")

    async def close(self) -> None:
        """Does nothing, as a text call has no work in flight."""

    async def _agent_says(self, said: str | None) -> str:
        if self._left:
            raise self._left
        limit = self._spec.limits.reply_seconds
        try:
            async with asyncio.timeout(limit if self._link.timed else None) as self._reply_limit:
                text = (await self._link.reply(said)).strip()
        except TimeoutError:
            raise CallOver("silence", f"The agent did not reply within {limit:g} s.") from None
        except CallOver as over:
            text = over.last_words.strip()
            if not text or over.reason not in ("agent_hung_up", "transferred"):
                raise
            self._left = over  # the caller first reads the agent's last words
        finally:
            self._reply_limit = None
        self._intake.require(TranscriptSent("", text))
        if text:
            await self._log_message("agent", text)
        return text

    async def _log_message(self, speaker: Side, text: str, act: Act | None = None) -> Utterance:
        at = await self._next_step()
        self._messages += 1
        name, end = f"{speaker[0]}{self._messages}", at + _STEP // 2
        return self._context.log.add(
            Utterance(id=name, speaker=speaker, at=at, end=end, said=text, played=text, act=act)
        )

    async def _next_step(self) -> Samples:
        step, limit = self._clock.now() // _STEP + 1, self._spec.limits.text_steps
        if step > limit:
            raise CallOver("too_long", f"The conversation reached the limit of {limit} steps.")
        await self._clock.reach(step * _STEP)
        return step * _STEP

    async def _call_tool(self, call: str, tool: str, arguments: object) -> ToolResult:
        self._intake.require(ToolCalled(call, tool, arguments))
        await self._next_step()
        if tool == DONE_TOOL and self._spec.mode == "no-user":
            raise CallOver("agent_done")
        return await self._scheduler.call(call, tool, arguments)

    async def _use_tool(self, tool: str, arguments: dict[str, Any]) -> ToolResult:
        await self._next_step()
        return await self._scheduler.use(tool, arguments)

    def _emit(self, event: AgentEvent) -> None:
        if self._intake.flood:
            return
        if not self._intake.admits(event) and (flood := self._intake.flood):
            event = Ended(flood.reason, flood.detail)

        async def end_call() -> None:
            assert isinstance(event, Ended)
            raise CallOver(event.reason, event.detail)

        limit = self._reply_limit
        if isinstance(event, Waited) and limit and not limit.expired() and (due := limit.when()):
            limit.reschedule(due + seconds(event.end - event.at))
        if isinstance(event, Event):
            self._context.record(event)
        elif isinstance(event, Ended):
            self._clock.at(self._clock.now(), end_call)
