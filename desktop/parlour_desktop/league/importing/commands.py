"""Open, Import and Export, for a score sheet."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from parlour_core.errors import Cancelled, located
from parlour_core.league.model.league import League
from parlour_core.league.sheets.exporting import sheet_report
from parlour_core.league.sheets.importing import Choices, Reading, Sheet, belongs_to, read_sheet
from parlour_core.text import counted
from parlour_desktop.league.importing.preview import SHEET_SUFFIXES, Preview, worked_out
from parlour_desktop.league.page import LeagueDocument
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.jobs import wait_for


def open_sheet(parent: QWidget, host: Host, document: LeagueDocument, path: Path) -> None:
    """As a new league or, if the user has their own open, perhaps as more of that."""
    is_own = bool(document.paths or document.modified or document.imported)
    _bring_in(parent, host, document, path, document.value if is_own else None, may_be_new=True)


def import_sheet(parent: QWidget, host: Host, document: LeagueDocument) -> None:
    path = host.filing.choose("Import a score sheet", SHEET_SUFFIXES)[0]
    _bring_in(parent, host, document, path, document.value, may_be_new=False)


def export_scores(host: Host, league: League) -> None:
    name = f"{league.name} scores"
    host.filing.save_results(partial(sheet_report, league), name, "Export the scores", (".csv", ".xlsx"))


def _bring_in(
    parent: QWidget, host: Host, document: LeagueDocument, path: Path, league: League | None, *, may_be_new: bool
) -> None:
    def read() -> tuple[Sheet, Choices, Reading]:
        sheet, choices = read_sheet(path), Choices(into=league)
        reading = worked_out(sheet, choices)
        if league and may_be_new and not belongs_to(reading, league):
            reading = worked_out(sheet, choices := Choices())
        if reading.problem and all(len(layout.columns) < 2 for layout in reading.layouts):
            with located(file=path):
                raise reading.problem  # it is no table, so there are no columns to show
        return sheet, choices, reading

    first = wait_for(parent, f"Reading {path.name}", read)
    preview = Preview(parent, host.filing, path, *first, either=league if may_be_new else None)
    if not preview.run(1180, 680) or not (found := preview.reading.result):
        raise Cancelled
    if preview.choices.into is None:
        host.filing.settle(document)
        document.expect(found.season)
        document.load(found.league, name=found.league.name, saved=False)
        words = f"A new league, from {path.name}. Save it, and next week open the new scores to add them."
    else:
        document.expect(found.season)
        document.edit("import", found.league)
        words = f"Imported {path.name}: {found.summary}"
    for each in filter(None, (path, preview.choices.schedule)):
        document.remember_import(each)
    kept = 0 if preview.choices.recalculate else sum(not slip.is_known for slip in found.slips)
    host.say(f"{words} {counted(kept, 'figure')} of the sheet kept, as rulings." if kept else words)
