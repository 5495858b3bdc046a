"""A secretary's own spreadsheet. Its figures are worked out here, apart from Parlour's rules."""

import datetime
import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from random import Random

_FIRST = ["Alder", "Birch", "Cedar", "Fern", "Hazel", "Ivy", "Juniper", "Laurel", "Maple", "Olive", "Rowan", "Willow"]
_TEAMS = ["Amber", "Blue", "Coral", "Denim", "Ebony", "Fawn", "Gold", "Henna", "Indigo", "Jade", "Khaki", "Lilac"]
_HALF = Fraction(1, 2)


@dataclass(frozen=True)
class Bylaws:
    percent: int | Fraction = 80
    base: int = 210
    most: int | None = None
    nearest: bool = False
    negative: bool = False
    entering_games: int = 9
    game: int = 1
    series: int = 1

    def handicap(self, average):
        exact = Fraction(self.percent) * (self.base - average) / 100
        pins = math.floor(exact + _HALF) if self.nearest else math.trunc(exact)
        pins = pins if self.negative else max(pins, 0)
        return pins if self.most is None else min(pins, self.most)


def season(bylaws=Bylaws(), *, teams=6, size=4, weeks=14, games=3, seed=1, slips=None):
    """A row for each bowler's night, by its columns' titles. `slips` has the pins too many, by week and bowler."""
    random, rows, bowled = Random(seed), [], defaultdict(list)
    names = [f"{colour} Team" for colour in _TEAMS[:teams]]
    books = {f"{first} {team[:-5]}": random.randint(95, 225) for team in names for first in _FIRST[:size]}

    def night(week, team, name):
        scores = [max(40, min(300, round(random.gauss(books[name], 25)))) for _ in range(games)]
        earlier = bowled[name]
        average = books[name] if len(earlier) < bylaws.entering_games else sum(earlier) // len(earlier)
        bowled[name] = earlier + scores
        date = datetime.date(2026, 9, 3) + datetime.timedelta(weeks=week - 1)
        row = {"Wk": week, "Date": date, "Team": team, "Opp": "", "Name": name, "Book": books[name], "Avg": average}
        row["Hdcp"] = bylaws.handicap(average) + (slips or {}).get((week, name), 0)
        return row | {f"Gm{game}": pins for game, pins in enumerate(scores, 1)} | {"Total": sum(scores)}

    for week in range(1, weeks + 1):
        order = random.sample(names, teams)
        for pair in zip(order[::2], order[1::2], strict=True):
            sides = [[night(week, team, f"{first} {team[:-5]}") for first in _FIRST[:size]] for team in pair]
            totals = [[sum(x[f"Gm{n}"] + x["Hdcp"] for x in side) for n in range(1, games + 1)] for side in sides]
            for side, own, other, opponent in zip(sides, totals, totals[::-1], pair[::-1], strict=True):
                points = bylaws.game * sum(map(_share, own, other)) + bylaws.series * _share(sum(own), sum(other))
                rows += (row | {"Opp": opponent, "Pts": f"{points:g}"} for row in side)
    return rows


def _share(own, other):
    return 0.5 if own == other else 1 if own > other else 0


def cells(rows, without=()):
    """With a header, and all as text."""
    titles = [title for title in rows[0] if title not in without]
    return [titles, *([str(row[title]) for title in titles] for row in rows)]


def on_the_wall(rows):
    """Each team's points."""
    won = Counter()
    for (_, team), points in {(row["Wk"], row["Team"]): float(row["Pts"]) for row in rows}.items():
        won[team] += points
    return dict(won)
