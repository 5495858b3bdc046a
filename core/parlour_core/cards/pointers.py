"""One turn as a student's own code plays it: two pointers walk a singly linked list, and take a node out."""

from enum import Enum, auto
from typing import NamedTuple

from parlour_core.cards.card import Card
from parlour_core.cards.game import NAMES, CardGame


class Code(Enum):
    """The function that the steps follow, in the pieces that they light up."""

    HEADING = "bool CardList::remove(Card card) {"
    START = "  Node* previous = nullptr;\n  Node* current = head;"
    COMPARE = "  while (current != nullptr &&\n         current->card != card) {"
    ADVANCE = "    previous = current;\n    current = current->next;"
    END_OF_LOOP = "  }"
    GIVE_UP = "  if (current == nullptr)\n    return false;"
    MOVE_HEAD = "  if (previous == nullptr)\n    head = current->next;"
    MOVE_LINK = "  else\n    previous->next = current->next;"
    DELETE = "  delete current;"
    END = "  return true;\n}"


class Move(Enum):
    ASK = auto()
    COMPARE = auto()
    MATCH = auto()
    RUN_OUT = auto()
    UNLINK = auto()
    DELETE = auto()


class Removal(Enum):
    MIDDLE = "Removing a node from the middle"
    HEAD = "Removing the head"
    TAIL = "Removing the tail"
    ONLY = "Removing the only node"


class Chain(NamedTuple):
    """A hand at one step. Its nodes count from 0 as they were when the turn began, so that none moves during it."""

    cards: list[Card]
    current: int | None = None
    """Where `current` points, with `previous` just before. One past the tail is null; None is not in this hand."""
    asked: int | None = None
    bypassed: int | None = None
    """The node that a link has been moved past."""
    deleted: bool = False


class Scene(NamedTuple):
    """What one step shows. Before the first there is no move, and no card asked for."""

    move: Move | None
    card: Card | None
    chains: tuple[Chain, Chain]
    title: str
    words: str
    statement: str
    code: tuple[Code, ...]


_TAKING_OUT = (Move.MATCH, Move.UNLINK, Move.DELETE)


def opening_scene(game: CardGame) -> Scene:
    alice, bob = (Chain(list(hand)) for hand in game.hands)
    words = "head points to the first node, each node to the next, and the last to null."
    if not game.questions:
        words = f"{NAMES[0]} has no card to ask for, so the game is over."
    return Scene(None, None, (alice, bob), "Each hand is a linked list", words, "", ())


class Walk:
    """The steps of a turn, counting turns from 1.

    Two long hands make billions of steps. Every question asked in vain takes the same number, though, so any step
    can be worked out from its own number, and none is stored.
    """

    def __init__(self, game: CardGame, turn: int) -> None:
        self.turn = turn
        self._before, self._after = game.turn_ends[turn - 1 : turn + 1]
        first, last = game.questions[self._before], game.questions[self._after - 1]
        self._asker, self._ends_game = first.asker, self._after == len(game.questions)
        self._own = game.cards_held_at_step(self._asker, self._before)
        self._other = game.cards_held_at_step(1 - self._asker, self._before)
        self._first_asked = game.count_held_before_place(self._asker, first.place, self._before)
        self._found = (
            None if last.found is None else game.count_held_before_place(1 - self._asker, last.found, self._before)
        )
        self._in_vain = self._after - self._before - (0 if self._found is None else 1)
        self._steps_in_vain = len(self._other) + 2  # asking, comparing each node, and reaching null
        self.steps = self._in_vain * self._steps_in_vain
        if self._found is not None:
            self.steps += 1 + self._found + 2 * len(_TAKING_OUT)

    def questions_answered(self, number: int) -> int:
        """How many of the game's questions are over once a step has been taken."""
        if number == self.steps - 1:
            return self._after
        return self._before + min((number + 1) // self._steps_in_vain, self._in_vain)

    def last_step_of_question(self, question: int) -> int:
        """The last step of one of this turn's questions, which count from 1 through the game."""
        return self.steps - 1 if question == self._after else (question - self._before) * self._steps_in_vain - 1

    def step(self, number: int) -> Scene:
        question = min(number // self._steps_in_vain, self._in_vain)
        within = number - question * self._steps_in_vain
        asked = self._first_asked + question
        own, other = Chain(self._own, asked=asked), Chain(self._other)
        found = self._found if question == self._in_vain else None
        if within == 0:
            step = self._search_scene(Move.ASK, own, other)
        elif found is None or within <= found:
            move = Move.RUN_OUT if within > len(self._other) else Move.COMPARE
            step = self._search_scene(move, own, other._replace(current=within - 1))
        else:
            hands_done, stage = divmod(within - 1 - found, len(_TAKING_OUT))
            move = _TAKING_OUT[stage]
            if hands_done:
                other = other._replace(bypassed=found, deleted=True)
                step = self._removal_scene(move, self._asker, self._own, asked, other)
            else:
                step = self._removal_scene(move, 1 - self._asker, self._other, found, own)
        if self._ends_game and number == self.steps - 1:
            how = "The node is freed" if step.move is Move.DELETE else "The list has ended"
            return step._replace(words=f"{how}. The hands have no card in common now, so the game is over.")
        return step

    def _search_scene(self, move: Move, own: Chain, other: Chain) -> Scene:
        card, asker, holder = own.cards[own.asked or 0], NAMES[self._asker], NAMES[1 - self._asker]
        chains = (other, own) if self._asker else (own, other)
        title = f"{asker} asks for the {card.name}"
        if other.current is None:
            words = f"The search for it starts at the head of {holder}'s list."
            return Scene(move, card, chains, title, words, f"{holder.lower()}.remove(card)", (Code.HEADING,))
        moved, statement, code = _describe_pointer_move(other.current)
        if move is Move.RUN_OUT:
            words = f"current is null: the list has ended, so {holder} does not have it."
            return Scene(move, card, chains, title, words, "return false;", (code, Code.COMPARE, Code.GIVE_UP))
        words = f"{moved} The {other.cards[other.current].name} is not the card."
        return Scene(move, card, chains, title, words, statement, (code, Code.COMPARE))

    def _removal_scene(self, move: Move, holder: int, cards: list[Card], node: int, opposite: Chain) -> Scene:
        card, name, removal = cards[node], NAMES[holder], _kind_of_removal(node, len(cards))
        chain = Chain(cards, node, bypassed=None if move is Move.MATCH else node, deleted=move is Move.DELETE)
        chains = (opposite, chain) if holder else (chain, opposite)
        if move is Move.MATCH and holder == self._asker:
            words = f"{name} throws it away too. The same walk stops at it in {name}'s own list."
            title = f"{name} finds the {card.name}"
            return Scene(move, card, chains, title, words, f"{name.lower()}.remove(card)", (Code.HEADING, Code.COMPARE))
        if move is Move.MATCH:
            moved, _, code = _describe_pointer_move(node)
            words = f"{moved} This is the card, so the loop stops."
            title = f"{name} has the {card.name}"
            return Scene(move, card, chains, title, words, "current->card == card", (code, Code.COMPARE))
        title = f"{removal.value} of {name}'s list"
        if move is Move.DELETE:
            words = f"Nothing links to the {card.name} now, so its node can be freed."
            return Scene(move, card, chains, title, words, "delete current;", (Code.DELETE,))
        code = Code.MOVE_LINK if node else Code.MOVE_HEAD
        statement = code.value.splitlines()[-1].strip()
        return Scene(move, card, chains, title, _describe_unlinking(removal, cards, node), statement, (code,))


def _describe_pointer_move(node: int) -> tuple[str, str, Code]:
    """How the pointers came to a node: in words, as a statement, and as a piece of the function."""
    if node == 0:
        return "current starts at the head.", "previous = nullptr; current = head;", Code.START
    return "Both pointers move on.", "previous = current; current = current->next;", Code.ADVANCE


def _kind_of_removal(node: int, nodes: int) -> Removal:
    if nodes == 1:
        return Removal.ONLY
    if node == 0:
        return Removal.HEAD
    return Removal.TAIL if node == nodes - 1 else Removal.MIDDLE


def _describe_unlinking(removal: Removal, cards: list[Card], node: int) -> str:
    match removal:
        case Removal.ONLY:
            return "No node comes before it or after it, so head becomes null. The list is empty."
        case Removal.HEAD:
            return f"No node comes before it, so head itself moves on, to the {cards[node + 1].name}."
        case Removal.TAIL:
            return f"The link from the {cards[node - 1].name} becomes null, so it is the new tail."
        case Removal.MIDDLE:
            return f"The link from the {cards[node - 1].name} moves past it, to the {cards[node + 1].name}."
