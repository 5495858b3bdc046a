"""Each bowler's season as of a week."""

from fractions import Fraction
from typing import NamedTuple

from parlour_core.league.model.league import League
from parlour_core.league.model.people import Bowler
from parlour_core.league.results.nights import series_pins_of_games
from parlour_core.league.results.scoring.averages import Averages, average_from_tally, average_of
from parlour_core.league.results.scoring.figures import Average, Handicap
from parlour_core.league.results.scoring.handicaps import handicap_of
from parlour_core.league.results.scoring.history import History, Stint, history_of, season_stints


class BowlerRecord(NamedTuple):
    bowler: Bowler
    games: int
    pins: int
    """As the average counts them."""
    average: int | None
    """Of the games bowled, whether or not an entering average still holds."""
    exact: Fraction
    high_game: int | None
    high_series: int | None
    next_average: Average
    """What the bowler takes into the week after, as is the handicap."""
    next_handicap: Handicap


def record_of(league: League, averages: Averages, bowler: Bowler, last: int) -> BowlerRecord:
    rules = league.rules_in(last)
    stints, history = _stints_and_history(league, bowler, last, last)
    tally = history.tally(len(history.stints))
    coming, rulings = league.rules_in(last + 1), averages.rulings(bowler.id, last + 1)
    if coming.average != rules.average:
        history = _stints_and_history(league, bowler, last, last + 1)[1]
    next_average = average_of(bowler, coming, rulings, history, len(history.stints), len(history.stints))
    nights = [
        (each.games, series_pins_of_games(each.games, league.rules_in(number).games))
        for number, week in enumerate(league.weeks[:last], 1)
        for each in week.appearances.get(bowler.id, ())
    ]
    return BowlerRecord(
        bowler,
        games=sum(stint.games for stint in stints),
        pins=sum(stint.pins for stint in stints),
        average=average_from_tally(tally, rules.average).value if tally.games else None,
        exact=Fraction(tally.pins, tally.games or 1),
        high_game=max((max(games) for games, _ in nights if games), default=None),
        high_series=max((series for _, series in nights if series is not None), default=None),
        next_average=next_average,
        next_handicap=handicap_of(bowler, next_average.exact, coming.handicap, rulings),
    )


def average_by_week(league: League, bowler: Bowler, last: int) -> dict[int, float]:
    """A bowler's exact average after each week in which they bowled."""
    stints, rules = _stints_and_history(league, bowler, last, last)[0], league.rules_in(last).average
    averages = {}
    for week in sorted({stint.week for stint in stints if stint.week and stint.games}):
        history = history_of(league, bowler.id, rules, [stint for stint in stints if stint.week <= week])
        pins, games = history.tally(len(history.stints))
        averages[week] = pins / games
    return averages


def _stints_and_history(league: League, bowler: Bowler, last: int, rules_week: int) -> tuple[list[Stint], History]:
    rules = league.rules_in(rules_week).average
    stints = [stint for stint in season_stints(league, bowler.id, rules) if stint.week <= last]
    return stints, history_of(league, bowler.id, rules, stints)
