"""A report as HTML, kept to the subset that Qt's rich text can also lay out for paper."""

import math
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby

from parlour_core.formats import styles
from parlour_core.formats.svg import to_svg, trend_svg
from parlour_core.report import (
    Block,
    Fact,
    Grid,
    Heading,
    Lines,
    Report,
    Scorecard,
    Section,
    SharePlot,
    Table,
    Trend,
    value_as_page_text,
)

GRID_COLUMNS_A_PAGE = 25
SHORT_LINES_ACROSS = 13
GUTTER_PERCENT = 2.5

_WIDEST_UNBROKEN = 9


def report_css(report: Report) -> str:
    return styles.COMPACT if report.compact else styles.ROOMY


def to_html(report: Report) -> str:
    parts = [
        f"<section id=part{at}{' class=page' if strip[0].new_page else ''}>{strip_html(strip)}</section>\n"
        for at, strip in enumerate(report.strips)
    ]
    if report.linked:
        parts.insert(1, _navigation_html(report))
    sections = "".join(parts)
    style = report_css(report) + styles.IN_BROWSER + (styles.COMPACT_IN_BROWSER if report.compact else "")
    return (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"><title>{escape(report.title)}</title>\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<style>{style}</style></head>\n<body>{title_html(report)}\n{sections}</body></html>\n"
    )


def _navigation_html(report: Report) -> str:
    links = []
    for at, strip in enumerate(report.strips):
        match strip[0].blocks:
            case [Heading(text, level=2), *_]:
                links.append(f'<a href="#part{at}">{escape(text.partition(",")[0])}</a>')
    return f"<nav>{' '.join(links)}</nav>\n"


def title_html(report: Report) -> str:
    match report.page_sections:
        case [Section([Heading(level=1), *_]), *_]:
            return ""
    return f"<h1>{escape(report.title)}</h1>"


def strip_html(strip: Sequence[Section]) -> str:
    across = strip[0].across
    return section_html(strip[0]) if across == 1 else _one_row_html([section_html(each) for each in strip], across)


def section_html(section: Section) -> str:
    return "\n".join(part for block in section.blocks for part in _block_html(block))


def _one_row_html(parts: Sequence[str], across: int) -> str:
    """Parts side by side in a table, which is all that Qt has for it. A phone's style takes it apart again."""
    width = (100 - GUTTER_PERCENT * (across - 1)) / across
    cells = (
        f'<td class=beside valign=top width="{width:g}%">{part}</td>' for part in [*parts, *[""] * across][:across]
    )
    row = f'<td class=gutter width="{GUTTER_PERCENT}%"></td>'.join(cells)
    return f'<table class="beside{" narrow" if across > 2 else ""}" width="100%" cellspacing=0><tr>{row}</tr></table>'


def _block_html(block: Block) -> Iterator[str]:
    match block:
        case Heading(text, level):
            yield f"<h{level}>{escape(text)}</h{level}>"
        case Lines(lines, boxed=True):
            notice = "<br>".join(map(escape, lines))
            yield f'<table class=notice width="100%" cellspacing=0><tr><td class=notice>{notice}</td></tr></table>'
        case Lines(lines, short=True):
            for start in range(0, len(lines), SHORT_LINES_ACROSS):
                yield f"<p>{escape(',   '.join(lines[start : start + SHORT_LINES_ACROSS]))}</p>"
        case Lines(lines):
            yield from (f"<p>{escape(line) or '&nbsp;'}</p>" for line in lines)
        case Fact(label, value):
            yield f"<p>{escape(label)}: <b>{escape(value_as_page_text(value))}</b></p>"
        case Table(footer=[_, *_]):
            yield from _block_html(block.with_footer)
        case Table(folds=1):
            yield _table_html(block, range(len(block.rows)))
        case Table(folds=folds):
            each = max(1, math.ceil(len(block.rows) / block.band / folds)) * block.band
            rows = range(len(block.rows))
            parts = [_table_html(block, rows[at : at + each]) for at in rows[::each]]
            yield _one_row_html(parts, folds)
        case Scorecard():
            yield _scorecard_html(block)
        case Grid():
            yield from _grid_html(block)
        case SharePlot():
            yield _picture_html(to_svg(block, 1950, 960, 36), 650, f"{block.up} by {block.across.lower()}")
        case Trend():
            yield _picture_html(trend_svg(block, 1560, 510, 36), 520, f"{block.line_label} by {block.across.lower()}")


def _row_html(cells: Iterable[str]) -> str:
    return f"<tr>{''.join(cells)}</tr>\n"


def _table_html(table: Table, rows: range) -> str:
    sides = ["right" if right else "left" for right in table.on_the_right]
    if table.form:
        sides[1:] = ["center"] * len(sides[1:])
    kinds = [" minor" if title in table.minor else "" for title in table.header]
    for at in range(1, len(sides)):
        if sides[at] == "left":
            kinds[at] += " inner"
        if table.header[at] in table.ruled:
            kinds[at] += " ruled"
    room = table.page_widths
    for at, width in enumerate(room):
        if width <= _WIDEST_UNBROKEN:
            kinds[at] += " unbroken"
    widths = [f' width="{100 * width / sum(room):.1f}%"' for width in room] or [""] * len(sides)
    titles = [
        f'<th class="title{kind}" align={side}{width}>{_cell_text_html(title)}</th>'
        for title, kind, side, width in zip(table.header, kinds, sides, widths, strict=True)
    ]
    cell_widths = [""] * len(sides)
    if table.has_spanning_title:
        titles = [f"<th class=title align=left colspan={len(sides)}>{_cell_text_html(table.header[0])}</th>"]
        cell_widths = widths
    bold_columns = [title in table.bold_columns for title in table.header]

    def cells(at: int) -> Iterator[str]:
        if table.form:
            look = "form"
        elif at >= len(table.rows) - table.totals:
            look = "sum"
        else:
            look = "shaded" if (at - rows.start) // table.band % 2 else "row"
        for column, value in enumerate(table.rows[at]):
            text = _cell_text_html(value_as_page_text(value), bold=bold_columns[column] or at in table.bold_rows)
            yield f'<td class="{look}{kinds[column]}" align={sides[column]}{cell_widths[column]}>{text}</td>'

    body = "".join(_row_html(cells(at)) for at in rows)
    return f'<table width="100%" cellspacing=0><thead>{_row_html(titles)}</thead>{body}</table>'


def _cell_text_html(text: str, *, bold: bool = False) -> str:
    """A cell's text, inside a tag.

    Qt paints a cell's colour again behind bare text, and so over the tails of the letters in the row above.
    """
    return f"<b>{escape(text)}</b>" if bold else f"<span>{escape(text)}</span>"


def _scorecard_html(card: Scorecard) -> str:
    def across(kind: str, texts: Sequence[object]) -> Iterator[str]:
        for frame, text in zip(card.frames, texts, strict=True):
            shown = "&nbsp;" if text is None else text
            yield f"<td class={kind} align=center colspan={frame.boxes}>{shown}</td>"

    balls = [f'<td class=name rowspan=3 valign=middle width="24.4%">{escape(card.name)}</td>']
    for frame in card.frames:
        marks = [
            chr(ord("①") + int(mark) - 1) if split else mark.replace("0", "–")
            for mark, split in zip(frame.marks, frame.splits, strict=True)
        ]
        marks += ["&nbsp;"] * (frame.boxes - len(marks))
        balls += (f'<td class=ball align=center width="3.6%">{mark}</td>' for mark in marks)
    rows = (
        ["<td></td>", *across("number", range(1, len(card.frames) + 1))],
        balls,
        across("total", [frame.total for frame in card.frames]),
        across("score", [None if frame.score is None else f"+{frame.score}" for frame in card.frames]),
    )
    return f'<table class=card width="100%" cellspacing=0>{"".join(map(_row_html, rows))}</table>'


def _picture_html(svg: str, width: int, description: str) -> str:
    """An SVG picture as an image.

    Qt turns a picture into pixels at its own size, so that should be three times the `width` shown.
    """
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<p align=center><img width={width} alt="{escape(description)}" src="{source}"></p>'


def _grid_html(grid: Grid) -> Iterator[str]:
    cells = {
        letter: f'<td class=cell align=center width=24 bgcolor="{colour}">{letter}</td>'
        for letter, (_, colour) in grid.legend.items()
    }
    width = len(grid.rows[0])
    for _, strip in groupby(range(width), lambda column: column // GRID_COLUMNS_A_PAGE):
        columns = list(strip)
        if width > GRID_COLUMNS_A_PAGE:
            yield f"<p>Columns {columns[0] + 1} to {columns[-1] + 1}</p>"
        rows = "".join(_row_html(cells[row[column]] for column in columns) for row in grid.rows)
        yield f"<table cellspacing=0>{rows}</table>"
    keys = (
        f'<span style="background-color: {colour}">&nbsp;{letter}&nbsp;</span> {meaning}'
        for letter, (meaning, colour) in grid.legend.items()
    )
    yield f"<p>{'   '.join(keys)}</p>"
