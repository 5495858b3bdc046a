"""From a league with a sheet's scores to one that also has its rules, with every stated figure checked."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour_core.league.edits.rules import with_rules_changed
from parlour_core.league.edits.schedule.opponents import with_matches_listed
from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.importing.cells.sources import Source
from parlour_core.league.importing.checks import CheckedSums, check_sums, has_sums_to_check, tally_of_agreeing_series
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.importing.matches import SheetMatch
from parlour_core.league.importing.questions.series import possible_score_corrections
from parlour_core.league.importing.rules import finding, slips
from parlour_core.league.importing.rules.asking import HANDICAP, TOPICS
from parlour_core.league.importing.rules.figures import StatedSide, stated_sides
from parlour_core.league.importing.rules.finding import Given, Search
from parlour_core.league.importing.rules.slips import Fit, Slip, Tally
from parlour_core.league.importing.standings import points_of, reconcile_sheet_standings, rows_by_team
from parlour_core.league.model.league import League
from parlour_core.league.model.score import Mark
from parlour_core.league.model.week import Pairing, Week
from parlour_core.league.results.scoring.lines import absent_score
from parlour_core.league.results.season import Season
from parlour_core.text import counted


class Fitted(NamedTuple):
    season: Season
    tally: Tally
    sentences: tuple[str, ...]
    slips: tuple[Slip, ...] = ()
    checked_titles: frozenset[str] = frozenset()


def fit_rules_to_sheet(
    league: League,
    before: League | None,
    matches: Sequence[SheetMatch],
    standings: Sequence[Source],
    given: Given,
    interview: Interview,
    *,
    recalculate: bool,
) -> Fitted:
    """Find the rules that explain a sheet's figures.

    `before` is the league that the sheet goes into, whose rules stay. Averages give handicaps, and those points.
    """
    sides, rows = stated_sides(league, matches), rows_by_team(league, standings)
    search, is_searching = Search(sides, given, interview), before is None and not given.is_whole
    league = slips.without_earlier_rulings(league, sides)
    if is_searching:
        league = finding.with_inferred_handicap_rules(league, search)
    elif before is None:
        league = with_rules_changed(league, given.amend)

    def season_with_fit(fit: Fit, season: Season) -> Season:
        return season if recalculate or fit.league is season.league else Season(fit.league, season)

    season, earlier = Season(league), before or League()
    has_averages = finding.has_nightly_averages(sides, league)
    handicaps = slips.reconcile_sheet_handicaps(season, sides, earlier, has_averages=has_averages)
    if is_searching:
        has_figures = bool(handicaps.tally.stated) or any(side.points for side in sides)
        rules = finding.settle_absent_and_vacant_rules(
            Season(handicaps.league, season), search, has_figures=has_figures
        )
        if rules != league.first_rules:
            season = Season(with_rules_changed(league, lambda _: rules), season)
            handicaps = slips.reconcile_sheet_handicaps(season, sides, earlier, has_averages=has_averages)
    season = season_with_fit(handicaps, season)
    _ask_about_games_left_out(season, sides, interview)
    # The sheet's points can show their system only once the handicap is known.
    points_must_wait = interview.is_open(HANDICAP.key) and (
        rows or any(side.points or side.own_points for side in sides)
    )
    if is_searching and league.format.has_matches and not points_must_wait:
        is_whole_season = min((side.week for side in sides), default=1) == 1
        won = {
            team: x for team, row in rows.items() if is_whole_season and (x := points_of(row, interview)) is not None
        }
        season = Season(finding.with_inferred_point_rules(season, won, search), season)
    season = Season(_with_position_rounds_paired(season.league), season)
    rules_are_open = interview.is_open(*TOPICS)
    points = Fit(season.league) if rules_are_open else slips.reconcile_sheet_points(season, sides, earlier)
    season = season_with_fit(points, season)
    entries = [entry for side in sides for entry in side.entries]
    sums = CheckedSums()
    if has_sums_to_check([entry.source for entry in entries]):
        sums = check_sums(season, sides, interview, rules_are_open=rules_are_open)
    fits = [points] if interview.is_open(HANDICAP.key) else [handicaps, points]
    if not interview.is_open(HANDICAP.key) and 2 * handicaps.tally.agreed > handicaps.tally.stated:
        _ask_about_doubtful_totals(handicaps.slips, sides, interview)
    if rows and not rules_are_open:
        fits.append(reconcile_sheet_standings(season, rows, interview, is_new=before is None))
        season = Season(fits[-1].league, season)
    return Fitted(
        season,
        tally_of_agreeing_series(entries).plus(sums.tally, *(fit.tally for fit in fits)),
        tuple(sentence for fit in fits for sentence in fit.sentences),
        tuple(sorted((*(x for fit in fits for x in fit.slips), *sums.slips), key=lambda x: (x.is_known, x.week))),
        sums.titles,
    )


def _ask_about_games_left_out(season: Season, sides: Sequence[StatedSide], interview: Interview) -> None:
    """Ask about games that a series does not count.

    A game that a series leaves out is an absence only if it is the absent score.
    """
    recognised = 0
    for side in (side for side in sides if any([entry.unless_absent for entry in side.entries])):  # noqa: C419
        rules = season.league.rules_in(side.week).absent
        for entry, result in side.lines(season):
            absent = [score.pins for score in entry.scores if score and score.mark is Mark.ABSENT]
            by_rule = {absent_score(int(x), rules)[0] for x in (result.average.value, entry.average) if x}
            if entry.unless_absent and by_rule.isdisjoint(absent):
                interview.ask(entry.unless_absent)
            elif entry.unless_absent:
                recognised += len(absent)
    if recognised:
        interview.note(f"{counted(recognised, 'absent game')}: the absent score, which the series leaves out.")


def _ask_about_doubtful_totals(found: Sequence[Slip], sides: Sequence[StatedSide], interview: Interview) -> None:
    """Ask about totals that may hide a wrong score.

    Where a handicap is only what a total adds to the games, one that the rules do not give may be a wrong score.
    """
    by_cell = {slip.spot: slip for slip in found if slip.figure == Role.HANDICAP and not slip.is_known}
    asked = set()
    for entry in (entry for side in sides for entry in side.entries) if by_cell else ():
        slip = by_cell.get(entry.source.spot(Role.HANDICAP_SERIES))
        if slip and not entry.source[Role.SERIES] and entry.bowler not in asked and entry.has_bowled:
            asked.add(entry.bowler)
            facts = f"the total of {entry.name} needs a handicap of {slip.stated}, but the rules give {slip.by_rule}"
            refusal = entry.source.error(f"{facts}. It stands, unless a score is mistyped", Role.HANDICAP_SERIES)
            games, gap = range(len(entry.scores)), int(slip.stated - slip.by_rule) * len(entry.pins)
            key, answers = f"sum {entry.key}|handicap|{sum(entry.pins)}", {"games": "The scores are right"}
            question = SheetQuestion(key, f"In week {entry.week}, {facts}.", answers, refusal, can_wait=True)
            interview.ask(question._replace(corrections=possible_score_corrections([entry], games, gap)))


def _with_position_rounds_paired(league: League) -> League:
    """The league with its position rounds paired.

    Their opponents follow from the standings, which are only now known.
    """
    for number, week in enumerate(league.weeks, 1):
        if week.pairing is not Pairing.LISTED and any(match.unpaired for match in week.matches):
            paired = Season(league.with_week(number, Week(week.date, pairing=week.pairing))).week(number)
            league = with_matches_listed(league, number, paired.matches)
    return league
