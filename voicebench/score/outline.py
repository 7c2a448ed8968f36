"""A card without its evidence, for summing up thousands of calls in little memory."""

import sys
from dataclasses import replace
from functools import lru_cache
from typing import Any

from voicebench.score.asr import HeardPair, Hearing
from voicebench.score.card import Card
from voicebench.score.knowledge import QUESTIONS, Answer
from voicebench.score.outcome import Outcome
from voicebench.score.turn_taking import TurnTaking


def outline(card: Card) -> Card:
    """Every pooled figure comes out as from the whole card. Causes and findings keep their sentences."""
    outcome, knowledge = card.outcome, card.knowledge
    if knowledge:
        answers: dict[str, Any] = {
            name: _shared(Answer(getattr(knowledge, name).answer)) for name in QUESTIONS
        }
        knowledge = replace(knowledge, **answers)
    return replace(
        card,
        traits=_interned(card.traits),
        versions=_interned(card.versions),
        occurrences=_interned(card.occurrences),
        outcome=outcome and _shared_outcome(outcome.passed, outcome.our_verdict, outcome.unjudged),
        audit=card.audit and replace(card.audit, writes=()),
        turn_taking=card.turn_taking and _untimed(card.turn_taking),
        hearing=card.hearing and _totalled(card.hearing),
        knowledge=knowledge,
        rules_rest_on=(),
        caller_errors=tuple(_shared(replace(e, at=0, seq=0, wall=0, detail="")) for e in card.caller_errors),
        extra={name: value for name, value in card.extra.items() if type(value) in (int, float)},
    )


@lru_cache(maxsize=4096)
def _shared(value: Any) -> Any:
    """One object for all equal values."""
    return value


@lru_cache
def _shared_outcome(passed: bool, our_verdict: bool, unjudged: int) -> Outcome:
    return Outcome(passed, our_verdict, unjudged=unjudged)


def _interned(fields: dict[str, Any]) -> dict[str, Any]:
    return {
        sys.intern(key): sys.intern(value) if type(value) is str else value for key, value in fields.items()
    }


def _untimed(timing: TurnTaking) -> TurnTaking:
    def bare(moments: tuple[Any, ...], **more: object) -> tuple[Any, ...]:
        return tuple(_shared(replace(moment, at=0, end=0, evidence=(), **more)) for moment in moments)

    return replace(
        timing,
        responses=bare(timing.responses),
        barge_ins=bare(timing.barge_ins),
        agent_interruptions=bare(timing.agent_interruptions),
        distractions=bare(timing.distractions),
        dead_air=bare(timing.dead_air),
        numbers=bare(timing.numbers, text=""),
        answers=bare(timing.answers),
    )


def _totalled(hearing: Hearing) -> Hearing:
    pairs = hearing.pairs
    total = HeardPair(
        utterances=(),
        reports=(),
        said="",
        heard="",
        words=sum(pair.words for pair in pairs),
        errors=sum(pair.errors for pair in pairs),
        entities=("",) * sum(len(pair.entities) for pair in pairs),
        entities_missed=("",) * sum(len(pair.entities_missed) for pair in pairs),
        material=any(pair.material for pair in pairs),
    )
    return replace(hearing, pairs=(total,))
