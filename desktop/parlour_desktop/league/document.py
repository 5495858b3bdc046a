"""The league that the tab has open."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from parlour_core.league.model.league import League
from parlour_core.league.results.season import Season
from parlour_desktop.documents.document import Document, Format


class LeagueDocument(Document[League]):
    """A league, with the season that follows from it."""

    undone = Signal(League)
    """With the league as it was before the undo."""
    redone = Signal(League)
    """With the league as it was before the redo."""

    def __init__(self, parent: QWidget, stored_as: Format[League], season: Season, name: str) -> None:
        super().__init__(parent, stored_as, season.league, name)
        self._season = season
        self.known_season = self._season
        """The season as the secretary last knew it. The tab lists the results that have changed since."""
        self.fresh_from_sheet: League | None = None
        """The league as a sheet made it. Until its scores change, a change of rules holds from week 1."""
        self.loaded.connect(self._reset_cached_season)

    @property
    def season(self) -> Season:
        if self._season.league is not self.value:
            self._season = Season(self.value, self._season)
        return self._season

    def cache_season(self, season: Season) -> None:
        """The season of the league that is about to be loaded or edited in, worked out already."""
        self._season = season

    def undo(self) -> None:
        before = self.value
        super().undo()
        self.undone.emit(before)

    def redo(self) -> None:
        before = self.value
        super().redo()
        self.redone.emit(before)

    def _reset_cached_season(self) -> None:
        """Forget the season that was worked out.

        Another league has nothing to reuse, and finding that out would take time.
        """
        if self._season.league is not self.value:
            self._season = Season(self.value)
        self.known_season = self._season
