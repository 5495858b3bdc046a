"""The page on which a teacher makes an exercise of a model solution and some cases."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from parlour_core.checking.box import library
from parlour_core.checking.teachers.exercise import TeachersExercise
from parlour_core.checking.teachers.folder.cases import WrittenCase
from parlour_core.checking.teachers.folder.contents import Contents
from parlour_core.checking.teachers.folder.gathering import read_model_source_files, with_cases_from
from parlour_core.checking.teachers.folder.saving import exercise_zip_for_students
from parlour_core.checking.teachers.rehearsal import (
    Rehearsal,
    Runs,
    cases_report,
    refuse_unusable_cases,
    why_case_is_unusable,
)
from parlour_core.errors import InputError, Progress
from parlour_core.files import legal_file_name, write_file
from parlour_core.report import Report
from parlour_core.text import counted, listed, tidy
from parlour_desktop.programs.exercises.case import CaseEditor
from parlour_desktop.programs.exercises.dialogs import ask_for_marking_settings, ask_for_students_cases
from parlour_desktop.programs.exercises.document import NEW, ExerciseDocument
from parlour_desktop.programs.paths import choose_folder
from parlour_desktop.programs.remembering import SAMPLE
from parlour_desktop.programs.working import WorkBar
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.entry import on_entry
from parlour_desktop.ui.jobs import wait_for, wait_or_cancel
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.look.zoom import on_zoom, zoomed
from parlour_desktop.ui.notes import sentence
from parlour_desktop.ui.requests import when_free
from parlour_desktop.ui.widgets import STRETCH, ShortLabel, button, column, framed, label, name_box, row

_PAUSE_MS = 300
"""How long the typing has to rest before the model is run."""
_LIST_WIDTH = 200
_STEPS = (
    "1.  Drop your model solution here: its folder, a zip or its source files.",
    "2.  Click Add a case and type its input, or drop text files, one for each case.",
    "3.  Read what the model prints. Students must print the same, prompts and all.",
    "4.  Click Mark a class, or Save for students.",
)
_GIVEN = "If students are given a header or a test driver, add it under Requirements and marks."
_TYPE_THE_INPUT = "Type the empty case's input. The model does not run cleanly without any."


class _ModelTrial(NamedTuple):
    """How the model did on the exercise as it once stood."""

    contents: Contents
    runs: Runs
    error: InputError | None = None
    unmet: Sequence[str] = ()
    """The requirements that the model itself does not meet."""


class ExercisePage(QWidget):
    class_wanted = Signal()

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host, self.document = host, ExerciseDocument(self, host)
        self._rehearsal, self._trial = Rehearsal(), _ModelTrial(NEW, {})
        self._chosen = ""
        """The name of the case in view."""
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(lambda: when_free(self, self._start_model_run_if_changed))

        self._name, self._model = name_box("Exercise name"), ShortLabel()
        self._name.setPlaceholderText(NEW.description.name)
        on_entry(self._name, self._rename_exercise)
        self._list = QListWidget()
        self._list.setAccessibleName("Cases")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        on_zoom(self, lambda: self._list.setFixedWidth(zoomed(_LIST_WIDTH)))
        self._editor, self._middle = CaseEditor(host, self._change_case), QStackedWidget()
        steps = column(
            *(label(step, scale=1.1, wrap=True) for step in _STEPS), label(_GIVEN, "muted", wrap=True), gap=12
        )
        self._middle.addWidget(framed(column(STRETCH, row(STRETCH, (steps, 8), STRETCH), STRETCH, margin=GAP)))
        self._middle.addWidget(self._editor)
        self._trouble, self.work = label("", "danger", wrap=True), WorkBar()

        add = action(self, "&Add a case", self._add_case, "Ctrl+Return")
        from_files = action(self, "Add cases from &files…", self._choose_case_files)
        self._remove = action(self, "&Remove the case", self._remove_case)
        model_files = action(self, "Choose the &model's files…", self._choose_model_files)
        model_folder = action(self, "Choose the model's f&older…", self._choose_model_folder)
        marking = action(self, "Re&quirements and marks…", self._edit_marking_settings)
        students = action(self, "Save for &students…", self._save_for_students)
        self.commands: list[QAction | None] = [model_files, model_folder, marking, None]
        self.commands += [add, from_files, self._remove, None, students]

        choosers = button(model_folder, "Folder…"), button(model_files, "Files or zip…")
        top = row(label("Name"), (self._name, 2), label("Model solution:"), self._model, *choosers, STRETCH)
        top.addWidget(button(marking))
        cases = column(
            (self._list, 1), button(add), row(button(from_files, "From files…"), button(self._remove, "Remove"))
        )
        mark = button(action(self, "Mark a class…", self.class_wanted.emit), primary=True)
        bottom = row((self.work, 1), button(students), mark)
        self.setLayout(column(top, (row(cases, (self._middle, 1), gap=12), 1), self._trouble, bottom, margin=GAP))

        self._list.currentRowChanged.connect(self._select_case)
        self.work.changed.connect(self._refresh)
        self.document.loaded.connect(self._refresh_and_schedule_run)
        self.document.edited.connect(self._refresh_and_schedule_run)
        self._refresh()

    @property
    def contents(self) -> Contents:
        return self.document.value

    @property
    def is_begun(self) -> bool:
        return bool(self.contents.solution or self.contents.cases)

    def check_and_save(self) -> Path:
        """Check that the exercise is fit to mark by, save it, and give its folder or zip."""
        self._require_usable_model_runs()
        if not self.document.saved_path:
            self.host.filing.save(self.document)
        assert self.document.saved_path
        return self.document.saved_path

    def load_model(self, paths: Sequence[Path]) -> None:
        solution = wait_for(self, f"Reading {paths[0].name}", partial(read_model_source_files, paths))
        self.document.edit("choosing the model", replace(self.contents, solution=solution))

    def add_cases_from(self, paths: Sequence[Path]) -> None:
        contents = wait_for(self, "Reading the cases", partial(with_cases_from, paths, self.contents))
        added = [case.name for case in contents.cases if case not in self.contents.cases]
        self._chosen = added[0] if added else self._chosen
        self.document.edit("adding cases", contents)
        self.host.say(f"Added {counted(len(added), 'case')}")

    def new(self) -> None:
        self.host.filing.ask_to_save_changes(self.document)
        self.document.load(NEW, name=NEW.description.name)
        self.take_focus()

    def open_sample(self) -> None:
        self.document.open(SAMPLE)

    def results(self) -> Callable[[], Report]:
        return partial(cases_report, self.contents, self._require_usable_model_runs())

    def can_paste(self) -> bool:
        return True

    def paste(self, text: str) -> None:
        """Add a case that types the text which is pasted outside the boxes."""
        self._add_case()
        self._editor.typed.insertPlainText(text)

    def take_focus(self) -> None:
        if self.contents.cases:
            self._list.setFocus()
        else:
            self._name.setFocus()
            self._name.selectAll()

    def stop(self) -> None:
        self._pause.stop()
        self.work.stop()
        self._rehearsal.close()

    @property
    def _selected_case(self) -> WrittenCase | None:
        return next((case for case in self.contents.cases if case.name == self._chosen), None)

    def _refresh_and_schedule_run(self) -> None:
        self._pause.start()
        self._refresh()

    def _refresh(self) -> None:
        contents, trial = self.contents, self._trial
        name = "" if contents.description.name == NEW.description.name else contents.description.name
        if not self._name.isModified() and self._name.text() != name:
            self._name.setText(name)
        self._model.setText(", ".join(contents.solution) or "none yet")
        is_same_model = (trial.contents.solution, trial.contents.given) == (contents.solution, contents.given)
        runs = trial.runs if is_same_model else {}
        troubles = {
            case.name: why_case_is_unusable(case, runs[case], contents.description.tolerance)
            for case in contents.cases
            if case in runs
        }
        awaiting_input = _troubles_of_empty_cases(trial)
        is_input_awaited = any(trouble in awaiting_input for trouble in troubles.values())
        troubles = {name: trouble for name, trouble in troubles.items() if trouble not in awaiting_input}
        self._show_case_list(troubles)
        if case := self._selected_case:
            self._editor.show_case(case, runs.get(case), has_model=bool(contents.solution))
        self._middle.setCurrentIndex(1 if case else 0)
        self._remove.setEnabled(case is not None)
        error = trial.error.cause if trial.error and is_same_model else ""
        trouble = troubles.get(self._chosen) or ("" if error in awaiting_input else error)
        if trial.unmet and not trouble:
            trouble = f"Students will lose marks for what the model itself does not meet: {listed(trial.unmet)}"
        self._trouble.setText(f"⚠ {sentence(trouble)}" if trouble else "")
        self._trouble.setVisible(bool(trouble))
        if not self.work.is_running:
            readiness = _readiness_message(contents) if trial.contents == contents and not trial.error else ""
            self.work.status.setText(_TYPE_THE_INPUT if is_input_awaited else readiness)

    def _show_case_list(self, troubles: dict[str, str]) -> None:
        names = [case.name for case in self.contents.cases]
        if self._chosen not in names and names:
            self._chosen = names[min(max(self._list.currentRow(), 0), len(names) - 1)]
        titles = [f"⚠ {name}" if troubles.get(name) else name for name in names]
        with QSignalBlocker(self._list):
            if titles != [self._list.item(at).text() for at in range(self._list.count())]:
                self._list.clear()
                self._list.addItems(titles)
            self._list.setCurrentRow(names.index(self._chosen) if names else -1)

    def _select_case(self, at: int) -> None:
        if at >= 0:
            self._chosen = self.contents.cases[at].name
            self._refresh()

    def _start_model_run_if_changed(self) -> None:
        if not self.work.is_running and self._trial.contents != self.contents:
            contents = self.contents
            self.work.start(
                lambda progress, tell: tell(self._try_model(contents, progress)),
                self._show_model_trial,
                self._start_model_run_if_changed,  # for whatever was typed meanwhile
                heading="Running the model…",
                builds=bool(contents.solution) and library.is_installed(),
            )

    def _try_model(self, contents: Contents, progress: Progress) -> _ModelTrial:
        """Run the model on every case, and check that the cases can be used. Called on another thread."""
        runs: Runs = {}
        try:
            runs = self._rehearsal.run(contents, progress)
            if contents.cases:
                refuse_unusable_cases(contents.cases, runs, contents.description.tolerance)
        except InputError as error:
            return _ModelTrial(contents, runs, error)
        return _ModelTrial(contents, runs, unmet=self._rehearsal.unmet_requirements(contents))

    def _show_model_trial(self, trial: _ModelTrial) -> None:
        self._trial = trial
        self._refresh()

    def _require_usable_model_runs(self) -> Runs:
        """The model's runs, if students can be held to them."""
        if self._trial.contents != self.contents:
            self.work.stop()
            self._show_model_trial(wait_or_cancel(self, "Running the model", partial(self._try_model, self.contents)))
        if self._trial.error:
            raise self._trial.error
        refuse_unusable_cases(self.contents.cases, self._trial.runs, self.contents.description.tolerance)
        return self._trial.runs

    def _rename_exercise(self, text: str) -> None:
        description = replace(self.contents.description, name=tidy(text) or NEW.description.name)
        self.document.edit("renaming the exercise", replace(self.contents, description=description))

    def _change_case(self, description: str, case: WrittenCase, is_typing: bool) -> None:
        contents = self.contents.with_case(case, in_place_of=self._selected_case)
        self._chosen = case.name
        self.document.edit(description, contents, merge=is_typing)

    def _add_case(self) -> None:
        case = WrittenCase(name=self.contents.unused_case_name())
        contents, self._chosen = self.contents.with_case(case), case.name
        self.document.edit("adding a case", contents)
        self._editor.typed.setFocus()

    def _remove_case(self) -> None:
        if case := self._selected_case:
            self.document.edit(f"removing {case.name}", self.contents.without_case(case))

    def _choose_case_files(self) -> None:
        self.add_cases_from(self.host.filing.choose("Choose a text file for each case", several=True))

    def _choose_model_files(self) -> None:
        self.load_model(self.host.filing.choose("Choose the model solution's files", several=True))

    def _choose_model_folder(self) -> None:
        self.load_model([choose_folder(self, self.host.preferences, "Choose the model solution's folder")])

    def _edit_marking_settings(self) -> None:
        self.document.edit("the requirements and marks", ask_for_marking_settings(self, self.host, self.contents))

    def _save_for_students(self) -> None:
        self._require_usable_model_runs()  # a faulty model is told before any question
        self.document.edit("choosing the students' cases", ask_for_students_cases(self, self.contents))
        contents = self.contents
        exercise = TeachersExercise(contents.description, contents.cases, self._require_usable_model_runs())
        cases = [exercise.with_expected_output(case) for case in contents.cases if not case.is_kept_back]
        data = exercise_zip_for_students(replace(contents, cases=tuple(cases)))
        name = f"{legal_file_name(contents.description.name)} for students.zip"
        write_file(path := self.host.filing.choose_save_path("Save for students", name, [".zip"]), data)
        self.host.say(f"Saved {counted(len(cases), 'case')} for students in {path}")


def _troubles_of_empty_cases(trial: _ModelTrial) -> set[str]:
    """The model's faults in cases with no input yet. Most models have one there, so only handing out reports it."""
    return {
        why_case_is_unusable(case, run, trial.contents.description.tolerance)
        for case, run in trial.runs.items()
        if run.fault and not (case.typed or case.arguments or case.files)
    }


def _readiness_message(contents: Contents) -> str:
    if contents.cases:
        return f"The exercise is ready, with {counted(len(contents.cases), 'case')}."
    return "The model builds. Now add a case." if contents.solution else ""
