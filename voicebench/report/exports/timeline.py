"""What happened when in a voice call, as Audacity labels or WebVTT captions for its recording."""

import html
import json
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from voicebench.log.call_log import CallLog
from voicebench.log.events import LineEffect, Utterance
from voicebench.log.time import seconds
from voicebench.log.transcript import printable
from voicebench.report.exports.calls import findings_in
from voicebench.report.heard import marked_words
from voicebench.score.card import Card

_LONGEST_CUE = 84  # characters: two lines of a caption
_SHORTEST_SENTENCE_CUE = 30


class _Span(NamedTuple):
    at: float
    end: float
    who: str
    text: str


def audacity_labels(card: Card, log: CallLog) -> str:
    spans = [_whole(said) for said in _audible(log)]
    for request, finish in log.tool_uses():
        text = f"{request.tool} {json.dumps(request.arguments, ensure_ascii=False)}"
        kind = "write" if request.write else f"{request.by} tool"
        spans.append(_Span(seconds(request.at), seconds((finish or request).at), kind, text))
    spans += (
        _Span(seconds(effect.at), seconds(effect.end), "line", effect.detail or effect.kind)
        for effect in log.of(LineEffect)
    )
    spans += (
        _Span(found.finding.at, found.finding.end, f"FINDING {found.kind}", found.finding.sentence)
        for found in findings_in(card)
    )
    spans += (_Span(each.at, each.end, f"DEFECT {each.kind}", each.sentence) for each in card.defects)
    return "".join(
        f"{span.at:.6f}\t{max(span.at, span.end):.6f}\t{span.who}: {_one_line(span.text)}\n"
        for span in sorted(spans)
    )


def webvtt(card: Card, log: CallLog) -> str:
    defects = (_Span(each.at, each.end, "defect", f"{each.kind}: {each.sentence}") for each in card.defects)
    cues = sorted([*(cue for said in _audible(log) for cue in _cues(said)), *defects])
    blocks = (
        f"{_clock(cue.at)} --> {_clock(max(cue.end, cue.at + 0.002))}\n"
        f"<v {cue.who.title()}>{html.escape(_one_line(cue.text), quote=False)}"
        for cue in cues
    )
    return "\n\n".join(["WEBVTT", *blocks]) + "\n"


def _audible(log: CallLog) -> list[Utterance]:
    return [said for said in log.of(Utterance) if printable(said.played)]


def _whole(said: Utterance) -> _Span:
    return _Span(seconds(said.at), seconds(said.end), said.speaker, " ".join(marked_words(said)))


def _cues(said: Utterance) -> Iterator[_Span]:
    """The captions. A long turn is split into several if its words' times are known."""
    words = [replace(word, text=text) for word, text in zip(said.words, marked_words(said), strict=False)]
    if not words:
        yield _whole(said)
    first = 0
    for after, word in enumerate(words, 1):
        text = " ".join(each.text for each in words[first:after])
        ends_sentence = text.endswith((".", "?", "!")) and len(text) >= _SHORTEST_SENTENCE_CUE
        if after == len(words) or ends_sentence or len(text) + len(words[after].text) >= _LONGEST_CUE:
            yield _Span(seconds(words[first].start), seconds(word.end), said.speaker, text)
            first = after


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _clock(at: float) -> str:
    minutes, milliseconds = divmod(round(at * 1000), 60_000)
    return f"{minutes // 60:02d}:{minutes % 60:02d}:{milliseconds / 1000:06.3f}"
