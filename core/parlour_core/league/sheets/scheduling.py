"""The schedule that comes with a score sheet."""

import datetime
from pathlib import Path

from parlour_core.errors import InputError, located
from parlour_core.files import read_bytes
from parlour_core.league.model.league import League
from parlour_core.league.sheets.columns import Role
from parlour_core.league.sheets.joining.teams import has_numbers
from parlour_core.league.sheets.questions import Asker, SheetQuestion
from parlour_core.league.sheets.reading.entries import SheetEntry
from parlour_core.league.sheets.reading.pages import Layout
from parlour_core.league.sheets.schedule_rows import NoSchedule
from parlour_core.league.sheets.schedules import ListedWeek, read_schedule, schedule_in, with_listed_schedule
from parlour_core.text import counted, listed


def with_schedule_file(league: League, path: Path, entries: list[SheetEntry], asker: Asker, *, is_new: bool) -> League:
    with located(file=path):
        weeks = read_schedule(read_bytes(path), _first_date(entries))
    if is_new:
        _ask_about_numbers(league, weeks, entries, asker)
    with located(file=path):
        return with_listed_schedule(league, weeks)


def with_workbooks_schedule(league: League, layouts: list[Layout], entries: list[SheetEntry], asker: Asker) -> League:
    """With any schedule that is another sheet of a new league's workbook."""
    if len(league.teams) < 2:
        return league
    try:
        weeks = schedule_in([layout.page.rows for layout in layouts if not layout.has_bowlers], _first_date(entries))
        scheduled = with_listed_schedule(league, weeks)
    except NoSchedule:
        return league
    except InputError as error:
        where = f", because of its row {error.line}" if error.line else ""
        asker.note(f"The workbook's schedule is not used{where}. {error.cause}.")
        return league
    if not any(entry.opponent or entry.source[Role.MATCH] or entry.source[Role.LANES] for entry in entries):
        _ask_about_numbers(league, weeks, entries, asker)
    elif _is_by_number(weeks) and not has_numbers(entries):
        return league
    asker.note(f"The workbook has a schedule of {counted(len(weeks), 'week')}.")
    return scheduled


def _first_date(entries: list[SheetEntry]) -> datetime.date | None:
    return next((entry.date for entry in entries if entry.date), None)


def _is_by_number(weeks: list[ListedWeek]) -> bool:
    return any(team.isdigit() for week in weeks for match in week.matches for team in match.teams)


def _ask_about_numbers(league: League, weeks: list[ListedWeek], entries: list[SheetEntry], asker: Asker) -> None:
    if _is_by_number(weeks) and not has_numbers(entries):
        order = listed([f"{team.number} {team.name}" for team in league.teams], most=len(league.teams))
        cause = "the schedule numbers the teams, but the sheet does not; add a column Team number"
        text = f"The schedule numbers the teams. Are they {order}? If not, add a column Team number to the sheet."
        asker.ask(
            SheetQuestion(
                "team numbers", text, {"yes": "Yes, in that order"}, entries[0].source.error(cause, Role.TEAM)
            )
        )
