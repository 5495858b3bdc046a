"""The size of a report's type on paper."""

from bisect import bisect_left
from typing import NamedTuple

from PySide6.QtCore import QSizeF

from parlour_core.formats.html import report_css
from parlour_core.report import Report, Table
from parlour_desktop.printing.columns import Columns
from parlour_desktop.printing.layout import lay_out_pages

SMALLEST_POINTS = 9
"""That of the style sheet, which a zoom enlarges."""
LARGE_PRINT_POINTS = 14

_USUAL_SIZES = (SMALLEST_POINTS, 9.5, 10, 10.5, 11, 12, 13, 14)
_LARGE_SIZES = (LARGE_PRINT_POINTS, 15, 16, 18)
_ROW_PADDINGS = (1, 2, 3)
_MOST_ROWS_FITTED = 600
"""A report of more is long at any size, and is not worth laying out several times."""


class SizedReport(NamedTuple):
    report: Report
    """With its tables fitted to the page."""
    style: str
    zoom: float


def size_to_page(report: Report, page: QSizeF) -> SizedReport:
    """The report with its size of type.

    A compact report takes its fewest pages, and fills them: with larger type first, and then with taller rows.
    """
    if not report.compact:
        return SizedReport(report, report_css(report), 1)
    columns = Columns(report)
    smallest, *larger = (points / SMALLEST_POINTS for points in (_LARGE_SIZES if report.large_print else _USUAL_SIZES))

    def at(zoom: float, padding: int = 0) -> SizedReport:
        rows = f"td.row, td.shaded, td.sum {{ padding-top: {padding}px; padding-bottom: {padding}px; }}"
        return SizedReport(columns.fitted_report(page.width() / zoom), report_css(report) + rows, zoom)

    def pages(each: SizedReport) -> int:
        parts = lay_out_pages(each.report, each.style, page / each.zoom, lambda *_: None)
        return max((part.page for part in parts), default=1)

    best = at(smallest)
    blocks = (block for section in report.sections for block in section.blocks)
    if sum(len(block.rows) for block in blocks if isinstance(block, Table)) > _MOST_ROWS_FITTED:
        return best
    fewest = pages(best)

    def last_to_fit(choices: list[SizedReport]) -> SizedReport:
        fitting = bisect_left(choices, True, key=lambda each: pages(each) > fewest)
        return choices[fitting - 1] if fitting else best

    best = last_to_fit([at(zoom) for zoom in larger if zoom * columns.widest <= page.width()])
    return last_to_fit([at(best.zoom, padding) for padding in _ROW_PADDINGS])
