"""The matches that a program is tried on, written with X, / and digits alone."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from itertools import product
from typing import NamedTuple

from parlour_core.bowling.game import FRAMES, PINS, Ball, Game
from parlour_core.bowling.marks import ball_from_mark, marks_of
from parlour_core.bowling.match import Bowler, BowlingMatch, Team
from parlour_core.generator import Generator

NO_PINS = "00"

_PLAIN_TEAMS = ("Larks", "Owls")
_TEAMS = ("Early Birds", "Owls of the Old Barn")
_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana")
_LONG_NAMES = ("Rita Okoye", "Tom van der Berg", "Christopher Williams", "Mei Lin", "Bartholomew-Fletcher")
_NINTHS = (NO_PINS, "72", "10", "7/", "0/", "X")
_TENTHS = (NO_PINS, "63", "10", "6/3", "0/0", "6/X", "X00", "X63", "X6/", "X0/", "XX7", "XX0", "XXX")
_OPENINGS = (
    "",
    "72",
    "10",
    "7/ 42",
    "0/ 42",
    "X 42",
    "X 7/ 42",
    "5/ X 60",
    "X X 42",
    "X X X 42",
    "7/ 7/ 42",
    "X 0/ 10",
)
_WHOLE_GAMES = ("X " * 9 + "XXX", "5/ " * 9 + "5/5", "0/ " * 9 + "0/0", "10 " * 10, "90 " * 10, "X 7/ " * 4 + "X 7/X")

Frames = tuple[str, ...]


class Spacing(Enum):
    """What goes between balls, between frames, and at the end of the line."""

    BY_FRAME = "", " ", ""
    NONE = "", "", ""
    BY_BALL = " ", " ", ""
    TRAILING = "", " ", "  "
    NONE_BUT_TRAILING = "", "", " "


class BowlerLines(NamedTuple):
    """One bowler's two lines."""

    name: str
    frames: Frames = (NO_PINS,) * FRAMES
    spacing: Spacing = Spacing.BY_FRAME

    @property
    def rolls(self) -> str:
        balls, frames, end = self.spacing.value
        return frames.join(map(balls.join, self.frames)) + end

    @property
    def game(self) -> Game:
        game = Game()
        for mark in "".join(self.frames):
            game = game.roll(ball_from_mark(mark, game))
        return game


@dataclass(frozen=True)
class TrialMatch:
    teams: tuple[str, str]
    entries: tuple[BowlerLines, ...]
    """The first team's, then the second's."""

    @classmethod
    def of(cls, match: BowlingMatch) -> "TrialMatch":
        bowlers = (bowler for team in match.teams for bowler in team.bowlers)
        entries = tuple(BowlerLines(bowler.name, _frames_as_marks(bowler.game)) for bowler in bowlers)
        return cls((match.teams[0].name, match.teams[1].name), entries)

    @cached_property
    def match(self) -> BowlingMatch:
        first, second = (
            Team(name, tuple(Bowler(each.name, each.game) for each in own)) for name, own in self._teams_with_bowlers()
        )
        return BowlingMatch((first, second))

    def text(self) -> str:
        teams = (
            [name, *(line for each in own for line in (each.name, each.rolls)), ""]
            for name, own in self._teams_with_bowlers()
        )
        return "".join(f"{line}\n" for lines in teams for line in lines)

    def summary(self) -> str:
        """Describe only what sets this match apart from the plainest."""
        plain = _plainest_match(len(self.entries)).entries
        special = [
            f'{each.name} "{each.rolls}"' for each, other in zip(self.entries, plain, strict=True) if each != other
        ]
        if len(special) < len(self.entries):
            special.append("no pins for the others" if special else "no pins for anyone")
        if self.teams != _PLAIN_TEAMS:
            special.append(f"the teams are {self.teams[0]} and {self.teams[1]}")
        return "; ".join(special)

    def with_entry(self, place: int, entry: BowlerLines) -> "TrialMatch":
        return replace(self, entries=(*self.entries[:place], entry, *self.entries[place + 1 :]))

    def _teams_with_bowlers(self) -> list[tuple[str, Sequence[BowlerLines]]]:
        size = len(self.entries) // 2
        return [(self.teams[0], self.entries[:size]), (self.teams[1], self.entries[size:])]


def trial_matches(total: int, team_size: int) -> list[TrialMatch]:
    """The matches that a program is tried on.

    Chosen games, one to a match if there is room, then seeded matches in every spacing and with long names.
    """
    bowlers = 2 * team_size
    games = [_pad_with_empty_frames(opening.split()) for opening in _OPENINGS]
    games += [(*[NO_PINS] * (FRAMES - 2), *ending) for ending in product(_NINTHS, _TENTHS)][1:]
    games += [tuple(game.split()) for game in _WHOLE_GAMES]
    chosen = min(len(games), 2 * total // 3)
    each = math.ceil(len(games) / max(chosen, 1))
    matches = []
    for number in range(chosen):
        match = _plainest_match(bowlers)
        own = games[number * len(games) // chosen : (number + 1) * len(games) // chosen]
        for place, frames in enumerate(own[:: math.ceil(each / bowlers)], number):
            match = match.with_entry(place % bowlers, match.entries[place % bowlers]._replace(frames=frames))
        matches.append(match)
    seeds = range(total - chosen)
    return matches + [_random_match(seed, bowlers, is_plain=3 * seed + 3 <= len(seeds)) for seed in seeds]


def simpler_matches(match: TrialMatch) -> Iterator[TrialMatch]:
    plain = _plainest_match(len(match.entries))
    special = [(at, entry) for at, entry in enumerate(match.entries) if entry != plain.entries[at]]
    if match != plain:
        yield plain
    if len(special) > 1:
        yield from (plain.with_entry(at, entry) for at, entry in special)
    if match.teams != plain.teams:
        yield replace(match, teams=plain.teams)
    yield from (match.with_entry(at, plain.entries[at]) for at, _ in special)
    for at, entry in special:
        simpler = [entry._replace(name=plain.entries[at].name), entry._replace(spacing=Spacing.BY_FRAME)]
        simpler += (entry._replace(frames=frames) for frames in _with_frames_blanked(entry.frames))
        yield from (match.with_entry(at, each) for each in simpler if each != entry)


def _with_frames_blanked(frames: Frames) -> Iterator[Frames]:
    for length in (FRAMES, FRAMES // 2, 1):
        for start in range(0, FRAMES, length):
            yield (*frames[:start], *[NO_PINS] * length, *frames[start + length :])


def _plainest_match(bowlers: int) -> TrialMatch:
    return TrialMatch(_PLAIN_TEAMS, tuple(BowlerLines(_bowler_name(place)) for place in range(bowlers)))


def _bowler_name(place: int) -> str:
    """A name for the bowler in a place. It has no digits, which a reader could take for figures."""
    rest, first = divmod(place, len(_NAMES))
    return _NAMES[first] + (_bowler_name(rest - 1).lower() if rest else "")


def _pad_with_empty_frames(frames: list[str]) -> Frames:
    return (*frames, *[NO_PINS] * (FRAMES - len(frames)))


def _frames_as_marks(game: Game) -> Frames:
    return tuple("".join(marks_of(frame)).replace("F", "0") for frame in game.frames)


def _random_match(seed: int, bowlers: int, *, is_plain: bool) -> TrialMatch:
    generator = Generator(seed + 1)
    entries = []
    for place in range(bowlers):
        game = Game()
        while not game.finished:
            standing = game.rack.standing
            game = game.roll(Ball(standing if generator.below(PINS) < 3 else generator.below(standing + 1)))
        entry = BowlerLines(_bowler_name(place), _frames_as_marks(game))
        if not is_plain:
            name = _LONG_NAMES[(seed + place) % len(_LONG_NAMES)] if place < len(_LONG_NAMES) else entry.name
            entry = entry._replace(name=name, spacing=list(Spacing)[(2 * seed + place) % len(Spacing)])
        entries.append(entry)
    return TrialMatch(_PLAIN_TEAMS if is_plain else _TEAMS, tuple(entries))
