"""Finding one's way about the League tab."""

from PySide6.QtWidgets import QComboBox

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
    user.open(path)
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
