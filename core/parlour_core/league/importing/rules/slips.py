"""Figures of a sheet that the rules do not give. They stand, as rulings, so that its weeks stay as published."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from parlour_core.bowling.game import PERFECT
from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.importing.cells.sources import Spot
from parlour_core.league.importing.entries import SheetEntry
from parlour_core.league.importing.matches import match_identity
from parlour_core.league.importing.rules import wording
from parlour_core.league.importing.rules.figures import StatedSide, sides_with_settled_results
from parlour_core.league.inference.formula import handicap_given_by
from parlour_core.league.inference.handicaps import average_agrees
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match, Side
from parlour_core.league.model.rulebook.rules import HandicapBy, LeagueRules
from parlour_core.league.model.rulings import FROM_SHEET, Ruling
from parlour_core.league.model.score import ABSENT, Mark
from parlour_core.league.results.scoring.figures import Basis, LineResult
from parlour_core.league.results.scoring.lines import absent_score
from parlour_core.league.results.season import Season

Lines = list[tuple[SheetEntry, LineResult]]


class Slip(NamedTuple):
    week: int
    who: str
    figure: str
    stated: int | Decimal
    by_rule: int | Decimal
    why: str
    spot: Spot | None
    is_known: bool = False
    """The league has had it since an earlier import."""

    def __str__(self) -> str:
        figures = f"{self.figure.lower()} {self.stated} in the sheet, {self.by_rule} by the rules"
        return f"Week {self.week}, {self.who}: {figures}"


class Tally(NamedTuple):
    agreed: int = 0
    stated: int = 0

    def plus(self, *others: "Tally") -> "Tally":
        return Tally(self.agreed + sum(x.agreed for x in others), self.stated + sum(x.stated for x in others))


def tally_of(agreements: Sequence[bool]) -> Tally:
    return Tally(sum(agreements), len(agreements))


class Fit(NamedTuple):
    """How well a league's rules give one kind of a sheet's figures."""

    league: League
    """With the sheet's figures standing."""
    tally: Tally = Tally()
    sentences: tuple[str, ...] = ()
    slips: tuple[Slip, ...] = ()


def without_earlier_rulings(league: League, sides: Sequence[StatedSide]) -> League:
    """The league without what an earlier import ruled on the figures that this sheet states again."""
    if not league.rulings and not any(match.note == FROM_SHEET for _, match in league.matches()):
        return league
    nights = {(x.bowler, x.week) for side in sides for x in side.entries if x.handicap is not None or x.average}
    rulings = tuple(x for x in league.rulings if x.note != FROM_SHEET or (x.bowler, x.first_week) not in nights)

    def cleared(side: Side, stated: StatedSide, match: Match) -> Side:
        if match.note != FROM_SHEET:
            return side
        has_handicaps = stated.handicap or any(entry.handicap is not None for entry in stated.entries)
        has_points = any(x.points for x in sides if x.match is stated.match)
        return replace(
            side, ruling=None if has_points else side.ruling, added_pins=() if has_handicaps else side.added_pins
        )

    return _with_sides_changed(replace(league, rulings=rulings), sides, cleared)


class _Night(NamedTuple):
    """A bowler's stated average and handicap, beside those that the rules give."""

    entry: SheetEntry
    result: LineResult
    rules: LeagueRules
    other_average: int | None
    """The sheet's, if the rules do not give it."""
    is_early: bool
    """Neither the sheet nor the league has an average from before it, and an entering one would still hold."""
    can_be_checked: bool

    @property
    def is_handicap_right(self) -> bool:
        return self.entry.handicap is None or (
            self.entry.handicap == self.result.handicap.value and not self.result.flat
        )

    @property
    def needs_a_ruling(self) -> bool:
        """Whether only a ruling gives the sheet's figures.

        In a scratch league an average matters only for an absent score.
        """
        uses_average = bool(self.rules.handicap.percent) or ABSENT in self.entry.scores
        return not self.is_handicap_right or (self.other_average is not None and uses_average)

    def ruling(self) -> Ruling:
        entry, average = self.entry, self.other_average
        handicap = None if entry.handicap is None else int(entry.handicap)
        if self.is_early and not self.can_be_checked:
            # The handicap may tell the entering average that it came from.
            fitting = [pins for pins in range(PERFECT) if handicap_given_by(self.rules.handicap, pins) == handicap]
            average = fitting[0] if len(fitting) == 1 and self.rules.handicap.women_base is None else None
        return Ruling(entry.bowler or 0, entry.week, entry.week, average, handicap, FROM_SHEET)

    def slip(self, who: str) -> Slip:
        entry, result, average = self.entry, self.result, self.other_average
        why = f"{result.average.why()} {result.handicap.why()}"
        if average is not None:
            why = f"The sheet has the average {average}. {why}"
        elif result.average.basis is Basis.NEW:
            why = "The sheet has no average from before this night, so by the rules the bowler is new."
        if self.is_handicap_right:
            spot = entry.source.spot(Role.AVERAGE)
            return Slip(entry.week, who, Role.AVERAGE, average or 0, result.average.value, why, spot)
        spot = entry.source.spot(Role.HANDICAP if entry.source[Role.HANDICAP] else Role.HANDICAP_SERIES)
        return Slip(entry.week, who, Role.HANDICAP, int(entry.handicap or 0), result.handicap.value, why, spot)


def _nights_to_check(season: Season, sides: Sequence[tuple[StatedSide, Lines]], *, has_averages: bool) -> list[_Night]:
    """Each bowler's night, with the figures to check.

    No rule can be checked after a missing week, or where first handicaps come from unlisted averages.
    """
    league, nights = season.league, []
    for side, lines in sides:
        rules = league.rules_in(side.week)
        for entry, result in lines:
            if entry.bowler is not None:
                is_off = (
                    has_averages and entry.average is not None and not average_agrees(entry.average, result.average)
                )
                history = season.averages.history(entry.bowler, rules.average)
                is_early = not (entry.average or league.bowler[entry.bowler].entering)
                is_early = is_early and history.games(history.before(side.night)) < rules.average.entering_games
                average = int(entry.average or 0) if is_off else None
                nights.append(_Night(entry, result, rules, average, is_early, not side.is_after_gap))
    early = [night.is_handicap_right for night in nights if night.is_early and night.entry.handicap is not None]
    if len(early) > 3 and 2 * sum(early) < len(early) < len(nights):
        return [night._replace(can_be_checked=False) if night.is_early else night for night in nights]
    return nights


def reconcile_sheet_handicaps(
    season: Season, sides: Sequence[StatedSide], before: League, *, has_averages: bool
) -> Fit:
    """How well the rules give the sheet's handicaps.

    With the averages, and the absent scores. The secretary's own rulings come before the sheet.
    """
    league, slips = season.league, []
    stated = (x for x in sides if has_averages or x.handicap or any(entry.handicap is not None for entry in x.entries))
    lined = [(side, list(side.lines(season))) for side in stated]
    nights = _nights_to_check(season, lined, has_averages=has_averages)
    ruled = {(x.bowler, week) for x in league.rulings for week in range(x.first_week, x.last_week + 1)}
    rulings: dict[tuple[int, int], Ruling] = {}
    for night in nights:
        if night.needs_a_ruling and (key := (night.entry.bowler or 0, night.entry.week)) not in ruled:
            is_known = rulings.setdefault(key, night.ruling()) in before.rulings
            slips += [night.slip(league.labels[key[0]])._replace(is_known=is_known)] if night.can_be_checked else []
    added = {}
    for side, lines in lined:
        added[id(side)], own_slips = _pins_to_match_stated_handicap(league, side, lines, rulings)
        slips += [] if side.is_after_gap else own_slips
    standing = _with_sides_changed(
        replace(league, rulings=(*league.rulings, *rulings.values())) if rulings else league,
        [side for side, _ in lined if any(added[id(side)])],
        lambda own, side, _: replace(own, added_pins=own.added_pins or added[id(side)]),
    )
    of_teams = [not any(added[id(side)]) for side, _ in lined if side.handicap]
    return Fit(standing, *_tally_and_sentences(league, nights, of_teams, has_averages=has_averages), tuple(slips))


def _tally_and_sentences(
    league: League, nights: list[_Night], of_teams: list[bool], *, has_averages: bool
) -> tuple[Tally, tuple[str, ...]]:
    """How many figures agree, and sentences that say so.

    Of a night that cannot be checked, a figure that agrees is proof all the same, and one that does not is none.
    """
    handicaps, averages, absences = [*of_teams], [], list[bool]()
    for entry, result, rules, other_average, _, can_be_checked in nights:
        if entry.handicap is not None:
            is_by_formula = (
                other_average is not None and handicap_given_by(rules.handicap, other_average) == entry.handicap
            )
            is_right = entry.handicap == result.handicap.value or (is_by_formula and not can_be_checked)
            handicaps += [is_right] if is_right or can_be_checked else []
        if has_averages and entry.average and (other_average is None or can_be_checked):
            averages.append(other_average is None)
        by_rule = absent_score(other_average or result.average.value, rules.absent)[0]
        absences += (x.pins == by_rule for x in entry.scores if x and x.pins and x.mark is Mark.ABSENT)
    rules = league.rules_in(league.latest_week)
    kinds = (
        (wording.describe_handicap(rules.handicap), tally_of(handicaps), "handicap"),
        (wording.describe_averages(rules.average), tally_of(averages), "average"),
        (wording.describe_absent_score(rules.absent), tally_of(absences), "absent game"),
    )
    sentences = [
        wording.figures_explained_sentence(words, *tally, noun) for words, tally, noun in kinds if tally.stated
    ]
    if any(night.is_early and not night.can_be_checked and not night.is_handicap_right for night in nights):
        sentences.append("The first handicaps come from entering averages that the sheet does not list. They stand.")
    return Tally().plus(*(tally for _, tally, _ in kinds)), tuple(sentences)


def _pins_to_match_stated_handicap(
    league: League, side: StatedSide, lines: Lines, rulings: dict[tuple[int, int], Ruling]
) -> tuple[tuple[int, ...], list[Slip]]:
    """The pins that a team needs to reach its stated handicap.

    For each game. A ruling is for a bowler's whole week, so the team gets what else the handicaps differ by.
    """
    rules, slips = league.rules_in(side.week), []
    added, by_rule = [0] * rules.games, [0] * rules.games
    for entry, result in lines if league.format.has_matches else ():
        ruling, has = rulings.get((entry.bowler or -1, side.week)), result.handicap.value
        if ruling:
            has = handicap_given_by(rules.handicap, ruling.average or 0) if ruling.handicap is None else ruling.handicap
        gap = int(entry.handicap) - has if entry.handicap is not None and (ruling or entry.bowler is None) else 0
        for game in (game for game, figure in enumerate(result.games) if figure):
            added[game], by_rule[game] = added[game] + gap, by_rule[game] + has
        # Blind may stand for an absent bowler's name, beside that bowler's own figures.
        if gap and entry.bowler is None and handicap_given_by(rules.handicap, entry.average or 0) != entry.handicap:
            who, spot = f"a vacant place of {entry.team}", entry.source.spot(Role.HANDICAP)
            slips.append(Slip(side.week, who, Role.HANDICAP, has + gap, has, result.handicap.why(), spot))
    if side.handicap and len(set(by_rule)) == 1 and rules.handicap.by is HandicapBy.BOWLER:
        stated, source, role = side.handicap
        is_for_series = stated % rules.games == 0 and abs(stated / rules.games - by_rule[0]) < abs(stated - by_rule[0])
        if (each := stated // rules.games if is_for_series else stated) != by_rule[0]:
            why = "The sum of its bowlers' handicaps."
            slips.append(
                Slip(side.week, league.team[side.team].name, Role.HANDICAP, each, by_rule[0], why, source.spot(role))
            )
            added = [each - by_rule[0]] * rules.games
    return tuple(added), slips


def reconcile_sheet_points(season: Season, sides: Sequence[StatedSide], before: League) -> Fit:
    """How well the rules give the sheet's points.

    Points stand only where the rules explain most of them; otherwise the column may mean something else.
    """
    league, slips, teams, bowlers, wrong = season.league, [], list[bool](), list[bool](), set()
    wanted: dict[int, dict[int, Decimal]] = defaultdict(dict)
    ruled = {(week, side.team, side.ruling) for week, match in before.matches() for side in match.sides}
    for side, result, own in sides_with_settled_results(
        season, [side for side in sides if side.points or side.own_points]
    ):
        lines = {line.bowler: at for at, line in enumerate(own.side.lines)}
        stated = zip(side.entries, side.own_points, strict=False)
        bowlers += (
            (own.points_of(lines[x.bowler]) or 0) == n
            for x, n in stated
            if n is not None and x.name and x.bowler in lines
        )
        if side.points and own.side.ruling is None:
            points, source, role = side.points
            wanted[id(side.match)][side.team] = share = points - own.bonus
            teams.append(points == own.won)
            if points != own.won:
                why = " ".join(award.why() for award in own.awards if award.line is None)
                if 0 <= share <= result.points_on_offer:
                    wrong.add(id(side.match))
                else:
                    why = f"A match has only {result.points_on_offer} points, so the rules' figure is used. {why}"
                who, is_known = league.team[side.team].name, (side.week, side.team, share) in ruled
                slips.append(Slip(side.week, who, Role.POINTS, points, own.won, why, source.spot(role), is_known))
    words, tallies = (
        wording.describe_points(league.rules_in(league.latest_week).points),
        (tally_of(teams), tally_of(bowlers)),
    )
    nouns = (("team's points", "teams' points"), ("bowler's points", "bowlers' points"))
    sentences = [
        wording.figures_explained_sentence(words, *n, *noun) for n, noun in zip(tallies, nouns, strict=True) if n.stated
    ]
    if 3 * sum(teams) < 2 * len(teams):
        sentences.append("That is too few to trust the column, so the points are worked out afresh.")
        slips, wrong = [], set()

    def standing(own: Side, side: StatedSide, match: Match) -> Side:
        offer = league.rules_in(side.week).points_on_offer(league.lineup_size_in(side.week, match))
        shares = wanted[id(side.match)]
        return replace(own, ruling=min(offer, max(Decimal(0), shares.get(own.team, offer - sum(shares.values())))))

    league = _with_sides_changed(league, [side for side in sides if id(side.match) in wrong], standing)
    return Fit(league, Tally().plus(*tallies), tuple(sentences), tuple(slips))


def _with_sides_changed(
    league: League, sides: Sequence[StatedSide], change: Callable[[Side, StatedSide, Match], Side]
) -> League:
    """The league with each of these sides changed. A match's note says whether the sheet rules on it."""
    if not sides:
        return league
    weeks = list(league.weeks)
    for side in sides:
        week = weeks[side.week - 1]
        for at, match in enumerate(week.matches):
            if match_identity(match, week.date) == match_identity(side.match, week.date):
                own = tuple(change(each, side, match) if each.team == side.team else each for each in match.sides)
                is_ruled = any(each.ruling is not None or each.added_pins for each in own)
                if own != match.sides:
                    note = (match.note or FROM_SHEET) if is_ruled else ""
                    matches = (*week.matches[:at], replace(match, sides=own, note=note), *week.matches[at + 1 :])
                    weeks[side.week - 1] = replace(week, matches=matches)
    return replace(league, weeks=tuple(weeks))
