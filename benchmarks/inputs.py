"""Inputs of a chosen size."""

from pathlib import Path
from random import Random

from parlour_core.league.edits.round_robin import circle_round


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
