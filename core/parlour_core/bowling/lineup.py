"""Changes to who bowls. The teams stay the same size, so bowlers come and go in pairs."""

from collections.abc import Iterable
from dataclasses import replace

from parlour_core.bowling.match import Bowler, BowlingMatch, Seat, Team


def with_pair_added(match: BowlingMatch, names: tuple[str, str]) -> BowlingMatch:
    return _lined_up(match, ((*team.bowlers, Bowler(name)) for team, name in zip(match.teams, names, strict=True)))


def with_pair_removed(match: BowlingMatch, places: tuple[int, ...]) -> BowlingMatch:
    pairs = zip(match.teams, places, strict=True)
    return _lined_up(match, (team.bowlers[:place] + team.bowlers[place + 1 :] for team, place in pairs))


def with_bowler_moved(match: BowlingMatch, seat: Seat, place: int) -> BowlingMatch:
    team = match.teams[seat.team]
    bowlers = list(team.bowlers)
    bowlers.insert(place, bowlers.pop(seat.place))
    return match.with_team(seat.team, Team(team.name, tuple(bowlers)))


def next_game(match: BowlingMatch) -> BowlingMatch:
    return _lined_up(match, (tuple(Bowler(bowler.name) for bowler in team.bowlers) for team in match.teams))


def _lined_up(match: BowlingMatch, lineups: Iterable[tuple[Bowler, ...]]) -> BowlingMatch:
    first, second = (Team(team.name, bowlers) for team, bowlers in zip(match.teams, lineups, strict=True))
    return replace(match, teams=(first, second))
