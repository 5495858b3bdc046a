"""Who won a season, and its halves or thirds."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour_core.league.model.league import League
from parlour_core.league.model.people import Team
from parlour_core.league.model.rulebook.money import Settled
from parlour_core.league.model.rulebook.rules import Order
from parlour_core.league.model.week import Pairing
from parlour_core.league.results.pairing import champion
from parlour_core.league.results.season import Season
from parlour_core.league.results.standings import Standing

_PART_NAMES = {2: ("First half", "Second half"), 3: ("First third", "Second third", "Last third")}


class PartWinner(NamedTuple):
    contest: str
    """Such as the first half, with any division."""
    teams: list[Team]
    """Several if they are level."""
    beaten_on_pins: list[Team]
    """Those that had as many points."""


class FirstPlaceTie(NamedTuple):
    """Teams that are level on points for first place."""

    teams: list[Standing]
    """In the order of the roll-off, or else of their pins."""
    settled: Settled


def part_of(league: League, week: int) -> int:
    return sum(first <= week for first, _ in league.parts[1:])


def part_name(league: League, part: int) -> str:
    """The name of a half or third, by its index in `League.parts`."""
    names = _PART_NAMES.get(len(league.parts))
    return names[part] if names else f"Part {part + 1}"


def finished_parts(season: Season, last: int) -> Iterator[tuple[str, list[Standing]]]:
    """The name and standings of each half or third that is over after a week, in each division."""
    league = season.league
    for part, (first, end) in enumerate(league.parts if len(league.parts) > 1 else ()):
        while end > first and league.weeks[end - 1].pairing is Pairing.ROLL_OFF:
            end -= 1
        if end < last or (end == last and _is_week_finished(season, end)):
            for division in sorted({team.division for team in league.teams}):
                rows = [row for row in season.standings(first, end, division) if row.team.plays_in(end)]
                if rows and rows[0].won:
                    yield ", ".join(filter(None, [part_name(league, part), division])), rows


def part_winners(season: Season, last: int) -> list[PartWinner]:
    winners = []
    for contest, rows in finished_parts(season, last):
        level = teams_level_with_leader(season.league, rows, last)
        first = [row.team for row in rows if row.place == rows[0].place]
        winners.append(PartWinner(contest, first, [row.team for row in level if row.team not in first]))
    return winners


def teams_level_with_leader(league: League, rows: Sequence[Standing], last: int) -> list[Standing]:
    """The first of some standings, and those that only pins could part from it."""
    if league.rules_in(last).standings.by is Order.PERCENT:
        return [row for row in rows if row.percent == rows[0].percent]
    return [row for row in rows if row.won == rows[0].won]


def tie_for_first(league: League, rows: Sequence[Standing], last: int) -> FirstPlaceTie | None:
    """Any tie for first place in some standings, settled as the league has chosen."""
    level, chosen = teams_level_with_leader(league, rows, last), league.tie_break
    if len(level) < 2 or not level[0].won:
        return None
    if chosen.by is Settled.ROLL_OFF and sorted(chosen.roll_off) == sorted(row.team.id for row in level):
        return FirstPlaceTie(sorted(level, key=lambda row: chosen.roll_off.index(row.team.id)), Settled.ROLL_OFF)
    parted_by_pins = chosen.by is Settled.PINS and len({row.pins for row in level}) > 1
    return FirstPlaceTie(level, Settled.PINS if parted_by_pins else Settled.SHARED)


def settled_places(rows: Sequence[Standing], tie: FirstPlaceTie | None) -> dict[int, int]:
    """Each team's place among some standings, with the tie for first as it was settled."""
    first_at: dict[int, int] = {}
    places = {row.team.id: first_at.setdefault(row.place, at) for at, row in enumerate(rows, 1)}
    if tie:
        for at, row in enumerate(tie.teams, 1):
            by_pins = 1 + sum(other.pins > row.pins for other in tie.teams)
            places[row.team.id] = {Settled.SHARED: 1, Settled.PINS: by_pins, Settled.ROLL_OFF: at}[tie.settled]
    return places


def teams_without_bowlers(league: League, last: int) -> set[int]:
    """The teams that have nobody on their roster after a week, and for which nobody has bowled."""
    sides = (side for week, match in league.matches() if week <= last for side in match.sides)
    bowled = {side.team for side in sides if side.has_bowled}
    return {team.id for team in league.teams if team.id not in bowled and not team.roster_in(max(1, last))}


def roll_off_winner(season: Season, last: int) -> int | None:
    return champion(season.league, lambda week: season.results_in(week) if week <= last else [])


def has_withdrawn(team: Team, week: int) -> bool:
    return team.last_week is not None and team.last_week < week


def with_withdrawn_teams_last(rows: Sequence[Standing], week: int) -> list[Standing]:
    """The standings with withdrawn teams at the end. The teams that stay close up their places."""
    stayed = [row for row in rows if not has_withdrawn(row.team, week)]
    places: dict[int, int] = {}
    closed_up = [row._replace(place=places.setdefault(row.place, at)) for at, row in enumerate(stayed, 1)]
    return closed_up + [row for row in rows if has_withdrawn(row.team, week)]


def place_of(row: Standing, week: int) -> int | None:
    return None if has_withdrawn(row.team, week) else row.place


def _is_week_finished(season: Season, week: int) -> bool:
    waiting = (match for match in season.week(week).matches if not match.started and not match.is_bye)
    awards = (award for result in season.results_in(week) for side in result.sides for award in side.awards)
    return not any(waiting) and all(award.share is not None for award in awards)
