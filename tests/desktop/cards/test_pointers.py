import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core.cards.card import Card
from parlour_core.cards.pointers import Chain
from parlour_desktop.cards.chain import FEWEST_SLOTS, Hidden, nodes_in_view
from parlour_desktop.cards.model import Look


@pytest.fixture
def tab(user):
    user.click_tab(user.window.tab_bar, "Cards")
    user.click_tab(user.window.tab.views, "Pointers")
    return user.window.tab


def said(user):
    return user.find("Both hands as linked lists").accessibleDescription()


def test_the_samples_first_turn_removes_a_middle_node_and_then_a_head(user, tab):
    tab.transport.slider.setFocus()
    user.click("Next step", times=5)
    assert said(user).startswith("Removing a node from the middle of Bob's list. The link from the queen of diamonds")
    assert user.find("The code").accessibleDescription() == "else previous->next = current->next;"
    user.press("Right", "Space", "PgDown")
    assert said(user).startswith("Removing the head of Alice's list.")
    assert (tab.transport.turn, tab.log.model().rowCount()) == (0, 0)
    user.press("Right")
    assert (tab.transport.turn, tab.log.model().rowCount()) == (1, 1)


def test_stepping_back_retraces_every_step(user, tab):
    forwards = []
    for _ in range(25):
        forwards.append((said(user), tab.transport.turn, tab.step, tab.log.model().rowCount()))
        user.press("Right")
    for expected in reversed(forwards):
        user.press("Left")
        assert (said(user), tab.transport.turn, tab.step, tab.log.model().rowCount()) == expected
    assert not user.button("Back a step").isEnabled()


def test_the_larger_steps_and_the_table_keep_their_place(user, tab):
    user.click("Next turn")
    user.click("Next card")
    assert "so Alice does not have it" in said(user)
    user.press("Ctrl+T")
    assert (tab.table.middle.isVisible(), tab.table.middle.question) == (True, "Bob asks for the two of clubs.")
    user.press("Ctrl+T", "Right")
    assert said(user).startswith("Bob asks for the queen of diamonds.")
    user.press("Ctrl+End")
    assert ("the game is over" in said(user), user.button("Next step").isEnabled()) == (True, False)


def test_each_kind_of_removal_looks_different(user, tab, write):
    pictures = set()
    for bob, steps in (("h 2 c a h 3", 4), ("c a h 2 h 3", 3), ("h 2 h 3 c a", 5), ("c a", 3)):
        user.open(write("alice.txt", "c a"), write("bob.txt", bob))
        user.click("Next step", times=steps)
        assert said(user).startswith("Removing")
        image = tab.pointers.diagram.grab().toImage()
        above_the_words = image.copy(0, 0, image.width(), image.height() * 3 // 4)
        pictures.add(bytes(above_the_words.constBits()))
    assert len(pictures) == 4


@pytest.mark.parametrize(("alice", "bob", "steps"), [("", "", 0), ("c a", "", 2), ("c a", "h 2 " * 14 + "c a", 49)])
def test_every_step_of_odd_hands_can_be_drawn(user, tab, write, alice, bob, steps):
    user.open(write("alice.txt", alice), write("bob.txt", bob))
    for _ in range(steps):
        user.click("Next step")
        tab.pointers.diagram.repaint()
    assert ("the game is over" in said(user), user.button("Next step").isEnabled()) == (True, False)


@given(st.integers(0, 60), st.integers(FEWEST_SLOTS, 15), st.data())
def test_a_long_hand_keeps_the_node_and_its_neighbours_in_view(length, slots, data):
    current = data.draw(st.integers(0, length))
    shown = nodes_in_view(Chain([Card("c", "a")] * length, current), slots)
    assert len(shown) == min(length, slots)
    assert sum(each.nodes if isinstance(each, Hidden) else 1 for each in shown) == length
    assert {node for node in (current - 1, current, current + 1) if 0 <= node < length} <= set(shown)


def test_the_last_pair_leaves_the_table(user, write):
    user.open(write("alice.txt", "c a"), write("bob.txt", "c a"))
    tab = user.window.tab

    def shows_a_card(view):
        image, place = view.viewport().grab().toImage(), view.visualRect(view.hand.index(0))
        return any(image.pixelColor(x, place.center().y() - 9).name() == "#fffefa" for x in range(place.right()))

    assert all(map(shows_a_card, tab.table.hands))
    user.click("Next turn")
    for view in tab.table.hands:
        view.leaving.setCurrentTime(view.leaving.duration())
        assert (view.hand.look(0), shows_a_card(view)) == (Look.LEAVING, False)
    assert tab.table.middle.count == "1 pair thrown away"


def test_the_steps_take_the_clicker_and_the_prominent_button(user, window):
    user.press("Ctrl+2", "Ctrl+T", "PgDown")
    transport = window.tab.transport
    assert transport.position.text() == "In turn 1"
    assert [user.button(text).property("primary") for text in ("Next step", "Next turn")] == [True, False]
    user.press("Ctrl+T", "PgDown")
    assert (transport.position.text(), transport.next_button.property("primary")) == ("Turn 1 of 5", True)
