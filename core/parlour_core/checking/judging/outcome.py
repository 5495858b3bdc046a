"""What one run shows. Each fault is told once, and costs only the groups that it spoils."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Generic

from parlour_core.checking.exercise import Case, Exercise, Judgement, Printed
from parlour_core.checking.faults import LAYOUT, MEMORY, RESULTS, Cause, Fault, Group
from parlour_core.checking.running.program import Observation
from parlour_core.text import quoted

_SILENCE = Fault(Cause.SILENCE, "the program printed nothing")
_NOTHING_TO_READ = (Cause.SILENCE, Cause.UNREADABLE)
_HARMLESS_TO_THE_RUN = (Cause.LEAK, Cause.UNDEFINED)


@dataclass(frozen=True)
class CaseOutcome(Generic[Case]):
    """One run of one case, once it has been judged."""

    case: Case
    faults: Sequence[Fault]
    printed: Printed
    errors: str = ""
    figures: Any = None
    got_somewhere: bool = True
    stopped_by: Cause | None = None
    """What cut the run short, such as a crash or a time-out."""
    memory_checked: bool = False
    missing_files: Sequence[str] = ()
    second_output: str | None = None
    """What a second run printed, if that differs."""
    ended: float = 0

    def fault(self, key: Hashable) -> Fault | None:
        return next((fault for fault in self.faults if fault.key == key), None)

    @property
    def timed_out(self) -> bool:
        return self.stopped_by is Cause.TIME_OUT

    @property
    def should_repeat(self) -> bool:
        """Whether to run the case again and compare the outputs.

        What is printed before a crash or after a bad access is chance, and is no second fault.
        """
        return not self.stopped_by and all(fault.cause is not Cause.BAD_ACCESS for fault in self.faults)


def share_of_results_lost(faults: Iterable[Fault]) -> Fraction:
    """The share of a case's results that its faults take. Two of one cause cost no more than one."""
    costs: dict[str, Fraction] = {}
    for fault in faults:
        if Group.RESULTS in fault.groups:
            costs[fault.cause] = max(fault.cost, costs.get(fault.cause, Fraction()))
    return min(Fraction(1), sum(costs.values(), Fraction()))


def outcome_of(exercise: Exercise[Case], case: Case, seen: Observation, renamed: Collection[str]) -> CaseOutcome[Case]:
    """Judge one run of a case. `renamed` are the usual names of the files that the run was given under other names."""
    is_silent = not seen.printed.text.strip() and bool(exercise.expected(case).strip())
    judged = Judgement([_SILENCE], got_somewhere=False) if is_silent else exercise.judge(case, seen.printed)
    mistakes = [fault for fault in judged.faults if Group.RESULTS in fault.groups]
    memory = [replace(fault, groups=MEMORY) for fault in seen.memory_faults]
    stopped_by, ending = _stop_cause_and_ending_fault(seen, exercise.expected_status(case))
    missing = [name for name in seen.missing_files if name in renamed or not judged.got_somewhere]

    if mistakes and missing:
        faults = [_missing_file_fault(missing[0], is_renamed=missing[0] in renamed)]
        judged = judged._replace(got_somewhere=False)
    elif ending is None:
        faults = [*memory, *judged.faults]
    else:
        memory = [fault for fault in memory if fault.key != ending.key]
        is_unreadable = any(fault.cause in _NOTHING_TO_READ for fault in mistakes)
        is_cut_off = stopped_by is not None and _is_truncated_output(seen.printed.text, exercise.expected(case))
        if is_unreadable or is_cut_off or stopped_by is Cause.FLOOD:
            # What a program leaves unprinted when it crashes or gives up is no second fault.
            faults = [_with_results_lost(ending, mistakes), *memory]
        else:
            faults = [ending, *memory, *judged.faults]
    return CaseOutcome(
        case,
        faults,
        seen.printed,
        seen.errors,
        judged.figures,
        judged.got_somewhere,
        stopped_by,
        seen.memory_checked,
        seen.missing_files,
    )


def _stop_cause_and_ending_fault(seen: Observation, right_status: int) -> tuple[Cause | None, Fault | None]:
    """What cut the run short, if anything did, and the fault in its ending.

    A wrong ending is one of layout, unless a fault of memory led to it, as a null pointer does. Then it costs memory.
    """
    ending = seen.ending
    if ending is None and (fatal := next((fault for fault in seen.memory_faults if fault.is_fatal), None)):
        return Cause.CRASH, replace(fatal, groups=MEMORY)
    if ending is None or ending.cause is Cause.STATUS:
        status = ending.identity if ending else 0
        detail = f"the program exited with status {status}, not {right_status}"
        cause = Cause.OTHER_STATUS if right_status else Cause.STATUS
        return None, None if status == right_status else Fault(cause, detail, LAYOUT, identity=status)
    stopped_by = Cause(ending.cause)
    if culprit := next((fault for fault in seen.memory_faults if fault.cause not in _HARMLESS_TO_THE_RUN), None):
        then = "crashes" if stopped_by is Cause.CRASH else "does not end by itself"
        return stopped_by, replace(culprit, detail=f"{culprit.detail.rstrip('.')}; the program {then}", groups=MEMORY)
    return stopped_by, ending if ending.groups == MEMORY else replace(ending, groups=LAYOUT)


def _with_results_lost(ending: Fault, mistakes: Sequence[Fault]) -> Fault:
    if not mistakes:
        return ending
    return replace(ending, groups=ending.groups | RESULTS, cost=share_of_results_lost(mistakes), turn=mistakes[0].turn)


def _is_truncated_output(printed: str, expected: str) -> bool:
    """Whether some output is the start of the right output, and not the whole of it."""
    start, whole = ("".join(text.casefold().split()) for text in (printed, expected))
    return start != whole and whole.startswith(start)


def _missing_file_fault(name: str, *, is_renamed: bool) -> Fault:
    why = "; the files' names differ from case to case, so take them from argv" if is_renamed else ""
    return Fault(Cause.MISSING_FILE, f"the program tried to open {quoted(name)}, which is not there{why}")
