"""Running a compiled program that its author built with AddressSanitizer, and reading what that reports."""

import re
from dataclasses import replace
from pathlib import Path

from parlour_core.checking.exercise import Input, Printed
from parlour_core.checking.faults import MEMORY_CAUSES, Fault, SourcePlace
from parlour_core.checking.memory.stacks import NULL_PAGE, MemoryFaultWording, Stack, place_in_students_code
from parlour_core.checking.running.endings import abort_reason, ending_fault, limit_exceeded_fault
from parlour_core.checking.running.program import LOG_FILE, NamedProgram, Observation
from parlour_core.checking.running.run import Limit, Limits, Run
from parlour_core.files import MIB

_FRAME = re.compile(r"^@\|(?P<module>[^|]*)\|(?P<offset>\w+)\|(?P<file>[^|]*)\|(?P<line>\d+)\|(?P<function>.*)$", re.M)
_STACK = re.compile(r"(?:^@\|.*\n)+", re.M)
_ERROR = re.compile(r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)")
_LEAK = re.compile(r"^(Direct|Indirect) leak of (\d+) byte\(s\) in (\d+) object.*\n((?:@\|.*\n)*)", re.M)
_ADDRESS = re.compile(r"on unknown address (0x[0-9a-f]+)")
_VARIABLE = re.compile(r"'(\w+)'[^\n]*<== Memory access|of global variable '(\w+)'")
_OUT_OF_MEMORY = re.compile("hard rss limit exhausted|out of memory|out-of-memory|allocation-size-too-big")
_SIGNALS = {
    "FPE": "divides by zero (SIGFPE)",
    "ILL": "meets an illegal instruction, as at the end of a function that lacks its return (SIGILL)",
    "TRAP": "meets a trap, as at the end of a function that lacks its return (SIGTRAP)",
}
_SYMBOLIZING_SECONDS = 10


def _sanitizer_environment(limits: Limits, *, symbolize: bool) -> dict[str, str]:
    """The environment variables that set up the sanitizers.

    The user's own settings are replaced, so that every machine gives the same verdict.
    """
    options = {
        "log_path": LOG_FILE,
        "stack_trace_format": "'@|%m|%o|%s|%l|%f'",
        "symbolize": int(symbolize),
        "allow_addr2line": 1,
        # After a leak, the program still flushes its output and gives its own status.
        "exitcode": 0,
        "abort_on_error": 0,
        "handle_abort": 1,
        "handle_sigill": 1,
        "detect_stack_use_after_return": 0,
        "detect_container_overflow": 0,
        "verify_asan_link_order": 0,
        "quarantine_size_mb": 32,
        "hard_rss_limit_mb": limits.memory // MIB,
        "color": "never",
    }
    return {"ASAN_OPTIONS": ":".join(f"{name}={value}" for name, value in options.items()), "LSAN_OPTIONS": ""}


class SanitizedProgram(NamedProgram):
    """A ready program that was built with sanitizers.

    Looking up lines takes ten times as long as a run, so it is done once for each address.
    """

    def __init__(self, program: NamedProgram, wording: MemoryFaultWording) -> None:
        super().__init__(program.command, program.limits, program.runner)
        self._path, self._wording = Path(program.command[0]), wording
        self._module = self._path.resolve().name
        self._places: dict[str, SourcePlace | None] = {}
        slower = replace(self.limits, seconds=self.limits.seconds + _SYMBOLIZING_SECONDS)
        self._patient = NamedProgram(self.command, slower, self.runner)

    def observe(self, given: Input, *, alone: bool = False, hurried: bool = False) -> Observation:
        run, log = self.run(given, _sanitizer_environment(self.limits, symbolize=alone), alone=alone, ask_where=alone)
        if alone:
            self._cache_source_places(log)
        elif not run.exceeded and any(
            frame["offset"] not in self._places for frame in self._frames_in_this_program(log)
        ):
            self._cache_source_places(self._patient.run(given, _sanitizer_environment(self.limits, symbolize=True))[1])
        faults = self._faults_from_run_and_log(run, log)
        return Observation(
            Printed(run.output),
            run.errors,
            next((fault for fault in faults if fault.cause not in MEMORY_CAUSES), None),
            [fault for fault in faults if fault.cause in MEMORY_CAUSES],
            # A log with no fault in it is of the sanitizer's own trouble, such as a debugger.
            memory_checked=bool(faults) or not log.strip(),
            status=run.status,
        )

    def _frames_in_this_program(self, text: str) -> list[re.Match[str]]:
        return [frame for frame in _FRAME.finditer(text) if Path(frame["module"]).name == self._module]

    def _cache_source_places(self, log: str) -> None:
        places: dict[str, SourcePlace | None] = {}
        for frame in self._frames_in_this_program(log):
            # An address has a frame for each function that was inlined there.
            if not places.get(frame["offset"]):
                file, function = (frame[part].replace("<null>", "") for part in ("file", "function"))
                places[frame["offset"]] = place_in_students_code(
                    self._path, frame["module"], file, int(frame["line"]), function
                )
        self._places.update(places)

    def _student_stack_in(self, text: str) -> Stack:
        return [place for frame in self._frames_in_this_program(text) if (place := self._places.get(frame["offset"]))]

    def _faults_from_run_and_log(self, run: Run, log: str) -> list[Fault]:
        if run.exceeded is Limit.TIME and (stack := self._student_stack_in(log)):
            fault = limit_exceeded_fault(Limit.TIME, self.limits)
            places = tuple(place._replace(role="still running here") for place in stack[:2])
            return [replace(fault, detail=f"{fault.detail} It was at {stack[0]}", places=places)]
        if not run.exceeded and _OUT_OF_MEMORY.search(log):
            return [limit_exceeded_fault(Limit.MEMORY, self.limits)]
        if not run.exceeded and (error := _ERROR.search(log)):
            fault = self._fault_from_report(error[1], log[error.start() :], run)
            if fault.cause not in MEMORY_CAUSES:
                return [fault]
            return [fault, self._wording.crash(fault.places[:1], "is stopped by the sanitizer")]
        ending = ending_fault(run, self.limits)
        return [*filter(None, [ending]), *self._leak_faults(log)]

    def _fault_from_report(self, kind: str, report: str, run: Run) -> Fault:
        words, texts = self._wording, [*_STACK.findall(report), "", ""]
        here, other = self._student_stack_in(texts[0]), self._student_stack_in(texts[1])
        verb = "writes" if re.search(r"\bWRITE (of size|memory access)", report) else "reads"
        variable = next((f"the variable {found[1] or found[2]}" for found in _VARIABLE.finditer(report)), "a variable")
        match kind:
            case "SEGV" | "BUS":
                address = None if "high value address" in report else _ADDRESS.search(report)
                return words.null_or_wild_access(
                    here, verb, is_null=address is not None and int(address[1], 16) < NULL_PAGE
                )
            case "stack-overflow":
                return words.stack_overflow(here)
            case "ABRT":
                return words.crash(here, f"{abort_reason(run.errors) or 'aborts'} (SIGABRT)")
            case "FPE" | "ILL" | "TRAP":
                return words.crash(here, _SIGNALS[kind])
            case "heap-use-after-free" | "double-free":
                # The first frame is the delete operator itself.
                by_student = bool(self._student_stack_in("".join(texts[1].splitlines(keepends=True)[:2])))
                return words.use_after_delete(
                    here, None if kind == "double-free" else verb, other, by_library=not by_student
                )
            case "heap-buffer-overflow":
                return words.access_outside_block(here, verb, other)
            case "alloc-dealloc-mismatch":
                return words.mismatched_delete(here, other)
            case "new-delete-type-mismatch":
                return words.deleted_as_wrong_type(here, other)
            case "free" | "bad-free":
                return words.delete_without_new(here)
            case "stack-use-after-scope" | "stack-use-after-return":
                return words.bad_access(here, f"{verb} {variable} after its life has ended")
            case _ if "-buffer-" in kind:
                return words.bad_access(here, f"{verb} outside {variable}")
        return words.bad_access(here, f"makes a bad access ({kind})")

    def _leak_faults(self, log: str) -> list[Fault]:
        leaks = _LEAK.findall(log)
        # What hangs from a lost block is lost with it, and is no fault of its own. A ring has no such first block.
        firsts = [stack for kind, _, _, stack in leaks if kind == "Direct"] or [stack for *_, stack in leaks[:1]]
        size, blocks = (sum(int(leak[part]) for leak in leaks) for part in (1, 2))
        return [self._wording.leak(self._student_stack_in(stack), size, blocks) for stack in firsts]
