"""Finding one's way about the League tab."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from parlour_core.league.storage.leaguefile import write_league


def turn_to(user, title):
    user.click_tab(user.window.tab.pages.tabBar(), title)
    return user.window.tab.page


def shown(view):
    model = view.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


def open_league(user, league, folder):
    path = folder / "test.league"
    path.write_text(write_league(league), "utf-8")
    user.window.ask_to_open([path])  # as a double click does
    user.settle()
    return user.window.tab


def choose(user, name, start):
    box = user.find(name, QComboBox)
    box.setFocus()
    wanted = next(at for at in range(box.count()) if box.itemText(at).startswith(start))
    steps = wanted - box.currentIndex()
    user.press(*["Down" if steps > 0 else "Up"] * abs(steps))


def start_a_league(user):
    """Eight teams of four, with 7 points and 90% of 220."""

    def fill(_):
        choose(user, "Point system", "7 points")
        choose(user, "Handicap", "90% of 220")
        user.click("Create")

    user.press("Ctrl+4")
    user.will(fill).press("Ctrl+N")
    return user.window.tab


def pick(user, button, text):
    """Choose from a button's menu, which waits in an event loop of its own."""

    def click():
        menu = QApplication.activePopupWidget()
        item = next(each for each in menu.actions() if each.text().startswith(text) and each.isVisible())
        QTest.mouseClick(menu, Qt.LeftButton, pos=menu.actionGeometry(item).center())

    QTimer.singleShot(0, click)
    user.click(button)


def saving_to(user, path):
    return lambda _: (user.click("Save as PDF…"), user.click("Close")), [path]
