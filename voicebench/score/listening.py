"""What listening to a call's recording found. It is stored beside the log, so that scores stay pure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from voicebench.log.call_log import CallLog
from voicebench.log.events import Event, Utterance
from voicebench.score.audit import Audit, Finding
from voicebench.score.audit.messages import concern, quote, when
from voicebench.score.facts import tells
from voicebench.speech.stretches import Stretch
from voicebench.speech.verification import VERSION, Verification

FORMAT = 1


@dataclass(kw_only=True)
class Listening:
    format: int = FORMAT
    version: int = VERSION
    recogniser: str
    verified: dict[int, Verification] = field(default_factory=dict)  # by `seq`, timed on the call's clock
    measures_version: int = 0  # 0 until the sound has been measured
    stretches: list[Stretch] = field(default_factory=list)  # of the agent's sound
    caller_level: float | None = None  # dBFS while speaking
    reheard: dict[int, str] = field(default_factory=dict)  # by `seq`: the words, recognised in short pieces


def as_heard(log: CallLog, listening: Listening | None) -> CallLog:
    """The log with the agent's utterances as its audio bears them out."""
    if listening is None or not listening.verified:
        return log

    def amended(event: Event) -> Event:
        found = listening.verified.get(event.seq)
        return found.applied_to(event) if found and isinstance(event, Utterance) else event

    return CallLog(map(amended, log.events))


def rested_on(log: CallLog, audit: Audit | None, facts: Sequence[str]) -> set[int]:
    """The agent's utterances that read a write back, or that tell a required fact."""
    read_backs = {seq for write in audit.writes for seq in write.read_back} if audit else set()
    for found in (*audit.findings, *audit.uncertain) if audit else ():
        read_backs |= set(found.evidence) if found.kind == "unheard" else set()
    # One telling is enough, so a later one is needed only once the earlier has proved faulty.
    for fact in facts:
        telling = (said for said in log.utterances("agent") if tells(said.audible(surely=True), fact))
        read_backs |= {said.seq for said in [*telling][:1]}
    return read_backs


def doubted_facts(log: CallLog, facts: Sequence[str]) -> Iterator[Finding]:
    """Required facts that were told only in words which the audio may not hold."""
    turns = log.utterances("agent")
    for fact in facts if any(said.discrepancies for said in turns) else ():
        telling = [said for said in turns if tells(said.audible(), fact)]
        if telling and not any(tells(said.audible(surely=True), fact) for said in telling):
            sentence = (
                f"The agent's transcript gives {quote(fact)} {when(log, telling[0].at)}, "
                "but its audio may not."
            )
            yield concern("unheard", sentence, *telling, sure=False, doubt="audio").finding


def with_doubted_facts(audit: Audit, log: CallLog, facts: Sequence[str]) -> Audit:
    return replace(audit, uncertain=(*audit.uncertain, *doubted_facts(log, facts)))
