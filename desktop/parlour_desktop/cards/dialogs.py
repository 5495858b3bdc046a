"""Typing a hand, and dealing from a seed."""

from PySide6.QtWidgets import QWidget

from parlour_core.cards.card import Hand
from parlour_core.cards.deals import DEFAULT_CARDS, deal_from_seed, largest_hand_size
from parlour_core.cards.game import NAMES, CardRules, Deal
from parlour_core.cards.handfile import read_hand, write_hand
from parlour_core.generator import LARGEST_SEED
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.widgets import NumberBox, column, label, text_box

_ADVICE = "Type or paste the cards from head to tail, one to a line or several: h 3, 10s, queen of clubs."


def ask_hand(parent: QWidget, player: int, hand: Hand, rules: CardRules) -> Hand:
    cards = text_box("Cards", write_hand(hand), fixed_pitch=True)
    cards.setMinimumHeight(260)
    fields = column(label(_ADVICE, "muted", wrap=True), cards)

    def typed() -> Hand:
        text = cards.toPlainText()
        return wait_for(cards, "Reading the cards", lambda: read_hand(text, rules))

    return ask_for(parent, f"{NAMES[player]}'s hand", fields, "Use these cards", typed)


def ask_deal(parent: QWidget, rules: CardRules, suggested: int) -> tuple[int, Deal]:
    seed = NumberBox("Seed", 0, LARGEST_SEED, suggested)
    cards = NumberBox("Cards a hand", 0, largest_hand_size(rules), DEFAULT_CARDS)
    number, size = ask_for(parent, "Deal afresh", form(seed, cards), "Deal", lambda: (seed.number, cards.number), 340)
    return number, wait_for(parent, "Dealing", lambda: deal_from_seed(number, size, rules))
