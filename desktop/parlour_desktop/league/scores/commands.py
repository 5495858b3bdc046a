"""What can be done to a line-up or a match, besides typing in it."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from parlour_core.league.edits.scores import entry
from parlour_core.league.model.match import NO_PLACE
from parlour_desktop.league.page import LeaguePage
from parlour_desktop.league.scores import dialogs
from parlour_desktop.league.scores.table import FIRST_GAME, ScoreTable
from parlour_desktop.ui.actions import action


class SheetCommands(QObject):
    """The score sheet's commands, for the table that `current` gives and the line that its cursor is on."""

    def __init__(self, page: LeaguePage, current: Callable[[], ScoreTable]) -> None:
        super().__init__(page)
        self._page, self._current = page, current
        self.absent = action(page, "&Absent tonight", self._mark_absent, "Ctrl+B")
        self.ahead = action(page, "Bowled a&head", self._toggle_bowled_ahead)
        self.ahead.setCheckable(True)
        self.substitute = action(page, "Su&bstitute…", self._put_in_substitute)
        self.take_over = action(page, "Substitute in &mid-match…", self._add_mid_match_substitute)
        self.rotate = action(page, "Line-up for each &game…", self._edit_game_lineups)
        self.swap = action(page, "S&wap scores with a team-mate…", self._swap_scores)
        self.extra = action(page, "Add an e&xtra bowler…", self._add_extra_bowler)
        self.up = action(page, "Move &up the line-up", lambda: self._move_in_lineup(-1), "Ctrl+Up")
        self.down = action(page, "Move &down the line-up", lambda: self._move_in_lineup(1), "Ctrl+Down")
        self.details = action(page, "Date, &forfeit or ruling…", self._edit_match_details)
        self.opponent = action(page, "Name the opponent…", self._ask_for_opponent)
        self.night = action(page, "This is the night", self._clear_ahead_marks)
        self.line_up = [
            self.substitute,
            self.take_over,
            self.rotate,
            self.swap,
            self.ahead,
            self.extra,
            self.up,
            self.down,
        ]

    def enable(self, *, has_match: bool) -> None:
        table = self._current()
        side = table.sheet.match.sides[table.side] if has_match else None
        line = side.lines[table.line] if side and table.line is not None else None
        has_place = line is not None and line.place != NO_PLACE
        has_bowler = line is not None and line.bowler is not None
        for command in (self.substitute, self.take_over, self.up, self.down):
            command.setEnabled(has_place)
        self.absent.setEnabled(has_place and has_bowler)
        self.ahead.setEnabled(has_bowler)
        self.ahead.setChecked(line is not None and line.ahead)
        self.swap.setEnabled(has_bowler and side is not None and len(side.bowlers) > 1 and side.has_bowled)
        for command in (self.extra, self.rotate):
            command.setEnabled(side is not None and not side.forfeit)
        self.details.setEnabled(has_match)

    def _current_table_and_line(self) -> tuple[ScoreTable, int]:
        table = self._current()
        assert table.line is not None
        return table, table.line

    def _mark_absent(self) -> None:
        table, line = self._current_table_and_line()
        sheet = table.sheet
        sheet.store("absence", entry.with_absence(sheet.match, table.side, line, sheet.result.rules))
        table.go_to_empty_score_after_line(line)

    def _toggle_bowled_ahead(self) -> None:
        table, line = self._current_table_and_line()
        sheet = table.sheet
        old = sheet.match.sides[table.side].lines[line]
        sheet.ahead.keep_ahead_mark(old.bowler)
        sheet.store("bowled ahead", entry.with_bowled_ahead(sheet.match, table.side, line, not old.ahead))

    def _put_in_substitute(self) -> None:
        table, line = self._current_table_and_line()
        sheet = table.sheet
        old = sheet.match.sides[table.side].lines[line]
        whose = "in the vacant place" if old.bowler is None else f"for {sheet.league.name_of(old)}"
        dialogs.ask_bowler(
            self._page,
            sheet,
            f"Who bowls {whose} tonight?",
            lambda league, bowler: entry.with_bowler(league, sheet.week, sheet.match, table.side, line, bowler),
            "Substitute",
        )
        table.go_to_score_after(line, 0, to_empty=not old.has_bowled)

    def _edit_game_lineups(self) -> None:
        table = self._current()
        dialogs.ask_game_lineups(self._page, table.sheet, table.side)
        table.go_to(*(table.first_cell_to_type() or (0, table.resting_column)))

    def _swap_scores(self) -> None:
        table, line = self._current_table_and_line()
        other = dialogs.ask_team_mate(self._page, table.sheet, table.side, line)
        table.sheet.store("swapping scores", entry.with_scores_swapped(table.sheet.match, table.side, line, other))

    def _add_mid_match_substitute(self) -> None:
        table, line = self._current_table_and_line()
        sheet = table.sheet
        heading = f"Who takes over from {sheet.league.name_of(sheet.match.sides[table.side].lines[line])}?"
        dialogs.ask_bowler(
            self._page,
            sheet,
            heading,
            lambda league, bowler: entry.with_substitute(league, sheet.match, table.side, line, bowler),
        )
        table.go_to_empty_score_after_line(line)

    def _add_extra_bowler(self) -> None:
        table = self._current()
        sheet = table.sheet
        dialogs.ask_bowler(
            self._page,
            sheet,
            "Who bowls outside the line-up?",
            lambda league, bowler: entry.with_extra_bowler(league, sheet.match, table.side, bowler),
        )
        table.go_to(len(sheet.match.sides[table.side].lines) - 1, FIRST_GAME)

    def _move_in_lineup(self, by: int) -> None:
        table, line = self._current_table_and_line()
        sheet, column = table.sheet, table.currentIndex().column()
        bowler = sheet.match.sides[table.side].lines[line].bowler
        sheet.store("line-up", entry.with_place_moved(sheet.match, table.side, line, by))
        bowlers = [each.bowler for each in sheet.match.sides[table.side].lines]
        table.go_to(max(0, min(line + by, len(bowlers) - 1)) if bowler is None else bowlers.index(bowler), column)

    def _edit_match_details(self) -> None:
        table = self._current()
        table.sheet.store("match", dialogs.ask_match_details(self._page, table.sheet))
        self._page.take_focus()

    def _ask_for_opponent(self) -> None:
        sheet = self._current().sheet
        sheet.document.edit("opponent", dialogs.ask_opponent(self._page, sheet))
        self._page.take_focus()

    def _clear_ahead_marks(self) -> None:
        sheet = self._current().sheet
        sheet.store("the night", sheet.ahead.on_the_night(sheet.match))
