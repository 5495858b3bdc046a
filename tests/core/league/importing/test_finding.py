"""A league's rules, from the figures in its sheet."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour_core.league.model.rulebook.rules import LeagueRules
from parlour_core.league.storage.rulesfile import read_rules
from support import cli, example
from support.league import imported, joined, league_of, reading_of, table
from support.secretary import Bylaws, cells, on_the_wall, season

SLIPS = {(3, "Birch Blue"): 10, (7, "Fern Fawn"): 9, (12, "Alder Amber"): 1}

BYLAWS = st.builds(
    Bylaws,
    percent=st.sampled_from([100, 90, 80, 75, Fraction(200, 3), Fraction(175, 2)]) | st.integers(50, 110),
    base=st.sampled_from([200, 210, 220, 230]) | st.integers(180, 250),
    most=st.none() | st.integers(40, 90),
    nearest=st.booleans(),
    negative=st.booleans(),
    entering_games=st.integers(1, 21),
    game=st.integers(1, 3),
    series=st.integers(0, 3),
)


def found_in(rows, without=(), **choices):
    return imported(joined(cells(rows, without)), **choices)


def handicaps(found):
    lines = ((x.week, line) for x in found.season.results for side in x.sides for line in side.lines)
    return {(week, found.league.name_of(line.line)): line.handicap.value for week, line in lines}


def points(found):
    return {name: row[1] for name, row in table(found.league).items()}


@settings(max_examples=25)
@given(BYLAWS, st.sampled_from([(), ("Avg",), ("Book",)]), st.integers(2, 5), st.integers(2, 4), st.integers(0, 999))
def test_the_rules_that_are_found_give_every_handicap_and_point(bylaws, without, size, games, seed):
    rows = season(bylaws, teams=4, size=size, weeks=9, games=games, seed=seed)
    found = found_in(rows, without, recalculate=True)
    assert handicaps(found) == {(row["Wk"], row["Name"]): row["Hdcp"] for row in rows}
    assert (points(found), found.slips, found.league.rulings) == (on_the_wall(rows), [], ())


@pytest.mark.parametrize("without", [(), ("Avg",)])
def test_slips_are_listed_and_stand(without):
    rows = season(slips=SLIPS)
    found = found_in(rows, without)
    assert found.fit[0] == "80% of 210, rounded down, explains 333 of 336 handicaps."
    assert {(slip.week, slip.who): slip.stated - slip.by_rule for slip in found.slips} == SLIPS
    assert handicaps(found) == {(row["Wk"], row["Name"]): row["Hdcp"] for row in rows}


def test_recalculating_drops_the_slips():
    found = found_in(season(slips=SLIPS), recalculate=True)
    assert handicaps(found) == {(row["Wk"], row["Name"]): row["Hdcp"] for row in season()}


def test_a_slip_that_is_corrected_in_the_sheet_stands_no_longer():
    before = found_in(season(slips=SLIPS)).league
    again = found_in(season(slips={(3, "Birch Blue"): 10}), into=before)
    assert [(slip.who, slip.is_known) for slip in again.slips] == [("Birch Blue", True)]
    assert len(again.league.rulings) == 1


def test_points_that_were_added_wrongly_stand():
    rows = season()
    for row in rows[:8]:
        row["Pts"] = f"{4 - float(row['Pts']):g}"
    found = found_in(rows)
    assert points(found) == on_the_wall(rows)
    assert {(slip.week, slip.who) for slip in found.slips} == {(1, rows[0]["Team"]), (1, rows[0]["Opp"])}


def test_it_says_where_the_figures_cannot_tell_rules_apart():
    def notes(rows):
        return " ".join(reading_of(joined(cells(rows))).notes)

    assert "how long an entering average holds" in notes(season(weeks=2)) not in notes(season())
    assert "Another rule fits" in notes(
        [row | {"Avg": 160, "Book": 160, "Hdcp": 54} for row in season(weeks=1, size=1)]
    )


@pytest.mark.parametrize(("holds", "taken"), [(1, 3), (7, 9), (11, 12)])
def test_among_equal_fits_the_default_comes_first_and_then_whole_nights(holds, taken):
    assert found_in(season(Bylaws(entering_games=holds))).league.first_rules.average.entering_games == taken


def test_handicaps_that_follow_no_rule_all_stand():
    rows = [row | {"Hdcp": at * 37 % 91} for at, row in enumerate(season(weeks=4))]
    found = found_in(rows, ["Pts"])
    assert found.fit[0] == "90% of 220, rounded down, explains 1 of 96 handicaps."
    assert handicaps(found) == {(row["Wk"], row["Name"]): row["Hdcp"] for row in rows}


def test_handicaps_for_the_series_are_shared_among_its_games():
    found = found_in([row | {"Hdcp": 3 * row["Hdcp"]} for row in season()])
    assert found.fit[0] == "80% of 210, rounded down, explains 336 of 336 handicaps."


def test_a_sheet_without_figures_gets_the_defaults():
    assert league_of(example("league.csv")).first_rules == replace(LeagueRules(), team_size=2)


def test_the_rules_report_is_a_rules_file_with_the_fit_as_a_comment(write):
    run = cli("league", write("s.csv", joined(cells(season(slips=SLIPS)))), "--report", "rules")
    rules = read_rules(run.stdout.decode())
    assert (rules.handicap.percent, rules.handicap.base, rules.points.game) == (80, 210, 1)
    assert b"# 80% of 210, rounded down, explains 333 of 336 handicaps." in run.stdout
    assert b"Week 3, Birch Blue: handicap" in run.stderr


@pytest.mark.parametrize("recalculate", [False, True])
def test_given_rules_are_taken_as_given_and_the_sheets_handicaps_still_stand(write, recalculate):
    rows = season(weeks=1)
    options = ["--rules", write("r.toml", "handicap.percent = 0"), *(["--recalculate"] if recalculate else [])]
    run = cli("league", write("s.csv", joined(cells(rows))), *options)
    pins = sum(row["Total"] + (0 if recalculate else 3 * row["Hdcp"]) for row in rows if row["Team"] == "Blue Team")
    line = next(line for line in run.stdout.decode().splitlines() if "Blue Team" in line)
    assert line.split()[-2] == str(pins)


@pytest.mark.parametrize("nights", [1, 99], ids=["of the night", "after the night"])
def test_an_average_that_includes_the_nights_games_is_left_out_then_and_later(nights):
    rows, series = season(weeks=9), defaultdict(list)
    for row in rows:
        series[row["Name"]].append(row["Total"])
        row["Avg"] = int(mean(series[row["Name"]][-nights:]) / 3)
    found = found_in(rows[:-24])
    assert (found.fit[0], found.slips) == ("80% of 210, rounded down, explains 192 of 192 handicaps.", [])
    assert found_in(rows[-24:], into=found.league).slips == []
