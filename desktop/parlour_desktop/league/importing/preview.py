"""The preview of a score sheet: what Parlour understood, before anything changes."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from parlour_core.formats.cells import cell_name
from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.importing.cells.sources import SheetError, Spot
from parlour_core.league.importing.pages import LEFT_OUT, Sheet, correction_key
from parlour_core.league.importing.reading import Choices, Reading, understand_sheet
from parlour_core.league.importing.rules.asking import HANDICAP, POINTS, TOPICS, leaders_by_answer
from parlour_core.league.importing.tables import SheetTable
from parlour_core.league.model.league import League
from parlour_core.text import counted, quoted
from parlour_desktop.documents.filing import Filing
from parlour_desktop.league.importing.findings import FindingsPanel, push_button
from parlour_desktop.league.importing.grid import SheetGrid
from parlour_desktop.league.importing.outcome import OutcomePanel, imported_standings_table
from parlour_desktop.ui.dialogs import CANCEL, Dialog, ask_for, explaining_errors, form
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.widgets import STRETCH, ShortLabel, choice_box, column, label, menu_text, row

SHEET_SUFFIXES = (".csv", ".xlsx", ".xls", ".ods", ".tsv")
_UNREADABLE = "Parlour cannot read this sheet as it is."
_ANSWER_FIRST = "Parlour needs an answer before it can read this sheet."


class WorkedOut(NamedTuple):
    """A reading with all that takes time to show, so that this is done off the window's thread."""

    sheet: Sheet
    choices: Choices
    reading: Reading
    leaders: Mapping[str, Mapping[str, str]]
    """For the first open question about the rules, by its key: the leaders that each answer would give."""


def work_out_reading(sheet: Sheet, choices: Choices) -> WorkedOut:
    reading, leaders = understand_sheet(sheet, choices), {}
    if found := reading.result:
        imported_standings_table(found)
        about_rules = [question for question in reading.unanswered if question.rules]
        for question in about_rules[:1]:
            # The points are not shown while their system is still unknown.
            with_points = question.key != HANDICAP.key and all(other.key != POINTS.key for other in about_rules[1:])
            leaders[question.key] = leaders_by_answer(question, found.season, with_points=with_points)
    return WorkedOut(sheet, choices, reading, leaders)


class Preview(Dialog):
    def __init__(
        self,
        parent: QWidget,
        filing: Filing,
        name: str,
        first: WorkedOut,
        read_again: Callable[[], Sheet] | None,
        *,
        either: League | None,
    ) -> None:
        """With `either`, the user chooses between adding the sheet to that league and making a new one."""
        summary, pages = ShortLabel(bold=True), choice_box("Sheet of the workbook")
        grid, findings, outcome = SheetGrid(), FindingsPanel(), OutcomePanel()
        content = column(row((summary, 1), pages), (grid, 5), (row((findings, 1), (outcome, 1), gap=12), 8))
        super().__init__(parent, f"{'Import' if first.choices.into and not either else 'Open'} {name}", (content, 1))
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.filing, self.name, self.state = filing, name, first
        self.summary, self.pages, self.grid, self.findings, self.outcome = summary, pages, grid, findings, outcome
        self.status = label("", "muted")
        self.take = self.add_button("Open", self.accept, primary=True)
        self.add_button(CANCEL, self.reject)
        self._leave_out = push_button("Leave the row out", lambda: self._toggle_row_left_out(grid.current_spot()))
        tools = [
            push_button("Correct the cell…", lambda: self._ask_to_correct_cell(grid.current_spot())),
            self._leave_out,
        ]
        tools += [push_button("Read the file again", partial(self._read_file_again, read_again))] if read_again else []
        self.body.removeWidget(self.buttons)
        self.body.addLayout(row(*tools, STRETCH, self.status, self.buttons))
        if either:
            add, new = (
                QRadioButton(menu_text(f"Add it to {quoted(either.name)}")),
                QRadioButton("Make a new league of it"),
            )
            (add if first.choices.into else new).setChecked(True)
            add.toggled.connect(lambda is_added: self._reread_with_choices(into=either if is_added else None))
            content.insertLayout(0, row(add, new, STRETCH, gap=24))
        grid.role_chosen.connect(
            lambda title, role: self._reread_with_choices(roles={**self.choices.roles, title: Role(role)})
        )
        grid.correction_wanted.connect(self._ask_to_correct_cell)
        grid.row_toggled.connect(self._toggle_row_left_out)
        grid.moved.connect(self._update_leave_out_button)
        findings.answered.connect(self._take_answers)
        findings.corrected.connect(self._correct_cell)
        findings.correction_wanted.connect(self._ask_to_correct_cell)
        findings.row_toggled.connect(self._toggle_row_left_out)
        findings.usual_rules_wanted.connect(self._take_usual_rules)
        findings.schedule_wanted.connect(self._choose_schedule)
        findings.spot_wanted.connect(self._go_to_cell)
        outcome.spot_wanted.connect(self._go_to_cell)
        outcome.keep.toggled.connect(lambda keep: self._reread_with_choices(recalculate=not keep))
        pages.activated.connect(self._show_table)
        self._show_reading()
        self._focus_next_step()

    @property
    def reading(self) -> Reading:
        return self.state.reading

    @property
    def choices(self) -> Choices:
        return self.state.choices

    def showEvent(self, event: Any) -> None:
        super().showEvent(event)
        self._focus_next_step()

    def _reread_with_choices(self, sheet: Sheet | None = None, **changes: Any) -> None:
        work = partial(work_out_reading, sheet or self.state.sheet, replace(self.choices, **changes))
        with explaining_errors(self):
            self.state = wait_for(self, f"Reading {self.name}", work)
            self._show_reading()

    def _take_answers(self, answers: dict[str, str]) -> None:
        self._reread_with_choices(answers={**self.choices.answers, **answers})
        self._focus_next_step()

    def _take_usual_rules(self) -> None:
        """Take the usual rules for the questions that are still open, or that come up next."""
        self._take_answers({key: topic.usual for key, topic in TOPICS.items() if key not in self.reading.answers})

    def _correct_cell(self, spot: Spot, text: str) -> None:
        self._take_answers({correction_key(self.state.sheet, spot): text})

    def _ask_to_correct_cell(self, spot: Spot | None) -> None:
        if spot and spot.column is not None:
            self._go_to_cell(spot)
            box = QLineEdit(self.reading.sheet.text_at(spot))
            box.setAccessibleName(f"Cell {cell_name(spot.row, spot.column)}")
            box.selectAll()
            fields = column(form(box), label("Your file stays as it is. The league remembers the correction.", "muted"))
            with explaining_errors(self):
                self._correct_cell(spot, ask_for(self, "Correct the cell", fields, "Correct", box.text))

    def _toggle_row_left_out(self, spot: Spot | None) -> None:
        if spot:
            whole = Spot(spot.page, spot.row)
            self._correct_cell(whole, "" if whole in self.reading.sheet.changes else LEFT_OUT)

    def _update_leave_out_button(self) -> None:
        spot = self.grid.current_spot()
        is_out = spot is not None and Spot(spot.page, spot.row) in self.reading.sheet.changes
        self._leave_out.setText("Put the row back" if is_out else "Leave the row out")

    def _read_file_again(self, read: Callable[[], Sheet]) -> None:
        with explaining_errors(self):
            self._reread_with_choices(wait_for(self, f"Reading {self.name}", read))
            self._focus_next_step()

    def _choose_schedule(self) -> None:
        with explaining_errors(self):
            self._reread_with_choices(schedule=self.filing.choose("Choose the schedule", (*SHEET_SUFFIXES, ".txt"))[0])
            if (problem := self.reading.problem) and problem.file == self.choices.schedule:
                self._reread_with_choices(schedule=None)
                raise problem
            self._focus_next_step()

    def _show_reading(self) -> None:
        reading, is_new = self.reading, self.choices.into is None
        found, unanswered, shown = reading.result, reading.unanswered, self.pages.currentIndex()
        if self.pages.count() != len(reading.tables):
            shown = reading.tables.index(reading.used[0]) if reading.used else 0
        self.pages.clear()
        self.pages.addItems([self._table_title(table) for table in reading.tables])
        self.pages.setCurrentIndex(shown)
        self.pages.setVisible(len(reading.tables) > 1)
        self._show_table()
        self.summary.setText(
            f"{found.agreement_sentence}  {found.summary}" if found else _ANSWER_FIRST if unanswered else _UNREADABLE
        )
        self.findings.show_reading(reading, self.choices, self.state.leaders)
        self.outcome.setVisible(found is not None)
        if found:
            self.outcome.show_import(
                found, is_new=is_new, rules_are_open=any(question.rules for question in unanswered)
            )
        self.status.setText(f"{counted(len(unanswered), 'question')} to answer" if unanswered else "")
        self.take.setText("Open" if is_new else "Import")
        self.take.setEnabled(found is not None and not unanswered)

    def _table_title(self, table: SheetTable) -> str:
        is_alone = sum(each.page == table.page for each in self.reading.tables) == 1
        title = table.page if is_alone else f"{table.page or 'The table'} from row {table.header.number}"
        return title if table in self.reading.used else f"{title} (no scores read)"

    def _cells_to_look_at(self) -> dict[Spot, str]:
        """The cells that deserve a look, the most pressing first."""
        problem, found = self.reading.problem, self.reading.result
        spots = [(question.refusal.spot, question.text) for question in self.reading.unanswered]
        spots += [(problem.spot, problem.cause)] if isinstance(problem, SheetError) else []
        spots += ((slip.spot, f"{slip}. {slip.why}") for slip in (found.slips if found else ()))
        return {spot: words for spot, words in spots if spot}

    def _show_table(self) -> None:
        if self.reading.tables:
            self.grid.show_table(
                self.reading.tables[self.pages.currentIndex()], self.reading.sheet, self._cells_to_look_at()
            )
            self._update_leave_out_button()

    def _go_to_cell(self, spot: Spot) -> None:
        own = [at for at, table in enumerate(self.reading.tables) if table.page == spot.page]
        above = [
            at
            for at in own
            if self.reading.tables[at].header.number <= spot.row and self.reading.tables[at] in self.reading.used
        ]
        if own and (at := (above or own)[-1 if above else 0]) != self.pages.currentIndex():
            self.pages.setCurrentIndex(at)
            self._show_table()
        self.grid.go_to(spot)

    def _focus_next_step(self) -> None:
        """Go to the next thing that needs the user, or else to the button that finishes."""
        if not self.take.isEnabled() and (spot := next(iter(self._cells_to_look_at()), None)):
            self._go_to_cell(spot)
        (self.take if self.take.isEnabled() else self.findings.first_open or self.grid).setFocus()
