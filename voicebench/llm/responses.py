"""OpenAI's Responses API, translated to and from the chat form that the rest of voicebench uses.

The provider is asked to store nothing, so each request carries the earlier replies' reasoning items.
"""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from voicebench.llm.replies import Completion, Message

_FINISH_REASONS = {"completed": "stop", "max_output_tokens": "length"}


class _Content(BaseModel):
    text: str | None = None
    refusal: str | None = None


class _OutputItem(BaseModel):
    type: str
    id: str | None = None
    content: list[_Content] | None = None
    encrypted_content: str | None = None
    call_id: str | None = None
    name: str | None = None
    arguments: Any = None

    @property
    def text(self) -> str:
        return "".join(part.text or part.refusal or "" for part in self.content or ())


class _Response(BaseModel):
    output: list[_OutputItem]
    status: str | None = None
    incomplete_details: dict[str, Any] | None = None
    usage: dict[str, Any] | None = None
    error: Any = None


def as_request(chat: dict[str, Any]) -> dict[str, Any]:
    request = {name: value for name, value in chat.items() if name != "messages"}
    if "tools" in chat:
        # Strict is the default here, and would make every optional argument required.
        request["tools"] = [
            {"type": "function", **each["function"], "strict": False} for each in chat["tools"]
        ]
    return request | {"input": [item for each in chat["messages"] for item in _items(each)], "store": False}


def as_completion(body: dict[str, Any]) -> Completion:
    """Raises `ValueError` if the body is no response."""
    response = _Response.model_validate({"output": [], **body} if body.get("error") else body)
    output, usage = response.output, response.usage or {}
    reason = str((response.incomplete_details or {}).get("reason") or response.status or "completed")
    # An item's id is refused without the reasoning before it, and reasoning that is only an id is not found.
    whole = all(
        item.id and (item.type != "reasoning" or item.encrypted_content or item.text) for item in output
    )
    message = {
        "content": "\n".join(item.text for item in output if item.type == "message"),
        "tool_calls": [
            {"id": item.call_id, "function": item.model_dump(), "extra_content": item.id}
            for item in output
            if item.type == "function_call"
        ],
        "output": body.get("output") if whole else None,
    }
    finish_reason = _FINISH_REASONS.get(reason, reason if reason == "content_filter" else f"error ({reason})")
    return Completion.model_validate(
        {
            "choices": [{"message": message, "finish_reason": finish_reason}],
            "error": response.error,
            "usage": {
                "prompt_tokens": usage.get("input_tokens"),
                "completion_tokens": usage.get("output_tokens"),  # which counts reasoning too
                "prompt_tokens_details": usage.get("input_tokens_details"),
            },
        }
    )


def _items(message: Message) -> Iterator[dict[str, Any]]:
    if message["role"] == "tool":
        yield {
            "type": "function_call_output",
            "call_id": message["tool_call_id"],
            "output": message["content"],
        }
        return
    text, calls, output = message["content"], message.get("tool_calls", ()), list(message.get("output", ()))
    while output and output[-1]["type"] == "reasoning":  # refused unless something follows it
        output.pop()
    said = [item for item in output if item["type"] == "message"]
    if text and not said:
        yield {"role": message["role"], "content": text}
    if not output:
        yield from map(_function_call, calls)
    # The history may hold other words than the model wrote, such as only those played before a barge-in.
    reworded = "\n".join(_OutputItem.model_validate(item).text for item in said) != text
    for item in output:
        if item["type"] == "function_call":
            call = next(call for call in calls if call["extra_content"] == item["id"])
            yield _function_call(call) | {"id": item["id"]}
        elif item["type"] == "message" and reworded:
            words = text if text and item is said[0] else ""
            yield item | {"content": [{"type": "output_text", "text": words, "annotations": []}]}
        else:
            yield {name: value for name, value in item.items() if value is not None}


def _function_call(call: Message) -> dict[str, Any]:
    return {"type": "function_call", "call_id": call["id"], **call["function"]}
