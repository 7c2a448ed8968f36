"""Joins brain, floor control and voice: carries out the floor's moves without holding up the frames."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from voicebench.audio.frames import Audio
from voicebench.call.agent_channel import AgentChannel
from voicebench.call.bad_line import complaint
from voicebench.call.caller_channel import CallerChannel
from voicebench.call.clocks import CallClock
from voicebench.call.keypad import keys_to_press
from voicebench.call.stress_cue import StressCue
from voicebench.caller.brain import Brain, CallerTurn
from voicebench.caller.floor import Floor, Move
from voicebench.caller.voice import CallerVoice
from voicebench.connect.link import CallOver
from voicebench.log.events import NON_TURN_ACTS
from voicebench.log.time import Samples, ms, seconds
from voicebench.speech.tts import Spoken

_REACTION_MS = (60, 240)  # on top of the quiet that ends the agent's turn
_PER_PHONE_ACTION = ms(400)
_PER_CHARACTER = ms(80)

_NON_TURN_SOUNDS: dict[Move, tuple[CallerTurn, ...]] = {
    "backchannel": (CallerTurn("Mm-hmm.", "backchannel"), CallerTurn("Uh-huh.", "backchannel")),
    "cough": (CallerTurn("", "tic"),),
    "aside": (
        CallerTurn("Not now, I'm on the phone.", "aside"),
        CallerTurn("Yes, just leave it by the door.", "aside"),
        CallerTurn("Can you feed the dog, please?", "aside"),
    ),
}


@dataclass(frozen=True, slots=True)
class _PreparedTurn:
    caller_turn: CallerTurn
    spoken: Spoken
    at: Samples
    over_agent: bool
    is_stress: bool = False


class SpokenCaller:
    def __init__(
        self,
        brain: Brain,
        floor: Floor,
        voice: CallerVoice,
        agent_channel: AgentChannel,
        caller_channel: CallerChannel,
        clock: CallClock,
        seed: int,
        cue: StressCue | None = None,
        press: Callable[[str], None] = lambda keys: None,
    ) -> None:
        self._press = press
        self._brain, self._floor, self._voice = brain, floor, voice
        self._agent_channel, self._caller_channel, self._clock = agent_channel, caller_channel, clock
        self._rng = random.Random(seed)
        self._thinking = False
        self._phone_actions = self._garbled_turns = 0
        self._ready: _PreparedTurn | None = None
        self._held: CallerTurn | None = None
        self.said_goodbye: Samples | None = None
        self._cue = cue
        self._stress: tuple[CallerTurn, Spoken] | None = None
        if cue and cue.script.caller_turn:
            clock.at(0, partial(self._prepare_stress_turn, cue.script.caller_turn))

    def used_phone(self) -> None:
        self._phone_actions += 1

    def close(self) -> None:
        self._ready = self._stress = None

    def frame(self, start: Samples) -> Audio:
        """The caller's clean audio from `start`, given all that was played before it."""
        if self._caller_channel.saying and start >= self._caller_channel.saying.end:
            self._stop(start)
        if (
            self._cue
            and self._stress
            and self._cue.is_due(start)
            and not (self._thinking or self._caller_channel.saying)
        ):
            self._barge_in(*self._stress, start)
        if self._ready and start >= self._ready.at:
            self._begin(self._ready, start)
        if self.said_goodbye is None:
            busy = (
                self._thinking
                or bool(self._ready or self._caller_channel.saying)
                or self._agent_channel.recognising
            )
            busy = busy or bool(self._cue and self._cue.armed)
            if move := self._floor.move(
                start, self._agent_channel, busy=busy, holding=self._held is not None
            ):
                self._make_move(move, start)
        if self._caller_channel.saying:
            self._agent_channel.turn_end.caller_sounded(start)
        return self._caller_channel.frame(start)

    async def _prepare_stress_turn(self, caller_turn: CallerTurn) -> None:
        """Synthesises the stress turn ahead, so that it starts on time on the real clock too."""
        self._stress = caller_turn, await self._render(caller_turn)

    async def _render(self, caller_turn: CallerTurn, pause: Samples | None = None) -> Spoken:
        render = partial(self._voice.render, caller_turn, pause)
        if not self._voice.is_local:
            return await asyncio.to_thread(render)
        return await self._clock.run_model(render, len(caller_turn.text) * _PER_CHARACTER)

    def _barge_in(self, caller_turn: CallerTurn, spoken: Spoken, now: Samples) -> None:
        if self._ready and self._ready.caller_turn.act not in NON_TURN_ACTS:
            self._brain.was_cut(self._ready.caller_turn, "")
        if self._agent_channel.turn_start is None:
            self._agent_channel.take_turn()  # this is the answer to whatever was said last
        self._ready = _PreparedTurn(caller_turn, spoken, now, over_agent=True, is_stress=True)

    def _make_move(self, move: Move, now: Samples) -> None:
        if move == "give_up":
            raise CallOver(
                "silence",
                f"The agent made no sound for {seconds(now - self._agent_channel.last_sound):.0f} s.",
            )
        if move == "yield":
            self._stop(now)
        elif move == "cough_in_gap":
            cough = CallerTurn("", "tic")
            self._caller_channel.begin(cough, self._voice.render(cough), now)
        elif move == "reply":
            self._think(self._reply, now, over_agent=False)
        elif move == "break_silence":
            self._think(self._brain.break_silence, now, over_agent=False)
        elif move == "interrupt":
            self._think(self._interruption, now, over_agent=True)
        else:
            noise = self._rng.choice(_NON_TURN_SOUNDS[move])
            self._think(lambda: asyncio.sleep(0, noise), now, over_agent=True)

    def _think(
        self, decide: Callable[[], Awaitable[CallerTurn | None]], now: Samples, *, over_agent: bool
    ) -> None:
        async def work() -> None:
            self._phone_actions = 0
            if caller_turn := await decide():
                pause = self._cue.pause_in(caller_turn) if self._cue else None
                spoken = await self._render(caller_turn, pause)
                delay = ms(self._rng.uniform(*_REACTION_MS)) + self._phone_actions * _PER_PHONE_ACTION
                at = now + delay
                at = self._cue.start_of(caller_turn, at) if self._cue and not over_agent else at
                self._ready = _PreparedTurn(caller_turn, spoken, at, over_agent, is_stress=pause is not None)
            self._thinking = False

        self._thinking = True
        self._clock.at(now, work)

    async def _reply(self) -> CallerTurn | None:
        turn, held, self._held = self._agent_channel.take_turn(), self._held, None
        self._garbled_turns = self._garbled_turns + 1 if turn.garbled else 0
        if turn.garbled:
            if held:
                self._brain.was_cut(held, "")
            return complaint(self._garbled_turns - 1)
        caller_turn = await self._brain.reply(turn) if turn.text else None
        if caller_turn and (keys := keys_to_press(turn.text, caller_turn.text)):
            self._press(keys)
        if held is None or caller_turn is None:
            return caller_turn or held
        if caller_turn.act == "repair":
            return held
        if held.act == caller_turn.act == "inform":
            return (
                caller_turn
                if held.text in caller_turn.text
                else replace(caller_turn, text=f"{held.text} {caller_turn.text}")
            )
        self._brain.was_cut(held, "")
        return caller_turn

    async def _interruption(self) -> CallerTurn | None:
        words = await self._agent_channel.so_far()
        caller_turn = await self._brain.interrupt(" ".join(words)) if words and not self._held else None
        if caller_turn:
            self._agent_channel.mark_told(len(words))
        return caller_turn

    def _begin(self, ready: _PreparedTurn, now: Samples) -> None:
        self._ready = None
        agent_channel, takes_floor = self._agent_channel, ready.caller_turn.act not in NON_TURN_ACTS
        if not takes_floor and not (
            agent_channel.sounding or (agent_channel.turn_start is not None and agent_channel.playout.queued)
        ):
            return  # the agent has finished, so it is too late for this sound
        if not ready.over_agent and (
            agent_channel.turn_start is not None or agent_channel.has_news or agent_channel.recognising
        ):
            if self._cue and ready.caller_turn is self._cue.held_back:
                self._brain.was_cut(ready.caller_turn, "")  # it is no answer to what the agent has said since
            else:
                self._held = ready.caller_turn
            return
        saying = self._caller_channel.begin(ready.caller_turn, ready.spoken, now)
        if takes_floor:
            self._floor.began_turn(now, saying.end)
        if self._cue and ready.is_stress:
            self._cue.fired(now, saying.id)

    def _stop(self, now: Samples) -> None:
        assert self._caller_channel.saying is not None
        caller_turn = self._caller_channel.saying.caller_turn
        utterance = self._caller_channel.stop(now)
        if caller_turn.act in NON_TURN_ACTS:
            return
        self._floor.ended_turn(now)
        if self._cue and not utterance.cut:
            self._cue.said(caller_turn, utterance.end)
        if caller_turn.hang_up:
            self.said_goodbye = now
        elif utterance.cut:
            self._brain.was_cut(caller_turn, utterance.played)
        else:
            self._agent_channel.forget_if_cut()
