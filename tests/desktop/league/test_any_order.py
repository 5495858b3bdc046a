"""A secretary does a season's things in any order, with slow reads, quits and kills, and loses nothing."""

import json
import time
from dataclasses import replace
from functools import partial

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication

from parlour_core.league.storage.leaguefile import read_league, write_league
from parlour_desktop.documents import filing
from parlour_desktop.shell.window import MainWindow
from parlour_desktop.ui.requests import is_busy
from support.leaguetab import turn_to
from support.nights import level_league
from support.user import User, kill

SIZES = {"Monday": 4, "Friday": 2}
FIRST_GAME = 3
leagues = st.sampled_from(list(SIZES))
answers = st.sampled_from(["Save", "Discard", "Cancel"])
cells = st.tuples(st.integers(0, 3), st.integers(0, 2))


def scores_in(league):
    """Those of the first team in the first match, by line and game."""
    lines = league.weeks[0].matches[0].sides[0].lines
    return {(at, game): x.written for at, line in enumerate(lines) for game, x in enumerate(line.scores) if x}


class Secretary(RuleBasedStateMachine):
    """Drives the window, and keeps on paper what it should hold."""

    def __init__(self, folders, faults):
        super().__init__()
        self.faults, self.home, self.folder = faults, folders.mktemp("home"), folders.mktemp("leagues")
        for name, teams in SIZES.items():
            self.path(name).write_text(write_league(replace(level_league(teams, weeks=1), name=name)), "utf-8")
        self.saved = {name: {} for name in SIZES}
        self.unrestored = []
        """The league and scores of each copy that a kill left, newest first."""
        self.user = self.latest = None

    def path(self, name):
        return self.folder / f"{name}.league"

    @property
    def scores(self):
        return self.history[self.step]

    @property
    def is_unsaved(self):
        return self.step != self.saved_step

    def expect(self, name, restored=None):
        self.name, self.step = name, 0
        self.history, self.saved_step = ([self.saved[name]], 0) if restored is None else ([restored], None)
        if restored is None:
            self.latest = name

    def note_saved(self):
        self.saved[self.name], self.saved_step, self.latest = self.scores, self.step, self.name

    def settle(self, answer):
        """The answer to the question of unsaved work, if that will be asked."""
        if not self.is_unsaved:
            return []
        is_overtaken = self.saved_step is None and self.is_overtaken
        if answer == "Save":
            self.note_saved()
            self.is_overtaken = False
        return [answer, "Replace"] if answer == "Save" and is_overtaken else [answer]

    def start(self, name, skipped):
        """Start Parlour, perhaps on a file. Put off so many of the copies, and restore the next."""
        self.teardown()
        replies = ["Not now"] * min(skipped, len(self.unrestored))
        if skipped < len(self.unrestored):
            restored_name, scores, modified = self.unrestored.pop(skipped)
            self.expect(restored_name, scores)
            self.is_overtaken = modified != self.path(restored_name).stat().st_mtime_ns
            replies.append("Restore")
        else:
            self.expect(name or self.latest)
        window = MainWindow(self.home)
        window.resize(1024, 640)
        window.show()
        self.user = User(window).will(*replies)
        self.user.settle()
        window.start([self.path(name)] if name else [])
        self.user.press("Ctrl+4")

    def teardown(self):
        if self.user:
            self.user.leave()
            for tab in self.user.window.tabs.values():
                tab.stop()
            self.user.window.hide()
            self.user.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @initialize(name=leagues)
    def double_click(self, name):
        self.start(name, 0)

    @rule(typed=st.lists(st.tuples(cells, st.integers(100, 300)), min_size=1, max_size=3))
    def type_scores(self, typed):
        self.user.press("Ctrl+4")
        page = turn_to(self.user, "Scores")
        for (line, game), pins in typed:
            self.user.click_cell(page.sides[0], line, FIRST_GAME + game)
            self.user.hurry(f"{pins}\n")
            if self.scores.get((line, game)) != pins:
                if self.saved_step is not None and self.saved_step > self.step:
                    self.saved_step, self.is_overtaken = None, False
                self.history[self.step + 1 :] = [{**self.scores, (line, game): pins}]
                self.step += 1

    @rule(title=st.sampled_from(["Standings", "Bowlers", "Schedule", "Teams", "Rules"]), tab=st.sampled_from("144"))
    def look_elsewhere(self, title, tab):
        self.user.press("Ctrl+4")
        turn_to(self.user, title)
        self.user.press(f"Ctrl+{tab}")

    @precondition(lambda self: self.step > 0)
    @rule(redo=st.booleans())
    def undo(self, redo):
        self.user.press("Ctrl+4", "Ctrl+Z")
        if redo:
            self.user.menu("Edit", "Redo")
        else:
            self.step -= 1

    @precondition(lambda self: self.is_unsaved)
    @rule()
    def save(self):
        self.user.will(*self.settle("Save")[1:]).press("Ctrl+4", "Ctrl+S")

    @rule(name=leagues, answer=answers)
    def open_in_the_dialog(self, name, answer):
        replies = self.settle(answer)
        self.user.open(self.path(name), then=replies)
        if "Cancel" not in replies:
            self.expect(name)

    @rule(first=leagues, second=leagues, answer=st.sampled_from(["Save", "Discard"]))
    def send_one_file_while_another_is_read(self, first, second, answer):
        window, is_sent = self.user.window, []
        self.user.will(*self.settle(answer))
        window.ask_to_open([self.path(first)])
        QTimer.singleShot(10, lambda: is_sent.append(window.ask_to_open([self.path(second)])))
        self.user.wait_until(lambda: is_sent and not is_busy())
        self.user.settle()
        self.expect(second)

    @rule(answer=answers, name=st.none() | leagues, skipped=st.integers(0, 1))
    def quit_and_start(self, answer, name, skipped):
        replies = self.settle(answer)
        self.user.will(*replies).press("Ctrl+Q")
        assert self.user.window.isVisible() == ("Cancel" in replies)
        if "Cancel" not in replies:
            self.start(name, skipped)

    @rule(name=st.none() | leagues, skipped=st.sampled_from([0, 0, 1]))
    def kill_and_start(self, name, skipped):
        kill(self.user.window)
        if self.is_unsaved:
            is_overtaken = self.saved_step is None and self.is_overtaken
            modified = None if is_overtaken else self.path(self.name).stat().st_mtime_ns
            self.unrestored.insert(0, (self.name, self.scores, modified))
        self.start(name, skipped)

    @invariant()
    def no_fault_is_logged(self):
        assert not self.faults

    @invariant()
    def the_league_last_asked_for_is_shown_with_every_score(self):
        document = self.user.window.tabs["league"].document
        assert (document.paths, document.value.name) == ([self.path(self.name)], self.name)
        assert (scores_in(document.value), document.modified) == (self.scores, self.is_unsaved)

    @invariant()
    def the_files_hold_what_was_saved(self):
        assert {name: scores_in(read_league(self.path(name).read_text("utf-8"))) for name in SIZES} == self.saved

    @invariant()
    def whatever_is_unsaved_can_be_restored(self):
        self.user.window.recovery.flush()
        copies = [read_league(json.loads(x.read_bytes())["texts"][0]) for x in self.home.glob("recovery/*.json")]
        wanted = [each[:2] for each in self.unrestored] + ([(self.name, self.scores)] if self.is_unsaved else [])
        assert all(each in [(copy.name, scores_in(copy)) for copy in copies] for each in wanted)


def test_nothing_is_lost_in_any_order(qtbot, tmp_path_factory, monkeypatch):
    read_file = filing.read_file

    def read_slowly(*arguments):
        time.sleep(0.03)
        return read_file(*arguments)

    monkeypatch.setattr(filing, "read_file", read_slowly)
    runs = settings(
        max_examples=8,
        stateful_step_count=20,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    with qtbot.captureExceptions() as faults:
        run_state_machine_as_test(partial(Secretary, tmp_path_factory, faults), settings=runs)
