"""The student's Makefile: what it would compile, and whether it builds what the exercise asks for."""

import os
import posixpath
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from parlour_core.checking.building.make.commands import Folder, Product
from parlour_core.checking.building.make.making import make
from parlour_core.checking.building.make.rules import Rules
from parlour_core.checking.building.make.variables import CannotTell, MakeFails, Variables
from parlour_core.checking.building.sources import looks_like_test_or_spare
from parlour_core.checking.kinds import is_makefile
from parlour_core.text import listed

_NAMES = ("gnumakefile", "makefile")
_LARGEST = 2**17


class MakefileResult(NamedTuple):
    builds: bool | None
    """None if that cannot be told."""
    note: str = ""


class Makefile:
    """A project's Makefile, which is read and never run."""

    def __init__(self, root: Path) -> None:
        self._root = root
        files = sorted(path for path in root.rglob("*") if path.is_file())
        self._path = min(filter(is_makefile, files), key=self._preference_order, default=None)
        self._home = self._path.parent if self._path else root
        names = [Path(os.path.relpath(path, self._home)).as_posix() for path in files]
        self._folder = Folder(names)
        self._problem: CannotTell | MakeFails | None = None
        self._failures: dict[frozenset[str], CannotTell | MakeFails] = {}
        try:
            if self._path:
                make(Rules(_read_makefile_text(self._path), Variables(names)), self._folder)
        except (CannotTell, MakeFails) as problem:
            self._problem = problem

    @property
    def sources(self) -> dict[str, list[str]]:
        """Each file that make would compile, by its path from the project's root, with its -std and -D."""
        return {self._path_from_root(name): flags for name, flags in self._folder.compiled.items()}

    def record_build_failure(self, sources: Collection[str], why: str) -> None:
        """Record that these files have turned out to make no program."""
        self._failures[frozenset(sources)] = MakeFails(f"with just {listed([*sources])}, {why}")

    def record_other_standard_needed(self, sources: Collection[str], standard: str) -> None:
        """Record that the Makefile's standard did not do.

        These files built only under another standard than the Makefile's. The course's g++ may not need that.
        """
        year = standard.rpartition("+")[2]
        self._failures[frozenset(sources)] = CannotTell(f"the source compiles here only as C++{year}")

    def builds(self, target: str) -> MakefileResult:
        """Whether a plain `make` would build this program."""
        wanted = f"make should build {target}"
        if self._path is None:
            return MakefileResult(False, f"There is no Makefile; {wanted}.")
        if self._path.name.lower() not in _NAMES:
            return MakefileResult(False, f"{self._path.name} must be named Makefile; {wanted}.")
        programs = {name: product for name, product in self._folder.products.items() if product.is_program}
        program = programs.get(target) or programs.get(f"{target}.exe")
        problem = self._build_problem_of(program) if program else self._problem
        if isinstance(problem, CannotTell):
            return MakefileResult(None, f"The Makefile was not checked, since {problem}.")
        if isinstance(problem, MakeFails):
            return MakefileResult(False, f"The Makefile fails, since {problem}; {wanted}.")
        if program is None:
            return MakefileResult(False, f"The Makefile builds {', '.join(programs) or 'no program'}; {wanted}.")
        return MakefileResult(True)

    def _build_problem_of(self, program: Product) -> CannotTell | MakeFails | None:
        sources = [self._path_from_root(name) for name in program.sources]
        if failure := self._failures.get(frozenset(sources)):
            return failure
        if program.lacks_library:
            if any(b"<iostream>" in (self._root / name).read_bytes() for name in sources):
                return MakeFails("it links with the C compiler, which leaves out the C++ library")
            return CannotTell("it links with the C compiler")
        return None

    def _preference_order(self, path: Path) -> tuple[object, ...]:
        name = path.relative_to(self._root)
        return (
            path.name.lower() not in _NAMES,
            looks_like_test_or_spare(name.as_posix()),
            len(name.parts),
            name.as_posix(),
        )

    def _path_from_root(self, name: str) -> str:
        return posixpath.normpath(f"{self._home.relative_to(self._root).as_posix()}/{name}")


def _read_makefile_text(path: Path) -> str:
    if path.stat().st_size > _LARGEST:
        raise CannotTell("it is too long")
    data = path.read_bytes()
    if b"\0" in data:
        raise MakeFails("it is not plain text in UTF-8")
    return data.decode("utf-8-sig", "replace").replace("\r\n", "\n")
