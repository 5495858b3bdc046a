"""One hand drawn as a linked list: `head`, a node for each card, and null."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPainter, QPainterPath, QPen, QPolygonF

from parlour_core.cards.card import Card
from parlour_core.cards.pointers import Chain, Move, Scene
from parlour_desktop.cards.face import TALLNESS, draw_card
from parlour_desktop.ui.look.painting import LEFT, draw_text, pixel_font
from parlour_desktop.ui.look.theme import CHALK, GOLD, INK

# Lengths are in slots. A slot is the room for a node and the link that leaves it.
CHAIN_HEIGHT = 2.25
ENDS_WIDTH = 2.15
FEWEST_SLOTS = 5
_HEAD_WIDTH = 1.35
_CARD_WIDTH = 0.56
_LINK_CELL = 0.16
_ABOVE = 0.76
_TEXT = 0.22

_SKY = "#a8d8ff"
_CORAL = "#ff9a90"
_CELL = "#c9d6cf"
_HEAD = -1


class Hidden(NamedTuple):
    """Nodes for which there is no room."""

    nodes: int


def code_font(size: float, *, bold: bool = False) -> QFont:
    made = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    made.setPixelSize(max(6, round(size)))
    made.setBold(bold)
    return made


def nodes_in_view(chain: Chain, slots: int) -> list[int | Hidden]:
    """What each slot holds. A long hand turns a page at a time, keeping both neighbours of the node that matters."""
    length = len(chain.cards)
    if length <= slots:
        return [*range(length)]
    focus = next((node for node in (chain.current, chain.bypassed, chain.asked) if node is not None), 0)
    shown = slots - 2
    start = max(0, focus - 1) // (shown - 2) * (shown - 2)
    if start <= 1:
        return [*range(slots - 1), Hidden(length - slots + 1)]
    if start + shown >= length - 1:
        return [Hidden(length - slots + 1), *range(length - slots + 1, length)]
    return [Hidden(start), *range(start, start + shown), Hidden(length - start - shown)]


class ChainDrawing:
    """Draws a hand as a list. The head is node -1 and null follows the tail, so every link joins two nodes."""

    def __init__(self, painter: QPainter, corner: QPointF, slot: float, slots: int, chain: Chain) -> None:
        self._painter, self._corner, self._slot, self._chain = painter, corner, slot, chain
        self._null = len(chain.cards)
        self._row: list[int | Hidden] = [_HEAD, *nodes_in_view(chain, slots), self._null]

    def draw(self, name: str, scene: Scene, slide: float) -> None:
        """Draw the list. `slide` is how far the pointers still are from their nodes, in slots."""
        chain = self._chain
        self._painter.setFont(pixel_font(self._slot * 0.3, bold=True))
        draw_text(self._painter, self._rect_in_pixels(0, _ABOVE - 0.62, _HEAD_WIDTH, 0.45), name, CHALK, LEFT)
        for place, held in enumerate(self._row):
            if isinstance(held, Hidden):
                self._draw_hidden_nodes(place, held)
            elif held in (_HEAD, self._null):
                self._draw_head_or_null(place, held)
            else:
                self._draw_node(place, held)
        for place in range(len(self._row) - 1):
            self._draw_link(place)
        if chain.asked is not None:
            self._draw_pointer_label(self._box_of_slot(self._row.index(chain.asked)), "card", CHALK)
        if chain.current is not None:
            self._draw_pointers(self._row.index(chain.current), slide)
        if chain.current is not None and scene.card and scene.move in (Move.COMPARE, Move.MATCH):
            self._draw_comparison(
                self._box_of_slot(self._row.index(chain.current)), scene.card, scene.move is Move.MATCH
            )

    def _rect_in_pixels(self, left: float, top: float, width: float, height: float) -> QRectF:
        return QRectF(*(self._slot * length for length in (left, top, width, height))).translated(self._corner)

    def _box_of_slot(self, place: int) -> QRectF:
        height = _CARD_WIDTH * TALLNESS
        if place == 0:
            return self._rect_in_pixels(0, _ABOVE + height / 2 - 0.2, _HEAD_WIDTH - 0.4, 0.4)
        if place == len(self._row) - 1:
            return self._rect_in_pixels(_HEAD_WIDTH + place - 1, _ABOVE + height / 2 - 0.2, 0.72, 0.4)
        return self._rect_in_pixels(_HEAD_WIDTH + place - 1, _ABOVE, _CARD_WIDTH + _LINK_CELL, height)

    def _start_of_link(self, place: int) -> QPointF:
        """Where a link starts."""
        box = self._box_of_slot(place)
        return QPointF(box.right() - self._slot * (0.13 if place == 0 else _LINK_CELL / 2), box.center().y())

    def _pen(self, colour: str, weight: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
        return QPen(QColor(colour), max(1.5, self._slot * 0.024) * weight, style, Qt.PenCapStyle.RoundCap)

    def _draw_rounded_box(self, box: QRectF, fill: str | None, edge: QPen | Qt.PenStyle = Qt.PenStyle.NoPen) -> None:
        self._painter.setPen(edge)
        self._painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
        self._painter.drawRoundedRect(box, self._slot * 0.07, self._slot * 0.07)

    def _draw_head_or_null(self, place: int, node: int) -> None:
        bypassed, box = self._chain.bypassed, self._box_of_slot(place)
        changed = bypassed is not None and abs(node - bypassed) == 1
        self._painter.setFont(code_font(self._slot * _TEXT, bold=True))
        if node == _HEAD:
            self._draw_rounded_box(box, GOLD if changed else _CELL)
            draw_text(self._painter, box.adjusted(0, 0, -0.2 * self._slot, 0), "head", INK)
        else:
            self._draw_rounded_box(box, None, self._pen(GOLD if changed else CHALK, 1.5 if changed else 0.7))
            draw_text(self._painter, box, "null", GOLD if changed else CHALK)

    def _draw_hidden_nodes(self, place: int, hidden: Hidden) -> None:
        box = self._box_of_slot(place)
        self._draw_rounded_box(box, None, self._pen(CHALK, 0.7, Qt.PenStyle.DotLine))
        self._painter.setFont(pixel_font(self._slot * (0.22 if hidden.nodes < 1000 else 0.16)))
        self._painter.setPen(QColor(CHALK))
        self._painter.drawText(box, Qt.AlignmentFlag.AlignCenter, f"{hidden.nodes:,}\nmore")

    def _draw_node(self, place: int, node: int) -> None:
        chain, box = self._chain, self._box_of_slot(place)
        card = QRectF(box.topLeft(), box.bottomRight() - QPointF(_LINK_CELL * self._slot, 0))
        if node == chain.bypassed and chain.deleted:
            self._draw_rounded_box(box, None, self._pen(_CORAL, 0.8, Qt.PenStyle.DashLine))
            self._draw_cross(box.center(), 0.16)
            return
        self._draw_rounded_box(box, GOLD if node + 1 == chain.bypassed else _CELL)
        marked = node in (chain.current, chain.asked)
        draw_card(self._painter, card, chain.cards[node], ring=self._slot * 0.05 if marked else 0)

    def _draw_link(self, place: int) -> None:
        chain, start, following = self._chain, self._start_of_link(place), self._box_of_slot(place + 1)
        if self._row[place] == chain.bypassed and chain.deleted:
            return
        if isinstance(self._row[place], Hidden):
            start.setX(self._box_of_slot(place).right())
        path = QPainterPath(start)
        if chain.bypassed is not None and self._row[place + 1] == chain.bypassed:
            target = self._box_of_slot(place + 2)
            end = QPointF(target.left() + 0.2 * self._slot, target.top() - 0.04 * self._slot)
            crest = following.top() - 0.62 * self._slot
            path.cubicTo(QPointF(start.x(), crest), QPointF(end.x() - 0.3 * self._slot, crest), end)
            self._draw_arrow(path, GOLD, 2)
            if not chain.deleted:
                self._draw_cross(QPointF(following.left() - 0.14 * self._slot, start.y()), 0.06)
        else:
            path.lineTo(following.left() - 0.02 * self._slot, start.y())
            self._draw_arrow(path, CHALK)
        if not isinstance(self._row[place], Hidden):
            self._painter.setPen(Qt.PenStyle.NoPen)
            self._painter.setBrush(QColor(INK))
            self._painter.drawEllipse(start, self._slot * 0.045, self._slot * 0.045)

    def _draw_arrow(self, path: QPainterPath, colour: str, weight: float = 1) -> None:
        tip, size = path.currentPosition(), self._slot * (0.075 + 0.04 * weight)
        base = path.pointAtPercent(path.percentAtLength(path.length() - size))
        side = QPointF(base.y() - tip.y(), tip.x() - base.x()) * 0.5
        self._painter.strokePath(_shortened_path(path, size * 0.8), self._pen(colour, weight))
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(QColor(colour))
        self._painter.drawPolygon(QPolygonF([tip, base + side, base - side]))

    def _draw_cross(self, centre: QPointF, reach: float) -> None:
        self._painter.setPen(self._pen(_CORAL, 1.4))
        for rise in (1, -1):
            arm = QPointF(reach, reach * rise) * self._slot
            self._painter.drawLine(QLineF(centre - arm, centre + arm))

    def _draw_pointers(self, place: int, slide: float) -> None:
        """Draw the two labels. They lean away from each other, which leaves room for large letters."""
        back = -slide * self._slot
        current = self._box_of_slot(place).translated(back, 0)
        self._draw_pointer_label(
            current, "current", _CORAL if self._chain.deleted else GOLD, lean=0 if place > 1 else 0.2
        )
        if self._chain.current:
            self._draw_pointer_label(self._box_of_slot(place - 1).translated(back, 0), "previous", _SKY, lean=-0.28)
            return
        area = self._rect_in_pixels(-0.08, self._label_top - 0.26, _HEAD_WIDTH - 0.12, 0.6)
        self._draw_rounded_box(area, _SKY)
        self._painter.setFont(code_font(self._slot * _TEXT, bold=True))
        self._painter.setPen(QColor(INK))
        self._painter.drawText(area, Qt.AlignmentFlag.AlignCenter, "previous\nis null")

    @property
    def _label_top(self) -> float:
        return _ABOVE + _CARD_WIDTH * TALLNESS + 0.3

    def _draw_pointer_label(self, target: QRectF, text: str, colour: str, lean: float = 0) -> None:
        self._painter.setFont(code_font(self._slot * _TEXT, bold=True))
        area = self._rect_in_pixels(0, self._label_top, 0.16, 0.34)
        area.setWidth(area.width() + self._painter.fontMetrics().horizontalAdvance(text))
        x = target.left() + _CARD_WIDTH * self._slot / 2
        area.moveLeft(x + lean * self._slot - area.width() / 2)
        path = QPainterPath(QPointF(x, area.top()))
        path.lineTo(x, target.bottom() + 0.05 * self._slot)
        self._draw_arrow(path, colour, 1.5)
        self._draw_rounded_box(area, colour)
        draw_text(self._painter, area, text, INK)

    def _draw_comparison(self, node: QRectF, asked: Card, matches: bool) -> None:
        """The card asked for, held over the node, with whether they are equal."""
        width = self._slot * 0.36
        card = QRectF(0, node.top() - 0.1 * self._slot - width * TALLNESS, width, width * TALLNESS)
        card.moveRight(node.right())
        draw_card(self._painter, card, asked)
        self._painter.setFont(pixel_font(self._slot * 0.4, bold=True))
        sign = QRectF(card.left() - 0.44 * self._slot, card.top(), 0.44 * self._slot, card.height())
        draw_text(self._painter, sign, "=" if matches else "≠", GOLD if matches else _CORAL)


def _shortened_path(path: QPainterPath, by: float) -> QPainterPath:
    """The line cut short, so that a thick one does not blunt its arrowhead."""
    pieces = 1 if path.elementCount() == 2 else 24
    last, line = path.percentAtLength(path.length() - by), QPainterPath()
    line.addPolygon(QPolygonF([path.pointAtPercent(last * piece / pieces) for piece in range(pieces + 1)]))
    return line
