"""Help, which shows the pages of docs/manual, and About."""

import re
from importlib.resources import files

from PySide6.QtCore import Qt, QUrl, qVersion
from PySide6.QtGui import QColor, QImage, QTextCursor, QTextFormat, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from parlour_core import __version__
from parlour_desktop.ui.dialogs import tell
from parlour_desktop.ui.look.painting import font
from parlour_desktop.ui.look.theme import GAP, colours
from parlour_desktop.ui.look.zoom import on_zoom, zoomed
from parlour_desktop.ui.widgets import row
from parlour_resources import manual_page

_BESIDE_A_PICTURE = 7 * GAP
"""For the margins, and for a scroll bar that may yet come."""


def pages() -> dict[str, str]:
    """Each page's text by its name: the contents, and then the pages in the order in which that links to them."""
    names = ["contents", *re.findall(r"\]\(([\w-]+)\.md\)", manual_page("contents.md"))]
    return {name: manual_page(f"{name}.md") for name in names}


class _PageView(QTextBrowser):
    """Shows a page's pictures, as wide as the text at most."""

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        picture = QImage.fromData(files("parlour_manual").joinpath(QUrl(name).path()).read_bytes())
        width = min(zoomed(picture.width()), self.viewport().width() - _BESIDE_A_PICTURE)
        ratio = self.devicePixelRatioF()
        picture = picture.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Parlour's manual")
        self._pages = pages()
        self.contents = QListWidget()
        self.contents.setAccessibleName("Contents")
        self.contents.addItems([text.partition("\n")[0].lstrip("# ") for text in self._pages.values()])
        self.contents.setWordWrap(True)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        on_zoom(self, lambda: self.contents.setFixedWidth(zoomed(190)))
        self.text = _PageView()
        self.text.setAccessibleName("Page of the manual")
        self.text.setFont(font(1.1))
        self.text.setOpenLinks(False)
        self.text.anchorClicked.connect(self._follow_link)
        self.contents.currentRowChanged.connect(self._render_page)
        self.setLayout(row(self.contents, (self.text, 1), margin=GAP))
        self.resize(min(zoomed(1100), parent.width()), min(zoomed(760), parent.height() - 40))

    def turn_to(self, page: str) -> None:
        self.contents.setCurrentRow(list(self._pages).index(page))

    def _follow_link(self, link: QUrl) -> None:
        if (page := link.path().removesuffix(".md")) in self._pages:
            self.turn_to(page)
        block = self.text.document().begin()
        while link.fragment() and (block := block.next()).isValid():
            anchor = re.sub(r"[^\w -]", "", block.text().lower()).replace(" ", "-")
            if block.blockFormat().headingLevel() and anchor == link.fragment():
                top = self.text.document().documentLayout().blockBoundingRect(block).top()
                self.text.verticalScrollBar().setValue(round(top))

    def _render_page(self, index: int) -> None:
        self.text.setMarkdown(list(self._pages.values())[index])
        document = self.text.document()
        document.setDocumentMargin(2 * GAP)
        # Qt's Markdown has no style sheet, and sets tables and headings tight.
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                style = table.format()
                style.setCellPadding(5)
                style.setBorderCollapse(True)
                style.setBorder(1)
                style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                style.setBorderBrush(QColor(colours().line))
                style.setTopMargin(GAP)
                style.setBottomMargin(GAP)
                table.setFormat(style)
        block = document.begin()
        while (block := block.next()).isValid():
            look = block.blockFormat()
            if look.headingLevel():
                look.setTopMargin(20)
                look.setBottomMargin(6)
            elif look.hasProperty(QTextFormat.Property.BlockCodeFence):
                look.setBackground(QColor(colours().window))
            QTextCursor(block).setBlockFormat(look)


def show_manual(window: QWidget, page: str) -> None:
    manual = window.findChild(Manual) or Manual(window)
    manual.show()  # first, so that the pictures are made for its width
    manual.turn_to(page)
    manual.activateWindow()


def show_about(window: QWidget) -> None:
    tell(
        window,
        f"Parlour {__version__}",
        "Ten-pin bowling matches and leagues, the card matching game, and the mapmakers' race.\n\n"
        f"Parlour is free software under the MIT licence. It uses Qt {qVersion()} and PySide6 under the LGPL, "
        "version 3. The folder “licences” of a release holds the terms of all that it bundles.",
    )
