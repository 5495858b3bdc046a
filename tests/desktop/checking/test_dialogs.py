"""Checking and marking in the window."""

import csv
import json
import shlex
import shutil

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from support import eventually, is_running, linux_only, posix_only, student
from support.programs import (
    PATIENCE,
    PROGRAMS,
    line_of,
    needs_compiler,
    skip_without_sanitizers,
    with_fault,
    write_files,
    write_zip,
)


@pytest.fixture(autouse=True)
def _few_cases(window, monkeypatch):
    """Few cases, a long time-out, and neither valgrind nor make, which the core's tests cover."""
    for game in ("cards", "bowling", "mapmakers"):
        window.preferences.set(f"checking/{game}/cases", 6)
        window.preferences.set(f"checking/{game}/timeout", float(PATIENCE))
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name in ("valgrind", "make") else which(name))
    window.show_tab("cards")


def drop(user, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(user.window, QDragEnterEvent(QPointF(9, 9), *rest))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(9, 9), *rest))
    user.settle()


def finish(user, dialog):
    eventually(lambda: dialog.status.text() and not dialog.is_running, QApplication.processEvents, seconds=600)
    user.settle()


def run(user, dialog, *words):
    user.paste(shlex.join(map(str, words)))
    user.press("Return")
    finish(user, dialog)


def text_of(user, name):
    return user.find(name).toPlainText()


def column_of(table, column):
    return [table.model().index(row, column).data() for row in range(table.model().rowCount())]


@needs_compiler
def test_a_dropped_folder_shows_the_line_the_two_cards_and_why(user, window, tmp_path):
    skip_without_sanitizers()
    window.show_tab("bowling")
    place = f"cards.cpp:{line_of('cards/linked/cards.cpp', 'freed')}"

    def read(dialog):
        finish(user, dialog)
        found = text_of(user, "Findings")
        assert found.startswith(f"Bad access: {place}, in CardList::remove: reads a node that")
        assert "// freed" in found and "The smallest failing deal" in found
        user.click("Show in the game")

    drop(user.will(read), write_files(tmp_path, with_fault("freed")))
    assert (window.game, window.tab.document.name) == ("cards", "Deal from the check")
    assert ([len(hand) for hand in window.tab.document.value], window.tab.transport.turn) == ([1, 1], 0)
    assert place in text_of(user, "Fault") and "// freed" in text_of(user, "Fault")
    user.menu("Game", "Swap hands")
    user.will(lambda _: user.type("\n")).click("Deal…")
    assert "Fault" not in map(window.tab.side.tabText, range(window.tab.side.count()))


def test_source_that_does_not_say_asks_for_the_exercise_and_opening_runs_nothing(user, window, write):
    def look(dialog):
        assert (dialog.is_running, dialog.path.text()) == (False, str(source))
        user.click("Close")

    source = write("main.cpp", "int main() {}")
    user.open(source, then=["Bowling", look])
    assert (window.game, "Which exercise is main.cpp for?" in user.read[1]) == ("bowling", True)


def test_a_check_loads_the_failing_deal_at_the_first_wrong_turn(user, window, tmp_path):
    def check(dialog):
        user.fill("Deals", "16\t")
        dialog.path.setFocus()
        run(user, dialog, *student("cursor"))
        assert "pick" in text_of(user, "Findings")
        user.will([tmp_path / "results.json"])
        QTimer.singleShot(0, lambda: user.press("Up", "Return"))
        user.click("Save")
        user.wait_until((tmp_path / "results.json").exists)
        user.click("Close")

    user.will(check).press("Ctrl+K")
    tab = window.tab
    assert (tab.document.name, tab.transport.turn) == ("Deal from the check", 3)
    assert json.loads((tmp_path / "results.json").read_text())["score"] < 100


def test_a_pass_takes_the_last_fault_away(user, window):
    def check(dialog):
        for fault, is_shown in (("tail", True), ("none", False)):
            dialog.path.setFocus()
            user.press("Ctrl+A")
            run(user, dialog, *student(fault))
            assert ("Fault" in map(window.tab.side.tabText, range(window.tab.side.count()))) is is_shown
        user.click("Close")

    user.will(check).press("Ctrl+K")


def test_unsaved_hands_are_not_replaced_unasked(user, window):
    def check(dialog):
        run(user, dialog, *student("tail"))
        assert window.tab.document.value == hands
        user.will("Discard").click("Show in the game")

    user.menu("Game", "Swap hands")
    hands = window.tab.document.value
    user.will(check).press("Ctrl+K")
    assert window.tab.document.name == "Deal from the check"


def test_saving_the_failing_case_never_replaces_hands_that_are_open(user, write, tmp_path):
    def check(dialog):
        run(user, dialog, *student("tail"))
        user.will([tmp_path], "OK")
        QTimer.singleShot(0, lambda: user.press("Down", "Return"))
        user.click("Save")
        user.wait_until(lambda: "one of the inputs" in user.read[-1] and user.front is dialog)
        user.click("Close")

    hands = [write("alice.txt", "s k\n"), write("bob.txt", "d 2\n")]
    user.open(*hands)
    user.menu("Game", "Swap hands")
    user.will(check).press("Ctrl+K")
    assert [hand.read_text() for hand in hands] == ["s k\n", "d 2\n"]


def test_the_other_rules_are_offered_and_a_pass_says_what_was_not_checked(user):
    def check(dialog):
        user.find("Rules").setFocus()
        user.press("Down")
        assert dialog.windowTitle().endswith("the sorted rules")
        user.press("Up")
        dialog.path.setFocus()
        run(user, dialog, *student("none"))
        assert dialog.status.text().startswith("Passed all 6 deals.")
        assert "Memory was not checked" in text_of(user, "Findings")
        user.click("Close")

    user.will(check).click("Check a program…")


@needs_compiler
def test_a_failing_match_goes_on_the_scorecards(user, window, monkeypatch, tmp_path):
    monkeypatch.setenv("FAULT", "spare-strike")
    window.show_tab("bowling")

    def more(_):
        user.will([PROGRAMS / "fault.h"]).click("The course's files: Add files…")
        user.click("OK")

    def check(dialog):
        user.will(more).click("More…")
        dialog.path.setFocus()
        run(user, dialog, PROGRAMS / "bowling/plain.cpp")
        user.click("Close")

    user.will(check).press("Ctrl+K")
    tab = window.tab
    seat, frame = tab.turns.turns[tab.transport.turn - 1]
    assert tab.match[seat].game.scores[frame - 1] == 20
    assert f"Frame {frame}: a spare scores 10 + 10 = 20, not 10" in text_of(user, "Fault")


@needs_compiler
def test_a_race_that_equals_parlours_own_is_replayed(user, window, tmp_path):
    def read(dialog):
        finish(user, dialog)
        assert "can replay" in text_of(user, "Findings")
        user.click("Show in the game")

    tab = window.show_tab("mapmakers")
    user.fill("Seed", "5\t")
    files = {path.name: path.read_text() for path in (PROGRAMS / "fault.h", PROGRAMS / "mapmakers/plain.cpp")}
    drop(user.will(read), write_zip(tmp_path / "ada.zip", files))
    assert (tab.document.value.seed, tab.transport.turn) == (278, 0)


def test_a_program_that_cannot_start_is_explained(user):
    def check(_):
        user.type("no-such-game\n")
        user.wait_until(lambda: len(user.read) == 2)
        user.click("Close")

    user.will(check, "OK").click("Check a program…")
    assert "cannot be started" in user.read[-1]


@linux_only
def test_closing_during_a_check_leaves_no_child(user, write):
    numbers = write("pids", "")

    def check(dialog):
        user.paste(shlex.join([*student("hang"), str(numbers)]))
        user.click("Check")
        user.wait_until(lambda: len(numbers.read_text().split()) >= 2)
        dialog.close()

    user.will(check).click("Check a program…")
    eventually(lambda: not any(map(is_running, numbers.read_text().split())))


@posix_only
def test_a_class_is_marked_sorted_read_and_saved(user, window, tmp_path):
    students = {"ada": "space", "ben": "none", "cleo <b>": "tail", "dev": "space"}
    scripts = {name: f'#!/bin/sh\nexec {shlex.join(student(fault))} "$@"\n' for name, fault in students.items()}
    (tmp_path / "out").mkdir()

    def mark(dialog):
        run(user, dialog, write_zip(tmp_path / "class.zip", scripts))
        table, commonest = user.find("Marks"), user.find("Commonest faults")
        assert (column_of(commonest, 0)[0], column_of(commonest, 1)[0]) == ("Trailing space", "2")
        header = table.horizontalHeader()
        QTest.mouseClick(
            header.viewport(), Qt.MouseButton.LeftButton, pos=QPointF(header.sectionPosition(1) + 9, 9).toPoint()
        )
        assert column_of(table, 0) == ["cleo <b>", "ada", "dev", "ben"]
        user.click_cell(table, 0, 0)
        assert text_of(user, "Feedback").startswith("Feedback for cleo")
        user.click_cell(commonest, 0, 0)
        assert text_of(user, "Feedback").startswith("Feedback for ada")
        user.will([tmp_path / "marks.csv"]).click("Save marks…")
        user.will([tmp_path / "out"]).click("Save feedback…")
        user.will([tmp_path / "faults.csv"]).click("Save faults…")
        user.click("Show in the game")

    def come_back(_):
        assert len(column_of(user.find("Marks"), 0)) == 4
        assert text_of(user, "Feedback").startswith("Feedback for ada")
        user.click("Close")

    user.will(mark).menu("Game", "Mark a class")
    assert "Trailing space" in text_of(user, "Fault")
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["Program"], row["Score"]) for row in rows[:2]] == [("ada", "85.7"), ("ben", "100.0")]
    assert sorted(path.stem for path in (tmp_path / "out").iterdir()) == ["ada", "ben", "cleo _b_", "dev"]
    assert 'Trailing space,2,"ada, dev"' in (tmp_path / "faults.csv").read_text("utf-8-sig")
    user.will(come_back).press("Ctrl+Shift+K")


@posix_only
def test_new_weights_change_the_marks_at_once_and_new_rules_are_pointed_out(user, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    scripts = {name: f'#!/bin/sh\nexec {shlex.join(student("space"))} "$@"\n' for name in ("ada", "ben")}
    write_zip(tmp_path / "class.zip", scripts)

    def weigh(_):
        user.fill("Builds", "0")
        user.fill("Results", "50")
        user.fill("Layout", "50")
        user.click("OK")

    def mark(dialog):
        user.type("~/class.zip\n")
        finish(user, dialog)
        user.will(weigh).click("More…")
        # A script's memory is not checked, its results are all right, and its layout is all wrong.
        assert column_of(user.find("Marks"), 1) == ["50.0", "50.0"]
        user.will([tmp_path / "marks.csv"]).click("Save marks…")
        user.find("Rules").setFocus()
        user.press("Down")
        assert dialog.status.text().endswith("click Mark for new marks.")
        user.click("Close")

    user.will(mark).menu("Game", "Mark a class")
    assert (tmp_path / "marks.csv").read_text("utf-8").splitlines()[1].startswith("ada,50.0,")


def test_a_dropped_class_waits_for_a_click(user, window, tmp_path):
    def look(dialog):
        assert (dialog.windowTitle().startswith("Mark a class"), dialog.is_running) == (True, False)
        user.click("Close")

    source = (PROGRAMS / "bowling/plain.cpp").read_text()
    drop(user.will(look), write_zip(tmp_path / "all.zip", {"ada_1_2_main.cpp": source, "ben_3_4_main.cpp": source}))
    assert window.game == "bowling"


def test_pasted_output_gets_the_diff(user, window):
    def compare(_):
        user.paste("Alice picked matching card c 5\nBob picked matching card d 9\n")
        user.click("Compare")
        assert "+ Bob·picked·matching·card·d·9↵" in text_of(user, "Findings")
        user.click("Close")

    user.will(compare).menu("Game", "Compare output")
    assert window.tab.transport.turn == 2
