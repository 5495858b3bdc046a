"""From an offset in a WebAssembly program to the student's file and line."""

import io
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from parlour_core.checking.faults import SourcePlace

_HEADER_SIZE = 8
_CUSTOM_SECTION, _CODE_SECTION = 0, 10
_DISCARDED = 0xFFFFFFF0
"""The linker gives code that it left out an address from here on."""


class _Row(NamedTuple):
    """The code from this address to the next row's."""

    address: int
    starts_code: bool
    """False for the end of a function, which sorts before the start of the next."""
    place: SourcePlace | None


class LineTable:
    """Tells which line of source each part of a program's code comes from."""

    def __init__(self, program: bytes, own_name: Callable[[str], str | None]) -> None:
        """Read a program's line table. `own_name` gives the student's file that a compiler's path means."""
        self._code_start, sections = _read_wasm_sections(program)
        self._rows = sorted(_line_table_rows(sections, own_name), key=lambda row: (row.address, row.starts_code))

    def place(self, offset: int) -> SourcePlace | None:
        """The student's line at an offset in the code, or None in the library's code."""
        at = bisect_right(self._rows, offset - self._code_start, key=lambda row: row.address)
        return self._rows[at - 1].place if at else None


def _read_wasm_sections(program: bytes) -> tuple[int, dict[str, bytes]]:
    """Where the code starts, and the sections that have names."""
    at, code_start, named = _HEADER_SIZE, 0, {}
    while at < len(program):
        kind = program[at]
        size, start = _read_leb128(program, at + 1)
        at = start + size
        if kind == _CODE_SECTION:
            code_start = start
        elif kind == _CUSTOM_SECTION:
            length, name = _read_leb128(program, start)
            named[program[name : name + length].decode(errors="replace")] = program[name + length : at]
    return code_start, named


def _read_leb128(data: bytes, at: int) -> tuple[int, int]:
    """A number in LEB128, and where it ends."""
    value = shift = 0
    while True:
        value |= (data[at] & 0x7F) << shift
        shift, at = shift + 7, at + 1
        if data[at - 1] < 0x80:
            return value, at


def _line_table_rows(sections: dict[str, bytes], own_name: Callable[[str], str | None]) -> Iterator[_Row]:
    dwarf = _dwarf_info(sections)
    for unit in dwarf.iter_CUs():
        table = dwarf.line_program_for_CU(unit)
        if table is None or table["version"] != 4:  # parts of the C library have tables too
            continue
        folders = [b".", *table["include_directory"]]
        paths = [folders[file.dir_index] + b"/" + file.name for file in table["file_entry"]]
        names = [own_name(path.decode(errors="surrogateescape")) for path in paths]
        function: list[_Row] = []
        for state in (entry.state for entry in table.get_entries() if entry.state):
            name = None if state.end_sequence or not state.line else names[state.file - 1]
            function.append(
                _Row(state.address, not state.end_sequence, SourcePlace(name, state.line) if name else None)
            )
            if state.end_sequence:
                if 0 < function[0].address < _DISCARDED:
                    yield from function
                function = []


def _dwarf_info(sections: dict[str, bytes]) -> Any:
    from inspect import signature

    from elftools.dwarf.dwarfinfo import DebugSectionDescriptor, DwarfConfig, DWARFInfo

    def descriptor(name: str) -> Any:
        data = sections.get(name)
        return None if data is None else DebugSectionDescriptor(io.BytesIO(data), name, 0, len(data), 0)

    # It takes each section as a parameter, such as debug_line_sec.
    parameters = [name for name in signature(DWARFInfo).parameters if name.endswith("_sec")]
    given = {name: descriptor("." + name.removesuffix("_sec")) for name in parameters}
    return DWARFInfo(DwarfConfig(little_endian=True, machine_arch="x86", default_address_size=4), **given)
