"""A teacher's model solution. Whatever is wrong with it is a fault of the call, and never a student's."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from parlour_core.checking.building.build import NoMain
from parlour_core.checking.building.toolchain import Toolchain
from parlour_core.checking.exercise import AnyExercise, Input
from parlour_core.checking.faults import BadSubmission, Cause, Fault
from parlour_core.checking.judging.source import check_requirements
from parlour_core.checking.plan import Plan
from parlour_core.checking.reports import sanitised_line
from parlour_core.checking.requirements.requirement import RequirementResult, Status
from parlour_core.checking.running.runner import Runner, scratch_folder
from parlour_core.checking.subject import Subject
from parlour_core.checking.submission import Submission
from parlour_core.errors import InputError, Progress

_ERRATIC = Fault(Cause.ERRATIC, "two runs printed different things, so no output could be held to it")


class ModelRun(NamedTuple):
    output: str
    status: int
    fault: Fault | None
    """What keeps the output from being trusted."""
    missing_files: tuple[str, ...]
    """Those that it tried to open in vain."""


class Model:
    def __init__(self, subject: Subject, runner: Runner) -> None:
        self._subject, self._runner = subject, runner

    def run(self, given: Input) -> ModelRun:
        """Run the model on one input. May be called from any thread."""
        self._runner.heartbeat()
        seen = self._subject.program.observe(given)
        faults = [*seen.memory_faults, *(each for each in [seen.ending] if each and each.cause is not Cause.STATUS)]
        if not faults and self._subject.program.observe(replace(given, clock=1)).printed.text != seen.printed.text:
            faults = [_ERRATIC]
        return ModelRun(seen.printed.text, seen.status, next(iter(faults), None), tuple(seen.missing_files))

    def run_all(self, inputs: list[Input]) -> list[ModelRun]:
        with self._runner.in_parallel(self.run, inputs) as runs:
            return list(runs)

    def unmet_requirements(self, exercise: AnyExercise) -> list[RequirementResult]:
        assert self._subject.build
        return [each for each in check_requirements(self._subject.build, exercise) if each.status is Status.NOT_MET]


@contextmanager
def build_model(path: Path, plan: Plan[Any], progress: Progress) -> Iterator[Model]:
    """Build the model in a source file, a folder or a zip, with the plan's course files."""
    submission = Submission.of([str(path)])
    if submission.command:
        raise InputError("A model solution must be C++ source: a file, a folder or a zip", file=path)
    runner = Runner(lambda *_: progress(0, 0))
    with Toolchain(runner) as tools, scratch_folder() as scratch:
        subject = Subject(submission, plan, tools, scratch)
        try:
            subject.prepare()
        except BadSubmission as bad:
            raise InputError(_why_not_built(bad, plan)) from bad
        assert subject.build
        if subject.build.undefined:
            raise InputError(f"The model has a fault. {sanitised_line(str(subject.build.undefined[0]))}")
        yield Model(subject, runner)


def _why_not_built(bad: BadSubmission, plan: Plan[Any]) -> str:
    cause = f"The model does not build: {sanitised_line(str(bad))}"
    if not plan.course_files and (isinstance(bad, NoMain) or plan.exercise.needs_course_files):
        return f"{cause}. If it needs a header or a test driver, add them as the course's files"
    return cause
