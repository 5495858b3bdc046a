"""A report as HTML to paste into an email. Mail programs drop a style sheet, so each tag has its own style."""

from collections.abc import Iterator
from html import escape

from parlour_core.report import Block, Fact, Heading, Lines, Report, Table, value_as_page_text

_FONT = "font-family: Arial, Helvetica, sans-serif"
_HEADING_POINTS = {1: 16, 2: 13, 3: 11}
_TITLE = "background-color: #cfe3d9; color: #123f30"
_ROWS = ("background-color: #ffffff; color: #111111", "background-color: #f0f3f1; color: #111111")


def to_email_html(report: Report) -> str:
    """A report's headings, lines and tables, as HTML for a mail."""
    return "\n".join(
        part for section in report.page_sections for block in section.blocks for part in _block_html(block)
    )


def _block_html(block: Block) -> Iterator[str]:
    match block:
        case Heading(text, level):
            style = f"{_FONT}; font-size: {_HEADING_POINTS[level]}pt; margin: 12px 0 4px 0"
            yield f'<p style="{style}"><b>{escape(text)}</b></p>'
        case Lines(lines):
            yield from map(_paragraph_html, lines)
        case Fact(label, value):
            yield _paragraph_html(f"{label}: {value_as_page_text(value)}")
        case Table():
            yield f'<table cellspacing="0" cellpadding="4">{"".join(_table_rows_html(block))}</table>'


def _paragraph_html(text: str) -> str:
    return f'<p style="{_FONT}; font-size: 11pt; margin: 4px 0">{escape(text)}</p>'


def _table_rows_html(table: Table) -> Iterator[str]:
    sides = ["right" if right else "left" for right in table.on_the_right]

    def cell(column: int, text: str, colours: str, bold: bool) -> str:
        shown = f"<b>{escape(text)}</b>" if bold else escape(text)
        return f'<td align="{sides[column]}" style="{_FONT}; font-size: 11pt; {colours}">{shown}</td>'

    yield f"<tr>{''.join(cell(column, title, _TITLE, True) for column, title in enumerate(table.header))}</tr>"
    for at, row in enumerate(table.rows):
        colours = _ROWS[at // table.band % 2]
        cells = (
            cell(column, value_as_page_text(value), colours, at in table.bold_rows or title in table.bold_columns)
            for column, (title, value) in enumerate(zip(table.header, row, strict=True))
        )
        yield f"<tr>{''.join(cells)}</tr>"
