"""What Parlour writes into a program's memory, and reads back. runtime/exchange.h holds the same layout, explained."""

from ctypes import LittleEndianStructure, c_char, c_int32, c_uint32
from enum import IntEnum, auto
from typing import Any

MIB = 2**20
NULL_END = 64 * 1024
STACK_END = 16 * MIB
HEAP_END = 256 * MIB
EXCHANGE_START = 288 * MIB
FILES_END = 352 * MIB
MOST_MEMORY = 464 * MIB
"""With room for the heap's table."""
MOST_FILES = 256
MOST_LEAKS = 8


class Stop(IntEnum):
    """Why a run ended."""

    NOT_STOPPED = 0
    EXITED = auto()
    WATCHED = auto()
    NULL_POINTER = auto()
    WILD_POINTER = auto()
    READ_ONLY = auto()
    ABORTED = auto()
    ASSERTION = auto()
    TOO_MUCH_MEMORY = auto()
    TOO_MUCH_OUTPUT = auto()
    TOO_MUCH_WRITTEN = auto()
    AFTER_DELETE = auto()
    OUTSIDE_BLOCK = auto()
    OUTSIDE_LOCAL = auto()
    OUTSIDE_GLOBAL = auto()
    OUT_OF_SCOPE = auto()
    LIBRARY_CHECK = auto()
    DELETED_TWICE = auto()
    NOT_ALLOCATED = auto()
    WRONG_DELETE = auto()
    WRONG_TYPE = auto()
    # The engine sees these for itself.
    OUT_OF_INSTRUCTIONS = auto()
    STACK_OVERFLOW = auto()
    DIVISION = auto()
    UNCAUGHT = auto()
    BAD_CALL = auto()
    UNSUPPORTED_CALL = auto()
    CRASHED = auto()


def _uint32_fields(names: str) -> list[tuple[str, Any]]:
    return [(name, c_uint32) for name in names.split()]


class Request(LittleEndianStructure):
    _fields_ = _uint32_fields(
        "fill is_plain watched_event last_unset_read stops_at_last_unset_read frees_everything output_limit "
        "written_limit clock has_seed seed draws draw_count arguments argument_count environment environment_count "
        "environment_size free_space"
    )


class RunReport(LittleEndianStructure):
    _fields_ = (
        ("stop", c_uint32),
        ("status", c_int32),
        *_uint32_fields("is_write allocated deleted text frame_offset lived_through_fault missing_return last_throw"),
        *_uint32_fields("thrown_type unset_reads branch_counts branch_counts_end lost_blocks lost_bytes"),
        ("lost", c_uint32 * MOST_LEAKS),
        ("reachable", c_uint32 * MOST_LEAKS),
        ("seed_count", c_uint32),
        ("seeds", c_uint32 * 2),
        *_uint32_fields("draw_count drew_before_seeding"),
        ("missing_names", c_char * 1024),
    )


class ExchangedFile(LittleEndianStructure):
    _fields_ = _uint32_fields("name name_size bytes size capacity is_folder")


class Exchange(LittleEndianStructure):
    _fields_ = (("request", Request), ("report", RunReport), ("files", ExchangedFile * MOST_FILES))
