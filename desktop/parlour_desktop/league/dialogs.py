"""The League tab's forms."""

import datetime
from dataclasses import replace

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QCheckBox, QCompleter, QDateEdit, QLineEdit, QWidget

from parlour_core.bowling.game import PERFECT
from parlour_core.bowling.match import TEAM_LIMIT
from parlour_core.errors import InputError
from parlour_core.league.edits import entry, roster
from parlour_core.league.edits.schedule import with_schedule
from parlour_core.league.model.league import MOST_TEAMS, League
from parlour_core.league.model.match import LANE_LIMIT, WEEK_LIMIT, Match
from parlour_core.league.model.numbers import plain, read_points
from parlour_core.league.model.people import Bowler, Team
from parlour_core.league.model.rules import LeagueRules
from parlour_core.league.model.rulings import Ruling
from parlour_core.league.results.figures import Result
from parlour_core.league.sheets.importing import Import
from parlour_core.text import counted
from parlour_desktop.league.scoretable import ScoreTable
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.widgets import NumberBox, choice_box, column, label, name_box, text_box

_USUAL_TEAMS, _USUAL_WEEKS = 8, 28


def _date_box(name: str, date: datetime.date | None) -> QDateEdit:
    date = date or datetime.date.today()
    box = QDateEdit(QDate(date.year, date.month, date.day))
    box.setAccessibleName(name)
    box.setDisplayFormat("yyyy-MM-dd")
    box.setMaximumDate(QDate(2999, 12, 31))
    box.setCalendarPopup(True)
    return box


def _date(box: QDateEdit) -> datetime.date:
    return datetime.date(box.date().year(), box.date().month(), box.date().day())


class _ScheduleFields:
    def __init__(self, league: League) -> None:
        self._weeks = NumberBox("Weeks", 1, WEEK_LIMIT, max(len(league.weeks), _USUAL_WEEKS * (not league.weeks)))
        self._start = _date_box("Date of week 1", league.weeks[0].date if league.weeks else None)
        self._lane = NumberBox(
            "First lane", 1, LANE_LIMIT, min((m.lane for _, m in league.matches() if m.lane), default=1)
        )
        self.boxes = self._weeks, self._start, self._lane

    def applied_to(self, league: League) -> League:
        return with_schedule(league, self._weeks.number, _date(self._start), self._lane.number)


def ask_new_league(parent: QWidget) -> League:
    name = name_box("League's name", "New league")
    name.selectAll()
    teams = NumberBox("Teams", 2, MOST_TEAMS, _USUAL_TEAMS)
    size = NumberBox("Bowlers a team", 1, TEAM_LIMIT, LeagueRules.team_size)
    schedule = _ScheduleFields(League())

    def league() -> League:
        numbered = tuple(Team(number, f"Team {number}") for number in range(1, teams.number + 1))
        return schedule.applied_to(League(name.text(), LeagueRules(team_size=size.number), teams=numbered))

    advice = label(
        "Parlour makes a round-robin schedule. Names, rules and dates can all change later.", "muted", wrap=True
    )
    return ask_for(parent, "New league", column(form(name, teams, size, *schedule.boxes), advice), "Create", league)


def ask_schedule(parent: QWidget, league: League) -> League:
    schedule = _ScheduleFields(league)
    advice = label(
        "Each team meets every other once a cycle. Weeks with scores keep their matches.", "muted", wrap=True
    )
    return ask_for(
        parent, "Make a schedule", column(form(*schedule.boxes), advice), "Make it", lambda: schedule.applied_to(league)
    )


def ask_week(parent: QWidget, league: League) -> int:
    if not league.weeks:
        raise InputError("Blank sheets need a schedule; make one on the Schedule page")
    week = NumberBox("Week", 1, len(league.weeks), league.latest_week + 1)
    return ask_for(parent, "Blank sheets", form(week), "Preview", lambda: week.number, 300)


def ask_substitute(parent: QWidget, league: League, table: ScoreTable, line: int) -> None:
    match, name = table.result.match, name_box("Substitute")
    name.setCompleter(QCompleter(sorted(league.labels.values()), name))

    def store() -> None:
        joined, bowler = table.bowler_for(name.text())
        table.store("substitute", entry.with_substitute(joined, match, table.side, line, bowler), joined)

    heading = f"Who takes over from {league.name_of(match.sides[table.side].lines[line])}?"
    ask_for(parent, heading, form(name), "Add", store)


def ask_match_details(parent: QWidget, league: League, result: Result) -> Match:
    match, names = result.match, [league.team[team].name for team in result.match.teams]
    postponed = QCheckBox("Bowled on another date")
    date = _date_box("Date bowled", match.date or league.weeks[result.week - 1].date)
    forfeits = [
        choice_box(name, ("Bowled", "Forfeited"), side.forfeit) for name, side in zip(names, match.sides, strict=True)
    ]
    ruled = QCheckBox("Give the points by a ruling")
    points = [QLineEdit(str(plain(outcome.won))) for outcome in result.sides]
    note = name_box("Note, which prints", match.note)
    for box, name in zip(points, names, strict=True):
        box.setAccessibleName(f"Points for {name}")
    for switch, boxes, on in ((postponed, [date], match.date), (ruled, points, match.sides[0].ruling is not None)):
        switch.setChecked(bool(on))
        for each in boxes:
            each.setEnabled(bool(on))
            switch.toggled.connect(each.setEnabled)

    def changed() -> Match:
        made = replace(match, date=_date(date) if postponed.isChecked() else None)
        for side, box in enumerate(forfeits):
            made = entry.with_forfeit(league, result.week, made, side, bool(box.currentIndex()))
        ruling = [read_points(box.text()) for box in points] if ruled.isChecked() else None
        return entry.with_ruling(league, result.week, made, ruling, note.text())

    fields = form(date, *forfeits, *points, note)
    fields.insertRow(0, postponed)
    fields.insertRow(2 + len(forfeits), ruled)
    return ask_for(parent, league.title_of(match), fields, "Apply", changed)


def ask_average_ruling(parent: QWidget, league: League, bowler: Bowler) -> League:
    old = [ruling for ruling in league.rulings if ruling.bowler == bowler.id]
    listed = (f"Change {each.average} for weeks {each.first_week} to {each.last_week}" for each in old)
    which = choice_box("Ruling", ["A new ruling", *listed])
    average = NumberBox("Average", 0, PERFECT, bowler.entering or league.first_rules.vacant.score)
    first = NumberBox("From week", 1, WEEK_LIMIT, league.latest_week + 1)
    last = NumberBox("To week", 1, WEEK_LIMIT, max(len(league.weeks), league.latest_week + 1))
    note, withdrawn = name_box("Note, which prints"), QCheckBox("Withdraw this ruling")
    withdrawn.setEnabled(False)

    def choose(at: int) -> None:
        withdrawn.setEnabled(at > 0)
        if at:
            for box, value in zip(
                (average, first, last),
                (old[at - 1].average or 0, old[at - 1].first_week, old[at - 1].last_week),
                strict=True,
            ):
                box.setValue(value)
            note.setText(old[at - 1].note)

    def changed() -> League:
        rulings = [ruling for at, ruling in enumerate(old, 1) if at != which.currentIndex()]
        if not (withdrawn.isEnabled() and withdrawn.isChecked()):
            rulings.append(Ruling(bowler.id, first.number, last.number, average.number, note=note.text()))
        return roster.with_rulings(
            league, bowler.id, rulings, [each for each in league.corrections if each.bowler == bowler.id]
        )

    which.currentIndexChanged.connect(choose)
    return ask_for(
        parent,
        f"Rule on the average of {bowler.name}",
        column(form(which, average, first, last, note), withdrawn),
        "Apply",
        changed,
    )


def confirm_import(parent: QWidget, name: str, found: Import) -> None:
    changes = text_box("Changes", "\n".join(found.changes) or "It replaces nothing.")
    changes.setReadOnly(True)
    summary = label(
        f"The sheet holds {counted(found.matches, 'match', 'matches')}. The league's rules stay as they are.", wrap=True
    )
    ask_for(parent, f"Import {name}?", column(summary, changes), "Import", lambda: None, 620)
