"""The settings of a check, kept between starts for each exercise. A damaged one counts as its default."""

import hashlib
from pathlib import Path

from parlour_core.checking.faults import Group
from parlour_core.checking.kinds import path_exists
from parlour_core.checking.plan import DEFAULT_CASES, DEFAULT_TIMEOUT, HEAVIEST, LONGEST_TIMEOUT, MOST_CASES
from parlour_core.checking.teachers.settings import CheckSettings
from parlour_core.exercises import EXERCISES
from parlour_desktop.documents.preferences import Preferences
from parlour_resources import sample_folder

SAMPLE = sample_folder("exercise")

_LAST, _RECENT = "checking/exercise", "checking/exercises"
_MOST_RECENT = 6
_UNSET = -1


def preference_key(exercise: str | Path, setting: str) -> str:
    name = hashlib.sha256(bytes(exercise)).hexdigest()[:12] if isinstance(exercise, Path) else exercise
    return f"checking/{name}/{setting}"


def recent_exercises(preferences: Preferences) -> list[Path]:
    """The teachers' exercises that were used lately and are still there, newest first."""
    return [path for path in _stored_paths(preferences, _RECENT) if path_exists(path)]


def last_exercise(preferences: Preferences) -> str | Path:
    last = preferences.get(_LAST, "")
    if last in EXERCISES:
        return last
    return Path(last) if last and path_exists(last) else next(iter(EXERCISES))


def remembered_settings(preferences: Preferences, exercise: str | Path) -> CheckSettings:
    def number(setting: str, default: int, lowest: int, highest: int) -> int:
        value = preferences.get(preference_key(exercise, setting), default)
        return value if lowest <= value <= highest else default

    options: dict[str, int | str] = {}
    for option in EXERCISES[exercise].options if isinstance(exercise, str) else ():
        if isinstance(option.default, int):
            options[option.name] = number(option.name, option.default, option.lowest, option.highest)
        elif (choice := preferences.get(preference_key(exercise, option.name), "")) in option.choices:
            options[option.name] = choice
    timeout = preferences.get(preference_key(exercise, "timeout"), DEFAULT_TIMEOUT)
    weights = {group: number(group, _UNSET, 0, HEAVIEST) for group in Group}
    return CheckSettings(
        exercise=exercise,
        options=options,
        solution=next(iter(_stored_paths(preferences, preference_key(exercise, "solution"))), None),
        count=number("cases", DEFAULT_CASES, 0, MOST_CASES),
        timeout=timeout if 0 < timeout <= LONGEST_TIMEOUT else DEFAULT_TIMEOUT,
        course_files=_stored_paths(preferences, preference_key(exercise, "course_files")),
        own_cases=_stored_paths(preferences, preference_key(exercise, "own_cases")),
        weights={group: weight for group, weight in weights.items() if weight != _UNSET},
    )


def remember_settings(preferences: Preferences, settings: CheckSettings) -> None:
    values: dict[str, object] = {
        **settings.options,
        **{str(group): settings.weights.get(group, _UNSET) for group in Group},
        "cases": settings.count,
        "timeout": settings.timeout,
        "solution": [str(settings.solution)] if settings.solution else [],
        "course_files": [*map(str, settings.course_files)],
        "own_cases": [*map(str, settings.own_cases)],
    }
    for setting, value in values.items():
        preferences.set(preference_key(settings.exercise, setting), value)
    if settings.exercise != SAMPLE:
        preferences.set(_LAST, str(settings.exercise))
        if isinstance(settings.exercise, Path):
            add_recent_exercise(preferences, settings.exercise)


def add_recent_exercise(preferences: Preferences, place: Path) -> None:
    recent = dict.fromkeys([place, *recent_exercises(preferences)])
    preferences.set(_RECENT, [*map(str, recent)][:_MOST_RECENT])


def _stored_paths(preferences: Preferences, key: str) -> tuple[Path, ...]:
    names: list[object] = preferences.get(key, [])
    return tuple(Path(name) for name in names if isinstance(name, str))
