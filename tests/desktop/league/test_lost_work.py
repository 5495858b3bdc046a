"""Ways in which a secretary's work was once lost, each with the keys that lost it."""

import time
from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer

from parlour_core.league.edits import roster
from parlour_core.league.model.people import Bowler
from parlour_core.league.storage.leaguefile import write_league
from parlour_desktop.documents import filing
from support.leaguetab import open_league, shown, start_a_league
from support.nights import level_league
from support.user import kill

NAME = 1


@pytest.fixture
def slow_reads(monkeypatch):
    """Long enough for the window to wait in an event loop, where timers fire."""
    read_file = filing.read_file

    def slowly(*arguments, **options):
        time.sleep(0.06)
        return read_file(*arguments, **options)

    monkeypatch.setattr(filing, "read_file", slowly)


@pytest.fixture
def leagues(tmp_path):
    paths = [tmp_path / f"{name}.league" for name in ("Monday", "Friday")]
    for path in paths:
        path.write_text(write_league(replace(level_league(), name=path.stem)), "utf-8")
    return paths


def typed(tab):
    """The first side's scores, in the order in which they are typed."""
    lines = tab.document.value.weeks[0].matches[0].sides[0].lines
    return [score and score.written for line in lines for score in line.scores]


@pytest.mark.parametrize("by_double_click", [False, True])
def test_restore_brings_back_a_night_typed_in_the_league_that_was_open_last(
    start, leagues, slow_reads, by_double_click
):
    start(leagues[0]).press("Ctrl+Q")
    user = start()
    user.hurry("171\n172\n")
    kill(user.window)
    user = start(*leagues[:by_double_click], answers=["Restore"])
    tab = user.window.tab
    assert (typed(tab), tab.document.paths, tab.document.modified) == ([171, 172], leagues[:1], True)
    assert len(user.read) == 1
    kill(user.window)
    assert typed(start(answers=["Restore"]).window.tab) == [171, 172]


def test_restored_work_is_not_replaced_by_another_league_that_was_double_clicked(start, leagues):
    user = start(leagues[0])
    user.hurry("171\n")
    kill(user.window)
    window = start(leagues[1], answers=["Restore"]).window
    assert (typed(window.tab), "then open Friday.league" in window.message.text()) == ([171], True)


def test_starting_on_a_league_shows_it_and_not_the_last_one(start, leagues, slow_reads):
    start(leagues[0]).press("Ctrl+Q")
    user = start(leagues[1])
    user.settle()
    assert (user.window.tab.document.value.name, user.window.tab.document.paths) == ("Friday", leagues[1:])


def test_a_file_sent_during_a_slow_read_waits_its_turn_and_then_stays(user, window, leagues, slow_reads):
    user.press("Ctrl+4")
    names = []
    window.tab.document.loaded.connect(lambda: names.append(window.tab.document.value.name))
    window.ask_to_open(leagues[:1])
    QTimer.singleShot(10, lambda: window.ask_to_open(leagues[1:]))
    user.wait_until(lambda: len(names) == 2)
    assert names == ["Monday", "Friday"]


@pytest.mark.parametrize("key", ["Escape", "Ctrl+Z"])
def test_giving_up_a_refused_score_keeps_those_that_wait_behind_it(user, tmp_path, key):
    tab = open_league(user, level_league(), tmp_path)
    user.hurry("1711\n172\n173\n")
    assert "Esc twice" in user.refusal
    user.press(key)
    assert "2 entries are still waiting" in user.refusal
    user.hurry("171\n")
    assert typed(tab) == [171, 172, 173]


@pytest.mark.parametrize(("answer", "scores"), [("Keep", [None, 172]), ("Drop", [])])
def test_a_second_esc_asks_before_it_drops_the_waiting_scores(user, tmp_path, answer, scores):
    tab = open_league(user, level_league(), tmp_path)
    user.hurry("1711\n172\n")
    user.will(answer).press("Escape", "Escape", "Return")
    assert ("172" in user.read[-1], typed(tab)) == (True, scores)


def test_the_score_typed_after_a_redo_goes_in_the_next_cell(user, tmp_path):
    tab = open_league(user, level_league(), tmp_path)
    user.hurry("171\n172\n")
    user.press("Ctrl+Z", "Ctrl+Z")
    for _ in range(2):
        user.menu("Edit", "Redo")
    user.hurry("173\n")
    assert typed(tab) == [171, 172, 173]


def test_enter_takes_the_only_bowler_whom_part_of_a_name_fits(user, tmp_path):
    league = roster.with_bowler(level_league(), Bowler(99, "Pekofira", entering=190))
    tab = open_league(user, league, tmp_path)
    user.click_cell(tab.scores.sides[0], 0, 0)
    user.hurry("Peko\n")
    assert (shown(tab.scores.sides[0])[0][:2], tab.document.value.bowlers) == (["Pekofira", "190"], league.bowlers)


def test_a_known_name_without_its_accent_is_asked_about(user, tmp_path):
    tab = open_league(user, roster.with_bowler(level_league(), Bowler(99, "Chloë")), tmp_path)
    user.click_cell(tab.scores.sides[0], 0, 0)
    user.hurry("chloe\n")
    assert ("may be Chloë" in user.refusal, tab.document.modified) == (True, False)


def test_the_notice_of_a_newcomer_outlasts_the_next_scores(user, tmp_path):
    scores = open_league(user, level_league(), tmp_path).scores
    user.click_cell(scores.sides[0], 0, 0)
    user.hurry("Quentin\n150\n151\n")
    assert (scores.notices.isVisible(), "Quentin is new" in scores.notices.words.text()) == (True, True)


@pytest.mark.parametrize("tabs", [2, 3, 6])
def test_tab_after_a_name_stays_in_the_table_so_that_a_space_presses_no_button(user, tabs):
    page = start_a_league(user).page
    user.click_cell(page.bowlers, 0, NAME)
    user.hurry("Ada" + "\t" * tabs)
    assert user.window.focusWidget() is page.bowlers
    user.press("Escape", "Tab")
    assert user.window.focusWidget() is not page.bowlers
