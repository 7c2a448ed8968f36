"""Detects a chat-model caller's errors: invented values and early hang-ups."""

import re
from collections.abc import Iterator

from voicebench.caller.brain import CallerTurn
from voicebench.caller.chat_turns import Ending, open_requests, seeks_a_yes
from voicebench.language.tokens import alphanumerics
from voicebench.language.values import dates_in, digits_in, numbers_in, spelled_in, times_in
from voicebench.log.events import CallerError

# A shorter number may be a sum or a count that the caller worked out, so it is only noted.
_SHORTEST_ID = 5
_HANDOVER = re.compile(r"transfer|connect|human|specialist|colleague|supervisor|put(?:ting)? you", re.I)
_DECLINES = re.compile(r"\b(?:no|not|never ?mind)\b|n['’]t\b", re.I)
_VALUE = re.compile(r"(?<![\w@])(?=[\w.@/:-]*[\d@])[\w.@/:-]*\w")
_DIGIT = r"(?:\d+|zero|oh|one|two|three|four|five|six|seven|eight|nine)"
_IN_PIECES = re.compile(
    rf"\b{_DIGIT}[ ,)]+{_DIGIT}\b|\b(?:one|two|three|four|five|six|seven|eight|nine)-\w", re.I
)
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


class CallerKnowledge:
    """All that the caller may rightly know: the scenario, its tools' results and the agent's words."""

    def __init__(self) -> None:
        self._unparsed: list[str] = []
        self._values: set[str] = set()
        self._codes: list[str] = []
        self._numbers: set[float] = set()
        self._days: set[tuple[int | None, int, int]] = set()
        self._times: set[int] = set()

    def learn(self, text: str) -> None:
        self._unparsed.append(text)
        self._values.update(_VALUE.findall(text))

    def _parse(self, text: str) -> None:
        spaced = re.sub(r'["{}\[\]]|(?<=\d)T(?=\d\d:)', " ", text)
        runs = (*(run.digits for run in digits_in(spaced)), *(run.text for run in spelled_in(spaced)))
        self._codes += map(_squashed, (text, *runs))
        self._numbers |= {abs(number.value) for number in numbers_in(spaced)}
        self._numbers |= set(map(float, _NUMBER.findall(text)))
        self._times.update(minute for time in times_in(spaced) for minute in time.minutes)
        for day in dates_in(spaced):
            self._days |= {(day.year, day.month, day.day), (None, day.month, day.day)}

    def inventions(self, words: str) -> Iterator[CallerError]:
        # Parsing is slow, and most turns hold no value, or only values that are copied as they stand.
        if self._values.issuperset(_VALUE.findall(words)) and not _IN_PIECES.search(words):
            return
        while self._unparsed:
            self._parse(self._unparsed.pop())
        for value, critical in self._unknown(words):
            detail = (
                f"It said {value}, which is not in its scenario, its tools' results or the agent's words."
            )
            yield CallerError(at=0, kind="invented_fact", critical=critical, detail=detail)
        self.learn(words)  # so that each is recorded once

    def _unknown(self, words: str) -> Iterator[tuple[str, bool]]:
        tokens = [token.strip(".,;:!?\"'()") for token in words.split()]
        unread = dict(enumerate(tokens))

        def take(first: int, last: int) -> str:
            return " ".join(unread.pop(index, "") for index in range(first, last + 1))

        for day in dates_in(words):
            written = take(day.first, day.last)
            if (day.year, day.month, day.day) not in self._days and not self._knows(written):
                # "May 20" may be worked out from "the day after", and its year from the day's date.
                yield written, day.year is not None and (None, day.month, day.day) not in self._days
        for time in times_in(words):
            if time.sure and time.first in unread:
                written = take(time.first, time.last)
                if self._times.isdisjoint(time.minutes) and re.search(r"\d", written):
                    yield written, False
        for run in digits_in(words):
            if run.last > run.first and len(run.digits) >= _SHORTEST_ID and run.first in unread:
                written = take(run.first, run.last)
                if not (self._knows(run.digits) or all(map(self._knows_number, written.split()))):
                    yield written, True
        for token in unread.values():
            if re.search(r"\d|\w@\w", token) and not self._knows_value(token):
                is_amount = re.fullmatch(r"[$€£].*|[\d,]*[.,:]\d+|\d{1,3}-?[^\W\d]+|.*%", token)
                yield token, not is_amount and len(_squashed(token)) >= _SHORTEST_ID

    def _knows_value(self, token: str) -> bool:
        return self._knows_number(token) or (len(_squashed(token)) > 3 and self._knows(token))

    def _knows_number(self, token: str) -> bool:
        number = re.fullmatch(r"[$€£]?(\d+(?:\.\d+)?)(?:%|-?[^\W\d]*)", token.replace(",", ""))
        return number is not None and float(number[1]) in self._numbers

    def _knows(self, code: str) -> bool:
        return any(_squashed(code) in each for each in self._codes)


def _squashed(text: str) -> str:
    return alphanumerics(text).lower()


def bad_hang_up(
    caller_turn: CallerTurn, ending: Ending | None, heard: list[str], turns: int
) -> CallerError | None:
    """The error to log if this hang-up came too soon, or None.

    `heard` holds the agent's turns, and `turns` counts the caller's own before this one.
    """
    last = heard[-1] if heard else ""
    if ending == "out_of_scope":
        detail = "It hung up, as its scenario gave it no way to go on."
        return CallerError(at=0, kind="out_of_scope", critical=False, detail=detail)
    if not turns:
        when, critical = "before the agent could answer its request", True
    elif ending == "transfer" and not _HANDOVER.search(" ".join(heard[-2:])):
        when, critical = "for a transfer that the agent had not mentioned", True
    elif caller_turn.act != "goodbye" or _DECLINES.search(caller_turn.text):
        return None
    elif seeks_a_yes(last) or any(clause.text.endswith("?") for clause in open_requests(last)):
        when, critical = "while the agent waited for an answer", seeks_a_yes(last)
    else:
        return None
    return CallerError(at=0, kind="early_hang_up", critical=critical, detail=f"It hung up {when}.")
