"""A project's source files, and which of them make the program."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path, PurePosixPath

from parlour_core.checking.faults import SourcePlace
from parlour_core.checking.kinds import is_source, is_source_or_header
from parlour_core.checking.requirements.syntax import parse, walk

_COMMENT_OR_LITERAL = re.compile(r"""//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.S)
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)', re.M)
_MAIN = re.compile(r"(?<![\w:.>])main\s*\([^;{}]*\{")
_ASIDE = re.compile(r"(?<!la)test|backup|(?<![a-z])(old|bak|copy|scratch|examples?)(?![a-z])", re.I)
_DOWNLOADED = re.compile(r" ?\(\d+\)(?=\.\w+$)")
"""A browser saves a second cards.h as cards (1).h."""
_LONG = re.compile(r"(?<!\blong )\blong\b(?! (long|double|unsigned long|int long)\b)")
_LOOPS = ("for_statement", "for_range_loop", "while_statement", "do_statement")
_LONGEST_SOURCE = 2**22


def read_without_comments(path: Path) -> str:
    """The text without its comments, every line in its place."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(_LONGEST_SOURCE)
    return _COMMENT_OR_LITERAL.sub(lambda found: "\n" * found[0].count("\n") if found[0][0] == "/" else found[0], text)


def included_names(text: str, *, quoted_only: bool = False) -> list[str]:
    return [name for mark, name in _INCLUDE.findall(text) if mark == '"' or not quoted_only]


def has_main(text: str) -> bool:
    return bool(_MAIN.search(text))


def looks_like_test_or_spare(name: str) -> bool:
    """Whether a name suggests tests or a spare copy."""
    return bool(_ASIDE.search(name))


class Sources:
    """A project's source files and headers. Files go by their paths from the root, with forward slashes."""

    def __init__(self, root: Path) -> None:
        self.root = root
        paths = sorted(path for path in root.rglob("*") if is_source_or_header(path) and path.is_file())
        self.texts = {path.relative_to(root).as_posix(): read_without_comments(path) for path in paths}
        self.units = [name for name in self.texts if is_source(Path(name))]
        self._loops: dict[str, list[tuple[int, int]]] = {}

    def count_exercise_signs(self, signs: Sequence[str], names: Collection[str] | None = None) -> int:
        """How many of an exercise's signs the files and their names show."""
        text = "\n".join(f"{name}\n{self.texts[name]}" for name in names or self.texts)
        return sum(bool(re.search(sign, text, re.I)) for sign in signs)

    def files_with_main(self, signs: Sequence[str], preferred: Collection[str]) -> list[str]:
        """The files that have a main, the likeliest to be the exercise's first."""

        def rank(name: str) -> tuple[object, ...]:
            usual = PurePosixPath(name).stem.lower() in ("main", "game")
            shown = self.count_exercise_signs(signs, self.files_needed_by(name))
            return (
                looks_like_test_or_spare(name),
                not shown,
                name not in preferred,
                not usual,
                -shown,
                name.count("/"),
                len(name),
            )

        return sorted((name for name in self.units if has_main(self.texts[name])), key=rank)

    def files_needed_by(self, main: str) -> list[str]:
        """A main, all that it includes, and the source file that goes with each header."""
        needed = [main]
        for name in needed:
            for header in self._files_included_by(name):
                stem = PurePosixPath(header).stem.lower()
                same = [unit for unit in self.units if PurePosixPath(unit).stem.lower() == stem]
                partner = _nearest_file(header, [unit for unit in same if not has_main(self.texts[unit])])
                needed += [each for each in dict.fromkeys([header, partner]) if each and each not in needed]
        return needed

    def files_to_compile(self, main: str, others: Collection[str]) -> list[str]:
        """The source files to compile with a main.

        Leaves out other mains, and source files that are included rather than compiled.
        """
        helpers = (name for name in self.units if name in others and name != main and not has_main(self.texts[name]))
        units = [main, *helpers]
        included = {each for name in self.with_included_files(units) for each in self._files_included_by(name)}
        return [name for name in units if name == main or name not in included]

    def includes_with_wrong_paths(self) -> Iterator[tuple[str, str]]:
        """Names that do not lead to their file as written, with the file that each means.

        Windows and macOS ignore letter case, and a course site takes files out of their folders.
        """
        for name, text in self.texts.items():
            for written in included_names(text, quoted_only=True):
                meant = self._find_included_file(name, written)
                if meant and written.isascii() and meant != posixpath.normpath(PurePosixPath(name).parent / written):
                    yield written, meant

    def lines_matching(self, pattern: str, names: Collection[str]) -> list[SourcePlace]:
        return [
            SourcePlace(name, number)
            for name in names
            for number, line in enumerate(self.texts[name].split("\n"), 1)
            if re.search(pattern, line)
        ]

    def first_use_of_long(self, names: Collection[str]) -> SourcePlace | None:
        """The first use of the type long, as opposed to long long and long double."""
        for name in names:
            for number, line in enumerate(self.texts[name].split("\n"), 1):
                if "long" in line and _LONG.search(" ".join(_COMMENT_OR_LITERAL.sub("", line).split())):
                    return SourcePlace(name, number)
        return None

    def is_in_loop(self, place: SourcePlace) -> bool:
        if place.file not in self._loops:
            loops = (node for node in walk(parse(self.texts.get(place.file, ""))) if node.type in _LOOPS)
            self._loops[place.file] = [(loop.start_point.row + 1, loop.end_point.row + 1) for loop in loops]
        return any(first <= place.line <= last for first, last in self._loops[place.file])

    def with_included_files(self, units: Collection[str]) -> list[str]:
        reached = list(units)
        for name in reached:
            reached += [each for each in dict.fromkeys(self._files_included_by(name)) if each not in reached]
        return reached

    def _files_included_by(self, name: str) -> list[str]:
        return [
            found for written in included_names(self.texts[name]) if (found := self._find_included_file(name, written))
        ]

    def _find_included_file(self, includer: str, written: str) -> str | None:
        wanted = PurePosixPath(written.replace("\\", "/")).name.lower()
        files = {name: PurePosixPath(name).name.lower() for name in self.texts}
        same = [name for name, file in files.items() if file == wanted]
        return _nearest_file(
            includer, same or [name for name, file in files.items() if _DOWNLOADED.sub("", file) == wanted]
        )


def _nearest_file(name: str, candidates: Sequence[str]) -> str | None:
    folders = set(PurePosixPath(name).parents)

    def distance(other: str) -> tuple[int, bool]:
        return len(folders ^ set(PurePosixPath(other).parents)), looks_like_test_or_spare(other)

    return min(candidates, key=distance, default=None)
