"""Has a call placed and scored out of the run's sight."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from voicebench.errors import InputError
from voicebench.files import write_atomically
from voicebench.log.call_log import LOG, SCORE, read_log
from voicebench.run.plan import RunPlan
from voicebench.run.redact.calls import write_masked_call
from voicebench.run.redact.fields import Fields
from voicebench.run.redact.scratch import keep_only_cost, scratch_for
from voicebench.run.redact.values import Redaction, StateValues
from voicebench.speech import phrase_cache
from voicebench.world.task import Task


class RedactedCalls:
    def __init__(self, plan: RunPlan) -> None:
        self._fields = Fields(plan.settings.redact)
        self._state = StateValues(self._fields, plan.domain.data)

    async def place(self, place: Callable[[Path], Awaitable[None]], folder: Path, task: Task) -> None:
        redaction = Redaction(self._fields, self._state)
        with scratch_for(folder.parents[1]) as scratch, phrase_cache.storing_nothing():
            (unmasked := scratch / folder.name).mkdir()
            try:
                await place(unmasked)
                # Not straight into `folder`, as the thread would go on writing after a Ctrl-C.
                (masked := scratch / "masked").mkdir()
                await asyncio.to_thread(write_masked_call, unmasked, masked, task, redaction)
            except BaseException as error:
                keep_only_cost(unmasked, folder)
                if isinstance(error, Exception) and not isinstance(error, OSError):
                    _mask_message(error, unmasked, task, redaction)
                raise
            for path in sorted(masked.iterdir(), key=lambda path: path.name == SCORE):
                write_atomically(folder / path.name, path.read_bytes())


def _mask_message(error: Exception, unmasked: Path, task: Task, redaction: Redaction) -> None:
    with suppress(InputError):
        redaction.learn(read_log(unmasked / LOG).events)
    redaction.learn(task, str(error))
    error.args = (redaction.mask(str(error)),)
