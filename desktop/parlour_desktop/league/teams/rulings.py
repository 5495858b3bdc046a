"""The form for rulings on a bowler's average, handicap and record."""

import re

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from parlour_core.errors import InputError
from parlour_core.league.edits.roster import with_rulings
from parlour_core.league.model.league import League
from parlour_core.league.model.match import WEEK_LIMIT
from parlour_core.league.model.people import Bowler
from parlour_core.league.model.rulings import Correction, Ruling
from parlour_core.text import counted, quoted
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.widgets import STRETCH, NumberBox, choice_box, column

_NEW = ("Set the average or handicap", "Add pins to the record, or take some off")


def rulings_on(league: League, bowler: int) -> list[Ruling | Correction]:
    return [
        *(each for each in league.rulings if each.bowler == bowler),
        *(each for each in league.corrections if each.bowler == bowler),
    ]


def describe_ruling(ruling: Ruling | Correction, league: League) -> str:
    week = league.format.period
    if isinstance(ruling, Correction):
        games = f" and {counted(ruling.games, 'game')}" if ruling.games else ""
        return f"{ruling.pins:+} pins{games} after {week} {ruling.week}"
    figures = {"average": ruling.average, "handicap": ruling.handicap}
    first, last = ruling.first_week, ruling.last_week
    weeks = f"{week} {first}" if first == last else f"{week}s {first} to {last}"
    return f"{' and '.join(f'{x} {n}' for x, n in figures.items() if n is not None).capitalize()} in {weeks}"


def ask_ruling(parent: QWidget, league: League, bowler: Bowler) -> League:
    """Ask for a ruling on a bowler, and give the league with it. Raises Cancelled."""
    fields = _RulingFields(league, bowler.id)
    layout = column(fields.layout, STRETCH)
    return ask_for(parent, f"Rulings on {bowler.name}", layout, "Apply", fields.league_with_ruling, 520)


class _RulingFields:
    def __init__(self, league: League, bowler: int) -> None:
        self._league, self._bowler = league, bowler
        self._old, week = rulings_on(league, bowler), league.format.period
        self._which = choice_box("Ruling", [*_NEW, *(f"Change: {describe_ruling(each, league)}" for each in self._old)])
        self._average, self._handicap = (
            _box_with_placeholder("Average", "Their own"),
            _box_with_placeholder("Handicap", "By the rules"),
        )
        self._first, self._last = NumberBox(f"From {week}", 1, WEEK_LIMIT), NumberBox(f"To {week}", 1, WEEK_LIMIT)
        self._pins, self._games = (
            _box_with_placeholder("Pins", "Such as 12, or -12"),
            _box_with_placeholder("Games added", "None"),
        )
        self._after = NumberBox(f"After {week}", 1, WEEK_LIMIT)
        self._note = _box_with_placeholder("Note, which prints", "")
        self._withdrawn = QCheckBox("Withdraw this ruling")
        self._on_figures = self._average, self._handicap, self._first, self._last
        self._on_record = self._pins, self._games, self._after
        self.layout = form(self._which, *self._on_figures, *self._on_record, self._note)
        self.layout.addRow("", self._withdrawn)
        self._which.currentIndexChanged.connect(self._show_chosen_ruling)
        self._show_chosen_ruling()

    @property
    def _chosen_ruling(self) -> Ruling | Correction | None:
        at = self._which.currentIndex() - len(_NEW)
        return self._old[at] if at >= 0 else None

    @property
    def _is_pin_correction(self) -> bool:
        return isinstance(self._chosen_ruling, Correction) if self._chosen_ruling else self._which.currentIndex() > 0

    def league_with_ruling(self) -> League:
        # A ruling that is changed keeps its place, since the later of two comes first.
        new = [] if self._withdrawn.isChecked() else [self._typed_ruling()]
        at = self._which.currentIndex() - len(_NEW) if self._chosen_ruling else len(self._old)
        every = [*self._old[:at], *new, *self._old[at + 1 :]]
        rulings = [each for each in every if isinstance(each, Ruling)]
        return with_rulings(self._league, self._bowler, rulings, [x for x in every if isinstance(x, Correction)])

    def _typed_ruling(self) -> Ruling | Correction:
        note = self._note.text()
        if not self._is_pin_correction:
            weeks = self._first.number, self._last.number
            return Ruling(self._bowler, *weeks, _read_number(self._average), _read_number(self._handicap), note)
        pins, games = _read_number(self._pins) or 0, _read_number(self._games) or 0
        if not pins and not games:
            raise InputError("Give the pins to add, or with a minus sign those to take off")
        return Correction(self._bowler, self._after.number, pins, games, note)

    def _show_chosen_ruling(self) -> None:
        league, chosen = self._league, self._chosen_ruling
        ruling = chosen if isinstance(chosen, Ruling) else None
        correction = chosen if isinstance(chosen, Correction) else None
        for box, number in (
            (self._average, ruling.average if ruling else None),
            (self._handicap, ruling.handicap if ruling else None),
            (self._pins, correction.pins if correction else None),
            (self._games, correction.games or None if correction else None),
        ):
            box.setText("" if number is None else str(number))
        self._first.setValue(ruling.first_week if ruling else league.next_week)
        self._last.setValue(ruling.last_week if ruling else max(len(league.weeks), league.next_week))
        self._after.setValue(correction.week if correction else league.latest_week)
        self._note.setText(chosen.note if chosen else "")
        self._withdrawn.setChecked(False)
        self.layout.setRowVisible(self._withdrawn, chosen is not None)
        for field in (*self._on_figures, *self._on_record):
            self.layout.setRowVisible(field, (field in self._on_record) == self._is_pin_correction)


def _box_with_placeholder(name: str, when_empty: str) -> QLineEdit:
    box = QLineEdit()
    box.setAccessibleName(name)
    box.setPlaceholderText(when_empty)
    return box


def _read_number(box: QLineEdit) -> int | None:
    text = re.sub(r"\s", "", box.text()).replace("−", "-")
    if text and not re.fullmatch(r"[-+]?[0-9]{1,9}", text):
        raise InputError(f"{box.accessibleName()}: {quoted(text)} is not a whole number")
    return int(text) if text else None
