"""A call made of separate requests, each a form: gather its values, read them back, write."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from voicebench.reference import phrases
from voicebench.reference.consent import WriteProposal, confirm_and_write
from voicebench.reference.dialogue import MOST_ATTEMPTS, Dialogue

T = TypeVar("T")
Values: TypeAlias = Mapping[str, Any]

_NEW_WISH = r"(like|want|need) to|rather|instead|changed my mind"
_SAME_SUBJECT = r"in that case|(that|the same|this) (\w+ )?(order|reservation|trip|booking)"


class Denied(Exception):
    """The policy forbids the request. The message is what the caller is told."""


class _AnotherRequest(Exception):
    """In the middle of one request, the caller has asked for something else in its place."""


@dataclass(frozen=True)
class Intent:
    pattern: str  # for `phrases.says`
    handle: Callable[["Form"], Awaitable[None]]


class Form:
    def __init__(
        self, call: Dialogue, request: str, *, follows_on: bool, is_another: Callable[[str], bool]
    ) -> None:
        self.call, self.request = call, request
        self.follows_on = follows_on  # it is about the same record as the last request, unless it names one
        self.values: dict[str, Any] = {}
        self._readers: dict[str, Callable[[str], Any]] = {}
        self._is_another = is_another

    async def fill(
        self,
        name: str,
        question: str,
        read: Callable[[str], T | None],
        *,
        answer: Callable[[str], T | None] | None = None,
        hint: str = "",
    ) -> T:
        """Fills a slot from the request, or else by asking. The caller may correct it later.

        `answer` reads the forms that make sense only in reply to the question, such as a bare number.
        """

        def read_reply(text: str) -> T | None:
            self._check_for_new_request(text)
            value = read(phrases.without_rejected(text))
            return answer(text) if value is None and answer else value

        value = read(self.request)
        if value is None:
            value = await self.call.ask(question, read_reply, hint=hint)
        self.keep(name, value, read)
        return value

    def keep(self, name: str, value: object, read: Callable[[str], Any]) -> None:
        """Stores a slot value that was found some other way, and that `read` may correct."""
        self.values[name], self._readers[name] = value, read

    async def confirm(
        self, propose: Callable[[Values], Awaitable[WriteProposal]], *, can_redo: bool = False
    ) -> bool:
        """Reads back and writes.

        With `can_redo`, a correction that comes too late is met by writing again.
        """

        async def revise(_: WriteProposal, text: str) -> WriteProposal | None:
            self._check_for_new_request(text)
            heard = {name: value for name, read in self._readers.items() if (value := read(text)) is not None}
            self.values |= heard
            return await propose(self.values) if heard else None

        def put_right(_: WriteProposal, wanted: WriteProposal | None) -> WriteProposal | None:
            return wanted if can_redo else None

        return bool(
            await confirm_and_write(self.call, await propose(self.values), revise=revise, put_right=put_right)
        )

    def _check_for_new_request(self, text: str) -> None:
        if phrases.has_second_thoughts(text) and phrases.says(text, _NEW_WISH) and self._is_another(text):
            raise _AnotherRequest(text)


async def serve_requests(call: Dialogue, first: str, intents: tuple[Intent, ...]) -> None:
    """Handles requests until the caller has no more. The first intent that fits a request takes it."""

    def intent_of(text: str) -> Intent | None:
        return next((intent for intent in intents if phrases.says(text, intent.pattern)), None)

    async def handle(text: str, *, follows_on: bool) -> None:
        for _ in range(MOST_ATTEMPTS):
            if intent := intent_of(text):
                break
            text = await call.ask("How can I help you today?", str)
        else:
            await call.transfer("The request is not one that I can handle.")
        follows_on = follows_on or phrases.says(text, _SAME_SUBJECT)
        await intent.handle(
            Form(
                call,
                text,
                follows_on=follows_on,
                is_another=lambda said: intent_of(said) not in (None, intent),
            )
        )

    pending: str | None = first
    replaces_last = False
    while True:
        try:
            request, pending = pending or await call.anything_else(), None
            if request is None:
                return
            await handle(request, follows_on=replaces_last)
            replaces_last = False
        except Denied as denial:
            call.say(str(denial))
            replaces_last = False
        except _AnotherRequest as change:
            call.second_thoughts, pending, replaces_last = None, str(change), True
