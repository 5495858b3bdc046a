"""The schedule, as one table and as a grid for the wall."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil

from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match
from parlour_core.league.model.week import Pairing
from parlour_core.league.results.honours.winners import part_name
from parlour_core.league.results.pairing import is_paired_yet
from parlour_core.league.results.season import Season
from parlour_core.report import Lines, Report, Row, Table, Value

BYE = "bye"

_LANES_UNKNOWN = "*"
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
            rows.append([number, match.date or week.date or "", _lane_pair_text(match.lane), *shown])
    report = Report(f"{league.name}: schedule", compact=True)
    report.add(Table(["Week", "Date", "Lanes", "Team", "Opponent"], rows, band=max(1, (len(league.teams) + 1) // 2)))
    return report


def wall_schedule_report(season: Season) -> Report:
    """A row a week and a column a pair of lanes, under the key to the teams' numbers."""
    league = season.league
    report = Report(f"{league.name}: schedule", compact=True)
    report.add(*([Lines([league.centre])] if league.centre else []), _team_number_key(league))
    grid, notes = _schedule_grid(season), list(_schedule_notes(league))
    if grid.rows:
        report.add(grid)
    if any(str(cell).endswith(_LANES_UNKNOWN) for row in grid.rows for cell in row):
        notes.insert(0, f"{_LANES_UNKNOWN} This match has no lanes of its own on the schedule.")
    if notes:
        report.add(Lines(notes))
    return report


def _lane_pair_text(lane: int | None) -> str:
    return "" if lane is None else f"{lane}-{lane + 1}"


def _matches_by_column(matches: Sequence[Match], lanes: Sequence[int]) -> dict[int, Match]:
    """The matches by the index of their lanes. One that has none takes the first column that is free."""
    placed: dict[int, Match] = {}
    without_lanes = []
    for match in matches:
        if match.lane and lanes.index(match.lane) not in placed:
            placed[lanes.index(match.lane)] = match
        else:
            without_lanes.append(match)
    for match in sorted(without_lanes, key=lambda match: match.is_bye):
        placed[next(at for at in count() if at not in placed)] = match
    return placed


def _team_number_key(league: League) -> Table:
    teams = sorted(league.teams, key=lambda team: team.number)
    names = [f"{x.number}. {x.name}" + (f" ({x.division})" if x.division else "") for x in teams]
    down = ceil(len(names) / _KEY_COLUMNS)
    rows = [[*names[at::down], *[""] * _KEY_COLUMNS][:_KEY_COLUMNS] for at in range(down)]
    return Table(["Teams", *[""] * (_KEY_COLUMNS - 1)], rows)


def _schedule_grid(season: Season) -> Table:
    league = season.league
    listed = {number: season.week(number).matches for number in range(1, len(league.weeks) + 1)}
    lanes = sorted({match.lane for matches in listed.values() for match in matches if match.lane})
    weeks = {number: _matches_by_column(matches, lanes) for number, matches in listed.items()}
    columns = range(max([1, len(lanes), *map(len, listed.values())]))

    def cell(week: int, column: int) -> str:
        if (match := weeks[week].get(column)) is None:
            return ""
        if not is_paired_yet(league, week):
            return "Roll-off" if league.weeks[week - 1].pairing is Pairing.ROLL_OFF else "Position"
        teams = [str(league.team[team].number) for team in match.teams]
        is_elsewhere = column < len(lanes) and match.lane != lanes[column] and not match.is_bye
        return " v ".join([*teams, BYE if match.is_bye else "?"][:2]) + (_LANES_UNKNOWN if is_elsewhere else "")

    def title(column: int) -> str:
        if column < len(lanes):
            return f"Lanes {_lane_pair_text(lanes[column])}"
        return "Bye" if all(each[column].is_bye for each in weeks.values() if column in each) else f"Match {column + 1}"

    is_dated = any(week.date for week in league.weeks)
    holidays = sorted(league.holidays)
    rows: list[Row] = []
    for number in weeks:
        date = league.weeks[number - 1].date
        while date and holidays and holidays[0] < date:
            rows.append(["", holidays.pop(0), "No bowling", *[""] * (len(columns) - 1)])
        dates: list[Value] = [date or ""] if is_dated else []
        rows.append([number, *dates, *(cell(number, column) for column in columns)])
    first_titles = ["Week", "Date"] if is_dated else ["Week"]
    return Table([*first_titles, *map(title, columns)], rows, name_column=len(first_titles) - 1)


def _schedule_notes(league: League) -> Iterator[str]:
    if len(league.parts) > 1:
        counted = [n for n, week in enumerate(league.weeks, 1) if week.pairing is not Pairing.ROLL_OFF]
        yield " ".join(
            f"{part_name(league, at)}: weeks {first} to {min(last, max(counted, default=last))}."
            for at, (first, last) in enumerate(league.parts)
        )
    for team in league.teams:
        if team.last_week is not None:
            yield f"{team.name} withdrew after week {team.last_week}."
