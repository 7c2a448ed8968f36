import asyncio
import io
import time

from rich.console import Console

from tests.support.calls import GOODBYE, ListBrain, native_agent, place
from tests.support.signals import beep
from tests.support.stored_runs import refuel, store_run
from voicebench.caller.voice import CallerVoice
from voicebench.connect.realtime.links import RealtimeVoice, SocketEndpoint
from voicebench.log.events import Lateness
from voicebench.report.terminal import print_summary
from voicebench.run.store.folder import load_run
from voicebench.run.summary import summarise
from voicebench.score.caller_delay import delays_ms


def test_slow_synthesis_is_logged_for_the_answer_that_it_delayed(tmp_path, monkeypatch):
    render = CallerVoice.render
    monkeypatch.setattr(CallerVoice, "render", lambda *a, **k: time.sleep(0.6) or render(*a, **k))

    async def behave(wire):
        await wire.say(beep(300), "Hello.")
        await wire.listen_on()

    async def call():
        async with native_agent(behave) as url:
            return await place(RealtimeVoice(SocketEndpoint(url)), tmp_path, ListBrain(GOODBYE))

    (delay,) = delays_ms(asyncio.run(call()))
    assert delay >= 600 - 240  # the longest reaction time hides that much


def test_it_is_in_the_score_the_summary_and_the_terminal(tmp_path):
    def script(call, result):
        if result == "U":
            call.add(Lateness(at=0, p99_ms=0, max_ms=0, bound_ms=250, answers_ms=(0, 100, 1100)))
        return refuel(call, result)

    store_run(tmp_path / "run", {"noisy": "U S", "clean": "S S"}, script=script)
    run, output = load_run(tmp_path / "run"), io.StringIO()
    summary = summarise(run)
    print_summary(Console(file=output, width=200), run, summary)

    assert run.card("t0.noisy.0").caller_delays_ms == (0, 100, 1100)
    pooled = {"answers": 3, "median_ms": 100, "p95_ms": 1000, "max_ms": 1100}
    assert [each["caller_delay"] for each in summary["conditions"]] == [pooled, None]
    assert "noisy: the caller's own delay on this machine: median 100 ms, p95 1000 ms" in output.getvalue()
    assert sum("1000 ms late or more" in warning for warning in summary["warnings"]) == 1
