"""Text and pictures for painted widgets."""

from collections.abc import Callable
from math import ceil
from typing import TypeVarTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPainter, QPixmap, QPixmapCache

from parlour_desktop.ui.look.theme import colours
from parlour_desktop.ui.look.zoom import NORMAL, zoom

Ts = TypeVarTuple("Ts")

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def font(scale: float = 1, *, bold: bool = False) -> QFont:
    made = QFont()
    made.setPointSizeF(made.pointSizeF() * scale)
    made.setBold(bold)
    return made


def fixed_font() -> QFont:
    made = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    made.setPointSizeF(made.pointSizeF() * zoom() / NORMAL)
    return made


def pixel_font(size: float, *, bold: bool = False) -> QFont:
    made = QFont()
    made.setPixelSize(max(6, round(size)))
    made.setBold(bold)
    return made


def draw_text(painter: QPainter, area: QRectF, text: str, colour: str, align: Qt.AlignmentFlag = CENTRE) -> None:
    """One line, shortened if it does not fit."""
    painter.setPen(QColor(colour))
    if len(text) > 4:
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()))
    painter.drawText(area, align, text)


def draw_cached(painter: QPainter, area: QRectF, draw: Callable[[QPainter, QRectF, *Ts], None], *shown: *Ts) -> None:
    """Draw something that recurs from a picture of it, made at the screen's own scale."""
    scale, width, height = painter.device().devicePixelRatio(), area.width(), area.height()
    name, picture = f"{draw.__name__} {shown} {width} {height} {scale} {colours().window}", QPixmap()
    if not QPixmapCache.find(name, picture):
        picture = QPixmap(ceil(width * scale), ceil(height * scale))
        picture.setDevicePixelRatio(scale)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as own:
            draw(own, QRectF(0, 0, width, height), *shown)
        QPixmapCache.insert(name, picture)
    painter.drawPixmap(area.topLeft(), picture)
