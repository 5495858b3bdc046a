"""Choosing the settings with which a class is marked again."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from msgspec import structs
from PySide6.QtWidgets import QWidget

from parlour_core.checking.classes.model import KeptPath, MarkedClass, Setup
from parlour_core.checking.classes.setups import is_copy_of, restored_settings, setup_with_copied_files
from parlour_core.checking.faults import Group
from parlour_core.errors import Cancelled, InputError
from parlour_desktop.programs.form import SettingsForm
from parlour_desktop.programs.remembering import recent_exercises
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.dialogs import CANCEL, ask, ask_for
from parlour_desktop.ui.widgets import column, label

_AS_IT_IS, _AS_IT_WAS = "Use it as it is now", "Use the class's copy"
_ADVICE = (
    "Your overrulings, comments and own marks are kept. The class has its own copy of each file in these settings, so "
    "choose a file again if you have changed it."
)


def ask_to_mark_again(parent: QWidget, host: Host, marked: MarkedClass) -> tuple[Setup, Mapping[Group, int]]:
    """The setup and the weights to mark by. Raises Cancelled."""
    setup = marked.setup
    assert setup
    with restored_settings(setup, marked.weights) as settings:
        copy = settings.exercise
        if isinstance(setup.exercise, KeptPath) and isinstance(copy, Path):
            copy = copy.rename(copy.with_name(f"The class's copy of {copy.name}"))
            settings = replace(settings, exercise=_ask_to_use_changed_exercise(parent, host, setup.exercise) or copy)
        form = SettingsForm(host, settings)

        def chosen() -> tuple[Setup, Mapping[Group, int]]:
            now = form.settings()
            new = setup_with_copied_files(now)
            return structs.replace(new, exercise=setup.exercise) if now.exercise == copy else new, now.weights

        return ask_for(parent, "Mark everyone again", column(label(_ADVICE, wrap=True), form), "Mark", chosen, 720)


def _ask_to_use_changed_exercise(parent: QWidget, host: Host, kept: KeptPath) -> Path | None:
    """The teacher's own exercise, if it differs from the class's copy and the marker wants it as it is now."""
    for path in recent_exercises(host.preferences):
        with suppress(InputError):
            if path.name == kept.name and not is_copy_of(kept, path):
                text = f"The exercise in {path} is not the same as when this class was marked."
                answer = ask(parent, f"{path.name} has changed", text, _AS_IT_IS, _AS_IT_WAS, CANCEL)
                if answer == CANCEL:
                    raise Cancelled
                return path if answer == _AS_IT_IS else None
    return None
