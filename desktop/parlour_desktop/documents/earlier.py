"""File ▸ Earlier versions: the list of a document's earlier versions, and the ways back to one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit, QTableView, QWidget

from parlour_core.errors import InputError, Progress
from parlour_core.report import Table
from parlour_core.versions import Version
from parlour_desktop.documents.document import Document, Format
from parlour_desktop.documents.filing import Filing
from parlour_desktop.ui.dialogs import Dialog, tell
from parlour_desktop.ui.jobs import wait_for, wait_or_cancel
from parlour_desktop.ui.tables.table import ENTER_KEYS, CellTable
from parlour_desktop.ui.widgets import label

T = TypeVar("T")

_OPEN, _COMPARE = 1, 2
_ADVICE = "Each version is listed with what was changed after it. Choose the row that shows the mistake."
_UNREADABLE = "This version cannot be read."
_NOTHING = "Nothing that shows was changed."


class _VersionList(CellTable):
    """Enter is left to the dialog's default button."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            event.ignore()
        else:
            super().keyPressEvent(event)


def show_earlier_versions(
    parent: QWidget, filing: Filing, document: Document[T], compare: Callable[[T, str], object] | None
) -> None:
    """Let the user choose an earlier version, to open as a copy or to `compare` with the document."""
    path = document.paths[0]
    versions = wait_for(parent, "Looking for earlier versions", partial(filing.versions.of, path))
    if not versions:
        tell(
            parent,
            f"{path.name} has no earlier versions yet",
            "Each time that you save it, Parlour keeps what was there.",
        )
        return
    find_changes = partial(_changes_after_each, versions, document.format, document.saved_value)
    changes = wait_or_cancel(parent, "Reading the earlier versions", find_changes)
    answer, row = _ask_which_version(parent, path.name, versions, changes, can_compare=compare is not None)
    if not answer:
        return
    version = versions[row]
    value = wait_for(parent, "Opening the earlier version", partial(_read_version, version, document.format))
    if answer == _COMPARE and compare:
        compare(value, f"the version of {_date_of(version)}")
    else:
        filing.ask_to_save_changes(document)
        document.load(value, name=f"{path.stem} as of {version.saved_at:%Y-%m-%d %H.%M}", saved=False)
        filing.say(f"This is a copy of an earlier version. {path.name} is as it was")


def _read_version(version: Version, stored_as: Format[T]) -> T:
    assert stored_as.read
    return stored_as.read([version.text()])


def _changes_after_each(
    versions: Sequence[Version], stored_as: Format[T], latest: T, progress: Progress
) -> list[Sequence[str]]:
    """For each version, newest first, what the save that replaced it changed."""
    assert stored_as.changes
    changes: list[Sequence[str]] = []
    newer = latest
    for done, version in enumerate(versions):
        progress(done, len(versions))
        changes.append([_UNREADABLE])
        with suppress(InputError):
            older = _read_version(version, stored_as)
            changes[-1] = stored_as.changes(older, newer) or [_NOTHING]
            newer = older
    return changes


def _date_of(version: Version) -> str:
    when = QDateTime.fromSecsSinceEpoch(int(version.saved_at.timestamp()))
    day = QLocale().toString(when.date(), "ddd d MMM yyyy")
    return f"{day}, {QLocale().toString(when.time(), QLocale.FormatType.ShortFormat)}"


def _ask_which_version(
    parent: QWidget, name: str, versions: Sequence[Version], changes: Sequence[Sequence[str]], *, can_compare: bool
) -> tuple[int, int]:
    """The button that was clicked, or 0, and the row of the chosen version."""
    table = _VersionList("Earlier versions", 1, digits=(24,))
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    rows = [(_date_of(version), _first_change_summary(lines)) for version, lines in zip(versions, changes, strict=True)]
    table.cells.show_table(Table(("Saved", "Changed after it"), rows))
    details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    details.setAccessibleName("All that was changed after it")
    table.entered_cell.connect(lambda: details.setPlainText("\n".join(changes[table.currentIndex().row()])))
    dialog = Dialog(parent, f"Earlier versions of {name}", label(_ADVICE, wrap=True), (table, 3), (details, 2))
    if can_compare:
        dialog.add_button("Compare…", partial(dialog.done, _COMPARE), primary=True)
    dialog.add_button("Open as a copy", partial(dialog.done, _OPEN), primary=not can_compare)
    dialog.add_button("Close", dialog.reject)
    table.doubleClicked.connect(lambda: dialog.done(_COMPARE if can_compare else _OPEN))
    table.go_to(0, 0)
    answer = dialog.run(860, 560)
    return answer, table.currentIndex().row()


def _first_change_summary(lines: Sequence[str]) -> str:
    return lines[0] if len(lines) == 1 else f"{lines[0]}; and more"
