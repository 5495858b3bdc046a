"""The fields that give a season its shape."""

import datetime
import re
from dataclasses import replace
from typing import cast

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QWidget

from parlour_core.errors import Cancelled, InputError
from parlour_core.league.edits.details import read_count
from parlour_core.league.edits.schedule.dates import holidays_that_skip_no_night
from parlour_core.league.edits.schedule.plan import SeasonPlan, even_part_starts, plan_of, with_plan
from parlour_core.league.model.league import League
from parlour_core.league.model.match import LANE_LIMIT, WEEK_LIMIT
from parlour_desktop.league.dates import DateBox, DatesBox, show_date
from parlour_desktop.ui.dialogs import form
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.widgets import STRETCH, NumberBox, choice_box, row

_USUAL_WEEKS = 28
_PARTS = ("In one piece", "In two halves", "In three thirds")


class ScheduleFields:
    """The few fields of a schedule that a new league needs."""

    def __init__(self, league: League) -> None:
        self._old = old = plan_of(league)
        self._weeks = NumberBox("Weeks", 1, WEEK_LIMIT, old.weeks or _USUAL_WEEKS)
        self._start = DateBox("First night", old.start if league.weeks else datetime.date.today())
        self._start.setPlaceholderText("No dates")
        self._holidays = DatesBox("Holidays", old.holidays, self._start)
        self._holidays.setPlaceholderText("Nights without bowling, if any")
        self._lane = NumberBox("First lane", 1, LANE_LIMIT, old.first_lane)
        self._parts = choice_box("Season", _PARTS, min(len(old.part_starts), len(_PARTS) - 1))
        self.boxes: tuple[QWidget, ...] = self._weeks, self._start, self._holidays, self._lane, self._parts

    def applied_to(self, league: League) -> League:
        """The league with the schedule that the fields describe. Raises InputError."""
        plan, again = self._season_plan(), self._first_week_to_pair_afresh()
        try:
            made = wait_for(self._weeks.window(), "Making the schedule", lambda: with_plan(league, plan, again))
        except Cancelled:
            raise InputError("No schedule was made") from None
        for date in holidays_that_skip_no_night(league, made):
            if not any(week.date for week in made.weeks):
                raise InputError("Holidays need the date of the first night")
            day = QLocale.c().dayName(date.isoweekday())
            raise InputError(f"The holiday {show_date(date)}, a {day}, is not one of the league's nights")
        return made

    def _season_plan(self) -> SeasonPlan:
        weeks = self._weeks.number
        return replace(
            self._old,
            weeks=weeks,
            start=self._start.date,
            first_lane=self._lane.number,
            holidays=tuple(self._holidays.dates),
            part_starts=even_part_starts(weeks, self._parts.currentIndex() + 1),
        )

    def _first_week_to_pair_afresh(self) -> int | None:
        return None


class AllScheduleFields(ScheduleFields):
    """A schedule's fields, with position rounds, the weeks where parts start, a roll-off, and fresh pairings."""

    def __init__(self, league: League) -> None:
        super().__init__(league)
        self._divided = len({team.division for team in league.teams}) > 1
        self._part_starts = _weeks_box("", self._old.part_starts)
        self._roll_off = QCheckBox("The winners then meet in a roll-off")
        self._roll_off.setChecked(self._old.roll_off)
        self._position_rounds = _weeks_box("Position rounds", self._old.position_rounds)
        self._position_rounds.setPlaceholderText("Their weeks, if any, such as 16, 32")
        self._again = QCheckBox("Pair the teams afresh, from week")
        self._again_from = NumberBox("First week to pair afresh", league.next_week, WEEK_LIMIT + 1, league.next_week)
        self._again_from.setEnabled(False)
        self._again.toggled.connect(self._again_from.setEnabled)

        self.layout = form(*self.boxes, self._part_starts, self._position_rounds)
        self.layout.insertRow(len(self.boxes) + 1, "", self._roll_off)
        if league.latest_week < len(league.weeks):
            self.layout.addRow(row(self._again, self._again_from, STRETCH))
        self._update_part_fields()
        self._parts.currentIndexChanged.connect(self._fill_in_even_part_starts)
        # A half that is under way stays where it is when the season grows.
        if not self._old.part_starts or league.latest_week < self._old.part_starts[0] - 1:
            self._weeks.valueChanged.connect(self._fill_in_even_part_starts)

    def _fill_in_even_part_starts(self) -> None:
        starts = even_part_starts(round(self._weeks.value()), self._parts.currentIndex() + 1)
        self._part_starts.setText(", ".join(map(str, starts)))
        self._update_part_fields()

    def _update_part_fields(self) -> None:
        is_cut = self._parts.currentIndex() > 0
        title = "Later thirds from weeks" if self._parts.currentIndex() > 1 else "Second half from week"
        self._part_starts.setAccessibleName(title)
        cast(QLabel, self.layout.labelForField(self._part_starts)).setText(title)
        self.layout.setRowVisible(self._part_starts, is_cut)
        self.layout.setRowVisible(self._roll_off, is_cut or self._divided or self._roll_off.isChecked())

    def _season_plan(self) -> SeasonPlan:
        plan, starts = super()._season_plan(), _week_numbers_in(self._part_starts)
        if len(starts) != len(plan.part_starts):
            raise InputError("Halves need the one week in which the second starts, and thirds two weeks")
        rounds = _week_numbers_in(self._position_rounds)
        return replace(plan, part_starts=starts, position_rounds=rounds, roll_off=self._roll_off.isChecked())

    def _first_week_to_pair_afresh(self) -> int | None:
        return self._again_from.number if self._again.isChecked() else None


def _weeks_box(name: str, weeks: tuple[int, ...]) -> QLineEdit:
    box = QLineEdit(", ".join(map(str, weeks)))
    box.setAccessibleName(name)
    return box


def _week_numbers_in(box: QLineEdit) -> tuple[int, ...]:
    return tuple(sorted({read_count(word) for word in re.split(r"[\s,;&]+|and", box.text()) if word}))
