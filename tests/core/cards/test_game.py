import gc
import re
import weakref
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core.cards.card import Card
from parlour_core.cards.cardlist import CardList
from parlour_core.cards.deals import deal_from_seed, deck
from parlour_core.cards.game import CardGame, CardRules, Deal
from parlour_core.cards.report import expected_output, game_report
from parlour_core.errors import InputError
from parlour_core.formats.html import to_html
from parlour_core.formats.text import to_text
from support import cli

cards = st.builds(Card, st.sampled_from("ch"), st.sampled_from(["a", "2", "0", "10"]))
hands = st.lists(cards, max_size=12).map(tuple)
distinct_hands = st.lists(st.sampled_from(deck(CardRules.SORTED)), unique=True, max_size=30).map(tuple)


def by_restarting(alice, bob):
    """The picks and the final hands, from Python's lists and searching from the head each turn."""
    both, picks = [list(alice), list(bob)], []
    while card := next((c for c in both[len(picks) % 2] if c in both[1 - len(picks) % 2]), None):
        picks.append(str(card))
        for hand in both:
            hand.remove(card)
    return picks, *both


@given(st.lists(st.tuples(st.booleans(), cards), max_size=60))
def test_the_list_behaves_as_pythons_own(steps):
    linked, plain = CardList(), []
    for inserting, card in steps:
        assert (card in linked) == (card in plain)
        if inserting:
            linked.insert(card)
            plain.append(card)
        elif card in plain:
            linked.remove(card)
            plain.remove(card)
        else:
            with pytest.raises(ValueError, match="not in the list"):
                linked.remove(card)
        assert (list(map(str, linked)), len(linked)) == (list(map(str, plain)), len(plain))


def test_a_removed_node_and_a_dropped_list_are_freed_without_the_collector():
    class Watched(Card):
        pass

    gc.disable()
    try:
        linked = CardList(Card("h", "3") for _ in range(200_000))
        watched = [Watched("s", value) for value in "234"]
        alive = weakref.WeakSet(watched)
        while watched:
            linked.insert(watched.pop())
        linked.remove(Card("s", "3"))
        assert len(alive) == 2
        del linked
        assert not alive
    finally:
        gc.enable()


@given(hands, hands)
def test_resuming_gives_the_picks_of_restarting_and_asks_nothing_twice(alice, bob):
    game = CardGame(Deal(alice, bob))
    assert ([str(pick.card) for pick in game.picks], game.final_hand(0), game.final_hand(1)) == by_restarting(
        alice, bob
    )
    assert max(Counter((each.asker, each.place) for each in game.questions).values(), default=1) == 1


@given(hands, hands)
def test_the_view_of_any_step_follows_from_the_questions_before_it(alice, bob):
    game = CardGame(Deal(alice, bob))
    held, unasked = ([list(range(len(hand))) for hand in (alice, bob)] for _ in range(2))
    for step, question in enumerate(game.questions, 1):
        assert question.place == unasked[question.asker].pop(0)
        if question.found is not None:
            held[question.asker].remove(question.place)
            held[1 - question.asker].remove(question.found)
            unasked[1 - question.asker].remove(question.found)
        for player, own in enumerate(held):
            assert game.left_off(player, step) == next(iter(unasked[player]), None)
            assert game.head_and_tail_places(player, step) == ((own[0], own[-1]) if own else (None, None))


@given(distinct_hands, distinct_hands)
def test_sorted_rules_take_the_common_cards_from_both_ends(alice, bob):
    values = ["a", *map(str, range(2, 11)), "j", "q", "k"]
    common = sorted(set(alice) & set(bob), key=lambda card: ("cdsh".index(card.suit), values.index(card.value)))
    picks = [common.pop(-(turn % 2)) for turn in range(len(common))]
    assert [pick.card for pick in CardGame(Deal(alice, bob), CardRules.SORTED).picks] == picks


def test_no_picks_and_an_empty_hand():
    assert expected_output(Deal((), (Card("h", "0"),)), CardRules.LIST) == "\nAlice's cards:\n\nBob's cards:\nh 0\n"


def test_a_pick_prints_the_pickers_ten():
    assert expected_output(Deal((Card("h", "0"),), (Card("h", "10"),)), CardRules.LIST).startswith(
        "Alice picked matching card h 0\n"
    )


def test_the_longest_hands_ask_for_each_card_at_most_once():
    half, shared = 100_000, (Card("h", "3"),) * 100_000
    game = CardGame(Deal((Card("c", "2"),) * half + shared, (Card("d", "2"),) * half + shared))
    assert (len(game.picks), len(game.questions)) == (half, 3 * half)


def test_a_seed_always_deals_the_same_and_sorted_hands_never_repeat():
    assert deal_from_seed(7) == deal_from_seed(7) != deal_from_seed(8)
    assert all(len(set(hand)) == 52 for hand in deal_from_seed(1, 52, CardRules.SORTED))
    with pytest.raises(InputError, match="from 0 to 52"):
        deal_from_seed(1, 53, CardRules.SORTED)


def test_the_courses_deals(outside_data):
    folders = sorted((outside_data / "cards").glob("*-*/"))
    assert Counter(folder.name.split("-")[0] for folder in folders) == {"list": 3, "sorted": 6}
    for folder in folders:
        run = cli("cards", folder / "alice.txt", folder / "bob.txt", "--rules", folder.name.split("-")[0])
        assert run.stdout == (folder / "expected.txt").read_bytes(), folder.name


def test_pages_show_the_starting_hands_and_text_does_not():
    report = game_report(CardGame(Deal((Card("h", "3"), Card("s", "2")), (Card("h", "3"),))))
    words = " ".join(re.sub("<[^>]*>", " ", to_html(report).partition("<body>")[2]).split())
    assert "Alice starts with: h 3, s 2 Bob starts with: h 3 The game, under the list rules: Alice picked" in words
    assert to_text(report) == "Alice picked matching card h 3\n\nAlice's cards:\ns 2\n\nBob's cards:\n"


def test_a_deal_replaces_hands_only_when_told_to(write):
    own = write("bob.txt", "h 3\n")
    refused = cli("deal", own.parent)
    assert (refused.returncode, b"--replace" in refused.stderr) == (2, True)
    assert ([*own.parent.iterdir()], own.read_text()) == ([own], "h 3\n")
    cli("deal", own.parent, "--replace", check=True)
    assert len(own.read_text().splitlines()) == 10
