"""The Schedule page."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtGui import QGuiApplication

from parlour_core.errors import located
from parlour_core.files import read_bytes
from parlour_core.league.importing.schedules.listing import ListedWeek, read_schedule, with_listed_schedule
from parlour_core.league.importing.schedules.rows import NoSchedule
from parlour_core.league.model.league import League
from parlour_core.league.reports.schedule import wall_schedule_report
from parlour_core.report import Report
from parlour_desktop.league.page import LeagueDocument, LeaguePage, menu_button
from parlour_desktop.league.schedule.dialogs import ask_night_lost, ask_schedule, confirm_imported_schedule
from parlour_desktop.league.schedule.notice import ScheduleNotice
from parlour_desktop.league.schedule.table import ScheduleTable
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.widgets import ShortLabel, button, column, framed, row

_FILES = (".csv", ".xlsx", ".xls", ".ods", ".txt")


class _Table(ScheduleTable):
    """The schedule's table, in which a whole schedule may be pasted on any cell."""

    def __init__(self, document: LeagueDocument, paste_schedule: Callable[[], None]) -> None:
        super().__init__(document)
        self._paste_schedule = paste_schedule

    def paste(self, rows: list[list[str]]) -> None:
        # A column of lanes would pass for a league of two teams.
        is_one_column = all(len(cells) == 1 and not re.search("[ ,;]", cells[0].strip()) for cells in rows)
        if len(rows) > 1 and not is_one_column:
            with suppress(NoSchedule):
                self._paste_schedule()
                return
        super().paste(rows)


class SchedulePage(LeaguePage):
    title = "Schedule"
    takes_paste = True

    def __init__(self, host: Host, document: LeagueDocument) -> None:
        super().__init__(host, document)
        self.table = _Table(document, self._paste_from_clipboard)
        self.tables = [self.table]
        self._is_fresh = True
        self.notice = ScheduleNotice()
        self.make = action(self, "Make a &schedule…", self._make_schedule)
        lose = action(self, "Night &lost…", self._postpone_lost_night)
        from_file = action(self, "Read a schedule from a &file…", self._import_schedule_file)
        pasted = action(self, "&Paste a schedule", self._paste_from_clipboard)
        self.commands = [lose, from_file, pasted]
        self.league_commands = [self.make]

        bring = menu_button("Use your own", [from_file, pasted])
        hint = ShortLabel("muted")
        hint.setText("Double-click a cell to change it.")
        buttons = row(button(self.make), bring, button(lose), (hint, 1))
        self.setLayout(column((framed(column(self.notice, self.table, margin=GAP + 2)), 1), buttons))

    def suits_format(self) -> bool:
        return self.league.format.has_matches

    def start(self) -> None:
        self._is_fresh = True

    def refresh(self) -> None:
        self.table.refresh()
        self.notice.show_schedule_problem(self.league)
        if self._is_fresh:
            self._is_fresh = False
            self.table.go_to_week(min(self.league.next_week, len(self.league.weeks)))

    def report(self) -> Callable[[], Report]:
        return partial(wall_schedule_report, self.document.season)

    def _make_schedule(self) -> None:
        made = ask_schedule(self, self.league)
        if made == self.league:
            self.host.say("The schedule is as it was. For other matches, tick Pair the teams afresh.")
        self.document.edit("schedule", made)

    def _postpone_lost_night(self) -> None:
        week = self.table.chosen.week if self.table.chosen else self.league.next_week
        before, after = self.league, ask_night_lost(self, self.league, week)
        self.document.edit("lost night", after)
        pairs = enumerate(zip(before.weeks, after.weeks, strict=True), 1)
        self.table.go_to_week(next((number for number, (old, new) in pairs if old.date != new.date), week))

    def _import_schedule_file(self) -> None:
        path = self.host.filing.choose("Read a schedule", _FILES)[0]
        with located(file=path):
            self._import_schedule(read_bytes(path))
        self.document.protect_imported_file(path)

    def _paste_from_clipboard(self) -> None:
        self._import_schedule(QGuiApplication.clipboard().text().encode(errors="replace"))

    def _import_schedule(self, data: bytes) -> None:
        league = self.league

        def read() -> tuple[League, list[ListedWeek]]:
            listed = read_schedule(data, next((week.date for week in league.weeks if week.date), None))
            return with_listed_schedule(league, listed), listed

        made, listed = wait_for(self, "Reading the schedule", read)
        confirm_imported_schedule(self, league, made, listed)
        self.document.edit("schedule", made)
