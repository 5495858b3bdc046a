"""Leagues from score sheets written out in the tests."""

from parlour_core.league.results.season import Season
from parlour_core.league.sheets.importing import league_from
from parlour_core.league.sheets.sheet import read_sheet

HEADER = "Week,Team,Opponent,Bowler,Entering average,Game 1,Game 2,Game 3"


def sheet(*rows, extra=""):
    return "\n".join([HEADER + extra, *rows]).encode()


def league_of(data):
    return league_from(read_sheet(data), "Test")


def table(league, first=1, last=None):
    """Each team's place, points won and lost, pins, and scratch pins."""
    standings = Season(league).standings(first, league.latest_week if last is None else last)
    return {x.team.name: (x.place, x.won, x.lost, x.pins, x.scratch) for x in standings}


def figures(league):
    """Everything that the standings sheet shows, in its order."""
    records = Season(league).records(league.latest_week)
    rows = [
        (x.bowler.name, x.games, x.pins, x.average, x.next_handicap.value, x.high_game, x.high_series) for x in records
    ]
    return [*table(league).items()], rows
