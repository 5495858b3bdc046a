"""The command line, timed as whole processes."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import inputs
from parlour_core.league.sheets.importing import Choices, read_sheet, understand
from parlour_core.league.storage.leaguefile import write_league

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


def growth(folder: Path) -> None:
    def race(rounds: int) -> list[object]:
        return ["--rules", "race", "--rows", 20 * rounds // 10_000, "--columns", 200, "--max-rounds", rounds]

    for game, size, arguments in (
        ("bowling", 100, lambda size: inputs.match(folder, size)),
        ("cards", 20_000, lambda size: inputs.hands(folder, size)),
        ("mapmakers", 10_000, race),
    ):
        small, large = (timed(*CLI, game, *arguments(each)) for each in (size, 10 * size))
        print(
            f"{game}, {size:,} to {10 * size:,}: {large[0] / small[0]:.1f} x the time ({large[0]:.2f} s), "
            f"{large[1] / small[1]:.1f} x the memory ({large[1]:.0f} MiB)"
        )


def experiment(folder: Path) -> None:
    baseline = folder / "mapmakers"
    subprocess.run(["g++", "-O2", "-o", baseline, Path(__file__).with_name("mapmakers.cpp")], check=True)
    for runs, rows, columns, rounds, rules in (
        (1_000_000, 10, 4, 388, "redraw"),
        (1_000_000, 10, 4, 388, "race"),
        (50_000, 30, 20, 1000, "redraw"),
    ):
        settings = ["--rows", rows, "--columns", columns, "--max-rounds", rounds, "--rules", rules]
        ours, peak = timed(*CLI, "experiment", "--runs", runs, *settings)
        theirs, _ = timed(baseline, 278, runs, rows, columns, rounds, rules, "sum")
        title = f"{runs:,} races, {rows} by {columns}, {rules}"
        print(f"{title}: {ours / theirs:.2f} x the C++ loop ({theirs:.1f} s), {peak:.0f} MiB")
    print(f"5,000,000 default races: {timed(*CLI, 'experiment', '--runs', 5_000_000, repeats=1)[1]:.0f} MiB")


def league(folder: Path) -> None:
    sheet, stored = inputs.sheet(folder)[0], folder / "season.league"
    stored.write_text(write_league(understand(read_sheet(sheet), Choices()).unasked().league))
    idle, _ = timed(*CLI, "--version")
    for path in (stored, sheet):
        seconds, _ = timed(*CLI, "league", path, repeats=5)
        print(f"Standings of 60 teams from {path.name}: {seconds:.2f} s, {seconds / idle:.1f} x starting the command")
