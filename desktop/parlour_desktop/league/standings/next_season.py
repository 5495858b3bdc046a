"""Starting next season's league from this one."""

from collections.abc import Sequence
from itertools import chain, count
from pathlib import Path

from PySide6.QtWidgets import QWidget

from parlour_core.files import legal_file_name
from parlour_core.league.edits.next_season import next_season, next_season_name, next_season_start
from parlour_core.league.model.league import League
from parlour_core.league.storage.leaguefile import SUFFIX
from parlour_core.text import counted
from parlour_desktop.league.dates import DateBox
from parlour_desktop.league.document import LeagueDocument
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.widgets import column, label, name_box


def start_next_season(parent: QWidget, host: Host, document: LeagueDocument) -> None:
    league = document.value
    name, start = name_box("League's name", next_season_name(league)), DateBox("First night", next_season_start(league))
    words = (
        "A new league, with the same teams and rules and a fresh schedule. Each bowler enters with their final "
        "average, or with the one that they had if they bowled too few games. Scores and money stay in this "
        "season's file."
    )
    if not league.format.has_matches:
        words = "A new group, with the same bowlers and rules. Scores and money stay in this season's file."
    elif left := len(league.weeks) - league.latest_week:
        words += f"\n\nThis season still has {counted(left, 'week')} to be bowled."
    fields = column(label(words, wrap=True), form(name, *([start] if league.format.has_matches else [])))
    new = ask_for(parent, "Next season", fields, "Start", lambda: next_season(league, name.text(), start.date))
    host.filing.ask_to_save_changes(document)
    last_season = document.paths
    document.load(new, name=_unused_file_name(new, last_season), saved=False)
    for path in last_season:
        document.protect_imported_file(path)  # so that nothing can be saved over it
    host.say(f"Next season is ready. {'Give it its holidays, and save it' if new.weeks else 'Save it'}.")


def _unused_file_name(league: League, last_season: Sequence[Path]) -> str:
    """The league's name, with its year or a number if a file beside last season's has that name already."""
    year = [f"{league.name} {week.date.year}" for week in league.weeks[:1] if week.date]
    names = chain([league.name], year, (f"{league.name} ({number})" for number in count(2)))
    return next(
        x for x in names if not any(path.with_name(legal_file_name(x) + SUFFIX).exists() for path in last_season)
    )
