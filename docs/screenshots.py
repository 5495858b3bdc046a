"""Remakes the manual's pictures, or those that are named, by using the window as a user would. It needs no display."""

import os
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTreeWidget, QWidget

from parlour_core.league.storage.leaguefile import write_league
from parlour_desktop.shell.window import MainWindow
from parlour_desktop.ui.theme import QT_ARGUMENTS

DOCS = Path(__file__).parent
sys.path.append(str(DOCS.parent / "tests"))

from support.leaguetab import turn_to  # noqa: E402
from support.user import User  # noqa: E402

SIZE = (1024, 640)


class Photographer(User):
    """A user of a new window, with a folder for any files that the picture needs."""

    def __init__(self, folder: Path, name: str) -> None:
        window = MainWindow(folder)
        window.resize(*SIZE)
        window.show()
        super().__init__(window)
        self.folder, self._path = folder, DOCS / "manual/pictures" / f"{name}.png"
        self.settle()

    def take_picture(self, of: QWidget | None = None) -> None:
        """Of the window or the dialog in front, without the paths of this computer."""
        self.window.message.clear()
        QTest.qWait(500)
        picture = (of or self.front).grab()
        with QPainter(picture) as painter:
            painter.setPen(Qt.GlobalColor.darkGray)
            painter.drawRect(picture.rect().adjusted(0, 0, -1, -1))
        if not picture.save(str(self._path), quality=0):
            raise SystemExit(f"Could not write {self._path}")


SCENES: dict[str, Callable[[Photographer], None]] = {}


def scene(take: Callable[[Photographer], None]) -> None:
    """Declares a picture, which has the function's name."""
    SCENES[take.__name__.replace("_", "-")] = take


@scene
def window(user: Photographer) -> None:
    user.press("Ctrl+2")
    user.click("Next turn", times=2)
    user.take_picture()


@scene
def bowling(user: Photographer) -> None:
    user.click("Next turn", times=69)
    user.take_picture()


@scene
def cards(user: Photographer) -> None:
    user.press("Ctrl+2", "Ctrl+T", *["PgDown"] * 5)
    user.take_picture()


@scene
def mapmakers(user: Photographer) -> None:
    user.menu("View", "Dark theme")
    user.press("Ctrl+3")
    user.click("Next turn", times=45)
    user.take_picture()


@scene
def experiment(user: Photographer) -> None:
    user.press("Ctrl+3")
    user.menu("Game", "Experiment")
    user.click("Run")
    user.wait_until(user.button("Run").isEnabled)
    user.take_picture()


@scene
def league(user: Photographer) -> None:
    user.press("Ctrl+4")
    turn_to(user, "Standings")
    user.take_picture()


@scene
def compare(user: Photographer) -> None:
    def tick_the_first_week(_: QWidget) -> None:
        user.find("Differences", QTreeWidget).topLevelItem(0).setCheckState(0, Qt.CheckState.Checked)
        user.take_picture()
        user.click("Cancel")

    user.press("Ctrl+4")
    tab, path = user.window.tab, user.folder / "last week.league"
    path.write_text(write_league(replace(tab.document.value, centre="Riverside Bowl")), "utf-8")
    for week, pins in ((2, 17), (5, 203)):
        tab.scores.go_to(week, 0)
        user.click_cell(tab.scores.sides[0], 0, 4)
        user.type(f"{pins}\n")
    user.will([path], tick_the_first_week).menu("League", "Compare")


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = QApplication(QT_ARGUMENTS)
    app.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    for name in sys.argv[1:] or SCENES:
        with TemporaryDirectory() as folder:
            user = Photographer(Path(folder), name)
            SCENES[name](user)
            user.leave()
            for tab in user.window.tabs.values():
                tab.stop()
            user.window.hide()


if __name__ == "__main__":
    main()
