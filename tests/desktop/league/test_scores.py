"""Entering a night. Everybody averages 150, so has a handicap of 90% of 70, which is 63."""

import datetime
from dataclasses import replace
from decimal import Decimal

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtTest import QTest

from parlour_core.formats import save_report
from parlour_core.league.edits import roster
from parlour_core.league.edits.scores import entry
from parlour_core.league.edits.scores.lineups import lineup_in
from parlour_core.league.importing.exporting import score_sheet_export
from parlour_core.league.model.match import Match
from parlour_core.league.model.people import Bowler
from parlour_core.league.results.season import Season
from support import cli
from support.league import table
from support.leaguetab import open_league, pick, shown, turn_to
from support.nights import level_league, lined_up, with_all_scores

LONG_AGO = datetime.date(2020, 9, 3)
NEXT_WEEK = datetime.date.today() + datetime.timedelta(days=7)
PAD = {"\n": Qt.Key_Enter, "-": Qt.Key_Minus, "/": Qt.Key_Slash}


@pytest.fixture
def scores_of(user, tmp_path):
    def opened(league=None, start=LONG_AGO, **details):
        return open_league(user, league or level_league(start=start, **details), tmp_path).scores

    return opened


def rows(view):
    """What each row shows from the first game on, by its title."""
    return {row[0]: row[3:] for row in shown(view)}


def written(league, week, index, side):
    lines = league.weeks[week - 1].matches[index].sides[side].lines
    return [[score and score.written for score in line.scores] for line in lines]


def test_a_night_of_eight_teams_goes_in_from_the_number_pad(user, window, scores_of):
    scores = scores_of(teams=8, bowled=1, rules="team_size = 2")
    night = [[[100 + 20 * team + 3 * place + game for game in range(3)] for place in range(2)] for team in range(8)]
    keys = [["".join(f"{pins}\n" for pins in line) for line in team] for team in night]
    keys[1][1], night[1][1] = "--\n", ["absent"] * 3
    keys[4][0], night[4][0] = "170\n-\n/\n", [170, "absent", "vacant"]
    keys[7][1], night[7][1] = "99\n//\n", [99, "vacant", "vacant"]
    for key in "".join(line for team in keys for line in team):
        QTest.keyClick(window.focusWidget(), PAD.get(key) or Qt.Key(ord(key)), Qt.KeypadModifier)
    assert [written(scores.league, 2, team // 2, team % 2) for team in range(8)] == night
    assert window.message.text() == "All the scores of week 2 are in. Page Down goes on"
    user.hurry("111\n")
    assert (written(scores.league, 2, 3, 1), bool(user.refusal)) == (night[7], True)


def test_enter_passes_over_scores_that_are_in_unless_one_is_being_corrected(user, scores_of):
    scores = scores_of()
    user.click_cell(scores.sides[0], 1, 3)
    user.press("Ctrl+B")
    user.click_cell(scores.sides[0], 0, 3)
    user.hurry("101\n102\n103\n131\n")
    user.click_cell(scores.sides[0], 0, 3)
    user.hurry("111\n112\n")
    assert written(scores.league, 1, 0, 0)[:3] == [[111, 112, 103], ["absent"] * 3, [131]]


def test_undo_goes_back_to_the_score_that_it_takes_back(user, scores_of):
    scores = scores_of(teams=4, rules="team_size = 1")
    user.hurry("150\n" * 5 + "15\n")
    user.press("Ctrl+Z")
    user.hurry("151\n160\n")
    assert [written(scores.league, 1, 0, 1), written(scores.league, 1, 1, 0)] == [[[150, 150, 151]], [[160]]]


def test_every_kind_of_score_shows_with_its_letter(user, scores_of):
    scores = scores_of()
    user.hurry("a135\nv110\ni173\n" + "x" * 12 + "\nb\n140a\n")
    assert rows(scores.sides[0])["A1"] == ["a 135", "v 110", "i 173", "418"]
    assert rows(scores.sides[0])["A2"] == ["300", "a 140", "a 140", "580"]


def test_a_match_is_ticked_only_when_all_its_scores_are_in(user, scores_of):
    picker = scores_of(rules="team_size = 1").picker
    user.hurry("150\n" * 5)
    assert (picker.weeks.currentText(), picker.matches.currentText()) == ("Week 1 (begun)", "A against B (begun)")
    user.hurry("150\n")
    assert (picker.weeks.currentText(), picker.matches.currentText()) == ("Week 1  ✓", "A against B  ✓")


def test_a_far_off_score_is_marked_and_accepted(user, scores_of):
    scores = scores_of()
    user.hurry("51\n229\n251\n")
    assert [bool(scores.sides[0].cells.cell(0, column).doubt) for column in (3, 4, 5)] == [True, False, True]
    user.click_cell(scores.sides[0], 0, 3)
    assert scores.arithmetic.text() == "51 is 99 pins below the average of 150. 51 + 63 handicap = 114."


def test_a_team_two_short_forfeits_and_the_other_leaves_points_unearned(user, scores_of):
    scores = scores_of(rules="team_size = 3")
    user.hurry("200\n200\n200\n--\n--\n" + "140\n139\n140\n" * 3)
    # The target is three times 150 − 10, a game.
    short, came = map(rows, scores.sides)
    assert (short["Total"], short["Points"]) == (["forfeit"] * 4, ["0"] * 4)
    assert (came["Points"], came["Unearned"]) == (["2", "0", "2", "0"], ["", "2", "", "1"])
    assert [(x.name.text(), x.points.text()) for x in scores.panels] == [
        ("A (forfeit)", "0 points"),
        ("B", "4 points, 3 unearned"),
    ]
    assert came["Target"] == ["420", "420", "420", "1260"]
    assert scores.notices.words.text() == "A forfeit every game: a legal line-up is 2 bowlers."
    assert "forfeit – 4" in shown(turn_to(user, "Schedule").table)[0]


def test_bowlers_points_and_bonuses_have_their_own_rows(user, scores_of):
    scores = scores_of(rules="team_size = 1\n[points]\nbowler_game = 1\nbowler_series = 3\npins_per_point = 100")
    user.hurry("160\n150\n149\n" + "150\n" * 3)
    first = rows(scores.sides[0])
    assert first["A1"] == ["160", "150", "149", "459", "4.5"]
    assert [first[title][:4] for title in ("Team's points", "Bowlers' points", "Bonus")] == [
        ["2", "1", "0", "1"],
        ["1", "0.5", "0", "3"],
        ["", "", "", "6"],
    ]
    user.click_cell(scores.sides[0], 0, 3)
    assert scores.arithmetic.text() == "160 + 63 handicap = 223. With handicap, 223 beats 213: 1 point."


@pytest.mark.parametrize("first_night", [None, NEXT_WEEK - datetime.timedelta(days=7)], ids=["undated", "dated"])
def test_one_bowlers_scores_do_not_start_a_week_whose_night_has_not_come(user, scores_of, first_night):
    scores = scores_of(teams=4, bowled=1, start=first_night)
    before = table(scores.league)
    user.hurry("200\n210\n220\n")
    assert (scores.league.latest_week, table(scores.league)) == (1, before)
    assert shown(scores.sides[0])[0][0].endswith(" (ahead)")
    user.click("This is the night")
    assert (scores.league.latest_week, scores.notices.isVisible()) == (2, False)


@pytest.mark.parametrize("first_night", [None, NEXT_WEEK, LONG_AGO])
def test_a_real_night_is_stored_alike_whatever_its_date(user, scores_of, first_night):
    scores = scores_of(rules="team_size = 2", start=first_night)
    expected = with_all_scores(scores.league, 1, 0, "160")
    user.hurry("160\n" * 12)
    assert scores.league == expected


def test_a_bowler_is_marked_as_ahead_by_hand_and_passed_over_on_the_night(user, scores_of):
    scores = scores_of()
    user.click_cell(scores.sides[0], 1, 3)
    user.menu("League", "Bowled ahead")
    user.hurry("201\n202\n203\n")
    assert scores.league.latest_week == 0
    user.press("PgDown", "PgUp")
    user.hurry("101\n102\n103\n131\n")
    assert written(scores.league, 1, 0, 0)[:3] == [[101, 102, 103], [201, 202, 203], [131]]


def test_substitutes_an_extra_bowler_and_the_order_of_the_line_up(user, window, scores_of):
    scores = scores_of()
    user.hurry("150\n")
    user.will(lambda _: user.type("Sam\n")).menu("League", "Substitute in mid-match")
    user.hurry("160\n170\n")
    user.will(lambda _: user.type("Eve\n")).menu("League", "Add an extra bowler")
    user.hurry("190\n")
    user.click_cell(scores.sides[0], 2, 3)
    user.press("Ctrl+Up")
    user.hurry("120\n")
    user.click_cell(scores.sides[0], 3, 0)
    user.hurry("a4\n")
    assert [[row[0], *row[3:6]] for row in shown(scores.sides[0])[:7]] == [
        ["A2", "120", "", ""],
        ["A1", "150", "", ""],
        ["Sam", "", "160", "170"],
        ["A4", "", "", ""],
        ["A3", "", "", ""],
        ["Eve (extra)", "x 190", "", ""],
        ["Scratch", "270", "160", "170"],
    ]


def test_a_misspelt_substitute_is_pointed_out_and_leaves_when_typed_over(user, window, scores_of):
    scores = scores_of()
    for line, name in (0, "Kathy Johnson"), (1, "Cathy Jonson"):
        user.click_cell(scores.sides[0], line, 0)
        user.hurry(f"{name}\n")
    assert "If you meant Kathy Johnson" in window.tab.scores.notices.words.text()
    user.click_cell(scores.sides[0], 1, 0)
    user.hurry("A2\n")
    assert [bowler.name for bowler in scores.league.bowlers[8:]] == ["Kathy Johnson"]


@pytest.mark.parametrize("text", ["150", "v", "--", "a135"])
def test_a_score_typed_over_a_name_makes_no_bowler(user, scores_of, text):
    scores = scores_of()
    user.click_cell(scores.sides[0], 0, 0)
    user.hurry(f"{text}\n")
    assert ("looks like a score" in user.refusal, scores.document.modified) == (True, False)


def test_a_score_typed_in_an_average_is_held_there(user, scores_of):
    scores = scores_of(bowled=2)
    user.click_cell(scores.sides[0], 0, 1)
    user.hurry("151\n162\n")
    assert ("Type scores in the games' columns" in user.refusal, scores.document.modified) == (True, False)


def test_a_command_takes_the_score_that_is_being_typed(user, scores_of):
    scores = scores_of()
    user.type("177")
    user.press("Ctrl+B")
    assert written(scores.league, 1, 0, 0)[0] == [177, "absent", "absent"]


def test_a_paste_is_one_edit_and_a_bad_one_changes_nothing(user, scores_of):
    scores = scores_of()
    before = scores.league
    user.will("OK").paste("100\t110\t120\n130\t999\t150\n")
    assert (scores.league, "Row 2, cell 2" in user.read[-1]) == (before, True)
    user.paste("100\t110\t120\n")
    assert rows(scores.sides[0])["A1"] == ["100", "110", "120", "330"]
    user.press("Ctrl+Z")
    assert scores.league == before


def test_a_correction_flows_through_is_listed_and_undoes(user, window, scores_of):
    scores, strip = scores_of(bowled=2), window.tab.changes
    user.press("PgUp", "PgUp")
    user.click_cell(scores.sides[1], 0, 3)
    name, team = shown(scores.sides[1])[0][0], scores.panels[1].name.text()
    user.hurry("180\n")
    assert not strip.isVisible()
    user.wait_until(strip.isVisible)
    # 480 ÷ 3 is 160, and 90% of 60 is 54.
    listed = strip.listed.toPlainText().splitlines()
    assert f"Week 1: the points of {team} go from 3.5 to 5" in listed
    assert f"Week 2: the points of {team} go from 3.5 to 0" in listed
    assert f"Week 2: the handicap of {name} goes from 63 to 54" in listed
    assert f"After week 2, {team} goes from place 1 to place 2" in listed
    assert scores.sides[1].hasFocus()
    turn_to(user, "Rules")
    user.fill("The handicap base", "230\n")
    user.wait_until(lambda: strip.is_up_to_date)
    assert strip.isVisible()
    user.press("Ctrl+Z", "Ctrl+Z")
    user.wait_until(strip.isHidden)


def test_entering_a_night_lists_no_changes(user, window, scores_of):
    scores_of(bowled=1, rules="team_size = 1")
    for keys in ("200\n" * 3, "100\n" * 3):
        user.hurry(keys)
        user.wait_until(lambda: window.tab.changes.is_up_to_date)
        assert not window.tab.changes.isVisible()


def test_typing_goes_on_with_the_team_that_came(user, scores_of):
    scores = scores_of(rules="team_size = 1")
    user.will(lambda _: (user.click("A did not come, and forfeits"), user.click("Apply")))
    user.click("Date, forfeit or ruling…")
    user.hurry("140\n140\n140\n")
    assert [panel.points.text() for panel in scores.panels] == ["0 points", "7 points"]


def test_a_forfeit_and_rulings_on_points_and_pins(user, scores_of):
    scores = scores_of(rules="team_size = 1")
    user.hurry("150\n" * 3)

    def details(_):
        user.click("B did not come, and forfeits")
        user.click("Add pins to a team's game, or take them off with a minus")
        user.fill("Pins for A, game 2", "-20")
        user.click("Give the match's 7 points by a ruling")
        user.fill("Points for A", "4.5")
        user.fill("Note, which prints", "Snow\n")

    user.will(details).click("Date, forfeit or ruling…")
    assert [panel.points.text() for panel in scores.panels] == ["4.5 points by ruling", "0 points by ruling"]
    assert [rows(scores.sides[0])[title][:3] for title in ("By ruling", "Total")] == [
        ["0", "-20", "0"],
        ["213", "193", "213"],
    ]
    assert (scores.panels[1].name.text(), scores.notices.words.text()) == ("B (forfeit)", "Snow")


@pytest.fixture
def british():
    QLocale.setDefault(QLocale("en_GB"))
    yield
    QLocale.setDefault(QLocale.system())


@pytest.mark.parametrize("first_night", [None, LONG_AGO], ids=["undated", "dated"])
def test_a_match_made_up_late_leaves_later_weeks_as_they_were(user, window, scores_of, british, first_night):
    league = level_league(rules="team_size = 1", start=first_night)
    scores = scores_of(with_all_scores(with_all_scores(league, 2, 0, "180"), 3, 0, "120"))
    user.press("PgUp", "PgUp")
    assert "If this match was postponed" in scores.notices.words.text()

    def say_when(_):
        if first_night:
            user.fill("Date bowled", "12/9/2020")
        else:
            user.find("Bowled").setFocus()
            user.press("Down", "Down", "Down")
        user.click("Apply")

    user.will(say_when).menu("League", "Date, forfeit")
    user.hurry("90\n" * 6)
    averages = [result.sides[0].lines[0].average.value for result in scores.document.season.results]
    assert averages == [180, 150, 135]
    assert scores.occasion.text().endswith("12 September 2020, lanes 1–2" if first_night else "bowled after week 2")


def test_a_match_to_mend_is_marked_until_it_is_mended(user, scores_of):
    league = level_league(bowled=1, weeks=1)
    match = lined_up(league)
    ruled = match.with_side(0, replace(match.sides[0], ruling=Decimal(9)))
    scores = scores_of(entry.with_match(Season(league), 1, 0, ruled))
    assert scores.picker.matches.currentText().endswith("⚠")
    assert "A ruling gives 9 points, but the match has 7 points" in scores.notices.words.text()
    user.will(lambda _: user.fill("Points for A", "3.5\n")).click("Date, forfeit or ruling…")
    assert (scores.picker.matches.currentText()[-1], "mending" in scores.notices.words.text()) == ("✓", False)


def test_scores_that_wait_for_an_opponent_are_given_one(user, scores_of):
    league = level_league(bowled=1, weeks=1)
    apart = tuple(Match((side,), unpaired=True) for side in lined_up(league).sides)
    scores = scores_of(league.with_week(1, replace(league.weeks[0], matches=apart)))
    assert (scores.panels[0].points.text(), scores.panels[1].isVisible()) == ("", False)
    user.will("Apply").click("Name the opponent…")
    assert [panel.points.text() for panel in scores.panels] == ["3.5 points"] * 2


def test_a_game_scored_live_goes_to_the_substitute_who_bowls_it(user, window, scores_of):
    scores = scores_of(rules="team_size = 1")
    user.hurry("150\n")
    user.will(lambda _: user.type("Sam\n")).menu("League", "Substitute in mid-match")
    scores.live.menu().popup(scores.live.pos())
    user.press("Down", "Down", "Return")
    bowling = window.tab
    assert [team.bowlers[0].name for team in bowling.match.teams] == ["Sam", "B1"]
    user.type("x" * 24)
    assert (bowling.match.finished, window.isWindowModified(), bowling.document.modified) == (True, True, False)
    user.press("Ctrl+Z")
    assert not bowling.match.finished
    user.type("x")
    user.click("Back to the league")
    assert [rows(scores.sides[0])[name][:3] for name in ("A1", "Sam")] == [["150", "", ""], ["", "300", ""]]


def test_save_results_gives_the_page_in_view(user, scores_of, tmp_path):
    scores_of(bowled=1, weeks=1)
    for title in ("Scores", "Standings", "Schedule", "Teams", "Rules"):
        turn_to(user, title)
        user.will([tmp_path / f"{title}.txt"]).press("Ctrl+E")
    assert "A: 3.5 of 7 points" in (tmp_path / "Scores.txt").read_text("utf-8")
    for title, name in {"Standings": "sheet", "Schedule": "schedule-grid"}.items():
        printed = cli("league", tmp_path / "test.league", "--report", name).stdout
        assert (tmp_path / f"{title}.txt").read_bytes() == printed
    assert "B4" in (tmp_path / "Teams.txt").read_text("utf-8")
    assert "A vacant place scores 120" in (tmp_path / "Rules.txt").read_text("utf-8")


@pytest.mark.parametrize("games", [3, 4])
def test_teams_of_five_fit_a_small_laptop(user, window, scores_of, games):
    window.resize(1366, 700)
    scores = scores_of(rules=f"team_size = 5\ngames = {games}\n[points]\nbowler_game = 1\npins_per_point = 50")
    user.hurry("150\n")
    assert window.size().toTuple() == (1366, 700)
    for view in scores.sides:
        assert (view.horizontalScrollBar().maximum(), view.verticalScrollBar().maximum()) == (0, 0)
        assert view.columnWidth(0) >= view.fontMetrics().horizontalAdvance("Tom van der Berg (ahead)")


@pytest.mark.parametrize(
    ("keys", "held"),
    [("143152\n161\n134\n125\n140\n192\n", "143152 » 161 » 134 » 125 » 140 » 192"), ("x\n173\n", "x » 173")],
    ids=["digits that spell a game's balls", "a stray letter"],
)
def test_scores_typed_on_behind_a_refused_one_never_join_it(user, window, scores_of, keys, held):
    scores, league = scores_of(), window.tab.document.value
    user.hurry(keys)
    assert (scores.sides[0].editor.text(), window.tab.document.value) == (held, league)
    assert user.refusal


def test_a_score_typed_on_behind_a_refused_name_makes_no_bowler(user, window, scores_of):
    scores, league = scores_of(), window.tab.document.value
    user.click_cell(scores.sides[0], 0, 0)
    user.hurry(f"{shown(scores.sides[1])[0][0]}\n145\n")
    assert "is already in this match" in user.refusal
    assert window.tab.document.value == league


def test_a_score_that_strays_into_a_regulars_average_is_refused(user, window, scores_of):
    scores, league = scores_of(), window.tab.document.value
    user.click_cell(scores.sides[0], 0, 1)
    user.hurry("128\n82\n")
    assert "Entering averages and rulings are on the Teams page" in user.refusal
    assert window.tab.document.value == league


def test_a_newcomers_average_can_be_given_and_corrected_on_the_sheet(user, window, scores_of):
    scores = scores_of()
    user.click_cell(scores.sides[0], 0, 0)
    user.hurry("Sam Spare\t16\n")
    user.click_cell(scores.sides[0], 0, 1)
    user.hurry("160\n")
    assert window.tab.document.value.bowlers[-1].entering == 160
    user.click_cell(scores.sides[1], 0, 0)
    user.hurry("Sam Spear\n150\n")
    assert "If you meant Sam Spare" in scores.notices.words.text()


def test_a_bowler_with_scores_for_another_team_that_night_is_pointed_out(user, window, scores_of):
    scores = scores_of(teams=4, rules="team_size = 1")
    name, league = shown(scores.sides[0])[0][0], window.tab.document.value
    team = league.team[league.weeks[0].matches[0].teams[0]].name
    user.hurry("150\n" * 6)
    assert not scores.notices.isVisible()
    user.click_cell(scores.sides[0], 0, 0)
    user.hurry(f"{name}\n")
    assert scores.notices.words.text() == f"⚠ {name} also has scores for {team} this night."


def test_after_an_import_the_scores_open_on_the_week_to_come(user, scores_of, tmp_path):
    scores = scores_of(teams=4)
    save_report(score_sheet_export(level_league(teams=4, bowled=2, start=LONG_AGO)), tmp_path / "weeks.csv")
    user.will([tmp_path / "weeks.csv"], "Import").press("Ctrl+I")
    assert (turn_to(user, "Scores"), scores.week) == (scores, 3)


def test_scores_that_wait_go_in_once_the_first_is_corrected(user, window, scores_of):
    scores_of()
    user.hurry("1610\na\n163\n141\n")
    user.press("Ctrl+S")
    assert user.refusal
    user.press("Home", "Right", "Right", "Right", "Delete", "Return")
    user.type("142\n")
    assert written(window.tab.document.value, 1, 0, 0)[:2] == [[161, "absent", 163], [141, 142]]


def test_a_missed_enter_can_be_pressed_afterwards(user, window, scores_of):
    scores_of()
    user.hurry("161162\n163\n")
    user.press("Home", "Right", "Right", "Right", "Return")
    assert (written(window.tab.document.value, 1, 0, 0)[0], user.refusal) == ([161, 162, 163], "")


def test_a_missed_enter_after_a_name_makes_no_bowler_of_the_score(user, window, scores_of):
    scores = scores_of()
    user.click_cell(scores.sides[0], 0, 0)
    user.hurry("Pat New120\n121\n")
    assert "seems to end in a score" in user.refusal
    user.press("Home", *["Right"] * len("Pat New"), "Return")
    league = window.tab.document.value
    assert (league.bowlers[-1].name, written(league, 1, 0, 0)[0]) == ("Pat New", [120, 121])


def test_a_doubtful_last_score_is_named_as_the_page_turns(user, window, scores_of):
    scores = scores_of(teams=4, rules="team_size = 1")
    user.hurry("150\n" * 5 + "7\n")
    assert (scores.index, "game 3: 7 is very low" in window.message.text()) == (1, True)


def test_a_key_that_is_still_down_leaves_one_cursor(user, scores_of):
    table = scores_of().sides[0]
    QTest.keyPress(user.window.windowHandle(), Qt.Key_Control, Qt.ControlModifier)
    table.go_to(1, 4)
    QTest.keyRelease(user.window.windowHandle(), Qt.Key_Control)
    assert [(each.row(), each.column()) for each in table.selectedIndexes()] == [(1, 4)]


def test_every_figure_that_a_score_changes_is_painted_again(user, scores_of):
    scores, told = scores_of(), set()
    user.hurry("150\n" * 23)
    for view in scores.sides:
        view.cells.dataChanged.connect(lambda at, *_, side=view.side: told.add((side, at.row(), at.column())))
    before = list(map(shown, scores.sides))
    user.hurry("200\n")
    differing = {
        (side, row, column)
        for side, view in enumerate(scores.sides)
        for row, cells in enumerate(shown(view))
        for column, text in enumerate(cells)
        if text != before[side][row][column]
    }
    assert {side for side, _, _ in differing} == {0, 1}
    assert differing <= told


def test_a_substitute_is_named_from_the_line_up_menu(user, scores_of):
    scores = scores_of(rules="team_size = 2")
    user.click_cell(scores.sides[0], 1, 3)
    user.will(lambda _: user.type("Sam\n"))
    pick(user, "Line-up", "Su&bstitute…")
    user.type("171\n")
    assert (user.read[-1].splitlines()[0], rows(scores.sides[0])["Sam"][0]) == ("Who bowls for A2 tonight?", "171")


def test_two_team_mates_scores_are_swapped(user, scores_of):
    scores = scores_of(rules="team_size = 3")
    user.type("101\n102\n103\n111\n112\n-\n")
    user.click_cell(scores.sides[0], 0, 0)
    user.will("Swap").menu("League", "Swap scores")
    assert written(scores.league, 1, 0, 0) == [[111, 112, "absent"], [101, 102, 103], []]


def test_a_line_up_for_each_game_leads_the_typing(user, scores_of):
    scores = scores_of(rules="team_size = 2")

    def rotate(_):
        for name, bowler in {"Game 2, place 1": "Sam", "Game 3, place 1": "A2", "Game 3, place 2": "A1"}.items():
            user.fill(name, bowler)
        user.click("Apply")

    user.will(rotate).menu("League", "Line-up for each game")
    user.hurry("101\n\n103\n111\n112\n113\n\n122\n\n150\n")
    assert written(scores.league, 1, 0, 0) == [[101, None, 103], [111, 112, 113], [None, 122]]
    assert [lineup_in(scores.sheet.match.sides[0], game) for game in range(3)] == [[1, 2], [5, 2], [2, 1]]
    assert written(scores.league, 1, 0, 1)[0] == [150]


def test_where_teams_rotate_a_reserve_has_a_line_and_fills_the_games_that_others_sat_out(user, scores_of):
    league = level_league(start=LONG_AGO, rules="team_size = 2\nrotation = true")
    league = roster.with_bowler_moved_to_team(roster.with_bowler(league, Bowler(9, "Rae", entering=120)), 9, 1, 1)
    scores = scores_of(league)
    user.hurry("101\n\n103\n111\n112\n\n\n122\n123\n150\n")
    assert written(scores.league, 1, 0, 0) == [[101, None, 103], [111, 112], [None, 122, 123]]
    assert rows(scores.sides[0])["Handicap"][:3] == ["126", "153", "153"]
    assert (rows(scores.sides[0])["Rae (rotates)"][:3], written(scores.league, 1, 0, 1)[0]) == (
        ["out", "122", "123"],
        [150],
    )


def test_dashes_for_games_sat_out_give_what_enter_alone_does(user, scores_of):
    league = level_league(start=LONG_AGO, rules="team_size = 2\nrotation = true")
    scores = scores_of(
        roster.with_bowler_moved_to_team(roster.with_bowler(league, Bowler(9, "Rae", entering=120)), 9, 1, 1)
    )
    user.hurry("101\n-\n103\n111\n112\n-\n-\n122\n123\n150\n")
    assert written(scores.league, 1, 0, 0) == [[101, None, 103], [111, 112], [None, 122, 123]]
    assert written(scores.league, 1, 0, 1)[0] == [150]


def test_leaving_a_match_says_who_won_it(user, scores_of):
    scores = scores_of(teams=4, rules="team_size = 1")
    first, second = (scores.league.team[each].name for each in scores.sheet.match.teams)
    user.hurry("160\n160\n140\n150\n150\n150\n")  # a game is worth 2 points, and the series 1
    assert scores.index == 1 and f"{first} won 5, {second} won 2. Page Up" in user.window.message.text()


def test_typing_a_team_mates_name_over_scores_offers_to_swap_them(user, scores_of):
    scores = scores_of(rules="team_size = 2")
    user.type("101\n102\n103\n111\n")
    user.click_cell(scores.sides[0], 0, 0)
    user.will("Swap").type("A2\n")
    assert written(scores.league, 1, 0, 0) == [[111], [101, 102, 103]]


def test_after_the_last_week_the_next_is_offered(user, scores_of):
    scores = scores_of(teams=4, weeks=1, rules="team_size = 1")
    user.hurry("150\n" * 11)
    assert not scores.notices.isVisible()
    user.hurry("150\n")
    user.click("Add week 2")
    user.hurry("161\n")
    first, second = scores.league.weeks
    assert (second.date, written(scores.league, 2, 0, 0)) == (LONG_AGO + datetime.timedelta(weeks=1), [[161]])
    assert {frozenset(x.teams) for x in first.matches}.isdisjoint(frozenset(x.teams) for x in second.matches)
