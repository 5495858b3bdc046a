"""The student's Makefile: what it would compile, and whether it builds what the exercise asks for."""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

from parlour_core.checking.building.sources import Sources, is_aside
from parlour_core.checking.building.toolchain import Toolchain, run_tool
from parlour_core.checking.kinds import is_compiled, is_makefile
from parlour_core.checking.running.runner import scratch_folder

_NAMES = ("GNUmakefile", "makefile", "Makefile")
_FLAG = re.compile(r"-std=(c|gnu)\+\+\w+|-D\w+(=\w+)?")
_NO_COMPILER = re.compile(r"(\S*(?:clang|g|c)\+\+[-\d.]*): (?:No such file|(?:[Cc]ommand )?not found)")
_DRY_RUN_SECONDS = 10


class Making(NamedTuple):
    builds: bool | None
    """None if this machine cannot tell."""
    note: str = ""


MakefileResult = Making


class Makefile:
    """make always runs in a copy of its own, so nothing that it does reaches Parlour's build."""

    def __init__(self, sources: Sources, toolchain: Toolchain) -> None:
        self._sources, self._toolchain = sources, toolchain
        found = [
            path.relative_to(sources.root) for path in sources.root.rglob("*") if is_makefile(path) and path.is_file()
        ]
        found.sort(key=lambda path: (path.name not in _NAMES, is_aside(str(path)), len(path.parts), path))
        self._path = found[0] if found else None

    def recipe(self) -> dict[str, list[str]]:
        """Each source file that make would compile, with those of its flags that change what the source means."""
        if not (self._path and self._toolchain.make):
            return {}
        with scratch_folder() as scratch:
            command = [self._toolchain.make, "--dry-run", "--keep-going", "--file", self._path.name]
            printed = run_tool(self._toolchain.runner, command, self._copy(scratch), _DRY_RUN_SECONDS).output
        recipe: dict[str, list[str]] = {}
        for words in map(str.split, printed.replace("\\\n", " ").splitlines()):
            for name in ((self._path.parent / word).as_posix() for word in words):
                if name in self._sources.units:
                    recipe.setdefault(name, list(filter(_FLAG.fullmatch, words)))
        return recipe

    def builds(self, target: str) -> MakefileResult:
        return self.make(target)

    def make(self, target: str) -> Making:
        wanted = f"make should build {target}"
        if self._path is None:
            return Making(False, f"There is no Makefile; {wanted}.")
        if self._path.name not in _NAMES:
            return Making(False, f"{self._path.name} must be named Makefile; {wanted}.")
        if self._toolchain.make is None:
            return Making(None, "The Makefile was not checked: make is not installed.")
        with scratch_folder() as scratch:
            folder = self._copy(scratch)
            run = run_tool(self._toolchain.runner, [self._toolchain.make], folder)
            made = sorted(path.name for path in folder.iterdir() if is_compiled(path) and path.suffix != ".o")
        if target in made or f"{target}.exe" in made:
            return Making(True)
        if missing := _NO_COMPILER.search(run.errors):
            return Making(None, f"The Makefile was not checked: it uses {missing[1]}, which is not installed.")
        if run.succeeded:
            return Making(False, f"The Makefile builds {', '.join(made) or 'no program'}; {wanted}.")
        lines = run.errors.splitlines()
        why = next(
            (line for line in lines if re.search(r"error|\*\*\*|undefined|multiple def", line)), "it was stopped"
        )
        return Making(False, f"The Makefile fails ({why.strip()}); {wanted}.")

    def _copy(self, scratch: Path) -> Path:
        assert self._path
        shutil.copytree(self._sources.root, scratch / "project")
        return scratch / "project" / self._path.parent
