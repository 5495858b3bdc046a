"""The frame that the league's pages share."""

import pytest
from hypothesis import HealthCheck, given, settings
from PySide6.QtWidgets import QApplication

from parlour_desktop.league.page import LeaguePage
from support import ROOT
from support.groups import games_of
from support.leaguetab import open_league, shown, turn_to
from support.nights import level_league
from support.seasons import random_leagues


def titles(tab):
    bar = tab.pages.tabBar()
    return [bar.tabText(at) for at in range(bar.count()) if bar.isTabVisible(at)]


def game_menu(tab):
    return [each.iconText() for each in tab.commands if each and each.isVisible()]


def test_a_pages_commands_apply_only_while_it_is_in_view(user, tmp_path):
    tab = open_league(user, level_league(), tmp_path)
    assert ("Absent tonight" in game_menu(tab), "Open a rules file" in game_menu(tab)) == (True, False)
    turn_to(user, "Rules")
    user.press("Ctrl+B")
    assert ("Absent tonight" in game_menu(tab), "Open a rules file" in game_menu(tab)) == (False, True)
    assert ("Import a score sheet" in game_menu(tab), tab.document.modified) == (True, False)


def test_a_page_stays_out_of_sight_until_the_league_uses_it(user, tmp_path, monkeypatch):
    monkeypatch.setattr(LeaguePage, "is_used", lambda page: page.title != "Schedule" or page.league.latest_week > 0)
    tab = open_league(user, level_league(rules="team_size = 1"), tmp_path)
    assert "Schedule" not in titles(tab)
    user.hurry("150\n" * 6)
    assert "Schedule" in titles(tab)


def test_the_match_in_view_may_leave_the_schedule_while_another_page_shows(user, tmp_path):
    tab = open_league(user, level_league(teams=4), tmp_path)
    tab.scores.go_to(3, 1)
    turn_to(user, "Rules").take_focus()
    tab.document.edit("schedule", level_league(weeks=1))
    user.press("Ctrl+Tab")
    user.hurry("177\n")
    assert tab.document.value.weeks[0].has_entries


def read_every_match(user, tab):
    """How many there were."""
    matches = [
        (n, at)
        for n in range(1, len(tab.document.value.weeks) + 1)
        for at in range(len(tab.document.season.week(n).matches))
    ]
    for week, index in matches:
        tab.scores.go_to(week, index)
        for panel, side in zip(tab.scores.panels, tab.scores.sheet.result.sides, strict=False):
            rows = shown(panel.table)
            column = panel.table.resting_column
            points = [row[3 : column + 1] for row in rows if row[0].lower().endswith(("points", "bonus"))]
            assert sum(float(cell) for row in points for cell in row if cell not in ("", "-")) == float(side.won)
    return len(matches)


def test_every_odd_case_of_the_league_file_shows_and_survives_its_form(user, window):
    user.open(ROOT / "tests/frozen/version-2.league")
    tab = window.tab
    assert read_every_match(user, tab)
    for week, stored in enumerate(tab.document.value.weeks, 1):
        for index in range(len(stored.matches)):
            tab.scores.go_to(week, index)
            if not tab.scores.sheet.result.to_mend:
                user.will("Apply").click("Date, forfeit or ruling…")
                assert not tab.document.modified, (week, index)
    turn_to(user, "Rules")


@settings(max_examples=5, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(random_leagues())
def test_the_points_shown_add_up_to_those_won_under_any_rules(user, window, league):
    tab = window.show_tab("league")
    tab.document.load(league)
    assert read_every_match(user, tab) == 12


def test_the_next_start_has_the_last_league_or_says_why_not(start, tmp_path):
    def league_at_the_next_start():
        user = start()
        user.press("Ctrl+4")
        user.wait_until(lambda: user.window.tab.document.paths or user.window.message.text())
        found = user.window.tab.document.name, user.window.message.text()
        user.press("Ctrl+Q")
        return found

    open_league(first := start(), level_league(), tmp_path)
    first.press("Ctrl+Q")
    assert league_at_the_next_start() == ("test.league", "")
    (tmp_path / "test.league").unlink()
    name, message = league_at_the_next_start()
    assert (name, "did not open" in message) == ("Sample league", True)


def test_a_league_that_is_named_at_the_start_comes_before_the_last_one(start, tmp_path):
    open_league(first := start(), level_league(), tmp_path)
    first.press("Ctrl+Q")
    assert start(ROOT / "tests/frozen/version-1.league").window.tab.document.name == "version-1.league"


def test_a_league_that_another_window_has_open_is_opened_only_after_asking(start, tmp_path):
    tab = open_league(first := start(), level_league(), tmp_path)
    first.open(path := tmp_path / "test.league")
    second = start(path, answers=["Cancel"])
    assert ("open in another Parlour window" in second.read[-1], second.window.isVisible()) == (True, False)
    third = start()
    third.open(path, then=["Cancel"])
    assert (third.window.isVisible(), third.window.tab.document.paths) == (True, [])
    tab.open_sample()
    third.open(path)
    assert third.window.tab.document.paths == [path]


def test_help_opens_on_the_page_in_view(user):
    user.press("Ctrl+4")
    tab, pages = user.window.tab, {}
    for title in titles(tab):
        turn_to(user, title)
        pages[title] = (ROOT / "docs/manual" / f"{tab.manual_page()}.md").read_text("utf-8")
    assert [title for title, text in pages.items() if f"**{title}**" not in text] == []


@pytest.mark.parametrize("by_menu", [True, False])
def test_a_pasted_sheet_starts_a_league(user, by_menu):
    user.press("Ctrl+4")
    turn_to(user, "Standings")
    user.will("OK").paste("150")
    assert "Copy a whole score sheet" in user.read[-1]
    QApplication.clipboard().setText("Date\tBowler\tGame 1\n2026-01-06\tAnn\t150\n2026-01-06\tBo\t160\n")
    user.will(lambda _: user.press("Return"))
    if by_menu:
        user.menu("League", "Paste a score sheet")
    else:
        user.press("Ctrl+V")
    assert games_of(user.window.tab.document.value, 1) == {"Ann": [150], "Bo": [160]}
