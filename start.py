"""Sets up .venv if need be, then runs `python3 start.py run ...` or `python3 start.py test`."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TEST_EXTRAS = "[test]"


def install(extras: str) -> None:
    """Again only when pyproject.toml has changed."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    enough = (stamp, ENVIRONMENT / f"installed{TEST_EXTRAS}")  # the tests' install holds all that a run needs
    if any(each.is_file() and each.read_text() == wanted for each in enough):
        return
    print(f"Installing voicebench{extras} into {ENVIRONMENT}. This takes a minute or two.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [
        PYTHON,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--editable",
        f".{extras}",
    ]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip's message is above.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> NoReturn:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("voicebench needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install(TEST_EXTRAS)
        workers = min(4, (os.cpu_count() or 1) + 1)  # one more, as calls on the real clock mostly wait
        pytest = [PYTHON, "-m", "pytest", "-n", str(workers), "--dist", "loadfile"]
        sys.exit(subprocess.call([*pytest, *arguments[1:]], cwd=ROOT))
    install("")
    command = [str(PYTHON), "-P", "-m", "voicebench", *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)  # so that Ctrl-C reaches voicebench alone


if __name__ == "__main__":
    main(sys.argv[1:])
