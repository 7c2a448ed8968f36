"""The agent did not give the caller time: for the rest of a number, or to come back."""

from collections.abc import Iterator

from voicebench.log.call_log import CallLog
from voicebench.log.events import CallerAway, Event
from voicebench.log.time import seconds
from voicebench.score.defects.defect import Defect, defect_in
from voicebench.score.floor import Track
from voicebench.score.path_delay import at_agents_end
from voicebench.score.transfer import is_transfer

_LEAVING = {"agent_hung_up": "hung up", "transferred": "transferred the call"}


def cut_numbers(log: CallLog) -> Iterator[Defect]:
    """The agent began to speak after the first group of a number, and before the end of the last."""
    shifted = at_agents_end(log)
    agent = Track(shifted, "agent")
    for said in shifted.utterances("caller"):
        for number in (each for each in said.disfluencies if each.kind == "number_groups"):
            assert said.verbatim
            words = said.verbatim[number.first : number.last + 1]
            # An agent that was speaking already is only going on after a pause of its own.
            if agent.overlapping(said.at, words[0].end):
                continue
            for speech in agent.starting_in(words[0].end, min(words[-1].end, said.end))[:1]:
                left = sum(word.end > speech.at and word.text[0].isdecimal() for word in words)
                sentence = (
                    f"The agent cut into a number that the caller was giving in groups at "
                    f"{seconds(speech.at):.2f} s, with {left} of its digits still to come."
                )
                yield defect_in("cut_number", sentence, said, speech, span=(words[0].start, speech.end))


def left_caller(log: CallLog) -> Iterator[Defect]:
    """The agent hung up or transferred the call while the caller was away."""
    leaving: list[tuple[Event, str]] = [
        (use.request, _LEAVING["transferred"])
        for use in log.tool_uses("agent")
        if is_transfer(use) and use.ok
    ]
    if log.ended and log.ended.reason in _LEAVING:
        leaving.append((log.ended, _LEAVING[log.ended.reason]))
    for away in log.of(CallerAway):
        for event, did in [each for each in leaving if away.at < each[0].at <= away.end][:1]:
            why = "asked it to hang on" if away.kind == "hang_on" else "went quiet"
            sentence = f"The agent {did} {seconds(event.at - away.at):.1f} s after the caller {why}."
            yield defect_in("left_caller", sentence, away, event, span=(away.at, event.at))
