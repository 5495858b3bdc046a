"""Asking who of a group is on the lane for a game that is scored live."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from parlour_core.errors import InputError
from parlour_core.league.edits.live import bowlers_due_to_bowl
from parlour_core.league.model.league import League
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import ask_for
from parlour_desktop.ui.widgets import STRETCH, button, column, label, row

_ON, _OFF = Qt.CheckState.Checked, Qt.CheckState.Unchecked


def ask_who_bowls(parent: QWidget, league: League, week: int, game: int) -> list[int]:
    """Ask which bowlers take part in a live game. Raises Cancelled."""
    if not league.bowlers:
        raise InputError("Type the bowlers' names first")
    listed, likely = QListWidget(), bowlers_due_to_bowl(league, week, game)
    listed.setAccessibleName("Bowlers")
    items = {bowler: QListWidgetItem(name, listed) for bowler, name in league.labels.items()}
    for bowler, item in items.items():
        item.setCheckState(_ON if bowler in likely else _OFF)

    def untick_all() -> None:
        for item in items.values():
            item.setCheckState(_OFF)

    def ticked() -> list[int]:
        if bowlers := [bowler for bowler, item in items.items() if item.checkState() == _ON]:
            return bowlers
        raise InputError("Tick at least one bowler")

    advice = label("Tick those on this lane. They bowl in this order.", "muted", wrap=True)
    fields = column(advice, (listed, 1), row(button(action(listed, "Untick all", untick_all)), STRETCH))
    return ask_for(parent, f"Who bowls game {game + 1}?", fields, "Start scoring", ticked, 360)
