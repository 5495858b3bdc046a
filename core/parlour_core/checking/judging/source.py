"""What a program's source shows without a run: its requirements, and the files that the course opens by name."""

from parlour_core.checking.building.build import Build
from parlour_core.checking.exercise import AnyExercise
from parlour_core.checking.requirements.code import ParsedSource
from parlour_core.checking.requirements.requirement import RequirementResult, evaluate_requirements


def check_requirements(build: Build, exercise: AnyExercise) -> list[RequirementResult]:
    """Check a build's source against the exercise's requirements.

    Only the files that make the program are read, so that a test or a spare copy neither earns nor costs.
    """
    if not exercise.requirements:
        return []
    root = build.sources.root
    texts = {name: (root / name).read_text("utf-8-sig", "replace") for name in build.used_files}
    files = [path.relative_to(root).as_posix() for path in sorted(root.rglob("*")) if path.is_file()]
    others = [name for name in files if name not in texts]
    return evaluate_requirements(exercise.requirements, ParsedSource(texts, build.course_files, others))


def course_file_that_mentions(build: Build | None, name: str) -> str | None:
    """The course's own file that has this file's name written in it, if one does."""
    if build is None:
        return None
    return next((each for each in build.course_files if f'{name}"' in build.sources.texts.get(each, "")), None)
