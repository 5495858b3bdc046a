"""One run of a program in wasmtime. The program is given no function of the host's, and its memory is not believed."""

import ctypes
import re
import struct
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import wasmtime
from wasmtime import TrapCode, _ffi

from parlour_core.checking.box.engine.exchange import (
    EXCHANGE_START,
    MIB,
    MOST_MEMORY,
    NULL_END,
    STACK_END,
    Exchange,
    ExchangedFile,
    RunReport,
    Stop,
)
from parlour_core.checking.box.engine.messages import Examine, Frame, Frames

ENGINE_STACK = 16 * MIB
THREAD_STACK = 64 * MIB
"""A thread that runs programs needs this, to hold the engine's stack."""
MOST_FRAMES = 20
"""wasmtime gives no more of a call stack, and its package has no way to ask for more."""

_TRAPS = {
    TrapCode.OUT_OF_FUEL: Stop.OUT_OF_INSTRUCTIONS,
    TrapCode.STACK_OVERFLOW: Stop.STACK_OVERFLOW,
    TrapCode.MEMORY_OUT_OF_BOUNDS: Stop.WILD_POINTER,
    TrapCode.INTEGER_DIVISION_BY_ZERO: Stop.DIVISION,
    TrapCode.INTEGER_OVERFLOW: Stop.DIVISION,
    TrapCode.INDIRECT_CALL_TO_NULL: Stop.BAD_CALL,
    TrapCode.TABLE_OUT_OF_BOUNDS: Stop.BAD_CALL,
    TrapCode.BAD_SIGNATURE: Stop.BAD_CALL,
}
_RUNTIME_STOPS = range(Stop.EXITED, Stop.OUT_OF_INSTRUCTIONS)
_LONGEST_TEXT = 4096
_MOST_TABLE_ENTRIES = 1_000_000


class RunMode(NamedTuple):
    """How one run of a case differs from another. The fields are the request's."""

    fill: int = 0
    is_plain: bool = False
    watched_event: int = 0
    last_unset_read: int = 0
    stops_at_last_unset_read: bool = False


@dataclass(frozen=True)
class MachineRun:
    stop: Stop
    frames: Frames
    report: RunReport
    text: str
    """What the report's text points to, or else the type that was thrown or the call that is not offered."""
    output: bytes
    errors: bytes
    branches: int
    """A checksum of how often each branch was taken."""
    instructions: int


def new_engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.wasm_exceptions = True
    config.consume_fuel = True
    config.cranelift_nan_canonicalization = True  # or processors would differ
    config.cranelift_opt_level = "none"  # optimising takes longer than all of a program's runs
    config.max_wasm_stack = ENGINE_STACK
    # wasmtime makes no engine whose stack is larger than this one, and its package has no public way to set it.
    _ffi.wasmtime_config_async_stack_size_set(config.ptr(), THREAD_STACK)
    return wasmtime.Engine(config)


class Machine:
    """A program that is ready to run."""

    def __init__(self, engine: wasmtime.Engine, machine_code: Path) -> None:
        module = wasmtime.Module.deserialize(engine, machine_code.read_bytes())
        linker = wasmtime.Linker(engine)
        linker.define_unknown_imports_as_traps(module)
        self._engine, self._linked = engine, linker.instantiate_pre(module)

    def run(self, case: Examine, manner: RunMode, instructions: int) -> MachineRun:
        with wasmtime.Store(self._engine) as store:
            store.set_fuel(instructions)
            store.set_limits(memory_size=MOST_MEMORY, memories=1, table_elements=_MOST_TABLE_ENTRIES)
            exports = self._linked.instantiate(store).exports(store)
            memory, start, stack_pointer = exports["memory"], exports["_start"], exports["__stack_pointer"]
            assert isinstance(memory, wasmtime.Memory)
            assert isinstance(start, wasmtime.Func)
            assert isinstance(stack_pointer, wasmtime.Global)
            # The memory never moves, and a slice of a view cannot reach outside it.
            view = memoryview(memory.get_buffer_ptr(store)).cast("B")
            request = _encode_request(case, manner)
            view[EXCHANGE_START : EXCHANGE_START + len(request)] = request

            trapped, frames, text = _call_entry_point(start, store)

            exchange = Exchange.from_buffer_copy(view, EXCHANGE_START)
            report = exchange.report
            stop = Stop(report.stop) if report.stop in _RUNTIME_STOPS else trapped
            if stop is not Stop.EXITED and not NULL_END < stack_pointer.value(store) <= STACK_END:
                stop = Stop.STACK_OVERFLOW
            if stop in (Stop.UNCAUGHT, Stop.ABORTED):
                text = _read_c_string(view, report.thrown_type)
            return MachineRun(
                stop,
                frames,
                report,
                text or _read_c_string(view, report.text),
                _read_file_from_memory(view, exchange.files[1], case.output_limit),
                _read_file_from_memory(view, exchange.files[2], case.output_limit),
                zlib.crc32(view[report.branch_counts : report.branch_counts_end]),
                instructions - store.get_fuel(),
            )


def _call_entry_point(start: wasmtime.Func, store: wasmtime.Store) -> tuple[Stop, Frames, str]:
    """Run the program, and give how the engine says that it ended, and where."""
    try:
        start(store)
    except wasmtime.Trap as trap:
        frames = [Frame(frame.module_offset, frame.func_name or "") for frame in trap.frames]
        if (code := trap.trap_code) is not None:
            return _TRAPS.get(code, Stop.CRASHED), frames, ""
        return Stop.UNCAUGHT if "exception" in trap.message.splitlines()[-1] else Stop.CRASHED, frames, ""
    except wasmtime.WasmtimeError as error:
        call = re.search(r"unknown import: `[^`]*::(\w+)", str(error))
        return (Stop.UNSUPPORTED_CALL, (), call[1]) if call else (Stop.CRASHED, (), "")
    return Stop.EXITED, (), ""


def _encode_request(case: Examine, manner: RunMode) -> bytes:
    """The exchange, followed by all that it points to."""
    exchange, data = Exchange(), bytearray()

    def place(part: bytes) -> int:
        address = EXCHANGE_START + ctypes.sizeof(Exchange) + len(data)
        data.extend(part)
        return address

    request = exchange.request
    for field, value in zip(manner._fields, manner, strict=True):
        setattr(request, field, value)
    request.frees_everything = case.frees_everything
    request.output_limit, request.written_limit = case.output_limit, case.written_limit
    request.clock = case.clock
    request.has_seed, request.seed = case.seed is not None, case.seed or 0
    request.draws, request.draw_count = place(struct.pack(f"<{len(case.draws)}i", *case.draws)), len(case.draws)
    request.arguments, request.argument_count = place(_null_terminated(*case.arguments)), len(case.arguments)
    environment = _null_terminated(*case.environment)
    request.environment, request.environment_size = place(environment), len(environment)
    request.environment_count = len(case.environment)
    files = [("", case.typed), ("", b""), ("", b""), *case.files.items()]
    for at, (name, contents) in enumerate(files):
        encoded = name.encode(errors="replace")
        exchange.files[at] = ExchangedFile(place(encoded), len(encoded), place(contents), len(contents), len(contents))
    request.free_space = place(b"")
    return bytes(exchange) + data


def _null_terminated(*texts: str) -> bytes:
    return b"".join(text.encode(errors="replace") + b"\0" for text in texts)


def _read_c_string(view: memoryview, address: int) -> str:
    if not address:
        return ""
    return bytes(view[address : address + _LONGEST_TEXT]).partition(b"\0")[0].decode(errors="replace")


def _read_file_from_memory(view: memoryview, file: ExchangedFile, limit: int) -> bytes:
    return bytes(view[file.bytes : file.bytes + min(file.size, limit)])
