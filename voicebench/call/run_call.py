"""`run_call`: one call from start to end, whatever goes wrong in it."""

import asyncio
import traceback
from contextlib import suppress

from voicebench.call.clocks import CallClock, RealClock, SimulatedClock, TurnClock
from voicebench.call.context import CallContext
from voicebench.call.spec import CallSpec
from voicebench.call.text_loop import TextCall
from voicebench.call.voice_loop import VoiceCall
from voicebench.connect.link import CallOver, TextLink
from voicebench.errors import describe_bug
from voicebench.llm.client import ModelError
from voicebench.log.call_log import LOG, CallLog
from voicebench.log.events import CallEnded, Fault
from voicebench.world.world import DomainCrash

_CLOSE_SECONDS = 5


async def run_call(spec: CallSpec) -> CallLog:
    """Place the call, leaving its log and recordings in `spec.folder`. Only a failed write raises."""
    with (spec.folder / LOG).open("w", encoding="utf-8") as file:
        log = CallLog(file=file)
        call: TextCall | VoiceCall | None = None
        try:
            async with asyncio.TaskGroup() as group:
                context = CallContext(spec, log, _clock(spec, group))
                link = spec.link
                call = TextCall(context, link) if isinstance(link, TextLink) else VoiceCall(context, link)
                try:
                    await call.converse()
                finally:
                    context.over.set()
        except ExceptionGroup as errors:
            cause: BaseException = errors.exceptions[0]
        finally:
            with suppress(TimeoutError, CallOver):
                await asyncio.wait_for(spec.link.close(), _CLOSE_SECONDS)
        if isinstance(cause, OSError) or not log.events:
            raise cause
        if call:
            await call.close()
        end = call.end if call else 0
        if isinstance(cause, DomainCrash):
            log.add(Fault(at=end, party="task", detail=str(cause)))
        if isinstance(cause, ModelError):
            cause = CallOver("provider_error", f"The caller broke off. {cause}")
        if isinstance(cause, CallOver):
            log.add(CallEnded(at=end, reason=cause.reason, detail=cause.detail))
        else:
            log.add(CallEnded(at=end, reason="harness_error", detail=describe_bug(cause)))
        traceback.clear_frames(cause.__traceback__)  # the loop's locals hold audio
    return CallLog(log.events)


def _clock(spec: CallSpec, group: asyncio.TaskGroup) -> CallClock:
    if spec.clock == "sim":
        return SimulatedClock()
    return RealClock(group, spec.limits.lateness_ms) if spec.clock == "real" else TurnClock(group)
