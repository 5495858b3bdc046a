"""A result as headings, lines and tables. `formats` writes it out in each form."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

Value = str | int | Decimal | date | None
"""None is a figure that does not exist yet, and prints as a dash."""
Row = Sequence[Value]


class Heading(NamedTuple):
    text: str
    level: int = 2
    """As in HTML. A report that starts with level 1 has that in place of its title."""


class Lines(NamedTuple):
    lines: Sequence[str]
    short: bool = False
    """Short lines may stand side by side on paper."""
    boxed: bool = False
    """A notice, which stands out on a page."""


class Fact(NamedTuple):
    label: str
    value: Value


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Row]
    form: bool = False
    """A form is ruled and roomy, to be filled in by pen."""
    widths: Sequence[int] = ()
    """Each column's least width in text. A page keeps their proportions, so that like tables line up."""
    totals: int = 0
    """How many of the last rows sum up the others."""
    band: int = 1
    """So many rows belong together, such as the two teams of a match."""
    folds: int = 1
    """A page deals the rows into so many tables, side by side."""
    minor: Collection[str] = ()
    """The titles of the columns that an upright phone leaves out."""
    bold_columns: Collection[str] = ()
    """By their titles."""
    ruled: Collection[str] = ()
    """The titles of the columns that start a group of figures, with a line before them on a page."""
    bold_rows: Collection[int] = ()
    """Those that stand out on a page, such as a match's winner."""
    figures: Collection[str] = ()
    """The titles of columns that hold figures even where all are text, such as a135."""
    name_column: int = 0
    """A table that is too wide for paper is cut into parts, and each repeats the columns up to this one."""
    footer: Row = ()
    """A last row of totals, for pages alone. Programs that add up a column must not meet it."""

    @property
    def with_footer(self) -> "Table":
        return self._replace(rows=[*self.rows, self.footer], totals=self.totals + 1, footer=()) if self.footer else self

    def with_only_columns(self, columns: Sequence[int]) -> "Table":
        """The table with just some of its columns, by their indexes."""
        return self._replace(
            header=[self.header[at] for at in columns],
            rows=[[row[at] for at in columns] for row in self.rows],
            widths=[self.widths[at] for at in columns] if self.widths else (),
            footer=[self.footer[at] for at in columns] if self.footer else (),
        )

    @property
    def on_the_right(self) -> list[bool]:
        """Which columns line up on the right: those that hold numbers, unless they head their rows."""
        return [
            at > 0 and (title in self.figures or any(is_figure(row[at]) for row in self.rows))
            for at, title in enumerate(self.header)
        ]

    @property
    def has_spanning_title(self) -> bool:
        """Whether its first title stands over all the columns."""
        return len(self.header) > 1 and not any(self.header[1:])

    @property
    def page_widths(self) -> list[int]:
        """`widths`, with room for each figure and a space: a name can take two lines, but a number cannot."""

        def needed(at: int) -> int:
            texts = (self.header[at], *(show(row[at]) for row in self.rows))
            return 1 + max((len(word) for text in texts for word in text.split()), default=0)

        figures = self.on_the_right
        return [max(width, needed(at)) if figures[at] else width for at, width in enumerate(self.widths)]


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


class Trend(NamedTuple):
    """Single figures as dots, and a line through their running average. Text and spreadsheets leave it out."""

    across: str
    dots_label: str
    dots: Sequence[tuple[int, int]]
    line_label: str
    line: Sequence[tuple[int, float]]


Block = Heading | Lines | Fact | Table | Scorecard | Grid | SharePlot | Trend


class Section(NamedTuple):
    """Blocks that belong together: set off by a blank line in text, and kept on one page on paper."""

    blocks: Sequence[Block]
    new_page: bool = False
    across: int = 1
    """On a page, a run of such sections stands so many side by side."""


@dataclass
class Report:
    title: str
    """Heads a page or names a sheet. Text leaves it out."""
    sections: list[Section] = field(default_factory=list)
    preface: list[Section] = field(default_factory=list)
    """Comes first on paper and on a web page. Text and spreadsheets, which programs compare, leave it out."""
    compact: bool = False
    """Set close. On paper it takes the fewest pages that it can at 9 points, and grows to fill them."""
    large_print: bool = False
    """A compact report has 14 points or more on paper."""
    linked: bool = False
    """On a web page, its first section is followed by a link to each heading, for a phone's long scroll."""

    @property
    def page_sections(self) -> list[Section]:
        return [*self.preface, *self.sections]

    @property
    def strips(self) -> list[list[Section]]:
        """The sections of a page from top to bottom, with those that stand side by side together."""
        strips: list[list[Section]] = []
        for section in self.page_sections:
            if strips and len(strips[-1]) < section.across == strips[-1][0].across:
                strips[-1].append(section)
            else:
                strips.append([section])
        return strips

    def add(self, *blocks: Block, new_page: bool = False, across: int = 1) -> None:
        self.sections.append(Section(blocks, new_page, across))


def show(value: Value) -> str:
    return "-" if value is None else str(value)


def value_as_page_text(value: Value) -> str:
    """A value as text for people: a date has its month by name, and money has its thousands marked."""
    if isinstance(value, Decimal) and value.as_tuple().exponent == -2:
        return f"{value:,}"
    return f"{value.day} {value:%b %Y}" if isinstance(value, date) else show(value)


def is_figure(value: Value) -> bool:
    return value is None or isinstance(value, int | Decimal)
