"""Places planned calls in this process, and scores them."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal, TypeAlias

from voicebench.call.run_call import end_cut_log, run_call
from voicebench.call.spec import CallSpec
from voicebench.connect.registry import parse_agent
from voicebench.connect.tools.endpoint import FixedProxy
from voicebench.errors import InputError, VoicebenchError, describe_bug
from voicebench.files import write_atomically
from voicebench.log.call_log import LOG, TRANSCRIPT, CallLog
from voicebench.log.transcript import transcript
from voicebench.run.grading import grade, task_grader
from voicebench.run.models import Models
from voicebench.run.plan import RunPlan
from voicebench.run.real_time import Starter
from voicebench.run.redact.placing import RedactedCalls
from voicebench.run.settings import PlannedCall
from voicebench.run.store.attempts import PENDING, log_to_score
from voicebench.run.store.expected import write_expected
from voicebench.run.store.folder import write_card
from voicebench.score.user_scorers import load_scorers
from voicebench.speech.models import prepare
from voicebench.speech.voices import AGENT_VOICE, CALLER_VOICES
from voicebench.world.expected import Expected, expected_of, record_of
from voicebench.world.knowledge import prepare_search
from voicebench.world.task import Stress, Task
from voicebench.world.world import DomainCrash

# Whose code ended the process that was placing a call, and how.
Blame: TypeAlias = tuple[Literal["agent", "task"], str]


class CallLost(Exception):
    """The harness broke a call and left no score for it, so it must be placed again."""


def prepare_models(plan: RunPlan) -> None:
    prepare_search(plan.domain)
    if voices := _caller_voices(plan):
        if parse_agent(plan.settings.agent).kind.synthesises:
            voices.add(AGENT_VOICE.model)
        prepare(voices, recogniser=True)


def _caller_voices(plan: RunPlan) -> set[str]:
    """With the voices of the other people in the caller's room."""
    profiles = [condition.profile for condition in plan.conditions if condition.profile]
    has_bystander = any(task.stress and task.stress.kind == "bystander_yes" for task in plan.tasks)
    others = CALLER_VOICES if any(profile.talkers or has_bystander for profile in profiles) else ()
    callers = [] if plan.settings.caller_voice else [profile.caller for profile in profiles]
    accented = (voice for each in callers for accent in each.accents for voice in each.voices_for(accent))
    return {
        *others,
        *accented,
        *(voice for profile in profiles for voice in profile.caller.voices or CALLER_VOICES),
    }


class CallRunner:
    def __init__(self, plan: RunPlan, agent_label: str | None = None) -> None:
        self._plan = plan
        self._tasks = {task.id: task for task in plan.tasks}
        self._conditions = {condition.name: condition for condition in plan.conditions}
        agent = parse_agent(plan.settings.agent)
        self._agent, self._agent_label = (
            agent.connector(plan.settings.agent_options, plan.settings.clock),
            agent_label or agent.label,
        )
        options = plan.settings.agent_options
        self._proxy = FixedProxy(options) if options.backend_bind else None
        self._models = Models(plan.settings)
        self._record = record_of(plan.domain, plan.tasks)
        self._scorers = load_scorers(plan.settings.scorers)
        self._redacted = RedactedCalls(plan) if plan.settings.redact else None
        self._starter = Starter(_caller_voices(plan))
        self._working_folder = ""

    async def place(self, call: PlannedCall, folder: Path, crash: Blame | None = None) -> None:
        """Leaves the call's files in `folder`, the score last. With `crash`, it scores what is there."""
        try:
            if crash:
                await self._score_crash(call, folder, crash)
            elif self._redacted:
                await self._redacted.place(partial(self._place, call), folder, self._tasks[call.task])
            else:
                await self._place(call, folder)
        except (OSError, VoicebenchError):
            raise
        except Exception as error:
            raise CallLost(f"The harness failed: {describe_bug(error)}") from error
        finally:
            with suppress(OSError):
                os.chdir(self._working_folder)
        self._models.raise_any_refusal()  # of the reader or the judge; the call is kept

    async def _place(self, call: PlannedCall, folder: Path) -> None:
        settings, condition, task = self._plan.settings, self._conditions[call.audio], self._tasks[call.task]
        if task.stress and condition.stress_ms is not None:
            task = task.model_copy(update={"stress": Stress(kind=task.stress.kind, ms=condition.stress_ms)})
        await self._models.start()
        if log := log_to_score(folder):
            await self._score(folder, log, task)
            return
        (folder / PENDING).touch()
        if self._proxy:
            await self._proxy.start()
        if settings.clock == "real" and _caller_voices(self._plan):
            await self._starter.wait_for_turn()
        spec = CallSpec(
            id=call.id,
            domain=self._plan.domain,
            task=task,
            link=await self._agent.link(spoken=condition.profile is not None),
            make_brain=self._models.make_brain,
            speech=self._models.speech,
            reader=self._models.reader.client,
            folder=folder,
            profile=condition.profile,
            condition=condition.name,
            clock=(settings.clock or "real") if condition.profile else "text",
            trial=call.trial,
            seed=settings.seed,
            agent=self._agent_label,
            caller=settings.caller,
            listens=settings.listen != "off",
            mode=settings.mode,
            personas=settings.persona,
            tool_delay_ms=condition.tool_delay_ms,
            limits=settings.limits,
            announce=self._proxy.admit if self._proxy else None,
        )
        # Each call begins in the folder in which the agent's import left us.
        self._working_folder = self._working_folder or str(Path.cwd())
        await self._score(folder, await run_call(spec), task)

    async def _score_crash(self, call: PlannedCall, folder: Path, crash: Blame) -> None:
        party, detail = crash
        try:
            log = end_cut_log(folder / LOG, party, detail)
        except InputError:  # the call had not begun, or --redact kept its log elsewhere
            raise CallLost(detail) from None
        await self._models.start()
        await self._score(folder, log, self._tasks[call.task], detail if party == "task" else None)

    async def _score(self, folder: Path, log: CallLog, task: Task, domains_crash: str | None = None) -> None:
        settings = self._plan.settings
        write_atomically(folder / TRANSCRIPT, transcript(log))

        def expect() -> Expected:
            if domains_crash:
                raise DomainCrash(domains_crash)
            write_expected(folder, expected := expected_of(self._plan.domain, log, task))
            return expected

        card = await grade(
            folder,
            log,
            task,
            task_grader(self._record, expect, settings.revoke_ms),
            self._models.reader,
            self._models.judge,
            self._scorers,
            settings.listen,
        )
        write_card(folder, card)
        (folder / PENDING).unlink(missing_ok=True)

    async def close(self) -> None:
        await self._agent.close()
        if self._proxy:
            await self._proxy.close()
        await self._models.close()
