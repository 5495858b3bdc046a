"""What a sheet may leave open. Each question is a function that holds when it arises, its key, and its answers.

It gives back what it was given, as the answer leaves it. League files store keys and answers, so neither may change.
"""

from parlour_core.league.importing.entries import SheetEntry
from parlour_core.league.importing.interview import Interview
from parlour_core.league.importing.questions import handicaps, scores, series

ABOUT_ENTRIES = (
    scores.settle_names_for_vacancies,
    series.with_absent_scores_from_series,
    series.settle_wrong_series,
    scores.settle_equal_games,
    handicaps.settle_team_handicaps,
    handicaps.settle_fractional_handicaps,
    handicaps.settle_series_handicaps,
    handicaps.handicaps_from_the_series,
    handicaps.settle_games_with_handicap,
    handicaps.settle_missing_scores_with_handicap,
    handicaps.settle_averages_after_the_night,
)
"""In order. They are put once the line-ups are known, so none may move or remove an entry."""


def with_doubts_settled(entries: list[SheetEntry], interview: Interview) -> list[SheetEntry]:
    for question in ABOUT_ENTRIES:
        entries = question(entries, interview)
    return entries
