"""The marks file: JSON with a format, a version, the class, and the contents of the files that the class names."""

import re
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from parlour_core.checking.classes.model import Content, MarkedClass
from parlour_core.errors import InputError, SaveError
from parlour_core.files import MIB, read_file

FORMAT = "parlour-marks"
VERSION = 1
SIZE_LIMIT = 256 * MIB

_FRACTION = re.compile(r"\d{1,60}(/[1-9]\d{0,59})?", re.ASCII)


class _Heading(msgspec.Struct):
    """The fields that every version of the file starts with."""

    format: Any = None
    version: Any = None


class _Stored(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    marks: msgspec.Raw
    contents: dict[str, bytes]


def write_marks(marked: MarkedClass) -> str:
    contents: dict[str, bytes] = {}

    def encode_content_or_fraction(value: Content | Fraction) -> str:
        if isinstance(value, Content):
            contents[value.digest] = value.packed
            return value.digest
        return str(value)

    marks = msgspec.Raw(msgspec.json.encode(marked, enc_hook=encode_content_or_fraction))
    data = msgspec.json.encode(_Stored(FORMAT, VERSION, marks, contents))
    if len(data) > SIZE_LIMIT:
        raise SaveError(f"The class would be larger than the limit of {SIZE_LIMIT // MIB} MiB; mark it in parts")
    return data.decode() + "\n"


def read_marks_file(path: Path) -> MarkedClass:
    return read_file(path, read_marks, SIZE_LIMIT)


def read_marks(text: str) -> MarkedClass:
    try:
        _check_version(text)
        stored = msgspec.json.decode(text, type=_Stored)
        contents = {digest: Content(packed) for digest, packed in stored.contents.items()}
        if any(digest != content.digest for digest, content in contents.items()):
            raise _damaged_file_error("A source file in it has been changed")
        return msgspec.json.decode(
            stored.marks, type=MarkedClass, dec_hook=partial(_decode_content_or_fraction, contents)
        )
    except (msgspec.DecodeError, RecursionError) as error:
        raise _damaged_file_error(str(error)) from None


def _check_version(text: str) -> None:
    if f'"{FORMAT}"' not in text:
        raise InputError("This is not a Parlour marks file")
    heading = msgspec.json.decode(text, type=_Heading)
    if heading.format != FORMAT:
        raise InputError("This is not a Parlour marks file")
    if type(heading.version) is not int or heading.version < 1:
        raise _damaged_file_error(f"There is no version {str(heading.version)[:40]} of its format")
    if heading.version > VERSION:
        raise InputError(
            f"These marks were saved by a newer Parlour, in format {heading.version}; this one reads up to "
            f"format {VERSION}. Update Parlour to open them"
        )


def _decode_content_or_fraction(contents: dict[str, Content], kind: type, stored: object) -> Content | Fraction:
    if kind is Content and isinstance(stored, str) and stored in contents:
        return contents[stored]
    if kind is Fraction and isinstance(stored, str) and _FRACTION.fullmatch(stored):
        return Fraction(stored)
    raise ValueError("A file is missing" if kind is Content else f"{str(stored)[:40]!r} is not a mark")


def _damaged_file_error(cause: str) -> InputError:
    return InputError(f"The marks file is damaged. {cause}")
