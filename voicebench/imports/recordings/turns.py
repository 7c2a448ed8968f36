"""Each side's speech as utterances, with recognised and aligned words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from voicebench.audio.frames import Audio
from voicebench.imports.recordings.diarisation import Span
from voicebench.imports.recordings.sides import OTHER, Sides
from voicebench.log.events import Side, Speech, Utterance, Word
from voicebench.log.time import ms
from voicebench.score.audit.rules.acts import infer_act
from voicebench.score.recordings import UNCLEAR
from voicebench.score.turn_taking import RIDE_OUT_WINDOW, YIELD_WINDOW
from voicebench.speech.recognition import recognise

_LONGEST_PAUSE = ms(1500)  # inside one turn
_NATURAL_OVERLAP = ms(250)
_MARGIN = ms(200)


def spoken_events(sides: Sides) -> list[Speech | Utterance]:
    events: list[Speech | Utterance] = []
    for side, spans in sides.speech.items():
        others = sides.speech[OTHER[side]]
        events += (Speech(at=at, end=end, speaker=side) for at, end in spans)
        for number, turn in enumerate(_turns(spans, others), 1):
            said = _transcribed(f"{side[0]}{number}", side, turn, sides.tracks[side])
            events.append(
                _label_backchannel(said, others) if side == "caller" else _mark_if_cut_off(said, others)
            )
    return events


def _turns(spans: Sequence[Span], others: Sequence[Span]) -> Iterator[Span]:
    """Groups spans into turns.

    A pause ends a turn if it is long, or if the other side makes any sound in it.
    """
    start = None
    for index, (at, end) in enumerate(spans):
        start = at if start is None else start
        following = spans[index + 1][0] if index + 1 < len(spans) else end + _LONGEST_PAUSE
        if following - end >= _LONGEST_PAUSE or any(a < following and end < b for a, b in others):
            yield start, end
            start = None


def _transcribed(name: str, side: Side, turn: Span, track: Audio) -> Utterance:
    at, end = turn
    start = max(0, at - _MARGIN)
    heard = recognise(track[start : end + _MARGIN], words=True)
    words = tuple(
        Word(word.text, *(min(max(start + edge, at), end) for edge in (word.start, word.end)))
        for word in heard.words
    )
    # Speech with no recognised words may have been a yes, so it is kept and the audit reports uncertainty.
    text = heard.text or UNCLEAR
    return Utterance(
        id=name,
        speaker=side,
        at=at,
        end=end,
        said=text,
        played=text,
        words=words,
        timing="aligner" if words else "none",
        recognised=True,
    )


def _label_backchannel(said: Utterance, agent: Sequence[Span]) -> Utterance:
    """Labels the caller's backchannels and coughs over the agent's speech, so that they are not barge-ins."""
    over = [end for at, end in agent if at < said.at < end]
    went_on = any(said.end + RIDE_OUT_WINDOW < end for end in over)
    if went_on and said.said == UNCLEAR:
        return replace(said, act="tic")
    if over and infer_act(said.said, in_passing=went_on) == "backchannel":
        return replace(said, act="backchannel")
    return said


def _mark_if_cut_off(said: Utterance, caller: Sequence[Span]) -> Utterance:
    """Marks the agent as cut off if it stops soon after the caller comes in, and not on a question."""
    barged = any(max(said.at, said.end - YIELD_WINDOW) < at < said.end - _NATURAL_OVERLAP for at, _ in caller)
    return replace(said, cut=barged and not said.said.endswith("?"))
