"""The tools that one check, or the marking of a whole class, shares."""

import shutil
from threading import Lock
from typing import Self

from parlour_core.checking.box import library
from parlour_core.checking.box.compiler import Compiler
from parlour_core.checking.box.engine.pool import EnginePool
from parlour_core.checking.running.runner import Runner


class Toolchain:
    """The compiler and the engines that checks share. Use it in a with block, which ends the engine's processes."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.valgrind = shutil.which("valgrind")
        self.engines = EnginePool(runner)
        self._compiler: Compiler | None = None
        self._preparing = Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.engines.close()

    def prepare(self) -> Compiler:
        """Get ready for source, building the library if this is its first use. Raises CheckerMissing."""
        with self._preparing:
            if self._compiler is None:
                self._compiler = Compiler(library.prepare(lambda *_: self.runner.heartbeat()), self.runner)
            return self._compiler
