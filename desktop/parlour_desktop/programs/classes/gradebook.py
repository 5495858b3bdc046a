"""Filling in the course site's gradebook, with what will be written in view."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QWidget

from parlour_core.checking.classes import edits
from parlour_core.checking.classes.gradebooks import filling
from parlour_core.checking.classes.gradebooks.gradebook import SUFFIXES, Gradebook, read_gradebook
from parlour_core.checking.classes.scores import Marksheet
from parlour_core.errors import InputError
from parlour_core.files import refuse_overwriting_input, write_file
from parlour_desktop.programs.classes.document import ClassDocument
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.tables.table import Cell, CellTable
from parlour_desktop.ui.widgets import choice_box, column, label, text_box

_NO_COLUMN = "Choose the assignment's column"
_LEAVE_OUT = "Nobody (click to choose)"
_LAST_COLUMN = "marking/column"
_MOST_ROWS_SHOWN = 5


def fill_gradebook(parent: QWidget, host: Host, document: ClassDocument, path: Path | None = None) -> None:
    """Ask for a gradebook's column, and save a copy with the marks in it.

    The IDs that the marker chooses on the way are kept in the class, for the next time.
    """
    if path is None:
        (path,) = host.filing.choose("Choose the gradebook that you downloaded from the course site", SUFFIXES)
    gradebook = wait_for(parent, f"Opening {path.name}", partial(read_gradebook, path))
    last = host.preferences.get(_LAST_COLUMN, "")
    fields = _GradebookForm(gradebook, Marksheet(document.value), last.removeprefix(f"{document.name}/"))
    target, filled = ask_for(parent, "Fill in the gradebook", column(fields), "Save…", fields.filled, 720)
    document.edit("the IDs from the gradebook", fields.sheet.marked)
    suffix = path.suffix.lower() if path.suffix.lower() in SUFFIXES else SUFFIXES[0]
    new = host.filing.choose_save_path("Save the gradebook to upload", f"{path.stem} with marks{suffix}", [suffix])
    refuse_overwriting_input(new, [path])
    filling.refuse_to_overwrite_other_file(new, gradebook, target)
    write_file(new, filled.data)
    if document.paths:
        host.preferences.set(_LAST_COLUMN, f"{document.name}/{target.title}")
    host.say(f"Saved {filled.summary}. Upload {new.name} to the course site")


class _GradebookForm(QWidget):
    def __init__(self, gradebook: Gradebook, sheet: Marksheet, last_title: str) -> None:
        super().__init__()
        self.sheet = self._first_sheet = sheet
        self._gradebook, self._targets = gradebook, filling.columns_that_take_marks(gradebook)
        self._unmatched = filling.find_unmatched(gradebook, sheet.marked.students)
        self._chosen: dict[int, str] = {}
        """The rows that the marker has given to students, by the students' places in the class."""
        titles = [each.title for each in self._targets]
        self._box = choice_box(
            "Column", titles, titles.index(last_title) if last_title in titles else 0 if len(titles) == 1 else -1
        )
        self._box.setPlaceholderText(_NO_COLUMN)
        self._box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._box.currentIndexChanged.connect(self._refresh_table_and_preview)
        self._table, self._preview = CellTable("Not found in the gradebook", 0, 1), text_box("What will be written")
        self._table.clicked.connect(self._open_row_choices)
        self._preview.setReadOnly(True)
        advice = label(
            "No ID finds these students. A row of the same name is filled in for you; check each, or click to choose.",
            wrap=True,
        )
        self.setLayout(column(form(self._box), advice, self._table, (self._preview, 1)))
        for part in (advice, self._table):
            part.setVisible(bool(self._unmatched.students and self._unmatched.ids))
        with suppress(InputError):  # the ID is another student's
            self._assign_rows_to_students(dict(self._unmatched.namesakes))
        self._refresh_table_and_preview()
        rows = min(len(self._unmatched.students), _MOST_ROWS_SHOWN) + 1.3
        self._table.setFixedHeight(round(rows * self._table.verticalHeader().defaultSectionSize()))

    def filled(self) -> tuple[filling.TargetColumn, filling.FilledGradebook]:
        if self._box.currentIndex() < 0:
            filling.require_a_student_in_gradebook(self._gradebook, self.sheet.marked.students)
            raise InputError(_NO_COLUMN)
        target = self._targets[self._box.currentIndex()]
        return target, filling.fill(self._gradebook, target, self.sheet)

    def _open_row_choices(self) -> None:
        self._table.go_to(self._table.currentIndex().row(), 1)
        self._table.begin_typing()

    def _choose_row_for_student(self, at: int, row: str) -> None:
        self._assign_rows_to_students(self._chosen | {at: row})
        self._refresh_table_and_preview()

    def _assign_rows_to_students(self, chosen: dict[int, str]) -> None:
        marked = self._first_sheet.marked
        for student, words in chosen.items():
            if words != _LEAVE_OUT:
                marked = edits.set_id(marked, student, self._unmatched.ids[words])
        self._chosen, self.sheet = chosen, Marksheet(marked, self.sheet)

    def _refresh_table_and_preview(self) -> None:
        students, choices, chosen = self._unmatched.students, [_LEAVE_OUT, *self._unmatched.ids], self._chosen

        def row(number: int) -> list[Cell]:
            at = students[number]
            name = Cell(self._first_sheet.names[at], locked="Choose the row in the next cell")
            return [name, Cell(chosen.get(at, _LEAVE_OUT), partial(self._choose_row_for_student, at), choices=choices)]

        self._table.cells.show(("In the class", "In the gradebook"), (False, False), len(students), row)
        try:
            _, filled = self.filled()
            lines = [
                f"This writes {filled.summary}. Every other cell stays as it is.",
                *filled.notes,
                "\n".join(["Marks to write:", *filled.written]),
            ]
        except InputError as error:
            lines = [f"{error.cause}."]
        self._preview.setPlainText("\n\n".join(lines))
