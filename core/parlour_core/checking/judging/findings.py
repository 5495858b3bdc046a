"""Each distinct fault of one program, shrunk and set beside its source."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, Generic

from parlour_core.checking.difference import diff_of_two_runs
from parlour_core.checking.exercise import Case, Exercise
from parlour_core.checking.faults import LAYOUT, RESULTS, Cause, Fault
from parlour_core.checking.judging.outcome import CaseOutcome
from parlour_core.checking.judging.trials import Trials
from parlour_core.checking.subject import Subject
from parlour_core.checking.verdict import Finding

MOST_FINDINGS = 20

_LAST_ERRORS = 10


class Findings(Generic[Case]):
    def __init__(self, exercise: Exercise[Case], subject: Subject, trials: Trials[Case]) -> None:
        self._exercise, self._subject, self._trials = exercise, subject, trials
        self.by_key: dict[Hashable, Finding[Case]] = {}
        self.first_cases: dict[Hashable, Case] = {}
        """Where each fault was met, before it was shrunk."""

    @property
    def is_full(self) -> bool:
        return len(self.by_key) >= MOST_FINDINGS

    def in_order(self) -> list[Finding[Case]]:
        sure = (each for each in self.by_key.values() if self.by_key.keys().isdisjoint(each.fault.gives_way_to))
        return sorted(sure, key=_severity_rank)

    def faulty_lines(self) -> set[str]:
        """The lines of source that the faults are on."""
        return {place.short for finding in self.by_key.values() for place in finding.fault.places[:1]}

    def record(
        self, outcome: CaseOutcome[Case], attempt: Callable[[Case], CaseOutcome[Case]], most_runs: int | None
    ) -> bool:
        """Shrink each fault that has not been seen before, and say whether there was one. None leaves it as it is."""
        known = len(self.by_key)
        for fault in outcome.faults:
            if fault.key not in self.by_key and not self.is_full:
                smallest, finished = outcome, True
                if most_runs is not None:
                    smallest, finished = self._trials.shrink(outcome, fault.key, attempt, most_runs)
                shrunk = smallest.fault(fault.key) or fault
                if finished and most_runs and (hint := self._exercise.hint(shrunk, smallest.case)):
                    shrunk = replace(shrunk, detail=f"{shrunk.detail}. {hint}")
                # Only the first time-out is asked where it was.
                found = self._build_finding(shrunk if shrunk.places or not fault.places else fault, smallest)
                self.by_key[fault.key] = replace(found, is_smallest=finished)
                self.first_cases[fault.key] = outcome.case
        return len(self.by_key) > known

    def _build_finding(self, fault: Fault, outcome: CaseOutcome[Case]) -> Finding[Case]:
        comparison = None
        if fault.cause is Cause.ERRATIC:
            comparison = diff_of_two_runs(outcome.printed.text, outcome.second_output or "")
        elif outcome.printed.text and not fault.places and _fault_shows_in_output(fault):
            comparison = self._exercise.compare(outcome.case, outcome.printed)
        places = fault.places or self._subject.suspect_lines(fault.suspect)
        errors = outcome.errors.splitlines()[-_LAST_ERRORS:]
        messages = [line for line in errors if not line.startswith("AddressSanitizer:")]
        return Finding(fault, outcome.case, outcome.printed.text, comparison, self._subject.excerpts(places), messages)


def _fault_shows_in_output(fault: Fault) -> bool:
    return fault.groups >= RESULTS or (fault.groups == LAYOUT and fault.cause not in set(Cause))


def _severity_rank(finding: Finding[Any]) -> int:
    """Rank a finding by how soon it must be mended: a bad access can be the cause of all that follows."""
    fault = finding.fault
    if fault.is_fatal or fault.cause in (Cause.BAD_ACCESS, Cause.UNINITIALISED):
        return 0
    return 1 if fault.groups >= RESULTS else 2
