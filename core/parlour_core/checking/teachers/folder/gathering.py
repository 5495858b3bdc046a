"""A teacher's loose files, taken into an exercise as its model or its cases."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from parlour_core.checking.building.unpacking import copy_submission
from parlour_core.checking.faults import BadSubmission
from parlour_core.checking.kinds import is_archive, is_clutter, is_source, is_source_or_header
from parlour_core.checking.running.runner import scratch_folder
from parlour_core.checking.submission import Submission
from parlour_core.checking.teachers.folder.cases import (
    CASE_FILES,
    WrittenCase,
    plain_text,
    read_case,
    standard_case_file_name,
)
from parlour_core.checking.teachers.folder.contents import Contents
from parlour_core.checking.teachers.folder.reading import is_part_of_model, read_cases
from parlour_core.errors import InputError, located
from parlour_core.files import legal_file_name, read_bytes
from parlour_core.text import NAME_LIMIT

OUTPUT_SUFFIXES = (".out", ".expected", ".ans")
CASE_SUFFIXES = (".txt", ".in", *OUTPUT_SUFFIXES)


def holds_source(path: Path) -> bool:
    return (
        any(map(is_source_or_header, path.rglob("*"))) if path.is_dir() else is_part_of_model(path) or is_archive(path)
    )


def read_model_source_files(paths: Sequence[Path]) -> dict[str, bytes]:
    """The source in some files, a folder or a zip."""
    submission = Submission.of([str(path) for path in paths])
    with located(file=paths[0]), scratch_folder() as scratch:
        try:
            root = None if submission.command else copy_submission(submission, scratch / "source")
        except BadSubmission as bad:
            raise InputError(f"The model cannot be read: {bad}") from bad
        files = [path for path in sorted(root.rglob("*")) if path.is_file() and is_part_of_model(path)] if root else []
        if not (root and any(map(is_source, files))):
            raise InputError("A model solution must be C++ source; choose its .cpp files, its folder or a zip")
        return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def with_cases_from(paths: Sequence[Path], contents: Contents) -> Contents:
    """The exercise with more cases. A name that is taken gets a number."""
    for case in _read_cases_from_paths(paths):
        contents = contents.with_case(replace(case, name=contents.unused_case_name(case.name)))
    return contents


def _read_cases_from_paths(paths: Sequence[Path]) -> list[WrittenCase]:
    """The cases in some files and folders.

    A text file is what is typed in one case, and NAME.out beside NAME.in is its expected output.
    """
    cases, loose = [], [path for path in paths if not path.is_dir()]
    if any(
        standard_case_file_name(path.name) in CASE_FILES for path in loose
    ):  # the files of one case, without their folder
        folder = loose[0].parent
        cases, loose = [read_case(_legal_case_name(folder.name), {x.name: read_bytes(x) for x in loose}, folder)], []
    for folder in filter(Path.is_dir, paths):
        entries = [entry for entry in sorted(folder.iterdir()) if not is_clutter(entry.name)]
        if entries and all(
            entry.is_file() and standard_case_file_name(entry.name) not in CASE_FILES for entry in entries
        ):
            loose += entries
        else:
            cases += read_cases(folder)
    outputs = {path.with_suffix(""): path for path in loose if path.suffix.lower() in OUTPUT_SUFFIXES}
    for path in loose:
        if path.suffix.lower() not in OUTPUT_SUFFIXES:
            output = outputs.pop(path.with_suffix(""), None)
            name = _legal_case_name(path.stem)
            with located(file=path):
                cases.append(
                    WrittenCase(
                        name=name, typed=_read_plain_text(path), expected=_read_plain_text(output) if output else None
                    )
                )
    for output in outputs.values():
        raise InputError(f"This is an expected output; add it together with its {output.stem}.in", file=output)
    return cases


def _legal_case_name(text: str) -> str:
    return legal_file_name(text)[:NAME_LIMIT].strip(". ") or "case"


def _read_plain_text(path: Path) -> str:
    with located(file=path):
        return plain_text(read_bytes(path))
