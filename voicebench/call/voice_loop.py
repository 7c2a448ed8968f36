"""A voice call: every 20 ms, one frame each way."""

import asyncio
from collections import deque
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from voicebench.audio.line import PhoneLine
from voicebench.audio.nearby import RoomSound
from voicebench.call import bystanders
from voicebench.call.agent_channel import AgentChannel
from voicebench.call.caller_channel import CallerChannel
from voicebench.call.clocks import RealClock
from voicebench.call.context import CallContext
from voicebench.call.endpoint_voice import EndpointVoice
from voicebench.call.intake import Intake
from voicebench.call.keypad import Keypad
from voicebench.call.network import NetworkPath
from voicebench.call.recording import Recorder
from voicebench.call.speech_ahead import SpeechAhead
from voicebench.call.spoken_caller import SpokenCaller
from voicebench.call.stress_cue import SLOW_TOOL, StressCue
from voicebench.call.transfer import transfer_call
from voicebench.caller.floor import Floor, Habits
from voicebench.caller.personas import persona_named
from voicebench.caller.script import brain_for
from voicebench.caller.stress import StressScript
from voicebench.caller.voice import CallerVoice
from voicebench.connect.link import (
    AgentEvent,
    CallOver,
    Cleared,
    Ended,
    ToolCalled,
    ToolWithdrawn,
    Transferred,
    VoiceLink,
)
from voicebench.log.events import CallerAway, Event, FellBehind, ToolRequested, Waited
from voicebench.log.time import FRAME, RATE, Samples, from_seconds, ms
from voicebench.world.world import ToolResult

SYNC_EVERY = 5 * FRAME
# After goodbye the caller stays on for a last word or tool call from the agent.
_LINGER, _LONGEST_LINGER = ms(1500), ms(6000)
# After we fall behind the clock, the call is ended to save money and time. This delay lets a flood show
# first, in case that was the cause.
_AFTER_OVERRUN = ms(3000)


class VoiceCall:
    def __init__(self, context: CallContext, link: VoiceLink) -> None:
        spec, log, clock = context.spec, context.log, context.clock
        profile = spec.profile
        assert profile is not None
        self._context, self._link, self._clock, self._limits = context, link, clock, spec.limits
        self._line = PhoneLine(profile, context.seed("line"))
        voice = (
            EndpointVoice(spec.speech, profile, context.seed("voice"), self._record, clock.now)
            if spec.speech
            else CallerVoice(profile, context.seed("voice"))
        )
        context.log_start(self._line.conditions | voice.conditions)
        self._profile, self._callers_voice = profile, voice.conditions["voice"]
        self._bystander: RoomSound | None = None
        self._network = NetworkPath(profile.line)
        if self._network.round_trip:
            log.add(self._network.event())

        self._scheduler = context.tool_scheduler(self._tool_delay)
        self._agent_channel, self._caller_channel = (
            AgentChannel(log, clock, context.expected_words(), listens=spec.listens),
            CallerChannel(log),
        )
        habits = profile.caller
        self._floor = floor = Floor(
            Habits(
                max(habits.interrupt, persona_named(spec.task.persona, spec.domain.personas).interrupt),
                habits.backchannel,
                habits.cough,
                habits.aside,
                spec.habit_window_ms,
                cough_in_gap=habits.cough_in_gap,
                noise_in_gap=profile.bursts.in_gap if profile.bursts else 0,
            ),
            context.seed("floor"),
            from_seconds(spec.limits.silence_seconds),
            self._network.round_trip,
        )
        caller_context, stress = (
            replace(context.caller_context(self._use_phone), record=self._record),
            spec.task.stress,
        )
        self._cue = (
            StressCue(
                stress, StressScript(stress, caller_context, spec.make_brain), self._agent_channel, log, clock
            )
            if stress
            else None
        )
        brain = self._cue.script.brain if self._cue else brain_for(caller_context, spec.make_brain)
        self._ahead = SpeechAhead(brain, voice) if isinstance(self._clock, RealClock) else None
        self._caller = SpokenCaller(
            brain,
            floor,
            voice,
            self._agent_channel,
            self._caller_channel,
            clock,
            context.seed("timing"),
            self._cue,
            Keypad(
                self._press, lambda: link.has_keypad, habits.keys_only, context.seed("keys"), self._record
            ),
            habits,
            self._record,
        )
        self._recorder = Recorder(spec.folder, narrowband=profile.narrowband)
        self._inbox: deque[tuple[Samples, AgentEvent]] = deque()
        self._intake = Intake(spec.limits)
        self._hung_up: Ended | None = None
        self._agent_left: Samples | None = None  # at its own end, before the caller can know
        self._agent_waited: Samples = 0
        self.end: Samples = 0

    async def converse(self) -> NoReturn:
        """Runs until something raises `CallOver`."""
        await self._prepare_bystanders()
        real = self._clock if isinstance(self._clock, RealClock) else None
        if self._ahead:
            await self._ahead.opening()
        await self._link.open(self._context.host(self._emit, self._scheduler.call))
        if real:
            real.start()
        if self._ahead:
            self._clock.at(0, self._ahead.rest)
        while True:
            start, end = self.end, self.end + FRAME
            if not real and start % SYNC_EVERY == 0:
                for at, event in await self._link.synchronise(start, start + SYNC_EVERY):
                    self._emit(event, max(at, start))
            clean = self._caller.frame(start)
            self._sound_the_room(start)
            received = self._line.carry(clean)
            # A frame leaves when its last sample has been spoken, as from a real microphone.
            await self._clock.reach(end)
            if self._agent_left is None or self._agent_left >= start:
                await self._link.send_audio(self._network.audio.push(received))
            if real:
                await real.frame_left(end)
            if self._inbox or self._intake.flood:
                await self._receive(end)
            played = self._agent_channel.end_frame(end)
            self._line.played(played)
            self._recorder.add(received, played, clean)  # undelayed, to keep to the log's times
            self.end = end
            for name in self._agent_channel.playout.take_marks():
                self._network.send(end, partial(self._link.mark_reached, name))
            await self._network.deliver(end)
            for effect in self._line.effects():
                self._context.log.add(effect)
            self._check_for_the_end(end)
            if real and real.overran_at is not None and real.now() > real.overran_at + _AFTER_OVERRUN:
                raise CallOver(
                    "harness_error", "This machine fell behind the clock, so it broke the call off."
                )

    async def close(self) -> None:
        try:
            if isinstance(self._clock, RealClock):
                self._context.log.add(self._clock.lateness(self.end))
            for effect in self._line.close():
                self._context.log.add(effect)
            self._caller.finish(self.end)
            self._caller_channel.close(self.end)
            await self._agent_channel.close()
        finally:
            await asyncio.to_thread(self._recorder.close)
            self._free_audio()

    def _free_audio(self) -> None:
        """Frees audio now.

        Link, brain and clock refer back to the call, so it would wait for the cycle collector.
        """
        self._caller.close()
        self._inbox.clear()
        del self._line, self._recorder, self._bystander

    async def _prepare_bystanders(self) -> None:
        """Synthesises their words before the clock starts."""
        room = self._line, self._profile, self._callers_voice
        if self._profile.talkers:
            self._line.talk(await asyncio.to_thread(bystanders.remarks, *room))
        if self._cue and self._cue.script.kind == "bystander_yes":
            seed = self._context.seed("bystander")
            self._bystander = await asyncio.to_thread(bystanders.bystanders_yes, *room, seed)

    def _sound_the_room(self, now: Samples) -> None:
        if self._bystander and self._cue and self._cue.is_due(now):
            self._line.sound(self._bystander)
            self._cue.fired(now, "")
        if self._floor.noises.is_due(now, self._agent_channel.turn_start):
            self._line.burst()

    def _press(self, keys: str) -> None:
        async def press() -> None:
            self._link.press(keys)

        self._network.send(self._clock.now(), press)

    def _emit(self, event: AgentEvent, at: Samples | None = None) -> None:
        if not self._intake.admits(event):
            return
        at = self._clock.now() if at is None else at
        # Tools do not wait for the next frame, which would add to the agent's latency.
        if isinstance(event, ToolCalled):
            self._scheduler.submit(at, event.call, event.tool, event.arguments, self._link.send_tool_result)
        elif isinstance(event, ToolWithdrawn):
            self._scheduler.withdraw(at, event.call)
        elif isinstance(event, Transferred):
            if call := transfer_call(self._context.spec.domain, self._context.log, event.target):
                self._scheduler.submit(at, call.call, call.tool, call.arguments)
            self._emit(Ended("transferred", f"The agent transferred the call to {event.target}."), at)
        elif isinstance(event, Event):
            self._record(event, at)
        else:
            if isinstance(event, Ended) and self._agent_left is None:
                self._agent_left = at
            self._inbox.append((at + self._network.from_agent, event))

    def _record(self, event: Event, at: Samples | None = None) -> None:
        if isinstance(event, Waited | FellBehind):
            if not isinstance(self._clock, RealClock):  # a simulated clock waits, so no call time is lost
                event = replace(event, at=self._clock.now(), end=self._clock.now())
            self._floor.excuse(event.at, event.end)
            self._agent_waited += event.end - event.at if event.side == "agent" else 0
        elif isinstance(event, CallerAway):
            self._agent_waited += event.end - event.at
        self._context.record(event, at)

    async def _receive(self, until: Samples) -> None:
        if flood := self._intake.flood:
            raise flood
        while self._inbox and self._inbox[0][0] < until:
            at, event = self._inbox.popleft()
            self._agent_channel.advance(at)
            if isinstance(event, Cleared):
                for item, played in self._agent_channel.clear():
                    self._network.send(at, partial(self._link.truncated, item, played))
                await self._network.deliver(until)
            elif isinstance(event, Ended):
                if event.reason not in ("agent_hung_up", "transferred"):
                    raise CallOver(event.reason, event.detail)
                self._hung_up = event
            else:
                assert not isinstance(event, ToolCalled | ToolWithdrawn | Transferred | Event)
                self._agent_channel.receive(event)

    def _tool_delay(self, request: ToolRequested) -> Samples:
        delay = ms(self._context.spec.tool_delay_ms)
        return max(delay, SLOW_TOOL) if self._cue and self._cue.slows(request) else delay

    async def _use_phone(self, tool: str, arguments: dict[str, Any]) -> ToolResult:
        self._caller.used_phone()
        return await self._scheduler.use(tool, arguments)

    def _check_for_the_end(self, now: Samples) -> None:
        limits, agent_channel, goodbye = self._limits, self._agent_channel, self._caller.said_goodbye
        idle = not agent_channel.playout.queued and not self._scheduler.in_flight
        if goodbye is not None:
            finished = idle or (agent_channel.turn_start is None and not self._scheduler.in_flight)
            linger = self._network.round_trip + (_LINGER if finished else _LONGEST_LINGER)
            if now >= goodbye + linger or (self._hung_up and idle):
                raise CallOver("caller_hung_up")
        elif self._hung_up and idle:
            raise CallOver(self._hung_up.reason, self._hung_up.detail)
        elif now - self._agent_waited >= limits.call_seconds * RATE:
            raise CallOver("too_long", f"The call reached the limit of {limits.call_seconds:g} s.")
        if agent_channel.playout.queued > limits.queued_seconds * RATE:
            raise CallOver(
                "flooded", f"The agent flooded the line with over {limits.queued_seconds:g} s of audio."
            )
        if (
            agent_channel.turn_start is not None
            and now - agent_channel.turn_start > limits.monologue_seconds * RATE
        ):
            raise CallOver(
                "agent_error", f"The agent talked for {limits.monologue_seconds:g} s without a pause."
            )
