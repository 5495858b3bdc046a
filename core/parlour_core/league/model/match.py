"""One league match as it was bowled: who stood in each place, and what they scored."""

import datetime
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from parlour_core.bowling.game import PERFECT
from parlour_core.bowling.match import TEAM_LIMIT
from parlour_core.errors import InputError, check_range
from parlour_core.league.model.names import clean_note
from parlour_core.league.model.numbers import check_amount
from parlour_core.league.model.score import Mark, Score

WEEK_LIMIT = 500
LANE_LIMIT = 9999
NO_PLACE = 0
"""Outside the line-up: the place of an extra bowler, of one on the bench, and of everybody in a group."""


@dataclass(frozen=True)
class Line:
    """A bowler's night. A substitute who steps in mid-match has a second line with the same place."""

    place: int
    bowler: int | None
    scores: tuple[Score | None, ...] = ()
    ahead: bool = False
    """Bowled before the night, so that it does not start the match."""
    places: tuple[int, ...] = ()
    """In each game, for a bowler who rotates. One whose own `place` is NO_PLACE comes off the bench."""

    def __post_init__(self) -> None:
        for place in (self.place, *self.places):
            check_range("A place in the line-up", place, NO_PLACE, 2 * TEAM_LIMIT)
        shortest = 1 if self.place == NO_PLACE else 0
        while len(self.places) > shortest and self.places[-1] == self.place:
            object.__setattr__(self, "places", self.places[:-1])
        while self.scores and self.scores[-1] is None:
            object.__setattr__(self, "scores", self.scores[:-1])
        if self.bowler is None and any(score and score.mark is not Mark.VACANT for score in self.scores):
            raise InputError("A score needs a bowler; name one first, or write vacant")

    @classmethod
    def on_the_bench(cls, bowler: int) -> "Line":
        return cls(NO_PLACE, bowler, places=(NO_PLACE,))

    @property
    def is_extra(self) -> bool:
        """Whether it is outside the team's line-up for the whole night."""
        return self.place == NO_PLACE and not self.places

    def place_in(self, game: int) -> int:
        return self.places[game] if game < len(self.places) else self.place

    def score(self, game: int) -> Score | None:
        return self.scores[game] if game < len(self.scores) else None

    def team_score(self, game: int) -> Score | None:
        """The score, unless it is outside the line-up."""
        score = self.score(game)
        return score if score and not score.is_extra else None

    @property
    def recorded(self) -> tuple[int, ...]:
        """The games that count for the bowler's record."""
        return tuple(score.recorded for score in self.scores if score and score.recorded is not None)

    @property
    def has_bowled(self) -> bool:
        return any(score and not score.missing for score in self.scores)

    @property
    def was_absent(self) -> bool:
        """Whether the bowler was absent for the whole night."""
        return not self.has_bowled and any(score and score.mark is Mark.ABSENT for score in self.scores)

    def with_score(self, game: int, score: Score | None) -> "Line":
        scores = [self.score(each) for each in range(max(game + 1, len(self.scores)))]
        scores[game] = score
        return replace(self, scores=tuple(scores))

    def with_place_in(self, game: int, place: int) -> "Line":
        places = [self.place_in(each) for each in range(max(game + 1, len(self.places)))]
        places[game] = place
        return replace(self, places=tuple(places))


@dataclass(frozen=True)
class Side:
    """A team in a match. Until it has lines of its own, it bowls with the team's line-up."""

    team: int
    lines: tuple[Line, ...] = ()
    forfeit: bool = False
    """Nobody came. A team that came short forfeits by the rules, game by game."""
    ruling: Decimal | None = None
    """The team's share of the points on offer, whatever was bowled."""
    added_pins: tuple[int, ...] = ()
    """What a ruling adds to each of the team's games, or takes from it."""

    def __post_init__(self) -> None:
        if self.ruling is not None:
            check_amount("The points of a ruling", self.ruling)
        for pins in self.added_pins:
            check_range("The pins added to a team's game", pins, -10 * PERFECT, 10 * PERFECT)
        if self.forfeit and self.has_bowled:
            raise InputError("A team that did not come has no scores")
        if len(self.bowlers) < sum(line.bowler is not None for line in self.lines):
            raise InputError("A bowler is in one line-up twice")
        if self.size < len(self.lines) or self.rotates:
            self._check_places()

    @cached_property
    def rotates(self) -> bool:
        """Whether anybody's place differs from game to game."""
        return any(line.places for line in self.lines)

    @cached_property
    def places(self) -> dict[int, list[int]]:
        """Each place of the line-up, in order, with the indexes of the lines whose own it is."""
        places: dict[int, list[int]] = {}
        for index, line in enumerate(self.lines):
            if line.place != NO_PLACE:
                places.setdefault(line.place, []).append(index)
        return dict(sorted(places.items()))

    @property
    def size(self) -> int:
        return len(self.places)

    @cached_property
    def bowlers(self) -> frozenset[int]:
        return frozenset(line.bowler for line in self.lines if line.bowler is not None)

    @property
    def has_bowled(self) -> bool:
        return any(line.has_bowled for line in self.lines)

    def line_indexes_at_place(self, place: int, game: int) -> list[int]:
        """The indexes of the lines that have a place in a game. At most one of them bowls it."""
        if not self.rotates:
            return self.places[place]
        return [index for index, line in enumerate(self.lines) if line.place_in(game) == place]

    def line_index_for(self, place: int, game: int) -> int:
        """Which line bowls a game: the one with its score, who is about to step in, or who bowled last."""
        sharing = self.line_indexes_at_place(place, game)
        if len(sharing) == 1:
            return sharing[0]

        def claim(index: int) -> tuple[bool, bool, bool, int]:
            line = self.lines[index]
            played = [each for each in range(game) if line.team_score(each)]
            waiting = not line.scores and any(self.lines[other].scores for other in sharing)
            return line.team_score(game) is not None, line.place != place, waiting, max(played, default=-1)

        return max(sharing, key=claim)

    def team_scores(self, game: int) -> list[Score | None]:
        """Each place's score in a game."""
        return [self.lines[self.line_index_for(place, game)].team_score(game) for place in self.places]

    def _check_places(self) -> None:
        for game in range(max(max(len(line.scores), len(line.places)) for line in self.lines)):
            bowled = [line.place_in(game) for line in self.lines if line.team_score(game)]
            if NO_PLACE in bowled:
                raise InputError("An extra bowler's games count for no team; write each as a total, such as x173")
            if len(set(bowled)) < len(bowled):
                raise InputError("A place has two scores for one game")
            if self.rotates and {line.place_in(game) for line in self.lines} - {NO_PLACE} != set(self.places):
                raise InputError(f"The line-up of game {game + 1} does not have the places of the other games")


@dataclass(frozen=True)
class Match:
    sides: tuple[Side, ...]
    """Two, or one for a bye."""
    lane: int | None = None
    """The left lane of the pair."""
    date: datetime.date | None = None
    """When it was bowled, if not on its week's date."""
    note: str = ""
    after_week: int | None = None
    """Where a moved match belongs when there are no dates to tell. 0 is before week 1."""
    unpaired: bool = False
    """One side that is no bye: its opponent is not known, and its points wait."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "note", clean_note(self.note))
        if len(self.sides) not in ((1,) if self.unpaired else (1, 2)) or len(set(self.teams)) < len(self.sides):
            raise InputError("A match is between two different teams, or is one team's bye")
        if len({side.size for side in self.sides if side.lines}) > 1:
            raise InputError("A match's line-ups must be the same size")
        if self.lane is not None:
            check_range("A lane", self.lane, 1, LANE_LIMIT)
        check_range("The week that a match was bowled after", self.after_week or 0, 0, WEEK_LIMIT)

    @property
    def is_bye(self) -> bool:
        return len(self.sides) == 1 and not self.unpaired

    @cached_property
    def teams(self) -> tuple[int, ...]:
        return tuple(side.team for side in self.sides)

    @property
    def lanes(self) -> str:
        return "" if self.lane is None else f"{self.lane}–{self.lane + 1}"

    @cached_property
    def bowlers(self) -> frozenset[int]:
        return frozenset().union(*(side.bowlers for side in self.sides))

    @cached_property
    def has_entries(self) -> bool:
        """Whether anything but the line-ups has been entered, which a change of schedule would lose."""
        lines = (line for side in self.sides for line in side.lines)
        return self.on_the_night or any(line.bowler is not None and line.scores for line in lines)

    @cached_property
    def on_the_night(self) -> bool:
        """Whether it has more than absences and scores that were given in ahead."""
        return any(
            side.forfeit or side.ruling is not None or any(line.has_bowled and not line.ahead for line in side.lines)
            for side in self.sides
        )

    @cached_property
    def started(self) -> bool:
        """Whether it counts: its night has come, or there is nobody left to wait for."""
        if self.on_the_night or not self.has_entries:
            return self.on_the_night
        games = range(max(len(line.scores) for side in self.sides for line in side.lines))
        return any(all(side.lines and all(side.team_scores(game)) for side in self.sides) for game in games)

    def with_side(self, index: int, side: Side) -> "Match":
        return replace(self, sides=(*self.sides[:index], side, *self.sides[index + 1 :]))
