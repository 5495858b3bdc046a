"""Remakes the pictures in docs/screenshots from the bundled samples. It needs no display."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from parlour_desktop.shell.window import MainWindow
from parlour_desktop.ui.theme import QT_ARGUMENTS

FOLDER = Path(__file__).with_suffix("")
SCENES = {"bowling": ("light", 69), "cards": ("light", 3), "mapmakers": ("dark", 45), "league": ("light", None)}


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = QApplication(QT_ARGUMENTS)
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as home:
        window = MainWindow(Path(home))
        window.resize(1200, 720)
        window.show()
        for game, (theme, turn) in SCENES.items():
            window.set_theme(theme)
            tab = window.show_tab(game)
            if turn:
                tab.transport.jump(turn)
            QTest.qWait(500)
            if not window.grab().save(str(FOLDER / f"{game}.png")):
                raise SystemExit(f"Could not write to {FOLDER}")
        window.close()
    app.quit()


if __name__ == "__main__":
    main()
