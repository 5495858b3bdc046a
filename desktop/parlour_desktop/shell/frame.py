"""The header and the pages below it. Both give way, so that no zoom makes the window outgrow the screen."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QTabBar, QToolButton, QWidget

from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.look.zoom import on_zoom, zoomed
from parlour_desktop.ui.widgets import STRETCH, row


class Header(QFrame):
    """The tabs, and buttons that first lose their words and then go, as room runs out. The menus have them too."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("header")
        self.tab_bar = QTabBar()
        self.tab_bar.setAccessibleName("Games")
        self.tab_bar.setUsesScrollButtons(False)
        self.tab_bar.setElideMode(Qt.TextElideMode.ElideRight)
        self.tab_bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._styles: dict[QToolButton, Qt.ToolButtonStyle] = {}
        self._row = row(self.tab_bar, STRETCH, gap=2)
        self._row.setContentsMargins(GAP, 0, GAP, 0)
        self.setLayout(self._row)
        self.setMinimumWidth(1)
        on_zoom(self, self._resize_icons_for_zoom)

    def add_buttons(self, buttons: Sequence[QToolButton]) -> None:
        for button in buttons:
            self._styles[button] = button.toolButtonStyle()
            self._row.addWidget(button)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_buttons_to_width()

    def _resize_icons_for_zoom(self) -> None:
        self.tab_bar.setIconSize(QSize(zoomed(20), zoomed(20)))
        if self._styles:
            self._fit_buttons_to_width()

    def _fit_buttons_to_width(self) -> None:
        def fits() -> bool:
            return sum(each.sizeHint().width() + 2 for each in (self.tab_bar, *self._styles)) + 2 * GAP <= self.width()

        for button, style in self._styles.items():
            button.setToolButtonStyle(style)
        if not fits():
            for button in self._styles:
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        hidden = not fits()
        for button in self._styles:
            button.setHidden(hidden)


class _Stack(QWidget):
    """Unlike QStackedWidget, it needs only the room of the page that shows, and lays out no other."""

    def __init__(self) -> None:
        super().__init__()
        self.page: QWidget | None = None

    def minimumSizeHint(self) -> QSize:
        return self.page.minimumSizeHint() if self.page else QSize()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        elif event.type() == QEvent.Type.Resize and self.page:
            self.page.resize(self.size())
        return super().event(event)


class Pages(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self._stack = _Stack()
        self.setWidget(self._stack)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_page(self, page: QWidget) -> None:
        earlier, self._stack.page = self._stack.page, page
        if page is not earlier:
            if page.parentWidget() is not self._stack:
                page.setParent(self._stack)
            page.resize(self._stack.size())
            page.show()
            if earlier:
                # Otherwise the focus would pass to whatever comes next, which may take that for the user's choice.
                if (focus := self.window().focusWidget()) and earlier.isAncestorOf(focus):
                    focus.clearFocus()
                earlier.hide()
            self._stack.updateGeometry()
