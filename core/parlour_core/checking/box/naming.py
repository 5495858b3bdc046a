"""What the engine saw, as faults in a student's words and with their lines."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from parlour_core.checking.box.advice import ShallowCopy
from parlour_core.checking.box.engine.exchange import MIB, STACK_END, Stop
from parlour_core.checking.box.engine.messages import Examination, Frames, Incident, Leaks
from parlour_core.checking.faults import Fault, SourcePlace
from parlour_core.checking.memory.stacks import MemoryFaultWording, Stack, function_name
from parlour_core.checking.running.endings import limit_exceeded_fault, nonzero_exit_fault
from parlour_core.checking.running.run import Limit, Limits

_LIMITS = {
    Stop.OUT_OF_INSTRUCTIONS: Limit.TIME,
    Stop.TOO_MUCH_OUTPUT: Limit.OUTPUT,
    Stop.TOO_MUCH_MEMORY: Limit.MEMORY,
    Stop.TOO_MUCH_WRITTEN: Limit.FILES,
}
_CRASHES = {
    Stop.READ_ONLY: "changes a constant, such as text in quotes",
    Stop.DIVISION: "divides by zero",
    Stop.ABORTED: "aborts",
}
_ALLOCATOR = re.compile(r"stop_run|__parlour|allocate$|release$|operator (new|delete)|_Zd.._ours|free$|[mc]alloc$")
"""The runtime's own functions, at the top of the stack of a new or a delete."""
_SIMPLE_TYPES = {"i": "int", "j": "unsigned", "l": "long", "c": "char", "b": "bool", "d": "double", "f": "float"}
_TYPES = {**_SIMPLE_TYPES, "PKc": "const char*"}
_MOST_LOOPS = 3
_FEW_FRAMES = 10
"""A stack that overflows with fewer frames does so by their size."""
_MAIN = re.compile(r"__original_main|__main_\w+")


@dataclass(frozen=True)
class FaultNamer:
    place_of: Callable[[int], SourcePlace | None]
    """The student's line at an offset of the program."""
    is_in_loop: Callable[[SourcePlace], bool]
    copies: Sequence[ShallowCopy]
    wording: MemoryFaultWording
    limits: Limits

    def ending_fault(self, seen: Examination) -> Fault | None:
        """How the plain run ended, unless that was well."""
        incident = seen.ending
        if incident.stop is Stop.EXITED:
            return nonzero_exit_fault(seen.status)
        here, words = self._students_lines_in_stack(incident.frames), self.wording
        if incident.stop in _LIMITS:
            return self._limit_exceeded_fault(_LIMITS[incident.stop], here)
        match incident.stop:
            case Stop.NULL_POINTER | Stop.WILD_POINTER:
                return words.null_or_wild_access(
                    here, _reads_or_writes(incident), is_null=incident.stop is Stop.NULL_POINTER
                )
            case Stop.BAD_CALL:
                return words.call_through_bad_pointer(here)
            case Stop.STACK_OVERFLOW if len(set(here)) == len(here) and len(incident.frames) < _FEW_FRAMES:
                return words.crash(here, f"has local variables that need more than the stack's {STACK_END // MIB} MiB")
            case Stop.STACK_OVERFLOW:
                return words.stack_overflow(here)
            case Stop.UNCAUGHT:
                return words.crash(here, f"throws {_demangle_type_name(incident.text)}, which nothing catches")
            case Stop.ASSERTION:
                return words.crash(here, f"fails the assertion {incident.text}")
            case Stop.UNSUPPORTED_CALL:
                return words.crash(here, f"needs the system call {incident.text}, which the checker does not offer")
        return words.crash(here, _CRASHES.get(incident.stop, "crashes"))

    def memory_faults(self, seen: Examination) -> list[Fault]:
        faults = []
        if seen.bad_access:
            faults.append(self._bad_access_fault(seen.bad_access))
        if unset := seen.unset_read:
            faults.append(
                self.wording.uninitialised(
                    self._students_lines_in_stack(unset.frames),
                    self._students_lines_in_stack(unset.allocated),
                    on_heap=True,
                )
            )
        if seen.missing_return is not None:
            faults.append(self.wording.missing_return(self._students_lines_in_stack(seen.missing_return)))
        return list({fault.key: fault for fault in [*faults, *self._leak_faults(seen.leaks)]}.values())

    def _limit_exceeded_fault(self, limit: Limit, stack: Stack) -> Fault:
        """The fault of a run that passed a limit.

        Where the run was stopped is chance. A loop on the way there is the likelier cause.
        """
        fault = limit_exceeded_fault(limit, self.limits)
        suspects = [place for place in dict.fromkeys(stack) if self.is_in_loop(place)] or stack
        if not suspects:
            return fault
        joint = " It was at" if fault.detail.endswith("?") else " at"
        places = tuple(place._replace(role="still running here") for place in suspects[:_MOST_LOOPS])
        return replace(fault, detail=f"{fault.detail}{joint} {suspects[0]}", places=places)

    def _bad_access_fault(self, incident: Incident) -> Fault:
        here, words, verb = self._students_lines_in_stack(incident.frames), self.wording, _reads_or_writes(incident)
        allocated = self._students_lines_in_stack(incident.allocated)
        variable = f"the variable {incident.text}" if incident.text.isidentifier() else "a variable"
        match incident.stop:
            case Stop.AFTER_DELETE | Stop.DELETED_TWICE:
                return self._use_after_delete_fault(incident)
            case Stop.OUTSIDE_BLOCK:
                return words.access_outside_block(here, verb, allocated)
            case Stop.OUTSIDE_LOCAL | Stop.OUTSIDE_GLOBAL:
                return words.bad_access(here, f"{verb} outside {variable}")
            case Stop.OUT_OF_SCOPE:
                return words.bad_access(here, f"{verb} {variable} after its life has ended")
            case Stop.LIBRARY_CHECK:
                return words.bad_access(here, _reword_library_assertion(incident.text))
            case Stop.NOT_ALLOCATED:
                return words.delete_without_new(here)
            case Stop.WRONG_DELETE:
                return words.mismatched_delete(here, allocated)
            case Stop.WRONG_TYPE:
                return words.deleted_as_wrong_type(here, allocated)
        return words.bad_access(here, f"{verb} memory that is not its own")

    def _use_after_delete_fault(self, incident: Incident) -> Fault:
        here, deleted = self._students_lines_in_stack(incident.frames), self._students_lines_in_stack(incident.deleted)
        verb = None if incident.stop is Stop.DELETED_TWICE else _reads_or_writes(incident)
        by_library = not self._is_students_call(incident.deleted)
        fault = self.wording.use_after_delete(
            here, verb, deleted, self._students_lines_in_stack(incident.allocated), by_library=by_library
        )
        copy = self._shallow_copy_to_blame(incident)
        if copy is None:
            return fault
        lacks = "operator=" if copy.is_assignment else "copy constructor"
        why = f"{copy.place.short} copies a {copy.class_name}, which has no {lacks}, so the two share their memory"
        places = (*fault.places[:1], copy.place._replace(role="copied here"), *fault.places[1:])
        return replace(fault, detail=f"{fault.detail}; {why}", places=places)

    def _shallow_copy_to_blame(self, incident: Incident) -> ShallowCopy | None:
        """A copy of an object whose destructor deleted the block, unless that very call then went on to use it."""
        for copy in self.copies:
            deleters = _callers_of_destructor(incident.deleted, copy.class_name)
            if deleters is not None and deleters != _callers_of_destructor(incident.frames, copy.class_name):
                return copy
        return None

    def _leak_faults(self, leaks: Leaks) -> Iterator[Fault]:
        for frames in leaks.reachable:
            # What a vector or a string still holds when the program calls exit is not the student's to delete.
            if self._is_students_call(frames):
                yield self.wording.never_deleted(self._students_lines_in_stack(frames))
        for frames in leaks.lost:
            yield self.wording.leak(self._students_lines_in_stack(frames), leaks.lost_bytes, leaks.lost_blocks)

    def _is_students_call(self, frames: Frames) -> bool:
        """Whether the student's own line made this call of new or delete, and not the library on its behalf."""
        caller = next((frame for frame in frames if not _ALLOCATOR.match(frame.function)), None)
        return caller is not None and self.place_of(caller.offset) is not None

    def _students_lines_in_stack(self, frames: Frames) -> Stack:
        places = ((self.place_of(frame.offset), frame.function) for frame in frames)
        return [place._replace(function=function_name(_MAIN.sub("main", name))) for place, name in places if place]


def _callers_of_destructor(frames: Frames, class_name: str) -> Frames | None:
    """The frames outside a class's outermost destructor, if one is running."""
    inside = [at for at, frame in enumerate(frames) if function_name(frame.function).endswith(f"~{class_name}")]
    return frames[inside[-1] + 1 :] if inside else None


def _reads_or_writes(incident: Incident) -> str:
    return "writes" if incident.is_write else "reads"


def _reword_library_assertion(message: str) -> str:
    """The library's failed assertion in plain words.

    From one such as "vector[] index out of bounds" or "front() called on an empty vector".
    """
    container = re.search(r"vector|string|deque|array|list|optional", message)
    kind = f"{'an' if container[0][0] in 'ao' else 'a'} {container[0]}" if container else "a container"
    if "out of bounds" in message or "out-of-bounds" in message:
        return f"uses an index past the size of {kind}"
    if "empty" in message:
        return f"uses an element of {kind} that is empty"
    return f"breaks a rule of the library: {message}"


def _demangle_type_name(mangled: str) -> str:
    """A mangled type's name, such as std::out_of_range for St12out_of_range, without a template's arguments."""
    if mangled in _TYPES:
        return _TYPES[mangled]
    rest = mangled.lstrip("PKN")
    names = ["std"] if rest.startswith("St") else []
    rest = rest.removeprefix("St")
    while length := re.match(r"\d+", rest):
        end = length.end() + int(length[0])
        names.append(rest[length.end() : end])
        rest = rest[end:]
    name = "::".join(name for name in names if not name.startswith("_")).replace("basic_string", "string")
    return (name + "*" if mangled.startswith("P") else name) if name else "an exception"
