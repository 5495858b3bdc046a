"""A report painted on pages, dark on white whatever the theme."""

import math

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
)

from parlour_core.errors import Progress, SaveError
from parlour_core.report import Report
from parlour_desktop.printing.layout import PagePart, lay_out_pages
from parlour_desktop.printing.sizes import LARGE_PRINT_POINTS, SMALLEST_POINTS, size_to_page
from parlour_desktop.printing.typesetter import DPI
from parlour_desktop.ui.look.painting import LEFT, RIGHT, draw_text, pixel_font

_FOOTER = 26
PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
_LETTER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


def page_layout_for_paper(paper: str) -> QPageLayout:
    """The page layout for one of `PAPERS`, or else for the paper of the user's country."""
    usual = "Letter" if QLocale().territory() in _LETTER_COUNTRIES else "A4"
    return page_layout(PAPERS.get(paper, PAPERS[usual]))


def page_layout(size: QPageSize.PageSizeId) -> QPageLayout:
    margins = QMarginsF(12, 12, 12, 10)
    return QPageLayout(QPageSize(size), QPageLayout.Orientation.Portrait, margins, QPageLayout.Unit.Millimeter)


def to_pdf(report: Report, layout: QPageLayout, progress: Progress) -> bytes:
    # QPdfWriter says nothing when a file cannot be written, so it only ever writes to memory.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageLayout(layout)
    writer.setTitle(report.title)
    writer.setCreator("Parlour")
    paint_report(report, writer, progress)
    return bytes(buffer.data().data())


def paint_report(report: Report, device: QPagedPaintDevice, progress: Progress, most_pages: int = 0) -> bool:
    """Paint every page, or only so many. Returns whether that was all of them."""
    painter = QPainter()
    if not painter.begin(device):
        raise SaveError("The printer could not be started")
    try:
        scale = device.logicalDpiY() / DPI
        painter.scale(scale, scale)
        size = QSizeF(device.width() / scale, device.height() / scale - _FOOTER)
        (fitted, style, zoom), page = size_to_page(report, size), 1
        _draw_footer(painter, size, report, page)
        for part in lay_out_pages(fitted, style, size / zoom, progress):
            if part.page > page:
                if page == most_pages:
                    return False
                device.newPage()
                page = part.page
                _draw_footer(painter, size, report, page)
            _draw_part(painter, part, size / zoom, zoom)
        return True
    finally:
        painter.end()


def _draw_part(painter: QPainter, part: PagePart, size: QSizeF, zoom: float) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    page = QRectF(0, part.top, size.width(), size.height())
    # A line that only touches the page would be written to it too, unseen but there to search and copy.
    context.clip = page.adjusted(0, 2, 0, -2)
    context.palette.setColor(QPalette.ColorRole.Text, QColor("black"))
    painter.save()
    painter.scale(zoom, zoom)
    painter.translate(0, -part.top)
    painter.setClipRect(page)
    part.document.documentLayout().draw(painter, context)
    painter.restore()


def _draw_footer(painter: QPainter, size: QSizeF, report: Report, page: int) -> None:
    area = QRectF(0, size.height() + _FOOTER / 4, size.width(), _FOOTER * 3 / 4)
    points = LARGE_PRINT_POINTS if report.compact and report.large_print else SMALLEST_POINTS
    painter.setFont(pixel_font(math.ceil(points * DPI / 72)))
    draw_text(painter, area.adjusted(0, 0, -100, 0), report.title, "#444", LEFT)
    draw_text(painter, area, f"Page {page}", "#444", RIGHT)
