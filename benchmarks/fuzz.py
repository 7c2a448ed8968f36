"""Feeds damaged messages and files to every parser for a set CPU time, and lists each distinct crash.

    python benchmarks/fuzz.py [--seconds 180] [--seed 0]

Hypothesis picks valid inputs, and replaces or removes some of their values. A refusal that names its
cause is no crash. What a session accepts is also played, logged and scored.
"""

import argparse
import asyncio
import copy
import json
import math
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from fuzz_messages import GEMINI, LIVE, REALTIME, SOUND, TWILIO
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from voicebench import api
from voicebench.call.agent_channel import AgentChannel
from voicebench.call.clocks import SimulatedClock
from voicebench.connect.gemini.session import GeminiSession
from voicebench.connect.link import AudioSent, CallOver, Cleared, Host, ItemDone, MarkSent, TranscriptSent
from voicebench.connect.options import AgentOptions
from voicebench.connect.realtime.live import LiveSession
from voicebench.connect.realtime.session import RealtimeSession
from voicebench.connect.realtime.setup import Setup
from voicebench.connect.twilio import TwilioSession
from voicebench.connect.websocket.json_socket import SocketEndpoint
from voicebench.errors import InputError, describe_bug
from voicebench.files import adapter
from voicebench.log.call_log import CallLog, read_log, to_line
from voicebench.log.events import CallEnded, Event
from voicebench.log.time import FRAME
from voicebench.log.transcript import transcript
from voicebench.reference.session import ServerSession as ReferenceSession
from voicebench.run.accounting import account
from voicebench.score.audit import Audit
from voicebench.score.card import Card, make_card
from voicebench.score.outcome import Outcome

ODD = [
    None,
    True,
    0,
    -1,
    7,
    2**63,
    10**400,
    0.5,
    1e308,
    math.inf,
    math.nan,
    "",
    " ",
    "x",
    "a/b",
    "\ud800",
    "\0",
]
ODD += [[], [None], [[]], [1, 2], [2, 1], ["x"], {}, {"type": None}, SOUND]
REMOVE = object()
EDITS = st.lists(st.tuples(st.integers(0, 9973), st.sampled_from([REMOVE, *ODD])), min_size=1, max_size=3)
ENDPOINT = SocketEndpoint("ws://127.0.0.1:1")  # never opened

SESSIONS = {
    "realtime": (REALTIME, lambda: RealtimeSession(ENDPOINT, Setup(), spoken=True)),
    "live": (LIVE, lambda: LiveSession(ENDPOINT, "model", "backend", None)),
    "gemini": (GEMINI, lambda: GeminiSession(ENDPOINT, "model", AgentOptions())),
    "twilio": (TWILIO, lambda: TwilioSession(ENDPOINT, None, "")),
}


def damaged(valid, edits):
    """A copy in which each edit has replaced or removed one value."""
    root = [copy.deepcopy(valid)]
    for number, value in edits:
        places, containers = [], [root[0]]
        for container in containers:
            for key in list(container) if isinstance(container, dict) else range(len(container)):
                places.append((container, key))
                if isinstance(container[key], dict | list):
                    containers.append(container[key])
        container, key = places[number * 7919 % len(places)]
        if value is REMOVE:
            del container[key]
        else:
            container[key] = copy.deepcopy(value)
    return root[0]


class Targets:
    def __init__(self, folder):
        self.run = api.run("telecom", audio="noisy", tasks="data-refuel", out=folder)
        self.call = self.run.manifest.calls[0].id
        self.opening = self.run.log(self.call).events[:5]
        self.originals = {path: path.read_text() for path in folder.rglob("*.json*") if path.suffix != ".gz"}

    def all(self):
        sessions = {name: lambda edits, name=name: self.session(name, edits) for name in SESSIONS}
        files = {"log.jsonl": self.log, "run.json": self.manifest, "score.json": self.card}
        return sessions | {"reference server": self.reference} | files

    def session(self, name, edits):
        valid, make = SESSIONS[name]
        session, log, clock = make(), CallLog(self.opening), SimulatedClock()
        agent_channel, now = AgentChannel(log, clock), 0
        session.host = Host("", [], 0, False, lambda: now, log.add, None)
        with suppress(CallOver):
            for message in damaged(valid * 2, edits):
                for event in session.receive(message) if isinstance(message, dict) else ():
                    if isinstance(event, Event):
                        to_line(log.add(event))
                    elif isinstance(event, Cleared):
                        agent_channel.clear()
                    elif isinstance(event, AudioSent | TranscriptSent | ItemDone | MarkSent):
                        agent_channel.receive(event)
                agent_channel.end_frame(now := now + FRAME)
                agent_channel.words()
        agent_channel.clear()
        agent_channel.end_frame(now + FRAME)
        for event in session.hang_up():
            log.add(event)
        log.add(CallEnded(at=50 * FRAME, reason="caller_hung_up"))
        transcript(log)
        card = make_card(log, Outcome(False, False), Audit(), {})
        json.dumps([adapter(Card).dump_python(card), account(card.usage, {})], allow_nan=False)

    def reference(self, edits):
        tools = [
            {
                "name": "get_thing",
                "parameters": {"properties": {"id": {"type": "string"}}, "required": ["id"]},
            }
        ]
        said = {
            "type": "message",
            "role": "user",
            "content": [{"type": "input_text", "text": "Get thing 12345."}],
        }
        turn = [{"type": "conversation.item.create", "item": said}, {"type": "response.create"}]
        requests = [
            {"type": "voicebench.clock", "seed": 1},
            {"type": "session.update", "session": {"instructions": "Help.", "tools": tools}},
            {"type": "response.create"},
            *turn,
            {
                "type": "conversation.item.create",
                "item": {"type": "function_call_output", "call_id": "c", "output": "{}"},
            },
            {"type": "conversation.item.truncate", "item_id": "a", "audio_end_ms": 5},
            {"type": "input_audio_buffer.append", "audio": SOUND},
            {"type": "voicebench.sync", "until": 2400},
            *turn,
        ]

        async def converse():
            async with asyncio.TaskGroup() as tasks:
                session = ReferenceSession(lambda text: asyncio.sleep(0), tasks, None)
                await session.receive(
                    '{"type": "session.update", "session": {"output_modalities": ["text"]}}'
                )
                for request in damaged(requests, edits):
                    await session.receive(json.dumps(request))

        asyncio.run(converse())

    def log(self, edits):
        path = self.run.folder(self.call) / "log.jsonl"
        events = damaged([json.loads(line) for line in self.originals[path].splitlines()[:14]], edits)
        path.write_text("".join(json.dumps(event) + "\n" for event in events))
        with suppress(InputError):
            transcript(read_log(path))

    def manifest(self, edits):
        self._summed_up(self.run.path / "run.json", edits)

    def card(self, edits):
        self._summed_up(self.run.folder(self.call) / "score.json", edits)

    def _summed_up(self, path, edits):
        path.write_text(json.dumps(damaged(json.loads(self.originals[path]), edits)))
        with suppress(InputError):
            api.summarise(api.load_run(self.run.path))

    def restore(self):
        for path, text in self.originals.items():
            path.write_text(text)


def fuzz(target, seconds, first_seed):
    """The number of inputs tried, and the first input that gave each crash."""
    crashes, tried, end = {}, 0, time.process_time() + seconds

    def attempt(edits):
        nonlocal tried
        tried += 1
        try:
            target(edits)
        except Exception as error:
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            ours = [at for at in traceback.extract_tb(error.__traceback__) if "voicebench" in at.filename]
            place = f"{Path(ours[-1].filename).name}:{ours[-1].lineno}" if ours else "here"
            crashes.setdefault(place, f"{describe_bug(error)!a:.150} {edits!a:.150}")

    batch = settings(max_examples=100, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    while time.process_time() < end:
        seed(f"{first_seed} {tried}")(batch(given(EDITS)(attempt)))()
    return tried, crashes


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=180, help="of CPU, shared among the parsers")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    found = 0
    with tempfile.TemporaryDirectory() as folder:
        targets = Targets(Path(folder))
        for name, target in (everything := targets.all()).items():
            tried, crashes = fuzz(target, args.seconds / len(everything), args.seed)
            targets.restore()
            found += len(crashes)
            print(f"{name:17} {tried:6} inputs {len(crashes):3} crashes", flush=True)
            for place, example in crashes.items():
                print(f"    {place}: {example}")
    return 1 if found else 0


if __name__ == "__main__":
    raise SystemExit(main())
