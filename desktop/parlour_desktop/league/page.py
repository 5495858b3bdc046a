"""What the League tab's pages share."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from parlour_core.league.model.league import League
from parlour_core.league.results.changes import changes_between
from parlour_core.league.results.season import Season
from parlour_core.report import Report
from parlour_desktop.league.changes import confirm_changes
from parlour_desktop.league.document import LeagueDocument
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.tables.table import CellTable

__all__ = ["LeagueDocument", "LeaguePage", "menu_button"]


class LeaguePage(QWidget):
    """One page of the League tab. Only the page in view is refreshed."""

    title = ""
    takes_paste = False
    """Whether a block of cells can be pasted into its tables. On other pages a paste is taken for a whole sheet."""

    refused = Signal(str)
    view_wanted = Signal()
    """Emit it to bring this page into view."""

    def __init__(self, host: Host, document: LeagueDocument) -> None:
        super().__init__()
        self.host, self.document = host, document
        self.tables: list[CellTable] = []
        self.commands: list[QAction | None] = []
        """In the League menu while this page is in view. None is a separator."""
        self.league_commands: list[QAction | None] = []
        """In the League menu whichever page is in view."""
        self.corner: QWidget | None = None
        """Beside the pages' titles while this page is in view. Pages may share one."""

    @property
    def league(self) -> League:
        return self.document.value

    def suits_format(self) -> bool:
        """Whether a league of this format has the page at all, and its `league_commands`."""
        return True

    def is_used(self) -> bool:
        """Whether the league has a use for the page, which otherwise stays out of sight. Asked at every edit."""
        return self.suits_format()

    def start(self) -> None:
        """Start afresh, since another league was opened."""

    def refresh(self) -> None:
        raise NotImplementedError

    def take_focus(self) -> None:
        (self.tables[0] if self.tables else self).setFocus()

    def report(self) -> Callable[[], Report]:
        """What makes the report of this page, for Print and Save results. That is called on another thread."""
        raise NotImplementedError

    def preview(self, report: Report) -> None:
        from parlour_desktop.documents.preview import preview_report

        preview_report(self, self.host.filing, report)

    def edit_after_asking(self, description: str, league: League) -> None:
        """Make an edit, but first list any published results that it would change. Raises Cancelled."""
        before, after = self.document.season, Season(league, self.document.season)
        if changes := wait_for(self, "Working out the season", partial(changes_between, before, after)):
            confirm_changes(self, changes)
            self.document.known_season = after
        self.document.cache_season(after)
        self.document.edit(description, league)


def menu_button(text: str, commands: list[QAction]) -> QPushButton:
    made = QPushButton(f"{text}  ")
    made.setMenu(QMenu(made))
    made.menu().addActions(commands)
    return made
