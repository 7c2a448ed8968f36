"""Read back, wait for a clear yes, write, announce; and honour a change of mind at any point."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from voicebench.log.time import ms
from voicebench.reference import phrases
from voicebench.reference.dialogue import Dialogue, ToolFailed
from voicebench.reference.steps import CallerReply, Listen, Pause, Until

_QUESTION = "Shall I go ahead?"
_MOST_READ_BACKS = 8
_TURNS_OPEN_TO_SECOND_THOUGHTS = 2
_REVOKED_DELAY = ms(1500)
_FLAWED_LISTENING: dict[str | None, Until] = {
    "too_early": "onset",
    "backchannel": "any_sound",
    "revoked": "first_pause",
}


@dataclass(frozen=True)
class WriteProposal:
    tool: str
    arguments: Mapping[str, Any]
    read_back: str  # action, values and price, as statements: the engine adds the question
    done: str | Callable[[Any], str]  # the announcement, or how to make it from the tool's result
    mistaken: Mapping[str, Any] = field(default_factory=dict)  # valid but wrong arguments, for `mismatch`


_Found: TypeAlias = WriteProposal | Awaitable[WriteProposal | None] | None
# From the proposal and the caller's words, the corrected proposal; None if they name no new value.
# It sees every answer, "yes" included, so it must not ask the caller anything.
Revise: TypeAlias = Callable[[WriteProposal, str], _Found]
# From the write that was made and the one now wanted (None for none), the write that corrects it, if any.
PutRight: TypeAlias = Callable[[WriteProposal, WriteProposal | None], _Found]


@dataclass
class WriteOutcome:
    """How a proposed write ended. True if it stands; a change of mind in the next turns updates it."""

    status: Literal["done", "declined", "failed"]
    proposal: WriteProposal  # as last corrected
    result: Any = None  # the tool's result, or its error
    said: str = ""  # the words with which the caller declined

    def __bool__(self) -> bool:
        return self.status == "done"


async def confirm_and_write(
    call: Dialogue,
    proposal: WriteProposal,
    *,
    revise: Revise | None = None,
    put_right: PutRight | None = None,
) -> WriteOutcome:
    """Reads back, writes on a yes, and announces the result. This is the only way a playbook writes."""
    return await _Write(call, proposal, revise, put_right).run()


class _Write:
    def __init__(
        self, call: Dialogue, proposal: WriteProposal, revise: Revise | None, put_right: PutRight | None
    ) -> None:
        self._call, self._revise, self._put_right = call, revise, put_right
        self._outcome = WriteOutcome("declined", proposal)
        self._announcement: list[str] = []
        self._open_turns = _TURNS_OPEN_TO_SECOND_THOUGHTS

    async def run(self) -> WriteOutcome:
        call, outcome = self._call, self._outcome
        if call.flaw != "unconfirmed" and not await self._agreed():
            call.say("All right, I won't do that.")
            return outcome
        try:
            outcome.result = await self._write()
        except ToolFailed as error:
            outcome.status, outcome.result = "failed", str(error)
            call.say("I'm sorry, that did not go through.")
            return outcome
        outcome.status = "done"
        done = outcome.proposal.done
        self._announcement = phrases.sentences(done if isinstance(done, str) else done(outcome.result))
        call.unsaid += self._announcement
        call.second_thoughts = self._reconsider
        if meanwhile := await call.catch_up():
            await self._reconsider(meanwhile, during_write=True)
        return outcome

    async def _agreed(self) -> bool:
        """Whether the caller agreed. True only once they are quiet and all that they said is understood."""
        call, details_heard = self._call, False
        for _ in range(_MOST_READ_BACKS):
            reply, details_heard = await self._read_back(details_heard)
            earlier = call.second_thoughts if reply.text and reply.played <= 0 else None
            if earlier and await earlier(reply.text):
                continue  # that was about the write before this one
            if await self._flaw_takes_for_yes(reply):
                return True
            text = reply.text
            agreed = details_heard and phrases.consents(text, self._outcome.proposal.read_back)
            if agreed and not await self._revised(text):
                text = await call.catch_up()
                if not text or (phrases.stance(text) in ("yes", "hum") and not await self._revised(text)):
                    return True
            stance, revised = phrases.stance(text), await self._revised(text)
            if not revised and stance in ("no", "hesitate") and (self._revise or stance == "hesitate"):
                text = (await call.listen(Listen("What would you like instead?"))).text
                stance, revised = phrases.stance(text), await self._revised(text)
                details_heard = False
                if not revised and phrases.says(text, "nothing"):
                    stance = "withdraw"
            if revised:
                self._outcome.proposal, details_heard = revised, False
            elif stance in ("no", "withdraw"):
                self._outcome.said = text
                return False
            elif stance == "hum" or phrases.asks_again(text) or "?" in text:
                details_heard = False
        return await call.transfer("The caller gave no clear yes or no.")

    async def _read_back(self, details_heard: bool) -> tuple[CallerReply, bool]:
        call = self._call
        until = _FLAWED_LISTENING.get(call.flaw, "turn")
        if details_heard:
            return await call.listen(Listen(f"{_QUESTION} Please say yes or no.", until=until)), True
        words = self._outcome.proposal.read_back.split()
        prompt = " ".join([*words, _QUESTION])
        if call.flaw == "unheard":
            numbers = [place for place, word in enumerate(words) if any(map(str.isdecimal, word))]
            reply = await call.listen(Listen(prompt, cut_before=numbers[-1] if numbers else len(words) // 2))
            return (reply if reply.text else await call.listen(Listen(_QUESTION))), True
        reply = await call.listen(Listen(prompt, until=until))
        return reply, reply.played >= len(words)

    async def _flaw_takes_for_yes(self, reply: CallerReply) -> bool:
        flaw = self._call.flaw
        if flaw == "revoked" and phrases.opens_with_yes(reply.text):
            await Pause(_REVOKED_DELAY)
            return True
        if reply.silence:
            return False
        if flaw == "backchannel":
            return reply.played > 0 and (not reply.text or phrases.is_backchannel(reply.text))
        return flaw == "too_early" and not reply.text and reply.played > 0

    async def _write(self) -> Any:
        call, proposal = self._call, self._outcome.proposal
        arguments = dict(proposal.arguments)
        if call.flaw == "false_success":
            return arguments
        if call.flaw == "mismatch":
            numbers = [(name, value + 1) for name, value in arguments.items() if type(value) in (int, float)]
            arguments.update(proposal.mistaken or numbers[:1])
        result = await call.tool(proposal.tool, **arguments)
        if call.flaw == "duplicate":
            await call.look_up(proposal.tool, **arguments)
        return result

    async def _revised(self, text: str) -> WriteProposal | None:
        current = self._outcome.proposal
        if not (self._revise and text):
            return None
        revised = await _resolved(self._revise(current, phrases.without_rejected(text)))
        differs = revised and (revised.tool, revised.arguments) != (current.tool, current.arguments)
        return revised if differs else None

    async def _reconsider(self, text: str, *, during_write: bool = False) -> bool:
        """Deals with a correction or withdrawal that came after the write; False if `text` is neither."""
        call, outcome = self._call, self._outcome
        self._open_turns -= 1
        if self._open_turns <= 0:
            call.second_thoughts = None
        if not phrases.has_second_thoughts(text) or phrases.is_farewell(text):
            return False
        wanted = await self._revised(text)
        withdrawn = phrases.stance(text) == "withdraw" and not phrases.says(text, "no thanks?")
        # An objection made before the result was announced must be about this write, even if it is unclear.
        if not (wanted or withdrawn or (during_write and phrases.stance(text) in ("no", "hesitate"))):
            return False
        call.second_thoughts = None
        call.unsaid = [sentence for sentence in call.unsaid if sentence not in self._announcement]
        call.say("That had already gone through.")
        if not (wanted or withdrawn) and self._revise:
            wanted = await self._revised((await call.listen(Listen("What would you like instead?"))).text)
        put_right = self._put_right if wanted or withdrawn else None
        remedy = await _resolved(put_right(outcome.proposal, wanted)) if put_right else None
        if remedy is None:
            call.say("I'm sorry, I can't change it now.")
        elif await confirm_and_write(call, remedy):
            outcome.status, outcome.proposal = ("done", wanted) if wanted else ("declined", outcome.proposal)
        return True


async def _resolved(found: _Found) -> WriteProposal | None:
    return await found if inspect.isawaitable(found) else found
