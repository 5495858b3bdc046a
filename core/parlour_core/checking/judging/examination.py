"""Trying one built program on every case, and gathering all that its runs and its source show."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar

from parlour_core.checking.difference import LayoutFault
from parlour_core.checking.exercise import Case, Review
from parlour_core.checking.faults import LAYOUT, MEMORY, Group
from parlour_core.checking.judging.findings import Findings
from parlour_core.checking.judging.inspection import VALGRIND_CASES, Inspection, inspect_with_valgrind
from parlour_core.checking.judging.outcome import CaseOutcome
from parlour_core.checking.judging.scoring import CaseRecord
from parlour_core.checking.judging.source import check_requirements, course_file_that_mentions
from parlour_core.checking.judging.trials import Trials
from parlour_core.checking.plan import Plan
from parlour_core.checking.running.runner import Runner
from parlour_core.checking.subject import Subject
from parlour_core.checking.verdict import Finding
from parlour_core.errors import InputError
from parlour_core.text import listed, quoted

T = TypeVar("T")

REPEATED_CASES = 5

_SHRINKING_RUNS = 500
_SHRINKING_RUNS_IF_ERRATIC = 20


def evenly_spaced_sample(items: Sequence[T], count: int) -> list[T]:
    """A few of the items, evenly spaced and ending with the last."""
    return [items[at] for at in sorted({(step * len(items) - 1) // count for step in range(1, count + 1)}) if items]


class ProgramExamination(Generic[Case]):
    """Tries one program on every case. Its public fields are filled by `run`, and then by `use_valgrind`."""

    def __init__(self, subject: Subject, plan: Plan[Case], runner: Runner) -> None:
        self.subject, self.plan, self._runner = subject, plan, runner
        self._exercise = exercise = plan.exercise
        build = subject.build
        self.cases = plan.cases[:1] if exercise.needs_own_build and not build else plan.cases
        opened_by_name = [course_file_that_mentions(build, name) for name in exercise.input(self.cases[0]).files]
        self._renames = exercise.varies_file_names and not any(opened_by_name)
        self.trials = Trials(exercise, subject.program, renames=self._renames)
        self.findings = Findings(exercise, subject, self.trials)
        self.records: list[CaseRecord] = []
        """One for each case that has been tried."""
        self.ended_by_itself: list[Case] = []
        self.memory_checks = 0
        """The runs whose memory was watched."""
        self.review = Review[Case]()
        self.inspection = Inspection[Case]()
        self.other_rules_note = ""
        """For a failing program that seems to be written for other rules."""
        self.requirements = check_requirements(build, exercise) if build else []
        self.makefile = build.makefile.builds(exercise.make_target) if build and exercise.make_target else None
        self._figures: dict[Case, Any] = {}
        self._to_repeat: dict[int, CaseOutcome[Case]] = {}

    def run(self) -> None:
        while len(self.records) < len(self.cases) and not self.trials.gave_up:
            self._run_remaining_cases()
        self._runner.advance(len(self.plan.cases) - len(self.records))
        self._drop_layout_that_follows_from_wrong_results()
        self._rerun_to_find_erratic_output()
        self._review_all_runs()
        self._add_undefined_behaviour()
        self._note_if_other_rules_fit()

    def use_valgrind(self) -> None:
        sample = evenly_spaced_sample(self.ended_by_itself, VALGRIND_CASES)
        self.inspection = inspect_with_valgrind(sample, self.subject, self._exercise, self.trials, self.findings)
        for record in self.records:
            for at, fault in enumerate(record.faults):
                if fault.key in self.inspection.crashes:
                    record.faults[at] = replace(fault, groups=(fault.groups - LAYOUT) | MEMORY)

    def _run_remaining_cases(self) -> None:
        """Run the cases that are left, up to the last full time-out. Runs that are under way by then are dropped."""
        was_hurried, repeated = (
            self.trials.uses_short_time_limit,
            {0, *evenly_spaced_sample(range(len(self.cases)), REPEATED_CASES - 1)},
        )
        run = partial(self.trials.run, hurried=was_hurried)
        with self._runner.in_parallel(run, self.cases[len(self.records) :], ahead=self._runner.cores + 1) as outcomes:
            for outcome in map(self.trials.confirm_and_count_time_out, outcomes):
                self._record_outcome(outcome, should_repeat=len(self.records) in repeated)
                self._runner.advance()
                if self.trials.gave_up or self.trials.uses_short_time_limit != was_hurried:
                    break

    def _record_outcome(self, outcome: CaseOutcome[Case], *, should_repeat: bool) -> None:
        self._refuse_if_cases_lack_needed_file(outcome.missing_files)
        if not outcome.stopped_by:
            self.ended_by_itself.append(outcome.case)
        if outcome.memory_checked:
            self.memory_checks += 1
        if outcome.figures is not None:
            self._figures[outcome.case] = outcome.figures
        is_new = self.findings.record(outcome, self.trials.attempt, _SHRINKING_RUNS)
        if outcome.should_repeat and (is_new or should_repeat):
            self._to_repeat[len(self.records)] = outcome
        self.records.append(CaseRecord([*outcome.faults], outcome.got_somewhere))

    def _refuse_if_cases_lack_needed_file(self, names: Sequence[str]) -> None:
        for name in names:
            driver = course_file_that_mentions(self.subject.build, name)
            if driver and not any(name in self._exercise.input(case).files for case in self.cases):
                given = listed([*self._exercise.input(self.cases[0]).files])
                instead = f"; the first case has {given}" if given else ""
                raise InputError(f"The course's {driver} opens {quoted(name)}, but no case has that file{instead}")

    def _drop_layout_that_follows_from_wrong_results(self) -> None:
        """Forget the layout faults that only wrong results cause.

        A wrong card can look like a stray space. A true one also shows with right results, or in most cases.
        """
        times, with_right_results = Counter[Hashable](), set()
        for record in self.records:
            of_layout = {fault.key for fault in record.faults if isinstance(fault.cause, LayoutFault)}
            times.update(of_layout)
            if not record.share_lost_to_faults(Group.RESULTS):
                with_right_results |= of_layout
        false = {key for key in times.keys() - with_right_results if 2 * times[key] <= len(self.records)}
        for record in self.records:
            record.faults = [fault for fault in record.faults if fault.key not in false]
        for key in false:
            self.findings.by_key.pop(key, None)

    def _rerun_to_find_erratic_output(self) -> None:
        for at, outcome in self._to_repeat.items():
            if not self.trials.gave_up and (twice := self.trials.repeat(outcome)).second_output is not None:
                self.records[at].faults = [*twice.faults]
                self.findings.record(twice, self.trials.run_twice_and_compare, _SHRINKING_RUNS_IF_ERRATIC)

    def _review_all_runs(self) -> None:
        self.review = self._exercise.review(self._figures)
        for fault in self.review.faults:
            self.findings.by_key[fault.key] = Finding(fault)
            for record in self.records:
                record.faults.append(fault)

    def _add_undefined_behaviour(self) -> None:
        """Add the faults that the compiler is sure of, even if no run shows them."""
        for fault in self.subject.build.undefined if self.subject.build else ():
            if self.findings.faulty_lines().isdisjoint(place.short for place in fault.places[:1]):
                self.findings.by_key[fault.key] = Finding(fault, excerpts=self.subject.excerpts(fault.places))

    def _note_if_other_rules_fit(self) -> None:
        faults = [each.fault for each in self.findings.in_order() if Group.RESULTS in each.fault.groups]
        if (
            not faults
            or self.trials.uses_short_time_limit
            or (other := self._exercise.with_other_rules(faults)) is None
        ):
            return
        trials, figures = Trials(other, self.subject.program, renames=self._renames), {}
        cases = other.cases(max(1, min(self.plan.count, len(self.cases))))
        with self._runner.in_parallel(trials.run, cases, ahead=self._runner.cores) as outcomes:
            for outcome in outcomes:
                if outcome.timed_out or any(Group.RESULTS in fault.groups for fault in outcome.faults):
                    return
                figures[outcome.case] = outcome.figures
        if other.review(figures).faults:
            question = "Was it written for those, with other settings?"
            self.other_rules_note = f"Its results are nearer to {other.standard}. {question}"
        else:
            self.other_rules_note = f"Its results would pass under {other.standard}. Was it written for those?"
