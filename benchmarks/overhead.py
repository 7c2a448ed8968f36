"""The harness's own CPU, on the work that tau2-bench was measured on. It needs the official data."""

import asyncio
import json
import os
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from fakes import fake
from websockets.asyncio.client import connect
from websockets.asyncio.server import broadcast

from voicebench.audio.frames import SILENT_FRAME
from voicebench.connect.websocket.session import pcm_base64
from voicebench.log.call_log import FORMAT, CallLog
from voicebench.log.events import CallEnded, CallStarted
from voicebench.log.time import FRAME, seconds
from voicebench.run.plan import make_plan
from voicebench.run.runner import execute
from voicebench.run.settings import RunOptions, Settings
from voicebench.score.card import score_call
from voicebench.tau.official import load_official, split_ids
from voicebench.world.executor import Executor
from voicebench.world.world import World

CROWD = str(Path(__file__).with_name("crowd.toml"))
CONVERSATIONS = 10
GRADED = {"retail": "0", "airline": "7", "telecom": None}  # None is the first of the base split


def tau_data():
    if not os.environ.get("VOICEBENCH_TAU_DIR"):
        raise SystemExit("Set VOICEBENCH_TAU_DIR to a tau2-bench checkout.")
    return os.environ["VOICEBENCH_TAU_DIR"]


def timed_run(concurrency, **settings):
    """CPU seconds to place, grade and save the calls, and their cards."""
    plan = make_plan(Settings(**settings))
    with TemporaryDirectory() as out:
        start = time.process_time()
        run = execute(plan, RunOptions(out=out, concurrency=concurrency)).run
        cost, cards = time.process_time() - start, run.cards()
    assert all(card.scored for card in cards), [card.unscored for card in cards]
    return cost, cards


def seven_reads_and_a_write(name, data):
    if name == "telecom":
        line = {"customer_id": "C1001", "line_id": "L1002"}
        return [("get_data_usage", line)] * 7 + [("refuel_data", line | {"gb_amount": 2})]
    if name == "retail":
        orders = [key for key, order in data["orders"].items() if order["status"] == "pending"]
        reads = [("get_order_details", {"order_id": key}) for key in orders[:7]]
        return [*reads, ("cancel_pending_order", {"order_id": orders[0], "reason": "no longer needed"})]
    keys = list(data["reservations"])[:7]
    reads = [("get_reservation_details", {"reservation_id": key}) for key in keys]
    return [*reads, ("cancel_reservation", {"reservation_id": keys[0]})]


def text_conversation(name, domain):
    calls = seven_reads_and_a_write(name, domain.data["agent"])
    with fake("chat", json.dumps(calls)) as url:
        os.environ.update(OPENAI_BASE_URL=url, OPENAI_API_KEY="not-a-real-key")
        settings = {"domain": name, "tau_data": tau_data(), "agent": "chat:agent", "caller": "chat:caller"}
        tasks = split_ids(domain)[:CONVERSATIONS]
        timed_run(1, tasks=tasks[:1], **settings)  # imports
        costs = []
        for _ in range(3):
            # Start-up is taken out as the cost of a run of one.
            (many, cards), (one, _) = (
                timed_run(3, tasks=tasks, **settings),
                timed_run(3, tasks=tasks[:1], **settings),
            )
            costs.append((many - one) / (CONVERSATIONS - 1))
    assert all(card.ended == "caller_hung_up" and card.outcome.actual_changes for card in cards)
    return round(median(costs), 4)


def grade(name, domain):
    """Running the reference actions is counted too, since tau2-bench replays them in order to grade."""
    task, costs = domain.task(GRADED[name] or split_ids(domain)[0]), []
    names = {"call": "c", "domain": name, "task": task.id, "audio": "text", "agent": "", "caller": ""}
    for _ in range(5):
        start = time.process_time()
        log = CallLog([CallStarted(at=0, format=FORMAT, trial=0, clock="text", **names)])
        executor = Executor(World(domain, task), log)
        for at, step in enumerate(task.actions):
            executor.execute(at, step.by, step.tool, step.arguments)
        log.add(CallEnded(at=len(task.actions), reason="caller_hung_up"))
        score_call(log, domain, task)
        costs.append(time.process_time() - start)
    return round(median(costs), 4)


def real_clock_minute():
    with fake("tone") as url:
        settings = {
            "domain": "retail",
            "audio": (CROWD,),
            "agent": url,
            "limit": 1,
            "limits": {"call_seconds": 75},
        }
        timed_run(1, clock="sim", **settings)  # fills the speech cache
        timed_run(1, **settings | {"limits": {"call_seconds": 1}})  # start-up
        cost, [card] = timed_run(1, clock="real", **settings)
    return round(60 * cost / card.seconds, 3)


def bare_sender_minute(frames=1000):
    """The least that such a call could cost: wake every 20 ms and send a frame that is already made."""

    async def send(url):
        frame = json.dumps({"type": "input_audio_buffer.append", "audio": pcm_base64(SILENT_FRAME)})
        async with connect(url, compression=None, proxy=None) as socket:
            start = time.process_time()
            for _ in range(frames):
                await asyncio.sleep(seconds(FRAME))
                broadcast([socket], frame)
            return time.process_time() - start

    with fake("tone") as url:
        return round(60 * asyncio.run(send(url)) / seconds(frames * FRAME), 3)


def measure():
    domains = {name: load_official(name, Path(tau_data())) for name in GRADED}
    return {
        "text_conversation_cpu_s": {
            name: text_conversation(name, domain) for name, domain in domains.items()
        },
        "grade_cpu_s": {name: grade(name, domain) for name, domain in domains.items()},
        "real_clock_minute_cpu_s": real_clock_minute(),
        "bare_sender_minute_cpu_s": bare_sender_minute(),
    }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
