from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication, QMenu

from parlour_core.league.edits import roster
from parlour_core.league.model.people import Bowler, Sex
from parlour_core.league.model.rulings import Correction, Ruling
from support.leaguetab import choose, open_league, shown, start_a_league, turn_to
from support.schedules import bowled, scheduled
from support.user import words_in

TEAM, NAME = 0, 1
BEGUN = roster.with_bowler(bowled(scheduled(4, 6), 1, 2), Bowler(99, "Sam Spare"))


def names(page, week):
    return {x.name: [page.league.bowler[each].name for each in x.roster_in(week)] for x in page.league.teams}


@pytest.fixture
def opened(user, tmp_path):
    def opened(league):
        open_league(user, league, tmp_path)
        return turn_to(user, "Teams")

    return opened


@pytest.fixture
def page(opened):
    return opened(BEGUN)


@pytest.fixture
def new(user):
    start_a_league(user)
    return user.window.tab.page


def test_a_new_league_is_typed_as_in_a_spreadsheet_with_no_spare_columns(user, new):
    assert (new.teams.cells.header, new.week.isVisible()) == (["No.", "Team"], False)
    assert new.bowlers.cells.header == ["Team", "Bowler", "Entering avg", "Sex"]
    user.hurry("Aces\nOwls\n")
    user.click_cell(new.bowlers, 2, NAME)
    user.hurry("Ada\t170\tf\nBen\nCy\t99\nDi\nEd\n")
    assert [*names(new, 1).items()][:2] == [("Aces", ["Ada", "Ben", "Cy", "Di"]), ("Owls", ["Ed"])]
    assert [(x.entering, x.sex) for x in new.league.bowlers[:3]] == [(170, Sex.WOMAN), (None, None), (99, None)]
    user.type("150\n")
    assert "is not a name" in user.refusal


def test_a_list_of_teams_and_bowlers_is_pasted_where_new_leaves_the_cursor(user, new):
    before = new.league
    user.paste("Aces\tAda\t170\tF\n\tBen\nOwls\tCy\t99\tM\n")
    assert [*names(new, 1).items()][:3] == [("Aces", ["Ada", "Ben"]), ("Owls", ["Cy"]), ("Team 3", [])]
    user.press("Ctrl+Z")
    assert new.league == before


def test_the_table_pasted_over_itself_changes_nothing(user, opened):
    page = opened(roster.with_bowler_moved_to_team(BEGUN, 11, 2, 3))
    QApplication.clipboard().setText("\n".join("\t".join(row) for row in page.bowlers.copied()))
    user.click_cell(page.bowlers, 0, TEAM)
    user.press("Ctrl+V")
    assert not page.document.modified


def test_teams_names_are_pasted_in_any_letter_case(user, page):
    user.click_cell(page.bowlers, 0, TEAM)
    user.paste("t2\nt1\nt1\n")
    assert (names(page, 3)["T1"], names(page, 3)["T2"]) == (["B12", "B21"], ["B22", "B11"])
    before = page.league
    user.will("OK").paste("T9")
    assert (page.league, 'no team called "T9"' in user.read[-1]) == (before, True)


@pytest.mark.parametrize(
    ("answer", "week_2", "week_3"),
    [("Correct the name", "Ada", "Ada"), ("Replace the bowler", "B11", "Ada"), ("Cancel", "B11", "B11")],
)
def test_typing_over_a_name_with_a_record_asks_which_is_meant(user, page, answer, week_2, week_3):
    user.click_cell(page.bowlers, 0, NAME)
    user.will(answer).type("Ada\n")
    assert (names(page, 2)["T1"][0], names(page, 3)["T1"][0]) == (week_2, week_3)


def test_keys_typed_ahead_do_not_answer_the_question(user, page):
    user.click_cell(page.bowlers, 0, NAME)
    user.will(lambda _: user.type("Ben\n")).type("Ada\n")
    user.will("OK").paste("Ada")
    assert ("has a record" in user.read[-1], page.document.modified) == (True, False)


def test_a_name_without_a_record_is_simply_changed_and_a_substitute_fills_a_vacancy(user, page):
    user.click_cell(page.bowlers, 8, NAME)
    user.type("Sue Spare\n")
    user.click_cell(page.bowlers, 1, NAME)
    user.press("Delete")
    user.type("sue spare\n")
    assert (page.league.team[1].roster_in(3), page.league.team[1].roster_in(2)) == ((11, 99), (11, 12))


def test_a_name_from_another_team_may_be_someone_else(user, page):
    user.click_cell(page.bowlers, 9, NAME)
    user.will("Someone else").type("B11\n")
    assert [row[NAME] for row in shown(page.bowlers) if "B11" in row[NAME]] == ["B11 (id 11)", "B11 (id 100)"]


def test_a_bowler_is_replaced_moved_and_reordered_from_a_week_on(user, page):
    user.click_cell(page.bowlers, 0, NAME)
    user.will(lambda _: user.type("Ada\t150\t5\n")).click("Replace…")
    assert (names(page, 4)["T1"], names(page, 5)["T1"]) == (["B11", "B12"], ["Ada", "B12"])
    assert (page.week.number, shown(page.bowlers)[0][:3]) == (5, ["T1", "Ada", "150"])
    user.press("Alt+Down")
    assert names(page, 5)["T1"] == ["B12", "Ada"]
    user.will(lambda _: (user.press("Down"), user.fill("From week", "6\n"))).click("Move…")
    assert (names(page, 5)["T2"], shown(page.bowlers)[4][:2]) == (["B21", "B22"], ["T2 (reserve)", "Ada"])


def test_one_enter_takes_a_substitutes_name_as_the_replacement(user, page):
    user.click_cell(page.bowlers, 0, NAME)
    user.will(lambda _: user.type("sam spare\n")).click("Replace…")
    assert page.league.team[1].roster_in(3) == (99, 12)


def test_a_replacement_in_a_mixed_league_is_asked_for_their_sex(user, opened):
    def fill(dialog):
        user.type("Greg\n")
        assert "Choose the new bowler's sex" in words_in(dialog)
        user.type("M\n")

    page = opened(roster.with_bowler(BEGUN, replace(BEGUN.bowler[11], sex=Sex.WOMAN)))
    user.click_cell(page.bowlers, 0, NAME)
    user.will(fill).click("Replace…")
    assert (page.league.bowlers[-1].name, page.league.bowlers[-1].sex) == ("Greg", Sex.MAN)


def test_a_misspelt_substitute_is_merged(user, opened):
    league = bowled(roster.with_bowler_replaced(BEGUN, 11, 99, 3), 3)
    league = roster.with_bowler(roster.with_bowler_replaced(league, 99, 11, 4), Bowler(100, "Sam Spear", 140))
    page = opened(league)
    user.click_cell(page.bowlers, 9, NAME)
    user.will("Merge").click("Merge…")
    assert page.league.bowlers[-1] == Bowler(99, "Sam Spare", 140, other_names=("Sam Spear",))


def test_rulings_are_made_changed_and_withdrawn(user, page):
    def choose(downs):
        user.find("Ruling").setFocus()
        user.press(*["Down"] * downs)

    user.click_cell(page.bowlers, 0, NAME)
    user.will(lambda _: (user.fill("Handicap", "12"), user.fill("Note, which prints", "Hurt\n"))).click("Rulings…")
    user.will(lambda _: (choose(1), user.fill("Pins", "-20\n"))).click("Rulings…")
    assert (page.league.rulings, page.league.corrections) == (
        (Ruling(11, 3, 6, None, 12, "Hurt"),),
        (Correction(11, 2, -20),),
    )
    user.will(lambda _: (choose(2), user.fill("Average", "180\n"))).click("Rulings…")
    user.will(lambda _: (choose(3), user.click("Withdraw this ruling"), user.click("Apply"))).click("Rulings…")
    assert (page.league.rulings, page.league.corrections) == ((Ruling(11, 3, 6, 180, 12, "Hurt"),), ())


def test_a_team_withdraws_comes_back_and_cannot_be_removed(user, page):
    user.click_cell(page.teams, 3, NAME)
    user.will("Withdraw").click("Withdraw…")
    assert shown(page.teams)[3] == ["4", "T4", "1", "2"]
    assert [4 in week.teams for week in page.league.weeks] == [True] * 2 + [False] * 4
    user.click_cell(page.teams, 3, 3)
    user.press("Delete")
    assert all(4 in week.teams for week in page.league.weeks)
    user.will("OK").click("Remove team")
    assert "Withdraw it instead" in user.read[-1]


def test_more_columns_are_there_for_the_asking_or_when_used(user, opened):
    page = opened(roster.with_bowler(BEGUN, replace(BEGUN.bowler[11], number="1-234")))
    assert page.bowlers.cells.header[-1] == "Association no."
    for command in page.corner.findChild(QMenu).actions():
        if command.text().startswith(("Divisions", "Figures")):
            command.trigger()
    user.click_cell(page.teams, 0, 2)
    user.type("East\t7.5\neast\n")
    user.click_cell(page.bowlers, 0, 5)
    user.type("6\t1,260\n")
    assert [(x.division, x.carried_won) for x in page.league.teams[:2]] == [("East", 7.5), ("East", 0)]
    assert (page.league.bowler[11].carried_games, page.league.bowler[11].carried_pins) == (6, 1260)


def test_in_singles_the_names_typed_at_the_start_are_the_bowlers(user):
    def fill(_):
        user.fill("Teams", 2)
        choose(user, "Point system", "Singles")
        choose(user, "Handicap", "Scratch")
        user.click("Create")

    user.press("Ctrl+4")
    user.will(fill).press("Ctrl+N")
    assert "Fees and prizes are turned on from the Rules page" in user.read[-1]
    page = user.window.tab.page
    user.type("Ann\nBoo\nCy\n")
    user.click_cell(page.teams, 1, NAME)
    user.type("Bo\n")
    assert (names(page, 1), len(page.league.bowlers)) == ({"Ann": ["Ann"], "Bo": ["Bo"], "Cy": ["Cy"]}, 3)


@pytest.mark.parametrize(("row", "last_week"), [(0, 1), (4, 0)])
@pytest.mark.parametrize("by_typing", [True, False])
def test_a_bowler_whose_team_has_bowled_this_week_is_replaced_from_the_next(user, opened, row, last_week, by_typing):
    blank = roster.with_bowler(scheduled(4, 6), Bowler(99, "Sam Spare"))
    first, second = bowled(blank, 1).weeks[0].matches[0], blank.weeks[0].matches[1]
    page = opened(blank.with_week(1, replace(blank.weeks[0], matches=(first, second))))
    user.click_cell(page.bowlers, row, NAME)
    if by_typing:
        user.will("Replace the bowler").type("Sam Spare\n")
    else:
        user.will(lambda _: user.type("Sam Spare\n")).click("Replace…")
    assert [99 in page.league.teams_of(week) for week in (1, 2)] == [last_week == 0, True]
    assert shown(page.bowlers)[row][NAME] == "Sam Spare"


def test_where_teams_rotate_reserves_are_typed_under_their_team(user, opened):
    page = opened(scheduled(2, 3))
    user.click_cell(page.teams, 0, NAME)
    user.will(lambda _: user.type("Rae\t \n")).click("Add reserve…")
    user.click_cell(page.bowlers, 3, NAME)
    user.type("Ron\n")
    assert names(page, 1) == {"T1": ["B11", "B12", "Rae", "Ron"], "T2": ["B21", "B22"]}
