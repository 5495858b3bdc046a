"""The bowling exercise: PROGRAM match.txt prints the match, with any spacing."""

from collections.abc import Iterator
from pathlib import Path

from parlour_core.bowling.exercise.cases import TrialMatch, simpler_matches, trial_matches
from parlour_core.bowling.exercise.judge import compare, has_any_pins_down, judge, judge_by_model
from parlour_core.bowling.match import TEAM_LIMIT
from parlour_core.bowling.matchfile import read_match
from parlour_core.bowling.report import match_report
from parlour_core.checking.exercise import Exercise, Input, Judgement, Option, OutputComparison, Printed
from parlour_core.checking.requirements.common import require_class
from parlour_core.errors import InputError, check_range
from parlour_core.files import read_file
from parlour_core.formats.text import to_text
from parlour_core.text import counted

TEAM_SIZE = 4

_MATCH_FILE = "match.txt"


class BowlingExercise(Exercise[TrialMatch]):
    name = "bowling"
    case_nouns = ("match", "matches")
    case_columns = ("Rolls",)
    own_cases_help = "a match file, or a folder of them"
    options = (Option("team_size", TEAM_SIZE, lowest=1, highest=TEAM_LIMIT),)
    signs = ("bowl", "strike", "spare", r"frames?\b", r"\brolls?\b", "'X'", "'/'", '"Team:')
    makes_its_cases = True
    varies_file_names = True
    not_checked = ("how the columns line up",)
    needs_course_files = (
        "This source has no main function, so it needs the course's own header and test driver. "
        "Add them as the course's files under More… in the window, or each after --with on the command line"
    )
    requirements = (require_class("BowlingMatch", "printMatch"),)

    def __init__(self, team_size: int = TEAM_SIZE) -> None:
        check_range("The team size", team_size, 1, TEAM_LIMIT)
        self.team_size = team_size

    @property
    def standard(self) -> str:
        return f"ten-pin scoring for teams of {self.team_size}"

    def cases(self, count: int) -> list[TrialMatch]:
        return trial_matches(count, self.team_size)

    def read_cases(self, path: Path) -> list[TrialMatch]:
        files = sorted(path.rglob("*.txt")) if path.is_dir() else [path]
        files = [file for file in files if file.stem not in ("expected", "actual")]
        if not files:
            raise InputError(f"There is no match here; choose {self.own_cases_help}", file=path)
        return [read_file(file, self._read_case) for file in files]

    def input(self, case: TrialMatch) -> Input:
        return Input({_MATCH_FILE: case.text()}, arguments=[_MATCH_FILE])

    def expected(self, case: TrialMatch) -> str:
        return to_text(match_report(case.match))

    def judge(self, case: TrialMatch, printed: Printed) -> Judgement:
        return judge(case.match, printed.text)

    def judge_by_model(self, case: TrialMatch, printed: Printed, model: str) -> Judgement | None:
        return judge_by_model(case.match, printed.text, model)

    def case_weight(self, case: TrialMatch) -> int:
        return 1 if has_any_pins_down(case.match) else 0

    def compare(self, case: TrialMatch, printed: Printed) -> OutputComparison:
        return compare(case.match, printed.text)

    def describe(self, case: TrialMatch) -> tuple[str, ...]:
        return (case.summary(),)

    def smaller_cases(self, case: TrialMatch) -> Iterator[TrialMatch]:
        return simpler_matches(case)

    def _read_case(self, text: str) -> TrialMatch:
        match = read_match(text)
        if match.size != self.team_size:
            raise InputError(
                f"This match has {counted(match.size, 'bowler')} a team, but the team size is {self.team_size}"
            )
        if not match.finished:
            raise InputError(f"The exercise has only finished games, but that of {match.yet_to_finish[0].name} is not")
        return TrialMatch.of(match)
