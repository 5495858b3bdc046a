"""Choosing the week and the match, each marked with how far its scores have come."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QWidget

from parlour_core.league.results.progress import Stage, first_unfinished_match_index, stage_of_week, stages_of_matches
from parlour_core.league.results.season import Season
from parlour_desktop.ui.widgets import row

_MARKS = {Stage.WAITING: "", Stage.BEGUN: " (begun)", Stage.COMPLETE: "  ✓", Stage.TO_MEND: "  ⚠"}


class PickBox(QComboBox):
    """A list to turn to a page by."""

    opening = Signal()
    chosen = Signal(int, bool)
    """The index, and whether it was picked from the open list rather than stepped to."""

    def __init__(self, name: str, letters: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumContentsLength(letters)
        self.setMaxVisibleItems(20)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._was_open = False
        self.activated.connect(lambda at: self.chosen.emit(at, self._was_open))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._was_open = False
        super().keyPressEvent(event)

    def showPopup(self) -> None:
        self._was_open = True
        self.opening.emit()
        super().showPopup()

    def fill(self, texts: list[str], current: int) -> None:
        if len(texts) != self.count():
            self.clear()
            self.addItems(texts)
        for at, text in enumerate(texts):
            self.setItemText(at, text)
        self.setCurrentIndex(current)


class MatchPicker(QWidget):
    chosen = Signal(int, int, bool)
    """The week, the match, and whether the choosing is over."""

    def __init__(self) -> None:
        super().__init__()
        self.weeks, self.matches = PickBox("Week", 12), PickBox("Match", 20)
        self._season: Season
        self.weeks.opening.connect(self._label_weeks_with_progress)
        self.weeks.chosen.connect(self._choose_week)
        self.matches.chosen.connect(lambda at, is_over: self.chosen.emit(self.weeks.currentIndex() + 1, at, is_over))
        self.setLayout(row(self.weeks, (self.matches, 1)))

    def show_match(self, season: Season, week: int, index: int) -> None:
        self._season, league = season, season.league
        weeks = [f"Week {number}" for number in range(1, len(league.weeks) + 1)]
        titles = []
        if weeks:
            weeks[week - 1] = self._week_label(week)
            titles = [league.title_of(match) for match in season.week(week).matches]
            for at, progress in enumerate(stages_of_matches(season, week)):
                titles[at] += _MARKS[progress]
        self.weeks.fill(weeks, week - 1)
        self.matches.fill(titles, index)

    def _choose_week(self, at: int, is_over: bool) -> None:
        self.chosen.emit(at + 1, first_unfinished_match_index(self._season, at + 1), is_over)

    def _week_label(self, week: int) -> str:
        return f"Week {week}{_MARKS[stage_of_week(self._season, week)]}"

    def _label_weeks_with_progress(self) -> None:
        """Mark how far each week is entered, only when the list opens, since it takes the whole season."""
        self.weeks.fill([self._week_label(at + 1) for at in range(self.weeks.count())], self.weeks.currentIndex())
