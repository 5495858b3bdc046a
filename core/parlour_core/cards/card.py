"""A playing card."""

from dataclasses import dataclass, field

from parlour_core.errors import InputError

# Both are in the order of the sorted rules.
SUITS = {"c": "clubs", "d": "diamonds", "s": "spades", "h": "hearts"}
VALUES = {
    "a": "ace",
    "2": "two",
    "3": "three",
    "4": "four",
    "5": "five",
    "6": "six",
    "7": "seven",
    "8": "eight",
    "9": "nine",
    "10": "ten",
    "j": "jack",
    "q": "queen",
    "k": "king",
}
_RANKS = {pair: rank for rank, pair in enumerate((suit, value) for suit in SUITS for value in VALUES)}


@dataclass(frozen=True, eq=False, slots=True)
class Card:
    """A suit and a value. Ten may be given as "0": it matches "10", but prints as it was written."""

    suit: str
    value: str
    rank: int = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if (self.suit, self.face) not in _RANKS:
            raise InputError(f"{self} is not a card")
        object.__setattr__(self, "rank", _RANKS[self.suit, self.face])

    @property
    def face(self) -> str:
        """The value as a real card shows it."""
        return "10" if self.value == "0" else self.value

    @property
    def name(self) -> str:
        return f"{VALUES[self.face]} of {SUITS[self.suit]}"

    def __eq__(self, other: object) -> bool:
        return self.rank == other.rank if isinstance(other, Card) else NotImplemented

    def __lt__(self, other: "Card") -> bool:
        return self.rank < other.rank

    def __hash__(self) -> int:
        return self.rank

    def __str__(self) -> str:
        return f"{self.suit} {self.value}"


Hand = tuple[Card, ...]
