"""A playing card, drawn with paths so that it is sharp at any scale and needs no font for its suit."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from parlour_core.cards.card import Card
from parlour_desktop.ui.look.painting import LEFT, draw_cached, draw_text, pixel_font
from parlour_desktop.ui.look.theme import GOLD, INK

TALLNESS = 1.4
_RED = "#c0241c"


@cache
def _suit_shape(suit: str) -> QPainterPath:
    """The suit's shape, about the origin and two units across."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    if suit == "d":
        path.addPolygon(QPolygonF([QPointF(0, -1.05), QPointF(0.8, 0), QPointF(0, 1.05), QPointF(-0.8, 0)]))
    elif suit == "c":
        for x, y, radius in ((0, -0.55, 0.45), (-0.52, 0.15, 0.45), (0.52, 0.15, 0.45), (0, 0, 0.25)):
            path.addEllipse(QPointF(x, y), radius, radius)
    else:
        down, lift = (1, 0) if suit == "h" else (-0.85, -0.17)
        path.moveTo(0, down + lift)
        path.cubicTo(-1.9, -0.45 * down + lift, -0.5, -1.45 * down + lift, 0, -0.45 * down + lift)
        path.cubicTo(0.5, -1.45 * down + lift, 1.9, -0.45 * down + lift, 0, down + lift)
    if suit in "cs":
        path.addPolygon(QPolygonF([QPointF(0, 0), QPointF(0.32, 1), QPointF(-0.32, 1)]))
    return path


def draw_card(painter: QPainter, area: QRectF, card: Card, *, dimmed: bool = False, ring: float = 0) -> None:
    """Draw a card's face. `ring` is the width of a gold ring round it."""
    corner = QRectF(round(area.left()), round(area.top()), area.width(), area.height())
    bleed = _edge_overhang(round(ring))
    draw_cached(painter, corner.adjusted(-bleed, -bleed, bleed, bleed), _draw_face, card, dimmed, round(ring))


def _edge_overhang(ring: int) -> int:
    """The pixels to leave round a card, since half of its edge lies outside it."""
    return ring // 2 + 2


def _draw_face(painter: QPainter, area: QRectF, card: Card, dimmed: bool, ring: int) -> None:
    bleed = _edge_overhang(ring)
    area = area.adjusted(bleed, bleed, -bleed, -bleed)
    width, colour = area.width(), _RED if card.suit in "dh" else INK
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setOpacity(0.5 if dimmed else 1)
    painter.setPen(QPen(QColor(GOLD), ring) if ring else QPen(QColor("#8a938e"), 1))
    painter.setBrush(QColor("#fffefa"))
    painter.drawRoundedRect(area, width / 9, width / 9)
    painter.setFont(pixel_font(width * 0.38, bold=True))
    draw_text(
        painter,
        QRectF(area.left() + width * 0.1, area.top() + width * 0.04, width, width * 0.48),
        card.face.upper(),
        colour,
        LEFT,
    )
    painter.translate(area.center().x(), area.top() + width * 0.92)
    painter.scale(width * 0.28, width * 0.28)
    painter.fillPath(_suit_shape(card.suit), QColor(colour))
