"""The Rules page. Each rule is a sentence with its numbers in it."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QScrollArea, QWidget

from parlour_core.errors import InputError
from parlour_core.league.edits.rules import with_rules
from parlour_core.league.model.rules import Bye, LeagueRules
from parlour_core.league.model.settings import Whole
from parlour_desktop.league.page import LeagueDocument, Page
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.theme import GAP
from parlour_desktop.ui.widgets import STRETCH, NumberBox, column, framed, label, name_box, row

_SENTENCES = {
    "A match": "{team_size} bowlers a team bowl {games} games each",
    "Handicap": "{percent} % of ( {base} − average ), rounded down; 0% is a scratch league",
    "Average": "The entering average stands until there are {games_for_average} games",
    "Absent": "Scores their average less {absent_penalty} with their own handicap",
    "Vacant place": "Scores {vacancy} with the handicap of that average",
    "Points": "{game_points} for each game and {series_points} for the series; a tie splits them",
    "Forfeit": "The other team earns each point by reaching its averages less {forfeit_margin} each",
}
_KEYS = {
    "team_size": ("", "team_size"),
    "games": ("", "games"),
    "base": ("handicap", "base"),
    "games_for_average": ("average", "entering_games"),
    "absent_penalty": ("absent", "less"),
    "vacancy": ("vacant", "score"),
    "forfeit_margin": ("forfeit", "margin"),
    "percent": ("handicap", "percent"),
    "game_points": ("points", "game"),
    "series_points": ("points", "series"),
    "bye_as_forfeit": ("forfeit", "bye"),
}
_DECLARED = {rule: LeagueRules().group(group).declared()[key] for rule, (group, key) in _KEYS.items()}
_POINTS = {
    "percent": "The handicap percentage",
    "game_points": "Points for a game",
    "series_points": "Points for the series",
}


class RulesPage(Page):
    title = "Rules"

    def __init__(self, host: Host, book: LeagueDocument) -> None:
        super().__init__(host, book)
        self.name = name_box("League's name")
        self.name.setMaximumWidth(420)
        self.name.editingFinished.connect(partial(self._take, "name"))
        self.numbers = {
            rule: NumberBox(x.title, x.kind.lowest, x.kind.highest)
            for rule, x in _DECLARED.items()
            if isinstance(x.kind, Whole)
        }
        self.points = {rule: name_box(title) for rule, title in _POINTS.items()}
        self.bye = QCheckBox("A bye is bowled as against a forfeit; otherwise it gives no points")
        self.bye.clicked.connect(lambda: self._take("bye_as_forfeit"))
        for rule, number in self.numbers.items():
            number.valueChanged.connect(lambda _, rule=rule: self._take(rule))
        for rule, box in self.points.items():
            box.editingFinished.connect(partial(self._take, rule))
        fields: dict[str, QWidget] = {**self.numbers, **self.points}
        for field in fields.values():
            field.setFixedWidth(66)
        lines = {"Name": row((self.name, 9), STRETCH)}
        for title, sentence in _SENTENCES.items():
            parts = enumerate(sentence.replace("}", "{").split("{"))
            words = (fields[part] if at % 2 else label(part.strip()) for at, part in parts if part)
            lines[title] = row(*words, STRETCH, gap=4)
        lines["Bye"] = row(self.bye)
        rules = QGridLayout()
        rules.setHorizontalSpacing(3 * GAP)
        rules.setVerticalSpacing(2 * GAP)
        for at, (title, line) in enumerate(lines.items()):
            rules.addWidget(label(title, bold=True), at, 0)
            rules.addLayout(line, at, 1)
        note = label("Changing a rule works the whole season out again.", "muted")
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(framed(column(rules, note, STRETCH, margin=3 * GAP, gap=2 * GAP)))
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFocusProxy(self.name)
        self.setLayout(column(scroller))

    def refresh(self) -> None:
        rules = self.league.first_rules
        values = {rule: getattr(rules.group(group), key) for rule, (group, key) in _KEYS.items()}
        self.name.setText(self.league.name)
        self.bye.setChecked(rules.forfeit.bye is Bye.EARN)
        for rule, box in self.points.items():
            box.setText(_DECLARED[rule].kind.write(values[rule]))
        for rule, number in self.numbers.items():
            number.blockSignals(True)
            number.setValue(values[rule] or 0)
            number.blockSignals(False)

    def _take(self, rule: str) -> None:
        try:
            if rule == "name":
                self.book.edit("name", replace(self.league, name=self.name.text()))
            else:
                group, key = _KEYS[rule]
                rules = self.league.first_rules.changed(group, **{key: self._typed(rule)})
                self.book.edit("rules", with_rules(self.league, rules, 1))
        except InputError as error:
            self.refresh()
            self.refused.emit(error.cause)

    def _typed(self, rule: str) -> Any:
        if rule in self.points:
            return _DECLARED[rule].kind.read(_POINTS[rule], self.points[rule].text())
        return (
            round(self.numbers[rule].value())
            if rule in self.numbers
            else Bye.EARN
            if self.bye.isChecked()
            else Bye.NOTHING
        )
