"""All that a teacher's exercise holds, as one value, and the files that it is made of."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from parlour_core.checking.teachers.folder import DESCRIPTION_FILE
from parlour_core.checking.teachers.folder.cases import Files, WrittenCase, case_files, read_case, sort_cases
from parlour_core.checking.teachers.folder.description import Description, description_from_toml, description_to_toml
from parlour_core.errors import InputError, located
from parlour_core.files import decode
from parlour_core.text import quoted

SOLUTION, GIVEN, CASES = "solution", "given", "cases"
MOST_CASES = 1000


@dataclass(frozen=True, kw_only=True)
class Contents:
    """All that a teacher's exercise holds: its description, model, course files and cases."""

    description: Description = field(default_factory=Description)
    solution: Files = field(default_factory=dict)
    """The model's source."""
    given: Files = field(default_factory=dict)
    """The course's files, which are added to each submission."""
    cases: tuple[WrittenCase, ...] = ()

    def __post_init__(self) -> None:
        if len(self.cases) > MOST_CASES:
            raise InputError(f"An exercise may have at most {MOST_CASES:,} cases; this one has {len(self.cases):,}")
        uses = Counter(case.name.casefold() for case in self.cases)
        if twice := [case.name for case in self.cases if uses[case.name.casefold()] > 1]:
            raise InputError(f"Two cases are called {quoted(twice[0])}; give each a name of its own")

    def with_case(self, case: WrittenCase, *, in_place_of: WrittenCase | None = None) -> "Contents":
        return replace(self, cases=sort_cases([*(each for each in self.cases if each != in_place_of), case]))

    def without_case(self, case: WrittenCase) -> "Contents":
        return replace(self, cases=tuple(each for each in self.cases if each != case))

    def unused_case_name(self, wanted: str = "") -> str:
        """A name that no case has: the one wanted, or else that with a number."""
        taken = {case.name.casefold() for case in self.cases}
        name, number = wanted, 1 if wanted else len(self.cases)
        while not name or name.casefold() in taken:
            number += 1
            name = f"{wanted or 'case'} {number}"
        return name


def contents_from_files(files: Files, place: Path) -> Contents:
    """Read an exercise from its files, as `exercise_paths` names them. `place` is only named in errors."""
    description = Description()
    if DESCRIPTION_FILE in files:
        with located(file=place / DESCRIPTION_FILE):
            description = description_from_toml(decode(files[DESCRIPTION_FILE]))
    given = files_inside(GIVEN, files)
    if nested := [name for name in given if "/" in name]:
        raise InputError(f"Put this file straight into {GIVEN}, not into a folder", file=place / GIVEN / nested[0])
    cases = cases_from_files(files_inside(CASES, files), place / CASES)
    with located(file=place):
        return Contents(description=description, solution=files_inside(SOLUTION, files), given=given, cases=cases)


def cases_from_files(files: Files, place: Path) -> tuple[WrittenCase, ...]:
    """Read the cases from the files of a folder that has a folder for each case."""
    by_case: dict[str, dict[str, bytes]] = defaultdict(dict)
    for path, data in files.items():
        case, _, name = path.partition("/")
        if name:
            by_case[case][name] = data
        elif not case.lower().startswith("readme"):
            advice = f"put what is typed into {Path(case).stem}/stdin.txt"
            raise InputError(f"Each case needs a folder of its own; {advice}", file=place / case)
    return sort_cases(read_case(name, own, place / name) for name, own in by_case.items())


def files_of(contents: Contents) -> dict[str, bytes]:
    files = {DESCRIPTION_FILE: description_to_toml(contents.description).encode()}
    folders = {SOLUTION: contents.solution, GIVEN: contents.given}
    folders |= {f"{CASES}/{case.name}": case_files(case) for case in contents.cases}
    return files | {f"{folder}/{name}": data for folder, own in folders.items() for name, data in own.items()}


def files_inside(folder: str, files: Files) -> dict[str, bytes]:
    return {name.removeprefix(f"{folder}/"): data for name, data in files.items() if name.startswith(f"{folder}/")}
