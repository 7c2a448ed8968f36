import asyncio
import shutil
from dataclasses import replace

from tests.support.processes import TEMPLATE
from voicebench import api
from voicebench.run.accounting import Budget
from voicebench.run.plan import make_plan
from voicebench.run.pools.dispatcher import Dispatcher, Watcher
from voicebench.run.resume import start_or_resume
from voicebench.run.settings import Settings
from voicebench.run.store.folder import write_card

SLOW, PROMPT = (0, 900, 1200), (0, 0, 300)


class BusyMachine:
    """A pool in which the caller is slow in the first calls. Calls that begin together end together."""

    def __init__(self, model, at_once, slow_calls):
        self._model, self._at_once, self._slow_calls = model, at_once, slow_calls
        self._in_progress, self._is_filling = 0, False
        self.rounds = []  # how many calls were in progress in each

    async def open(self, calls):
        return self._at_once

    async def place(self, call, folder):
        self._in_progress, self._is_filling = self._in_progress + 1, True
        await asyncio.sleep(0)
        if self._is_filling:
            self.rounds.append(self._in_progress)
        self._in_progress, self._is_filling = self._in_progress - 1, False
        [card] = self._model.cards()
        shutil.copytree(self._model.folder(card.call), folder, dirs_exist_ok=True)
        delays = SLOW if call.trial < self._slow_calls else PROMPT
        write_card(folder, replace(card, call=call.id, trial=call.trial, caller_delays_ms=delays))

    async def close(self): ...


class Notes(Watcher):
    def __init__(self):
        self.messages = []

    def noted(self, message):
        self.messages.append(message)


class Mute:
    def __init__(self, call): ...
    def reply(self, text): ...


def test_calls_in_progress_fall_while_the_caller_is_slow_and_rise_again(tmp_path):
    model = api.run(TEMPLATE, tasks="ask-date", agent=f"{__name__}:Mute", out=tmp_path / "model")
    plan = make_plan(Settings(domain=str(TEMPLATE), tasks=("ask-date",), trials=25))
    (tmp_path / "run").mkdir()
    run = start_or_resume(plan, tmp_path / "run")
    pool, notes = BusyMachine(model, at_once=4, slow_calls=7), Notes()

    asyncio.run(Dispatcher(run, plan.calls(), pool, Budget({}, None), notes).work())

    assert pool.rounds == [4, 3, 2, 2, 3, 3, 4, 4]
    assert notes.messages == [
        "This machine cannot keep up with 4 calls at once, so the run goes on with --concurrency 3.",
        "This machine cannot keep up with 3 calls at once, so the run goes on with --concurrency 2.",
        "The caller is on time, so concurrency rises to 3.",
        "The caller is on time, so concurrency rises to 4.",
    ]
    assert len(run.cards()) == 25  # a slow call is kept, and none is placed twice
