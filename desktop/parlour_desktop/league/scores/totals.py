"""The rows under a team's bowlers. They only read a result's figures and reasons."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from parlour_core.league.model.numbers import ZERO, plain
from parlour_core.league.results.scoring.figures import Award, Earner, SideResult, Total
from parlour_core.report import Value


class Explained(NamedTuple):
    value: Value = ""
    why: str = ""


class TotalRow(NamedTuple):
    title: str
    figures: list[Explained]
    """One for each game, and then the series'."""
    bold: bool = False


def total_rows(side: SideResult) -> Iterator[TotalRow]:
    totals = [*side.games, side.series]
    yield TotalRow("Scratch", [_pins_figure(total, total.scratch) for total in totals])
    earned = {earner: [award for award in side.awards if award.kind.goes_to is earner] for earner in Earner}
    if targets := [award for award in earned[Earner.TEAM] if award.target is not None]:
        yield TotalRow("Target", [_target_figure(each) for each in _awards_by_column(side, targets)])
    yield TotalRow("Handicap", [_pins_figure(total, total.handicap) for total in totals])
    if side.side.added_pins:
        yield TotalRow(
            "By ruling", [_pins_figure(total, total.pins - total.scratch - total.handicap) for total in totals]
        )
    yield TotalRow(
        "Total", [Explained("forfeit", x.why()) if x.forfeited else _pins_figure(x, x.pins) for x in totals], True
    )
    for title, awards in (
        ("Team's points" if earned[Earner.BOWLER] else "Points", earned[Earner.TEAM]),
        ("Bowlers' points", earned[Earner.BOWLER]),
        ("Bonus", earned[Earner.BONUS]),
    ):
        if awards:
            yield TotalRow(title, [points_won(each) for each in _awards_by_column(side, awards)], True)
    if side.unearned:
        missed = [award for award in side.awards if award.share and award.share.unearned]
        yield TotalRow("Unearned", [_unearned_figure(each) for each in _awards_by_column(side, missed)])


def points_won(awards: list[Award]) -> Explained:
    won = [award.share.won for award in awards if award.share]
    return Explained(_sum_of_points(won) if won else None, _reasons_for_awards(awards)) if awards else Explained()


def _target_figure(awards: list[Award]) -> Explained:
    return Explained(awards[0].target, awards[0].why()) if awards else Explained(None)


def _unearned_figure(awards: list[Award]) -> Explained:
    return (
        Explained(_sum_of_points(x.share.unearned for x in awards if x.share), _reasons_for_awards(awards))
        if awards
        else Explained()
    )


def _pins_figure(total: Total, pins: int) -> Explained:
    return Explained(pins if total.begun and not total.forfeited else None, total.why())


def _awards_by_column(side: SideResult, awards: list[Award]) -> list[list[Award]]:
    """The awards under each game. What is not for one game stands under the series."""
    return [[award for award in awards if award.game == game] for game in (*range(len(side.games)), None)]


def _sum_of_points(points: Iterable[Decimal]) -> Decimal:
    return plain(sum(points, ZERO))


def _reasons_for_awards(awards: list[Award]) -> str:
    decided = [award for award in awards if award.share]
    return " ".join(award.why() for award in decided or awards[:1])
