"""The ways in: a tab's commands, and a folder, zip or source file that is opened or dropped."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from parlour_core.checking.kinds import is_archive
from parlour_core.checking.recognising import exercise_of
from parlour_core.checking.roster import is_class, opened_class
from parlour_core.checking.submission import Submission, each_of
from parlour_core.exercises import EXERCISES
from parlour_desktop.checking.check import CheckDialog
from parlour_desktop.checking.link import GameLink
from parlour_desktop.checking.marking import ClassDialog
from parlour_desktop.tabs.tab import GameTab, Tab
from parlour_desktop.ui.dialogs import CANCEL, ask, explaining_errors
from parlour_desktop.ui.jobs import wait_for


def check_program(tab: GameTab[Any], game: str) -> None:
    CheckDialog(_link(tab, game)).show_and_wait()


def mark_class(tab: GameTab[Any], game: str) -> None:
    ClassDialog(_link(tab, game)).show_and_wait()


def open_submission(
    window: QWidget, paths: Sequence[Path], show_tab: Callable[[str], Tab[Any]], *, dropped: bool
) -> None:
    """Dropping one's own work asks for it to be checked. A class, or a file that is only opened, waits for a click."""
    with explaining_errors(window):
        many, game = wait_for(window, f"Looking at {paths[0].name}", lambda: _look_at(paths))
        if game is None:
            question = f"Which exercise is {paths[0].name} for?"
            answer = ask(
                window, "Mark a class" if many else "Check a program", question, *map(str.title, EXERCISES), CANCEL
            )
            if answer == CANCEL:
                return
            game = answer.lower()
        tab = show_tab(game)
        assert isinstance(tab, GameTab)
        dialog = ClassDialog(_link(tab, game)) if many else CheckDialog(_link(tab, game))
        dialog.set_paths(paths)
        dialog.show_and_wait(start=dropped and not many)


def _look_at(paths: Sequence[Path]) -> tuple[bool, str | None]:
    """Whether the paths are a class's, and which exercise they are for."""
    words, exercises = list(map(str, paths)), EXERCISES.values()
    whole = [path for path in paths if path.is_dir() or is_archive(path)]
    if len(paths) == len(whole) == 1 and is_class(paths[0]):
        with opened_class(paths[0]) as submissions:
            return True, exercise_of(submissions, exercises)
    if len(paths) > 1 and (len(whole) == len(paths) or Submission.of(words).command):
        return True, exercise_of(each_of(words), exercises)
    return False, exercise_of([Submission.of(words)], exercises)


def _link(tab: GameTab[Any], game: str) -> GameLink[Any]:
    return tab.findChild(GameLink) or import_module(f"parlour_desktop.{game}.checking").LINK(tab)
