"""One short call that shows which parts of a connection work. It grades nothing."""

import asyncio
import sys
import tempfile
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from voicebench.call.run_call import run_call
from voicebench.call.spec import CallSpec
from voicebench.caller.brain import AgentTurn, CallerContext, CallerTurn
from voicebench.caller.scripted import ScriptedBrain
from voicebench.connect.registry import parse_agent
from voicebench.files import write_atomically
from voicebench.log.call_log import TRANSCRIPT, CallLog
from voicebench.log.events import Speech, Utterance
from voicebench.log.time import seconds
from voicebench.log.transcript import transcript
from voicebench.processes import ProcessEnded
from voicebench.run.call_runner import prepare_models
from voicebench.run.plan import RunPlan, make_plan
from voicebench.run.pools.crashes import needs_a_worker
from voicebench.run.pools.worker import plan_from_json, plan_to_json
from voicebench.run.settings import Settings
from voicebench.score.turn_taking import turn_taking

_MOST_ANSWERS = 4
_MOST_INTERRUPTIONS = 2
_ANY_LATENESS_MS = 3_600_000  # a check gives no verdict, so lateness need not end it
_INTERRUPT_AFTER_MS = (800, 800)
_PROPER_ENDS = ("caller_hung_up", "agent_hung_up", "transferred", "too_long")


@dataclass(frozen=True, slots=True)
class Probe:
    name: str
    status: Literal["ok", "failed", "not shown"]
    detail: str


class _BriefCaller:
    """Follows the task for a few turns, cuts in on the agent, and leaves."""

    def __init__(self, context: CallerContext) -> None:
        self._script = ScriptedBrain(context)
        self._answers = self._interruptions = 0
        self._just_cut_in = False  # the next reply is a repeat, and a different one may be longer

    async def reply(self, turn: AgentTurn) -> CallerTurn | None:
        self._answers, self._just_cut_in = self._answers + 1, False
        if self._answers > _MOST_ANSWERS:
            return CallerTurn("Sorry, I have to go. Goodbye.", "goodbye", hang_up=True)
        return await self._script.reply(turn)

    async def break_silence(self) -> CallerTurn:
        return await self._script.break_silence()

    async def interrupt(self, so_far: str) -> CallerTurn | None:
        if self._just_cut_in or self._interruptions == _MOST_INTERRUPTIONS:
            return None
        self._interruptions, self._just_cut_in = self._interruptions + 1, True
        return CallerTurn("Sorry to cut in, but could you say that again?", "repair")

    def was_cut(self, caller_turn: CallerTurn, played: str) -> None:
        """Does nothing: this caller does not track which of its words were played."""


def check_settings(settings: Settings) -> tuple[Path, list[Probe]]:
    """The folder that has the call's files, and what the call showed."""
    plan = make_plan(settings)
    print("Placing one short call...", file=sys.stderr)
    folder = Path(tempfile.mkdtemp(prefix="voicebench-check-"))
    if not needs_a_worker(plan):
        return folder, check_agent(plan.with_code_here(), folder)
    with closing(plan.process) as process:
        try:
            return folder, process.call(_check_planned, plan_to_json(plan), folder)
        except ProcessEnded as ended:
            return folder, [Probe("connection", "failed", f"The call broke off, as {ended}")]


def _check_planned(plan: dict[str, Any], folder: Path) -> list[Probe]:
    return check_agent(plan_from_json(plan), folder)


def check_agent(plan: RunPlan, folder: Path) -> list[Probe]:
    """Calls about the plan's first task, in its first condition. The call's files go in `folder`."""
    prepare_models(plan)
    log = asyncio.run(_run_check_call(plan, folder))
    write_atomically(folder / TRANSCRIPT, transcript(log))
    return probes(log)


def probes(log: CallLog) -> list[Probe]:
    assert log.ended is not None
    ending = log.ended.detail or log.ended.reason.replace("_", " ")
    if log.ended.reason == "never_connected":
        return [Probe("connection", "failed", ending)]
    held = log.ended.reason in (*_PROPER_ENDS, "silence", "too_many_errors")
    connection = (
        Probe("connection", "ok", f"ended: {ending}") if held else Probe("connection", "failed", ending)
    )
    speech = [_text(log)] if log.is_text else [_audio(log), _barge_in(log)]
    return [connection, *speech, _tools(log)]


async def _run_check_call(plan: RunPlan, folder: Path) -> CallLog:
    settings, condition = plan.settings, plan.conditions[0]
    agent = parse_agent(settings.agent)
    connector = agent.connector(settings.agent_options)
    profile = condition.profile and condition.profile.varied(**{"caller.interrupt": 1})
    try:
        spec = CallSpec(
            id="check",
            domain=plan.domain,
            task=plan.tasks[0],
            link=await connector.link(spoken=profile is not None),
            make_brain=_BriefCaller,
            folder=folder,
            profile=profile,
            condition=condition.name,
            clock=(settings.clock or "real") if profile else "text",
            agent=agent.label,
            caller=settings.caller,
            limits=replace(settings.limits, lateness_ms=_ANY_LATENESS_MS),
            habit_window_ms=_INTERRUPT_AFTER_MS,
        )
        return await run_call(spec)
    finally:
        await connector.close()


def _answers(log: CallLog) -> list[Utterance]:
    """The agent's utterances after the caller first spoke. A greeting does not show that it can hear."""
    spoke = min((said.at for said in log.utterances("caller")), default=log.duration)
    return [said for said in log.utterances("agent") if said.at > spoke and said.played]


def _text(log: CallLog) -> Probe:
    answers = _answers(log)
    return Probe("text", "ok", _quoted(answers[0])) if answers else Probe("text", "failed", "no reply came")


def _audio(log: CallLog) -> Probe:
    sound = sum(span.end - span.at for span in log.of(Speech) if span.speaker == "agent")
    answers = _answers(log)
    if not sound:
        return Probe("audio", "failed", "the agent made no sound")
    if not answers:
        return Probe("audio", "failed", "the agent made sound, but gave the caller no answer in words")
    source = "recognised from its audio" if answers[0].recognised else "from its transcript"
    return Probe("audio", "ok", f"{seconds(sound):.0f} s of speech; {source}: {_quoted(answers[0])}")


def _barge_in(log: CallLog) -> Probe:
    timing = turn_taking(log)
    barge_ins = timing.barge_ins if timing else ()
    cut = [said for said in log.utterances("agent") if said.cut]
    for barge_in in barge_ins:
        if barge_in.latency is not None and any(said.at <= barge_in.at <= said.end for said in cut):
            return Probe(
                "barge-in", "ok", f"the agent stopped {barge_in.latency:.2f} s after the caller cut in"
            )
    if any(barge_in.latency is None for barge_in in barge_ins):
        return Probe("barge-in", "failed", "the agent talked on over the caller")
    if barge_ins:
        return Probe("barge-in", "not shown", "the agent stopped, but may have finished anyway")
    return Probe("barge-in", "not shown", "no reply was long enough to interrupt")


def _tools(log: CallLog) -> Probe:
    uses = [(use.request.tool, use.finish) for use in log.tool_uses("agent") if use.finish]
    if ran := dict.fromkeys(tool for tool, finish in uses if finish.ran):
        return Probe("tools", "ok", f"called {', '.join(ran)}")
    if uses:
        return Probe("tools", "failed", f"every call was refused; the first: {uses[0][1].result[:200]}")
    return Probe("tools", "not shown", "no tool call came; a remote bot needs --tools-bind and --tools-url")


def _quoted(said: Utterance) -> str:
    return f'"{said.played[:70]}{"..." if len(said.played) > 70 else ""}"'
