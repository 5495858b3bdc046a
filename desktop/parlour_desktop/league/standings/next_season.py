"""Starting next season's league from this one."""

from PySide6.QtWidgets import QWidget

from parlour_core.league.edits.next_season import next_name, next_season, next_start
from parlour_core.text import counted
from parlour_desktop.league.dates import DateBox
from parlour_desktop.league.document import LeagueDocument
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.widgets import column, label, name_box


def start_next_season(parent: QWidget, host: Host, document: LeagueDocument) -> None:
    league = document.value
    name, start = name_box("League's name", next_name(league)), DateBox("First night", next_start(league))
    words = (
        "A new league, with the same teams and rules and a fresh schedule. Each bowler enters with their final "
        "average. Scores and payments stay in this season's file."
    )
    if left := len(league.weeks) - league.latest_week:
        words += f"\n\nThis season still has {counted(left, 'week')} to be bowled."
    fields = column(label(words, wrap=True), form(name, start))
    new = ask_for(parent, "Next season", fields, "Start", lambda: next_season(league, name.text(), start.date))
    host.filing.settle(document)
    document.load(new, name=new.name, saved=False)
    host.say("Next season is ready. Give it its holidays, and save it.")
