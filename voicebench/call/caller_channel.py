"""The caller's side of the call: plays one `CallerTurn` at a time, and logs how much of it was played."""

from dataclasses import dataclass, replace

import numpy as np

from voicebench.audio.activity import ActivityDetector
from voicebench.audio.frames import SILENT_FRAME, Audio, silence
from voicebench.caller.brain import CallerTurn
from voicebench.caller.voice import Delivery, Opening
from voicebench.log.call_log import CallLog
from voicebench.log.events import Speech, Utterance, Word, shifted
from voicebench.log.time import FRAME, Samples
from voicebench.speech.tts import Spoken


@dataclass(frozen=True, slots=True)
class Saying:
    id: str
    caller_turn: CallerTurn
    spoken: Spoken
    start: Samples

    @property
    def end(self) -> Samples:
        return self.start + len(self.spoken.audio)

    @property
    def is_whole(self) -> bool:
        return not isinstance(self.spoken, Opening)


class CallerChannel:
    def __init__(self, log: CallLog) -> None:
        self._log = log
        self._activity = ActivityDetector()
        self._count = 0
        self.saying: Saying | None = None

    def begin(self, caller_turn: CallerTurn, spoken: Spoken, now: Samples) -> Saying:
        self._count += 1
        self.saying = Saying(f"c{self._count}", caller_turn, spoken, now)
        return self.saying

    def complete(self, whole: Spoken, now: Samples) -> Saying:
        """Goes on from the `Opening` that is being said. If that has run out, the rest starts now."""
        assert self.saying is not None
        opening, gap = self.saying.spoken, max(0, now - self.saying.end)
        audio = np.insert(whole.audio, len(opening.audio), silence(gap))
        later = shifted(whole.words[len(opening.words) :], gap)
        self.saying = replace(self.saying, spoken=Spoken(audio, (*opening.words, *later), whole.timing))
        return self.saying

    def frame(self, start: Samples) -> Audio:
        frame = SILENT_FRAME
        if self.saying:
            offset = start - self.saying.start
            frame = self.saying.spoken.audio[offset : offset + FRAME]
            if len(frame) < FRAME:
                frame = np.pad(frame, (0, FRAME - len(frame)))
        self._log_span(self._activity.push(frame))
        return frame

    def stop(self, now: Samples) -> Utterance:
        saying, self.saying = self.saying, None
        assert saying is not None
        words = shifted(saying.spoken.words, saying.start)
        if isinstance(saying.spoken, Opening):
            unplayed = max(now, saying.end) + 1
            words += tuple(Word(text, unplayed, unplayed) for text in saying.spoken.later)
        delivery = saying.spoken if isinstance(saying.spoken, Delivery) else None
        played = [word.text for word in words if word.end <= now]
        return self._log.add(
            Utterance(
                id=saying.id,
                speaker="caller",
                at=saying.start,
                end=min(now, saying.end),
                said=" ".join(word.text for word in words),
                played=" ".join(played),
                words=words,
                timing=saying.spoken.timing,
                cut=len(played) < len(words),
                act=saying.caller_turn.act,
                verbatim=shifted(delivery.verbatim, saying.start) if delivery else None,
                disfluencies=delivery.disfluencies if delivery else (),
            )
        )

    def close(self, now: Samples) -> None:
        if self.saying:
            self.stop(now)
        self._log_span(self._activity.close())

    def _log_span(self, span: tuple[Samples, Samples] | None) -> None:
        if span:
            self._log.add(Speech(at=span[0], end=span[1], speaker="caller"))
