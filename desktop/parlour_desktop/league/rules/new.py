"""Starting a league."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtWidgets import QComboBox, QWidget

from parlour_core.bowling.match import TEAM_LIMIT
from parlour_core.errors import InputError
from parlour_core.league.model.league import MOST_TEAMS, League
from parlour_core.league.model.people import Team
from parlour_core.league.model.presets import HANDICAPS, POINT_SYSTEMS, SINGLES, Preset
from parlour_core.league.model.rules import GAME_LIMIT, LeagueRules
from parlour_desktop.league.schedule.fields import ScheduleFields
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.widgets import NumberBox, choice_box, column, label, name_box
from parlour_desktop.ui.zoom import zoomed

_USUAL_TEAMS = 8
_ANOTHER = "Another, which I will set on the Rules page"


class NewLeague(NamedTuple):
    league: League
    rules_to_set: bool
    """No preset fitted its points or its handicap."""


def ask_new_league(parent: QWidget) -> NewLeague:
    name = name_box("League's name", "New league")
    name.selectAll()
    teams = NumberBox("Teams", 2, MOST_TEAMS, _USUAL_TEAMS)
    size = NumberBox("Bowlers a team", 1, TEAM_LIMIT, LeagueRules.team_size)
    games = NumberBox("Games a night", 1, GAME_LIMIT, LeagueRules.games)
    points, handicap = _preset_box("Point system", POINT_SYSTEMS), _preset_box("Handicap", HANDICAPS)
    schedule = ScheduleFields(League())

    def choose_points(system: str) -> None:
        if system == SINGLES:
            size.setValue(1)
        elif not size.isEnabled():
            size.setValue(LeagueRules.team_size)
        size.setEnabled(system != SINGLES)

    def made() -> NewLeague:
        rules = LeagueRules(team_size=size.number, games=games.number)
        rules = _with_preset(_with_preset(rules, points, POINT_SYSTEMS), handicap, HANDICAPS)
        numbered = tuple(Team(number, f"Team {number}") for number in range(1, teams.number + 1))
        league = schedule.applied_to(League(name.text(), rules, teams=numbered))
        return NewLeague(league, points.currentText() not in POINT_SYSTEMS or handicap.currentText() not in HANDICAPS)

    points.currentTextChanged.connect(choose_points)
    advice = label("Parlour makes a round-robin schedule. All of this can change later.", "muted", wrap=True)
    fields = form(name, teams, size, games, points, handicap, *schedule.boxes)
    return ask_for(parent, "New league", column(fields, advice), "Create", made, zoomed(560))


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
