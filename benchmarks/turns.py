"""Moving through a game, timed with the repaint."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import inputs
from onscreen import idle, main_window, summary, with_repaint
from parlour_core.mapmakers.settings import RaceRules
from parlour_desktop.tabs.transport import Transport

STEPS = 40


def timed(steps: Iterable[Callable[[], object]]) -> str:
    spans = []
    for step in steps:
        idle(5)
        spans.append(with_repaint(step))
    return summary(spans)


def step_through(title: str, transport: Transport) -> None:
    idle(400)
    transport.jump(max(0, (transport.turns - STEPS) // 2))
    clicks = [transport.next_button.click] * min(STEPS, transport.turns - transport.turn)
    print(f"{title}, next turn: {timed(clicks)}")
    turns = Random(1).choices(range(transport.turns + 1), k=STEPS)
    print(f"{title}, any turn: {timed(partial(transport.jump, turn) for turn in turns)}")


def measure(folder: Path) -> None:
    with main_window(folder / "home") as window:
        print(f"Repainting the whole window: {timed([window.update] * STEPS)}")
        for game in ("bowling", "cards", "mapmakers"):
            step_through(f"Sample {game}", window.show_tab(game).transport)
        for title, paths in (
            ("1,000 bowlers a team", inputs.match(folder, 1000)),
            ("200,000 cards a hand", inputs.hands(folder, 200_000)),
        ):
            window.open_files(paths)
            step_through(title, window.tab.transport)
            window.tab.open_sample()
        tab = window.show_tab("mapmakers")
        for rules in RaceRules:
            largest = replace(tab.document.value, rows=200, columns=200, max_rounds=100_000, rules=rules)
            tab.document.edit("settings", largest)
            step_through(f"200 by 200, {rules}", tab.transport)


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        measure(Path(name))
