import argparse
import gc
import math
from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING
from urllib.parse import quote

from voicebench.cli.report import add_trend
from voicebench.errors import InputError, unknown

if TYPE_CHECKING:
    from voicebench.run.store.folder import Run


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="the run's folder")
    parser.add_argument("call", nargs="?", metavar="CALL", help="a call, or a task for its first voice call")
    parser.add_argument("--at", type=float, metavar="SECONDS", help="the moment of the call to open at")
    parser.add_argument("--port", type=int, default=0, help="default: any free one")
    parser.add_argument("--no-open", action="store_true", help="print the address, and open no browser")
    add_trend(parser)


def main(args: argparse.Namespace) -> int:
    import webbrowser

    from voicebench.cli import DONE

    gc.disable()  # all that is loaded here stays, so looking through it for garbage only delays the page
    try:
        from voicebench.report.player.history import other_runs
        from voicebench.report.player.server import PlayerServer
        from voicebench.run.store.folder import load_run

        run = load_run(args.run)
        page = _page(run, args.call, args.at)
        server = PlayerServer(run, args.port, other_runs(run, args.trend))
        gc.freeze()
    finally:
        gc.enable()
    with server, suppress(KeyboardInterrupt):
        print(f"Listening at {server.url}{page}\nPress Ctrl+C to stop.", flush=True)
        if not args.no_open:
            # A browser in the terminal returns only when it is closed, and needs the server meanwhile.
            Thread(target=webbrowser.open, args=(server.url + page,), daemon=True).start()
        server.serve_forever()
    return DONE


def _page(run: "Run", name: str | None, at: float | None) -> str:
    if at is not None and (name is None or not 0 <= at < math.inf):
        raise InputError("--at takes the seconds from the start of a call, and needs CALL.")
    if name is None:
        return ""
    finished = run.finished()
    name = name if name in run.tasks else name.rstrip("/").rpartition("/")[2]  # a call's folder will do
    found = [call for call in finished if name in (call.id, call.task)]
    if not found and any(name in (call.id, call.task) for call in run.manifest.calls):
        raise InputError(f"Call {name} has not finished.")
    if not found:
        raise unknown("call", name, (call.id for call in finished))
    call = min(found, key=lambda call: call.audio == "text")
    return f"call.html?id={quote(call.id, safe='')}" + (f"#t={at:g}" if at is not None else "")
