"""A group's Scores page: one night."""

import datetime
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt

from parlour_core.errors import Cancelled, InputError
from parlour_core.league.edits import group
from parlour_core.league.model.league import League
from parlour_core.league.model.week import NIGHT_GAME_LIMIT
from parlour_core.league.reports.standings.group import night_report
from parlour_core.league.reports.wording import long_date
from parlour_core.league.results.changes import first_changed_game
from parlour_core.report import Report
from parlour_core.text import counted
from parlour_desktop.league.dates import DateBox
from parlour_desktop.league.group.lane import ask_who_bowls
from parlour_desktop.league.group.sheet import NightSheet
from parlour_desktop.league.group.table import NAME, TEAM, NightTable
from parlour_desktop.league.page import LeagueDocument, LeaguePage, menu_button
from parlour_desktop.league.scores.live import score_night_live
from parlour_desktop.league.scores.picker import PickBox
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import CANCEL, ask, ask_for, form
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.look.zoom import on_zoom
from parlour_desktop.ui.widgets import STRETCH, button, column, framed, label, row

_FIRST_NIGHT = "Type a name and then each of their games, with Enter after each. Go straight on with the next name."
_LATER_NIGHT = "Type each game and press Enter. For the next bowler, type their name or press Enter again."
_PAST_NIGHT = "This night is in the past. For new games, click Add a night."


class NightsPage(LeaguePage):
    title = "Scores"
    takes_paste = True

    def __init__(self, host: Host, document: LeagueDocument) -> None:
        super().__init__(host, document)
        self.week = 1
        self.sheet: NightSheet | None = None
        self._nights = 0
        self._was_over = False
        """Whether the night in view had scores and a past date when the user turned to it."""
        self.picker, self.table = PickBox("Night", 34), NightTable()
        self.picker.chosen.connect(lambda at, is_over: self.go_to(at + 1, focus=is_over))
        self.tables = [self.table]
        self.table.entered_cell.connect(self._show_hint)
        self.add = action(self, "&Add a night…", self._add_night)
        self.teams = action(self, "Bowl in &teams", self._show_team_column)
        self._redate = action(self, "Change the &date…", self._change_date)
        self._remove = action(self, "&Remove this night", self._remove_night)
        self._print = action(self, "Print the result…", self._preview_report, icon="print")
        steps = [
            action(self, "&Previous night", partial(self._step_night, -1), "PgUp"),
            action(self, "&Next night", partial(self._step_night, 1), "PgDown"),
        ]
        self.commands = [self.add, self._redate, self._remove, self.teams, None, *steps]
        self._wants_teams = False
        self.live = menu_button("Score live", [])
        self.live.menu().aboutToShow.connect(self._fill_live_menu)
        self.team_places, self.doubts, self.hint = label(bold=True, wrap=True), label(wrap=True), label(wrap=True)
        on_zoom(self, lambda: self.hint.setMinimumHeight(2 * self.fontMetrics().lineSpacing()))
        document.undone.connect(partial(self._go_to_changed_game, move_on=False))
        document.redone.connect(partial(self._go_to_changed_game, move_on=True))
        self._lay_out()

    def suits_format(self) -> bool:
        return not self.league.format.has_matches

    def start(self) -> None:
        self._wants_teams = False
        self.go_to(len(self.league.weeks), focus=self.isVisible())

    def go_to(self, week: int, *, focus: bool = True) -> None:
        self.week, self.sheet, self._was_over = week, None, False
        self.refresh()
        if self.sheet:
            night, today = self.sheet.night, datetime.date.today()
            self._was_over = night.has_entries and (night.date or today) < today
            # On a night that has scores the cursor rests, so that a stray score is nobody's.
            after = len(self.league.bowlers) if self.sheet.night.has_entries else -1
            self.table.setCurrentIndex(self.table.cells.index(*self.table.first_cell_to_type(after)))
            self._show_hint()
        if focus:
            self.take_focus()

    def take_focus(self) -> None:
        (self.table if self.sheet else self._add_button).setFocus()

    def refresh(self) -> None:
        league = self.league
        self.week = max(1, min(self.week, len(league.weeks)))
        if not self.sheet or (self.sheet.week, self._nights) != (self.week, len(league.weeks)):
            self.sheet = NightSheet(self.document, self.week) if league.weeks else None
        self._nights = len(league.weeks)
        self.picker.fill([_night_title(league, number) for number in range(1, self._nights + 1)], self.week - 1)
        for each in (self._redate, self._remove, self._print, self.live):
            each.setEnabled(self.sheet is not None)
        self._wants_teams = self._wants_teams or bool(league.teams)
        self.teams.setEnabled(self.sheet is not None and not self._wants_teams)
        self._teams_button.setHidden(self._wants_teams)
        self.table.setVisible(self.sheet is not None)
        if self.sheet:
            self.table.show_sheet(self.sheet, with_teams=self._wants_teams)
        teams = self.document.season.team_placings(self.week, self.week)
        self.team_places.setText("     ".join(f"{each.place}. {each.team.name}: {each.total:,}" for each in teams))
        self.team_places.setVisible(bool(teams))
        self.doubts.setText("\n".join(f"⚠ {each}" for each in self.sheet.doubts()) if self.sheet else "")
        self._notice.setVisible(bool(self.doubts.text()))
        self._show_hint()

    def report(self) -> Callable[[], Report]:
        return partial(night_report, self.document.season, self.week)

    def _lay_out(self) -> None:
        self._add_button, self._teams_button = button(self.add), button(self.teams)
        redate, printing = button(self._redate), button(self._print, primary=True)
        for each in (self._add_button, self._teams_button, redate, printing, self.live):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the scores
        self._notice = framed(row(self.doubts, margin=GAP), "notice")
        top = row(self.picker, self._add_button, redate, STRETCH)
        sheet = framed(column((self.table, 1), self.team_places, margin=GAP))
        tools = row((self.hint, 1), self._teams_button, self.live, printing)
        self.setLayout(column(top, (sheet, 1), self._notice, tools))

    def _show_hint(self) -> None:
        cell = self.table.current_cell if self.sheet else None
        if cell and (cell.doubt or cell.tip):
            self.hint.setText(f"{cell.doubt} {cell.tip}".strip())
        elif self.sheet and self._was_over:
            self.hint.setText(_PAST_NIGHT)
        elif self.sheet:
            self.hint.setText(_FIRST_NIGHT if self.week == 1 else _LATER_NIGHT)
        else:
            self.hint.setText("Add a night, and then type who came and their games.")

    def _add_night(self) -> None:
        league = self.league
        date = group.likely_next_date(league, datetime.date.today())
        added, week = self._ask_date_and_apply("Add a night", "Add", date, partial(group.with_night, league))
        self.document.edit("new night", added)
        self.go_to(week)
        if added is league:
            self.host.say(f"Night {week} already has that date. Its sheet takes more games too")

    def _change_date(self) -> None:
        league, week = self.league, self.week
        dated = partial(group.with_night_moved_to_date, league, week)
        moved, week = self._ask_date_and_apply(
            f"The date of night {week}", "Change", league.weeks[week - 1].date, dated
        )
        self.document.edit("date", moved)
        self.go_to(week)

    def _ask_date_and_apply(
        self, heading: str, verb: str, date: datetime.date | None, edit: Callable[[datetime.date], tuple[League, int]]
    ) -> tuple[League, int]:
        box = DateBox("Date", date)
        box.selectAll()

        def edited() -> tuple[League, int]:
            if box.date is None:
                raise InputError("A night needs a date")
            return edit(box.date)

        return ask_for(self, heading, form(box), verb, edited)

    def _remove_night(self) -> None:
        if games := sum(len(line.recorded) for line in self.league.weeks[self.week - 1].lines):
            text = f"Its {counted(games, 'game')} will leave the bowlers' records."
            if ask(self, f"Remove night {self.week}?", text, CANCEL, "Remove") == CANCEL:
                raise Cancelled
        self.document.edit("removing a night", group.without_night(self.league, self.week))
        self.go_to(self.week)

    def _show_team_column(self) -> None:
        self._wants_teams = True
        self.refresh()
        self.table.go_to(0, TEAM if self.league.bowlers else NAME)

    def _step_night(self, by: int) -> None:
        if 1 <= self.week + by <= len(self.league.weeks):
            self.go_to(self.week + by)

    def _preview_report(self) -> None:
        self.preview(self.report()())

    def _fill_live_menu(self) -> None:
        menu, league = self.live.menu(), self.league
        menu.clear()
        games = max(league.rules_in(self.week).games, league.weeks[self.week - 1].games + 1)
        for game in range(min(games, NIGHT_GAME_LIMIT)):
            menu.addAction(action(menu, f"Game {game + 1}…", partial(self._score_live, game)))

    def _score_live(self, game: int) -> None:
        bowlers = ask_who_bowls(self, self.league, self.week, game)
        self.document.edit("who came", group.with_bowlers_present(self.league, self.week, bowlers))
        score_night_live(self.host, self.document, self.week, game, bowlers)

    def _go_to_changed_game(self, before: League, *, move_on: bool) -> None:
        """Go to the game that an undo or a redo changed.

        After an undo the cursor is on the score, ready for the right one. After a redo it is on the next to type.
        """
        if self.isVisible() and (changed := first_changed_game(before, self.league)):
            week, bowler, game = changed
            if week != self.week:
                self.go_to(week)
            self.table.go_to_bowler(bowler, self.table.first_game + game)
            if move_on:
                self.table.move_on()


def _night_title(league: League, night: int) -> str:
    return ": ".join(filter(None, [f"Night {night}", long_date(league.weeks[night - 1].date)]))
