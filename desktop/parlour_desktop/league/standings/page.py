"""The Standings page, with the week's note and the way to the standings sheet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu, QPushButton

from parlour_core.league.reports.notes import pending_points_notes
from parlour_core.league.reports.standings.group import placings_table, ranking_in_words, team_placings_table
from parlour_core.league.reports.standings.plain import (
    full_standings_table,
    standings_by_division,
    standings_report,
    standings_title,
    uneven_byes_warning,
    winners_lines,
)
from parlour_core.league.reports.standings.sheet import SheetSection, email_report, sheet_parts, standings_sheet
from parlour_core.league.results.honours.winners import part_name, part_of
from parlour_core.league.results.standings import Standing
from parlour_core.report import Report, Table
from parlour_desktop.league.page import LeagueDocument, LeaguePage
from parlour_desktop.league.standings.next_season import start_next_season
from parlour_desktop.league.standings.period import Period
from parlour_desktop.league.standings.reports import ReportsButton
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.clipboard import copy_report_as_html_and_text
from parlour_desktop.ui.entry import on_entry
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.tables.table import CellTable
from parlour_desktop.ui.widgets import (
    ShortLabel,
    button,
    button_hidden_at_high_zoom,
    choice_box,
    column,
    framed,
    label,
    row,
)


class StandingsPage(LeaguePage):
    title = "Standings"

    season_started = Signal()

    def __init__(self, host: Host, document: LeagueDocument, period: Period, reports: ReportsButton) -> None:
        super().__init__(host, document)
        self._period = self.corner = period
        self.heading, self.winners = ShortLabel(scale=1.25, bold=True), label(wrap=True)
        self.missing = label(wrap=True, bold=True)
        self.part = choice_box("Part of the season")
        self.part.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.part.activated.connect(lambda: period.set_weeks(*self.part.currentData()))
        self.table = CellTable("Standings", 2, sortable=True, digits=(3, 3, 0))
        self.placings = CellTable("The bowlers' places", 1, sortable=True, digits=(3, 0))
        self.team_placings = CellTable("The teams' places", 1, sortable=True, digits=(3, 0))
        self.tables = [self.table, self.team_placings, self.placings]
        for table in self.tables:
            table.setAlternatingRowColors(True)

        self.note, self._note_title = QLineEdit(), label()
        self.note.setAccessibleName("The week's note")
        self.note.setPlaceholderText("Anything to tell the bowlers, at the top of the sheet")
        on_entry(self.note, self._store_week_note)
        next_season = action(self, "&Next season…", self._start_next_season)
        self._next_season = button(next_season)
        email = action(self, "Copy for an e&mail", self._copy_for_email)
        self.commands = [email]
        self.league_commands = [reports.sheet, reports.blank_sheets, None, next_season]

        top = row((self.heading, 1), self.part, self._next_season)
        buttons = self._sections_button(), button_hidden_at_high_zoom(email, self), button(reports.sheet, primary=True)
        sheet = row(self._note_title, (self.note, 1), *buttons)
        tables = (self.table, 1), (self.team_placings, 1), (self.placings, 2)
        self.setLayout(column((framed(column(top, self.missing, *tables, self.winners, margin=GAP + 2)), 1), sheet))

    def refresh(self) -> None:
        league, (first, last) = self.league, self._period.weeks
        self.heading.setText(f"{league.name}: {standings_title(league, first, last).lower()}")
        self._period.show_week_boxes(True)
        self._fill_season_part_box()
        remarks = (
            self._show_bowler_placings(first, last)
            if league.format.places_bowlers
            else self._show_team_standings(first, last)
        )
        self.winners.setText("   ".join(remarks))
        self.winners.setVisible(bool(remarks))
        self.missing.setText(" ".join(pending_points_notes(self.document.season, last)))
        self.missing.setVisible(bool(self.missing.text()))
        self._note_title.setText(f"Note for {league.format.period} {last}" if last else "Note")
        self.note.setEnabled(last > 0)
        self.note.setText(league.weeks[last - 1].note if last else "")
        self.note.setCursorPosition(0)
        self._next_season.setVisible(league.format.has_matches and league.latest_week == len(league.weeks) > 0)

    def take_focus(self) -> None:
        (self.placings if self.league.format.places_bowlers else self.table).setFocus()

    def report(self) -> Callable[[], Report]:
        """The standings sheet, unless the page is set to a range of weeks that no sheet has."""
        season, (first, last) = self.document.season, self._period.weeks
        if first in (1, self.league.parts[part_of(self.league, last)][0]):
            return partial(standings_sheet, season, last)
        return partial(standings_report, season, first, last)

    def _show_team_standings(self, first: int, last: int) -> list[str]:
        """Show the teams' standings, and return the remarks on them."""
        season = self.document.season
        divisions = standings_by_division(season, first, last)
        self.table.cells.show_table(_divisions_in_one_table(divisions, last))
        self._show_only(self.table)
        uneven = (uneven_byes_warning(self.league, rows, last) for rows in divisions.values())
        return [*winners_lines(season, last), *filter(None, uneven)]

    def _show_bowler_placings(self, first: int, last: int) -> list[str]:
        season = self.document.season
        teams = season.team_placings(first, last)
        self.placings.cells.show_table(placings_table(season, first, last))
        self.team_placings.cells.show_table(team_placings_table(teams))
        self._show_only(self.placings, *([self.team_placings] if teams else []))
        return [f"Places go {ranking_in_words(self.league, last)}. The Rules page can change that."]

    def _show_only(self, *tables: CellTable) -> None:
        for table in self.tables:
            table.setVisible(table in tables)

    def _copy_for_email(self) -> None:
        copy_report_as_html_and_text(email_report(self.document.season, self._period.weeks[1]))
        self.host.say("Copied the standings and the results, ready to paste into an email")

    def _fill_season_part_box(self) -> None:
        league, latest = self.league, self.league.latest_week
        begun = enumerate(league.parts[: part_of(league, latest) + 1])
        spans = {part_name(league, part): (first, min(last, latest)) for part, (first, last) in begun}
        self.part.setVisible(len(spans) > 1)
        self.part.clear()
        for title, weeks in (spans | {"Whole season": (1, latest)}).items():
            self.part.addItem(title, list(weeks))
        self.part.setPlaceholderText("Other weeks")
        self.part.setCurrentIndex(self.part.findData(list(self._period.weeks)))

    def _start_next_season(self) -> None:
        start_next_season(self, self.host, self.document)
        self.season_started.emit()

    def _store_week_note(self, text: str) -> None:
        week = self._period.weeks[1]
        self.document.edit("note", self.league.with_week(week, replace(self.league.weeks[week - 1], note=text)))

    def _sections_button(self) -> QPushButton:
        made, menu = QPushButton("Sections  "), QMenu(self)
        made.setToolTip("Choose what the standings sheet holds")
        made.setMenu(menu)

        def fill() -> None:
            menu.clear()
            for section, part in sheet_parts(self.league).items():
                item = action(menu, part.title, partial(self._toggle_section, section))
                item.setCheckable(True)
                item.setChecked(section not in self.league.hidden_sections)
                menu.addAction(item)

        menu.aboutToShow.connect(fill)
        return made

    def _toggle_section(self, section: SheetSection) -> None:
        hidden = set(self.league.hidden_sections) ^ {section.value}
        self.document.edit("sections", replace(self.league, hidden_sections=tuple(sorted(hidden))))


def _divisions_in_one_table(divisions: Mapping[str, Sequence[Standing]], last: int) -> Table:
    """The standings of all divisions as one table. Each division has its own places in it."""
    rows = [row for each in divisions.values() for row in each]
    return full_standings_table(rows, last, unearned=any(row.unearned for row in rows), divisions=any(divisions))
