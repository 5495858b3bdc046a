"""The schedule's table: a row for each match, edited in place."""

import datetime
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from parlour_core.errors import InputError
from parlour_core.league.edits.roster import team_called
from parlour_core.league.edits.schedule import opponents
from parlour_core.league.edits.schedule.dates import with_date, with_weeks_dated
from parlour_core.league.edits.schedule.plan import plan_of, teams_without_a_match, with_plan
from parlour_core.league.edits.scores.entry import with_match
from parlour_core.league.importing.schedules.rows import read_lane
from parlour_core.league.model.league import League
from parlour_core.league.model.names import name_key
from parlour_core.league.model.numbers import plain
from parlour_core.league.model.week import Pairing, Week
from parlour_core.league.results.honours.winners import part_name
from parlour_core.league.results.pairing import is_paired_yet
from parlour_core.league.results.scoring.figures import SideResult
from parlour_core.league.results.season import Season
from parlour_core.text import quoted
from parlour_desktop.league.dates import read_date, show_date
from parlour_desktop.league.page import LeagueDocument
from parlour_desktop.ui.tables.table import Cell, CellTable

_BYE = "(bye)"
_PAIRINGS = {Pairing.LISTED: "As listed", Pairing.POSITION_ROUND: "Position round", Pairing.ROLL_OFF: "Roll-off"}


class ScheduleColumn(StrEnum):
    WEEK = "Week"
    DATE = "Date"
    PAIRING = "Pairing"
    LANES = "Lanes"
    TEAM = "Team"
    OPPONENT = "Opponent"
    POINTS = "Points"
    BOWLED_ON = "Bowled on"


class RowSubject(NamedTuple):
    """What a row is about: a match, or else a holiday or the start of a half before that week."""

    week: int
    match: int | None = None
    holiday: datetime.date | None = None


class ScheduleTable(CellTable):
    def __init__(self, document: LeagueDocument) -> None:
        stretch = (list(ScheduleColumn).index(column) for column in (ScheduleColumn.TEAM, ScheduleColumn.OPPONENT))
        super().__init__("Schedule", *stretch, digits=(5, 12, 14, 9, 0, 0, 11, 12))
        self._document = document
        self._places: list[RowSubject] = []

    @property
    def chosen(self) -> RowSubject | None:
        row = self.currentIndex().row()
        return self._places[row] if 0 <= row < len(self._places) else None

    def go_to_week(self, week: int) -> None:
        if RowSubject(week, 0) in self._places:
            index = self.cells.index(
                self._places.index(RowSubject(week, 0)), list(ScheduleColumn).index(ScheduleColumn.DATE)
            )
            self.setCurrentIndex(index)
            self.scrollTo(index, self.ScrollHint.PositionAtCenter)

    def refresh(self) -> None:
        season = self._document.season
        weeks = {number: season.week(number) for number in range(1, len(season.league.weeks) + 1)}
        any_moved = any(match.date for _, match in season.league.matches())
        columns = [column for column in ScheduleColumn if column is not ScheduleColumn.BOWLED_ON or any_moved]
        places = self._places = list(_places(season.league, weeks))

        def row(at: int) -> list[Cell]:
            place = places[at]
            if place.match is None:
                cells = self._holiday_or_part_cells(season.league, place)
                return [cells.get(column, Cell()) for column in columns]
            cells = self._match_cells(season, place.week, weeks[place.week], place.match)
            if place.match == 0:
                cells |= self._week_cells(place.week, weeks[place.week])
            return [cells.get(column, Cell())._replace(shaded=place.week % 2 == 0) for column in columns]

        self.cells.show([str(column) for column in columns], [False] * len(columns), len(places), row)

    def _holiday_or_part_cells(self, league: League, place: RowSubject) -> dict[ScheduleColumn, Cell]:
        if place.holiday is None:
            return {
                ScheduleColumn.DATE: Cell(part_name(league, [x for x, _ in league.parts].index(place.week)), bold=True)
            }
        tip = "Clear the date to bowl on this night after all"
        return {
            ScheduleColumn.DATE: Cell(
                show_date(place.holiday), partial(self._clear_holiday, place.holiday), tip=tip, muted=True
            ),
            ScheduleColumn.PAIRING: Cell("No bowling", muted=True),
        }

    def _week_cells(self, number: int, week: Week) -> dict[ScheduleColumn, Cell]:
        pairing = Cell(_PAIRINGS[week.pairing], muted=week.pairing is Pairing.LISTED)
        if week.pairing is not Pairing.ROLL_OFF:
            choices = [_PAIRINGS[Pairing.LISTED], _PAIRINGS[Pairing.POSITION_ROUND]]
            pairing = pairing._replace(change=partial(self._set_pairing, number), choices=choices)
        return {
            ScheduleColumn.WEEK: Cell(number, bold=True),
            ScheduleColumn.DATE: Cell(show_date(week.date), partial(self._set_date, number)),
            ScheduleColumn.PAIRING: pairing,
        }

    def _match_cells(self, season: Season, number: int, week: Week, index: int) -> dict[ScheduleColumn, Cell]:
        if not week.matches:
            return {}
        league, match = season.league, week.matches[index]
        if not is_paired_yet(league, number):
            return {
                ScheduleColumn.LANES: Cell(match.lanes),
                ScheduleColumn.TEAM: Cell("From the standings", muted=True),
            }
        playing = [team.name for team in league.teams if team.plays_in(number)]
        team, *other = (league.team[each].name for each in match.teams)
        opponent = Cell(other[0] if other else _BYE, partial(self._set_team, number, index, 1), muted=not other)
        if match.unpaired:
            opponent = Cell("Choose the opponent", partial(self._set_opponent, number, match.teams[0]), "", bold=True)
        sides = season.result(number, match).sides if match.started and not match.unpaired else ()
        return {
            ScheduleColumn.LANES: Cell(match.lanes, partial(self._set_lane, number, index)),
            ScheduleColumn.TEAM: Cell(team, partial(self._set_team, number, index, 0), choices=playing),
            ScheduleColumn.OPPONENT: opponent._replace(choices=[*(name for name in playing if name != team), _BYE]),
            ScheduleColumn.POINTS: Cell(" – ".join(map(_points_text, sides)), bold=True),
            ScheduleColumn.BOWLED_ON: Cell(show_date(match.date), partial(self._set_bowled_on, number, index)),
        }

    def _set_date(self, number: int, text: str) -> None:
        league = self._document.value
        near = next((week.date for week in reversed(league.weeks[:number]) if week.date), None)
        self._document.edit("date", with_date(league, number, read_date(text, near)))

    def _clear_holiday(self, holiday: datetime.date, text: str) -> None:
        league = self._document.value
        if text.strip():
            raise InputError("Clear this date to bowl on it after all. To add a holiday, use Night lost")
        self._document.edit(
            "holiday", with_weeks_dated(league, None, [each for each in league.holidays if each != holiday])
        )

    def _set_pairing(self, number: int, text: str) -> None:
        pairing = next((each for each, title in _PAIRINGS.items() if name_key(title) == name_key(text)), None)
        if pairing not in (Pairing.LISTED, Pairing.POSITION_ROUND):
            raise InputError(f"{quoted(text)} is no pairing; choose As listed or Position round")
        league = self._document.value
        league = league.with_week(number, opponents.with_pairing(league.weeks[number - 1], pairing))
        if pairing is Pairing.LISTED and not league.weeks[number - 1].matches and teams_without_a_match(league, number):
            league = with_plan(league, plan_of(league))
        self._document.edit("pairing", league)

    def _team_id_or_bye(self, text: str, week: int) -> int | None:
        try:
            team = team_called(self._document.value, text)
        except InputError:
            if name_key(text).strip("()") == _BYE.strip("()"):
                return None
            raise
        if not team.plays_in(week):
            raise InputError(f"{team.name} is not in the league in week {week}")
        return team.id

    def _set_team(self, number: int, index: int, side: int, text: str) -> None:
        week = opponents.with_team_swapped_into_match(
            self._document.season.week(number), index, side, self._team_id_or_bye(text, number)
        )
        self._document.edit("opponent", self._document.value.with_week(number, week))

    def _set_opponent(self, number: int, team: int, text: str) -> None:
        opponent = self._team_id_or_bye(text, number)
        self._document.edit("opponent", opponents.with_opponent(self._document.value, number, team, opponent))

    def _set_lane(self, number: int, index: int, text: str) -> None:
        week = opponents.with_lane(self._document.season.week(number), index, read_lane(text.strip()))
        self._document.edit("lanes", self._document.value.with_week(number, week))

    def _set_bowled_on(self, number: int, index: int, text: str) -> None:
        week = self._document.season.week(number)
        match = replace(week.matches[index], date=read_date(text, week.date), after_week=None)
        self._document.edit("date", with_match(self._document.season, number, index, match))


def _places(league: League, weeks: dict[int, Week]) -> Iterator[RowSubject]:
    holidays = sorted(league.holidays)
    for number, week in weeks.items():
        while holidays and week.date and holidays[0] < week.date:
            yield RowSubject(number, holiday=holidays.pop(0))
        if number in league.part_starts:
            yield RowSubject(number)
        yield from (RowSubject(number, at) for at in range(len(week.matches) or 1))


def _points_text(side: SideResult) -> str:
    return "forfeit" if side.series.forfeited and not side.won else str(plain(side.won))
