"""A printed game read back, and its mistakes named in the game's words."""

import re
from collections import Counter
from dataclasses import replace
from difflib import get_close_matches
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from parlour_core.cards.card import Card, Hand
from parlour_core.cards.game import NAMES, CardGame, CardRules, Deal
from parlour_core.cards.report import expected_output
from parlour_core.checking.difference import first_difference, layout_faults
from parlour_core.checking.exercise import unreadable
from parlour_core.checking.faults import Fault
from parlour_core.text import counted, quoted

# White space and capitals are taken out first: they are the layout's business.
_PICKED = "pickedmatchingcard"
_WORD = re.compile(rf"(?:(alice|bob){_PICKED})?([cdhs])(10|[02-9ajqk])|(alice|bob)'scards:")
_REWORDED_PICK = re.compile(r"(alice|bob)([a-z:]{1,30})([cdhs])(10|[02-9ajqk])[.!]?")
_REWORDED_HEADING = re.compile(r"(alice|bob)\W?s?[a-z]{0,12}(?:cards?|hand)\W?")
_CLOSE_ENOUGH = 0.7
_PLAYERS = [name.lower() for name in NAMES]
_LOOKED_FOR = (
    'a line such as "Alice picked matching card h 3"',
    'a card such as "h 3", or "Bob\'s cards:"',
    'a card such as "h 3"',
)


class PlayingMistake(StrEnum):
    STOPPED_EARLY = "Stopped early"
    TOO_LONG = "Went on too long"
    WRONG_PLAYER = "Wrong player"
    WRONG_CARD = "Wrong card picked"
    CARD_STAYED = "Matched card stayed"
    WRONG_COPY = "Wrong copy removed"
    OUT_OF_ORDER = "Hand out of order"
    CUT_SHORT = "Hand cut short"
    STRAY_CARD = "Stray card"


Pick = tuple[int, Card]


class PrintedGame(NamedTuple):
    picks: list[Pick]
    hands: list[list[Card]]

    def __str__(self) -> str:
        picks = [f"{NAMES[player]} picked matching card {card}" for player, card in self.picks]
        hands = [line for name, hand in zip(NAMES, self.hands, strict=True) for line in ("", f"{name}'s cards:", *hand)]
        return "".join(f"{line}\n" for line in [*picks, *hands])


def right_output(deal: Deal, rules: CardRules) -> str:
    # Cards that are equal may still write ten in two ways.
    return _right_output(deal, rules, tuple(card.value for hand in deal for card in hand))


@lru_cache(maxsize=1024)
def _right_output(deal: Deal, rules: CardRules, _spelling: tuple[str, ...]) -> str:
    return expected_output(deal, rules)


def judge(deal: Deal, rules: CardRules, output: str) -> list[Fault]:
    expected = right_output(deal, rules)
    if output == expected:
        return []
    printed = _read(output)
    game = CardGame(deal, rules)
    if isinstance(printed, Fault):
        line = first_difference(*(["".join(each.split()) for each in text.split("\n")] for text in (expected, output)))
        return [replace(printed, turn=min(line + 1, len(game.turn_ends) - 1))]
    right = PrintedGame([(pick.asker, pick.card) for pick in game.picks], [game.final_hand(0), game.final_hand(1)])
    if printed == right:
        return layout_faults(expected, output)
    if printed.picks != right.picks:
        mistakes = [_in_the_picks(game, right.picks, printed.picks)]
    else:
        wrong = (player for player in (0, 1) if printed.hands[player] != right.hands[player])
        mistakes = [_in_a_hand(game, player, printed.hands[player]) for player in wrong]
    return [*mistakes, *layout_faults(str(printed), output)]


def _read(output: str) -> PrintedGame | Fault:
    game = PrintedGame([], [])
    for number, line in enumerate(output.split("\n"), 1):
        bare, at = _in_standard_words("".join(line.lower().split())), 0
        while at < len(bare):
            word = _WORD.match(bare, at)
            if not (word and _take(game, *word.groups())):
                looked_for = _LOOKED_FOR[len(game.hands)] + ("" if game.hands else ', or "Alice\'s cards:"')
                return unreadable(f"{quoted(line)} on line {number}", looked_for)
            at = word.end()
    if len(game.hands) < len(NAMES):
        last = output.strip().rpartition("\n")[2]
        return unreadable(f"nothing after {quoted(last)}", f'"{NAMES[len(game.hands)]}\'s cards:"')
    return game


def _in_standard_words(bare: str) -> str:
    """A line such as "Alice picked a matching card h 3" tells the game well enough. Its slip is one of layout."""
    if heading := _REWORDED_HEADING.fullmatch(bare):
        return f"{heading[1]}'scards:"
    if (pick := _REWORDED_PICK.fullmatch(bare)) and get_close_matches(pick[2], [_PICKED], cutoff=_CLOSE_ENOUGH):
        return f"{pick[1]}{_PICKED}{pick[3]}{pick[4]}"
    return bare


def _take(game: PrintedGame, picker: str | None, suit: str, value: str, owner: str | None) -> bool:
    """Add a pick, a heading or a card, if one may come here."""
    if owner and _PLAYERS.index(owner) == len(game.hands):
        game.hands.append([])
    elif picker and not game.hands:
        game.picks.append((_PLAYERS.index(picker), Card(suit, value)))
    elif not (owner or picker) and game.hands:
        game.hands[-1].append(Card(suit, value))
    else:
        return False
    return True


def _in_the_picks(game: CardGame, right: list[Pick], picks: list[Pick]) -> Fault:
    at = first_difference(right, picks)
    turn = min(at + 1, len(game.turn_ends) - 1)
    done = f"after {counted(at, 'pick')}" if at else "before any pick"
    if at == len(right):
        player, card = picks[at]
        detail = f"the game should end {done}, with no card in common, but {NAMES[player]} picked {card}"
        return Fault(PlayingMistake.TOO_LONG, detail, turn=turn)
    due, card = NAMES[right[at][0]], right[at][1]
    if at == len(picks):
        detail = f"the game stopped {done}, but {due} should go on to pick {card}, which both hold"
        return Fault(PlayingMistake.STOPPED_EARLY, detail, turn=turn)
    if picks[at][0] != right[at][0]:
        detail = f"pick {at + 1} should be {due}'s, of {card}, but {NAMES[picks[at][0]]} picked {picks[at][1]}"
        return Fault(PlayingMistake.WRONG_PLAYER, detail, turn=turn)
    detail = f"at pick {at + 1}, {due} should pick {card}, not {picks[at][1]}"
    if game.rules is CardRules.LIST and picks in _picks_if_last_copies_went(game.hands):
        # Any mistake in choosing a card can give these picks by chance.
        surer = ((PlayingMistake.WRONG_CARD, None), (PlayingMistake.WRONG_COPY, None))
        why = "a match must remove the first copy of a card"
        return Fault(PlayingMistake.WRONG_COPY, f"{detail}; {why}", identity="guessed", turn=turn, gives_way_to=surer)
    return Fault(PlayingMistake.WRONG_CARD, detail, turn=turn)


def _picks_if_last_copies_went(deal: Deal) -> list[list[Pick]]:
    """The games in which a match takes the last copy from the other hand, or from both."""
    games = []
    for from_both in (False, True):
        hands, player, picks = [list(hand) for hand in deal], 0, []
        while card := next((each for each in hands[player] if each in hands[1 - player]), None):
            picks.append((player, card))
            for owner, hand in enumerate(hands):
                copies = [place for place, each in enumerate(hand) if each == card]
                del hand[copies[-1 if from_both or owner != player else 0]]
            player = 1 - player
        games.append(picks)
    return games


def _in_a_hand(game: CardGame, player: int, hand: list[Card]) -> Fault:
    name, right = NAMES[player], game.final_hand(player)
    last_turn = len(game.turn_ends) - 1
    turn_of = {pick.card: turn for turn, pick in reversed(list(enumerate(game.picks, 1)))}
    if extra := next(iter(Counter(hand) - Counter(right)), None):
        if extra in turn_of:
            return Fault(
                PlayingMistake.CARD_STAYED, f"{extra} was matched, but stayed in {name}'s hand", turn=turn_of[extra]
            )
        return Fault(PlayingMistake.STRAY_CARD, f"{name}'s hand has one {extra} too many", turn=last_turn)
    if missing := next(iter(Counter(right) - Counter(hand)), None):
        why = "; a match removes only the first copy" if missing in turn_of else ""
        return Fault(
            PlayingMistake.CUT_SHORT, f"{name}'s hand lacks {missing}{why}", turn=turn_of.get(missing, last_turn)
        )
    at = first_difference(right, hand)
    if game.rules is CardRules.LIST and hand[at] in turn_of and _keeps_the_order(hand, game.hands[player]):
        detail = f"a match must remove the first {hand[at]} from {name}'s hand, but a later one went"
        return Fault(PlayingMistake.WRONG_COPY, detail, turn=turn_of[hand[at]])
    return Fault(
        PlayingMistake.OUT_OF_ORDER,
        f"card {at + 1} of {name}'s hand should be {right[at]}, not {hand[at]}",
        turn=last_turn,
    )


def _keeps_the_order(hand: list[Card], dealt: Hand) -> bool:
    remaining = iter(dealt)
    return all(card in remaining for card in hand)
