"""Serves any small domain from its tool schemas: match the request, ask for each argument, read back."""

from functools import partial
from typing import Any

from voicebench.reference import phrases
from voicebench.reference.consent import WriteProposal, confirm_and_write
from voicebench.reference.dialogue import MOST_ATTEMPTS, TRANSFER_TOOL, Dialogue, ToolFailed
from voicebench.reference.playbooks.generic.schema import (
    InferredTool,
    Parameter,
    in_words,
    stems,
    words_of,
    year_of,
)

_MOST_FIELDS_TOLD = 12
_MOST_RECORDS_TOLD = 3
_MOST_TOOLS_OFFERED = 5


async def serve(call: Dialogue) -> None:
    session = _GenericSession(call)
    request: str | None = await call.opening("Hello, how can I help?")
    while request:
        await session.handle(request)
        request = await call.anything_else()


class _GenericSession:
    def __init__(self, call: Dialogue) -> None:
        self._call, self._year = call, year_of(call.policy)
        self._tools = [InferredTool(schema) for name, schema in call.tools.items() if name != TRANSFER_TOOL]
        self._known: dict[str, Any] = {}  # IDs and the like from earlier in the call, by parameter name

    async def handle(self, request: str) -> None:
        call = self._call
        if not self._tools or phrases.says(request, "(speak|talk) (to|with)|human|real person"):
            await call.transfer("The caller asked for a person.")
        offer = ", or ".join(tool.action for tool in self._tools[:_MOST_TOOLS_OFFERED])
        tool = self._best_tool(request) or await call.ask(
            "What would you like me to do?", self._best_tool, again=f"I can {offer}. Which do you need?"
        )
        for _ in range(MOST_ATTEMPTS):
            arguments = {each.name: await self._value(each, tool, request) for each in tool.required}
            error = await (self._write if tool.writes else self._read)(tool, arguments)
            if error is None:
                self._known |= {each.name: arguments[each.name] for each in _identifying(tool)}
                return
            call.say(f"The system says: {error}")
            if not any(in_words(arguments[each.name]) in error for each in _identifying(tool)):
                return
            # The error names an ID, which may have been misheard.
            if phrases.says(error, "already|cannot|can't|only"):
                return
            self._known.clear()
            request = ""
        await call.transfer(f"{tool.name} kept failing.")

    def _best_tool(self, request: str) -> InferredTool | None:
        best = max(self._tools, key=lambda tool: tool.fit(request))
        return best if best.fit(request) else None

    async def _value(self, parameter: Parameter, tool: InferredTool, request: str) -> Any:
        alone = sum(other.kind == parameter.kind for other in tool.required) == 1
        if alone and (found := parameter.find(request, self._year)) is not None:
            return found
        if parameter.name in self._known:
            return self._known[parameter.name]
        return await self._call.ask(
            parameter.question,
            partial(parameter.read, year=self._year),
            again=parameter.explained,
            unfinished=parameter.is_unfinished,
        )

    async def _read(self, tool: InferredTool, arguments: dict[str, Any]) -> str | None:
        try:
            result = await self._call.tool(tool.name, **arguments)
        except ToolFailed as error:
            return str(error)
        self._call.say(_describe_result(result, arguments) or "I found nothing.")
        return None

    async def _write(self, tool: InferredTool, arguments: dict[str, Any]) -> str | None:
        def revise(current: WriteProposal, text: str) -> WriteProposal | None:
            changed = self._corrections(tool, text)
            return _proposal(tool, {**current.arguments, **changed}) if changed else None

        outcome = await confirm_and_write(self._call, _proposal(tool, arguments), revise=revise)
        arguments.update(outcome.proposal.arguments)
        return str(outcome.result) if outcome.status == "failed" else None

    def _corrections(self, tool: InferredTool, text: str) -> dict[str, Any]:
        """The corrected arguments.

        A value goes to the parameter named, or else to the only one of its kind.
        """
        changed = {}
        for parameter in tool.required:
            rivals = [other for other in tool.required if other.kind == parameter.kind and other != parameter]
            named = bool(
                (stems(parameter.name) - stems(" ".join(other.name for other in rivals))) & stems(text)
            )
            if parameter.kind == "text":
                _, said, rest = text.partition(f"{parameter.label} is ")
                value = parameter.read(rest, self._year) if said else None
            else:
                value = parameter.read(text, self._year) if named or not rivals else None
            if value is not None and parameter.kind != "boolean":
                changed[parameter.name] = value
        return changed


def _identifying(tool: InferredTool) -> list[Parameter]:
    return [parameter for parameter in tool.required if parameter.kind in ("code", "phone", "email")]


def _proposal(tool: InferredTool, arguments: dict[str, Any]) -> WriteProposal:
    details = [f"The {each.label} is {in_words(arguments[each.name])}." for each in tool.required]
    read_back = " ".join([f"I will {tool.action}.", *details])
    return WriteProposal(
        tool.name, arguments, read_back, lambda result: f"That's done. {_describe_result(result, arguments)}"
    )


def _describe_result(result: Any, arguments: dict[str, Any]) -> str:
    """A tool's result as sentences, without what the caller has just said themselves."""
    if isinstance(result, list):
        return " ".join(_describe_result(record, arguments) for record in result[:_MOST_RECORDS_TOLD])
    if not isinstance(result, dict):
        return "" if result in (None, "") else f"{in_words(result).rstrip('.')}."
    fields = [
        (key, value) for key, value in result.items() if value is not None and arguments.get(key) != value
    ]
    return " ".join(
        f"The {' '.join(words_of(key))} is {in_words(value).rstrip('.')}."
        for key, value in fields[:_MOST_FIELDS_TOLD]
    )
