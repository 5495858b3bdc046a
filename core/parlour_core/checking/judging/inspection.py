"""Valgrind's look at a few cases of a program that Parlour did not build, and the account of how memory was checked."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple

from parlour_core.checking.exercise import AnyExercise, Case, Exercise
from parlour_core.checking.faults import LAYOUT, MEMORY, Cause
from parlour_core.checking.judging.findings import Findings
from parlour_core.checking.judging.outcome import CaseOutcome
from parlour_core.checking.judging.trials import Trials
from parlour_core.checking.subject import Subject

VALGRIND_CASES = 3

_SHRINKING_RUNS = 8
_DEADLY = (Cause.CRASH, Cause.BAD_ACCESS)


@dataclass(frozen=True)
class Inspection(Generic[Case]):
    runs: int = 0
    faulty: Collection[Case] = field(default_factory=set)
    clean: int = 0
    judged: int = 0
    """The cases of the sample that valgrind saw through."""
    crashes: Collection[Hashable] = ()
    """The keys of the crashes that turned out to come from a bad access."""


class MemoryAccount(NamedTuple):
    note: str
    not_checked: Sequence[str] = ()


def inspect_with_valgrind(
    sample: Sequence[Case], subject: Subject, exercise: Exercise[Case], trials: Trials[Case], findings: Findings[Case]
) -> Inspection[Case]:
    """Add what valgrind finds in a sample of the cases that the program lives through, and in its crashes."""
    crashes = _crashes_to_inspect(findings)
    if not (sample or crashes) or (valgrind := subject.valgrind()) is None:
        return Inspection()

    def attempt(case: Case) -> CaseOutcome[Case]:
        faults = None if valgrind.has_timed_out else valgrind.faults(exercise.input(case))
        return replace(trials.run(case), faults=faults or [])

    # With no line to go by, shrinking may have slid to another crash, so the first case is looked at too.
    unplaced = [key for key in crashes if not findings.by_key[key].fault.places]
    cases = list(dict.fromkeys([*crashes.values(), *(findings.first_cases[key] for key in unplaced), *sample]))
    with subject.program.runner.in_parallel(lambda case: valgrind.faults(exercise.input(case)), cases) as results:
        seen = {case: faults for case, faults in zip(cases, results, strict=True) if faults is not None}
    explained = []
    for key, case in crashes.items():
        # A crash that has its line already gives way only to the bad access that led to it.
        better = _DEADLY if key in unplaced else (Cause.BAD_ACCESS,)
        if any(fault.cause in better and fault.places for fault in seen.get(case, [])):
            groups = findings.by_key.pop(key).fault.groups - LAYOUT | MEMORY
            explained.append(key)
            # Valgrind holds deleted memory back, so a program may live through the access that crashed it.
            seen[case] = [replace(fault, groups=groups) if fault.cause in _DEADLY else fault for fault in seen[case]]
        elif case in seen and key not in unplaced:
            seen[case] = [fault for fault in seen[case] if fault.cause is Cause.UNINITIALISED]
    faulty = [case for case, faults in seen.items() if faults]
    for case in faulty:
        # A time-out under valgrind is too long to wait for again.
        runs = 0 if valgrind.has_timed_out else _SHRINKING_RUNS
        findings.record(
            replace(trials.run(case), faults=seen[case]), attempt, None if case in crashes.values() else runs
        )
    judged = [seen[case] for case in sample if case in seen]
    return Inspection(len(seen), faulty, judged.count([]), len(judged), explained)


def _crashes_to_inspect(findings: Findings[Case]) -> dict[Hashable, Case]:
    """The crashes for valgrind to explain: all that lack a line, and the first few that have one."""
    crashes = [(key, finding) for key, finding in findings.by_key.items() if finding.fault.cause is Cause.CRASH]
    return {
        key: finding.case
        for at, (key, finding) in enumerate(crashes)
        if finding.case is not None and (at < VALGRIND_CASES or not finding.fault.places)
    }


def describe_memory_checks(
    subject: Subject, exercise: AnyExercise, checked_runs: int, valgrind_runs: int
) -> MemoryAccount:
    """Say which memory checks ran, so that what was not checked is never taken for a pass."""
    if subject.build:
        return MemoryAccount(f"Memory was checked on {exercise.case_count_text(checked_runs)}." if checked_runs else "")
    sanitizers = subject.sanitizers if checked_runs else []
    if valgrind_runs:
        return MemoryAccount(f"Memory was checked by valgrind on {exercise.case_count_text(valgrind_runs)}.")
    why = subject.why_no_valgrind or "no run under valgrind came to its end"
    if not sanitizers:
        return MemoryAccount("", [f"memory ({why})"])
    note = f"Memory was checked by {' and '.join(sanitizers)} on {exercise.case_count_text(checked_runs)}."
    missed = "leaks and uninitialised values" if len(sanitizers) == 1 else "uninitialised values"
    return MemoryAccount(note, [f"{missed} ({why})"])
