from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core.cards.deals import deck
from parlour_core.cards.game import CardRules
from parlour_core.cards.handfile import alices_file_first, read_hand, write_hand
from parlour_core.errors import InputError


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        *((text, "h 3") for text in ("H 3", "h3", "3h", "3 h", "♥3", "3♡", "♥️ 3", "3 of hearts")),
        *((text, "s a") for text in ("ace of spades", "Spades Ace", "AS", "sa")),
        ("h 0, h 10; hT\t10♥", "h 0,h 10,h 10,h 10"),
        ("h 3 s 2 c a\n\n\nd k", "h 3,s 2,c a,d k"),
        ("", ""),
    ],
)
def test_spellings(text, cards):
    assert ",".join(map(str, read_hand(text))) == cards


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("h 3\nс 4", 2, 1, "cyrillic small letter es"),
        ("h 3 joker", 1, 5, '"joker" is not'),
        ("h\n3", 1, 1, "has no value"),
        ("h 3 4", 1, 5, "has no suit"),
        ("h 1", 1, 3, "ten and others for the ace"),
        ("h 11", 1, 3, '"11" is not'),
    ],
)
def test_refusals(text, line, column, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read_hand(text)
    assert (caught.value.line, caught.value.column) == (line, column)


def test_sorted_rules_refuse_a_repeat_however_it_is_written():
    with pytest.raises(InputError, match="already on line 1"):
        read_hand("h 0\nh 10", CardRules.SORTED)


@given(st.lists(st.sampled_from(deck(CardRules.LIST) + deck(CardRules.SORTED))))
def test_a_saved_hand_reads_back_as_written(hand):
    assert list(map(str, read_hand(write_hand(hand)))) == list(map(str, hand))


@pytest.mark.parametrize("names", [("z_alice.txt", "a.txt"), ("z.txt", "Bob.txt"), ("1.txt", "2.txt")])
def test_names_decide_whose_hand_is_whose(names):
    paths = list(map(Path, names))
    assert alices_file_first(paths) == alices_file_first(paths[::-1]) == paths
