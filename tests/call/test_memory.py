import asyncio
import gc
import tracemalloc

from numpy.lib import tracemalloc_domain

from tests.support.calls import ListBrain, native_agent, place
from tests.support.signals import beep
from voicebench.connect.realtime.links import RealtimeVoice, SocketEndpoint


async def greet(wire):
    await wire.say(beep(300), "Hello.")
    await wire.listen_on()


async def noisy_call(folder):
    async with native_agent(greet) as url:
        brain = ListBrain("Hello there, I am calling about my phone, which has stopped working.")
        return await place(RealtimeVoice(SocketEndpoint(url)), folder, brain, profile="noisy", call_seconds=2)


def test_a_finished_call_frees_its_audio_without_the_cycle_collector(tmp_path):
    asyncio.run(noisy_call(tmp_path / "fills the caches"))
    gc.disable()
    tracemalloc.start()
    try:
        log = asyncio.run(noisy_call(tmp_path / "measured"))
        arrays = tracemalloc.take_snapshot().filter_traces(
            [tracemalloc.DomainFilter(True, tracemalloc_domain)]
        )
    finally:
        tracemalloc.stop()
        gc.enable()
    assert log.ended.reason == "too_long"
    assert sum(trace.size for trace in arrays.traces) < 20_000, arrays.statistics("lineno")[:3]
