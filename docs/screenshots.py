"""Remakes the manual's pictures, or those that are named, by using the window as a user would. It needs no display."""

import os
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QTreeWidget, QWidget

from parlour_core.league.storage.leaguefile import write_league
from parlour_desktop.shell.window import MainWindow
from parlour_desktop.ui.look.theme import QT_ARGUMENTS

DOCS = Path(__file__).parent
sys.path.append(str(DOCS.parent / "tests"))

from support.checking_user import drop, finish  # noqa: E402
from support.leaguetab import turn_to  # noqa: E402
from support.programs import write_zip  # noqa: E402
from support.user import User, words_in  # noqa: E402

SIZE = (1024, 640)
SAMPLES = DOCS.parent / "resources/parlour_resources/samples"
SHEET = """\
Wk,Team,Opp,Name,Book,Hdcp,Gm1,Gm2,Gm3,Total
1,Early Birds,Night Owls,Ada,170,32,180,160,200,540
1,Early Birds,Night Owls,Cal,131,63,120,140,135,395
1,Early Birds,Night Owls,Eve,188,17,190,175,201,566
1,Night Owls,Early Birds,Ben,150,48,150,140,160,450
1,Night Owls,Early Birds,Dot,112,78,101,152,118,344
1,Night Owls,Early Birds,Fay,163,37,170,158,149,477
"""


def with_few_colours(picture: QImage) -> QImage:
    """The picture in 256 colours at most, which takes a third of the room."""
    picture = picture.convertToFormat(QImage.Format.Format_RGB32)
    commonest = [colour for colour, _ in Counter(memoryview(picture.constBits()).cast("I")).most_common()]
    # The commonest are nearly all greys, so the rest of the palette goes to one colour of each shade.
    shades: dict[int, int] = {}
    for colour in commonest:
        shades.setdefault(colour & 0xE0E0E0, colour)
    palette = list(dict.fromkeys([*commonest[:64], *shades.values()]))[:256]
    return picture.convertToFormat(QImage.Format.Format_Indexed8, palette)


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
        for field in self.front.findChildren(QLineEdit):
            if Path(field.text()).is_absolute():
                field.setText(Path(field.text()).name)
        QTest.qWait(500)
        picture = (of or self.front).grab()
        with QPainter(picture) as painter:
            painter.setPen(Qt.GlobalColor.darkGray)
            painter.drawRect(picture.rect().adjusted(0, 0, -1, -1))
        if not with_few_colours(picture.toImage()).save(str(self._path), quality=0):
            raise SystemExit(f"Could not write {self._path}")

    def picture_and(self, button: str) -> Callable[[QWidget], None]:
        """An answer to a dialog, which takes its picture and then clicks the button."""

        def answer(dialog: QWidget) -> None:
            dialog.resize(*SIZE)
            self.take_picture()
            self.click(button)

        return answer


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


def picture_of_league_page(user: Photographer, title: str) -> None:
    user.press("Ctrl+4")
    turn_to(user, title)
    user.take_picture()


@scene
def league(user: Photographer) -> None:
    picture_of_league_page(user, "Standings")


@scene
def league_night(user: Photographer) -> None:
    user.press("Ctrl+4")
    turn_to(user, "Scores").take_focus()
    user.type("172\n165\n190\n148\n201\n157\na\na\na\n133\n")
    user.take_picture()


@scene
def league_teams(user: Photographer) -> None:
    picture_of_league_page(user, "Teams")


@scene
def league_schedule(user: Photographer) -> None:
    picture_of_league_page(user, "Schedule")


@scene
def league_rules(user: Photographer) -> None:
    picture_of_league_page(user, "Rules")


@scene
def league_money(user: Photographer) -> None:
    picture_of_league_page(user, "Money")


@scene
def league_reports(user: Photographer) -> None:
    user.press("Ctrl+4")
    turn_to(user, "Standings")
    user.will(user.picture_and("Close")).click("Print the standings sheet…")


@scene
def league_groups(user: Photographer) -> None:
    def choose_a_group(_: QWidget) -> None:
        user.click("A group: friends who keep their scores, or a one-day event")
        user.type("Friday friends")
        user.click("Create")

    user.press("Ctrl+4")
    user.will(choose_a_group).press("Ctrl+N")
    for row in ("Ada 142 167 155", "Ben 118 131 109", "Cal 176 158 191", "Dot 97 124", "Eve 150 139 162"):
        user.type(row.replace(" ", "\n") + "\n")
    user.take_picture()


@scene
def league_sheets(user: Photographer) -> None:
    sheet = user.folder / "Tuesday trios.csv"
    sheet.write_text(SHEET, "utf-8")
    user.open(sheet, then=[user.picture_and("Cancel")])


def check_the_faulty_sample(user: Photographer) -> None:
    user.press("Ctrl+5")
    user.click("Try a faulty sample")
    finish(user)


@scene
def programs(user: Photographer) -> None:
    check_the_faulty_sample(user)
    user.take_picture()


@scene
def checking(user: Photographer) -> None:
    check_the_faulty_sample(user)
    user.find("Faults").setFocus()
    user.press("End")
    user.take_picture()


@scene
def exercises(user: Photographer) -> None:
    user.press("Ctrl+5")
    user.menu("Programs", "Write an exercise")
    user.menu("File", "Open sample")
    user.wait_until(lambda: "is ready" in words_in(user.window))
    user.take_picture()


@scene
def marking(user: Photographer) -> None:
    right, faulty = (
        {path.name: path.read_text("utf-8") for path in (SAMPLES / folder).iterdir()}
        for folder in ("exercise/solution", "exercise-faulty")
    )
    broken = {**right, "main.cpp": right["main.cpp"].replace(";", "", 1)}
    wordy = {**right, "main.cpp": right["main.cpp"].replace("Took the", "TOOK THE")}
    work = {"Ada": faulty, "Ben": right, "Cal": broken, "Dot": wordy}
    files = {f"{student}/{name}": text for student, own in work.items() for name, text in own.items()}
    check_the_faulty_sample(user)  # so that the sample exercise is among those offered
    user.will("Sample: a stack of plates", "Mark")
    drop(user, write_zip(user.folder / "submissions.zip", files))
    user.wait_until(lambda: "median" in words_in(user.window))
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
    os.environ["LC_ALL"] = "en_US.UTF-8"  # for the dates and the currency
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
