"""Lending a game of a league match, or of a group's night, to the Bowling tab."""

from collections.abc import Callable
from functools import partial

from parlour_core.bowling.match import BowlingMatch
from parlour_core.errors import InputError
from parlour_core.league.edits import live
from parlour_core.league.edits.scores.entry import with_match
from parlour_core.league.model.week import NIGHT_GAME_LIMIT
from parlour_core.league.results.scoring.figures import MatchResult
from parlour_desktop.bowling.tab import BorrowedMatch, BowlingTab
from parlour_desktop.league.page import LeagueDocument
from parlour_desktop.tabs.tab import Host


def score_live(host: Host, document: LeagueDocument, week: int, index: int, game: int) -> None:
    teams = document.season.week(week).matches[index].teams

    def current() -> MatchResult:
        league, season = document.value, document.season
        matches = season.week(week).matches if week <= len(league.weeks) else ()
        if index >= len(matches) or matches[index].teams != teams or game >= league.rules_in(week).games:
            raise InputError("The game is no longer on the schedule")
        return season.result(week, matches[index])

    def read() -> BowlingMatch:
        return live.live_match_of_game(document.value, current(), game)

    def write(description: str, bowled: BowlingMatch) -> None:
        document.edit(
            description, with_match(document.season, week, index, live.with_live_game(current().match, game, bowled))
        )

    following = partial(score_live, host, document, week, index, game + 1)
    _lend_to_bowling_tab(
        host, document, read, write, following if game + 1 < document.value.rules_in(week).games else None
    )


def score_night_live(host: Host, document: LeagueDocument, week: int, game: int, bowlers: list[int]) -> None:
    date = document.value.weeks[week - 1].date

    def read() -> BowlingMatch:
        if week > len(document.value.weeks) or document.value.weeks[week - 1].date != date:
            raise InputError("The night is no longer there")
        return live.live_match_of_night(document.season, week, game, bowlers)

    def write(description: str, bowled: BowlingMatch) -> None:
        document.edit(description, live.with_live_night_game(document.value, week, game, bowlers, bowled))

    following = partial(score_night_live, host, document, week, game + 1, bowlers)
    _lend_to_bowling_tab(host, document, read, write, following if game + 1 < NIGHT_GAME_LIMIT else None)


def _lend_to_bowling_tab(
    host: Host,
    document: LeagueDocument,
    read: Callable[[], BowlingMatch],
    write: Callable[[str, BowlingMatch], None],
    next_game: Callable[[], None] | None,
) -> None:
    read()  # a game that cannot be scored is refused before the tab turns
    bowling = host.show_tab("bowling")
    assert isinstance(bowling, BowlingTab)
    go_back = partial(host.show_tab, "league")
    bowling.borrow(
        BorrowedMatch(document, read, write, go_back, f"Back to the {document.value.format.noun}", next_game)
    )
