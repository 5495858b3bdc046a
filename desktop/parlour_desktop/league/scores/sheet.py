"""The match that is being entered."""

import datetime
from collections.abc import Iterator
from dataclasses import replace

from parlour_core.league.edits import merging, roster
from parlour_core.league.edits.scores import entry
from parlour_core.league.edits.scores.ahead import AheadMarker
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match
from parlour_core.league.results.scoring.figures import MatchResult
from parlour_core.league.results.season import Season
from parlour_desktop.league.page import LeagueDocument
from parlour_desktop.tabs.tab import Host


class ScoreSheet:
    """The edits to one match.

    It is made when the secretary turns to a match, and follows that match through the edits.
    """

    def __init__(self, host: Host, document: LeagueDocument, week: int, index: int) -> None:
        self._host, self.document, self.week, self.index = host, document, week, index
        self.ahead = AheadMarker(week, datetime.date.today())
        self.result: MatchResult
        self._newcomers: set[int] = set()
        self._given_averages: set[int] = set()

    def refresh(self) -> None:
        """Work out the match's result again.

        Until then it keeps its result, since the match may have left the schedule while the page was out of view.
        """
        season = self.document.season
        self.result = season.result(self.week, season.week(self.week).matches[self.index])

    @property
    def league(self) -> League:
        return self.document.value

    @property
    def match(self) -> Match:
        return self.result.match

    def store(self, description: str, match: Match, league: League | None = None) -> None:
        """Store the changed match as one edit. `league` is the one that `bowler_called` gave."""
        if match == self.match:
            return
        is_joined = league is not None and league is not self.league
        season = Season(league, self.document.season) if league and is_joined else self.document.season
        edited = entry.with_match(season, self.week, self.index, match)
        # A name that was typed here and then typed over was mistyped.
        for mistyped in (self._newcomers & self.match.bowlers) - match.bowlers:
            if not roster.has_games_or_payments(edited, mistyped):
                edited = roster.without_bowler(edited, mistyped)
        self._newcomers |= edited.bowler.keys() - self.league.bowler.keys()
        self.document.edit(description, edited)
        if is_joined:
            self._host.say(f"{edited.bowlers[-1].name} joins as a substitute. Type any entering average under Avg")

    def may_type_entering_average(self, league: League, bowler: int | None) -> bool:
        """Whether a bowler's entering average may be typed here.

        A score that strays into a regular's average must not replace it. One typed here can be corrected here.
        """
        if bowler is None:
            return False
        return bowler in self._given_averages or roster.may_take_entering_average(league, bowler, self.week)

    def set_entering_average(self, bowler: int, entering: int | None) -> None:
        self._given_averages.add(bowler)
        changed = replace(self.league.bowler[bowler], entering=entering)
        self.document.edit("entering average", roster.with_bowler(self.league, changed))

    def doubtful_names(self) -> Iterator[str]:
        """A warning for each newcomer typed here, who may be somebody whom the league has."""
        for newcomer in map(self.league.bowler.__getitem__, sorted(self._newcomers & self.match.bowlers)):
            if alike := merging.bowler_with_similar_name(self.league, newcomer):
                yield f"{newcomer.name} is new to the league. If you meant {alike.name}, type that over it."
            else:
                yield f"{newcomer.name} is new to the league, and joins as a substitute."

    def bowler_called(self, name: str, league: League | None = None) -> tuple[League, int]:
        """The bowler of that name, and a league that has them. A new name joins it as a substitute."""
        league = league or self.league
        if (known := roster.bowler_called(league, name)) is not None:
            return league, known
        entry.check_is_a_name(name)
        bowler = roster.new_bowler(league, name)
        return roster.with_bowler(league, bowler), bowler.id
