"""The middle of the table: the latest question with its answer, and the pairs thrown away."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from parlour_core.cards.card import Card
from parlour_core.cards.game import NAMES, CardGame
from parlour_core.text import counted
from parlour_desktop.cards.face import TALLNESS, draw_card
from parlour_desktop.ui.look.painting import LEFT, RIGHT, draw_text, pixel_font
from parlour_desktop.ui.look.theme import CHALK, GAP, GOLD
from parlour_desktop.ui.look.zoom import on_zoom, zoomed

_MOST_PAIRS = 26


class Middle(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The table")
        on_zoom(self, self._set_height_limits)
        self.question = self.answer = self.count = ""
        self._pairs: list[Card] = []

    def _set_height_limits(self) -> None:
        self.setMinimumHeight(zoomed(60))
        self.setMaximumHeight(zoomed(110))

    def show_step(self, game: CardGame, step: int) -> None:
        made = game.count_picks_made(step)
        self._pairs = [pick.card for pick in game.picks[max(0, made - _MOST_PAIRS) : made]]
        self.count = f"{counted(made, 'pair')} thrown away"
        self.question, self.answer = f"{NAMES[0]} asks first.", ""
        if step:
            asked = game.questions[step - 1]
            self.question = f"{NAMES[asked.asker]} asks for the {asked.card.name}."
            self.answer = f"{NAMES[1 - asked.asker]} {'does not have it' if asked.found is None else 'has it: a pair'}."
        if step == len(game.questions):
            self.question = f"{self.question} {self.answer}" if step else ""
            self.answer = "No card in common: the game is over."
        self.setAccessibleDescription(f"{self.question} {self.answer} {self.count}.")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        height, width = self.height(), self.width()
        words = QRectF(GAP, height * 0.12, width * 0.62, height * 0.38)
        count = QRectF(0, height - zoomed(14), width - GAP, zoomed(14))
        card = QRectF(0, 2, (count.top() - 4) / TALLNESS, count.top() - 4)
        room = width * 0.36 - 1.2 * card.width()
        stride = min(card.width() * 1.4, room / max(1, len(self._pairs) - 1))
        with QPainter(self) as painter:
            painter.setFont(pixel_font(min(height * 0.24, width / 48)))
            draw_text(painter, words, self.question, CHALK, LEFT)
            painter.setFont(pixel_font(min(height * 0.26, width / 42), bold=True))
            draw_text(painter, words.translated(0, words.height()), self.answer, GOLD, LEFT)
            painter.setFont(pixel_font(zoomed(11)))
            draw_text(painter, count, self.count, CHALK, RIGHT)
            for at, pair in enumerate(self._pairs, 1):
                card.moveRight(width - GAP - (len(self._pairs) - at) * stride)
                draw_card(painter, card.translated(-card.width() * 0.14, -1.5), pair)
                draw_card(painter, card, pair)
