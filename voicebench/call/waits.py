"""Quiet that is no fault of the agent's: the caller is away, on hold or running late."""

from collections.abc import Callable
from random import Random
from typing import get_args

from voicebench.audio.profiles import CallerHabits
from voicebench.caller.brain import AgentTurn, CallerTurn
from voicebench.caller.floor import Floor
from voicebench.caller.waiting import HoldNotice, hold_in, with_news
from voicebench.log.events import Absence, CallerAway, Event, FellBehind, OnHold
from voicebench.log.seeds import derive_seed
from voicebench.log.time import Samples, from_seconds, ms

_HANG_ON = (
    "Hang on a second, please.",
    "Could you hold on a moment?",
    "Just a moment, I need to find something.",
)
_MOST_ABSENCES = 3  # in a call
_OVERRUN = 2  # a hold may last this many times as long as was announced
_NOTICEABLE_LAG = ms(250)
_SLOW_MODEL = ms(2000)


class Absences:
    """The caller leaves a question unanswered for a while, and answers it on coming back."""

    def __init__(
        self, habits: CallerHabits, seed: int, floor: Floor, record: Callable[[Event], None]
    ) -> None:
        self._habits, self._seed, self._floor, self._record = habits, seed, floor, record
        self._questions = self._count = 0
        self._away: CallerAway | None = None
        self.unanswered: AgentTurn | None = None

    def draw(self, turn: AgentTurn) -> CallerTurn | None:
        if turn.cut or not turn.text.endswith("?") or self._count >= _MOST_ABSENCES:
            return None
        self._questions += 1
        for kind in get_args(Absence):
            rng = Random(derive_seed(self._seed, kind, self._questions))
            if rng.random() < getattr(self._habits, kind):
                self._count += 1
                away = ms(getattr(self._habits, f"{kind}_ms"))
                return CallerTurn(rng.choice(_HANG_ON) if kind == "hang_on" else "", "repair", away=away)
        return None

    def leave(self, caller_turn: CallerTurn, now: Samples) -> None:
        kind: Absence = "hang_on" if caller_turn.text else "go_quiet"
        self._away = CallerAway(at=now, end=now + caller_turn.away, kind=kind)

    def is_away(self, now: Samples) -> bool:
        if self._away and now >= self._away.end:
            self.close(now)
        return self._away is not None

    def resume(self, turn: AgentTurn) -> AgentTurn:
        unanswered, self.unanswered = self.unanswered, None
        return with_news(unanswered, turn) if unanswered else turn

    def close(self, now: Samples) -> None:
        if away := self._away:
            self._away = None
            self._floor.excuse(away.at, now)
            self._record(CallerAway(at=away.at, end=now, kind=away.kind))


class Holds:
    """The limit is on all the holds in a row, so that an agent cannot renew one for ever."""

    def __init__(self, limit: Samples, floor: Floor, record: Callable[[Event], None]) -> None:
        self._limit, self._floor, self._record = limit, floor, record
        self._span: tuple[Samples, Samples] | None = None
        self._spent: Samples = 0

    def notice_in(self, text: str) -> HoldNotice | None:
        """The hold that this turn announces, if the caller has the patience left for it."""
        notice = hold_in(text) if self._limit else None
        if notice is None:
            self._spent = 0
        return notice if self._spent < self._limit else None

    def begin(self, notice: HoldNotice, at: Samples) -> None:
        left = self._limit - self._spent
        length = min(left, from_seconds(_OVERRUN * notice.seconds)) if notice.seconds else left
        self._span = (at, at + length)

    def is_on(self, now: Samples) -> bool:
        if self._span and now >= self._span[1]:
            self.close(now)
        return self._span is not None

    def close(self, now: Samples) -> None:
        span, self._span = self._span, None
        if span and now > span[0]:
            self._spent += now - span[0]
            self._floor.excuse(span[0], now)
            self._record(OnHold(at=span[0], end=now))


class OwnDelays:
    """Logs the time that an overloaded machine costs a call on the real clock.

    Within `--max-lateness-ms` such a call is still scored, so this time must not pass for the agent's.
    """

    def __init__(self, now: Callable[[], Samples], record: Callable[[Event], None]) -> None:
        self._now, self._record = now, record
        self._lag: Samples = 0  # that is allowed for already
        self._excused_until: Samples = 0
        self._model_since: Samples | None = None

    def frame(self, start: Samples, *, speaking: bool, awaits_model: bool) -> None:
        lag = self._now() - start
        # The agent can answer only once the end of the turn has left, however late that is.
        self._lag = 0 if speaking else min(self._lag, lag)
        if not speaking and lag - self._lag > _NOTICEABLE_LAG:
            at, self._excused_until = max(start + self._lag, self._excused_until), start + lag
            self._lag = lag
            self._record(FellBehind(at=at, end=self._excused_until, side="agent"))
        if awaits_model and self._model_since is None:
            self._model_since = start
        elif not awaits_model and self._model_since is not None:
            since, self._model_since = max(self._model_since, self._excused_until), None
            if start - since > _SLOW_MODEL:
                self._record(FellBehind(at=since, end=start, side="caller"))
