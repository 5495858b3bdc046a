"""The window's longest pause while it opens a large input. Each try has a new process, whose tab is yet to be built."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import inputs
from onscreen import Span, idle, longest, main_window, pauses, typical
from parlour_core.mapmakers.settings import RaceRules

TRIES = 5
_SETTLING_MS = 600


def open_once(paths: list[Path], rules: str = "") -> tuple[float, Span]:
    """The seconds it took, and the longest pause. With `rules`, the files are opened first, and the race is timed."""
    with TemporaryDirectory() as home, main_window(Path(home)) as window:
        if rules:
            window.open_files(paths)
            idle(_SETTLING_MS)
        with pauses() as gaps:
            start = Span.now()
            if rules:
                settings = window.tab.document.value
                largest = replace(settings, max_rounds=100_000, rules=RaceRules(rules))
                window.tab.document.edit("settings", largest)
            else:
                window.open_files(paths)
            seconds = Span.now().since(start).clock / 1000
            idle(_SETTLING_MS)
        assert window.tab.document.paths == paths, "it did not open"
    return seconds, longest(gaps)


def measure(folder: Path) -> None:
    region = inputs.region(folder, 200)
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for title, *job in (
            ("1,000 bowlers a team", inputs.match(folder, 1000)),
            ("200,000 cards a hand", inputs.hands(folder, 200_000)),
            ("A region of 200 by 200", region),
            ("100,000 rounds of redraw on it", region, "redraw"),
            ("100,000 rounds of race on it", region, "race"),
            ("A league of 60 teams", inputs.league(folder)),
        ):
            seconds, spans = zip(*(pool.submit(open_once, *job).result() for _ in range(TRIES)), strict=True)
            print(f"{title}: {median(seconds):.1f} s, longest pause {typical(spans)}")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        measure(Path(name))
