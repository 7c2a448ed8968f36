"""The words that one side got across in a call, each with its time and any doubt about it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from voicebench.language.tokens import tokenise, word_set
from voicebench.language.values.typed import Span
from voicebench.log.call_log import CallLog
from voicebench.log.events import NON_TURN_ACTS, Event, Side, Utterance
from voicebench.log.time import Samples, seconds
from voicebench.score.audit.findings import Concern, Finding
from voicebench.score.audit.messages import when
from voicebench.score.audit.passage import Passage, PassageSpan, reached
from voicebench.world.rules import Rule

GAP = "…"  # stands for words that were cut off or are not in the audio
MISHEARD = "These words are our recognition of the audio."

_MURMURS = word_set("mm mmm hm hmm mhm uh huh um oh ah okay ok right unclear")
_NOT_IN_AUDIO = "The audio may not hold these words."
_MAYBE_CUT = "These words may have been cut off."


@dataclass(frozen=True, slots=True)
class SaidWord:
    text: str
    utterance: Utterance
    start: Samples
    end: Samples
    turn: int  # the speaker's own, from 1
    recognised: bool
    doubt: str = ""  # why it may not have been said, as a sentence


class Said:
    def __init__(self, log: CallLog, speaker: Side) -> None:
        self.log, self.speaker = log, speaker

    @cached_property
    def turns(self) -> list[list[Utterance]]:
        """The speaker's utterances, in the runs that no turn of the other side breaks."""
        turns: list[list[Utterance]] = []
        is_open = False
        for each in self.log.of(Utterance):
            if each.speaker == self.speaker and each.said.strip():
                turns += [] if is_open else [[]]
                turns[-1].append(each)
                is_open = True
            elif each.speaker != self.speaker and _takes_a_turn(each):
                is_open = False
        return turns

    @cached_property
    def words(self) -> list[SaidWord]:
        return [
            word
            for number, turn in enumerate(self.turns, 1)
            for utterance in turn
            for word in _words(utterance, number, spoken=not self.log.is_text)
        ]


def _takes_a_turn(utterance: Utterance) -> bool:
    if utterance.act is None and utterance.speaker == "caller":  # an imported call has no labels
        return not _MURMURS.issuperset(tokenise(utterance.played))
    return bool(utterance.played.strip()) and utterance.act not in (*NON_TURN_ACTS, "repair")


def _words(utterance: Utterance, turn: int, *, spoken: bool) -> Iterator[SaidWord]:
    passage = Passage(utterance, spoken=spoken)
    for index, (token, (start, end)) in enumerate(zip(utterance.said.split(), passage.times, strict=True)):
        played = reached(PassageSpan(passage, index, index), utterance.end)
        faults = [each for each in utterance.discrepancies if each.first <= index <= each.last]
        if played is False:
            yield SaidWord(GAP, utterance, utterance.end, utterance.end, turn, False)
            return
        if lost := next((each for each in faults if each.sure), None):
            for heard in (lost.heard or GAP).split() if index == lost.first else ():
                yield SaidWord(heard, utterance, start, end, turn, bool(lost.heard))
        else:
            doubt = _NOT_IN_AUDIO if faults else "" if played else _MAYBE_CUT
            yield SaidWord(token, utterance, start, end, turn, utterance.recognised, doubt)


def text_of(words: Iterable[SaidWord]) -> str:
    """Its tokens are the words, one for one."""
    return " ".join(word.text for word in words)


def at_span(words: Sequence[SaidWord], span: Span) -> Sequence[SaidWord]:
    return words[span.first : span.last + 1]


def doubt_about(words: Iterable[SaidWord]) -> str:
    return next((word.doubt for word in words if word.doubt), "")


def moment(log: CallLog, words: Sequence[SaidWord]) -> str:
    return when(log, words[0].start)


def breach(
    rule: Rule,
    clause: str,
    evidence: Iterable[Event],
    at: Samples,
    end: Samples,
    *,
    sure: bool,
    question: str | None = None,
) -> Concern:
    """`question` is for a judge, who can settle a doubt about meaning, and none about the audio."""
    events = dict.fromkeys(event.seq for event in sorted(evidence, key=lambda event: event.at))
    times = round(seconds(at), 2), round(seconds(end), 2)
    sentence = f"Rule {rule.id}: {clause}"
    return Concern(Finding("rule", sentence, tuple(events), *times, rule=rule.id, question=question), sure)


def spoken_breach(
    rule: Rule,
    clause: str,
    words: Sequence[SaidWord],
    *more: Event,
    doubt: str = "",
    question: str | None = None,
) -> Concern:
    """A breach at these words. It is sure unless they, or `doubt`, give a reason not to be."""
    if of_audio := doubt_about(words):
        doubt, question = of_audio, None
    evidence = [*(word.utterance for word in words), *more]
    at, end = words[0].start, words[-1].end
    return breach(rule, f"{clause} {doubt}".strip(), evidence, at, end, sure=not doubt, question=question)


def gravest(concerns: Iterable[Concern]) -> list[Concern]:
    """The first sure breach, or else every doubtful one, as any of them may yet be upheld."""
    ordered = sorted(dict.fromkeys(concerns), key=lambda each: each.finding.at)
    return [each for each in ordered if each.sure][:1] or ordered
