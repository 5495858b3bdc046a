"""The schedule, as one table and as a grid for the wall."""

from collections.abc import Iterator, Sequence
from math import ceil

from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match
from parlour_core.league.model.week import Pairing
from parlour_core.league.results.pairing import is_paired_yet
from parlour_core.league.results.season import Season
from parlour_core.league.results.winners import part_name
from parlour_core.report import Lines, Report, Row, Table, Value

BYE = "bye"

_PAIRS_ACROSS = 12
_KEY_COLUMNS = 3


def schedule_report(season: Season, *, by_number: bool = False) -> Report:
    """A row a match, in the form that Parlour also reads. A week that waits for the standings has only its lanes."""
    league = season.league

    def called(team: int) -> Value:
        return league.team[team].number if by_number else league.team[team].name

    rows: list[Row] = []
    for number in range(1, len(league.weeks) + 1):
        week = season.week(number)
        for match in week.matches:
            teams = [*map(called, match.teams), BYE if match.is_bye else ""][:2]
            shown = teams if is_paired_yet(league, number) else ["", ""]
            rows.append([number, match.date or week.date or "", _lanes(match.lane), *shown])
    report = Report(f"{league.name}: schedule", compact=True)
    report.add(Table(["Week", "Date", "Lanes", "Team", "Opponent"], rows, band=max(1, (len(league.teams) + 1) // 2)))
    return report


def wall_schedule_report(season: Season) -> Report:
    """A row a week and a column a pair of lanes, under the key to the teams' numbers."""
    league = season.league
    report = Report(f"{league.name}: schedule", compact=True)
    report.add(*([Lines([league.centre])] if league.centre else []), _key(league))
    weeks = {number: _by_lane(season.week(number).matches) for number in range(1, len(league.weeks) + 1)}
    columns = sorted({column for matches in weeks.values() for column in matches})
    pages = ceil(len(columns) / _PAIRS_ACROSS)
    across = ceil(len(columns) / pages) if pages else 1
    for start in range(0, len(columns), across):
        report.add(_grid(league, weeks, columns[start : start + across]), new_page=start > 0)
    if notes := list(_notes(league)):
        report.add(Lines(notes))
    return report


Column = tuple[bool, int]
"""Whether a match lacks lanes of its own, and then its turn among those; or else its left lane."""


def _lanes(lane: int | None) -> str:
    return "" if lane is None else f"{lane}-{lane + 1}"


def _by_lane(matches: Sequence[Match]) -> dict[Column, Match]:
    placed: dict[Column, Match] = {}
    without_lanes = 0
    for match in matches:
        if match.lane and (False, match.lane) not in placed:
            placed[False, match.lane] = match
        else:
            without_lanes += 1
            placed[True, without_lanes] = match
    return placed


def _key(league: League) -> Table:
    teams = sorted(league.teams, key=lambda team: team.number)
    names = [f"{x.number}. {x.name}" + (f" ({x.division})" if x.division else "") for x in teams]
    down = ceil(len(names) / _KEY_COLUMNS)
    rows = [[*names[at::down], *[""] * _KEY_COLUMNS][:_KEY_COLUMNS] for at in range(down)]
    return Table(["Teams", *[""] * (_KEY_COLUMNS - 1)], rows)


def _grid(league: League, weeks: dict[int, dict[Column, Match]], columns: list[Column]) -> Table:
    def cell(week: int, match: Match | None) -> str:
        if match is None:
            return ""
        if not is_paired_yet(league, week):
            return "Roll-off" if league.weeks[week - 1].pairing is Pairing.ROLL_OFF else "Position"
        teams = [str(league.team[team].number) for team in match.teams]
        return " v ".join([*teams, BYE if match.is_bye else "?"][:2])

    is_dated = any(week.date for week in league.weeks)
    holidays = sorted(league.holidays)
    rows: list[Row] = []
    for number, matches in weeks.items():
        date = league.weeks[number - 1].date
        while date and holidays and holidays[0] < date:
            rows.append(["", holidays.pop(0), "No bowling", *[""] * (len(columns) - 1)])
        dates: list[Value] = [date or ""] if is_dated else []
        rows.append([number, *dates, *(cell(number, matches.get(column)) for column in columns)])
    titles = [f"Match {at}" if lacks_lanes else f"Lanes {_lanes(at)}" for lacks_lanes, at in columns]
    return Table(["Week", *(["Date"] if is_dated else []), *titles], rows)


def _notes(league: League) -> Iterator[str]:
    if len(league.parts) > 1:
        counted = [n for n, week in enumerate(league.weeks, 1) if week.pairing is not Pairing.ROLL_OFF]
        yield " ".join(
            f"{part_name(league, at)}: weeks {first} to {min(last, max(counted, default=last))}."
            for at, (first, last) in enumerate(league.parts)
        )
    for team in league.teams:
        if team.last_week is not None:
            yield f"{team.name} withdrew after week {team.last_week}."
