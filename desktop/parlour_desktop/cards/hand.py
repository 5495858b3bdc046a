"""A hand on screen: its cards, with the links from head to tail drawn."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QEasingCurve, QLineF, QPointF, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from parlour_core.cards.card import Card
from parlour_core.cards.game import NAMES
from parlour_desktop.cards.face import TALLNESS, draw_card
from parlour_desktop.cards.model import HandModel, Look
from parlour_desktop.ui.look.painting import draw_cached, draw_text, pixel_font
from parlour_desktop.ui.look.theme import CHALK, GOLD
from parlour_desktop.ui.look.zoom import on_zoom, zoomed
from parlour_desktop.ui.tables.models import Index

_WIDEST, _NARROWEST = 104, 26
_ABOVE, _BELOW = 3, 13
_LEAVING_MS = 1100


def _slot_size(width: int) -> QSize:
    """The room for a card of some width, with its link and its marker."""
    return QSize(width + max(12, width // 3), round(width * TALLNESS) + _ABOVE + zoomed(_BELOW))


class _LinkPainter(QStyledItemDelegate):
    def __init__(self, view: "HandView", glow: QVariantAnimation) -> None:
        super().__init__()
        self._view, self._hand, self._glow = view, view.hand, glow
        self.width = _WIDEST

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return _slot_size(self.width)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, slot = index.row(), QRectF(option.rect)
        hand, look = self._hand, self._hand.look(row)
        is_next, has_focus = row == hand.left_off, self._view.hasFocus() and self._view.currentIndex() == index
        caption = "▲ next" if is_next else {hand.tail: "tail", hand.head: "head"}.get(row, "")
        card = QRectF(slot.right() - self.width - 3, slot.top() + _ABOVE, self.width, self.width * TALLNESS)
        gone = look in (Look.LEAVING, Look.THROWN)
        draw_cached(
            painter, slot.adjusted(-3, 0, 0, 0), _draw_link, self.width, gone, not gone or row < (hand.tail or 0)
        )
        if look is Look.LEAVING:
            self._draw_leaving_card(painter, card, hand.card(row))
        elif not gone:
            rings = {Look.MATCHED: max(3, self.width / 16) + 5 * self._glow.currentValue(), Look.ASKED: zoomed(2)}
            draw_card(painter, card, hand.card(row), dimmed=look in (Look.ASKED, Look.DIMMED), ring=rings.get(look, 0))
        if caption:
            painter.setFont(pixel_font(zoomed(11 if self.width > 30 else 10), bold=is_next))
            area = QRectF(card.left() - 12, card.bottom() + 1, self.width + 24, zoomed(_BELOW) - 1)
            draw_text(painter, area, caption, GOLD if is_next else CHALK)
        if has_focus:
            painter.setPen(QPen(QColor(CHALK), 2, Qt.PenStyle.DotLine))
            painter.drawRect(card.adjusted(-2, -2, 2, 2))

    def _draw_leaving_card(self, painter: QPainter, place: QRectF, card: Card) -> None:
        """The card fades towards the middle of the table, and its place stays marked."""
        gone = self._view.leaving.currentValue()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(GOLD), 2, Qt.PenStyle.DashLine))
        painter.drawRoundedRect(place, self.width / 9, self.width / 9)
        painter.setOpacity(1 - gone)
        towards_the_middle = -1 if self._hand.player else 1
        draw_card(painter, place.translated(0, towards_the_middle * gone * place.height() / 2), card, ring=3)
        painter.restore()


def _draw_link(painter: QPainter, slot: QRectF, width: int, thrown: bool, linked: bool) -> None:
    """An arrow into the card. Where a card has gone, the link passes over its place."""
    card = QRectF(slot.right() - width - 3, _ABOVE, width, width * TALLNESS)
    end = QPointF(card.right() if thrown else card.left() - 1, card.center().y())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(CHALK), max(1.5, width / 40)))
    if linked:
        painter.drawLine(QLineF(QPointF(0, end.y()), end))
    if thrown:
        painter.setOpacity(0.3)
        painter.setPen(QPen(QColor(CHALK), 1, Qt.PenStyle.DashLine))
        painter.drawRoundedRect(card, width / 9, width / 9)
    else:
        barb = max(4, width / 13)
        painter.drawPolyline(QPolygonF([end + QPointF(-barb, -barb), end, end + QPointF(-barb, barb)]))


class HandView(QListView):
    moved = Signal(int, int)
    """A card was dragged from one place to another."""
    removed = Signal(int)

    def __init__(self, player: int, glow: QVariantAnimation) -> None:
        super().__init__()
        self.hand = HandModel(player)
        self._painter = _LinkPainter(self, glow)
        self._held = -1
        self.setModel(self.hand)
        self.setItemDelegate(self._painter)
        self.setAccessibleName(f"{NAMES[player]}'s hand")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hand.modelReset.connect(self._fit_cards)
        glow.valueChanged.connect(self._glow)
        self.leaving = QVariantAnimation(self, duration=_LEAVING_MS, startValue=0.0, endValue=1.0)
        self.leaving.setEasingCurve(QEasingCurve.Type.InCubic)
        self.leaving.valueChanged.connect(lambda: self.viewport().update())
        on_zoom(self, self._fit_cards)
        self.latest: int | None = None
        """The row that the latest question was about."""

    def show_step(self, step: int, latest: int | None) -> None:
        self.hand.show(step)
        self.latest = latest
        self.leaving.stop()
        if latest is not None and self.hand.look(latest) is Look.LEAVING:
            self.leaving.start()
        if step == 0:
            self.verticalScrollBar().setValue(0)  # unlike scrollTo, this does not wait for a new hand's layout
        else:
            self.scrollTo(self.hand.index((self.hand.left_off or 0) if latest is None else latest))

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Only repaint: no card changes its size, so Qt need not lay the whole hand out again."""
        self.viewport().update()

    def go_to(self, place: int) -> None:
        self.setCurrentIndex(self.hand.index(place))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_cards()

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
            self.viewport().update(self.visualRect(self.hand.index(self.latest)).adjusted(-12, -12, 12, 12))

    def _fit_cards(self) -> None:
        """The largest cards at which the whole hand shows, or else small ones that scroll."""

        def spare_height(width: int) -> int:
            across = max(1, (self.width() - 16) // _slot_size(width).width())
            return self.height() - ceil(self.hand.rowCount() / across) * _slot_size(width).height()

        widths = range(zoomed(_WIDEST), _NARROWEST - 1, -2)
        width = next((each for each in widths if spare_height(each) >= 0), None)
        # Left to find that it needs a scroll bar, Qt would lay out every card a second time.
        policies = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(policies.ScrollBarAlwaysOff if width else policies.ScrollBarAlwaysOn)
        width = width or zoomed(_NARROWEST)
        self.setViewportMargins(0, max(0, spare_height(width) // 2), 0, 0)
        if _slot_size(width) != self.gridSize():
            self._painter.width = width
            self.setGridSize(_slot_size(width))
            self.reset()  # uniform sizes are remembered until then
