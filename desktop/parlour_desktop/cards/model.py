"""A hand as of one step of the game. A card keeps its row when it is thrown away, so that nothing jumps."""

from enum import Enum
from typing import Any

from PySide6.QtCore import QStringListModel, Qt

from parlour_core.cards.card import Card
from parlour_core.cards.game import CardGame
from parlour_desktop.ui.tables.models import DISPLAY, READ_ONLY, SPOKEN, TOOLTIP, Index


class Look(Enum):
    HELD = ""
    ASKED = ", just asked for in vain"
    DIMMED = ", asked for in vain"
    MATCHED = ", just matched"
    LEAVING = ", just thrown away"
    THROWN = ", thrown away"


class HandModel(QStringListModel):
    """A hand, a row a card. Its strings are unused: they let Qt count 200,000 rows without calling Python."""

    def __init__(self, player: int) -> None:
        super().__init__()
        self.player = player
        self.left_off: int | None = None
        self.head: int | None = None
        self.tail: int | None = None
        self._game: CardGame
        self._step = 0

    def start(self, game: CardGame) -> None:
        self.setStringList([])
        self._game, self._step = game, 0
        self.setStringList([""] * len(game.hands[self.player]))

    def show(self, step: int) -> None:
        self._step, self.left_off = step, self._game.left_off(self.player, step)
        self.head, self.tail = self._game.head_and_tail_places(self.player, step)
        if rows := self.rowCount():
            self.dataChanged.emit(self.index(0), self.index(rows - 1), [SPOKEN])

    def card(self, row: int) -> Card:
        return self._game.hands[self.player][row]

    def look(self, row: int) -> Look:
        if (thrown := self._game.thrown_at[self.player][row]) <= self._step:
            if thrown < self._step:
                return Look.THROWN
            # A pair stays in the hands until the next question, and the last pair has none to wait for.
            return Look.LEAVING if self._step == len(self._game.questions) else Look.MATCHED
        if (asked := self._game.asked_at[self.player][row]) <= self._step:
            return Look.ASKED if asked == self._step else Look.DIMMED
        return Look.HELD

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if not index.isValid():
            return None
        row = index.row()
        if role in (SPOKEN, TOOLTIP):
            marker = ", next to ask for" if row == self.left_off else ""
            return f"{self.card(row).name.capitalize()}{self.look(row).value}{marker}"
        return str(self.card(row)) if role == DISPLAY else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return READ_ONLY if index.isValid() else Qt.ItemFlag.NoItemFlags
