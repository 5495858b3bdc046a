"""Who handed in what: a course site's download, or any folder or zip of a class, sorted into students."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from parlour_core.checking.building.archives import Allowance, unpack
from parlour_core.checking.building.sources import looks_like_test_or_spare
from parlour_core.checking.building.unpacking import files_without_clutter, with_included_neighbours
from parlour_core.checking.classes.model import Attempt, Student
from parlour_core.checking.classes.projects import is_whole_project, read_projects
from parlour_core.checking.classes.sites import SITES
from parlour_core.checking.classes.sites.site import DownloadEntry
from parlour_core.checking.faults import BadSubmission
from parlour_core.checking.kinds import (
    OTHER_ARCHIVES,
    is_archive,
    is_clutter,
    is_makefile,
    is_program,
    is_source,
    is_source_misnamed,
    is_source_or_header,
    name_without_suffix,
    path_exists,
)
from parlour_core.checking.reports import printable
from parlour_core.checking.running.runner import scratch_folder
from parlour_core.checking.submission import Submission
from parlour_core.errors import InputError, Progress, located
from parlour_core.files import MIB
from parlour_core.text import alphabetical, tidy

CLASS_SIZE_LIMIT = 4096 * MIB
CLASS_FILE_LIMIT = 200_000
NO_SITE = ""

_SAMPLE = 5
_STARTER = re.compile("starter|skeleton|template", re.I)


class Download(NamedTuple):
    students: Sequence[Student]
    left_out: Sequence[str] = ()
    """The names of the files that are nobody's."""


def holds_many_students(path: Path) -> bool:
    """Whether a folder or a zip holds many students' work, rather than one's."""
    with _open_folder_or_archive(path) as paths:
        return _look_like_many_students(paths)


@contextmanager
def open_first_submissions(path: Path) -> Iterator[list[Submission]]:
    """The work of a class's first few students, to tell its exercise by. It lasts as long as this is open."""
    with _open_folder_or_archive(path) as paths:
        first = islice(_entries_by_student(paths, ()).values(), _SAMPLE)
        yield [Submission("", {each.own_name or each.path.name: each.path for each in own}) for own in first]


def read_class(path: Path, known: Sequence[Student] = (), progress: Progress = lambda *_: None) -> Download:
    """The students in a folder or zip that has an entry for each. `known` are those who are in the class already."""
    with _open_folder_or_archive(path, progress) as paths, located(file=path):
        download = _group_paths_into_students(paths, known, progress)
    if not download.students:
        raise InputError(
            "There are no submissions here; each student needs a folder, a zip or a source file", file=path
        )
    return download


def read_students_from_paths(
    paths: Sequence[Path], known: Sequence[Student] = (), progress: Progress = lambda *_: None
) -> Download:
    """The students in whatever a marker chose: a whole class, some students' entries, or one student's files."""
    for path in paths:
        if not path_exists(path):
            raise InputError("There is no such file or folder", file=path)
    paths = [path.resolve() for path in paths]
    if _entries_named_by_course_sites(paths, known) or _look_like_many_students(paths):
        return _group_paths_into_students(paths, known, progress)
    if len(paths) == 1 and (paths[0].is_dir() or is_archive(paths[0])):
        with _open_folder_or_archive(paths[0], progress) as inner, located(file=paths[0]):
            if _entries_named_by_course_sites(inner, known) or _look_like_many_students(inner):
                return _group_paths_into_students(inner, known, progress)
    if all(path.is_dir() or is_archive(path) for path in paths):
        return _group_paths_into_students(paths, known, progress)
    is_usual = len(paths) > 1 or paths[0].stem.lower() == "main"
    return Download([student_from_files(paths[0].parent.name if is_usual else name_without_suffix(paths[0]), paths)])


def student_from_files(name: str, paths: Sequence[Path]) -> Student:
    """One student, from no site. A lone source file brings along those beside it that it includes."""
    if len(paths) == 1 and is_source_or_header(paths[0]) and paths[0].is_file():
        paths = with_included_neighbours(paths[0])
    return _student_from_entries(NO_SITE, [DownloadEntry(path, name, name, path.name) for path in paths])


@contextmanager
def _open_folder_or_archive(path: Path, progress: Progress = lambda *_: None) -> Iterator[list[Path]]:
    """Open a folder or an archive and give its entries, which last as long as this is open."""
    with scratch_folder() as scratch:
        try:
            if path.is_file():
                unpack(path, scratch, Allowance(CLASS_SIZE_LIMIT, CLASS_FILE_LIMIT), lambda: progress(0, 1))
            paths = _without_wrapping_folder(_sorted_folder_entries(scratch if path.is_file() else path))
        except BadSubmission as bad:
            raise InputError(f"The class cannot be opened: {bad}", file=path) from bad
        except OSError as error:
            raise InputError(f"The class cannot be opened: {error.strerror}", file=path) from error
        yield paths


def _sorted_folder_entries(folder: Path) -> list[Path]:
    paths = (path for path in folder.iterdir() if not is_clutter(path.name))
    return sorted(paths, key=lambda path: (alphabetical(path.name), path.name))


def _without_wrapping_folder(paths: list[Path]) -> list[Path]:
    """The entries of a class that comes inside one more folder, which is not to be taken for its only student."""
    while len(paths) == 1 and paths[0].is_dir() and not _entries_named_by_course_sites(paths):
        inner = _sorted_folder_entries(paths[0])
        if not any(map(_may_be_student_work, inner)) and not _entries_named_by_course_sites(inner):
            break
        sources = [path for path in inner if is_source(path) and not looks_like_test_or_spare(path.name)]
        is_one_project = any(map(is_makefile, inner)) or (sources and sum(map(is_whole_project, sources)) < 2)
        if is_one_project and not _entries_named_by_course_sites(inner) and sum(map(is_whole_project, inner)) < 3:
            break
        paths = inner
    return paths


def _look_like_many_students(paths: Sequence[Path]) -> bool:
    if len(_entries_named_by_course_sites(paths)) > 1:
        return True
    named = [path for path in paths if not looks_like_test_or_spare(path.name) and not _STARTER.match(path.name)]
    parts = [path for path in named if path.is_dir() or is_archive(path) or is_source(path)]
    # Where the course gives the main function, students' folders are known by holding files of the same names.
    code = {
        path: {each.name for each in files_without_clutter(path) if is_source_or_header(each)}
        for path in parts
        if path.is_dir()
    }
    uses = Counter(name for names in code.values() for name in names)
    projects = [path for path in parts if any(uses[name] > 1 for name in code.get(path, ())) or is_whole_project(path)]
    fewest = 3 if any(map(is_source, projects)) else 2
    return len(projects) >= max(fewest, 0.75 * len(parts)) and not any(map(is_makefile, paths))


def _entries_named_by_course_sites(
    paths: Sequence[Path], known: Sequence[Student] = ()
) -> dict[tuple[str, str], list[DownloadEntry]]:
    """The entries that a course site named, by the site and the student's key."""
    students: dict[tuple[str, str], list[DownloadEntry]] = {}
    for site in SITES.values():
        entries = site.entries(paths, {student.key for student in known if student.site == site.name})
        for entry in entries:
            students.setdefault((site.name, entry.key), []).append(entry)
        taken = {entry.path for entry in entries}
        paths = [path for path in paths if path not in taken]
    return students


def _entries_by_student(paths: Sequence[Path], known: Sequence[Student]) -> dict[tuple[str, str], list[DownloadEntry]]:
    """The entries that are anyone's work, by the site and the student's key."""
    entries = _entries_named_by_course_sites(paths, known)
    taken = {entry.path for own in entries.values() for entry in own}
    rest = [path for path in paths if path not in taken]
    # ada.zip, the folder ada that it was unpacked to, and ada.pdf are all Ada's.
    names = {_student_name_from_path(path) for path in rest if _may_be_student_work(path)}
    for path in rest:
        if (name := _student_name_from_path(path)) in names:
            entries.setdefault((NO_SITE, name), []).append(DownloadEntry(path, name, name, path.name))
    return entries


def _group_paths_into_students(paths: Sequence[Path], known: Sequence[Student], progress: Progress) -> Download:
    entries, students = _entries_by_student(paths, known), []
    for done, ((site, _), own) in enumerate(entries.items()):
        progress(done, len(entries))
        students.append(_student_from_entries(site, own))
    students.sort(key=lambda student: (alphabetical(student.name), student.id))
    used = {entry.path for own in entries.values() for entry in own}
    sites_own = {name for site, _ in entries if site for name in SITES[site].own_files}
    return Download(
        students, [printable(each.name) for each in paths if each not in used and each.name not in sites_own]
    )


def _may_be_student_work(path: Path) -> bool:
    is_packed = is_archive(path) or path.suffix.lower() in OTHER_ARCHIVES
    return path.is_dir() or is_packed or is_source(path) or is_source_misnamed(path) or is_program(path)


def _student_name_from_path(path: Path) -> str:
    """The student whom a file or folder is named after."""
    if path.is_dir():
        return path.name
    return Path(path.stem).stem if is_source_misnamed(path) else name_without_suffix(path)


def _student_from_entries(site: str, entries: Sequence[DownloadEntry]) -> Student:
    """A student, with their latest attempt chosen."""
    times = sorted({entry.when for entry in entries})
    attempts = tuple(_attempt_from_entries([entry for entry in entries if entry.when == when]) for when in times)
    last = max(entries, key=lambda entry: entry.when)
    return Student(
        name=printable(tidy(last.student)) or "_",
        site=site,
        key=printable(last.key),
        id=printable(last.id),
        other_ids=tuple(map(printable, last.other_ids)),
        attempts=attempts,
        chosen=len(attempts) - 1,
    )


def _attempt_from_entries(entries: Sequence[DownloadEntry]) -> Attempt:
    parts = [(entry.own_name, entry.path) for entry in entries if entry.own_name is not None]
    work = read_projects(parts)
    return Attempt(
        projects=work.projects,
        handed_in=tuple(printable(name) for part in parts for name in _listed_file_names(*part)),
        when=entries[0].when,
        is_late=any(entry.is_late for entry in entries),
        team=entries[0].team,
        notes=work.notes,
    )


def _listed_file_names(own_name: str, path: Path) -> list[str]:
    """What a part is listed as: a file by its name, and a folder by what is at its top."""
    try:
        return [inner.name for inner in _sorted_folder_entries(path)] if path.is_dir() else [own_name]
    except OSError:
        return [path.name]
