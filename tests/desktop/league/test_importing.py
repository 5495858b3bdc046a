"""The preview of a score sheet."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from support import EXAMPLES, example, secretary
from support.league import joined, league_of, rows_of, table
from support.leaguetab import choose, open_league, shown
from support.sheet_preview import pick_answer, with_usual_rules
from support.user import words_in
from support.workbooks import xlsx

TEXT = example("league.csv")
EXAMPLE = league_of(TEXT)
SLIPS = {(3, "Birch Blue"): 10, (7, "Fern Fawn"): 9, (12, "Alder Amber"): 1}


@pytest.fixture
def tab(window):
    return window.show_tab("league")


def drop(user, path, answer):
    data, dialogs = QMimeData(), len(user.read)
    data.setUrls([QUrl.fromLocalFile(path)])
    user.will(answer)
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(300, 300), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier)
        QApplication.sendEvent(user.window, event)
    user.wait_until(lambda: len(user.read) > dialogs)


def give_role(user, preview, at, role):
    header = preview.grid.horizontalHeader()
    QTest.mouseClick(header.viewport(), Qt.LeftButton, pos=QPoint(header.sectionViewportPosition(at) + 20, 30))
    menu = QApplication.activePopupWidget()
    item = next(each for each in menu.actions() if each.text() == role)
    QTest.mouseClick(menu, Qt.LeftButton, pos=menu.actionGeometry(item).center())
    user.settle()


def points(tab):
    return {name: row[1] for name, row in table(tab.document.value).items()}


def workbook(rows):
    """With a title that Parlour does not know, a name misspelt and a series wrongly added."""
    cells = secretary.cells(rows)
    cells[0][4] = "Kegler"
    for row in cells:
        if (row[0], row[4]) == ("5", "Cedar Coral"):
            row[4] = "Ceder Coral"
        if (row[0], row[4]) == ("9", "Cedar Denim"):
            row[-2] = "999"
    return xlsx({"Scores": [["Thursday Mixed"], [], *cells], "Notes": [["Banquet in May"]]})


@pytest.mark.parametrize("first_week", [1, 15], ids=["the whole workbook again", "the new week alone"])
def test_a_secretary_moves_in_week_14_and_adds_week_15_with_one_click(user, tab, write, tmp_path, first_week):
    rows = secretary.season(weeks=15, slips=SLIPS)
    so_far = [row for row in rows if row["Wk"] <= 14]

    def look_over(preview):
        assert ('the column "Kegler" hold?' in words_in(preview), preview.take.isEnabled()) == (True, False)
        give_role(user, preview, 4, "Bowler")
        assert (preview.status.text(), preview.take.isEnabled()) == ("2 questions to answer", False)
        at = next(at for at, row in enumerate(rows) if (row["Wk"], row["Name"]) == (9, "Cedar Denim"))
        user.click(f"Show cell L{at + 4}")
        assert preview.grid.currentIndex().data() == "999"
        user.click("The games are right")
        user.click("One: Cedar Coral")
        assert "80% of 210, rounded down, explains 333 of 336 handicaps." in words_in(preview)
        user.click_tab(preview.outcome.tabBar(), "3 slips")
        listed = shown(preview.outcome.slips)
        assert {(int(week), who): int(stated) - int(by_rule) for week, who, _, stated, by_rule in listed} == SLIPS
        user.click_cell(preview.outcome.slips, 1, 1)
        assert preview.grid.currentIndex().siblingAtColumn(4).data() == "Fern Fawn"
        user.click("Open")

    drop(user, write("Thursdays.xlsx", workbook(so_far)), look_over)
    assert (points(tab), tab.page) == (secretary.on_the_wall(so_far), tab.standings)
    user.will([saved := tmp_path / "Thursdays.league"]).press("Ctrl+S")
    tab.open_sample()
    user.open(saved)

    drop(user, write("Thursdays.xlsx", workbook([row for row in rows if row["Wk"] >= first_week])), "Import")
    assert (points(tab), len(tab.document.value.bowlers), len(tab.document.value.rulings)) == (
        secretary.on_the_wall(rows),
        24,
        3,
    )
    user.press("Ctrl+Z")
    assert (points(tab), tab.document.modified) == (secretary.on_the_wall(so_far), False)


def test_slips_can_be_dropped(user, tab, write):
    def drop_them(preview):
        user.click_tab(preview.outcome.tabBar(), "3 slips")
        user.click("Keep the sheet's figures, so that its weeks stay as published")
        user.click("Open")

    user.open(write("s.csv", joined(secretary.cells(secretary.season(slips=SLIPS)))), then=[drop_them])
    assert points(tab) == secretary.on_the_wall(secretary.season())
    assert tab.document.value.rulings == ()


def test_an_import_lists_what_it_replaces_and_cancelling_changes_nothing(user, tmp_path, write):
    tab = open_league(user, EXAMPLE, tmp_path)

    def cancel(preview):
        changes = preview.outcome.changes
        assert changes.isVisible()
        assert changes.item(0).text() == "Week 1: replaces the scores of Pin Pals against Split Happens"
        user.press("Escape")

    user.will([write("s.csv", TEXT.replace("167", "168"))], cancel).press("Ctrl+I")
    assert (tab.document.value, tab.document.modified) == (EXAMPLE, False)


def test_another_leagues_sheet_becomes_a_new_league(user, tmp_path, write):
    tab = open_league(user, EXAMPLE, tmp_path)
    user.open(write("Fridays.csv", joined(secretary.cells(secretary.season(weeks=5)))), then=["Open"])
    assert (tab.document.value.name, len(tab.document.value.teams), list(tab.document.paths)) == ("Fridays", 6, [])


def test_a_mistake_is_shown_in_its_cell_and_the_mended_file_is_read_again(user, tab, write):
    def mend(preview):
        assert (preview.grid.currentIndex().data(), preview.take.isEnabled()) == ("1670", False)
        write("s.csv", TEXT)
        user.click("Read the file again")
        user.click("Use the usual rules")
        user.press("Return")

    user.open(write("s.csv", TEXT.replace("167", "1670")), then=[mend])
    assert table(tab.document.value) == table(EXAMPLE)


def test_a_sheet_without_opponents_takes_a_schedule(user, tab):
    def schedule(_):
        user.will([EXAMPLES / "sheets/schedule.csv"]).click("Choose a schedule…")
        user.click("Use the usual rules")
        user.click("Open")

    user.open(EXAMPLES / "sheets/wide.csv", then=[schedule])
    assert table(tab.document.value) == table(EXAMPLE)


def test_one_answer_can_settle_all_like_questions(user, tab, write):
    def answer(_):
        user.click("The same for all 3 like it")
        user.click("A game of 0 pins")
        user.click("Use the usual rules")
        user.click("Open")

    user.open(
        write("s.csv", TEXT.replace(",167,", ",0,").replace(",244,", ",0,").replace(",101,", ",0,")), then=[answer]
    )
    scratch = [sum(row[4] for row in table(league).values()) for league in (EXAMPLE, tab.document.value)]
    assert scratch[0] - scratch[1] == 167 + 244 + 101


def test_a_workbook_of_several_seasons_asks_which(user, tab, write):
    def answer(preview):
        user.click("This year")
        choose(user, "Sheet of the workbook", "This year")
        assert shown(preview.grid)[1][5] == "167"
        user.click("Use the usual rules")
        user.click("Open")

    seasons = {"Last year": rows_of(TEXT.replace("167", "100")), "This year": rows_of(TEXT)}
    user.open(write("s.xlsx", xlsx(seasons)), then=[answer])
    assert table(tab.document.value) == table(EXAMPLE)


def test_names_in_questions_stay_text(user, tab, write):
    def look(preview):
        labels = [label for label in preview.findChildren(QLabel) if "<b>Rita</b>" in label.text()]
        assert {label.textFormat() for label in labels} == {Qt.PlainText}
        user.click("Cancel")

    user.open(write("s.csv", TEXT.replace("Rita", "<b>Rita</b>").replace(",167,", ",0,")), then=[look])


def test_a_file_that_is_no_sheet_gets_a_message(user, tab, write):
    user.open(write("s.xlsx", b"PK\x03\x04 cut short"), then=["OK"])
    assert "not a workbook, or it is damaged" in user.read[-1]


def test_exported_scores_open_again(user, tmp_path):
    open_league(user, EXAMPLE, tmp_path)
    user.will([path := tmp_path / "scores.xlsx"]).menu("League", "Export the scores")
    assert table(league_of(path.read_bytes())) == table(EXAMPLE)


@pytest.mark.parametrize("is_dropped", [False, True])
def test_after_a_restart_next_weeks_sheet_goes_into_the_last_league(start, tmp_path, write, is_dropped):
    rows = rows_of(TEXT)
    open_league(first := start(), league_of(joined(rows[:9])), tmp_path)
    first.press("Ctrl+Q")
    week_2 = write("week 2.csv", joined([rows[0], *rows[9:]]))
    if is_dropped:
        drop(user := start(), week_2, "Import")
    else:
        user = start(week_2, answers=["Import"])
    assert (user.window.tab.document.name, table(user.window.tab.document.value)) == ("test.league", table(EXAMPLE))


def test_a_late_week_without_a_league_suggests_opening_that_first(user, tab, write):
    rows = rows_of(TEXT)
    user.open(write("s.xlsx", xlsx({"Scores": [rows[0], *rows[9:]], "Table": [["Pin Pals", "7"]]})), then=["Cancel"])
    assert "starts in week 2. To add it to a league that you already have" in user.read[-1]
    assert 'No scores are read from "Table".' in user.read[-1]


def test_a_new_week_is_listed_among_the_changes(user, tmp_path, write):
    def look(preview):
        user.click_tab(preview.outcome.tabBar(), "1 change")
        assert preview.outcome.changes.item(0).text() == "Week 2: adds the scores of 2 matches"
        user.click("Import")

    open_league(user, league_of(joined(rows_of(TEXT)[:9])), tmp_path)
    user.open(write("s.csv", TEXT), then=[look])


def test_closing_a_league_that_was_just_made_from_a_sheet_asks_first(user, tab):
    user.open(EXAMPLES / "league.csv", then=[with_usual_rules(user)])
    user.will("Cancel").press("Ctrl+Q")
    assert (user.read[-1].startswith("Save the changes"), user.window.isVisible()) == (True, True)


def test_rules_are_asked_for_with_the_leaders_that_each_would_give(user, tab):
    def answer(preview):
        assert (preview.outcome.standings.isVisible(), preview.take.isEnabled()) == (False, False)
        handicaps = preview.findings.first_open
        assert handicaps.currentIndex() == -1
        assert handicaps.itemText(0).split() == ["Scratch:", "no", "handicap", "→", "Owls,", "Larks"]
        pick_answer(user, "handicap?", "Scratch")
        assert preview.findings.first_open.itemText(0).endswith("Owls 8, Larks 0")
        user.will(lambda _: (user.type("3 and 2"), user.press("Return")))
        pick_answer(user, "point system?", "Another")
        assert shown(preview.outcome.standings)[0][1:3] == ["Owls", "22"]
        user.click("Open")

    user.open(EXAMPLES / "hard-sheets/no-figures.csv", then=[answer])
    assert points(tab) == {"Owls": 22, "Larks": 0}


def test_a_mistyped_score_is_corrected_with_one_click_and_stays_so_next_week(user, tab, write):
    text = example("hard-sheets/total-row.csv")

    def correct(preview):
        assert preview.summary.text().startswith("9 of the sheet's 10 figures agree")
        user.click("Ben's game 1 was 170, not 17")
        assert preview.summary.text().startswith("10 of the sheet's 10")
        with_usual_rules(user)(preview)

    user.open(write("s.csv", text), then=[correct])
    later = [line.replace("1,", "2,", 1).replace(",17,", ",170,") for line in text.splitlines()[1:]]
    user.open(write("s.csv", "\n".join([text, *later])), then=["Import"])
    assert table(tab.document.value)["Owls"][4] == 2 * (370 + 350 + 360)


def test_any_cell_can_be_corrected_and_any_row_left_out(user, tab, write):
    def mend(preview):
        user.click("Leave row 18 out")
        user.click_cell(preview.grid, 1, 5)
        user.will(lambda _: (user.type("167"), user.press("Return"))).press("F2")
        assert "You corrected F2." in words_in(preview)
        with_usual_rules(user)(preview)

    messy = TEXT.replace("167", "176").rstrip() + "\nBanquet,,,,,25,,"
    user.open(path := write("s.csv", messy), then=[mend])
    assert (table(tab.document.value), path.read_text()) == (table(EXAMPLE), messy)


def test_friends_games_open_as_a_group(user, tab, write):
    def answer(_):
        user.click("The same for all 3 like it")
        user.click("The scores of a bowler of that name")
        user.click("Open")

    user.open(
        write("s.csv", "Date,Ann,Bob,Cy\n2026-01-05,150,120,99\n2026-01-05,160,,101\n2026-01-12,170,130,"),
        then=[answer],
    )
    placings = tab.document.season.placings(1, 2)
    assert [(x.bowler.name, x.games, x.pins) for x in placings] == [("Ann", 3, 480), ("Bob", 2, 250), ("Cy", 2, 200)]


def test_a_pdf_is_told_to_be_one(user, tab, write):
    user.will([write("s.csv", b"%PDF-1.7 stream")], "OK").press("Ctrl+I")
    assert "This is a PDF" in user.read[-1]
