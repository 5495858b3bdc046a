"""Checking one program in the window."""

import json
import shlex

import pytest

from parlour_core.checking.box import library
from support import TESTS, eventually, is_running, linux_only, student
from support.checking_user import check, drop, finish, status, text_of
from support.programs import line_of, with_fault, write_files
from support.user import words_in

EXAMPLES = TESTS / "programs/examples"


@pytest.fixture(autouse=True)
def _few_cases(window):
    for game in ("cards", "bowling", "mapmakers"):
        window.preferences.set(f"checking/{game}/cases", 6)
        window.preferences.set(f"checking/{game}/timeout", 60.0)
    window.show_tab("cards")


def side_titles(tab):
    return list(map(tab.side.tabText, range(tab.side.count())))


def test_a_dropped_folder_shows_the_line_the_two_cards_and_then_the_game(user, window, tmp_path):
    window.show_tab("bowling")
    place = f"cards.cpp:{line_of('cards/linked/cards.cpp', 'freed')}"
    drop(user, write_files(tmp_path, with_fault("freed")))
    finish(user)
    found = text_of(user, "Findings")
    assert (window.game, user.find("Exercise").currentText()) == ("programs", "Cards")
    assert found.startswith(f"Bad access: {place}") and "// freed" in found and "The smallest failing deal" in found
    user.click("Show in the game")
    assert (window.game, window.tab.document.name, window.tab.transport.turn) == ("cards", "Deal from the check", 0)
    assert [len(hand) for hand in window.tab.document.value] == [1, 1] and place in text_of(user, "Fault")
    user.menu("Game", "Swap hands")
    user.will(lambda _: user.type("\n")).click("Deal…")
    assert "Fault" not in side_titles(window.tab)


def test_the_sample_needs_no_file_and_no_games_tab(start):
    user = start()
    user.press("Ctrl+5")
    user.click("Try a faulty sample")
    finish(user)
    faults = user.find("Faults")
    assert [faults.item(at).text().split("\n")[0] for at in range(2)] == ["Bad access", "Wrong number"]
    assert "top = plate->below;" in text_of(user, "Findings")
    user.press("Ctrl+N")
    user.click("Try a right one")
    finish(user)
    assert status(user) == "Score: 100.0 out of 100.  Passed all 5 cases."
    assert set(user.window.tabs) == {"bowling", "programs"}


def test_source_that_does_not_say_asks_for_the_exercise_once(user, write):
    source = write("main.cpp", "int main() { nope; }")
    user.open(source, then=["Bowling"])
    finish(user)
    assert "Which exercise is main.cpp for?" in user.read[1]
    assert (user.find("Exercise").currentText(), text_of(user, "Findings")[:14]) == ("Bowling", "Does not build")
    drop(user, source)
    assert len(user.read) == 2


@pytest.mark.parametrize("is_typed", [False, True])
def test_source_is_recognised_however_it_is_named(user, window, is_typed):
    window.show_tab("bowling")
    user.press("Ctrl+K")
    if is_typed:
        user.paste(str(EXAMPLES / "cards/right"))
        user.press("Return")
    else:
        user.will([EXAMPLES / "cards/right"]).click("Folder…")
    assert (user.find("Exercise").currentText(), window.tab.page.work.is_running) == ("Cards", True)


def test_an_exercise_chosen_by_hand_that_the_source_belies_is_asked_about(user):
    user.press("Ctrl+K")
    user.find("Exercise").setFocus()
    user.press("Down")
    drop(user.will("Cancel"), EXAMPLES / "cards/right")
    assert "Its source looks like Cards" in user.read[0]


def test_a_command_runs_only_after_a_warning_which_comes_once(user, write, tmp_path):
    script = write("game.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    user.press("Ctrl+K")
    user.paste(shlex.join([student("none")[0], str(script)]))
    user.will("Cancel").press("Return")
    assert "your own permissions" in user.read[-1] and not (tmp_path / "ran").exists()
    user.will("Run it").press("Return")
    finish(user)
    assert (tmp_path / "ran").exists()
    user.press("Ctrl+K", "Return")
    finish(user)
    assert len(user.read) == 2


def test_the_failing_deal_opens_at_the_first_wrong_turn(user, window, tmp_path):
    def more(_):
        user.fill("Deals", "16\t")
        user.click("OK")

    user.press("Ctrl+K")
    user.will(more).click("More…")
    check(user, *student("cursor"))
    assert "pick" in text_of(user, "Findings")
    user.will([tmp_path / "results.json"]).menu("Programs", "Save results for Gradescope")
    assert json.loads((tmp_path / "results.json").read_text())["score"] < 100
    user.click("Show in the game")
    assert (window.tab.document.name, window.tab.transport.turn) == ("Deal from the check", 3)
    user.press("Ctrl+K")
    assert "pick" in text_of(user, "Findings")


def test_unsaved_hands_are_not_replaced_unasked(user, window):
    user.menu("Game", "Swap hands")
    hands = window.tab.document.value
    user.press("Ctrl+K")
    check(user, *student("tail"))
    assert window.tabs["cards"].document.value == hands
    user.will("Discard").click("Show in the game")
    assert window.tab.document.name == "Deal from the check"


def test_saving_the_failing_case_never_replaces_hands_that_are_open(user, write, tmp_path):
    hands = [write("alice.txt", "s k\n"), write("bob.txt", "d 2\n")]
    user.open(*hands)
    user.press("Ctrl+K")
    check(user, *student("tail"))
    user.will([tmp_path], "OK").menu("Programs", "Save the failing case")
    assert "one of the inputs" in user.read[-1]
    assert [hand.read_text() for hand in hands] == ["s k\n", "d 2\n"]


def test_a_pass_says_what_was_not_checked_and_is_saved_with_ctrl_s(user, tmp_path):
    user.click("Check a program…")
    user.will("OK").press("Ctrl+S")
    assert "no verdict yet" in user.read[-1]
    check(user, *student("none"))
    assert status(user).endswith("Passed all 6 deals.")
    assert "Not checked:" in text_of(user, "Findings")
    user.will([tmp_path / "verdict.txt"]).press("Ctrl+S")
    assert "Passed all 6 deals." in (tmp_path / "verdict.txt").read_text()


def test_the_rules_on_the_table_and_the_last_settings_come_along(start):
    user = start()
    user.window.show_tab("cards").rules_box.setCurrentIndex(1)
    user.press("Ctrl+K")
    assert user.find("Rules").currentText() == "Sorted"
    check(user, *student("none"))
    user.window.close()
    user = start()
    assert (user.window.game, user.find("Rules").currentText()) == ("programs", "Sorted")
    assert user.find("Program").text() == shlex.join(student("none"))


def test_a_failing_match_goes_on_the_scorecards(user, window, tmp_path):
    def more(_):
        user.will(sorted((EXAMPLES / "bowling/course").iterdir())).click("The course's files: Add files…")
        user.click("OK")

    window.show_tab("bowling")
    user.press("Ctrl+K")
    user.will(more).click("More…")
    source = (EXAMPLES / "bowling/faults/BowlingMatch.cpp").read_text()
    files = {"BowlingMatch.cpp": source, "fault.h": with_fault("wrong-rolls")["fault.h"]}
    drop(user, write_files(tmp_path / "wrong-rolls", files))
    finish(user)
    user.click("Show in the game")
    assert (window.game, window.tab.document.name, side_titles(window.tab)[-1]) == (
        "bowling",
        "Match from the check",
        "Fault",
    )


def test_a_race_that_equals_parlours_own_is_replayed(user, window):
    tab = window.show_tab("mapmakers")
    user.fill("Seed", "5\t")
    drop(user, TESTS / "programs/fault.h", TESTS / "programs/mapmakers/plain.cpp")
    finish(user)
    assert "can replay" in text_of(user, "Findings")
    user.click("Show in the game")
    assert (window.tab, tab.document.value.seed, tab.transport.turn) == (tab, 278, 0)


def test_a_program_that_cannot_start_is_explained(user):
    user.press("Ctrl+K")
    user.will("OK").type("no-such-game\n")
    assert "cannot be started" in user.read[-1]


def test_the_first_check_says_that_the_checker_is_being_set_up(user, monkeypatch):
    def prepare(progress):
        while True:
            progress(1, 4)

    monkeypatch.setattr(library, "is_ready", lambda: False)
    monkeypatch.setattr(library, "prepare", prepare)
    drop(user, EXAMPLES / "cards/right")
    user.wait_until(lambda: user.find("Progress").maximum() == 4)
    assert status(user).startswith(library.PREPARING)
    user.click("Stop")
    assert status(user) == "Stopped."


def test_without_the_checker_source_is_told_how_to_get_it_and_a_command_still_runs(user, monkeypatch):
    monkeypatch.setattr(library, "is_installed", lambda: False)
    user.press("Ctrl+K")
    assert "Install Parlour again" in words_in(user.window)
    drop(user.will("OK"), EXAMPLES / "cards/right")
    user.wait_until(lambda: user.read and user.front is user.window)
    assert "Install Parlour again" in user.read[0]
    check(user, *student("none"))
    assert status(user).endswith("Passed all 6 deals.")


@linux_only
def test_closing_during_a_check_leaves_no_child(user, window, write):
    numbers = write("pids", "")
    user.press("Ctrl+K")
    user.paste(shlex.join([*student("hang"), str(numbers)]))
    user.will("Run it").click("Check")
    user.wait_until(lambda: len(numbers.read_text().split()) >= 2)
    assert window.close()
    eventually(lambda: not any(map(is_running, numbers.read_text().split())))


def test_pasted_output_gets_the_diff(user, window):
    def compare(_):
        user.paste("Alice picked matching card c 5\nBob picked matching card d 9\n")
        user.click("Compare")
        assert "+ Bob·picked·matching·card·d·9↵" in text_of(user, "Findings")
        user.click("Close")

    user.will(compare).menu("Game", "Compare output")
    assert window.tab.transport.turn == 2
