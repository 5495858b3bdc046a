"""The Programs tab, which checks a program and marks a class for any exercise.

This module holds the ways in from the rest of the window. It loads nothing of the checker until one is used.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtGui import QAction

from parlour_desktop.tabs.tab import Tab
from parlour_desktop.ui.actions import action

if TYPE_CHECKING:
    from parlour_desktop.programs.tab import ProgramsTab

PROGRAMS = "programs"
CHECK, MARK = ("Chec&k a program", "Ctrl+K"), ("Mark a c&lass…", "Ctrl+Shift+K")

Options = Mapping[str, str | int]


def check_and_mark_actions(tab: Tab[Any], game: str, options: Callable[[], Options] = dict) -> tuple[QAction, QAction]:
    """The commands to check a program and to mark a class.

    For the tab of a game that is an exercise too. `options` gives those of the exercise that the tab has set.
    """

    def programs() -> "ProgramsTab":
        shown = cast("ProgramsTab", tab.host.show_tab(PROGRAMS))
        shown.choose_game(game, options())
        return shown

    return (
        action(tab, f"{CHECK[0]}…", lambda: programs().show_check_page(), CHECK[1]),
        action(tab, MARK[0], lambda: programs().mark_class(), MARK[1]),
    )


def are_for_programs(paths: Sequence[Path]) -> bool:
    """Whether files go to this tab, all together. What comes along with a program, such as its README, is no game's."""
    if not paths:
        return False
    from parlour_core.checking.classes import SUFFIX
    from parlour_core.checking.kinds import is_submission_path
    from parlour_core.checking.teachers.folder import is_exercise_toml

    return any(
        is_submission_path(path) or is_exercise_toml(path.name) or path.suffix.lower() == SUFFIX for path in paths
    )
