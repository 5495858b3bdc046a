"""Finding the smallest deal on which a program goes wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from parlour_core.cards.card import Hand
from parlour_core.cards.deals import trial_deals
from parlour_core.cards.difference import Failure, judge
from parlour_core.cards.game import NAMES, Deal, Rules
from parlour_core.cards.program import Program
from parlour_core.errors import InputError, Progress, check_range
from parlour_core.report import Fact, Heading, Lines, Report, Row, Table
from parlour_core.text import counted

DEFAULT_DEALS = 300
MOST_DEALS = 100_000
MOST_TIME_OUTS = 10


@dataclass(frozen=True)
class Verdict:
    passed: int
    tried: int
    failure: Failure | None
    """The first failure, shrunk."""
    gave_up: bool
    """Whether time-outs cut the check short."""


class Checker:
    def __init__(self, program: Program, rules: Rules, deals: int, progress: Progress) -> None:
        check_range("The number of deals", deals, 1, MOST_DEALS)
        self._program = program
        self._rules = rules
        self._deals = trial_deals(deals, rules)
        self._progress = progress
        self._tried = 0
        self._time_outs = 0

    def check(self, *, every_deal: bool = False) -> Verdict:
        """Try deals up to the first failure, or all of them to count the passes."""
        passed, failure = 0, None
        for deal in self._deals:
            found = self._try(deal)
            self._tried += 1
            passed += found is None
            if found and not failure:
                failure = self._shrink(found)
            if self._gave_up or (failure and not every_deal):
                break
        return Verdict(passed, self._tried, failure, self._gave_up)

    @property
    def _gave_up(self) -> bool:
        return self._time_outs >= MOST_TIME_OUTS

    def _try(self, deal: Deal) -> Failure | None:
        def heartbeat() -> None:
            self._progress(self._tried, len(self._deals))

        heartbeat()
        run = self._program.run(deal, heartbeat)
        self._time_outs += run.timed_out
        return judge(deal, self._rules, run)

    def _shrink(self, failure: Failure) -> Failure:
        candidates = _smaller(failure.deal)
        while not self._gave_up and (deal := next(candidates, None)) is not None:
            found = self._try(deal)
            # An empty hand often trips a fault of its own, which would hide the one being shrunk.
            if found and (all(deal) or found.cause is failure.cause):
                failure, candidates = found, _smaller(deal)
        return failure


def _smaller(deal: Deal) -> Iterator[Deal]:
    """The deal less one matching pair, then less one card."""

    def without(hand: Hand, place: int) -> Hand:
        return hand[:place] + hand[place + 1 :]

    for mine, card in enumerate(deal.alice):
        for theirs, other in enumerate(deal.bob):
            if card == other:
                yield Deal(without(deal.alice, mine), without(deal.bob, theirs))
    for player, hand in enumerate(deal):
        yield from (deal.with_hand(player, without(hand, place)) for place in range(len(hand)))


def listed(hand: Hand) -> str:
    return ", ".join(map(str, hand)) or "no cards"


def diff_blocks(failure: Failure) -> tuple[Heading, Lines]:
    return Heading("Expected (-) and printed (+), with · for a space and ↵ for a line end"), Lines(failure.diff())


def verdict_report(verdict: Verdict) -> Report:
    report = Report("Check of a program")
    failure = verdict.failure
    if failure is None:
        report.add(Heading(f"Passed all {counted(verdict.passed, 'deal')}."))
        return report
    size = f"so far, after {MOST_TIME_OUTS} time-outs" if verdict.gave_up else "found"
    report.add(Heading(str(failure)), Lines([f"{counted(verdict.passed, 'deal')} passed before this."]))
    hands = (Fact(name, listed(hand)) for name, hand in zip(NAMES, failure.deal, strict=True))
    report.add(Heading(f"The smallest failing deal {size}"), *hands)
    report.add(*diff_blocks(failure))
    if errors := failure.run.errors.decode(errors="replace").splitlines():
        printable = ("".join(c if c.isprintable() else " " for c in line[:200]) for line in errors[-10:])
        report.add(Heading("The end of its standard error"), Lines(list(printable)))
    return report


def mark_class(programs: Sequence[Path], rules: Rules, deals: int, timeout: float, progress: Progress) -> Report:
    rows: list[Row] = []

    def class_progress(done: int, total: int) -> None:
        progress(len(rows) * total + done, len(programs) * total)

    for path in programs:
        try:
            verdict = Checker(Program([str(path)], timeout), rules, deals, class_progress).check(every_deal=True)
        except InputError as error:
            if error.file != path:
                raise
            rows.append((str(path), None, None, error.cause, "", ""))
            continue
        failure = verdict.failure
        fault = (str(failure), *map(listed, failure.deal)) if failure else ("", "", "")
        rows.append((str(path), verdict.passed, verdict.tried, *fault))
    report = Report("Marks")
    report.add(Table(("Program", "Deals passed", "Deals tried", "First cause", *NAMES), rows))
    return report
