"""One verdict: its faults in a list, and the chosen one in full."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from parlour_core.checking import reports
from parlour_core.checking.verdict import Finding, Verdict
from parlour_core.report import Report
from parlour_desktop.programs.view import ReportView
from parlour_desktop.ui.look.zoom import on_zoom, zoomed
from parlour_desktop.ui.widgets import column, label, row

_LIST_WIDTH = 200


class FaultsView(QWidget):
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._verdict: Verdict[Any] | None = None
        self.list = QListWidget()
        self.list.setAccessibleName("Faults")
        on_zoom(self, lambda: self.list.setFixedWidth(zoomed(_LIST_WIDTH)))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._show_chosen_finding)
        self.view = ReportView("Findings")
        self._notes = label("", "muted", wrap=True)
        self.setLayout(column((row(self.list, (self.view, 1)), 1), self._notes))

    @property
    def finding(self) -> Finding[Any] | None:
        at = self.list.currentRow()
        return self._verdict.findings[at] if self._verdict and 0 <= at < len(self._verdict.findings) else None

    def show_verdict(self, verdict: Verdict[Any] | None) -> None:
        """List a verdict's faults. What is being read stays on show when valgrind adds to the verdict."""
        reading, self._verdict = self.finding, None
        self.list.clear()
        self.view.show_report(Report(""))
        self._notes.clear()
        self._verdict = verdict
        findings = list(verdict.findings) if verdict else []
        self.list.setVisible(bool(findings))
        if verdict:
            for finding in findings:
                place = finding.excerpts[0].place.short if finding.excerpts else ""
                self.list.addItem(f"{finding.fault.cause}\n{reports.printable(place)}".strip())
            self.list.addItem("Score, requirements\nand advice")
            self.list.setCurrentRow(findings.index(reading) if reading in findings else 0)

    def _show_chosen_finding(self) -> None:
        if verdict := self._verdict:
            if finding := self.finding:
                self.view.show_report(reports.findings_report([finding], verdict.plan.exercise))
            else:
                self.view.show_report(_score_and_advice_report(verdict))
            notes = [f"Checked against {verdict.plan.exercise.standard}."]
            if finding:
                notes += [*verdict.notes, reports.not_checked_line(verdict)]
            self._notes.setText(" ".join(map(reports.sanitised_line, notes)))
        self.chosen.emit()


def _score_and_advice_report(verdict: Verdict[Any]) -> Report:
    report = Report("")
    if verdict.is_final:
        report.add(*reports.score_blocks(verdict))
    report.sections += reports.sections_after_faults(verdict)
    return report
