"""A chat model as the reader. It gives acts, roles and quotations; the values are parsed here."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import BaseModel, Field, JsonValue, ValidationError

from voicebench.language import prompt
from voicebench.language.quotes import Quotes
from voicebench.language.reading import OTHER, Mention, Move, MoveAct, Reading, Role, Subjects, Turn
from voicebench.language.values.typed import Span, Words
from voicebench.llm.chat import Chat
from voicebench.llm.replies import json_object_in


class _Marked(BaseModel):
    """A move as the model writes it."""

    act: MoveAct
    at: str | None = None
    tool: str | None = None
    negated: bool = False
    conditional: bool = False
    sure: bool = True
    values: list[tuple[str, Role] | tuple[str, Role, str | None]] = []
    asks_for: list[str] = []
    picks: list[str] = []


class _MarkedTurn(BaseModel):
    moves: Annotated[list[_Marked], Field(min_length=1)]


class ChatReader:
    def __init__(self, chat: Chat) -> None:
        self._chat = chat

    async def read(
        self, turns: Sequence[Turn], history: Sequence[Turn], subjects: Subjects
    ) -> list[Reading | None]:
        """One request for all the turns. Raises `ModelError`."""
        answers = await self.mark(turns, history, subjects)
        return [
            reading_from(answer, turn.text, subjects) for answer, turn in zip(answers, turns, strict=True)
        ]

    async def mark(
        self, turns: Sequence[Turn], history: Sequence[Turn], subjects: Subjects
    ) -> list[JsonValue]:
        """The model's answer for each turn, fit to be stored and given to `reading_from`."""
        reply = await self._chat.ask(prompt.messages(turns, history, subjects))
        answers = json_object_in(reply.text) or {}
        return [_tidied(answers.get(str(number))) for number, _ in enumerate(turns, len(history) + 1)]


def _tidied(answer: object) -> JsonValue:
    """The model's answer without unknown keys, or None if it has the wrong shape."""
    try:
        marked = _MarkedTurn.model_validate({"moves": answer}).moves
        return [each.model_dump(mode="json", exclude_defaults=True) for each in marked]
    except ValueError:
        return None


def reading_from(answer: object, text: str, subjects: Subjects) -> Reading | None:
    """The reading, or None if the answer is malformed or quotes a move that is not in the text.

    Such a move is not just dropped, since it may be a claim of success.
    """
    try:
        marked = _MarkedTurn.model_validate({"moves": answer}).moves
    except ValidationError:
        return None
    words = Words(text)
    quotes = Quotes(words.tokens)
    tools = {OTHER, *subjects.steps, *(write.tool for write in subjects.writes)}
    starts = _starts(marked, quotes)
    if starts is None or not words.tokens or any(each.tool and each.tool not in tools for each in marked):
        return None
    moves = []
    for start, each in sorted(zip(starts, marked, strict=True), key=lambda pair: pair[0]):
        span = Span(start, min((later for later in starts if later > start), default=len(words.tokens)) - 1)
        mentions = tuple(_mentions(each, span, words, quotes))
        moves.append(
            Move(
                span,
                each.act,
                each.tool or None,
                each.negated,
                each.conditional,
                mentions,
                asks_for=tuple(each.asks_for),
                picks=tuple(each.picks),
                sure=each.sure,
            )
        )
    return Reading(tuple(moves))


def _starts(marked: Sequence[_Marked], quotes: Quotes) -> list[int] | None:
    starts: list[int] = []
    for each in marked:
        since = starts[-1] if starts else 0
        if not starts or not each.at:
            starts.append(since)
        elif span := quotes.find(each.at, since) or quotes.find(each.at):
            # The first move takes in any greeting before it, and so does one that shares its words.
            starts.append(0 if each.at == marked[0].at else span.first)
        else:
            return None
    return starts


def _mentions(marked: _Marked, move: Span, words: Words, quotes: Quotes) -> Iterator[Mention]:
    """The move's values. One whose quotation is not in the turn is dropped."""
    since = move.first
    for quote, role, *slot in marked.values:
        span = quotes.find(quote, since, move.last) or quotes.find(quote, move.first) or quotes.find(quote)
        if span:
            since = span.last + 1
            yield Mention(span, words.value(span), role, slot[0] if slot else None)
