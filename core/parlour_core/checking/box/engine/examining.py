"""Running a program on one case as often as it takes to say what it prints and what is wrong with its memory.

Runs are repeatable and take under a millisecond, so a question about one is answered by another:

1. The plain run finds fresh memory zero, and lives through bad accesses. It gives the output and the leaks.
2. If it lived through any, a strict run stops at the first.
3. Runs that find other bytes in fresh memory show whether an unset value matters: one would then go another way.
4. A run that stops at a numbered event shows where a block was allocated or deleted.
"""

import re
from bisect import bisect_left

from parlour_core.checking.box.engine.exchange import Stop
from parlour_core.checking.box.engine.machine import MOST_FRAMES, Machine, MachineRun, RunMode
from parlour_core.checking.box.engine.messages import Examination, Examine, Frames, Incident, Leaks, UnsetRead

_PLAIN = RunMode(is_plain=True)
_STRICT = RunMode()
_FILLS = (0xBE, 0x15)
"""As numbers one is negative and even, and the other positive and odd. Neither is a letter or a usable pointer."""
_LIMITS = (Stop.OUT_OF_INSTRUCTIONS, Stop.TOO_MUCH_MEMORY, Stop.TOO_MUCH_OUTPUT, Stop.TOO_MUCH_WRITTEN)
_SPARE_INSTRUCTIONS = 10_000_000
_STEPS_BACK = [round(200 * 1.5**step) for step in range(24)]
"""In instructions."""
_LIBRARY_FUNCTION = re.compile(r"[^(]*std::|operator (new|delete)|(?!\w*main)\w+$")
"""Those of C, and so the runtime's, are named without their parameters."""


def examine(machine: Machine, case: Examine) -> Examination:
    return _Examiner(machine, case).examine()


class _Examiner:
    def __init__(self, machine: Machine, case: Examine) -> None:
        self._machine, self._case = machine, case
        self._plain = machine.run(case, _PLAIN, case.instructions)
        self._instructions = 2 * self._plain.instructions + _SPARE_INSTRUCTIONS
        """For each later run. One that needs more has gone another way."""

    def examine(self) -> Examination:
        plain, report = self._plain, self._plain.report
        strict = self._rerun_case(_STRICT) if report.lived_through_fault else plain
        return Examination(
            output=plain.output,
            errors=plain.errors,
            status=report.status % 256,  # as on Linux
            ending=self._how_plain_run_ended(),
            missing_files=list(dict.fromkeys(report.missing_names.decode(errors="replace").splitlines())),
            seeds=tuple(report.seeds[: report.seed_count]),
            draws=report.draw_count,
            drew_before_seeding=bool(report.drew_before_seeding),
            bad_access=None if strict is plain else self._bad_access_incident(strict),
            unset_read=self._find_uninitialised_read(strict),
            missing_return=self._stack_at_event(report.missing_return, _PLAIN) if report.missing_return else None,
            leaks=Leaks(
                [self._stack_at_event(event, _PLAIN) for event in report.lost if event],
                [self._stack_at_event(event, _PLAIN) for event in report.reachable if event],
                report.lost_blocks,
                report.lost_bytes,
            ),
        )

    def _rerun_case(self, manner: RunMode) -> MachineRun:
        return self._machine.run(self._case, manner, self._instructions)

    def _stack_at_event(self, event: int, manner: RunMode) -> Frames:
        if not event:
            return ()
        result = self._rerun_case(manner._replace(watched_event=event))
        return self._stack_reaching_students_code(result, manner) if result.stop is Stop.WATCHED else ()

    def _stack_reaching_students_code(self, result: MachineRun, manner: RunMode) -> Frames:
        """The stack at which a run stopped.

        Deep inside the library, the engine's few frames may lack the student's. A little earlier they did not.
        """
        if not _is_stack_truncated(result.frames) or result.stop in _LIMITS:
            return result.frames
        for back in (back for back in _STEPS_BACK if back < result.instructions):
            earlier = self._machine.run(self._case, manner, result.instructions - back).frames
            if not _is_stack_truncated(earlier):
                return [*result.frames, *earlier]
        return result.frames

    def _how_plain_run_ended(self) -> Incident:
        plain = self._plain
        # An exception that leaves a destructor or a noexcept function makes the library abort.
        is_terminated = plain.stop is Stop.ABORTED and any("terminate" in frame.function for frame in plain.frames)
        if plain.stop is Stop.UNCAUGHT or (is_terminated and plain.report.last_throw):
            return Incident(Stop.UNCAUGHT, self._stack_at_event(plain.report.last_throw, _PLAIN), text=plain.text)
        return Incident(
            plain.stop, self._stack_reaching_students_code(plain, _PLAIN), bool(plain.report.is_write), plain.text
        )

    def _bad_access_incident(self, strict: MachineRun) -> Incident:
        report, text = strict.report, strict.text
        if strict.stop in (Stop.OUTSIDE_LOCAL, Stop.OUT_OF_SCOPE):
            text = _variable_nearest_to_offset(text, report.frame_offset)
        allocated, deleted = (
            self._stack_at_event(report.allocated, _STRICT),
            self._stack_at_event(report.deleted, _STRICT),
        )
        return Incident(
            strict.stop,
            self._stack_reaching_students_code(strict, _STRICT),
            bool(report.is_write),
            text,
            allocated,
            deleted,
        )

    def _find_uninitialised_read(self, strict: MachineRun) -> UnsetRead | None:
        if strict.stop in (*_LIMITS, Stop.STACK_OVERFLOW) or not self._case.looks_for_unset_values:
            return None
        for fill in _FILLS:
            filled = self._rerun_case(RunMode(fill))
            if _run_signature(filled) != _run_signature(strict):
                return self._first_unset_read_that_matters(fill, filled.report.unset_reads, strict)
            if not filled.report.unset_reads:
                break
        return None

    def _first_unset_read_that_matters(self, fill: int, reads: int, strict: MachineRun) -> UnsetRead:
        """The first read of an unset value that changes the run.

        Copying an unset value is harmless. The read that matters is the first after which zeros come too late.
        """

        def changes_the_run(read: int) -> bool:
            return _run_signature(self._rerun_case(RunMode(fill, last_unset_read=read))) != _run_signature(strict)

        if not reads:  # the library read it
            return UnsetRead((), ())
        read = 1 + bisect_left(range(1, reads), True, key=changes_the_run)
        found = self._rerun_case(RunMode(fill, last_unset_read=read, stops_at_last_unset_read=True))
        return UnsetRead(
            self._stack_reaching_students_code(found, RunMode(fill)),
            self._stack_at_event(found.report.allocated, RunMode(fill)),
        )


def _is_stack_truncated(frames: Frames) -> bool:
    return len(frames) == MOST_FRAMES and all(_LIBRARY_FUNCTION.match(frame.function) for frame in frames)


def _run_signature(result: MachineRun) -> tuple[object, ...]:
    """A value that is equal for two runs that went the same way."""
    return result.stop, result.report.status, result.branches, result.output


def _variable_nearest_to_offset(frame: str, offset: int) -> str:
    """The name of the local variable nearest to an offset.

    The compiler describes a frame as a count, and then each variable's offset, size, name's length and name:line.
    """
    words = frame.split()[1:]
    distances = {}
    for start, size, name in zip(words[0::4], words[1::4], words[3::4], strict=False):
        if start.isdecimal() and size.isdecimal():
            distances[name] = max(int(start) - offset, offset - int(start) - int(size), 0)
    name = min(distances, key=distances.__getitem__, default="").partition(":")[0].removesuffix(".addr")
    return name if name.isidentifier() else ""
