"""Tables to and from the clipboard, as spreadsheets and mail programs exchange them."""

from collections.abc import Iterable

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from parlour_core.formats.email import to_email_html
from parlour_core.formats.spreadsheet import delimited_text
from parlour_core.formats.tables import parse_csv_rows
from parlour_core.formats.text import to_text
from parlour_core.report import Report, Row


def copy_rows(rows: Iterable[Row]) -> None:
    QGuiApplication.clipboard().setText(delimited_text(rows, "\t").replace("\r\n", "\n"))


def copy_report_as_html_and_text(report: Report) -> None:
    """Copy a report as tables for a mail program that takes them, and as text for one that does not."""
    data = QMimeData()
    data.setHtml(to_email_html(report))
    data.setText(to_text(report))
    QGuiApplication.clipboard().setMimeData(data)


def pasted_rows(text: str) -> list[list[str]]:
    return [cells for _, cells in parse_csv_rows(text, "\t")]
