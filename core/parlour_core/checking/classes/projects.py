"""The projects in one student's attempt, read into memory so that the download is needed no more."""

import hashlib
import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from parlour_core.checking.building.archives import Allowance, unpack
from parlour_core.checking.building.sources import has_main, looks_like_test_or_spare, read_without_comments
from parlour_core.checking.building.unpacking import DEEPEST_ARCHIVE, files_without_clutter, is_build_leftover
from parlour_core.checking.classes.model import LARGEST_FILE, Content, Files, KeptFile, Project
from parlour_core.checking.faults import BadSubmission
from parlour_core.checking.kinds import (
    OTHER_ARCHIVES,
    is_archive,
    is_makefile,
    is_source,
    is_source_misnamed,
    is_source_or_header,
)
from parlour_core.checking.reports import FAULTY_LINE, printable
from parlour_core.checking.running.runner import scratch_folder
from parlour_core.errors import InputError
from parlour_core.files import MIB, decode, saving
from parlour_core.text import listed

MOST_PROJECTS = 8

_LARGEST_OTHER_FILE = MIB // 4
_LONGEST_LINE = 1000
_TESTS = re.compile(r"(unit[-_ ]?)?test(s|ing)?", re.I)
_NOT_IN_NAMES = re.compile(r'[\\:*?"<>|]')
_SPACING = re.compile(r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])')|\s+""")
"""Spaces, or a literal, which keeps its own."""
_LOOSE = ""

_Tree = dict[PurePosixPath, Path]
"""Files on disk, by the names that they have in an attempt."""


class FoundProjects(NamedTuple):
    """The projects found in a student's files, with notes on what could not be used."""

    projects: tuple[Project, ...]
    notes: tuple[str, ...]
    """What could not be used."""


def is_whole_project(path: Path) -> bool:
    """Whether a file or folder looks like all of someone's work: an archive, or source with a main function."""
    if path.is_dir():
        return any(map(is_whole_project, files_without_clutter(path)))
    return is_archive(path) or (is_source(path) and path.is_file() and has_main(read_without_comments(path)))


def read_projects(parts: Sequence[tuple[str, Path]]) -> FoundProjects:
    """The projects in some files, folders and archives, each given with the student's own name for it."""
    notes: list[str] = []
    with scratch_folder() as scratch:
        try:
            tree = _unpack_to_tree(parts, scratch, notes)
            names = [name.name for name in tree]
            tree = {name: path for name, path in tree.items() if not is_build_leftover(path)}
            notes += _notes_on_unusable_files(tree)
            projects = _distinct_projects(
                [_project_from_tree(name, files) for name, files in _ProjectSplitter(tree).split(tree)]
            )
        except BadSubmission as bad:
            return FoundProjects((Project(problem=printable(str(bad))),), ())
        except OSError as error:
            culprit = Path(error.filename).name if error.filename else "a file"
            return FoundProjects((Project(problem=printable(f"{culprit} cannot be read: {error.strerror}")),), ())
    if not projects:
        held = f"there is no C++ source, only {listed(names)}" if names else "no file was handed in"
        return FoundProjects((Project(problem=printable("; ".join(notes) or held)),), ())
    if len(projects) > MOST_PROJECTS:
        notes.append(f"only the first {MOST_PROJECTS} of its {len(projects):,} projects are marked")
    return FoundProjects(tuple(projects[:MOST_PROJECTS]), tuple(map(printable, notes)))


def write_files(files: Files, folder: Path) -> None:
    for file in files:
        with saving(path := folder / file.name):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(file.content.data())


def numbered_lines(file: KeptFile, faulty: int = 0) -> list[str]:
    """A kept file as a marker reads it: each line after its number, and the faulty one pointed at."""
    if not (data := file.content.data()):
        return ["This file is empty, or is not text and was kept by its name alone."]
    try:
        text = decode(data)
    except InputError:
        text = data.decode(errors="replace")
    lines = re.split("\r\n|\r|\n", text.rstrip("\r\n"))
    width = len(str(len(lines)))
    return [
        f"{FAULTY_LINE if number == faulty else ' '} {number:{width}} | {printable(line[:_LONGEST_LINE].expandtabs(4))}"
        for number, line in enumerate(lines, 1)
    ]


def safe_relative_path(name: PurePosixPath) -> str:
    """A path that any system can make, and that stays inside its folder."""
    parts = (_NOT_IN_NAMES.sub("_", printable(part)).rstrip(". ") or "_" for part in name.parts)
    return "/".join(parts)


def _unpack_to_tree(parts: Sequence[tuple[str, Path]], scratch: Path, notes: list[str]) -> _Tree:
    """Every file of the work, with archives unpacked. An archive stands as a folder of the same name."""
    tree: _Tree = {}
    allowance = Allowance()
    waiting = [(PurePosixPath(name), path, 0) for name, path in parts]
    for number, (name, path, depth) in enumerate(waiting):
        if path.is_dir():
            for inner in files_without_clutter(path):
                allowance.take(0 if depth else inner.stat().st_size, 0 if depth else 1)
                waiting.append((name / inner.relative_to(path).as_posix(), inner, depth))
        elif is_archive(path) and depth < DEEPEST_ARCHIVE:
            try:
                unpack(path, scratch / str(number), allowance)
            except BadSubmission as bad:
                notes.append(str(bad).replace(path.name, name.name))
            else:
                waiting.append((name, scratch / str(number), depth + 1))
        else:
            own = name if name.parts else PurePosixPath(path.name)
            while own in tree:
                own = own.with_stem(f"{own.stem} (2)")
            tree[own] = path
    return tree


def _notes_on_unusable_files(tree: _Tree) -> Iterator[str]:
    for name in tree:
        if is_source_misnamed(Path(name.name)):
            yield f"{name.name} is not built, since its name ends in {name.suffix}"
        elif name.suffix.lower() in OTHER_ARCHIVES:
            yield f"{name.name} cannot be unpacked; hand in a zip"


class _ProjectSplitter:
    """Finds the projects in a tree. Two of its parts are rivals if they could not be built as one program."""

    def __init__(self, tree: _Tree) -> None:
        # Some exercises ask for headers alone.
        self._is_source = is_source if any(is_source(Path(name.name)) for name in tree) else is_source_or_header
        self._has_main = cache(lambda path: has_main(read_without_comments(path)))

    def split(self, tree: _Tree) -> list[tuple[str, _Tree]]:
        """Each project's name and files. What belongs to no rival, such as a shared header, goes with each."""
        parts: dict[str, _Tree] = {}
        for name, path in tree.items():
            parts.setdefault(name.parts[0] if len(name.parts) > 1 else _LOOSE, {})[name] = path
        with_source = [top for top, part in parts.items() if self._source_files_in(part) and not _TESTS.fullmatch(top)]
        uses = Counter(
            name for top in with_source for name in {each.name.lower() for each in self._source_files_in(parts[top])}
        )
        with_main = [top for top in with_source if any(map(self._has_main, self._source_files_in(parts[top]).values()))]
        clashing = [
            top for top in with_source if any(uses[name.name.lower()] > 1 for name in self._source_files_in(parts[top]))
        ]
        has_archive = any(is_archive(Path(top)) for top in with_source)
        rivals = [top for top in with_source if has_archive or top in with_main or top in clashing] or with_source[:1]
        projects = [("everything together", tree)] if len(rivals) > 1 and len(with_main) < 2 and not clashing else []
        shared = {name: path for name, path in tree.items() if all(name not in parts[top] for top in rivals)}
        for top in rivals:
            for inner, files in self._projects_in_top_folder(top, parts[top]):
                projects.append(("/".join(filter(None, [top, inner])) if len(rivals) > 1 else inner, shared | files))
        return projects or [("", tree)]

    def _projects_in_top_folder(self, top: str, part: _Tree) -> list[tuple[str, _Tree]]:
        if top == _LOOSE:
            mains = [
                name
                for name, path in self._source_files_in(part).items()
                if self._has_main(path) and not looks_like_test_or_spare(name.name)
            ]
            if len(mains) < 2:
                return [("", part)]
            return [(main.name, {n: path for n, path in part.items() if n == main or n not in mains}) for main in mains]
        inner = self.split({name.relative_to(top): path for name, path in part.items()})
        return [(name, {top / each: path for each, path in files.items()}) for name, files in inner]

    def _source_files_in(self, tree: _Tree) -> _Tree:
        return {name: path for name, path in tree.items() if self._is_source(Path(name.name))}


def _project_from_tree(name: str, tree: _Tree) -> Project | None:
    """The project in the deepest folder that holds all of its code. None if there is no code."""
    code = {each: path for each, path in tree.items() if is_source_or_header(Path(each.name))}
    if not code:
        return None
    makefiles = [each for each in tree if is_makefile(Path(each.name))]
    root = PurePosixPath(posixpath.commonpath([each.parent for each in (*code, *makefiles)]))
    files = {
        safe_relative_path(each.relative_to(root)): _content_to_keep(each, path)
        for each, path in tree.items()
        if each.is_relative_to(root)
    }
    squeezed = sorted(_SPACING.sub(r"\1", read_without_comments(path)) for path in code.values())
    return Project(
        name=printable(name) or "the loose files",
        files=tuple(KeptFile(*pair) for pair in sorted(files.items())),
        fingerprint=hashlib.sha256("\n".join(squeezed).encode()).hexdigest()[:24] if any(squeezed) else "",
    )


def _content_to_keep(name: PurePosixPath, path: Path) -> Content:
    """A file's bytes. A picture, a report or a large data file is kept by its name alone."""
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if is_source_or_header(Path(name.name)) or is_makefile(Path(name.name)):
        if len(data) > LARGEST_FILE:
            raise BadSubmission(f"{name.name} is larger than the limit of {LARGEST_FILE // MIB} MiB")
        return Content.of(data)
    return Content.of(b"" if len(data) > _LARGEST_OTHER_FILE or b"\0" in data else data)


def _distinct_projects(projects: Sequence[Project | None]) -> list[Project]:
    """The projects, without those that have no code or have the very files of an earlier one."""
    by_files: dict[Files, Project] = {}
    for project in filter(None, projects):
        by_files.setdefault(project.files, project)
    return list(by_files.values())
