"""A panel whose contents scroll."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.widgets import STRETCH, column, framed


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
        self._revealed: QWidget | None = None
        self._scroller.verticalScrollBar().rangeChanged.connect(
            self._keep_revealed_in_view, Qt.ConnectionType.QueuedConnection
        )
        self.setLayout(column(self._scroller, margin=GAP // 2))

    def reveal(self, widget: QWidget) -> None:
        """Scroll to a widget that has the focus, and follow it while the contents find their places."""
        self._revealed = widget
        self._keep_revealed_in_view()

    def _keep_revealed_in_view(self) -> None:
        if self._revealed and self._revealed.isAncestorOf(self.window().focusWidget()):
            self._scroller.ensureWidgetVisible(self._revealed, 0, 3 * GAP)
