"""The command that sets a sheet of a game's problems."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QAction

from parlour_core.generator import LARGEST_SEED
from parlour_core.problems import DEFAULT_PROBLEMS, DEFAULT_SEED, PROBLEM_LIMIT, Topic, problem_sheet
from parlour_desktop.tabs.tab import Tab
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.widgets import NumberBox, column, label

_ADVICE = "The answers follow on pages of their own. Another seed gives other problems."


def problem_sheet_command(tab: Tab[Any], topic: Callable[[], Topic]) -> QAction:
    return action(tab, "Proble&m sheet…", lambda: _ask_and_preview_problems(tab, topic()))


def _ask_and_preview_problems(tab: Tab[Any], topic: Topic) -> None:
    from parlour_desktop.documents.preview import preview_report

    count = NumberBox("Problems", 1, PROBLEM_LIMIT, DEFAULT_PROBLEMS)
    seed = NumberBox("Seed", 0, LARGEST_SEED, DEFAULT_SEED)
    fields = column(label(f"{topic.title}. {_ADVICE}", "muted", wrap=True), form(count, seed))
    sheet = ask_for(tab, "Problem sheet", fields, "Preview", lambda: problem_sheet(topic, count.number, seed.number))
    preview_report(tab, tab.host.filing, sheet)
