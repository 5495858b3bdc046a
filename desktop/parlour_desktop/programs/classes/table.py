"""The table of a class's marks, in which marks are typed."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal

from parlour_core.checking.classes import edits
from parlour_core.checking.classes.model import TOTAL, MarkedClass, MarkersColumn
from parlour_core.checking.classes.scores import Marksheet, StudentScore, percent, two_decimals
from parlour_core.checking.classes.tables import group_title
from parlour_core.report import Value, is_figure, show
from parlour_core.text import alphabetical, listed
from parlour_desktop.programs.classes.document import ClassDocument
from parlour_desktop.ui.tables.table import Cell, CellTable

_FIRST_TITLES = ("Student", "ID", "Look", "Score")
_LOOK = _FIRST_TITLES.index("Look")
_LATE, _ON_TIME = "Late", "On time"
_ELSEWHERE = "Marks are typed in the columns to the right"
_OVERRULED = "✎ "


class ClassTable(CellTable):
    """The table of students and their marks.

    Rows move only when a title is clicked or other students are asked for, never under someone who is typing.
    """

    student_changed = Signal()

    def __init__(self, document: ClassDocument) -> None:
        super().__init__("Marks", _LOOK, digits=(18, 8, 0, 7))
        self._document = document
        self._sheet = Marksheet(document.value)
        self._students: list[int] = []
        """Which of the class's students stands in each row."""
        self._told: int | None = None
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(lambda: self.show_students(self._sheet, self._students))
        self.entered_cell.connect(self._signal_selected_student)

    @property
    def student(self) -> int | None:
        """The place in the class of the student whose row is current."""
        row = self.currentIndex().row()
        return self._students[row] if 0 <= row < len(self._students) else None

    def show_students(self, sheet: Marksheet, students: Sequence[int]) -> None:
        """Show these students, in the order that the titles ask for. The current one stays so, if among them."""
        current, column = self.student, max(0, self.currentIndex().column())
        self._sheet, self._students = sheet, self._students_in_sort_order(sheet, students)
        self.show_marks(sheet)
        if self._students:
            self.select_student(current if current in self._students else self._students[0], column)
        self._signal_selected_student()

    def show_marks(self, sheet: Marksheet) -> None:
        """Show the same students' marks as they now are."""
        self._sheet, students, current = sheet, self._students, self.currentIndex()
        row, column = current.row(), current.column()
        header = _column_titles(sheet)
        right = [title not in ("Student", "ID", "Look") for title in header]
        self.cells.show(header, right, len(students), lambda at: self._student_cells(sheet, students[at]))
        if 0 <= row < len(students) and not self.currentIndex().isValid():
            self.setCurrentIndex(self.cells.index(row, min(column, len(header) - 1)))

    def select_student(self, student: int, column: int = 0) -> None:
        index = self.cells.index(self._students.index(student), min(column, self.cells.columnCount() - 1))
        self.setCurrentIndex(index)
        self.scrollTo(index)

    def start_typing_in(self, column: MarkersColumn) -> None:
        self.go_to(0, self.cells.header.index(_own_column_title(column)))

    def _signal_selected_student(self) -> None:
        if self._told != self.student:
            self._told = self.student
            self.student_changed.emit()

    def _students_in_sort_order(self, sheet: Marksheet, students: Sequence[int]) -> list[int]:
        header = self.horizontalHeader()
        column, is_descending = (
            header.sortIndicatorSection(),
            header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )
        by_name = sorted(students, key=lambda at: alphabetical(sheet.names[at]))
        if not 0 <= column < len(_column_titles(sheet)):
            return by_name

        def key(at: int) -> tuple[int, Any]:
            cell = self._student_cells(sheet, at)[column]
            value = two_decimals(Fraction(cell.typed)) if cell.bold and cell.typed else cell.value
            if is_figure(value):
                return (0, 0) if value is None else (1, value)
            return (2 if value else 3), alphabetical(str(value))

        return sorted(by_name, key=key, reverse=is_descending)

    def _student_cells(self, sheet: Marksheet, at: int) -> list[Cell]:
        score, look, marked = sheet.scores[at], "; ".join(sheet.reasons_to_review[at]), sheet.marked
        student = score.student

        def edit(description: str, change: Callable[..., MarkedClass], *arguments: object) -> None:
            self._document.edit(f"{description} of {student.name}", change(self._document.value, at, *arguments))

        def overrule(target: str, text: str) -> None:
            mark = edits.read_mark(text, 100)
            edit("the overruling", edits.overrule, target, None if mark is None else mark / 100)

        def own_cell(column: MarkersColumn) -> Cell:
            mark = student.own_marks.get(column.name)
            change = partial(edit, f"the {column.name} mark", edits.set_mark_in_markers_column, column)
            value, tip = None if mark is None else two_decimals(mark), ""
            if TOTAL in student.overrulings:
                tip = "This does not count while the score is overruled"
            return Cell(value, change, "" if mark is None else None, tip=tip, muted=bool(tip))

        def overrulable_cell(target: str, value: Value, found: Value, tip: str = "") -> Cell:
            typed, change = "" if value is None else str(value), partial(overrule, target)
            if (overruling := student.overrulings.get(target)) is None:
                return Cell(value, change, typed, tip=tip)
            tip = f"Overruled; Parlour gave {show(found)}. Delete takes that back.\n{overruling.comment}".strip()
            return Cell(f"{_OVERRULED}{value}", change, typed, tip=tip, bold=True)

        earned = None if score.earned is None else percent((score.earned - score.late_loss) / 100)
        late = _LATE if student.attempt.is_late else _ON_TIME
        return [
            Cell(sheet.names[at], locked=_ELSEWHERE),
            Cell(student.shown_id, partial(edit, "the ID", edits.set_id)),
            Cell(look or ("" if score.result else "Not marked yet"), muted=True, doubt=look, locked=_ELSEWHERE),
            overrulable_cell(TOTAL, score.total, earned, _why_no_total(score)),
            *map(own_cell, marked.columns),
            *(
                overrulable_cell(each, percent(score.shares.get(each)), percent(score.found.get(each)))
                for each in sheet.groups_with_weight
            ),
            Cell(
                _LATE if student.attempt.is_late else "",
                lambda text: edit("the lateness", edits.set_late, text == _LATE),
                late,
                choices=(_LATE, _ON_TIME),
            ),
        ]


def _own_column_title(column: MarkersColumn) -> str:
    return f"{column.name} /{column.out_of}"


def _column_titles(sheet: Marksheet) -> list[str]:
    return [
        *_FIRST_TITLES,
        *map(_own_column_title, sheet.marked.columns),
        *map(group_title, sheet.groups_with_weight),
        _LATE,
    ]


def _why_no_total(score: StudentScore) -> str:
    missing = [part.name for part in score.parts if part.share is None]
    return f"It waits for {listed(missing)}" if missing else ""
