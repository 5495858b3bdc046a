"""A class: a folder or a course site's download, sorted into a submission for each student."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from parlour_core.checking.building.archives import Allowance, unpack
from parlour_core.checking.building.sources import has_main, is_aside, read_source
from parlour_core.checking.faults import BadSubmission
from parlour_core.checking.kinds import (
    OTHER_ARCHIVES,
    bare_name,
    is_archive,
    is_clutter,
    is_code,
    is_makefile,
    is_program,
    is_source,
)
from parlour_core.checking.running.runner import scratch_folder
from parlour_core.checking.submission import SiteEntry, Submission
from parlour_core.errors import InputError
from parlour_core.files import MIB
from parlour_core.text import alphabetical

CLASS_SIZE_LIMIT = 4096 * MIB
CLASS_FILE_LIMIT = 200_000

_CANVAS = re.compile(
    r"(?P<name>.+?)(?P<late>_late)?_(?P<id>\d+)_(?:\d+_(?P<file>.+)|(?P<entry>(?:text|link)\.html))", re.I
)
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_BLACKBOARD = re.compile(r".+?_(?P<name>(?P<id>[^_]+))_attempt_[\d-]{19}_?(?P<file>.*)")
_RESUBMITTED = re.compile(
    r"(?P<stem>.+?)-(?:(?P<version>\d{1,3})|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?P<suffix>\.[^.]+)?"
)


@contextmanager
def opened_class(path: Path, heartbeat: Callable[[], None] = lambda: None) -> Iterator[list[Submission]]:
    """The submissions, which last as long as this is open."""
    with _folder_of(path, heartbeat) as folder:
        submissions = _submissions(folder)
        if not submissions:
            raise InputError(
                "There are no submissions here; each student needs a folder, a zip or a source file", file=path
            )
        yield submissions


def is_class(path: Path) -> bool:
    """Whether a folder or a zip holds many students' work, rather than one's."""
    with _folder_of(path, lambda: None) as folder:
        entries = [entry for entry in _entries(folder) if not is_aside(entry.name)]
        if len({found["id"] for entry in entries if (found := _site_name(entry))}) > 1:
            return True
        parts = [entry for entry in entries if entry.is_dir() or is_archive(entry) or is_source(entry)]
        projects = [entry for entry in parts if _is_project(entry)]
        fewest = 3 if any(map(is_source, projects)) else 2
        return len(projects) >= max(fewest, 0.75 * len(parts)) and not any(map(is_makefile, entries))


@contextmanager
def _folder_of(path: Path, heartbeat: Callable[[], None]) -> Iterator[Path]:
    with scratch_folder() as scratch:
        try:
            if path.is_file():
                unpack(path, scratch, Allowance(CLASS_SIZE_LIMIT, CLASS_FILE_LIMIT), heartbeat)
                for each in filter(is_program, scratch.rglob("*")):
                    each.chmod(0o700)
            folder = _unwrapped(scratch if path.is_file() else path)
        except BadSubmission as bad:
            raise InputError(f"The class cannot be opened: {bad}", file=path) from bad
        except OSError as error:
            raise InputError(f"The class cannot be opened: {error.strerror}", file=path) from error
        yield folder


def _unwrapped(folder: Path) -> Path:
    """A class may come inside one more folder, which is not to be taken for its only student."""
    while len(entries := _entries(folder)) == 1 and entries[0].is_dir() and not _site_name(entries[0]):
        inner = _entries(entries[0])
        sources = [entry for entry in inner if is_source(entry) and not is_aside(entry.name)]
        is_one_project = any(map(is_makefile, inner)) or (sources and sum(map(_is_project, sources)) < 2)
        if is_one_project and not any(map(_site_name, inner)) and sum(map(_is_project, inner)) < 3:
            break
        folder = entries[0]
    return folder


def _entries(folder: Path) -> list[Path]:
    return sorted(
        (path for path in folder.iterdir() if not is_clutter(path.name)), key=lambda path: alphabetical(path.name)
    )


def _is_project(entry: Path) -> bool:
    if entry.is_dir():
        return any(
            is_archive(path) or (is_source(path) and _is_project(path)) for path in entry.rglob("*") if path.is_file()
        )
    return is_archive(entry) or (is_source(entry) and has_main(read_source(entry)))


def _site_name(entry: Path) -> re.Match[str] | None:
    return _MOODLE.fullmatch(entry.name) or _BLACKBOARD.fullmatch(entry.name) or _CANVAS.fullmatch(entry.name)


def _submissions(folder: Path) -> list[Submission]:
    students: dict[tuple[str, str], dict[str, Path]] = defaultdict(dict)
    programs, from_canvas, site_entries = [], set(), {}
    for entry in _entries(folder):
        if found := _site_name(entry):
            student = found["name"], found["id"]
            students[student][found["file"] or entry.name] = entry
            site_entries[student] = SiteEntry(found["id"], is_late=bool(found.groupdict().get("late")))
            if found.re is _CANVAS:
                from_canvas.add(student)
        elif entry.is_dir():
            students[entry.name, "folder"][entry.name] = entry
        elif is_archive(entry) or is_source(entry) or entry.suffix.lower() in OTHER_ARCHIVES:
            students[bare_name(entry), entry.suffix[1:]][entry.name] = entry
        elif is_program(entry):
            programs.append(Submission(entry.name, command=(str(entry),)))
    for student in from_canvas:
        students[student] = _with_own_names(students[student])
    uses = Counter(name for name, _ in students)
    return programs + [
        Submission(f"{name}_{tag}" if uses[name] > 1 else name, files, site_entry=site_entries.get((name, tag)))
        for (name, tag), files in students.items()
    ]


def _with_own_names(files: dict[str, Path]) -> dict[str, Path]:
    """Canvas numbers a file that is handed in again: main-1.cpp was main.cpp. The highest number is the latest."""
    text = ""
    for name, path in files.items():
        if is_code(path) or is_makefile(Path(name)):
            with suppress(OSError):  # it is reported when the student's turn comes
                text += read_source(path)
    versions = []
    for name, path in files.items():
        again = _RESUBMITTED.fullmatch(name)
        # A number that the student's own files mention, as in #include "lab-2.h", is the student's.
        if again and not re.search(rf"\b{re.escape(Path(name).stem)}\.(h|c|o\b)", text):
            versions.append((int(again["version"] or 1000), again["stem"] + (again["suffix"] or ""), path))
        else:
            versions.append((0, name, path))
    return {name: path for _, name, path in sorted(versions)}
