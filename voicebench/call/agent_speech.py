"""Turns the agent's audio and text into utterances: what was said, and how much of it was played."""

from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from voicebench.audio.frames import Audio, silence
from voicebench.audio.gaps import without_gaps
from voicebench.audio.playout import Played
from voicebench.call.turn_end import OpenReply, Sign
from voicebench.call.word_times import estimate_words, is_cut_short, sounding_span
from voicebench.connect.link import STREAM, TranscriptSent
from voicebench.log.events import Utterance, Word, WordTiming
from voicebench.log.time import FRAME, Samples, ms
from voicebench.speech.acoustics import may_not_be_speech
from voicebench.speech.recognition import LEAD_IN, recognise
from voicebench.speech.verification import may_be_too_short, pace_of, verify_utterance

_LEAD_IN = ms(300)  # consonants can come this long before a sound is sure to be speech
_SLOW_PACE, _WORDS_LEFT_OUT = 78, 2
_LONGEST_DROPPED = ms(25_000)  # of what is recognised


@dataclass(frozen=True, slots=True)
class Untranscribed:
    """Sound that came with no text, and so must be recognised."""

    id: str
    at: Samples
    played: Audio
    dropped: Audio
    broken_off: bool = False  # cleared in mid-sound, though nothing more may have been sent yet


@dataclass(frozen=True, slots=True)
class Suspect:
    """An utterance whose audio is too short for its words, or may be no speech, and so must be verified."""

    utterance: Utterance
    at: Samples
    played: Audio

    @property
    def id(self) -> str:
        return self.utterance.id


Finished: TypeAlias = Utterance | Untranscribed | Suspect


@dataclass(slots=True)
class _Item:
    """The part of one reply that is not yet logged. Offsets count from the start of its audio."""

    chunks: list[Audio] = field(default_factory=list)
    base: Samples = 0  # the offset of `chunks`
    received: Samples = 0
    played: Samples = 0
    runs: list[tuple[Samples, Samples]] = field(default_factory=list)  # offset, and when it played
    text: str = ""
    words: list[Word] = field(default_factory=list)
    done: bool = False
    whole: bool = False
    recognised: bool = False  # some of its sound was logged without text

    def audio(self) -> Audio:
        self.chunks[:] = [np.concatenate(self.chunks)] if len(self.chunks) > 1 else self.chunks
        return self.chunks[0] if self.chunks else silence(0)

    def timed_words(self, *, paused: bool = False) -> tuple[list[Word], WordTiming]:
        tokens = self.text.split()
        if [word.text for word in self.words] == tokens:
            return self.words, "synthesiser"
        estimate = estimate_words(tokens, self.audio(), whole=self.whole, paused=paused)
        return [
            Word(word.text, word.start + self.base, word.end + self.base) for word in estimate
        ], "estimate"

    def time_of(self, offset: Samples, now: Samples) -> Samples:
        """The call time at which this offset played, or would have."""
        if not self.runs:
            return now + offset - self.played
        start, when = self.runs[max(0, bisect_right(self.runs, offset, key=lambda run: run[0]) - 1)]
        return when + offset - start

    def has_sounded(self) -> bool:
        return sounding_span(self.audio()[: self.played - self.base]) is not None

    def sound_played(self, now: Samples) -> tuple[Samples, Audio] | None:
        return self.sound_until(self.played, now)

    def sound_until(self, until: Samples, now: Samples) -> tuple[Samples, Audio] | None:
        """When the sound began, and the sound as it reaches the line: with any gaps between its chunks."""
        span = sounding_span(self.audio()[: until - self.base])
        if span is None:
            return None
        return self.on_the_line(self.base + span[0], self.base + span[1], now)

    def on_the_line(self, first: Samples, last: Samples, now: Samples) -> tuple[Samples, Audio]:
        audio, start = self.audio(), self.time_of(first, now)
        heard = silence(self.time_of(last - 1, now) + 1 - start)
        for begin, end in pairwise(
            [first, *(offset for offset, _ in self.runs if first < offset < last), last]
        ):
            place = self.time_of(begin, now) - start
            heard[place : place + end - begin] = audio[begin - self.base : end - self.base]
        return start, heard

    def forget_until(self, offset: Samples) -> None:
        self.chunks[:] = [self.audio()[offset - self.base :]]
        self.base = offset
        del self.runs[:-1]

    def on_the_clock(self, words: list[Word], now: Samples) -> tuple[Word, ...]:
        return tuple(
            Word(w.text, self.time_of(w.start, now), self.time_of(w.end - 1, now) + 1) for w in words
        )


class AgentSpeech:
    """No I/O: audio, text and playback go in; `take` gives the utterances that are over."""

    def __init__(self, *, listens: bool = False) -> None:
        self._listens = listens
        self._items: dict[str, _Item] = {}
        self._cut: dict[str, _Item] = {}
        self._over: list[Finished] = []
        self._count = 0
        self.sends_text = False

    def add_audio(self, name: str, audio: Audio) -> None:
        item = self._items.setdefault(name, _Item())
        item.chunks.append(audio)
        item.received += len(audio)

    def add_text(self, sent: TranscriptSent) -> None:
        item = self._items.setdefault(sent.item, _Item())
        if sent.may_be_late and item.recognised:
            return
        # Timed text comes in whole words, so a missing space between two pieces is added.
        # So is one between two replies of a stream.
        is_next_reply = (
            sent.item == STREAM and item.text.endswith((".", "?", "!")) and sent.text[:1].isupper()
        )
        item.text += f" {sent.text}" if sent.words or is_next_reply else sent.text
        item.words += sent.words
        self.sends_text = True

    def finish(self, name: str, whole: bool, now: Samples) -> None:
        if item := self._items.get(name):
            item.done, item.whole = True, whole
            self._close_if_played(name, now)

    def played(self, piece: Played) -> None:
        item = self._items[piece.item]
        if not item.runs or item.time_of(item.played, piece.start) != piece.start:
            item.runs.append((item.played, piece.start))
        item.played += piece.length
        self._close_if_played(piece.item, piece.start + piece.length)

    def cut(self, now: Samples) -> list[tuple[str, Samples]]:
        """The queue was dropped. Returns each unfinished item with the amount of it that had been played."""
        items = self._cut = self._items
        self._items = {}
        for item in items.values():
            self._report(item, now, final=True)
        return [
            (name, item.played)
            for name, item in items.items()
            if item.received and not (item.done and item.played == item.received)
        ]

    def resume(self, name: str) -> Audio:
        """Reopens what the last cut left of an item, and returns its audio. A split word goes with it."""
        item = self._cut.pop(name, None)
        if item is None:
            return silence(0)
        words, timing = item.timed_words()
        later = [Word(w.text, max(w.start, item.played), w.end) for w in words if w.end > item.played]
        if item.done and words and not later:
            return silence(0)
        item.text = "".join(f" {word.text}" for word in later)
        item.words = later if timing == "synthesiser" else []
        item.forget_until(item.played)
        item.runs.clear()
        self._items[name] = item
        return item.audio()

    def pause(self, now: Samples, *, sounded: bool) -> None:
        """The agent has fallen quiet: report what has played so far, though its item is still open."""
        for item in self._items.values():
            if item.played == item.base:
                continue
            if sounded:
                self._report(item, now, final=False)
            streaming = not sounded and item.time_of(item.played, now) >= now
            item.forget_until(
                max(item.base, item.runs[-1][0], item.played - _LEAD_IN) if streaming else item.played
            )

    def open_reply(self, now: Samples) -> OpenReply | None:
        """The reply that played last, unless the agent has closed it."""
        # The silence that a stream carries between replies is no reply.
        begun = [(name, item) for name, item in self._items.items() if item.has_sounded()]
        if not begun or begun[-1][1].done:
            return None
        name, item = begun[-1]
        signs: set[Sign] = set() if name == STREAM else {"open_item"}
        if any(word.start >= item.played for word in item.timed_words(paused=True)[0]):
            signs.add("text_ahead")
        elif self.sends_text and is_cut_short(item.text, item.audio()):
            signs.add("text_behind")
        start, sound = item.on_the_line(item.base, item.played, now)
        return OpenReply(frozenset(signs), np.pad(sound, (0, max(0, now - start - len(sound)))))

    def open_sounds(self, now: Samples) -> list[tuple[Samples, Audio]]:
        """Like `open_words`, for the replies that have no text."""
        sounds = []
        for item in self._items.values():
            if not item.text.strip() and (sound := item.sound_until(item.received, now)):
                sounds.append(sound)
            now += item.received - item.played
        return sorted(sounds, key=lambda sound: sound[0])

    def untranscribed_so_far(self, now: Samples) -> Audio | None:
        sounds = (item.sound_played(now) for item in self._items.values() if not item.text.strip())
        heard = [sound[1] for sound in sounds if sound]
        return np.concatenate(heard) if heard else None

    def open_words(self, now: Samples) -> list[Word]:
        """The words of the replies still open, with the times at which they played or are due to."""
        words: list[Word] = []
        for item in self._items.values():
            words += item.on_the_clock(item.timed_words()[0], now)
            now += item.received - item.played
        return words

    def is_playing_garble(self, now: Samples) -> bool:
        """Whether a reply that has text so far sounds like no speech."""
        items = (item for item in self._items.values() if self._listens and item.text.strip())
        return any(may_not_be_speech(sound[1]) for item in items if (sound := item.sound_played(now)))

    def take(self) -> list[Finished]:
        over, self._over = self._over, []
        return over

    def _close_if_played(self, name: str, now: Samples) -> None:
        item = self._items[name]
        if item.done and item.played == item.received and item.text.strip():
            self._report(self._items.pop(name), now, final=True)

    def _report(self, item: _Item, now: Samples, *, final: bool) -> None:
        audio, split = item.audio(), item.played - item.base
        if not item.text.strip():
            if sound := item.sound_played(now):
                (at, heard), item.recognised = sound, True
                dropped = audio[split : split + _LONGEST_DROPPED] if final else silence(0)
                in_mid_sound = final and now - (at + len(heard)) < 2 * FRAME
                broken_off = not item.whole if item.done else in_mid_sound
                self._over.append(Untranscribed(self._next_id(), at, heard, dropped, broken_off))
            return
        words, timing = item.timed_words(paused=not final)
        if not final:
            begun = sum(word.start < item.played for word in words)
            words, later = words[:begun], words[begun:]
            item.text = "".join(f" {word.text}" for word in later)
            item.words = later if timing == "synthesiser" else []
        if not words:
            return
        # Text whose audio is silent was not heard, whatever its times say.
        audible = sounding_span(audio[:split]) is not None
        out = [word.text for word in words if word.end <= item.played] if audible else []
        timed, stopped = item.on_the_clock(words, now), item.time_of(item.played, now)
        cut = len(out) < len(words)
        end = min(stopped, timed[-1].end) if audible else min(stopped, timed[0].start)
        utterance = Utterance(
            id=self._next_id(),
            speaker="agent",
            at=min(timed[0].start, end),
            end=end,
            said=" ".join(word.text for word in words),
            played=" ".join(out),
            words=timed,
            timing=timing,
            cut=cut,
        )
        sound = item.sound_played(now) if self._listens and out else None
        is_suspect = sound and _is_suspect(utterance.played, sound[1])
        self._over.append(Suspect(utterance, *sound) if sound and is_suspect else utterance)

    def _next_id(self) -> str:
        self._count += 1
        return f"a{self._count}"


def _is_suspect(text: str, audio: Audio) -> bool:
    return may_be_too_short(text, audio) or may_not_be_speech(audio)


def settled(over: Finished, hint: str) -> Utterance:
    """Blocks, unless `over` is an utterance already."""
    if isinstance(over, Suspect):
        return verify_utterance(over.utterance, over.played, over.at).applied_to(over.utterance)
    return recognised(over, hint) if isinstance(over, Untranscribed) else over


def recognised(sound: Untranscribed, hint: str, played: str | None = None) -> Utterance:
    """The utterance, by ASR. `played` is the text of what was played, if that is known already.

    Blocks. Played and unplayed audio go separately, so that one cannot bias the other.
    """
    words: list[Word] = []
    texts = text_in(sound.played, hint) if played is None else played, text_in(sound.dropped, hint)
    start = sound.at
    for audio, text in zip((sound.played, sound.dropped), texts, strict=True):
        estimate = estimate_words(text.split(), audio, whole=True)
        words += [Word(word.text, start + word.start, start + word.end) for word in estimate]
        start += len(audio)
    return Utterance(
        id=sound.id,
        speaker="agent",
        at=sound.at,
        end=sound.at + len(sound.played),
        said=" ".join(word.text for word in words),
        played=" ".join(texts[0].split()),
        words=tuple(words),
        timing="estimate",
        cut=sound.broken_off or bool(texts[1].strip()),
        recognised=True,
    )


def text_in(audio: Audio, hint: str) -> str:
    """With a long prompt, Whisper may stop a sentence early. That shows as too few words for the sound."""
    if not sounding_span(audio):
        return ""
    clip = np.pad(without_gaps(audio), (LEAD_IN, 0))
    text = recognise(clip, prompt=hint).text
    if hint and text and pace_of(text, clip) > _SLOW_PACE:
        bare = recognise(clip).text
        return bare if len(bare.split()) >= len(text.split()) + _WORDS_LEFT_OUT else text
    return text
