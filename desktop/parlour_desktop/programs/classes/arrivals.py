"""Who handed in what, shown before anything is marked."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QCompleter, QWidget

from parlour_core.checking.classes import edits
from parlour_core.checking.classes.download import Download
from parlour_core.checking.classes.model import MarkedClass, Student
from parlour_core.checking.classes.scores import distinct_names, why_no_source
from parlour_core.checking.classes.sites import SITES
from parlour_core.checking.teachers.settings import CheckSettings
from parlour_core.errors import Cancelled, InputError
from parlour_core.text import alphabetical, counted, listed
from parlour_desktop.programs.form import SettingsForm
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import CANCEL, Dialog, form
from parlour_desktop.ui.tables.table import Cell, CellTable
from parlour_desktop.ui.widgets import Item, choice_box, label, tooltip

_HEADER = ("Student", "ID", "Handed in", "Note")
_SIZE = 900, 560
_ADD, _START_ANOTHER = 1, 2


class Addition(NamedTuple):
    students: Sequence[Student]
    is_late: bool


def ask_to_mark(parent: QWidget, host: Host, download: Download, settings: CheckSettings) -> CheckSettings:
    """The settings to mark a new class with. Raises Cancelled."""
    students, fields = download.students, SettingsForm(host, settings)
    table = CellTable("Who handed in what", 2, 3, digits=(22, 10))
    rows = [
        _row(name, student, _notes_on_submission(student))
        for name, student in zip(distinct_names(students), students, strict=True)
    ]
    table.cells.show(_HEADER, [False] * len(_HEADER), len(rows), rows.__getitem__)
    sites = listed([*dict.fromkeys(student.site for student in students if student.site)])
    heading = f"Mark {counted(len(students), 'student')}" + (f" from {sites}" if sites else "")
    dialog = Dialog(parent, heading, (table, 1), *_left_out_labels(download), fields)
    chosen = []

    def finish() -> None:
        chosen.append(fields.settings())
        dialog.accept()

    dialog.add_button("Mark", action(dialog, "Mark", finish).trigger, primary=True).setFocus()
    dialog.add_button(CANCEL, dialog.reject)
    if not dialog.run(*_SIZE):
        raise Cancelled
    return chosen[0]


def ask_to_add(parent: QWidget, marked: MarkedClass, download: Download) -> Addition | None:
    """The work to add to the open class, or None if it is another class. Raises Cancelled."""
    table = _AdditionTable(marked, [student for student in download.students if _is_new_work(marked, student)])
    students = table.students
    items: list[Item] = [(table, 1), *_left_out_labels(download)]
    owner = _student_name_box(table) if len(students) == 1 and not students[0].site else None
    if owner:
        items[:0] = [form(owner), label("Type a new student's name, or choose one who is in the class.", "muted")]
    elif any(edits.find_student(marked.students, student) is None for student in students):
        items.append(label("To give work to a student who is in the class, type their name over the one here."))
    if unchanged := len(download.students) - len(students):
        items.append(label(f"{counted(unchanged, 'other student')} handed in nothing new, and will stay as marked."))
    late = QCheckBox("This work is late" + (f", and loses {marked.late_penalty}%" if marked.late_penalty else ""))
    if not all(student.site in SITES and SITES[student.site].tells_lateness for student in students):
        late.setChecked(True)
        items.append(late)
    dialog = Dialog(parent, f"Add the work of {counted(len(students), 'student')} to this class", *items)
    # New work from most of the class, with none of the old, is more likely the next assignment's.
    is_another = not unchanged and len(students) > max(2, len(marked.students) // 2)

    def add() -> None:
        if owner:
            table.rename(0, owner.currentText())
        dialog.done(_ADD)

    adding = dialog.add_button("Add and mark", action(dialog, "Add", add).trigger, primary=not is_another)
    starting = dialog.add_button("Start another class", partial(dialog.done, _START_ANOTHER), primary=is_another)
    dialog.add_button(CANCEL, dialog.reject)
    (owner or (starting if is_another else adding)).setFocus()
    if not (answer := dialog.run(_SIZE[0], min(_SIZE[1], 300 + 28 * len(students)))):
        raise Cancelled
    return Addition(students, late.isChecked()) if answer == _ADD else None


class _AdditionTable(CellTable):
    """Work that is to be added, which the marker can give to another student."""

    def __init__(self, marked: MarkedClass, arrived: Sequence[Student]) -> None:
        super().__init__("Who handed in what", 2, 3, digits=(22, 10))
        self._marked, self._arrived = marked, arrived
        self.students, self.known = list(arrived), distinct_names(marked.students)
        self._refresh_rows()

    def rename(self, at: int, name: str) -> None:
        self.students[at] = edits.assign_work_to_name(name, self._arrived[at], self._marked)
        self._refresh_rows()

    def _refresh_rows(self) -> None:
        rows = [self._row(at, student) for at, student in enumerate(self.students)]
        self.cells.show(_HEADER, [False] * len(_HEADER), len(rows), rows.__getitem__)

    def _row(self, at: int, student: Student) -> list[Cell]:
        if (old := edits.find_student(self._marked.students, student)) is None:
            name = student.name
            what = "New student, with the name of another" if name in self.known else "New student"
        else:
            name, what = (
                self.known[old],
                "Replaces their work" if _is_new_work(self._marked, student) else "Nothing new",
            )
        first, *rest = _row(name, student, [what, *_notes_on_submission(student)])
        return [first._replace(change=partial(self.rename, at), suggestions=self.known), *rest]


def _student_name_box(table: _AdditionTable) -> QComboBox:
    """The box that names the student of the table's only row."""
    box = choice_box("Whose work is this?", sorted(table.known, key=alphabetical))
    box.setEditable(True)
    box.setCompleter(QCompleter(box))  # an empty one, since a new name may be the start of a known one
    box.setEditText(table.students[0].name)

    def rename(name: str) -> None:
        with suppress(InputError):  # it is refused when the work is added
            table.rename(0, name)

    box.editTextChanged.connect(rename)
    table.setEditTriggers(table.EditTrigger.NoEditTriggers)
    table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if line := box.lineEdit():
        line.selectAll()
    return box


def has_new_work(marked: MarkedClass, download: Download) -> bool:
    return any(_is_new_work(marked, student) for student in download.students)


def _is_new_work(marked: MarkedClass, student: Student) -> bool:
    old = edits.find_student(marked.students, student)
    return old is None or bool(edits.new_attempts(marked.students[old], student))


def _row(name: str, student: Student, notes: Sequence[str]) -> list[Cell]:
    return [Cell(name), Cell(student.shown_id), Cell(", ".join(student.attempt.handed_in)), Cell("; ".join(notes))]


def _notes_on_submission(student: Student) -> list[str]:
    attempt = student.attempt
    notes = ["Late"] if attempt.is_late else []
    if len(student.attempts) > 1:
        notes.append(f"The latest of {len(student.attempts)} attempts")
    if len(attempt.projects) > 1:
        notes.append(f"{len(attempt.projects)} projects; the best will count")
    elif why := why_no_source(attempt.projects[0]):
        notes.append(why[0].upper() + why[1:] if why.startswith(("there", "only", "no ")) else why)
    return [*notes, *attempt.notes]


def _left_out_labels(download: Download) -> list[QWidget]:
    if not download.left_out:
        return []
    made = label(f"Left out as no student's work: {listed(download.left_out, most=12)}", wrap=True)
    made.setToolTip(tooltip("\n".join(download.left_out[:60])))
    return [made]
