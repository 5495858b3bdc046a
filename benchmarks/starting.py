"""The packaged app's start, against an empty PySide6 window's."""

import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

BUNDLE = Path(__file__).parents[1] / "dist" / "parlour"
EMPTY = "from PySide6.QtWidgets import *; app = QApplication([]); window = QMainWindow(); window.show(); app.exec()"


class Launch(NamedTuple):
    seconds: float
    """Until the window manager lists the window."""
    memory: float
    """MiB resident once it is idle."""


def launch(command: list[object]) -> Launch:
    with subprocess.Popen(["xprop", "-spy", "-root", "_NET_CLIENT_LIST"], stdout=subprocess.PIPE, text=True) as spy:
        assert spy.stdout
        spy.stdout.readline()
        start = time.perf_counter()
        with subprocess.Popen(list(map(str, command)), stderr=subprocess.DEVNULL) as app:
            while "0x" not in spy.stdout.readline():
                pass
            seconds = time.perf_counter() - start
            time.sleep(0.6)
            resident = re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{app.pid}/status").read_text())[0]
            app.kill()
        spy.kill()
    time.sleep(0.3)
    return Launch(seconds, int(resident) / 1024)


def measure() -> None:
    pairs = [(launch([sys.executable, "-c", EMPTY]), launch([BUNDLE / "parlour"])) for _ in range(26)][1:]
    empties, ours = zip(*pairs, strict=True)
    ratio = median(own.seconds / empty.seconds for empty, own in pairs)
    memory, empty_memory = (median(run.memory for run in runs) for runs in (ours, empties))
    size = sum(path.lstat().st_size for path in BUNDLE.rglob("*")) / 2**20
    print(f"Launch to window: {ratio:.2f} x an empty window ({median(run.seconds for run in empties) * 1000:.0f} ms)")
    print(f"Memory once started: {memory:.0f} MiB (an empty window {empty_memory:.0f})")
    print(f"Folder build: {size:.0f} MiB")


if __name__ == "__main__":
    if not BUNDLE.exists():
        sys.exit("Build the app first: uv run pyinstaller build.spec")
    measure()
