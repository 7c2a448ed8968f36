"""Turn-taking, as a machine without I/O: frames and results go in, and `poll` gives what to do."""

from collections import deque
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, TypeAlias

from voicebench.log.time import Samples, ms
from voicebench.reference import phrases, stumbles
from voicebench.reference.dialogue import Dialogue, Playbook, conduct
from voicebench.reference.endpointing import Endpointer, SpeechSegment
from voicebench.reference.steps import CallerReply, CatchUp, Listen, Pause, Until, UseTool

if TYPE_CHECKING:
    from voicebench.speech.tts import Spoken

END_OF_TURN = ms(850)
UNFINISHED_TURN = ms(3000)
END_OF_OVERLAP = ms(650)  # sooner, so as to stop for a lone "wait"; yet longer than the pause at a comma
_HASTY_END_OF_TURN = ms(350)
_FIXED_END_OF_TURN = ms(500)  # a common default of voice detectors
BARGE_IN = ms(700)  # longer than a backchannel or a cough
_BRIEF = ms(1000)
LONG_SILENCE = ms(9000)
_LONGEST_STRETCH = ms(30_000)
_PLAYOUT_LAG = ms(200)
_EXTRA_DELAYS: dict[str | None, Samples] = {"slow": ms(3000), "drops_reply": ms(800)}

# What the work costs on the simulated clock, in ms.
RECOGNITION, THINKING, SYNTHESIS = (130, 230), (30, 90), (110, 210)


@dataclass(frozen=True, slots=True)
class Recognise:
    stretch: SpeechSegment
    hint: str


@dataclass(frozen=True, slots=True)
class Synthesise:
    text: str


@dataclass(frozen=True, slots=True)
class Speak:
    text: str
    spoken: "Spoken"


@dataclass(frozen=True, slots=True)
class GiveWay:
    """The caller has the floor, and whatever audio is queued is to be dropped."""

    onset: Samples


@dataclass(frozen=True, slots=True)
class ReportHeard:
    text: str
    start: Samples
    end: Samples


Action: TypeAlias = Recognise | Synthesise | Speak | GiveWay | ReportHeard | UseTool


@dataclass(slots=True)
class _SpeechPart:
    """A stretch of the caller's speech that is being recognised."""

    start: Samples
    end: Samples
    ready: Samples
    overlaps: bool  # it began during the agent's speech
    faint: bool = False
    other_voice: bool = False
    text: str | None = None


@dataclass(slots=True)
class _Speech:
    spoken: "Spoken"
    start: Samples
    end: Samples
    cut: bool = False

    def words_by(self, time: Samples) -> int:
        return sum(self.start + word.end <= min(time, self.end) for word in self.spoken.words)


class AgentFloor:
    def __init__(self, playbook: Playbook, call: Dialogue, seed: int | None) -> None:
        """With a seed, work takes the modelled time of the simulated clock; without one, its real time."""
        self.endpointer = Endpointer()
        self._playbook, self._call, self._flaw = playbook, call, call.flaw
        self._random = None if seed is None else Random(seed)
        self._actions: list[tuple[Samples, Action]] = []
        self._step: Listen | CatchUp | Pause | UseTool | None = None
        self._step_at: Samples = 0
        self._output: str | None = None
        self._recognising: deque[_SpeechPart] = deque()
        self._turn: list[_SpeechPart] = []
        self._turn_end: Samples = 0
        self._yielded = False
        self._synthesis: Synthesise | None = None
        self._spoken: Spoken | None = None
        self._speech: _Speech | None = None  # of the current prompt, once it has started
        self._speak_from: Samples = 0

    def begin(self) -> None:
        if self._step is None and self._flaw != "mute":
            self._script = conduct(self._playbook, self._call)
            self._resume(None, self.endpointer.now)

    def typed(self, text: str) -> None:
        now = self.endpointer.now
        said_at = max(now, self._speech.end if self._speech else 0)
        self._yield_floor(now, now)
        self._turn.append(_SpeechPart(said_at, now - UNFINISHED_TURN, now, overlaps=False, text=text))

    def recognised(self, job: Recognise, text: str) -> None:
        next(piece for piece in self._recognising if piece.start == job.stretch.start).text = text

    def synthesised(self, job: Synthesise, spoken: "Spoken") -> None:
        if job is self._synthesis:
            self._spoken = spoken

    def take_output(self, output: str) -> None:
        self._output = output

    def truncated(self, played: Samples) -> None:
        if speech := self._speech:
            speech.end, speech.cut = min(speech.end, speech.start + played), True

    def poll(self, until: Samples) -> list[tuple[Samples, Action]]:
        """What to do before `until`, and when. `until` is the next poll, or just after now."""
        if self._flaw != "mute":
            self._follow_sound()
            self._follow_recognition()
            if self._turn:
                self.begin()
            while self._advance(until):
                pass
        elif self.endpointer.onset is not None:
            self.endpointer.close()
        actions, self._actions = self._actions, []
        return actions

    def _follow_sound(self) -> None:
        endpointer, speech, now = self.endpointer, self._speech, self.endpointer.now
        if endpointer.onset is None:
            return
        if speech and now < speech.end:
            if endpointer.last_loud - endpointer.onset >= BARGE_IN and not endpointer.is_faint():
                self._yield_floor(endpointer.onset, now)
        elif not self._yielded and (not speech or now >= speech.end + _PLAYOUT_LAG):
            self._yield_floor(endpointer.onset, now)
        talking = speech is not None and now < speech.end
        pause = _HASTY_END_OF_TURN if self._ends_turns_early() else END_OF_OVERLAP if talking else END_OF_TURN
        if self._flaw == "cuts_number":
            pause = min(pause, _FIXED_END_OF_TURN)
        if now - endpointer.last_sound >= pause or now - endpointer.onset >= _LONGEST_STRETCH:
            stretch = endpointer.close()
            ready = min(now, stretch.end + pause) + self._delay(RECOGNITION) + self._delay(THINKING)
            overlaps = speech is not None and stretch.start < speech.end
            piece = _SpeechPart(stretch.start, stretch.end, ready, overlaps)
            if self._flaw != "any_voice":
                piece.faint, piece.other_voice = stretch.faint, stretch.other_voice
            self._recognising.append(piece)
            self._yielded = False
            hint = self._step.hint if isinstance(self._step, Listen) else ""
            self._actions.append((now, Recognise(stretch, hint)))

    def _follow_recognition(self) -> None:
        now = self.endpointer.now
        while self._recognising and (piece := self._recognising[0]).text is not None and piece.ready <= now:
            self._recognising.popleft()
            self._actions.append((now, ReportHeard(piece.text, piece.start, piece.end)))
            piece.text = phrases.addressed_to_agent(piece.text)
            brief = piece.end - piece.start < _BRIEF
            if piece.overlaps and brief and self._until() == "any_sound":
                piece.text = ""
            elif not piece.text or (piece.overlaps and not phrases.interrupts(piece.text, brief=brief)):
                continue
            elif piece.faint and not brief and not phrases.has_second_thoughts(piece.text):
                continue  # an aside; but an objection is never ignored, however faint
            elif piece.other_voice and phrases.stance(piece.text) == "yes":
                continue  # only the caller can agree
            self._turn.append(piece)
            if self._speech and now < self._speech.end:
                self._yield_floor(piece.start, now)

    def _advance(self, until: Samples) -> bool:
        """Resumes the script if what it waits for has come, and returns whether it did."""
        step, now = self._step, self.endpointer.now
        match step:
            case UseTool() if self._output is not None:
                output, self._output = self._output, None
                return self._resume(output, now)
            case Pause() if self._turn_end + step.length < until:
                return self._resume(None, max(now, self._turn_end + step.length))
            case CatchUp() if self._is_quiet() and (not self._turn or self._turn_is_over()):
                return self._resume(self._take_turn(), self._step_at)
            case Listen():
                self._start_speaking(step, until)
                return self._answer_flawed(step, until) or self._answer()
        return False

    def _start_speaking(self, step: Listen, until: Samples) -> None:
        if not self._spoken or self._speak_from >= until:
            return
        if self._flaw == "drops_reply" and self.endpointer.last_noise > self._step_at > 0:
            self._spoken = None
        elif self._flaw == "talks_over" or (self._is_quiet() and not self._turn):
            start = max(self.endpointer.now, self._speak_from)
            self._speech = _Speech(self._spoken, start, start + len(self._spoken.audio))
            self._actions.append((start, Speak(step.prompt, self._spoken)))
            self._spoken = None

    def _answer(self) -> bool:
        speech, now = self._speech, self.endpointer.now
        if speech and now < speech.end:
            return False
        if self._turn:
            if not self._turn_is_over():
                return False
            played = speech.words_by(self._turn[0].start) if speech else 0
            ready = self._turn[-1].ready
            return self._resume(CallerReply(self._take_turn(), played), max(ready, now - ms(100)))
        if not speech or not self._is_quiet():
            return False
        played = speech.words_by(now)
        if speech.cut and played < len(speech.spoken.words):
            return self._resume(CallerReply("", played), now)
        silent = now - max(speech.end, self.endpointer.last_sound) >= LONG_SILENCE
        return (silent or now - speech.end >= 2 * LONG_SILENCE) and self._resume(
            CallerReply("", played, silence=True), now
        )

    def _answer_flawed(self, step: Listen, until: Samples) -> bool:
        speech, onset = self._speech, self.endpointer.onset
        if speech is None:
            return False
        if step.cut_before is not None and not speech.cut:
            at = speech.start + speech.spoken.words[step.cut_before].start
            if at < until:
                at = max(at, self.endpointer.now)
                self._yield_floor(at, at)
                return self._resume(CallerReply("", step.cut_before), at)
        if step.until == "onset" and onset is not None and speech.end <= onset < until - ms(200):
            return self._resume(CallerReply("", speech.words_by(onset)), onset + ms(200))
        return False

    def _resume(self, answer: object, at: Samples) -> bool:
        step = self._step = self._script.send(answer)
        self._step_at = at
        self._speech = self._spoken = self._synthesis = None
        if isinstance(step, UseTool):
            self._actions.append((max(at, self.endpointer.now), step))
        elif isinstance(step, Listen) and step.prompt:
            self._synthesis = Synthesise(step.prompt)
            self._speak_from = at + self._delay(SYNTHESIS) + _EXTRA_DELAYS.get(self._flaw, 0)
            self._actions.append((self.endpointer.now, self._synthesis))
        return True

    def _yield_floor(self, onset: Samples, at: Samples) -> None:
        if self._flaw == "talks_over":
            return
        self._yielded = self.endpointer.onset is not None
        self._actions.append((at, GiveWay(onset)))
        if self._speech and at < self._speech.end:
            self._speech.end, self._speech.cut = at, True

    def _take_turn(self) -> str:
        text = self._turn_text()
        self._turn_end = self._turn[-1].end if self._turn else self._turn_end
        self._turn.clear()
        return text

    def _turn_text(self) -> str:
        return stumbles.fluent(" ".join(piece.text for piece in self._turn if piece.text))

    def _turn_is_over(self) -> bool:
        if self._ends_turns_early():
            return True
        if not self._is_quiet():
            return False
        waited = self.endpointer.now - self._turn[-1].end
        if waited >= UNFINISHED_TURN or self._flaw == "cuts_number":
            return True
        unfinished = self._step.unfinished if isinstance(self._step, Listen) else None
        if waited < END_OF_TURN:
            return False
        text = self._turn_text()
        return not (stumbles.stops_between_groups(text) or (unfinished and unfinished(text)))

    def _is_quiet(self) -> bool:
        return self.endpointer.onset is None and not self._recognising

    def _ends_turns_early(self) -> bool:
        return self._flaw == "talks_over" or self._until() == "first_pause"

    def _until(self) -> Until:
        return self._step.until if isinstance(self._step, Listen) else "turn"

    def _delay(self, bounds: tuple[int, int]) -> Samples:
        return ms(self._random.uniform(*bounds)) if self._random else 0
