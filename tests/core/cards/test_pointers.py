import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core.cards.card import Card
from parlour_core.cards.game import CardGame, CardRules, Deal
from parlour_core.cards.handfile import read_hand
from parlour_core.cards.pointers import Move, Walk

FEW = [Card("c", value) for value in "a2345"]
hands = st.lists(st.sampled_from(FEW), max_size=6).map(tuple)


def steps_of(game, turn):
    walk = Walk(game, turn)
    return [walk.step(number) for number in range(walk.steps)]


def game_of(alice, bob):
    return CardGame(Deal(read_hand(alice), read_hand(bob)))


def traced(alice, bob):
    """What a plain program does: each move, the card asked for, whose list it is in, and where `current` is."""
    lists, left_off, asker = [list(alice), list(bob)], [0, 0], 0
    while left_off[asker] < len(lists[asker]):
        other, card = 1 - asker, lists[asker][left_off[asker]]
        yield Move.ASK, card, None, None, [[*each] for each in lists]
        current = 0
        while current < len(lists[other]) and lists[other][current] != card:
            yield Move.COMPARE, card, other, current, [[*each] for each in lists]
            current += 1
        if current == len(lists[other]):
            yield Move.RUN_OUT, card, other, current, [[*each] for each in lists]
            left_off[asker] += 1
            continue
        for holder in (other, asker):
            current = lists[holder].index(card)
            yield Move.MATCH, card, holder, current, [[*each] for each in lists]
            del lists[holder][current]
            yield Move.UNLINK, card, holder, current, [[*each] for each in lists]
            yield Move.DELETE, card, holder, current, [[*each] for each in lists]
        asker = other


def seen(step):
    holder = next((player for player, chain in enumerate(step.chains) if chain.current is not None), None)
    linked = [[card for node, card in enumerate(chain.cards) if node != chain.bypassed] for chain in step.chains]
    return step.move, step.card, holder, None if holder is None else step.chains[holder].current, linked


@given(hands, hands, st.sampled_from(CardRules))
def test_the_steps_are_those_of_a_plain_program(alice, bob, rules):
    if rules is CardRules.SORTED:
        alice, bob = tuple(sorted(set(alice))), tuple(sorted(set(bob), reverse=True))
    game = CardGame(Deal(alice, bob), rules)
    steps = [step for turn in range(1, len(game.turn_ends)) for step in steps_of(game, turn)]
    assert list(map(seen, steps)) == list(traced(alice, bob))
    assert ["game is over" in step.words for step in steps] == [step is steps[-1] for step in steps]


@given(hands, hands)
def test_a_question_is_answered_by_its_last_step(alice, bob):
    game = CardGame(Deal(alice, bob))
    for turn in range(1, len(game.turn_ends)):
        walk, steps = Walk(game, turn), steps_of(game, turn)
        ends = [number - 1 for number, step in enumerate(steps) if number and step.move is Move.ASK] + [len(steps) - 1]
        for question, end in enumerate(ends, game.turn_ends[turn - 1] + 1):
            assert walk.last_step_of_question(question) == end
            assert (walk.questions_answered(end - 1), walk.questions_answered(end)) == (question - 1, question)


@pytest.mark.parametrize(
    ("bob", "title", "statement", "words"),
    [
        ("h 2 c a h 3", "a node from the middle", "previous->next", "two of hearts moves past it, to the three of"),
        ("c a h 3", "the head", "head", "head itself moves on, to the three of hearts"),
        ("h 2 c a", "the tail", "previous->next", "two of hearts becomes null"),
        ("c a", "the only node", "head", "The list is empty"),
    ],
)
def test_each_kind_of_removal_has_its_own_words(bob, title, statement, words):
    step = next(step for step in steps_of(game_of("c a", bob), 1) if step.move is Move.UNLINK)
    assert (step.title, step.statement) == (f"Removing {title} of Bob's list", f"{statement} = current->next;")
    assert words in step.words


def test_a_turn_of_a_hundred_million_steps_stores_none():
    walk = Walk(CardGame(Deal((FEW[0],) * 10_000, (FEW[1],) * 10_000)), 1)
    assert walk.steps == 10_000 * 10_002
    alice, bob = walk.step(9_000 * 10_002 + 78).chains
    assert (alice.asked, bob.current) == (9_000, 77)
