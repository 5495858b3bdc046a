"""Where on which page each piece of a report goes."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QImage, QTextDocument

from parlour_core.errors import Progress
from parlour_core.formats.html import section_html, strip_html, style_of, title_html
from parlour_core.report import Heading, Lines, Report, Scorecard, Section, Table

DPI = 96
_GAP = 8
_LINES_A_PIECE = 520
_ZOOMS = (1.2, 1.1, 1, 0.96, 0.92, 0.88, 0.85, 0.82)
"""From 10 points for a compact report's figures down to 7."""
_LONGEST_RUN = 20
_GUTTERS = 1.03
_MOST_ROWS_FITTED = 600
"""A report of more is long at any size, and is not worth laying out several times."""


class Part(NamedTuple):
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


def best_zoom(report: Report, size: QSizeF) -> float:
    """The largest at which a compact report takes its fewest pages."""
    if not report.compact:
        return 1
    tables = [(x, section.across) for section in report.page_sections for x in section.blocks if isinstance(x, Table)]
    digits = max((sum(table.page_widths) * table.folds * across for table, across in tables), default=0)
    widest = _GUTTERS * digits * _Typesetter(style_of(report), size.width()).digit_width()
    zooms = [zoom for zoom in _ZOOMS if zoom * widest <= size.width()] or [_ZOOMS[-1]]
    if sum(len(table.rows) for table, _ in tables) > _MOST_ROWS_FITTED:
        return min(1, zooms[0])

    def pages(zoom: float) -> int:
        return max((part.page for part in laid_out(report, size / zoom, lambda *_: None)), default=1)

    fewest = pages(zooms[-1])
    return zooms[bisect_left(zooms, True, hi=len(zooms) - 1, key=lambda zoom: pages(zoom) <= fewest)]


def laid_out(report: Report, size: QSizeF, progress: Progress) -> Iterator[Part]:
    """A piece that fits a page is kept on one. A longer one, or the rest of one, flows on from where it starts."""
    setter, runs = _Typesetter(style_of(report), size.width()), _runs(report)
    page, used, full = 1, 0.0, size.height()
    most_kept_whole = full * (0.35 if report.compact else 0.8)
    for done, run in enumerate(runs):
        progress(done, len(runs))
        documents = [setter.document(piece.html, page=-1) for piece in run]
        heights = [document.size().height() for document in documents]
        together = sum(heights) + sum(piece.gap for piece in run)
        if len(run) > 1 and together < most_kept_whole and used + together > full:
            page, used = page + 1, -run[0].gap
        for (html, gap, new_page, reminder), document, height in zip(run, documents, heights, strict=True):
            used += gap
            if new_page or used + (height if gap and height < most_kept_whole else 0.1 * full) > full:
                page, used = page + 1, 0
                if reminder:
                    above = setter.document(reminder, page=-1)
                    yield Part(page, above, 0)
                    used = above.size().height()
            if report.compact and used + height <= full:
                yield Part(page, document, -used)
                used += height
                continue
            line = f"-qt-line-height-type: fixed; line-height: {max(1, round(used))}px"
            paged = setter.document(f"<p style='margin: 0; {line}'>&nbsp;</p>{html}", full)
            bottom = max(_bottom(paged), 1)
            turns = int((bottom - 1) // full)
            yield from (Part(page + turn, paged, turn * full) for turn in range(turns + 1))
            page, used = page + turns, bottom - turns * full


def _runs(report: Report) -> list[list[_Piece]]:
    """The pieces, with the strips that stand under one heading together. A short run is kept on one page."""
    runs = [[_Piece(title)]] if (title := title_html(report)) else []
    heading, reminder, across = "", "", 1
    for strip in report.strips:
        blocks = [block for each in strip for block in each.blocks]
        headings = [block for block in blocks if isinstance(block, Heading)]
        if report.compact and headings and headings == blocks:
            heading += strip_html(strip)
            reminder = _continued(headings[-1])
            continue
        first, *rest = _strip_pieces(strip)
        if strip[0].across == 1 or (strip[0].across != across and not heading):
            reminder = ""
        first = first._replace(reminder="" if heading else reminder)
        is_footnote = report.compact and runs and not rest and all(isinstance(block, Lines) for block in blocks)
        if not heading and (is_footnote or strip[0].across == across > 1) and len(runs[-1]) < _LONGEST_RUN:
            runs[-1].append(first)
        else:
            runs += ([piece] for piece in (first._replace(html=heading + first.html), *rest))
        heading, across = "", strip[0].across
    return [*runs, [_Piece(heading, _GAP)]] if heading else runs


def _continued(heading: Heading) -> str:
    return section_html(Section([heading._replace(text=f"{heading.text.partition(',')[0]}, continued")]))


def _strip_pieces(strip: Sequence[Section]) -> Iterator[_Piece]:
    """Qt is slow to lay out one long text, so many lines are several pieces."""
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


def _bottom(document: QTextDocument) -> float:
    """Where the ink ends. A paged document's own height is always a whole number of pages."""
    layout, last, tables = document.documentLayout(), document.lastBlock(), document.rootFrame().childFrames()
    if tables and not last.text():
        return layout.frameBoundingRect(tables[-1]).bottom()
    return layout.blockBoundingRect(last).top() + last.layout().boundingRect().height()


class _Typesetter:
    def __init__(self, style: str, width: float) -> None:
        self._style, self._width = style, width
        # Text is measured against this image, so that points and pixels mean the same on every screen and printer.
        self._ruler = QImage(1, 1, QImage.Format.Format_RGB32)
        self._ruler.setDotsPerMeterX(round(DPI / 0.0254))
        self._ruler.setDotsPerMeterY(round(DPI / 0.0254))

    def document(self, html: str, page: float) -> QTextDocument:
        document = QTextDocument()
        document.setUndoRedoEnabled(False)
        document.documentLayout().setPaintDevice(self._ruler)
        document.setUseDesignMetrics(True)
        document.setDocumentMargin(0)
        document.setDefaultStyleSheet(self._style)
        document.setHtml(f"<body>{html}</body>")
        document.setPageSize(QSizeF(self._width - 2, page))
        return document

    def digit_width(self) -> float:
        document = self.document(f"<p>{'0' * 20}</p>", page=-1)
        return document.idealWidth() / 20
