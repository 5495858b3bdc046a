"""Experiments, against the same races in a plain C++ loop."""

import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from processes import CLI, timed

PAIRS = 3
PACKAGED_CLI = Path(__file__).parents[1] / "dist/parlour/parlour-cli"


def built_baseline(folder: Path) -> Path:
    baseline = folder / "mapmakers"
    subprocess.run(["g++", "-O2", "-o", baseline, Path(__file__).with_name("mapmakers.cpp")], check=True)
    return baseline


def measure(folder: Path) -> None:
    baseline = built_baseline(folder)
    timed(*CLI, "experiment", "--runs", 1, repeats=1)  # which compiles its modules
    for runs, rows, columns, rounds, rules in (
        (1_000_000, 10, 4, 388, "redraw"),
        (1_000_000, 10, 4, 388, "race"),
        (50_000, 30, 20, 1000, "redraw"),
    ):
        settings = ["--rows", rows, "--columns", columns, "--max-rounds", rounds, "--rules", rules]
        ratios, baselines, peaks = [], [], []
        for _ in range(PAIRS):
            ours, peak = timed(*CLI, "experiment", "--runs", runs, *settings, repeats=1)
            theirs, _ = timed(baseline, 278, runs, rows, columns, rounds, rules, "sum", repeats=1)
            ratios.append(ours / theirs)
            baselines.append(theirs)
            peaks.append(peak)
        title = f"{runs:,} races, {rows} by {columns}, {rules}"
        print(f"{title}: {median(ratios):.2f} x the C++ loop ({median(baselines):.1f} s), {max(peaks):.0f} MiB")
    print(f"5,000,000 default races: {timed(*CLI, 'experiment', '--runs', 5_000_000, repeats=1)[1]:.0f} MiB")


def measure_packaged(folder: Path) -> None:
    runs, baseline = 1_000_000, built_baseline(folder)
    ours = timed(PACKAGED_CLI, "experiment", "--runs", runs)[0]
    theirs = timed(baseline, 278, runs, 10, 4, 388, "redraw", "sum")[0]
    print(f"{runs:,} default races in the packaged app: {ours / theirs:.2f} x the C++ loop ({theirs:.1f} s)")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        measure(Path(name))
        measure_packaged(Path(name))
