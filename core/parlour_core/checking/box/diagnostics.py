"""What the compiler said of a source file."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from parlour_core.checking.faults import SourcePlace

_MESSAGE = re.compile(r"(?:(.+?):(\d+):(\d+)|[\w.+-]+): (?:fatal )?(error|warning|note): (.*?)(?: \[-W([\w+-]+)\])?")
_MOST_ERRORS = 3
_MOST_NOTES = 2
_LONGEST_LINE = 200


@dataclass(frozen=True)
class Diagnostic:
    level: str
    """error, warning or note."""
    text: str
    place: SourcePlace | None = None
    """None unless it is in one of the student's files."""
    column: int = 0
    """In bytes, from 1."""
    flag: str = ""
    """A warning's name, such as return-type."""
    notes: list["Diagnostic"] = field(default_factory=list)

    @property
    def place_in_students_code(self) -> SourcePlace | None:
        """The student's line that this is about, or that led to it if it is in the library's headers."""
        return next((each.place for each in (self, *self.notes) if each.place), None)


def read_diagnostics(messages: str, own_name: Callable[[str], str | None]) -> list[Diagnostic]:
    """The errors and warnings, each with its notes. `own_name` gives the student's file that a path means."""
    found: list[Diagnostic] = []
    for line in messages.splitlines():
        if message := _MESSAGE.fullmatch(line):
            path, number, column, level, text, flag = message.groups("")
            name = own_name(path) if path else None
            place = SourcePlace(name, int(number)) if name else None
            diagnostic = Diagnostic(level, text.replace("std::__1::", "std::"), place, int(column or 0), flag)
            if level != "note":
                found.append(diagnostic)
            elif found:
                found[-1].notes.append(diagnostic)
    return found


def errors_with_source_lines(errors: Sequence[Diagnostic], lines: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """The first few errors, each with the student's own text. `lines` holds each file's."""
    for error in errors[:_MOST_ERRORS]:
        own_notes = [note for note in error.notes if note.place][:_MOST_NOTES]
        for each in (error, *own_notes):
            if each.place is None:
                yield f"In the library: {each.level}: {each.text}"
                continue
            yield f"{each.place.short}: {each.level}: {each.text}"
            for text in lines[each.place.file][each.place.line - 1 : each.place.line]:
                yield f"{each.place.line:5} | {text.expandtabs(4)[:_LONGEST_LINE]}"
