"""The card exercise's cases and causes, with no program run."""

import re
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core.cards.exercise import CardsExercise
from parlour_core.cards.game import CardRules, Deal
from parlour_core.cards.handfile import read_hand
from parlour_core.checking.exercise import Printed
from parlour_core.checking.faults import LAYOUT, RESULTS
from parlour_core.errors import InputError
from support import example
from support.programs import deal_of, write_files

DEAL = Deal(read_hand(example("alice.txt")), read_hand(example("bob.txt")))
RIGHT = example("cards.out")


def faults(output, deal=DEAL):
    return CardsExercise().judge(deal, Printed(output)).faults


def test_the_example_is_right():
    assert faults(RIGHT) == []


@pytest.mark.parametrize(
    ("old", "new", "cause", "words", "turn"),
    [
        ("Alice picked matching card h 9\n", "", "Stopped early", "Alice should go on to pick h 9", 3),
        ("h 9\n", "h 9\nBob picked matching card c 2\n", "Went on too long", "Bob picked c 2", 4),
        ("Bob picked", "Alice picked", "Wrong player", "pick 2 should be Bob's", 2),
        ("card s a", "card h 9", "Wrong card picked", "should pick s a, not h 9", 2),
        ("c 2\n", "c 2\ns a\n", "Matched card stayed", "s a was matched, but stayed in Bob's hand", 2),
        ("h 3\ns 2\n", "s 2\nh 3\n", "Hand out of order", "should be h 3, not s 2", 4),
        ("d j\n", "", "Hand cut short", "Bob's hand lacks d j", 4),
        ("d j\n", "d j\nd j\n", "Stray card", "one d j too many", 4),
    ],
)
def test_mistakes_in_the_game_are_named(old, new, cause, words, turn):
    (fault,) = faults(RIGHT.replace(old, new))
    assert (fault.cause, fault.groups, fault.turn) == (cause, RESULTS, turn)
    assert words in fault.detail


def test_a_game_that_stops_early_is_not_blamed_for_the_cards_left():
    (fault,) = faults("\nAlice's cards:\nc a\n\nBob's cards:\nc a\n", deal_of("c a", "c a"))
    assert fault.cause == "Stopped early"


def test_the_wrong_copy_is_named_in_the_hand_and_in_a_later_pick():
    output = "Alice picked matching card c a\n\nAlice's cards:\n\nBob's cards:\nc a\nd 7\n"
    assert [fault.cause for fault in faults(output, deal_of("c a", "c a, d 7, c a"))] == ["Wrong copy removed"]
    picks = "Alice picked matching card c a\nBob picked matching card c a\nAlice picked matching card d 7\n"
    deal = deal_of("c a, d 7, c a", "c a, d 7, c a")
    assert [fault.cause for fault in faults(f"{picks}\nAlice's cards:\n\nBob's cards:\n", deal)] == [
        "Wrong copy removed"
    ]


@pytest.mark.parametrize(
    ("output", "said"),
    [
        (RIGHT.replace("\n\nBob", "\n\n\nBob"), "Extra blank line: the blank line 10 should not be there"),
        (RIGHT + "\n", "Extra blank line: the blank line 13 should not be there"),
        ("\n" + RIGHT, "Extra blank line: the blank line 1 should not be there"),
        (RIGHT.replace("\n\nBob", "\nBob"), "Missing blank line: a blank line should come before line 9"),
        (RIGHT.replace("\n", " \n"), "Trailing space: line 1 has white space at its end"),
        (RIGHT[:-1], "Line ends: the last line has no line end"),
        (RIGHT.replace("\n", "\r\n"), "Line ends: line 1 has a carriage return; lines must end in a line feed alone"),
        (RIGHT.replace("h 3\ns 2\n", "h 3 s 2 "), 'Line ends: line 6 should be just "h 3"'),
        (RIGHT.replace("h 3", "h3"), "Spacing: line 6 has the right words, but other spaces"),
        (RIGHT.replace("Bob's cards", "Bob's Cards"), 'Spelling: line 10 should be written "Bob\'s cards:"'),
        (RIGHT.replace("Bob's cards:", "Bobs hand"), 'Spelling: line 10 should be written "Bob\'s cards:"'),
        (RIGHT.replace("Bob's cards:", "Bob's cards"), 'Spelling: line 10 should be written "Bob\'s cards:"'),
        (RIGHT.replace("picked", "picked a"), 'Spelling: line 1 should be written "Alice picked matching card c 3"'),
        (
            RIGHT.replace("card c 3", "card: c 3."),
            'Spelling: line 1 should be written "Alice picked matching card c 3"',
        ),
    ],
)
def test_layout_faults_cost_only_layout(output, said):
    assert [(str(fault), fault.groups) for fault in faults(output)] == [(said, LAYOUT)]


def test_a_layout_fault_and_a_mistake_are_both_told():
    output = RIGHT.replace("d j\n", "").replace(":\n", ": \n")
    assert [fault.cause for fault in faults(output)] == ["Hand cut short", "Trailing space"]


HANDS = "Alice's cards:\nh 3\ns 2\nc a\n\nBob's cards:\nc 2\nd j\n"
IN_OTHER_WORDS = [
    "Welcome to the card game, Alice and Bob!\n" + RIGHT + "Press any key to continue . . .",
    "Alice's hand is as follows:\nc 3\nh 9\nBob's hand:\ns a\n" + RIGHT + "Alice wins!\n",
    "h 3\ns 2\nc 3\n" + RIGHT,
    RIGHT.replace("picked matching card", "found a match:").replace("cards:", "hand"),
    RIGHT.replace("Bob picked matching card", "Bob takes").replace("'s cards", "'s crads"),
    RIGHT.replace("picked matching card", "->").replace("'s cards", ""),
    RIGHT.replace("Bob picked", "Bob's turn\nBob asks for c 2\nAlice doesn't have c 2\nBob picked"),
    RIGHT.replace("s a\n", "s a\nAlice removed s a\nBob removed s a\n"),
    RIGHT.replace("\nAlice's cards", "Bob has no more cards that match\nAlice's cards") + "deleting c 2\n",
    RIGHT.replace(HANDS, "Cards left for Bob: c 2, d j\nCards left for Alice: [h 3] [s 2] [c a]\n"),
    RIGHT.replace(HANDS, "Alice:\n1 h 3\n2 s 2\n3 c a\nBob:\n1. C2\n2. DJ\n"),
    RIGHT.replace("s a", "Ace of Spades").replace("h 3", "3 h").replace("d j", "JD"),
    RIGHT.replace("picked matching card", "searched the other hand and found"),
    RIGHT.replace("Alice", "Player 1").replace("Bob", "Player 2"),
    RIGHT.replace("Alice", "\x1b[1mAlice\x1b[0m"),
]


@pytest.mark.parametrize("output", IN_OTHER_WORDS)
def test_the_right_game_in_other_words_costs_only_layout(output):
    judged = CardsExercise().judge(DEAL, Printed(output))
    assert {fault.groups for fault in judged.faults} == {LAYOUT}
    assert judged.got_somewhere


@pytest.mark.parametrize("output", IN_OTHER_WORDS)
@pytest.mark.parametrize(("old", "new"), [("h 9\n", "h 8\n"), ("s 2", "s 4")])
def test_a_wrong_game_in_other_words_is_still_wrong(output, old, new):
    assert RESULTS in {fault.groups for fault in faults(output.replace(old, new))}


def test_an_extra_line_is_quoted_and_is_the_only_fault():
    assert [*map(str, faults("Welcome!\n" + RIGHT))] == ['Extra line: line 1, "Welcome!", should not be there']


@pytest.mark.parametrize(
    ("output", "cause", "cost", "got_somewhere"),
    [
        (RIGHT.partition("\nBob's")[0], "Hand not printed", 0.5, True),
        ("\n" + HANDS, "Picks not printed", 0.5, True),
        (f"\nAlice's cards:\n{example('alice.txt')}\nBob's cards:\n{example('bob.txt')}", "Stopped early", 1, False),
        ("Hello, world\n", "Unreadable output", 1, False),
    ],
)
def test_what_is_left_out(output, cause, cost, got_somewhere):
    judged = CardsExercise().judge(DEAL, Printed(output))
    assert [(fault.cause, fault.cost, fault.groups) for fault in judged.faults] == [(cause, cost, RESULTS)]
    assert judged.got_somewhere == got_somewhere


def test_a_model_solution_sets_the_wording():
    model = "Welcome!\n" + RIGHT.replace("picked matching card", "matched")

    def groups(output, model=model):
        return {fault.groups for fault in CardsExercise().judge_by_model(DEAL, Printed(output), model).faults}

    assert [groups(model), groups(RIGHT), groups(model.replace("d j", "d k"))] == [set(), {LAYOUT}, {RESULTS}]
    assert CardsExercise().judge_by_model(DEAL, Printed(RIGHT), RIGHT.replace("Bob picked", "Alice picked")) is None


@given(st.integers(0, len(RIGHT) - 1), st.integers(0, 3), st.text(" \n\r\tahcd0139'A:é", max_size=3))
def test_any_other_bytes_are_a_fault(at, dropped, added):
    output = RIGHT[:at] + added + RIGHT[at + dropped :]
    assert bool(faults(output)) == (output != RIGHT)


def test_the_diff_shows_white_space():
    comparison = CardsExercise().compare(DEAL, Printed(RIGHT.replace("Bob's cards:", "Bob's cards: ")))
    assert [line for line in comparison.lines if line[0] != " "] == ["- Bob's·cards:↵", "+ Bob's·cards:·↵"]


@pytest.mark.parametrize("rules", CardRules)
def test_the_trial_deals(rules):
    deals = CardsExercise(rules).cases(300)
    assert len(deals) == 300
    assert deals == CardsExercise(rules).cases(300)
    has_empty_hand = [not all(deal) for deal in deals]
    assert has_empty_hand == sorted(has_empty_hand)
    three = {card for deal in deals[:9] for hand in deal for card in hand}
    hands = [hand for size in range(3) for hand in product(three, repeat=size)]
    hands = [hand for hand in hands if rules is CardRules.LIST or len(set(hand)) == len(hand)]
    assert len(three) == 3
    assert set(product(hands, repeat=2)) <= set(deals)
    tens = {card.value for deal in deals for hand in deal for card in hand if card.face == "10"}
    assert tens == {"0" if rules is CardRules.LIST else "10"}


def test_a_markers_own_deals(tmp_path):
    write_files(tmp_path, {"one/alice.txt": "h 3", "one/bob.txt": "3♥ sa", "two/alice.txt": "", "two/bob.txt": "c 2"})
    assert CardsExercise().read_cases(tmp_path) == [deal_of("h 3", "h 3, s a"), deal_of("", "c 2")]
    with pytest.raises(InputError, match="no deal here"):
        CardsExercise().read_cases(tmp_path / "one" / "bob.txt")


def test_other_peoples_games_pass(outside_data):
    for folder in (outside_data / "cards").iterdir():
        exercise = CardsExercise(folder.name.partition("-")[0])
        (deal,) = exercise.read_cases(folder)
        assert exercise.judge(deal, Printed((folder / "expected.txt").read_text())).faults == []


def test_a_pick_with_no_card_is_garbled_and_is_no_fault_of_layout():
    judged = CardsExercise().judge(DEAL, Printed(re.sub("card . .", "card \ufffd \ufffd", RIGHT)))
    assert [(fault.cause, fault.cost) for fault in judged.faults] == [("Garbled card", 0.5)]
    assert judged.got_somewhere


def test_a_last_card_that_is_read_twice_is_named():
    output = "Alice picked matching card c a\n\nAlice's cards:\nh 3\nh 3\n\nBob's cards:\nc a\n"
    assert [fault.cause for fault in faults(output, deal_of("c a, h 3", "c a"))] == ["Last card read twice"]
