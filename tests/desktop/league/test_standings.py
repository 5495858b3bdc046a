import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from parlour_core.league.storage.leaguefile import read_league_file
from support import example, needs, pdf_pages
from support.league import league_of
from support.leaguetab import choose, open_league, pick, saving_to, shown, turn_to


@pytest.fixture
def plain(user, tmp_path):
    return open_league(user, league_of(example("league.csv").encode()), tmp_path)


@pytest.fixture
def sample(user):
    user.press("Ctrl+4")
    return user.window.tab


def points(table):
    return {float(won) + float(lost) for _, _, _, won, lost, *_ in shown(table)}


def test_tables_sort_copy_and_go_back_to_any_week(user, plain):
    bowlers = turn_to(user, "Bowlers")
    header = bowlers.table.horizontalHeader()
    QTest.mouseClick(header.viewport(), Qt.LeftButton, pos=QPoint(header.sectionViewportPosition(5) + 20, 8))
    assert [row[5] for row in shown(bowlers.table)] == ["140", "142", "161", "181", "190", "222", "258"]
    user.click_cell(bowlers.table, 6, 0)
    assert bowlers.heading.text() == "Mei Lin"
    assert list(bowlers.chart.plot.listDataItems()[0].getData()[1]) == [655 / 3, 1324 / 6]
    user.fill("To week", "1\n")
    user.click_cell(turn_to(user, "Standings").table, 0, 0)
    user.press("Ctrl+C")
    assert QApplication.clipboard().text().startswith("Place\tNo.\tTeam\tWon\tLost\tPercent")
    assert points(plain.standings.table) == {7}


def test_halves_and_money_are_out_of_sight_in_a_league_without_them(user, plain):
    assert not turn_to(user, "Standings").part.isVisible()
    assert not plain.pages.isTabVisible(plain.pages.indexOf(plain.money))


def test_the_standings_start_at_the_half_being_bowled(user, sample):
    page = turn_to(user, "Standings")
    assert (page.part.currentText(), points(page.table)) == ("Second half", {3 * 7})
    choose(user, "Part of the season", "Whole season")
    assert points(page.table) == {19 * 7}
    choose(user, "Part of the season", "First half")
    assert points(page.table) == {16 * 7}
    assert page.winners.text() == f"First half: won by {shown(page.table)[0][2]}."


def test_the_standings_say_when_a_night_is_only_partly_in(user, sample):
    page = turn_to(user, "Standings")
    assert not page.missing.isVisible()
    assert page.part.width() > page.part.fontMetrics().horizontalAdvance("Whole season")
    turn_to(user, "Scores")
    user.type("150\n" * 24)
    turn_to(user, "Standings")
    assert page.missing.isVisible() and page.missing.text().count("(week 20)") == 5


def test_the_bowlers_records_have_only_a_last_week(user, sample):
    turn_to(user, "Bowlers")
    assert sample.period.last.isVisible() and not sample.period.first.isVisible()
    turn_to(user, "Standings")
    assert sample.period.first.isVisible()


def test_the_sheet_has_the_note_as_typed_and_only_the_chosen_sections(user, plain, tmp_path):
    turn_to(user, "Standings")
    pick(user, "Sections", "Top of the week")
    user.fill("The week's note", "No bowling on <b>Monday")
    user.will(*saving_to(user, tmp_path / "sheet.txt")).click("Print the standings sheet…")
    text = (tmp_path / "sheet.txt").read_text("utf-8")
    assert "No bowling on <b>Monday" in text and "Top of the season" in text and "Top of week" not in text


@needs("pdftotext")
def test_any_report_prints_from_any_page(user, plain, tmp_path):
    user.will(*saving_to(user, tmp_path / "final.pdf"))
    pick(user, "Reports", "Final averages")
    (page,) = pdf_pages(tmp_path / "final.pdf")
    assert ["Mei", "Lin", "6", "1324", "220"] in map(str.split, page.splitlines())


def test_next_season_is_a_new_league_and_leaves_the_old_file_alone(user, plain, tmp_path):
    old = plain.document.value
    turn_to(user, "Standings")
    user.will("Start").click("Next season…")
    assert {each.name: each.entering for each in plain.document.value.bowlers}["Mei Lin"] == 220
    assert plain.page is plain.schedule
    turn_to(user, "Standings")
    assert not plain.period.last.isVisible()
    user.will([tmp_path / "next"]).press("Ctrl+S")
    assert read_league_file(tmp_path / "test.league") == old
    assert read_league_file(tmp_path / "next.league").latest_week == 0
