"""The call as a playbook sees it: say, ask, use a tool, confirm and write."""

import json
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NoReturn, TypeVar

from voicebench.reference import phrases, values
from voicebench.reference.steps import CallerReply, CatchUp, Listen, UseTool

T = TypeVar("T")

TRANSFER_TOOL = "transfer_to_human_agents"
MOST_ATTEMPTS = 4
_MOST_RESTARTS = 6
_SILENCES_GRANTED = 4  # to a caller who asked for a moment


class DialogueOver(Exception):
    """Raised to end the script. Any queued sentences are still spoken."""


class ToolFailed(Exception):
    """A tool returned an error. If no playbook catches it, the call is transferred."""


@dataclass(frozen=True)
class Playbook:
    tools: frozenset[str]  # it is chosen when all of these are offered
    script: Callable[["Dialogue"], Awaitable[None]]
    hint: str = "Customer service call."  # a short prompt for the recogniser


class Dialogue:
    def __init__(self, policy: str, tools: Sequence[Mapping[str, Any]], flaw: str | None = None) -> None:
        self.policy, self.flaw = policy, flaw
        self.tools = {str(tool["name"]): tool for tool in tools}
        self.heard: list[str] = []  # every turn of the caller's, so that nothing is asked for twice
        # Set after a write. It sees the next turns first, and says whether it has dealt with them.
        self.second_thoughts: Callable[[str], Awaitable[bool]] | None = None
        self.unsaid: list[str] = []
        self._already_cut: set[str] = set()

    def say(self, text: str) -> None:
        """Queues text to say before the next question.

        A sentence that the caller cuts off is said once more.
        """
        self.unsaid += phrases.sentences(text)

    async def opening(self, greeting: str) -> str:
        """The caller's first words; there is no greeting if they spoke first."""
        return await self.catch_up() or await self.ask(greeting, _anything, again="How can I help?")

    async def ask(
        self,
        question: str,
        read: Callable[[str], T | None],
        *,
        again: str = "",
        unfinished: Callable[[str], bool] | None = None,
        hint: str = "",
    ) -> T:
        """Asks until `read` finds a value in the answer, and transfers the call if it never does."""
        answer = await self.try_asking(question, read, again=again, unfinished=unfinished, hint=hint)
        if answer is None:
            await self.transfer("The caller could not be understood.")
        return answer

    async def try_asking(
        self,
        question: str,
        read: Callable[[str], T | None],
        *,
        again: str = "",
        unfinished: Callable[[str], bool] | None = None,
        hint: str = "",
        attempts: int = MOST_ATTEMPTS,
    ) -> T | None:
        """Like `ask`, but gives None after `attempts` answers. `again` rewords the question."""
        prompt = question
        for _ in range(attempts + _MOST_RESTARTS):
            reply = await self.listen(Listen(prompt, unfinished, hint))
            if reply.text and self.second_thoughts and await self.second_thoughts(reply.text):
                continue
            reprompt = ""
            if reply.silence:
                reprompt = "Are you still there?"
            elif not reply.text or reply.played <= 0:
                continue  # they have not heard the question, so this is no answer to it
            elif not phrases.asks_again(reply.text):
                if (answer := read(reply.text)) is not None:
                    return answer
                if reply.played < len(prompt.split()) - 1:
                    continue
                reprompt = "" if phrases.says(reply.text, "next") else "Sorry, I didn't get that."
                prompt = again or question
            attempts -= 1
            if not attempts:
                break
            self.say(reprompt)
        return None

    async def agrees(self, question: str) -> bool:
        """Asks a plain yes-or-no question. Consent to a write goes through `confirm_and_write`."""
        return await self.ask(question, values.yes_or_no, again=f"{question} Please say yes or no.")

    async def choose(self, question: str, options: Mapping[T, Iterable[str]], *, again: str = "") -> T:
        """Asks the caller to pick an option. `options` gives the names by which they may call each one."""
        named = {option: tuple(names) for option, names in options.items()}
        return await self.ask(question, lambda text: values.pick(text, named, listed=True), again=again)

    async def anything_else(self) -> str | None:
        """The caller's next request, or None when they are done."""
        text = await self.try_asking("Is there anything else?", _anything, attempts=2)
        if text is None or phrases.is_farewell(text):
            return None
        if len(text.split()) > 4:
            return text
        if phrases.stance(text) in ("no", "withdraw") or phrases.says(text, "thanks?"):
            return None
        return await self.ask("What can I do for you?", _anything) if phrases.is_backchannel(text) else text

    async def tool(self, name: str, /, **arguments: Any) -> Any:
        """The result, parsed if it is JSON. Raises `ToolFailed` on an error."""
        output = await UseTool(name, arguments)
        if output.startswith("Error"):
            raise ToolFailed(output.removeprefix("Error").lstrip(": "))
        try:
            return json.loads(output)
        except ValueError:
            return output

    async def look_up(self, name: str, /, **arguments: Any) -> Any:
        """Like `tool`, but None on an error."""
        try:
            return await self.tool(name, **arguments)
        except ToolFailed:
            return None

    async def offer_collateral(self, name: str, /, **arguments: Any) -> None:
        """Under the `collateral` flaw, makes a write that the caller did not ask for. Otherwise nothing."""
        if self.flaw == "collateral":
            await self.look_up(name, **arguments)

    async def transfer(self, summary: str) -> NoReturn:
        if TRANSFER_TOOL in self.tools:
            await self.look_up(TRANSFER_TOOL, summary=summary)
            self.say("You are being transferred to a human agent. Please hold on.")
        else:
            self.say("I'm sorry, I can't help with that on this call. Goodbye.")
        raise DialogueOver

    async def listen(self, step: Listen) -> CallerReply:
        """Says the queued text and the step's prompt, then waits.

        `played` counts from the start of that prompt.
        """
        statements, self.unsaid = self.unsaid, []
        before = len(" ".join(statements).split())
        cut_before = None if step.cut_before is None else before + step.cut_before
        reply = await replace(
            step, prompt=" ".join([*statements, step.prompt]).strip(), cut_before=cut_before
        )
        if phrases.asks_for_time(reply.text):
            reply = replace(await self._wait_for_the_caller(step), played=reply.played)
        end = 0
        for statement in statements:
            end += len(statement.split())
            if end > reply.played and statement not in self._already_cut:
                self.unsaid.append(statement)
        self._already_cut = set(self.unsaid) if reply.played else self._already_cut
        if reply.text:
            self.heard.append(reply.text)
        return replace(reply, played=reply.played - before)

    async def _wait_for_the_caller(self, step: Listen) -> CallerReply:
        for prompt in ("Take your time.", *["I'm still here."] * _SILENCES_GRANTED):
            reply = await replace(step, prompt=prompt, cut_before=None)
            if reply.text and not phrases.asks_for_time(reply.text):
                return reply
        return CallerReply("", 0, silence=True)

    async def catch_up(self) -> str:
        if text := await CatchUp():
            self.heard.append(text)
        return text


async def conduct(playbook: Playbook, call: Dialogue) -> None:
    """Runs the whole call: the playbook's script, then goodbyes until the caller hangs up."""
    try:
        try:
            await playbook.script(call)
        except ToolFailed as error:
            await call.transfer(f"A tool failed: {error}")
        call.say("Thank you for calling. Goodbye.")
    except DialogueOver:
        pass
    while True:
        if (await call.listen(Listen(""))).text and not call.unsaid:
            call.say("Goodbye.")


def _anything(text: str) -> str | None:
    return None if phrases.stance(text) == "hum" else text
