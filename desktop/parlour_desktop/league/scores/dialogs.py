"""The Scores page's forms."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from itertools import zip_longest

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLayout, QLineEdit, QWidget

from parlour_core.league.edits.schedule.opponents import with_opponent
from parlour_core.league.edits.scores import entry
from parlour_core.league.edits.scores.lineups import lineup_in, with_game_lineups
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match
from parlour_core.league.model.numbers import counted_points, plain, read_points
from parlour_core.league.reports.columns import game_titles
from parlour_desktop.league.completing import set_name_completer
from parlour_desktop.league.dates import DateBox
from parlour_desktop.league.scores.sheet import ScoreSheet
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.widgets import STRETCH, NumberBox, choice_box, column, framed, label, menu_text, name_box

_MOST_ADDED_PINS = 3000


def ask_bowler(
    parent: QWidget, sheet: ScoreSheet, heading: str, added: Callable[[League, int], Match], verb: str = "Add"
) -> None:
    """Ask for a name, known or new, and store the match that `added` makes with that bowler."""
    name = name_box("Bowler")
    set_name_completer(name, sheet.league.labels.values())

    def store() -> None:
        league, bowler = sheet.bowler_called(name.text())
        sheet.store("line-up", added(league, bowler), league)

    ask_for(parent, heading, form(name), verb, store)


def ask_team_mate(parent: QWidget, sheet: ScoreSheet, side: int, index: int) -> int:
    """The line to swap scores with."""
    league, lines = sheet.league, sheet.match.sides[side].lines
    others = [at for at, line in enumerate(lines) if at != index and line.bowler is not None]
    box = choice_box("Team-mate", [league.name_of(lines[at]) for at in others], min(index, len(others) - 1))
    advice = label("Each gets the other's games of this match.", "muted", wrap=True)
    heading = f"Whose scores are on the line of {league.name_of(lines[index])}?"
    return ask_for(parent, heading, column(form(box), advice), "Swap", lambda: others[box.currentIndex()])


def ask_game_lineups(parent: QWidget, sheet: ScoreSheet, side: int) -> None:
    """Ask who bowls in each place in each game, and store that."""
    league, own, grid = sheet.league, sheet.match.sides[side], QGridLayout()
    for at, place in enumerate(own.places, 1):
        grid.addWidget(label(f"Place {place}"), at, 0)
    boxes: list[list[QLineEdit]] = []
    for game, title in enumerate(game_titles(sheet.result.rules)):
        grid.addWidget(label(title, bold=True), 0, game + 1)
        boxes.append([])
        for at, bowler in enumerate(lineup_in(own, game), 1):
            box = name_box(f"{title}, place {at}", "" if bowler is None else league.labels[bowler])
            box.setPlaceholderText("Vacant")
            box.setCursorPosition(0)
            set_name_completer(box, league.labels.values())
            boxes[-1].append(box)
            grid.addWidget(box, at, game + 1)

    def store() -> None:
        joined, lineups = league, []
        for game_boxes in boxes:
            lineup: list[int | None] = []
            for name in (box.text() for box in game_boxes):
                joined, bowler = sheet.bowler_called(name, joined) if name.strip() else (joined, None)
                lineup.append(bowler)
            lineups.append(lineup)
        sheet.store("line-up", with_game_lineups(joined, sheet.match, side, lineups), joined)

    advice = "Type over a name where somebody else bowls that game."
    if not sheet.result.rules.rotation:
        advice += " If teams rotate most nights, choose Add reserve on the Teams page."
    fields = column(grid, label(advice, "muted", wrap=True))
    ask_for(parent, f"The line-up of {league.team[own.team].name}", fields, "Apply", store, 160 + 160 * len(boxes))


def ask_opponent(parent: QWidget, sheet: ScoreSheet) -> League:
    league, week = sheet.league, sheet.week
    (own,) = sheet.match.teams
    settled = {team for x in league.weeks[week - 1].matches if x.has_entries and not x.unpaired for team in x.teams}
    teams = [team for team in league.teams if team.id not in (own, *settled)]
    box = choice_box("Opponent", [*(team.name for team in teams), "Nobody: it had a bye"])

    def paired() -> League:
        return with_opponent(league, week, own, [*(team.id for team in teams), None][box.currentIndex()])

    return ask_for(parent, f"Whom did {league.title_of(sheet.match)} bowl in week {week}?", form(box), "Apply", paired)


def ask_match_details(parent: QWidget, sheet: ScoreSheet) -> Match:
    league, week, match = sheet.league, sheet.week, sheet.match
    names = [league.team[team].name for team in match.teams]
    when, ruling, pins = _When(league, week, match), _PointsRuling(sheet, names), _PinsRuling(sheet, names)
    forfeits = [QCheckBox(menu_text(f"{name} did not come, and forfeits")) for name in names]
    for box, side in zip(forfeits, match.sides, strict=True):
        box.setChecked(side.forfeit)
    note = QLineEdit(match.note)
    note.setAccessibleName("Note, which prints")

    def changed() -> Match:
        made = pins.applied_to(when.applied_to(match))
        for side, box in enumerate(forfeits):
            made = entry.with_forfeit(league, week, made, side, box.isChecked())
        return entry.with_ruling(league, week, made, ruling.points, note.text())

    fields = column(form(*when.boxes), *forfeits, ruling, pins, form(note), STRETCH)
    return ask_for(parent, league.title_of(match), fields, "Apply", changed, 520)


class _When:
    """The fields for when a match was bowled.

    A moved match is placed by its date or, where its week has none, by the week after which it was bowled.
    """

    def __init__(self, league: League, week: int, match: Match) -> None:
        self._own_date = league.weeks[week - 1].date
        self._date = DateBox("Date bowled", match.date or self._own_date)
        after = (f"After week {number}" for number in range(1, max(len(league.weeks), match.after_week or 0) + 1))
        self._after = choice_box("Bowled", ["On its own night", "Before week 1", *after])
        self._after.setCurrentIndex(0 if match.after_week is None else match.after_week + 1)
        self.boxes: list[QWidget] = []
        if self._own_date or match.date:
            self.boxes.append(self._date)
        if not self._own_date or match.after_week is not None:
            self.boxes.append(self._after)

    def applied_to(self, match: Match) -> Match:
        date, after = self._date.date, self._after.currentIndex()
        return replace(match, date=None if date == self._own_date else date, after_week=after - 1 if after else None)


class _Ruling(QWidget):
    """A tick box, with fields that show only while it is ticked."""

    def __init__(self, text: str, fields: QLayout, *, made: bool) -> None:
        super().__init__()
        self.switch, holder = QCheckBox(text), framed(fields, "")
        fields.setContentsMargins(3 * GAP, 0, 0, 0)
        self.setLayout(column(self.switch, holder))
        self.switch.setChecked(made)
        holder.setVisible(made)
        self.switch.toggled.connect(holder.setVisible)


class _PointsRuling(_Ruling):
    def __init__(self, sheet: ScoreSheet, names: list[str]) -> None:
        self._boxes = [
            name_box(f"Points for {name}", str(plain(side.won - side.bonus)))
            for name, side in zip(names, sheet.result.sides, strict=True)
        ]
        is_ruled = any(side.ruling is not None for side in sheet.match.sides)
        text = f"Give the match's {counted_points(sheet.result.points_on_offer)} by a ruling"
        super().__init__(text, form(*self._boxes), made=is_ruled)

    @property
    def points(self) -> list[Decimal] | None:
        return [read_points(box.text()) for box in self._boxes] if self.switch.isChecked() else None


class _PinsRuling(_Ruling):
    def __init__(self, sheet: ScoreSheet, names: list[str]) -> None:
        titles, grid = game_titles(sheet.result.rules), QGridLayout()
        self._boxes: list[list[NumberBox]] = []
        for game, title in enumerate(titles, 1):
            grid.addWidget(label(title), game, 0)
        for at, (name, side) in enumerate(zip(names, sheet.match.sides, strict=True), 1):
            grid.addWidget(label(name, wrap=True), 0, at)
            grid.setColumnStretch(at, 1)
            self._boxes.append([])
            for game, (title, pins) in enumerate(zip_longest(titles, side.added_pins[: len(titles)]), 1):
                box = NumberBox(f"Pins for {name}, {title.lower()}", -_MOST_ADDED_PINS, _MOST_ADDED_PINS, pins or 0)
                self._boxes[-1].append(box)
                grid.addWidget(box, game, at)
        is_ruled = any(side.added_pins for side in sheet.match.sides)
        super().__init__("Add pins to a team's game, or take them off with a minus", grid, made=is_ruled)

    def applied_to(self, match: Match) -> Match:
        for side, boxes in enumerate(self._boxes):
            match = entry.with_added_pins(match, side, [box.number for box in boxes if self.switch.isChecked()])
        return match
