"""What some dropped or opened files are. Nothing is built or run."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from parlour_core.checking.classes.download import is_class, opened_sample
from parlour_core.checking.kinds import is_archive, is_for_checking
from parlour_core.checking.recognising import exercise_of
from parlour_core.checking.submission import Submission, each_of
from parlour_core.exercises import EXERCISES


class Work(NamedTuple):
    """One student's work, or a class's."""

    paths: list[Path]
    is_class: bool
    game: str | None
    """The exercise of Parlour's that its source is plainly for."""


def work_in(paths: Sequence[Path]) -> Work:
    """What came along with the work, such as its README, is left out."""
    paths = [path for path in paths if is_for_checking(path)] or list(paths)
    words, exercises = list(map(str, paths)), EXERCISES.values()
    whole = [path for path in paths if path.is_dir() or is_archive(path)]
    if len(paths) == len(whole) == 1 and is_class(paths[0]):
        with opened_sample(paths[0]) as submissions:
            return Work(paths, True, exercise_of(submissions, exercises))
    if len(paths) > 1 and (len(whole) == len(paths) or Submission.of(words).command):
        return Work(paths, True, exercise_of(each_of(words), exercises))
    return Work(paths, False, exercise_of([Submission.of(words)], exercises))
