import pytest

from parlour_core.league.storage.leaguefile import read_league
from support import example, needs, pdf_pages
from support.league import league_of, table
from support.leaguetab import open_league, shown, start_a_league, turn_to


@pytest.fixture
def tab(user, tmp_path):
    return open_league(user, league_of(example("league.csv").encode()), tmp_path)


@needs("pdftotext")
def test_a_new_league_from_its_first_night_to_its_sheets(user, window, tmp_path):
    start_a_league(user)
    tab = window.tab
    user.type("".join(f"{letter}s\n" for letter in "ABCDEFGH"))
    user.click_cell(tab.teams.bowlers, 0, 1)
    user.paste("".join(f"{letter}{place}\t150\n" for letter in "ABCDEFGH" for place in "1234"))
    assert (len(tab.document.value.weeks), len(tab.document.value.bowlers)) == (28, 32)

    scores = turn_to(user, "Scores")
    user.type("180\n180\n180\n" + "a\na\na\n")
    user.press("Left", "Left", "Left")
    user.type("Sam\n" + "200\n200\n200\n" + "150\n" * 3 + "150\n" * 12)
    # 180 + 63, 140 + 63, the substitute's 200 + 18, and 150 + 63, against four times 150 + 63.
    assert table(tab.document.value)["As"] == (1, 7, 0, 3 * 877, 3 * 670)
    assert (scores.index, scores.sides[0].hasFocus()) == (1, True)

    def save_pdf(name):
        return lambda _: (user.click("Save as PDF…"), user.click("Close")), [tmp_path / name]

    turn_to(user, "Standings")
    user.will(*save_pdf("standings")).menu("File", "Print preview")
    user.will("Preview", *save_pdf("sheets")).menu("League", "Print blank sheets")
    assert "Results of week 1" in pdf_pages(tmp_path / "standings.pdf")[0]
    sheets = pdf_pages(tmp_path / "sheets.pdf")
    assert [each.count("Captain's signature") for each in sheets] == [2] * 4
    assert ["A1", "180", "36"] in [line.split() for each in sheets for line in each.splitlines()]
    user.will([tmp_path / "Thursdays"]).press("Ctrl+S")
    assert read_league((tmp_path / "Thursdays.league").read_text("utf-8")) == tab.document.value


def test_hidden_pages_outlive_the_league_that_they_showed(user, window, tmp_path):
    user.press("Ctrl+4")
    tab = window.tab
    schedule, teams = turn_to(user, "Schedule"), turn_to(user, "Teams")
    turn_to(user, "Standings")
    open_league(user, league_of(example("league.csv").encode()), tmp_path)
    assert shown(schedule.table)[0][4] in [row[0] for row in shown(teams.bowlers)]
    assert len(shown(turn_to(user, "Schedule").table)) == 4 == len(tab.document.value.teams)
