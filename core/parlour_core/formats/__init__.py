"""The forms that a report can take."""

from collections.abc import Callable
from pathlib import Path

from parlour_core.errors import InputError
from parlour_core.files import saving, write_file
from parlour_core.formats.html import to_html
from parlour_core.formats.spreadsheet import to_csv, to_xlsx
from parlour_core.formats.text import to_text
from parlour_core.report import Report

Writer = Callable[[Report], bytes]

WRITERS: dict[str, Writer] = {
    ".txt": lambda report: to_text(report).encode(),
    ".csv": to_csv,
    ".xlsx": to_xlsx,
    ".html": lambda report: to_html(report).encode(),
}


def writer_for(path: Path) -> Writer:
    if path.suffix.lower() not in WRITERS:
        raise InputError(f"The name must end in one of {', '.join(WRITERS)}", file=path)
    return WRITERS[path.suffix.lower()]


def save_report(report: Report, path: Path) -> None:
    # A workbook is put together in temporary files, so a full disk can strike before the write.
    with saving(path):
        write_file(path, writer_for(path)(report))
