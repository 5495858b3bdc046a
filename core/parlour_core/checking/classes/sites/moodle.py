"""Moodle, as its own source has it in mod/assign/classes/downloader.php and mod/assign/feedback/offline.

A download holds a folder NAME_NUMBER_assignsubmission_KIND for each student, or files whose names start so. The number
belongs to this assignment, and is the "Participant NUMBER" of its grading worksheet. In a group assignment it is the
group's, and may by chance be some participant's too.
"""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from parlour_core.checking.classes.sites.site import DownloadEntry, Rows, Site
from parlour_core.errors import InputError

_NAME = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_PARTICIPANT = re.compile(r"(?P<word>\D{5,})(?P<id>\d+)")
_FEWEST_COLUMNS = 7


class Moodle(Site):
    name = "Moodle"
    id_titles = ("identifier",)
    shares_numbers = True

    def entries(self, paths: Sequence[Path], known: Collection[str]) -> list[DownloadEntry]:
        named = ((path, found) for path in paths if (found := _NAME.fullmatch(path.name)))
        return [DownloadEntry(path, found["id"], found["name"], found["file"], found["id"]) for path, found in named]

    def id_in_cell(self, cell: str) -> str:
        return found["id"] if (found := _PARTICIPANT.fullmatch(cell)) else ""

    def id_columns(self, rows: Rows) -> list[int]:
        return super().id_columns(rows) or ([0] if _is_translated_worksheet(rows) else [])

    def points_possible(self, rows: Rows, column: int) -> str | None:
        titles = [title.strip().lower() for title in rows[0]]
        if "identifier" in titles and "grade" in titles:
            if "scale" in titles:
                raise InputError("This assignment is graded on a scale of words; give it points in Moodle first")
            if titles[column] != "grade":
                raise InputError('Moodle reads marks only from the column "Grade"')
            return _value_shared_by_all_rows(rows, titles.index("maximum grade")) if "maximum grade" in titles else None
        if _is_translated_worksheet(rows):  # the maximum stands beside the grade
            return _value_shared_by_all_rows(rows, column + 1) if column + 1 < len(titles) else ""
        return None


def _value_shared_by_all_rows(rows: Rows, column: int) -> str:
    """What every student's row holds in a column, or nothing if they differ."""
    cells = {row[column] for row in rows[1:] if any(row)}
    return cells.pop() if len(cells) == 1 else ""


def _is_translated_worksheet(rows: Rows) -> bool:
    """Whether each row starts as "Teilnehmer/in101" does, under a worksheet's many titles."""
    starts = [_PARTICIPANT.fullmatch(row[0].strip()) for row in rows[1:] if any(row)]
    words = {found["word"] if found else "" for found in starts}
    return len(rows[0]) >= _FEWEST_COLUMNS and len(words) == 1 and words.pop()[:1].isupper()
