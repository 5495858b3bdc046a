"""A report as HTML, kept to the subset that Qt's rich text can also lay out for paper."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby

from parlour_core.formats.svg import to_svg
from parlour_core.report import Block, Fact, Grid, Heading, Lines, Report, Scorecard, Section, SharePlot, Table, show

GRID_COLUMNS_A_PAGE = 25
SHORT_LINES_ACROSS = 13

STYLE = """
body { font-family: "Segoe UI", "Helvetica Neue", "DejaVu Sans", sans-serif; font-size: 9.5pt; color: #111; }
h1 { font-size: 18pt; margin-top: 0; margin-bottom: 2px; }
h2 { font-size: 12.5pt; margin-top: 10px; margin-bottom: 4px; }
p { margin-top: 1px; margin-bottom: 1px; white-space: pre-wrap; }
table { border-collapse: collapse; margin-top: 2px; margin-bottom: 6px; }
table.card { margin-top: 0; margin-bottom: 0; }
th { background-color: #e9ece9; padding: 3px 5px; border-bottom: 1px solid #444; }
td.row { padding: 3px 5px; border-bottom: 1px solid #ccc; }
td.form { padding: 7px 5px; border: 1px solid #777; }
td.name { padding: 3px 6px; border: 1px solid #222; font-weight: bold; }
td.number { padding: 0; font-size: 7pt; color: #555; }
td.ball { padding: 1px 0; border: 1px solid #222; }
td.total { padding: 1px 0 0 0; border-left: 1px solid #222; border-right: 1px solid #222;
  font-size: 12pt; font-weight: bold; }
td.score { padding: 0; border-left: 1px solid #222; border-right: 1px solid #222;
  border-bottom: 1px solid #222; font-size: 7pt; color: #555; }
td.cell { padding: 3px 0; border: 1px solid #fff; }
"""

_BROWSER_STYLE = """
body { max-width: 52em; margin: 2em auto; padding: 0 1em; background: #fff; print-color-adjust: exact; }
section { margin-top: 1em; break-inside: avoid; }
section.page { break-before: page; }
"""


def to_html(report: Report) -> str:
    sections = "".join(
        f"<section{' class=page' if section.new_page else ''}>{section_html(section)}</section>\n"
        for section in report.page_sections
    )
    return (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"><title>{escape(report.title)}</title>\n'
        f"<style>{STYLE}{_BROWSER_STYLE}</style></head>\n<body>{title_html(report)}\n{sections}</body></html>\n"
    )


def title_html(report: Report) -> str:
    return f"<h1>{escape(report.title)}</h1>"


def section_html(section: Section) -> str:
    return "\n".join(part for block in section.blocks for part in _block(block))


def _block(block: Block) -> Iterator[str]:
    match block:
        case Heading(text):
            yield f"<h2>{escape(text)}</h2>"
        case Lines(lines, short=True):
            for start in range(0, len(lines), SHORT_LINES_ACROSS):
                yield f"<p>{escape(',   '.join(lines[start : start + SHORT_LINES_ACROSS]))}</p>"
        case Lines(lines):
            yield from (f"<p>{escape(line) or '&nbsp;'}</p>" for line in lines)
        case Fact(label, value):
            yield f"<p>{escape(label)}: <b>{escape(show(value))}</b></p>"
        case Table():
            yield _table(block)
        case Scorecard():
            yield _scorecard(block)
        case Grid():
            yield from _grid(block)
        case SharePlot():
            yield _plot(block)


def _row(cells: Iterable[str]) -> str:
    return f"<tr>{''.join(cells)}</tr>\n"


def _table(table: Table) -> str:
    sides = ["right" if right else "left" for right in table.on_the_right]
    kind = "form" if table.form else "row"
    if table.form:
        sides[1:] = ["center"] * len(sides[1:])
    header = _row(f"<th align={s}>{escape(title)}</th>" for s, title in zip(sides, table.header, strict=True))
    rows = "".join(
        _row(f"<td class={kind} align={s}>{escape(show(v))}</td>" for s, v in zip(sides, row, strict=True))
        for row in table.rows
    )
    return f'<table width="100%" cellspacing=0><thead>{header}</thead>{rows}</table>'


def _scorecard(card: Scorecard) -> str:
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
    return f'<table class=card width="100%" cellspacing=0>{"".join(map(_row, rows))}</table>'


def _plot(plot: SharePlot) -> str:
    # Qt turns the picture into pixels at its own size, so that is three times the size shown.
    picture = b64encode(to_svg(plot, 1950, 960, 36).encode()).decode()
    title = escape(f"{plot.up} by {plot.across.lower()}")
    return f'<p><img width=650 height=320 alt="{title}" src="data:image/svg+xml;base64,{picture}"></p>'


def _grid(grid: Grid) -> Iterator[str]:
    cells = {
        letter: f'<td class=cell align=center width=24 bgcolor="{colour}">{letter}</td>'
        for letter, (_, colour) in grid.legend.items()
    }
    width = len(grid.rows[0])
    for _, strip in groupby(range(width), lambda column: column // GRID_COLUMNS_A_PAGE):
        columns = list(strip)
        if width > GRID_COLUMNS_A_PAGE:
            yield f"<p>Columns {columns[0] + 1} to {columns[-1] + 1}</p>"
        rows = "".join(_row(cells[row[column]] for column in columns) for row in grid.rows)
        yield f"<table cellspacing=0>{rows}</table>"
    keys = (
        f'<span style="background-color: {colour}">&nbsp;{letter}&nbsp;</span> {meaning}'
        for letter, (meaning, colour) in grid.legend.items()
    )
    yield f"<p>{'   '.join(keys)}</p>"
