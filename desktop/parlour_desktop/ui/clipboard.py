"""Tables to and from the clipboard, as spreadsheets and mail programs exchange them."""

from collections.abc import Iterable

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from parlour_core.formats.email import to_email
from parlour_core.formats.spreadsheet import delimited_text
from parlour_core.formats.tables import split_rows
from parlour_core.formats.text import to_text
from parlour_core.report import Report, Row


def copy_rows(rows: Iterable[Row]) -> None:
    QGuiApplication.clipboard().setText(delimited_text(rows, "\t").replace("\r\n", "\n"))


def copy_laid_out(report: Report) -> None:
    """Copy a report as tables for a mail program that takes them, and as text for one that does not."""
    data = QMimeData()
    data.setHtml(to_email(report))
    data.setText(to_text(report))
    QGuiApplication.clipboard().setMimeData(data)


def pasted_rows(text: str) -> list[list[str]]:
    return [cells for _, cells in split_rows(text, "\t")]
