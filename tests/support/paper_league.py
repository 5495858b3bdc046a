"""A league kept as a secretary would keep it on paper, to check Parlour against. It uses none of Parlour's code.

The handicap is 90% of 220. A game is worth 2 points and the series 1. An absent bowler scores their average less 10.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

FEE_CENTS, PRIZE_CENTS, POINT_CENTS = 2100, 1075, 50
PLACES_PERCENT = (40, 30, 20, 10)


@dataclass
class Night:
    """One place of a line-up. With no games, its regular was absent."""

    regular: str
    bowler: str
    games: list[int] | None
    paid_cents: int = 0


class Side(NamedTuple):
    team: str
    nights: list[Night]


class Row(NamedTuple):
    team: str
    won: float
    lost: float
    pins: int
    scratch: int


@dataclass
class PaperLeague:
    entering: dict[str, int]
    weeks: list[list[tuple[Side, Side]]] = field(default_factory=list)
    withdrawn: str = ""

    def nights(self, weeks=None):
        return [night for week in self.weeks[:weeks] for match in week for side in match for night in side.nights]

    def games(self, weeks=None):
        """By bowler, those of the first so many weeks."""
        games = defaultdict(list)
        for night in self.nights(weeks):
            games[night.bowler] += night.games or []
        return games

    def standings(self, first=1):
        won, played, pins, scratch = Counter(), Counter(), Counter(), Counter()
        for before in range(first - 1, len(self.weeks)):
            earlier = self.games(before)
            for match in self.weeks[before]:
                totals = {}
                for team, nights in match:
                    lines = [self._line(night, earlier[night.bowler]) for night in nights]
                    totals[team] = [sum(games[at] + handicap for games, handicap in lines) for at in range(3)]
                    scratch[team] += sum(sum(games) for games, _ in lines)
                    pins[team] += sum(totals[team])
                    played[team] += 7
                for team, other in (totals, reversed(totals)):
                    ours, theirs = totals[team], totals[other]
                    for stake, own, against in [
                        *zip((2, 2, 2), ours, theirs, strict=True),
                        (1, sum(ours), sum(theirs)),
                    ]:
                        won[team] += stake if own > against else stake / 2 if own == against else 0
        rows = [Row(team, won[team], played[team] - won[team], pins[team], scratch[team]) for team in played]
        return sorted(rows, key=lambda row: (row.team == self.withdrawn, -row.won, -row.pins))

    def accounts(self):
        """By regular, the cents due and the cents paid, their substitutes' included."""
        due, paid = Counter(), Counter()
        for night in self.nights():
            due[night.regular] += FEE_CENTS
            paid[night.regular] += night.paid_cents
        return {name: (due[name], paid[name]) for name in due}

    def prizes(self):
        """By team, in cents."""
        rows = self.standings()
        prizes = {row.team: int(row.won * POINT_CENTS) for row in rows}
        left = PRIZE_CENTS * len(self.nights()) - sum(prizes.values())
        shares = [left * percent // 100 for percent in PLACES_PERCENT]
        for at in range(left - sum(shares)):
            shares[at] += 1
        for row, share in zip(rows, shares, strict=False):
            prizes[row.team] += share
        return prizes

    def _line(self, night, earlier):
        """The games that count for the team, and the handicap."""
        first_night = self.entering.get(night.bowler) or sum(night.games) // 3
        average = sum(earlier) // len(earlier) if earlier else first_night
        return night.games or [average - 10] * 3, max(0, (220 - average) * 9 // 10)
