"""Checking one submission: build it, try every case, shrink each fault, and then let valgrind look."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, Generic, TypeVar

from parlour_core.checking.building.makefile import Making
from parlour_core.checking.building.toolchain import Toolchain
from parlour_core.checking.difference import compare_runs
from parlour_core.checking.exercise import Case, Review
from parlour_core.checking.faults import MEMORY, RESULTS, BadSubmission, Cause, Fault, Group
from parlour_core.checking.memory.valgrind import Valgrind
from parlour_core.checking.plan import Plan
from parlour_core.checking.running.runner import Runner, scratch_folder
from parlour_core.checking.subject import Subject
from parlour_core.checking.submission import Submission
from parlour_core.checking.trials import MOST_TIME_OUTS, Outcome, Trials
from parlour_core.checking.verdict import Finding, Verdict
from parlour_core.errors import Progress

T = TypeVar("T")

VALGRIND_CASES = 3
REPEATED_CASES = 5
MOST_FINDINGS = 20

_SHRINKING_RUNS = 500
_SHRINKING_RUNS_OF_VALGRIND = 8
_LAST_ERRORS = 10


def check(
    submission: Submission,
    plan: Plan[Case],
    progress: Progress = lambda *_: None,
    early: Callable[[Verdict[Case]], object] = lambda _: None,
) -> Verdict[Case]:
    """`early` gets the verdict on the output, if valgrind is yet to run."""
    runner = Runner(progress)
    runner.total = steps_of(plan)
    return check_with(Toolchain(runner), submission, plan, early)


def steps_of(plan: Plan[Any]) -> int:
    """The build and the last stage each take about as long as the cases."""
    return 3 * len(plan.cases)


def check_with(
    toolchain: Toolchain, submission: Submission, plan: Plan[Case], early: Callable[[Verdict[Case]], object]
) -> Verdict[Case]:
    with scratch_folder() as scratch:
        subject = Subject(submission, plan, toolchain, scratch)
        try:
            subject.prepare()
        except BadSubmission as bad:
            toolchain.runner.advance(steps_of(plan))
            excerpts = [excerpt for place in bad.fault.places if (excerpt := subject.excerpt(place))]
            finding = Finding[Case](bad.fault, excerpts=excerpts, messages=bad.messages)
            return Verdict(submission.name, plan, [finding], dict.fromkeys(Group, Fraction()))
        return _Check(submission.name, subject, plan, toolchain.runner).run(early)


def spread(items: Sequence[T], count: int) -> list[T]:
    """A few, evenly spaced and ending with the last."""
    return [items[at] for at in sorted({(step * len(items) - 1) // count for step in range(1, count + 1)}) if items]


class _Check(Generic[Case]):
    def __init__(self, name: str, subject: Subject, plan: Plan[Case], runner: Runner) -> None:
        self._name, self._subject, self._plan, self._runner = name, subject, plan, runner
        self._exercise = plan.exercise
        self._trials = Trials(plan.exercise, subject.program)
        # A program that Parlour did not build has no stand-in to give it other cases.
        self._cases = plan.cases[:1] if plan.exercise.stand_in and not subject.build else plan.cases
        self._faults: list[list[Fault]] = []
        """Of each case tried."""
        self._findings: dict[Hashable, Finding[Case]] = {}
        self._first_cases: dict[Hashable, Case] = {}
        self._review = Review[Case]()
        self._notes = [*subject.build.notes] if subject.build else []
        self._valgrind_passes: list[bool] = []
        self._valgrind_runs = 0
        self._making = Making(None)

    def run(self, early: Callable[[Verdict[Case]], object]) -> Verdict[Case]:
        steps = len(self._plan.cases)
        self._runner.advance(steps)
        self._try_every_case()
        self._runner.advance(steps - len(self._faults))
        self._try_other_rules()
        if not self._subject.why_no_valgrind:
            early(self._verdict(is_final=False))
        with self._runner.in_parallel(lambda stage: stage(), (self._use_valgrind, self._use_make)) as stages:
            for _ in stages:
                self._runner.advance(steps // 2)
        return self._verdict(is_final=True)

    def _try_every_case(self) -> None:
        figures, to_repeat = {}, {}
        repeated = {0, *spread(range(len(self._cases)), REPEATED_CASES - 1)}
        with self._runner.in_parallel(self._trials.run, self._cases, ahead=self._runner.cores + 1) as outcomes:
            for at, outcome in enumerate(map(self._trials.confirm, outcomes)):
                self._faults.append(list(outcome.faults))
                if outcome.figures is not None:
                    figures[outcome.case] = outcome.figures
                is_new = self._record(outcome, self._trials.attempt, _SHRINKING_RUNS)
                # What a bad access goes on to print is chance, and is no second fault.
                settled = not outcome.is_fatal and all(each.cause is not Cause.BAD_ACCESS for each in outcome.faults)
                if settled and (is_new or at in repeated):
                    to_repeat[at] = outcome
                self._runner.advance()
                if self._trials.gave_up:
                    break
        for at, outcome in to_repeat.items():
            if not self._trials.gave_up and (outcome := self._trials.repeat(outcome)).second_output is not None:
                self._faults[at] = list(outcome.faults)
                self._findings.setdefault(outcome.faults[-1].key, self._finding(outcome.faults[-1], outcome))
        self._review = self._exercise.review(figures)
        for fault in self._review.faults:
            self._findings[fault.key] = Finding(fault)

    def _record(self, outcome: Outcome[Case], attempt: Callable[[Case], Outcome[Case]], most_runs: int) -> bool:
        """Shrink each fault that has not been seen before, and say whether there was one."""
        known = len(self._findings)
        for fault in outcome.faults:
            if fault.key not in self._findings and len(self._findings) < MOST_FINDINGS:
                smallest, finished = self._trials.shrink(outcome, fault.key, attempt, most_runs)
                shrunk = smallest.fault(fault.key) or fault
                # Only the first time-out is asked where it was.
                found = self._finding(shrunk if shrunk.places or not fault.places else fault, smallest)
                self._findings[fault.key] = replace(found, is_smallest=finished)
                self._first_cases[fault.key] = outcome.case
        return len(self._findings) > known

    def _finding(self, fault: Fault, outcome: Outcome[Case]) -> Finding[Case]:
        comparison = None
        if fault.cause is Cause.ERRATIC:
            comparison = compare_runs(outcome.printed.text, outcome.second_output or "")
        elif not fault.places and fault.groups != MEMORY:
            comparison = self._exercise.compare(outcome.case, outcome.printed)
        places = fault.places or self._subject.suspects(fault.suspect)
        excerpts = [excerpt for place in places if (excerpt := self._subject.excerpt(place))]
        errors = outcome.errors.splitlines()[-_LAST_ERRORS:]
        messages = [line for line in errors if not line.startswith("AddressSanitizer:")]
        return Finding(fault, outcome.case, outcome.printed.text, comparison, excerpts, messages)

    def _try_other_rules(self) -> None:
        faults = [finding.fault for finding in self._findings.values() if finding.fault.groups >= RESULTS]
        if not faults or (other := self._exercise.other_rules(faults)) is None:
            return
        trials = Trials(other, self._subject.program)
        cases = other.cases(min(self._plan.count, len(self._cases)))
        with self._runner.in_parallel(trials.run, cases, ahead=self._runner.cores) as outcomes:
            if not any(fault.groups >= RESULTS for outcome in outcomes for fault in outcome.faults):
                self._notes.insert(0, f"Its results would pass under {other.standard}. Was it written for those?")

    def _use_make(self) -> None:
        if self._subject.build and self._exercise.make_target:
            self._making = self._subject.build.makefile.make(self._exercise.make_target)

    def _use_valgrind(self) -> None:
        # The sample is the same for every student. A case that has already failed in every group needs no run.
        fatal = {case for case, faults in zip(self._cases, self._faults, strict=False) if _is_fatal(faults)}
        tried = set(self._cases[: len(self._faults)])
        sample = spread(self._cases, VALGRIND_CASES)
        runnable = [case for case in sample if case in tried and case not in fatal]
        crashes = {key: each for key, each in self._findings.items() if each.fault.cause is Cause.CRASH}
        unplaced = {key: each.case for key, each in crashes.items() if not each.fault.places and each.case is not None}
        if not (runnable or unplaced) or (valgrind := self._subject.valgrind()) is None:
            return
        # With no line to go by, shrinking may have slid to another crash, so the first case is looked at too.
        cases = list(dict.fromkeys([*unplaced.values(), *(self._first_cases[key] for key in unplaced), *runnable]))
        with self._runner.in_parallel(lambda case: valgrind.faults(self._exercise.input(case)), cases) as results:
            seen = {case: faults for case, faults in zip(cases, results, strict=True) if faults is not None}
        self._valgrind_runs = len(seen)
        if any(case in seen for case in runnable):
            self._valgrind_passes = [
                not seen.get(case, [None]) for case in sample if case in seen or case not in runnable
            ]
        for key, case in unplaced.items():
            if any(fault.is_fatal and fault.places for fault in seen.get(case, [])):
                del self._findings[key]
        for case, faults in seen.items():
            if faults:
                runs = 0 if case in unplaced.values() else _SHRINKING_RUNS_OF_VALGRIND
                self._record(self._with(case, faults), lambda case: self._under(valgrind, case), runs)
                self._add_faults(case, faults)

    def _under(self, valgrind: Valgrind, case: Case) -> Outcome[Case]:
        return self._with(case, valgrind.faults(self._exercise.input(case)) or [])

    def _with(self, case: Case, faults: list[Fault]) -> Outcome[Case]:
        return replace(self._trials.run(case), faults=faults)

    def _add_faults(self, case: Case, faults: list[Fault]) -> None:
        """So that the case no longer counts as passed. Its marks for memory come from valgrind's own share."""
        if case in self._cases[: len(self._faults)]:
            self._faults[self._cases.index(case)] += [replace(fault, groups=frozenset()) for fault in faults]

    def _shares(self) -> dict[Group, Fraction]:
        def share(group: Group) -> Fraction:
            clean = [faults for faults in self._faults if not _costs(group, [*faults, *self._review.faults])]
            return Fraction(len(clean), len(self._cases))

        shares = {group: share(group) for group in (Group.RESULTS, Group.LAYOUT)}
        if self._subject.build:
            shares[Group.BUILDS] = Fraction(1, 2) if self._making.builds is False else Fraction(1)
        if self._valgrind_passes:
            shares[Group.MEMORY] = min(
                share(Group.MEMORY), Fraction(sum(self._valgrind_passes), len(self._valgrind_passes))
            )
        elif self._subject.sanitizers or (not self._subject.why_no_valgrind and share(Group.MEMORY) < 1):
            shares[Group.MEMORY] = share(Group.MEMORY)
        return shares

    def _memory_note(self) -> str:
        sanitizers, count = self._subject.sanitizers, self._exercise.count
        ran = [f"{' and '.join(sanitizers)} on {count(len(self._faults))}"] if sanitizers else []
        if self._valgrind_runs:
            ran.append(f"valgrind on {count(self._valgrind_runs)}")
            absent = " The sanitizers cannot run here." if self._subject.build and not sanitizers else ""
            return f"Memory was checked by {', and by '.join(ran)}.{absent}"
        why = self._subject.why_no_valgrind or "valgrind saw no run through to its end"
        if not sanitizers:
            return (
                f"Memory was not checked: {'the sanitizers cannot run here, and ' if self._subject.build else ''}{why}."
            )
        missed = "Uninitialised values" if len(sanitizers) > 1 else "Leaks and uninitialised values"
        also = "" if len(sanitizers) > 1 else "LeakSanitizer cannot run here, and "
        return f"Memory was checked by {ran[0]}. {missed} were not checked: {also}{why}."

    def _verdict(self, *, is_final: bool) -> Verdict[Case]:
        notes = [*self._notes, *self._review.notes]
        if untried := len(self._cases) - len(self._faults):
            left = self._exercise.count(untried)
            notes.append(f"The check stopped after {MOST_TIME_OUTS} time-outs; the {left} left earn no marks.")
        if len(self._findings) >= MOST_FINDINGS:
            notes.append(f"Only the first {MOST_FINDINGS} faults are shown.")
        remarks = []
        if self._making.builds is False:
            remarks.append(Fault(Cause.MAKEFILE, self._making.note, frozenset({Group.BUILDS})))
        if is_final:
            notes += filter(None, [self._making.note, self._memory_note()])
        passed = 0 if self._review.faults else self._faults.count([])
        findings = sorted(self._findings.values(), key=_gravity)
        tried, replay = len(self._faults), self._review.replay
        return Verdict(
            self._name, self._plan, findings, self._shares(), passed, tried, notes, remarks, replay, is_final
        )


def _is_fatal(faults: Iterable[Fault]) -> bool:
    return any(fault.is_fatal for fault in faults)


def _costs(group: Group, faults: Iterable[Fault]) -> bool:
    return any(group in fault.groups for fault in faults)


def _gravity(finding: Finding[Any]) -> int:
    """What has to be mended first comes first: a bad access can be the cause of all that follows."""
    fault = finding.fault
    if fault.is_fatal or fault.cause in (Cause.BAD_ACCESS, Cause.UNINITIALISED):
        return 0
    return 1 if fault.groups == RESULTS else 2
