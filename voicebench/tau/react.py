"""Tool calls that a model wrote as text, turned into ordinary ones.

tau-bench's ReAct agent writes `Thought: ... Action: {"name": ..., "arguments": ...}`, speaks through the
action `respond`, and gets each result as a user's message that starts with `API output:`.
"""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from voicebench.llm.replies import json_object_in
from voicebench.tau.messages import ForeignToolCall, Message

_RESPOND = "respond"
_RESULT = re.compile(
    r"\s*(?:API output:|Observation:|<tool_response>)\s*(.*?)\s*(?:</tool_response>\s*)?", re.S
)
# "Action: cancel order 12" is also how agents lay out a read-back, so only what follows marks a call.
_CALL = re.compile(
    r"\bAction\**:\**\s*(?=```|\{|[\w.-]+\s*(?:\n\W*Action Input|[({]))|<tool_call>|\A\s*(?=\{\s*.?name\b)"
)
_LABEL = re.compile(r"^\W*(?:Action|Final Answer)\**:\**", re.M)
_THOUGHT = re.compile(r"^\W*Thought\**:\**\s*", re.M)
_NAME = re.compile(r"""\bname["']?\s*:\s*["']?([\w.-]+)""")
_NAME_FIRST = re.compile(r"\s*([\w.-]+)\s*(?:\n\W*Action Input|[({])")
_CONTENT = re.compile(r"""\bcontent["']?\s*:\s*["'](.*?)["']?[\s}`]*\Z""", re.S)
_NOT_RUN = "Error: written as text, and no result followed."


def with_written_calls(messages: Sequence[Message]) -> list[Message]:
    """The messages with tool calls written as text turned into real ones. Others are unchanged."""
    if not any(map(_is_react, messages)):
        return list(messages)
    converted: list[Message] = []
    for before, message, after in zip([None, *messages], messages, [*messages[1:], None], strict=False):
        if message.role == "assistant" and not message.calls:
            converted += _step(message.text, after)
        elif before and before.role == "assistant" and (result := _result_in(message)) is not None:
            failed = result.startswith("Unknown action")
            converted.append(Message(role="tool", content=result, error=failed))
        else:
            converted.append(message)
    return converted


def _is_react(message: Message) -> bool:
    if message.role != "assistant":
        return message.role == "user" and message.text.startswith("API output:")
    return bool(_THOUGHT.match(message.text) or any(map(_is_plainly_a_call, _actions(message.text))))


def _is_plainly_a_call(action: str) -> bool:
    return "{" in action and bool(_NAME.search(action) or "Action Input" in action)


def _result_in(message: Message) -> str | None:
    found = _RESULT.fullmatch(message.text) if message.role == "user" else None
    return found[1] if found else None


def _actions(text: str) -> list[str]:
    return [action.replace("</tool_call>", "").strip() for action in _CALL.split(text)[1:]]


def _step(text: str, after: Message | None) -> Iterator[Message]:
    """The ordinary messages for one ReAct message. As in tau-bench, only its last action takes effect."""
    has_result = after is not None and (after.role == "tool" or _result_in(after) is not None)
    actions = [action for action in _actions(text) if has_result or _is_plainly_a_call(action)]
    if not actions and not has_result:
        yield Message(role="assistant", content=_without_thought(text))
        return
    calls = [_call_in(action) for action in actions or [_without_thought(text)]]
    for call in calls:
        is_last = call is calls[-1]
        if call.name != _RESPOND:
            yield Message(role="assistant", tool_calls=[call])
            if not is_last or (after and not has_result):
                yield Message(role="tool", content=_NOT_RUN, ran=False)
        elif is_last:
            yield Message(role="assistant", content=_response_text(call.arguments))


def _call_in(action: str) -> ForeignToolCall:
    """The tool call in an action. Unparsable text is kept as its arguments, with the name if one is found."""
    fields = json_object_in(action)
    if leading := _NAME_FIRST.match(action):
        return ForeignToolCall(name=leading[1], arguments=action if fields is None else fields)
    if fields and isinstance(name := fields.get("name"), str):
        given = (fields[key] for key in ("arguments", "parameters", "kwargs", "args") if key in fields)
        return ForeignToolCall(name=name, arguments=next(given, action if len(fields) > 1 else {}))
    named = _NAME.search(action)
    return ForeignToolCall(name=named[1] if named else None, arguments=action)


def _response_text(arguments: object) -> str:
    """The text of a `respond` action, even in invalid JSON: models copy the prompt's own invalid example."""
    if isinstance(arguments, dict):
        return str(arguments.get("content") or "")
    found = _CONTENT.search(str(arguments))
    words = found[1] if found else str(arguments)
    with suppress(ValueError):
        words = json.loads(f'"{words}"', strict=False)
    return words


def _without_thought(text: str) -> str:
    """The text without its thought, which runs to the next label or else to the end of its paragraph."""
    before, *thoughts = _THOUGHT.split(text)
    if not thoughts:
        return text
    label = _LABEL.search(last := thoughts[-1])
    return before + (last[label.end() :] if label else last.partition("\n\n")[2])
