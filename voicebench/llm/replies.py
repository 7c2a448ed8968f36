"""A chat completion, read with allowance for what compatible servers really send."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from voicebench.llm.failures import FailedRequest

Message: TypeAlias = dict[str, Any]

# DeepSeek, OpenRouter and others refuse a tool call that comes back without the thinking that led to it.
_REASONING_FIELDS = ("reasoning_content", "reasoning_details", "thinking_blocks", "extra_content")
_FINISHED = (None, "", "stop", "length", "tool_calls", "function_call", "eos", "end_turn", "stop_sequence")
# These spoil even the words that did come. A reason that is in neither list counts only if none did.
_BROKEN_OFF = re.compile(
    r"error|insufficient|abort|cancel|time_?out|overload|malformed|context|"
    r"filter|safety|sensitive|recitation|prohibited|blocklist|spii|guardrail",
    re.I,
)

# Some chat templates open the tag themselves, and a spent token budget leaves it unclosed.
_THINKING = re.compile(r"<(think(?:ing)?)>.*?(?:</\1>|\Z)", re.S)
_UNOPENED_THINKING = re.compile(r"\A.*</think(?:ing)?>", re.S)
_LEAKED_CALL = re.compile(
    r"<tool_call>.*?(?:</tool_call>|\Z)|<function=.*?(?:</function>|\Z)|(?:\[TOOL_CALLS\]|<\|python_tag\|>).*",
    re.S,
)
_BARE_CALL = re.compile(r'(?:```\w*\s*)?\[?\s*\{[^{}]*"name"\s*:\s*"([^"]+)".*', re.S)


class _Wire(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Function(_Wire):
    name: str | None = None
    arguments: Any = None


class _Call(_Wire):
    id: str | None = None
    function: _Function = _Function()
    extra_content: Any = None


class _Part(_Wire):
    type: str = "text"
    text: str = ""


class _Message(_Wire):
    model_config = ConfigDict(extra="allow")

    content: str | list[_Part] | None = None
    refusal: str | None = None
    tool_calls: list[_Call] | None = None


class _Choice(_Wire):
    message: _Message | None = None
    finish_reason: str | None = None
    error: Any = None


class _PromptDetails(_Wire):
    cached_tokens: int | None = Field(default=None, ge=0)


class _Tokens(_Wire):
    prompt_tokens: int | None = Field(default=None, ge=0)
    completion_tokens: int | None = Field(default=None, ge=0)
    prompt_tokens_details: _PromptDetails | None = None


class Completion(_Wire):
    model_config = ConfigDict(extra="allow")  # some servers put an error under a name of their own

    choices: list[_Choice] | None = None
    usage: _Tokens | None = None
    error: Any = None

    def choice(self) -> _Choice:
        """Raises `FailedRequest` if the provider failed or withheld the reply, though it answered 200."""
        choice = self.choices[0] if self.choices else _Choice()
        if error := self.error or choice.error:
            raise FailedRequest.in_a_200(error)
        reason, message = choice.finish_reason, choice.message
        said = message and (message.content or message.refusal or message.tool_calls)
        if reason not in _FINISHED and (not said or _BROKEN_OFF.search(reason or "")):
            raise FailedRequest.in_a_200(f"the reply ended with the reason {reason}")
        if message is None:
            raise FailedRequest.in_a_200(
                f"it held no reply. {self.model_extra if self.choices is None else ''}"
            )
        return choice

    def tokens(self) -> tuple[int, int, int]:
        """The counts of input tokens, cached input tokens and output tokens."""
        usage = self.usage or _Tokens()
        cached = (usage.prompt_tokens_details or _PromptDetails()).cached_tokens
        return usage.prompt_tokens or 0, cached or 0, usage.completion_tokens or 0


@dataclass(frozen=True, slots=True)
class ToolCall:
    id: str
    tool: str
    arguments: str  # as the model wrote them, so perhaps not JSON
    signature: Any = None  # Gemini wants its `extra_content` back, and the Responses API its item's id

    def parsed(self) -> dict[str, Any] | None:
        try:
            value = json.loads(self.arguments)
        except (ValueError, RecursionError):
            return None
        return value if isinstance(value, dict) else None

    def answered(self, result: str) -> Message:
        return {"role": "tool", "tool_call_id": self.id, "content": result}

    def echoed(self) -> Message:
        # Servers parse the history's arguments, and would refuse every later request for broken ones.
        function = {"name": self.tool, "arguments": "{}" if self.parsed() is None else self.arguments}
        extra = {"extra_content": self.signature} if self.signature else {}
        return {"id": self.id, "type": "function", "function": function, **extra}


@dataclass(frozen=True, slots=True)
class ModelReply:
    text: str = ""  # without thinking or leaked tool calls, so it can be spoken
    calls: tuple[ToolCall, ...] = ()
    leaked_call: bool = False  # a tool call came as text
    cut_short: bool = False
    carried: Mapping[str, Any] = field(default_factory=dict, repr=False)  # what the server wants back

    def message(self) -> Message:
        message: Message = {"role": "assistant", "content": self.text, **self.carried}
        if self.calls:
            message["tool_calls"] = [call.echoed() for call in self.calls]
        return message


def read_reply(completion: Completion, tools: Collection[str], used_ids: set[str]) -> ModelReply:
    """The text and tool calls of a completion. Each call gets an id that is new to `used_ids`."""
    choice = completion.choice()
    message = choice.message or _Message()
    content = message.content or message.refusal or ""
    if isinstance(content, list):
        content = "".join(part.text for part in content if part.type == "text")
    content = without_thinking(content)
    text = _LEAKED_CALL.sub("", content)
    if (bare := _BARE_CALL.search(text)) and bare[1] in tools:
        text = text[: bare.start()]
    calls = _calls(message.tool_calls or [], used_ids)
    leaked_call, cut_short = text != content and not calls, choice.finish_reason == "length"
    wanted, sent = ("output", *(_REASONING_FIELDS if calls else ())), message.model_extra or {}
    carried = {name: sent[name] for name in wanted if sent.get(name)}
    return ModelReply(text.strip(), calls, leaked_call, cut_short, carried)


def without_thinking(text: str) -> str:
    return _UNOPENED_THINKING.sub("", _THINKING.sub("", text))


def _calls(sent: list[_Call], used_ids: set[str]) -> tuple[ToolCall, ...]:
    calls = []
    for index, call in enumerate(sent):
        if call.id and call in sent[:index]:
            continue
        # Some servers number the calls of each reply afresh. Mistral takes only nine letters and digits.
        name = call.id if call.id and call.id not in used_ids else f"vb{len(used_ids):07}"
        used_ids.add(name)
        given = call.function.arguments
        arguments = given if isinstance(given, str) else json.dumps({} if given is None else given)
        tool = re.sub(r"[^\w-]", "_", call.function.name or "unnamed", flags=re.A)[:64]
        calls.append(ToolCall(name, tool, arguments.strip() or "{}", call.extra_content))
    return tuple(calls)


def json_object_in(text: str) -> dict[str, Any] | None:
    """The JSON object that a model was asked for, with or without prose or a code fence around it."""
    try:
        value: dict[str, Any] = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
    except (ValueError, RecursionError):
        return None
    return value
