"""The Teams page: teams and bowlers, typed straight in."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy

from parlour_core.league.edits import roster
from parlour_core.league.edits.membership import without_team
from parlour_core.league.importing.people.rosters import is_roster_header
from parlour_core.league.model.match import WEEK_LIMIT
from parlour_core.league.model.people import Bowler
from parlour_core.league.reports.standings.rosters import rosters_report
from parlour_core.report import Report
from parlour_desktop.league.page import LeagueDocument, LeaguePage, menu_button
from parlour_desktop.league.schedule.notice import ScheduleNotice
from parlour_desktop.league.teams import dialogs, teamtable
from parlour_desktop.league.teams.bowlertable import NAME_COLUMN, BowlerTable
from parlour_desktop.league.teams.extras import ExtraColumns, extras_in_use
from parlour_desktop.league.teams.rulings import ask_ruling
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.tables.table import CellTable
from parlour_desktop.ui.widgets import STRETCH, Item, NumberBox, ShortLabel, button, column, framed, label, row

_NAME_DIGITS = 10
"""What a name needs beyond the width of a figure."""


class TeamsPage(LeaguePage):
    title = "Teams"
    takes_paste = True

    def __init__(self, host: Host, document: LeagueDocument) -> None:
        super().__init__(host, document)
        self.bowlers = BowlerTable(document, self._week_of_leaving)
        self.bowlers.week_changed.connect(self._show_week)
        self.teams = teamtable.TeamTable(document, self._paste_if_roster_list)
        self.tables = [self.teams, self.bowlers]
        self._asked_for: set[ExtraColumns] = set()
        self._shown_week: int | None = None
        self._is_week_chosen = False
        self._latest_week = 0
        self.week = NumberBox("Rosters from week", 1, WEEK_LIMIT, 1)
        self.week.on_entry(self._choose_week)
        self._week_row = framed(row(label("From week", "muted"), self.week), "")

        self._withdraw = action(self, "Withdraw…", self._withdraw_team)
        self._add_reserve = action(self, "Add reserve…", self._ask_and_add_reserve)
        self._remove_team = action(self, "Remove team", self._remove_chosen_team)
        self._up = action(self, "Up", partial(self._move_in_lineup, -1), "Alt+Up")
        self._down = action(self, "Down", partial(self._move_in_lineup, 1), "Alt+Down")
        self._replace = self._bowler_action("Replace…", self._replace_bowler)
        self._on_anyone = [
            self._bowler_action("Move…", self._move_bowler),
            self._bowler_action("Merge…", self._merge_bowler),
            self._bowler_action("Rulings…", self._edit_rulings),
            self._bowler_action("Remove", self._remove_bowler),
        ]
        on_bowlers = [self._up, self._down, self._replace, *self._on_anyone]
        for command in on_bowlers:
            self.addAction(command)
        self.teams.entered_cell.connect(self._scroll_to_chosen_team)
        self.bowlers.entered_cell.connect(self._enable_commands)

        self._extras = {extra: QAction(extra, self, checkable=True) for extra in ExtraColumns}
        for extra, command in self._extras.items():
            command.triggered.connect(partial(self._toggle_extra_columns, extra))
        self.corner = menu_button("More columns", list(self._extras.values()))

        teams = _table_panel(
            "Teams", "Type over a name.", None, self.teams, [self._add_reserve, self._withdraw, self._remove_team]
        )
        note = "Type names, or paste teams and bowlers from a spreadsheet."
        self._halves = row(teams, _table_panel("Bowlers", note, self._week_row, self.bowlers, on_bowlers))
        self.notice = ScheduleNotice()
        self.setLayout(column((self._halves, 1), self.notice))

    def suits_format(self) -> bool:
        return self.league.format.has_regulars

    def start(self) -> None:
        self._asked_for, self._shown_week, self._is_week_chosen = set(), None, False

    def start_typing(self) -> None:
        self.bowlers.go_to(0, NAME_COLUMN)
        self.teams.go_to(0, teamtable.NAME_COLUMN)

    def refresh(self) -> None:
        league = self.league
        if league.latest_week != self._latest_week:
            self._latest_week, self._shown_week, self._is_week_chosen = league.latest_week, None, False
        in_use = extras_in_use(league)
        # A column does not vanish under the cursor when its last figure is cleared.
        self._asked_for |= in_use
        for extra, command in self._extras.items():
            command.setChecked(extra in self._asked_for)
            command.setEnabled(extra not in in_use)
        self.week.setValue(self._roster_week)
        changes = any(each.week > 1 for team in league.teams for each in team.rosters)
        self._week_row.setVisible(changes or league.latest_week > 0 or self._roster_week > 1)
        rows = [table.currentIndex().row() for table in self.tables]
        self.teams.refresh(self._asked_for)
        self.bowlers.refresh(self._roster_week, self._asked_for)
        for table, at in zip(self.tables, rows, strict=True):
            if not table.currentIndex().isValid():  # a change of columns loses the cursor
                table.setCurrentIndex(table.cells.index(min(at, table.cells.rowCount() - 1), NAME_COLUMN))
        self._arrange_tables()
        self.notice.show_schedule_problem(league)
        self._enable_commands()

    def report(self) -> Callable[[], Report]:
        return partial(rosters_report, self.document.season, self._roster_week - 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange_tables()

    def _arrange_tables(self) -> None:
        """Side by side while the names can be read, and otherwise one above the other."""
        widths = [_width_needed(table) for table in self.tables]
        is_wide = sum(widths) <= self.width()
        self._halves.setDirection(QBoxLayout.Direction.LeftToRight if is_wide else QBoxLayout.Direction.TopToBottom)
        for at, share in enumerate(widths if is_wide else (2, 3)):
            self._halves.setStretch(at, share)

    @property
    def _roster_week(self) -> int:
        """Whose rosters show."""
        return self._shown_week or roster.week_for_roster_change(self.league)

    def _week_of_leaving(self, leaving: int) -> int:
        """The week from which a bowler leaves their team."""
        return (
            self._roster_week
            if self._is_week_chosen
            else max(self._roster_week, roster.week_for_roster_change(self.league, leaving))
        )

    def _choose_week(self, week: int) -> None:
        self._is_week_chosen = True
        self._show_week(week)

    def _show_week(self, week: int) -> None:
        self._shown_week = week
        self.refresh()

    def _toggle_extra_columns(self, extra: ExtraColumns, *_: object) -> None:
        self._asked_for ^= {extra}
        self.refresh()

    def _bowler_action(self, text: str, run: Callable[[Bowler], None]) -> QAction:
        def run_on_chosen_bowler() -> None:
            if bowler := self.bowlers.chosen.bowler:
                run(bowler)

        return action(self, text, run_on_chosen_bowler)

    def _neighbour_in_lineup(self, by: int) -> int | None:
        team, bowler, _ = self.bowlers.chosen
        mates = team.roster_in(self._roster_week) if team else ()
        at = mates.index(bowler.id) + by if bowler and bowler.id in mates else -1
        return mates[at] if 0 <= at < len(mates) else None

    def _enable_commands(self) -> None:
        team, bowler, _ = self.bowlers.chosen
        for command in (self._add_reserve, self._withdraw, self._remove_team):
            command.setEnabled(self.teams.chosen is not None)
        for command in self._on_anyone:
            command.setEnabled(bowler is not None)
        self._replace.setEnabled(bowler is not None and team is not None)
        self._up.setEnabled(self._neighbour_in_lineup(-1) is not None)
        self._down.setEnabled(self._neighbour_in_lineup(1) is not None)

    def _scroll_to_chosen_team(self) -> None:
        if self.teams.hasFocus() and (team := self.teams.chosen):
            self.bowlers.scroll_to_team(team.id)
        self._enable_commands()

    def _paste_if_roster_list(self, rows: list[list[str]]) -> bool:
        """Take a pasted list as rosters, and say whether it was one.

        On the table of teams, a second column of names can only be bowlers.
        """
        has_no_more_columns = self.teams.currentIndex().column() == self.teams.cells.columnCount() - 1
        is_list = bool(rows) and (is_roster_header(rows[0]) or (has_no_more_columns and max(map(len, rows)) > 1))
        if is_list:
            self.bowlers.paste_roster_list(rows)
        return is_list

    def _withdraw_team(self) -> None:
        if team := self.teams.chosen:
            self.edit_after_asking("withdrawal", dialogs.ask_withdrawal(self, self.league, team))

    def _ask_and_add_reserve(self) -> None:
        if team := self.teams.chosen:
            self._apply_roster_edit("new bowler", dialogs.ask_reserve(self, self.league, team, self._roster_week))

    def _remove_chosen_team(self) -> None:
        if team := self.teams.chosen:
            self.document.edit("removing a team", without_team(self.league, team.id))

    def _move_in_lineup(self, by: int) -> None:
        if (bowler := self.bowlers.chosen.bowler) and (other := self._neighbour_in_lineup(by)) is not None:
            self.document.edit(
                "line-up", roster.with_places_exchanged(self.league, bowler.id, other, self._roster_week)
            )
            self.bowlers.select_bowler(bowler.id)

    def _apply_roster_edit(self, description: str, edit: dialogs.RosterEdit) -> None:
        self.edit_after_asking(description, edit.league)
        self._show_week(edit.week)
        self.bowlers.select_bowler(edit.bowler)
        self.bowlers.setFocus()

    def _replace_bowler(self, bowler: Bowler) -> None:
        self._apply_roster_edit(
            "replacement", dialogs.ask_replacement(self, self.league, bowler, self._week_of_leaving(bowler.id))
        )

    def _move_bowler(self, bowler: Bowler) -> None:
        self._apply_roster_edit("move", dialogs.ask_move(self, self.league, bowler, self._week_of_leaving(bowler.id)))

    def _merge_bowler(self, bowler: Bowler) -> None:
        self._apply_roster_edit("merge", dialogs.ask_merge(self, self.document.season, bowler, self._roster_week))

    def _edit_rulings(self, bowler: Bowler) -> None:
        self.edit_after_asking("ruling", ask_ruling(self, self.league, bowler))

    def _remove_bowler(self, bowler: Bowler) -> None:
        self.document.edit("removing a bowler", roster.without_bowler(self.league, bowler.id))


def _table_panel(title: str, note: str, beside: Item, table: CellTable, commands: list[QAction]) -> QFrame:
    hint = ShortLabel("muted")
    hint.setText(note)
    heading = row(label(title, scale=1.25, bold=True), (hint, 1), *([beside] if beside else []))
    panel = framed(column(heading, (table, 1), row(*map(button, commands), STRETCH, gap=GAP // 2), margin=GAP + 2))
    panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return panel


def _width_needed(table: CellTable) -> int:
    """The width of a table's panel, with room for its names and its buttons."""
    measure, panel = table.fontMetrics().horizontalAdvance, table.parentWidget()
    names = table.horizontalHeader().stretchSectionCount() * measure("0" * _NAME_DIGITS)
    titles = sum(max(measure(title), measure("00000")) + 2 * GAP for title in table.cells.header)
    return max(names + titles + 4 * GAP, panel.minimumSizeHint().width() + GAP if panel else 0)
