"""Changes to who bowls. The teams stay the same size, so bowlers come and go in pairs."""

from collections.abc import Iterable
from dataclasses import replace

from parlour_core.bowling.match import Bowler, BowlingMatch, Seat, Team


def with_bowler_added_to_each_team(match: BowlingMatch, names: tuple[str, str]) -> BowlingMatch:
    return _with_lineups(match, ((*team.bowlers, Bowler(name)) for team, name in zip(match.teams, names, strict=True)))


def without_one_bowler_per_team(match: BowlingMatch, places: tuple[int, ...]) -> BowlingMatch:
    pairs = zip(match.teams, places, strict=True)
    return _with_lineups(match, (team.bowlers[:place] + team.bowlers[place + 1 :] for team, place in pairs))


def with_bowler_moved(match: BowlingMatch, seat: Seat, place: int) -> BowlingMatch:
    team = match.teams[seat.team]
    bowlers = list(team.bowlers)
    bowlers.insert(place, bowlers.pop(seat.place))
    return match.with_team(seat.team, Team(team.name, tuple(bowlers)))


def next_game(match: BowlingMatch) -> BowlingMatch:
    return _with_lineups(match, (tuple(Bowler(bowler.name) for bowler in team.bowlers) for team in match.teams))


def _with_lineups(match: BowlingMatch, lineups: Iterable[tuple[Bowler, ...]]) -> BowlingMatch:
    first, second = (Team(team.name, bowlers) for team, bowlers in zip(match.teams, lineups, strict=True))
    return replace(match, teams=(first, second))
