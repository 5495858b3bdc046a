"""A button for each ball, with the impossible ones disabled."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from parlour_core.bowling.game import Game
from parlour_core.bowling.marks import ball_from_mark
from parlour_core.errors import InputError
from parlour_core.text import counted
from parlour_desktop.ui.look.painting import font
from parlour_desktop.ui.widgets import ShortLabel, row

SPLIT = "S"
KEYS = {
    "-": "No pins",
    **{str(pins): counted(pins, "pin") for pins in range(1, 10)},
    "/": "Spare",
    "X": "Strike",
    "F": "Foul",
    SPLIT: "Split",
}


class Keypad(QWidget):
    pressed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.prompt = ShortLabel(bold=True)
        self.keys: dict[str, QPushButton] = {}
        for mark, name in KEYS.items():
            self.keys[mark] = key = QPushButton(name if mark in ("F", SPLIT) else mark.replace("-", "–"))
            key.setObjectName("key")
            key.setAccessibleName(name)
            key.setToolTip(f"{name} ({mark})")
            key.setFont(font(1.1, bold=len(key.text()) == 1))
            key.setMinimumWidth(key.fontMetrics().horizontalAdvance(key.text()) + 14)
            key.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            key.clicked.connect(partial(self.pressed.emit, mark))
        self.setLayout(row((self.prompt, 5), *((key, 1) for key in self.keys.values()), gap=3))

    def show_game(self, prompt: str, game: Game | None, *, can_split: bool) -> None:
        self.prompt.setText(prompt)
        for mark, key in self.keys.items():
            key.setEnabled(can_split if mark == SPLIT else game is not None and _is_legal_next_ball(mark, game))


def _is_legal_next_ball(mark: str, game: Game) -> bool:
    try:
        game.roll(ball_from_mark(mark, game))
    except InputError:
        return False
    return True
