"""The League tab's forms."""

from PySide6.QtWidgets import QCheckBox, QWidget

from parlour_core.bowling.game import PERFECT
from parlour_core.errors import InputError
from parlour_core.league.edits import roster
from parlour_core.league.model.league import League
from parlour_core.league.model.match import WEEK_LIMIT
from parlour_core.league.model.people import Bowler
from parlour_core.league.model.rulings import Ruling
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.widgets import NumberBox, choice_box, column, name_box


def ask_week(parent: QWidget, league: League) -> int:
    if not league.weeks:
        raise InputError("Blank sheets need a schedule; make one on the Schedule page")
    week = NumberBox("Week", 1, len(league.weeks), league.latest_week + 1)
    return ask_for(parent, "Blank sheets", form(week), "Preview", lambda: week.number, 300)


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
