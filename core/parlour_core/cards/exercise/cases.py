"""The deals that a program is tried on."""

from collections.abc import Iterator
from itertools import islice, permutations, product

from parlour_core.cards.card import Card, Hand
from parlour_core.cards.deals import deck
from parlour_core.cards.game import CardRules, Deal
from parlour_core.generator import Generator


def trial_deals(total: int, rules: CardRules) -> list[Deal]:
    """Deals from small to large, those with an empty hand last. A short check takes a share of each kind."""
    cards = [Card("c", "a"), Card("d", "7"), Card("h", "k")]
    pairs = product(cards, repeat=2) if rules is CardRules.LIST else permutations(cards, 2)
    hands: list[Hand] = [(), *((card,) for card in cards), *pairs]
    small = sorted((Deal(*pair) for pair in product(hands, repeat=2)), key=_card_count)
    if total < len(small):
        kept = (2 * total + 2) // 3
        small = [small[-1 - index * len(small) // kept] for index in reversed(range(kept))]
    seeded = sorted((_trial_deal(seed, rules) for seed in range(1, total - len(small) + 1)), key=_card_count)
    return sorted(small + seeded, key=lambda deal: not all(deal))


def _card_count(deal: Deal) -> int:
    return len(deal.alice) + len(deal.bob)


def _trial_deal(seed: int, rules: CardRules) -> Deal:
    generator = Generator(seed)
    pack = iter(generator.shuffled(deck(rules)))
    largest = 3 + seed // 7 % 15
    shared, alice, bob = (list(islice(pack, 1 + generator.below(largest))) for _ in range(3))

    def hands_mixed_with_shared_cards(own: list[Card]) -> Iterator[list[Card]]:
        matches, middle = generator.shuffled(shared), len(own) // 2
        yield own
        yield matches
        yield matches + own
        yield own + matches
        yield own[:middle] + matches + own[middle:]
        yield generator.shuffled(own + matches)
        if rules is CardRules.LIST:
            matches = [card for card in matches for _ in range(1 + generator.below(3))] + own[:1]
        yield generator.shuffled(own + matches)

    first, second = (list(hands_mixed_with_shared_cards(own)) for own in (alice, bob))
    return Deal(tuple(first[seed % len(first)]), tuple(second[seed % len(second)]))


def smaller_deals(deal: Deal) -> Iterator[Deal]:
    """The deal less half a long hand, then less one matching pair, then less one card."""

    def without(hand: Hand, place: int) -> Hand:
        return hand[:place] + hand[place + 1 :]

    for player, hand in enumerate(deal):
        if (half := len(hand) // 2) > 2:
            yield from (deal.with_hand(player, part) for part in (hand[:half], hand[half:]))
    for mine, card in enumerate(deal.alice):
        for theirs, other in enumerate(deal.bob):
            if card == other:
                yield Deal(without(deal.alice, mine), without(deal.bob, theirs))
    for player, hand in enumerate(deal):
        yield from (deal.with_hand(player, without(hand, place)) for place in range(len(hand)))
