"""Parlour's own folder, where it keeps what is no document of the user's."""

import os
import sys
from pathlib import Path


def home_folder() -> Path:
    """`PARLOUR_HOME`, or else the folder that Qt calls AppLocalDataLocation. It may not exist yet."""
    if chosen := os.environ.get("PARLOUR_HOME"):
        return Path(chosen)
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local", "Parlour")
    if sys.platform == "darwin":
        return Path.home() / "Library/Application Support/Parlour"
    data = Path(os.environ.get("XDG_DATA_HOME", ""))
    return (data if data.is_absolute() else Path.home() / ".local/share") / "Parlour"
