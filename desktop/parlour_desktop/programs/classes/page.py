"""Mark a class: the table of marks above, and the current student's feedback and source below."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSplitter, QStackedLayout, QWidget

from parlour_core.checking.classes import SUFFIX, edits
from parlour_core.checking.classes.download import read_students_from_paths, student_from_files
from parlour_core.checking.classes.marksfile import SIZE_LIMIT, read_marks
from parlour_core.checking.classes.model import NO_CLASS, MarkedClass
from parlour_core.checking.classes.scores import Marksheet, StudentScore
from parlour_core.checking.classes.tables import printable_marks_report, summary
from parlour_core.checking.kinds import name_without_suffix
from parlour_core.checking.teachers.settings import CheckSettings
from parlour_core.errors import InputError
from parlour_core.report import Report
from parlour_desktop.programs.classes import arrivals, exports, forms
from parlour_desktop.programs.classes.again import ask_to_mark_again
from parlour_desktop.programs.classes.document import ClassDocument
from parlour_desktop.programs.classes.gradebook import fill_gradebook
from parlour_desktop.programs.classes.marker import Marker
from parlour_desktop.programs.classes.showing import StudentFilterBox
from parlour_desktop.programs.classes.student import StudentView
from parlour_desktop.programs.classes.table import ClassTable
from parlour_desktop.programs.paths import choose_folder
from parlour_desktop.programs.remembering import SAMPLE
from parlour_desktop.programs.showing import has_game_tab, show_fault
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.clipboard import pasted_rows
from parlour_desktop.ui.dialogs import tell
from parlour_desktop.ui.jobs import wait_or_cancel
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.widgets import STRETCH, button, button_hidden_at_high_zoom, column, label, menu_text, row
from parlour_resources import sample_folder

SettingsFor = Callable[[Sequence[Path]], CheckSettings]
"""Gives the settings to offer for a new class, going by its work. It may ask the user."""

_ADVICE = (
    "Drop the zip from Canvas, Blackboard, Moodle, Brightspace or Gradescope here, or a folder with an entry for each "
    "student. Parlour shows who handed in what, and then builds and marks it all."
    "\n\nTo go on with a class that you have saved, open its .marks file."
)


class ClassPage(QWidget):
    state_changed = Signal()

    def __init__(self, host: Host, document: ClassDocument, settings_for: SettingsFor) -> None:
        super().__init__()
        self._host, self.document, self._settings_for = host, document, settings_for
        self._sheet = Marksheet(document.value)
        self._marker, self.table, self._show = Marker(document), ClassTable(document), StudentFilterBox()
        self._make_commands()
        self._student = StudentView(self._overrule, self._in_the_game)
        self._lay_out()
        self._show.chosen.connect(self._show_filtered_students)
        self._student.attempt_chosen.connect(self._choose_attempt)
        self.table.student_changed.connect(self._show_student)
        self._marker.bar.changed.connect(self._update_commands_and_status)
        document.edited.connect(self._refresh_after_edit)
        document.loaded.connect(self._show_class)
        self._show_class()

    def _make_commands(self) -> None:
        def export(text: str, save: Callable[[QWidget, Host, Marksheet], None]) -> QAction:
            return action(self, text, lambda: save(self, self._host, self._sheet))

        self._add_files = action(self, "&Add work…", self.choose_work)
        self._add_folder = action(self, "Add a f&older of work…", self._add_work_from_folder)
        self._overrule = action(self, "O&verrule…", self._ask_to_overrule, "Ctrl+R")
        self._in_the_game = action(self, "Show in the &game", self._show_in_the_game)
        self._rename = action(self, "Rename th&is student…", self._rename_student)
        self._remove = action(self, "Re&move this student", self._remove_student)
        self._add_column = action(self, "Add a co&lumn…", self._ask_for_column)
        self._weights = action(self, "&Weights and late work…", self._ask_for_weights)
        self._mark_rest = action(self, "Mark the r&est", self._marker.mark_the_rest)
        self._gradebook = action(self, "Fill in the grade&book…", self.fill_gradebook)
        self._feedback = export("Save &feedback…", exports.save_feedback)
        self._for_a_class: list[QAction | None] = [
            *(self._add_column, self._weights, action(self, "Mark agai&n…", self._mark_again), None),
            *(self._gradebook, self._feedback, export("Save the &table of marks…", exports.save_marks_table)),
            export("Save the commonest fa&ults…", exports.save_faults),
            export("Save the &sources…", exports.save_sources),
        ]
        self.commands = [
            *(self._add_files, self._add_folder, self._mark_rest, None),
            *(self._overrule, self._in_the_game, self._rename, self._remove, None, *self._for_a_class),
        ]

    def _lay_out(self) -> None:
        self._choose = button(self._add_files, "Choose the zip…", primary=True)
        advice = label(_ADVICE, wrap=True)
        advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = row(STRETCH, self._choose, button(self._add_folder, "Choose a folder…"), STRETCH)
        self._last = button(action(self, "Go on with the last class", self._open_last_class))
        empty, filled = QWidget(), QWidget()
        empty.setLayout(
            row(
                STRETCH,
                (column(STRETCH, advice, buttons, row(STRETCH, self._last, STRETCH), STRETCH, gap=2 * GAP), 2),
                STRETCH,
            )
        )
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        halves.addWidget(self.table)
        halves.addWidget(self._student)
        halves.setSizes([4500, 5500])
        edit = (button_hidden_at_high_zoom(each, filled) for each in (self._add_files, self._add_column, self._weights))
        tools = row(
            self._show,
            *edit,
            STRETCH,
            button_hidden_at_high_zoom(self._feedback, filled),
            button(self._gradebook),
            gap=4,
        )
        filled.setLayout(column(tools, (halves, 1), gap=4))
        self._pages = QStackedLayout()
        self._pages.addWidget(empty)
        self._pages.addWidget(filled)
        self._rest_button = button(self._mark_rest, primary=True)
        self.setLayout(column((self._pages, 1), row((self._marker.bar, 1), self._rest_button), gap=4))

    @property
    def has_students(self) -> bool:
        return bool(self.document.value.students)

    def new(self) -> None:
        self._host.filing.ask_to_save_changes(self.document)
        self.stop()
        self.document.load(NO_CLASS, name="No class")

    def open(self, path: Path) -> None:
        marked, origin = self._host.filing.read(path, read_marks, SIZE_LIMIT)
        self._host.filing.ask_to_save_changes(self.document)
        self.stop()
        self.document.load(marked, [origin])
        self.take_focus()

    def open_sample(self) -> None:
        self._host.filing.ask_to_save_changes(self.document)
        work = {"Right solution": SAMPLE / "solution", "Faulty solution": sample_folder("exercise-faulty")}
        students = [student_from_files(name, [folder]) for name, folder in work.items()]
        self._marker.mark_new_class("Sample class", students, CheckSettings(exercise=SAMPLE))

    def choose_work(self) -> None:
        title = "Choose the work to add" if self.has_students else "Choose the course site's download"
        paths = self._host.filing.choose(title, several=True)
        if paths[0].suffix.lower() == SUFFIX:
            self.open(paths[0])
        else:
            self.add_work_or_start_class(paths)

    def add_work_or_start_class(self, paths: Sequence[Path], settings: CheckSettings | None = None) -> None:
        """Add some work to the open class, or start a class with it."""
        marked = self.document.value
        download = wait_or_cancel(
            self, f"Reading {paths[0].name}", partial(read_students_from_paths, paths, marked.students)
        )
        if marked.students and not arrivals.has_new_work(marked, download):
            tell(self, "There is nothing new", "All of this work is in the class already.")
        elif marked.students and (addition := arrivals.ask_to_add(self, marked, download)):
            self._add_and_mark_work(addition)
        else:
            settings = arrivals.ask_to_mark(self, self._host, download, settings or self._settings_for(paths))
            self._host.filing.ask_to_save_changes(self.document)
            name = name_without_suffix(paths[0]) if len(paths) == 1 and paths[0].is_file() else paths[0].name
            self._marker.mark_new_class(name if len(paths) == 1 else paths[0].parent.name, download.students, settings)

    def fill_gradebook(self, path: Path | None = None) -> None:
        fill_gradebook(self, self._host, self.document, path)

    def results(self) -> Callable[[], Report]:
        if not self.has_students:
            raise InputError("There are no marks yet; drop the course site's zip here first")
        return partial(printable_marks_report, self._sheet)

    def can_paste(self) -> bool:
        return self.has_students

    def paste(self, text: str) -> None:
        with self.document.as_one_edit("paste"):
            self.table.paste(pasted_rows(text))

    def take_focus(self) -> None:
        (self.table if self.has_students else self._choose).setFocus()

    def stop(self) -> None:
        self._marker.bar.stop()

    @property
    def _selected_score(self) -> StudentScore | None:
        return None if self.table.student is None else self._sheet.scores[self.table.student]

    def _show_class(self) -> None:
        self._sheet = Marksheet(self.document.value)
        last = self._last_marks_file()
        self._last.setVisible(last is not None)
        self._last.setText(menu_text(f"Go on with {last.name}") if last else "")
        self._show.reset()
        self._show.recount(self._sheet)
        self._pages.setCurrentIndex(int(self.has_students))
        self._show_filtered_students()
        if self.isVisible():
            self.take_focus()

    def _refresh_after_edit(self) -> None:
        old, self._sheet = self._sheet, Marksheet(self.document.value, self._sheet)
        self._show.recount(self._sheet)
        if len(old.scores) != len(self._sheet.scores):
            self._pages.setCurrentIndex(int(self.has_students))
            self._show_filtered_students()
        else:
            self.table.show_marks(self._sheet)
            self._show_student()

    def _show_filtered_students(self) -> None:
        self.table.show_students(self._sheet, self._show.students)
        self._show_student()

    def _show_student(self) -> None:
        self._student.show_student(self._sheet, self.table.student)
        self._update_commands_and_status()

    def _update_commands_and_status(self) -> None:
        score, setup, is_running = self._selected_score, self._sheet.marked.setup, self._marker.bar.is_running
        for command in filter(None, self._for_a_class):
            command.setEnabled(self.has_students)
        for command in (self._overrule, self._rename, self._remove):
            command.setEnabled(score is not None)
        is_a_game = bool(setup and isinstance(setup.exercise, str) and score and score.project.files)
        self._in_the_game.setEnabled(is_a_game and bool(score and score.result and score.result.first_case))
        self._mark_rest.setEnabled(not is_running and any(each.result is None for each in self._sheet.scores))
        self._rest_button.setVisible(self._mark_rest.isEnabled())
        if self.has_students or not is_running:
            self._marker.bar.status.setText(_marking_status_text(self._sheet, is_running))
        self.state_changed.emit()

    def _last_marks_file(self) -> Path | None:
        paths = (path for entry in self._host.preferences.recent for path in entry)
        return next((path for path in paths if path.suffix.lower() == SUFFIX), None)

    def _open_last_class(self) -> None:
        if last := self._last_marks_file():
            self.open(last)

    def _add_work_from_folder(self) -> None:
        self.add_work_or_start_class([choose_folder(self, self._host.preferences, "Choose the folder of work")])

    def _add_and_mark_work(self, addition: arrivals.Addition) -> None:
        self.document.edit(
            "the added work",
            edits.with_students_and_attempts(self.document.value, addition.students, late=addition.is_late),
        )
        self._show.reset()
        self._show_filtered_students()
        self.table.select_student(edits.find_student(self.document.value.students, addition.students[0]) or 0)
        self.table.setFocus()
        self._marker.mark_the_rest(part_of=self.document.history.undoText())

    def _edit_and_focus_table(self, description: str, marked: MarkedClass) -> None:
        self.document.edit(description, marked)
        self.table.setFocus()

    def _choose_attempt(self, attempt: int) -> None:
        if (at := self.table.student) is not None:
            self._edit_and_focus_table("the choice of attempt", edits.choose_attempt(self.document.value, at, attempt))
            if self._sheet.scores[at].result is None:
                self._marker.mark_the_rest(part_of=self.document.history.undoText())

    def _ask_to_overrule(self) -> None:
        if (at := self.table.student) is not None:
            self._edit_and_focus_table(
                f"the overruling of {self._sheet.names[at]}", forms.ask_to_overrule(self, self._sheet, at)
            )

    def _rename_student(self) -> None:
        if (at := self.table.student) is not None:
            self._edit_and_focus_table("the new name", forms.ask_for_name(self, self.document.value, at))

    def _remove_student(self) -> None:
        if (at := self.table.student) is not None:
            name = self._sheet.names[at]
            self._edit_and_focus_table(f"the removal of {name}", edits.without_student(self.document.value, at))
            self._host.say(f"Removed {name}. Undo brings them back")

    def _ask_for_column(self) -> None:
        self._edit_and_focus_table("the new column", forms.ask_for_column(self, self._sheet))
        self.table.start_typing_in(self.document.value.columns[-1])

    def _ask_for_weights(self) -> None:
        self._edit_and_focus_table("the weights", forms.ask_for_weights(self, self._sheet))

    def _mark_again(self) -> None:
        self._marker.mark_again(*ask_to_mark_again(self, self._host, self.document.value))

    def _show_in_the_game(self) -> None:
        assert self._selected_score
        verdict = self._marker.verdict_of(self, self._selected_score.project)
        if not (finding := next((each for each in verdict.findings if each.case is not None), None)):
            raise InputError("This version of Parlour finds no failing case; choose Mark again")
        if not has_game_tab(verdict.plan.exercise):
            raise InputError("This exercise has no tab to show its cases on")
        show_fault(self._host, finding, verdict.plan.exercise)


def _marking_status_text(sheet: Marksheet, is_running: bool) -> str:
    checked = sum(score.result is not None for score in sheet.scores)
    return f"Marked {checked:,} of {len(sheet.scores):,}…" if is_running else summary(sheet)
