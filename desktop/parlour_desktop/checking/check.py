"""Check a program: a student's view."""

import os
import shlex
import sys
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QMenu

from parlour_core.checking.checker import check
from parlour_core.checking.kinds import is_there
from parlour_core.checking.plan import Plan
from parlour_core.checking.reports import feedback_report, gradescope_results, summary
from parlour_core.checking.saving import failure_files, save_failure
from parlour_core.checking.submission import Submission
from parlour_core.checking.verdict import Verdict
from parlour_core.errors import Cancelled, InputError
from parlour_core.files import write_file
from parlour_desktop.checking.dialog import CheckingDialog, Work
from parlour_desktop.checking.faults import FaultsView
from parlour_desktop.checking.form import choose_folder
from parlour_desktop.checking.link import GameLink
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import CANCEL, ask

_ADVICE = [
    "Choose the folder that holds your source, or drop it here. A zip, a source file, a compiled program or a "
    "command such as python3 game.py will do as well.",
    "Parlour builds a copy, tries it on many cases, and shows each fault with its line and its smallest case.",
    "The program and its Makefile run with your own permissions.",
]


def words_of(text: str) -> list[str]:
    """A path, or several, or a command. No shell is involved: quotation marks only keep a path in one piece."""
    try:
        words = [text] if is_there(_from_home(text)) else shlex.split(text.replace(os.sep, "/"))
    except ValueError:
        raise InputError("There is a quotation mark that is not closed") from None
    if not words:
        raise InputError("Choose a folder, a zip or a file first")
    return list(map(_from_home, words))


def _from_home(word: str) -> str:
    return os.path.expanduser(word)  # noqa: PTH111 - a Path would turn ./game into game


class CheckDialog(CheckingDialog):
    def __init__(self, link: GameLink[Any]) -> None:
        self.faults = FaultsView(_ADVICE)
        super().__init__(link, "Check a program", verb="Check", subject="Program", results=self.faults)
        self.path.setPlaceholderText("A folder, a zip, a source file, a program or a command")
        self._in_the_game = self.add_command("Show in the game", self._show_in_the_game)
        self._save_case = action(self, "The failing case…", self._save_failure)
        menu = QMenu(self)
        menu.addAction(self._save_case)
        menu.addAction(action(self, "The verdict and score…", self._save_feedback))
        menu.addAction(action(self, "Results for Gradescope…", self._save_gradescope))
        self._save = self.add_command("Save  ", lambda: None)
        self._save.setMenu(menu)
        self.faults.show_verdict(link.verdict)
        self.faults.chosen.connect(self.refresh)

    def prepare(self, text: str, plan: Plan[Any]) -> Work:
        words = words_of(text)
        if len(words) == 1 and words[0].lower().endswith(".py"):
            words.insert(0, "python" if sys.platform == "win32" else "python3")
        submission = Submission.of(words)
        self.link.verdict = None
        self.link.hide_fault()
        self.faults.show_waiting()
        return lambda progress, tell: tell(check(submission, plan, progress, tell))

    def take(self, verdict: Verdict[Any]) -> None:
        self.link.verdict = verdict
        self.faults.show_verdict(verdict)
        # With unsaved edits in the game, loading waits for the button, which asks about them.
        if (finding := self.faults.finding) and finding.case is not None and not self.link.tab.shown_document.modified:
            self.link.show_fault(finding, verdict.plan.exercise)

    def refresh(self) -> None:
        super().refresh()
        verdict, finding = self.link.verdict, self.faults.finding
        if verdict is None:
            self.status.setText("Building and checking…" if self.is_running else "")
        elif verdict.is_final:
            self.status.setText(f"{summary(verdict)}   Score: {verdict.score} out of 100")
        else:
            self.status.setText(
                f"{summary(verdict)}   {'Valgrind is running…' if self.is_running else 'Stopped before valgrind.'}"
            )
        has_case = finding is not None and finding.case is not None
        self._in_the_game.setEnabled(has_case or (verdict is not None and verdict.replay is not None))
        self._save_case.setEnabled(has_case)
        self._save.setEnabled(verdict is not None and verdict.is_final)

    @property
    def _verdict(self) -> Verdict[Any]:
        assert self.link.verdict
        return self.link.verdict

    def _show_in_the_game(self) -> None:
        if (finding := self.faults.finding) and finding.case is not None:
            self.link.show_fault(finding, self._verdict.plan.exercise)
        else:
            self.link.load(self._verdict.replay, self._verdict.plan.exercise)
        self.accept()

    def _save_failure(self) -> None:
        finding, exercise = self.faults.finding, self._verdict.plan.exercise
        assert finding
        folder = choose_folder(self, self.host.preferences, "Choose a folder for the failing case")
        names = list(failure_files(finding, exercise))
        for name in names:
            self.host.filing.refuse_inputs(folder / name)
        if there := [name for name in names if (folder / name).exists()]:
            text = f"{folder} already holds {', '.join(there)}."
            if ask(self, "Replace these files?", text, CANCEL, "Replace") == CANCEL:
                raise Cancelled
        save_failure(folder, finding, exercise)
        self.status.setText(f"Saved the failing case in {folder}")

    def _save_feedback(self) -> None:
        verdict = self._verdict
        self.host.filing.save_results(
            lambda: feedback_report(verdict, Path(verdict.name).name), "Verdict", "Save the verdict"
        )

    def _save_gradescope(self) -> None:
        path = self.host.filing.choose_target("Save results for Gradescope", "results.json", [".json"])
        write_file(path, gradescope_results(self._verdict).encode())
        self.status.setText(f"Saved {path}")
