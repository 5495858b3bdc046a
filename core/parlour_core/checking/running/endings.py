"""A run that did not end well, in words."""

import re
import signal

from parlour_core.checking.faults import EVERYTHING, Cause, Fault
from parlour_core.checking.running.run import Limit, Limits, Run
from parlour_core.files import MIB

_SIGNALS = {each.value: each.name for each in signal.Signals}
_MEANINGS = {
    "SIGSEGV": "it used memory that is not its own, as through a null pointer",
    "SIGBUS": "it used memory that is not its own",
    "SIGFPE": "it divided by zero",
    "SIGILL": "it met an illegal instruction, as at the end of a function that lacks its return",
    "SIGABRT": "it aborted",
}
_WINDOWS_EXCEPTIONS = {
    0x40000015: "an abort",
    0x80000003: "a breakpoint",
    0xC0000005: "an access violation: it used memory that is not its own, as through a null pointer",
    0xC0000017: "a lack of memory",
    0xC000001D: "an illegal instruction, as at the end of a function that lacks its return",
    0xC000007B: "a DLL that was built for another kind of program",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow; is there an endless recursion?",
    0xC0000135: "a missing DLL; is the compiler's bin folder on the PATH?",
    0xC0000139: "a DLL of the wrong version; is the compiler's bin folder first on the PATH?",
    0xC0000374: "a corrupted heap, as after deleting something twice",
    0xC0000409: "an abort, or an overrun of an array on the stack",
}
_FIRST_WINDOWS_ERROR = 0xC0000000
_UNCAUGHT = re.compile(r"after throwing an instance of '(.+)'|uncaught exception of type ([\w:]+)")
_ASSERTION = re.compile(r"Assertion [`'](.+)' failed|Assertion failed: (.+?), (?:file|function)")


def ending_fault(run: Run, limits: Limits) -> Fault | None:
    if run.exceeded:
        return limit_exceeded_fault(run.exceeded, limits)
    if run.status < 0:
        name = _SIGNALS.get(-run.status, f"signal {-run.status}")
        if name == "SIGXFSZ":
            return limit_exceeded_fault(Limit.FILES, limits)
        meaning = f"it {words}" if (words := abort_reason(run.errors)) else _MEANINGS.get(name)
        return _crash_fault(f"{name}: {meaning}" if meaning else name, run.status)
    if run.status and (words := abort_reason(run.errors)):  # on Windows, abort() is only an exit status
        return _crash_fault(f"an abort: it {words}", run.status)
    if run.status in _WINDOWS_EXCEPTIONS or run.status >> 16 == _FIRST_WINDOWS_ERROR >> 16:
        return _crash_fault(_WINDOWS_EXCEPTIONS.get(run.status, f"Windows exception 0x{run.status:08X}"), run.status)
    return nonzero_exit_fault(run.status - 2**32 if run.status >= 2**31 else run.status)  # Windows gives -1 unsigned


def nonzero_exit_fault(status: int) -> Fault | None:
    return Fault(Cause.STATUS, f"the program exited with status {status}, not 0", identity=status) if status else None


def limit_exceeded_fault(limit: Limit, limits: Limits) -> Fault:
    cause, detail = {
        Limit.TIME: (Cause.TIME_OUT, "was still running when its time was up; is there an endless loop?"),
        Limit.OUTPUT: (Cause.FLOOD, f"printed more than {limits.output // MIB} MiB, and was stopped"),
        Limit.MEMORY: (Cause.TOO_MUCH_MEMORY, f"took more than {limits.memory // MIB} MiB, and was stopped"),
        Limit.FILES: (Cause.TOO_MUCH_WRITTEN, f"wrote {limits.files // MIB} MiB of files, and was stopped"),
    }[limit]
    return Fault(cause, f"the program {detail}", EVERYTHING)


def abort_reason(errors: str) -> str:
    """Why a program aborted, if the C++ library said so on standard error."""
    if found := _UNCAUGHT.search(errors[-2000:]):
        return f"throws {found[1] or found[2].rstrip(':')}, which nothing catches"
    if found := _ASSERTION.search(errors[-2000:]):
        return f"fails the assertion {found[1] or found[2]}"
    return ""


def _crash_fault(how: str, status: int) -> Fault:
    return Fault(Cause.CRASH, f"the program was ended by {how}", EVERYTHING, identity=status)
