import argparse
import os
import shlex
from importlib.resources import files
from pathlib import Path

from voicebench.cli import DONE
from voicebench.errors import InputError

_FILES = ("policy.md", "data.yaml", "tools.py", "tasks.yaml")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="a new or empty folder")
    parser.add_argument("--openapi", metavar="FILE", help="draft it for your own service, with no Python")


def main(args: argparse.Namespace) -> int:
    folder = Path(args.folder).expanduser()
    source = Path(args.openapi).expanduser() if args.openapi else None
    if folder.exists() and (
        not folder.is_dir()
        or any(
            not (path.name.startswith(".") or (source and path.resolve() == source.resolve()))
            for path in folder.iterdir()
        )
    ):
        raise InputError(f"{folder}: this is not a new or empty folder, so nothing was written.")
    template = files("voicebench") / "world" / "template"
    contents = (
        _drafted(source, folder) if source else {name: (template / name).read_bytes() for name in _FILES}
    )
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    # A bare name could be taken for a bundled domain's.
    shown = shlex.quote(str(folder) if len(folder.parts) != 1 else f"./{folder}")
    if source:
        print(f"Drafted {', '.join(contents)} in {folder}. Put your own URL, phrases and cases in, then:\n")
        print(f"  voicebench check --domain {shown}")
        print(f"  voicebench run --domain {shown} --agent YOUR_AGENT --backend-bind 9100")
        return DONE
    print(f"Wrote {', '.join(contents)} in {folder}. Try it, then make it your own:\n")
    print(f"  voicebench run --domain {shown} --audio text,telephone")
    print(f"  voicebench check --domain {shown}")
    return DONE


def _drafted(source: Path, folder: Path) -> dict[str, bytes]:
    from voicebench.world.backend.drafting import drafted_files
    from voicebench.world.backend.openapi import read_openapi

    api = read_openapi(source)
    # One that is split over several files stays where it is, so that its references hold.
    stays = api.is_split or source.resolve().parent == folder.resolve()
    name = os.path.relpath(source.resolve(), folder.resolve()) if stays else "openapi" + source.suffix.lower()
    drafts = {file: text.encode() for file, text in drafted_files(api, Path(name).as_posix()).items()}
    return drafts if stays else drafts | {name: source.read_bytes()}
