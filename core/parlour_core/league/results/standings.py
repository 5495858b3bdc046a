"""The teams in order."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from parlour_core.league.model.numbers import ZERO, plain
from parlour_core.league.model.people import Team
from parlour_core.league.model.rulebook.rules import Order, StandingsRules, Tie
from parlour_core.league.results.scoring.figures import MatchResult, SideResult
from parlour_core.text import alphabetical


class Standing(NamedTuple):
    place: int
    team: Team
    won: Decimal
    lost: Decimal
    unearned: Decimal
    on_offer: Decimal
    pins: int
    scratch: int
    sides: list[SideResult]
    """The team's part in each match that is counted."""

    @property
    def percent(self) -> Fraction | None:
        """The percentage won of the points on offer so far."""
        return 100 * Fraction(self.won) / Fraction(self.on_offer) if self.on_offer else None


def standings_of(
    teams: Iterable[Team], results: Iterable[MatchResult], rules: StandingsRules, *, carried: bool
) -> list[Standing]:
    sides: dict[int, list[SideResult]] = defaultdict(list)
    for result in results:
        if result.counts_in_standings:
            for side in result.sides:
                sides[side.side.team].append(side)

    def merit(row: Standing) -> tuple[Decimal | Fraction, int]:
        points = row.won if rules.by is Order.POINTS else row.percent or Fraction(0)
        return points, row.pins if rules.tie is Tie.PINS else 0

    rows = sorted(
        (_unranked_standing(team, sides[team.id], carried) for team in teams), key=lambda x: alphabetical(x.team.name)
    )
    rows.sort(key=lambda row: (merit(row), row.pins), reverse=True)
    places: dict[object, int] = {}
    return [row._replace(place=places.setdefault(merit(row), at)) for at, row in enumerate(rows, 1)]


def _unranked_standing(team: Team, sides: list[SideResult], carried: bool) -> Standing:
    won, lost, unearned, bonus, pins, scratch = ZERO, ZERO, ZERO, ZERO, 0, 0
    if carried:
        won, lost, pins, scratch = team.carried_won, team.carried_lost, team.carried_pins, team.carried_scratch
    for side in sides:
        won, lost, unearned, bonus = won + side.won, lost + side.lost, unearned + side.unearned, bonus + side.bonus
        pins, scratch = pins + side.series.pins, scratch + side.series.scratch
    on_offer = won - bonus + lost + unearned
    return Standing(0, team, plain(won), plain(lost), plain(unearned), plain(on_offer), pins, scratch, sides)
