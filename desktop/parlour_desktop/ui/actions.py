"""Commands for menus and buttons."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from parlour_desktop.ui.dialogs import explaining_errors
from parlour_desktop.ui.entry import finish_typing
from parlour_desktop.ui.look.icons import set_icon
from parlour_desktop.ui.requests import carry_out

Keys = str | QKeySequence.StandardKey


def action(owner: QWidget, text: str, run: Callable[[], object], keys: Keys = "", icon: str = "") -> QAction:
    """An action that first takes in what is being typed, and whose input errors are shown to the user."""

    def triggered() -> None:
        with explaining_errors(owner):
            finish_typing(owner)
            run()

    made = QAction(text, owner)
    made.triggered.connect(lambda: carry_out(owner, triggered))
    if isinstance(keys, str):
        made.setShortcut(QKeySequence(keys))
    else:
        made.setShortcuts(keys)
    plain = text.replace("&", "").rstrip("…")
    shown = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    made.setIconText(plain)
    made.setToolTip(f"{plain} ({shown})" if shown else plain)
    if icon:
        set_icon(made, icon)
    return made
