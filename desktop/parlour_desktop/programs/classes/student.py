"""One student's feedback, beside their source."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSplitter, QWidget

from parlour_core.checking.classes.feedback import feedback_report
from parlour_core.checking.classes.model import Student
from parlour_core.checking.classes.scores import Marksheet
from parlour_core.report import Heading, Lines, Report, Section
from parlour_desktop.programs.classes.source import SourceView
from parlour_desktop.programs.view import ReportView
from parlour_desktop.ui.widgets import ShortLabel, button, choice_box, column, row


class StudentView(QSplitter):
    attempt_chosen = Signal(int)

    def __init__(self, *commands: QAction) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False)
        self._name, self._attempts = ShortLabel(bold=True), choice_box("Attempt")
        self._attempts.setSizeAdjustPolicy(self._attempts.SizeAdjustPolicy.AdjustToContents)
        self._attempts.setToolTip("This changes the marks. To read another attempt, use the box above the source")
        self._attempts.activated.connect(self.attempt_chosen)
        self._feedback, self._source = ReportView("Feedback", narrow=True), SourceView()
        self._report = Report("")
        left = QWidget()
        heading = row((self._name, 1), self._attempts, *map(button, commands), gap=4)
        left.setLayout(column(heading, (self._feedback, 1), gap=4))
        self.addWidget(left)
        self.addWidget(self._source)
        self.setSizes([5200, 4800])

    def show_student(self, sheet: Marksheet, at: int | None) -> None:
        score = None if at is None else sheet.scores[at]
        self._name.setText("" if at is None else sheet.names[at])
        self._show_attempts(score.student if score else None)
        self._source.show_work(score)
        report = feedback_report(score, sheet.marked) if score else Report("")
        first_fault = [score.result.first_fault] if score and score.result and score.result.first_fault else []
        if at is not None and (lines := [*sheet.reasons_to_review[at], *first_fault]):
            report.sections.insert(0, Section([Heading("In short, for you"), Lines(lines)]))
        if report != self._report:
            bar = self._feedback.verticalScrollBar()
            place = bar.value() if report.title == self._report.title else 0
            self._report = report
            self._feedback.show_report(report)
            bar.setValue(place)

    def _show_attempts(self, student: Student | None) -> None:
        attempts = student.attempts if student else ()
        titles = [
            f"Count attempt {at}" + (f", {each.when[5:16]}" if each.when else "") for at, each in enumerate(attempts, 1)
        ]
        if titles != [self._attempts.itemText(at) for at in range(self._attempts.count())]:
            self._attempts.clear()
            self._attempts.addItems(titles)
        self._attempts.setCurrentIndex(student.chosen if student else -1)
        self._attempts.setVisible(len(attempts) > 1)
