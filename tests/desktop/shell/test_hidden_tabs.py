"""A user hides the tabs that they never use."""

from parlour_desktop.shell.games import GAMES
from support.bowling import BEGUN


def titles(user):
    bar = user.window.tab_bar
    return [bar.tabText(at) for at in range(bar.count()) if bar.isTabVisible(at)]


def test_a_hidden_tab_stays_hidden_on_the_next_start_until_it_is_ticked(start):
    user = start()
    user.menu("View", "Tabs in use", "Bowling")
    assert (titles(user)[0], user.window.game) == ("Cards", "cards")
    user.press("Ctrl+Q")
    user = start()
    assert titles(user)[0] == "Cards"
    user.menu("View", "Tabs in use", "Bowling")
    assert titles(user)[0] == "Bowling"


def test_a_hidden_tab_comes_up_for_a_file_of_its_own(user, window, tmp_path):
    user.menu("View", "Tabs in use", "Bowling")
    (path := tmp_path / "match.txt").write_text(BEGUN, "utf-8")
    user.open(path)
    assert (window.game, titles(user)[0]) == ("bowling", "Bowling")
    user.press("Ctrl+2")
    assert titles(user)[0] == "Cards"


def test_the_last_tab_cannot_be_hidden(user):
    for game in GAMES[1:]:
        user.menu("View", "Tabs in use", game.title())
    user.will("OK").menu("View", "Tabs in use", "Bowling")
    assert ("One tab must stay" in user.read[-1], titles(user)) == (True, ["Bowling"])
