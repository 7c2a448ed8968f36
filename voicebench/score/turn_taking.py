"""Turn-taking, from the audio as played. docs/reference/scores.md defines each measure.

Every record has `at` and `end` in samples, for the player, and `evidence` as event numbers.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from statistics import fmean
from typing import Any

import numpy as np

from voicebench.log.call_log import CallLog
from voicebench.log.events import Act, CallerAway, FellBehind, LineEffect, OnHold, Speech, Waited
from voicebench.log.time import Samples, from_seconds, ms, seconds
from voicebench.score.answer_latency import FAIR_WAIT, AnswerWait, answer_waits, pool_answers, uncovered
from voicebench.score.entities import entities_in
from voicebench.score.floor import CallerSound, Track, sounds_as_labelled, sounds_as_ticked
from voicebench.score.path_delay import at_agents_end

VERSION = 2

YIELD_WINDOW = ms(2000)
RIDE_OUT_WINDOW = ms(1000)
REACTION_WINDOW = ms(2000)
DEAD_AIR = ms(3000)

# In order of precedence, with tau2-bench's names.
_DISTRACTIONS: dict[Act, str] = {"backchannel": "backchannel", "tic": "vocal_tic", "aside": "non_directed"}
_LONG_NUMBER = 4  # characters


@dataclass(frozen=True, slots=True)
class Moment:
    at: Samples
    end: Samples
    evidence: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Reaction(Moment):
    """From the end of a turn to the next sound, or from the start of a barge-in to the agent's stop."""

    latency: float | None  # seconds; None if the agent did not answer, or did not stop


@dataclass(frozen=True, slots=True)
class Distraction(Moment):
    act: Act
    ignored: bool  # as it should be


@dataclass(frozen=True, slots=True)
class DeadAir(Moment):
    seconds: float


@dataclass(frozen=True, slots=True)
class SpokenNumber(Moment):
    text: str
    cut_off: bool


@dataclass(frozen=True, slots=True)
class TurnTaking:
    version: int
    modelled: bool  # on the simulated clock, latencies are the agent's declared delays
    responses: tuple[Reaction, ...]
    barge_ins: tuple[Reaction, ...]
    agent_interruptions: tuple[Moment, ...]
    distractions: tuple[Distraction, ...]
    dead_air: tuple[DeadAir, ...]
    numbers: tuple[SpokenNumber, ...]
    answers: tuple[AnswerWait, ...] = ()

    @property
    def times_answers(self) -> bool:
        return self.version > 1


def turn_taking(log: CallLog) -> TurnTaking | None:
    if log.is_text:
        return None
    call = _Timeline(at_agents_end(log))
    return TurnTaking(
        version=VERSION,
        modelled=log.started.clock == "sim",
        responses=tuple(call.responses()),
        barge_ins=tuple(call.barge_ins()),
        agent_interruptions=tuple(call.agent_interruptions()),
        distractions=tuple(call.distractions()),
        dead_air=tuple(call.dead_air()),
        numbers=tuple(call.numbers()),
        answers=tuple(call.answers()),
    )


class _Timeline:
    def __init__(self, log: CallLog) -> None:
        self._log = log
        self._agent = Track(log, "agent")
        self._agent_utterances = log.utterances("agent")
        self._waits = log.lost_time()
        self._end = log.duration
        # Calls imported from tau2-bench keep its rules to the letter, so that the figures match its own.
        self._tick = from_seconds(log.started.conditions.get("tick_seconds") or 0)
        self._sounds = sounds_as_ticked(log) if self._tick else sounds_as_labelled(log, self._agent)
        self._turns = [sound for sound in self._sounds if sound.takes_floor]
        self._agreed_waits: list[CallerAway | OnHold] = [*log.of(CallerAway), *log.of(OnHold)]
        self._to_answer = self._turns_to_answer()

    def _turns_to_answer(self) -> list[CallerSound]:
        """All but "Hang on a second" and "Sure, I can hold", after which the agent may stay silent."""
        asked = [away.at for away in self._log.of(CallerAway) if away.kind == "hang_on"]
        waiting = [turn for at in asked for turn in [each for each in self._turns if each.at < at][-1:]]
        for hold in self._log.of(OnHold):
            waiting += [turn for turn in self._turns if hold.at <= turn.at < hold.end]
        return [turn for turn in self._turns if turn not in waiting]

    def responses(self) -> Iterator[Reaction]:
        waits = [wait for wait in self._waits if wait.side == "agent"]
        turns = [turn for turn in self._to_answer if not self._agent.sounding_at(turn.end)]
        for turn, following in zip_longest(turns, turns[1:]):
            answer = self._agent.next_from(turn.end)
            if not self._tick:
                following = next((other for other in self._turns if other.at >= turn.end), None)
            if answer and (following is None or answer.at <= following.at):
                latency = seconds(_less_waits(turn.end, answer.at, waits))
                yield Reaction(turn.end, answer.at, (*turn.evidence, answer.seq), latency)
            elif following and (self._tick or _less_waits(turn.end, following.at, waits) >= FAIR_WAIT):
                yield Reaction(turn.end, following.at, turn.evidence, None)

    def answers(self) -> Iterator[AnswerWait]:
        return answer_waits(self._log, self._agent, self._to_answer)

    def barge_ins(self) -> Iterator[Reaction]:
        for turn in self._turns:
            speech = self._agent.sounding_at(turn.at)
            if speech and not turn.acts and not self._hung_up_on(turn, YIELD_WINDOW):
                stopped = speech.end - turn.at < self._whole_ticks(YIELD_WINDOW)
                latency = seconds(speech.end - turn.at) if stopped else None
                yield Reaction(turn.at, speech.end, (*turn.evidence, speech.seq), latency)

    def agent_interruptions(self) -> Iterator[Moment]:
        for sound in self._sounds:
            if sound.takes_floor or (self._tick and not sound.insert):
                for speech in self._agent.starting_in(sound.at, sound.end):
                    yield Moment(speech.at, min(speech.end, sound.end), (*sound.evidence, speech.seq))

    def distractions(self) -> Iterator[Distraction]:
        for sound in self._sounds:
            acts = [act for act in _DISTRACTIONS if act in sound.acts]
            if speech := self._agent.sounding_at(sound.at):
                ignored = self._rode_out(sound, speech) if acts else None
            else:
                acts = [act for act in acts if act != "backchannel"]
                reach = sound.end + self._whole_ticks(REACTION_WINDOW) + 1
                speech = next(iter(self._agent.starting_in(sound.at, reach)), None)
                ignored = None if self._tells_nothing(sound, speech) else speech is None
            if acts and ignored is not None:
                evidence = (*sound.evidence, speech.seq) if speech else sound.evidence
                yield Distraction(sound.at, sound.end, evidence, acts[0], ignored)

    def dead_air(self) -> Iterator[DeadAir]:
        """Long silences, but for those in which the agent was waiting for the caller, or had it on hold."""
        quiet_since, agent_is_due = 0, False
        before: tuple[int, ...] = ()
        stretches: list[Speech | CallerSound] = [*self._agent.spans, *self._turns]
        # "Hello?" and giving up both show that the caller had been waiting.
        protests = {said.seq for said in self._log.utterances("caller") if said.act == "repair"}
        bystanders = [effect.at for effect in self._log.of(LineEffect) if effect.kind == "bystander"]
        ended = self._log.ended
        if ended and ended.reason == "silence":
            stretches.append(CallerSound(ended.at, ended.at, (ended.seq,)))
            protests.add(ended.seq)
        for stretch in sorted(stretches, key=lambda stretch: stretch.at):
            by_agent = isinstance(stretch, Speech)
            evidence = (stretch.seq,) if isinstance(stretch, Speech) else stretch.evidence
            length = _less_waits(quiet_since, stretch.at, [*self._waits, *self._agreed_waits])
            unprompted = by_agent and not any(quiet_since <= at < stretch.at for at in bystanders)
            if length >= DEAD_AIR and (agent_is_due or unprompted or protests.intersection(evidence)):
                yield DeadAir(quiet_since, stretch.at, (*before, *evidence), seconds(length))
            if stretch.end > quiet_since:
                quiet_since, agent_is_due, before = stretch.end, not by_agent, evidence

    def numbers(self) -> Iterator[SpokenNumber]:
        """The caller's numbers, IDs and dates that are long enough to be cut in two."""
        for utterance in self._log.utterances("caller"):
            for entity in entities_in(" ".join(word.text for word in utterance.words)):
                at, end = utterance.words[entity.first].start, utterance.words[entity.last].end
                if at < utterance.end and (entity.last > entity.first or len(entity.text) >= _LONG_NUMBER):
                    intruders = [speech.seq for speech in self._agent.starting_in(at, end)[:1]]
                    yield SpokenNumber(at, end, (utterance.seq, *intruders), entity.text, bool(intruders))

    def _rode_out(self, sound: CallerSound, speech: Speech) -> bool | None:
        window = self._whole_ticks(RIDE_OUT_WINDOW)
        if sound.insert:
            return False if speech.end - sound.at <= window else None
        if speech.end - sound.at >= window:
            return True
        if self._tick:
            return False
        interrupted = any(turn.at < speech.end and sound.at < turn.end for turn in self._turns)
        finished = any(
            utterance.at < speech.end < utterance.end + RIDE_OUT_WINDOW
            and utterance.end < speech.end + RIDE_OUT_WINDOW
            and not (utterance.cut or utterance.recognised)
            and utterance.played.rstrip("\"'”’) ").endswith((".", "?", "!"))
            for utterance in self._agent_utterances
        )
        return None if interrupted or finished or self._hung_up_on(sound, window) else False

    def _tells_nothing(self, sound: CallerSound, speech: Speech | None) -> bool:
        """Whether the silent agent had another reason to speak after this sound, or no time to."""
        if self._tick:
            return False
        until = speech.at if speech else sound.end + REACTION_WINDOW
        earlier = self._agent.overlapping(0, sound.at)
        if not earlier or until > self._end:
            return True
        owes_answer = any(turn.end > earlier[-1].end and turn.at < until for turn in self._turns)
        mid_sentence = any(
            said.at < earlier[-1].end and sound.at < said.end for said in self._agent_utterances
        )
        return owes_answer or mid_sentence

    def _hung_up_on(self, sound: CallerSound, window: Samples) -> bool:
        return not self._tick and self._end < sound.at + window

    def _whole_ticks(self, window: Samples) -> Samples:
        return window - window % self._tick if self._tick else window


def _less_waits(
    start: Samples, end: Samples, waits: Iterable[Waited | FellBehind | CallerAway | OnHold]
) -> Samples:
    return uncovered(start, end, ((wait.at, wait.end) for wait in waits))


def pool(calls: Sequence[TurnTaking]) -> dict[str, Any]:
    """Figures over all the calls' events. One with nothing to measure is None.

    Modelled latencies are left out as soon as any call has measured ones.
    """
    timed = [call for call in calls if not call.modelled] or calls
    response_latencies = [one.latency for call in timed for one in call.responses if one.latency is not None]
    yield_latencies = [one.latency for call in timed for one in call.barge_ins if one.latency is not None]
    answers = [one for call in timed for one in call.answers]
    answered = [one.latency is not None for call in calls for one in call.responses]
    yielded = [one.latency is not None for call in calls for one in call.barge_ins]
    interruptions = sum(len(call.agent_interruptions) for call in calls)
    ignored = {
        name: [one.ignored for call in calls for one in call.distractions if one.act == act]
        for act, name in _DISTRACTIONS.items()
    }
    dead_air = [one.seconds for call in calls for one in call.dead_air]
    cut_off = [one.cut_off for call in calls for one in call.numbers]
    return {
        "latency_modelled": any(call.modelled for call in timed),
        **_spread("response_latency", response_latencies),
        **_spread("yield_latency", yield_latencies),
        **pool_answers(answers),
        "response_rate": _mean(answered),
        "yield_rate": _mean(yielded),
        "agent_interruption_rate": interruptions / len(answered) if answered else None,
        **{f"selectivity_{name}": _mean(values) for name, values in ignored.items()},
        "dead_air_seconds": sum(dead_air) if calls else None,
        "number_cut_off_rate": _mean(cut_off),
        "counts": {
            "n_simulations": len(calls),
            "response_total": len(answered),
            "yield_total": len(yielded),
            **{f"{name}_total": len(values) for name, values in ignored.items()},
            "agent_interrupts_count": interruptions,
            "dead_air_count": len(dead_air),
            "number_total": len(cut_off),
            "number_cut_off_count": sum(cut_off),
            "answer_total": len(answers),
            "never_answered_count": sum(not one.answered for one in answers),
        },
    }


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


def _spread(name: str, latencies: Sequence[float]) -> dict[str, float | None]:
    median, p95 = np.percentile(latencies, [50, 95]).tolist() if latencies else (None, None)
    return {f"{name}_mean": _mean(latencies), f"{name}_median": median, f"{name}_p95": p95}
