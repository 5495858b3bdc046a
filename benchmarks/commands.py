"""The command line on ten times the input, and on a large league."""

from pathlib import Path
from tempfile import TemporaryDirectory

import inputs
from processes import CLI, timed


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


def league(folder: Path) -> None:
    idle, _ = timed(*CLI, "--version", repeats=5)
    times = []
    for path, options in ((inputs.league(folder)[0], ()), (inputs.sheet(folder)[0], ("--usual-rules",))):
        times.append(seconds := timed(*CLI, "league", path, *options, repeats=5)[0])
        print(f"Standings of 60 teams from {path.name}: {seconds:.2f} s, {seconds / idle:.1f} x starting the command")
    print(f"From the sheet they take {times[1] / times[0]:.2f} x as long; the target is 1.5")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        growth(Path(name))
        league(Path(name))
