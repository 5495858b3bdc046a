"""Two teams of bowlers, or one party, and who is winning."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from parlour_core.bowling.game import Game
from parlour_core.errors import InputError
from parlour_core.text import clean_name, counted

TEAM_LIMIT = 1000


@dataclass(frozen=True)
class Bowler:
    name: str
    game: Game = field(default_factory=Game)
    handicap: int = 0
    given: int | None = None
    """A score that stands in place of balls, as for a league's absent bowler."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name, "A bowler's name"))

    @property
    def finished(self) -> bool:
        return self.given is not None or self.game.finished

    @property
    def total(self) -> int:
        return self.game.total + self.handicap + (self.given or 0)

    @property
    def highest_possible(self) -> int:
        return self.total if self.finished else self.game.highest_possible + self.handicap


@dataclass(frozen=True)
class Team:
    name: str
    bowlers: tuple[Bowler, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name, "A team's name"))
        if not self.bowlers:
            raise InputError(f"The team {self.name} needs at least one bowler")
        if len(self.bowlers) > TEAM_LIMIT:
            raise InputError(f"The team {self.name} has more than the limit of {TEAM_LIMIT:,} bowlers")

    @cached_property
    def total(self) -> int:
        return sum(bowler.total for bowler in self.bowlers)

    @cached_property
    def highest_possible(self) -> int:
        return sum(bowler.highest_possible for bowler in self.bowlers)


class Seat(NamedTuple):
    """A bowler's team (0 or 1) and place in its line-up."""

    team: int
    place: int


@dataclass(frozen=True)
class BowlingMatch:
    teams: tuple[Team, ...]
    """Two, or one whose bowlers play against each other."""
    title: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", self.title.strip() and clean_name(self.title, "A title"))
        first, second = self.teams[0], self.teams[-1]
        if len(first.bowlers) != len(second.bowlers):
            raise InputError(
                f"The teams must be the same size, but {first.name} has "
                f"{counted(len(first.bowlers), 'bowler')} and {second.name} has {len(second.bowlers):,}"
            )

    def __getitem__(self, seat: Seat) -> Bowler:
        return self.teams[seat.team].bowlers[seat.place]

    @property
    def is_between_teams(self) -> bool:
        return len(self.teams) > 1

    @property
    def size(self) -> int:
        return len(self.teams[0].bowlers)

    @property
    def seats(self) -> list[Seat]:
        """Every seat in lane order: bowler by bowler, the teams alternating."""
        return [Seat(team, place) for place in range(self.size) for team in range(len(self.teams))]

    @cached_property
    def yet_to_finish(self) -> list[Bowler]:
        return [bowler for team in self.teams for bowler in team.bowlers if not bowler.finished]

    @property
    def finished(self) -> bool:
        return not self.yet_to_finish

    @property
    def lead(self) -> int:
        """How far the first team is ahead; negative when it is behind."""
        return self.teams[0].total - self.teams[-1].total

    @property
    def winner(self) -> Team | None:
        """The winning team, or None for a tie or an unfinished match."""
        if not self.finished or self.lead == 0:
            return None
        first, second = self.teams
        return first if self.lead > 0 else second

    def with_team(self, index: int, team: Team) -> "BowlingMatch":
        return replace(self, teams=(*self.teams[:index], team, *self.teams[index + 1 :]))

    def with_bowler(self, seat: Seat, bowler: Bowler) -> "BowlingMatch":
        team = self.teams[seat.team]
        bowlers = (*team.bowlers[: seat.place], bowler, *team.bowlers[seat.place + 1 :])
        return self.with_team(seat.team, replace(team, bowlers=bowlers))

    def with_game(self, seat: Seat, game: Game) -> "BowlingMatch":
        if self[seat].given is not None:
            raise InputError(f"{self[seat].name} already has a score for this game")
        return self.with_bowler(seat, replace(self[seat], game=game))
