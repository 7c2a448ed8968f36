"""Gathers a bot's reply in a text call. RTVI has no message for the end of a turn. No I/O."""

import re

from voicebench.connect.pipecat.rtvi import BotMessage, joined

# Seconds without a message, after which a bot that has no work under way is done.
SETTLED = 0.4
FOLLOW_UP = 3.0  # before a greeting, and after a function call, which need not run the model again

_BEGINS = {"bot-llm-started": "llm", "bot-tts-started": "tts", "bot-started-speaking": "speech"}
_ENDS = {"bot-llm-stopped": "llm", "bot-tts-stopped": "tts", "bot-stopped-speaking": "speech"}


def is_progress(kind: str) -> bool:
    """Metrics and audio levels may go on for ever."""
    return kind.startswith(("bot-", "llm-")) and kind != "bot-audio-level"


class WrittenReply:
    def __init__(self, *, is_due: bool) -> None:
        """A reply `is_due` unless it is the greeting, which a bot may do without."""
        self._working = {"reply"} if is_due else set()
        self._follow_up = True
        self._runs: list[tuple[bool, list[str]]] = []  # whether it was spoken, and its pieces

    @property
    def patience(self) -> float | None:
        """How long to wait for the next message. None is without limit."""
        return None if self._working else FOLLOW_UP if self._follow_up else SETTLED

    def add(self, message: BotMessage) -> None:
        kind = message.kind
        if kind in _BEGINS:
            self._working = self._working - {"reply"} | {_BEGINS[kind]}
            if kind != "bot-tts-started":
                self._runs.append((kind == "bot-started-speaking", []))
            self._follow_up |= kind == "bot-llm-started"  # a run without text called a function
        elif kind in _ENDS:
            self._working.discard(_ENDS[kind])
        elif kind in ("bot-llm-text", "bot-tts-text") and message.text:
            self._run(spoken=kind == "bot-tts-text").append(message.text)
            self._follow_up &= kind == "bot-tts-text" and any(not spoken for spoken, _ in self._runs)
        elif kind.startswith("llm-function-call-"):
            self._follow_up, call = True, f"call {message.data.get('tool_call_id')}"
            if kind.endswith("in-progress"):
                self._working.add(call)
            elif kind.endswith("stopped"):
                self._working.discard(call)
        elif kind == "bot-interrupted":
            self._working &= {"reply"}

    def text(self) -> str:
        """The model's text, and any fixed sentences that the bot spoke beside it."""
        written = _letters("".join(piece for spoken, run in self._runs if not spoken for piece in run))
        parts = []
        for spoken, run in self._runs:
            if spoken:
                sentences = re.split(r"(?<=[.?!]) ", joined(run))
                parts += [sentence for sentence in sentences if _letters(sentence) not in written]
            else:
                parts.append("".join(run).strip())
        return " ".join(filter(None, parts))

    def _run(self, *, spoken: bool) -> list[str]:
        if not any(was_spoken == spoken for was_spoken, _ in self._runs):
            self._runs.append((spoken, []))
        self._working.discard("reply")
        return [run for was_spoken, run in self._runs if was_spoken == spoken][-1]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
