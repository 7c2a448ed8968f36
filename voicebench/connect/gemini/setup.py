"""The `setup` message of a Gemini Live session."""

from typing import Any

from pydantic.alias_generators import to_camel

from voicebench.connect.link import Host
from voicebench.connect.options import AgentOptions
from voicebench.connect.websocket.json_socket import Message
from voicebench.llm.fields import merged


def setup_for(model: str, options: AgentOptions, host: Host, *, thinks: bool, handle: str | None) -> Message:
    """A model that `thinks` needs a level, which others refuse, and refuses to block on a tool."""
    fields = camel_keys(options.fields or {})
    generation: Message = {"responseModalities": ["AUDIO"]}
    if options.temperature is not None:
        generation["temperature"] = options.temperature
    if options.voice:
        generation["speechConfig"] = {"voiceConfig": {"prebuiltVoiceConfig": {"voiceName": options.voice}}}
    declarations = [
        {"name": tool["name"], "description": tool["description"], "parametersJsonSchema": tool["parameters"]}
        | ({} if thinks else {"behavior": "BLOCKING"})
        for tool in host.tools
    ]
    ours = {
        "model": model if "/" in model else f"models/{model}",
        "generationConfig": generation,
        "systemInstruction": {"parts": [{"text": host.policy}]},
        "tools": [{"functionDeclarations": declarations}] if declarations else [],
        "inputAudioTranscription": {},
        "outputAudioTranscription": {},
        "sessionResumption": {"handle": handle} if handle else {},
        "contextWindowCompression": {"slidingWindow": {}},
    }
    setup = merged(ours, fields)
    if thinks and not _has_budget(setup):  # a level is refused beside a budget
        return merged({"generationConfig": {"thinkingConfig": {"thinkingLevel": "LOW"}}}, setup)
    return setup


def _has_budget(setup: Message) -> bool:
    match setup:
        case {"generationConfig": {"thinkingConfig": {"thinkingBudget": _}}}:
            return True
    return False


def camel_keys(value: Any, depth: int = 6) -> Any:
    """The value with its keys in camelCase, since the protocol allows snake_case too. Tool arguments stay."""
    if depth and isinstance(value, list):
        return [camel_keys(each, depth - 1) for each in value]
    if depth and isinstance(value, dict):
        return {
            to_camel(key) if "_" in key else key: inner if key == "args" else camel_keys(inner, depth - 1)
            for key, inner in value.items()
        }
    return value
