"""Where on which page each piece of a report goes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QTextDocument

from parlour_core.errors import Progress
from parlour_core.formats.html import section_html, strip_html, title_html
from parlour_core.report import Heading, Lines, Report, Scorecard, Section
from parlour_desktop.printing.typesetter import Typesetter

_GAP = 8
_LINES_A_PIECE = 520
_LONGEST_RUN = 20


class PagePart(NamedTuple):
    """What one page shows of a piece: its document, from `top` down."""

    page: int
    document: QTextDocument
    top: float


class _Piece(NamedTuple):
    html: str
    gap: int = 0
    """The room above it. One without any goes on from the piece before."""
    new_page: bool = False
    reminder: str = ""
    """The heading that it gets if it starts a page."""


def lay_out_pages(report: Report, style: str, size: QSizeF, progress: Progress) -> Iterator[PagePart]:
    """What each page shows.

    A piece that fits a page is kept on one. A longer one, or the rest of one, flows on from where it starts.
    """
    setter, width, runs = Typesetter(style), size.width(), _pieces_kept_together(report)
    page, used, full = 1, 0.0, size.height()
    most_kept_whole = full * (0.35 if report.compact and not report.large_print else 0.8)
    for done, run in enumerate(runs):
        progress(done, len(runs))
        documents = [setter.document(piece.html, width) for piece in run]
        heights = [document.size().height() for document in documents]
        together = sum(heights) + sum(piece.gap for piece in run)
        if len(run) > 1 and together < most_kept_whole and used + together > full:
            page, used = page + 1, -run[0].gap
        for (html, gap, new_page, reminder), document, height in zip(run, documents, heights, strict=True):
            used += gap
            if new_page or used + (height if gap and height < most_kept_whole else 0.1 * full) > full:
                page, used = page + 1, 0
                if reminder:
                    above = setter.document(reminder, width)
                    yield PagePart(page, above, 0)
                    used = above.size().height()
            if report.compact and used + height <= full:
                yield PagePart(page, document, -used)
                used += height
                continue
            line = f"-qt-line-height-type: fixed; line-height: {max(1, round(used))}px"
            paged = setter.document(f"<p style='margin: 0; {line}'>&nbsp;</p>{html}", width, full)
            bottom = max(_bottom_of_text(paged), 1)
            turns = int((bottom - 1) // full)
            yield from (PagePart(page + turn, paged, turn * full) for turn in range(turns + 1))
            page, used = page + turns, bottom - turns * full


def _pieces_kept_together(report: Report) -> list[list[_Piece]]:
    """The pieces, with the strips that stand under one heading together. A short run is kept on one page."""
    runs = [[_Piece(title)]] if (title := title_html(report)) else []
    heading, reminder, across = "", "", 1
    for strip in report.strips:
        blocks = [block for each in strip for block in each.blocks]
        headings = [block for block in blocks if isinstance(block, Heading)]
        if report.compact and headings and headings == blocks:
            heading += strip_html(strip)
            reminder = _continued_heading(headings[-1])
            continue
        first, *rest = _pieces_of_strip(strip)
        if headings:
            reminder = ""
        first = first._replace(reminder="" if heading else reminder)
        is_footnote = report.compact and runs and not rest and all(isinstance(block, Lines) for block in blocks)
        if not heading and (is_footnote or strip[0].across == across > 1) and len(runs[-1]) < _LONGEST_RUN:
            runs[-1].append(first)
        else:
            runs += ([piece] for piece in (first._replace(html=heading + first.html), *rest))
        heading, across = "", strip[0].across
    return [*runs, [_Piece(heading, _GAP)]] if heading else runs


def _continued_heading(heading: Heading) -> str:
    return section_html(Section([heading._replace(text=f"{heading.text.partition(',')[0]}, continued")]))


def _pieces_of_strip(strip: Sequence[Section]) -> Iterator[_Piece]:
    """The pieces of one strip. Qt is slow to lay out one long text, so many lines are several pieces."""
    section = strip[0]
    *start, last = section.blocks
    # Cards stand close, so that two teams of five fit on one page.
    gap = 1 if isinstance(section.blocks[0], Scorecard) else _GAP
    if section.across > 1 or not isinstance(last, Lines):
        yield _Piece(strip_html(strip), gap, section.new_page)
        return
    first, *rest = (
        last._replace(lines=last.lines[at : at + _LINES_A_PIECE])
        for at in range(0, len(last.lines) or 1, _LINES_A_PIECE)
    )
    yield _Piece(section_html(Section([*start, first])), gap, section.new_page)
    yield from (_Piece(section_html(Section([block]))) for block in rest)


def _bottom_of_text(document: QTextDocument) -> float:
    """Where the ink ends. A paged document's own height is always a whole number of pages."""
    layout, last, tables = document.documentLayout(), document.lastBlock(), document.rootFrame().childFrames()
    if tables and not last.text():
        return layout.frameBoundingRect(tables[-1]).bottom()
    return layout.blockBoundingRect(last).top() + last.layout().boundingRect().height()
