"""Naming a program or a folder, by typing or choosing."""

import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from parlour_core.checking.kinds import path_exists
from parlour_core.errors import Cancelled, InputError
from parlour_desktop.documents.preferences import Preferences
from parlour_desktop.ui.dialogs import CANCEL, ask
from parlour_desktop.ui.requests import busy


def choose_folder(parent: QWidget, preferences: Preferences, title: str) -> Path:
    with busy():
        name = QFileDialog.getExistingDirectory(parent, title, preferences.get("folder", str(Path.home())))
    if not name:
        raise Cancelled
    preferences.set("folder", str(Path(name).parent))
    return Path(name)


def paths_as_text(paths: Sequence[Path]) -> str:
    """The text that `split_paths_or_command` reads as these paths."""
    return str(paths[0]) if len(paths) == 1 else " ".join(f'"{path}"' for path in paths)


def split_paths_or_command(text: str) -> list[str]:
    """Split text into paths or a command. No shell is involved: quotation marks only keep a path in one piece."""
    try:
        words = [text] if path_exists(_expand_home(text)) else shlex.split(text.replace(os.sep, "/"))
    except ValueError:
        raise InputError("There is a quotation mark that is not closed") from None
    if not words:
        raise InputError("Choose a folder, a zip or a file first")
    if len(words) == 1 and words[0].lower().endswith(".py"):
        words.insert(0, "python" if sys.platform == "win32" else "python3")
    return list(map(_expand_home, words))


def confirm_running(parent: QWidget, command: Sequence[str]) -> None:
    """Ask before running what Parlour has not built itself. Raises Cancelled."""
    text = (
        f"{' '.join(command)}\n\nThis is not source, so Parlour cannot shut it in. It runs with your own permissions, "
        "and can read, change or delete your files. Run it only if you trust it."
    )
    if ask(parent, "Run this program on your computer?", text, CANCEL, "Run it") == CANCEL:
        raise Cancelled


def _expand_home(word: str) -> str:
    return os.path.expanduser(word)  # noqa: PTH111 - a Path would turn ./game into game
