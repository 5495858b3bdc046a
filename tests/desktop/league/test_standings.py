from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from parlour_core.league.storage.leaguefile import read_league_file
from support import example, needs, pdf_pages
from support.league import league_of
from support.leaguetab import choose, open_league, pick, saving_to, shown, turn_to
from support.mixed_league import mixed_league
from support.outing import outings
from support.treasury import PLAIN
from support.treasury import league_of as paying_league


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
    assert page.winners.text().startswith(f"First half: won by {shown(page.table)[0][2]}.")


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


def test_next_season_offers_a_file_of_its_own_and_cannot_be_saved_over_the_last(user, tmp_path):
    old = replace(mixed_league(1), name="test")
    tab = open_league(user, old, tmp_path)
    (tmp_path / "test 2026.league").write_text("An older season")
    user.will("Start").menu("League", "Next season")
    user.will([tmp_path / "test.league"], "OK").press("Ctrl+S")
    assert "save under another name" in user.read[-1]
    user.will(lambda dialog: (dialog.setDirectory(str(tmp_path)), dialog.accept())).press("Ctrl+S")
    assert tab.document.paths == [tmp_path / "test (2).league"]
    assert read_league_file(tmp_path / "test.league") == old


def test_every_page_that_was_used_shows_a_smaller_league_and_then_a_group(user, sample, tmp_path):
    def visit_every_page():
        """Any exception fails the test. The cursor is left in each table's last row."""
        for at in range(sample.pages.count()):
            if sample.pages.isTabVisible(at):
                page = turn_to(user, sample.pages.tabText(at))
                for table in page.tables:
                    if table.isVisible() and table.model().rowCount():
                        user.click_cell(table, table.model().rowCount() - 1, 0)

    visit_every_page()
    for smaller, names in ((paying_league(PLAIN), 4), (outings("Ann 100", rules="[fees]\nlanes = 1"), 1)):
        turn_to(user, "Rules")
        (folder := tmp_path / smaller.name).mkdir()
        open_league(user, smaller, folder)
        visit_every_page()
        assert len(shown(sample.bowlers.table)) == names
        assert sample.bowlers.heading.text() == shown(sample.bowlers.table)[-1][0]


@pytest.mark.parametrize(
    ("title", "first_week", "words"),
    [("Standings", 1, "Top of week 2"), ("Standings", 2, "Standings for weeks 2 to 2"), ("Bowlers", 1, "High series")],
)
def test_save_results_gives_what_the_page_shows(user, plain, tmp_path, title, first_week, words):
    turn_to(user, "Standings")
    user.fill("From week", f"{first_week}\n")
    turn_to(user, title)
    user.will([tmp_path / "page.txt"]).press("Ctrl+E")
    text = (tmp_path / "page.txt").read_text("utf-8")
    assert words in text and ("Pin Pals" in text) == (title == "Standings")


def test_the_standings_and_results_are_copied_for_an_email(user, plain):
    turn_to(user, "Standings")
    user.click("Copy for an email")
    data = QApplication.clipboard().mimeData()
    assert "<table" in data.html() and all("Results of week 2" in form for form in (data.html(), data.text()))
    QApplication.clipboard().clear()


@needs("pdftotext")
def test_a_bowler_is_found_by_part_of_a_name_and_their_page_prints_on_one(user, tmp_path):
    open_league(user, mixed_league(32), tmp_path)
    page = turn_to(user, "Bowlers")
    user.type("zoe")
    assert [row[0] for row in shown(page.table)] == ["Zoë Marchetti"]
    assert page.about.text().startswith("Split Happens") and len(shown(page.nights)) > 25
    user.will([tmp_path / "zoe.pdf"]).press("Ctrl+E")
    (printed,) = pdf_pages(tmp_path / "zoe.pdf")
    assert printed.strip().startswith("Zoë Marchetti")
    user.type("x")
    assert page.heading.text() == "No bowler has that name"


def test_a_groups_standings_place_its_bowlers_and_teams(user, tmp_path):
    open_league(user, outings("Ann 100, Al 110, Bo 150", teams=["Reds Ann Al", "Blues Bo"]), tmp_path)
    page = turn_to(user, "Standings")
    assert [row[:2] for row in shown(page.placings)] == [["1", "Bo"], ["2", "Al"], ["3", "Ann"]]
    assert [row[1] for row in shown(page.team_placings)] == ["Reds", "Blues"] and not page.table.isVisible()
    offered = [item.text() for item in user.button("Reports").menu().actions() if item.isVisible()]
    assert "Standings sheet…" in offered and not any("Schedule" in text or "recaps" in text for text in offered)
