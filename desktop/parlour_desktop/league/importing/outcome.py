"""What an import would give: the standings, the slips, and what it replaces."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QListWidget, QTabWidget

from parlour_core.league.importing.cells.sources import Spot
from parlour_core.league.importing.reading import Import
from parlour_core.league.importing.rules.slips import Slip
from parlour_core.league.reports.standings.group import placings_table
from parlour_core.league.reports.standings.plain import records_table, standings_table
from parlour_core.report import Table
from parlour_core.text import counted
from parlour_desktop.ui.tables.table import Cell, CellTable
from parlour_desktop.ui.widgets import column, framed, label

_MOST_CHANGES = 500


def imported_standings_table(found: Import) -> Table:
    """The standings of a league or a group. It works out the whole season."""
    league, last = found.league, found.league.latest_week
    if league.format.places_bowlers:
        return placings_table(found.season, 1, last)
    return standings_table(league, found.season.standings(1, last), last)


class OutcomePanel(QTabWidget):
    spot_wanted = Signal(Spot)

    def __init__(self) -> None:
        super().__init__()
        self.tabBar().setAccessibleName("What the sheet gives")
        self.standings, self.records = CellTable("Standings", 1), CellTable("Bowlers", 0)
        self._waiting = label("The standings wait for your answers about the rules.", "muted", wrap=True)
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._standings_page = framed(column((self.standings, 1), (self._waiting, 1), gap=0), "")
        self.slips = CellTable("Slips", 1, digits=(4, 0, 8, 5, 5))
        self.keep = QCheckBox("Keep the sheet's figures, so that its weeks stay as published")
        self.keep.setChecked(True)
        self.changes = QListWidget()
        self.changes.setAccessibleName("Changes")
        self.changes.setWordWrap(True)
        self._why = label("", "muted", wrap=True)
        self._slips: list[Slip] = []
        self._slips_page = framed(column((self.slips, 1), self._why, self.keep, gap=4), "")
        for page, title in (
            (self._standings_page, "Standings"),
            (self.records, "Bowlers"),
            (self._slips_page, ""),
            (self.changes, ""),
        ):
            self.addTab(page, title)
        self.slips.entered_cell.connect(self._explain_current_slip)

    def show_import(self, found: Import, *, is_new: bool, rules_are_open: bool) -> None:
        """Show what the import gives. Nothing that rests on a rule is shown while that is unknown."""
        league, was_on_slips = found.league, self.currentWidget() is self._slips_page
        self.standings.cells.show_table(imported_standings_table(found))
        self.standings.setVisible(not rules_are_open)
        self._waiting.setVisible(rules_are_open)
        self.records.cells.show_table(records_table(league, found.season.records(league.latest_week)))
        self._slips = slips = list(found.slips)
        header = ("Week", "Of", "Figure", "Sheet", "Rules")
        self.slips.cells.show(header, (False, False, False, True, True), len(slips), lambda at: _slip_cells(slips[at]))
        self._why.setText("The rules do not give these figures. Choose one to see its cell and the arithmetic.")
        changes = [*found.changes, *found.added]
        lines = changes[:_MOST_CHANGES]
        lines += [f"And {len(changes) - len(lines):,} more"] if len(changes) > len(lines) else []
        self.changes.clear()
        self.changes.addItems(lines or ["The league already has all of these scores."])
        fresh = sum(not slip.is_known for slip in slips)
        for page, is_shown, title in (
            (self.records, not league.format.places_bowlers and not rules_are_open, "Bowlers"),
            (self._slips_page, bool(slips), counted(fresh, "slip" if fresh == len(slips) else "new slip")),
            (self.changes, not is_new, counted(len(changes), "change")),
        ):
            self.setTabText(self.indexOf(page), title)
            self.setTabVisible(self.indexOf(page), is_shown)
        # The user should not miss what is replaced.
        if not (was_on_slips and slips):
            self.setCurrentWidget(self.changes if found.changes else self._standings_page)

    def _explain_current_slip(self) -> None:
        if 0 <= (at := self.slips.currentIndex().row()) < len(self._slips):
            self._why.setText(self._slips[at].why)
            if spot := self._slips[at].spot:
                self.spot_wanted.emit(spot)


def _slip_cells(slip: Slip) -> list[Cell]:
    values = (slip.week, slip.who, str(slip.figure), slip.stated, slip.by_rule)
    return [Cell(value, tip=slip.why, muted=slip.is_known) for value in values]
