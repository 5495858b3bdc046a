"""Open, Import and Export, for a score sheet."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from parlour_core.errors import located
from parlour_core.files import read_bytes
from parlour_core.league.model.league import League
from parlour_core.league.sheets.exporting import sheet_report
from parlour_core.league.sheets.importing import Import, merge, open_league
from parlour_core.league.sheets.sheet import read_sheet
from parlour_desktop.league.page import LeagueDocument
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.dialogs import ask_for
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.widgets import column, label


def open_sheet(parent: QWidget, host: Host, book: LeagueDocument, path: Path) -> None:
    league, _ = wait_for(parent, f"Opening {path.name}", partial(open_league, path))
    host.filing.settle(book)
    book.load(league, name=league.name)
    book.imported_from = path


def import_sheet(parent: QWidget, host: Host, book: LeagueDocument) -> None:
    path, league = host.filing.choose("Import a score sheet", (".csv", ".xlsx", ".xls", ".ods"))[0], book.value

    def read() -> Import:
        with located(file=path):
            return merge(league, read_sheet(read_bytes(path)))

    found = wait_for(parent, f"Reading {path.name}", read)
    changes = label("\n".join(found.changes[:20]) or "It replaces nothing.")
    ask_for(parent, f"Import {path.name}?", column(changes), "Import", lambda: None)
    book.edit("import", found.league)


def export_scores(host: Host, league: League) -> None:
    name = f"{league.name} scores"
    host.filing.save_results(partial(sheet_report, league), name, "Export the scores", (".csv", ".xlsx"))
