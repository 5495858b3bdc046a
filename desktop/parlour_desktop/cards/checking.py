"""Check a program, or output pasted from elsewhere."""

import os
import shlex
import shutil
import sys
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QColor, QSyntaxHighlighter
from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QPlainTextEdit, QWidget

from parlour_core.cards.checker import DEFAULT_DEALS, MOST_DEALS, Checker, Verdict, diff_blocks, verdict_report
from parlour_core.cards.difference import judge
from parlour_core.cards.exercise import CardsExercise
from parlour_core.cards.game import CardRules, Deal, Rules
from parlour_core.cards.program import DEFAULT_TIMEOUT, LONGEST_TIMEOUT, Program, Run
from parlour_core.checking.exercise import AnyExercise
from parlour_core.errors import InputError
from parlour_core.formats.text import to_text
from parlour_core.report import Heading, Report
from parlour_desktop.cards.tab import CardsTab
from parlour_desktop.checking.link import GameLink
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import Dialog, explaining_errors
from parlour_desktop.ui.jobs import Job, progress_bar
from parlour_desktop.ui.theme import colours
from parlour_desktop.ui.widgets import STRETCH, NumberBox, button, label, row, text_box

_HOW = "Parlour runs the command with alice.txt and bob.txt added, and looks for the smallest deal that it gets wrong."


class _DiffColours(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        if colour := {"- ": colours().accent, "+ ": colours().danger}.get(text[:2]):
            self.setFormat(0, 2 * len(text), QColor(colour))


def _findings_box() -> QPlainTextEdit:
    box = text_box("Findings", fixed_pitch=True)
    box.setReadOnly(True)
    _DiffColours(box).setDocument(box.document())
    return box


class CheckDialog(Dialog):
    def __init__(self, parent: QWidget, host: Host, rules: Rules, found: Callable[[Deal, int], None]) -> None:
        self.command = QLineEdit(host.preferences.get("command", ""))
        self.command.setAccessibleName("Command")
        self.command.setPlaceholderText("/path/to/game, or python3 /path/to/game.py")
        self.deals = NumberBox("Deals", 1, MOST_DEALS, DEFAULT_DEALS)
        self.timeout = QDoubleSpinBox(decimals=1, minimum=0.1, maximum=LONGEST_TIMEOUT, value=DEFAULT_TIMEOUT)
        self.timeout.setAccessibleName("Seconds a run")
        self.bar, self.findings = progress_bar(), _findings_box()
        browse = button(action(self.command, "Choose…", self._browse))
        super().__init__(
            parent,
            f"Check a program against the {rules} rules",
            label(_HOW, "muted", wrap=True),
            row(label("Command"), (self.command, 1), browse),
            row(label("Deals"), self.deals, label("Seconds a run"), self.timeout, STRETCH),
            self.bar,
            (self.findings, 1),
        )
        self._host, self._rules, self._found = host, rules, found
        self._job: Job[Verdict] | None = None
        self.check = self.add_button("Check", self._start, primary=True)
        self.cancel = self.add_button("Cancel the check", self._cancel)
        self.add_button("Close", self.reject)
        self.finished.connect(self.stop)
        self._show_running(False)

    def stop(self) -> None:
        """End the check, and with it the program."""
        if self._job:
            self._job.stop()

    def _browse(self) -> None:
        path = self._host.filing.choose("Choose the program")[0]
        words = ["python" if sys.platform == "win32" else "python3"] * (path.suffix == ".py")
        self.command.setText(shlex.join([*words, path.as_posix()]))

    def _words(self) -> list[str]:
        text = self.command.text().strip()
        try:
            # No shell is involved: quotation marks only keep a path with spaces in one piece.
            words = [text] if shutil.which(text) else shlex.split(text.replace(os.sep, "/"))
        except ValueError:
            raise InputError("The command has a quotation mark that is not closed") from None
        if not words:
            raise InputError("Choose the program to check, or type its command")
        return words

    def _start(self) -> None:
        with explaining_errors(self):
            checker = partial(Checker, Program(self._words(), self.timeout.value()), self._rules, self.deals.number)
            self._host.preferences.set("command", self.command.text())
            self.findings.clear()
            self._job = Job(lambda progress: checker(progress).check(), self.bar)
            self._job.finished.connect(self._finish)
            self._show_running(True)

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self.findings.setPlainText("Cancelled.")

    def _finish(self) -> None:
        assert self._job
        self._show_running(False)
        with explaining_errors(self):
            verdict = self._job.result()
            self.findings.setPlainText(to_text(verdict_report(verdict)))
            if verdict.failure:
                self._found(verdict.failure.deal, verdict.failure.turn)
                self.findings.appendPlainText("This deal is now on the table, at the first turn that differs.")

    def _show_running(self, running: bool) -> None:
        self.bar.setVisible(running)
        self.cancel.setEnabled(running)
        self.check.setEnabled(not running)


def compare_output(parent: QWidget, deal: Deal, rules: Rules, go_to: Callable[[int], None]) -> None:
    output, findings = text_box("Your program's output", fixed_pitch=True), _findings_box()
    output.setPlaceholderText("Paste what your program printed for the deal on the table.")

    def compare() -> None:
        # Terminals do not copy the last line's end.
        text = output.toPlainText().removesuffix("\n") + "\n"
        report = Report("")
        if failure := judge(deal, rules, Run(text.encode(errors="replace"))):
            report.add(Heading(str(failure)))
            report.add(*diff_blocks(failure))
            go_to(failure.turn)
        findings.setPlainText(to_text(report) or "The output is right.")

    dialog = Dialog(parent, "Compare output", (row((output, 2), (findings, 3)), 1))
    dialog.add_button("Compare", compare, primary=True)
    dialog.add_button("Close", dialog.reject)
    dialog.run(860, 480)


class CardsLink(GameLink[Deal]):
    exercise = CardsExercise
    tab: CardsTab

    def options(self) -> Mapping[str, str | int]:
        """The list rules may be on the table only because they are the default."""
        return {} if self.tab.rules is CardRules.LIST else {"rules": self.tab.rules}

    def load(self, case: Deal, exercise: AnyExercise) -> None:
        assert isinstance(exercise, CardsExercise)
        self.tab.host.filing.settle(self.tab.document)
        self.tab.rules_box.setCurrentIndex(list(CardRules).index(exercise.rules))
        self.tab.document.load(case, name="Failing deal")


LINK = CardsLink
