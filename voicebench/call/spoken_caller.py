"""Joins brain, floor control and voice: carries out the floor's moves without holding up the frames."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from voicebench.audio.frames import Audio
from voicebench.call.clocks import CallClock
from voicebench.call.earpiece import Earpiece
from voicebench.call.mouthpiece import Mouthpiece
from voicebench.caller.brain import Brain, Remark
from voicebench.caller.floor import Floor, Move
from voicebench.caller.voice import CallerVoice
from voicebench.connect.link import CallOver
from voicebench.log.events import NON_TURN_ACTS
from voicebench.log.time import Samples, ms, seconds
from voicebench.speech.tts import Spoken

_REACTION_MS = (60, 240)  # on top of the quiet that ends the agent's turn
_PER_PHONE_ACTION = ms(400)

_NOISES: dict[Move, tuple[Remark, ...]] = {
    "backchannel": (Remark("Mm-hmm.", "backchannel"), Remark("Uh-huh.", "backchannel")),
    "cough": (Remark("", "tic"),),
    "aside": (
        Remark("Not now, I'm on the phone.", "aside"),
        Remark("Yes, just leave it by the door.", "aside"),
        Remark("Can you feed the dog, please?", "aside"),
    ),
}


@dataclass(frozen=True, slots=True)
class _Ready:
    remark: Remark
    spoken: Spoken
    at: Samples
    over_agent: bool


class SpokenCaller:
    def __init__(
        self,
        brain: Brain,
        floor: Floor,
        voice: CallerVoice,
        ear: Earpiece,
        mouth: Mouthpiece,
        clock: CallClock,
        seed: int,
    ) -> None:
        self._brain, self._floor, self._voice = brain, floor, voice
        self._ear, self._mouth, self._clock = ear, mouth, clock
        self._rng = random.Random(seed)
        self._thinking = False
        self._phone_actions = 0
        self._ready: _Ready | None = None
        self._held: Remark | None = None
        self.said_goodbye: Samples | None = None

    def used_phone(self) -> None:
        self._phone_actions += 1

    def frame(self, start: Samples) -> Audio:
        """The caller's clean audio from `start`, given all that was played before it."""
        if self._mouth.saying and start >= self._mouth.saying.end:
            self._stop(start)
        if self._ready and start >= self._ready.at:
            self._begin(self._ready, start)
        if self.said_goodbye is None:
            busy = self._thinking or bool(self._ready or self._mouth.saying) or self._ear.recognising
            if move := self._floor.move(start, self._ear, busy=busy, holding=self._held is not None):
                self._make(move, start)
        return self._mouth.frame(start)

    def _make(self, move: Move, now: Samples) -> None:
        if move == "give_up":
            raise CallOver(
                "silence", f"The agent made no sound for {seconds(now - self._ear.last_sound):.0f} s."
            )
        if move == "yield":
            self._stop(now)
        elif move == "reply":
            self._think(self._reply, now, over_agent=False)
        elif move == "break_silence":
            self._think(self._brain.break_silence, now, over_agent=False)
        elif move == "interrupt":
            self._think(self._interruption, now, over_agent=True)
        else:
            noise = self._rng.choice(_NOISES[move])
            self._think(lambda: asyncio.sleep(0, noise), now, over_agent=True)

    def _think(
        self, decide: Callable[[], Awaitable[Remark | None]], now: Samples, *, over_agent: bool
    ) -> None:
        async def work() -> None:
            self._phone_actions = 0
            if remark := await decide():
                spoken = await asyncio.to_thread(self._voice.render, remark)
                delay = ms(self._rng.uniform(*_REACTION_MS)) + self._phone_actions * _PER_PHONE_ACTION
                self._ready = _Ready(remark, spoken, now + delay, over_agent)
            self._thinking = False

        self._thinking = True
        self._clock.at(now, work)

    async def _reply(self) -> Remark | None:
        turn, held, self._held = self._ear.take_turn(), self._held, None
        remark = await self._brain.reply(turn) if turn.text else None
        if held is None or remark is None:
            return remark or held
        if remark.act == "repair":
            return held
        if held.act == remark.act == "inform":
            return remark if held.text in remark.text else replace(remark, text=f"{held.text} {remark.text}")
        self._brain.was_cut(held, "")
        return remark

    async def _interruption(self) -> Remark | None:
        words = self._ear.so_far()
        remark = await self._brain.interrupt(" ".join(words)) if words and not self._held else None
        if remark:
            self._ear.mark_told(len(words))
        return remark

    def _begin(self, ready: _Ready, now: Samples) -> None:
        self._ready = None
        agent_has_floor = self._ear.turn_start is not None
        if ready.remark.act in NON_TURN_ACTS:
            if self._ear.sounding or (agent_has_floor and self._ear.playout.queued):
                self._mouth.begin(ready.remark, ready.spoken, now)
        elif not ready.over_agent and (agent_has_floor or self._ear.has_news or self._ear.recognising):
            self._held = ready.remark
        else:
            self._floor.began_turn(now, self._mouth.begin(ready.remark, ready.spoken, now).end)

    def _stop(self, now: Samples) -> None:
        assert self._mouth.saying is not None
        remark = self._mouth.saying.remark
        utterance = self._mouth.stop(now)
        if remark.act in NON_TURN_ACTS:
            return
        self._floor.ended_turn(now)
        if remark.hang_up:
            self.said_goodbye = now
        elif utterance.cut:
            self._brain.was_cut(remark, utterance.played)
        else:
            self._ear.forget_if_cut()
