"""Every figure in docs/speed.md. Needs Linux, g++, make, valgrind, GNU time, Xvfb, openbox and xprop."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

PARTS = ("starting", "opening", "turns", "entering", "experiments", "commands", "sheets", "marking", "classes")
"""Each is a script in this folder, and runs in a process of its own."""


@contextmanager
def running(*command: str) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def desktop() -> Iterator[None]:
    with running("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24") as server:
        assert server.stdout
        os.environ.update(DISPLAY=f":{server.stdout.readline().strip()}", QT_QPA_PLATFORM="xcb")
        with running("openbox", "--startup", "echo") as manager:
            assert manager.stdout
            manager.stdout.readline()
            yield


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", default=PARTS, help=f"all, or some of: {' '.join(PARTS)}")
    parts = parser.parse_args().parts
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}; choose from {', '.join(PARTS)}")
    failed = []
    with TemporaryDirectory() as folder, desktop():
        # Every Python process gets compiled modules, as an installed one has.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(PARLOUR_HOME=f"{folder}/home", PYTHONPYCACHEPREFIX=f"{folder}/compiled")
        for part in parts:
            print(f"== {part}, at a load of {os.getloadavg()[0]:.1f}", flush=True)
            start = time.perf_counter()
            if subprocess.run([sys.executable, "-u", Path(__file__).with_name(f"{part}.py")]).returncode:
                failed.append(part)
            print(f"({time.perf_counter() - start:.0f} s)\n")
    if failed:
        print(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
