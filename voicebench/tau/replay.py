"""Recorded tool calls, run again into a call log."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from voicebench.errors import InputError
from voicebench.files import read_json_lines, validate
from voicebench.log.call_log import CallLog
from voicebench.log.events import CallEnded, Utterance
from voicebench.log.time import RATE
from voicebench.world.domain import Domain
from voicebench.world.executor import Executor
from voicebench.world.world import World


class RecordedStep(BaseModel):
    by: Literal["agent", "user", "caller"]
    tool: str
    arguments: Any = {}  # as given: the tool validates them


class ReplayCase(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str
    task_id: str
    steps: list[RecordedStep]
    said: list[str] = []


def read_cases(path: Path, domain: Domain) -> list[ReplayCase]:
    cases = []
    for number, fields in read_json_lines(path):
        where = f"{path}, line {number}"
        cases.append(validate(ReplayCase, fields, where))
        try:
            domain.task(cases[-1].task_id)
        except InputError as error:
            raise InputError(f"{where}: {error}") from error
    if not cases:
        raise InputError(f"{path}: has no cases.")
    return cases


def perform(case: ReplayCase, domain: Domain) -> CallLog:
    """Runs a case into a call log: the steps in order, then the agent's words, then a normal end."""
    log = CallLog()
    executor = Executor(World(domain, domain.task(case.task_id)), log)
    at = 0
    for step in case.steps:
        executor.execute(at, "agent" if step.by == "agent" else "caller", step.tool, step.arguments)
        at += RATE
    for number, text in enumerate(case.said):
        log.add(
            Utterance(at=at, end=at + RATE, id=f"agent-{number}", speaker="agent", said=text, played=text)
        )
        at += RATE
    log.add(CallEnded(at=at, reason="caller_hung_up"))
    return log
