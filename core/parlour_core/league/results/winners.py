"""Who won the halves or thirds of a season."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour_core.league.model.league import League
from parlour_core.league.model.people import Team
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


def part_of(league: League, week: int) -> int:
    return sum(first <= week for first, _ in league.parts[1:])


def part_name(league: League, part: int) -> str:
    """`part` is an index of `League.parts`."""
    names = _PART_NAMES.get(len(league.parts))
    return names[part] if names else f"Part {part + 1}"


def part_winners(season: Season, last: int) -> list[PartWinner]:
    """Of the parts that are over after a week, in each division."""
    league, winners = season.league, []
    for part, (first, end) in enumerate(league.parts if len(league.parts) > 1 else ()):
        while end > first and league.weeks[end - 1].pairing is Pairing.ROLL_OFF:
            end -= 1
        if end < last or (end == last and _is_finished(season, end)):
            for division in sorted({team.division for team in league.teams}):
                rows = [row for row in season.standings(first, end, division) if row.team.plays_in(end)]
                if rows and rows[0].won:
                    contest = ", ".join(filter(None, [part_name(league, part), division]))
                    winners.append(PartWinner(contest, [x.team for x in rows if x.place == rows[0].place]))
    return winners


def roll_off_winner(season: Season, last: int) -> int | None:
    return champion(season.league, lambda week: season.results_in(week) if week <= last else [])


def has_withdrawn(team: Team, week: int) -> bool:
    return team.last_week is not None and team.last_week < week


def withdrawn_last(rows: Sequence[Standing], week: int) -> list[Standing]:
    """The teams that stay close up their places."""
    stayed = [row for row in rows if not has_withdrawn(row.team, week)]
    places: dict[int, int] = {}
    closed_up = [row._replace(place=places.setdefault(row.place, at)) for at, row in enumerate(stayed, 1)]
    return closed_up + [row for row in rows if has_withdrawn(row.team, week)]


def place_of(row: Standing, week: int) -> int | None:
    return None if has_withdrawn(row.team, week) else row.place


def _is_finished(season: Season, week: int) -> bool:
    waiting = (match for match in season.week(week).matches if not match.started and not match.is_bye)
    awards = (award for result in season.results_in(week) for side in result.sides for award in side.awards)
    return not any(waiting) and all(award.share is not None for award in awards)
