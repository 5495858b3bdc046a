"""Tables to and from the clipboard, as spreadsheets exchange them."""

from collections.abc import Iterable

from PySide6.QtGui import QGuiApplication

from parlour_core.formats.spreadsheet import delimited
from parlour_core.formats.tables import split_rows
from parlour_core.report import Row


def copy_rows(rows: Iterable[Row]) -> None:
    QGuiApplication.clipboard().setText(delimited(rows, "\t").replace("\r\n", "\n"))


def pasted_rows(text: str) -> list[list[str]]:
    return [cells for _, cells in split_rows(text, "\t")]
