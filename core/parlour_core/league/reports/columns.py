"""Tables declared a column at a time, so that a title stands beside its figure."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from parlour_core.league.model.rulebook.rules import LeagueRules
from parlour_core.league.reports.wording import game_cell
from parlour_core.league.results.scoring.figures import LineResult
from parlour_core.report import Table, Value

T = TypeVar("T")

_MOST_IN_ONE_COLUMN = 16


@dataclass(frozen=True)
class ReportColumn(Generic[T]):
    title: str
    width: int
    value: Callable[[T], Value]
    minor: bool = False
    """Left out on an upright phone."""
    shown: bool = True
    bold: bool = False
    is_figure: bool = False
    """It lines up on the right even where it holds only text."""
    names_rows: bool = False
    """Where it is not the first column that does."""


def table_of(columns: Sequence[ReportColumn[T]], items: Iterable[T]) -> Table:
    shown = [column for column in columns if column.shown]
    return Table(
        [column.title for column in shown],
        [[column.value(item) for column in shown] for item in items],
        widths=[column.width for column in shown],
        minor=[column.title for column in shown if column.minor],
        bold_columns=[column.title for column in shown if column.bold],
        figures=[column.title for column in shown if column.is_figure],
        name_column=next((at for at, column in enumerate(shown) if column.names_rows), 0),
    )


def game_titles(rules: LeagueRules) -> list[str]:
    return [f"Game {game + 1}" for game in range(rules.games)]


def in_two_halves_if_long(table: Table) -> Table:
    """A long table in two halves, side by side where a page has room."""
    return table._replace(folds=2 if len(table.rows) > _MOST_IN_ONE_COLUMN else 1)


def game_columns(titles: Sequence[str], line_of: Callable[[T], LineResult], width: int = 4) -> list[ReportColumn[T]]:
    """A column for each game of a bowler's night."""

    def column(game: int) -> ReportColumn[T]:
        return ReportColumn(titles[game], width, lambda item: game_cell(line_of(item), game), is_figure=True)

    return [column(game) for game in range(len(titles))]
