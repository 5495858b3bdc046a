"""A program that Parlour built, run on one case in the box."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from parlour_core.checking.box.advice import ShallowCopy
from parlour_core.checking.box.compiler import BUILD_SECONDS
from parlour_core.checking.box.engine.exchange import HEAP_END, MOST_FILES
from parlour_core.checking.box.engine.messages import Examination, Examine, Translate
from parlour_core.checking.box.engine.pool import EngineDown, EnginePool
from parlour_core.checking.box.lines import Lines
from parlour_core.checking.box.naming import FaultNamer
from parlour_core.checking.exercise import AnyExercise, Input, Printed, RandUse
from parlour_core.checking.faults import EVERYTHING, BadSubmission, Cause, Fault, SourcePlace
from parlour_core.checking.memory.stacks import Wording
from parlour_core.checking.running.program import Observation, as_bytes
from parlour_core.checking.running.run import Limits
from parlour_core.checking.running.runner import Runner
from parlour_core.errors import InputError
from parlour_core.files import MIB

INSTRUCTIONS_A_SECOND = 10_000_000_000
"""What a second of the time-out stands for."""
HURRIED_SHARE = 100

_CLOCK = 1_700_000_000
_MOST_CASE_FILES = MOST_FILES // 2
_MOST_CASE_BYTES = 16 * MIB
_PATIENCE = 200
"""An engine is given up after so many times the time-out, which is more than all of a case's runs on a slow machine."""
_ENGINE_DOWN = Fault(Cause.CRASH, "the program brought down the engine that was running it", EVERYTHING)


class BoxedProgram:
    """Raises BadSubmission if the engine refuses the program."""

    is_repeatable = True

    def __init__(
        self,
        path: Path,
        own_name: Callable[[str], str | None],
        copies: Sequence[ShallowCopy],
        exercise: AnyExercise,
        limits: Limits,
        engines: EnginePool,
    ) -> None:
        self.limits = replace(limits, memory=HEAP_END)
        self.runner: Runner = engines.runner
        self._path, self._own_name, self._copies = path, own_name, copies
        self._exercise, self._engines = exercise, engines
        self._machine_code = str(path.with_suffix(".machine"))
        try:
            refusal = engines.ask(Translate(str(path), self._machine_code), 10 * BUILD_SECONDS)
        except EngineDown:
            refusal = "it brought the engine down"
        if refusal:
            raise BadSubmission(f"it compiles, but cannot be run: {refusal}")

    def observe(self, given: Input, *, alone: bool = False, hurried: bool = False) -> Observation:
        """`hurried` allows a hundredth of the instructions. No run needs to be `alone`, since none is timed."""
        instructions = round(self.limits.seconds * INSTRUCTIONS_A_SECOND) // (HURRIED_SHARE if hurried else 1)
        try:
            seen: Examination = self._engines.ask(
                self._message(given, instructions), BUILD_SECONDS + _PATIENCE * self.limits.seconds
            )
        except EngineDown:
            return Observation(Printed(""), "", _ENGINE_DOWN)
        namer = FaultNamer(self._place_of, Wording(self._exercise.allocation), self.limits, self._copies)
        rand = RandUse(seen.seeds, seen.draws, seen.drew_before_seeding)
        return Observation(
            Printed(seen.output.decode(errors="replace"), rand=rand),
            seen.errors.decode(errors="replace"),
            namer.ending(seen),
            namer.memory_faults(seen),
            memory_checked=True,
            status=seen.status % 256,
            missing_files=seen.missing_files,
        )

    def _message(self, given: Input, instructions: int) -> Examine:
        files, typed = {name: as_bytes(contents) for name, contents in given.files.items()}, as_bytes(given.typed)
        if len(files) > _MOST_CASE_FILES or sum(map(len, [typed, *files.values()])) > _MOST_CASE_BYTES:
            raise InputError(f"A case may have at most {_MOST_CASE_FILES} files, and {_MOST_CASE_BYTES // MIB} MiB")
        return Examine(
            machine_code=self._machine_code,
            arguments=["./program", *given.arguments],
            environment=[f"{name}={value}" for name, value in given.environment.items()],
            typed=typed,
            files=files,
            clock=_CLOCK + given.clock,
            seed=given.seed,
            draws=given.draws,
            frees_everything=self._exercise.frees_everything,
            instructions=instructions,
            output_limit=self.limits.output,
            written_limit=self.limits.files,
        )

    def _place_of(self, offset: int) -> SourcePlace | None:
        return self._lines.place(offset)

    @cached_property
    def _lines(self) -> Lines:
        """Read only once there is a fault to place."""
        return Lines(self._path.read_bytes(), self._own_name)
