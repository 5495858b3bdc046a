"""Everything that follows from a league's scores: results, standings and bowlers' records."""

from dataclasses import replace
from itertools import chain

from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match
from parlour_core.league.model.people import Bowler
from parlour_core.league.model.week import Pairing, Week
from parlour_core.league.results.averages import Averages
from parlour_core.league.results.awards import plays_for_points, rank_bonus
from parlour_core.league.results.figures import Result
from parlour_core.league.results.pairing import paired_from_standings
from parlour_core.league.results.records import BowlerRecord, progress_of, record_of
from parlour_core.league.results.scoring import score_match
from parlour_core.league.results.standings import Standing, standings_of

Ranks = tuple[int | None, ...]
"""Each side's rank in the week, and then how many were ranked."""


class Season:
    def __init__(self, league: League, before: "Season | None" = None) -> None:
        """An edit leaves most matches and averages alone, so their results are taken from the season `before` it."""
        self.league = league
        self.averages: Averages = Averages(league, before.averages if before else None)
        # By week and the match's identity. A result holds its match, so no identity is used again.
        self._scored: dict[tuple[int, int], Result] = {}
        self._ranked: dict[tuple[int, Ranks], Result] = {}
        self._weeks: list[list[Result]] = []
        for number, week in enumerate(league.weeks, 1):
            scored = [self._score(number, match, before) for match in week.matches if match.started]
            self._weeks.append(self._with_ranks(number, scored, before))
        self.results = list(chain.from_iterable(self._weeks))
        """Of the matches that have started, week by week."""

    def results_in(self, week: int) -> list[Result]:
        return self._weeks[week - 1] if 1 <= week <= len(self._weeks) else []

    def result(self, week: int, match: Match) -> Result:
        """Of any match, started or not."""
        known = (result for result in self.results_in(week) if result.match is match)
        return next(known, None) or score_match(self.league, self.averages, week, match)

    def week(self, number: int) -> Week:
        """A week with its matches, a position round's or a roll-off's included."""
        week = self.league.weeks[number - 1]
        if week.pairing is Pairing.LISTED or week.matches:
            return week
        return replace(week, matches=paired_from_standings(self.league, number, self.standings))

    def standings(self, first: int, last: int, division: str | None = None) -> list[Standing]:
        """Over a range of weeks. What was carried in belongs to the season's start."""
        league = self.league
        weeks = (n for n, week in enumerate(league.weeks[:last], 1) if n >= first and week.pairing != Pairing.ROLL_OFF)
        results = [result for number in weeks for result in self.results_in(number)]
        teams = [
            team
            for team in league.teams
            if division in (None, team.division)
            and team.first_week <= last + 1
            and (first == 1 or (team.last_week or first) >= first)
        ]
        return standings_of(teams, results, league.rules_in(last).standings, carried=first <= 1)

    def record(self, bowler: Bowler, last: int) -> BowlerRecord:
        return record_of(self.league, self.averages, bowler, last)

    def records(self, last: int) -> list[BowlerRecord]:
        """The bowlers who have bowled by a week, in order of exact average."""
        records = (self.record(bowler, last) for bowler in self.league.bowlers)
        bowled = [record for record in records if record.games]
        return sorted(bowled, key=lambda record: (-record.exact, record.bowler.name.casefold(), -record.games))

    def progress(self, bowler: Bowler, last: int) -> dict[int, float]:
        return progress_of(self.league, bowler, last)

    def _score(self, week: int, match: Match, before: "Season | None") -> Result:
        changed = self.averages.changed
        result = before._scored.get((week, id(match))) if before and changed is not None else None
        if result is None or result.match is not match or not match.bowlers.isdisjoint(changed or ()):
            result = score_match(self.league, self.averages, week, match)
        self._scored[week, id(match)] = result
        return result

    def _with_ranks(self, week: int, scored: list[Result], before: "Season | None") -> list[Result]:
        rules = self.league.rules_in(week)
        if not (bonuses := rules.points.rank):
            return scored
        playing = [result for result in scored if plays_for_points(result.match, rules)]
        expected = sum(plays_for_points(match, rules) for match in self.league.weeks[week - 1].matches)
        all_in = len(playing) == expected and all(result.complete for result in playing)
        series = [side.series.pins for result in playing for side in result.sides if not side.series.forfeited]
        rank_of: dict[int, int] = {}
        for rank, pins in enumerate(sorted(series, reverse=True) if all_in else (), 1):
            rank_of.setdefault(pins, rank)
        results = []
        for result in scored:
            if plays_for_points(result.match, rules):
                ranks = (*(rank_of.get(side.series.pins) for side in result.sides), len(series))
                key = id(result), ranks
                ranked = before._ranked.get(key) if before else None
                if ranked is None:
                    sides = [
                        side if side.series.forfeited else side.with_awards([rank_bonus(rank, len(series), bonuses)])
                        for side, rank in zip(result.sides, ranks, strict=False)
                    ]
                    ranked = result._replace(sides=sides)
                self._ranked[key] = result = ranked
            results.append(result)
        return results
