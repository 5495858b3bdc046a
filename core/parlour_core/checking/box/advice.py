"""The compiler's warnings that point at real mistakes, in plain words."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from parlour_core.checking.box.diagnostics import Diagnostic
from parlour_core.checking.faults import MEMORY, Advice, Cause, Fault, SourcePlace

MISSING_RETURN = "return-type"
_RETURNED_LOCAL = "return-stack-address"
_SHALLOW_COPY = "deprecated-copy-with-user-provided-dtor"

# Each warning's name, how its message starts, and the advice. {0} is the first name that the message quotes.
_ADVICE = (
    (MISSING_RETURN, "non-void", "This function can reach its end without returning a value."),
    ("uninitialized", "(variable|field)", "{0} is used here before it has been given a value."),
    ("sometimes-uninitialized", "variable", "On one way through this line, {0} is never given a value before its use."),
    ("parentheses", "using the result of an assignment", "This condition assigns with =. To compare, write ==."),
    ("parentheses", "(chained comparison|comparisons like)", "a < b < c does not test both. Write a < b && b < c."),
    ("unused-comparison", "equality", "This compares with ==, and does nothing with the answer. To assign, write =."),
    ("empty-body", "", "The ; here is the whole body of the if or the loop, so the next lines always run once."),
    ("misleading-indentation", "", "This line is indented as if it were in the if or the loop above, but it is not."),
    ("self-assign", "", "This assigns a variable to itself. If a member has the same name, write this-> before it."),
    ("self-assign-field", "", "This assigns a member to itself."),
    ("array-bounds", "array index", "This index is outside the array."),
    ("division-by-zero", "", "This divides by zero."),
    ("infinite-recursion", "", "Every way through this function calls it again, so it never returns."),
    ("delete-abstract-non-virtual-dtor", "", "{0} has virtual functions, so it needs a virtual destructor."),
    ("delete-non-abstract-non-virtual-dtor", "", "{0} has virtual functions, so it needs a virtual destructor."),
    ("mismatched-new-delete", "", "new goes with delete, and new[] with delete[]."),
    ("string-compare", "", "This compares where two texts are, not what they say. Use std::string, or strcmp."),
    ("string-plus-int", "", "Adding a number to text in quotes skips letters. To join them, use std::to_string."),
    ("tautological-overlap-compare", "", "This condition always has the same answer. Are && and || mixed up?"),
    ("tautological-constant-out-of-range-compare", "", "This comparison always has the same answer."),
    ("multichar", "", "Single quotes hold one character. For text, use double quotes."),
    ("sizeof-array-argument", "", "An array parameter is a pointer, so sizeof does not give the array's size."),
)
_NAMES = dict.fromkeys([*(name for name, _, _ in _ADVICE), _RETURNED_LOCAL, _SHALLOW_COPY])
# Some of clang's warnings are errors unless it is told otherwise, and g++ takes those programs.
WARNING_FLAGS = ("-Wno-everything", *(flag for name in _NAMES for flag in (f"-W{name}", f"-Wno-error={name}")))


class ShallowCopy(NamedTuple):
    """A line that copies an object whose class has a destructor, but does not say how it is to be copied."""

    class_name: str
    place: SourcePlace
    is_assignment: bool


def advice_from_warnings(warnings: Iterable[Diagnostic]) -> list[Advice]:
    advice = (
        Advice(words.format(_first_quoted_name(warning)), warning.place)
        for warning in warnings
        for name, start, words in _ADVICE
        if warning.place and warning.flag == name and re.match(start, warning.text)
    )
    return sorted(set(advice), key=lambda each: (each.place, each.text))


def undefined_behaviour_faults(warnings: Iterable[Diagnostic]) -> list[Fault]:
    """The faults that the compiler is sure of, and that no run can show."""
    places = sorted({each.place for each in warnings if each.flag == _RETURNED_LOCAL and each.place})
    detail = "returns a pointer or a reference to a local value, which is gone once the function returns"
    return [Fault(Cause.UNDEFINED, f"{place}: {detail}", MEMORY, (place,), identity=place.short) for place in places]


def shallow_copies(warnings: Iterable[Diagnostic]) -> list[ShallowCopy]:
    """The shallow copies that the compiler warns of.

    The warning is at the destructor. Its notes lead to the first copy in each source file.
    """
    copies = []
    for warning in warnings:
        places = [note.place for note in warning.notes if note.place]
        if warning.flag == _SHALLOW_COPY and places:
            name = _first_quoted_name(warning).partition("<")[0]
            copies.append(ShallowCopy(name, places[-1], "assignment" in warning.text))
    return copies


def _first_quoted_name(warning: Diagnostic) -> str:
    name = re.search("'([^']+)'", warning.text)
    return name[1] if name else "It"
