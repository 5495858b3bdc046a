"""A teacher's case, and the files of its folder."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from parlour_core.checking.exercise import Input
from parlour_core.errors import InputError, located
from parlour_core.files import FILE_LIMIT, MIB, decode, legal_file_name
from parlour_core.text import alphabetical, clean_name, quoted

Files = Mapping[str, bytes]
"""Files by their names, with / after each folder."""

TYPED_FILE, ARGUMENTS_FILE, EXPECTED_FILE, STATUS_FILE = "stdin.txt", "args.txt", "expected.txt", "exit-status.txt"
KEPT_FILE = "kept-back.txt"
CASE_FILES = (TYPED_FILE, ARGUMENTS_FILE, EXPECTED_FILE, STATUS_FILE, KEPT_FILE)
MOST_FILES = 50


@dataclass(frozen=True, kw_only=True)
class WrittenCase:
    """A case that a teacher wrote, as opposed to one that Parlour makes up."""

    name: str
    typed: str = ""
    arguments: tuple[str, ...] = ()
    files: Files = field(default_factory=dict, hash=False)
    """What the program may open."""
    expected: str | None = None
    """None leaves it to the model."""
    status: int | None = None
    """The exit status of a right program. None leaves it to the model, and is 0 without one."""
    is_kept_back: bool = False
    """Whether it is for marking alone, and left out of what students are given."""

    def __post_init__(self) -> None:
        if self.name != legal_file_name(clean_name(self.name, "A case's name")).strip("."):
            forbidden = 'hold \\ / : * ? " < > |, or start or end with a dot or a space'
            raise InputError(f"{quoted(self.name)} cannot name a case's folder: a name must not {forbidden}")
        if kept := [name for name in self.files if standard_case_file_name(name) in CASE_FILES]:
            raise InputError(f"A case cannot offer a file called {kept[0]}, since Parlour uses that name")
        if len(self.files) > MOST_FILES:
            raise InputError(f"The case {quoted(self.name)} has more than the limit of {MOST_FILES} files")
        if len(self.typed) + sum(map(len, self.files.values())) > FILE_LIMIT:
            raise InputError(f"The case {quoted(self.name)} holds more than the limit of {FILE_LIMIT // MIB} MiB")

    @property
    def input(self) -> Input:
        return Input(self.files, typed=self.typed, arguments=self.arguments)


def standard_case_file_name(name: str) -> str:
    """The name that Parlour knows a case's file by. Windows hides suffixes, so people save Stdin.txt.txt."""
    plain = name.lower().removesuffix(".txt").removesuffix(".txt") + ".txt"
    return plain if plain in CASE_FILES and name.lower().endswith(".txt") else name


def read_case(name: str, files: Files, folder: Path) -> WrittenCase:
    """Read a case from the files of its folder. `folder` is only named in errors."""
    texts: dict[str, str] = {}
    for file, data in files.items():
        if (standard := standard_case_file_name(file)) in CASE_FILES:
            with located(file=folder / file):
                if standard in texts:
                    raise InputError(f"Two files of this case could be its {standard}; remove one")
                texts[standard] = _decode_expected_output(data) if standard == EXPECTED_FILE else plain_text(data)
    with located(file=folder / STATUS_FILE):
        status = _parse_exit_status(texts[STATUS_FILE]) if STATUS_FILE in texts else None
    with located(file=folder):
        return WrittenCase(
            name=clean_name(name, "A case's name"),
            typed=texts.get(TYPED_FILE, ""),
            arguments=read_arguments(texts.get(ARGUMENTS_FILE, "")),
            files={
                file: normalise_if_text(data)
                for file, data in files.items()
                if standard_case_file_name(file) not in CASE_FILES
            },
            expected=texts.get(EXPECTED_FILE),
            status=status,
            is_kept_back=KEPT_FILE in texts,
        )


def case_files(case: WrittenCase) -> dict[str, bytes]:
    """The files of a case's folder. There is always a stdin.txt, since a zip or Git may drop an empty folder."""
    texts = {TYPED_FILE: case.typed}
    if case.arguments:
        texts[ARGUMENTS_FILE] = "".join(f"{argument}\n" for argument in case.arguments)
    if case.expected is not None:
        texts[EXPECTED_FILE] = case.expected
    if case.status is not None:
        texts[STATUS_FILE] = f"{case.status}\n"
    if case.is_kept_back:
        texts[KEPT_FILE] = "While this file is here, Save for students leaves this case out.\n"
    return {**case.files, **{name: text.encode() for name, text in texts.items()}}


def read_arguments(text: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in text.split("\n") if line.strip())


def plain_text(data: bytes) -> str:
    """Decode text so that it is the same whichever system or editor saved it."""
    return re.sub("\r\n?", "\n", decode(data)).removeprefix("\ufeff")


def normalise_if_text(data: bytes) -> bytes:
    """A file as a program finds it: text in UTF-8 with LF line ends, and anything else as it is."""
    with suppress(InputError):
        return plain_text(data).encode()
    return data


def sort_cases(cases: Iterable[WrittenCase]) -> tuple[WrittenCase, ...]:
    """The cases sorted by name, with 2 before 10."""

    def key(case: WrittenCase) -> str:
        return re.sub("[0-9]+", lambda number: number[0].zfill(20), alphabetical(case.name))

    return tuple(sorted(cases, key=key))


def _decode_expected_output(data: bytes) -> str:
    """Decode an expected output.

    A program may well print a backspace or a bell, which in any other file is a sign that it is no text.
    """
    return data.decode().replace("\r\n", "\n") if data.isascii() and b"\0" not in data else plain_text(data)


def _parse_exit_status(text: str) -> int:
    if not re.fullmatch("[0-9]{1,3}", text.strip()) or int(text) > 255:
        raise InputError("This file must hold an exit status: a whole number from 0 to 255")
    return int(text)
