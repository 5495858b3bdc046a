"""The page on which one program is named, checked and read about."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QStackedWidget, QWidget

from parlour_core.checking.box import library
from parlour_core.checking.checker import check
from parlour_core.checking.reports import feedback_report, gradescope_results, summary
from parlour_core.checking.running.program import with_absolute_paths
from parlour_core.checking.submission import Submission
from parlour_core.checking.teachers.failure import failure_files
from parlour_core.checking.teachers.folder.saving import write_folder
from parlour_core.checking.teachers.planning import open_plan
from parlour_core.checking.teachers.settings import CheckSettings
from parlour_core.checking.verdict import Verdict
from parlour_core.errors import Cancelled, InputError, Progress
from parlour_core.exercises import EXERCISES
from parlour_core.files import write_file
from parlour_core.report import Report
from parlour_desktop.documents.document import Document, Format
from parlour_desktop.programs.checking.faults import FaultsView
from parlour_desktop.programs.form import SettingsForm
from parlour_desktop.programs.paths import choose_folder, confirm_running, paths_as_text, split_paths_or_command
from parlour_desktop.programs.remembering import (
    SAMPLE,
    last_exercise,
    preference_key,
    remember_settings,
    remembered_settings,
)
from parlour_desktop.programs.showing import has_game_tab, show_case, show_fault
from parlour_desktop.programs.working import Tell, WorkBar
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import CANCEL, ask
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.widgets import STRETCH, button, column, framed, label, row
from parlour_resources import sample_folder

_UNTITLED = "Check a program"
_NOT_STORED = Format[None](("the verdict",), ("Verdict.txt",), lambda *_: "", None)


TakesPaths = Callable[[Sequence[Path]], object]


class CheckPage(QWidget):
    def __init__(self, host: Host, open_paths: TakesPaths, settle_exercise: TakesPaths) -> None:
        """`open_paths` does what a drop does. `settle_exercise` turns the form to the exercise that source is for."""
        super().__init__()
        self.host, self._open_paths, self._settle_exercise = host, open_paths, settle_exercise
        self.document = Document(self, _NOT_STORED, None, _UNTITLED)
        """It gives the window its title and its Save. A verdict is made again in seconds, and needs no recovery."""
        self.document.saver = lambda _: self._save_verdict()
        self.verdict: Verdict[Any] | None = None
        self._trusted: tuple[str, ...] = ()

        self.path = QLineEdit(placeholderText="A folder, a zip, a source file, a program or a command")
        self.path.setAccessibleName("Program")
        self.path.setAcceptDrops(False)
        start = action(self, "Check &again", self.check, "F5")
        self.path.returnPressed.connect(start.trigger)
        folder, file = (
            action(self, "Folder…", self._choose_and_open_folder),
            action(self, "File or zip…", self._choose_and_open_files),
        )
        self.form = SettingsForm(host, remembered_settings(host.preferences, last_exercise(host.preferences)))
        self.form.chosen.connect(lambda: None if self.path.text() else self._fill_in_last_program_path())
        self.work, self.faults = WorkBar(), FaultsView()
        self._in_the_game = action(self, "Show in the &game", self._show_in_the_game)
        self._saves = [
            action(self, "Save the &failing case…", self._save_failing_case),
            action(self, "Save the &verdict and score…", self._save_verdict),
            action(self, "Save results for Grade&scope…", self._save_gradescope),
        ]
        self.commands: list[QAction | None] = [start, self._in_the_game, *self._saves]
        self._game_button, self._save_button = button(self._in_the_game), QPushButton("Save  ")
        self._save_button.setMenu(menu := QMenu(self))
        menu.addActions(self._saves)
        self._results = QStackedWidget()
        self._results.addWidget(self._make_welcome_screen())
        self._results.addWidget(self.faults)
        ways = (button(folder), button(file), button(start, "Check", primary=True))
        status = row((self.work, 1), self._game_button, self._save_button)
        top = row(label("Program"), (self.path, 1), *ways)
        self.setLayout(column(top, self.form, status, (self._results, 1), margin=GAP))
        self.work.changed.connect(self._update_commands_and_view)
        self.faults.chosen.connect(self._update_commands_and_view)
        self._fill_in_last_program_path()
        self._update_commands_and_view()

    def use_settings(self, settings: CheckSettings) -> None:
        """Turn to an exercise, and to the program that was last checked against it."""
        if settings.exercise != self.form.exercise:
            self.new()
        self.form.show_settings(settings)
        if not self.path.text():
            self._fill_in_last_program_path()

    def check_paths(self, paths: Sequence[Path]) -> None:
        self.path.setText(paths_as_text(paths))
        self.check()

    def check(self) -> None:
        text = self.path.text().strip()
        submission = Submission.of(split_paths_or_command(text))
        if not submission.command:
            self._settle_exercise([path.absolute() for path in submission.parts.values()])
            self.path.setText(text)
        elif submission.command != self._trusted:
            with_absolute_paths(submission.command)  # what is not there needs no warning
            confirm_running(self, submission.command)
            self._trusted = submission.command
        settings = self.form.settings()
        remember_settings(self.host.preferences, settings)
        self.host.preferences.set(preference_key(settings.exercise, "program"), self.path.text())

        def work(progress: Progress, tell: Tell) -> None:
            with open_plan(settings, EXERCISES, progress) as plan:
                tell(check(submission, plan, progress, tell))

        self.work.stop()
        self._show_verdict(None)
        self.document.rename(Path(submission.name).name)
        self.work.start(work, self._show_verdict, builds=bool(settings.solution or not submission.command))

    def new(self) -> None:
        self.work.stop()
        self._show_verdict(None)
        self.path.clear()
        self.document.rename(_UNTITLED)

    def open_sample(self, *, faulty: bool = True) -> None:
        self.use_settings(CheckSettings(exercise=SAMPLE))
        self.check_paths([sample_folder("exercise-faulty") if faulty else SAMPLE / "solution"])

    def results(self) -> Callable[[], Report]:
        if not (self.verdict and self.verdict.is_final):
            raise InputError("There is no verdict yet; check a program first")
        return partial(feedback_report, self.verdict, Path(self.verdict.name).name)

    def can_paste(self) -> bool:
        return True

    def paste(self, text: str) -> None:
        self.path.setText(text.strip())
        self.take_focus()

    def take_focus(self) -> None:
        self.path.setFocus()
        self.path.selectAll()

    def stop(self) -> None:
        self.work.stop()

    def _make_welcome_screen(self) -> QWidget:
        try:
            library.require()
        except library.CheckerMissing as missing:
            notice = label(f"{missing.cause}.", scale=1.1, wrap=True)
            notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
            return framed(column(notice, margin=2 * GAP))
        lines = (
            label("Drop your program's folder here", scale=1.4, bold=True, wrap=True),
            label("A zip or a source file will do. If your teacher gave you an exercise, drop that too.", wrap=True),
            label("Parlour builds a copy, and shows each fault with its line and its case.", "muted", wrap=True),
        )
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        faulty = button(action(self, "Try a faulty sample", self.open_sample))
        right = button(action(self, "Try a right one", partial(self.open_sample, faulty=False)))
        return framed(column(STRETCH, *lines, row(STRETCH, faulty, right, STRETCH), STRETCH, margin=2 * GAP, gap=12))

    def _fill_in_last_program_path(self) -> None:
        self.path.setText(self.host.preferences.get(preference_key(self.form.exercise, "program"), ""))

    def _show_verdict(self, verdict: Verdict[Any] | None) -> None:
        self.verdict = verdict
        self.faults.show_verdict(verdict)
        if verdict is None:
            self.work.status.clear()
        elif verdict.is_final:
            self.work.status.setText(f"Score: {verdict.score} out of 100.  {summary(verdict)}")
        else:
            self.work.status.setText(f"{summary(verdict)}  Valgrind is still to look at its memory.")
        self._update_commands_and_view()

    def _update_commands_and_view(self) -> None:
        verdict, finding = self.verdict, self.faults.finding
        self._results.setCurrentIndex(1 if verdict or self.work.is_running else 0)
        has_case = finding is not None and finding.case is not None
        is_game = verdict is not None and has_game_tab(verdict.plan.exercise)
        self._game_button.setVisible(is_game)
        self._in_the_game.setEnabled(is_game and (has_case or (verdict is not None and verdict.replay is not None)))
        self._save_button.setVisible(verdict is not None)
        for save in self._saves:
            save.setEnabled(verdict is not None and verdict.is_final)
        self._saves[0].setEnabled(has_case)

    def _choose_and_open_folder(self) -> None:
        self._open_paths([choose_folder(self, self.host.preferences, "Choose the program's folder")])

    def _choose_and_open_files(self) -> None:
        self._open_paths(self.host.filing.choose("Choose the program's files", several=True))

    def _show_in_the_game(self) -> None:
        assert self.verdict
        if (finding := self.faults.finding) and finding.case is not None:
            show_fault(self.host, finding, self.verdict.plan.exercise)
        else:
            show_case(self.host, self.verdict.replay, self.verdict.plan.exercise)

    def _save_failing_case(self) -> None:
        assert self.verdict and self.faults.finding
        files = failure_files(self.faults.finding, self.verdict.plan.exercise)
        folder = choose_folder(self, self.host.preferences, "Choose a folder for the failing case")
        for name in files:
            self.host.filing.refuse_if_file_is_open(folder / name)
        if there := [name for name in files if (folder / name).exists()]:
            text = f"{folder} already holds {', '.join(there)}."
            if ask(self, "Replace these files?", text, CANCEL, "Replace") == CANCEL:
                raise Cancelled
        write_folder(folder, files)
        self.host.say(f"Saved the failing case in {folder}")

    def _save_verdict(self) -> None:
        self.host.filing.save_results(self.results(), "Verdict", "Save the verdict")

    def _save_gradescope(self) -> None:
        assert self.verdict
        results = gradescope_results(self.verdict)
        path = self.host.filing.choose_save_path("Save results for Gradescope", "results.json", [".json"])
        write_file(path, results.encode())
        self.host.say(f"Saved {path}")
