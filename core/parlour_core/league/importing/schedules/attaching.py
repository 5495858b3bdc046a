"""The schedule that comes with a score sheet."""

from pathlib import Path

from parlour_core.errors import InputError, located
from parlour_core.files import read_bytes
from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.importing.entries import SheetEntry
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.importing.people.teams import has_team_numbers
from parlour_core.league.importing.schedules.listing import (
    ListedWeek,
    listed_weeks,
    read_schedule,
    with_listed_schedule,
)
from parlour_core.league.importing.schedules.rows import NoSchedule, schedule_rows
from parlour_core.league.importing.tables import SheetTable
from parlour_core.league.model.league import League
from parlour_core.text import counted, listed


def with_schedule_file(
    league: League, path: Path, entries: list[SheetEntry], interview: Interview, *, is_new: bool
) -> League:
    with located(file=path):
        weeks = read_schedule(read_bytes(path), next((entry.date for entry in entries if entry.date), None))
        if is_new and _sheet_lacks_team_numbers(weeks, entries):
            _confirm_team_numbers(league, entries, interview)
        return with_listed_schedule(league, weeks)


def with_workbooks_schedule(
    league: League, tables: list[SheetTable], entries: list[SheetEntry], interview: Interview
) -> League:
    """The league with any schedule that is another table of a new league's file."""
    try:
        weeks = listed_weeks(schedule_rows([tables]), next((entry.date for entry in entries if entry.date), None))
        scheduled = with_listed_schedule(league, weeks)
    except NoSchedule:
        return league
    except InputError as error:
        where = f", because of its row {error.line}" if error.line else ""
        interview.note(f"The workbook's schedule is not used{where}. {error.cause}.")
        return league
    if _sheet_lacks_team_numbers(weeks, entries):
        if any(entry.source[role] for entry in entries for role in (Role.OPPONENT, Role.MATCH, Role.LANES)):
            return league
        _confirm_team_numbers(league, entries, interview)
    interview.note(f"The workbook has a schedule of {counted(len(weeks), 'week')}.")
    return scheduled


def _sheet_lacks_team_numbers(weeks: list[ListedWeek], entries: list[SheetEntry]) -> bool:
    return not has_team_numbers(entries) and any(
        x.isdigit() for week in weeks for match in week.matches for x in match.teams
    )


def _confirm_team_numbers(league: League, entries: list[SheetEntry], interview: Interview) -> None:
    order = listed([f"{team.number} {team.name}" for team in league.teams], most=len(league.teams))
    refusal = entries[0].source.error(
        "the schedule numbers the teams, but the sheet does not; add a column Team number", Role.TEAM
    )
    text = (
        f"The schedule numbers the teams. Are they {order}? If not, put its number before a team's name, as 3 - Owls."
    )
    interview.ask(SheetQuestion("team numbers", text, {"yes": "Yes, in that order"}, refusal))
