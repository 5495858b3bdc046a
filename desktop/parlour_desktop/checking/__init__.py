"""The check and class views, for any Exercise. They are loaded when first used."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from parlour_desktop.tabs.tab import GameTab, Tab
from parlour_desktop.ui.actions import action


def check_commands(tab: GameTab[Any], game: str) -> tuple[QAction, QAction]:
    """For a game that has an exercise, and a module `checking` with its `LINK`."""

    def check() -> None:
        from parlour_desktop.checking.opening import check_program

        check_program(tab, game)

    def mark() -> None:
        from parlour_desktop.checking.opening import mark_class

        mark_class(tab, game)

    return action(tab, "Chec&k a program…", check, "Ctrl+K"), action(tab, "Mark a c&lass…", mark, "Ctrl+Shift+K")


def open_programs(
    window: QWidget, paths: Sequence[Path], show_tab: Callable[[str], Tab[Any]], *, dropped: bool
) -> Sequence[Path]:
    """Take folders, zips, source and programs to the checker, and give back the paths that are a game's own."""
    if not paths:
        return paths
    from parlour_core.checking.kinds import is_for_checking

    if not (programs := [path for path in paths if is_for_checking(path)]):
        return paths
    from parlour_desktop.checking.opening import open_submission

    open_submission(window, programs, show_tab, dropped=dropped)
    # What came along with a program, such as its README, is no game's.
    return []
