"""The files that a check leaves: a failing case, and each student's feedback."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from parlour_core.checking.exercise import Case, Exercise
from parlour_core.checking.marking import short_names
from parlour_core.checking.reports import FEEDBACK_TITLE, feedback_report
from parlour_core.checking.verdict import Finding, Verdict
from parlour_core.errors import SaveError
from parlour_core.files import read_bytes, saving, write_file
from parlour_core.formats.text import to_text

EXPECTED_FILE = "expected.txt"
ACTUAL_FILE = "actual.txt"


def case_files(case: Case, exercise: Exercise[Case]) -> dict[str, str]:
    """A program that reads no file gets a note of what it is given instead."""
    given = exercise.input(case)
    facts = "".join(f"{fact.label}: {fact.value}\n" for fact in exercise.facts(case))
    return dict(given.files) or {"input.txt": f"{facts}Typed: {given.typed}"}


def check_feedback_folder(folder: Path, names: Sequence[str]) -> None:
    """Feedback replaces only earlier feedback. A student called Alice must not cost anyone their alice.txt."""
    check_is_folder(folder)
    for path in (folder / name for name in feedback_files(names)):
        if path.is_file() and (held := read_bytes(path)) and not held.startswith(FEEDBACK_TITLE.encode()):
            raise SaveError("The file was not replaced, since it is not feedback; choose another folder", file=path)


def check_is_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise SaveError("This is a file; choose a folder", file=folder)


def failure_files(finding: Finding[Case], exercise: Exercise[Case]) -> dict[str, str]:
    assert finding.case is not None
    outputs = {EXPECTED_FILE: exercise.expected(finding.case), ACTUAL_FILE: finding.output}
    return case_files(finding.case, exercise) | outputs


def save_failure(folder: Path, finding: Finding[Case], exercise: Exercise[Case]) -> None:
    _write_all(folder, failure_files(finding, exercise))


def feedback_files(names: Sequence[str]) -> list[str]:
    return [f"{name}.txt" for name in short_names(names)]


def save_feedback(folder: Path, verdicts: Sequence[Verdict[Any]]) -> None:
    files = feedback_files([verdict.name for verdict in verdicts])
    texts = (to_text(feedback_report(verdict, Path(file).stem)) for file, verdict in zip(files, verdicts, strict=True))
    _write_all(folder, dict(zip(files, texts, strict=True)))


def _write_all(folder: Path, texts: dict[str, str]) -> None:
    with saving(folder):
        folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        write_file(folder / name, text.encode())
