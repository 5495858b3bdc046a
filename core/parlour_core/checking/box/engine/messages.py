"""What Parlour and an engine's process send each other."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from parlour_core.checking.box.engine.exchange import Stop


class Translate(NamedTuple):
    """Turn a program into this machine's code. The answer is why that failed, or an empty text."""

    program: str
    machine_code: str
    """The file to write."""


class Examine(NamedTuple):
    """Run a program on one case. The answer is an Examination."""

    machine_code: str
    arguments: Sequence[str]
    environment: Sequence[str]
    """Each as NAME=value."""
    typed: bytes
    files: Mapping[str, bytes]
    clock: int
    seed: int | None
    draws: Sequence[int]
    frees_everything: bool
    looks_for_unset_values: bool
    instructions: int
    output_limit: int
    written_limit: int


class Frame(NamedTuple):
    offset: int
    """In the program's file."""
    function: str


Frames = Sequence[Frame]
"""A call stack, the innermost first."""


class Incident(NamedTuple):
    """What stopped a run, and where."""

    stop: Stop
    frames: Frames = ()
    is_write: bool = False
    text: str = ""
    """A variable's name, an assertion, an exception's type or the library's complaint."""
    allocated: Frames = ()
    deleted: Frames = ()


class UnsetRead(NamedTuple):
    """The first read of a value that was never set and that makes a difference. It may have no known place."""

    frames: Frames
    allocated: Frames


class Leaks(NamedTuple):
    lost: Sequence[Frames] = ()
    """Where the blocks that nothing points to were allocated."""
    reachable: Sequence[Frames] = ()
    lost_blocks: int = 0
    lost_bytes: int = 0


class Examination(NamedTuple):
    """What the plain run did, and what the others showed of its memory."""

    output: bytes
    errors: bytes
    status: int
    ending: Incident
    missing_files: Sequence[str]
    seeds: tuple[int, ...]
    draws: int
    drew_before_seeding: bool
    bad_access: Incident | None
    unset_read: UnsetRead | None
    missing_return: Frames | None
    leaks: Leaks
