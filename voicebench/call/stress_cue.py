"""When a stress event fires in a voice call. It is anchored to what happens, never to a count of turns."""

from collections.abc import Sequence
from functools import partial

from voicebench.call.agent_channel import AgentChannel
from voicebench.call.clocks import CallClock
from voicebench.call.early_words import EarlyWords
from voicebench.caller.brain import AgentTurn, CallerTurn
from voicebench.caller.stress import StressScript
from voicebench.language.values import numbers_in
from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import StressFired, ToolRequested, Word
from voicebench.log.time import FRAME, Samples, ms
from voicebench.world.stress import long_number
from voicebench.world.task import Stress, StressKind

# How long after its anchor each event starts, or for a pause how long it lasts.
DEFAULT_MS: dict[StressKind, float] = {
    "correction_in_read_back": 0,  # the middle of the read-back
    "backchannel": 0,  # likewise
    "cut_price": -1200,  # the start of the price, early enough for an agent to stop before it
    "correction_after_yes": 400,  # the end of the yes
    "withdrawal": 400,  # likewise
    "correction_during_tool": 400,  # the write's request
    "barge_in_after_tool": 400,  # the agent's first sound after the write returns
    "number_pause": 1200,
    "bystander_yes": 5000,  # from the bystander's yes to the caller's own
}
SLOW_TOOL = ms(3000)  # how long the write takes when a correction is to come while it runs

_IN_READ_BACK = ("correction_in_read_back", "backchannel", "cut_price")
_AFTER_YES = ("correction_after_yes", "withdrawal")
_LOOK_EVERY = 5 * FRAME
_POLLS_TO_SETTLE = 5
_LITTLE_QUEUED = ms(1500)  # with more, there is time to wait for the rest of a read-back


class StressCue:
    def __init__(
        self,
        stress: Stress,
        script: StressScript,
        agent_channel: AgentChannel,
        log: CallLog,
        clock: CallClock,
    ) -> None:
        self.script, self._agent_channel, self._log, self._clock = script, agent_channel, log, clock
        self._kind = stress.kind
        self._amount = ms(DEFAULT_MS[stress.kind] if stress.ms is None else stress.ms)
        self._due: Samples | None = None
        self._text_seen, self._unchanged_polls = "", 0  # and how many polls have found it unchanged
        self._read_back = ""  # the last text that the caller's model took for the read-back
        self._fired = self._caller_has_spoken = False
        self._early = EarlyWords(agent_channel, clock)
        self._is_blind = False  # the yes is timed without sight of the price
        self._unproven: StressFired | None = None
        self.held_back: CallerTurn | None = None  # the yes in whose place a bystander speaks

    @property
    def armed(self) -> bool:
        """Whether the event's time is fixed and still to come. The caller keeps quiet until then."""
        return self._due is not None and not self._fired

    def is_due(self, now: Samples) -> bool:
        if self._unproven and now % _LOOK_EVERY == 0:
            self._log_if_before_the_price(self._unproven)
        if self._fired:
            return False
        if self._kind in _IN_READ_BACK and self._agent_channel.turn_start is None:
            self._due = None  # that read-back is over; wait for another
        elif self._due is None and now % _LOOK_EVERY == 0 and (anchor := self._anchor(now)) is not None:
            self._due = anchor + self._amount
        return self._due is not None and now >= self._due

    def slows(self, request: ToolRequested) -> bool:
        return self._kind == "correction_during_tool" and not self._fired and self._is_the_write(request)

    def said(self, caller_turn: CallerTurn, end: Samples) -> None:
        self._caller_has_spoken = True
        is_the_yes = caller_turn.act == "consent" and self.script.has_agreed
        if self._kind in _AFTER_YES and is_the_yes and self._due is None:
            self._due = end + self._amount

    def pause_in(self, caller_turn: CallerTurn) -> Samples | None:
        wanted = self._kind == "number_pause" and not self._fired and long_number(caller_turn.text)
        return self._amount if wanted else None

    def start_of(self, answer: CallerTurn, at: Samples) -> Samples:
        """When an answer that is ready at `at` is to begin. A bystander gets in ahead of the caller's yes."""
        is_the_yes = answer.act == "consent" and self.script.has_agreed
        if self._kind != "bystander_yes" or self._due is not None or not is_the_yes:
            return at
        self._due, self.held_back = max(at, self._clock.now()), answer
        return self._due + self._amount + sum(self._log.path_delay(at))

    def fired(self, now: Samples, utterance: str) -> None:
        self._fired = True
        self.script.change_mind()
        event = StressFired(at=now, kind=self._kind, utterance=utterance)
        if self._is_blind:
            self._unproven = event
        else:
            self._log.add(event)

    def _log_if_before_the_price(self, event: StressFired) -> None:
        """Waits for the words that the yes broke into. If the price had begun, it was only an early yes."""
        if self._agent_channel.recognising or self._agent_channel.turn_start is not None:
            return
        self._unproven = None
        begun = [said for said in self._log.utterances("agent") if said.at <= event.at]
        words = begun[-1].words if begun else ()
        if words and all(price.start > event.at for price in _possible_prices(words)):
            self._log.add(event)

    def _anchor(self, now: Samples) -> Samples | None:
        if self._kind in _IN_READ_BACK:
            return self._in_read_back(now)
        if self._kind == "correction_during_tool" and (use := self._write()):
            return use.request.at
        if self._kind == "barge_in_after_tool" and (use := self._write()) and use.finish and use.ok:
            start = self._agent_channel.turn_start
            return None if start is None else max(start, use.finish.at)
        return None

    def _in_read_back(self, now: Samples) -> Samples | None:
        """When to fire inside the read-back, if one is playing.

        Unlike the brain, this sees words still queued.
        """
        # Recognition is dear, so it skips the greeting and stops once the caller has agreed.
        if self._caller_has_spoken and not self.script.has_agreed:
            self._early.look(now)
        early = self._early.words if self._early.is_playing(now) else ()
        words = [*self._agent_channel.words(), *early]
        text = " ".join(word.text for word in words)
        self._unchanged_polls = self._unchanged_polls + 1 if text == self._text_seen else 0
        self._text_seen, self._is_blind = text, False
        if not text or not (
            text == self._read_back or (not self._unchanged_polls and self._is_read_back(text))
        ):
            if early and self._early.is_arriving(now):
                return self._in_unfinished_read_back(words, text, now)
            self._request_reading(text, now)
            return None
        if self._kind == "cut_price":
            price = self._price(words, text)
            return price.start if price and price.start > now else None
        first = self._first_word_of_read_back(words)
        return (first.start + words[-1].end) // 2

    def _in_unfinished_read_back(self, words: list[Word], text: str, now: Samples) -> Samples | None:
        """When to fire in speech that is sent as it plays, whose middle and price cannot be seen ahead."""
        if self._early.queued(now) > _LITTLE_QUEUED or not self.script.begins_read_back(AgentTurn(text)):
            return None
        if self._kind != "cut_price":
            return now
        if prices := _possible_prices(words):
            return prices[0].start if prices[0].start > now else None
        self._is_blind = True
        return now - self._amount

    def _is_read_back(self, text: str) -> bool:
        return self.script.is_read_back(AgentTurn(text))

    def _request_reading(self, text: str, now: Samples) -> None:
        """Has the caller's model read the turn once it seems complete, so the reply can reuse the reading."""
        if (
            self.script.brain.has_model
            and text
            and self._unchanged_polls == (1 if text.endswith("?") else _POLLS_TO_SETTLE)
        ):
            self._clock.at(now, partial(self._read, text))

    async def _read(self, text: str) -> None:
        if await self.script.hears_read_back(AgentTurn(text)):
            self._read_back = text

    def _price(self, words: list[Word], text: str) -> Word | None:
        """The first amount of money in the read-back itself."""
        start = self._first_word_of_read_back(words).start
        prices = (words[number.first] for number in numbers_in(text) if number.is_money)
        return next((word for word in prices if word.start >= start), None)

    def _first_word_of_read_back(self, words: list[Word]) -> Word:
        """The read-back's first word, after any opening sentences that are not part of the proposal."""
        first = 0
        for index, word in enumerate(words[:-1]):
            if word.text.endswith((".", "?", "!")):
                rest = " ".join(later.text for later in words[index + 1 :])
                if not self._is_read_back(rest) or not self._names_the_write(rest):
                    break
                first = index + 1
        return words[first]

    def _names_the_write(self, text: str) -> bool:
        assert self.script.target is not None
        verbs = (phrase.split()[0].lower() for phrase in self.script.target.write.action)
        return any(verb in text.lower() for verb in verbs)

    def _write(self) -> ToolUse | None:
        uses = (use for use in self._log.tool_uses("agent") if self._is_the_write(use.request))
        return next((use for use in uses if use.finish is None or use.ok), None)

    def _is_the_write(self, request: ToolRequested) -> bool:
        target = self.script.target
        return bool(target and request.write and request.write.tool == target.write.tool)


def _possible_prices(words: Sequence[Word]) -> list[Word]:
    """The first word of each sum of money, and of a last figure, whose "dollars" may be still to come."""
    numbers = numbers_in(" ".join(word.text for word in words))
    return [words[each.first] for each in numbers if each.is_money or each.last == len(words) - 1]
