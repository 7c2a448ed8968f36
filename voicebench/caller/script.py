"""A caller who says a task's `turns` as they are written.

It cannot adapt, so it watches for signs that it is out of step with the agent. Each is a critical caller
error, which keeps a failure that follows from being blamed on the agent.
"""

from collections.abc import Callable

from voicebench.caller.brain import AgentTurn, Brain, CallerContext, CallerTurn
from voicebench.caller.chat_turns import open_requests, seeks_a_yes
from voicebench.caller.scripted import wording
from voicebench.caller.scripted.clauses import Clause, clauses_of, finished_part
from voicebench.caller.scripted.rules import cues
from voicebench.caller.scripted.words import plain
from voicebench.language.tokens import any_of, tokenise
from voicebench.language.values import digits_in, mentions
from voicebench.log.events import CallerError
from voicebench.log.time import ms
from voicebench.world.task import ScriptedTurn

_ASKS_FOR_DIGITS = any_of(r"number|zip|(?:post(?:al)?|area) code|digits|pin|id|how (?:many|much)")
_YES_OR_NO = any_of(r"^(?:yes|yeah|sure|okay|no(?! \w+ (?:is|was)))")
_MOST_REPEATS = 2
_GOODBYE = CallerTurn("Thank you. Goodbye.", "goodbye", hang_up=True, exact=True)


def brain_for(context: CallerContext, make_brain: Callable[[CallerContext], Brain]) -> Brain:
    """A task's own turns go before `--caller`."""
    return ScriptReader(context) if context.task.turns else make_brain(context)


class ScriptReader:
    def __init__(self, context: CallerContext) -> None:
        self._context, self._turns = context, context.task.turns
        self._next = self._repeats = 0
        self._heard = self._answered = ""  # since the caller's last turn, and before it
        self._paused_before: int | None = None
        self._last: CallerTurn | None = None  # unless that was a repeat or a prompt

    async def reply(self, turn: AgentTurn) -> CallerTurn | None:
        earlier, text = self._heard, finished_part(turn.text) if turn.cut else turn.text
        self._heard = f"{earlier} {text}".strip()
        asked, due = open_requests(text), self._due
        if due and (
            any(mentions(self._heard, each) for each in due.after) if due.after else not _holds(text)
        ):
            if due.pause_ms and self._context.spoken and self._paused_before != self._next:
                self._paused_before, self._heard = self._next, earlier
                return CallerTurn("", None, away=ms(due.pause_ms))
            if not due.after and not _fits(due, asked, text):
                self._error("script_misfit", f"Turn {self._next + 1} of the script does not answer", asked)
            return self._advance()
        if not asked:
            if _closes(text):
                return _GOODBYE
            return None if self._context.spoken else CallerTurn("Okay.", "repair") if _holds(text) else None
        if self._next and (
            cues.NOT_HEARD.search(plain(text)) or plain(asked[-1].text) in plain(self._answered)
        ):
            # An agent that still asks after this has had its answer, so the failure is its own.
            self._repeats, self._heard, self._last = self._repeats + 1, "", None
            return self._as_turn(self._turns[self._next - 1]) if self._repeats <= _MOST_REPEATS else _GOODBYE
        return self._give_up(asked)

    async def break_silence(self) -> CallerTurn:
        if self._due and not (self._next or self._due.after):
            return self._advance()
        if self._heard and not _holds(self._heard) and (self._due is None or self._repeats):
            return _GOODBYE if self._due is None else self._give_up(clauses_of(self._heard))
        self._repeats += bool(self._heard)  # an agent that has spoken gets one prompt to say more
        return CallerTurn(wording.INTO_SILENCE[0], "repair")

    async def interrupt(self, so_far: str) -> CallerTurn | None:
        return None

    def was_cut(self, caller_turn: CallerTurn, played: str) -> None:
        # Said after whatever the agent says next, a yes could agree to something else.
        if self._last and caller_turn.exact and not (played and caller_turn.act == "consent"):
            self._next, self._last = self._next - 1, None
            self._heard = "" if caller_turn.act == "consent" else self._answered

    def likely_sentences(self) -> list[str]:
        return [turn.say for turn in self._turns]

    @property
    def _due(self) -> ScriptedTurn | None:
        return self._turns[self._next] if self._next < len(self._turns) else None

    def _advance(self) -> CallerTurn:
        self._last = self._as_turn(self._turns[self._next])
        self._next, self._repeats = self._next + 1, 0
        self._answered, self._heard = self._heard, ""
        return self._last

    def _as_turn(self, turn: ScriptedTurn) -> CallerTurn:
        spoken = self._context.spoken
        text, keys = (turn.say, turn.keys) if spoken else (f"{turn.say} {turn.keys}".strip(), "")
        return CallerTurn(text, turn.act, hang_up=turn.act == "goodbye", keys=keys, exact=True)

    def _give_up(self, asked: list[Clause]) -> CallerTurn:
        if due := self._due:
            awaited = " or ".join(map(repr, due.after))
            self._error(
                "script_misfit", f"Turn {self._next + 1} of the script waits for {awaited}, not", asked
            )
        else:
            self._error("script_ran_out", "The script has no turn left for", asked)
        return _GOODBYE

    def _error(self, kind: str, lead: str, asked: list[Clause]) -> None:
        detail = f'{lead} "{" ".join(clause.text for clause in asked)}"'
        self._context.record(CallerError(at=0, kind=kind, critical=True, detail=detail))


def _holds(text: str) -> bool:
    clauses = clauses_of(text)
    is_at_work = not clauses or cues.HOLD.search(clauses[-1].words)
    return bool(is_at_work and "?" not in text and not cues.TRANSFER_NOTICE.search(plain(text)))


def _closes(text: str) -> bool:
    endings = (cues.ANYTHING_ELSE, cues.FAREWELL, cues.SIGN_OFF, cues.TRANSFER_NOTICE)
    return any(cue.search(clause.words) for clause in clauses_of(text) for cue in endings)


def _fits(turn: ScriptedTurn, asked: list[Clause], text: str) -> bool:
    """False only if the turn is plainly of the wrong sort for the question."""
    if not asked or turn.act in ("correct", "withdraw", "repair", "ask"):
        return True
    if turn.act == "goodbye":
        return False
    question, words = asked[-1].words, " ".join(tokenise(turn.say))
    is_yes_or_no = turn.act in ("consent", "refuse") or bool(_YES_OR_NO.match(words))
    has_digits = bool(turn.keys or digits_in(turn.say) or any(map(str.isdecimal, turn.say)))
    if cues.GO_AHEAD.search(question):
        return is_yes_or_no or bool(turn.keys) or (turn.act is None and not has_digits)
    if _ASKS_FOR_DIGITS.search(question) and not (digits_in(question) or cues.CORRECT.search(question)):
        return has_digits or turn.act == "refuse"
    if cues.OPEN_QUESTION.search(question) and not seeks_a_yes(text):
        return turn.act != "consent" and not words.startswith("yes")
    return True
