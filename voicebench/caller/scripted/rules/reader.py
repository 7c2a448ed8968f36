"""Reads an agent's turn by rule, clause by clause. It knows the slots' names, but not their values."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from voicebench.caller.scripted import asks
from voicebench.caller.scripted.clauses import located_clauses
from voicebench.caller.scripted.rules import cues
from voicebench.caller.scripted.rules.actions import ActionMatcher
from voicebench.caller.scripted.rules.questions import QuestionActs, is_question
from voicebench.caller.scripted.rules.roles import roles_in
from voicebench.caller.scripted.rules.slots import SlotMatcher
from voicebench.caller.scripted.rules.statements import statement_moves, unnamed_undertaking
from voicebench.caller.scripted.rules.steps import Steps
from voicebench.caller.scripted.words import plain
from voicebench.language.reading import Move, Reading
from voicebench.log.events import Write
from voicebench.world.goal import OwnStep

_SAYS_MORE = re.compile(
    r"\d|\b(?:i|we|you|it|is|are|was|were|has|have|will|got|found|thanks?|match\w*|\w+ed|\w+ing)\b"
)


class CallerRuleReader:
    def __init__(
        self, writes: Sequence[Write], asked_as: Mapping[str, Sequence[str]], steps: Mapping[str, OwnStep]
    ) -> None:
        self._actions, self._slots, self._steps = ActionMatcher(writes), SlotMatcher(asked_as), Steps(steps)

    def read(self, text: str) -> Reading:
        turn = located_clauses(text)
        substantive = [each for each in turn if not cues.PLEASANTRY.match(each.clause.words)]
        moves: list[Move] = []
        for at, (located, mentions) in enumerate(zip(turn, roles_in(turn), strict=True)):
            if is_question(turn, at):
                own = QuestionActs(turn, at, self._actions, self._slots).moves()
            else:
                own = list(
                    statement_moves(
                        located, self._actions, is_last=located in substantive[-1:], ends=at == len(turn) - 1
                    )
                )
            if not any(asks.CHOICE in move.asks_for for move in own):
                own += self._steps.moves(located)
            if not own:
                is_undertaking = cues.UNDERTAKES.search(located.clause.words) and located in substantive
                if is_undertaking and not cues.HARMLESS.search(located.clause.words):
                    own = [unnamed_undertaking(located)]
                else:
                    own = [Move(located.span, "inform" if located in substantive else "backchannel")]
            if own[0].act in ("offer", "report_done") and len(own) == 1:
                mentions = [
                    replace(each, role="option" if own[0].act == "offer" else "current") for each in mentions
                ]
            # Of two mentions of one size, the first counts.
            mentions = [*own[0].mentions, *self._steps.passed_over(located), *mentions]
            moves += [replace(own[0], mentions=tuple(mentions)), *own[1:]]
        if all(move.act in ("inform", "backchannel", "hold") for move in moves):
            moves = [self._as_a_prompt(move, text) for move in moves]
        return Reading(tuple(moves))

    def _as_a_prompt(self, move: Move, text: str) -> Move:
        """Turns a statement that only names a slot into a request for it: "First, your email."."""
        words = plain(" ".join(text.split()[move.span.first : move.span.last + 1]))
        slots = self._slots.named_in(words) if move.act == "inform" and not _SAYS_MORE.search(words) else ()
        is_ours = slots and slots != (asks.UNLISTED,)
        return Move(move.span, "request", asks_for=slots, sure=False) if is_ours else move

    def with_alternatives(self, reading: Reading, text: str) -> Reading:
        """Adds the other writes that a proposal's words could name, since a model picks only one."""
        tokens, moves = text.split(), []
        for move in reading.moves:
            said = (
                plain(" ".join(tokens[move.span.first : move.span.last + 1])) if move.act == "propose" else ""
            )
            named = (action.tools for action in self._actions.ahead_in(said, asks=True))
            alike = [set(tools) for tools in named if move.tool in tools]
            others = set.intersection(*alike) - {move.tool} if alike else set()
            moves.append(replace(move, or_tools=tuple(sorted(others))) if others else move)
        return Reading(tuple(moves))
