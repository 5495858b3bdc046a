"""Deals from a seed, and the deals that a program is checked on."""

from collections.abc import Iterator, Sequence
from itertools import count, islice, permutations, product
from pathlib import Path

from parlour_core.cards.card import SUITS, VALUES, Card, Hand
from parlour_core.cards.game import HAND_LIMIT, NAMES, Deal, Rules
from parlour_core.cards.handfile import write_hand
from parlour_core.cards.report import expected_output
from parlour_core.errors import check_range
from parlour_core.files import saving, write_file
from parlour_core.generator import Generator

HAND_FILES = tuple(f"{name.lower()}.txt" for name in NAMES)
DEFAULT_CARDS = 10
DEFAULT_SEED = 1


def deck(rules: Rules) -> list[Card]:
    """Each form of the exercise writes ten its own way."""
    ten = "0" if rules is Rules.LIST else "10"
    return [Card(suit, ten if value == "10" else value) for suit in SUITS for value in VALUES]


def most_cards(rules: Rules) -> int:
    return HAND_LIMIT if rules is Rules.LIST else len(deck(rules))


def deal_from(seed: int, cards: int = DEFAULT_CARDS, rules: Rules = Rules.LIST) -> Deal:
    """Each hand comes from a shuffled deck of its own, and from further decks past 52 cards."""
    check_range(f"Under the {rules} rules, the number of cards", cards, 0, most_cards(rules))
    generator, pack = Generator(seed), deck(rules)
    alice, bob = (tuple(islice((c for _ in count() for c in shuffled(pack, generator)), cards)) for _ in NAMES)
    return Deal(alice, bob)


def save_deal(folder: Path, deal: Deal, rules: Rules, actual: bytes | None = None) -> None:
    """Write the two hands, the right output and, if given, a program's own."""
    with saving(folder):
        folder.mkdir(parents=True, exist_ok=True)
    for name, hand in zip(HAND_FILES, deal, strict=True):
        write_file(folder / name, write_hand(hand).encode())
    write_file(folder / "expected.txt", expected_output(deal, rules).encode())
    if actual is not None:
        write_file(folder / "actual.txt", actual)


def trial_deals(total: int, rules: Rules) -> list[Deal]:
    """Deals from small to large, those with an empty hand last. A short check takes a share of each kind."""
    cards = [Card("c", "a"), Card("d", "7"), Card("h", "k")]
    pairs = product(cards, repeat=2) if rules is Rules.LIST else permutations(cards, 2)
    hands: list[Hand] = [(), *((card,) for card in cards), *pairs]
    small = sorted((Deal(*pair) for pair in product(hands, repeat=2)), key=_size)
    if total < len(small):
        kept = (2 * total + 2) // 3
        small = [small[-1 - index * len(small) // kept] for index in reversed(range(kept))]
    seeded = sorted((_trial_deal(seed, rules) for seed in range(1, total - len(small) + 1)), key=_size)
    return sorted(small + seeded, key=lambda deal: not all(deal))


def _size(deal: Deal) -> int:
    return len(deal.alice) + len(deal.bob)


def shuffled(cards: Sequence[Card], generator: Generator) -> list[Card]:
    pack = list(cards)
    for last in range(len(pack) - 1, 0, -1):
        other = generator.below(last + 1)
        pack[last], pack[other] = pack[other], pack[last]
    return pack


def _trial_deal(seed: int, rules: Rules) -> Deal:
    generator = Generator(seed)
    pack = iter(shuffled(deck(rules), generator))
    largest = 3 + seed // 7 % 15
    shared, alice, bob = (list(islice(pack, 1 + generator.below(largest))) for _ in range(3))

    def arrangements(own: list[Card]) -> Iterator[list[Card]]:
        matches, middle = shuffled(shared, generator), len(own) // 2
        yield own
        yield matches
        yield matches + own
        yield own + matches
        yield own[:middle] + matches + own[middle:]
        yield shuffled(own + matches, generator)
        if rules is Rules.LIST:
            matches = [card for card in matches for _ in range(1 + generator.below(3))] + own[:1]
        yield shuffled(own + matches, generator)

    first, second = (list(arrangements(own)) for own in (alice, bob))
    return Deal(tuple(first[seed % len(first)]), tuple(second[seed % len(second)]))
