"""Starting up: all the wiring."""

import gc
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from parlour_core import __version__
from parlour_core.home import home_folder
from parlour_desktop.shell.crashes import crash_handler
from parlour_desktop.shell.window import MainWindow
from parlour_desktop.ui.look.icons import app_icon
from parlour_desktop.ui.look.theme import QT_ARGUMENTS
from parlour_desktop.ui.requests import when_free

_PLACING_MS = 100
_GATHERING_MS = 200


class Application(QApplication):
    """Passes on the files that macOS sends as events, at any time, rather than name on the command line."""

    files_sent = Signal(list)

    def __init__(self) -> None:
        self._sent: list[Path] = []
        super().__init__(QT_ARGUMENTS)
        self._gathering = QTimer(self, singleShot=True, interval=_GATHERING_MS)
        self._gathering.timeout.connect(self._emit_gathered_files)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._sent.append(Path(event.file()))
            self._gathering.start()
            return True
        return super().event(event)

    def _emit_gathered_files(self) -> None:
        paths, self._sent = self._sent, []
        self.files_sent.emit(paths)


def _start_once_placed(window: MainWindow, paths: list[Path]) -> None:
    """Start once the window manager has placed the window, on which dialogs are centred. Keys wait meanwhile."""
    loop = QEventLoop()
    QTimer.singleShot(_PLACING_MS, loop.quit)
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    window.start(paths)


def run(arguments: list[str]) -> int:
    app = Application()
    app.setApplicationName("Parlour")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("parlour")
    app.setWindowIcon(app_icon())
    # Python would hold Ctrl+C back until Qt next called it. Unsaved edits are already kept for recovery.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    home = home_folder()
    sys.excepthook = crash_handler(home / "parlour.log")
    window = MainWindow(home)
    window.show()
    gc.freeze()
    gc.enable()
    app.files_sent.connect(window.ask_to_open)
    when_free(window, partial(_start_once_placed, window, [Path(each).absolute() for each in arguments[1:]]))
    return app.exec()
