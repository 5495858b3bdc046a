"""From a league with a sheet's scores to one that also has its rules, and the figures that they do not explain."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from parlour_core.league.edits.opponents import with_matches_listed
from parlour_core.league.edits.rules import with_rules_changed
from parlour_core.league.model.league import League
from parlour_core.league.model.rules import LeagueRules
from parlour_core.league.model.score import Mark
from parlour_core.league.model.week import Pairing, Week
from parlour_core.league.results.figures import LineResult
from parlour_core.league.results.lines import absent_score
from parlour_core.league.results.season import Season
from parlour_core.league.sheets.columns import GAMES
from parlour_core.league.sheets.finding import points, slips, wording
from parlour_core.league.sheets.finding.absences import Absence, find_absent_rules, with_vacant_rules
from parlour_core.league.sheets.finding.evidence import Evidence, Stated, Trial, stated_lines
from parlour_core.league.sheets.finding.handicaps import find_handicap_rules
from parlour_core.league.sheets.questions import Asker, SheetQuestion
from parlour_core.league.sheets.reading.entries import SheetEntry
from parlour_core.league.sheets.reading.handicaps import flat_score
from parlour_core.league.sheets.reading.series import LeftOut
from parlour_core.text import counted

_FORFEITS, _COUNTS = "forfeits", "counts"


@dataclass
class Fitting:
    league: League
    before: League
    """The league that the sheet went into."""
    entries: list[SheetEntry]
    asker: Asker
    is_searching: bool
    amend: Callable[[LeagueRules], LeagueRules] | None
    recalculate: bool
    fit: list[str] = field(default_factory=list)
    """In sentences."""
    unexplained: list[slips.Slip] = field(default_factory=list)

    def run(self, left_out: list[LeftOut]) -> Season:
        """Each step needs the one before: averages give handicaps, and those give the points."""
        stated = stated_lines(self.league, self.entries)
        stated_points = points.stated_points(stated)
        self.league = slips.without_sheet_rulings(self.league, stated, stated_points)
        season = Season(self.league)
        evidence = Evidence(season, stated, self.league.bowler.keys() - self._with_scores_before(stated))
        has_figures = bool(evidence.nights or stated_points.teams or stated_points.bowlers)
        doubts = self._find_handicaps(evidence) if evidence.nights else []
        if self.is_searching and has_figures:
            self._set(with_vacant_rules(self.league.first_rules, stated))
        self._amend()
        wanted = [x for x in stated_lines(self.league, self.entries) if x.entry.handicap is not None or _absent_pins(x)]
        figures = slips.figures_of(season := Season(self.league, season), wanted)
        absences = self._check_absences(figures, left_out, evidence, is_searching=self.is_searching and has_figures)
        if evidence.nights:
            league, found, tally = slips.with_handicaps_standing(
                self.league, figures, has_averages=evidence.has_averages
            )
            self._stand(league, found)
            rules = self.league.rules_in(max(x.entry.week for x in stated))
            self.fit += wording.of_handicaps(rules, tally, figures, evidence, doubts)
        self.fit += absences
        if self.is_searching and not stated_points.teams:
            self._ask_about_short_sides(stated)
        if self.is_searching and stated_points.teams and not evidence.nights:
            self._choose_scratch_or_usual(stated_points)
        return self._fit_points(stated_points, Season(self.league, season))

    def _set(self, rules: LeagueRules) -> None:
        self.league = replace(self.league, first_rules=rules)

    def _amend(self) -> None:
        if self.amend and self.amend(self.league.first_rules) != self.league.first_rules:
            self.league = with_rules_changed(self.league, self.amend)

    def _with_scores_before(self, stated: list[Stated]) -> set[int]:
        first = min((each.entry.week for each in stated), default=1)
        return {bowler for week in self.before.weeks[: first - 1] for bowler in week.appearances}

    def _stand(self, league: League, found: list[slips.Slip]) -> None:
        had = {(self.before.labels[x.bowler], x.first_week, x.handicap) for x in self.before.rulings}
        has = {(league.labels[x.bowler], x.first_week): x.handicap for x in league.rulings}
        ruled = {(self.before.team[x.team].name, week, x.ruling) for week, m in self.before.matches() for x in m.sides}
        for slip in found:
            is_known = (slip.who, slip.week, has.get((slip.who, slip.week))) in had
            self.unexplained.append(slip._replace(is_known=is_known or (slip.who, slip.week, slip.stated) in ruled))
        if not self.recalculate:
            self.league = league

    def _find_handicaps(self, evidence: Evidence) -> list[str] | None:
        """The doubts about the rules, or None if none were to be found."""
        doubts: list[str] | None = []
        if self.is_searching:
            found = find_handicap_rules(evidence, self.league.first_rules)
            doubts = found.doubts if found else None
            self._set(found.rules if found else self.league.first_rules)
            if found and (flat := flat_score(self.entries)):
                self._set(found.rules.changed("average", new_score=flat))
        rules = self.league.rules_in(min(own[0].entry.week for own in evidence.nights.values()))
        trial = Trial(evidence, self.amend(rules) if self.amend and not self.is_searching else rules)
        bowlers = (trial.version(x.id) if x.id in evidence.nights else x for x in self.league.bowlers)
        self.league = replace(self.league, bowlers=tuple(bowlers))
        return doubts

    def _check_absences(
        self,
        figures: list[tuple[Stated, LineResult]],
        left_out: list[LeftOut],
        evidence: Evidence,
        *,
        is_searching: bool,
    ) -> list[str]:
        """Find the absent score, and ask about any game that a series leaves out though it is not that score."""
        doubted = {each.entry: each for each in left_out}
        absences = {
            x.entry: Absence(int(evidence.stated_average(x) or result.average.value), pins, x.entry not in doubted)
            for x, result in figures
            if (pins := _absent_pins(x))
        }
        if is_searching and (found := find_absent_rules(list(absences.values()))):
            self._set(replace(self.league.first_rules, absent=found))
            self._amend()
        explained = games = 0
        for entry, doubt in doubted.items():
            if entry not in absences:
                self.asker.ask(doubt.question)
        for entry, absence in absences.items():
            rules, own = self.league.rules_in(entry.week).absent, sum(x.mark is Mark.ABSENT for x in entry.scores if x)
            averages = (absence.average, int(entry.average or absence.average))
            games += own
            if any(absent_score(average, rules)[0] == absence.pins for average in averages):
                explained += own
            elif entry in doubted:
                self.asker.ask(doubted[entry].question)
        if recognised := [x for x in left_out if x.question.key not in self.asker.asked]:
            count = sum(score.mark is Mark.ABSENT for x in recognised for score in x.entry.scores if score)
            self.asker.note(f"{counted(count, 'absent game')}: the absent score, which the series leaves out.")
        rules = self.league.rules_in(self.league.latest_week).absent
        return [wording.of_absences(rules, slips.FitCount(explained, games))] if absences and evidence.nights else []

    def _ask_about_short_sides(self, stated: list[Stated]) -> None:
        """A sheet that writes scores for a team that is mostly away may well have counted them."""
        rules = self.league.first_rules
        for each in stated:
            side = each.match.sides[each.side]
            if not each.line.has_bowled and len(each.match.sides) == 2:
                present = sum(line.has_bowled for line in side.lines)
                is_counted = each.entry.handicap is not None or any(x and x.pins for x in each.line.scores)
                if is_counted and present < rules.bowlers_needed(side.size):
                    facts = (
                        f"{each.entry.team} had {counted(present, 'bowler')} of {side.size} in week {each.entry.week}"
                    )
                    cause = f"{facts}, and so forfeits; if its scores counted, give legal_lineup = 0 in a rules file"
                    answers = {_FORFEITS: "It forfeits", _COUNTS: "Its scores count"}
                    refusal, text = each.entry.source.error(cause, GAMES[0]), f"{facts}. What is the league's rule?"
                    if self.asker.ask(SheetQuestion("legal line-up", text, answers, refusal, can_wait=True)) == _COUNTS:
                        self._set(replace(rules, legal_lineup=0))
                    return

    def _choose_scratch_or_usual(self, stated: points.StatedPoints) -> None:
        """Without handicaps in the sheet, its points can still tell whether the league has any."""
        usual = self.league.first_rules
        scratch = usual.changed("handicap", percent=Fraction(0))
        self._set(max((usual, scratch), key=lambda rules: points.explained_by(self.league, rules, stated)))
        self._amend()
        self.fit.append(wording.of_no_handicaps(self.league.first_rules.handicap, usual.handicap))

    def _fit_points(self, stated: points.StatedPoints, season: Season) -> Season:
        doubts: list[str] | None = []
        if self.is_searching and (stated.teams or stated.bowlers):
            rules, doubts = points.find_point_rules(season, stated) or (self.league.first_rules, None)
            self._set(rules)
            self._amend()
        self.league = _with_position_rounds(self.league)
        season = Season(self.league, season)
        if stated.teams:
            league, found, tally = slips.with_points_standing(season, stated)
            self._stand(league, found)
            self.fit += wording.of_points(self.league.rules_in(self.league.latest_week), tally, doubts)
        elif stated.bowlers:
            self.fit += wording.of_bowlers_points(season, stated)
        elif self.is_searching and self.fit and self.league.has_standings:
            self.fit.append(f"The sheet has no points, so they are {points.in_words(self.league.first_rules.points)}.")
        return season if season.league is self.league else Season(self.league, season)


def _absent_pins(stated: Stated) -> int | None:
    return next(
        (score.pins for score in stated.line.scores if score and score.mark is Mark.ABSENT and score.pins), None
    )


def _with_position_rounds(league: League) -> League:
    """Their opponents follow from the standings, which are only now known."""
    for number, week in enumerate(league.weeks, 1):
        if week.pairing is not Pairing.LISTED and any(match.unpaired for match in week.matches):
            paired = Season(league.with_week(number, Week(week.date, pairing=week.pairing))).week(number)
            league = with_matches_listed(league, number, paired.matches)
    return league
