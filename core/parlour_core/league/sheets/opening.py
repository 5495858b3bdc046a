"""Opening a file that is a league or a score sheet."""

from pathlib import Path

from parlour_core.errors import InputError
from parlour_core.league.storage.leaguefile import SUFFIX

_JSON_PADDING = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"


def is_league_file(path: Path) -> bool:
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        # A pipe can be read only once, so it is not looked into.
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(1024).lstrip(_JSON_PADDING).startswith(b"{")
    except OSError as error:
        raise InputError(f"The file cannot be read: {error.strerror}", file=path) from error
