"""What can be wrong with a program, and which marks it costs."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple


class Group(StrEnum):
    BUILDS = "builds"
    RESULTS = "results"
    LAYOUT = "layout"
    MEMORY = "memory"
    REQUIREMENTS = "requirements"


RESULTS = frozenset({Group.RESULTS})
LAYOUT = frozenset({Group.LAYOUT})
MEMORY = frozenset({Group.MEMORY})
EVERYTHING = RESULTS | LAYOUT | MEMORY


class Cause(StrEnum):
    """The causes that any exercise can meet. Each exercise adds its own."""

    NOT_BUILT = "Does not build"
    NOT_STARTED = "Cannot be started"
    MAKEFILE = "Makefile"
    TIME_OUT = "Time-out"
    FLOOD = "Endless output"
    TOO_MUCH_MEMORY = "Too much memory"
    TOO_MUCH_WRITTEN = "Too much written"
    CRASH = "Crash"
    STATUS = "Non-zero exit"
    OTHER_STATUS = "Exit status"
    """Where a status other than 0 is due."""
    ERRATIC = "Erratic"
    SILENCE = "No output"
    UNREADABLE = "Unreadable output"
    LEAK = "Leak"
    BAD_ACCESS = "Bad access"
    BAD_DELETE = "Bad delete"
    UNINITIALISED = "Uninitialised value"
    UNDEFINED = "Undefined behaviour"
    MISSING_FILE = "Missing file"
    NO_SOURCE = "No source"


MEMORY_CAUSES = frozenset({Cause.LEAK, Cause.BAD_ACCESS, Cause.BAD_DELETE, Cause.UNINITIALISED, Cause.UNDEFINED})
_ENDINGS = MEMORY_CAUSES | {Cause.TIME_OUT, Cause.FLOOD, Cause.TOO_MUCH_MEMORY, Cause.TOO_MUCH_WRITTEN, Cause.CRASH}


class SourcePlace(NamedTuple):
    """A line of the student's source. A program without debugging information gives only the function."""

    file: str
    line: int
    function: str = ""
    role: str = ""
    """What the line has to do with a fault, such as "deleted here"."""

    @property
    def short(self) -> str:
        return f"{self.file}:{self.line}" if self.file else self.function

    def __str__(self) -> str:
        return f"{self.short}, in {self.function}" if self.file and self.function else self.short


class Excerpt(NamedTuple):
    """The lines of source round a place."""

    place: SourcePlace
    lines: dict[int, str]
    """By their numbers."""


class Advice(NamedTuple):
    """A compiler's warning in plain words. It costs nothing."""

    text: str
    place: SourcePlace


@dataclass(frozen=True)
class Fault:
    cause: StrEnum
    detail: str
    groups: frozenset[Group] = RESULTS
    """The groups in which it fails its case."""
    places: tuple[SourcePlace, ...] = ()
    identity: Hashable = None
    """What tells it from another fault of the same cause, such as the line of a crash."""
    turn: int | None = None
    """The first turn of the game that differs, if one does."""
    suspect: str = ""
    """A pattern for the lines of source that are likely to blame, where no tool gives a place."""
    gives_way_to: tuple[Hashable, ...] = ()
    """For a guess: the keys of faults that, if the program has one, explain this too."""
    cost: Fraction = Fraction(1)
    """The share of its case's results that it takes: a wrong name is not a wrong game."""

    @property
    def key(self) -> Hashable:
        """What tells this fault from others. It is equal for the same fault on two cases."""
        return self.cause, self.identity

    @property
    def is_fatal(self) -> bool:
        """Whether it ended the run before the results were all printed."""
        return Group.RESULTS in self.groups and self.cause in _ENDINGS

    def made_fatal(self) -> "Fault":
        return replace(self, groups=EVERYTHING)

    def __str__(self) -> str:
        return f"{self.cause}: {self.detail}"


class BadSubmission(Exception):
    """A submission cannot be made into a program, and that is its own fault."""

    def __init__(
        self,
        detail: str,
        messages: tuple[str, ...] = (),
        places: tuple[SourcePlace, ...] = (),
        cause: Cause = Cause.NOT_BUILT,
    ) -> None:
        super().__init__(detail)
        self.fault = Fault(cause, detail, frozenset(Group), places)
        self.messages = messages
