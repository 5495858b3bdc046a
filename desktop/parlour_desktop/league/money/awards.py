"""Choosing the awards that the prize fund pays."""

from dataclasses import replace

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from parlour_core.league.edits.money import with_prizes
from parlour_core.league.model.league import League
from parlour_core.league.model.money import FEAT_AWARDS, Among, Feat, Title
from parlour_core.league.model.week import Pairing
from parlour_core.league.money.prizes import prizes_of
from parlour_desktop.league.money.currency import typed_money
from parlour_desktop.ui.dialogs import ask_for
from parlour_desktop.ui.widgets import column, label

_AMONG_TITLES = {Among.TEAMS: "Teams", Among.BOWLERS: "All bowlers", Among.MEN: "Men", Among.WOMEN: "Women"}


def ask_awards(parent: QWidget, league: League) -> League:
    prizes, grid = prizes_of(league), QGridLayout()
    amounts, boxes = dict(prizes.awards or ()), dict[str, QLineEdit]()
    names = {contest: name for name, contest in FEAT_AWARDS.items()}

    def add_box(name: str, row: int, column: int) -> None:
        boxes[name] = box = QLineEdit(str(amounts.get(name, "")))
        box.setAccessibleName(name.capitalize())
        grid.addWidget(box, row, column)

    for at, title in enumerate(_AMONG_TITLES.values(), 1):
        grid.addWidget(label(title, "muted"), 0, at)
    for row, feat in enumerate(Feat, 1):
        grid.addWidget(label(feat.capitalize()), row, 0)
        for at, among in enumerate(_AMONG_TITLES, 1):
            if (among, feat) in names:
                add_box(names[among, feat], row, at)
    possible = {
        Title.PART: len(league.parts) > 1,
        Title.DIVISION: any(team.division for team in league.teams),
        Title.ROLL_OFF: any(week.pairing is Pairing.ROLL_OFF for week in league.weeks),
    }
    for row, title in enumerate((each for each in Title if possible[each] or each in amounts), len(Feat) + 1):
        grid.addWidget(label(title.capitalize()), row, 0)
        add_box(title.value, row, 1)

    def changed() -> League:
        typed = ((name, typed_money(box.text(), f"The award for {name}")) for name, box in boxes.items())
        return with_prizes(league, replace(prizes, awards=tuple(each for each in typed if each[1]) or None))

    words = label("Type the amount of each award that the league gives. The places share what is left.", wrap=True)
    return ask_for(parent, "Awards", column(words, grid), "Apply", changed, 600)
