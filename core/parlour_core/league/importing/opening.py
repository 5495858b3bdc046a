"""Telling a league file from a score sheet, without loading the importer."""

from pathlib import Path

from parlour_core.errors import InputError
from parlour_core.league.storage.leaguefile import SUFFIX

_JSON_PADDING = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"


def looks_like_a_league_file(data: bytes) -> bool:
    start = data[:1024].lstrip(_JSON_PADDING)
    return start.startswith(b"{") and not start.startswith(b"{\\rtf")


def is_league_file(path: Path) -> bool:
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        # A pipe can be read only once, so it is not looked into.
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return looks_like_a_league_file(file.read(1024))
    except OSError as error:
        raise InputError(f"The file cannot be read: {error.strerror}", file=path) from error
