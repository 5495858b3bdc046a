"""Leagues from score sheets written out in the tests."""

import csv
import io

from parlour_core.league.results.season import Season
from parlour_core.league.sheets.importing import Choices, sheet_from, understand

HEADER = "Week,Team,Opponent,Bowler,Entering average,Game 1,Game 2,Game 3"


def sheet(*rows, extra=""):
    return "\n".join([HEADER + extra, *rows]).encode()


def reading_of(data, **choices):
    return understand(sheet_from(data.encode() if isinstance(data, str) else data, "Test"), Choices(**choices))


def imported(data, **choices):
    """As the command line does it: a question that cannot wait is an error."""
    return reading_of(data, **choices).unasked()


def league_of(data, **choices):
    return imported(data, **choices).league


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


def rows_of(text):
    return list(csv.reader(text.splitlines()))


def joined(rows, separator=","):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue().encode()
