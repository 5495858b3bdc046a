"""From what a user chose to the plan that every student is checked by."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from parlour_core.checking.exercise import AnyExercise, Printed
from parlour_core.checking.kinds import path_exists
from parlour_core.checking.plan import WEIGHTS, Plan
from parlour_core.checking.reports import sanitised_line
from parlour_core.checking.running.runner import scratch_folder
from parlour_core.checking.teachers.exercise import TeachersExercise
from parlour_core.checking.teachers.folder.cases import EXPECTED_FILE, plain_text
from parlour_core.checking.teachers.folder.contents import GIVEN, SOLUTION
from parlour_core.checking.teachers.folder.reading import read_cases, read_exercise
from parlour_core.checking.teachers.folder.saving import write_folder
from parlour_core.checking.teachers.model import build_model
from parlour_core.checking.teachers.rehearsal import Runs, refuse_unusable_cases, run_model_on_cases
from parlour_core.checking.teachers.rewording import RewordedExercise
from parlour_core.checking.teachers.settings import CheckSettings
from parlour_core.errors import InputError, Progress, located
from parlour_core.files import read_bytes
from parlour_core.text import listed, quoted

Exercises = Mapping[str, type[AnyExercise]]


@contextmanager
def open_plan(
    settings: CheckSettings, exercises: Exercises, progress: Progress = lambda *_: None
) -> Iterator[Plan[Any]]:
    """The plan, once its model and cases have been checked. Check programs inside the `with`, which keeps its files."""
    for path in settings.course_files:
        if not (path_exists(path) and path.is_file()):
            raise InputError("There is no such file of the course", file=path)
    with ExitStack() as kept:
        if isinstance(settings.exercise, Path):
            yield _plan_for_teachers_exercise(
                settings, settings.exercise, kept.enter_context(scratch_folder()), progress
            )
        elif settings.exercise in exercises:
            yield _plan_for_built_in_exercise(
                settings, exercises[settings.exercise](**settings.options), kept, progress
            )
        else:
            raise InputError(f"Parlour has no exercise {quoted(settings.exercise)}; it has {listed([*exercises])}")


def _plan_for_built_in_exercise(
    settings: CheckSettings, game: AnyExercise, kept: ExitStack, progress: Progress
) -> Plan[Any]:
    own = [case for path in settings.own_cases for case in game.read_cases(path)]
    plan = Plan(game, settings.count, settings.timeout, settings.course_files, own, {**WEIGHTS, **settings.weights})
    if settings.solution:
        if not game.has_one_right_output:
            raise InputError(f"No model can stand in for {game.name}, where two right programs print different things")
        with located(file=settings.solution):
            model = kept.enter_context(build_model(settings.solution, plan, progress))
            plan = replace(plan, exercise=RewordedExercise(game, model, plan.cases))
    for path in settings.own_cases:
        _refuse_wrong_expected_files(path, plan.exercise)
    return plan


def _refuse_wrong_expected_files(path: Path, exercise: AnyExercise) -> None:
    """Refuse an expected.txt that is not the right output.

    A marker who put an expected.txt beside a case believes that students are held to it.
    """
    for file in sorted(path.rglob(EXPECTED_FILE)):
        with located(file=file):
            lines = plain_text(read_bytes(file)).rstrip().split("\n")
            cases = exercise.read_cases(file.parent)
            if len(cases) > 1:
                raise InputError(f"It is not plain which {exercise.case_nouns[0]} this is for; give each a folder")
            right = exercise.expected(cases[0])
            if [*map(str.rstrip, lines)] == [*map(str.rstrip, right.rstrip().split("\n"))]:
                continue
            if faults := exercise.judge(cases[0], Printed("".join(f"{line}\n" for line in lines))).faults:
                advice = "Mend or remove it, or give a model solution that prints it"
                raise InputError(
                    f"This is not the output under {exercise.standard}. {sanitised_line(str(faults[0]))}. {advice}"
                )


def _plan_for_teachers_exercise(settings: CheckSettings, place: Path, scratch: Path, progress: Progress) -> Plan[Any]:
    contents = read_exercise(place)
    description, own = contents.description, [case for path in settings.own_cases for case in read_cases(path)]
    cases = [*contents.cases, *own] if settings.count else own
    replaced = {path.name for path in settings.course_files}
    given = write_folder(scratch / GIVEN, {name: data for name, data in contents.given.items() if name not in replaced})
    plan = Plan(
        TeachersExercise(description, cases),
        len(cases) or settings.count,
        settings.timeout,
        course_files=(*given, *settings.course_files),
        weights={**WEIGHTS, **description.weights, **settings.weights},
    )
    runs: Runs = {}
    with located(file=settings.solution or place):
        if cases and (settings.solution or write_folder(scratch / SOLUTION, contents.solution)):
            with build_model(settings.solution or scratch / SOLUTION, plan, progress) as model:
                runs = run_model_on_cases(model, cases)
        refuse_unusable_cases(cases, runs, description.tolerance)
    return replace(plan, exercise=TeachersExercise(description, cases, runs))
