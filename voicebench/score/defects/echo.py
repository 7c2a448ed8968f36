"""An agent that takes its own voice, coming back from a speakerphone, for the caller's."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from voicebench.language.values import normalised_words
from voicebench.log.call_log import CallLog
from voicebench.log.events import Heard, LineEffect, Utterance
from voicebench.log.time import Samples, ms
from voicebench.score.audit.messages import quote, when
from voicebench.score.defects.cut_off import caller_sounds, echo_of, interrupted_itself
from voicebench.score.defects.defect import Defect, defect_in

_LATEST_REPORT = ms(15_000)  # after the words were played; a turn of the caller's may follow them unbroken
_FEWEST_WORDS = 3
_ANSWERS_WITHIN = ms(6000)


def echo_defects(log: CallLog) -> list[Defect]:
    """From the log alone. None on a line with no echo."""
    if not any(effect.kind == "echo" for effect in log.of(LineEffect)):
        return []
    turns = log.utterances("agent")
    cut = {said.seq: found for said in turns if said.cut and (found := interrupted_itself(said, log))}
    # The agent's own report is the better evidence, so it comes last and wins.
    answers = dict([*_answers_to_a_cut(log, set(cut)), *_answers_to_own_words(log)])
    return sorted([*cut.values(), *answers.values()], key=lambda defect: defect.at)


def _answers_to_own_words(log: CallLog) -> Iterator[tuple[int, Defect]]:
    """Replies to a turn that, by the agent's own report, held words which only it had said."""
    turns = log.utterances("agent")
    for heard in (each for each in log.of(Heard) if each.listener == "agent"):
        reply = next((said for said in turns if heard.at <= said.at < heard.at + _ANSWERS_WITHIN), None)
        if reply is None or any(heard.at <= said.at < reply.at for said in log.utterances("caller")):
            continue
        since = heard.at - _LATEST_REPORT
        words = normalised_words(heard.text)
        others = [said.played for said in log.utterances("caller") if _lies_in(said, since, heard.at)]
        others += [each.detail for each in log.of(LineEffect) if _lies_in(each, since, heard.at)]
        for text in others:
            words = _without(words, normalised_words(text))
        for said in reversed([each for each in turns if _lies_in(each, since, heard.at)]):
            run = _longest_shared(words, normalised_words(said.played))
            if len(run) >= _FEWEST_WORDS and (echo := echo_of(said, log)):
                sentence = (
                    f"The agent took its own words, {quote(' '.join(run))}, for the caller's, "
                    f"and answered {when(log, reply.at)}."
                )
                yield reply.seq, defect_in("answered_itself", sentence, said, echo, heard, reply)
                break


def _answers_to_a_cut(log: CallLog, cut: set[int]) -> Iterator[tuple[int, Defect]]:
    """For an agent that does not report what it hears: new words after it stopped for its echo."""
    for said, reply in pairwise(log.utterances("agent")):
        if said.seq not in cut or reply.at > said.end + _ANSWERS_WITHIN or not reply.played:
            continue
        words = normalised_words(reply.played)
        resumes = len(_longest_shared(words, normalised_words(said.said))) >= min(len(words), _FEWEST_WORDS)
        if not (resumes or said.recognised or caller_sounds(log, said.end, reply.at)):
            sentence = (
                f"The agent answered its own echo {when(log, reply.at)}, "
                f"with {quote(reply.played)}. Nobody else had spoken."
            )
            yield reply.seq, defect_in("answered_itself", sentence, said, echo_of(said, log), reply)


def _lies_in(event: Utterance | LineEffect, start: Samples, end: Samples) -> bool:
    return event.at < end and start < event.end


def _longest_shared(words: list[str], other: list[str]) -> list[str]:
    match = SequenceMatcher(None, words, other, autojunk=False).find_longest_match()
    return words[match.a : match.a + match.size]


def _without(words: list[str], other: list[str]) -> list[str]:
    """`words`, with a blank for each that is in a phrase of `other`. A caller may repeat the agent's."""
    kept = list(words)
    for match in SequenceMatcher(None, words, other, autojunk=False).get_matching_blocks():
        if match.size > 1 or len(other) == 1:
            kept[match.a : match.a + match.size] = [""] * match.size
    return kept
