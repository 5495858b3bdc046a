"""Checking one submission: build it, try every case, shrink each fault, and then let valgrind look."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, Generic, TypeVar

from parlour_core.checking.building.makefile import Making
from parlour_core.checking.building.toolchain import Toolchain
from parlour_core.checking.exercise import Case, Review
from parlour_core.checking.faults import EVERYTHING, RESULTS, BadSubmission, Cause, Fault, Group
from parlour_core.checking.findings import MOST_FINDINGS, Findings
from parlour_core.checking.inspection import VALGRIND_CASES, Inspection, inspect, memory_note
from parlour_core.checking.plan import Plan
from parlour_core.checking.running.runner import Runner, scratch_folder
from parlour_core.checking.subject import Subject
from parlour_core.checking.submission import Submission
from parlour_core.checking.trials import MOST_TIME_OUTS, Outcome, Trials
from parlour_core.checking.verdict import Finding, Verdict
from parlour_core.errors import Progress

T = TypeVar("T")

REPEATED_CASES = 5

_SHRINKING_RUNS = 500
_SHRINKING_RUNS_IF_ERRATIC = 20
_PASSING = {Group.RESULTS: "had the right results", Group.LAYOUT: "had the right layout", Group.MEMORY: "ran clean"}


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
            finding = Finding[Case](bad.fault, excerpts=subject.excerpts(bad.fault.places), messages=bad.messages)
            return Verdict(submission.name, plan, [finding], dict.fromkeys(Group, Fraction()))
        return check_subject(submission.name, subject, plan, toolchain.runner, early)


def check_subject(
    name: str, subject: Subject, plan: Plan[Case], runner: Runner, early: Callable[[Verdict[Case]], object]
) -> Verdict[Case]:
    return _Check(name, subject, plan, runner).run(early)


def spread(items: Sequence[T], count: int) -> list[T]:
    """A few, evenly spaced and ending with the last."""
    return [items[at] for at in sorted({(step * len(items) - 1) // count for step in range(1, count + 1)}) if items]


class _Check(Generic[Case]):
    def __init__(self, name: str, subject: Subject, plan: Plan[Case], runner: Runner) -> None:
        self._name, self._subject, self._plan, self._runner = name, subject, plan, runner
        self._exercise = plan.exercise
        self._trials = Trials(plan.exercise, subject.program)
        self._findings = Findings(plan.exercise, subject, self._trials)
        # A program that Parlour did not build has no stand-in to give it other cases.
        self._cases = plan.cases[:1] if plan.exercise.stand_in and not subject.build else plan.cases
        self._failed: list[set[Group]] = []
        """The groups that each case tried has failed in."""
        self._survived: list[Case] = []
        self._sanitized_runs = 0
        self._review = Review[Case]()
        self._inspection = Inspection[Case]()
        self._making = Making(None)
        self._notes = [*subject.build.notes] if subject.build else []

    def run(self, early: Callable[[Verdict[Case]], object]) -> Verdict[Case]:
        steps = len(self._plan.cases)
        self._runner.advance(steps)
        self._try_every_case()
        self._runner.advance(steps - len(self._failed))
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
                self._failed.append({group for fault in outcome.faults for group in fault.groups})
                if not any(fault.is_fatal for fault in outcome.faults):
                    self._survived.append(outcome.case)
                if outcome.was_sanitized:
                    self._sanitized_runs += 1
                if outcome.figures is not None:
                    figures[outcome.case] = outcome.figures
                is_new = self._findings.record(outcome, self._trials.attempt, _SHRINKING_RUNS)
                if outcome.should_repeat and (is_new or at in repeated):
                    to_repeat[at] = outcome
                self._runner.advance()
                if self._trials.gave_up:
                    break
        self._look_for_erratic(to_repeat)
        self._review = self._exercise.review(figures)
        for fault in self._review.faults:
            self._findings.by_key[fault.key] = Finding(fault)
            for groups in self._failed:
                groups |= fault.groups

    def _look_for_erratic(self, outcomes: dict[int, Outcome[Case]]) -> None:
        for at, outcome in outcomes.items():
            if not self._trials.gave_up and (twice := self._trials.repeat(outcome)).second_output is not None:
                self._failed[at].add(Group.RESULTS)
                self._findings.record(twice, self._trials.attempt_twice, _SHRINKING_RUNS_IF_ERRATIC)

    def _try_other_rules(self) -> None:
        faults = [finding.fault for finding in self._findings.in_order() if finding.fault.groups >= RESULTS]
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
        sample = spread(self._survived, VALGRIND_CASES)
        self._inspection = inspect(sample, self._subject, self._exercise, self._trials, self._findings)

    def _passed(self, group: Group) -> int:
        return sum(group not in failed for failed in self._failed)

    def _shares(self) -> dict[Group, Fraction]:
        shares = {group: Fraction(self._passed(group), len(self._cases)) for group in EVERYTHING}
        if self._subject.build:
            shares[Group.BUILDS] = Fraction(1, 2) if self._making.builds is False else Fraction(1)
        had_nothing_to_inspect = not (self._survived or self._subject.why_no_valgrind)
        if self._inspection.judged:
            shares[Group.MEMORY] = min(shares[Group.MEMORY], Fraction(self._inspection.clean, self._inspection.judged))
        elif not (self._sanitized_runs or had_nothing_to_inspect):
            del shares[Group.MEMORY]
        return shares

    def _reasons(self) -> dict[Group, str]:
        """How each share came about, for a student who would dispute it."""
        shares, count, inspection = self._shares(), self._exercise.count, self._inspection
        reasons = {Group.BUILDS: "it compiles, but the Makefile's half is lost"} if self._making.builds is False else {}
        for group, state in _PASSING.items():
            if shares.get(group, 1) < 1:
                reason = f"{self._passed(group):,} of {count(len(self._cases))} {state}"
                if group is Group.MEMORY and inspection.clean < inspection.judged:
                    sample = f"{inspection.clean} of the {inspection.judged} that valgrind ran"
                    both = f"{reason}, and {sample}; the worse share counts"
                    reason = both if self._passed(group) < len(self._cases) else f"{sample} {state}"
                reasons[group] = reason
        return reasons

    def _verdict(self, *, is_final: bool) -> Verdict[Case]:
        notes, tried = [*self._notes, *self._review.notes], len(self._failed)
        if tried < len(self._cases):
            left = self._exercise.count(len(self._cases) - tried)
            notes.append(f"The check stopped after {MOST_TIME_OUTS} time-outs, with {left} left, which earn no marks.")
        if self._findings.is_full:
            notes.append(f"Only the first {MOST_FINDINGS} faults are shown.")
        if is_final:
            memory = memory_note(self._subject, self._exercise, self._sanitized_runs, self._inspection.runs)
            notes += filter(None, [self._making.note, memory])
        makefile = Fault(Cause.MAKEFILE, self._making.note, frozenset({Group.BUILDS}))
        outcomes = zip(self._cases, self._failed, strict=False)
        return Verdict(
            self._name,
            self._plan,
            self._findings.in_order(),
            self._shares(),
            passed=sum(not failed and case not in self._inspection.faulty for case, failed in outcomes),
            tried=tried,
            notes=notes,
            remarks=[makefile] if self._making.builds is False else [],
            reasons=self._reasons(),
            replay=self._review.replay,
            is_final=is_final,
        )
