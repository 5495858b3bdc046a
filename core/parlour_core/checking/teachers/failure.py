"""A failing case as files, for a student to run their own build on."""

from parlour_core.checking.exercise import Case, Exercise
from parlour_core.checking.teachers.folder.cases import EXPECTED_FILE, KEPT_FILE, WrittenCase, case_files
from parlour_core.checking.verdict import Finding

ACTUAL_FILE = "actual.txt"


def input_files(case: Case, exercise: Exercise[Case]) -> dict[str, bytes]:
    """The files that make up a case's input. A program that reads no file gets a note of what it is given instead."""
    if isinstance(case, WrittenCase):
        return {name: data for name, data in case_files(case).items() if name not in (EXPECTED_FILE, KEPT_FILE)}
    given = exercise.input(case)
    facts = "".join(f"{fact.label}: {fact.value}\n" for fact in exercise.case_facts(case))
    files = given.files or {"input.txt": f"{facts}Typed: {given.typed}"}
    return {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}


def failure_files(finding: Finding[Case], exercise: Exercise[Case]) -> dict[str, bytes]:
    assert finding.case is not None
    outputs = {EXPECTED_FILE: exercise.expected(finding.case).encode(), ACTUAL_FILE: finding.output.encode()}
    return input_files(finding.case, exercise) | outputs
