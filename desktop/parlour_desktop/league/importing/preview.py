"""The preview of a score sheet: what Parlour understood, before anything changes."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QRadioButton, QWidget

from parlour_core.league.model.league import League
from parlour_core.league.sheets.columns import Role
from parlour_core.league.sheets.importing import Choices, Reading, Sheet, read_sheet, understand
from parlour_core.league.sheets.questions import SheetError, Spot
from parlour_core.text import counted, quoted
from parlour_desktop.documents.filing import Filing
from parlour_desktop.league.importing.findings import FindingsPanel, push_button
from parlour_desktop.league.importing.grid import SheetGrid
from parlour_desktop.league.importing.outcome import OutcomePanel, leaders_of
from parlour_desktop.ui.dialogs import CANCEL, Dialog, explaining_errors
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.widgets import STRETCH, ShortLabel, choice_box, column, label, menu_text, row

SHEET_SUFFIXES = (".csv", ".xlsx", ".xls", ".ods", ".tsv")
_UNREADABLE = "Parlour cannot read this sheet as it is."
_ANSWER_FIRST = "Parlour needs an answer before it can read this sheet."


def worked_out(sheet: Sheet, choices: Choices) -> Reading:
    """With its season too, so that showing it takes no time."""
    reading = understand(sheet, choices)
    if reading.result:
        leaders_of(reading.result)
    return reading


class Preview(Dialog):
    def __init__(
        self,
        parent: QWidget,
        filing: Filing,
        path: Path,
        sheet: Sheet,
        choices: Choices,
        reading: Reading,
        *,
        either: League | None,
    ) -> None:
        """With `either`, the user chooses between adding the sheet to that league and making a new one."""
        summary, pages = ShortLabel(bold=True), choice_box("Sheet of the workbook")
        grid, findings, outcome = SheetGrid(), FindingsPanel(), OutcomePanel()
        lower = row((findings, 1), (outcome, 1), gap=12)
        content = column(row((summary, 1), pages), (grid, 5), (lower, 8))
        super().__init__(parent, f"{'Import' if choices.into and not either else 'Open'} {path.name}", (content, 1))
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.filing, self.path, self.sheet, self.choices, self.reading = filing, path, sheet, choices, reading
        self.summary, self.pages, self.grid, self.findings, self.outcome = summary, pages, grid, findings, outcome
        self.status = label("", "muted")
        self.take = self.add_button("Open", self.accept, primary=True)
        self.add_button(CANCEL, self.reject)
        self.body.removeWidget(self.buttons)
        self.body.addLayout(
            row(push_button("Read the file again", self._read_again), STRETCH, self.status, self.buttons)
        )
        if either:
            add, new = (
                QRadioButton(menu_text(f"Add it to {quoted(either.name)}")),
                QRadioButton("Make a new league of it"),
            )
            (add if choices.into else new).setChecked(True)
            add.toggled.connect(lambda is_added: self._change(into=either if is_added else None))
            content.insertLayout(0, row(add, new, STRETCH, gap=24))
        grid.role_chosen.connect(lambda title, role: self._change(roles={**self.choices.roles, title: Role(role)}))
        findings.answered.connect(self._answer)
        findings.schedule_wanted.connect(self._choose_schedule)
        findings.spot_wanted.connect(self._go_to)
        outcome.spot_wanted.connect(self._go_to)
        outcome.keep.toggled.connect(lambda keep: self._change(recalculate=not keep))
        pages.activated.connect(self._show_page)
        self._show()
        self._move_on()

    def showEvent(self, event: Any) -> None:
        super().showEvent(event)
        self._move_on()

    def _answer(self, answers: dict[str, str]) -> None:
        self._change(answers={**self.choices.answers, **answers})
        self._move_on()

    def _change(self, **changes: Any) -> None:
        self.choices = replace(self.choices, **changes)
        self.reading = wait_for(self, f"Reading {self.path.name}", partial(worked_out, self.sheet, self.choices))
        self._show()

    def _read_again(self) -> None:
        with explaining_errors(self):
            self.sheet = wait_for(self, f"Reading {self.path.name}", partial(read_sheet, self.path))
            self._change()
            self._move_on()

    def _choose_schedule(self) -> None:
        with explaining_errors(self):
            self._change(schedule=self.filing.choose("Choose the schedule", (*SHEET_SUFFIXES, ".txt"))[0])
            if (problem := self.reading.problem) and problem.file == self.choices.schedule:
                self._change(schedule=None)
                raise problem
            self._move_on()

    def _show(self) -> None:
        reading, is_new = self.reading, self.choices.into is None
        found, unanswered = reading.result, len(reading.asker.unanswered)
        names, shown = [layout.page.name for layout in reading.layouts], self.pages.currentData()
        used = [layout.page.name for layout in reading.used]
        self.pages.clear()
        for name in names:
            self.pages.addItem(name if name in used else f"{name} (no scores read)", name)
        self.pages.setCurrentIndex(names.index(shown if shown in names else [*used, *names][0]))
        self.pages.setVisible(len(names) > 1)
        self._show_page()
        self.summary.setText(found.summary if found else _ANSWER_FIRST if unanswered else _UNREADABLE)
        self.findings.show_reading(reading, self.choices.answers, is_new=is_new)
        self.outcome.setVisible(found is not None)
        if found:
            was_on_slips = self.outcome.slips.isVisible()
            self.outcome.show_import(found, is_new=is_new)
            if not (was_on_slips and found.slips):
                self.outcome.turn_to_the_point(found)
        self.status.setText(f"{counted(unanswered, 'question')} to answer" if unanswered else "")
        self.take.setText("Open" if is_new else "Import")
        self.take.setEnabled(found is not None and not unanswered)

    def _spots(self) -> dict[Spot, str]:
        """The cells that deserve a look, the most pressing first."""
        problem, found = self.reading.problem, self.reading.result
        spots = [(problem.spot, problem.cause)] if isinstance(problem, SheetError) else []
        spots += ((question.refusal.spot, question.text) for question in self.reading.asker.unanswered)
        spots += ((slip.spot, f"{slip}. {slip.why}") for slip in (found.slips if found else ()))
        return {spot: words for spot, words in spots if spot}

    def _show_page(self) -> None:
        self.grid.show_layout(self.reading.layouts[self.pages.currentIndex()], self._spots())

    def _go_to(self, spot: Spot) -> None:
        if (at := self.pages.findData(spot.page)) >= 0 and at != self.pages.currentIndex():
            self.pages.setCurrentIndex(at)
            self._show_page()
        self.grid.go_to(spot)

    def _move_on(self) -> None:
        """To the next thing that needs the user, or else to the button that finishes."""
        if not self.take.isEnabled() and (spot := next(iter(self._spots()), None)):
            self._go_to(spot)
        (self.take if self.take.isEnabled() else self.findings.first_open or self.grid).setFocus()
