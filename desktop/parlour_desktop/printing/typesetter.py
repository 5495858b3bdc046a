"""Text measured and set in the same way on every screen and printer."""

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QFont, QFontMetricsF, QImage, QTextCursor, QTextDocument

DPI = 96


class Typesetter:
    def __init__(self, style: str) -> None:
        self._style = style
        # Text is measured against this image, so that points and pixels mean the same on every screen and printer.
        self._ruler = QImage(1, 1, QImage.Format.Format_RGB32)
        self._ruler.setDotsPerMeterX(round(DPI / 0.0254))
        self._ruler.setDotsPerMeterY(round(DPI / 0.0254))

    def document(self, html: str, width: float, page_height: float = -1) -> QTextDocument:
        """A text document of some HTML. Without a height it is one endless page."""
        document = QTextDocument()
        document.setUndoRedoEnabled(False)
        document.documentLayout().setPaintDevice(self._ruler)
        document.setUseDesignMetrics(True)
        document.setDocumentMargin(0)
        document.setDefaultStyleSheet(self._style)
        document.setHtml(f"<body>{html}</body>")
        document.setPageSize(QSizeF(width - 2, page_height))
        return document

    def metrics(self, *, bold: bool) -> QFontMetricsF:
        """The measurements of the body's type."""
        document = self.document("<p>0</p>", 100)
        font = QTextCursor(document).charFormat().font()
        font.setBold(bold)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        return QFontMetricsF(font, self._ruler)
