"""Small widgets and layouts, made the same way everywhere."""

import re
from collections.abc import Callable, Iterable
from html import escape

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QFocusEvent, QPainter, QPaintEvent, QValidator
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDoubleSpinBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from parlour_core.errors import InputError, check_range
from parlour_core.text import NAME_LIMIT, quoted
from parlour_desktop.ui.entry import Entry
from parlour_desktop.ui.look.icons import set_icon
from parlour_desktop.ui.look.painting import draw_text, fixed_font, font
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.look.zoom import on_zoom, zoom, zoomed

STRETCH = None
_CROWDED_ZOOM = 150
_WHOLE_NUMBER = re.compile(r"-?(\d{1,30}|\d{1,3}([,\s]\d{3}){1,9})")

Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""Something to lay out, alone or with its share of the spare room. None is empty room."""


def row(*items: Item, margin: int = 0, gap: int = GAP) -> QBoxLayout:
    return _fill_layout(QHBoxLayout(), items, margin, gap)


def column(*items: Item, margin: int = 0, gap: int = GAP) -> QBoxLayout:
    return _fill_layout(QVBoxLayout(), items, margin, gap)


def _fill_layout(layout: QBoxLayout, items: Iterable[Item], margin: int, gap: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for item in items:
        part, share = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, share)
        else:
            layout.addWidget(part, share)
    return layout


def framed(layout: QLayout, style: str = "panel") -> QFrame:
    frame = QFrame()
    frame.setObjectName(style)
    frame.setLayout(layout)
    return frame


def label(text: str = "", style: str = "", *, scale: float = 1, bold: bool = False, wrap: bool = False) -> QLabel:
    """A label that shows its text as it is. Qt's own would take <b> in a name for markup."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setObjectName(style)
    made.setFont(font(scale, bold=bold))
    made.setWordWrap(wrap)
    return made


def restyle(widget: QWidget, style: str | None = None) -> None:
    if style is not None:
        widget.setObjectName(style)
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def tooltip(text: str) -> str:
    """Users' text made safe for a tooltip, which has no plain-text mode."""
    return text and f"<p style='white-space: pre-wrap'>{escape(text)}</p>"


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


class ShortLabel(QLabel):
    """One line of users' text, which gives way rather than widen the window."""

    def __init__(self, style: str = "", *, scale: float = 1, bold: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setObjectName(style)
        self.setFont(font(scale, bold=bold))

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            colour = self.palette().color(self.foregroundRole()).name()
            draw_text(painter, QRectF(self.rect().adjusted(0, 0, 1, 0)), self.text(), colour, self.alignment())


def set_primary(button: QPushButton, primary: bool) -> None:
    if button.property("primary") != primary:
        button.setProperty("primary", primary)
        restyle(button)
        if name := button.property("icon_name"):
            set_icon(button, name)


def button(action: QAction, text: str = "", *, primary: bool = False) -> QPushButton:
    """A button that does what an action does, and is enabled with it."""
    made = QPushButton(text or action.text().replace("&", ""))
    made.setAutoDefault(False)
    made.setProperty("primary", primary)
    made.setToolTip(action.toolTip())
    made.setEnabled(action.isEnabled())
    if name := action.property("icon_name"):
        set_icon(made, name)
    made.clicked.connect(action.trigger)
    action.enabledChanged.connect(made.setEnabled)
    return made


def button_hidden_at_high_zoom(action: QAction, parent: QWidget) -> QPushButton:
    """A button for a command that a menu has too. It makes way when the window is zoomed far in."""
    made = button(action)
    made.setParent(parent)
    on_zoom(made, lambda: made.setHidden(zoom() > _CROWDED_ZOOM))
    return made


def tool_button(action: QAction, *, text: bool = False) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    on_zoom(made, lambda: made.setIconSize(QSize(zoomed(18), zoomed(18))))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


def name_box(name: str, text: str = "") -> QLineEdit:
    made = QLineEdit(text)
    made.setAccessibleName(name)
    made.setMaxLength(NAME_LIMIT + 1)  # one too many, so that a long name is refused and not cut short
    return made


def text_box(name: str, text: str = "", *, fixed_pitch: bool = False) -> QPlainTextEdit:
    made = QPlainTextEdit(text)
    made.setAccessibleName(name)
    made.setTabChangesFocus(True)
    if fixed_pitch:
        made.setFont(fixed_font())
    return made


def choice_box(name: str, choices: Iterable[str] = (), current: int = 0) -> QComboBox:
    made = QComboBox()
    made.setAccessibleName(name)
    made.addItems(list(choices))
    made.setCurrentIndex(current)
    return made


class NumberBox(QDoubleSpinBox):
    """A whole number. Seeds do not fit QSpinBox's 31 bits.

    Qt would drop a key that leads out of range, and so make 25 of 250. Here any text can be typed, and then refused.
    """

    def __init__(self, name: str, lowest: int, highest: int, number: int = 0) -> None:
        super().__init__()
        self._take: Callable[[int], object] = lambda _: None
        self.setAccessibleName(name)
        self.setDecimals(0)
        self.setRange(lowest, highest)
        self.setValue(number)
        self.setKeyboardTracking(False)
        self._entry = Entry(self, self.lineEdit(), self._commit_number, lambda: self.setValue(self.value()))

    @property
    def number(self) -> int:
        """What the box shows. Raises InputError if that is no number in its range."""
        if not self.lineEdit().isModified():
            return round(self.value())
        text = self.cleanText()
        if not _WHOLE_NUMBER.fullmatch(text):
            raise InputError(f"{quoted(text)} is not a whole number" if text else "This needs a number")
        number = int(re.sub(r"[,\s]", "", text))
        check_range(self.accessibleName(), number, round(self.minimum()), round(self.maximum()))
        return number

    def on_entry(self, take: Callable[[int], object]) -> None:
        """Have `take` called with each number that the user types or steps to. It may raise InputError."""
        self._take = take

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return QValidator.State.Intermediate, text, position

    def stepBy(self, steps: int) -> None:
        if self._entry.finish():
            self._set_text_as_typed(str(round(max(self.minimum(), min(self.value() + steps, self.maximum())))))
            if self._entry.finish():
                self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        untaken = self.lineEdit().text() if self.lineEdit().isModified() else None
        super().focusOutEvent(event)
        if untaken is not None:
            self._set_text_as_typed(untaken)

    def _set_text_as_typed(self, text: str) -> None:
        self.lineEdit().setText(text)
        self.lineEdit().setModified(True)

    def _commit_number(self) -> None:
        number = self.number
        if number != self.value():
            self._take(number)
        self.setValue(number)
