"""Joins brain, floor control and voice: carries out the floor's moves without holding up the frames."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from voicebench.audio.frames import Audio
from voicebench.audio.profiles import CallerHabits
from voicebench.call.agent_channel import AgentChannel
from voicebench.call.bad_line import complaint
from voicebench.call.caller_channel import CallerChannel
from voicebench.call.clocks import CallClock, RealClock
from voicebench.call.keypad import Keypad, with_keys
from voicebench.call.stress_cue import StressCue
from voicebench.call.waits import Absences, Holds, OwnDelays
from voicebench.caller.brain import AgentTurn, Brain, CallerTurn
from voicebench.caller.floor import Floor, Move
from voicebench.caller.voice import CallerVoice, Opening
from voicebench.caller.waiting import keeps_holding
from voicebench.connect.link import CallOver
from voicebench.log.events import NON_TURN_ACTS, Event
from voicebench.log.time import Samples, ms, seconds
from voicebench.speech.tts import Spoken

_REACTION_MS = (60, 240)  # on top of the quiet that ends the agent's turn
_PER_PHONE_ACTION = ms(400)
_PER_CHARACTER = ms(80)
_WILL_HOLD = CallerTurn("Sure, I can hold.", "repair")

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
        cue: StressCue | None,
        keypad: Keypad,
        habits: CallerHabits,
        record: Callable[[Event], None],
    ) -> None:
        self._keypad = keypad
        self._absences = Absences(habits, seed, floor, record)
        self._holds = Holds(ms(habits.hold_limit_ms), floor, record)
        self._own_delays = OwnDelays(clock.now, record)
        self._brain, self._floor, self._voice = brain, floor, voice
        self._agent_channel, self._caller_channel, self._clock = agent_channel, caller_channel, clock
        self._rng = random.Random(seed)
        self._thinking = self._synthesising = False
        self._agent_began: Samples = 0  # its latest turn
        self._last_said = ""
        self._phone_actions = self._garbled_turns = 0
        self._ready: _PreparedTurn | None = None
        self._completed: tuple[Opening, Spoken] | None = None
        self._held: CallerTurn | None = None
        self.said_goodbye: Samples | None = None
        self._cue = cue
        self._stress: tuple[CallerTurn, Spoken] | None = None
        if cue and cue.script.caller_turn:
            clock.at(0, partial(self._prepare_stress_turn, cue.script.caller_turn))

    def used_phone(self) -> None:
        self._phone_actions += 1

    def finish(self, now: Samples) -> None:
        """Logs what the end of the call broke off."""
        self._keypad.close()
        self._absences.close(now)
        self._holds.close(now)

    def close(self) -> None:
        self._ready = self._stress = self._completed = None

    def frame(self, start: Samples) -> Audio:
        """The caller's clean audio from `start`, given all that was played before it."""
        self._take_completed(start)
        if (saying := self._caller_channel.saying) and start >= saying.end:
            if saying.is_whole:
                self._stop(start)
            else:  # the agent may take this gap for the end of the turn
                self._clock.speech_overdue(saying.end)
        if (
            self._cue
            and self._stress
            and self._cue.is_due(start)
            and not (self._thinking or self._caller_channel.saying)
        ):
            self._barge_in(*self._stress, start)
        if self._ready and start >= self._ready.at:
            self._begin(self._ready, start)
        self._keypad.frame(start)
        self._own_delays.frame(
            start,
            speaking=self._caller_channel.saying is not None,
            awaits_model=self._synthesising or self._agent_channel.recognising,
        )
        self._agent_began = self._agent_channel.turn_start or self._agent_began
        if self.said_goodbye is None and not self._absences.is_away(start):
            busy = (
                self._thinking
                or bool(self._ready or self._caller_channel.saying)
                or self._agent_channel.recognising
            )
            busy = busy or bool(self._cue and self._cue.armed)
            on_hold = self._holds.is_on(start)
            move = self._floor.move(
                start, self._agent_channel, busy=busy, holding=bool(self._held or self._absences.unanswered)
            )
            if move and (not on_hold or move in ("reply", "yield")):
                self._make_move(move, start)
        if self._caller_channel.saying:
            self._agent_channel.turn_end.caller_sounded(start)
        return self._caller_channel.frame(start)

    async def _prepare_stress_turn(self, caller_turn: CallerTurn) -> None:
        """Synthesises the stress turn ahead, so that it starts on time on the real clock too."""
        self._stress = caller_turn, await self._render(caller_turn, fluent=True)

    async def _render(self, caller_turn: CallerTurn, pause: Samples | None = None, *, fluent: bool) -> Spoken:
        if caller_turn.keys and not caller_turn.text:
            return with_keys(None, caller_turn.keys)
        hurry = isinstance(self._clock, RealClock) and not (fluent or caller_turn.keys)
        render = partial(self._voice.render, caller_turn, pause, fluent=fluent, hurry=hurry)
        self._synthesising = True
        spoken = await (
            self._clock.run_model(render, len(caller_turn.text) * _PER_CHARACTER)
            if self._voice.is_local
            else asyncio.to_thread(render)
        )
        self._synthesising = False
        return with_keys(spoken, caller_turn.keys) if caller_turn.keys else spoken

    async def _complete(self, opening: Opening) -> None:
        whole = await self._clock.run_model(opening.whole, len(" ".join(opening.later)) * _PER_CHARACTER)
        if any(each and each.spoken is opening for each in (self._ready, self._caller_channel.saying)):
            self._completed = opening, whole

    def _take_completed(self, now: Samples) -> None:
        """Between two frames, since the clock may be ahead of what has been played."""
        if self._completed:
            (opening, whole), self._completed = self._completed, None
            if self._ready and self._ready.spoken is opening:
                self._ready = replace(self._ready, spoken=whole)
            elif self._caller_channel.saying and self._caller_channel.saying.spoken is opening:
                self._floor.turn_grew(self._caller_channel.complete(whole, now).end)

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
            caller_turn = await decide()
            if caller_turn and caller_turn.away and not caller_turn.text:
                self._absences.leave(caller_turn, now)
            elif caller_turn:
                caller_turn = self._keypad.playable(caller_turn)
                pause = self._cue.pause_in(caller_turn) if self._cue else None
                # The audit times a barge-in from its first sound, which must then be its first word.
                began = self._clock.now()
                spoken = await self._render(caller_turn, pause, fluent=over_agent)
                delay = ms(self._rng.uniform(*_REACTION_MS)) + self._phone_actions * _PER_PHONE_ACTION
                at = now + delay
                if decide == self._reply:
                    at = self._agent_channel.answer_time(at)
                    synthesis = self._clock.now() - began if self._voice.is_local else 0
                    self._clock.answered(max(0, now + synthesis - at))
                at = self._cue.start_of(caller_turn, at) if self._cue and not over_agent else at
                self._ready = _PreparedTurn(caller_turn, spoken, at, over_agent, is_stress=pause is not None)
                if isinstance(spoken, Opening):
                    self._clock.at(now, partial(self._complete, spoken))
            self._thinking = False

        self._thinking = True
        self._clock.at(now, work)

    async def _reply(self) -> CallerTurn | None:
        turn, held, self._held = self._agent_channel.take_turn(), self._held, None
        if self._holds.is_on(self._clock.now()):
            if keeps_holding(turn) and not held:
                return None
            self._holds.close(self._agent_began)
        is_back, turn = self._absences.unanswered is not None, self._absences.resume(turn)
        if held and (held.away or held is _WILL_HOLD):
            held = None  # the agent has spoken since, so the moment for it has passed
        if held and held.exact and turn.text:
            self._brain.was_cut(held, "")
            held = None
        self._garbled_turns = self._garbled_turns + 1 if turn.garbled else 0
        if turn.garbled:
            if held:
                self._brain.was_cut(held, "")
            return complaint(self._garbled_turns - 1)
        turn = replace(turn, yes_unsaid=held is not None and held.act == "consent")
        # A stress event is timed by the caller's answer, which must then come when it is due.
        may_leave = not (held or is_back or self._cue)
        caller_turn = (may_leave and self._absences.draw(turn)) or await self._answer(turn)
        if caller_turn and caller_turn.away:
            self._absences.unanswered = turn
        if held is None or caller_turn is None:
            return caller_turn or held
        if caller_turn.act == "repair":
            return held
        if held.act == caller_turn.act == "consent":
            return caller_turn
        if held.act == caller_turn.act == "inform" and not (held.keys or caller_turn.keys):
            return (
                caller_turn
                if held.text in caller_turn.text
                else replace(caller_turn, text=f"{held.text} {caller_turn.text}")
            )
        self._brain.was_cut(held, "")
        return caller_turn

    async def _answer(self, turn: AgentTurn) -> CallerTurn | None:
        if not turn.text:
            return None
        notice = self._holds.notice_in(turn.text)
        if notice and not notice.is_explicit and "how long" in self._last_said.lower():
            notice = None
        if notice and notice.is_all:
            caller_turn = _WILL_HOLD if turn.text.endswith("?") else None
        else:
            caller_turn = await self._brain.reply(turn)
        if notice and (
            notice.is_all or caller_turn is None or (notice.is_explicit and not self._phone_actions)
        ):
            self._holds.begin(notice, self._agent_channel.last_sound)
        return caller_turn and self._keypad.answer(turn.text, caller_turn, self._clock.now())

    async def _interruption(self) -> CallerTurn | None:
        words = await self._agent_channel.so_far()
        is_up_to_date = not (self._held or self._absences.unanswered)
        caller_turn = await self._brain.interrupt(" ".join(words)) if words and is_up_to_date else None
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
        if ready.caller_turn.keys:
            self._keypad.press(ready.caller_turn.keys, now + ready.spoken.words[-1].start)
        if self._cue and ready.is_stress:
            self._cue.fired(now, saying.id)

    def _stop(self, now: Samples) -> None:
        assert self._caller_channel.saying is not None
        caller_turn = self._caller_channel.saying.caller_turn
        utterance = self._caller_channel.stop(now)
        if caller_turn.act in NON_TURN_ACTS:
            return
        self._floor.ended_turn(now)
        self._last_said = caller_turn.text
        if caller_turn.away:
            self._absences.leave(caller_turn, utterance.end)
            return
        if caller_turn.keys:
            self._keypad.close()
        if self._cue and not utterance.cut:
            self._cue.said(caller_turn, utterance.end)
        if caller_turn.hang_up:
            self.said_goodbye = now
        elif utterance.cut:
            self._brain.was_cut(caller_turn, utterance.played)
        else:
            self._agent_channel.forget_if_cut()
