"""The Scores page: one match of one week."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget

from parlour_core.league.edits.schedule.plan import may_add_a_week, with_week_added
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match
from parlour_core.league.reports.columns import game_titles
from parlour_core.league.reports.recap import recap_report, week_date_and_lanes
from parlour_core.league.reports.standings.rosters import rosters_report
from parlour_core.league.results.changes import first_changed_score
from parlour_core.league.results.doubts import mistyped_score_warnings
from parlour_core.league.results.progress import next_week_and_match_to_enter, unfinished_match_indexes
from parlour_core.league.results.season import Season
from parlour_core.report import Report
from parlour_core.text import listed
from parlour_desktop.league.page import LeagueDocument, LeaguePage, menu_button
from parlour_desktop.league.scores.commands import SheetCommands
from parlour_desktop.league.scores.live import score_live
from parlour_desktop.league.scores.notices import NoticeBar
from parlour_desktop.league.scores.panel import TeamPanel
from parlour_desktop.league.scores.picker import MatchPicker
from parlour_desktop.league.scores.sheet import ScoreSheet
from parlour_desktop.league.scores.table import FIRST_GAME, ScoreTable
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.look.painting import CENTRE
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.look.zoom import on_zoom
from parlour_desktop.ui.widgets import STRETCH, ShortLabel, button, column, framed, label, row

_HOW = "Type each game and press Enter. An absent game is a or -, a vacant one is v or /, and -- is absent all night."
_SAT_OUT = "Press Enter alone on each game that a bowler sat out, since - means absent."
_NO_MATCHES = "There is no match here yet. Once the league has its teams, make a schedule, or import a score sheet."


class ScoresPage(LeaguePage):
    title = "Scores"
    takes_paste = True

    def __init__(self, host: Host, document: LeagueDocument) -> None:
        super().__init__(host, document)
        self.week, self.index = 1, 0
        self.sheet: ScoreSheet | None = None
        self._team: int | None = None
        self.picker, self.occasion = MatchPicker(), ShortLabel("muted")
        self.picker.chosen.connect(lambda week, index, is_over: self.go_to(week, index, focus=is_over))
        self.panels = [TeamPanel(side) for side in (0, 1)]
        self.sides = [panel.table for panel in self.panels]
        self.tables = [*self.sides]
        self._current = self.sides[0]
        self.edits = edits = SheetCommands(self, lambda: self._current)
        self.add_week = action(self, "Add another week", self._add_week)
        steps = [
            action(self, "&Previous match", partial(self._step_match, -1), "PgUp"),
            action(self, "&Next match", partial(self._step_match, 1), "PgDown"),
        ]
        self.commands = [edits.absent, *edits.line_up, None, edits.details, None, *steps, self.add_week]
        for table in self.sides:
            table.finished.connect(partial(self._go_to_next_side_or_match, table))
            table.entered_cell.connect(partial(self._make_current_and_show_hint, table))
            table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
            table.addActions([edits.absent, *edits.line_up])
        self.live = menu_button("Score live", [])
        self.live.menu().aboutToShow.connect(self._fill_live_menu)
        self.notices, self.arithmetic = NoticeBar(edits, self.add_week), label(wrap=True)
        on_zoom(self, lambda: self.arithmetic.setMinimumHeight(2 * self.fontMetrics().lineSpacing()))
        document.undone.connect(partial(self._go_to_changed_score, move_on=False))
        document.redone.connect(partial(self._go_to_changed_score, move_on=True))
        self._lay_out()

    def suits_format(self) -> bool:
        return self.league.format.has_matches

    def start(self) -> None:
        self.go_to(*next_week_and_match_to_enter(self.document.season), focus=self.isVisible())

    def go_to(self, week: int, index: int, *, focus: bool = True) -> None:
        self.week, self.index, self.sheet, self._team = week, index, None, None
        self.refresh()
        self._go_to_first_empty_score(self._tables_in_view(), focus=focus)

    def take_focus(self) -> None:
        """Back to the score that was being typed, or else to the first."""
        index = self._current.currentIndex()
        if self.sheet and (index.row(), index.column()) in self._current.score_cells_in_order():
            self._current.setFocus()
        else:
            self._go_to_first_empty_score(self._tables_in_view())

    def refresh(self) -> None:
        season = self.document.season
        self.week = max(1, min(self.week, len(self.league.weeks)))
        matches = season.week(self.week).matches if self.league.weeks else ()
        if self._team is not None and not (self.index < len(matches) and self._team in matches[self.index].teams):
            self.index = next((at for at, match in enumerate(matches) if self._team in match.teams), self.index)
        self.index = max(0, min(self.index, len(matches) - 1))
        self.picker.show_match(season, self.week, self.index)
        self.add_week.setEnabled(may_add_a_week(self.league))
        self.add_week.setText(f"Add week {len(self.league.weeks) + 1}")
        self._body.setCurrentIndex(1 if matches else 0)
        if not matches:
            self.sheet = None
            self.occasion.clear()
            self._enable_commands()
            return
        if not self.sheet or (self.sheet.week, self.sheet.index) != (self.week, self.index):
            self.sheet = ScoreSheet(self.host, self.document, self.week, self.index)
        self.sheet.refresh()
        self._show_sheet(self.sheet)

    def report(self) -> Callable[[], Report]:
        if self.sheet:
            return partial(recap_report, self.document.season, self.sheet.result)
        return partial(rosters_report, self.document.season, self.league.latest_week)

    def _lay_out(self) -> None:
        nothing = label(_NO_MATCHES, "muted", wrap=True)
        nothing.setAlignment(CENTRE)
        why = framed(row(label("Arithmetic", "muted"), (self.arithmetic, 1), margin=GAP, gap=2 * GAP))
        edits = button(self.edits.absent), menu_button("Line-up", self.edits.line_up), button(self.edits.details)
        for each in (*edits, self.live):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the scores
        tools = row(*edits, STRETCH, self.live)
        panels = row(*((panel, 1) for panel in self.panels))
        self._body = QStackedWidget()
        self._body.addWidget(nothing)
        self._body.addWidget(framed(column((panels, 1), self.notices, why, tools), ""))
        self.setLayout(column(row((self.picker, 3), (self.occasion, 2)), (self._body, 1)))

    def _show_sheet(self, sheet: ScoreSheet) -> None:
        match = sheet.match
        self._team = match.teams[0]
        if self._current.side >= len(match.sides):
            self._current = self.sides[0]
        for table in self.sides:
            table.sheet = sheet
        for panel in self.panels[: len(match.sides)]:
            panel.show_sheet(sheet)
        self.panels[1].setVisible(len(match.sides) == 2)
        self.live.setEnabled(len(match.sides) == 2 and not any(side.forfeit for side in match.sides))
        self.occasion.setText(week_date_and_lanes(self.league, sheet.result) + _moved_match_words(match))
        self.notices.show_sheet(sheet)
        self._make_current_and_show_hint(self._current)

    def _tables_in_view(self) -> list[ScoreTable]:
        return self.sides[: len(self.sheet.match.sides)] if self.sheet else []

    def _go_to_first_empty_score(self, tables: list[ScoreTable], *, focus: bool = True) -> None:
        """Go to the first score still to be typed. In a finished match the cursor rests, so none is typed over."""
        for table in tables:
            if cell := table.first_cell_to_type():
                self._put_cursor(table, *cell, focus=focus)
                return
        if tables:
            self._put_cursor(tables[0], 0, tables[0].resting_column, focus=focus)

    def _put_cursor(self, table: ScoreTable, row: int, column: int, *, focus: bool) -> None:
        table.setCurrentIndex(table.cells.index(row, column))
        self._make_current_and_show_hint(table)
        if focus:
            table.setFocus()

    def _make_current_and_show_hint(self, table: ScoreTable) -> None:
        if table in self._tables_in_view():
            self._current, cell = table, table.current_cell
            self.sides[1 - table.side].clearSelection()
            how = f"{_HOW} {_SAT_OUT}" if table.sheet.match.sides[table.side].rotates else _HOW
            self.arithmetic.setText(f"{cell.doubt} {cell.tip}".strip() if cell and cell.tip else how)
            self._enable_commands()

    def _enable_commands(self) -> None:
        self.edits.enable(has_match=self.sheet is not None)

    def _go_to_next_side_or_match(self, table: ScoreTable, to_empty: bool) -> None:
        """Enter goes on to the other team, and then to the next match that wants scores."""
        if table is not self._tables_in_view()[-1]:
            self.sides[1].go_to_score_after(0, 0, to_empty=to_empty)
            return
        doubts, index = mistyped_score_warnings(self.league, table.sheet.result), self.index
        self._go_to_next_open_match(table)
        if doubts and self.index != index:
            self.host.warn(f"In the match before: {' '.join(doubts)} Page Up goes back")

    def _go_to_next_open_match(self, table: ScoreTable) -> None:
        waiting = unfinished_match_indexes(self.document.season, self.week)
        if later := [index for index in waiting if index > self.index]:
            passed = self.document.season.week(self.week).matches[self.index + 1 : later[0]]
            result = table.sheet.result
            self.go_to(self.week, later[0])
            if byes := [self.league.team[match.teams[0]].name for match in passed if match.is_bye]:
                self.host.warn(f"Passed over the bye of {listed(byes)}")
            elif result.complete and result.counts_in_standings:
                points = ", ".join(f"{self.league.team[each.side.team].name} won {each.won}" for each in result.sides)
                self.host.say(f"Points in the match before: {points}. Page Up goes back")
            return
        self._put_cursor(self._current, self._current.currentIndex().row(), table.resting_column, focus=True)
        if waiting:
            title = self.league.title_of(self.document.season.week(self.week).matches[waiting[0]])
            self.host.say(f"That was the last match of week {self.week}. {title} still lacks scores")
        elif self.week < len(self.league.weeks):
            self.host.say(f"All the scores of week {self.week} are in. Page Down goes on")
        else:
            self.host.say(f"All the scores of week {self.week} are in")

    def _go_to_changed_score(self, before: League, *, move_on: bool) -> None:
        """Go to the score that an undo or a redo changed.

        After an undo the cursor is on the score, ready for the right one. After a redo it is on the next to type.
        """
        season = self.document.season
        if self.isVisible() and (place := first_changed_score(Season(before, season), season)):
            if (place.week, place.match) != (self.week, self.index):
                self.go_to(place.week, place.match)
            self.sides[place.side].go_to(place.line, FIRST_GAME + place.game)
            if move_on:
                self.sides[place.side].go_to_score_after(place.line, FIRST_GAME + place.game - 1, to_empty=True)

    def _step_match(self, by: int) -> None:
        if 0 <= self.index + by < self.picker.matches.count():
            self.go_to(self.week, self.index + by)
        elif 1 <= (week := self.week + by) <= len(self.league.weeks):
            self.go_to(week, 0 if by > 0 else len(self.document.season.week(week).matches) - 1)

    def _add_week(self) -> None:
        self.document.edit("new week", wait_for(self, "Making the schedule", partial(with_week_added, self.league)))
        self.go_to(len(self.league.weeks), 0)
        self.host.say("Parlour paired the teams that have met least. For other matches, see the Schedule page")

    def _fill_live_menu(self) -> None:
        menu = self.live.menu()
        menu.clear()
        for game, title in enumerate(game_titles(self.league.rules_in(self.week))):
            menu.addAction(
                action(menu, title, partial(score_live, self.host, self.document, self.week, self.index, game))
            )


def _moved_match_words(match: Match) -> str:
    if match.after_week is None:
        return ""
    return f", bowled after week {match.after_week}" if match.after_week else ", bowled before week 1"
