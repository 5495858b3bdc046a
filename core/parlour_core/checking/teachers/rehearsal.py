"""Trying a teacher's exercise on its own model, before any student is held to it."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from decimal import Decimal

from parlour_core.checking.faults import RESULTS
from parlour_core.checking.plan import Plan
from parlour_core.checking.reports import printable, sanitised_line
from parlour_core.checking.running.runner import scratch_folder
from parlour_core.checking.teachers.exercise import TeachersExercise
from parlour_core.checking.teachers.folder.cases import EXPECTED_FILE, STATUS_FILE, Files, WrittenCase
from parlour_core.checking.teachers.folder.contents import GIVEN, SOLUTION, Contents
from parlour_core.checking.teachers.folder.saving import write_folder
from parlour_core.checking.teachers.judge import judge_text
from parlour_core.checking.teachers.model import Model, ModelRun, build_model
from parlour_core.errors import Cancelled, InputError, Progress
from parlour_core.report import Heading, Lines, Report
from parlour_core.text import quoted

Runs = Mapping[WrittenCase, ModelRun]


class Rehearsal:
    """Runs the model of an exercise that is being written. It builds and runs again only what has changed.

    For one thread at a time.
    """

    def __init__(self) -> None:
        self._kept = ExitStack()
        self._source: tuple[Files, Files] | None = None
        self._model: Model | InputError | None = None
        self._runs: dict[WrittenCase, ModelRun] = {}
        self._progress: Progress = lambda *_: None

    def run(self, contents: Contents, progress: Progress) -> Runs:
        """The model's run of each case, if there is a model. Raises InputError if it does not build."""
        if not contents.solution:
            return {}
        self._progress = progress
        inputs = {case: _case_with_only_its_input(case) for case in contents.cases}
        try:
            if self._source != (contents.solution, contents.given):
                self._rebuild_model(contents)
            if isinstance(self._model, Model):
                self._runs |= run_model_on_cases(
                    self._model, [each for each in inputs.values() if each not in self._runs]
                )
        except Cancelled:
            self.close()  # a model that was stopped runs nothing more
            raise
        if isinstance(self._model, InputError):
            raise self._model
        self._runs = {each: self._runs[each] for each in inputs.values()}
        return {case: self._runs[each] for case, each in inputs.items()}

    def unmet_requirements(self, contents: Contents) -> list[str]:
        """The requirements that the model last run does not meet. That is allowed, but may be a misspelling."""
        if not (contents.solution and isinstance(self._model, Model)):
            return []
        return [each.wording for each in self._model.unmet_requirements(TeachersExercise(contents.description, ()))]

    def close(self) -> None:
        self._kept.close()
        self._source, self._model, self._runs = None, None, {}

    def _rebuild_model(self, contents: Contents) -> None:
        self.close()
        scratch = self._kept.enter_context(scratch_folder())
        try:
            write_folder(scratch / SOLUTION, contents.solution)
            given = write_folder(scratch / GIVEN, contents.given)
            plan = Plan(TeachersExercise(contents.description, ()), course_files=given)
            model = build_model(scratch / SOLUTION, plan, lambda done, total: self._progress(done, total))
            self._model = self._kept.enter_context(model)
        except InputError as error:
            self._model = error
        self._source = contents.solution, contents.given


def _case_with_only_its_input(case: WrittenCase) -> WrittenCase:
    return WrittenCase(name="input", typed=case.typed, arguments=case.arguments, files=case.files)


def run_model_on_cases(model: Model, cases: Sequence[WrittenCase]) -> Runs:
    return dict(zip(cases, model.run_all([case.input for case in cases]), strict=True))


def why_case_is_unusable(case: WrittenCase, run: ModelRun | None, tolerance: Decimal) -> str:
    """Why no student can be held to a case, if that is so. `run` is the model's, if there is one."""
    name = quoted(case.name)
    if run is None:
        return f"The case {name} has no {EXPECTED_FILE}, and there is no model" if case.expected is None else ""
    if run.fault:
        return f"The model has a fault in the case {name}. {sanitised_line(str(run.fault))}"
    if case.expected is not None:
        for fault in judge_text(case.expected, run.output, tolerance):
            if fault.groups == RESULTS:
                return f"The model contradicts the {EXPECTED_FILE} of the case {name}: {sanitised_line(fault.detail)}"
    if case.status not in (None, run.status):
        return f"The model contradicts the {STATUS_FILE} of the case {name}: it exits with status {run.status}"
    return ""


def refuse_unusable_cases(cases: Sequence[WrittenCase], runs: Runs, tolerance: Decimal) -> None:
    """Refuse cases that would mark students wrongly."""
    if not cases:
        raise InputError("The exercise has no case yet")
    for case in cases:
        if trouble := why_case_is_unusable(case, runs.get(case), tolerance):
            raise InputError(trouble)
    if runs and (missing := set.intersection(*(set(run.missing_files) for run in runs.values()))):
        raise InputError(f"The model opens {quoted(min(missing))}, but no case has that file; add it to the cases")
    if not any((runs[case].output if runs else case.expected or "").strip() for case in cases):
        raise InputError("Nothing is printed in any case, and Parlour judges only what a program prints")


def cases_report(contents: Contents, runs: Runs) -> Report:
    """Each case with its right output, for a handout."""
    exercise, report = TeachersExercise(contents.description, contents.cases, runs), Report(contents.description.name)
    report.add(Heading(report.title))
    for case in contents.cases:
        given = [fact for fact in exercise.case_facts(case) if fact.value != case.name]
        output = [printable(line.expandtabs()) for line in exercise.expected(case).splitlines()]
        report.add(Heading(case.name), *given, Lines(output))
    return report
