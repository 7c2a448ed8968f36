"""The options and main loop that `voicebench serve` and `python -m voicebench.reference` share."""

import argparse
import asyncio
import os
import signal
import sys
import threading

from voicebench.errors import InputError
from voicebench.reference.flaws import FLAWS

DEFAULT_PORT = 8765
_LAST_PORT = 65535


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
    parser.add_argument(
        "--port",
        type=int,
        default=DEFAULT_PORT,
        metavar="N",
        help="0 picks a free one (default: %(default)s)",
    )
    parser.add_argument("--flaw", metavar="NAME", help=f"plant a flaw: {', '.join(FLAWS)}")
    parser.add_argument("--with-parent", action="store_true", help=argparse.SUPPRESS)


def main(args: argparse.Namespace) -> int:
    if not 0 <= args.port <= _LAST_PORT:
        raise InputError(f"--port must be from 0 to {_LAST_PORT}, not {args.port}.")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle BLAS threads spin; numpy is not loaded yet
    if args.with_parent:
        # Ctrl-C reaches the whole process group, and the parent decides what becomes of its calls.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        asyncio.run(_serve(args))
    except (OSError, UnicodeError) as error:
        raise InputError(f"Cannot listen on {args.host}, port {args.port}: {error}.") from error
    return 0


async def _serve(args: argparse.Namespace) -> None:
    from voicebench.reference.server import serving

    async with serving(args.host, args.port, args.flaw) as url:
        print(url, flush=True)
        if not args.with_parent:
            print(f"Call it with: voicebench run --domain telecom --agent {url}", file=sys.stderr)
        await asyncio.Future()


def _exit_with_parent() -> None:
    while os.read(sys.stdin.fileno(), 4096):
        pass
    os._exit(0)  # a model may be at work in another thread, and nothing here needs saving
