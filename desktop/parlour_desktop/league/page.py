"""What the League tab's pages share."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from parlour_core.errors import InputError
from parlour_core.league.model.league import League
from parlour_core.league.results.season import Season
from parlour_core.report import Report
from parlour_core.text import quoted
from parlour_desktop.documents.document import Document, Format
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.tables import CellTable


class LeagueDocument(Document[League]):
    """A league, with the season that follows from it."""

    def __init__(self, parent: QWidget, stored_as: Format[League], league: League, name: str) -> None:
        super().__init__(parent, stored_as, league, name)
        self._season = Season(league)

    @property
    def season(self) -> Season:
        if self._season.league is not self.value:
            self._season = Season(self.value, self._season)
        return self._season


class Page(QWidget):
    refused = Signal(str)

    def __init__(self, host: Host, book: LeagueDocument) -> None:
        super().__init__()
        self.host, self.book = host, book
        self.tables: list[CellTable] = []

    @property
    def league(self) -> League:
        return self.book.value

    def refresh(self) -> None:
        raise NotImplementedError

    def preview(self, report: Report) -> None:
        from parlour_desktop.documents.preview import preview_report

        preview_report(self, self.host.filing, report)


def whole_number(text: str) -> int:
    """Nothing typed is 0."""
    digits = text.strip().replace(",", "") or "0"
    if not digits.isascii() or not digits.isdigit() or len(digits) > 9:
        raise InputError(f"{quoted(text)} is not a whole number")
    return int(digits)
