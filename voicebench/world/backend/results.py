"""What came of a tool call, from an HTTP answer, an MCP message or the agent's own report."""

import ast
import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from voicebench.parsing import parse_json

_LARGE_BYTES = 2**16
_LONGEST_LITERAL = 100_000


@dataclass(frozen=True, slots=True)
class Returned:
    ok: bool
    content: Any  # data where it was JSON, and else text
    status: int | None = None  # of an HTTP answer that is not ok
    is_final: bool = True  # False if the client is to ask again, as after a redirect
    is_large: bool = False  # work on it would hold up the call's frames


@dataclass(frozen=True, slots=True)
class ToolReport:
    """A tool call that the agent made out of our sight. Its times are Unix seconds."""

    tool: str
    arguments: Any  # None if they were withheld
    returned: Returned
    start: float
    end: float
    early: float = 0  # how much earlier than `start` it may have begun
    late: float = 0
    key: str | None = None  # the same for a report that is sent twice


async def of_http(status: int, body: bytes) -> Returned:
    # 303 is "done, see there". After any other redirect the request comes again.
    ok = 200 <= status < 300 or status in (303, 304)
    text, is_large = body.decode("utf-8-sig", errors="replace"), len(body) > _LARGE_BYTES
    content = await asyncio.to_thread(as_data, text) if is_large else as_data(text)
    return Returned(ok, content, None if ok else status, ok or status >= 400, is_large)


def of_mcp(message: dict[str, Any]) -> Returned:
    """From a JSON-RPC response to `tools/call`."""
    result, error = message.get("result"), message.get("error")
    if not isinstance(result, dict):
        return Returned(False, error.get("message", error) if isinstance(error, dict) else error)
    if result.get("resultType") == "input_required":
        return Returned(False, "The server asked for more input.", is_final=False)
    blocks = result.get("content") if isinstance(result.get("content"), list) else []
    texts = [as_data(str(each["text"])) for each in blocks or () if isinstance(each, dict) and "text" in each]
    content = result.get("structuredContent")
    if content is None:
        content = texts[0] if len(texts) == 1 else texts or ""
    elif isinstance(content, dict) and content.keys() == {"result"}:  # the SDK's wrapper for a list or text
        content = as_data(content["result"])
    return Returned(not result.get("isError"), content)


def as_data(value: Any) -> Any:
    """Text that holds an object or a list as that, in JSON or as Python prints it."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        with suppress(ValueError):
            return parse_json(value)
        if len(value) <= _LONGEST_LITERAL:
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return parse_json(json.dumps(ast.literal_eval(value.strip())))
    return value
