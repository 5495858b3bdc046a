"""A result as headings, lines and tables. `formats` writes it out in each form."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

Value = str | int | Decimal | date | None
"""None is a figure that does not exist yet, and prints as a dash."""
Row = Sequence[Value]


class Heading(NamedTuple):
    text: str


class Lines(NamedTuple):
    lines: Sequence[str]
    short: bool = False
    """Short lines may stand side by side on paper."""


class Fact(NamedTuple):
    label: str
    value: Value


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Row]
    form: bool = False
    """A form is ruled and roomy, to be filled in by pen."""

    @property
    def on_the_right(self) -> list[bool]:
        """Which columns line up on the right: those that hold numbers, unless they head their rows."""
        return [at > 0 and any(is_figure(row[at]) for row in self.rows) for at in range(len(self.header))]


class Frame(NamedTuple):
    marks: Sequence[str]
    splits: Sequence[bool]
    boxes: int
    score: int | None
    total: int | None


class Scorecard(NamedTuple):
    name: str
    frames: Sequence[Frame]
    name_width: int
    """The columns that the name takes in text, so that all of a match's cards line up."""


class Grid(NamedTuple):
    """Rows of letters, with each letter's meaning and colour."""

    rows: Sequence[str]
    legend: dict[str, tuple[str, str]]


class Point(NamedTuple):
    at: int
    share: float
    low: float
    high: float


class Curve(NamedTuple):
    label: str
    points: Sequence[Point]


class SharePlot(NamedTuple):
    """Up to three curves of shares from 0 to 1, with their intervals. Text and spreadsheets leave it out."""

    across: str
    up: str
    curves: Sequence[Curve]


Block = Heading | Lines | Fact | Table | Scorecard | Grid | SharePlot


class Section(NamedTuple):
    """Blocks that belong together: set off by a blank line in text, and kept on one page on paper."""

    blocks: Sequence[Block]
    new_page: bool = False


@dataclass
class Report:
    title: str
    """Heads a page or names a sheet. Text leaves it out."""
    sections: list[Section] = field(default_factory=list)
    preface: list[Section] = field(default_factory=list)
    """Comes first on paper and on a web page. Text and spreadsheets, which programs compare, leave it out."""

    @property
    def page_sections(self) -> list[Section]:
        return [*self.preface, *self.sections]

    def add(self, *blocks: Block, new_page: bool = False) -> None:
        self.sections.append(Section(blocks, new_page))


def show(value: Value) -> str:
    return "-" if value is None else str(value)


def is_figure(value: Value) -> bool:
    return value is None or isinstance(value, int | Decimal)
