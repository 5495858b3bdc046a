"""The matches of a week that is paired from the standings."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, zip_longest

from parlour_core.league.model.league import League
from parlour_core.league.model.match import LANE_LIMIT, Match, Side
from parlour_core.league.model.week import Pairing
from parlour_core.league.results.standings import Standing

Standings = Callable[[int, int, str | None], list[Standing]]
"""From a first week to a last, in one division or in all."""


def paired_from_standings(league: League, week: int, standings: Standings) -> tuple[Match, ...]:
    divisions = sorted({team.division for team in league.teams})
    if league.weeks[week - 1].pairing is Pairing.ROLL_OFF:
        teams = _winners(league, week, divisions, standings)
    else:
        teams = _in_order(league, week, divisions, standings)
    pairs = ([team for team in pair if team is not None] for pair in zip_longest(teams[::2], teams[1::2]))
    return tuple(Match(tuple(map(Side, pair)), lane) for pair, lane in zip(pairs, _lanes(league, week), strict=False))


def _in_order(league: League, week: int, divisions: Sequence[str], standings: Standings) -> list[int]:
    """First against second in each division, by the half being played. Odd ones out meet each other."""
    first = max(start for start, _ in league.parts if start < week or start == 1)
    teams: list[int] = []
    left_over: list[int] = []
    for division in divisions:
        own = [row.team.id for row in standings(first, week - 1, division) if row.team.plays_in(week)]
        if len(own) % 2:
            left_over.append(own.pop())
        teams += own
    return teams + left_over


def _winners(league: League, week: int, divisions: Sequence[str], standings: Standings) -> list[int]:
    """Of each part and division. A team that won them all meets the season's next best."""

    def playing(first: int, last: int, division: str | None) -> list[int]:
        return [row.team.id for row in standings(first, last, division) if row.team.plays_in(week)]

    winners = {
        team
        for first, last in league.parts
        for division in divisions
        for team in playing(first, min(last, week - 1), division)[:1]
        if first < week
    }
    season = playing(1, week - 1, None)
    others = [team for team in season if team not in winners]
    if len(winners) % 2 or not winners:
        winners.update(others[: 2 - len(winners) % 2])
    return [team for team in season if team in winners]


def _lanes(league: League, week: int) -> Iterator[int | None]:
    """The league's own: those of the week's listed matches, or else of the nearest week that has lanes."""
    nearest = sorted(range(len(league.weeks)), key=lambda at: abs(at + 1 - week))
    listed = ((league.weeks[at].set_aside or league.weeks[at].matches) for at in nearest)
    lanes = next(filter(None, (sorted({m.lane for m in matches if m.lane}) for matches in listed)), [1])
    yield from lanes
    yield from (lane if lane <= LANE_LIMIT else None for lane in count(lanes[-1] + 2, 2))
