"""Leagues from score sheets written out in the tests."""

import csv
import io

from parlour_core.league.importing.pages import sheet_from
from parlour_core.league.importing.reading import Choices, understand_sheet
from parlour_core.league.importing.rules.finding import USUAL_RULES
from parlour_core.league.results.season import Season

HEADER = "Week,Team,Opponent,Bowler,Entering average,Game 1,Game 2,Game 3"


def sheet(*rows, extra=""):
    return "\n".join([HEADER + extra, *rows]).encode()


def reading_of(data, amend=USUAL_RULES.amend, find_rules=True, rules=USUAL_RULES, **choices):
    """With the usual rules for any that the sheet does not show, unless `rules` says otherwise."""
    given = rules._replace(amend=amend, is_whole=not find_rules)
    read = sheet_from(data.encode() if isinstance(data, str) else data, "Test")
    return understand_sheet(read, Choices(rules=given, **choices))


def imported(data, **choices):
    """As the command line does it: a question that cannot wait is an error."""
    return reading_of(data, **choices).result_without_asking()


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
