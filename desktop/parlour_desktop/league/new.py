"""Starting a league or a group."""

import datetime
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QFrame, QRadioButton, QWidget

from parlour_core.bowling.match import TEAM_LIMIT
from parlour_core.errors import InputError
from parlour_core.league.edits.group import new_group, with_night
from parlour_core.league.model.league import MOST_TEAMS, League
from parlour_core.league.model.people import Team
from parlour_core.league.model.rulebook.presets import HANDICAPS, POINT_SYSTEMS, SCRATCH, SINGLES, Preset
from parlour_core.league.model.rulebook.rules import GAME_LIMIT, BowlerOrder, LeagueRules
from parlour_desktop.league.dates import DateBox
from parlour_desktop.league.schedule.fields import ScheduleFields
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.widgets import STRETCH, NumberBox, choice_box, column, framed, label, name_box

_USUAL_TEAMS = 8
_ANOTHER = "Another, which I will set on the Rules page"
_ORDERS = {"Average": BowlerOrder.AVERAGE, "Total pins, with any handicap": BowlerOrder.PINS}


class NewLeague(NamedTuple):
    league: League
    rules_to_set: bool
    """No preset fitted its points or its handicap."""


def ask_new_league(parent: QWidget, *, is_group: bool) -> NewLeague:
    forms = _Forms(is_group)
    return ask_for(parent, "New league or group", column(forms), "Create", lambda: forms.chosen_form.new_league(), 560)


class _Forms(QWidget):
    """The choice of format, above the fields of the one that is chosen. Typing starts at the name."""

    def __init__(self, is_group: bool) -> None:
        super().__init__()
        self._forms: dict[QRadioButton, _LeagueForm | _GroupForm] = {
            QRadioButton("A league: teams, or singles, that meet each other"): _LeagueForm(),
            QRadioButton("A group: friends who keep their scores, or a one-day event"): _GroupForm(),
        }
        self.setLayout(column(*self._forms, *(each.frame for each in self._forms.values()), STRETCH))
        for choice, fields in self._forms.items():
            fields.frame.hide()
            choice.toggled.connect(fields.frame.setVisible)
            choice.toggled.connect(self._focus_name_box)
        league, group = self._forms
        (group if is_group else league).setChecked(True)

    @property
    def chosen_form(self) -> "_LeagueForm | _GroupForm":
        return next(fields for choice, fields in self._forms.items() if choice.isChecked())

    def showEvent(self, event: QShowEvent) -> None:
        self._focus_name_box()

    def _focus_name_box(self) -> None:
        self.chosen_form.name.setFocus(Qt.FocusReason.TabFocusReason)
        self.chosen_form.name.selectAll()


class _LeagueForm:
    def __init__(self) -> None:
        self.name = name_box("League's name", "New league")
        self._teams = NumberBox("Teams", 2, MOST_TEAMS, _USUAL_TEAMS)
        self._size = NumberBox("Bowlers a team", 1, TEAM_LIMIT, LeagueRules.team_size)
        self._games = NumberBox("Games a night", 1, GAME_LIMIT, LeagueRules.games)
        self._points, self._handicap = _preset_box("Point system", POINT_SYSTEMS), _preset_box("Handicap", HANDICAPS)
        self._points.currentTextChanged.connect(self._fit_team_size_to_points)
        self._schedule = ScheduleFields(League())
        self.frame = _form_frame(
            "Parlour makes a round-robin schedule. All of this can change later. "
            "Fees and prizes are turned on from the Rules page.",
            *(self.name, self._teams, self._size, self._games, self._points, self._handicap, *self._schedule.boxes),
        )

    def new_league(self) -> NewLeague:
        rules = LeagueRules(team_size=self._size.number, games=self._games.number)
        rules = _with_preset(_with_preset(rules, self._points, POINT_SYSTEMS), self._handicap, HANDICAPS)
        teams = tuple(Team(number, f"Team {number}") for number in range(1, self._teams.number + 1))
        league = self._schedule.applied_to(League(self.name.text(), rules, teams=teams))
        return NewLeague(league, _ANOTHER in (self._points.currentText(), self._handicap.currentText()))

    def _fit_team_size_to_points(self, system: str) -> None:
        if system == SINGLES:
            self._size.setValue(1)
        elif not self._size.isEnabled():
            self._size.setValue(LeagueRules.team_size)
        self._size.setEnabled(system != SINGLES)


class _GroupForm:
    def __init__(self) -> None:
        self.name = name_box("Group's name", "Our bowling")
        self._date = DateBox("Date", datetime.date.today())
        self._handicap, self._order = _preset_box("Handicap", HANDICAPS), choice_box("Places go by", _ORDERS)
        self._handicap.setCurrentText(SCRATCH)
        # An average is of the pins as they were bowled, so a handicap only tells in the total.
        self._handicap.currentTextChanged.connect(lambda text: self._order.setCurrentIndex(0 if text == SCRATCH else 1))
        self.frame = _form_frame(
            "You type the names and the games next. All of this can change later. "
            "Fees and prizes are turned on from the Rules page.",
            *(self.name, self._date, self._handicap, self._order),
        )

    def new_league(self) -> NewLeague:
        if self._date.date is None:
            raise InputError("Give the date of the first night")
        rules = _with_preset(LeagueRules(), self._handicap, HANDICAPS)
        rules = rules.changed("standings", bowlers_by=_ORDERS[self._order.currentText()])
        group = with_night(replace(new_group(self.name.text()), first_rules=rules), self._date.date)[0]
        return NewLeague(group, self._handicap.currentText() == _ANOTHER)


def _form_frame(advice: str, *fields: QWidget) -> QFrame:
    return framed(column(form(*fields), label(advice, "muted", wrap=True)), "")


def _preset_box(name: str, presets: Mapping[str, Preset]) -> QComboBox:
    box = choice_box(name, [*presets, _ANOTHER], current=-1)
    box.setPlaceholderText("Choose one")
    box.setMaxVisibleItems(box.count())
    return box


def _with_preset(rules: LeagueRules, box: QComboBox, presets: Mapping[str, Preset]) -> LeagueRules:
    if box.currentIndex() < 0:
        box.setFocus()
        raise InputError(f"Choose the league's {box.accessibleName().lower()}")
    preset = presets.get(box.currentText())
    return preset(rules) if preset else rules
