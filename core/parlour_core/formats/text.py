"""A report as plain text."""

from collections.abc import Iterator

from parlour_core.report import Block, Fact, Grid, Heading, Lines, Report, Scorecard, Table, show
from parlour_core.text import display_width


def to_text(report: Report) -> str:
    return "\n".join(
        "".join(f"{line}\n" for block in section.blocks for line in _block_lines(block)) for section in report.sections
    )


def _block_lines(block: Block) -> Iterator[str]:
    match block:
        case Heading(text):
            yield text
        case Lines(lines):
            yield from lines
        case Fact(label, value):
            yield f"{label}: {show(value)}"
        case Grid(rows):
            yield from (" ".join(row) for row in rows)
        case Table():
            yield from _table_lines(block)
        case Scorecard():
            yield from _scorecard_lines(block)


def _pad(text: str, width: int, *, right: bool = False) -> str:
    padding = " " * (width - display_width(text))
    return padding + text if right else text + padding


def _table_lines(table: Table) -> Iterator[str]:
    columns = []
    for at, right in enumerate(table.on_the_right):
        texts = [show(row[at]) for row in (table.header, *table.rows)]
        width = max(*map(display_width, texts), table.widths[at] if table.widths else 0)
        columns.append([_pad(text, width, right=right) for text in texts])
    for row in zip(*columns, strict=True):
        yield "  ".join(row).rstrip()


def _scorecard_lines(card: Scorecard) -> Iterator[str]:
    for label, cells in (
        (card.name, [" ".join(frame.marks) for frame in card.frames]),
        ("score", ["" if frame.score is None else str(frame.score) for frame in card.frames]),
        ("total", ["" if frame.total is None else str(frame.total) for frame in card.frames]),
    ):
        frames = (cell.rjust(2 * frame.boxes + 1) for cell, frame in zip(cells, card.frames, strict=True))
        yield (_pad(label, card.name_width) + "".join(frames)).rstrip()
