"""What a model is told when it reads turns."""

import json
from collections.abc import Sequence
from pathlib import Path

from voicebench.language.reading import Subjects, Turn
from voicebench.llm.replies import Message

# Stored readings are keyed by this, so raise it when a change to the instructions could change a reading.
VERSION = 1

_MOST_PHRASES = 6
_INSTRUCTIONS = Path(__file__).with_name("instructions.txt").read_text(encoding="utf-8").strip()


def messages(turns: Sequence[Turn], history: Sequence[Turn], subjects: Subjects) -> list[Message]:
    """The prompt for reading these turns, which are numbered on from the history."""
    lines = [_line(turn) for turn in history]
    lines += [_line(turn, number) for number, turn in enumerate(turns, len(history) + 1)]
    return [{"role": "system", "content": _system(subjects)}, {"role": "user", "content": "\n".join(lines)}]


def _system(subjects: Subjects) -> str:
    writes = {write.tool: ", ".join(_distinct(write.action)) for write in subjects.writes}
    lists = (
        ("Writes", writes),
        ("The caller's own steps, as the `tool` of an instruct", subjects.steps),
        (
            "More slots, for values and for `asks_for`, the list of what a move asks to be told",
            subjects.slots,
        ),
    )
    parts = [
        "\n".join((f"{title}:", *(f"- {name}: {meaning}".rstrip(": ") for name, meaning in named.items())))
        for title, named in lists
        if named
    ]
    return "\n\n".join(filter(None, (_INSTRUCTIONS, *parts, subjects.guidance)))


def _distinct(phrases: Sequence[str]) -> list[str]:
    """A few of a write's phrases with different last words, since many are near copies."""
    kept: list[str] = []
    for phrase in phrases:
        if phrase.rpartition(" ")[2] not in " ".join(kept).split():
            kept.append(phrase)
    return kept[:_MOST_PHRASES]


def _line(turn: Turn, number: int | None = None) -> str:
    return json.dumps(({"turn": number} if number else {}) | {turn.speaker: turn.text}, ensure_ascii=False)
