"""A report laid out on pages, dark on white whatever the theme."""

from collections.abc import Iterator

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from parlour_core.errors import Progress, SaveError
from parlour_core.formats.html import STYLE, section_html, title_html
from parlour_core.report import Lines, Report, Scorecard, Section
from parlour_desktop.ui.painting import LEFT, RIGHT, draw_text, pixel_font

_DPI = 96
_GAP = 8
_FOOTER = 24
_LINES_A_PIECE = 520
_LETTER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


def default_layout() -> QPageLayout:
    letter = QLocale().territory() in _LETTER_COUNTRIES
    return page_layout(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)


def page_layout(size: QPageSize.PageSizeId) -> QPageLayout:
    margins = QMarginsF(15, 15, 15, 12)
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
        pages = _Pages(device, painter, report.title, most_pages)
        pieces = [(title_html(report), 0, False)]
        pieces += (each for section in report.page_sections for each in _pieces(section))
        for done, piece in enumerate(pieces):
            progress(done, len(pieces))
            if not pages.add(*piece):
                return False
        return True
    finally:
        painter.end()


def _pieces(section: Section) -> Iterator[tuple[str, int, bool]]:
    """Each piece's HTML, the gap above it, and whether it starts a page. Qt is slow to lay out one long text."""
    *start, last = section.blocks
    # Cards stand close, so that two teams of five fit on one page.
    gap = 1 if isinstance(section.blocks[0], Scorecard) else _GAP
    lines = last.lines if isinstance(last, Lines) else ()
    for at in range(0, len(lines) or 1, _LINES_A_PIECE):
        block = last._replace(lines=lines[at : at + _LINES_A_PIECE]) if isinstance(last, Lines) else last
        if at:
            yield section_html(Section([block])), 0, False
        else:
            yield section_html(Section([*start, block])), gap, section.new_page


def _bottom(document: QTextDocument) -> float:
    """Where the ink ends. A paged document's own height is always a whole number of pages."""
    layout, last, tables = document.documentLayout(), document.lastBlock(), document.rootFrame().childFrames()
    if tables and not last.text():
        return layout.frameBoundingRect(tables[-1]).bottom()
    return layout.blockBoundingRect(last).top() + last.layout().boundingRect().height()


class _Pages:
    def __init__(self, device: QPagedPaintDevice, painter: QPainter, title: str, most_pages: int) -> None:
        self._device, self._painter, self._title, self._most_pages = device, painter, title, most_pages
        scale = device.logicalDpiY() / _DPI
        painter.scale(scale, scale)
        self._size = QSizeF(device.width() / scale, device.height() / scale - _FOOTER)
        # Text is measured against this image, so that points and pixels mean the same on every screen and printer.
        self._ruler = QImage(1, 1, QImage.Format.Format_RGB32)
        self._ruler.setDotsPerMeterX(round(_DPI / 0.0254))
        self._ruler.setDotsPerMeterY(round(_DPI / 0.0254))
        self._number = 1
        self._used = 0.0
        self._footer()

    def add(self, html: str, gap: int, new_page: bool) -> bool:
        """A piece that fits a page is kept on one. A longer one, or the rest of one, flows on from here."""
        page = self._size.height()
        height = self._document(html, page=-1).size().height()
        self._used += gap
        keep_whole = gap > 0 and height < 0.8 * page
        if (new_page or self._used + (height if keep_whole else 0.1 * page) > page) and not self._turn():
            return False
        spacer = (
            f"<p style='margin: 0; -qt-line-height-type: fixed; line-height: {max(1, round(self._used))}px'>&nbsp;</p>"
        )
        document = self._document(spacer + html, page)
        bottom = max(_bottom(document), 1)
        for index in range(int((bottom - 1) // page) + 1):
            if index and not self._turn():
                return False
            self._draw(document, index * page)
            self._used = bottom - index * page
        return True

    def _document(self, html: str, page: float) -> QTextDocument:
        document = QTextDocument()
        document.setUndoRedoEnabled(False)
        document.documentLayout().setPaintDevice(self._ruler)
        document.setUseDesignMetrics(True)
        document.setDocumentMargin(0)
        document.setDefaultStyleSheet(STYLE)
        document.setHtml(f"<body>{html}</body>")
        document.setPageSize(QSizeF(self._size.width() - 2, page))
        return document

    def _draw(self, document: QTextDocument, top: float) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        page = QRectF(0, top, self._size.width(), self._size.height())
        # A line that only touches the page would be written to it too, unseen but there to search and copy.
        context.clip = page.adjusted(0, 2, 0, -2)
        context.palette.setColor(QPalette.ColorRole.Text, QColor("black"))
        self._painter.save()
        self._painter.translate(0, -top)
        self._painter.setClipRect(page)
        document.documentLayout().draw(self._painter, context)
        self._painter.restore()

    def _turn(self) -> bool:
        if self._number == self._most_pages:
            return False
        self._device.newPage()
        self._number, self._used = self._number + 1, 0
        self._footer()
        return True

    def _footer(self) -> None:
        area = QRectF(0, self._size.height() + _FOOTER / 3, self._size.width(), _FOOTER * 2 / 3)
        self._painter.setFont(pixel_font(10))
        draw_text(self._painter, area.adjusted(0, 0, -80, 0), self._title, "#555", LEFT)
        draw_text(self._painter, area, f"Page {self._number}", "#555", RIGHT)
