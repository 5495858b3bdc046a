"""Telling scores that were bowled ahead from the start of a night, as they are typed."""

import datetime
from dataclasses import replace

from parlour_core.league.edits.scores.entry import with_bowled_ahead, with_score
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match
from parlour_core.league.model.score import Score


class AheadMarker:
    """Marks bowlers as having bowled ahead, while one match's scores are being typed.

    Until a week's night has come, its first few bowlers are taken to have bowled ahead, so that they do not start
    the week. When more follow it is the night after all, and the marks that it made come off again.
    """

    def __init__(self, week: int, today: datetime.date) -> None:
        self._week, self._today = week, today
        self._marked: set[int | None] = set()

    def with_score(self, league: League, match: Match, side: int, index: int, game: int, score: Score | None) -> Match:
        was, typed = match.sides[side].lines[index], with_score(match, side, index, game, score)
        line = typed.sides[side].lines[index]
        if was.ahead and line.bowler in self._marked and not line.has_bowled:
            return with_bowled_ahead(typed, side, index, False)
        if not line.has_bowled or was.has_bowled or was.ahead:
            return typed
        self._marked.add(line.bowler)
        marked = with_bowled_ahead(typed, side, index, True)
        if len(self.bowlers_marked_ahead(marked)) <= self._most_bowlers_ahead(league, match) and not marked.started:
            return marked
        on_the_night = self.on_the_night(marked)
        self._marked.discard(line.bowler)
        return on_the_night

    def bowlers_marked_ahead(self, match: Match) -> list[int]:
        """The bowlers whom it marked."""
        lines = (line for side in match.sides for line in side.lines)
        return [x.bowler for x in lines if x.bowler is not None and x.ahead and x.bowler in self._marked]

    def on_the_night(self, match: Match) -> Match:
        """The match without its marks."""
        for at, side in enumerate(match.sides):
            lines = (replace(x, ahead=False) if x.bowler in self._marked else x for x in side.lines)
            match = match.with_side(at, replace(side, lines=tuple(lines)))
        return match

    def keep_ahead_mark(self, bowler: int | None) -> None:
        """Keep a bowler's mark, which the secretary has set."""
        self._marked.discard(bowler)

    def _most_bowlers_ahead(self, league: League, match: Match) -> int:
        """A team's worth before the night's date, and half of that where there is no date to go by."""
        if self._week <= league.latest_week or match.after_week is not None:
            return 0
        places, date = league.lineup_size_in(self._week, match), match.date or league.weeks[self._week - 1].date
        if date is None:
            return max(1, places // 2)
        return places if date > self._today else 0
