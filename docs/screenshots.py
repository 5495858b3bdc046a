"""Remakes the pictures in docs/screenshots from the bundled samples. It needs no display."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from parlour_desktop.shell.window import MainWindow
from parlour_desktop.ui.theme import QT_ARGUMENTS

FOLDER = Path(__file__).with_suffix("")


def save(window: MainWindow, name: str) -> None:
    QTest.qWait(500)
    if not window.grab().save(str(FOLDER / f"{name}.png")):
        raise SystemExit(f"Could not write to {FOLDER}")


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = QApplication(QT_ARGUMENTS)
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as home:
        window = MainWindow(Path(home))
        window.resize(1200, 720)
        window.show()
        QTest.qWaitForWindowActive(window)

        window.show_tab("bowling").transport.jump(69)
        save(window, "bowling")

        window.show_tab("cards")
        QTest.keySequence(window, "Ctrl+T")
        for _ in range(5):
            QTest.keySequence(window, "PgDown")
        save(window, "cards")

        league = window.show_tab("league")
        league.pages.setCurrentWidget(league.standings)
        save(window, "league")

        window.appearance.set_theme("dark")
        window.show_tab("mapmakers").transport.jump(45)
        save(window, "mapmakers")
        window.close()
    app.quit()


if __name__ == "__main__":
    main()
