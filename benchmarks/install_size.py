"""The size on disk of the default install: a fresh virtual environment, with no bytecode and no pip."""

import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

MIB = 2**20


def main():
    with TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
        pip = [sys.executable, "-m", "pip", "--python", f"{folder}/bin/python"]
        subprocess.run([*pip, "install", "--quiet", "--no-compile", Path(__file__).parents[1]], check=True)
        (packages,) = Path(folder).glob("lib/*/site-packages")
        sizes = Counter()
        for path in Path(folder).rglob("*"):
            owner = path.relative_to(packages).parts[0] if packages in path.parents else "the rest"
            sizes[owner.partition(".")[0]] += path.lstat().st_blocks * 512
    for name, size in sizes.most_common(8):
        print(f"{size / MIB:4.0f} MiB  {name}")
    print(f"{sizes.total() / MIB:4.0f} MiB  in all")


if __name__ == "__main__":
    main()
