"""Names that have moved. This module goes once nothing imports it."""

from parlour_core.league.reports.columns import game_titles
from parlour_core.league.reports.recap import blank_sheets_report, occasion, recap_report
from parlour_core.league.reports.standings import standings_report
from parlour_core.league.results.figures import AwardKind, Result
from parlour_core.report import Value

__all__ = ["blank_sheets_report", "game_titles", "occasion", "recap_report", "standings_report", "total_rows"]


def total_rows(result: Result, side: int) -> list[tuple[str, list[Value]]]:
    """The rows under a team's bowlers, with a figure for each game and one for the series."""
    own = result.sides[side]
    totals = [*own.games, own.series]
    awards = [*(own.award(AwardKind.GAME, game) for game in range(result.rules.games)), own.award(AwardKind.SERIES)]
    return [
        ("Scratch", [total.scratch if total.begun else None for total in totals]),
        ("Handicap", [total.handicap if total.begun else None for total in totals]),
        ("Total", [total.pins if total.begun else None for total in totals]),
        ("Points", [award.won if award else None for award in awards]),
    ]
