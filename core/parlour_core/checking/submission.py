"""What a student handed in."""

import glob
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from parlour_core.checking.kinds import is_archive, is_makefile, is_source_or_header, name_without_suffix, path_exists
from parlour_core.errors import InputError


@dataclass(frozen=True)
class Submission:
    """What a student handed in: either source, in `parts`, or a `command` that is ready to run."""

    name: str
    parts: Mapping[str, Path] = field(default_factory=dict)
    """Files, folders and archives, each under the name that it had on the student's machine."""
    command: tuple[str, ...] = ()
    with_neighbours: bool = False
    """Whether source files that were picked out of a folder bring along those that they include."""

    @classmethod
    def of(cls, words: Sequence[str]) -> "Submission":
        """A submission from paths, or else from a program and its arguments."""
        paths = [Path(word) for word in words]
        if not all(map(_is_source_folder_or_archive, paths)):
            return cls(words[0], command=tuple(words))
        for path in paths:
            if not path_exists(path):
                raise InputError("There is no such file or folder", file=path)
        first = paths[0].resolve()
        name = first.name if first.is_dir() else name_without_suffix(first)
        return cls(name, {path.resolve().name: path for path in paths}, with_neighbours=True)


def submission_for_each(words: Sequence[str]) -> list[Submission]:
    """A submission for each word. One that is not there is kept, to get a row that says so."""
    if os.name == "nt":  # its shells leave patterns to the program
        words = [path for word in words for path in _expand_wildcards(word)]
    submissions = [Submission.of([word]) if path_exists(word) else Submission(word, command=(word,)) for word in words]
    uses = Counter(each.name for each in submissions)
    return [
        replace(each, name=word) if uses[each.name] > 1 else each for each, word in zip(submissions, words, strict=True)
    ]


def _expand_wildcards(word: str) -> list[str]:
    # Windows has no [sets], and allows brackets in names.
    return sorted(glob.glob(word.replace("[", "[[]"))) or [word]  # noqa: PTH207


def _is_source_folder_or_archive(path: Path) -> bool:
    return (path_exists(path) and path.is_dir()) or is_archive(path) or is_source_or_header(path) or is_makefile(path)
