"""Running text with small fields in it, which wraps as a paragraph does."""

import re
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSizePolicy, QWidget

from parlour_desktop.ui.look.painting import LEFT
from parlour_desktop.ui.look.theme import colours
from parlour_desktop.ui.look.zoom import zoomed

Piece = str | QWidget

_FIELD_STYLE = """
QLineEdit, QComboBox { min-height: 0; }
QLineEdit { border: 1px solid palette(placeholder-text); border-radius: 3px; }
QLineEdit:focus { border: 2px solid palette(highlight); }
"""


class Blank(QLineEdit):
    """A box to type in within a sentence, as wide as its text."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.textChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        width = max(map(self.fontMetrics().horizontalAdvance, (self.text(), "000")))
        return QSize(width + zoomed(18), super().sizeHint().height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The first click selects all, so that what is typed next replaces it."""
        if self.isModified() or self.hasSelectedText():
            super().mousePressEvent(event)
        else:
            self.selectAll()


class WordChoice(QComboBox):
    """A list to choose from within a sentence, as wide as the words chosen."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.currentTextChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self.currentText()) + zoomed(40), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(zoomed(80), super().minimumSizeHint().height())

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + zoomed(24))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the page must not change a rule


class Prose(QWidget):
    clicked = Signal()
    """On the words."""

    def __init__(self) -> None:
        super().__init__()
        self._words: list[list[Piece]] = []
        """A line never breaks inside one of these, so a full stop stays with its field."""
        self._muted = False
        self.setStyleSheet(_FIELD_STYLE)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_pieces(self, pieces: Sequence[Piece], *, muted: bool) -> None:
        """Show words and fields as one sentence. The fields among the pieces must be this widget's children."""
        self._words, self._muted = [[]], muted
        for piece in pieces:
            first, *others = re.split(" (?!%)", piece) if isinstance(piece, str) else [piece]
            self._words[-1].append(first)
            self._words += ([other] for other in others)
        self._rearrange()

    def heightForWidth(self, width: int) -> int:
        return max((area.bottom() + 1 for _, area in self._piece_rectangles(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(zoomed(200), self._line_height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._rearrange()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_fields()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        words = (area for piece, area in self._piece_rectangles(self.width()) if isinstance(piece, str))
        if event.button() == Qt.MouseButton.LeftButton and any(x.contains(event.position().toPoint()) for x in words):
            self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(colours().muted if self._muted else colours().text))
            for piece, area in self._piece_rectangles(self.width()):
                if isinstance(piece, str):
                    painter.drawText(area, LEFT | Qt.TextFlag.TextDontClip, piece)

    def _rearrange(self) -> None:
        self._place_fields()
        self.updateGeometry()
        self.update()

    def _place_fields(self) -> None:
        for piece, area in self._piece_rectangles(self.width()):
            if isinstance(piece, QWidget):
                piece.setGeometry(area.adjusted(0, 1, 0, -1))

    def _line_height(self) -> int:
        return self.fontMetrics().height() + zoomed(12)

    def _piece_rectangles(self, width: int) -> Iterator[tuple[Piece, QRect]]:
        measure, height = self.fontMetrics().horizontalAdvance, self._line_height()
        left = top = 0
        for word in self._words:
            widths = [measure(x) if isinstance(x, str) else min(x.sizeHint().width(), width) for x in word]
            if left and left + sum(widths) > width:
                left, top = 0, top + height
            for piece, own in zip(word, widths, strict=True):
                yield piece, QRect(left, top, own, height)
                left += own
            left += measure(" ")
