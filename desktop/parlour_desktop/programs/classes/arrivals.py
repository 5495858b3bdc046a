"""Who handed in what, shown before anything is marked."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QWidget

from parlour_core.checking.classes import edits
from parlour_core.checking.classes.download import Download
from parlour_core.checking.classes.model import MarkedClass, Student
from parlour_core.checking.classes.scores import distinct_names, why_no_source
from parlour_core.checking.classes.sites import SITES
from parlour_core.checking.teachers.settings import CheckSettings
from parlour_core.errors import Cancelled
from parlour_core.text import counted, listed
from parlour_desktop.programs.form import SettingsForm
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import CANCEL, Dialog
from parlour_desktop.ui.tables import Cell, CellTable
from parlour_desktop.ui.widgets import Item, label, tooltip

_HEADER = ("Student", "ID", "Handed in", "Note")
_SIZE = 900, 560
_ADD, _START_ANOTHER = 1, 2


class Addition(NamedTuple):
    students: Sequence[Student]
    is_late: bool


def ask_to_mark(parent: QWidget, host: Host, download: Download, settings: CheckSettings) -> CheckSettings:
    """The settings to mark a new class with. Raises Cancelled."""
    students, form = download.students, SettingsForm(host, settings)
    table = CellTable("Who handed in what", 2, 3, digits=(22, 10))
    rows = [
        _row(name, student, _notes(student)) for name, student in zip(distinct_names(students), students, strict=True)
    ]
    table.cells.show(_HEADER, [False] * len(_HEADER), len(rows), rows.__getitem__)
    sites = listed([*dict.fromkeys(student.site for student in students if student.site)])
    heading = f"Mark {counted(len(students), 'student')}" + (f" from {sites}" if sites else "")
    dialog = Dialog(parent, heading, (table, 1), *_left_out(download), form)
    chosen = []

    def finish() -> None:
        chosen.append(form.settings())
        dialog.accept()

    dialog.add_button("Mark", action(dialog, "Mark", finish).trigger, primary=True).setFocus()
    dialog.add_button(CANCEL, dialog.reject)
    if not dialog.run(*_SIZE):
        raise Cancelled
    return chosen[0]


def ask_to_add(parent: QWidget, marked: MarkedClass, download: Download) -> Addition | None:
    """The work to add to the open class, or None if it is another class. Raises Cancelled."""
    arrived = [student for student in download.students if _is_news(marked, student)]
    students = list(arrived)
    table, known = CellTable("Who handed in what", 2, 3, digits=(22, 10)), distinct_names(marked.students)

    def rename(at: int, name: str) -> None:
        students[at] = edits.as_work_of(name, arrived[at], marked)
        show()

    def show() -> None:
        rows = []
        for at, student in enumerate(students):
            old = edits.find_student(marked, student)
            what = (
                "New student" if old is None else "Replaces their work" if _is_news(marked, student) else "Nothing new"
            )
            cells = _row(student.name if old is None else known[old], student, [what, *_notes(student)])
            rows.append([cells[0]._replace(change=partial(rename, at), suggestions=known), *cells[1:]])
        table.cells.show(_HEADER, [False] * len(_HEADER), len(rows), rows.__getitem__)

    show()
    is_told = all(student.site in SITES and SITES[student.site].tells_lateness for student in students)
    late = QCheckBox("This work is late" + (f", and loses {marked.late_penalty}%" if marked.late_penalty else ""))
    late.setChecked(not is_told)
    text = "If this is from a student who is already in the class, type their name over the one here."
    if unchanged := len(download.students) - len(students):
        text = f"{counted(unchanged, 'other student')} handed in nothing new, and will stay as marked."
    items: list[Item] = [(table, 1), label(text, wrap=True), *_left_out(download), *([] if is_told else [late])]
    dialog = Dialog(parent, f"Add the work of {counted(len(students), 'student')} to this class", *items)
    add = dialog.add_button("Add and mark", action(dialog, "Add", partial(dialog.done, _ADD)).trigger, primary=True)
    dialog.add_button("Start another class", partial(dialog.done, _START_ANOTHER))
    dialog.add_button(CANCEL, dialog.reject)
    add.setFocus()
    if not (answer := dialog.run(_SIZE[0], min(_SIZE[1], 300 + 28 * len(students)))):
        raise Cancelled
    return Addition(students, late.isChecked()) if answer == _ADD else None


def has_news(marked: MarkedClass, download: Download) -> bool:
    return any(_is_news(marked, student) for student in download.students)


def _is_news(marked: MarkedClass, student: Student) -> bool:
    old = edits.find_student(marked, student)
    return old is None or bool(edits.new_attempts(marked.students[old], student))


def _row(name: str, student: Student, notes: Sequence[str]) -> list[Cell]:
    return [Cell(name), Cell(student.shown_id), Cell(", ".join(student.attempt.handed_in)), Cell("; ".join(notes))]


def _notes(student: Student) -> list[str]:
    attempt = student.attempt
    notes = ["Late"] if attempt.is_late else []
    if len(student.attempts) > 1:
        notes.append(f"The latest of {len(student.attempts)} attempts")
    if len(attempt.projects) > 1:
        notes.append(f"{len(attempt.projects)} projects; the best will count")
    elif why := why_no_source(attempt.projects[0]):
        notes.append(why[0].upper() + why[1:] if why.startswith(("there", "only", "no ")) else why)
    return [*notes, *attempt.notes]


def _left_out(download: Download) -> list[QWidget]:
    if not download.left_out:
        return []
    made = label(f"Left out as no student's work: {listed(download.left_out, most=12)}", wrap=True)
    made.setToolTip(tooltip("\n".join(download.left_out[:60])))
    return [made]
