"""Two texts side by side, and the faults of layout between them."""

import re
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from enum import StrEnum
from itertools import zip_longest

from parlour_core.checking.exercise import OutputComparison
from parlour_core.checking.faults import LAYOUT, Fault
from parlour_core.text import quoted

DIFF_LINES = 60

_VISIBLE = str.maketrans({" ": "·", "\t": "→", "\n": "↵"})
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_LEGEND = "with · for a space and ↵ for a line end"


class LayoutFault(StrEnum):
    LINE_ENDS = "Line ends"
    TRAILING_SPACE = "Trailing space"
    MISSING_BLANK_LINE = "Missing blank line"
    EXTRA_BLANK_LINE = "Extra blank line"
    MISSING_LINE = "Missing line"
    EXTRA_LINE = "Extra line"
    SPACING = "Spacing"
    SPELLING = "Spelling"
    LABELS = "Labels"


def compare_texts(expected: str, actual: str) -> OutputComparison:
    return OutputComparison(
        f"Expected (-) and printed (+), {_LEGEND}",
        _diff_from_first_difference(_split_keeping_line_ends(expected), _split_keeping_line_ends(actual)),
    )


def diff_of_two_runs(first: str, second: str) -> OutputComparison:
    return OutputComparison(
        f"One run (-) and the next (+), {_LEGEND}",
        _diff_from_first_difference(_split_keeping_line_ends(first), _split_keeping_line_ends(second)),
    )


def last_lines_of_output(text: str, lines: int = 30) -> OutputComparison:
    return OutputComparison("The end of what it printed", [f"  {line}" for line in text.rstrip().splitlines()[-lines:]])


def without_colours(text: str) -> str:
    """The text without the escape codes that colour or clear a terminal."""
    return _COLOUR.sub("", text)


def first_difference(expected: Sequence[object], actual: Sequence[object]) -> int:
    pairs = enumerate(zip_longest(expected, actual))
    return next((index for index, (one, other) in pairs if one != other), len(expected))


def layout_faults(expected: str, actual: str, extra_lines: Collection[int] = ()) -> list[Fault]:
    """Each kind of layout fault, where it first comes, between two texts that say the same but for some extra lines."""
    details: dict[LayoutFault, str] = {}
    right, lines = _split_keeping_line_ends(expected), _split_keeping_line_ends(actual)
    at, extra = 0, set(extra_lines)
    for number, line in enumerate(lines, 1):
        bare = line.rstrip("\r\n")
        if number in extra:
            details.setdefault(LayoutFault.EXTRA_LINE, f"line {number}, {quoted(bare)}, should not be there")
            continue
        if "\r" in line:
            details.setdefault(
                LayoutFault.LINE_ENDS, f"line {number} has a carriage return; lines must end in a line feed alone"
            )
        elif not line.endswith("\n") and bare.strip():
            details.setdefault(LayoutFault.LINE_ENDS, "the last line has no line end")
        blank_is_due = right[at : at + 1] == ["\n"]
        if not bare.strip() and not blank_is_due:
            details.setdefault(LayoutFault.EXTRA_BLANK_LINE, f"the blank line {number} should not be there")
            continue
        if bare.strip() and blank_is_due:
            details.setdefault(LayoutFault.MISSING_BLANK_LINE, f"a blank line should come before line {number}")
            at += 1
        if bare != bare.rstrip():
            details.setdefault(LayoutFault.TRAILING_SPACE, f"line {number} has white space at its end")
        wanted, found = "".join(right[at : at + 1]).rstrip(), bare.rstrip()
        at += 1
        if found == wanted:
            continue
        squeezed, squeezed_wanted = ("".join(text.split()) for text in (found, wanted))
        if squeezed == squeezed_wanted:
            details.setdefault(LayoutFault.SPACING, f"line {number} has the right words, but other spaces")
        elif _continues_with_more_words(squeezed, squeezed_wanted) or _continues_with_more_words(
            squeezed_wanted, squeezed
        ):
            details.setdefault(LayoutFault.LINE_ENDS, f'line {number} should be just "{wanted}"')
            break  # the lines no longer pair up
        else:
            details.setdefault(LayoutFault.SPELLING, f'line {number} should be written "{wanted}"')
    if expected != actual and not details:
        if missing := "".join(right[at:]).strip():
            details[LayoutFault.MISSING_LINE] = f"it should end with {quoted(missing)}"
        else:
            details[LayoutFault.SPACING] = "the words are right, but not their layout"
    return [Fault(cause, detail, LAYOUT) for cause, detail in details.items()]


def _continues_with_more_words(longer: str, shorter: str) -> bool:
    """Whether one is the other and more words, rather than just a colon or a full stop."""
    return longer.startswith(shorter) and sum(map(str.isalnum, longer.removeprefix(shorter))) > 1


def _split_keeping_line_ends(text: str) -> list[str]:
    *whole, rest = text.split("\n")
    return [f"{line}\n" for line in whole] + ([rest] if rest else [])


def _diff_from_first_difference(expected: list[str], actual: list[str]) -> list[str]:
    start = max(0, first_difference(expected, actual) - DIFF_LINES // 6)
    left, right = (lines[start : start + DIFF_LINES] for lines in (expected, actual))
    diff = ["  …"] if start else []
    for kind, left_start, left_end, right_start, right_end in SequenceMatcher(None, left, right).get_opcodes():
        diff += (
            f"{' ' if kind == 'equal' else '-'} {_with_visible_spaces(line)}" for line in left[left_start:left_end]
        )
        diff += (f"+ {_with_visible_spaces(line)}" for line in right[right_start:right_end] if kind != "equal")
    if max(len(expected), len(actual)) > start + DIFF_LINES:
        diff.append("  …")
    return diff


def _with_visible_spaces(line: str) -> str:
    return line[:200].translate(_VISIBLE)
