"""A secretary who types without looking, on the League tab's Scores page."""

import pytest
from PySide6.QtWidgets import QApplication


@pytest.fixture
def table(user):
    """The sample league's score table, which has the focus on its first score."""
    user.press("Ctrl+4")
    return QApplication.focusWidget()


def texts(table, *cells):
    return [table.model().index(*cell).data() for cell in cells]


def test_scores_typed_ahead_land_as_at_a_slow_pace(user, table):
    first = table.currentIndex()
    row, column = first.row(), first.column()
    user.hurry("151\n162\n173\n184\n")
    cells = (row, column), (row, column + 1), (row, column + 2), (row + 1, column)
    assert texts(table, *cells) == ["151", "162", "173", "184"]


def test_nothing_typed_after_a_refused_score_is_stored(user, window, table):
    user.hurry("1510\n162\n173\n")
    assert ('"1510" is not a score' in user.refusal, window.isWindowModified()) == (True, False)


def test_nothing_typed_in_a_handicap_is_stored(user, window, table):
    user.press("Left")
    user.hurry("151\n162\n")
    assert (bool(user.refusal), window.isWindowModified()) == (True, False)


def test_a_known_name_and_enter_leave_the_next_keys_for_the_score(user, table):
    first = table.currentIndex()
    row, column = first.row(), first.column()
    for name in ("Sally Spare", "Tim Tenpin", "Sally Spare"):
        user.click_cell(table, row, 0)
        user.type(f"{name}\n")
    user.type("145\n")
    assert texts(table, (row, 0), (row, column)) == ["Sally Spare", "145"]
