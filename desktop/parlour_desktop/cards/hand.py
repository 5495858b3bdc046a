"""A hand on screen: its cards, with the links from head to tail drawn."""

from math import ceil

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from parlour_core.cards.game import NAMES
from parlour_desktop.cards.face import TALLNESS, draw_card
from parlour_desktop.cards.model import HandModel, Look
from parlour_desktop.models import Index
from parlour_desktop.theme import CHALK, GOLD
from parlour_desktop.widgets import draw_text, pixel_font

_WIDTHS = range(104, 25, -2)
_ABOVE, _BELOW = 3, 13


def _slot(width: int) -> QSize:
    """The room for a card of some width, with its link and its marker."""
    return QSize(width + max(12, width // 3), round(width * TALLNESS) + _ABOVE + _BELOW)


class _LinkPainter(QStyledItemDelegate):
    def __init__(self, hand: HandModel, glow: QVariantAnimation) -> None:
        super().__init__()
        self._hand, self._glow = hand, glow
        self.width = _WIDTHS[0]

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return _slot(self.width)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, slot = index.row(), QRectF(option.rect)
        look, link = self._hand.look(row), slot.width() - self.width
        card = QRectF(slot.left() + link - 3, slot.top() + _ABOVE, self.width, self.width * TALLNESS)
        start, end = QPointF(slot.left() - 3, card.center().y()), QPointF(card.left() - 1, card.center().y())
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(CHALK), 1.5))
        if look is Look.THROWN:
            # The link passes over the place where the node was.
            if row < (self._hand.tail or 0):
                painter.drawLine(QLineF(start, QPointF(card.right(), end.y())))
            painter.setOpacity(0.3)
            painter.setPen(QPen(QColor(CHALK), 1, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(card, self.width / 9, self.width / 9)
            painter.setOpacity(1)
        else:
            painter.drawLine(QLineF(start, end))
            painter.drawPolyline(QPolygonF([end + QPointF(-4, -3.5), end, end + QPointF(-4, 3.5)]))
            ring = 3 + 5 * self._glow.currentValue() if look is Look.MATCHED else 2 * (look is Look.ASKED)
            draw_card(painter, card, self._hand.card(row), dimmed=look in (Look.ASKED, Look.DIMMED), ring=ring)
        self._caption(painter, QRectF(slot.left(), card.bottom() + 1, slot.width() + link - 6, _BELOW - 1), row)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QPen(QColor(CHALK), 2, Qt.PenStyle.DotLine))
            painter.drawRoundedRect(card.adjusted(-2, -3, 2, 3), 6, 6)
        painter.restore()

    def _caption(self, painter: QPainter, area: QRectF, row: int) -> None:
        is_next = row == self._hand.left_off
        end = {self._hand.tail: "tail", self._hand.head: "head"}.get(row, "")
        if is_next or end:
            painter.setFont(pixel_font(11 if self.width > 30 else 10, bold=is_next))
            draw_text(painter, area, "▲ next" if is_next else end, GOLD if is_next else CHALK)


class HandView(QListView):
    moved = Signal(int, int)
    """A card was dragged from one place to another."""
    removed = Signal(int)

    def __init__(self, player: int, glow: QVariantAnimation) -> None:
        super().__init__()
        self.hand = HandModel(player)
        self._painter = _LinkPainter(self.hand, glow)
        self._held = -1
        self.setModel(self.hand)
        self.setItemDelegate(self._painter)
        self.setAccessibleName(f"{NAMES[player]}'s hand")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hand.modelReset.connect(self._fit)
        glow.valueChanged.connect(self._glow)
        self.latest: int | None = None
        """The row that the latest question was about."""

    def show_step(self, step: int, latest: int | None) -> None:
        self.hand.show(step)
        self.latest = latest
        self.scrollTo(self.hand.index((self.hand.left_off or 0) if latest is None else latest))

    def go_to(self, place: int) -> None:
        self.setCurrentIndex(self.hand.index(place))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.hand.rowCount():
            with QPainter(self.viewport()) as painter:
                draw_text(painter, QRectF(self.viewport().rect()), "No cards", CHALK)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._held = self.indexAt(event.position().toPoint()).row()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self._held >= 0:
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.viewport().unsetCursor()
        held, self._held, target = self._held, -1, self.indexAt(event.position().toPoint()).row()
        if min(held, target) >= 0 and held != target:
            self.moved.emit(held, target)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self.currentIndex().isValid():
            self.removed.emit(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def _glow(self) -> None:
        if self.latest is not None:
            self.viewport().update(self.visualRect(self.hand.index(self.latest)).adjusted(-6, -6, 6, 6))

    def _fit(self) -> None:
        """The largest cards at which the whole hand shows, or else the smallest."""

        def spare_height(width: int) -> int:
            across = max(1, (self.width() - 16) // _slot(width).width())
            return self.height() - ceil(self.hand.rowCount() / across) * _slot(width).height()

        width = next((each for each in _WIDTHS if spare_height(each) >= 0), _WIDTHS[-1])
        self.setViewportMargins(0, max(0, spare_height(width) // 2), 0, 0)
        if _slot(width) != self.gridSize():
            self._painter.width = width
            self.setGridSize(_slot(width))
            self.reset()  # uniform sizes are remembered until then
