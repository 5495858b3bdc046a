"""The C++ that the Pointers view follows, with the lines of the current step lit."""

from collections.abc import Collection

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from parlour_core.cards.pointers import Code
from parlour_desktop.cards.chain import code_font
from parlour_desktop.ui.look.painting import LEFT
from parlour_desktop.ui.look.theme import GAP, colours

_LINES = [(piece, line) for piece in Code for line in piece.value.splitlines()]
_LONGEST = max((line for _, line in _LINES), key=len)
_SPACING = 1.45
_TRIAL_SIZE = 100


class Listing(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The code")
        self._lit: Collection[Code] = ()

    def highlight_code(self, pieces: Collection[Code]) -> None:
        self._lit = pieces
        self.setAccessibleDescription(" ".join(line.strip() for piece, line in _LINES if piece in pieces))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        with QPainter(self) as painter:
            painter.setFont(code_font(_TRIAL_SIZE, bold=True))
            widest = _TRIAL_SIZE * (self.width() - 2 * GAP) / painter.fontMetrics().horizontalAdvance(_LONGEST)
            size = int(min(widest, (self.height() - GAP) / len(_LINES) / _SPACING))
            area = QRectF(0, GAP, self.width(), round(size * _SPACING))
            painter.setPen(QColor(theme.text))
            for piece, line in _LINES:
                lit = piece in self._lit
                if lit:
                    painter.fillRect(area, QColor(theme.highlight))
                painter.setFont(code_font(size, bold=lit))
                painter.drawText(area.adjusted(GAP / 2, 0, 0, 0), LEFT, line)
                area.translate(0, area.height())
