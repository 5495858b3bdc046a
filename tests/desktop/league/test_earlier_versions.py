"""The way back from a mistake that was saved, and a deputy's week."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTreeWidget

from parlour_core.league.storage.leaguefile import write_league
from support.leaguetab import open_league, shown
from support.nights import level_league, with_all_scores

FIRST_GAME = 3


def first_scores(tab, week):
    return tab.document.value.weeks[week - 1].matches[0].sides[0].lines[0].recorded


def type_and_save(user, tab, week, game, pins):
    tab.scores.go_to(week, 0)
    user.click_cell(tab.scores.sides[0], 0, FIRST_GAME + game)
    user.hurry(f"{pins}\n")
    user.press("Ctrl+S")


def tick_and_take(user, heading):
    def answer(_):
        tree = user.find("Differences", QTreeWidget)
        (item,) = tree.findItems(heading, Qt.MatchStartsWith)
        QTest.mouseClick(tree.viewport(), Qt.LeftButton, pos=tree.visualItemRect(item).center())
        user.press("Space")
        user.click("Take what is ticked")

    return answer


@pytest.fixture
def tab(user, tmp_path):
    """Week 1 was spoilt, and week 2 has been corrected since."""
    tab = open_league(user, level_league(bowled=2), tmp_path)
    type_and_save(user, tab, 1, 0, 15)
    type_and_save(user, tab, 2, 1, 222)
    return tab


def test_a_saved_mistake_is_found_and_taken_back_and_later_work_stays(user, tab):
    def choose_the_oldest(_):
        table = user.find("Earlier versions")
        newest, oldest = (row[1] for row in shown(table))
        assert ("150, 150, 150 → 150, 222, 150" in newest, oldest.startswith("Week 1")) == (True, True)
        user.press("Down", "Return")

    user.will(choose_the_oldest, tick_and_take(user, "Week 1")).menu("File", "Earlier versions")
    assert (first_scores(tab, 1), first_scores(tab, 2)) == ((150, 150, 150), (150, 222, 150))
    user.press("Ctrl+Z")
    assert (first_scores(tab, 1), tab.document.modified) == ((15, 150, 150), False)


def test_a_version_of_a_renamed_file_opens_as_a_copy(user, tab, tmp_path):
    moved = (tmp_path / "test.league").rename(tmp_path / "Monday.league")
    saved = moved.read_bytes()
    user.open(moved)
    user.will("Open as a copy").menu("File", "Earlier versions")
    assert (first_scores(tab, 1), first_scores(tab, 2)) == ((15, 150, 150), (150, 150, 150))
    assert (tab.document.paths, tab.document.modified, moved.read_bytes()) == ([], True, saved)


def test_a_league_that_was_never_saved_over_says_so(user, tmp_path):
    open_league(user, level_league(), tmp_path)
    user.will("OK").menu("File", "Earlier versions")
    assert "no earlier versions yet" in user.read[-1]


def test_a_deputys_week_is_taken_from_their_file(user, tab, tmp_path):
    path = tmp_path / "deputy.league"
    path.write_text(write_league(with_all_scores(level_league(bowled=2), 3, 0, "177")), "utf-8")
    user.will([path], tick_and_take(user, "Week 3")).menu("League", "Compare with another copy")
    assert [first_scores(tab, week) for week in (2, 3)] == [(150, 222, 150), (177, 177, 177)]
