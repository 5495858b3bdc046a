"""Trying a program on cases, and shrinking those that it fails."""

import time
import zlib
from collections.abc import Callable, Hashable
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Generic

from parlour_core.checking.exercise import Case, Exercise, Input
from parlour_core.checking.faults import Cause, Fault
from parlour_core.checking.judging.outcome import CaseOutcome, outcome_of
from parlour_core.checking.running.program import Program

MOST_TIME_OUTS = 10

_ERRATIC = "two runs of the same case printed different things; is a variable never set, or is the clock used?"
_CLOCK_LAG = 0.02


class Trials(Generic[Case]):
    """Runs a program on cases, and counts its time-outs.

    `run` may be called from any thread. The rest is for one thread, so that the count of time-outs is repeatable.

    Time-outs are slow, so only a few get their full time. After those a program whose work is counted in instructions
    is hurried, and one that is timed by the clock is given up.
    """

    def __init__(self, exercise: Exercise[Case], program: Program, *, renames: bool = False) -> None:
        self._exercise, self._program, self._renames = exercise, program, renames
        self._time_outs = 0
        # The games' cases are so small that a hurried run is ample for any program that ends at all.
        self.full_time_outs = 1 if exercise.makes_its_cases and program.is_repeatable else MOST_TIME_OUTS

    @property
    def uses_short_time_limit(self) -> bool:
        return self._time_outs >= self.full_time_outs and self._program.is_repeatable

    @property
    def gave_up(self) -> bool:
        return self._time_outs >= MOST_TIME_OUTS and not self._program.is_repeatable

    def run(self, case: Case, *, alone: bool = False, hurried: bool = False, clock: int = 0) -> CaseOutcome[Case]:
        usual = replace(self._exercise.input(case), clock=clock)
        given = _with_varied_file_names(usual) if self._renames else usual
        seen = self._program.observe(given, alone=alone, hurried=hurried)
        return replace(outcome_of(self._exercise, case, seen, usual.files.keys() - given.files), ended=time.time())

    def confirm_and_count_time_out(self, outcome: CaseOutcome[Case]) -> CaseOutcome[Case]:
        """Count a time-out, running the first one again alone.

        Until one time-out has stood with nothing else running, the machine may just be busy.
        """
        if outcome.timed_out and self._time_outs == 0 and not self._program.is_repeatable:
            outcome = self.run(outcome.case, alone=True)
        if outcome.timed_out:
            self._time_outs += 1
        return outcome

    def attempt(self, case: Case, clock: int = 0) -> CaseOutcome[Case]:
        return self.confirm_and_count_time_out(self.run(case, hurried=self.uses_short_time_limit, clock=clock))

    def repeat(self, outcome: CaseOutcome[Case]) -> CaseOutcome[Case]:
        """Run a case again, in another second of the clock, which is all that srand(time(0)) sees."""
        if not self._program.is_repeatable:
            time.sleep(min(1 + _CLOCK_LAG, max(0, int(outcome.ended) + 1 + _CLOCK_LAG - time.time())))
        return self._rerun_and_compare(outcome)

    def run_twice_and_compare(self, case: Case) -> CaseOutcome[Case]:
        return self._rerun_and_compare(self.attempt(case))

    def _rerun_and_compare(self, outcome: CaseOutcome[Case]) -> CaseOutcome[Case]:
        again = self.attempt(outcome.case, clock=1)
        if again.printed.text == outcome.printed.text or again.timed_out:
            return outcome
        faults = [*outcome.faults, Fault(Cause.ERRATIC, _ERRATIC)]
        return replace(outcome, faults=faults, second_output=again.printed.text)

    def shrink(
        self, outcome: CaseOutcome[Case], key: Hashable, attempt: Callable[[Case], CaseOutcome[Case]], most_runs: int
    ) -> tuple[CaseOutcome[Case], bool]:
        """The smallest case found that has the same fault, and whether nothing smaller is left to try."""
        tried = {outcome.case}
        candidates = self._exercise.smaller_cases(outcome.case)
        while (case := next(candidates, None)) is not None:
            if case in tried:
                continue
            if self.gave_up or len(tried) > most_runs:
                return outcome, False
            tried.add(case)
            if (smaller := attempt(case)).fault(key):
                outcome, candidates = smaller, self._exercise.smaller_cases(case)
        return outcome, True


def _with_varied_file_names(given: Input) -> Input:
    """The input with its files renamed.

    The files that the arguments name get a number that follows from their contents, as in alice417.txt.
    """
    number = zlib.crc32(repr(sorted(given.files.items())).encode()) % 900 + 100
    paths = {name: PurePosixPath(name) for name in given.arguments if name in given.files}
    names = {name: str(path.with_stem(f"{path.stem}{number}")) for name, path in paths.items()}
    files = {names.get(name, name): content for name, content in given.files.items()}
    return replace(given, files=files, arguments=[names.get(word, word) for word in given.arguments])
