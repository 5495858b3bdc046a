import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from parlour_desktop.cards.model import Look
from support import needs, pdf_pages


@pytest.fixture
def tab(user, write):
    user.open(write("bob.txt", "d 9\nc a\nh 3"), write("alice.txt", "s 2\nh 3\nc a"))
    return user.window.tab


def hands(tab):
    return [", ".join(map(str, hand)) for hand in tab.document.value]


def looks(tab, player):
    hand = tab.table.hands[player].hand
    return [hand.look(row) for row in range(hand.rowCount())]


def test_next_card_and_next_turn(user, tab):
    assert [caption.text() for caption in tab.table.captions] == ["3 cards  ·  alice.txt", "3 cards  ·  bob.txt"]
    user.click("Next card")
    assert (tab.table.middle.question, tab.table.middle.answer) == (
        "Alice asks for the two of spades.",
        "Bob does not have it.",
    )
    assert (tab.table.hands[0].hand.left_off, tab.transport.turn) == (1, 0)
    user.click("Next turn")
    assert looks(tab, 0) == [Look.DIMMED, Look.MATCHED, Look.HELD]
    assert looks(tab, 1) == [Look.HELD, Look.HELD, Look.MATCHED]
    user.click("Next card")
    user.press("Ctrl+Left")
    assert (tab.transport.turn, tab.step) == (1, 2)
    user.click("Next turn")
    assert (tab.table.middle.count, tab.log.model().index(1, 0).data().splitlines()[0]) == (
        "2 pairs thrown away",
        "Bob picks c a",
    )
    assert not user.button("Next card").isEnabled()


def test_for_a_single_hand_the_user_says_whose_it_is(user, tab, write):
    user.open(write("hand.txt", "h k"), then=["Bob"])
    user.will([write("other.txt", "h q")]).click("Open Alice's hand")
    assert (hands(tab), tab.document.name) == (["h q", "h k"], "other.txt and hand.txt")


def test_arguments_are_alices_then_bobs(start, write):
    assert hands(start(write("bob.txt", "h 2"), write("alice.txt", "h 3")).window.tab) == ["h 2", "h 3"]


def test_opening_one_hand_keeps_the_others_edits_unsaved(user, window, tab, write):
    user.click_cell(tab.table.hands[1], 0)
    user.press("Delete")
    user.will([write("other.txt", "h q")]).click("Open Alice's hand")
    assert (hands(tab), window.isWindowModified()) == (["h q", "c a, h 3"], True)


def test_a_typing_mistake_keeps_the_text(user, tab):
    def type_in(dialog):
        user.fill("Cards", "ace of spades\nh 1")
        user.click("Use these cards")
        assert dialog.isVisible()
        user.find("Cards").setFocus()
        user.type("0")
        user.click("Use these cards")

    user.will(type_in).click("Edit Bob's hand")
    assert hands(tab)[1] == "s a, h 10"


def test_pasting_reordering_swapping_and_saving(user, tab, tmp_path):
    view = tab.table.hands[0]
    user.click_cell(view, 0)
    user.paste("2♣ 3♣ 4♣")
    first, last = (view.visualRect(view.hand.index(row)).center() for row in (0, 2))
    QTest.mousePress(view.viewport(), Qt.LeftButton, pos=first)
    QTest.mouseRelease(view.viewport(), Qt.LeftButton, pos=last)
    assert hands(tab)[0] == "c 3, c 4, c 2"
    user.press("Alt+Left", "Ctrl+S")
    assert (tmp_path / "alice.txt").read_text() == "c 3\nc 2\nc 4\n"
    assert (tmp_path / "bob.txt").read_text() == "d 9\nc a\nh 3"
    user.click("Swap hands")
    assert hands(tab) == ["d 9, c a, h 3", "c 3, c 2, c 4"]


def test_two_hands_cannot_be_saved_into_one_file(user, tab, tmp_path):
    user.will([tmp_path / "both.txt"], [tmp_path / "both.txt"], "OK").press("Ctrl+Shift+S")
    assert "a file of its own" in user.read[-1]
    assert not (tmp_path / "both.txt").exists()


def test_sorted_rules_and_a_hand_that_repeats(user, window, tab):
    user.find("Rules").setFocus()
    user.press("Down")
    user.click("Next turn")
    assert tab.table.middle.question == "Alice asks for the ace of clubs."
    user.find("Rules").setFocus()
    user.press("Up")
    user.will(lambda _: user.type("7\t60\n")).click("Deal…")
    assert [len(hand) for hand in tab.document.value] == [60, 60]
    user.find("Rules").setFocus()
    user.press("Down")
    assert ("repeats" in window.message.text(), tab.rules) == (True, "list")


@needs("pdftotext")
def test_the_pdf_shows_the_starting_hands(user, tab, tmp_path):
    user.will([tmp_path / "game.pdf"]).click("Save results")
    words = " ".join(pdf_pages(tmp_path / "game.pdf")[0].split())
    assert "Alice starts with: s 2, h 3, c a Bob starts with: d 9, c a, h 3" in words
