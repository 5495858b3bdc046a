"""What floats beside a field or a cell, such as the reason for a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QAbstractItemView, QLabel, QWidget

from parlour_core.errors import InputError
from parlour_desktop.ui.look.zoom import zoomed

_WIDEST = 380
_MARGIN = 3
_MOVES = (QEvent.Type.Move, QEvent.Type.Resize)
_NEXT_STEPS = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.FocusOut)


def place_beside(floating: QWidget, anchor: QWidget, size: QSize) -> None:
    """Put a note below the anchor or its current cell, or else above. A popup would take keys and clicks."""
    window, area = anchor.window(), anchor.rect()
    if isinstance(anchor, QAbstractItemView) and anchor.currentIndex().isValid():
        area = anchor.visualRect(anchor.currentIndex()).translated(anchor.viewport().pos())
    area.moveTopLeft(anchor.mapTo(window, area.topLeft()))
    below = area.bottom() + _MARGIN
    top = below if below + size.height() <= window.height() else area.top() - _MARGIN - size.height()
    left = min(area.left(), window.width() - size.width() - _MARGIN)
    floating.setGeometry(QRect(QPoint(max(0, left), max(0, top)), size))
    floating.raise_()


def sentence(cause: str) -> str:
    return f"{cause[:1].upper()}{cause[1:].removesuffix('.')}."


class Refusal(QLabel):
    """The reason for a refusal. It stays until dismissed or, unless it is `lasting`, until the next key or click."""

    def __init__(self, anchor: QWidget, text: str, *, lasting: bool = False) -> None:
        for earlier in anchor.window().findChildren(Refusal, options=Qt.FindChildOption.FindDirectChildrenOnly):
            earlier.hide()
        super().__init__(f"⚠ {text}", anchor.window())
        self._anchor, self._lasting = anchor, lasting
        self.setObjectName("refusal")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.ensurePolished()
        self._width = min(self.sizeHint().width(), zoomed(_WIDEST), anchor.window().width() - 2 * _MARGIN)
        self.setWordWrap(True)
        watched: QWidget | None = anchor
        while watched is not None:
            watched.installEventFilter(self)
            watched = None if watched.isWindow() else watched.parentWidget()
        self._place()
        self.show()
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(anchor, text))

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        if not visible:
            self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.isHidden():
            return False
        if event.type() in _MOVES:
            self._place()
        elif watched is self._anchor and (
            event.type() == QEvent.Type.Hide or (event.type() in _NEXT_STEPS and not self._lasting)
        ):
            self.hide()
        return False

    def _place(self) -> None:
        place_beside(self, self._anchor, QSize(self._width, self.heightForWidth(self._width)))


def visible_refusal_in(window: QWidget) -> Refusal | None:
    shown = window.findChildren(Refusal, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return next((each for each in shown if not each.isHidden()), None)


def refuse_beside(widget: QWidget, cause: str) -> None:
    """Show why a choice or a key press was refused, where that leaves no text to mend."""
    Refusal(widget, sentence(cause))


@contextmanager
def refusing_beside(widget: QWidget) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        refuse_beside(widget, error.cause)
