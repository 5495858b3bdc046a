"""Tables declared a column at a time, so that a title stands beside its figure."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from parlour_core.league.model.rules import LeagueRules
from parlour_core.report import Table, Value

T = TypeVar("T")


@dataclass(frozen=True)
class Column(Generic[T]):
    title: str
    width: int
    value: Callable[[T], Value]
    minor: bool = False
    """Left out on an upright phone."""
    shown: bool = True
    bold: bool = False


def table_of(columns: Sequence[Column[T]], items: Iterable[T]) -> Table:
    shown = [column for column in columns if column.shown]
    return Table(
        [column.title for column in shown],
        [[column.value(item) for column in shown] for item in items],
        widths=[column.width for column in shown],
        minor=[column.title for column in shown if column.minor],
        bold_columns=[column.title for column in shown if column.bold],
    )


def game_titles(rules: LeagueRules) -> list[str]:
    return [f"Game {game + 1}" for game in range(rules.games)]
