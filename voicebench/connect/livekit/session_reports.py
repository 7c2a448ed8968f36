"""A session's errors and usage, as events."""

from typing import Any

import aiohttp
from livekit.agents import APIError, ErrorEvent
from livekit.agents.metrics import LLMModelUsage, STTModelUsage, TTSModelUsage

from voicebench.connect.link import Ended
from voicebench.log.events import Fault, Usage
from voicebench.user_code import describe_failure

_PROVIDER_ERRORS = (APIError, aiohttp.ClientError, ConnectionError, TimeoutError)


def error_outcome(event: ErrorEvent) -> Fault | Ended:
    """LiveKit goes on after it has given up on a request, but that turn is lost, so the call ends."""
    report = event.error
    cause: Any = getattr(report, "error", report)
    detail = f"{getattr(report, 'label', 'The session')} failed: {describe_failure(cause)}"
    from_provider = isinstance(cause, _PROVIDER_ERRORS)
    if getattr(report, "recoverable", False) or getattr(report, "type", "") == "interruption_detection_error":
        return Fault(at=0, party="provider" if from_provider else "agent", detail=detail)
    return Ended("provider_error" if from_provider else "agent_error", detail)


def usage_event(used: object) -> Usage | None:
    if isinstance(used, STTModelUsage | TTSModelUsage):
        return Usage(at=0, role="agent", model=used.model, audio_seconds=round(used.audio_duration, 2))
    if not (isinstance(used, LLMModelUsage) and used.input_tokens + used.output_tokens):
        return None
    return Usage(
        at=0,
        role="agent",
        model=used.model,
        input_tokens=used.input_tokens - used.input_audio_tokens,
        cached_tokens=max(0, used.input_cached_tokens - used.input_cached_audio_tokens),
        output_tokens=used.output_tokens - used.output_audio_tokens,
        input_audio_tokens=used.input_audio_tokens,
        cached_audio_tokens=used.input_cached_audio_tokens,
        output_audio_tokens=used.output_audio_tokens,
    )
