"""Trying a program on cases, and shrinking those that it fails."""

import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from parlour_core.checking.exercise import Case, Exercise, Judgement, Printed
from parlour_core.checking.faults import EVERYTHING, Cause, Fault
from parlour_core.checking.running.program import Program

MOST_TIME_OUTS = 10

_SILENCE = Fault(Cause.SILENCE, "the program printed nothing", EVERYTHING)
_ERRATIC = "two runs of the same case printed different things; is a variable never set, or is the clock used?"
_CLOCK_LAG = 0.02


@dataclass(frozen=True)
class Outcome(Generic[Case]):
    case: Case
    faults: Sequence[Fault]
    printed: Printed
    errors: str = ""
    figures: Any = None
    second_output: str | None = None
    """What a second run printed, if that differs."""
    was_sanitized: bool = False
    ended: float = 0

    def fault(self, key: Hashable) -> Fault | None:
        return next((fault for fault in self.faults if fault.key == key), None)

    @property
    def timed_out(self) -> bool:
        return any(fault.cause is Cause.TIME_OUT for fault in self.faults)

    @property
    def should_repeat(self) -> bool:
        """What is printed before a crash or after a bad access is chance, and is no second fault."""
        return not any(fault.is_fatal or fault.cause is Cause.BAD_ACCESS for fault in self.faults)


class Trials(Generic[Case]):
    """`run` may be called from any thread. The rest is for one thread, so that the count of time-outs is repeatable."""

    def __init__(self, exercise: Exercise[Case], program: Program) -> None:
        self._exercise, self._program = exercise, program
        self._time_outs = 0

    @property
    def gave_up(self) -> bool:
        return self._time_outs >= MOST_TIME_OUTS

    def run(self, case: Case, *, alone: bool = False) -> Outcome[Case]:
        seen = self._program.observe(self._exercise.input(case), alone=alone)
        faults, figures = list(seen.faults), None
        if not any(fault.is_fatal for fault in faults):
            is_silent = not seen.printed.text.strip()
            judged, figures, _ = Judgement([_SILENCE]) if is_silent else self._exercise.judge(case, seen.printed)
            if any(fault.is_fatal for fault in judged) and any(fault.cause is Cause.STATUS for fault in faults):
                # A program that gives up has one fault, not a second for what it then left unprinted.
                faults = [each.made_fatal() if each.cause is Cause.STATUS else each for each in faults]
            else:
                faults += judged
        return Outcome(
            case, faults, seen.printed, seen.errors, figures, was_sanitized=seen.was_sanitized, ended=time.time()
        )

    def confirm(self, outcome: Outcome[Case]) -> Outcome[Case]:
        """Until one time-out has stood with nothing else running, the machine may just be busy."""
        if outcome.timed_out and self._time_outs == 0:
            outcome = self.run(outcome.case, alone=True)
        if outcome.timed_out:
            self._time_outs += 1
        return outcome

    def attempt(self, case: Case) -> Outcome[Case]:
        return self.confirm(self.run(case))

    def repeat(self, outcome: Outcome[Case]) -> Outcome[Case]:
        """Run a case again, in another second of the clock, which is all that srand(time(0)) sees."""
        time.sleep(min(1 + _CLOCK_LAG, max(0, int(outcome.ended) + 1 + _CLOCK_LAG - time.time())))
        return self._compared(outcome)

    def attempt_twice(self, case: Case) -> Outcome[Case]:
        return self._compared(self.attempt(case))

    def _compared(self, outcome: Outcome[Case]) -> Outcome[Case]:
        again = self.attempt(outcome.case)
        if again.printed.text == outcome.printed.text or again.timed_out:
            return outcome
        faults = [*outcome.faults, Fault(Cause.ERRATIC, _ERRATIC)]
        return replace(outcome, faults=faults, second_output=again.printed.text)

    def shrink(
        self, outcome: Outcome[Case], key: Hashable, attempt: Callable[[Case], Outcome[Case]], most_runs: int
    ) -> tuple[Outcome[Case], bool]:
        """The smallest case found that has the same fault, and whether nothing smaller is left to try."""
        tried = {outcome.case}
        candidates = self._exercise.smaller(outcome.case)
        while (case := next(candidates, None)) is not None:
            if case in tried:
                continue
            if self.gave_up or len(tried) > most_runs:
                return outcome, False
            tried.add(case)
            if (smaller := attempt(case)).fault(key):
                outcome, candidates = smaller, self._exercise.smaller(case)
        return outcome, True
