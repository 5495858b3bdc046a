"""Canvas, as its own source has it in lib/content_zipper.rb and lib/gradebook_exporter.rb.

A download holds only each student's latest attempt, with no times, as NAME[_LATE]_USER_FILEID_FILE. Under anonymous
grading there is no name, and anon_CODE stands for the user.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from parlour_core.checking.building.sources import read_without_comments
from parlour_core.checking.classes.projects import is_whole_project
from parlour_core.checking.classes.sites.site import DownloadEntry, Rows, Site
from parlour_core.checking.kinds import is_makefile, is_source_or_header

_FILE = r"_(?:\d+_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
_NAMED = re.compile(rf"(?P<name>[^ ]+?)(?P<late>_LATE|_late)?_(?P<id>\d+){_FILE}")
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>(?P<id>anon_[A-Za-z0-9]{{5}})){_FILE}")
_ASSIGNMENT = re.compile(r"(pa|hw|lab|homework|assignment|project|proj|ex|exercise|week|task)_\d{1,2}_", re.I)
_POINTS_POSSIBLE = re.compile(r"\s*points\s+possible\s*", re.I)
_ADDED_ON_UPLOAD = re.compile(r"-(\d{1,3}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})$")


class Canvas(Site):
    name = "Canvas"
    id_titles = ("id",)
    tells_lateness = True

    def entries(self, paths: Sequence[Path], known: Collection[str]) -> list[DownloadEntry]:
        by_student: dict[str, list[DownloadEntry]] = {}
        for path in paths:
            found = _ANONYMOUS.fullmatch(path.name) or _NAMED.fullmatch(path.name)
            if found and not _ASSIGNMENT.match(path.name):
                own_name, is_late = found["file"] or found["page"], bool(found["late"])
                entry = DownloadEntry(path, found["id"], found["name"], own_name, found["id"], is_late=is_late)
                by_student.setdefault(entry.key, []).append(entry)
        # One ID under several names, as in lee_2026_10_pa1.zip and kim_2026_10_pa1.zip, is no ID.
        students = [own for own in by_student.values() if len({entry.student for entry in own}) == 1]
        if len(students) == 1 and not known and _could_be_several_students(students[0]):
            return []
        return [entry for own in students for entry in _without_upload_numbers(own)]

    def points_possible(self, rows: Rows, column: int) -> str | None:
        # Canvas puts the row second or third, but a spreadsheet may have sorted it elsewhere.
        stating = (row for row in rows if any(_POINTS_POSSIBLE.fullmatch(cell) for cell in row))
        return next((row[column] for row in stating), None)


def _could_be_several_students(entries: Sequence[DownloadEntry]) -> bool:
    """Whether a lone student's files are rather several students', as cs_16_123_lee.zip and cs_16_456_kim.zip are."""
    if entries[0].is_late or _ANONYMOUS.fullmatch(entries[0].path.name):
        return False
    return sum(is_whole_project(entry.path) for entry in entries) > 1


def _without_upload_numbers(entries: Sequence[DownloadEntry]) -> list[DownloadEntry]:
    """The entries without the number that Canvas adds to a name each time that it is uploaded again."""
    text = ""
    for entry in entries:
        if is_source_or_header(entry.path) or is_makefile(entry.path):
            with suppress(OSError):  # it is reported when the student's work is read
                text += read_without_comments(entry.path) + "\n"
    names = [_original_file_name(entry.own_name or "", text) for entry in entries]
    uses = Counter(names)
    pairs = zip(entries, names, strict=True)
    return [entry._replace(own_name=name) if uses[name] == 1 else entry for entry, name in pairs]


def _original_file_name(name: str, source: str) -> str:
    """A file's name at its first upload. A number that the source mentions, as in #include "lab-2.h", stays."""
    stem, suffix = Path(name).stem, Path(name).suffix
    while _ADDED_ON_UPLOAD.search(stem, 1) and not re.search(rf"\b{re.escape(stem)}\.(h|c|o\b)", source):
        stem = _ADDED_ON_UPLOAD.sub("", stem)
    return stem + suffix
