"""The League tab's forms."""

from PySide6.QtWidgets import QWidget

from parlour_core.errors import InputError
from parlour_core.league.model.league import League
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.widgets import NumberBox


def ask_week(parent: QWidget, league: League) -> int:
    if not league.weeks:
        raise InputError("Blank sheets need a schedule; make one on the Schedule page")
    week = NumberBox("Week", 1, len(league.weeks), league.latest_week + 1)
    return ask_for(parent, "Blank sheets", form(week), "Preview", lambda: week.number, 300)
