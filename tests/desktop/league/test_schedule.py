import datetime
import re
from dataclasses import replace

import pytest
from PySide6.QtCore import QLocale

from parlour_core.errors import InputError
from parlour_core.league.edits.membership import with_team_joined
from parlour_core.league.model.match import Match
from parlour_core.league.model.people import Team
from parlour_core.league.model.week import Pairing, Week
from parlour_desktop.league.dates import read_date, read_dates, show_date
from support import TESTS, needs, pdf_pages
from support.leaguetab import open_league, shown, turn_to
from support.schedules import START, bowled, meetings, night, pairs_league, scheduled
from support.user import words_in

DATE, PAIRING, LANES, TEAM, OPPONENT = range(1, 6)


@pytest.fixture(autouse=True)
def _american():
    before = QLocale()
    QLocale.setDefault(QLocale("en_US"))
    yield
    QLocale.setDefault(before)


@pytest.fixture
def opened(user, tmp_path):
    def opened(league):
        open_league(user, league, tmp_path)
        return turn_to(user, "Schedule")

    return opened


@pytest.mark.parametrize(
    ("locale", "written", "typed"),
    [
        ("en_US", "9/3/2026", ["9/3/26", "09-03-2026", "9/3", "Sept 3", "Thursday, September 3rd, 2026", "3 Sep 26"]),
        ("en_GB", "03/09/2026", ["3/9/26", "3.9", "Thu 3rd of September", "Sep 3 2026"]),
        ("de_DE", "03.09.2026", ["3.9.", "Do, 3. September 2026"]),
        ("fr_FR", "03/09/2026", ["jeudi 3 septembre", "3 sept. 2026"]),
        ("sv_SE", "2026-09-03", ["26-09-03", "9-3", "3 september 2026"]),
        ("ja_JP", "2026/09/03", ["2026年9月3日"]),
    ],
)
def test_dates_are_written_and_typed_as_the_system_has_them(locale, written, typed):
    QLocale.setDefault(QLocale(locale))
    assert show_date(START) == written
    assert {read_date(text, night(9)) for text in (written, "2026-09-03", *typed)} == {START}


@pytest.mark.parametrize(
    ("locale", "text"),
    [
        ("en_US", x)
        for x in ("24/9/2026", "2/30/2026", "9", "9/3/202", "next week", "9/3/2026/1", "Sep 2026", "1" * 5000)
    ]
    + [("sv_SE", "3/4/2026")],
    ids=lambda text: text[:12],
)
def test_what_is_no_date_there_is_refused(locale, text):
    QLocale.setDefault(QLocale(locale))
    with pytest.raises(InputError, match="is not a date"):
        read_date(text)


@pytest.mark.parametrize("text", ["11/26, 1/7", "11/26/2026,1/7/2027", "Nov 26, 2026, Jan 7, 2027", "11/26 1/7;"])
def test_holidays_are_listed_in_any_way(text):
    assert read_dates(text, night(25)) == [datetime.date(2026, 11, 26), datetime.date(2027, 1, 7)]


def test_a_season_of_two_halves_with_holidays(user, opened):
    page = opened(pairs_league(12))

    def fill(dialog):
        user.type("32\t9/3/2026\t11/26, 12/25\t13\t")
        user.press("Down")
        user.click("The winners then meet in a roll-off")
        user.fill("Position rounds", "16 32\n")
        assert "12/25/2026, a Friday, is not one of the league's nights" in words_in(dialog)
        user.fill("Holidays", "11/26, 12/24\n")

    user.will(fill).click("Make a schedule…")
    league = page.league
    assert [week.date for week in league.weeks] == [night(at) for at in range(35) if at not in (12, 16)]
    assert (league.part_starts, league.weeks[-1].pairing) == ((17,), Pairing.ROLL_OFF)
    rows = [row[:5] for row in shown(page.table)]
    assert ["", "11/26/2026", "No bowling", "", ""] in rows
    assert ["16", "12/31/2026", "Position round", "13–14", "From the standings"] in rows


def test_making_a_schedule_keeps_an_edited_date_or_lists_it(user, opened):
    page = opened(scheduled(4, 3))
    user.click_cell(page.table, 2, DATE)
    user.type("9/8\n")
    user.will(lambda _: user.type("4\n")).click("Make a schedule…")
    assert [week.date.day for week in page.league.weeks] == [3, 8, 17, 24]
    before = page.league

    def read_and_refuse(_):
        assert "Week 2 moves from 9/8/2026 to 9/17/2026" in user.find("Changes").toPlainText()
        user.click("Cancel")

    user.will(lambda _: (user.fill("First night", "9/10\n"), user.click("Cancel")), read_and_refuse)
    user.click("Make a schedule…")
    assert page.league == before


def test_a_night_is_lost_to_snow_and_won_back(user, opened):
    page = opened(bowled(scheduled(4, 3), 1))
    user.will("Move the weeks").click("Night lost…")
    assert [week.date for week in page.league.weeks] == [night(0), night(2), night(3)]
    assert "The last night is then 9/24/2026" in user.read[-1]
    user.click_cell(page.table, 2, DATE)
    user.press("Delete")
    assert [week.date for week in page.league.weeks] == [night(0), night(1), night(2)]


def test_pairings_teams_and_lanes_are_edited_in_place(user, opened):
    page = opened(bowled(scheduled(4, 3, first_lane=13), 1, pins=lambda team: 100 + team))
    listed = page.league
    user.click_cell(page.table, 2, PAIRING)
    user.type("pos\n")
    assert [row[LANES : OPPONENT + 1] for row in shown(page.table)[2:4]] == [
        ["13–14", "T4", "T2"],
        ["15–16", "T3", "T1"],
    ]
    user.click_cell(page.table, 2, PAIRING)
    user.type("as\n")
    assert page.league == listed
    user.click_cell(page.table, 4, LANES)
    user.type("21-22\tt1\tt2\n")
    assert (21, (1, 2)) in [(x.lane, x.teams) for x in page.league.weeks[2].matches]
    user.click_cell(page.table, 0, TEAM)
    user.type("T3\n")
    assert "has scores" in user.refusal


@pytest.mark.parametrize(
    "text", ["Week\t11-12\t13-14\n1\t1-4\t2-3\n2\t1 v 2\t3 v 4\n", "Wk 11-12 13-14\n1 1-4 2-3\n2 1 v 2 3 v 4\n"]
)
def test_a_centres_grid_is_pasted_on_any_cell(user, opened, text):
    page = opened(scheduled(4, 2))
    user.click_cell(page.table, 1, TEAM)
    user.will("Cancel").paste(text)
    assert ("4 matches in 2 weeks" in user.read[-1], page.document.modified) == (True, False)
    user.will("Use it").paste(text)
    assert [[(x.lane, x.teams) for x in week.matches] for week in page.league.weeks] == [
        [(11, (1, 4)), (13, (2, 3))],
        [(11, (1, 2)), (13, (3, 4))],
    ]


def test_a_schedule_is_read_from_a_file_or_refused_with_its_line(user, opened, write):
    page = opened(pairs_league(2))
    user.will([write("bad.csv", "Week,Team,Opponent\n1,T1,T9\n")], "OK").menu("League", "Read a schedule")
    assert all(words in user.read[-1] for words in ("bad.csv", "line 2", 'none called "T9"'))
    user.will([write("good.csv", "Week,Team,Opponent\n1,T1,T2\n")], "Use it").menu("League", "Read a schedule")
    assert meetings(*page.league.weeks) == [(1, 2)]


def test_scores_that_wait_are_given_their_opponents(user, opened):
    league = bowled(scheduled(2, 1), 1)
    halves = tuple(Match((side,), unpaired=True) for side in league.weeks[0].matches[0].sides)
    page = opened(replace(league, weeks=(Week(matches=halves),)))
    assert "Opponents are missing" in page.notice.text()
    user.click_cell(page.table, 0, OPPONENT)
    user.type("T2\n")
    assert (shown(page.table)[0][TEAM:], page.notice.isVisible()) == (["T1", "T2", "7 – 0"], False)


def test_a_team_without_matches_is_pointed_out_until_it_has_some(user, opened):
    page = opened(with_team_joined(bowled(scheduled(4, 4), 1), Team(5, "Late")))
    assert page.notice.text().startswith("Late has no match in week 2 and 2 later weeks")
    user.will("Make it", "Change it").click("Make a schedule…")
    assert (all(5 in week.teams for week in page.league.weeks[1:]), page.notice.isVisible()) == (True, False)


def test_a_league_that_uses_everything_is_shown_and_printed(user):
    user.open(TESTS / "frozen" / "version-2.league")
    league = user.window.tab.document.value
    assert {row[1] for row in shown(turn_to(user, "Teams").bowlers)} >= set(league.labels.values())
    weeks = [row[0] for row in shown(turn_to(user, "Schedule").table) if row[0]]
    assert weeks == [str(number) for number in range(1, len(league.weeks) + 1)]
    user.will("Close").menu("File", "Print preview")


@needs("pdftotext")
def test_the_grid_for_the_wall_fits_one_page(user, opened, tmp_path):
    opened(scheduled(12, 32, first_lane=13, holidays=(night(12), night(16)), part_starts=(17,)))
    user.will(lambda _: (user.click("Save as PDF…"), user.click("Close")), [tmp_path / "wall"])
    user.menu("File", "Print preview")
    [page] = pdf_pages(tmp_path / "wall.pdf")
    assert (len(re.findall(r"\d ?v ?\d", page)), "23-24" in page, "22 Apr 2027" in page) == (32 * 6, True, True)
