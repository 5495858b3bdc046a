"""Checking one submission: build it, try every case, shrink each fault, read its requirements, and give the verdict."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, Generic, TypeVar

from parlour_core.checking.building.sources import Sources
from parlour_core.checking.building.toolchain import Toolchain
from parlour_core.checking.exercise import Case, Review
from parlour_core.checking.faults import LAYOUT, MEMORY, MEMORY_CAUSES, Advice, BadSubmission, Cause, Fault, Group
from parlour_core.checking.judging.findings import MOST_FINDINGS, Findings
from parlour_core.checking.judging.inspection import VALGRIND_CASES, Inspection, inspect, memory_account
from parlour_core.checking.judging.outcome import Outcome
from parlour_core.checking.judging.scoring import LEAST_REACH, CaseRecord, Share, share_of
from parlour_core.checking.judging.source import course_file_naming, requirements_of
from parlour_core.checking.judging.trials import MOST_TIME_OUTS, Trials
from parlour_core.checking.plan import Plan
from parlour_core.checking.requirements.requirement import RequirementResult, Status, requirements_share
from parlour_core.checking.running.runner import Runner, scratch_folder
from parlour_core.checking.subject import Subject
from parlour_core.checking.submission import Submission
from parlour_core.checking.verdict import Finding, Flag, Verdict
from parlour_core.errors import InputError, Progress
from parlour_core.text import listed, quoted

T = TypeVar("T")

REPEATED_CASES = 5

_SHRINKING_RUNS = 500
_SHRINKING_RUNS_IF_ERRATIC = 20
_BUILT_ELSEWHERE = (
    "Parlour has its own compiler. If this source builds with the course's, "
    "the program that is built there can be checked instead."
)
_MAY_CRASH = "With a fault of memory, the program may crash or print something else when the course builds it."


class CourseFilesNeeded(InputError):
    """Source with no main function is checked without the course's driver."""


def check(
    submission: Submission,
    plan: Plan[Case],
    progress: Progress = lambda *_: None,
    early: Callable[[Verdict[Case]], object] = lambda _: None,
) -> Verdict[Case]:
    """`early` gets the verdict on the output, if valgrind is yet to run."""
    runner = Runner(progress)
    runner.total = steps_of(plan)
    with Toolchain(runner) as toolchain:
        return check_with(toolchain, submission, plan, early)


def steps_of(plan: Plan[Any]) -> int:
    """The build and the last stage each count as much as the cases."""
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
            if bad.fault.cause is Cause.NOT_BUILT and plan.exercise.needs_course_files and _has_no_main(subject):
                raise CourseFilesNeeded(plan.exercise.needs_course_files) from bad
            finding = Finding[Case](bad.fault, excerpts=subject.excerpts(bad.fault.places), messages=bad.messages)
            return verdict_without_a_run(submission.name, plan, finding)
        return check_subject(submission.name, subject, plan, toolchain.runner, early)


def _has_no_main(subject: Subject) -> bool:
    return subject.root is not None and not Sources(subject.root).mains((), ())


def verdict_without_a_run(name: str, plan: Plan[Case], finding: Finding[Case]) -> Verdict[Case]:
    """What cannot be run scores nothing."""
    groups = [group for group in Group if group is not Group.REQUIREMENTS or plan.exercise.requirements]
    is_unbuilt = finding.fault.cause is Cause.NOT_BUILT
    return Verdict(
        name,
        plan,
        [finding],
        dict.fromkeys(groups, Fraction()),
        notes=[_BUILT_ELSEWHERE] if is_unbuilt and finding.messages else [],
        not_checked=[listed([group for group in groups if group is not Group.BUILDS]) + ", since there is no program"],
        flags=[Flag.DOES_NOT_COMPILE if is_unbuilt else Flag.NO_SOURCE],
    )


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
        self._exercise, self._build = plan.exercise, subject.build
        self._cases = plan.cases[:1] if plan.exercise.needs_own_build and not subject.build else plan.cases
        opened_by_name = [course_file_naming(self._build, name) for name in self._exercise.input(self._cases[0]).files]
        self._renames = self._exercise.varies_file_names and not any(opened_by_name)
        self._trials = Trials(plan.exercise, subject.program, renames=self._renames)
        self._findings = Findings(plan.exercise, subject, self._trials)
        self._records: list[CaseRecord] = []
        """One for each case that has been tried."""
        self._figures: dict[Case, Any] = {}
        self._to_repeat: dict[int, Outcome[Case]] = {}
        self._ended_by_itself: list[Case] = []
        self._checked_runs = 0
        self._review = Review[Case]()
        self._inspection = Inspection[Case]()
        self._notes = [*self._build.notes] if self._build else []
        self._requirements = requirements_of(self._build, self._exercise) if self._build else []
        target = self._exercise.make_target
        self._makefile = self._build.makefile.builds(target) if self._build and target else None

    def run(self, early: Callable[[Verdict[Case]], object]) -> Verdict[Case]:
        steps = len(self._plan.cases)
        self._runner.advance(steps)
        while len(self._records) < len(self._cases) and not self._trials.gave_up:
            self._try_cases()
        self._runner.advance(steps - len(self._records))
        self._look_for_erratic()
        self._review_all_runs()
        self._add_undefined_behaviour()
        self._try_other_rules()
        if not self._subject.why_no_valgrind:
            early(self._verdict(is_final=False))
            self._use_valgrind()
        self._runner.advance(steps)
        return self._verdict(is_final=True)

    def _try_cases(self) -> None:
        """Those that are left, up to the last full time-out. Runs that are under way by then are dropped."""
        was_hurried, repeated = self._trials.is_hurried, {0, *spread(range(len(self._cases)), REPEATED_CASES - 1)}
        run = partial(self._trials.run, hurried=was_hurried)
        with self._runner.in_parallel(run, self._cases[len(self._records) :], ahead=self._runner.cores + 1) as outcomes:
            for outcome in map(self._trials.confirm, outcomes):
                self._take(outcome, should_repeat=len(self._records) in repeated)
                self._runner.advance()
                if self._trials.gave_up or self._trials.is_hurried != was_hurried:
                    break

    def _take(self, outcome: Outcome[Case], *, should_repeat: bool) -> None:
        if outcome.faults and not outcome.got_somewhere:
            self._refuse_the_courses_missing_file(outcome.missing_files)
        if not outcome.stopped_by:
            self._ended_by_itself.append(outcome.case)
        if outcome.memory_checked:
            self._checked_runs += 1
        if outcome.figures is not None:
            self._figures[outcome.case] = outcome.figures
        is_new = self._findings.record(outcome, self._trials.attempt, _SHRINKING_RUNS)
        if outcome.should_repeat and (is_new or should_repeat):
            self._to_repeat[len(self._records)] = outcome
        is_trivial = self._exercise.is_trivial(outcome.case)
        self._records.append(CaseRecord([*outcome.faults], outcome.got_somewhere, is_trivial))

    def _refuse_the_courses_missing_file(self, names: Sequence[str]) -> None:
        for name in names:
            driver = course_file_naming(self._build, name)
            if driver and not any(name in self._exercise.input(case).files for case in self._cases):
                given = listed([*self._exercise.input(self._cases[0]).files])
                instead = f"; the first case has {given}" if given else ""
                raise InputError(f"The course's {driver} opens {quoted(name)}, but no case has that file{instead}")

    def _look_for_erratic(self) -> None:
        for at, outcome in self._to_repeat.items():
            if not self._trials.gave_up and (twice := self._trials.repeat(outcome)).second_output is not None:
                self._records[at].faults = [*twice.faults]
                self._findings.record(twice, self._trials.attempt_twice, _SHRINKING_RUNS_IF_ERRATIC)

    def _review_all_runs(self) -> None:
        self._review = self._exercise.review(self._figures)
        for fault in self._review.faults:
            self._findings.by_key[fault.key] = Finding(fault)
            for record in self._records:
                record.faults.append(fault)

    def _add_undefined_behaviour(self) -> None:
        """What the compiler is sure of is a fault even if no run shows it."""
        for fault in self._build.undefined if self._build else ():
            if self._findings.lines().isdisjoint(place.short for place in fault.places[:1]):
                self._findings.by_key[fault.key] = Finding(fault, excerpts=self._subject.excerpts(fault.places))

    def _try_other_rules(self) -> None:
        faults = [each.fault for each in self._findings.in_order() if Group.RESULTS in each.fault.groups]
        if not faults or self._trials.is_hurried or (other := self._exercise.other_rules(faults)) is None:
            return
        trials, figures = Trials(other, self._subject.program, renames=self._renames), {}
        cases = other.cases(max(1, min(self._plan.count, len(self._cases))))
        with self._runner.in_parallel(trials.run, cases, ahead=self._runner.cores) as outcomes:
            for outcome in outcomes:
                if outcome.timed_out or any(Group.RESULTS in fault.groups for fault in outcome.faults):
                    return
                figures[outcome.case] = outcome.figures
        if not other.review(figures).faults:
            self._notes.insert(0, f"Its results would pass under {other.standard}. Was it written for those?")

    def _use_valgrind(self) -> None:
        sample = spread(self._ended_by_itself, VALGRIND_CASES)
        self._inspection = inspect(sample, self._subject, self._exercise, self._trials, self._findings)
        for record in self._records:
            record.faults = [
                replace(fault, groups=fault.groups - LAYOUT | MEMORY)
                if fault.key in self._inspection.crashes
                else fault
                for fault in record.faults
            ]

    def _shares(self) -> dict[Group, Share]:
        """A group that could not be checked is left out."""
        shares = {group: self._share_of_cases(group) for group in (Group.RESULTS, Group.LAYOUT)}
        if self._makefile and self._makefile.builds is False:
            shares[Group.BUILDS] = Share(Fraction(1, 2), "it compiles, but the Makefile's half is lost")
        elif self._build:
            shares[Group.BUILDS] = Share(Fraction(1), "")
        if self._checked_runs or self._inspection.runs:
            shares[Group.MEMORY] = self._share_of_memory()
        if self._requirements:
            shares[Group.REQUIREMENTS] = _share_of_requirements(self._requirements)
        return {group: shares[group] for group in Group if group in shares}

    def _share_of_cases(self, group: Group) -> Share:
        return share_of(group, self._records, len(self._cases), self._exercise, are_own=not self._plan.count)

    def _share_of_memory(self) -> Share:
        shares, inspection = [self._share_of_cases(Group.MEMORY)], self._inspection
        if inspection.judged:
            reason = f"{inspection.clean} of the {inspection.judged} that valgrind watched ran clean"
            shares.append(Share(Fraction(inspection.clean, inspection.judged), reason))
        if self._build and self._build.undefined:
            shares.append(Share(1 - LEAST_REACH, "undefined behaviour takes a fifth, though no run showed it"))
        return min(shares, key=lambda share: share.earned)

    def _verdict(self, *, is_final: bool) -> Verdict[Case]:
        findings, shares = self._findings.in_order(), self._shares()
        memory = memory_account(self._subject, self._exercise, self._checked_runs, self._inspection.runs)
        faulty = self._inspection.faulty
        tried = zip(self._cases, self._records, strict=False)
        lost = self._makefile if self._makefile and self._makefile.builds is False else None
        return Verdict(
            self._name,
            self._plan,
            findings,
            {group: share.earned for group, share in shares.items()},
            passed=sum(not record.faults and case not in faulty for case, record in tried),
            tried=len(self._records),
            notes=[*self._all_notes(findings), *filter(None, [memory.note if is_final else ""])],
            remarks=[Fault(Cause.MAKEFILE, lost.note, frozenset({Group.BUILDS}))] if lost else [],
            reasons={group: share.reason for group, share in shares.items() if share.earned < 1},
            requirements=self._requirements,
            advice=self._advice(),
            not_checked=[*memory.not_checked, *self._not_checked()],
            flags=self._flags(findings),
            replay=self._review.replay,
            is_final=is_final,
        )

    def _all_notes(self, findings: Sequence[Finding[Case]]) -> list[str]:
        notes = [*self._notes, *self._review.notes]
        if left := len(self._cases) - len(self._records):
            cases = self._exercise.count(left)
            notes.append(f"The check stopped after {MOST_TIME_OUTS} time-outs, with {cases} left, which earn no marks.")
        elif self._trials.is_hurried:
            notes.append(f"After {MOST_TIME_OUTS} time-outs, each run that was left had a hundredth of the time.")
        if self._findings.is_full:
            notes.append(f"Only the first {MOST_FINDINGS} faults are shown.")
        if self._build and any(each.fault.cause in MEMORY_CAUSES - {Cause.LEAK} for each in findings):
            notes.append(_MAY_CRASH)
        if self._build and self._build.uses_long and Flag.USES_LONG in self._flags(findings):
            notes.append(
                f"{self._build.uses_long.short} uses long, which has 32 bits here, as on Windows, and 64 on Linux. "
                "If that is the cause, write long long."
            )
        return [*notes, self._makefile.note] if self._makefile and self._makefile.note else notes

    def _advice(self) -> list[Advice]:
        """A warning on the line of a fault would say the same again."""
        told, warnings = self._findings.lines(), self._build.advice if self._build else []
        return [Advice(each.text, each.place) for each in warnings if each.place.short not in told]

    def _not_checked(self) -> list[str]:
        phrases = []
        if self._checked_runs and len(self._ended_by_itself) < len(self._records):
            phrases.append("leaks in the runs that did not reach their end")
        if self._makefile and self._makefile.builds is None:
            phrases.append("whether the Makefile builds the program")
        if not self._build:
            wanted = "the build and the requirements" if self._exercise.requirements else "the build"
            phrases.append(f"{wanted}, which need the source")
        return [*phrases, *self._review.not_checked, *self._exercise.not_checked]

    def _flags(self, findings: Sequence[Finding[Case]]) -> list[Flag]:
        fails = any(each.fault.groups & {Group.RESULTS} or each.fault.cause is Cause.CRASH for each in findings)
        raised = {
            Flag.USES_LONG: fails and self._build is not None and self._build.uses_long is not None,
            Flag.CANNOT_BE_TOLD: any(each.status is Status.CANNOT_BE_TOLD for each in self._requirements),
            Flag.UNREADABLE: any(each.fault.cause is Cause.UNREADABLE for each in findings),
        }
        return [flag for flag, is_raised in raised.items() if is_raised]


def _share_of_requirements(results: Sequence[RequirementResult]) -> Share:
    unmet = [result for result in results if result.status is Status.NOT_MET]
    return Share(
        requirements_share(results), f"{len(unmet)} of {len(results)} {'is' if len(unmet) == 1 else 'are'} not met"
    )
