"""What a marks document holds. These classes are also the file's definition: renaming a field needs a new version."""

import hashlib
import zlib
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from parlour_core.checking.faults import Group
from parlour_core.checking.plan import HEAVIEST, WEIGHTS
from parlour_core.checking.requirements.requirement import Status
from parlour_core.errors import InputError
from parlour_core.files import FILE_LIMIT, MIB

TOTAL = "total"
"""The target of an overruled total. A group's is its name, and a requirement's is its `overruling_key`."""
MOST_COLUMNS = 20
LARGEST_FILE = FILE_LIMIT

_Count = Annotated[int, Meta(ge=0)]
_Weight = Annotated[int, Meta(ge=0, le=HEAVIEST)]


class _Value(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Content:
    """A file's bytes, compressed. The marks file holds equal ones once, under their digest."""

    def __init__(self, packed: bytes) -> None:
        self.packed = packed
        self.digest = hashlib.sha256(packed).hexdigest()[:24]

    @classmethod
    def of(cls, data: bytes) -> "Content":
        return cls(zlib.compress(data))

    def data(self) -> bytes:
        unpacker = zlib.decompressobj()
        try:
            data = unpacker.decompress(self.packed, LARGEST_FILE + 1)
        except zlib.error:
            data = b""
        if not unpacker.eof:
            raise InputError(
                f"The marks file is damaged: it holds a file that is broken or over {FILE_LIMIT // MIB} MiB"
            )
        return data

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Content) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)


class KeptFile(_Value, frozen=True):
    name: str
    """Its path inside a project, with forward slashes."""
    content: Content

    def __post_init__(self) -> None:
        if any(not part.strip(". ") for part in self.name.split("/")) or any(each in self.name for each in "\\:\0"):
            raise ValueError(f"{self.name[:40]!r} cannot be a file's name")


Files = tuple[KeptFile, ...]


class FeedbackLine(_Value, frozen=True):
    """A line of source that the feedback points at."""

    file: str
    line: int
    note: str


class Passage(_Value, frozen=True, kw_only=True):
    """A part of the feedback that no overruling changes."""

    heading: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    lines: tuple[str, ...] = ()


class KeptRequirement(_Value, frozen=True, kw_only=True):
    key: str
    wording: str
    weight: Annotated[int, Meta(ge=1)]
    status: Status
    evidence: str = ""

    @property
    def overruling_key(self) -> str:
        return f"requirement {self.key}"


class ProjectResult(_Value, frozen=True, kw_only=True):
    """What Parlour found in one project."""

    shares: dict[Group, Fraction]
    """From 0 to 1. A group that could not be checked is left out."""
    reasons: dict[Group, str] = {}
    requirements: tuple[KeptRequirement, ...] = ()
    flags: tuple[str, ...] = ()
    passed: _Count = 0
    tried: _Count = 0
    causes: tuple[str, ...] = ()
    first_fault: str = ""
    first_case: tuple[str, ...] = ()
    places: tuple[FeedbackLine, ...] = ()
    summary: Passage = Passage()
    faults: tuple[Passage, ...] = ()
    not_checked: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if any(share > 1 for share in self.shares.values()):
            raise ValueError("A share is more than the whole")


class Project(_Value, frozen=True, kw_only=True):
    """Files that are built together."""

    name: str = ""
    """Where it was in the attempt, if that held several."""
    files: Files = ()
    problem: str = ""
    """Why there is nothing to build."""
    fingerprint: str = ""
    """Equal for sources that differ only in spacing and comments."""
    is_program: bool = False
    """A program that the marker named was run. It is not kept, so it cannot be marked again."""
    result: ProjectResult | None = None


class Attempt(_Value, frozen=True, kw_only=True):
    """What a student handed in at one time."""

    projects: Annotated[tuple[Project, ...], Meta(min_length=1)]
    handed_in: tuple[str, ...] = ()
    """The names of its files and folders."""
    when: str = ""
    is_late: bool = False
    team: str = ""
    notes: tuple[str, ...] = ()
    """What in it could not be used."""


class Overruling(_Value, frozen=True):
    """A marker's share, from 0 to 1, in place of Parlour's."""

    share: Fraction
    comment: str = ""

    def __post_init__(self) -> None:
        if self.share > 1:
            raise ValueError("A share is more than the whole")


class Student(_Value, frozen=True, kw_only=True):
    name: str
    site: str = ""
    key: str
    """With the site, tells them from every other student."""
    id: str = ""
    """As the site's download gives it."""
    other_ids: tuple[str, ...] = ()
    typed_id: str = ""
    """The marker's, which a gradebook is searched for instead."""
    attempts: tuple[Attempt, ...]
    """Oldest first."""
    chosen: _Count = 0
    overrulings: dict[str, Overruling] = {}
    """By their targets."""
    own_marks: dict[str, Fraction] = {}
    """By the names of the marker's columns."""
    comment: str = ""
    judged: _Count | None = None
    """The attempt that was chosen when the marker last gave a mark."""

    def __post_init__(self) -> None:
        if self.chosen >= len(self.attempts):
            raise ValueError("A student lacks the attempt that is to be marked")

    @property
    def attempt(self) -> Attempt:
        return self.attempts[self.chosen]

    @property
    def shown_id(self) -> str:
        return self.typed_id or self.id


class MarkersColumn(_Value, frozen=True, kw_only=True):
    """A mark that the marker gives by eye."""

    name: str
    out_of: Annotated[int, Meta(ge=1, le=HEAVIEST)]
    weight: _Weight


class KeptPath(_Value, frozen=True):
    """A file or folder of the marker's, by its own name alone. Its files' names start with that."""

    name: str
    files: Files

    def __post_init__(self) -> None:
        if not self.files or any(file.name.partition("/")[0] != self.name for file in self.files):
            raise ValueError(f"The files of {self.name[:40]!r} are missing")


class Setup(_Value, frozen=True, kw_only=True):
    """All that it takes to mark one more student as the others were."""

    exercise: str | KeptPath
    options: dict[str, int | str] = {}
    count: _Count
    timeout: float
    solution: KeptPath | None = None
    course_files: tuple[KeptPath, ...] = ()
    own_cases: tuple[KeptPath, ...] = ()
    standard: str = ""
    """What a program is held to, such as "the list rules"."""
    cases_noun: str = ""
    case_columns: tuple[str, ...] = ()


class MarkedClass(_Value, frozen=True, kw_only=True):
    setup: Setup | None = None
    """None only while there are no students."""
    weights: dict[Group, _Weight]
    columns: Annotated[tuple[MarkersColumn, ...], Meta(max_length=MOST_COLUMNS)] = ()
    late_penalty: Annotated[int, Meta(ge=0, le=100)] = 0
    """The percentage of its mark that late work loses."""
    students: tuple[Student, ...] = ()
    """In the order in which they were added."""

    def __post_init__(self) -> None:
        if self.students and self.setup is None:
            raise ValueError("It does not say which exercise the class was marked against")
        out_of = {column.name: column.out_of for column in self.columns}
        for student in self.students:
            if any(mark > out_of.get(name, -1) for name, mark in student.own_marks.items()):
                raise ValueError(f"{student.name[:40]!r} has a mark that fits none of the marker's columns")


NO_CLASS = MarkedClass(weights=dict(WEIGHTS))
