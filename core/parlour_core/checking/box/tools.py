"""Running zig, which holds the compiler, the linker and the archiver."""

import os
import sys
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path

from parlour_core.checking.running.run import Limits, Run
from parlour_core.checking.running.runner import Runner
from parlour_core.errors import InputError
from parlour_core.files import MIB

TARGET = ("--target=wasm32-wasip1", "-nostdinc", "-fwasm-exceptions", "-mllvm", "-wasm-use-legacy-eh=false")
# The driver refuses AddressSanitizer for this target, so the compiler is told directly. Each check is a call into the
# runtime, whose SHADOW_START is the offset.
ADDRESS_CHECKS = (
    *("-Xclang", "-fsanitize=address"),
    *("-mllvm", "-asan-mapping-offset=0x10000000"),
    *("-mllvm", "-asan-instrumentation-with-call-threshold=0"),
    *("-mllvm", "-asan-use-after-return=never"),
    *("-mllvm", "-asan-guard-against-version-mismatch=0"),
)
IS_BUNDLED = getattr(sys, "frozen", False)
BUNDLED_FOLDER = "parlour_checker"
"""Where a packaged Parlour keeps zig and the library."""

_LIBRARY_LIMITS = Limits(1800, output=16 * MIB, memory=4096 * MIB, files=2048 * MIB)


def zig_folder() -> Path | None:
    if IS_BUNDLED:
        return Path(vars(sys)["_MEIPASS"], BUNDLED_FOLDER)
    package = find_spec("ziglang")
    return Path(package.origin).parent if package and package.origin else None


def zig_program() -> Path | None:
    folder = zig_folder()
    path = folder and folder / ("zig.exe" if os.name == "nt" else "zig")
    return path if path and path.is_file() else None


def run_zig(
    runner: Runner,
    arguments: Sequence[str | Path],
    folder: Path,
    limits: Limits,
    environment: Mapping[str, str] | None = None,
) -> Run:
    return runner.run([str(zig_program()), *map(str, arguments)], folder, limits, environment=environment)


def run_zig_for_setup(
    runner: Runner, arguments: Sequence[str | Path], folder: Path, environment: Mapping[str, str] | None = None
) -> None:
    """Run zig on something of Parlour's own, so that a failure is no student's fault."""
    run = run_zig(runner, arguments, folder, _LIBRARY_LIMITS, environment)
    if not run.succeeded:
        errors = [line for line in run.errors.splitlines() if "error" in line]
        why = errors[0] if errors else f"it ended with status {run.status}"
        raise InputError(f"The checker could not be set up, since its compiler failed: {why}")


def system_include_flags(*folders: Path) -> list[str]:
    return [word for folder in folders for word in ("-isystem", str(folder))]
