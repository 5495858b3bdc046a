"""What a recipe's commands would do to a project's files. None is run."""

import posixpath
import re
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from parlour_core.checking.building.make.variables import CannotTell, MakeFails
from parlour_core.checking.kinds import HEADER_SUFFIXES, is_source

_CXX_COMPILER = re.compile(r"(.*/)?(g|c|clang)\+\+(-?[\d.]+)?(\.exe)?")
_C_COMPILER = re.compile(r"(.*/)?(gcc|cc|clang)(-[\d.]+)?(\.exe)?")
_HARMLESS = ("echo", "printf", "mkdir", "chmod", "clear", "true", ":", "ls", "strip", "valgrind")
_TAKE_A_VALUE = ("-o", "-I", "-L", "-l", "-D", "-U", "-include", "-isystem", "-iquote", "-MF", "-MT")
_YEARS = {"98": "11", "03": "11", "0x": "11", "1y": "14", "1z": "17", "2a": "20", "2b": "23"}
"""Other names for the standards. The library needs C++11 at least."""
_STANDARD = re.compile(rf"--?std=(?:c|gnu)\+\+({'|'.join([*_YEARS, *_YEARS.values()])})")
_DEFINE = re.compile(r"-D[A-Za-z_]\w*(=.*)?")


@dataclass(frozen=True)
class Product:
    """An object file or a program."""

    sources: dict[str, list[str]] = field(default_factory=dict)
    """Each with those of its flags that change what it means: -std and -D."""
    is_program: bool = False
    lacks_library: bool = False
    """Whether it was linked by the C compiler, which leaves out the C++ library."""


class Folder:
    """The files as they stand after each command. The case of a letter makes no difference."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {name.lower(): name for name in names}
        self.products: dict[str, Product] = {}
        self.compiled: dict[str, list[str]] = {}
        """Every source file that was compiled, with its flags."""

    def find(self, name: str) -> str | None:
        return self._names.get(posixpath.normpath(name).lower())

    def simulate_line(self, line: str) -> None:
        """Work out what a line of a recipe would do to the files. Raises CannotTell, or MakeFails."""
        try:
            lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
            lexer.whitespace_split = True
            words = list(lexer)
        except ValueError as error:
            raise CannotTell("a command has a quote that is never closed") from error
        command: list[str] = []
        for word in [*words, ";"]:
            if word not in (";", "&&"):
                command.append(word)
            elif command:
                self._simulate_command(command[0], command[1:])
                command = []

    def _simulate_command(self, program: str, arguments: list[str]) -> None:
        if program in _HARMLESS or (program.startswith("./") and self.find(program)):
            return
        if any(re.search(r"[`$|<>&()]", word) for word in arguments):
            raise CannotTell(f"its {program} command needs a shell")
        arguments = [name for word in arguments for name in self._expand_wildcard(word)]
        names = [posixpath.normpath(word) for word in arguments if not word.startswith("-")]
        if _CXX_COMPILER.fullmatch(program) or _C_COMPILER.fullmatch(program):
            self._simulate_compiler(
                arguments, has_library=bool(_CXX_COMPILER.fullmatch(program)) or "-lstdc++" in arguments
            )
        elif program == "rm":
            for name in names:
                if not self._remove(name) and not any(re.fullmatch("-[a-zA-Z]*f.*", word) for word in arguments):
                    raise MakeFails(f"rm finds no {name} to remove")
        elif program in ("mv", "cp") and len(names) == 2 and names[0] in self.products:
            self._add_product(names[1], self.products[names[0]])
            if program == "mv":
                self._remove(names[0])
        else:
            raise CannotTell(f"it runs {program}")

    def _expand_wildcard(self, word: str) -> list[str]:
        if "*" not in word:
            return [word]
        wanted = posixpath.normpath(word)
        same_depth = (name for name in self._names.values() if name.count("/") == wanted.count("/"))
        return sorted(name for name in same_depth if fnmatchcase(name, wanted)) or [word]

    def _simulate_compiler(self, arguments: Sequence[str], *, has_library: bool) -> None:
        flags, inputs, output = _parse_compiler_arguments(arguments)
        if not inputs:
            raise MakeFails("the compiler is given no file")
        if missing := [name for name in inputs if not self.find(name)]:
            raise MakeFails(f"the compiler is given {missing[0]}, which is not there")
        inputs = [self.find(name) or name for name in inputs]
        sources = {name: flags for name in inputs if is_source(Path(name))}
        self.compiled |= sources
        if any(flag in arguments for flag in ("-E", "-S", "-M", "-MM")):
            raise CannotTell("it has the compiler write lists or text")
        if "-c" in arguments:
            headers = [name for name in inputs if name.endswith(HEADER_SUFFIXES)]
            if output and len(sources) + len(headers) > 1:
                raise MakeFails(f"the compiler cannot make the one file {output} from several with -c")
            for name in sources:
                self._add_product(output or f"{Path(name).stem}.o", Product({name: flags}))
            return
        for name in inputs:
            if name in self.products and not self.products[name].is_program:
                if twice := sources.keys() & self.products[name].sources.keys():
                    raise MakeFails(f"{min(twice)} is linked twice")
                sources |= self.products[name].sources
            elif name not in sources and not name.endswith(HEADER_SUFFIXES):
                raise CannotTell(f"it links {name}")
        self._add_product(output or "a.out", Product(sources, is_program=True, lacks_library=not has_library))

    def _add_product(self, name: str, product: Product) -> None:
        name = posixpath.normpath(name)
        self._names[name.lower()] = name
        self.products[name] = product

    def _remove(self, name: str) -> bool:
        self.products.pop(name, None)
        return self._names.pop(name.lower(), None) is not None


def _parse_compiler_arguments(arguments: Sequence[str]) -> tuple[list[str], list[str], str]:
    """The flags that change what a source file means, the files to read, and the file to write."""
    flags, inputs, output = [], [], ""
    words = iter(arguments)
    for word in words:
        if word in _TAKE_A_VALUE:
            word += next(words, "")
        if standard := _STANDARD.fullmatch(word):
            flags.append(f"-std=gnu++{_YEARS.get(standard[1], standard[1])}")
        elif word.startswith("-std"):
            raise CannotTell(f"it asks for {word}")
        elif _DEFINE.fullmatch(word):
            flags.append(word)
        elif word.startswith("-o"):
            output = word.removeprefix("-o")
        elif not word.startswith("-"):
            inputs.append(word)
    return flags, inputs, output
