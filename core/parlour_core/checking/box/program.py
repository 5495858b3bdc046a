"""A program that Parlour built, run on one case in the box."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from threading import Lock

from parlour_core.checking.box.advice import ShallowCopy
from parlour_core.checking.box.compiler import BUILD_SECONDS
from parlour_core.checking.box.engine.exchange import HEAP_END, MOST_FILES, Stop
from parlour_core.checking.box.engine.messages import Examination, Examine, Translate
from parlour_core.checking.box.engine.pool import EngineDown, EnginePool
from parlour_core.checking.box.lines import LineTable
from parlour_core.checking.box.naming import FaultNamer
from parlour_core.checking.exercise import AnyExercise, Input, Printed, RandUse
from parlour_core.checking.faults import EVERYTHING, BadSubmission, Cause, Fault, SourcePlace
from parlour_core.checking.memory.stacks import MemoryFaultWording
from parlour_core.checking.running.program import Observation, as_bytes
from parlour_core.checking.running.run import Limits
from parlour_core.errors import InputError
from parlour_core.files import MIB

INSTRUCTIONS_A_SECOND = 20_000_000_000
"""What a second of the time-out stands for. Without checks, it is enough for a second under g++'s sanitizer."""

_QUICK_SHARE = 20
_HURRIED_SHARE = 100
_CLOCK = 1_700_000_000
_MOST_CASE_FILES = MOST_FILES // 2
_MOST_CASE_BYTES = 16 * MIB
_PATIENCE = 1000
"""An engine is given up after so many times the time-out, which is more than all of a case's runs on a slow machine."""
_ENGINE_DOWN = Fault(Cause.CRASH, "the program brought down the engine that was running it", EVERYTHING)


@dataclass(frozen=True)
class BuiltProgram:
    """What the compiler made of a submission."""

    path: Path
    without_checks: Callable[[], Path | None]
    """Builds it again with no checks of its reads and writes."""
    own_name: Callable[[str], str | None]
    """The student's file that a path of the compiler's means."""
    is_in_loop: Callable[[SourcePlace], bool]
    copies: Sequence[ShallowCopy]


class BoxedProgram:
    """A program that runs in the box. Raises BadSubmission if the engine refuses the program."""

    is_repeatable = True

    def __init__(self, built: BuiltProgram, exercise: AnyExercise, limits: Limits, engines: EnginePool) -> None:
        self.runner = engines.runner
        self._built, self._exercise, self._engines = built, exercise, engines
        self._limits = replace(limits, memory=HEAP_END)
        self._checked = _Translation(built.path, built, engines)
        self._building = Lock()

    def observe(self, given: Input, *, alone: bool = False, hurried: bool = False) -> Observation:
        """Run the program on one input.

        `hurried` allows a hundredth of the instructions. No run needs to be `alone`, since none is timed.
        """
        instructions = round(self._limits.seconds * INSTRUCTIONS_A_SECOND)
        try:
            seen = self._examine_in_engine(
                self._checked, given, instructions // (_HURRIED_SHARE if hurried else _QUICK_SHARE)
            )
            if _ran_out_of_instructions(seen) and not hurried:
                return self._observe_long_run(given, instructions, seen)
            return self._observation_from_examination(self._checked, seen)
        except EngineDown:
            return Observation(Printed(""), "", _ENGINE_DOWN)

    def _observe_long_run(self, given: Input, instructions: int, checked: Examination) -> Observation:
        """Run again a case that ran out of instructions.

        Checks make a program up to thirty times slower, so only a build without them may be called too slow.
        """
        with self._building:
            unchecked = self._program_without_checks
        if unchecked is None:
            return self._observation_from_examination(
                self._checked, self._examine_in_engine(self._checked, given, instructions)
            )
        seen = self._examine_in_engine(unchecked, given, instructions)
        if not _ran_out_of_instructions(seen):
            checked = self._examine_in_engine(self._checked, given, instructions)
            if not _ran_out_of_instructions(checked):
                return self._observation_from_examination(self._checked, checked)
        whole, start = (
            self._observation_from_examination(unchecked, seen),
            self._observation_from_examination(self._checked, checked),
        )
        return replace(
            whole,
            memory_faults=start.memory_faults or whole.memory_faults,
            memory_checked=_ran_out_of_instructions(seen),
        )

    @cached_property
    def _program_without_checks(self) -> "_Translation | None":
        with suppress(BadSubmission):
            if path := self._built.without_checks():
                return _Translation(path, self._built, self._engines)
        return None

    def _examine_in_engine(self, program: "_Translation", given: Input, instructions: int) -> Examination:
        files, typed = {name: as_bytes(contents) for name, contents in given.files.items()}, as_bytes(given.typed)
        if len(files) > _MOST_CASE_FILES or sum(map(len, [typed, *files.values()])) > _MOST_CASE_BYTES:
            raise InputError(f"A case may have at most {_MOST_CASE_FILES} files, and {_MOST_CASE_BYTES // MIB} MiB")
        message = Examine(
            machine_code=program.machine_code,
            arguments=["./program", *given.arguments],
            environment=[f"{name}={value}" for name, value in given.environment.items()],
            typed=typed,
            files=files,
            clock=_CLOCK + given.clock,
            seed=given.seed,
            draws=given.draws,
            frees_everything=self._exercise.frees_everything,
            looks_for_unset_values=program is self._checked,
            instructions=instructions,
            output_limit=self._limits.output,
            written_limit=self._limits.files,
        )
        seen: Examination = self._engines.ask(message, BUILD_SECONDS + _PATIENCE * self._limits.seconds)
        return seen

    def _observation_from_examination(self, program: "_Translation", seen: Examination) -> Observation:
        wording, built = MemoryFaultWording(self._exercise.allocation), self._built
        namer = FaultNamer(program.place_of, built.is_in_loop, built.copies, wording, self._limits)
        return Observation(
            Printed(
                seen.output.decode(errors="replace"), rand=RandUse(seen.seeds, seen.draws, seen.drew_before_seeding)
            ),
            seen.errors.decode(errors="replace"),
            namer.ending_fault(seen),
            namer.memory_faults(seen),
            memory_checked=True,
            status=seen.status,
            missing_files=seen.missing_files,
        )


class _Translation:
    """A WebAssembly program in this machine's code. Raises BadSubmission."""

    def __init__(self, path: Path, built: BuiltProgram, engines: EnginePool) -> None:
        self.machine_code = str(path.with_suffix(".machine"))
        self._path, self._own_name = path, built.own_name
        try:
            refusal = engines.ask(Translate(str(path), self.machine_code), 10 * BUILD_SECONDS)
        except EngineDown:
            refusal = "it brought the engine down"
        if refusal:
            raise BadSubmission(f"it compiles, but cannot be run: {refusal}")

    def place_of(self, offset: int) -> SourcePlace | None:
        return self._line_table.place(offset)

    @cached_property
    def _line_table(self) -> LineTable:
        """The program's line table, which is read only once there is a fault to place."""
        return LineTable(self._path.read_bytes(), self._own_name)


def _ran_out_of_instructions(seen: Examination) -> bool:
    return seen.ending.stop is Stop.OUT_OF_INSTRUCTIONS
