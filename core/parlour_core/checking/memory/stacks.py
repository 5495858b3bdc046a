"""Which frames of a stack are the student's, and how a memory fault is put in words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from parlour_core.checking.faults import EVERYTHING, MEMORY, Cause, Fault, Group, SourcePlace
from parlour_core.text import counted

_LIBRARY_FUNCTION = re.compile(r"std::|_|operator (new|delete)|(m|c|re)alloc$|free$")
_LIBRARY_FILE = re.compile(r"/include/c\+\+/|libsanitizer|compiler-rt|/sysdeps/|^/usr/include/")
_DECORATION = re.compile(r"\(anonymous namespace\)::|\[abi:\w+\]")
_TEMPLATE = re.compile(r"(?<!operator)(?<!operator<)<[^<>]*>")
_NAME = re.compile(r"[\w:~]*operator(\(\)|[^(]+)|[\w:~]+(?=\(|$)")

NULL_PAGE = 4096
"""In a compiled program, an address below this came from a null pointer."""

Stack = Sequence[SourcePlace]
"""The student's own frames, the innermost first."""


def place_in_students_code(program: Path, module: str, file: str, line: int, function: str) -> SourcePlace | None:
    """A frame of a compiled program as a place in the student's source, unless it is a library's."""
    name = function_name(function)
    if Path(module).name != program.resolve().name or not name:
        return None
    if _LIBRARY_FUNCTION.match(name) or _LIBRARY_FILE.search(file):
        return None
    return SourcePlace(Path(file).name, line, name)


def function_name(signature: str) -> str:
    """`CardList::remove` from a signature with its types."""
    text, removed = _DECORATION.sub("", signature), 1
    while removed:
        text, removed = _TEMPLATE.subn("", text)
    found = _NAME.search(text)
    return found[0].strip() if found else ""


@dataclass(frozen=True)
class MemoryFaultWording:
    """Puts memory faults into words.

    The box's and the memory tools' reports all go through here, so that a fault reads the same from each.
    """

    allocation: str

    def crash(self, stack: Stack, how: str) -> Fault:
        return _fault_at_stack(Cause.CRASH, stack, how, EVERYTHING)

    def null_or_wild_access(self, stack: Stack, verb: str, *, is_null: bool) -> Fault:
        pointer = "a null pointer" if is_null else "a pointer that was never set, or is no longer valid"
        return _fault_at_stack(Cause.CRASH, stack, f"{verb} through {pointer}", MEMORY)

    def call_through_bad_pointer(self, stack: Stack) -> Fault:
        return _fault_at_stack(
            Cause.CRASH, stack, "calls through a pointer that is null, or is no longer valid", MEMORY
        )

    def stack_overflow(self, stack: Stack) -> Fault:
        # Where the stack runs out is chance; the call that repeats is not.
        repeating = sorted({place for place in stack if stack.count(place) > 2})
        return self.crash(repeating[:1] or stack, "overflows the stack; is there an endless recursion?")

    def use_after_delete(
        self, stack: Stack, verb: str | None, deleted: Stack, allocated: Stack = (), *, by_library: bool
    ) -> Fault:
        """The fault of using deleted memory. With no verb, it is a second delete."""
        what, done = ("memory", "freed") if by_library else (self.allocation, "deleted")
        who = f"{deleted[0].short} {done}" if deleted else f"was {done}"
        related = (*_top_frame_with_role(deleted, f"{done} here"), *_top_frame_with_role(allocated, "allocated here"))
        cause = Cause.BAD_ACCESS if verb else Cause.BAD_DELETE
        return _fault_at_stack(cause, stack, f"{verb or 'deletes again'} {what} that {who}", MEMORY, related)

    def access_outside_block(self, stack: Stack, verb: str, allocated: Stack) -> Fault:
        block = f"the block that {allocated[0].short} allocated" if allocated else "an allocated block"
        return _fault_at_stack(
            Cause.BAD_ACCESS,
            stack,
            f"{verb} outside {block}",
            MEMORY,
            _top_frame_with_role(allocated, "allocated here"),
        )

    def bad_access(self, stack: Stack, detail: str) -> Fault:
        return _fault_at_stack(Cause.BAD_ACCESS, stack, detail, MEMORY)

    def mismatched_delete(self, stack: Stack, allocated: Stack) -> Fault:
        detail = "frees memory in the wrong way: new goes with delete, new[] with delete[], and malloc with free"
        return _fault_at_stack(
            Cause.BAD_DELETE, stack, detail, MEMORY, _top_frame_with_role(allocated, "allocated here")
        )

    def deleted_as_wrong_type(self, stack: Stack, allocated: Stack) -> Fault:
        detail = "deletes an object as another type; does a destructor lack virtual?"
        return _fault_at_stack(
            Cause.BAD_DELETE, stack, detail, MEMORY, _top_frame_with_role(allocated, "allocated here")
        )

    def delete_without_new(self, stack: Stack) -> Fault:
        return _fault_at_stack(Cause.BAD_DELETE, stack, "deletes something that new did not make", MEMORY)

    def missing_return(self, stack: Stack) -> Fault:
        return _fault_at_stack(
            Cause.UNDEFINED, stack, "reaches the end of the function without returning a value", MEMORY
        )

    def leak(self, stack: Stack, size: int, blocks: int) -> Fault:
        amount = f"the run leaks {counted(blocks, 'object')} ({counted(size, 'byte')})"
        return _fault_at_stack(Cause.LEAK, stack, f"allocates memory that is never deleted; {amount}", MEMORY)

    def never_deleted(self, stack: Stack) -> Fault:
        """The fault of a block that is not lost, but is never deleted.

        A block that a variable still points to at the end, where the exercise demands that all are deleted.
        """
        return _fault_at_stack(
            Cause.LEAK, stack, "allocates memory that is still not deleted when the program ends", MEMORY
        )

    def uninitialised(self, stack: Stack, origin: Stack, *, on_heap: bool) -> Fault:
        detail = "uses a value that was never initialised"
        if origin and on_heap:
            detail += f", in memory that {origin[0].short} allocated"
        elif origin:
            detail += f", from a local variable of {origin[0].function}"
        related = _top_frame_with_role(origin, "allocated here") if on_heap else ()
        return _fault_at_stack(Cause.UNINITIALISED, stack, detail, MEMORY, related)


def _top_frame_with_role(stack: Stack, role: str) -> tuple[SourcePlace, ...]:
    return tuple(place._replace(role=role) for place in stack[:1])


def _fault_at_stack(cause: Cause, stack: Stack, detail: str, groups: frozenset[Group], related: Stack = ()) -> Fault:
    if not stack:
        return Fault(cause, f"the program {detail}", groups, tuple(related))
    places = (stack[0], *related, *_top_frame_with_role(stack[1:], "called from here"))
    return Fault(cause, f"{stack[0]}: {detail}", groups, places, identity=stack[0].short)
