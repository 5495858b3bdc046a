"""The games that have a tab.

Each is a package here with `likeness`, which recognises its files, and a module `tab` with `TAB`.
Its icon and its page of the manual go by the same name.
"""

from importlib import import_module
from itertools import islice
from pathlib import Path

from parlour_core.errors import located
from parlour_core.files import decode, read_bytes
from parlour_core.text import filled_lines

GAMES = ("bowling", "cards", "mapmakers", "league")

_SUFFIXES = {".league": "league", ".xlsx": "league"}
_LEAST_LIKENESS = 0.3


def game_of(path: Path, current: str) -> str:
    """The game that a file belongs to. One that is like none goes to the current game, whose reader says why."""
    if game := _SUFFIXES.get(path.suffix.lower()):
        return game
    with located(file=path):
        lines = [line.text[:500] for line in islice(filled_lines(decode(read_bytes(path))), 40)]
    if not lines:
        return current
    likeness: dict[str, float] = {game: import_module(f"parlour_desktop.{game}").likeness(lines) for game in GAMES}
    best = max(GAMES, key=lambda game: (likeness[game], game == current))
    return best if likeness[best] >= _LEAST_LIKENESS else current
