"""From a match's scores to its result."""

from collections.abc import Iterator
from typing import NamedTuple

from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match
from parlour_core.league.model.numbers import ZERO, counted_points
from parlour_core.league.results.scoring.averages import Averages
from parlour_core.league.results.scoring.awards import Competitor, awards_of
from parlour_core.league.results.scoring.figures import LineResult, MatchResult
from parlour_core.league.results.scoring.history import night_counted_for_averages
from parlour_core.league.results.scoring.lines import line_result
from parlour_core.league.results.scoring.totals import places_by_game, side_results, team_handicap


class MatchLines(NamedTuple):
    """What a match's bowlers did, before the rules for points have any say."""

    match: Match
    """With its line-ups filled in."""
    lines: list[list[LineResult]]
    """For each side."""


def work_out_lines(league: League, averages: Averages, week: int, match: Match) -> MatchLines:
    rules, match = league.rules_in(week), league.lined_up(week, match)
    night = night_counted_for_averages(
        league, rules.average, week, league.calendar.of_match(week, match.date, match.after_week)
    )
    lines = [[line_result(league, averages, week, night, line) for line in side.lines] for side in match.sides]
    return MatchLines(match, lines)


def score_match(league: League, week: int, worked_out: MatchLines) -> MatchResult:
    rules, (match, lines) = league.rules_in(week), worked_out
    lineups = [places_by_game(league, rules, side, own) for side, own in zip(match.sides, lines, strict=True)]
    competitors = list(map(Competitor, side_results(match, rules, lines, lineups), lineups))
    places, sides = league.lineup_size_in(week, match), []
    for at, own in enumerate(competitors):
        other = competitors[1 - at] if len(competitors) == 2 else None
        sides.append(own.side.with_awards(awards_of(match, rules, places, own, other)))
    return MatchResult(
        week, match, rules, sides, rules.points_on_offer(places), list(_faults_to_mend(league, week, match))
    )


def team_handicaps(league: League, result: MatchResult, game: int) -> list[int]:
    """What each side gets in a game with its whole line-up, whether that is bowled yet or not."""
    places = [places_by_game(league, result.rules, side.side, side.lines)[game] for side in result.sides]
    opposites = places[::-1] if len(places) == 2 else [[]]
    return [
        team_handicap(own, other, result.rules.handicap).value for own, other in zip(places, opposites, strict=True)
    ]


def _faults_to_mend(league: League, week: int, match: Match) -> Iterator[str]:
    if len(match.sides) == 2:
        for bowler in sorted(match.sides[0].bowlers & match.sides[1].bowlers):
            yield f"{league.bowler[bowler].name} is on both sides"
    ruled = sum((side.ruling or ZERO for side in match.sides), ZERO)
    if ruled and ruled > (offer := league.rules_in(week).points_on_offer(league.lineup_size_in(week, match))):
        yield f"A ruling gives {counted_points(ruled)}, but the match has {counted_points(offer)}"
