"""The turns so far. Lines are worded only when they are seen, so a long game costs no more than a short one."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from parlour_desktop.ui.entry import ENTER_KEYS
from parlour_desktop.ui.look.painting import LEFT, RIGHT, draw_cached, draw_text, font
from parlour_desktop.ui.look.theme import GAP, colours
from parlour_desktop.ui.look.zoom import on_zoom
from parlour_desktop.ui.tables.models import DISPLAY, SPOKEN, TOOLTIP, Index, TableModel
from parlour_desktop.ui.widgets import tooltip

Wording = Callable[[int], Sequence[str]]
"""A turn's lines, by its number from 1."""


class LogModel(TableModel):
    def __init__(self, wording: Wording) -> None:
        super().__init__()
        self.wording = wording

    def show(self, turns: int) -> None:
        self.shrink_to(turns, 1)
        self.grow_to(turns, 1)

    def cell_data(self, row: int, column: int, role: int) -> object:
        if role not in (DISPLAY, SPOKEN, TOOLTIP):
            return None
        text = "\n".join(self.wording(row + 1))
        return tooltip(text) if role == TOOLTIP else text


class _LinePainter(QStyledItemDelegate):
    def __init__(self, log: "TurnLog") -> None:
        super().__init__(log)
        self._view, self._log = log, log.lines

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, turn, latest = colours(), index.row() + 1, self._log.rowCount()
        area = QRectF(option.rect)
        if turn == latest:
            painter.fillRect(area, QColor(theme.tint))
        if self._view.hasFocus() and self._view.currentIndex() == index:
            painter.fillRect(QRectF(area.left(), area.top(), 3, area.height()), QColor(theme.accent))
        draw_cached(painter, area, _draw_log_entry, turn, len(f"{latest:02}"), tuple(self._log.wording(turn)))


def _draw_log_entry(painter: QPainter, area: QRectF, turn: int, digits: int, lines: tuple[str, ...]) -> None:
    painter.setFont(font())
    theme, metrics = colours(), painter.fontMetrics()
    height, indent = metrics.height(), metrics.horizontalAdvance("0" * digits) + GAP
    draw_text(painter, QRectF(0, 4, indent, height), str(turn), theme.muted, RIGHT)
    for at, text in enumerate(lines):
        painter.setFont(font(bold=not at))
        line = QRectF(indent + GAP, 4 + at * height, area.width() - indent - GAP - 2, height)
        draw_text(painter, line, text, theme.muted if at else theme.text, LEFT)


class TurnLog(QTableView):
    """The list of turns so far. It is a table, since a list view would measure every line."""

    chosen = Signal(int)

    def __init__(self, wording: Wording, lines: int, hint: str) -> None:
        super().__init__()
        self.placeholder = f"No turns yet\n\n{hint}".strip()
        self.lines = LogModel(wording)
        self.setModel(self.lines)
        self.setItemDelegate(_LinePainter(self))
        self.setAccessibleName("Turns so far")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        on_zoom(self, lambda: self.verticalHeader().setDefaultSectionSize(lines * self.fontMetrics().height() + 8))
        self.clicked.connect(lambda index: self.chosen.emit(index.row() + 1))

    def show_turn(self, turn: int) -> None:
        self.lines.show(turn)
        self.updateGeometries()
        self.scrollToBottom()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollToBottom()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.currentIndex().isValid():
            self.chosen.emit(self.currentIndex().row() + 1)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.lines.rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(colours().muted))
                area = self.viewport().rect().adjusted(GAP, 0, -GAP, 0)
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.placeholder)
