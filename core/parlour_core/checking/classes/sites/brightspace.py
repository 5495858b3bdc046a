"""D2L Brightspace.

A download holds "STUDENT-ASSIGNMENT - NAME - TIME", as a folder or followed by " - FILE". The student's number is
Brightspace's own. Its gradebook has OrgDefinedId and Username instead, each after a #, and titles a column
"PA1 Points Grade <Numeric MaxPoints:20>".
"""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from parlour_core.checking.classes.sites.site import DownloadEntry, Rows, Site
from parlour_core.errors import InputError

_NAME = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>(?:(?! - ).)*\b20\d\d\b(?:(?! - ).)*)(?: - (?P<file>.+))?"
)
_CLOCK = r",?\s+(?P<hour>\d{1,2})[_:.h]?(?P<minute>\d\d)\s*(?:(?P<half>[ap])\.?m\.?)?"
_TIMES = (
    re.compile(rf"(?P<month>[a-z]{{3}})[a-z]*\.? (?P<day>\d\d?),? (?P<year>\d{{4}}){_CLOCK}"),
    re.compile(rf"(?P<day>\d\d?) (?P<month>[a-z]{{3}})[a-z]*\.?,? (?P<year>\d{{4}}){_CLOCK}"),
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_POINTS = re.compile(r"Points Grade <[^>]*MaxPoints:([\d.,]+)")
_NOT_FOR_POINTS = re.compile(r"(Weighted Grade|Scheme Symbol|Grade Symbol|Numerator|Denominator)( <.*>)?$")


class Brightspace(Site):
    name = "Brightspace"
    id_titles = ("orgdefinedid", "org defined id")
    shares_numbers = True
    needs_names = True

    def entries(self, paths: Sequence[Path], known: Collection[str]) -> list[DownloadEntry]:
        entries = []
        for path in paths:
            if found := _NAME.fullmatch(path.name):
                when, own_name = _parse_submission_time(found["time"]), found["file"] or ""
                if not when:  # which attempt is the latest cannot be told, so each becomes a project
                    own_name = f"{found['time']}/{own_name}"
                entries.append(DownloadEntry(path, found["id"], found["name"], own_name, found["id"], when=when))
        return entries

    def points_possible(self, rows: Rows, column: int) -> str | None:
        if _NOT_FOR_POINTS.search(rows[0][column]):
            raise InputError("Brightspace takes marks only from a Points Grade column; export the grades with those")
        return found[1] if (found := _POINTS.search(rows[0][column])) else None


def _parse_submission_time(text: str) -> str:
    """The time in a name, or nothing if it is written in another language."""
    for pattern in _TIMES:
        if found := pattern.fullmatch(text.lower()):
            hour = int(found["hour"])
            if found["half"]:
                hour = hour % 12 + (12 if found["half"] == "p" else 0)
            with suppress(ValueError):
                month = _MONTHS.index(found["month"]) + 1
                return str(datetime(int(found["year"]), month, int(found["day"]), hour, int(found["minute"])))
    return ""
