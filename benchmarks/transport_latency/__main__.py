"""On the real clock, an agent that answers after 900 ms must measure 900 ms on every transport.

    python -m benchmarks.transport_latency [NAME ...]

Each module here has `AGENTS`: by name, an async context manager that starts such an agent and yields the
keywords of `api.run` that reach it.
"""

import asyncio
import importlib
import pkgutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from voicebench import api
from voicebench.log.time import seconds


async def measure(start):
    async with start() as settings:
        with TemporaryDirectory() as out:
            call = {"audio": "clean", "limit": 1, "out": out, "limits": {"call_seconds": 40}}
            run = await asyncio.to_thread(api.run, "telecom", **call | settings)
            [card] = run.cards()
            log = run.log(card.call)
    latencies = [turn.latency and round(1000 * turn.latency) for turn in card.turn_taking.responses]
    path = [round(1000 * seconds(each)) for each in log.path_delay(log.duration)]
    return f"{latencies} ms, without {path[0]} ms on the way there and {path[1]} ms back"


if __name__ == "__main__":
    modules = (each.name for each in pkgutil.iter_modules([Path(__file__).parent]) if each.name != "__main__")
    agents = {}
    for module in modules:
        agents |= getattr(importlib.import_module(f"{__package__}.{module}"), "AGENTS", {})
    for name in sys.argv[1:] or agents:
        print(f"{name}: {asyncio.run(measure(agents[name]))}", flush=True)
