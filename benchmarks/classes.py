"""A marked class of 500 in the window: opening it, sorting it, typing marks, moving between students, and saving."""

from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from onscreen import idle, longest, main_window, pauses, summary, with_repaint
from parlour_core.checking.classes import edits
from parlour_core.checking.classes.download import read_class
from parlour_core.checking.classes.marksfile import write_marks
from parlour_core.checking.classes.model import NO_CLASS, FeedbackLine, MarkedClass, Passage, ProjectResult, Setup
from parlour_core.checking.classes.results import unchecked_projects
from parlour_core.checking.faults import Group
from parlour_desktop.shell.window import MainWindow

SIZES = (50, 500)
KEYS = 20
KEY_MS = 200
LINES = 120
"""In each of a student's three files."""


def made_up_class(folder: Path, size: int) -> MarkedClass:
    """Each student has source of their own, and three faults. Nothing is compiled."""
    random = Random(1)

    def lines(count: int) -> list[str]:
        return [f"    node{random.randrange(999)}->next = find(hand, {random.randrange(10**6)});" for _ in range(count)]

    def result() -> ProjectResult:
        return ProjectResult(
            shares={group: Fraction(random.randrange(301), 300) for group in Group},
            causes=tuple(random.sample(["Leak", "Crash", "Bad access", "Trailing space", "Time-out"], 3)),
            places=(FeedbackLine("cards.cpp", random.randrange(LINES), "Leak"),),
            faults=tuple(Passage(heading="A fault", lines=tuple(f"  {line}" for line in lines(12))) for _ in range(3)),
        )

    folder.mkdir()
    for number in range(size):
        for name in ("main.cpp", "cards.cpp", "cards.h"):
            (folder / f"student{number}_{number}_1_{name}").write_text("\n".join(lines(LINES)))
    setup = Setup(exercise="cards", count=300, timeout=2, standard="the list rules", cases_noun="deals")
    marked = edits.with_students_and_attempts(
        edits.with_new_setup_for_marking_again(NO_CLASS, setup, NO_CLASS.weights), read_class(folder).students
    )
    marked = edits.with_results(marked, {project: result() for project in unchecked_projects(marked)})
    return edits.add_or_change_column(marked, None, "Style", 10, 10)


def measure(window: MainWindow, path: Path) -> None:
    with pauses() as gaps:
        opening = with_repaint(partial(window.open_files, [path]))
    print(f"  opening {path.stat().st_size / 1e6:.1f} MB: {opening}; the window's longest pause {longest(gaps)}")
    table = window.focusWidget()
    document = window.tab.shown_document
    sort, order = table.horizontalHeader().setSortIndicator, Qt.SortOrder.DescendingOrder
    sorts = [with_repaint(partial(sort, at, order)) for at in range(len(table.cells.header))]
    print(f"  sorting by each column: {summary(sorts)}")
    table.start_typing_in(document.value.columns[0])
    moves = [with_repaint(partial(QTest.keyClick, table, Qt.Key.Key_Down)) for _ in range(KEYS)]
    print(f"  going to the next student: {summary(moves)}")
    spans = []
    with pauses() as gaps:
        for _ in range(KEYS):
            QTest.keyClick(window.focusWidget(), "7")
            spans.append(with_repaint(partial(QTest.keyClick, window.focusWidget(), Qt.Key.Key_Return)))
            idle(KEY_MS)
    assert document.history.count() == KEYS, "a mark was not taken"
    print(f"  entering a mark: {summary(spans)}; the longest pause, with the recovery copy, {longest(gaps)}")
    with pauses() as gaps:
        saving = with_repaint(partial(window.filing.save, document))
    print(f"  saving: {saving}; the window's longest pause {longest(gaps)}")


if __name__ == "__main__":
    with TemporaryDirectory() as name, main_window(Path(name, "home")) as window:
        window.show_tab("programs")
        for size in SIZES:
            path = Path(name, f"{size}.marks")
            path.write_text(write_marks(made_up_class(Path(name, str(size)), size)), "utf-8")
            print(f"A class of {size}")
            measure(window, path)
