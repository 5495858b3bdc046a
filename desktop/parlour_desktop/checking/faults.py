"""One verdict: its faults in a list, and the chosen one in full."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from parlour_core.checking.reports import findings_report, printable, shown
from parlour_core.checking.verdict import Finding, Verdict
from parlour_core.report import Lines, Report, Section
from parlour_desktop.checking.view import ReportView
from parlour_desktop.ui.widgets import column, label, row

_LIST_CHARACTERS = 26
_WAITING = "Any faults will show here, each with its line and its smallest case."


class FaultsView(QWidget):
    chosen = Signal()

    def __init__(self, advice: list[str]) -> None:
        super().__init__()
        self._advice = Report("")
        self._advice.add(Lines(advice))
        self._verdict: Verdict[Any] | None = None
        self.list = QListWidget()
        self.list.setAccessibleName("Faults")
        self.list.setFixedWidth(_LIST_CHARACTERS * self.fontMetrics().horizontalAdvance("n"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._show_chosen)
        self.view = ReportView("Findings")
        self.notes = label("", "muted", wrap=True)
        self.setLayout(column((row(self.list, (self.view, 1)), 1), self.notes))
        self.show_verdict(None)

    @property
    def finding(self) -> Finding[Any] | None:
        at = self.list.currentRow()
        return self._verdict.findings[at] if self._verdict and at >= 0 else None

    def show_verdict(self, verdict: Verdict[Any] | None) -> None:
        """What is being read stays on show when valgrind adds to the verdict."""
        reading = self.finding
        self._verdict = None
        self.list.clear()
        self._verdict = verdict
        findings = list(verdict.findings) if verdict else []
        for finding in findings:
            place = finding.excerpts[0].place.short if finding.excerpts else ""
            self.list.addItem(f"{finding.fault.cause}\n{printable(place)}".strip())
        self.list.setVisible(len(findings) > 1)
        notes = list(map(shown, verdict.notes)) if verdict else []
        self.notes.setText("\n".join(notes))
        self.notes.setVisible(bool(notes and findings))
        if findings:
            self.list.setCurrentRow(findings.index(reading) if reading in findings else 0)
        elif verdict:
            report = Report("")
            report.add(Lines(notes))
            self.view.show_report(report)
        else:
            self.view.show_report(self._advice)

    def show_waiting(self) -> None:
        self.show_verdict(None)
        self.view.show_report(Report("", [Section([Lines([_WAITING])])]))

    def _show_chosen(self) -> None:
        if self._verdict and (finding := self.finding):
            self.view.show_report(findings_report([finding], self._verdict.plan.exercise))
        self.chosen.emit()
