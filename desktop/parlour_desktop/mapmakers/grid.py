"""A map, drawn whole. When its cells are too small for letters, a close-up of one part has them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QHelpEvent, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from parlour_core.mapmakers.mapmaker import Cell
from parlour_core.mapmakers.region import UNKNOWN
from parlour_core.mapmakers.report import LEGEND
from parlour_desktop.mapmakers.model import MapModel
from parlour_desktop.ui.look.painting import draw_cached, draw_text, pixel_font
from parlour_desktop.ui.look.theme import GAP, INK, colours
from parlour_desktop.ui.look.zoom import on_zoom, zoomed
from parlour_desktop.ui.tables.models import SPOKEN

_LETTERED = 13
_LARGEST = 72
_MOST_LETTERS = 600
_CLOSE_UP = 7
_CAPTION = 18
_ARROWS = {Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Down: (1, 0), Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1)}


def cell_colour(letter: str) -> str:
    return colours().window if letter == UNKNOWN else LEGEND[letter].colour


def draw_cell(painter: QPainter, area: QRectF, letter: str) -> None:
    painter.fillRect(area.adjusted(0.5, 0.5, -0.5, -0.5), QColor(cell_colour(letter)))
    painter.setFont(pixel_font(max(11, area.width() * 0.48)))
    draw_text(painter, area, letter, colours().muted if letter == UNKNOWN else INK)


def draw_tried_cell(painter: QPainter, area: QRectF) -> None:
    painter.setPen(QPen(QColor(INK), max(1.5, area.width() / 24), Qt.PenStyle.DotLine))
    painter.drawRect(area.adjusted(2, 2, -2, -2))


def draw_explored_outline(painter: QPainter, area: QRectF) -> None:
    for colour, width in ((colours().panel, zoomed(5)), (colours().text, zoomed(3))):
        painter.setPen(QPen(QColor(colour), width, j=Qt.PenJoinStyle.MiterJoin))
        painter.drawRect(area)


class MapView(QWidget):
    def __init__(self, name: str, mapmaker: int | None, glow: QVariantAnimation) -> None:
        super().__init__()
        self.map = MapModel(mapmaker)
        self.cell: Cell = (0, 0)
        """Where the keyboard and the close-up are."""
        self._glow = glow
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(90, 120)
        self.map.dataChanged.connect(lambda: self._select_cell(self.map.explored or self.cell))
        glow.valueChanged.connect(self._repaint_glow)

    @property
    def has_letters(self) -> bool:
        return self._cell_size(self.height()) >= _LETTERED and len(self.map.letters) <= _MOST_LETTERS

    def map_rectangle(self) -> QRectF:
        height = self.height() if self.has_letters else self.height() - self._close_up_side() - zoomed(_CAPTION) - GAP
        size = self._cell_size(height)
        width = size * self.map.columnCount()
        return QRectF(round((self.width() - width) / 2), 4, width, size * self.map.rowCount())

    def cell_area(self, cell: Cell) -> QRectF:
        whole = self.map_rectangle()
        size = whole.width() / self.map.columnCount()
        return QRectF(whole.left() + cell[1] * size, whole.top() + cell[0] * size, size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.has_letters:
                self._draw_lettered_cells(
                    painter, self.cell_area((0, 0)), range(self.map.rowCount()), range(self.map.columnCount())
                )
            else:
                self._draw_map_as_image(painter)
                self._draw_close_up(painter)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (cell := self._cell_at(QPointF(event.pos()))):
            QToolTip.showText(event.globalPos(), self.map.index(*cell).data(SPOKEN), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._select_cell(self._cell_at(event.position()) or self.cell)

    mouseMoveEvent = mousePressEvent

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _ARROWS.get(Qt.Key(event.key())):
            self._select_cell((self.cell[0] + step[0], self.cell[1] + step[1]))
        else:
            super().keyPressEvent(event)

    def _select_cell(self, cell: Cell) -> None:
        self.cell = max(0, min(cell[0], self.map.rowCount() - 1)), max(0, min(cell[1], self.map.columnCount() - 1))
        self.setAccessibleDescription(self.map.index(*self.cell).data(SPOKEN))
        self.update()

    def _repaint_glow(self) -> None:
        if self.map.explored:
            self.update(self.cell_area(self.map.explored).toRect().adjusted(-16, -16, 16, 16))

    def _cell_size(self, height: float) -> float:
        size = min((self.width() - 8) / self.map.columnCount(), (height - 8) / self.map.rowCount(), zoomed(_LARGEST))
        return int(size) if size >= 4 else size

    def _close_up_side(self) -> int:
        return int(min(self.width() - 8, self.height() * 0.42, zoomed(30) * _CLOSE_UP))

    def _cell_at(self, point: QPointF) -> Cell | None:
        first = self.cell_area((0, 0))
        row, column = (point.y() - first.top()) // first.width(), (point.x() - first.left()) // first.width()
        return (int(row), int(column)) if self.map.hasIndex(int(row), int(column)) else None

    def _draw_lettered_cells(self, painter: QPainter, first: QRectF, rows: range, columns: range) -> None:
        def area(cell: Cell) -> QRectF:
            return first.translated((cell[1] - columns.start) * first.width(), (cell[0] - rows.start) * first.width())

        for cell in ((row, column) for row in rows for column in columns):
            draw_cached(painter, area(cell), draw_cell, self.map.letter(*cell))
            if cell in self.map.tried:
                draw_tried_cell(painter, area(cell))
        if (explored := self.map.explored) and explored[0] in rows and explored[1] in columns:
            swell = 10 * self._glow.currentValue() if self.has_letters else 0
            draw_explored_outline(painter, area(explored).adjusted(-swell, -swell, swell, swell))
        if self.hasFocus():
            painter.setPen(QPen(QColor(colours().accent), 2))
            painter.drawEllipse(area(self.cell).adjusted(2, 2, -2, -2))

    def _draw_map_as_image(self, painter: QPainter) -> None:
        columns = self.map.columnCount()
        image = QImage(self.map.letters, columns, self.map.rowCount(), columns, QImage.Format.Format_Indexed8)
        image.setColorTable(
            [QColor(cell_colour(chr(code))).rgb() if chr(code) in LEGEND else 0 for code in range(ord("Z"))]
        )
        painter.drawImage(self.map_rectangle(), image)
        reach = max(3, self.cell_area(self.cell).width() * (_CLOSE_UP // 2))
        draw_explored_outline(
            painter, self.cell_area(self.cell).adjusted(-reach, -reach, reach, reach) & QRectF(self.rect())
        )

    def _draw_close_up(self, painter: QPainter) -> None:
        def around(middle: int, length: int) -> range:
            start = max(0, min(middle - _CLOSE_UP // 2, length - _CLOSE_UP))
            return range(start, min(length, start + _CLOSE_UP))

        rows, columns = around(self.cell[0], self.map.rowCount()), around(self.cell[1], self.map.columnCount())
        size, top = self._close_up_side() // _CLOSE_UP, self.map_rectangle().bottom() + GAP
        painter.setFont(pixel_font(zoomed(11)))
        place = f"Row {self.cell[0] + 1}, column {self.cell[1] + 1}"
        draw_text(painter, QRectF(0, top, self.width(), zoomed(_CAPTION)), place, colours().muted)
        self._draw_lettered_cells(
            painter,
            QRectF((self.width() - size * len(columns)) // 2, round(top) + zoomed(_CAPTION), size, size),
            rows,
            columns,
        )


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(", ".join(f"{letter} is {meaning}" for letter, (meaning, _) in LEGEND.items()))
        on_zoom(self, lambda: self.setFixedHeight(zoomed(22)))

    def paintEvent(self, event: QPaintEvent) -> None:
        keys: dict[str, Callable[[QPainter, QRectF], None]] = {
            **{meaning: partial(draw_cell, letter=letter) for letter, (meaning, _) in LEGEND.items()},
            "just explored": lambda painter, box: draw_explored_outline(painter, box.adjusted(2, 2, -2, -2)),
            "tried": _draw_tried_key,
        }
        with QPainter(self) as painter:
            letters = pixel_font(min(zoomed(11), self.width() / 42))
            painter.setFont(letters)
            side = round(1.45 * letters.pixelSize())
            widths = [painter.fontMetrics().horizontalAdvance(meaning) + 6 for meaning in keys]
            left = (self.width() - sum(widths) - 1.4 * side * len(keys)) // 2
            box = QRectF(max(2, left), (self.height() - side) // 2, side, side)
            for (meaning, draw), width in zip(keys.items(), widths, strict=True):
                draw(painter, box)
                painter.setFont(letters)
                draw_text(painter, QRectF(box.right() + 1, box.top(), width, side), meaning, colours().muted)
                box.translate(width + round(1.4 * side), 0)


def _draw_tried_key(painter: QPainter, box: QRectF) -> None:
    painter.fillRect(box, QColor(LEGEND[UNKNOWN].colour))
    draw_tried_cell(painter, box)
