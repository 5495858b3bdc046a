"""Checking many submissions at once, for a class."""

from collections.abc import Callable, Sequence

from parlour_core.checking.building.toolchain import Toolchain
from parlour_core.checking.checker import CourseFilesNeeded, check_with_toolchain, count_progress_steps
from parlour_core.checking.exercise import Case
from parlour_core.checking.faults import Cause, Fault, Group
from parlour_core.checking.judging.summing_up import verdict_without_a_run
from parlour_core.checking.plan import Plan
from parlour_core.checking.running.program import CannotStart
from parlour_core.checking.running.runner import Runner
from parlour_core.checking.submission import Submission
from parlour_core.checking.verdict import Finding, Verdict
from parlour_core.errors import Progress

_NO_MAIN = Fault(Cause.NOT_BUILT, "there is no main function, and no driver of the course's", frozenset(Group))
_FIRST_FEW = 3


def mark(
    submissions: Sequence[Submission],
    plan: Plan[Case],
    progress: Progress = lambda *_: None,
    each: Callable[[Verdict[Case]], object] = lambda _: None,
) -> list[Verdict[Case]]:
    """Check each submission.

    `each` gets the verdicts as they come, in order. Only a fault of the call stops the marking.
    """
    runner = Runner(progress)
    runner.total = len(submissions) * count_progress_steps(plan)
    verdicts: list[Verdict[Case]] = []
    with Toolchain(runner) as toolchain:
        if any(submission.parts for submission in submissions):
            toolchain.prepare()  # a missing checker is told at once
        with runner.in_parallel(lambda one: _check_one_submission(one, plan, toolchain), submissions) as results:
            for verdict in results:
                verdicts.append(verdict)
                if len(verdicts) == min(_FIRST_FEW, len(submissions)) and _all_lack_a_main_function(verdicts):
                    raise CourseFilesNeeded(plan.exercise.needs_course_files)
                each(verdict)
    return verdicts


def _check_one_submission(submission: Submission, plan: Plan[Case], toolchain: Toolchain) -> Verdict[Case]:
    try:
        return check_with_toolchain(toolchain, submission, plan, lambda _: None)
    except CourseFilesNeeded:
        fault = _NO_MAIN
    except (CannotStart, OSError) as error:
        why = error.cause if isinstance(error, CannotStart) else f"The program cannot be checked: {error.strerror}"
        fault = Fault(Cause.NOT_STARTED, why[0].lower() + why[1:], frozenset(Group))
    return verdict_without_a_run(submission.name, plan, Finding(fault))


def _all_lack_a_main_function(verdicts: Sequence[Verdict[Case]]) -> bool:
    """Whether these are several verdicts, and all of them lack a main.

    One student with no main has made a mistake. If several in a row have none, the course's driver is missing.
    """
    return len(verdicts) > 1 and all(each.findings and each.findings[0].fault is _NO_MAIN for each in verdicts)
