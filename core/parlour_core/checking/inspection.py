"""Valgrind's look at a few cases, and the account of which memory tools ran."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Generic

from parlour_core.checking.exercise import AnyExercise, Case, Exercise
from parlour_core.checking.faults import Cause
from parlour_core.checking.findings import Findings
from parlour_core.checking.subject import Subject
from parlour_core.checking.trials import Outcome, Trials

_SHRINKING_RUNS = 8
_DEADLY = (Cause.CRASH, Cause.BAD_ACCESS)


@dataclass(frozen=True)
class Inspection(Generic[Case]):
    runs: int = 0
    faulty: Collection[Case] = field(default_factory=set)
    share: Fraction | None = None
    """Of the sample. None if valgrind could not tell."""


def inspect(
    sample: Sequence[Case],
    survived: Collection[Case],
    subject: Subject,
    exercise: Exercise[Case],
    trials: Trials[Case],
    findings: Findings[Case],
) -> Inspection[Case]:
    """Add what valgrind finds. A case that the program has not `survived` has failed already, and needs no run."""
    if subject.why_no_valgrind:
        return Inspection()
    runnable = [case for case in sample if case in survived]
    crashes = _unplaced_crashes(findings)
    if not (runnable or crashes):
        return Inspection(share=Fraction())
    if (valgrind := subject.valgrind()) is None:
        return Inspection()

    def attempt(case: Case) -> Outcome[Case]:
        faults = None if valgrind.has_timed_out else valgrind.faults(exercise.input(case))
        return replace(trials.run(case), faults=faults or [])

    # With no line to go by, shrinking may have slid to another crash, so the first case is looked at too.
    cases = list(dict.fromkeys([*crashes.values(), *(findings.first_cases[key] for key in crashes), *runnable]))
    with subject.program.runner.in_parallel(lambda case: valgrind.faults(exercise.input(case)), cases) as results:
        seen = {case: faults for case, faults in zip(cases, results, strict=True) if faults is not None}
    for key, case in crashes.items():
        # Valgrind holds deleted memory back, so a program may live through the access that crashed it.
        if any(fault.cause in _DEADLY and fault.places for fault in seen.get(case, [])):
            del findings.by_key[key]
            seen[case] = [fault.made_fatal() if fault.cause in _DEADLY else fault for fault in seen[case]]
    faulty = [case for case, faults in seen.items() if faults]
    for case in faulty:
        # A time-out under valgrind is too long to wait for again.
        runs = 0 if valgrind.has_timed_out else _SHRINKING_RUNS
        findings.record(
            replace(trials.run(case), faults=seen[case]), attempt, None if case in crashes.values() else runs
        )
    judged = [case for case in sample if case in seen or case not in runnable]
    clean = [case for case in runnable if seen.get(case) == []]
    could_tell = not runnable or any(case in seen for case in runnable)
    return Inspection(len(seen), faulty, Fraction(len(clean), len(judged)) if could_tell else None)


def _unplaced_crashes(findings: Findings[Case]) -> dict[Hashable, Case]:
    return {
        key: finding.case
        for key, finding in findings.by_key.items()
        if finding.fault.cause is Cause.CRASH and not finding.fault.places and finding.case is not None
    }


def memory_note(subject: Subject, exercise: AnyExercise, sanitized_runs: int, valgrind_runs: int) -> str:
    """Every verdict says what ran, so that what was not checked is never taken for a pass."""
    sanitizers = subject.sanitizers if sanitized_runs else []
    ran = [f"{' and '.join(sanitizers)} on {exercise.count(sanitized_runs)}"] if sanitizers else []
    reasons = []
    if subject.build and not sanitizers:
        reasons.append("the sanitizers cannot run here")
    elif len(sanitizers) == 1:
        reasons.append("LeakSanitizer cannot run here")
    if valgrind_runs:
        ran.append(f"valgrind on {exercise.count(valgrind_runs)}")
        return "; ".join([f"Memory was checked by {', and by '.join(ran)}", *reasons]) + "."
    why = ", and ".join([*reasons, subject.why_no_valgrind or "no run under valgrind came to its end"])
    if not sanitizers:
        return f"Memory was not checked: {why}."
    missed = "Leaks and uninitialised values" if len(sanitizers) == 1 else "Uninitialised values"
    return f"Memory was checked by {ran[0]}. {missed} were not checked: {why}."
