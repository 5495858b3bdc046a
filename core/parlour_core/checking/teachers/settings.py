"""What a user chooses for a check, in the window or on the command line."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from parlour_core.checking.faults import Group
from parlour_core.checking.plan import DEFAULT_CASES, DEFAULT_TIMEOUT


@dataclass(frozen=True, kw_only=True)
class CheckSettings:
    """The user's choices for a check. `planning.open_plan` reads the files that they name, and makes a Plan."""

    exercise: str | Path
    """The name of one of Parlour's exercises, or the folder or zip of a teacher's."""
    options: Mapping[str, int | str] = field(default_factory=dict)
    solution: Path | None = None
    """A model, whose output stands in for the exercise's own."""
    count: int = DEFAULT_CASES
    """How many of Parlour's cases are tried. A teacher's cases are all tried, unless this is 0."""
    timeout: float = DEFAULT_TIMEOUT
    course_files: tuple[Path, ...] = ()
    own_cases: tuple[Path, ...] = ()
    weights: Mapping[Group, int] = field(default_factory=dict)
    """Those that replace the exercise's own."""
