"""What a sheet may leave open. Each question is a function that holds when it arises, its key, and its answers.

It gives back what it was given, as the answer leaves it. League files store keys and answers, so neither may change.
"""

from parlour_core.league.importing.entries import Entry
from parlour_core.league.importing.interview import Interview
from parlour_core.league.importing.questions import handicaps, scores, series

ABOUT_ENTRIES = (
    scores.word_for_a_vacancy,
    series.absent_scores_in_the_series,
    series.series_that_do_not_add_up,
    scores.equal_games,
    handicaps.handicaps_of_teams,
    handicaps.fractions_of_a_pin,
    handicaps.handicaps_for_the_series,
    handicaps.handicaps_from_the_series,
    handicaps.games_with_handicap,
    handicaps.missing_scores_with_handicap,
    handicaps.averages_after_the_night,
)
"""In order. They are put once the line-ups are known, so none may move or remove an entry."""


def with_doubts_settled(entries: list[Entry], interview: Interview) -> list[Entry]:
    for question in ABOUT_ENTRIES:
        entries = question(entries, interview)
    return entries
