"""How one call's caller sounds."""

import random
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from voicebench.audio.frames import Audio, silence
from voicebench.audio.profiles import Profile
from voicebench.caller.brain import CallerTurn
from voicebench.caller.disfluency import Disfluencies, VoicedWord, disfluencies_in
from voicebench.log.events import NON_TURN_ACTS, Disfluency, Word, shifted
from voicebench.log.seeds import derive_seed
from voicebench.log.time import Samples, ms
from voicebench.speech.tts import Spoken, Voice, cough, synthesise, synthesise_opening
from voicebench.speech.voices import CALLER_VOICES
from voicebench.world.stress import long_number

# People slow down when they have to say a thing again; identical audio would be misheard identically.
_RATE_BY_REPEAT = (1.0, 0.9, 0.8)
_SLOWEST = 0.5
_ALWAYS_FLUENT = (*NON_TURN_ACTS, "repair", "goodbye")
_ASIDE_GAIN = np.float32(10 ** (-6 / 20))  # turned away from the phone


@dataclass(frozen=True, slots=True, kw_only=True)
class Delivery(Spoken):
    """Speech whose `words` are those that were meant, each timed by all that was voiced for it."""

    verbatim: tuple[Word, ...]
    disfluencies: tuple[Disfluency, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Opening(Spoken):
    """The start of a long turn, which can play while the rest is synthesised."""

    later: tuple[str, ...]  # the tokens that it lacks
    whole: Callable[[], Spoken]  # blocks


class CallerVoice:
    is_local = True  # so the time that it takes is this machine's

    def __init__(
        self, profile: Profile, seed: int, speak: Callable[[str, Voice], Spoken] = synthesise
    ) -> None:
        def pick(what: str, options: Any) -> Any:
            return random.Random(derive_seed(seed, what)).choice(list(options))

        caller = profile.caller
        self.accent: str = pick("accent", caller.accents)
        recorded = caller.voices_for(self.accent)
        self.voice = Voice(
            model=pick("voice", recorded or caller.voices or CALLER_VOICES),
            accent=self.accent if self.is_local and not recorded else "standard",
            accent_strength=caller.accent_strength,
            rate=pick("rate", caller.rates),
            pitch=pick("pitch", caller.pitches),
        )
        self._speak, self._seed = speak, seed
        self._pause_chance, self._pause = caller.number_pause, ms(caller.number_pause_ms)
        self._last_text, self._repeats = "", 0
        self._pauses = random.Random(derive_seed(seed, "number_pause"))
        self._disfluencies = Disfluencies(caller, seed)

    @property
    def conditions(self) -> dict[str, Any]:
        described = asdict(self.voice)
        return {"voice": described.pop("model"), **described, "accent": self.accent}

    def render(
        self,
        caller_turn: CallerTurn,
        pause: Samples | None = None,
        *,
        fluent: bool = False,
        hurry: bool = False,
    ) -> Spoken:
        """Blocks on the synthesiser. With `pause`, stop for that long inside the first long number.

        In a `hurry`, the result may be only an `Opening`.
        """
        if caller_turn.act == "tic":
            return cough(self._seed)
        voice = self.voice if caller_turn.act in NON_TURN_ACTS else self._voice_for(caller_turn.text)
        # People also take care over what they have to say again.
        fluent = fluent or pause is not None or self._repeats > 0 or caller_turn.act in _ALWAYS_FLUENT
        number = long_number(caller_turn.text)
        if number and pause is None and self._pauses.random() < self._pause_chance:
            pause = self._pause
        if not fluent and (voiced := self._disfluencies.voiced(caller_turn.text, pause)):
            return self._delivery(caller_turn.text, voiced, voice)
        if number and pause is not None:
            return self._with_pause(caller_turn.text, number, pause, voice)
        if hurry and self.is_local and (first := synthesise_opening(caller_turn.text, voice)):
            later = tuple(caller_turn.text.split()[len(first.words) :])
            whole = partial(self._speak, caller_turn.text, voice)
            return Opening(first.audio, first.words, first.timing, later=later, whole=whole)
        spoken = self._speak(caller_turn.text, voice)
        return (
            Spoken(spoken.audio * _ASIDE_GAIN, spoken.words, spoken.timing)
            if caller_turn.act == "aside"
            else spoken
        )

    def prepare(self, text: str) -> None:
        """Blocks until the phrase cache holds `text`, as it is said fluently for the first time."""
        self._speak(text, self.voice)

    def _voice_for(self, text: str) -> Voice:
        self._last_text, self._repeats = text, self._repeats + 1 if text == self._last_text else 0
        share = _RATE_BY_REPEAT[self._repeats % len(_RATE_BY_REPEAT)]
        return (
            replace(self.voice, rate=max(_SLOWEST, round(self.voice.rate * share, 3)))
            if share < 1
            else self.voice
        )

    def _delivery(self, text: str, voiced: list[VoicedWord], voice: Voice) -> Delivery:
        parts: list[Audio] = []
        verbatim: list[Word] = []
        for end, word in enumerate(voiced, 1):
            if word.pause or end == len(voiced):
                piece = self._speak(" ".join(each.text for each in voiced[len(verbatim) : end]), voice)
                verbatim += shifted(piece.words, sum(map(len, parts)))
                parts += [piece.audio, silence(word.pause)]
        meant = []
        for index, token in enumerate(text.split()):
            own = [timed for timed, word in zip(verbatim, voiced, strict=True) if word.meant == index]
            meant.append(Word(token, own[0].start, own[-1].end))
        return Delivery(
            np.concatenate(parts),
            tuple(meant),
            piece.timing,
            verbatim=tuple(verbatim),
            disfluencies=disfluencies_in(voiced),
        )

    def _with_pause(self, text: str, number: re.Match[str], pause: Samples, voice: Voice) -> Spoken:
        groups = number[0].split("-")
        if len(groups) == 1:
            groups = [number[0][: len(number[0]) // 2], number[0][len(number[0]) // 2 :]]
        *first, last = (" ".join(group) for group in groups)
        head = self._speak(f"{text[: number.start()].rstrip()} {', '.join(first)},", voice)
        tail = self._speak(last + text[number.end() :], voice)
        later = shifted(tail.words, len(head.audio) + pause)
        return Spoken(
            np.concatenate([head.audio, silence(pause), tail.audio]), (*head.words, *later), head.timing
        )
