"""A group's bowlers in order, and the teams of an event."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from parlour_core.league.model.league import League
from parlour_core.league.model.people import Bowler, Team
from parlour_core.league.model.rulebook.rules import BowlerOrder, LeagueRules
from parlour_core.league.results.nights import BowlerNight
from parlour_core.league.results.records import BowlerRecord
from parlour_core.league.results.scoring.figures import rounded
from parlour_core.text import alphabetical

T = TypeVar("T")


class Placing(NamedTuple):
    place: int
    bowler: Bowler
    games: int
    pins: int
    """Without handicap."""
    handicap: int
    """Over all the games."""
    average: int
    exact: Fraction
    high_game: int | None
    high_series: int | None

    @property
    def total(self) -> int:
        return self.pins + self.handicap


class TeamPlacing(NamedTuple):
    place: int
    team: Team
    games: int
    """Of all its bowlers."""
    pins: int
    handicap: int
    bowlers: tuple[int, ...]

    @property
    def total(self) -> int:
        return self.pins + self.handicap


def placings_of_nights(league: League, nights: Iterable[BowlerNight], rules: LeagueRules) -> list[Placing]:
    """The bowlers' placings from these nights alone."""
    rows = []
    for bowler, own in _nights_by_bowler(nights).items():
        games = [pins for night in own for pins in night.games]
        exact = Fraction(sum(games), len(games))
        row = Placing(
            place=0,
            bowler=league.bowler[bowler],
            games=len(games),
            pins=sum(games),
            handicap=_total_handicap(own),
            average=rounded(exact, rules.average.rounding),
            exact=exact,
            high_game=max(games),
            high_series=max((night.series for night in own if night.series is not None), default=None),
        )
        rows.append(row)
    return _ranked_placings(rows, rules)


def placings_of_records(
    records: Iterable[BowlerRecord], nights: Iterable[BowlerNight], rules: LeagueRules
) -> list[Placing]:
    """The bowlers' placings from the season's start, with what was carried in or corrected."""
    own = _nights_by_bowler(nights)
    rows = [
        Placing(
            place=0,
            bowler=record.bowler,
            games=record.games,
            pins=record.pins,
            handicap=_total_handicap(own.get(record.bowler.id, [])),
            average=record.average or 0,
            exact=record.exact,
            high_game=record.high_game,
            high_series=record.high_series,
        )
        for record in records
    ]
    return _ranked_placings(rows, rules)


def team_placings_of(league: League, nights: Iterable[BowlerNight]) -> list[TeamPlacing]:
    """The teams' placings by pins with handicap. A team is left out until it has bowled."""
    by_team: dict[int, list[BowlerNight]] = defaultdict(list)
    for night in nights:
        if night.team is not None and night.games:
            by_team[night.team].append(night)
    rows = [
        TeamPlacing(
            place=0,
            team=league.team[team],
            games=sum(len(night.games) for night in own),
            pins=sum(sum(night.games) for night in own),
            handicap=_total_handicap(own),
            bowlers=tuple(dict.fromkeys(night.bowler for night in own)),
        )
        for team, own in by_team.items()
    ]
    rows.sort(key=lambda row: alphabetical(row.team.name))
    return [row._replace(place=place) for place, row in _with_places(rows, lambda row: row.total)]


def _nights_by_bowler(nights: Iterable[BowlerNight]) -> dict[int, list[BowlerNight]]:
    found: dict[int, list[BowlerNight]] = defaultdict(list)
    for night in nights:
        if night.games:
            found[night.bowler].append(night)
    return found


def _total_handicap(nights: Iterable[BowlerNight]) -> int:
    return sum(night.result.handicap.value * len(night.games) for night in nights)


def _ranked_placings(rows: list[Placing], rules: LeagueRules) -> list[Placing]:
    def merit(row: Placing) -> Fraction | int:
        return row.exact if rules.standings.bowlers_by is BowlerOrder.AVERAGE else row.total

    rows = sorted(rows, key=lambda row: alphabetical(row.bowler.name))
    return [row._replace(place=place) for place, row in _with_places(rows, merit)]


def _with_places(rows: Sequence[T], merit: Callable[[T], Fraction | int]) -> Iterator[tuple[int, T]]:
    """Each row with its place, best first. Those who are level share a place."""
    places: dict[Fraction | int, int] = {}
    for at, row in enumerate(sorted(rows, key=merit, reverse=True), 1):
        yield places.setdefault(merit(row), at), row
