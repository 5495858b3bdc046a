import datetime
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour_core.formats.spreadsheet import to_csv, to_xlsx
from parlour_core.league.edits.group import with_game
from parlour_core.league.importing.exporting import score_sheet_export
from parlour_core.league.model.people import Bowler
from parlour_core.league.model.score import Score
from parlour_core.league.results.season import Season
from parlour_core.league.storage.leaguefile import read_league_file
from support import TESTS, example
from support.league import figures, imported, league_of, sheet
from support.seasons import random_leagues

START = datetime.date(2026, 9, 3)


def exported_and_opened(league, form=to_csv):
    return league_of(form(score_sheet_export(league)), amend=lambda _: league.first_rules, find_rules=False)


def nights(league):
    """Each line as it was bowled, with the average that the order of play gives it."""
    return {
        (result.week, league.team[side.side.team].name): [
            (x.line.place, league.name_of(x.line), x.line.scores, x.line.ahead, x.average.exact) for x in side.lines
        ]
        for result in Season(league).results
        for side in result.sides
    }


def with_dates(league, *, of_weeks):
    """Each moved match gets a date, three days after the week that it followed."""

    def dated(match):
        if match.after_week is None:
            return match
        date = START + datetime.timedelta(days=7 * match.after_week - 4)
        return replace(match, date=date, after_week=None if of_weeks else match.after_week)

    weeks = (
        replace(x, date=START + datetime.timedelta(weeks=n) if of_weeks else None, matches=tuple(map(dated, x.matches)))
        for n, x in enumerate(league.weeks)
    )
    return replace(league, weeks=tuple(weeks))


@settings(max_examples=40)
@given(random_leagues(), st.sampled_from(["none", "moved matches", "all"]), st.sampled_from([to_csv, to_csv, to_xlsx]))
def test_an_export_imports_to_the_same_scores_line_ups_and_order_of_play(league, dates, form):
    league = league if dates == "none" else with_dates(league, of_weeks=dates == "all")
    assert nights(exported_and_opened(league, form)) == nights(league)
    again = imported(form(score_sheet_export(league)), into=league)
    assert (nights(again.league), again.changes) == (nights(league), [])


@pytest.mark.parametrize("form", [to_csv, to_xlsx])
@pytest.mark.parametrize("version", [1, 2])
def test_a_leagues_own_export_changes_nothing_in_it(form, version):
    league = read_league_file(TESTS / "frozen" / f"version-{version}.league")
    again = league_of(form(score_sheet_export(league)), into=league)
    assert (again.weeks[:2], again.bowlers, figures(again)) == (league.weeks[:2], league.bowlers, figures(league))


def test_a_date_on_one_match_of_an_undated_league_changes_no_figure():
    league = league_of(example("league.csv"))
    first, second = league.weeks[0].matches
    dated = league.with_week(1, replace(league.weeks[0], matches=(replace(first, date=START), second)))
    assert figures(exported_and_opened(dated)) == figures(dated) == figures(league)


def test_a_substitute_does_not_get_an_id_that_the_sheet_gave_another():
    league = league_of(sheet("1,A,B,Al,,100,100,100,2", "1,B,A,Bo,,150,150,150,3", extra=",Bowler id"))
    league = replace(league, bowlers=(*league.bowlers, Bowler(3, "Sub")))
    league = league_of(sheet("2,A,B,Sub,,120,120,120", "2,B,A,Bo,,150,150,150"), into=league)
    assert figures(exported_and_opened(league)) == figures(league)
    assert league_of(to_csv(score_sheet_export(league)), into=league) == league


@pytest.mark.parametrize("form", [to_csv, to_xlsx])
@pytest.mark.parametrize("name", ["TRUE", "May 5", "$100", "=1+1", "7-10", "Łukasz", "Total", "Bye"])
@pytest.mark.parametrize("of", ["bowlers", "teams"])
def test_any_name_comes_back(form, name, of):
    league = league_of(example("league.csv"))
    first, *others = getattr(league, of)
    league = replace(league, **{of: (replace(first, name=name), *others)})
    assert figures(exported_and_opened(league, form)) == figures(league)


@pytest.mark.parametrize("form", [to_csv, to_xlsx])
def test_a_rotating_line_up_comes_back_place_for_place(form):
    def games(league):
        sides = league.weeks[0].matches[0].sides
        return [
            [league.name_of(x.lines[x.line_index_for(n, game)]) for n in x.places] for x in sides for game in range(3)
        ]

    league = league_of(example("hard-sheets/rotation.csv"))
    assert games(league)[3:] == [["Cal", "Dot"], ["Cal", "Eve"], ["Eve", "Dot"]]
    assert games(exported_and_opened(league, form)) == games(league)
    assert league_of(form(score_sheet_export(league)), into=league).weeks == league.weeks


@pytest.mark.parametrize("form", [to_csv, to_xlsx])
def test_a_group_comes_back_with_a_night_of_many_games(form):
    league = league_of("Date,Name,G1,G2\n2026-01-05,Ann,150,160\n2026-01-05,Bo,120,\n2026-01-12,Bo,,130")
    for game in range(2, 15):
        league = with_game(league, 1, 1, game, Score(100 + game))
    assert exported_and_opened(league, form).weeks == league.weeks
    again = imported(form(score_sheet_export(league)), into=league)
    assert (again.league.weeks, again.changes) == (league.weeks, [])
