"""How a program's output differs from the right one, and the likely cause."""

import signal
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum
from itertools import zip_longest

from parlour_core.cards.game import CardGame, Deal, Rules
from parlour_core.cards.program import Run
from parlour_core.cards.report import expected_output
from parlour_core.text import quoted

DIFF_LINES = 60
_VISIBLE = {code: chr(0x2400 + code) for code in range(32)} | str.maketrans({" ": "·", "\t": "→", "\n": "↵"})


class Cause(StrEnum):
    TIME_OUT = "Time-out"
    FLOOD = "Endless output"
    CRASH = "Crash"
    STATUS = "Non-zero exit"
    SILENCE = "No output"
    LINE_ENDS = "Line ends"
    TRAILING_SPACE = "Trailing space"
    MISSING_BLANK_LINE = "Missing blank line"
    EXTRA_BLANK_LINE = "Extra blank line"
    SPACING = "Spacing"
    WRONG_PICK = "Wrong pick"
    WRONG_CARDS = "Wrong cards left"
    OTHER = "Other output"


@dataclass(frozen=True)
class Failure:
    deal: Deal
    rules: Rules
    run: Run
    cause: Cause
    detail: str
    expected: list[str]
    actual: list[str]

    def __str__(self) -> str:
        return f"{self.cause}: {self.detail}"

    @property
    def turn(self) -> int:
        """The first turn that the program got wrong; the last if all its picks are right."""
        game = CardGame(self.deal, self.rules)
        line = _first_difference(_words(self.expected), _words(self.actual))
        return min(line + 1, len(game.turn_ends) - 1)

    def diff(self) -> list[str]:
        """Lines marked - where only expected and + where only printed, with white space made visible."""
        start = max(0, _first_difference(self.expected, self.actual) - DIFF_LINES // 6)
        expected, actual = (lines[start : start + DIFF_LINES] for lines in (self.expected, self.actual))
        diff = ["  …"] if start else []
        for kind, left, left_end, right, right_end in SequenceMatcher(None, expected, actual).get_opcodes():
            diff += (f"{' ' if kind == 'equal' else '-'} {_visible(line)}" for line in expected[left:left_end])
            diff += (f"+ {_visible(line)}" for line in actual[right:right_end] if kind != "equal")
        return diff + ["  …"] * (max(len(self.expected), len(self.actual)) > start + DIFF_LINES)


def judge(deal: Deal, rules: Rules, run: Run) -> Failure | None:
    expected = _lines(expected_output(deal, rules))
    actual = _lines(run.output.decode(errors="replace"))
    fault = _ending(run) or (_difference(expected, actual) if actual != expected else None)
    return Failure(deal, rules, run, *fault, expected, actual) if fault else None


def _lines(text: str) -> list[str]:
    *whole, rest = text.split("\n")
    return [f"{line}\n" for line in whole] + [rest] * bool(rest)


def _visible(line: str) -> str:
    return line[:200].translate(_VISIBLE)


def _words(lines: list[str]) -> list[str]:
    """The lines without white space, blank ones left out."""
    return [bare for line in lines if (bare := "".join(line.split()))]


def _first_difference(expected: list[str], actual: list[str]) -> int:
    pairs = enumerate(zip_longest(expected, actual))
    return next((index for index, (one, other) in pairs if one != other), len(expected))


def _ending(run: Run) -> tuple[Cause, str] | None:
    if run.flooded:
        return Cause.FLOOD, "the program printed more than 1 MiB, and was stopped"
    if run.timed_out:
        return Cause.TIME_OUT, "the program was still running when its time was up; is there an endless loop?"
    if run.status < 0:
        name = {each.value: each.name for each in signal.Signals}.get(-run.status, f"signal {-run.status}")
        return Cause.CRASH, f"the program was ended by {name} ({signal.strsignal(-run.status)})"
    if run.status:
        return Cause.STATUS, f"the program exited with status {run.status}"
    return None


def _difference(expected: list[str], actual: list[str]) -> tuple[Cause, str]:
    if not actual:
        return Cause.SILENCE, "the program printed nothing"
    if _words(expected) == _words(actual):
        return _white_space(expected, actual)
    expected, actual = ([line.strip() for line in lines if line.strip()] for lines in (expected, actual))
    at = _first_difference(_words(expected), _words(actual))
    right, wrong = (quoted(lines[at]) if at < len(lines) else "nothing more" for lines in (expected, actual))
    detail = f"expected {right}, but got {wrong}"
    if "picked matching card" in right + wrong:
        return Cause.WRONG_PICK, detail
    return Cause.WRONG_CARDS if at > expected.index("Alice's cards:") else Cause.OTHER, detail


def _white_space(expected: list[str], actual: list[str]) -> tuple[Cause, str]:
    at = _first_difference(expected, actual)
    right, wrong = (lines[at] if at < len(lines) else "" for lines in (expected, actual))
    if "\r" in wrong:
        return Cause.LINE_ENDS, f"line {at + 1} has a carriage return; lines must end in a line feed alone"
    if wrong + "\n" == right and right != "\n":
        return Cause.LINE_ENDS, "the last line has no line end"
    if right and wrong.rstrip() == right.rstrip():
        return Cause.TRAILING_SPACE, f"line {at + 1} has white space at its end"
    if right == "\n":
        return Cause.MISSING_BLANK_LINE, f"line {at + 1} should be blank"
    if wrong.isspace():
        return Cause.EXTRA_BLANK_LINE, f"the blank line {at + 1} should not be there"
    return Cause.SPACING, f"line {at + 1} has the right words, but other spaces"
