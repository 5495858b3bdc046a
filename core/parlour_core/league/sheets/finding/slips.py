"""Figures of a sheet that the rules do not give. They stand, as rulings, so that its weeks stay as published."""

from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match
from parlour_core.league.model.rulings import FROM_SHEET, Ruling
from parlour_core.league.results.figures import Basis, LineResult
from parlour_core.league.results.season import Season
from parlour_core.league.sheets.columns import Role
from parlour_core.league.sheets.finding.evidence import Stated, agrees
from parlour_core.league.sheets.finding.formula import gives
from parlour_core.league.sheets.finding.points import StatedPoints, sides_of
from parlour_core.league.sheets.questions import Spot
from parlour_core.league.sheets.reading.entries import SheetEntry


class Slip(NamedTuple):
    week: int
    who: str
    figure: Role
    stated: int | Decimal
    by_rule: int | Decimal
    why: str
    spot: Spot | None
    is_known: bool = False
    """The league has had it since an earlier import."""

    def __str__(self) -> str:
        figures = f"{self.figure.lower()} {self.stated} in the sheet, {self.by_rule} by the rules"
        return f"Week {self.week}, {self.who}: {figures}"


class FitCount(NamedTuple):
    explained: int
    stated: int


def figures_of(season: Season, stated: list[Stated]) -> list[tuple[Stated, LineResult]]:
    matches = ((week, match) for week in {each.entry.week for each in stated} for match in season.lines_in(week))
    results = {(week, id(own.line)): own for week, match in matches for side in match.lines for own in side}
    return [(each, results[each.entry.week, id(each.line)]) for each in stated]


def without_sheet_rulings(league: League, stated: list[Stated], points: StatedPoints) -> League:
    """Without what an earlier import ruled on the figures that this sheet states again."""
    nights = {(x.line.bowler, x.entry.week) for x in stated if x.entry.handicap is not None}
    rulings = tuple(x for x in league.rulings if x.note != FROM_SHEET or (x.bowler, x.first_week) not in nights)
    has_points = {(week, teams) for week, teams, _ in points.teams}
    has_handicaps = {(x.entry.week, frozenset(x.match.teams)) for x in stated if x.entry.handicap is not None}
    cleared = {}
    for week, match in league.matches():
        if match.note == FROM_SHEET:
            sides, key = match.sides, (week, frozenset(match.teams))
            sides = tuple(replace(x, ruling=None) for x in sides) if key in has_points else sides
            sides = tuple(replace(x, added_pins=()) for x in sides) if key in has_handicaps else sides
            is_ruled = any(side.ruling is not None or side.added_pins for side in sides)
            cleared[id(match)] = replace(match, sides=sides, note=match.note if is_ruled else "")
    return _with_matches(replace(league, rulings=rulings), cleared)


def with_handicaps_standing(
    league: League, figures: list[tuple[Stated, LineResult]], *, has_averages: bool
) -> tuple[League, list[Slip], FitCount]:
    """The secretary's own rulings come before the sheet."""
    ruled = {(x.bowler, week) for x in league.rulings for week in range(x.first_week, x.last_week + 1)}
    rulings: dict[tuple[int, int], Ruling] = {}
    slips, explained = [], 0
    judged = [(x, result) for x, result in figures if x.entry.handicap is not None and x.line.bowler is not None]
    for each, result in judged:
        entry, bowler, handicap = each.entry, each.line.bowler or 0, int(each.entry.handicap or 0)
        is_right = handicap == result.handicap.value and not result.flat
        explained += 1 if is_right else 0
        is_off = has_averages and entry.average is not None and not agrees(entry.average, result.average)
        if (is_right and not is_off) or (bowler, entry.week) in ruled:
            continue
        average = int(entry.average or 0) if is_off else None
        rulings.setdefault((bowler, entry.week), Ruling(bowler, entry.week, entry.week, average, handicap, FROM_SHEET))
        why = _why(result, average)
        if is_right:
            slips.append(_slip(entry, league.labels[bowler], Role.AVERAGE, average or 0, result.average.value, why))
        else:
            slips.append(_slip(entry, league.labels[bowler], Role.HANDICAP, handicap, result.handicap.value, why))
    league = replace(league, rulings=(*league.rulings, *rulings.values()))
    return _with_pins_added(league, figures, rulings, slips), slips, FitCount(explained, len(judged))


def _with_pins_added(
    league: League, figures: list[tuple[Stated, LineResult]], rulings: dict[tuple[int, int], Ruling], slips: list[Slip]
) -> League:
    """A ruling is for a bowler's whole week. For a vacant place, or a second match, the team gets the pins."""
    added: dict[tuple[int, int], list[int]] = defaultdict(list)
    for each, result in figures:
        entry, bowler = each.entry, each.line.bowler
        ruling = None if bowler is None else rulings.get((bowler, entry.week))
        if entry.handicap is None or (bowler is not None and ruling is None):
            continue
        if gap := int(entry.handicap) - ((ruling.handicap or 0) if ruling else result.handicap.value):
            pins = added[id(each.match), each.side] = added[id(each.match), each.side] or [0] * len(result.games)
            pins[:] = [was + (gap if game else 0) for was, game in zip(pins, result.games, strict=True)]
            if bowler is None and not _is_by_its_own_average(league, entry):
                who, by_rule = f"a vacant place of {entry.team}", result.handicap.value
                slips.append(_slip(entry, who, Role.HANDICAP, int(entry.handicap), by_rule, result.handicap.why()))
    changed: dict[int, Match] = {}
    for match in {id(x.match): x.match for x, _ in figures if (id(x.match), x.side) in added}.values():
        sides = (
            replace(side, added_pins=side.added_pins or tuple(added.get((id(match), at), ())))
            for at, side in enumerate(match.sides)
        )
        changed[id(match)] = replace(match, sides=tuple(sides), note=match.note or FROM_SHEET)
    return _with_matches(league, changed)


def _is_by_its_own_average(league: League, entry: SheetEntry) -> bool:
    """As where Blind stands for an absent bowler's name, beside that bowler's figures."""
    rules = league.rules_in(entry.week).handicap
    return bool(entry.average) and gives(rules, entry.average or 0, is_woman=False) == entry.handicap


def with_points_standing(season: Season, stated: StatedPoints) -> tuple[League, list[Slip], FitCount]:
    """Points stand only where the rules explain most of them; otherwise the column may mean something else."""
    league, slips, count = season.league, [], 0
    wanted: dict[tuple[int, frozenset[int]], dict[int, Decimal]] = defaultdict(dict)
    wrong = set()
    for key, side in sides_of(season, sorted({week for week, _, _ in stated.teams})):
        if key in stated.teams and side.side.ruling is None:
            (week, teams, team), (points, entry), count = key, stated.teams[key], count + 1
            wanted[week, teams][team] = points - side.bonus
            if points != side.won:
                wrong.add((week, teams))
                why = " ".join(award.why() for award in side.awards if award.line is None)
                role = Role.TEAM_POINTS if Role.TEAM_POINTS in entry.source.values else Role.POINTS
                slip = _slip(entry, league.team[team].name, role, points, side.won, why)
                slips.append(slip._replace(figure=Role.POINTS))
    tally = FitCount(count - len(slips), count)
    if 3 * tally.explained < 2 * count:
        return league, [], tally
    changed = {}
    for week, match in league.matches():
        if (key_ := (week, frozenset(match.teams))) in wrong:
            own, offer = wanted[key_], league.rules_in(week).points_on_offer(league.places_in(week, match))
            shares = [own.get(team, offer - sum(own.values())) for team in match.teams]
            if min(shares) >= 0 and max(shares) <= offer:
                sides = (replace(side, ruling=share) for side, share in zip(match.sides, shares, strict=True))
                changed[id(match)] = replace(match, sides=tuple(sides), note=match.note or FROM_SHEET)
            else:
                names = {league.team[team].name for team in match.teams}
                slips = [_cannot_stand(x, offer) if x.week == week and x.who in names else x for x in slips]
    return _with_matches(league, changed), slips, tally


def _cannot_stand(slip: Slip, offer: Decimal) -> Slip:
    return slip._replace(why=f"A match has only {offer} points, so the rules' figure is used. {slip.why}")


def _why(result: LineResult, stated_average: int | None) -> str:
    if result.average.basis is Basis.NEW and stated_average is None:
        return "The sheet has no average from before this night, so by the rules the bowler is new."
    start = "" if stated_average is None else f"The sheet has the average {stated_average}. "
    return f"{start}{result.average.why()} {result.handicap.why()}"


def _slip(entry: SheetEntry, who: str, role: Role, stated: int | Decimal, by_rule: int | Decimal, why: str) -> Slip:
    return Slip(entry.week, who, role, stated, by_rule, why, entry.source.spot(role))


def _with_matches(league: League, changed: dict[int, Match]) -> League:
    """With matches in place of those that have these identities."""
    if not changed:
        return league
    weeks = (
        replace(week, matches=tuple(changed.get(id(match), match) for match in week.matches))
        if any(id(match) in changed for match in week.matches)
        else week
        for week in league.weeks
    )
    return replace(league, weeks=tuple(weeks))
