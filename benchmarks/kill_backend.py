"""For kill_resume.py: kills of a run on the clinic sample's service, with a mock of a model as the reader.

The service and the mock keep logs of their own, which say whether anything was done twice. Each task sends
its id to `reset`, and says it in its first turn. A run is forked from a process that has made its imports,
so that the kills fall on its work.
"""

import csv
import json
import multiprocessing
import os
import re
import socket
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice, product
from pathlib import Path

import uvicorn

from tests.support.chat_mock import KEY, chat_server
from tests.support.reader_mock import numbered
from tests.support.workshop import free_port
from voicebench.annotate.readings import load_readings, turns_to_read
from voicebench.api import load_run
from voicebench.cli import main
from voicebench.errors import InputError
from voicebench.files import read_data
from voicebench.log.call_log import LOG, read_log

CLINIC = Path(__file__).parents[1] / "samples" / "clinic"
_WORDS = ["amber", "birch", "cedar", "delta", "ember", "fern", "grove", "heron", "iris", "juniper", "kelp"]
_READING_SECONDS = 0.1
_PRELOADED = ["cli.run", "run.runner", "connect.tools.server", "connect.realtime.connectors"]


def write_domain(folder, calls):
    rest = CLINIC / "domains" / "rest"
    folder.mkdir()
    for name in ("policy.md", "rules.yaml"):
        (folder / name).write_bytes((rest / name).read_bytes())
    backend = read_data(rest / "backend.yaml") | {"openapi": str(CLINIC / "openapi.json")}
    (folder / "backend.json").write_text(json.dumps(backend))
    cases = list(csv.DictReader((rest / "tasks.csv").read_text().splitlines()))
    with (folder / "tasks.csv").open("w", newline="") as file:
        sheet = csv.DictWriter(file, [*cases[0], "Data: /task"])
        sheet.writeheader()
        for case, name in zip(cycle(cases), islice(map("".join, product(_WORDS, repeat=3)), calls)):
            says = f"{case['Caller says']} Codeword {name}."
            sheet.writerow(case | {"ID": name, "Caller says": says, "Data: /task": name})


@contextmanager
def clinic_service(resets):
    """Adds to `resets` the task that each one names."""
    sys.path.append(str(CLINIC))
    from records import Records
    from service import make_app

    async def noting(scope, receive, send):
        if scope["path"] == "/test/reset" and (body := (await receive()).get("body")):
            resets.append(json.loads(body)["task"])
        await apps[0](scope, receive, send)

    def serve():
        apps.append(make_app(Records(":memory:"), KEY, lambda entry: None))  # SQLite stays in one thread
        server.run([listener])

    apps, server = [], uvicorn.Server(uvicorn.Config(noting, log_level="error", lifespan="off"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        (thread := threading.Thread(target=serve)).start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


def reader(asked):
    """Adds to `asked` each task and turn that it reads for the audit. A call takes it two requests."""

    def answer(request):
        system, turns = (message["content"] for message in request["messages"])
        if "`asks_for`, the list" in system:  # the caller's own request, which it then leaves to its rules
            return "{}"
        task, is_second = re.search(r"Codeword (\w+)", turns)[1], "as an answer was malformed" in system
        asked.extend((task, number) for number in numbered(request))
        time.sleep(_READING_SECONDS)
        return json.dumps({n: [{"act": "inform"}] for n in numbered(request) if is_second or n > 2})

    return answer


def _run(arguments, messages):
    for stream in (1, 2):
        os.dup2(os.open(messages, os.O_WRONLY | os.O_APPEND | os.O_CREAT), stream)
    sys.exit(main(arguments))


def progress(out):
    """The tasks whose call ran to its end, those with a score too, and the turns with a stored reading."""
    ended, scored, read = set(), set(), set()
    for path in out.glob(f"*/*/{LOG}"):
        try:
            log = read_log(path)
        except InputError:  # killed before its first line
            continue
        if log.ended:
            ended.add(task := log.started.task)
            scored |= {task} if path.with_name("score.json").exists() else set()
            stored = {seq for markup in load_readings(path.parent).readers for seq in markup.turns}
            read |= {(task, n) for n, turn in enumerate(turns_to_read(log), 1) if turn.seq in stored}
    return ended, scored, read


def _timeless(card):
    return re.sub(r"wall=[\d.e-]+", "", repr(card))


def kill_with_backend(folder, kills, rng):
    resets, asked, port, calls = [], [], free_port(), kills * 3 // 5 + 4
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload([__name__, *(f"voicebench.{name}" for name in _PRELOADED)])
    write_domain(folder / "domain", calls)
    with ExitStack() as exits:
        url = exits.enter_context(clinic_service(resets))
        mock = exits.enter_context(chat_server(m=reader(asked)))
        os.environ.update(CLINIC_URL=url, CLINIC_API_KEY=KEY, OPENAI_API_KEY=KEY, OPENAI_BASE_URL=mock.url)
        program = [CLINIC / "agent.py", "--port", "0", "--text-only", "--service", f"http://127.0.0.1:{port}"]
        agent = exits.enter_context(
            subprocess.Popen(
                [sys.executable, *program], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
            )
        )
        exits.callback(agent.kill)
        flags = ["--domain", str(folder / "domain"), "--tasks", "all", "--tool-delay-ms", "0"]
        flags += ["--reader", "chat:m"]
        flags += ["--agent", f"{agent.stdout.readline().strip()}/chat", "--backend-bind", str(port)]

        def start(name):
            arguments = ["run", *flags, "--out", str(folder / name)]
            (process := forks.Process(target=_run, args=(arguments, folder / "messages"))).start()
            exits.callback(process.kill)
            return process

        def finish(process):
            process.join()
            messages = (folder / "messages").read_text()
            assert process.exitcode in (0, -9) and "Traceback" not in messages, messages

        def wait_for(log, process):
            length = len(log)
            while process.is_alive() and len(log) == length:
                time.sleep(0.005)

        process = start("unbroken")
        began = time.monotonic()
        wait_for(resets, process)
        start_up = time.monotonic() - began
        finish(process)
        a_call = (time.monotonic() - began - start_up) / calls
        del resets[:], asked[:]

        phases, marks = Counter(), []
        for number in range(kills):
            process = start("broken")
            if number % 5:
                wait_for(asked if number % 2 else resets, process)
            time.sleep(rng.uniform(0, a_call * 0.75 if number % 5 else start_up))
            process.kill()
            finish(process)
            ended, scored, read = progress(folder / "broken")
            marks.append((ended, read, len(resets), len(asked)))
            phase = (
                "being read" if ended - scored else "in a call" if set(resets) - ended else "between calls"
            )
            print(f"kill {number + 1}: {phase}, {len(scored)} calls scored", file=sys.stderr)
            phases[phase if process.exitcode else "after the end"] += 1
        finish(start("broken"))

    unbroken, broken = (
        {card.call: card for card in load_run(folder / n).cards()} for n in ("unbroken", "broken")
    )
    return {
        "kills": dict(phases),
        "calls": len(unbroken),
        "resets": len(resets),
        "lost": sorted(unbroken.keys() - {call for call, card in broken.items() if card.scored}),
        "placed twice": sorted({task for ended, _, since, _ in marks for task in ended & {*resets[since:]}}),
        "read twice": sorted({task for _, read, _, since in marks for task, _ in read & {*asked[since:]}}),
        "scores that differ": sorted(
            call for call in unbroken if _timeless(unbroken[call]) != _timeless(broken.get(call))
        ),
    }
