import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from parlour_core.league.storage.leaguefile import read_league
from support import EXAMPLES, cli, example, needs, pdf_pages
from support.league import figures, league_of, table


def page(user, title):
    user.click_tab(user.window.tab.pages.tabBar(), title)
    return user.window.tab.page


def shown(view):
    model = view.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


@pytest.fixture
def tab(user):
    user.open(EXAMPLES / "league.csv")
    return user.window.tab


@pytest.fixture
def week_3(user, tab):
    """Week 3 of the example, still to be bowled."""
    user.will(lambda _: user.type("4\n")).menu("Game", "Make a schedule")
    scores = page(user, "Scores")
    user.find("Week").setFocus()
    user.press("Down")
    user.click_cell(scores.sides[0], 0, 3)
    return scores


@needs("pdftotext")
def test_a_secretarys_season(user, window, tmp_path):
    user.press("Ctrl+4")
    user.will("Create").press("Ctrl+N")
    tab = window.tab
    user.type("".join(f"{letter}s\n" for letter in "ABCDEFGH"))
    user.click_cell(tab.teams.bowlers, 0, 1)
    user.paste("".join(f"{letter}{place}\t150\n" for letter in "ABCDEFGH" for place in "1234"))
    assert (len(tab.book.value.weeks), len(tab.book.value.bowlers)) == (28, 32)

    scores = page(user, "Scores")
    user.type("180\n180\n180\n" + "a\na\na\n")
    user.press("Left", "Left", "Left")
    user.type("Sam\n" + "200\n200\n200\n" + "150\n" * 3 + "150\n" * 12)
    # 180 + 63, 140 + 63, the substitute's 200 + 18, and 150 + 63, against four times 150 + 63.
    assert table(tab.book.value)["As"] == (1, 7, 0, 3 * 877, 3 * 670)
    assert (scores.index, scores.sides[0].hasFocus()) == (1, True)

    def save_pdf(name):
        return lambda _: (user.click("Save…"), user.click("Close")), [tmp_path / name]

    page(user, "Standings")
    user.will(*save_pdf("standings")).menu("File", "Print preview")
    user.will("Preview", *save_pdf("sheets")).menu("Game", "Print blank sheets")
    assert "Standings after week 1" in pdf_pages(tmp_path / "standings.pdf")[0]
    sheets = pdf_pages(tmp_path / "sheets.pdf")
    assert [each.count("Captain's signature") for each in sheets] == [2] * 4
    assert ["A1", "180", "36"] in [line.split() for each in sheets for line in each.splitlines()]
    user.will([tmp_path / "Thursdays"]).press("Ctrl+S")
    assert read_league((tmp_path / "Thursdays.league").read_text("utf-8")) == tab.book.value


def test_names_and_averages_are_typed_as_in_a_spreadsheet(user, window):
    user.press("Ctrl+4")
    user.will("Create").press("Ctrl+N")
    user.click_cell(window.tab.teams.bowlers, 0, 1)
    user.type("Ada\t170\nBen\nCy\t99\n")
    averages = {each.name: each.entering for each in window.tab.book.value.bowlers}
    assert averages == {"Ada": 170, "Ben": None, "Cy": 99}


def test_a_score_typed_over_a_name_makes_no_bowler(user, window, tab):
    user.click_cell(page(user, "Scores").sides[0], 0, 0)
    user.type("150\n")
    assert "looks like a score" in window.message.text()
    assert not tab.book.modified


def test_hidden_pages_outlive_the_league_that_they_showed(user, window):
    user.press("Ctrl+4")
    tab = window.tab
    schedule, teams = page(user, "Schedule"), page(user, "Teams")
    page(user, "Standings")
    user.open(EXAMPLES / "league.csv")
    assert shown(schedule.table)[-1][4] in [row[0] for row in shown(teams.bowlers)]
    assert len(shown(page(user, "Schedule").table)) == 4 == len(tab.book.value.teams)


def test_correcting_week_one_flows_through_and_undoes(user, tab):
    scores = page(user, "Scores")
    assert shown(scores.sides[0])[0][:3] == ["Rita Okoye", "170", "45"]
    user.find("Week").setFocus()
    user.press("Up")
    user.click_cell(scores.sides[0], 0, 3)
    user.type("267\n")
    user.find("Week").setFocus()
    user.press("Down")
    assert shown(scores.sides[0])[0][:3] == ["Rita Okoye", "204", "14"]
    assert figures(tab.book.value) == figures(league_of(example("league.csv").replace("167", "267").encode()))
    user.click_cell(scores.sides[0], 0, 2)
    assert "90% of (220 − 204) = 14.4, rounded down to 14" in scores.arithmetic.text()
    user.press("Ctrl+Z")
    assert shown(scores.sides[0])[0][1] == "170"


def test_a_sheet_opens_as_the_command_lines_standings_and_is_never_saved_over(user, window, tab, tmp_path):
    assert [" ".join(row) for row in shown(tab.standings.table)] == [
        " ".join(line.split()) for line in example("league.out").splitlines()[3:7]
    ]
    user.will([tmp_path / "out.txt"]).click("Save results")
    assert (tmp_path / "out.txt").read_bytes() == cli("league", EXAMPLES / "league.csv").stdout
    user.will([EXAMPLES / "league.csv"], "OK").click("Save results")
    assert "one of the inputs" in user.read[-1]
    assert tab.book.paths == []


def test_tables_sort_copy_and_go_back_to_any_week(user, tab):
    bowlers = page(user, "Bowlers")
    header = bowlers.table.horizontalHeader()
    QTest.mouseClick(header.viewport(), Qt.LeftButton, pos=QPoint(header.sectionViewportPosition(5) + 20, 8))
    assert [row[5] for row in shown(bowlers.table)] == ["140", "142", "161", "181", "190", "222", "258"]
    user.click_cell(bowlers.table, 6, 0)
    assert (bowlers.heading.text(), list(bowlers.chart.plot.listDataItems()[0].getData()[1])) == (
        "Mei Lin",
        [655 / 3, 1324 / 6],
    )
    user.fill("To week", "1\n")
    user.click_cell(page(user, "Standings").table, 0, 0)
    user.press("Ctrl+C")
    assert QApplication.clipboard().text().splitlines()[0] == "Place\tTeam\tWon\tLost\tPins\tScratch"
    assert {float(won) + float(lost) for _, _, won, lost, *_ in shown(tab.standings.table)} == {7}


def test_a_typo_is_refused_and_the_cursor_stays(user, window, week_3):
    user.type("1670\n")
    assert '"1670" is not a score' in window.message.text()
    user.type("167\n")
    assert shown(week_3.sides[0])[0][3:5] == ["167", ""]


def test_a_paste_is_one_edit_and_a_bad_one_changes_nothing(user, tab, week_3):
    before = tab.book.value
    user.will("OK").paste("100\t110\t120\n130\t999\t150\n")
    assert (tab.book.value, "Row 2, cell 2" in user.read[-1]) == (before, True)
    user.paste("100\t110\t120\n")
    assert shown(week_3.sides[0])[0][3:] == ["100", "110", "120", "330"]
    user.press("Ctrl+Z")
    assert tab.book.value == before


def test_an_absence_and_a_substitute_in_mid_match(user, week_3):
    user.type("150\n")
    user.will(lambda _: user.type("Sam\n")).click("Substitute in mid-match…")
    user.type("160\n170\n")
    user.click_cell(week_3.sides[1], 0, 3)
    user.press("Ctrl+B")
    assert [row[3:6] for row in shown(week_3.sides[0])[:2]] == [["150", "", ""], ["", "160", "170"]]
    assert all(cell.startswith("a ") for cell in shown(week_3.sides[1])[0][3:6])


def test_a_forfeit_a_date_and_a_ruling(user, tab, week_3):
    def details(_):
        user.click("Bowled on another date")
        user.find(week_3.names[1].text()).setFocus()
        user.press("Down")
        user.click("Give the points by a ruling")
        user.fill(f"Points for {week_3.names[0].text()}", "4.5")
        user.fill("Note, which prints", "Snow\n")

    user.will(details).click("Date, forfeit or ruling…")
    match = tab.book.value.weeks[2].matches[0]
    assert (match.sides[1].forfeit, match.note, week_3.points[0].text()) == (True, "Snow", "4.5 points by ruling")
    assert match.date is not None


def test_a_game_scored_live_is_stored_in_the_league(user, window, tab, week_3):
    handicaps = [sum(int(row[2]) for row in shown(side)[:2]) for side in week_3.sides]
    week_3.live.menu().popup(week_3.live.pos())
    user.press("Down", "Return")
    bowling = window.tab
    vacancies = [120 * [row[0] for row in shown(side)].count("Vacant") for side in week_3.sides]
    assert list(bowling.scoreboard.totals) == [sum(pair) for pair in zip(handicaps, vacancies, strict=True)]
    user.type("x" * 12 * len(bowling.match.yet_to_finish))
    assert (bowling.match.finished, window.isWindowModified(), bowling.document.modified) == (True, True, False)
    user.press("Ctrl+Z")
    assert not bowling.match.finished
    user.type("x")
    user.click("Back to the league")
    assert shown(week_3.sides[0])[0][3] == "300"
    assert bowling.match == bowling.document.value


def test_importing_shows_what_it_replaces_and_a_bad_sheet_changes_nothing(user, tab, write, tmp_path):
    before = tab.book.value
    user.will([write("bad.csv", example("league.csv").replace("258", "2580"))], "OK").press("Ctrl+I")
    assert ("row 14" in user.read[-1], tab.book.value) == (True, before)

    def confirm(_):
        assert user.find("Changes").toPlainText() == "Week 2: replaces the scores of Split Happens against Lane Rangers"
        user.click("Import")

    user.will([write("good.csv", example("league.csv").replace("258", "259"))], confirm).press("Ctrl+I")
    user.will([tmp_path / "scores.xlsx"]).menu("Game", "Export")
    assert figures(league_of((tmp_path / "scores.xlsx").read_bytes())) == figures(tab.book.value) != figures(before)


def test_rules_schedule_and_roster_are_edited_in_place(user, tab, week_3):
    page(user, "Rules")
    user.fill("The handicap percentage", "0\n")
    user.fill("Points for a game", "1\n")
    assert table(tab.book.value)["Split Happens"] == (1, 7, 1, 2086, 2086)
    schedule = page(user, "Schedule").table
    user.click_cell(schedule, 4, 2)
    user.press("F2", "Down", "Return")
    assert shown(schedule)[4][2:6] == ["Position round", "1–2", "Split Happens", "Lane Rangers"]
    user.click_cell(schedule, 4, 1)
    user.type("2027-01-14\n")
    assert str(tab.book.value.weeks[2].date) == "2027-01-14"
    teams = page(user, "Teams")
    user.click_cell(teams.bowlers, 0, 1)
    user.type("Rita Smith\n")
    user.click("Move up")
    user.will(lambda _: (user.fill("Average", "199"), user.click("Apply"))).click("Rule on average…")
    user.will("OK").click("Remove bowler")
    assert [row[1] for row in shown(teams.bowlers)[:2]] == ["Tom van der Berg", "Rita Smith"]
    assert [(each.average, each.first_week) for each in tab.book.value.rulings] == [(199, 3)]
