"""Typing scores in a league of 60 teams of five over 36 weeks: from Enter until the sheet is repainted."""

from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import inputs
from onscreen import Span, idle, longest, main_window, pauses, summary, with_repaint
from parlour_desktop.shell.window import MainWindow

SCORES = 30
"""A whole match."""
KEY_MS = 100

HEAVIEST = """
[average]
last_games = 27
lowest_game = 120
drop_limit = 10
rounding = "none"
[handicap]
by = "difference"
most = 100
[points]
bowler_game = 1
bowler_series = 1
pins_per_point = 50
rank = [5, 4, 3, 2, 1]
[absent]
free_nights = 2
[standings]
by = "percent"
"""


def type_scores(window: MainWindow) -> list[Span]:
    history, random, spans = window.tab.document.history, Random(2), []
    edits = history.count()
    for _ in range(SCORES):
        for digit in str(random.randint(261, 289)):
            QTest.keyClick(window.focusWidget(), digit)
            idle(KEY_MS)
        spans.append(with_repaint(partial(QTest.keyClick, window.focusWidget(), Qt.Key.Key_Return)))
        idle(KEY_MS)
    assert history.count() == edits + SCORES, "a score was not taken"
    return spans


def measure(folder: Path) -> None:
    with main_window(folder / "home") as window:
        for rules, text in (("Default", ""), ("Heaviest", HEAVIEST)):
            for task, week in (("entering week 36", 36), ("correcting week 1", 1)):
                window.open_files(inputs.league(folder, text, bowled=35))
                page = window.tab.scores
                page.go_to(week, 0)
                page.sides[0].go_to(*page.sides[0].score_cells_in_order()[0])
                idle(500)
                with pauses() as gaps:
                    spans = type_scores(window)
                    while not window.tab.changes.is_up_to_date:
                        idle(KEY_MS)
                print(f"{rules} rules, {task}: {summary(spans)}; the window's longest pause {longest(gaps)}")
                window.tab.document.mark_saved()


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        measure(Path(name))
