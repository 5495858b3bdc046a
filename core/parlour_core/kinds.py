"""The kinds of file that Parlour opens. Importing this loads every game, so do it only when a file is at hand."""

from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from parlour_core.bowling import matchfile
from parlour_core.cards import handfile
from parlour_core.checking import classes
from parlour_core.errors import InputError, located
from parlour_core.files import decode, read_bytes
from parlour_core.league.importing import tables
from parlour_core.league.importing.cells import roles
from parlour_core.league.storage import leaguefile, rulesfile
from parlour_core.mapmakers import region
from parlour_core.text import non_blank_lines

PLAIN_TEXT = ".txt"

_FAINT, _STRONG = 0.3, 0.9
_LINES_TRIED = 40
_SEPARATED = (".csv", ".tsv")


class Kind(NamedTuple):
    game: str
    noun: str
    resemblance: Callable[[Sequence[str]], float] = lambda _: 0
    """How much a file's first lines look like one, from 0 to 1."""
    read: Callable[[bytes], object] = lambda _: None
    suffixes: tuple[str, ...] = (PLAIN_TEXT,)

    def recognises(self, data: bytes) -> bool:
        try:
            return bool(self.read(data))
        except InputError:
            return False


def _decoding_reader(read: Callable[[str], object]) -> Callable[[bytes], object]:
    return lambda data: read(decode(data))


MATCH = Kind("bowling", "a bowling match", matchfile.resemblance, _decoding_reader(matchfile.read_match))
HAND = Kind("cards", "a hand of cards", handfile.resemblance, _decoding_reader(handfile.read_hand))
KINDS = (
    MATCH,
    HAND,
    Kind("mapmakers", "a region", region.resemblance, _decoding_reader(region.read_region)),
    Kind("league", "a league", leaguefile.resemblance, _decoding_reader(leaguefile.read_league), (leaguefile.SUFFIX,)),
    Kind("league", "a score sheet", roles.resemblance, tables.is_score_sheet, (*_SEPARATED, ".xlsx", ".xls", ".ods")),
    Kind("league", "a league's rules", suffixes=(rulesfile.SUFFIX,)),
    Kind("programs", "a class's marks", suffixes=(classes.SUFFIX,)),
)
SUFFIXES = tuple(dict.fromkeys(suffix for kind in KINDS for suffix in kind.suffixes))


def game_of(path: Path, current: str) -> str:
    """The game that a file is meant for. One that is like none goes to the current game, whose reader says why."""
    suffix = path.suffix.lower()
    named = next((kind for kind in KINDS if suffix in kind.suffixes and suffix != PLAIN_TEXT), None)
    if named and suffix not in _SEPARATED:
        return named.game
    with located(file=path):
        data = read_bytes(path)
        lines = [line.text[:500] for line in islice(non_blank_lines(decode(data)), _LINES_TRIED)]
    scores = {kind: kind.resemblance(lines) if lines else 0 for kind in KINDS}
    best = max(KINDS, key=lambda kind: (scores[kind], kind.game == current))
    # A spreadsheet can save a match or a region too, but any table of figures looks somewhat like rolls.
    if named and scores[best] < _STRONG and not best.recognises(data):
        return named.game
    return best.game if scores[best] >= _FAINT else current
