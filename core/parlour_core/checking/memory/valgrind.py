"""Running a compiled program that the user named under valgrind, and reading its XML."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from parlour_core.checking.exercise import Input
from parlour_core.checking.faults import Fault
from parlour_core.checking.memory.stacks import NULL_PAGE, MemoryFaultWording, Stack, place_in_students_code
from parlour_core.checking.running.endings import abort_reason
from parlour_core.checking.running.program import LOG_FILE, CannotStart, NamedProgram
from parlour_core.checking.running.run import Limit

_OPTIONS = (
    *("--command-line-only=yes", "--quiet", "--vgdb=no", "--child-silent-after-fork=yes", "--num-callers=40"),
    *("--leak-check=full", "--show-leak-kinds=definite", "--track-origins=yes", "--xml=yes", f"--xml-file={LOG_FILE}"),
)
_STARTING_SECONDS = 20
_SLOWDOWN = 10
_UNINITIALISED = ("UninitCondition", "UninitValue", "SyscallParam")
_BAD_ACCESSES = ("InvalidRead", "InvalidWrite", "InvalidFree", "MismatchedFree", "InvalidJump", "Overlap")
_ADDRESS = re.compile(r"Address (0x[0-9a-fA-F]+)")


class Valgrind:
    def __init__(self, valgrind: str, plain: NamedProgram, wording: MemoryFaultWording) -> None:
        limits = plain.limits
        limits = replace(limits, seconds=_STARTING_SECONDS + _SLOWDOWN * limits.seconds, memory=2 * limits.memory)
        self._program = NamedProgram([valgrind, *_OPTIONS, *plain.command], limits, plain.runner)
        self._path, self._wording = Path(plain.command[0]), wording
        self.has_timed_out = False

    def faults(self, given: Input) -> list[Fault] | None:
        """The faults that valgrind finds in a run on one input.

        None if valgrind found nothing but did not see the run through, which is not the student's fault.
        """
        try:
            run, log = self._program.run(given)
        except CannotStart:
            return None
        self.has_timed_out |= run.exceeded is Limit.TIME
        report, is_whole = _parse_xml_log(log)
        errors = [error for error in report.iter("error") if self._student_stack_in(error)]
        signal = report.find("fatal_signal")
        if signal is not None and signal.findtext("signame") == "SIGILL":  # valgrind lacks some instructions
            return None
        # One mistake sets off many reports, so only the first of each sort counts.
        unset, access = (
            next((error for error in errors if error.findtext("kind") in kinds), None)
            for kinds in (_UNINITIALISED, _BAD_ACCESSES)
        )
        faults = [] if unset is None else [self._uninitialised_fault(unset)]
        if access is not None:
            fault = self._bad_access_fault(access, crashed=signal is not None)
            return [*faults, fault if signal is None else fault.made_fatal()]
        if signal is not None:
            return [*faults, self._crash_fault(signal, run.errors)]
        if not is_whole:
            return faults or None
        leaks = [error for error in errors if error.findtext("kind") == "Leak_DefinitelyLost"]
        size, blocks = (
            sum(int(leak.findtext(f"xwhat/leaked{unit}", "0")) for leak in leaks) for unit in ("bytes", "blocks")
        )
        return faults + [self._wording.leak(self._student_stack_in(leak), size, blocks) for leak in leaks]

    def _student_stack_in(self, error: Element, index: int = 0, depth: int | None = None) -> Stack:
        frames = [frame for stack in error.findall("stack")[index : index + 1] for frame in stack[:depth]]
        places = []
        for frame in frames:
            file = frame.findtext("file", "")
            path = str(Path(frame.findtext("dir", ""), file)) if file else ""
            line = int(frame.findtext("line", "0"))
            places.append(
                place_in_students_code(self._path, frame.findtext("obj", ""), path, line, frame.findtext("fn", ""))
            )
        return [place for place in places if place]

    def _uninitialised_fault(self, error: Element) -> Fault:
        origin = (
            self._student_stack_in(error, len(error.findall("stack")) - 1) if len(error.findall("stack")) > 1 else []
        )
        on_heap = any("heap allocation" in (note.text or "") for note in error.iter("auxwhat"))
        return self._wording.uninitialised(self._student_stack_in(error), origin, on_heap=on_heap)

    def _bad_access_fault(self, error: Element, *, crashed: bool) -> Fault:
        words, kind, about = self._wording, error.findtext("kind", ""), error.findtext("auxwhat", "")
        here, other = self._student_stack_in(error), self._student_stack_in(error, 1)
        verb = "writes" if kind == "InvalidWrite" else "reads"
        if kind == "MismatchedFree":
            return words.mismatched_delete(here, other)
        if "inside a block" in about and about.endswith("free'd"):
            by_library = not self._student_stack_in(error, 1, depth=2)
            return words.use_after_delete(here, None if kind == "InvalidFree" else verb, other, by_library=by_library)
        if kind == "InvalidFree":
            return words.delete_without_new(here)
        if "a block of size" in about:
            return words.access_outside_block(here, verb, other)
        if crashed:
            address = _ADDRESS.match(about)
            return words.null_or_wild_access(
                here, verb, is_null=address is not None and int(address[1], 16) < NULL_PAGE
            )
        return words.bad_access(here, f"{verb} memory that is not its own")

    def _crash_fault(self, signal: Element, errors: str) -> Fault:
        stack, name = self._student_stack_in(signal), signal.findtext("signame")
        if name == "SIGSEGV" and any(stack.count(place) > 4 for place in stack):
            return self._wording.stack_overflow(stack)
        how = "divides by zero" if name == "SIGFPE" else abort_reason(errors) or "crashes"
        return self._wording.crash(stack, f"{how} ({name})")


def _parse_xml_log(log: str) -> tuple[Element, bool]:
    """What valgrind had reported by the time that the run ended or was stopped, and whether that is all."""
    parser: XMLPullParser[Element] = XMLPullParser()
    found = Element("report")
    with suppress(ParseError):
        parser.feed(log)
        for *_, element in parser.read_events():
            if isinstance(element, Element) and element.tag in ("error", "fatal_signal"):
                found.append(element)
    return found, "</valgrindoutput>" in log
