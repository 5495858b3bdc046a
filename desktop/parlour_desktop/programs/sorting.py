"""What some dropped or opened files are. Nothing is built or run."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from parlour_core.checking.classes.download import holds_many_students, open_first_submissions
from parlour_core.checking.kinds import is_archive, is_submission_path
from parlour_core.checking.recognising import recognise_exercise
from parlour_core.checking.submission import Submission, submission_for_each
from parlour_core.exercises import EXERCISES


class DroppedWork(NamedTuple):
    """One student's work, or a class's."""

    paths: list[Path]
    is_class: bool
    game: str | None
    """The exercise of Parlour's that its source is plainly for."""


def classify_dropped_work(paths: Sequence[Path]) -> DroppedWork:
    """Tell whether some paths are one program or a class, and for which game.

    What came along with the work, such as its README, is left out.
    """
    paths = [path for path in paths if is_submission_path(path)] or list(paths)
    words, exercises = list(map(str, paths)), EXERCISES.values()
    whole = [path for path in paths if path.is_dir() or is_archive(path)]
    if len(paths) == len(whole) == 1 and holds_many_students(paths[0]):
        with open_first_submissions(paths[0]) as submissions:
            return DroppedWork(paths, True, recognise_exercise(submissions, exercises))
    if len(paths) > 1 and (len(whole) == len(paths) or Submission.of(words).command):
        return DroppedWork(paths, True, recognise_exercise(submission_for_each(words), exercises))
    return DroppedWork(paths, False, recognise_exercise([Submission.of(words)], exercises))
