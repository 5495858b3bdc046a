"""Telling a league file and a score sheet from other files."""

from pathlib import Path

from parlour_core.errors import InputError
from parlour_core.league.sheets.columns import GAMES, Role
from parlour_core.league.storage.leaguefile import SUFFIX

_REPORT_SHEET = "Parlour"
_NIGHTS_REPORT = ["Week", "Team", "Bowler", "Average", "Handicap", "Points"]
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


def is_score_sheet(data: bytes) -> bool:
    """Whether a file holds somebody's scores, mistakes and all, as opposed to one of Parlour's reports on them."""
    from parlour_core.league.sheets.reading.headers import layout_of, read_pages

    for layout in (layout_of(page, {}) for page in read_pages(data)):
        titles = [column.title for column in layout.columns if column.role not in GAMES]
        is_named = layout.page.name not in ("", _REPORT_SHEET)
        has_context = layout.is_across or is_named or not layout.roles.isdisjoint((Role.WEEK, Role.DATE, Role.TEAM))
        if layout.has_scores and has_context and titles != _NIGHTS_REPORT:
            return True
    return False
