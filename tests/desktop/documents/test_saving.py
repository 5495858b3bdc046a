"""Nothing is lost by saving or by closing."""

import os
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from parlour_core.bowling.matchfile import read_match
from parlour_desktop.shell.crashes import crash_handler
from support import EXAMPLES, TESTS, example, posix_only
from support.bowling import BEGUN
from support.nights import level_league
from support.sheet_preview import with_usual_rules


@pytest.mark.parametrize(
    ("files", "game"), [(["match.txt"], "match"), (["alice.txt", "bob.txt"], "cards"), ([], "mapmakers")]
)
def test_text_results_are_the_command_lines_bytes_at_any_turn(start, tmp_path, files, game):
    user = start(*(EXAMPLES / name for name in files))
    user.press(*["Ctrl+3"] * (not files), "Ctrl+Home")
    user.click("Next turn")
    user.will([tmp_path / "out"]).click("Save results")
    assert (tmp_path / "out.txt").read_bytes() == (EXAMPLES / f"{game}.out").read_bytes()


def test_the_modified_mark_follows_edits_undo_and_save(user, window, edited):
    assert window.isWindowModified()
    user.press("Ctrl+Z")
    assert not window.isWindowModified()
    user.menu("Edit", "Redo")
    user.press("Ctrl+S")
    assert (window.isWindowModified(), edited.read_text()) == (False, BEGUN.replace("?", "7"))
    user.click("Restart")
    assert not window.isWindowModified()


def test_a_first_save_suggests_the_documents_own_name(user, window):
    def look(dialog):
        suggested.append(Path(dialog.selectedFiles()[0]).name)
        user.press("Escape")

    suggested = []
    user.press("Ctrl+4")
    user.will(look).press("Ctrl+S")
    window.tab.document.load(window.tab.document.value, name="St. Anne's Mixed 2026/27")
    user.will(look).press("Ctrl+S")
    assert suggested == ["season.league", "St. Anne's Mixed 2026 27.league"]


def test_save_on_a_sample_is_save_as(user, window, tmp_path):
    user.will([tmp_path / "mine"]).press("Ctrl+S")
    assert read_match((tmp_path / "mine.txt").read_text("utf-8")) == window.tab.match
    assert window.windowTitle().startswith("mine.txt")


WAYS_OUT = {
    "close": lambda user: user.will("Cancel").press("Ctrl+Q"),
    "new": lambda user: user.will("Cancel").press("Ctrl+N"),
    "sample": lambda user: user.will("Cancel").menu("File", "Open sample"),
}
OWN_WAYS_OUT = {
    "bowling": {
        "open": lambda user: user.open(EXAMPLES / "match.txt", then=["Cancel"]),
        "next game": lambda user: user.will("Cancel").press("Ctrl+G"),
    },
    "cards": {
        "open": lambda user: user.open(EXAMPLES / "alice.txt", EXAMPLES / "bob.txt", then=["Cancel"]),
        "one hand": lambda user: user.open(EXAMPLES / "alice.txt", then=["Alice", "Cancel"]),
    },
    "league": {
        "open": lambda user: user.open(TESTS / "frozen" / "version-2.league", then=["Cancel"]),
        "sheet": lambda user: user.open(EXAMPLES / "league.csv", then=[with_usual_rules(user), "Cancel"]),
    },
}


@pytest.mark.parametrize("game", OWN_WAYS_OUT)
def test_every_way_of_leaving_unsaved_edits_asks_and_cancel_keeps_them(user, window, game):
    document = window.show_tab(game).document
    if game == "bowling":
        user.paste(BEGUN)
    elif game == "cards":
        user.click("Swap hands")
    else:
        document.load(level_league(), name="Level", saved=False)
    value = document.value
    for name, leave in (WAYS_OUT | OWN_WAYS_OUT[game]).items():
        user.read.clear()
        leave(user)
        assert f"Save the changes to {document.name}?" in user.read[-1], name
        assert (window.isVisible(), window.isWindowModified(), document.value is value) == (True, True, True), name


def test_an_undo_after_a_save_is_saved_too(user, edited):
    user.press("Ctrl+S", "Ctrl+Z", "Ctrl+S")
    assert edited.read_text() == BEGUN


@pytest.mark.parametrize(("answer", "text"), [("Save", BEGUN.replace("?", "7")), ("Discard", BEGUN)])
def test_closing_from_another_tab_saves_or_discards(start, user, window, edited, answer, text):
    user.press("Ctrl+2")
    user.will(answer).press("Ctrl+Q")
    assert (window.isVisible(), edited.read_text()) == (False, text)
    assert not start().read


def test_a_cancelled_or_failed_save_as_keeps_the_window_open(user, window, tmp_path):
    user.paste(BEGUN)
    user.will("Save", lambda _: user.press("Escape")).press("Ctrl+Q")
    (tmp_path / "taken.txt").mkdir()
    user.will("Save", [tmp_path / "taken"], "Replace", "OK").press("Ctrl+Q")
    assert "was not saved" in user.read[-1]
    assert (window.isVisible(), window.isWindowModified()) == (True, True)


@posix_only
@pytest.mark.parametrize("name", ["match.txt", "old.pdf"])
def test_a_full_disk_is_reported_and_the_old_file_survives(user, window, edited, write, name, monkeypatch):
    import resource

    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # the limit would cut compiled modules short, for good
    target, limits = write(name, BEGUN) if name == "old.pdf" else edited, resource.getrlimit(resource.RLIMIT_FSIZE)
    window.recovery.flush()
    resource.setrlimit(resource.RLIMIT_FSIZE, (5, limits[1]))
    try:
        if target == edited:
            user.will("OK").press("Ctrl+S")
        else:
            user.will([target], "Replace", "OK").press("Ctrl+E")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "was not saved" in user.read[-1]
    assert (target.read_text(), window.isWindowModified()) == (BEGUN, True)


def test_ctrl_s_saves_the_cell_being_edited(user, window, edited):
    user.click_cell(window.tab.scorer.cards[0], 0, 1)
    user.type("9/")
    user.press("Ctrl+S")
    assert "Ann\n9/\n" in edited.read_text()


@pytest.mark.parametrize("way", ["close", "drop"])
def test_a_cell_being_edited_counts_as_unsaved_when_no_command_ends_the_typing(user, window, write, way):
    user.open(path := write("match.txt", BEGUN))
    user.click_cell(window.tab.scorer.cards[0], 0, 1)
    user.type("9/")
    user.will("Save")
    window.close() if way == "close" else window.open_files([EXAMPLES / "match.txt"], dropped=True)
    assert "Ann\n9/\n" in path.read_text()


def test_ctrl_s_with_a_wrong_cell_says_so_and_does_not_save(user, window, edited):
    user.click_cell(window.tab.scorer.cards[0], 0, 1)
    user.type("99")
    user.press("Ctrl+S")
    assert ("more than ten pins" in user.refusal, edited.read_text()) == (True, BEGUN)


def test_a_suffix_added_to_the_name_still_asks_before_replacing(user, write):
    old = write("result.pdf", "old")

    def as_pdf(dialog):
        dialog.selectNameFilter("PDF (*.pdf)")
        user.press("Ctrl+A")
        user.type(f"{old.with_suffix('')}\n")

    user.will(as_pdf, "Cancel").click("Save results")
    assert ("Replace result.pdf?" in user.read[-1], old.read_text()) == (True, "old")
    user.will(as_pdf, "Replace").click("Save results")
    assert old.read_bytes().startswith(b"%PDF")


def test_a_typed_suffix_outranks_the_one_that_windows_adds_to_it(user, tmp_path):
    user.will([tmp_path / "result.pdf.txt"]).click("Save results")
    assert (tmp_path / "result.pdf").read_bytes().startswith(b"%PDF")
    assert not (tmp_path / "result.pdf.txt").exists()


def test_results_are_refused_on_any_tabs_input(user, edited):
    user.press("Ctrl+2")
    user.will([edited], "OK").click("Save results")
    assert ("one of the inputs" in user.read[-1], edited.read_text()) == (True, BEGUN)


@pytest.mark.parametrize("tab", ["Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4"])
@pytest.mark.parametrize("keys", ["Ctrl+Shift+S", "Ctrl+E"])
def test_nothing_is_saved_onto_a_file_that_was_imported(user, window, write, tab, keys):
    sheets = [write(name, example("league.csv")) for name in ("week 1.csv", "week 2.txt")]
    for sheet in sheets:
        window.show_tab("league").document.protect_imported_file(sheet)
    user.press(tab)
    for chosen in sheets:
        user.will([chosen], "OK").press(keys)
        assert "one of the inputs" in user.read[-1]
    assert {path.read_text("utf-8") for path in sheets[0].parent.iterdir()} == {example("league.csv")}


def test_save_as_may_choose_its_own_file_but_not_another_tabs(user, window, edited, tmp_path):
    user.press("Ctrl+4")
    user.will([league := tmp_path / "s.league"]).press("Ctrl+S")
    before = league.read_bytes()
    user.press("Ctrl+1")
    user.will([league], "OK").press("Ctrl+Shift+S")
    assert ("one of the inputs" in user.read[-1], league.read_bytes()) == (True, before)
    user.will([edited], "Replace").press("Ctrl+Shift+S")
    assert edited.read_text() == BEGUN.replace("?", "7")


def test_a_league_is_never_saved_under_a_sheets_name(user, write):
    sheet = write("scores.csv", example("league.csv"))
    user.press("Ctrl+4")
    user.will([sheet]).press("Ctrl+S")
    assert (sheet.read_text("utf-8"), sheet.with_name("scores.csv.league").exists()) == (example("league.csv"), True)


def test_a_suffix_added_to_the_name_cannot_reach_an_open_file(user, edited):
    user.press("Ctrl+2")
    user.will([edited.with_suffix("")], "OK").press("Ctrl+E")
    assert ("one of the inputs" in user.read[-1], edited.read_text()) == (True, BEGUN)


def test_an_import_is_forgotten_with_its_document(user, window, write):
    window.tab.document.protect_imported_file(old := write("old.txt", "old"))
    user.menu("File", "Open sample")
    user.will([old], "Replace").press("Ctrl+E")
    assert old.read_text("utf-8").startswith("Team:")


def test_save_brings_back_a_file_that_was_deleted(user, write):
    user.open(path := write("match.txt", BEGUN))
    path.unlink()
    user.press("Ctrl+S")
    assert path.read_text() == BEGUN


def test_a_change_on_disk_is_noticed_though_the_size_is_the_same(user, edited):
    os.utime(edited, (0, edited.stat().st_mtime + 10))
    user.will("Cancel").press("Ctrl+S")
    assert "changed on disk" in user.read[-1]


def test_a_file_that_changed_on_disk_is_not_replaced_unasked(user, edited):
    edited.write_text("someone else's work")
    user.will("Cancel").press("Ctrl+S")
    assert ("changed on disk" in user.read[-1], edited.read_text()) == (True, "someone else's work")
    user.will("Replace").press("Ctrl+S")
    assert edited.read_text() == BEGUN.replace("?", "7")


def test_a_fault_goes_to_the_log_and_a_dialog_and_the_work_stays(user, window, edited, home, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", crash_handler(home / "parlour.log"))
    user.will("OK")
    QTimer.singleShot(0, lambda: 1 / 0)
    user.wait_until(lambda: user.read[1:] and not QApplication.activeModalWidget())
    assert "Traceback" not in user.read[-1]
    assert "ZeroDivisionError" in (home / "parlour.log").read_text()
    assert (window.isVisible(), window.isWindowModified()) == (True, True)


def test_a_bad_file_shows_its_place_and_keeps_what_was_open(user, window, write):
    match = window.tab.match
    user.open(write("bad.txt", example("match.txt") + "\n<b>Third</b>\nRita\nX X X X 77\n"), then=["OK"])
    assert window.tab.match == match
    for words in ("bad.txt", "column 10", "Frame 5 of Rita's game: 7 and 7 is more than ten pins", " " * 9 + "^"):
        assert words in user.read[-1]
