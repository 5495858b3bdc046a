"""Open, Import, Paste and Export, for a score sheet."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from parlour_core.errors import Cancelled, located
from parlour_core.league.importing.exporting import score_sheet_export
from parlour_core.league.importing.opening import is_league_file
from parlour_core.league.importing.pages import Sheet, read_sheet, sheet_from
from parlour_core.league.importing.reading import Choices, sheet_belongs_to_league
from parlour_core.league.model.league import League
from parlour_core.league.storage.leaguefile import SIZE_LIMIT, read_league
from parlour_core.text import counted
from parlour_desktop.league.comparing import compare
from parlour_desktop.league.document import LeagueDocument
from parlour_desktop.league.importing.preview import SHEET_SUFFIXES, Preview, WorkedOut, work_out_reading
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.jobs import wait_for


def open_sheet(parent: QWidget, host: Host, document: LeagueDocument, path: Path) -> None:
    """Open a sheet as a new league or, if the user has their own open, perhaps as more of that."""
    _preview_and_import(parent, host, document, partial(read_sheet, path), path, may_be_new=True)


def paste_sheet(parent: QWidget, host: Host, document: LeagueDocument, text: str) -> None:
    """Open a table that was copied from a spreadsheet, a web page or a PDF."""
    _preview_and_import(
        parent, host, document, partial(sheet_from, text.encode(errors="replace"), ""), None, may_be_new=True
    )


def import_sheet(parent: QWidget, host: Host, document: LeagueDocument) -> None:
    path = host.filing.choose("Import a score sheet", SHEET_SUFFIXES)[0]
    if is_league_file(path):
        compare(parent, host, document, host.filing.read(path, read_league, SIZE_LIMIT)[0], path.name)
    else:
        _preview_and_import(parent, host, document, partial(read_sheet, path), path, may_be_new=False)


def export_scores(host: Host, league: League) -> None:
    name = f"{league.name} scores"
    host.filing.save_results(partial(score_sheet_export, league), name, "Export the scores", (".csv", ".xlsx"))


def _preview_and_import(
    parent: QWidget,
    host: Host,
    document: LeagueDocument,
    read: Callable[[], Sheet],
    path: Path | None,
    *,
    may_be_new: bool,
) -> None:
    is_own = document.paths or document.modified or document.imported
    league, name = document.value if is_own or not may_be_new else None, path.name if path else "the pasted table"

    def first_reading() -> WorkedOut:
        first = work_out_reading(sheet := read(), Choices(into=league))
        if league and may_be_new and not sheet_belongs_to_league(first.reading, league):
            first = work_out_reading(sheet, Choices())
        if first.reading.problem and all(len(table.columns) < 2 for table in first.reading.tables):
            with located(file=path):
                raise first.reading.problem  # it is no table, so there are no columns to show
        return first

    first = wait_for(parent, f"Reading {name}", first_reading)
    preview = Preview(parent, host.filing, name, first, read if path else None, either=league if may_be_new else None)
    if not preview.run(1180, 720) or not (found := preview.reading.result):
        raise Cancelled
    if preview.choices.into is None:
        host.filing.ask_to_save_changes(document)
        document.cache_season(found.season)
        document.load(found.league, name=found.league.name, saved=False)
        document.fresh_from_sheet = found.league
        words = (
            f"A new {found.league.format.noun}, from {name}. Save it, and next time open the new scores to add them."
        )
    else:
        document.cache_season(found.season)
        document.edit("import", found.league)
        words = f"Imported {name}: {found.summary}"
    for each in filter(None, (path, preview.choices.schedule)):
        document.protect_imported_file(each)
    kept = 0 if preview.choices.recalculate else sum(not slip.is_known for slip in found.slips)
    host.say(f"{words} {counted(kept, 'figure')} of the sheet kept, as rulings." if kept else words)
