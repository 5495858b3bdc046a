"""What a league's officers decide about a bowler. Rulings on a match are stored with the match."""

from dataclasses import dataclass

from parlour_core.bowling.game import PERFECT
from parlour_core.errors import InputError, check_range
from parlour_core.league.model.match import WEEK_LIMIT
from parlour_core.league.model.names import clean_note

FROM_SHEET = "As in the score sheet"
"""The note of a ruling that an import made, by which reports group them."""

_MOST_GAMES = 999


@dataclass(frozen=True)
class Ruling:
    """An average or a handicap, or both, in place of a bowler's own over some weeks. A later ruling comes first."""

    bowler: int
    first_week: int
    last_week: int
    average: int | None = None
    handicap: int | None = None
    note: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "note", clean_note(self.note))
        if self.average is None and self.handicap is None:
            raise InputError("A ruling needs an average or a handicap")
        check_range("An average", self.average or 0, 0, PERFECT)
        check_range("A handicap", self.handicap or 0, -PERFECT, 2 * PERFECT)
        check_range("The first week", self.first_week, 1, WEEK_LIMIT)
        check_range("The last week", self.last_week, self.first_week, WEEK_LIMIT)


@dataclass(frozen=True)
class Correction:
    """Pins added to a bowler's record after a week, or taken from it, and any games with them. No match changes."""

    bowler: int
    week: int
    pins: int
    games: int = 0
    note: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "note", clean_note(self.note))
        check_range("The week", self.week, 1, WEEK_LIMIT)
        check_range("The games added", self.games, 0, _MOST_GAMES)
        check_range("The pins added", self.pins, -PERFECT * _MOST_GAMES, PERFECT * _MOST_GAMES)
