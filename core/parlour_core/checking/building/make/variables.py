"""make's variables, and the functions that students call on them."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase

_BUILT_IN = {
    "CXX": "g++",
    "CC": "cc",
    "RM": "rm -f",
    "OUTPUT_OPTION": "-o $@",
    "COMPILE.cc": "$(CXX) $(CXXFLAGS) $(CPPFLAGS) $(TARGET_ARCH) -c",
    "COMPILE.cpp": "$(COMPILE.cc)",
    "COMPILE.c": "$(CC) $(CFLAGS) $(CPPFLAGS) $(TARGET_ARCH) -c",
    "LINK.cc": "$(CXX) $(CXXFLAGS) $(CPPFLAGS) $(LDFLAGS) $(TARGET_ARCH)",
    "LINK.cpp": "$(LINK.cc)",
    "LINK.o": "$(CC) $(LDFLAGS) $(TARGET_ARCH)",
    "MAKE": "make",
    "CURDIR": ".",
    "PWD": ".",
}
_CLOSERS = {"(": ")", "{": "}"}
_MOST_EXPANSIONS = 100_000
_LONGEST_VALUE = 1_000_000
_DEEPEST = 50


class CannotTell(Exception):
    """What the Makefile does depends on something that Parlour does not follow. The message says what."""


class MakeFails(Exception):
    """make would stop with an error. The message says why."""


def match_percent_pattern(pattern: str, word: str) -> str | None:
    """What the % of a pattern stands for in a word, if the word fits."""
    before, percent, after = pattern.partition("%")
    if not percent:
        return "" if word == pattern else None
    fits = len(word) >= len(before) + len(after) and word.startswith(before) and word.endswith(after)
    return word[len(before) : len(word) - len(after)] if fits else None


class Variables:
    def __init__(self, files: Sequence[str]) -> None:
        """Start with make's built-in variables. `files` are those that a wildcard may find."""
        self._files = files
        self._values = dict(_BUILT_IN)
        self._expansions = 0

    def is_set(self, name: str) -> bool:
        return bool(self._values.get(name))

    def assign(self, name: str, operator: str, value: str) -> None:
        if operator in (":=", "::="):
            try:
                self._values[name] = self.expand(value).replace("$", "$$")
            except CannotTell:  # it matters only if the variable is used
                self._values[name] = value if name not in value else "$(shell )"
        elif operator == "+=":
            self._values[name] = f"{self._values.get(name, '')} {value}"
        elif operator == "!=":
            self._values[name] = f"$(shell {value})"
        elif operator == "=" or name not in self._values:
            self._values[name] = value

    def expand(self, text: str, automatic: Mapping[str, str] | None = None, depth: int = 0) -> str:
        """The text with its variables and functions expanded. `automatic` holds a recipe's own variables, such as @."""
        self._expansions += 1
        if depth > _DEEPEST or self._expansions > _MOST_EXPANSIONS:
            raise CannotTell("its variables refer to each other too often")
        parts = []
        for plain, reference in _split_at_references(text):
            parts += [plain, "$" if reference == "$" else self._expand_reference(reference, automatic or {}, depth + 1)]
            if sum(map(len, parts)) > _LONGEST_VALUE:
                raise CannotTell("its variables are too long")
        return "".join(parts)

    def wildcard(self, pattern: str) -> list[str]:
        wanted = posixpath.normpath(pattern)
        return [name for name in self._files if name.count("/") == wanted.count("/") and fnmatchcase(name, wanted)]

    def _expand_reference(self, reference: str, automatic: Mapping[str, str], depth: int) -> str:
        def expand(text: str) -> str:
            return self.expand(text, automatic, depth)

        if not reference:
            return ""
        if call := re.match(r"([a-z-]+)\s+", reference):
            return self._call_make_function(
                call[1], [expand(each) for each in _split_arguments(reference[call.end() :])]
            )
        name, colon, substitution = expand(reference).partition(":")
        value = automatic[name] if name in automatic else expand(self._values.get(name, ""))
        old, equals, new = substitution.partition("=")
        if not (colon and equals):
            return value
        return (
            _replace_pattern_in_words(old, new, value)
            if "%" in old
            else _replace_pattern_in_words(f"%{old}", f"%{new}", value)
        )

    def _call_make_function(self, function: str, arguments: list[str]) -> str:
        words = arguments[-1].split()
        match function, arguments:
            case "wildcard", [_]:
                return " ".join(name for pattern in words for name in self.wildcard(pattern))
            case "patsubst", [old, new, text]:
                return _replace_pattern_in_words(old.strip(), new.strip(), text)
            case "subst", [old, new, text]:
                if len(new) * text.count(old) > _LONGEST_VALUE:
                    raise CannotTell("its variables are too long")
                return text.replace(old, new)
            case "addprefix", [prefix, _]:
                return _replace_pattern_in_words("%", f"{prefix.strip()}%", arguments[-1])
            case "addsuffix", [suffix, _]:
                return _replace_pattern_in_words("%", f"%{suffix.strip()}", arguments[-1])
            case "filter" | "filter-out", [patterns, _]:
                fitting = {
                    word
                    for word in words
                    for pattern in patterns.split()
                    if match_percent_pattern(pattern, word) is not None
                }
                return " ".join(word for word in words if (word in fitting) == (function == "filter"))
            case "sort", [_]:
                return " ".join(sorted(set(words)))
            case "info" | "warning", _:
                return ""
            case _, [_] if function in _OF_EACH_WORD:
                return " ".join(map(_OF_EACH_WORD[function], words))
        raise CannotTell(f"it uses $({function})")


_OF_EACH_WORD: dict[str, Callable[[str], str]] = {
    "strip": str,
    "notdir": posixpath.basename,
    "dir": lambda word: (posixpath.dirname(word) or ".") + "/",
    "basename": lambda word: posixpath.splitext(word)[0],
}


def _replace_pattern_in_words(old: str, new: str, text: str) -> str:
    words = text.split()
    if len(new) * len(words) > _LONGEST_VALUE:
        raise CannotTell("its variables are too long")
    return " ".join(
        word if (stem := match_percent_pattern(old, word)) is None else new.replace("%", stem, 1) for word in words
    )


def _split_at_references(text: str) -> Iterator[tuple[str, str]]:
    """Each stretch of plain text, with what the $ after it refers to."""
    at = 0
    while (dollar := text.find("$", at)) >= 0:
        opener = text[dollar + 1 : dollar + 2]
        if opener in _CLOSERS:
            end = _find_closing_bracket(text, dollar + 1)
            yield text[at:dollar], text[dollar + 2 : end]
        else:
            end = dollar + 1
            yield text[at:dollar], opener
        at = end + 1
    yield text[at:], ""


def _find_closing_bracket(text: str, opening: int) -> int:
    depth = 0
    for at in range(opening, len(text)):
        depth += (text[at] == text[opening]) - (text[at] == _CLOSERS[text[opening]])
        if depth == 0:
            return at
    raise MakeFails(f"the bracket of {text[opening - 1 :].split()[0]} is never closed")


def _split_arguments(text: str) -> list[str]:
    """Split a function's arguments at the commas that are in no brackets."""
    arguments, depth = [""], 0
    for letter in text:
        depth += (letter in "({") - (letter in ")}")
        if letter == "," and depth == 0:
            arguments.append("")
        else:
            arguments[-1] += letter
    return arguments
