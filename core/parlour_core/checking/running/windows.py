"""A program and its children on Windows: a job object, which ends them when it closes, even if Parlour is killed."""

import ctypes
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from ctypes import wintypes
from typing import Any

from parlour_core.checking.running.run import Limits

assert sys.platform == "win32"

_CREATE_SUSPENDED = 0x4
_SUSPEND_AND_ASSIGN = 0x0800 | 0x0100 | 0x0001
"""The rights to resume a process, set its quota and terminate it."""
_EXTENDED_LIMITS = 9
_LIMIT_JOB_MEMORY, _NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x200, 0x400, 0x2000
_PATIENCE_SECONDS = 5

_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with the fields that go unused run together."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("priorities", wintypes.DWORD * 2),
        ("transfers", ctypes.c_uint64 * 6),
        ("process_memory", ctypes.c_size_t),
        ("job_memory", ctypes.c_size_t),
        ("peak_process_memory", ctypes.c_size_t),
        ("peak_job_memory", ctypes.c_size_t),
    )


class ProcessFamily:
    """A running program and all the processes that it starts."""

    def __init__(self, command: Sequence[str], limits: Limits, **options: Any) -> None:
        if getattr(sys, "frozen", False):
            _kernel.SetDllDirectoryW(None)  # or the program would load the bundle's libraries
        # It starts suspended, so that it can have no child outside the job.
        flags = subprocess.CREATE_NO_WINDOW | _CREATE_SUSPENDED
        self.process = subprocess.Popen(command, creationflags=flags, **options)
        self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        # There is room above the limit, so that passing it is seen and named.
        settings = _JobLimits(flags=_LIMIT_JOB_MEMORY | _NO_CRASH_DIALOG | _KILL_ON_CLOSE)
        settings.job_memory = limits.memory * 3 // 2
        _kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, ctypes.byref(settings), ctypes.sizeof(settings))
        handle = wintypes.HANDLE(_kernel.OpenProcess(_SUSPEND_AND_ASSIGN, False, self.process.pid))
        _kernel.AssignProcessToJobObject(self._job, handle)
        ctypes.WinDLL("ntdll").NtResumeProcess(handle)
        _kernel.CloseHandle(handle)

    def wait(self, seconds: float) -> bool:
        """Wait up to so long, and say whether the program has ended."""
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)
        return self.process.returncode is not None

    def memory(self) -> int:
        found = _JobLimits()
        _kernel.QueryInformationJobObject(self._job, _EXTENDED_LIMITS, ctypes.byref(found), ctypes.sizeof(found), None)
        return int(found.peak_job_memory)

    def seconds_waiting_for_a_core(self) -> float:
        """Zero, since Windows does not say how long a process waited."""
        return 0

    def request_stack_trace(self) -> None:
        """Do nothing, since Windows has no signal to ask with."""

    def end(self) -> None:
        _kernel.TerminateJobObject(self._job, 1)
        _kernel.CloseHandle(self._job)
        with suppress(OSError):
            self.process.kill()
        self.wait(_PATIENCE_SECONDS)
