"""Which exercise some source was written for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from parlour_core.checking.building.sources import Sources
from parlour_core.checking.building.unpacking import copy_submission
from parlour_core.checking.exercise import AnyExercise
from parlour_core.checking.faults import BadSubmission
from parlour_core.checking.running.runner import scratch_folder
from parlour_core.checking.submission import Submission

_SAMPLE = 5
_CLEAR_LEAD = 2


def recognise_exercise(submissions: Sequence[Submission], exercises: Iterable[type[AnyExercise]]) -> str | None:
    """The name of the exercise that some work is for, if its source makes that plain. Nothing is built or run."""
    sample = [each for each in submissions if each.parts][:_SAMPLE]
    signs = {exercise.name: exercise.signs for exercise in exercises}
    votes = Counter[str]()
    for submission in sample:
        with scratch_folder() as scratch, suppress(BadSubmission):
            sources = Sources(copy_submission(submission, scratch / "source"))
            shown = Counter({name: sources.count_exercise_signs(signs[name]) for name in signs})
            (name, best), (_, second) = shown.most_common(2)
            if best >= second + _CLEAR_LEAD:
                votes[name] += 1
    return next(iter(votes)) if len(votes) == 1 else None
