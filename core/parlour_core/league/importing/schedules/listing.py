"""A schedule's weeks, and putting them into a league."""

import datetime
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from parlour_core.errors import InputError, check_range, located
from parlour_core.league.edits.roster import team_called
from parlour_core.league.edits.schedule.opponents import spare_lane, with_matches_listed, with_pairing
from parlour_core.league.importing.cells.dates import likeliest_date_orders, read_written_date, with_years
from parlour_core.league.importing.schedules.rows import ScheduleRow, possible_tables, schedule_rows
from parlour_core.league.model.league import League
from parlour_core.league.model.match import WEEK_LIMIT, Match, Side
from parlour_core.league.model.names import name_key
from parlour_core.league.model.week import Pairing, Week
from parlour_core.league.results.season import Season
from parlour_core.text import counted, quoted

_NO_OPPONENT = {"", "bye", "(bye)", "blind", "ghost", "vacant"}


class ListedMatch(NamedTuple):
    teams: tuple[str, str]
    """Their names or numbers, as they were written."""
    lane: int | None
    date: datetime.date | None
    source: ScheduleRow


class ListedWeek(NamedTuple):
    number: int
    date: datetime.date | None
    pairing: Pairing
    matches: list[ListedMatch]


def read_schedule(data: bytes, near: datetime.date | None = None) -> list[ListedWeek]:
    """Read a schedule from text or a workbook. Without years, it starts as close to `near` as it can."""
    return listed_weeks(schedule_rows(possible_tables(data)), near)


def listed_weeks(rows: list[ScheduleRow], near: datetime.date | None) -> list[ListedWeek]:
    dates = _read_dates(rows, near or datetime.date.today())
    by_week: dict[int, list[ScheduleRow]] = {}
    for row, number in zip(rows, _week_numbers(rows, dates), strict=True):
        by_week.setdefault(number, []).append(row)
    return [_listed_week(number, own, dates) for number, own in sorted(by_week.items())]


def with_listed_schedule(league: League, listed: list[ListedWeek]) -> League:
    """The weeks that it lists get its matches, lanes and dates. What was bowled stays, and other weeks are kept."""
    teams = _team_ids_by_text(league, listed)
    league = replace(league, weeks=(*league.weeks, *[Week()] * (listed[-1].number - len(league.weeks))))
    everyone = set(teams.values()) - {None}
    for each in listed:
        number, week = each.number, league.weeks[each.number - 1]
        if each.date and not (week.date and league.has_begun(number)):
            week = replace(week, date=each.date)
        if not week.has_entries:
            week = with_pairing(week, each.pairing)
        league = league.with_week(number, week)
        if each.pairing is Pairing.LISTED:
            league = _with_week_matches_and_bye(league, number, _matches_of_week(league, each, teams, everyone))
        elif any(match.unpaired for match in week.matches):
            from_standings = Season(league.with_week(number, Week(week.date, pairing=each.pairing))).week(number)
            league = with_matches_listed(league, number, from_standings.matches)
            league = league.with_week(number, replace(league.weeks[number - 1], pairing=each.pairing))
    nights = {week.date for week in league.weeks}
    return replace(league, holidays=tuple(date for date in league.holidays if date not in nights))


def _read_dates(rows: list[ScheduleRow], near: datetime.date) -> dict[str, datetime.date]:
    orders, written = likeliest_date_orders(row.date for row in rows), {}
    for row in (row for row in rows if row.date):
        with located(line=row.line, text=row.text):
            written[row.date] = read_written_date(row.date, orders)
    return dict(zip(written, with_years(list(written.values()), near - datetime.timedelta(days=183)), strict=True))


def _week_numbers(rows: list[ScheduleRow], dates: dict[str, datetime.date]) -> Iterator[int]:
    """Each row's week. Without numbers, each date is a week."""
    in_order = {date: number for number, date in enumerate(sorted(set(dates.values())), 1)}
    for row in rows:
        with located(line=row.line, text=row.text):
            if row.week is None and not row.date:
                raise InputError("This match has no week and no date")
            number = in_order[dates[row.date]] if row.week is None else row.week
            check_range("A week", number, 1, WEEK_LIMIT)
        yield number


def _listed_week(number: int, rows: list[ScheduleRow], dates: dict[str, datetime.date]) -> ListedWeek:
    nights = Counter(dates[row.date] for row in rows if row.date)
    date = nights.most_common(1)[0][0] if nights else None
    matches = [
        ListedMatch(row.teams, row.lane, dates[row.date] if row.date and dates[row.date] != date else None, row)
        for row in rows
        if row.pairing is Pairing.LISTED
    ]
    if len(alone := [match.source for match in matches if not all(match.teams)]) > 1:
        cause = f"Week {number} has several teams without an opponent; if each has a bye, write bye"
        raise InputError(cause, line=alone[1].line, text=alone[1].text)
    return ListedWeek(number, date, Pairing.LISTED if matches else rows[0].pairing, matches)


def _team_ids_by_text(league: League, listed: list[ListedWeek]) -> dict[str, int | None]:
    """Each team as it is written, with its id. None is a bye."""
    # An odd number of teams uses the schedule for one more, and the team that is not there is the bye.
    ghost = str(len(league.teams) + 1) if len(league.teams) % 2 else None
    teams: dict[str, int | None] = {}
    for match in (match for week in listed for match in week.matches):
        for text in (text for text in match.teams if text not in teams):
            try:
                teams[text] = team_called(league, text).id
            except InputError:
                if name_key(text) not in _NO_OPPONENT and text != ghost:
                    kind = f"with the number {text}" if text.isdigit() else f"called {quoted(text)}"
                    cause = f"The league has {counted(len(league.teams), 'team')}, and none {kind}"
                    raise InputError(cause, line=match.source.line, text=match.source.text) from None
                teams[text] = None
    return teams


def _matches_of_week(
    league: League, week: ListedWeek, teams: dict[str, int | None], everyone: set[int | None]
) -> list[Match]:
    """A listed week's matches.

    A match may be listed once for each of its teams. A team that is listed twice is a mistake if another is missing.
    """
    matches: dict[frozenset[int], Match] = {}
    busy: set[int] = set()
    missing = everyone - {teams[text] for match in week.matches for text in match.teams}
    for each in week.matches:
        named = [team for text in each.teams if (team := teams[text]) is not None]
        playing = [team for team in named if league.team[team].plays_in(week.number)]
        if playing and frozenset(playing) not in matches:
            twice = [team for team in playing if playing.count(team) > 1 or (missing and team in busy)]
            if twice:
                cause = f"Week {week.number} has {league.team[twice[0]].name} twice"
                raise InputError(cause, line=each.source.line, text=each.source.text)
            busy.update(playing)
            matches[frozenset(playing)] = Match(tuple(map(Side, playing)), each.lane, each.date)
    return list(matches.values())


def _with_week_matches_and_bye(league: League, number: int, matches: list[Match]) -> League:
    """Give a week these matches, and a bye to the one team that they leave out."""
    busy = {team for match in matches for team in match.teams}
    left_out = [team.id for team in league.teams if team.id not in busy and team.plays_in(number)]
    if len(left_out) == 1:
        matches = [*matches, Match((Side(left_out[0]),), spare_lane(matches))]
    return with_matches_listed(league, number, matches)
