"""One week of a season."""

import datetime
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from parlour_core.errors import InputError
from parlour_core.league.model.match import Match
from parlour_core.league.model.names import clean_note


class Pairing(StrEnum):
    LISTED = "listed"
    POSITION_ROUND = "position round"
    ROLL_OFF = "roll-off"
    """Between the winners of the season's parts. Its points are in no standings."""


class BowledNight(NamedTuple):
    """What a bowler's night adds to their record, and what tells when it was."""

    games: tuple[int, ...]
    absent: bool
    date: datetime.date | None
    after_week: int | None


@dataclass(frozen=True)
class Week:
    date: datetime.date | None = None
    matches: tuple[Match, ...] = ()
    pairing: Pairing = Pairing.LISTED
    """A position round or roll-off without matches of its own is paired from the standings."""
    set_aside: tuple[Match, ...] = ()
    """The listed matches, while the week is paired otherwise."""
    note: str = ""
    """The secretary's, for the standings sheet."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "note", clean_note(self.note))
        if any(match.has_entries for match in self.set_aside):
            raise InputError("A match that has scores cannot be set aside")

    @property
    def has_entries(self) -> bool:
        return any(match.has_entries for match in self.matches)

    # A league checks itself at every edit, so what it asks of a week is kept.

    @cached_property
    def teams(self) -> frozenset[int]:
        return frozenset(team for match in (*self.matches, *self.set_aside) for team in match.teams)

    @cached_property
    def bowlers(self) -> frozenset[int]:
        return frozenset().union(*(match.bowlers for match in (*self.matches, *self.set_aside)))

    @cached_property
    def games(self) -> int:
        """The last game that has a score."""
        return max((len(x.scores) for match in self.matches for side in match.sides for x in side.lines), default=0)

    @cached_property
    def rulings(self) -> list[tuple[Match, Decimal]]:
        return [(match, side.ruling) for match in self.matches for side in match.sides if side.ruling is not None]

    @cached_property
    def repeated(self) -> Match | None:
        """A match that the week has twice. A team may meet two different opponents."""
        seen = set()
        for match in self.matches:
            key = frozenset(match.teams), match.unpaired and (match.date, match.after_week)
            if key in seen and (match.has_entries or not match.is_bye):
                return match
            seen.add(key)
        return None

    @cached_property
    def appearances(self) -> dict[int, list[BowledNight]]:
        """By bowler."""
        found: dict[int, list[BowledNight]] = {}
        for match in self.matches:
            for line in (line for side in match.sides for line in side.lines) if match.started else ():
                games = line.recorded
                if line.bowler is not None and (games or line.was_absent):
                    night = BowledNight(games, not games, match.date, match.after_week)
                    found.setdefault(line.bowler, []).append(night)
        return found
