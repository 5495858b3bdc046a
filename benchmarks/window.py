"""Turns, edits and opening, each timed with its repaint in a real window."""

import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QPushButton

import inputs
from parlour_core.league.edits import entry
from parlour_core.league.model.score import Score
from parlour_core.mapmakers.settings import RaceRules
from parlour_desktop.__main__ import tune_interpreter
from parlour_desktop.shell.window import MainWindow

tune_interpreter()
app = QApplication([])
folder = Path(sys.argv[1])
window = MainWindow(folder / "window")


def idle(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def timed(steps: Iterable[Callable[[], object]], pause: int = 5) -> str:
    times = []
    for step in steps:
        idle(pause)
        start = time.perf_counter()
        step()
        app.processEvents()
        times.append(1000 * (time.perf_counter() - start))
    return f"median {median(times):.1f} ms, slowest {max(times):.1f} ms"


def turns(title: str) -> None:
    transport, random = window.tab.transport, Random(1)
    idle(400)
    transport.jump(max(0, transport.turns // 2 - 20))
    print(f"{title}, next turn: {timed([transport.next_button.click] * min(40, transport.turns - transport.turn))}")
    print(f"{title}, any turn: {timed(partial(transport.jump, random.randint(0, transport.turns)) for _ in range(40))}")


def opening(title: str, work: Callable[[], object]) -> None:
    beats, timer = [time.perf_counter()], QTimer(interval=10)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    work()
    idle(30)
    pause = max(later - earlier for earlier, later in pairwise(beats))
    print(f"{title}, opening: {beats[-1] - beats[0]:.1f} s, the window's longest pause {pause * 1000:.0f} ms")


def accept_preview() -> None:
    if dialog := app.activeModalWidget():
        for button in dialog.findChildren(QPushButton):
            if button.isDefault():
                button.click()


window.show()
idle(300)
print(f"Repainting the whole window: {timed([window.update] * 20)}")
for game in ("bowling", "cards", "mapmakers"):
    window.show_tab(game)
    turns(f"Sample {game}")
for title, paths in (
    ("1,000 bowlers a team", inputs.match(folder, 1000)),
    ("200,000 cards", inputs.hands(folder, 200_000)),
):
    opening(title, partial(window.open_files, paths))
    turns(title)
    window.tab.open_sample()
document = window.show_tab("mapmakers").document
for rules in RaceRules:
    settings = replace(document.value, rows=200, columns=200, max_rounds=100_000, rules=rules)
    opening(f"200 by 200, {rules}", partial(document.edit, "settings", settings))
    turns(f"200 by 200, {rules}")
window.tab.open_sample()
previews = QTimer(interval=300)
previews.timeout.connect(accept_preview)
previews.start()
opening("A sheet of 60 teams", partial(window.open_files, inputs.sheet(folder)))
previews.stop()
book = window.tab.document
book.save_part(0, folder / "season.league")
book.mark_saved()
opening("A league of 60 teams", partial(window.open_files, book.paths))
window.tab.pages.setCurrentWidget(window.tab.standings)


def correct(score: int) -> None:
    match = entry.with_score(book.value.weeks[0].matches[0], 0, 0, 0, Score(score))
    book.edit("score", entry.with_match(book.season, 1, 0, match))


print(
    f"60 teams, a week-one correction in the standings: {timed((partial(correct, s) for s in range(0, 300, 15)), 400)}"
)
window.recovery.close()
