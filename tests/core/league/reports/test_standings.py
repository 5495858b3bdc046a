from dataclasses import replace
from decimal import Decimal

import pytest

from parlour_core.formats.html import to_html
from parlour_core.formats.text import to_text
from parlour_core.league.model.match import Match, Side
from parlour_core.league.model.rulings import FROM_SHEET, Correction, Ruling
from parlour_core.league.reports.catalogue import REPORTS
from parlour_core.league.reports.notes import pending_points_notes
from parlour_core.league.reports.recap import blank_sheets_report, recap_report
from parlour_core.league.reports.standings.plain import standings_report
from parlour_core.league.reports.wording import surname_sort_key
from parlour_core.league.results.season import Season
from parlour_core.report import Table
from support import example
from support.league import league_of
from support.mixed_league import mixed_league
from support.seasons import league_of_nights

EXAMPLE = league_of(example("league.csv").encode())


def lines(report):
    return [" ".join(line.split()) for line in to_text(report).splitlines()]


def standings(league):
    return lines(standings_report(Season(league), 1, league.latest_week))


def recap(league):
    season = Season(league)
    return lines(recap_report(season, season.results[0]))


def with_first_match(league, **changes):
    first, *others = league.weeks[0].matches
    return league.with_week(1, replace(league.weeks[0], matches=(replace(first, **changes), *others)))


def test_unearned_points_have_a_column_and_a_row_of_the_recap():
    league = league_of_nights("team_size = 1", "Ann 200: 190 189 100 | Bo 200: a a a")
    assert standings(league)[2:5] == ["Place Team Won Lost Unearned Pins Scratch", "1 A 2 0 5 533 479", "2 B 0 7 0 0 0"]
    shown = recap(league)
    for line in (
        "A: 2 of 7 points, 5 unearned",
        "Unearned 0 2 2 1",
        "B: forfeit, 0 of 7 points",
        "Total" + " forfeit" * 4,
    ):
        assert line in shown


def test_a_recap_has_bowlers_points_and_bonuses():
    rules = "games = 1\n[handicap]\npercent = 0\n[points]\nbowler_game = 3\npins_per_point = 100\nrank = [4, 1]"
    shown = recap(league_of_nights(rules, "Ann 150: 200, Al 150: 110 | Bea 150: 150, Bo 150: 120"))
    for line in ("A: 6 of 9 points, and a bonus of 7", "Ann 150 0 200 200 3", "Bonus for pins 3", "Bonus by rank 4"):
        assert line in shown


def test_each_division_has_its_own_places():
    teams = tuple(
        replace(team, division="West" if "Gang" in team.name or "Pals" in team.name else "East")
        for team in EXAMPLE.teams
    )
    shown = [line[:12] for line in standings(replace(EXAMPLE, teams=teams))[2:11] if line and "Place" not in line]
    assert shown == ["East", "1 Split Happ", "2 Lane Range", "West", "1 Pin Pals 8", "2 Gutter Gan"]


def test_the_winner_of_a_half_that_is_over_is_named():
    league = replace(EXAMPLE, part_starts=(2,))
    leader = Season(league).standings(1, 1)[0].team
    assert f"First half: won by {leader.name}." in standings(league)


@pytest.mark.parametrize("name", ["sheet", "standings", "payout", "final"])
def test_a_page_names_the_matches_that_lack_scores(name):
    bowled, _ = EXAMPLE.weeks[0].matches
    postponed = Match((Side(EXAMPLE.teams[2].id), Side(EXAMPLE.teams[3].id)))
    league = EXAMPLE.with_week(1, replace(EXAMPLE.weeks[0], matches=(bowled, postponed)))
    words = "Scores still to come: Gutter Gang against Lane Rangers (week 1)."
    assert words in to_html(REPORTS[name].as_of(Season(league)))
    assert "still to come" not in to_html(REPORTS[name].as_of(Season(EXAMPLE)))


def test_many_missing_matches_are_counted_and_a_week_never_begun_lacks_none():
    league, unbowled = mixed_league(19), mixed_league(0).weeks
    for at in (1, 2):
        week = league.weeks[at]
        league = league.with_week(at + 1, replace(week, matches=(week.matches[0], *unbowled[at].matches[1:])))
    (sentence,) = pending_points_notes(Season(league.with_week(1, unbowled[0])), 19)
    assert sentence.count("(week 3)") == 4 and sentence.endswith("; and 6 more matches.")


def test_a_team_that_withdrew_comes_last_and_has_no_place():
    teams = tuple(replace(team, last_week=1) if team.name == "Split Happens" else team for team in EXAMPLE.teams)
    shown = [line[:7] for line in standings(replace(EXAMPLE, teams=teams))[3:7]]
    assert shown == ["1 Pin P", "2 Lane ", "3 Gutte", "- Split"]


def test_names_sort_by_surname_however_they_are_written():
    names = ["Zed Abbot", "Baker, Yan", "Al Cole Jr.", "Bo Cole, Sr", "Dot", "Ann Eve III"]
    assert sorted(set(names), key=surname_sort_key) == names


def test_rulings_are_listed_and_an_imports_many_handicaps_take_a_line_a_week():
    imported = [Ruling(x.id, week, week, handicap=9, note=FROM_SHEET) for x in EXAMPLE.bowlers[:3] for week in (1, 2)]
    rulings = (Ruling(1, 1, 2, 200, 5, "Re-rated"), *imported)
    assert standings(replace(EXAMPLE, rulings=rulings, corrections=(Correction(3, 1, -10),)))[-6:] == [
        "Notes and rulings",
        "Weeks 1 to 2: Rita Okoye has an average of 200 and a handicap of 5 by ruling. Re-rated",
        f"6 handicaps stand for one night by ruling. {FROM_SHEET}",
        "Week 1: Rita Okoye 9, Tom van der Berg 9, Mei Lin 9",
        "Week 2: Rita Okoye 9, Tom van der Berg 9, Mei Lin 9",
        "Week 1: the record of Mei Lin loses 10 pins by ruling.",
    ]


def test_a_match_to_mend_is_named():
    home, away = EXAMPLE.weeks[0].matches[0].sides
    shown = standings(with_first_match(EXAMPLE, sides=(replace(home, ruling=Decimal(9)), away)))
    assert shown[-2:] == [
        "Matches to mend",
        "Week 1, Pin Pals against Split Happens. A ruling gives 9 points, but the match has 7 points.",
    ]


def test_blank_sheets_ask_who_paid_only_where_there_are_fees():
    assert "Series Paid" in " ".join(lines(blank_sheets_report(Season(mixed_league(0)), 1)))
    assert "Paid" not in to_text(blank_sheets_report(Season(EXAMPLE), 1))


def test_blank_sheets_have_spare_lines_and_leave_out_a_bye():
    report = blank_sheets_report(Season(mixed_league(12, withdrawal=True)), 13)
    forms = [block for section in report.sections for block in section.blocks if isinstance(block, Table)]
    assert len(forms) == 10
    for form in forms:
        assert [bool(row[0]) for row in form.rows[:7]] == [True] * 4 + [False] * 2 + [True]
        assert form.rows[7][2] == sum(row[2] for row in form.rows[:4])
