"""An output held to the expected one, with no knowledge of what it means.

Its results are its words and numbers, in order, with the symbols that may be an answer: operators and pictures.
Spacing, capitals, punctuation and ruled lines are layout.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal
from enum import StrEnum
from itertools import islice, zip_longest
from typing import NamedTuple

from parlour_core.checking.difference import LayoutFault, first_difference
from parlour_core.checking.faults import LAYOUT, Fault
from parlour_core.text import quoted

_PIECE = re.compile(
    r"""
    (?P<rule>^[ \t]*[-=_+]{3,}[ \t\r]*$)
    | (?P<picture>^[^\w\n]+$)               # a line with no word or number, such as a row of stars
    | (?P<punctuation>
        [,:;!?"'‘’“”()\[\]{}|$£€]
      | (?<![<>!=])=(?!=)                   # as in "Sum = 5"
      | (?<=[0-9])%
      | (?<=[\w)\]%"'])\.+(?=[\s"']|$)      # a full stop; any other dot may be a cell of a grid
      | \x1b\[[0-9;?]*[A-Za-z]              # a terminal's colour
    )
    | (?P<number>(?:(?<![\w)\]-])-)?(?:[0-9]+(?:\.[0-9]+)?|(?<![\w.])\.[0-9]+)(?:[eE][-+]?[0-9]{1,3}(?![0-9]))?)
    | (?P<word>(?:[^\W0-9_][\u0300-\u036f]*)+|\S)    # or one symbol, such as + or <
    """,
    re.VERBOSE | re.MULTILINE,
)


class OutputMistake(StrEnum):
    WRONG_NUMBER = "Wrong number"
    WRONG_TEXT = "Wrong text"
    STOPPED_EARLY = "Stopped early"
    TOO_LONG = "Went on too long"


class OutputToken(NamedTuple):
    """One word, number or symbol of an output."""

    value: Decimal | str
    """A word is kept without its capitals."""
    start: int
    end: int


def output_tokens(text: str) -> Iterator[OutputToken]:
    for piece in _PIECE.finditer(text):
        if piece["number"]:
            yield OutputToken(Decimal(piece[0]), *piece.span())
        elif piece["picture"]:
            yield from (
                OutputToken(mark, at, at + 1) for at, mark in enumerate(piece[0], piece.start()) if mark.strip()
            )
        elif piece["word"]:
            yield OutputToken(unicodedata.normalize("NFC", piece[0].casefold()), *piece.span())


def judge_text(expected: str, printed: str, tolerance: Decimal = Decimal()) -> list[Fault]:
    """The first wrong result, if there is one, and the first layout fault before it."""
    if printed == expected:
        return []
    # The expected text so far, with the program's own numbers where they may be off.
    wanted: list[str] = []
    expected_end = printed_end = 0
    for due, found in zip_longest(output_tokens(expected), output_tokens(printed)):
        if due is None or found is None or not _agree_within_tolerance(due.value, found.value, tolerance):
            # Only the lines before it: its own layout may follow from the mistake.
            before = printed[: printed.rfind("\n", 0, printed_end) + 1]
            of_layout = (
                []
                if "".join(wanted).startswith(before)
                else _first_layout_fault("".join(wanted), printed[:printed_end])
            )
            return [_wrong_result_fault(expected, due, printed, found, tolerance), *of_layout]
        if tolerance and isinstance(due.value, Decimal):
            wanted.append(expected[expected_end : due.start] + printed[found.start : found.end])
        else:
            wanted.append(expected[expected_end : due.end])
        expected_end, printed_end = due.end, found.end
    if not expected.endswith("\n"):  # an editor may have left off the last line's end
        printed = printed.removesuffix("\n")
    return _first_layout_fault("".join(wanted) + expected[expected_end:], printed)


class Vocabulary:
    """What the expected outputs of an exercise are made of, which tells an attempt from no attempt."""

    def __init__(self, outputs: Iterable[str]) -> None:
        all_values = {tuple(result.value for result in output_tokens(output)) for output in outputs} or {()}
        self._words = {value for values in all_values for value in values}
        self._has_numbers = any(isinstance(value, Decimal) for value in self._words)
        first, *others = all_values
        self._opening = first[: min((first_difference(first, other) for other in others), default=0)]
        """What every case starts with, such as a prompt."""

    def looks_like_an_attempt(self, printed: str) -> bool:
        """Whether an output gets past the opening, and has anything in common with the exercise's."""
        start = tuple(result.value for result in islice(output_tokens(printed), len(self._opening) + 1))
        if start == self._opening[: len(start)]:
            return False
        return any(
            self._has_numbers if isinstance(result.value, Decimal) else result.value in self._words
            for result in output_tokens(printed)
        )


def _agree_within_tolerance(due: Decimal | str, found: Decimal | str, tolerance: Decimal) -> bool:
    if tolerance and isinstance(due, Decimal) and isinstance(found, Decimal):
        return due - tolerance <= found <= due + tolerance or due == found
    return due == found


def _wrong_result_fault(
    expected: str, due: OutputToken | None, printed: str, found: OutputToken | None, tolerance: Decimal
) -> Fault:
    if found is None:
        assert due
        missing = quoted(expected[due.start :].partition("\n")[0])
        return Fault(OutputMistake.STOPPED_EARLY, f"the output ends where {missing} should come")
    line = printed.count("\n", 0, found.start) + 1
    if due is None:
        extra = quoted(printed[found.start :].partition("\n")[0])
        return Fault(OutputMistake.TOO_LONG, f"the output should have ended, but line {line} goes on with {extra}")
    right, wrong = quoted(expected[due.start : due.end]), quoted(printed[found.start : found.end])
    detail = f"line {line} of the output should have {right}, not {wrong}"
    if isinstance(due.value, Decimal) and isinstance(found.value, Decimal):
        return Fault(OutputMistake.WRONG_NUMBER, f"{detail}; it may be off by {tolerance:f}" if tolerance else detail)
    return Fault(OutputMistake.WRONG_TEXT, detail)


def _first_layout_fault(expected: str, printed: str) -> list[Fault]:
    """The first layout fault between two texts that have the same results."""
    if printed == expected:
        return []
    wanted_lines, lines = expected.split("\n"), printed.split("\n")
    at = first_difference(wanted_lines, lines)
    wanted, found, line = "".join(wanted_lines[at : at + 1]), "".join(lines[at : at + 1]), f"line {at + 1}"
    if printed + "\n" == expected and lines[-1]:
        cause, detail = LayoutFault.LINE_ENDS, "the last line has no line end"
    elif "\r" in found:
        cause, detail = LayoutFault.LINE_ENDS, f"{line} has a carriage return; lines must end in a line feed alone"
    elif not wanted and not found:  # one text has more blank lines at its end
        cause = LayoutFault.EXTRA_BLANK_LINE if len(lines) > len(wanted_lines) else LayoutFault.MISSING_BLANK_LINE
        detail = "the output should not end in so many blank lines" if lines[at:] else "a blank line should come last"
    elif found.rstrip() == wanted.rstrip():
        cause = LayoutFault.TRAILING_SPACE
        detail = f"{line} has white space at its end" if len(found) > len(wanted) else f"{line} should end in a space"
    elif not found.strip() and at < len(lines) - 1:
        cause, detail = LayoutFault.EXTRA_BLANK_LINE, f"the blank {line} should not be there"
    elif not wanted.strip() and at < len(wanted_lines) - 1:
        cause, detail = LayoutFault.MISSING_BLANK_LINE, f"{line} should be blank"
    elif "".join(found.split()) == "".join(wanted.split()):
        cause, detail = LayoutFault.SPACING, f"{line} has the right words, but other spaces"
    elif "".join(found.casefold().split()) == "".join(wanted.casefold().split()):
        cause, detail = LayoutFault.SPELLING, f"{line} has the right words, but other capitals"
    elif len([*output_tokens(found)]) != len([*output_tokens(wanted)]):
        cause, detail = LayoutFault.LINE_ENDS, f"{line} ends in the wrong place"
    else:
        cause, detail = LayoutFault.SPELLING, f"{line} has the right words and numbers, but is not written the same"
    return [Fault(cause, detail, LAYOUT)]
