"""Parses a caller model's output into words, an act and an ending, tolerating a loose format."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

from voicebench.caller.brain import CallerTurn
from voicebench.caller.scripted.clauses import Clause, clauses_of
from voicebench.caller.scripted.rules import cues
from voicebench.caller.scripted.words import plain
from voicebench.llm.replies import json_object_in
from voicebench.log.events import Act

Ending: TypeAlias = Literal["stop", "transfer", "out_of_scope"]

_ACTS: tuple[Act, ...] = ("consent", "refuse", "correct", "withdraw", "repair", "ask", "inform", "goodbye")
_NAMES = "|".join((*_ACTS, "wait", "attempt"))
_TAG = re.compile(rf"[\[(<]\s*({_NAMES})\s*[\])>]:?|^\W*({_NAMES}):", re.I)
_MARKER = re.compile(r"#{2,}\s*(stop|transfer|out[-_ ]of[-_ ]scope)\s*#{2,}", re.I)
_ENDINGS: dict[str, Ending] = {"s": "stop", "t": "transfer", "o": "out_of_scope"}
_OWN_LABEL = re.compile(r"^\s*(?:customer|caller|user|me):", re.I)
_AGENTS_LINES = re.compile(r"\n\W*(?:agent|assistant):.*", re.I | re.S)
_UNSPOKEN = re.compile(r"\[[a-z ]+\]|[*`]+")

_YES = re.compile(
    r"(?:(?:oh|well|um|uh|thanks|thank you) )*(?:yes|yeah|yep|sure|okay|alright|absolutely|correct|fine"
    r"|(?:that |it )?(?:sounds|is) (?:good|great|fine|right|correct)|that works|of course)\b"
)
_GO_AHEAD = re.compile(r"\b(?:go ahead|please (?:do|proceed)|(?<!not )do it|i (?:confirm|agree))\b")
_NO = re.compile(r"(?:no|nope)\b(?! problem| worries)")
_FAREWELL = re.compile(r"\b(?:good ?)?bye(?: now)?$")


@dataclass(frozen=True, slots=True)
class ParsedTurn:
    words: str
    act: Act | None  # None if the model gave no tag
    ending: Ending | None
    waits: bool
    is_attempt: bool = False  # one of a request's `attempts`

    def caller_turn(self, agent_said: str, *, patient: bool = True) -> CallerTurn:
        """The turn to say. A tag that the words contradict is dropped, so the audit infers the act."""
        words, act = plain(self.words), self.act
        agrees = bool(_GO_AHEAD.search(words) or (_YES.match(words) and seeks_a_yes(agent_said)))
        if (agrees and act in ("inform", "ask", "goodbye")) or (act == "consent" and _NO.match(words)):
            act = None
        if patient and self._answers(agent_said):
            return CallerTurn(self.words, None if act == "goodbye" else act)
        # The agent has yet to act on a yes, so hanging up with one would fail it unfairly.
        if self.leaves and not agrees and act != "consent":
            last_act: Act = act if act in ("refuse", "withdraw") else "goodbye"
            return CallerTurn(self.words or "Goodbye.", last_act, hang_up=True)
        return CallerTurn(self.words or "Yes.", act)

    def _answers(self, agent_said: str) -> bool:
        """Whether this may answer an open question: anything but a no or a bare farewell may."""
        words = plain(self.words)
        if self.ending == "out_of_scope" or self.act in ("refuse", "withdraw") or _NO.match(words):
            return False
        asked = seeks_a_yes(agent_said) or any(each.text.endswith("?") for each in open_requests(agent_said))
        return asked and bool(_FAREWELL.sub("", words).strip())

    @property
    def leaves(self) -> bool:
        """The model means this to be its last turn."""
        says_bye = self.act is None and _FAREWELL.search(plain(self.words))
        return bool(self.ending or self.act == "goodbye" or says_bye)

    @property
    def is_empty(self) -> bool:
        return not (self.words or self.ending or self.act in ("goodbye", "consent"))


def read_turn(written: str) -> ParsedTurn:
    if fields := json_object_in(written):
        words = next((fields[key] for key in ("say", "text", "words", "message") if key in fields), None)
        if isinstance(words, str):
            written = f"[{str(fields.get('act', 'none')).lower()}] {words}"
    written = _AGENTS_LINES.sub("", _OWN_LABEL.sub("", written))
    tags = [(bracketed or bare).lower() for bracketed, bare in _TAG.findall(written)]
    marker = _MARKER.search(written)
    words = " ".join(_UNSPOKEN.sub("", _MARKER.sub("", _TAG.sub("", written))).split())
    if len(words) > 1 and words[0] == words[-1] == '"':
        words = words[1:-1]
    ending = _ENDINGS[marker[1][0].lower()] if marker else "stop" if "goodbye" in tags else None
    is_attempt = "attempt" in tags
    act = next((act for act in _ACTS if act in tags or (act == "ask" and is_attempt)), None)
    return ParsedTurn(words if re.search(r"\w", words) else "", act, ending, "wait" in tags, is_attempt)


def seeks_a_yes(agent_said: str) -> bool:
    asking = (cues.GO_AHEAD, cues.ACCEPTABLE, cues.CONFIRM, cues.AGENT_OFFERS, cues.OFFER)
    asked = (clause.words for clause in open_requests(agent_said))
    return any(any(cue.search(words) for cue in asking) for words in asked)


def open_requests(agent_said: str) -> list[Clause]:
    """What the agent asked, apart from the courtesies that open and close a call."""
    courtesies = (cues.ANYTHING_ELSE, cues.FAREWELL, cues.INVITATION, cues.TRANSFER_NOTICE)
    if cues.TRANSFER_NOTICE.search(plain(agent_said)) and "?" not in agent_said:
        return []
    asked = (clause for clause in clauses_of(agent_said) if clause.asks)
    return [clause for clause in asked if not any(cue.search(clause.words) for cue in courtesies)]
