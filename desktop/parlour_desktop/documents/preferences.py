"""What comes back on the next start. A damaged value counts as one never set."""

import json
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSettings

T = TypeVar("T")

RECENT_FILES = 10


class Preferences:
    def __init__(self, path: Path) -> None:
        self.folder = path.parent
        self._settings = QSettings(str(path), QSettings.Format.IniFormat)

    def get(self, key: str, default: T) -> T:
        # An INI file forgets types, so values are kept as JSON.
        try:
            value = json.loads(str(self._settings.value(key)))
        except ValueError:
            return default
        return value if type(value) is type(default) else default

    def set(self, key: str, value: object) -> None:
        self._settings.setValue(key, json.dumps(value))

    def sync(self) -> None:
        self._settings.sync()

    @property
    def recent(self) -> list[list[Path]]:
        """The files opened lately, newest first. Two hands make one entry."""
        entries: list[object] = self.get("recent", [])
        return [[Path(str(path)) for path in entry] for entry in entries if entry and isinstance(entry, list)]

    def add_recent(self, paths: list[Path]) -> None:
        entries = [paths, *(entry for entry in self.recent if entry != paths)]
        self.set("recent", [list(map(str, entry)) for entry in entries[:RECENT_FILES]])
        self.set("folder", str(paths[0].parent))
