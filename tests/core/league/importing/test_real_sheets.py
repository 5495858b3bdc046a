"""Real leagues' sheets, against what those leagues published. Each folder's RULES.txt has the rules."""

import csv
from decimal import Decimal

import pytest

from parlour_core.league.storage.rulesfile import read_rules
from support.league import imported, joined, rows_of, table
from support.secretary import cells
from support.workbooks import WORKBOOKS


@pytest.fixture
def read(outside_data):
    def read(name):
        return list(csv.DictReader((outside_data / "leagues" / f"{name}.csv").read_text("utf-8").splitlines()))

    return read


def with_printed(rows, printed, *titles):
    figures = {(row["Week"], row["Team"], row["Place"]): row for row in printed}
    return [row | {x: figures[row["Week"], row["Team"], row["Place"]][x] for x in titles} for row in rows]


def given(text):
    return {"amend": lambda rules: read_rules(text, rules), "find_rules": False}


@pytest.mark.parametrize("form", [lambda sheets: joined(sheets["Export"]), *WORKBOOKS])
def test_a_leaguesecretary_export_opens_as_it_is(outside_data, form):
    text = (outside_data / "leagues/secretary-export/published.csv").read_text("utf-8")
    found = imported(form({"Export": rows_of(text)}))
    assert "90% of 230, rounded down, explains 127 of 127 handicaps." in found.fit
    assert "The average less 10 explains 25 of 25 absent games." in found.fit
    assert (found.league.first_rules.average.entering_games, found.slips) == (9, [])
    after = {row["Bowler"]: int(row["Avg After"]) for row in csv.DictReader(text.splitlines())}
    assert {record.bowler.name: record.average for record in found.season.records(32)} == after


ROLLING = """
average = {last_games = 27, rounding = "none", new_games = 1, new_score = 219}
handicap = {percent = 95, base = 225, most = 147, rounding = "nearest"}
vacant = {score = 80, handicap = 119}
points = {game = 2, series = 0, rank = [3, 3, 3, 3, 3, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1]}
"""


@pytest.mark.parametrize("titles", [["Handicap"], ["Average", "Handicap"]])
def test_printed_handicaps_give_a_rolling_leagues_points(read, titles):
    rows = with_printed(read("rolling-average/scores"), read("rolling-average/published-bowlers"), *titles)
    league = imported(joined(cells(rows)), **given(ROLLING)).league
    published = {row["Team"]: Decimal(row["Points"]) for row in read("rolling-average/published-standings")}
    assert ({name: row[1] for name, row in table(league).items()}, len(published)) == (published, 20)


TRIOS = """
average.lowest_game = 140
handicap = {percent = 50, base = 180, women_base = 200}
points = {game = 1, series = 1, bowler_game = 1, bowler_series = 1}
"""


@pytest.mark.parametrize("are_rules_given", [True, False])
def test_printed_handicaps_give_a_trios_leagues_points(read, are_rules_given):
    printed = read("trios-match-points/published-bowlers")
    rows = with_printed(read("trios-match-points/scores-week-26"), printed, "Handicap")
    won = {row["Team"]: row["Won"] for row in read("trios-match-points/published-teams") if row["Week"] == "26"}
    if are_rules_given:
        found = imported(joined(cells(rows)), **given(TRIOS))
    else:
        found = imported(joined(cells([row | {"Won": won[row["Team"]]} for row in rows])))
        assert found.league.first_rules.points == read_rules(TRIOS).points
    assert {name: row[1] for name, row in table(found.league).items()} == {x: Decimal(won[x]) for x in won}
    assert len(won) == 18


def test_a_penalty_in_a_real_sheet_is_its_one_slip(read):
    carried = {row["Bowler"]: row for row in read("trios-match-points/carried-in-bowlers")}
    rows = with_printed(read("trios-match-points/scores"), read("trios-match-points/published-bowlers"), "Handicap")
    for row in rows:
        row |= {"Carried pins": carried[row["Bowler"]]["Pins"], "Carried games": carried[row["Bowler"]]["Games"]}
    found = imported(joined(cells(rows)))
    assert found.fit[0] == "50% of 180 for men and 200 for women, rounded down, explains 53 of 54 handicaps."
    assert [(slip.who, slip.stated, slip.by_rule) for slip in found.slips] == [("Fern Amberly", -10, 0)]


def test_book_averages_give_the_published_points(read):
    rules = given("average = {entering_games = 12, new_games = 1}\npoints = {game = 1, series = 1}")
    league = imported(joined(cells(read("book-averages/scores"))), **rules).league
    published = {row["Team"]: Decimal(row["Won"]) for row in read("book-averages/published-standings")}
    assert {name: row[1] for name, row in table(league, last=3).items()} == published


@pytest.mark.parametrize("season", ["summer", "fall"])
def test_a_sheet_without_opponents_gives_the_published_averages(read, season):
    found = imported(joined(cells(read(f"make-up-weeks/scores-{season}"))), **given("average.new_games = 1"))
    nights = found.season.nights_between(1, found.league.latest_week)
    averages = {(x.week, found.league.bowler[x.bowler].name): x.result.average.value for x in nights}
    published = [row for row in read("make-up-weeks/published-averages") if row["Season"] == season]
    absent = {(x["Week"], x["Bowler"]) for x in read(f"make-up-weeks/scores-{season}") if not x["Game 1"].isdigit()}
    published = [row for row in published if (row["Week"], row["Bowler"]) not in absent]
    assert [averages[int(row["Week"]), row["Bowler"]] for row in published] == [int(x["Average"]) for x in published]
