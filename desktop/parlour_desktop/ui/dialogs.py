"""Messages, questions and forms."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from html import escape
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLabel, QLayout, QPushButton, QWidget

from parlour_core.errors import Cancelled, InputError, SaveError
from parlour_desktop.ui.look.painting import fixed_font
from parlour_desktop.ui.look.theme import GAP, colours
from parlour_desktop.ui.look.zoom import zoomed
from parlour_desktop.ui.requests import busy
from parlour_desktop.ui.widgets import Item, column, framed, label, set_primary

T = TypeVar("T")

CANCEL = "Cancel"
FRAME = QSize(16, 48)
"""Room for a window's title bar and borders, whose size is known only once it shows."""
_CONTEXT = 30
_FIELD_HEIGHT = 28


class Dialog(QDialog):
    def __init__(self, parent: QWidget | None, heading: str, *items: Item) -> None:
        super().__init__(parent)
        self.setWindowTitle(heading)
        self.buttons = QDialogButtonBox()
        self.body = column(
            label(heading, scale=1.2, bold=True, wrap=True), *items, self.buttons, margin=2 * GAP, gap=12
        )
        self.setLayout(self.body)

    def add_button(self, text: str, run: Callable[[], object], *, primary: bool = False) -> QPushButton:
        roles = QDialogButtonBox.ButtonRole
        role = roles.AcceptRole if primary else roles.RejectRole if run == self.reject else roles.ActionRole
        made = self.buttons.addButton(text, role)
        made.setDefault(primary)
        if role == roles.RejectRole:
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that a refused entry cannot stand in its way
        set_primary(made, primary)
        made.clicked.connect(lambda: run())
        return made

    def run(self, width: int = 460, height: int = 0) -> int:
        room = self.screen().availableSize() - FRAME
        width = min(zoomed(width), room.width())
        self.resize(width, min(max(zoomed(height), self.body.totalHeightForWidth(width)), room.height()))
        try:
            with busy():
                return self.exec()
        finally:
            self.deleteLater()


def ask(parent: QWidget | None, heading: str, text: str, *answers: str, extra: Item = None) -> str:
    """The answer chosen, or CANCEL on Escape. The first answer is the default."""
    dialog = Dialog(parent, heading, label(text, wrap=True), *([] if extra is None else [extra]))
    for number, answer in enumerate(answers, 1):
        run = dialog.reject if answer == CANCEL else partial(dialog.done, number)
        made = dialog.add_button(answer, run, primary=number == 1)
        if number == 1:
            made.setFocus()
    return (CANCEL, *answers)[dialog.run()]


def tell(parent: QWidget | None, heading: str, text: str, extra: Item = None) -> None:
    ask(parent, heading, text, "OK", extra=extra)


@contextmanager
def explaining_errors(parent: QWidget) -> Iterator[None]:
    try:
        yield
    except Cancelled:
        pass
    except InputError as error:
        verb = "was not saved" if isinstance(error, SaveError) else "cannot be used"
        heading = f"{error.file.name or error.file} {verb}" if error.file else "That cannot be done"
        details = [framed(column(_offending_line_label(error), margin=GAP))] if error.text else []
        if place := ", ".join(filter(None, [str(error.file or ""), _line_and_column_text(error)])):
            details.append(framed(column(label(place, "muted", wrap=True)), ""))
        tell(parent, heading, f"{error.cause}.", column(*details))


def _line_and_column_text(error: InputError) -> str:
    return ", ".join(f"{name} {at}" for name, at in (("line", error.line), ("column", error.column)) if at)


def _offending_line_label(error: InputError) -> QLabel:
    """The offending line, with a mark on and under the place."""
    text, at = (error.text or "").replace("\t", " "), (error.column or 1) - 1
    start = max(0, min(at - _CONTEXT, len(text) - 2 * _CONTEXT))
    before = ("…" if start else "") + text[start:at]
    after = text[at + 1 : start + 2 * _CONTEXT] + ("…" if len(text) > start + 2 * _CONTEXT else "")
    marked, pointer = escape(text[at : at + 1]), ""
    if error.column:
        marked = f"<span style='background-color: {colours().highlight}'>{marked}</span>"
        pointer = f"<br><b style='color: {colours().danger}'>{' ' * len(before)}^</b>"
    made = QLabel(f"<p style='white-space: pre'>{escape(before)}{marked}{escape(after)}{pointer}</p>")
    made.setTextFormat(Qt.TextFormat.RichText)
    made.setFont(fixed_font())
    return made


def form(*fields: QWidget) -> QFormLayout:
    """Fields, each labelled with its accessible name."""
    layout = QFormLayout()
    layout.setSpacing(GAP)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for field in fields:
        title = label(field.accessibleName())
        title.setMinimumHeight(zoomed(_FIELD_HEIGHT))
        layout.addRow(title, field)
    return layout


def ask_for(parent: QWidget, heading: str, fields: QLayout, verb: str, result: Callable[[], T], width: int = 460) -> T:
    """Show fields until `result` accepts them, so that a mistake loses nothing typed. Raises Cancelled."""
    problem = label("", "danger", wrap=True)
    problem.hide()
    dialog = Dialog(parent, heading, (fields, 1), problem)
    results: list[T] = []

    def finish() -> None:
        try:
            results.append(result())
        except InputError as error:
            problem.setText(": ".join(filter(None, [_line_and_column_text(error).capitalize(), f"{error.cause}."])))
            problem.show()
            dialog.resize(dialog.width(), max(dialog.height(), dialog.body.totalHeightForWidth(dialog.width())))
        else:
            dialog.accept()

    dialog.add_button(verb, finish, primary=True)
    dialog.add_button(CANCEL, dialog.reject)
    dialog.focusNextChild()
    if not dialog.run(width):
        raise Cancelled
    return results[0]
