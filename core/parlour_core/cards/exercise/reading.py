"""The game in a program's output, in whatever words it is told."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour_core.cards.card import Card
from parlour_core.cards.game import NAMES
from parlour_core.checking.difference import without_colours

Pick = tuple[int, Card]

_PLAYERS = [name.lower() for name in NAMES]
_LONGEST_LINE = 4000

# The exercise's own words, with white space and capitals taken out.
_STANDARD = re.compile(r"(?:(alice|bob)pickedmatchingcard)?([cdhs])(10|[02-9ajqk])|(alice|bob)'scards:")

_NAME = re.compile(r"(?<![a-z])(?:(alice|player ?(?:1|one)\b)|bob|player ?(?:2|two)\b)")
_SUIT = r"clubs?|diamonds?|hearts?|spades?|[cdhs]"
_VALUE = r"ace|jack|queen|king|10|[02-9ajqk]"
_SUIT_FIRST = rf"({_SUIT})\s*({_VALUE})"
# "as" is a word, and in "2 h 3" the first figure only numbers the line.
_VALUE_FIRST = rf"(?!a[cdhs]\b)({_VALUE})(?:\s+of\s+|\s*)({_SUIT})(?!\s+(?:{_VALUE})\s*$)"
_CARD = re.compile(rf"(?<![a-z0-9'’`])(?:{_SUIT_FIRST}|{_VALUE_FIRST})(?![a-z0-9'’])")
_PICK_WORDS = re.compile(r"(?:alice|bob)\s*picked\s*(?:a\s*)?matching\s*card(?!s)")
_DENIAL = re.compile(r"\bno\b|\bnot\b|n['’]t")
_ASIDE = re.compile(r"\bask|check|search|look|\btr(?:y|ie)|debug|delet|destr|\bfree|insert|\badd")
_PICKING = [re.compile(words) for words in ("pick", r"\bmatch|found", r"took|take|got|remov|discard|thr[eo]w|played")]
"""The words of a pick, the surest first."""


class PrintedGame(NamedTuple):
    picks: list[Pick]
    hands: list[list[Card] | None]
    """None for a hand that has no heading."""
    extra_lines: Sequence[int] = ()
    """The numbers of the lines that tell nothing of the game, though they are not blank."""

    def __str__(self) -> str:
        lines = [f"{NAMES[player]} picked matching card {card}" for player, card in self.picks]
        for name, hand in zip(NAMES, self.hands, strict=True):
            if hand is not None:
                lines += ["", f"{name}'s cards:", *map(str, hand)]
        return "".join(f"{line}\n" for line in lines)

    @property
    def is_empty(self) -> bool:
        return not self.picks and all(hand is None for hand in self.hands)


class _Line(NamedTuple):
    number: int
    text: str
    players: list[int]
    cards: list[Card]
    is_aside: bool
    """Whether it tells of a search, or of the program's own work."""


def first_unreadable_pick_line(output: str) -> str | None:
    """The first line that has the words of a pick, and then no card."""
    lines = (_parse_line(number, text) for number, text in enumerate(output.split("\n"), 1))
    garbled = (line for line in lines if _PICK_WORDS.search(line.text) and not (line.cards or line.is_aside))
    return next((output.split("\n")[line.number - 1] for line in garbled), None)


def possible_readings_of_output(output: str) -> Iterator[PrintedGame]:
    """The games that some output may tell, the likeliest first. There is always one."""
    if standard := _read_standard_wording(output):
        yield standard
        return
    lines = [_parse_line(number, text) for number, text in enumerate(output.split("\n"), 1) if text.strip()]
    with_a_card = [line for line in lines if line.players and len(set(line.cards)) == 1]
    plain = [line for line in with_a_card if not line.is_aside]
    yield from _games_from_pick_words(plain, lines) or _games_without_pick_words(plain, lines)
    # A pick may be told as a search that succeeds: "Alice asks for h 3, and it matches".
    yield from _games_from_pick_words([line for line in with_a_card if not _DENIAL.search(line.text)], lines)


def _games_from_pick_words(candidates: Sequence[_Line], lines: Sequence[_Line]) -> list[PrintedGame]:
    """A game from the lines with the surest word of a pick, and one more for each word that adds to those lines."""
    games: list[PrintedGame] = []
    picks: list[_Line] = []
    for words in _PICKING:
        taken = _line_numbers(picks)
        if more := [line for line in candidates if words.search(line.text) and line.number not in taken]:
            picks = sorted(picks + more)
            games.append(_game_from_pick_lines(picks, lines))
    return games


def _games_without_pick_words(candidates: Sequence[_Line], lines: Sequence[_Line]) -> list[PrintedGame]:
    """The games that lines with no word of a pick may tell.

    A line such as "Alice: h 3" may be a pick or a hand. It is more likely a pick if both hands follow it.
    """
    picks = [line for line in candidates if not re.search("cards|hand", line.text)]
    with_picks, without = _game_from_pick_lines(picks, lines), _game_from_pick_lines([], lines)
    return [without] if None in with_picks.hands else [with_picks, without]


def _line_numbers(lines: Sequence[_Line]) -> set[int]:
    return {line.number for line in lines}


def _read_standard_wording(output: str) -> PrintedGame | None:
    """The game, if nothing but its white space and capitals differs from the exercise's."""
    bare, at = "".join(output.lower().split()), 0
    picks: list[Pick] = []
    hands: list[list[Card]] = []
    while word := _STANDARD.match(bare, at):
        picker, suit, value, owner = word.groups()
        if owner and _PLAYERS.index(owner) == len(hands):
            hands.append([])
        elif picker and not hands:
            picks.append((_PLAYERS.index(picker), Card(suit, value)))
        elif hands and not (owner or picker):
            hands[-1].append(Card(suit, value))
        else:
            return None
        at = word.end()
    return PrintedGame(picks, [*hands]) if at == len(bare) and len(hands) == len(NAMES) else None


def _parse_line(number: int, written: str) -> _Line:
    text = without_colours(written[:_LONGEST_LINE]).lower()
    players = list(dict.fromkeys(0 if name[1] else 1 for name in _NAME.finditer(text)))
    cards = [_card_from_words(found[1] or found[4], found[2] or found[3]) for found in _CARD.finditer(text)]
    return _Line(number, text, players, cards, bool(_ASIDE.search(text) or _DENIAL.search(text)))


def _card_from_words(suit: str, value: str) -> Card:
    return Card(suit[0], value if value == "10" else value[0])


def _game_from_pick_lines(picks: Sequence[_Line], lines: Sequence[_Line]) -> PrintedGame:
    """The game in which these lines are the picks.

    A hand is the last run of cards under its player's name, after the last pick.
    """
    runs: list[list[_Line]] = []
    for line in lines:
        if (picks and line.number <= picks[-1].number) or (line.cards and line.is_aside):
            continue
        if len(line.players) == 1:
            runs.append([line])
        elif runs and line.cards and not line.players:
            runs[-1].append(line)
    own_runs = ([run for run in reversed(runs) if run[0].players == [player]] for player in (0, 1))
    hands = [max(each, key=_likeness_to_a_hand, default=[]) for each in own_runs]
    used = _line_numbers([*picks, *hands[0], *hands[1]])
    return PrintedGame(
        [(line.players[0], line.cards[0]) for line in picks],
        [_cards_in(hand) if hand else None for hand in hands],
        [line.number for line in lines if line.number not in used],
    )


def _likeness_to_a_hand(run: Sequence[_Line]) -> tuple[bool, bool]:
    """Rank some lines by how like a hand they are.

    Of two lines with a name and no cards below, the heading is the one that speaks of cards.
    """
    return bool(_cards_in(run)), bool(re.search("card|hand", run[0].text))


def _cards_in(lines: Sequence[_Line]) -> list[Card]:
    return [card for line in lines for card in line.cards]
