"""The hand file."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from parlour_core.cards.card import SUITS, VALUES, Card, Hand
from parlour_core.cards.game import HAND_LIMIT, CardRules
from parlour_core.errors import InputError
from parlour_core.text import describe, non_blank_lines, quoted

_SYMBOLS = {"c": "♣♧", "d": "♦♢", "s": "♠♤", "h": "♥♡❤"}
_SUIT_WORDS = {word: suit for suit, name in SUITS.items() for word in (suit, name, name[:-1], *_SYMBOLS[suit])}
_VALUE_WORDS = {word: value for value, name in VALUES.items() for word in (value, name)} | {"0": "0", "t": "10"}
_CARDS = {(suit, value): Card(suit, value) for suit in SUITS for value in _VALUE_WORDS.values()}
_JOINED = {
    word: _CARDS[suit, value]
    for suit in SUITS
    for letter, value in _VALUE_WORDS.items()
    if letter in "ajqkt"
    for word in (suit + letter, letter + suit)
}
# Emoji are the plain symbols followed by a variation selector, which is skipped with the separators.
_WORD = re.compile(r"[0-9]+|[a-zA-Z]+|[^\s,;\ufe0e\ufe0f]")
_ADVICE = "a card is a suit (c, d, h, s) and a value (a, 2 to 10, j, q, k)"


def write_hand(hand: Hand) -> str:
    return "".join(f"{card}\n" for card in hand)


def read_hand(text: str, rules: CardRules = CardRules.LIST) -> Hand:
    cards: list[Card] = []
    first_seen: dict[Card, int] = {}
    for line in non_blank_lines(text):
        try:
            for column, card in _cards_on_line(line.text):
                if len(cards) == HAND_LIMIT:
                    raise InputError(f"The hand has more than the limit of {HAND_LIMIT:,} cards")
                if rules is CardRules.SORTED:
                    if card in first_seen:
                        cause = f"{card} is already on line {first_seen[card]}; the sorted rules allow no repeats"
                        raise InputError(cause, column=column)
                    first_seen[card] = line.number
                cards.append(card)
        except InputError as error:
            error.line, error.text = line
            raise
    return tuple(cards)


def alices_file_first(paths: Sequence[Path]) -> list[Path]:
    """Alice's file, then Bob's: by `alice` or `bob` in a name, or else in alphabetical order."""

    def rank(path: Path) -> tuple[int, str]:
        name = path.name.casefold()
        is_alices, is_bobs = "alice" in name, "bob" in name
        return 0 if is_alices == is_bobs else -1 if is_alices else 1, name

    return sorted(paths, key=rank)


def resemblance(lines: Sequence[str]) -> float:
    """How much a file's first lines look like a hand, from 0 to 1."""

    def starts_with_card(line: str) -> bool:
        try:
            return bool(list(islice(_cards_on_line(line), 2)))
        except InputError:
            return False

    return sum(map(starts_with_card, lines)) / len(lines)


def _cards_on_line(line: str) -> Iterator[tuple[int, Card]]:
    """Each card on a line, with its column."""
    suit = value = None
    start = 0
    for found in _WORD.finditer(line):
        word, column = found.group().lower(), found.start() + 1
        if word == "of" and value and not suit:
            continue
        if word in _SUIT_WORDS and not suit:
            suit = _SUIT_WORDS[word]
        elif word in _VALUE_WORDS and not value:
            value = _VALUE_WORDS[word]
        elif word in _JOINED and not (suit or value):
            yield column, _JOINED[word]
            continue
        elif word in _SUIT_WORDS or word in _VALUE_WORDS or word in _JOINED:
            break
        else:
            raise InputError(_describe_unknown_word(found.group()), column=column)
        if suit and value:
            yield start, _CARDS[suit, value]
            suit = value = None
        else:
            start = column
    if suit:
        raise InputError(f"The suit {suit} has no value; {_ADVICE}, on one line", column=start)
    if value:
        raise InputError(f"The value {value} has no suit; {_ADVICE}, on one line", column=start)


def _describe_unknown_word(word: str) -> str:
    if word == "1":
        return "Some write 1 for ten and others for the ace; write 10 or a"
    return f"{describe(word) if len(word) == 1 else quoted(word)} is not a suit or a value; {_ADVICE}"
