"""Everything that follows from a league's scores: results, standings and bowlers' records."""

from dataclasses import replace
from functools import cached_property

from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match
from parlour_core.league.model.people import Bowler
from parlour_core.league.model.week import Pairing, Week
from parlour_core.league.results.nights import BowlerNight, nights_of_group_bowlers, nights_of_match
from parlour_core.league.results.pairing import paired_from_standings
from parlour_core.league.results.placings import (
    Placing,
    TeamPlacing,
    placings_of_nights,
    placings_of_records,
    team_placings_of,
)
from parlour_core.league.results.records import BowlerRecord, average_by_week, record_of
from parlour_core.league.results.scoring.averages import Averages
from parlour_core.league.results.scoring.figures import MatchResult
from parlour_core.league.results.scoring.lines import rules_give_same_line_results
from parlour_core.league.results.scoring.match import MatchLines, score_match, work_out_lines
from parlour_core.league.results.scoring.ranks import with_rank_bonuses
from parlour_core.league.results.standings import Standing, standings_of
from parlour_core.text import alphabetical


class Season:
    """Everything that follows from a league's scores.

    A week is worked out when it is first asked for, so typing a score never waits for the weeks after it.
    """

    def __init__(self, league: League, before: "Season | None" = None) -> None:
        """An edit leaves most matches and averages alone, so their results are taken from the season `before` it."""
        self.league = league
        self.averages: Averages = Averages(league, before.averages if before else None)
        self._weeks: dict[int, list[MatchResult]] = {}
        self._nights: dict[int, list[BowlerNight]] = {}
        self._lines: dict[int, list[MatchLines]] = {}
        """By week, those that are known to hold."""
        self._scored: dict[int, list[tuple[MatchLines, MatchResult]]] = {}
        """By week, what its rules made of some lines, without any bonus by rank."""
        if before and (changed := self.averages.changed) is not None:
            for week, worked_out in list(before._lines.items()):
                rules, earlier = league.rules_in(week), before.league.rules_in(week)
                if rules == earlier:
                    self._scored[week] = before._scored.get(week, [])
                if rules == earlier or rules_give_same_line_results(rules, earlier):
                    self._lines[week] = [each for each in worked_out if each.match.bowlers.isdisjoint(changed)]

    @cached_property
    def results(self) -> list[MatchResult]:
        """The results of the matches that have started, week by week."""
        return [result for week in range(1, len(self.league.weeks) + 1) for result in self.results_in(week)]

    def results_in(self, week: int) -> list[MatchResult]:
        if not 1 <= week <= len(self.league.weeks):
            return []
        if week not in self._weeks:
            league, worked_out, earlier = self.league, self.lines_in(week), self._scored.get(week, ())
            known = {id(lines): result for lines, result in earlier}
            scored = [known.get(id(lines)) or score_match(league, week, lines) for lines in worked_out]
            self._scored[week] = list(zip(worked_out, scored, strict=True))
            self._weeks[week] = with_rank_bonuses(scored, league.weeks[week - 1].matches, league.rules_in(week))
        return self._weeks[week]

    def lines_in(self, week: int) -> list[MatchLines]:
        """The bowlers' figures in each of a week's matches that has started."""
        known = {id(each.match): each for each in self._lines.get(week, ())}
        self._lines[week] = worked_out = [
            known.get(id(match)) or work_out_lines(self.league, self.averages, week, match)
            for match in self.league.weeks[week - 1].matches
            if match.started
        ]
        return worked_out

    def nights_in(self, week: int) -> list[BowlerNight]:
        """The night of everybody in a match that has started, or on the sheet of a group's night."""
        if not 1 <= week <= len(self.league.weeks):
            return []
        if week not in self._nights:
            in_matches = (night for result in self.results_in(week) for night in nights_of_match(self.league, result))
            self._nights[week] = [*in_matches, *nights_of_group_bowlers(self.league, self.averages, week)]
        return self._nights[week]

    def precompute_week(self, week: int) -> None:
        """Have a week's figures ready, so that a later question about many weeks is quick."""
        if self.league.format.has_matches:
            self.results_in(week)
        else:
            self.nights_in(week)

    def nights_between(self, first: int, last: int) -> list[BowlerNight]:
        return [night for week in range(first, last + 1) for night in self.nights_in(week)]

    def result(self, week: int, match: Match) -> MatchResult:
        """The result of any match, started or not."""
        for result in self.results_in(week) if match.started else ():
            if result.match is match:
                return result
        return score_match(self.league, week, work_out_lines(self.league, self.averages, week, match))

    def week(self, number: int) -> Week:
        """A week with its matches, a position round's or a roll-off's included."""
        week = self.league.weeks[number - 1]
        if week.pairing is Pairing.LISTED or week.matches:
            return week
        return replace(week, matches=paired_from_standings(self.league, number, self.standings, self.results_in))

    def standings(self, first: int, last: int, division: str | None = None) -> list[Standing]:
        """The standings over a range of weeks. What was carried in belongs to the season's start."""
        league = self.league
        if not league.format.has_matches:
            return []
        weeks = (n for n, week in enumerate(league.weeks[:last], 1) if n >= first and week.pairing != Pairing.ROLL_OFF)
        results = [result for number in weeks for result in self.results_in(number)]
        teams = [team for team in league.teams if division in (None, team.division) and team.first_week <= last + 1]
        if first > 1:
            teams = [team for team in teams if team.last_week is None or team.last_week >= first]
        return standings_of(teams, results, league.rules_in(last).standings, carried=first <= 1)

    def placings(self, first: int, last: int) -> list[Placing]:
        """A group's bowlers over a range of nights. What was carried in belongs to the season's start."""
        nights, rules = self.nights_between(first, last), self.league.rules_in(last)
        if first <= 1:
            return placings_of_records(self.records(last), nights, rules)
        return placings_of_nights(self.league, nights, rules)

    def night_placings(self, week: int) -> list[Placing]:
        return placings_of_nights(self.league, self.nights_in(week), self.league.rules_in(week))

    def team_placings(self, first: int, last: int) -> list[TeamPlacing]:
        return team_placings_of(self.league, self.nights_between(first, last))

    def record(self, bowler: Bowler, last: int) -> BowlerRecord:
        return record_of(self.league, self.averages, bowler, last)

    def records(self, last: int) -> list[BowlerRecord]:
        """The bowlers who have bowled by a week, in order of exact average."""
        records = (self.record(bowler, last) for bowler in self.league.bowlers)
        bowled = [record for record in records if record.games]
        return sorted(bowled, key=lambda record: (-record.exact, alphabetical(record.bowler.name), -record.games))

    def weekly_averages(self, bowler: Bowler, last: int) -> dict[int, float]:
        return average_by_week(self.league, bowler, last)
