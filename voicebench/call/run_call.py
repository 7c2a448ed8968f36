"""`run_call`: one call from start to end, whatever goes wrong in it."""

import asyncio
import traceback
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from voicebench.call.clocks import CallClock, RealClock, SimulatedClock, TurnClock
from voicebench.call.context import CallContext
from voicebench.call.spec import CallSpec
from voicebench.call.text_loop import TextCall
from voicebench.call.voice_loop import VoiceCall
from voicebench.caller.personas import with_persona
from voicebench.connect.link import CallOver, TextLink, VoiceLink
from voicebench.errors import RequestRefused, describe_bug
from voicebench.llm.chat import UNANSWERED
from voicebench.llm.client import ModelError
from voicebench.log.call_log import CALLER_TRACK, LOG, RECORDING, CallLog, read_log
from voicebench.log.events import UNSCORED_REASONS, CallEnded, EndReason, Fault, Waited
from voicebench.log.seeds import derive_seed
from voicebench.log.time import seconds
from voicebench.world.backend.service import BackendDown
from voicebench.world.backend_executor import CallUnobserved
from voicebench.world.world import DomainCrash

_CLOSE_SECONDS = 5


async def run_call(spec: CallSpec) -> CallLog:
    """Place the call, leaving its log and recordings in `spec.folder`.

    Only a failed write and `RequestRefused` raise.
    """
    personas = spec.personas or (spec.profile.caller.personas if spec.profile else ())
    seed = derive_seed(spec.seed, spec.task.id, spec.trial, "persona")
    spec = replace(spec, task=with_persona(spec.task, personas, seed))
    async with AsyncExitStack() as exits:
        log = CallLog(file=exits.enter_context((spec.folder / LOG).open("w", encoding="utf-8")))
        call: TextCall | VoiceCall | None = None
        backend = None
        try:
            async with asyncio.TaskGroup() as group:
                context = CallContext(spec, log, _clock(spec, group))
                link = spec.link
                call = TextCall(context, link) if isinstance(link, TextLink) else VoiceCall(context, link)
                try:
                    if backend := context.backend:
                        await backend.open(exits)
                    await call.converse()
                finally:
                    if backend:
                        backend.hang_up(call.end)
                    context.over.set()
        except ExceptionGroup as errors:
            cause: BaseException = errors.exceptions[0]
            silent = isinstance(cause, CallOver) and cause.reason == "silence"
            if silent and (outage := await spec.link.outage()):
                cause = CallOver("provider_error", outage).with_traceback(cause.__traceback__)
        finally:
            with suppress(TimeoutError, CallOver):
                await asyncio.wait_for(spec.link.close(), _CLOSE_SECONDS)
        if isinstance(cause, OSError) or not log.events:
            raise cause
        if call:
            await call.close()
        end = call.end if call else 0
        if backend and (down := await backend.close()) and _has_a_verdict(cause):
            cause = down
        if isinstance(link, VoiceLink) and _has_a_verdict(cause) and (why := link.why_no_audio()):
            cause = CallOver("never_connected", why)
        if isinstance(cause, BackendDown):
            cause = CallOver(
                "harness_error" if isinstance(cause, CallUnobserved) else "provider_error", str(cause)
            )
        if isinstance(cause, DomainCrash):
            log.add(Fault(at=end, party="task", detail=str(cause)))
        if isinstance(cause, ModelError):
            cause = CallOver("provider_error", f"The caller broke off. {cause}")
        if isinstance(cause, CallOver) and _has_a_verdict(cause):
            cause = _hung_request(cause, log, spec) or cause
        if isinstance(cause, RequestRefused):
            cause = CallOver("request_refused", str(cause))
        if isinstance(cause, CallOver):
            if cause.reason == "request_refused":
                log.add(CallEnded(at=end, reason="provider_error", detail=cause.detail))
                raise RequestRefused(cause.detail)
            log.add(CallEnded(at=end, reason=cause.reason, detail=cause.detail))
        else:
            log.add(CallEnded(at=end, reason="harness_error", detail=describe_bug(cause)))
        traceback.clear_frames(cause.__traceback__)  # the loop's locals hold audio
    return CallLog(log.events)


def end_cut_log(path: Path, party: Literal["agent", "task"], detail: str) -> CallLog:
    """Ends the log of a call whose process was ended by the code of this party."""
    cut = read_log(path)
    if cut.ended:
        return cut
    for recording in (RECORDING, CALLER_TRACK):  # a FLAC file that was never closed cannot be read
        path.with_name(recording).unlink(missing_ok=True)
    with path.open("w", encoding="utf-8") as file:  # anew, as its last line may be cut too
        log = CallLog(cut.events, file)
        if party == "task":
            log.add(Fault(at=cut.duration, party=party, detail=detail))
        reason: EndReason = "harness_error" if party == "task" else "agent_error"
        log.add(CallEnded(at=cut.duration, reason=reason, detail=detail))
    return CallLog(log.events)


def _has_a_verdict(cause: BaseException) -> bool:
    return isinstance(cause, CallOver) and cause.reason not in (*UNSCORED_REASONS, "request_refused")


def _hung_request(over: CallOver, log: CallLog, spec: CallSpec) -> CallOver | None:
    """The true end of a call that hit a limit, or was given up, while a request went unanswered."""
    for wait in (wait for wait in log.of(Waited) if wait.cause == UNANSWERED):
        waited = seconds(wait.end - wait.at)
        stalled = waited >= spec.limits.stall_seconds
        if wait.side == "agent":
            spoiled = stalled or over.reason == "silence"
        else:
            spoiled = stalled and over.reason in ("too_long", "agent_hung_up")
        if spoiled:
            detail = f"The server of the {wait.side}'s model left a request unanswered for {waited:.0f} s."
            return CallOver("provider_error", detail)
    return None


def _clock(spec: CallSpec, group: asyncio.TaskGroup) -> CallClock:
    if spec.clock == "sim":
        return SimulatedClock()
    return RealClock(group, spec.limits.lateness_ms) if spec.clock == "real" else TurnClock(group)
