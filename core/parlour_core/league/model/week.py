"""One week of a season, or one night of a group."""

import datetime
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from parlour_core.errors import InputError
from parlour_core.league.model.match import NO_PLACE, Line, Match
from parlour_core.league.model.names import clean_note

NIGHT_GAME_LIMIT = 50
"""The most games that one of a group bowls in a night."""


class Pairing(StrEnum):
    LISTED = "listed"
    POSITION_ROUND = "position round"
    ROLL_OFF = "roll-off"
    """Between the winners of the season's parts. Its points are in no standings."""


class RecordedNight(NamedTuple):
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
    lines: tuple[Line, ...] = ()
    """In a group, which has no matches: one for each who came, in the order that they bowl."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "note", clean_note(self.note))
        if any(match.has_entries for match in self.set_aside):
            raise InputError("A match that has scores cannot be set aside")
        for line in self.lines:
            _check_group_line(line)
        if len(self.line_of) < len(self.lines):
            raise InputError("A bowler is on one night's sheet twice")

    @property
    def has_entries(self) -> bool:
        return any(match.has_entries for match in self.matches) or any(line.scores for line in self.lines)

    # A league checks itself at every edit, so what it asks of a week is kept.

    @cached_property
    def line_of(self) -> dict[int, Line]:
        """Each bowler's line in a group's night."""
        return {line.bowler: line for line in self.lines if line.bowler is not None}

    @cached_property
    def teams(self) -> frozenset[int]:
        return frozenset(team for match in (*self.matches, *self.set_aside) for team in match.teams)

    @cached_property
    def bowlers(self) -> frozenset[int]:
        return frozenset(self.line_of).union(*(match.bowlers for match in (*self.matches, *self.set_aside)))

    @cached_property
    def games(self) -> int:
        """The last game that has a score."""
        in_matches = (line for match in self.matches for side in match.sides for line in side.lines)
        return max((len(line.scores) for line in (*self.lines, *in_matches)), default=0)

    @cached_property
    def rulings(self) -> list[tuple[Match, Decimal]]:
        return [(match, side.ruling) for match in self.matches for side in match.sides if side.ruling is not None]

    @cached_property
    def repeated_match(self) -> Match | None:
        """A match that the week has twice. A team may meet two different opponents."""
        seen = set()
        for match in self.matches:
            key = frozenset(match.teams), match.unpaired and (match.date, match.after_week)
            if key in seen and (match.has_entries or not match.is_bye):
                return match
            seen.add(key)
        return None

    @cached_property
    def appearances(self) -> dict[int, list[RecordedNight]]:
        """What each bowler's night adds to their record, by bowler."""
        found = {
            bowler: [RecordedNight(line.recorded, absent=False, date=None, after_week=None)]
            for bowler, line in self.line_of.items()
            if line.recorded
        }
        for match in self.matches:
            for line in (line for side in match.sides for line in side.lines) if match.started else ():
                games = line.recorded
                if line.bowler is not None and (games or line.was_absent):
                    night = RecordedNight(games, not games, match.date, match.after_week)
                    found.setdefault(line.bowler, []).append(night)
        return found


def _check_group_line(line: Line) -> None:
    if line.bowler is None or line != Line(NO_PLACE, line.bowler, line.scores):
        raise InputError("A group has no line-ups: each line of a night is a bowler and their games")
    if any(score and (score.missing or score.is_extra) for score in line.scores):
        raise InputError("Nobody in a group is absent or extra. Type the pins, or leave the game empty")
    if len(line.scores) > NIGHT_GAME_LIMIT:
        raise InputError(f"A bowler has at most {NIGHT_GAME_LIMIT} games in a night")
