"""The words of a finding: seconds for a voice call, turns for a text one."""

from voicebench.log.call_log import CallLog
from voicebench.log.events import Detail, Event, ToolRequested
from voicebench.log.time import Samples, seconds
from voicebench.score.audit.findings import Concern, Doubt, Finding, Kind
from voicebench.score.audit.matching.details import identifies, written

LONGEST_QUOTE = 60
_MOST_VALUES = 3


def when(log: CallLog, at: Samples) -> str:
    """The time in words: seconds, or in a text call the turn's number in the transcript."""
    return f"in turn {int(seconds(at))}" if log.is_text else f"at {seconds(at):.2f} s"


def gap(samples: Samples) -> str:
    span = seconds(samples)
    return f"{span * 1000:.0f} ms" if span < 1 else f"{span:.1f} s"


def quote(text: str, around: str = "") -> str:
    """The text in quotation marks, shortened so as to keep the words `around`."""
    text = " ".join(text.split())
    if (end := text.find(around) + len(around)) > LONGEST_QUOTE - len("..."):
        text = "..." + text[end - LONGEST_QUOTE * 2 // 3 :].partition(" ")[2]
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE].rsplit(" ", 1)[0] + "..."
    return f'"{text.removesuffix(".") if not text.endswith("...") else text}"'


def signature(request: ToolRequested) -> str:
    """The write in short, as `tool(values)`: its amounts if it has any, or else its record."""
    if request.write is None:
        return request.tool
    details = request.write.details
    amounts = [detail for detail in details if detail.kind == "number" and detail.units and detail.required]
    shown = amounts or [detail for detail in details if identifies(detail)][:1] or details
    return f"{request.write.tool}({', '.join(written(detail) for detail in shown[:_MOST_VALUES])})"


def named(detail: Detail) -> str:
    return f"the {detail.name.replace('_', ' ').replace(' id', ' ID')} ({written(detail)})"


def concern(
    kind: Kind, sentence: str, *events: Event | None, sure: bool = True, doubt: Doubt | None = None
) -> Concern:
    evidence = [event for event in events if event]
    end = max(getattr(event, "end", event.at) for event in evidence)
    finding = Finding(
        kind,
        sentence,
        tuple(dict.fromkeys(event.seq for event in sorted(evidence, key=lambda event: event.at))),
        round(seconds(min(event.at for event in evidence)), 2),
        round(seconds(end), 2),
        doubt=None if sure else doubt,
    )
    return Concern(finding, sure)
