"""The matches of a week that is paired from the standings."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, zip_longest

from parlour_core.league.model.league import League
from parlour_core.league.model.match import LANE_LIMIT, Match, Side
from parlour_core.league.model.week import Pairing
from parlour_core.league.results.scoring.figures import MatchResult
from parlour_core.league.results.standings import Standing

Standings = Callable[[int, int, str | None], list[Standing]]
"""From a first week to a last, in one division or in all."""
ResultsIn = Callable[[int], list[MatchResult]]
"""Of a week."""


def paired_from_standings(league: League, week: int, standings: Standings, results_in: ResultsIn) -> tuple[Match, ...]:
    if league.weeks[week - 1].pairing is Pairing.ROLL_OFF:
        pairs = _roll_off_pairs(league, week, standings, results_in)
    else:
        teams = _position_round_order(league, week, standings)
        pairs = [[team for team in pair if team is not None] for pair in zip_longest(teams[::2], teams[1::2])]
    return tuple(
        Match(tuple(map(Side, pair)), lane) for pair, lane in zip(pairs, _lanes_for_week(league, week), strict=False)
    )


def is_paired_yet(league: League, week: int) -> bool:
    """Whether a week's opponents are known. A position round's are not until the week before has begun."""
    own = league.weeks[week - 1]
    return own.pairing is Pairing.LISTED or bool(own.matches) or (1 < week <= league.next_week)


def champion(league: League, results_in: ResultsIn) -> int | None:
    """The team that won the last match of the roll-off."""
    if not league.weeks or league.weeks[-1].pairing is not Pairing.ROLL_OFF or len(league.weeks[-1].matches) != 1:
        return None
    return next(map(_winning_team, results_in(len(league.weeks))), None)


def _divisions(league: League) -> list[str]:
    return sorted({team.division for team in league.teams})


def _teams_playing(standings: list[Standing], week: int) -> list[int]:
    return [row.team.id for row in standings if row.team.plays_in(week)]


def _position_round_order(league: League, week: int, standings: Standings) -> list[int]:
    """First against second in each division, by the half being played. Odd ones out meet each other."""
    first = max(start for start, _ in league.parts if start < week or start == 1)
    teams: list[int] = []
    left_over: list[int] = []
    for division in _divisions(league):
        own = _teams_playing(standings(first, week - 1, division), week)
        if len(own) % 2:
            left_over.append(own.pop())
        teams += own
    return teams + left_over


def _roll_off_pairs(league: League, week: int, standings: Standings, results_in: ResultsIn) -> list[list[int]]:
    """A knock-out over the roll-off's weeks, in which the season's best meets the last to qualify."""
    first = last = week
    while first > 1 and league.weeks[first - 2].pairing is Pairing.ROLL_OFF:
        first -= 1
    while last < len(league.weeks) and league.weeks[last].pairing is Pairing.ROLL_OFF:
        last += 1
    season = _teams_playing(standings(1, first - 1, None), first)
    if week == first:
        through = _roll_off_qualifiers(
            league, first, season, 2 ** min(last - first + 1, len(season).bit_length()), standings
        )
    else:
        # A match that is level, or still to be bowled, goes to the team that had the better season.
        before = league.weeks[week - 2].matches or paired_from_standings(league, week - 1, standings, results_in)
        won = {result.match.teams: _winning_team(result) for result in results_in(week - 1)}
        through = set()
        for match in before:
            winner = won.get(match.teams)
            through.update([team for team in season if team in match.teams][:1] if winner is None else [winner])
    teams = [team for team in season if team in through]
    byes = [[teams.pop(0)]] if len(teams) % 2 else []
    return [[teams[at], teams[-1 - at]] for at in range(len(teams) // 2)] + byes


def _roll_off_qualifiers(
    league: League, week: int, season: Sequence[int], places: int, standings: Standings
) -> set[int]:
    """The winners of each part and division, and the season's next best for any places that are left."""
    winners = {
        team
        for first, last in league.parts
        for division in _divisions(league)
        for team in _teams_playing(standings(first, min(last, week - 1), division), week)[:1]
        if first < week
    }
    places = max(places, len(winners) + len(winners) % 2)
    return winners.union([team for team in season if team not in winners][: places - len(winners)])


def _winning_team(result: MatchResult) -> int | None:
    """The team that won a match, by points and then by pins with handicap."""
    merits = {side.side.team: (side.won, side.series.pins) for side in result.sides}
    best = [team for team, merit in merits.items() if merit == max(merits.values())]
    return best[0] if result.complete and len(best) == 1 else None


def _lanes_for_week(league: League, week: int) -> Iterator[int | None]:
    """The lanes to use: those of the week's listed matches, or else of the nearest week that has lanes."""
    nearest = sorted(range(len(league.weeks)), key=lambda at: abs(at + 1 - week))
    listed = ((league.weeks[at].set_aside or league.weeks[at].matches) for at in nearest)
    lanes = next(filter(None, (sorted({m.lane for m in matches if m.lane}) for matches in listed)), [1])
    yield from lanes
    yield from (lane if lane <= LANE_LIMIT else None for lane in count(lanes[-1] + 2, 2))
