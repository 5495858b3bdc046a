"""Starting up: all the wiring."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QStandardPaths, QTimer
from PySide6.QtWidgets import QApplication

from parlour_core import __version__
from parlour_desktop.shell.crashes import crash_handler
from parlour_desktop.shell.window import MainWindow
from parlour_desktop.ui.icons import app_icon
from parlour_desktop.ui.theme import QT_ARGUMENTS

_PLACING_MS = 100


def run(arguments: list[str]) -> int:
    app = QApplication(QT_ARGUMENTS)
    app.setApplicationName("Parlour")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("parlour")
    app.setWindowIcon(app_icon())
    # Python would hold Ctrl+C back until Qt next called it. Unsaved edits are already kept for recovery.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    standard = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    home = Path(os.environ.get("PARLOUR_HOME") or standard)
    sys.excepthook = crash_handler(home / "parlour.log")
    window = MainWindow(home)
    window.show()
    # A dialog is centred on the window, which the window manager has yet to place.
    QTimer.singleShot(_PLACING_MS, lambda: window.start([Path(each).absolute() for each in arguments[1:]]))
    return app.exec()
