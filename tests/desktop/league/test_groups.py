"""A group of friends, from nothing to a printed result and on to the next week."""

import datetime

import pytest
from PySide6.QtWidgets import QLabel

from parlour_core.league.edits.group import without_night
from parlour_core.league.results.season import Season
from support import TESTS, needs, pdf_pages
from support.groups import FIRST_NIGHT, games_of, group_of
from support.leaguetab import choose, open_league, pick, saving_to, shown, turn_to

A_GROUP = "A group: friends who keep their scores, or a one-day event"
FRIENDS = ["Sam", "Samantha", "Jo", "John", "Zoë", "Max", "Al", "Ann Lee", "Fay"]


def start_a_group(user, handicap=None):
    def fill(_):
        user.click(A_GROUP)
        user.type("Friday friends")
        if handicap:
            choose(user, "Handicap", handicap)
        user.click("Create")

    user.press("Ctrl+4")
    user.will(fill).press("Ctrl+N")
    return user.window.tab


def test_a_new_match_leads_friends_to_a_group(user):
    def name_it(_):
        user.type("Friday friends")
        user.click("Create")

    user.press("Ctrl+1")
    user.will("Start a group…", name_it).press("Ctrl+N")
    user.wait_until(lambda: user.window.tab.document.name == "Friday friends")
    assert not user.window.tab.document.value.format.has_matches


def titles(tab):
    return [tab.pages.tabText(at) for at in range(tab.pages.count()) if tab.pages.isTabVisible(at)]


@pytest.fixture
def tab(user, tmp_path):
    """On a second night, to which nobody has come yet."""
    tab = open_league(user, group_of("Ann: 100 110 120, Bo: 150 150 150, Carol: 200 200", ""), tmp_path)
    tab.take_focus()
    return tab


@needs("pdftotext")
def test_nine_friends_go_from_nothing_to_a_printed_result_and_add_next_week(user, tmp_path):
    tab = start_a_group(user)
    games = {name: [100 + 10 * at, 150, 160] for at, name in enumerate(reversed(FRIENDS))}
    user.hurry("".join(f"{name}\n" + "".join(f"{pins}\n" for pins in own) for name, own in games.items()))
    assert games_of(tab.document.value, 1) == games
    user.will(*saving_to(user, tmp_path / "result")).click("Print the result…")
    (page,) = pdf_pages(tmp_path / "result.pdf")
    assert "Friday friends" in page
    assert ["1", "Sam", "180", "150", "160", "490"] in [line.split()[:6] for line in page.splitlines()]

    user.will("Add").click("Add a night…")
    user.hurry("170\n171\n172\nZoë\n140\n141\nNewcomer\n90\n")
    league = tab.document.value
    assert games_of(league, 2) == {"Fay": [170, 171, 172], "Zoë": [140, 141], "Newcomer": [90]}
    assert league.weeks[1].date == datetime.date.today() + datetime.timedelta(weeks=1)


def test_the_form_starts_at_the_name_and_a_group_is_chosen_by_keys(user):
    def fill(_):
        user.type("Monday mixed")
        assert user.find("League's name").text() == "Monday mixed"
        user.press("Shift+Tab", "Space")
        user.type("Two words\n")

    user.press("Ctrl+4")
    user.will(fill).press("Ctrl+N")
    assert (user.window.tab.document.value.name, user.window.tab.page) == ("Two words", user.window.tab.nights)


def test_a_group_shows_no_page_or_rule_of_matches_and_a_league_gets_them_back(user, tab):
    assert not {"Schedule", "Teams"} & set(titles(tab))
    assert titles(tab).count("Scores") == 1
    commands = {each.iconText() for each in tab.commands if each and each.isVisible()}
    assert "Add a night" in commands
    assert not {"Substitute", "Make a schedule", "Print blank sheets"} & commands
    rules = turn_to(user, "Rules")
    headings = {each.text() for each in rules.findChildren(QLabel) if each.isVisible()}
    assert {"Handicap", "Standings"} <= headings
    assert not {"Points", "Absent bowlers", "Vacant places", "Forfeits and byes"} & headings
    for title in titles(tab):
        turn_to(user, title)
        assert tab.results()().sections
    user.menu("File", "Open sample")
    assert {"Schedule", "Teams"} <= set(titles(tab))
    assert "Members" not in titles(tab)
    assert "Points" in {each.text() for each in turn_to(user, "Rules").findChildren(QLabel) if each.isVisible()}


def test_games_stay_with_a_bowler_until_enter_goes_to_the_next_who_is_ticked(user, tab):
    table = tab.nights.table
    user.click_cell(table, 2, 0)
    user.click_cell(table, 0, 0)
    user.type("101\n102\n103\n104\t105\n\n201\n")
    assert games_of(tab.document.value, 2) == {"Carol": [201], "Ann": [101, 102, 103, 104, 105]}
    assert [row[-3:] for row in shown(table)[:3]] == [["515", "103", "2"], ["", "", ""], ["201", "201", "1"]]
    user.press("Space")
    assert "has scores" in user.refusal
    user.press("Up", "Space", "Space")
    assert list(games_of(tab.document.value, 2)) == ["Carol", "Ann"]


def test_all_the_names_may_come_before_any_score(user):
    tab = start_a_group(user)
    user.type("Ann\nBo\nCy\n")
    user.click_cell(tab.nights.table, 0, 2)
    user.type("1\n2\n3\n\n4\n")
    assert games_of(tab.document.value, 1) == {"Ann": [1, 2, 3], "Bo": [4], "Cy": []}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("absent\n", "Nobody in a group is absent"),
        ("15o\n", "is not a score"),
        ("Zed140\n", "is not a score"),
        ("Carol\n1\n\n150\n", "looks like a score"),
        ("1\n2\n3\nAnn\n", "If this is somebody else, add an initial"),
    ],
)
def test_a_slip_makes_no_bowler(user, tab, keys, cause):
    user.type(keys)
    assert cause in user.refusal
    assert len(tab.document.value.bowlers) == 3


def test_a_misspelt_regular_is_pointed_out_and_gets_their_games_back(user, tab):
    user.type("Karol\n180\n")
    assert "If you meant Carol" in tab.nights.doubts.text()
    user.click_cell(tab.nights.table, 3, 1)
    user.type("Carol\n")
    assert (games_of(tab.document.value, 2), len(tab.document.value.bowlers)) == ({"Carol": [180]}, 3)


@pytest.mark.parametrize(("answer", "first_night"), [("Correct the name", "Zed"), ("Somebody else", "Ann")])
def test_typing_over_a_name_with_earlier_games_asks_who_is_meant(user, tab, answer, first_night):
    user.click_cell(tab.nights.table, 0, 1)
    user.will(answer).type("Zed\n180\n")
    league = tab.document.value
    assert (next(iter(games_of(league, 1))), games_of(league, 2)) == (first_night, {"Zed": [180]})


def test_a_name_that_was_corrected_at_once_is_free_for_somebody_else(user, tab):
    user.type("Rod\n100\n")
    user.click_cell(tab.nights.table, 3, 1)
    user.type("Todd\nRod\n120\n")
    assert games_of(tab.document.value, 2) == {"Todd": [100], "Rod": [120]}


def test_a_row_that_may_hold_two_bowlers_games_is_pointed_out(user, tab):
    user.hurry("150\n" * 5)
    assert not tab.nights.doubts.isVisible()
    user.hurry("150\n")
    assert "Ann has 6 games" in tab.nights.doubts.text()


def test_clearing_a_stray_score_takes_back_the_tick_that_it_made(user, tab):
    user.type("150\n")
    user.press("Left", "Delete")
    assert games_of(tab.document.value, 2) == {}


def test_a_name_without_its_accents_is_asked_about(user, tmp_path):
    tab = open_league(user, group_of("Ann: 100, Chloë: 120", ""), tmp_path)
    tab.take_focus()
    user.type("chloe\n")
    assert "may be Chloë" in user.refusal
    user.press("Down", "Return")
    user.type("130\n")
    assert games_of(tab.document.value, 2) == {"Chloë": [130]}


def test_undo_goes_back_to_the_score(user, tab):
    user.type("101\n102\n")
    user.press("PgUp", "Ctrl+Z")
    user.type("152\n")
    assert games_of(tab.document.value, 2) == {"Ann": [101, 152]}


def test_names_and_games_are_pasted_whole_or_not_at_all(user, tab):
    user.will("OK").paste("Di\t130\t140\nBo\t160\t\t170\t180\nEd\t100\t450\n")
    assert (games_of(tab.document.value, 2), "Row 3" in user.read[-1]) == ({}, True)
    user.paste("Di\t130\t140\nBo\t160\t\t170\t180\n")
    assert games_of(tab.document.value, 2) == {"Di": [130, 140], "Bo": [160, 170, 180]}


def test_an_office_outing_in_teams_with_a_handicap(user):
    tab = start_a_group(user, "100% of 200")
    user.click("Bowl in teams")
    user.type("Ann\nSales\t150\n160\nBo\nSales\t200\n190\nCy\nStores\t100\n170\n")
    assert tab.nights.team_places.text().split() == ["1.", "Sales:", "400", "2.", "Stores:", "270"]
    assert [row[-1] for row in shown(tab.nights.table)[:3]] == ["2", "3", "1"]


def test_three_are_scored_live(user, window, tab):
    user.type("Di\n150\nAnn\nBo\nCarol\nEd\n")

    def without_ed(_):
        user.find("Bowlers").setFocus()
        user.press("End", "Space", "Return")

    user.will(without_ed)
    pick(user, "Score live", "Game 1")
    user.type("X9-7/" * 9 + "XXX9-7/7")
    assert (window.tab.scoreboard.news, window.tab.scorer.cards[1].isVisible()) == ("Winner: Ann with 300", False)
    user.click("Next game")
    user.type("81" * 30)
    user.click("Back to the group")
    assert games_of(tab.document.value, 2) == {
        "Di": [150],
        "Ann": [300, 90],
        "Bo": [90, 90],
        "Carol": [170, 90],
        "Ed": [],
    }
    user.press("Ctrl+1")
    assert window.tab.scorer.cards[1].isVisible()


def test_nights_are_redated_and_removed(user, tab):
    user.will(lambda _: user.type("2026-01-01\n")).click("Change the date…")
    assert (tab.nights.week, tab.document.value.weeks[1].date) == (1, FIRST_NIGHT)
    user.menu("League", "Remove this night")
    user.will("Remove").menu("League", "Remove this night")
    assert "8 games" in user.read[-1]
    assert tab.document.value == without_night(without_night(group_of("Ann:, Bo:, Carol:", ""), 1), 1)
    user.will("Add").click("Add a night…")
    user.type("99\n")
    assert games_of(tab.document.value, 1) == {"Ann": [99]}


def test_a_handicap_that_is_given_later_holds_from_the_first_night(user, tab):
    turn_to(user, "Rules")
    user.fill("The handicap percentage", "100\n")
    assert Season(tab.document.value).night_placings(1)[0].handicap == 2 * 20


def test_members_are_renamed_and_given_averages(user, tab):
    table = turn_to(user, "Members").table
    user.click_cell(table, 0, 0)
    user.type("Anne\tOwls\t175\nCarol\n")
    assert "already in the group" in user.refusal
    assert shown(table)[0][:3] == ["Anne", "Owls", "175"]


def test_a_log_that_the_last_release_saved_takes_another_night(user, window):
    user.open(TESTS / "frozen" / "version-2-log.league")
    user.will("Add").click("Add a night…")
    user.type("150\n")
    assert games_of(window.tab.document.value, 4) == {"Ann": [150]}
