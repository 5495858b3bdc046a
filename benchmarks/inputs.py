"""Inputs of a chosen size."""

from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random

from parlour_core.league.edits.schedule.plan import with_schedule
from parlour_core.league.edits.schedule.round_robin import circle_round
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match
from parlour_core.league.model.people import Bowler, Roster, Team
from parlour_core.league.model.score import Score
from parlour_core.league.storage.leaguefile import write_league
from parlour_core.league.storage.rulesfile import read_rules


def match(folder: Path, bowlers: int) -> list[Path]:
    team = "".join(f"Bowler {number}\nX 7/ 9- X -8 8/ -6 X X X81\n" for number in range(bowlers))
    return [_written(folder / "match.txt", f"Home\n{team}\nVisitors\n{team}")]


def hands(folder: Path, cards: int) -> list[Path]:
    """The first half of each never matches."""
    half = cards // 2
    return [
        _written(folder / name, f"{own}\n" * half + "h 3\n" * half)
        for name, own in (("alice.txt", "c 2"), ("bob.txt", "d 2"))
    ]


def region(folder: Path, side: int) -> list[Path]:
    random = Random(1)
    rows = (" ".join(random.choices("ADP", k=side)) for _ in range(side))
    return [_written(folder / "region.txt", "\n".join(["The Field", *rows]))]


def league(folder: Path, rules: str = "", bowled: int = 36, teams: int = 60, weeks: int = 36) -> list[Path]:
    """Teams of five, who enter with averages, and have all their scores for the first weeks."""
    random, places = Random(1), range(1, 6)
    bowlers = tuple(Bowler(at, f"Bowler {at}", entering=random.randint(130, 210)) for at in range(1, 5 * teams + 1))
    sides = tuple(
        Team(at + 1, f"Team {at + 1}", (Roster(1, tuple(5 * at + x for x in places)),)) for at in range(teams)
    )
    empty = League("Large", read_rules(f"team_size = 5\n{rules}"), bowlers=bowlers, teams=sides)
    empty = with_schedule(empty, weeks, date(2020, 9, 1))

    def scores() -> tuple[Score, ...]:
        return tuple(Score(random.randint(90, 260)) for _ in range(3))

    def played(week: int, match: Match) -> Match:
        for at, side in enumerate(empty.lined_up(week, match).sides):
            match = match.with_side(at, replace(side, lines=tuple(replace(x, scores=scores()) for x in side.lines)))
        return match

    done = (
        replace(week, matches=tuple(played(number, match) for match in week.matches))
        for number, week in enumerate(empty.weeks[:bowled], 1)
    )
    return [_written(folder / "season.league", write_league(replace(empty, weeks=(*done, *empty.weeks[bowled:]))))]


def sheet(folder: Path, teams: int = 60, size: int = 5, weeks: int = 36) -> list[Path]:
    random, rows = Random(1), ["Week,Team,Opponent,Bowler,Game 1,Game 2,Game 3"]
    for week in range(1, weeks + 1):
        for pair in circle_round(range(teams), (week - 1) % (teams - 1)):
            for team, other in (pair, pair[::-1]):
                for place in range(size):
                    scores = ",".join(str(random.randint(90, 260)) for _ in range(3))
                    rows.append(f"{week},Team {team},Team {other},Bowler {team}-{place},{scores}")
    return [_written(folder / "season.csv", "\n".join(rows))]


def _written(path: Path, text: str) -> Path:
    path.write_text(text)
    return path
