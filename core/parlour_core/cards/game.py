"""The game: played once from a deal, then viewed as of any question."""

from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from enum import StrEnum
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from parlour_core.cards.card import Card, Hand
from parlour_core.cards.cardlist import CardList
from parlour_core.errors import InputError

NAMES = ("Alice", "Bob")
HAND_LIMIT = 200_000
NEVER = 2 * HAND_LIMIT + 1
"""A step later than any game's last."""


class CardRules(StrEnum):
    LIST = "list"
    SORTED = "sorted"


class Deal(NamedTuple):
    alice: Hand
    bob: Hand

    def with_hand(self, player: int, hand: Hand) -> "Deal":
        return Deal(self.alice, hand) if player else Deal(hand, self.bob)


class Player:
    def __init__(self, name: str, cards: Iterable[Card]) -> None:
        self.name = name
        self.hand = CardList(cards)
        self.left_off = self.hand.bookmark()

    def ask(self, other: "Player") -> bool:
        """Ask for the card where this player left off. On a match both throw it away."""
        card = self.left_off.card
        if card is None or card not in other.hand:
            self.left_off.advance()
            return False
        self.hand.remove(card)
        other.hand.remove(card)
        return True


class Question(NamedTuple):
    """One step of the game. Places count from 0 in the hands as they were dealt."""

    asker: int
    card: Card
    place: int
    found: int | None
    """The place of the match in the other hand."""


def check_deal(deal: Deal, rules: CardRules) -> None:
    for name, hand in zip(NAMES, deal, strict=True):
        if len(hand) > HAND_LIMIT:
            raise InputError(f"{name}'s hand has more than the limit of {HAND_LIMIT:,} cards")
        if rules is CardRules.SORTED and len(set(hand)) < len(hand):
            card = Counter(hand).most_common(1)[0][0]
            raise InputError(f"{name}'s hand repeats {card}, which the sorted rules do not allow")


class CardGame:
    def __init__(self, deal: Deal, rules: CardRules = CardRules.LIST) -> None:
        check_deal(deal, rules)
        self.rules = rules
        self.hands = deal
        """The hands in the order that each player goes through them."""
        if rules is CardRules.SORTED:
            self.hands = Deal(tuple(sorted(deal.alice)), tuple(sorted(deal.bob, reverse=True)))
        self.players = [Player(name, hand) for name, hand in zip(NAMES, self.hands, strict=True)]
        self.questions: list[Question] = []
        self.turn_ends = [0]
        """How many questions have been asked after no turns, one turn, and so on."""
        self.asked_at = [[NEVER] * len(hand) for hand in self.hands]
        self.thrown_at = [[NEVER] * len(hand) for hand in self.hands]
        self._play()
        # The step at which the last card up to each place goes, from the head and from the tail.
        self._cleared = [[list(accumulate(way, max)) for way in (own, reversed(own))] for own in self.thrown_at]
        self.picks = [question for question in self.questions if question.found is not None]

    def _play(self) -> None:
        places = [_places_by_card(hand) for hand in self.hands]
        asker = 0
        # Hands only shrink, so a player who runs out of cards to ask for has none in common with the other.
        while (card := self.players[asker].left_off.card) is not None:
            other = 1 - asker
            matched = self.players[asker].ask(self.players[other])
            place = places[asker][card].popleft()
            found = places[other][card].popleft() if matched else None
            self.questions.append(Question(asker, card, place, found))
            self.asked_at[asker][place] = step = len(self.questions)
            if found is not None:
                self.thrown_at[asker][place] = self.thrown_at[other][found] = step
                self.turn_ends.append(step)
                asker = other
        if len(self.questions) > self.turn_ends[-1]:
            self.turn_ends.append(len(self.questions))

    def final_hand(self, player: int) -> list[Card]:
        hand = self.players[player].hand
        return sorted(hand, key=attrgetter("rank")) if self.rules is CardRules.SORTED else list(hand)

    def cards_held_at_step(self, player: int, step: int) -> list[Card]:
        """A hand after so many questions, in the order that its player goes through it."""
        return [card for card, thrown in zip(self.hands[player], self.thrown_at[player], strict=True) if thrown > step]

    def count_held_before_place(self, player: int, place: int, step: int) -> int:
        """How many of the cards dealt ahead of a place are still held."""
        return len([thrown for thrown in self.thrown_at[player][:place] if thrown > step])

    def count_picks_made(self, step: int) -> int:
        return min(len(self.picks), bisect_right(self.turn_ends, step) - 1)

    def head_and_tail_places(self, player: int, step: int) -> tuple[int | None, int | None]:
        """The places of a hand's head and tail."""
        size = len(self.hands[player])
        from_head, from_tail = (bisect_right(cleared, step) for cleared in self._cleared[player])
        return (from_head, size - 1 - from_tail) if from_head < size else (None, None)

    def left_off(self, player: int, step: int) -> int | None:
        """The place of the card that a player will ask for next, if any is left."""
        places = range(len(self.hands[player]))
        asked, thrown = self.asked_at[player], self.thrown_at[player]
        # Players take turns, so this player's latest question is in the current turn or one of the last two.
        turn = bisect_right(self.turn_ends, step) - 1
        recent = (step, self.turn_ends[turn], self.turn_ends[max(turn - 1, 0)])
        latest = (self.questions[each - 1] for each in recent if each)
        start = next((question.place + 1 for question in latest if question.asker == player), 0)
        return next((at for at in places[start:] if asked[at] > step and thrown[at] > step), None)


def _places_by_card(hand: Hand) -> dict[Card, deque[int]]:
    places: dict[Card, deque[int]] = defaultdict(deque)
    for place, card in enumerate(hand):
        places[card].append(place)
    return places
