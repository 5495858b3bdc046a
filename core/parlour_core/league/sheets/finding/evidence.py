"""A sheet's averages and handicaps, set against what any rules would give."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from parlour_core.league.model.calendar import Night
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Line, Match
from parlour_core.league.model.people import Bowler, Sex
from parlour_core.league.model.rules import LeagueRules
from parlour_core.league.results.averages import average_of
from parlour_core.league.results.figures import Average, Exact
from parlour_core.league.results.history import night_of
from parlour_core.league.results.season import Season
from parlour_core.league.sheets.columns import Role
from parlour_core.league.sheets.finding.formula import PrintedHandicap, gives
from parlour_core.league.sheets.reading.entries import SheetEntry


class Stated(NamedTuple):
    """A line of the league that came from the sheet."""

    entry: SheetEntry
    line: Line
    match: Match
    side: int
    night: Night


def stated_lines(league: League, entries: list[SheetEntry]) -> list[Stated]:
    by_line = {id(entry.line): entry for entry in entries if entry.line}
    by_night = {(entry.week, entry.team_id, entry.bowler): entry for entry in entries if entry.line and entry.name}
    stated = []
    for week, match in league.matches():
        night = league.calendar.of_match(week, match.date, match.after_week)
        for at, side in enumerate(match.sides if match.started else ()):
            for line in side.lines:
                # A line that kept its balls is a copy.
                entry = by_line.get(id(line)) or (
                    line.bowler is not None and by_night.get((week, side.team, line.bowler))
                )
                if entry and line.scores:
                    stated.append(Stated(entry, line, match, at, night))
    return stated


def agrees(stated: Exact, average: Average) -> bool:
    return stated == average.value if stated.denominator == 1 else average.value - 1 < stated < average.value + 1


class Evidence:
    def __init__(self, season: Season, stated: list[Stated], new_bowlers: set[int]) -> None:
        self.league, self.averages = season.league, season.averages
        self.nights: dict[int, list[Stated]] = defaultdict(list)
        for each in stated:
            if each.line.bowler is not None and each.entry.handicap is not None:
                self.nights[each.line.bowler].append(each)
        averages = [[x.entry.average for x in own if x.entry.average] for own in self.nights.values()]
        has_entering = any(Role.ENTERING in own[0].entry.source.columns for own in self.nights.values())
        is_one_night = len({each.entry.week for each in stated}) == 1
        self.has_averages = any(len(set(own)) > 1 or (own and (has_entering or is_one_night)) for own in averages)
        """Whether the sheet's averages are each night's own, as opposed to the entering average over and over."""
        self.versions = {bowler: self._versions(bowler, bowler in new_bowlers) for bowler in self.nights}
        self._seasons: dict[tuple[object, ...], list[tuple[Stated, PrintedHandicap, bool]]] = {}

    def _versions(self, bowler: int, is_new: bool) -> list[Bowler]:
        """Without a column for entering averages, a first average may as well be what a new bowler is given."""
        own, columns = self.league.bowler[bowler], self.nights[bowler][0].entry.source.columns
        is_doubtful = is_new and own.entering and Role.AVERAGE in columns and Role.ENTERING not in columns
        return [own, replace(own, entering=None)] if is_doubtful else [own]

    def stated_average(self, night: Stated) -> Exact | None:
        return night.entry.average if self.has_averages else None

    def samples(
        self, bowler: Bowler, rules: LeagueRules, nights: list[Stated]
    ) -> list[tuple[Stated, PrintedHandicap, bool]]:
        """Each night's handicap with the average that it came from, and whether the rules give that average."""
        if nights is not self.nights[bowler.id]:
            return list(self._samples(bowler, rules, nights))
        if (key := (bowler.id, bowler.entering, rules.average)) not in self._seasons:
            self._seasons[key] = list(self._samples(bowler, rules, nights))
        return self._seasons[key]

    def _samples(
        self, bowler: Bowler, rules: LeagueRules, nights: list[Stated]
    ) -> Iterator[tuple[Stated, PrintedHandicap, bool]]:
        history, is_woman = self.averages.history(bowler.id, rules.average), bowler.sex is Sex.WOMAN
        for each in nights:
            night = night_of(self.league, rules.average, each.entry.week, each.night)
            average = average_of(bowler, rules, [], history, history.before(night), history.through(night))
            stated = self.stated_average(each)
            is_agreed = stated is None or agrees(stated, average)
            exact = average.exact if stated is None or is_agreed else stated
            yield each, PrintedHandicap(exact, is_woman, int(each.entry.handicap or 0)), is_agreed


class Trial:
    """One set of rules, tried on the evidence.

    A night counts once for a wrong average and once for a wrong formula, which is then tried on the sheet's own
    average. So each can be found while the other is still unknown.
    """

    def __init__(self, evidence: Evidence, rules: LeagueRules) -> None:
        self.evidence, self.rules = evidence, rules
        self._given: dict[tuple[Exact, bool], int] = {}

    def version(self, bowler: int) -> Bowler:
        versions = self.evidence.versions[bowler]
        return self._best(bowler)[0] if len(versions) > 1 else versions[0]

    def missed(self, bowler: int) -> list[Stated]:
        return self._best(bowler)[1]

    def _best(self, bowler: int) -> tuple[Bowler, list[Stated]]:
        """The first of the versions that miss fewest, and the nights that it misses."""
        tried = []
        for version in self.evidence.versions[bowler]:
            tried.append((version, missed := self.missed_by(version, self.evidence.nights[bowler])))
            if not missed:
                break
        return min(tried, key=lambda each: len(each[1]))

    def missed_by(self, bowler: Bowler, nights: list[Stated]) -> list[Stated]:
        missed = []
        for night, sample, is_agreed in self.evidence.samples(bowler, self.rules, nights):
            if not is_agreed:
                missed.append(night)
            if not self.explains(sample):
                missed.append(night)
        return missed

    def explains(self, sample: PrintedHandicap) -> bool:
        if (given := self._given.get(key := (sample.average, sample.is_woman))) is None:
            given = self._given[key] = gives(self.rules.handicap, sample.average, is_woman=sample.is_woman)
        return given == sample.handicap
