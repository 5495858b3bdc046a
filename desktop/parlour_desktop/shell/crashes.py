"""A fault in Parlour goes to a log and a dialog, and the work stays open."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from parlour_core import __version__
from parlour_desktop.ui.dialogs import tell


def crash_handler(log: Path) -> Callable[[type[BaseException], BaseException, TracebackType | None], None]:
    telling = False

    def show() -> None:
        nonlocal telling
        tell(
            QApplication.activeWindow(),
            "Something went wrong in Parlour",
            f"Your work is still open; it is a good moment to save it. The details are in {log}",
        )
        telling = False

    def handle(_kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
        import traceback

        nonlocal telling
        # A fault in painting comes again with every repaint, the dialog's included.
        if telling:
            return
        telling = True
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
                print(time.strftime("%Y-%m-%d %H:%M:%S"), "Parlour", __version__, file=file)
                traceback.print_exception(error, file=file)
        QTimer.singleShot(0, show)

    return handle
