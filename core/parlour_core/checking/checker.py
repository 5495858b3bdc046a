"""Checking one submission: build it, examine the program, and give the verdict."""

from collections.abc import Callable
from typing import Any

from parlour_core.checking.building.sources import Sources
from parlour_core.checking.building.toolchain import Toolchain
from parlour_core.checking.exercise import Case
from parlour_core.checking.faults import BadSubmission, Cause
from parlour_core.checking.judging.examination import ProgramExamination
from parlour_core.checking.judging.summing_up import verdict_of, verdict_without_a_run
from parlour_core.checking.plan import Plan
from parlour_core.checking.running.runner import Runner, scratch_folder
from parlour_core.checking.subject import Subject
from parlour_core.checking.submission import Submission
from parlour_core.checking.verdict import Finding, Verdict
from parlour_core.errors import InputError, Progress


class CourseFilesNeeded(InputError):
    """Source with no main function is checked without the course's driver."""


def check(
    submission: Submission,
    plan: Plan[Case],
    progress: Progress = lambda *_: None,
    early: Callable[[Verdict[Case]], object] = lambda _: None,
) -> Verdict[Case]:
    """Build a submission, run it on the plan's cases, and give the verdict.

    `early` gets the verdict on the output, if valgrind is yet to run.
    """
    runner = Runner(progress)
    runner.total = count_progress_steps(plan)
    with Toolchain(runner) as toolchain:
        return check_with_toolchain(toolchain, submission, plan, early)


def count_progress_steps(plan: Plan[Any]) -> int:
    """The number of steps of progress in a check. The build and the last stage each count as much as the cases."""
    return 3 * len(plan.cases)


def check_with_toolchain(
    toolchain: Toolchain, submission: Submission, plan: Plan[Case], early: Callable[[Verdict[Case]], object]
) -> Verdict[Case]:
    with scratch_folder() as scratch:
        subject = Subject(submission, plan, toolchain, scratch)
        try:
            subject.prepare()
        except BadSubmission as bad:
            toolchain.runner.advance(count_progress_steps(plan))
            if bad.fault.cause is Cause.NOT_BUILT and plan.exercise.needs_course_files and _has_no_main(subject):
                raise CourseFilesNeeded(plan.exercise.needs_course_files) from bad
            finding = Finding[Case](bad.fault, excerpts=subject.excerpts(bad.fault.places), messages=bad.messages)
            return verdict_without_a_run(submission.name, plan, finding)
        return check_subject(submission.name, subject, plan, toolchain.runner, early)


def _has_no_main(subject: Subject) -> bool:
    return subject.root is not None and not Sources(subject.root).files_with_main((), ())


def check_subject(
    name: str, subject: Subject, plan: Plan[Case], runner: Runner, early: Callable[[Verdict[Case]], object]
) -> Verdict[Case]:
    runner.advance(len(plan.cases))
    examination = ProgramExamination(subject, plan, runner)
    examination.run()
    if not subject.why_no_valgrind:
        early(verdict_of(name, examination, is_final=False))
        examination.use_valgrind()
    runner.advance(len(plan.cases))
    return verdict_of(name, examination, is_final=True)
