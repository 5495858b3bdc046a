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
"""The place of an extra bowler, outside the line-up."""


@dataclass(frozen=True)
class Line:
    """A bowler's night. A substitute who steps in mid-match has a second line with the same place."""

    place: int
    bowler: int | None
    scores: tuple[Score | None, ...] = ()
    ahead: bool = False
    """Bowled before the night, so that it does not start the match."""

    def __post_init__(self) -> None:
        check_range("A place in the line-up", self.place, NO_PLACE, 2 * TEAM_LIMIT)
        while self.scores and self.scores[-1] is None:
            object.__setattr__(self, "scores", self.scores[:-1])
        if self.bowler is None and any(score and score.mark is not Mark.VACANT for score in self.scores):
            raise InputError("A score needs a bowler; name one first, or write vacant")
        if self.place == NO_PLACE and any(score and not score.is_extra for score in self.scores):
            raise InputError("An extra bowler's games count for no team; write each as a total, such as x173")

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
        """For the whole night."""
        return not self.has_bowled and any(score and score.mark is Mark.ABSENT for score in self.scores)

    def with_score(self, game: int, score: Score | None) -> "Line":
        scores = [self.score(each) for each in range(max(game + 1, len(self.scores)))]
        scores[game] = score
        return replace(self, scores=tuple(scores))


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
        if self.size < len(self.lines):
            games = [(x.place, game) for x in self.lines for game in range(len(x.scores)) if x.team_score(game)]
            if len(set(games)) < len(games):
                raise InputError("A place has two scores for one game")

    @cached_property
    def places(self) -> dict[int, list[int]]:
        """Each place of the line-up, in order, with the indexes of its lines."""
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

    def line_for(self, place: int, game: int) -> int:
        """Which line bowls a game: the one with its score, a substitute about to start, or who bowled last."""
        sharing = self.places[place]
        if len(sharing) == 1:
            return sharing[0]

        def claim(index: int) -> tuple[bool, bool, int]:
            line = self.lines[index]
            played = [each for each in range(game) if line.team_score(each)]
            waiting = not line.scores and any(self.lines[other].scores for other in sharing)
            return line.team_score(game) is not None, waiting, max(played, default=-1)

        return max(sharing, key=claim)

    def team_scores(self, game: int) -> list[Score | None]:
        """Each place's score in a game."""
        return [self.lines[self.line_for(place, game)].team_score(game) for place in self.places]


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
