"""Joins brain, floor control and voice: carries out the floor's moves without holding up the frames."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from voicebench.audio.frames import Audio
from voicebench.call.agent_channel import Earpiece
from voicebench.call.caller_channel import Mouthpiece
from voicebench.call.clocks import CallClock
from voicebench.call.keypad import keys_to_press
from voicebench.call.stress_cue import StressCue
from voicebench.caller.brain import Brain, Remark
from voicebench.caller.floor import Floor, Move
from voicebench.caller.voice import CallerVoice
from voicebench.connect.link import CallOver
from voicebench.log.events import NON_TURN_ACTS
from voicebench.log.time import Samples, ms, seconds
from voicebench.speech.tts import Spoken

_REACTION_MS = (60, 240)  # on top of the quiet that ends the agent's turn
_PER_PHONE_ACTION = ms(400)
_PER_CHARACTER = ms(80)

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
    is_stress: bool = False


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
        cue: StressCue | None = None,
        press: Callable[[str], None] = lambda keys: None,
    ) -> None:
        self._press = press
        self._brain, self._floor, self._voice = brain, floor, voice
        self._ear, self._mouth, self._clock = ear, mouth, clock
        self._rng = random.Random(seed)
        self._thinking = False
        self._phone_actions = 0
        self._ready: _Ready | None = None
        self._held: Remark | None = None
        self.said_goodbye: Samples | None = None
        self._cue = cue
        self._stress: tuple[Remark, Spoken] | None = None
        if cue and cue.script.remark:
            clock.at(0, partial(self._rehearse, cue.script.remark))

    def used_phone(self) -> None:
        self._phone_actions += 1

    def close(self) -> None:
        self._ready = self._stress = None

    def frame(self, start: Samples) -> Audio:
        """The caller's clean audio from `start`, given all that was played before it."""
        if self._mouth.saying and start >= self._mouth.saying.end:
            self._stop(start)
        if (
            self._cue
            and self._stress
            and self._cue.is_due(start)
            and not (self._thinking or self._mouth.saying)
        ):
            self._cut_in(*self._stress, start)
        if self._ready and start >= self._ready.at:
            self._begin(self._ready, start)
        if self.said_goodbye is None:
            busy = self._thinking or bool(self._ready or self._mouth.saying) or self._ear.recognising
            busy = busy or bool(self._cue and self._cue.armed)
            if move := self._floor.move(start, self._ear, busy=busy, holding=self._held is not None):
                self._make(move, start)
        return self._mouth.frame(start)

    async def _rehearse(self, remark: Remark) -> None:
        """Synthesised ahead, so that it starts on time on the real clock too."""
        self._stress = remark, await self._render(remark)

    async def _render(self, remark: Remark, pause: Samples | None = None) -> Spoken:
        render = partial(self._voice.render, remark, pause)
        if not self._voice.is_local:
            return await asyncio.to_thread(render)
        return await self._clock.run_model(render, len(remark.text) * _PER_CHARACTER)

    def _cut_in(self, remark: Remark, spoken: Spoken, now: Samples) -> None:
        if self._ready and self._ready.remark.act not in NON_TURN_ACTS:
            self._brain.was_cut(self._ready.remark, "")
        if self._ear.turn_start is None:
            self._ear.take_turn()  # this is the answer to whatever was said last
        self._ready = _Ready(remark, spoken, now, over_agent=True, is_stress=True)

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
                pause = self._cue.pause_in(remark) if self._cue else None
                spoken = await self._render(remark, pause)
                delay = ms(self._rng.uniform(*_REACTION_MS)) + self._phone_actions * _PER_PHONE_ACTION
                self._ready = _Ready(remark, spoken, now + delay, over_agent, is_stress=pause is not None)
            self._thinking = False

        self._thinking = True
        self._clock.at(now, work)

    async def _reply(self) -> Remark | None:
        turn, held, self._held = self._ear.take_turn(), self._held, None
        remark = await self._brain.reply(turn) if turn.text else None
        if remark and (keys := keys_to_press(turn.text, remark.text)):
            self._press(keys)
        if held is None or remark is None:
            return remark or held
        if remark.act == "repair":
            return held
        if held.act == remark.act == "inform":
            return remark if held.text in remark.text else replace(remark, text=f"{held.text} {remark.text}")
        self._brain.was_cut(held, "")
        return remark

    async def _interruption(self) -> Remark | None:
        words = await self._ear.so_far()
        remark = await self._brain.interrupt(" ".join(words)) if words and not self._held else None
        if remark:
            self._ear.mark_told(len(words))
        return remark

    def _begin(self, ready: _Ready, now: Samples) -> None:
        self._ready = None
        ear, takes_floor = self._ear, ready.remark.act not in NON_TURN_ACTS
        if not takes_floor and not (ear.sounding or (ear.turn_start is not None and ear.playout.queued)):
            return  # the agent has finished, so the moment for a noise is gone
        if not ready.over_agent and (ear.turn_start is not None or ear.has_news or ear.recognising):
            self._held = ready.remark
            return
        saying = self._mouth.begin(ready.remark, ready.spoken, now)
        if takes_floor:
            self._floor.began_turn(now, saying.end)
        if self._cue and ready.is_stress:
            self._cue.fired(now, saying.id)

    def _stop(self, now: Samples) -> None:
        assert self._mouth.saying is not None
        remark = self._mouth.saying.remark
        utterance = self._mouth.stop(now)
        if remark.act in NON_TURN_ACTS:
            return
        self._floor.ended_turn(now)
        if self._cue and not utterance.cut:
            self._cue.said(remark, utterance.end)
        if remark.hang_up:
            self.said_goodbye = now
        elif utterance.cut:
            self._brain.was_cut(remark, utterance.played)
        else:
            self._ear.forget_if_cut()
