"""A team's scorecard on screen."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QVariantAnimation, Signal
from PySide6.QtGui import QFocusEvent, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from parlour_core.bowling.game import FRAMES
from parlour_desktop.bowling.model import NAME, TOTAL, ScorecardModel
from parlour_desktop.bowling.painter import Highlights, ScorecardPainter
from parlour_desktop.ui.look.zoom import on_zoom, zoomed
from parlour_desktop.ui.tables.editing import EditableTable

_ROW_HEIGHTS = 28, 84
_UNITS_ACROSS = 14.9


class ScorecardView(EditableTable):
    chosen = Signal(int)
    """The user went to a bowler's row."""
    cell_changed = Signal()
    corrected = Signal(int)
    """Typing in a cell has ended, by this key."""

    def __init__(self, team: int, glow: QVariantAnimation, correct: Callable[[int, int, str], None]) -> None:
        """`correct` takes a bowler's place, a column and what was typed there, and may raise InputError."""
        super().__init__()
        self._correct = correct
        # Shown one of Qt's own making, PySide would load every kind of widget to see which it is, and slow the start.
        self.setViewport(QWidget(autoFillBackground=True))
        self.viewport().setBackgroundRole(QPalette.ColorRole.Base)
        self.card = ScorecardModel(team)
        self.painter = ScorecardPainter(self.card, glow)
        self.setModel(self.card)
        self.setItemDelegate(self.painter)
        self.setAccessibleName(("First team's scorecard", "Second team's scorecard")[team])
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setEditTriggers(QTableView.EditTrigger.DoubleClicked | QTableView.EditTrigger.EditKeyPressed)
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setMinimumSectionSize(10)
        self.pressed.connect(lambda index: self.chosen.emit(index.row()))
        self.pressed.connect(self.cell_changed)
        self.selectionModel().currentChanged.connect(self.cell_changed)
        for signal in (self.card.modelReset, self.card.rowsInserted, self.card.rowsRemoved):
            signal.connect(self._fit_cells)
        on_zoom(self, self._fit_cells)
        glow.valueChanged.connect(self._repaint_latest_frame)

    def take(self, row: int, column: int, text: str) -> None:
        self._correct(row, column, text)

    def move_cursor_for_key(self, key: Qt.Key) -> None:
        self.corrected.emit(key)

    def mark(self, marks: Highlights) -> None:
        old, self.painter.marks = self.painter.marks, marks
        if old != marks:
            for row in {*old.rows, *marks.rows} & {*range(self.card.rowCount())}:
                self.card.repaint_row(row)

    def go_to(self, place: int, column: int) -> None:
        self.setCurrentIndex(self.card.index(place, column))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.chosen.emit(self.currentIndex().row())
            self.cell_changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        current = self.currentIndex()
        self.painter.focus = (current.row(), current.column()) if self.hasFocus() else None
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_cells()

    def _repaint_latest_frame(self) -> None:
        if latest := self.painter.marks.latest:
            self.update(self.card.index(*latest))

    def _fit_cells(self) -> None:
        """Fill the width with frames, and the height with bowlers as far as their rows stay in proportion."""
        width, rows = self.viewport().width(), max(1, self.card.rowCount())
        unit = int(width / _UNITS_ACROSS)
        widths = {**dict.fromkeys(range(1, FRAMES), unit), FRAMES: round(unit * 1.4), TOTAL: round(unit * 1.15)}
        for column, each in {**widths, NAME: width - sum(widths.values())}.items():
            self.setColumnWidth(column, each)
        lowest, highest = map(zoomed, _ROW_HEIGHTS)
        tallest = max(lowest, min(highest, round(unit * 1.1)))
        self.verticalHeader().setDefaultSectionSize(max(lowest, min(self.viewport().height() // rows, tallest)))
        self.setMaximumHeight(self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth() + rows * tallest)
        if marked := self.painter.marks.chosen or self.painter.marks.latest:
            self.scrollTo(self.card.index(*marked))
