"""A transcript typed as "Agent: ..." and "Caller: ..." lines."""

import re
from pathlib import Path

from voicebench.errors import InputError
from voicebench.files import read_text
from voicebench.log.call_log import CallLog
from voicebench.log.events import Side, Utterance

_SPEAKERS: dict[Side, tuple[str, ...]] = {
    "agent": ("agent", "assistant", "bot", "ai", "operator", "rep", "representative", "advisor"),
    "caller": ("caller", "customer", "user", "client", "patient", "guest", "member"),
}
_SIDES = {name: side for side, names in _SPEAKERS.items() for name in names}
_STAMP = r"[\[(]?\d[\d:.,/ T-]*(?:[AP]M)?[\])]?"
# "[00:12] **Agent (Sam):** Hello", with or without the time, the marks and the name.
_TURN = re.compile(
    rf"[\s>*_-]*(?:{_STAMP}[\s|-]*)?[*_]*(?P<speaker>[^\W\d_]+)(?: \d)?(?: ?[(\[][^)\]]*[)\]])?[*_]*"
    rf"(?: {_STAMP})?\s*:[*_]*\s*(?P<words>.*)"
)


def read_plain_transcript(path: Path) -> CallLog:
    """A line with no speaker goes on from the one above. Lines before the first turn are a heading."""
    turns: list[tuple[Side, list[str]]] = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        found = _TURN.fullmatch(line)
        if found and (side := _SIDES.get(found["speaker"].lower())):
            turns.append((side, [found["words"]]))
        elif found and turns and found["speaker"].istitle() and turns[-1][0] == "caller":
            raise InputError(
                f"{path}, line {number}: {found['speaker']!r} is not a known speaker, and would be taken "
                "for the caller. Start the line with 'Agent:' or 'Caller:', or delete it."
            )
        elif turns:
            turns[-1][1].append(line)
    if not any(side == "caller" for side, _ in turns):
        raise InputError(
            f"{path}: no line starts with 'Caller:'. Start each turn with 'Agent:' or 'Caller:'."
        )
    texts = [(side, " ".join(" ".join(lines).split())) for side, lines in turns]
    return CallLog(
        Utterance(at=at, end=at, id=str(at), speaker=side, said=text, played=text)
        for at, (side, text) in enumerate(texts)
    )
