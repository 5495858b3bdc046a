"""Everything that follows from a league's scores: results, standings and bowlers' records."""

from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from parlour_core.league.edits.schedule import paired
from parlour_core.league.model.league import Bowler, League, Team, Week
from parlour_core.league.model.match import Match
from parlour_core.league.model.rules import plain
from parlour_core.league.results.averages import Average, Averages
from parlour_core.league.results.scoring import Outcome, score_match


class Result(NamedTuple):
    week: int
    match: Match
    """With its line-ups filled in."""
    averages: list[list[Average]]
    outcomes: list[Outcome]


class Standing(NamedTuple):
    place: int
    team: Team
    won: Decimal
    lost: Decimal
    pins: int
    scratch: int


class Record(NamedTuple):
    bowler: Bowler
    games: int
    pins: int
    average: int
    handicap: int
    """For the week after."""
    high_game: int | None
    high_series: int | None


class Season:
    def __init__(self, league: League, before: "Season | None" = None) -> None:
        """An edit leaves most matches and averages alone, so their results are taken from the season `before` it."""
        self.league = league
        self.averages = Averages(league)
        changed = self.averages.changed_since(before.averages) if before else None
        known = {
            (result.week, id(result.match)): result
            for result in (before.results if before else ())
            if changed is not None and changed.isdisjoint(result.match.bowlers)
        }
        started = ((week, match) for week, match in league.matches() if match.started)
        self.results: list[Result] = [known.get((week, id(m))) or self.result(week, m) for week, m in started]

    def result(self, week: int, match: Match) -> Result:
        match, night, on = self.league.lined_up(match), self.averages.night(week, match), self.averages.on
        averages = [[on(night, week, line.bowler) for line in side.lines] for side in match.sides]
        values = [[average.value for average in side] for side in averages]
        return Result(week, match, averages, score_match(match, values, self.league.rules))

    def week(self, number: int) -> Week:
        """A week with its matches, a position round's included."""
        week = self.league.weeks[number - 1]
        if week.position_round and not week.matches:
            return replace(week, matches=paired([each.team.id for each in self.standings(1, number - 1)]))
        return week

    def with_match(self, number: int, index: int, match: Match) -> League:
        """The league with one of a week's matches changed."""
        bare = replace(match, sides=tuple(replace(side, lines=()) for side in match.sides))
        # Line-ups that nobody has touched go on following the teams' rosters.
        if not match.started and self.league.lined_up(bare) == match:
            match = bare
        week = self.week(number)
        matches = (*week.matches[:index], match, *week.matches[index + 1 :])
        return self.league.with_week(number, replace(week, matches=matches))

    def standings(self, first: int, last: int) -> list[Standing]:
        """The standings over a range of weeks. What was carried in belongs to the season's start."""
        outcomes: dict[int, list[Outcome]] = defaultdict(list)
        for result in self.results:
            if first <= result.week <= last:
                for side, outcome in zip(result.match.sides, result.outcomes, strict=True):
                    outcomes[side.team].append(outcome)
        rows = []
        for team in self.league.teams:
            own, carried = outcomes[team.id], first <= 1
            won = sum((each.won for each in own), team.carried_won * carried)
            lost = sum((each.lost for each in own), team.carried_lost * carried)
            pins = sum((each.totals.pins[-1] for each in own), team.carried_pins * carried)
            scratch = sum((each.totals.scratch[-1] for each in own), team.carried_scratch * carried)
            rows.append(Standing(0, team, plain(won), plain(lost), pins, scratch))
        rows.sort(key=lambda row: (-row.won, -row.pins, row.team.name.casefold()))
        places: dict[tuple[Decimal, int], int] = {}
        return [row._replace(place=places.setdefault((row.won, row.pins), at)) for at, row in enumerate(rows, 1)]

    def records(self, last: int) -> list[Record]:
        """The bowlers who have bowled by a week, in order of exact average."""
        rules, records = self.league.rules, []
        nights = self._nights(last)
        for bowler in self.league.bowlers:
            own = [bowled for _, bowled in nights[bowler.id]]
            tally = pins, games = (bowler.carried_pins + sum(map(sum, own)), bowler.carried_games + sum(map(len, own)))
            if games:
                handicap = rules.handicap(self.averages.given(bowler.id, last + 1, tally, tally).value)
                high_game = max(map(max, own), default=None)
                high_series = max((sum(night) for night in own if len(night) == rules.games), default=None)
                records.append(Record(bowler, games, pins, pins // games, handicap, high_game, high_series))
        return sorted(records, key=lambda r: (-Fraction(r.pins, r.games), r.bowler.name.casefold(), -r.games))

    def progress(self, bowler: Bowler, last: int) -> dict[int, float]:
        """A bowler's exact average after each week in which they bowled."""
        pins, games, averages = bowler.carried_pins, bowler.carried_games, {}
        for week, bowled in self._nights(last)[bowler.id]:
            pins, games = pins + sum(bowled), games + len(bowled)
            averages[week] = pins / games
        return averages

    def _nights(self, last: int) -> dict[int | None, list[tuple[int, tuple[int, ...]]]]:
        """Each bowler's games in each match, with its week."""
        nights = defaultdict(list)
        for result in self.results:
            for side in result.match.sides if result.week <= last else ():
                for line in side.lines:
                    if line.bowled:
                        nights[line.bowler].append((result.week, line.bowled))
        return nights
