"""Unsaved work outlives a crash or a kill."""

import json
import os
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from parlour_core.bowling.matchfile import read_match
from parlour_core.errors import SaveError
from parlour_core.league.storage.leaguefile import read_league_file
from support import TESTS
from support.bowling import BEGUN
from support.user import kill


def copies(home):
    return [json.loads(path.read_bytes())["texts"] for path in home.glob("recovery/*.json")]


def test_one_edit_is_kept_with_no_further_key(user, edited, home):
    user.wait_until(lambda: copies(home) == [[BEGUN.replace("?", "7")]])


def test_of_edits_in_a_rush_at_most_the_last_is_not_kept(user, window, write, home):
    user.open(write("match.txt", BEGUN))
    texts = [BEGUN.replace("?", rolls) for rolls in ("1", "2", "3", "4")]
    for earlier, text in zip([None, *texts], texts, strict=False):
        window.tab.document.edit("ball", read_match(text))
        assert earlier is None or copies(home) in ([[earlier]], [[text]])


@pytest.mark.parametrize("keys", ["Ctrl+S", "Ctrl+Z"])
def test_the_copy_goes_once_nothing_is_unsaved(user, window, edited, home, keys):
    window.recovery.flush()
    user.press(keys)
    assert copies(home) == []


def test_discard_on_closing_removes_the_copy(user, window, edited, home):
    window.recovery.flush()
    user.will("Discard").press("Ctrl+Q")
    assert copies(home) == []


@pytest.mark.parametrize(("answer", "kept"), [("Discard", 0), ("Not now", 1), ("Restore", 1)])
def test_what_each_answer_leaves_of_a_copy(start, window, edited, home, answer, kept):
    kill(window)
    start(answers=[answer])
    assert copies(home) == [[BEGUN.replace("?", "7")]] * kept


def test_a_second_copy_waits_rather_than_replace_the_one_restored(start, window, edited, home):
    kill(window)
    (copy,) = home.glob("recovery/*.json")
    copy.with_name("0123456789ab-bowling.json").write_bytes(copy.read_bytes())
    assert (len(start(answers=["Restore"]).read), len(copies(home))) == (1, 2)


def test_a_copy_stays_until_the_restored_work_has_one_of_its_own(start, window, edited, home, monkeypatch):
    def full_disk(path, _):
        raise SaveError("No space left on device", file=path)

    kill(window)
    monkeypatch.setattr("parlour_desktop.documents.recovery.write_file", full_disk)
    assert start(answers=["Restore"]).window.isWindowModified()
    assert len(copies(home)) == 1


def test_restored_work_still_guards_its_files(start, window, edited, write):
    window.tab.document.protect_imported_file(sheet := write("sheet.txt", "theirs"))
    window.tab.document.state_changed.emit()
    kill(window)
    edited.write_text("someone else's work")
    user = start(answers=["Restore"])
    user.will([sheet], "OK").press("Ctrl+E")
    user.will("Cancel").press("Ctrl+S")
    assert (sheet.read_text(), edited.read_text()) == ("theirs", "someone else's work")


def test_a_copy_from_the_first_release_is_restored(start, home):
    (home / "recovery").mkdir()
    copy = {"version": 1, "name": "New match", "texts": [BEGUN], "files": [None]}
    (home / "recovery" / "0123456789ab-bowling.json").write_text(json.dumps(copy))
    assert start(answers=["Restore"]).window.tab.match == read_match(BEGUN)


def test_a_league_that_the_first_release_left_unsaved_is_restored_with_its_points(start, home):
    (home / "recovery").mkdir()
    (home / "recovery" / "0123456789ab-league.json").write_bytes((TESTS / "frozen/recovery-1.json").read_bytes())
    document = start(answers=["Restore"]).window.tab.document
    assert (document.value, document.modified) == (read_league_file(TESTS / "frozen/version-1.league"), True)
    assert [row.won for row in document.season.standings(1, 4)] == [10.5, 2, 0]


@pytest.mark.parametrize("text", ["", "[]", '{"version": 2}', '{"version": 1, "name": 5, "texts": 5, "files": []}'])
def test_a_damaged_copy_is_left_alone(start, home, text):
    (home / "recovery").mkdir()
    (path := home / "recovery" / "0123456789ab-bowling.json").write_text(text)
    assert (start().read, path.exists()) == ([], True)


def test_the_user_is_told_when_no_copy_can_be_kept(user, window, home, write):
    (home / "recovery").write_text("in the way")
    user.paste(BEGUN)
    user.wait_until(lambda: "Save soon" in window.message.text())


def test_after_a_kill_the_next_start_offers_the_match_back(start, home, write):
    path = write("match.txt", BEGUN)
    command = [sys.executable, TESTS / "programs" / "scorer.py", home, path, "7281x"]
    environment = {**os.environ, "PYTHONPATH": str(TESTS)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as other:
        try:
            assert other.stdout.readline().strip() == b"typed"
            assert not start().read, "a running copy's work was offered"
        finally:
            other.kill()
    assert not start(answers=["Not now"]).window.isWindowModified()
    user = start(answers=["Restore"])
    assert user.window.isWindowModified()
    user.press("Ctrl+S")
    assert path.read_text() in ("A\nAnn\nX 81\n\nB\nBo\n72 X\n", "A\nAnn\nX 81\n\nB\nBo\n72\n")
    assert not start().read


@pytest.mark.parametrize("keys", ["Ctrl+2", "Ctrl+4"])
def test_hands_and_leagues_are_recovered_too(start, user, window, keys):
    user.press(keys)
    user.click("Swap hands") if keys == "Ctrl+2" else user.type("299\n")
    kill(window)
    again = start(answers=["Restore"]).window
    assert (again.tab.document.value, again.isWindowModified()) == (window.tab.document.value, True)


def test_a_copy_that_is_older_than_its_file_says_so_and_enter_does_not_restore_it(start, window, edited, home):
    kill(window)
    window.tab.document.paths[0].write_text(BEGUN.replace("?", "X X"))
    user = start(answers=[lambda dialog: QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)])
    assert "has been saved since" in user.read[0]
    assert (user.window.isWindowModified(), len(copies(home))) == (False, 1)
