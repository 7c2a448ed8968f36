"""The agent's turns, each with its words and its measured sound."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from voicebench.language.spoken_forms import spoken
from voicebench.language.tokens import tokenise
from voicebench.log.call_log import CallLog
from voicebench.log.events import NON_TURN_ACTS, Speech, Utterance
from voicebench.log.time import Samples, ms, seconds
from voicebench.score.defects.defect import Defect, DefectKind
from voicebench.score.listening import Listening
from voicebench.speech.stretches import Stretch

# For each second of sound, pauses left out. These are the middle of ten synthetic voices.
USUAL_LETTERS, USUAL_SYLLABLES = 21.4, 4.35

_SHORTEST_PACED = ms(500)
_FEWEST_LETTERS = 28
_LETTERS_FOR_A_WORD, _MORE_IF_SPELLED = 2, 4  # short words and spelled letters take longer than they look
_STAGE_DIRECTION = re.compile(r"[(\[*<♪][a-z _-]{1,30}[)\]*>♪]", re.IGNORECASE)


@dataclass
class Reply:
    """All that the agent played between two turns of the caller."""

    listening: Listening
    logged: Sequence[Speech]  # of the whole call
    utterances: list[Utterance] = field(default_factory=list)
    stretches: list[Stretch] = field(default_factory=list)

    @property
    def worded(self) -> list[Stretch]:
        """The stretches in which something was said, by the transcript or by recognition."""
        return [each for each in self.stretches if self.utterances_in([each])]

    @property
    def speech(self) -> list[Stretch]:
        return [each for each in self.worded if each.voice.is_voice_like]

    def utterances_in(self, stretches: Iterable[Stretch]) -> list[Utterance]:
        spans = list(stretches)
        worded = (said for said in self.utterances if has_words(said.said))
        return [said for said in worded if any(_belong_together(said, each) for each in spans)]

    def stretches_of(self, said: Utterance) -> list[Stretch]:
        return [each for each in self.stretches if _belong_together(said, each)]

    def sounding(self, said: Utterance) -> Samples:
        return sum(each.sounding(said.at, said.end) for each in self.stretches)

    def pace_of(self, *utterances: Utterance) -> float | None:
        """Words for each second of sound, as a multiple of the usual. None if there is too little of both."""
        letters, sound = (
            sum(_letters(said.played) for said in utterances),
            sum(map(self.sounding, utterances)),
        )
        if not letters or not sound or (sound < 3 * _SHORTEST_PACED and letters < _FEWEST_LETTERS):
            return None
        return letters / seconds(sound) / USUAL_LETTERS

    def is_mostly_not_a_voice(self, said: Utterance) -> bool:
        own = self.stretches_of(said)
        odd = length(each for each in own if not each.voice.is_voice_like)
        return odd >= _SHORTEST_PACED and 2 * odd > length(own)

    def recognitions(self, said: Utterance) -> list[str]:
        """Each text that our recogniser gave for the utterance."""
        verified = self.listening.verified.get(said.seq)
        texts = (
            said.played if said.recognised else "",
            verified.recognised if verified else "",
            self.listening.reheard.get(said.seq, ""),
        )
        return [text for text in texts if text]

    def defect(self, kind: DefectKind, sentence: str, where: Sequence[Stretch | Utterance]) -> Defect:
        """`{when}` in the sentence becomes the time. The evidence is whatever the log has there."""
        at, end = min(each.at for each in where), max(each.end for each in where)
        events: list[Utterance | Speech] = [*self.utterances, *self.logged]
        evidence = {event.seq for event in events if overlap(event, at, end) or event in where}
        sentence = sentence.replace("{when}", f"at {seconds(at):.2f} s", 1)
        return Defect(kind, sentence, tuple(sorted(evidence)), round(seconds(at), 3), round(seconds(end), 3))


def replies_in(log: CallLog, listening: Listening) -> list[Reply]:
    callers = log.utterances("caller")
    starts = [said.at for said in callers if said.act not in NON_TURN_ACTS]
    logged = [each for each in log.of(Speech) if each.speaker == "agent"]
    replies: dict[int, Reply] = defaultdict(lambda: Reply(listening, logged))
    utterances = log.utterances("agent")
    for said in utterances:
        replies[bisect_left(starts, said.at)].utterances.append(said)
    for each in listening.stretches:
        owner = max(utterances, key=lambda said: overlap(said, each.at, each.end), default=None)
        if owner and _belong_together(owner, each):
            replies[bisect_left(starts, owner.at)].stretches.append(each)
        # Other sound while the caller speaks may be the caller's own echo.
        elif 2 * sum(overlap(said, each.at, each.end) for said in callers) < each.end - each.at:
            replies[bisect_left(starts, each.at)].stretches.append(each)
    return [replies[turn] for turn in sorted(replies)]


def has_words(text: str) -> bool:
    """False for a mere note of a sound, such as "[typing]" or "(music)"."""
    return bool(tokenise(_STAGE_DIRECTION.sub("", text)))


def length(stretches: Iterable[Stretch]) -> Samples:
    return sum(each.sounding(each.at, each.end) for each in stretches)


def syllable_pace(stretches: Sequence[Stretch]) -> float:
    """Like `Reply.pace_of`, from the sound alone. It understates a very fast pace."""
    return sum(each.syllables for each in stretches) / seconds(max(length(stretches), 1)) / USUAL_SYLLABLES


def overlap(event: Utterance | Speech, at: Samples, end: Samples) -> Samples:
    return max(0, min(event.end, end) - max(event.at, at))


def _belong_together(said: Utterance, stretch: Stretch) -> bool:
    return 2 * overlap(said, stretch.at, stretch.end) > min(said.end - said.at, stretch.end - stretch.at)


@lru_cache(maxsize=256)
def _letters(text: str) -> int:
    words = re.findall(r"[^\W_]+(?:'\w+)?", spoken(text))
    spelled = sum(len(word) for word in words if word.isupper() and word != "I" and len(word) <= 3)
    return sum(len(word) + _LETTERS_FOR_A_WORD for word in words) + spelled * _MORE_IF_SPELLED
