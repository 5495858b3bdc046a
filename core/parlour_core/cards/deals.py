"""Deals from a seed."""

from itertools import count, islice
from pathlib import Path

from parlour_core.cards.card import SUITS, VALUES, Card
from parlour_core.cards.game import HAND_LIMIT, NAMES, CardRules, Deal
from parlour_core.cards.handfile import write_hand
from parlour_core.cards.report import expected_output
from parlour_core.errors import check_range
from parlour_core.files import saving, write_file
from parlour_core.generator import Generator

HAND_FILES = tuple(f"{name.lower()}.txt" for name in NAMES)
DEFAULT_CARDS = 10
DEFAULT_SEED = 1


def deck(rules: CardRules) -> list[Card]:
    """The 52 cards, with ten written as that form of the exercise writes it."""
    ten = "0" if rules is CardRules.LIST else "10"
    return [Card(suit, ten if value == "10" else value) for suit in SUITS for value in VALUES]


def largest_hand_size(rules: CardRules) -> int:
    return HAND_LIMIT if rules is CardRules.LIST else len(deck(rules))


def deal_from_seed(seed: int, cards: int = DEFAULT_CARDS, rules: CardRules = CardRules.LIST) -> Deal:
    """Deal two hands. Each comes from a shuffled deck of its own, and from further decks past 52 cards."""
    check_range(f"Under the {rules} rules, the number of cards", cards, 0, largest_hand_size(rules))
    generator, pack = Generator(seed), deck(rules)
    alice, bob = (tuple(islice((c for _ in count() for c in generator.shuffled(pack)), cards)) for _ in NAMES)
    return Deal(alice, bob)


def save_hands_and_expected_output(folder: Path, deal: Deal, rules: CardRules) -> None:
    """Write the two hands and the right output."""
    with saving(folder):
        folder.mkdir(parents=True, exist_ok=True)
    for name, hand in zip(HAND_FILES, deal, strict=True):
        write_file(folder / name, write_hand(hand).encode())
    write_file(folder / "expected.txt", expected_output(deal, rules).encode())
