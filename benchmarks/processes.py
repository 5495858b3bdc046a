"""The command line, timed as whole processes."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

CLI = [Path(sys.executable).with_name("parlour-cli")]


def timed(*command: object, repeats: int = 3) -> tuple[float, float]:
    """The median seconds, and the peak memory in MiB."""
    seconds, peak = [], 0
    for _ in range(repeats):
        start = time.perf_counter()
        # GNU time reports the program's own peak; a forked child would start from this process's.
        run = subprocess.run(
            ["/usr/bin/time", "-f", "%M", *map(str, command)],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            check=True,
        )
        seconds.append(time.perf_counter() - start)
        peak = max(peak, int(run.stderr.split()[-1]))
    return median(seconds), peak / 1024
