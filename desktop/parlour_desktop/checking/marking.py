"""Mark a class: a marker's view."""

from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QTableView, QWidget

from parlour_core.checking.marking import (
    causes_of,
    commonest_faults,
    faults_report,
    mark,
    marks_report,
    marks_table,
    short_names,
)
from parlour_core.checking.plan import Plan
from parlour_core.checking.reports import feedback_report
from parlour_core.checking.roster import opened_class
from parlour_core.checking.saving import check_feedback_folder, save_feedback
from parlour_core.checking.submission import each_of
from parlour_core.checking.verdict import Verdict
from parlour_core.errors import Progress
from parlour_core.report import Lines, Report, Table
from parlour_core.text import counted
from parlour_desktop.checking.check import words_of
from parlour_desktop.checking.dialog import CheckingDialog, Tell, Work
from parlour_desktop.checking.form import choose_folder
from parlour_desktop.checking.link import GameLink
from parlour_desktop.checking.view import ReportView
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.tables import CellTable
from parlour_desktop.ui.widgets import column

_ADVICE = [
    "A class is the zip from the course site, or a folder with an entry for each student. Choose it or drop it "
    "here, and click Mark.",
    "Every submission is built and checked. You get a table of marks, a feedback file for each student, "
    "and the class's commonest faults.",
    "The programs and their Makefiles run with your own permissions. Mark work that you do not trust in an "
    "account or a machine kept for that.",
]
_HEADER = ("Student", "Score", "Builds %", "Results %", "Layout %", "Memory %")
"""The first columns of the marks. The feedback beside the table tells the rest."""
_FORMS = (".xlsx", ".csv", ".html", ".txt")


class ClassDialog(CheckingDialog):
    def __init__(self, link: GameLink[Any]) -> None:
        self.table = CellTable("Marks", 0, sortable=True, digits=(0, 5, 5, 5, 5, 5))
        self.commonest = CellTable("Commonest faults", 0)
        self.feedback = ReportView("Feedback")
        for table in (self.table, self.commonest):
            table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        tables = QWidget()
        tables.setLayout(column((self.table, 5), (self.commonest, 4)))
        splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False)
        splitter.addWidget(tables)
        splitter.addWidget(self.feedback)
        splitter.setSizes([5400, 4600])
        super().__init__(link, "Mark a class", verb="Mark", subject="Class", results=splitter)
        self.path.setPlaceholderText("The course site's zip, or a folder with an entry for each student")
        self._in_the_game = self.add_command("Show in the game", self._show_in_the_game)
        self._saves = [
            self.add_command("Save marks…", self._save_marks),
            self.add_command("Save feedback…", self._save_feedback),
            self.add_command("Save faults…", self._save_faults),
        ]
        self.table.selectionModel().currentRowChanged.connect(self._choose_student)
        self.table.cells.modelReset.connect(self._point_at_student)
        self.form.reweighted.connect(self._reweigh)
        self.form.changed.connect(self.refresh)
        self.commonest.clicked.connect(self._next_with_fault)
        self.commonest.activated.connect(self._next_with_fault)
        self.commonest.setToolTip("Click a fault to go to the next student who made it")
        self._show_tables()
        self._show_feedback()

    @property
    def _verdicts(self) -> list[Verdict[Any]]:
        return self.link.class_verdicts

    def prepare(self, text: str, plan: Plan[Any]) -> Work:
        words, link = words_of(text), self.link

        def work(progress: Progress, tell: Tell) -> None:
            with ExitStack() as stack:
                path = Path(words[0])
                if len(words) > 1:
                    submissions = each_of(words)
                else:
                    submissions = stack.enter_context(opened_class(path, lambda: progress(0, 0)))
                link.class_size = len(submissions)
                mark(submissions, plan, progress, tell)

        link.class_verdicts, link.class_size, link.chosen_student = [], 0, 0
        self._show_tables()
        self._show_feedback()
        return work

    def take(self, verdict: Verdict[Any]) -> None:
        self._verdicts.append(verdict)
        self._show_tables()
        if len(self._verdicts) == 1:
            self._show_feedback()

    def refresh(self) -> None:
        super().refresh()
        verdicts, size = self._verdicts, self.link.class_size
        if self.is_running:
            self.status.setText(f"Marked {len(verdicts):,} of {size:,}…" if verdicts else "Marking…")
        elif verdicts:
            marked = (
                counted(size, "student") if len(verdicts) == size else f"Stopped after {len(verdicts):,} of {size:,}"
            )
            passed, middle = sum(not each.findings for each in verdicts), median(each.score for each in verdicts)
            stale = "" if self.form.gives(verdicts[0].plan) else " The settings have changed: click Mark for new marks."
            self.status.setText(f"{marked}; {passed:,} passed; the median score is {middle:.1f}.{stale}")
        else:
            self.status.clear()
        for save in self._saves:
            save.setEnabled(bool(verdicts) and not self.is_running)
        has_case = bool(verdicts) and any(each.case is not None for each in verdicts[self.link.chosen_student].findings)
        self._in_the_game.setEnabled(has_case and not self.is_running)

    def focus_after_work(self) -> QWidget:
        """A stray Enter must not throw the marks away and start over."""
        return self.table if self._verdicts else super().focus_after_work()

    def _reweigh(self) -> None:
        """New weights need no new runs."""
        self.link.class_verdicts = [verdict.weighted(self.form.weights) for verdict in self._verdicts]
        self._show_tables()
        self._show_feedback()
        self.refresh()

    def _show_tables(self) -> None:
        rows = marks_table(self._verdicts, self._verdicts[0].plan).rows if self._verdicts else []
        self.table.selectionModel().blockSignals(True)
        self.table.cells.show_table(Table(_HEADER, [row[: len(_HEADER)] for row in rows]))
        self.table.selectionModel().blockSignals(False)
        self.commonest.cells.show_table(commonest_faults(self._verdicts))
        self._point_at_student()

    def _point_at_student(self) -> None:
        """The same student stays chosen as rows come in and are sorted."""
        if self.link.chosen_student in (students := self._students()):
            self.table.selectRow(students.index(self.link.chosen_student))

    def _students(self) -> list[int]:
        return [self.table.cells.source_row(at) for at in range(self.table.cells.rowCount())]

    def _choose_student(self) -> None:
        if (at := self.table.currentIndex().row()) >= 0 and (
            student := self.table.cells.source_row(at)
        ) != self.link.chosen_student:
            self.link.chosen_student = student
            self._show_feedback()
            self.refresh()

    def _next_with_fault(self) -> None:
        cause = self.commonest.cells.cell(self.commonest.currentIndex().row(), 0).value
        rows = [at for at, student in enumerate(self._students()) if cause in causes_of(self._verdicts[student])]
        self.table.selectRow(next((at for at in rows if at > self.table.currentIndex().row()), rows[0]))

    def _show_feedback(self) -> None:
        if self._verdicts:
            name = short_names([each.name for each in self._verdicts])[self.link.chosen_student]
            self.feedback.show_report(feedback_report(self._verdicts[self.link.chosen_student], name))
        else:
            advice = Report("")
            advice.add(Lines(_ADVICE))
            self.feedback.show_report(advice)

    def _show_in_the_game(self) -> None:
        verdict = self._verdicts[self.link.chosen_student]
        self.link.show_fault(next(each for each in verdict.findings if each.case is not None), verdict.plan.exercise)
        self.accept()

    def _save_marks(self) -> None:
        verdicts = list(self._verdicts)
        self.host.filing.save_results(
            lambda: marks_report(verdicts, verdicts[0].plan), "Marks", "Save the marks", _FORMS
        )
        self.status.setText(f"Saved the marks of {counted(len(verdicts), 'student')}")

    def _save_faults(self) -> None:
        verdicts = list(self._verdicts)
        self.host.filing.save_results(lambda: faults_report(verdicts), "Faults", "Save the commonest faults", _FORMS)
        self.status.setText("Saved the commonest faults")

    def _save_feedback(self) -> None:
        verdicts = list(self._verdicts)
        folder = choose_folder(self, self.host.preferences, "Choose a folder for the feedback files")
        check_feedback_folder(folder, [each.name for each in verdicts])
        wait_for(self, "Saving the feedback", lambda: save_feedback(folder, verdicts))
        self.status.setText(f"Saved {counted(len(verdicts), 'feedback file')} in {folder}")
