"""The one list of a league's reports. Each opens in the preview, which prints it or saves it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton

from parlour_core.errors import InputError
from parlour_core.league.money.ledger import uses_money
from parlour_core.league.reports.catalogue import REPORTS, ListedReport
from parlour_desktop.league.document import LeagueDocument
from parlour_desktop.league.money.currency import with_currency_named
from parlour_desktop.league.standings.period import Period
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.look.icons import set_icon
from parlour_desktop.ui.widgets import NumberBox


class ReportsButton(QPushButton):
    def __init__(self, host: Host, document: LeagueDocument, period: Period) -> None:
        super().__init__("Reports  ")
        self._host, self._document, self._period = host, document, period
        set_icon(self, "print")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the page
        self.setToolTip("Print or save any report, whichever page is in view")
        self.sheet = self._report_action("Print the s&tandings sheet…", REPORTS["sheet"])
        self.blank_sheets = self._report_action("Print &blank sheets…", REPORTS["blank"])
        self._items = {listed: self._report_action(f"{listed.title}…", listed) for listed in REPORTS.values()}
        menu = QMenu(self)
        menu.addActions(list(self._items.values()))
        menu.aboutToShow.connect(self._show_suitable_reports)
        self.setMenu(menu)
        document.loaded.connect(self._show_suitable_reports)

    def _report_action(self, text: str, listed: ListedReport) -> QAction:
        return action(self, text, partial(self._preview_report, listed))

    def _show_suitable_reports(self) -> None:
        league = self._document.value
        self.blank_sheets.setVisible(league.format.has_matches)
        for listed, item in self._items.items():
            item.setVisible(
                (not listed.for_money or uses_money(league)) and (not listed.needs_matches or league.format.has_matches)
            )

    def _preview_report(self, listed: ListedReport) -> None:
        from parlour_desktop.documents.preview import preview_report

        week = self._ask_week(listed) if listed.ahead else self._week_to_report_on()
        report = wait_for(self, "Preparing the pages", partial(listed.as_of, self._document.season, week))
        preview_report(self, self._host.filing, with_currency_named(report) if listed.for_money else report)

    def _week_to_report_on(self) -> int:
        """The week to report on. Weeks that were set on another page, and are out of sight, do not count."""
        return self._period.weeks[1] if self._period.isVisible() else self._document.value.latest_week

    def _ask_week(self, listed: ListedReport) -> int:
        league = self._document.value
        if not league.weeks:
            raise InputError(f"{listed.title} need a schedule; make one on the Schedule page")
        week = NumberBox("Week", 1, len(league.weeks), league.next_week)
        return ask_for(self, listed.title, form(week), "Preview", lambda: week.number, 300)
