"""Deals to play by hand."""

from functools import partial

from parlour_core.cards.card import Card
from parlour_core.cards.deals import deck
from parlour_core.cards.game import NAMES, CardGame, CardRules, Deal
from parlour_core.generator import Generator
from parlour_core.problems import Problem, Topic
from parlour_core.report import Fact, Lines, Row, Table

_CARDS = 7
_ORDER = {
    CardRules.LIST: "Each goes from left to right, and a match removes the first copy from each hand.",
    CardRules.SORTED: "Alice goes up from her lowest card and Bob down from his highest. Cards rank by suit "
    "(c, d, s, h), then by value (a, 2 to 10, j, q, k).",
}


def topic(rules: CardRules = CardRules.LIST) -> Topic:
    ten = "0" if rules is CardRules.LIST else "10"
    instructions = (
        "A card is its suit (c clubs, d diamonds, s spades, h hearts) and then its value (a ace, j jack, q queen, "
        f"k king), so h j is the jack of hearts. Ten is written {ten}.",
        "Alice asks Bob for her cards in turn until he has one, and both throw it away. Then Bob does the same, and "
        f"so on, each resuming where they left off, until they have no card in common. {_ORDER[rules]}",
        "Write down the picks in order, with who made each, and cross out the cards that go.",
    )
    return Topic("Cards: predict the picks", instructions, partial(_random_problem, rules))


def _random_problem(rules: CardRules, number: int, generator: Generator) -> Problem:
    repeats = rules is CardRules.LIST and number % 3 == 0
    deal = _random_deal(rules, generator, repeats)
    while not _picks_leave_alices_order(game := CardGame(deal, rules)):
        deal = _random_deal(rules, generator, repeats)
    rows: list[Row] = [(name, *map(str, hand)) for name, hand in zip(NAMES, deal, strict=True)]
    rows.append(("Picks", *[""] * _CARDS))
    question = Table((f"Problem {number}", *map(str, range(1, _CARDS + 1))), rows, form=True)
    picks = ", ".join(f"{NAMES[pick.asker]} picks {pick.card}" for pick in game.picks)
    kept = (f"{name} keeps {', '.join(map(str, game.final_hand(player)))}." for player, name in enumerate(NAMES))
    return Problem([question], [Fact(f"Answer {number}", picks), Lines(["  ".join(kept)])])


def _random_deal(rules: CardRules, generator: Generator, repeats: bool) -> Deal:
    pack = iter(generator.shuffled(deck(rules)))
    shared = [next(pack) for _ in range(3 + generator.below(2))]
    hands: list[list[Card]] = [shared.copy(), shared.copy()]
    if repeats:
        hands[generator.below(2)].append(shared[0])
    for hand in hands:
        hand += [next(pack) for _ in range(_CARDS - len(hand))]
    return Deal(*(tuple(generator.shuffled(hand)) for hand in hands))


def _picks_leave_alices_order(game: CardGame) -> bool:
    """Whether someone who only went through Alice's hand would get it wrong."""
    places = [pick.place if pick.asker == 0 else pick.found or 0 for pick in game.picks]
    return places != sorted(places)
