import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from parlour_core.bowling.marks import write_rolls
from parlour_desktop.ui.look.theme import GOLD, LIGHT
from support import EXAMPLES, example


def rolls(tab):
    return [write_rolls(tab.match[seat].game) for seat in tab.match.seats]


def new_match(user, first, second):
    def fill(_):
        user.fill("First team's bowlers", "\n".join(first))
        user.fill("Second team's bowlers", "\n".join(second))
        user.click("Start scoring")

    user.will(fill).press("Ctrl+N")
    return user.window.tab


@pytest.fixture
def tab(user):
    return new_match(user, ["Ann", "Al"], ["Bo", "Bea"])


def test_the_sample_plays_from_turn_0(user, window):
    tab, card = window.tab, window.tab.scorer.cards[0].card
    assert (tab.transport.position.text(), tab.match.size) == ("Turn 0 of 80", 4)
    user.click("Next turn")
    assert card.index(0, 1).data() == "X"
    assert "waiting" in card.index(0, 1).data(Qt.ToolTipRole)
    user.click("Next turn", 8)
    assert card.index(0, 1).data(Qt.ToolTipRole) == "10 + 7 + 3 = 20"
    user.click_cell(tab.log, 2, 0)
    assert (tab.transport.turn, tab.log.model().rowCount(), tab.scoreboard.totals) == (3, 3, (9, 0))


def test_a_users_file_opens_at_its_end(user, window):
    user.open(EXAMPLES / "match.txt")
    assert window.tab.scoreboard.news == example("match.out").splitlines()[-1]
    assert not user.button("Next turn").isEnabled()
    assert user.button("Restart").property("primary")


def test_two_teams_of_five_take_one_key_a_ball_and_no_mouse(user):
    def by_keyboard(_):
        user.type("Pals\tA\nB\nC\nD\nE\tRivals\tF\nG\nH\nI\nJ\t\n")

    user.will(by_keyboard).press("Ctrl+N")
    user.type(("x" + "9-") * 5 * 9 + ("xxx" + "9/5") * 5)
    tab = user.window.tab
    assert (tab.scoreboard.totals, tab.scoreboard.news) == ((1500, 5 * (81 + 15)), "Winner: Pals by 1020")


def test_pin_buttons_disable_impossible_counts(user, tab):
    user.click("7 pins")
    assert [mark for mark, key in tab.scorer.keypad.keys.items() if key.isEnabled()] == [*"-123/FS"]
    user.click("Split")
    user.click("Spare")
    user.click("Foul")
    assert rolls(tab) == ["(7)/", "F", "?", "?"]


@pytest.mark.parametrize("key", ["Backspace", "Escape"])
def test_an_impossible_ball_is_refused_on_the_spot_and_none_takes_its_place_unseen(user, window, tab, key):
    user.hurry("779/\n")
    assert "Frame 1 of Ann's game: 7 and 7 is more than ten pins" in user.refusal
    assert rolls(tab) == ["7", "?", "?", "?"]
    user.press(key)
    user.type("2")
    assert (rolls(tab)[0], window.message.text(), user.refusal) == ("72", "", "")


def test_enter_after_each_ball_loses_none(user, tab):
    user.hurry("7\n2\n8\n1\nx\n9\n/\n")
    assert rolls(tab) == ["72", "81", "X", "9/"]


def test_a_split_can_be_marked_after_the_frame_and_a_ball_taken_back(user, tab):
    user.type("81s")
    assert rolls(tab)[0] == "(8)1"
    user.press("Backspace")
    user.type("/x")
    assert rolls(tab) == ["(8)/", "X", "?", "?"]


def test_bowling_out_of_turn_and_each_teams_own_cursor(user, tab):
    user.press("Down")
    user.type("x")
    assert rolls(tab) == ["?", "?", "X", "?"]
    user.click_cell(tab.scorer.cards[1], 1, 5)
    user.type("9-")
    assert rolls(tab) == ["?", "?", "X", "9-"]
    assert tab.scorer.cursor.places == (0, 0)


def test_a_correction_leaves_later_frames_and_the_bowler_who_is_up(user, tab):
    user.type("x" * 7)
    user.click_cell(tab.scorer.cards[0], 0, 1)
    user.type("72\n")
    user.type("5")
    assert rolls(tab) == ["72 X", "X X", "X X", "X 5"]
    user.press("Ctrl+Z", "Ctrl+Z")
    assert rolls(tab) == ["X X", "X X", "X X", "X"]


def test_undo_takes_the_cursor_back(user, tab):
    user.type("x9-")
    user.press("Ctrl+Z")
    user.type("/")
    assert rolls(tab) == ["X", "9/", "?", "?"]


def test_names_and_line_ups_change_in_place(user, tab):
    user.click_cell(tab.scorer.cards[0], 0, 0)
    user.type("\nZoë\n")
    user.press("Alt+Down")
    user.will(lambda _: user.type("Cy\tDi\n")).menu("Game", "Add bowlers")
    assert [tab.match[seat].name for seat in tab.match.seats] == ["Al", "Bo", "Zoë", "Bea", "Cy", "Di"]
    user.will("Remove").menu("Game", "Remove bowlers")
    assert [tab.match[seat].name for seat in tab.match.seats] == ["Zoë", "Bea", "Cy", "Di"]


def test_next_game_keeps_the_line_ups_and_leaves_the_last_games_file(user, window):
    user.open(EXAMPLES / "match.txt")
    names = [window.tab.match[seat].name for seat in window.tab.match.seats]
    user.press("Ctrl+G")
    user.type("x")
    assert [window.tab.match[seat].name for seat in window.tab.match.seats] == names
    assert (rolls(window.tab)[:2], window.tab.document.paths) == (["X", "?"], [])


def test_what_is_needed_statistics_and_the_lead(user, window, write):
    user.open(write("m.txt", f"A\nAnn\n{'9- ' * 10}\n\nB\nBo\n{'9- ' * 8} 1-"))
    tab = window.tab
    assert (tab.scoreboard.news, tab.scoreboard.notes[1]) == (
        "Bo needs 18 to win (a game of 91)",
        "Highest possible 103",
    )
    user.click_tab(tab.side.tabBar(), "Statistics")
    assert [tab.statistics.table.cells.index(1, at).data() for at in range(7)] == [
        "Bo",
        "0",
        "0",
        "9",
        "0",
        "8.1",
        "103",
    ]
    user.click_tab(tab.side.tabBar(), "Lead")
    assert list(tab.lead.chart.plot.listDataItems()[0].getData()[1]) == [0] * 9 + [8, 17]


def test_keys_do_not_score_into_a_replay(user, window):
    user.click_cell(window.tab.scorer.cards[0], 0, 11)
    user.type("x")
    assert "go to the end" in window.message.text()
    assert not window.isWindowModified()


def test_copy_pastes_into_a_spreadsheet(user):
    user.press("Ctrl+C")
    assert "Rita\tX\t\t7\t/\t9\t0" in QApplication.clipboard().text()


def lit_frames(card, row, colour):
    image = card.viewport().grab().toImage()
    areas = {frame: card.visualRect(card.card.index(row, frame)) for frame in range(1, 11)}
    return [
        frame
        for frame, area in areas.items()
        if sum(image.pixelColor(x, area.top() + 4).name() == colour for x in range(area.left(), area.right())) > 6
    ]


def test_choosing_a_frame_lights_its_balls_and_its_bonus_balls(user, window, write):
    user.open(write("match.txt", "A\nAda\n9- 9- 9- 9- 9- 9- 72 X X 7/5\n\nB\nBen\n" + "5/" * 10 + "5"))
    scoreboard, (ada, ben) = window.tab.scoreboard, window.tab.scorer.cards
    user.click_cell(ada, 0, 9)
    assert (lit_frames(ada, 0, LIGHT.accent), lit_frames(ada, 0, GOLD)) == ([9], [10])
    assert scoreboard.explanation == "Frame 9: a strike scores ten and the next two balls, 10 + 7 + 3 = 20"
    user.press("Left")
    assert (lit_frames(ada, 0, LIGHT.accent), lit_frames(ada, 0, GOLD)) == ([8], [9, 10])
    user.press("Down")
    assert (lit_frames(ada, 0, GOLD), lit_frames(ben, 0, GOLD)) == ([], [9])
    user.press("Ctrl+Left", "Ctrl+Left", "Ctrl+Left")
    assert (lit_frames(ben, 0, GOLD), "waiting for the next ball" in scoreboard.explanation) == ([], True)
    user.press("Escape")
    assert (lit_frames(ben, 0, LIGHT.accent), scoreboard.explanation) == ([], "")


def test_the_chosen_frame_stays_in_view_when_zoomed(user, window):
    user.press("Ctrl+End")
    user.click_cell(card := window.tab.scorer.cards[0], 3, 9)
    user.press(*["Ctrl++"] * 5)
    assert card.verticalScrollBar().isVisible()
    assert card.viewport().rect().contains(card.visualRect(card.currentIndex()).center())
    user.press("Ctrl+0")


def test_live_scoring_lights_nothing(user, tab):
    for key in "x7/9-x":
        user.type(key)
        assert tab.scoreboard.explanation == ""


def test_balls_typed_right_behind_a_correction_go_to_whoever_is_up(user, tab):
    user.type("x" * 4)
    user.click_cell(tab.scorer.cards[0], 0, 1)
    user.hurry("72\n9-8")
    assert rolls(tab) == ["72 9-", "X 8", "X", "X"]


def test_a_refused_correction_holds_the_keys_until_escape(user, tab):
    user.type("x" * 4)
    user.click_cell(tab.scorer.cards[0], 0, 1)
    user.hurry("78\nx9-")
    assert (rolls(tab), "more than ten pins" in user.refusal) == (["X"] * 4, True)
    user.will("Drop").press("Escape", "Escape")
    assert (rolls(tab), user.refusal) == (["X"] * 4, "")
