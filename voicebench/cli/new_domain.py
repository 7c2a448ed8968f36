import argparse
import shlex
from importlib.resources import files
from pathlib import Path

from voicebench.cli import DONE
from voicebench.errors import InputError

_FILES = ("policy.md", "data.yaml", "tools.py", "tasks.yaml")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="a new or empty folder")


def main(args: argparse.Namespace) -> int:
    folder = Path(args.folder).expanduser()
    if folder.exists() and (
        not folder.is_dir() or any(not path.name.startswith(".") for path in folder.iterdir())
    ):
        raise InputError(f"{folder}: this is not a new or empty folder, so nothing was written.")
    folder.mkdir(parents=True, exist_ok=True)
    for name in _FILES:
        (folder / name).write_bytes((files("voicebench") / "world" / "template" / name).read_bytes())
    # A bare name could be taken for a bundled domain's.
    shown = shlex.quote(str(folder) if len(folder.parts) != 1 else f"./{folder}")
    print(f"Wrote {', '.join(_FILES)} in {folder}. Try it, then make it your own:\n")
    print(f"  voicebench run --domain {shown} --audio text,telephone")
    print(f"  voicebench check --domain {shown}")
    return DONE
