"""The files that a check leaves: a failing case, and each student's feedback."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from parlour_core.checking.exercise import Case, Exercise
from parlour_core.checking.marking import short_names
from parlour_core.checking.plan import Plan
from parlour_core.checking.reports import FEEDBACK_TITLE, feedback_report
from parlour_core.checking.verdict import Finding, Verdict
from parlour_core.errors import SaveError
from parlour_core.files import read_bytes, saving, write_file
from parlour_core.formats.text import to_text


def case_files(case: Case, exercise: Exercise[Case]) -> dict[str, str]:
    """A program that reads no file gets a note of what it is given instead."""
    given = exercise.input(case)
    facts = "".join(f"{fact.label}: {fact.value}\n" for fact in exercise.facts(case))
    return dict(given.files) or {"input.txt": f"{facts}Typed: {given.typed}"}


def check_failure_folder(folder: Path, plan: Plan[Any], *, replace: bool) -> None:
    """Refuse before any work is done. The input files there may be the student's own."""
    _check_is_folder(folder)
    for name in case_files(plan.cases[0], plan.exercise):
        if (folder / name).exists() and not replace:
            raise SaveError("This file would be replaced; choose another folder, or add --replace", file=folder / name)


def check_gradescope_file(path: Path) -> None:
    _check_starts(path, "{", "Gradescope's results")


def check_feedback_folder(folder: Path, names: Sequence[str]) -> None:
    _check_is_folder(folder)
    for name in feedback_files(names):
        _check_starts(folder / name, FEEDBACK_TITLE, "Parlour's feedback")


def _check_is_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise SaveError("This is a file; choose a folder", file=folder)


def _check_starts(path: Path, start: str, kind: str) -> None:
    if path.is_file() and (held := read_bytes(path).lstrip()) and not held.startswith(start.encode()):
        raise SaveError(f"This file is not {kind}, so it is not replaced; move it, or save elsewhere", file=path)


def failure_files(finding: Finding[Case], exercise: Exercise[Case]) -> dict[str, str]:
    assert finding.case is not None
    outputs = {"expected.txt": exercise.expected(finding.case), "actual.txt": finding.output}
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
