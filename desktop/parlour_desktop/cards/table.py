"""The Table view: each player's hand with its heading, and the middle of the table between them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QVariantAnimation
from PySide6.QtWidgets import QBoxLayout, QFrame

from parlour_core.cards.game import NAMES, CardGame
from parlour_core.text import counted
from parlour_desktop.cards.hand import HandView
from parlour_desktop.cards.middle import Middle
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.widgets import ShortLabel, button, column, label, row

HandCommand = Callable[[int], None]
"""Takes whose hand it is for."""

_LOWEST_HAND = 70


class CardTable(QFrame):
    def __init__(self, glow: QVariantAnimation, open_hand: HandCommand, edit_hand: HandCommand) -> None:
        super().__init__()
        self.setObjectName("felt")
        self.hands = [HandView(player, glow) for player in (0, 1)]
        for view in self.hands:
            view.setMinimumHeight(_LOWEST_HAND)
        self.captions = [ShortLabel() for _ in NAMES]
        self.middle = Middle()
        self._commands = {"Open": open_hand, "Edit": edit_hand}
        self.setLayout(
            column(
                (self._build_player_layout(0), 4),
                (self.middle, 1),
                (self._build_player_layout(1), 4),
                margin=GAP,
                gap=2,
            )
        )

    @property
    def focused_player(self) -> int | None:
        focus = self.window().focusWidget()
        return next((player for player, view in enumerate(self.hands) if view is focus), None)

    def start(self, game: CardGame) -> None:
        for view in self.hands:
            view.hand.start(game)

    def show_step(self, game: CardGame, step: int) -> None:
        asked = game.questions[step - 1] if step else None
        for player, view in enumerate(self.hands):
            view.show_step(step, asked and (asked.place if asked.asker == player else asked.found))
        self.middle.show_step(game, step)

    def show_captions(self, game: CardGame, step: int, files: Sequence[Path | None]) -> None:
        for caption, hand, file in zip(self.captions, game.hands, files, strict=True):
            cards = counted(len(hand) - game.count_picks_made(step), "card")
            caption.setText(f"{cards}  ·  {file.name}" if file else cards)

    def _build_player_layout(self, player: int) -> QBoxLayout:
        heading = row(label(NAMES[player], scale=1.3, bold=True), (self.captions[player], 1))
        heading.setContentsMargins(GAP, 0, 0, 0)
        for verb, command in self._commands.items():
            made = button(action(self, f"{verb}…", partial(command, player)))
            made.setAccessibleName(f"{verb} {NAMES[player]}'s hand")
            heading.addWidget(made)
        return column(heading, (self.hands[player], 1), gap=2)
