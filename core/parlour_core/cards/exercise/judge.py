"""A printed game's mistakes, named in the game's words."""

from collections import Counter
from dataclasses import replace
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from parlour_core.cards.card import Card, Hand
from parlour_core.cards.exercise.reading import (
    Pick,
    PrintedGame,
    first_unreadable_pick_line,
    possible_readings_of_output,
)
from parlour_core.cards.game import NAMES, CardGame, CardRules, Deal
from parlour_core.cards.report import expected_output
from parlour_core.checking.difference import first_difference, layout_faults
from parlour_core.checking.exercise import Judgement, unreadable_output_fault
from parlour_core.checking.faults import Fault
from parlour_core.text import counted, quoted

_LOOKED_FOR = 'lines such as "Alice picked matching card h 3", "Alice\'s cards:" and "h 3"'
_HALF = Fraction(1, 2)
"""What it costs to play the right game, and then to leave out or misprint the picks or the hands."""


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
    NO_PICKS = "Picks not printed"
    GARBLED = "Garbled card"
    READ_TWICE = "Last card read twice"
    NO_HAND = "Hand not printed"


def right_output(deal: Deal, rules: CardRules) -> str:
    # Cards that are equal may still write ten in two ways.
    return _cached_right_output(deal, rules, tuple(card.value for hand in deal for card in hand))


@lru_cache(maxsize=1024)
def _cached_right_output(deal: Deal, rules: CardRules, _spelling: tuple[str, ...]) -> str:
    return expected_output(deal, rules)


def judge(deal: Deal, rules: CardRules, output: str) -> Judgement:
    if output == right_output(deal, rules):
        return Judgement([])
    game = CardGame(deal, rules)
    printed = _read_printed_game(game, output)
    mistakes = _playing_mistakes(game, printed, output)
    if printed.is_empty:
        return Judgement(mistakes, got_somewhere=False)
    if any(fault.cause is PlayingMistake.GARBLED for fault in mistakes):
        return Judgement(mistakes)
    # The layout of a wrong game is held against that of the game which it tells.
    of_layout = layout_faults(str(printed) if mistakes else right_output(deal, rules), output, printed.extra_lines)
    return Judgement([*mistakes, *of_layout], got_somewhere=_made_a_pick_if_one_was_due(game, printed))


def judge_by_model(deal: Deal, rules: CardRules, output: str, model: str) -> Judgement | None:
    game = CardGame(deal, rules)
    if _playing_mistakes(game, _read_printed_game(game, model), model):
        return None
    printed = _read_printed_game(game, output)
    faults = _playing_mistakes(game, printed, output) or layout_faults(model, output)
    return Judgement(faults, got_somewhere=_made_a_pick_if_one_was_due(game, printed))


def _right_picks(game: CardGame) -> list[Pick]:
    return [(pick.asker, pick.card) for pick in game.picks]


def _has_right_hands(game: CardGame, printed: PrintedGame) -> bool:
    return all((hand or []) == game.final_hand(player) for player, hand in enumerate(printed.hands))


def _read_printed_game(game: CardGame, output: str) -> PrintedGame:
    """The right game if the output can be read as that, and otherwise the likeliest."""
    games = list(possible_readings_of_output(output))
    return next((each for each in games if each.picks == _right_picks(game) and _has_right_hands(game, each)), games[0])


def _made_a_pick_if_one_was_due(game: CardGame, printed: PrintedGame) -> bool:
    """Whether it made a pick where one was due, even one that it did not print."""
    return not printed.is_empty and bool(
        printed.picks or not game.picks or _played_without_printing_picks(game, printed)
    )


def _played_without_printing_picks(game: CardGame, printed: PrintedGame) -> bool:
    """Whether the hands show the right game, though no pick is printed. Two empty hands show nothing."""
    return bool(game.picks) and not printed.picks and any(printed.hands) and _has_right_hands(game, printed)


def _playing_mistakes(game: CardGame, printed: PrintedGame, output: str) -> list[Fault]:
    mistakes = _first_mistakes(game, printed, output)
    if mistakes and _fits_last_cards_read_twice(game, printed):
        detail = "the game would be right if each file had its last card twice"
        why = "does the loop test eof() before it reads?"
        return [Fault(PlayingMistake.READ_TWICE, f"{detail}; {why}", suspect=r"\b(?:f?eof|good)\s*\(", cost=_HALF)]
    # Reading past the end of an empty file gives cards of any kind, and so mistakes of any kind.
    return [replace(each, gives_way_to=(*each.gives_way_to, (PlayingMistake.READ_TWICE, None))) for each in mistakes]


def _fits_last_cards_read_twice(game: CardGame, printed: PrintedGame) -> bool:
    if game.rules is not CardRules.LIST or not all(game.hands):
        return False
    longer = CardGame(Deal(*((*hand, hand[-1]) for hand in game.hands)), game.rules)
    return printed.picks == _right_picks(longer) and None not in printed.hands and _has_right_hands(longer, printed)


def _first_mistakes(game: CardGame, printed: PrintedGame, output: str) -> list[Fault]:
    if printed.extra_lines and (line := first_unreadable_pick_line(output)) is not None:
        cost = _HALF if _has_right_hands(game, printed) else Fraction(1)
        return [Fault(PlayingMistake.GARBLED, f"the pick {quoted(line)} names no card", turn=1, cost=cost)]
    if printed.is_empty:
        return [
            unreadable_output_fault(f"no pick and no hand in output that starts {quoted(output.strip())}", _LOOKED_FOR)
        ]
    if _played_without_printing_picks(game, printed):
        detail = "the hands are right, but no line says who picked which card"
        return [Fault(PlayingMistake.NO_PICKS, detail, turn=1, cost=_HALF)]
    if printed.picks != _right_picks(game):
        return [_fault_in_picks(game, _right_picks(game), printed.picks)]
    hands = enumerate(printed.hands)
    return [_fault_in_hand(game, player, hand) for player, hand in hands if (hand or []) != game.final_hand(player)]


def _fault_in_picks(game: CardGame, right: list[Pick], picks: list[Pick]) -> Fault:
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
        return Fault(PlayingMistake.STOPPED_EARLY, detail, turn=turn, gives_way_to=((PlayingMistake.NO_PICKS, None),))
    if picks[at][0] != right[at][0]:
        detail = f"pick {at + 1} should be {due}'s, of {card}, but {NAMES[picks[at][0]]} picked {picks[at][1]}"
        return Fault(PlayingMistake.WRONG_PLAYER, detail, turn=turn)
    detail = f"at pick {at + 1}, {due} should pick {card}, not {picks[at][1]}"
    if game.rules is CardRules.LIST and picks in _picks_if_last_copy_removed(game.hands):
        # Any mistake in choosing a card can give these picks by chance.
        surer = ((PlayingMistake.WRONG_CARD, None), (PlayingMistake.WRONG_COPY, None))
        why = "a match must remove the first copy of a card"
        return Fault(PlayingMistake.WRONG_COPY, f"{detail}; {why}", identity="guessed", turn=turn, gives_way_to=surer)
    return Fault(PlayingMistake.WRONG_CARD, detail, turn=turn)


def _picks_if_last_copy_removed(deal: Deal) -> list[list[Pick]]:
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


def _fault_in_hand(game: CardGame, player: int, hand: list[Card] | None) -> Fault:
    name, right = NAMES[player], game.final_hand(player)
    last_turn = len(game.turn_ends) - 1
    if hand is None:
        detail = f'there is no line "{name}\'s cards:" with the cards that are left'
        return Fault(PlayingMistake.NO_HAND, detail, turn=last_turn, cost=_HALF)
    turn_of = {pick.card: turn for turn, pick in reversed(list(enumerate(game.picks, 1)))}
    if extra := next(iter(Counter(hand) - Counter(right)), None):
        if extra in turn_of:
            return Fault(
                PlayingMistake.CARD_STAYED, f"{extra} was matched, but stayed in {name}'s hand", turn=turn_of[extra]
            )
        return Fault(PlayingMistake.STRAY_CARD, f"{name}'s hand has one {extra} too many", turn=last_turn, cost=_HALF)
    if missing := next(iter(Counter(right) - Counter(hand)), None):
        why = "; a match removes only the first copy" if missing in turn_of else ""
        turn = turn_of.get(missing, last_turn)
        return Fault(PlayingMistake.CUT_SHORT, f"{name}'s hand lacks {missing}{why}", turn=turn, cost=_HALF)
    at = first_difference(right, hand)
    if game.rules is CardRules.LIST and hand[at] in turn_of and _is_in_dealt_order(hand, game.hands[player]):
        detail = f"a match must remove the first {hand[at]} from {name}'s hand, but a later one went"
        return Fault(PlayingMistake.WRONG_COPY, detail, turn=turn_of[hand[at]])
    return Fault(
        PlayingMistake.OUT_OF_ORDER,
        f"card {at + 1} of {name}'s hand should be {right[at]}, not {hand[at]}",
        turn=last_turn,
        cost=_HALF,
    )


def _is_in_dealt_order(hand: list[Card], dealt: Hand) -> bool:
    remaining = iter(dealt)
    return all(card in remaining for card in hand)
