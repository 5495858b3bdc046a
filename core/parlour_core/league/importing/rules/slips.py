"""Figures of a sheet that the rules do not give. They stand, as rulings, so that its weeks stay as published."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.importing.cells.sources import Spot
from parlour_core.league.importing.entries import Entry
from parlour_core.league.importing.matches import identity
from parlour_core.league.importing.rules import wording
from parlour_core.league.importing.rules.figures import StatedSide, results_of
from parlour_core.league.inference.formula import gives
from parlour_core.league.inference.handicaps import agrees
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match, Side
from parlour_core.league.model.rules import HandicapBy
from parlour_core.league.model.rulings import FROM_SHEET, Ruling
from parlour_core.league.model.score import ABSENT, Mark
from parlour_core.league.results.figures import Basis, LineResult
from parlour_core.league.results.lines import absent_score
from parlour_core.league.results.season import Season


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
    """Without what an earlier import ruled on the figures that this sheet states again."""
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

    return _with_sides(replace(league, rulings=rulings), sides, cleared)


def fit_of_handicaps(season: Season, sides: Sequence[StatedSide], before: League, *, has_averages: bool) -> Fit:
    """With the averages, and the absent scores. The secretary's own rulings come before the sheet."""
    league = season.league
    ruled = {(x.bowler, week) for x in league.rulings for week in range(x.first_week, x.last_week + 1)}
    rulings: dict[tuple[int, int], Ruling] = {}
    slips: list[Slip] = []
    handicaps, averages, absences, added = list[bool](), list[bool](), list[bool](), {}
    for side in sides:
        if not (has_averages or side.handicap or any(entry.handicap is not None for entry in side.entries)):
            continue
        rules, lines = league.rules_in(side.week), list(side.lines(season))
        for entry, result in lines:
            if entry.bowler is None:
                continue
            is_off = has_averages and entry.average is not None and not agrees(entry.average, result.average)
            average = int(entry.average or 0) if is_off else None
            handicap = None if entry.handicap is None else int(entry.handicap)
            is_right = handicap is None or (handicap == result.handicap.value and not result.flat)
            if (
                (is_off or not is_right)
                and (entry.bowler, side.week) not in ruled
                and (rules.handicap.percent or not is_right or ABSENT in entry.scores)
            ):
                ruling = Ruling(entry.bowler, side.week, side.week, average, handicap, FROM_SHEET)
                ruling = rulings.setdefault((entry.bowler, side.week), ruling)
                if not side.is_after_gap:
                    is_known = ruling in before.rulings
                    slips.append(_slip_of_night(entry, result, league, average, is_right)._replace(is_known=is_known))
            # After a missing week, a figure that agrees is proof, and one that does not is none.
            is_right = is_right or (side.is_after_gap and is_off and gives(rules.handicap, average or 0) == handicap)
            handicaps += [is_right] if handicap is not None and (is_right or not side.is_after_gap) else []
            averages += [not is_off] if has_averages and entry.average and not (is_off and side.is_after_gap) else []
            by_rule = absent_score(average or result.average.value, rules.absent)[0]
            absences += (x.pins == by_rule for x in entry.scores if x and x.pins and x.mark is Mark.ABSENT)
        pins, own_slips = _pins_to_add(league, side, lines, rulings)
        added[id(side)] = pins
        slips += own_slips if not side.is_after_gap else []
        handicaps += [not any(pins)] if side.handicap else []
    standing = _with_sides(
        replace(league, rulings=(*league.rulings, *rulings.values())) if rulings else league,
        [side for side in sides if any(added.get(id(side), ()))],
        lambda own, side, _: replace(own, added_pins=own.added_pins or added[id(side)]),
    )
    rules, tallies = league.rules_in(league.latest_week), [tally_of(x) for x in (handicaps, averages, absences)]
    words = (
        wording.of_handicap(rules.handicap),
        wording.of_averages(rules.average),
        wording.of_absent_score(rules.absent),
    )
    nouns = ("handicap", "average", "absent game")
    sentences = (wording.explains(x, *n, noun) for x, n, noun in zip(words, tallies, nouns, strict=True) if n.stated)
    return Fit(standing, Tally().plus(*tallies), tuple(sentences), tuple(slips))


def _slip_of_night(
    entry: Entry, result: LineResult, league: League, average: int | None, is_handicap_right: bool
) -> Slip:
    why = f"{result.average.why()} {result.handicap.why()}"
    why = why if average is None else f"The sheet has the average {average}. {why}"
    if result.average.basis is Basis.NEW and average is None:
        why = "The sheet has no average from before this night, so by the rules the bowler is new."
    who = league.labels[entry.bowler or 0]
    if is_handicap_right:
        return Slip(
            entry.week, who, Role.AVERAGE, average or 0, result.average.value, why, entry.source.spot(Role.AVERAGE)
        )
    cell = Role.HANDICAP if entry.source[Role.HANDICAP] else Role.HANDICAP_SERIES
    return Slip(
        entry.week, who, Role.HANDICAP, int(entry.handicap or 0), result.handicap.value, why, entry.source.spot(cell)
    )


def _pins_to_add(
    league: League, side: StatedSide, lines: list[tuple[Entry, LineResult]], rulings: dict[tuple[int, int], Ruling]
) -> tuple[tuple[int, ...], list[Slip]]:
    """For each game. A ruling is for a bowler's whole week, so the team gets what else the handicaps differ by."""
    rules, slips = league.rules_in(side.week), []
    added, by_rule = [0] * rules.games, [0] * rules.games
    for entry, result in lines if league.format.has_matches else ():
        ruling, has = rulings.get((entry.bowler or -1, side.week)), result.handicap.value
        if ruling:
            has = gives(rules.handicap, ruling.average or 0) if ruling.handicap is None else ruling.handicap
        gap = int(entry.handicap) - has if entry.handicap is not None and (ruling or entry.bowler is None) else 0
        for game in (game for game, figure in enumerate(result.games) if figure):
            added[game], by_rule[game] = added[game] + gap, by_rule[game] + has
        # Blind may stand for an absent bowler's name, beside that bowler's own figures.
        if gap and entry.bowler is None and gives(rules.handicap, entry.average or 0) != entry.handicap:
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


def fit_of_points(season: Season, sides: Sequence[StatedSide], before: League) -> Fit:
    """Points stand only where the rules explain most of them; otherwise the column may mean something else."""
    league, slips, teams, bowlers, wrong = season.league, [], list[bool](), list[bool](), set()
    wanted: dict[int, dict[int, Decimal]] = defaultdict(dict)
    ruled = {(week, side.team, side.ruling) for week, match in before.matches() for side in match.sides}
    for side, result, own in results_of(season, [side for side in sides if side.points or side.own_points]):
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
    words, tallies = wording.of_points(league.rules_in(league.latest_week).points), (tally_of(teams), tally_of(bowlers))
    nouns = (("team's points", "teams' points"), ("bowler's points", "bowlers' points"))
    sentences = [wording.explains(words, *n, *noun) for n, noun in zip(tallies, nouns, strict=True) if n.stated]
    if 3 * sum(teams) < 2 * len(teams):
        sentences.append("That is too few to trust the column, so the points are worked out afresh.")
        slips, wrong = [], set()

    def standing(own: Side, side: StatedSide, match: Match) -> Side:
        offer = league.rules_in(side.week).points_on_offer(league.places_in(side.week, match))
        shares = wanted[id(side.match)]
        return replace(own, ruling=min(offer, max(Decimal(0), shares.get(own.team, offer - sum(shares.values())))))

    league = _with_sides(league, [side for side in sides if id(side.match) in wrong], standing)
    return Fit(league, Tally().plus(*tallies), tuple(sentences), tuple(slips))


def _with_sides(
    league: League, sides: Sequence[StatedSide], change: Callable[[Side, StatedSide, Match], Side]
) -> League:
    """With a change to the stored side of each of these. A match's note says whether the sheet rules on it."""
    if not sides:
        return league
    weeks = list(league.weeks)
    for side in sides:
        week = weeks[side.week - 1]
        for at, match in enumerate(week.matches):
            if identity(match, week.date) == identity(side.match, week.date):
                own = tuple(change(each, side, match) if each.team == side.team else each for each in match.sides)
                is_ruled = any(each.ruling is not None or each.added_pins for each in own)
                if own != match.sides:
                    note = (match.note or FROM_SHEET) if is_ruled else ""
                    matches = (*week.matches[:at], replace(match, sides=own, note=note), *week.matches[at + 1 :])
                    weeks[side.week - 1] = replace(week, matches=matches)
    return replace(league, weeks=tuple(weeks))
