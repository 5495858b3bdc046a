"""A panel whose contents scroll."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from parlour_desktop.ui.theme import GAP
from parlour_desktop.ui.widgets import STRETCH, column, framed

_LAID_OUT_MS = 50


class ScrollingPanel(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.contents = column(gap=0)
        paper = framed(column(self.contents, STRETCH, margin=GAP + GAP // 2), "")
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setWidget(paper)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setStyleSheet("QScrollArea, QScrollArea > QWidget > QFrame { background: transparent; }")
        self.setLayout(column(self._scroller, margin=GAP // 2))

    def reveal(self, widget: QWidget) -> None:
        """Scroll to a widget, once it has found its place."""
        QTimer.singleShot(_LAID_OUT_MS, widget, lambda: self._scroller.ensureWidgetVisible(widget, 0, 3 * GAP))
