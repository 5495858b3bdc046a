"""The rules as sentences to fill in, made wholly from their declarations."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QPushButton, QRadioButton, QWidget

from parlour_core.errors import Cancelled, InputError
from parlour_core.league.model.bylaws import Clause, ValueSlot, clauses_of
from parlour_core.league.model.formats import LeagueFormat
from parlour_core.league.model.rulebook.rules import LeagueRules, groups_of
from parlour_core.league.model.rulebook.settings import Choice
from parlour_desktop.league.rules.prose import Blank, Prose, WordChoice
from parlour_desktop.ui.entry import on_entry
from parlour_desktop.ui.look.zoom import on_zoom, zoomed
from parlour_desktop.ui.notes import refusing_beside
from parlour_desktop.ui.widgets import STRETCH, column, framed, label, row


class RuleHandlers(NamedTuple):
    """Where a sentence sends the rules as the user has changed them."""

    take: Callable[[LeagueRules], None]
    """May raise InputError or Cancelled."""
    try_out: Callable[[LeagueRules], None]
    """While they are still being typed."""


def link_button(text: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setObjectName("link")
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    return made


class Sentence(QWidget):
    def __init__(self, clause: Clause, handlers: RuleHandlers) -> None:
        super().__init__()
        self.clause, self._handlers, self._rules = clause, handlers, LeagueRules()
        self.switch: QAbstractButton = QRadioButton() if clause.is_alternative else QCheckBox()
        self.switch.setAutoExclusive(False)
        self.switch.clicked.connect(self._switch_rule)
        self._prose = Prose()
        self._fields = {key: self._make_field(key) for key in clause.keys}
        gutter = framed(row(self.switch), "")
        on_zoom(self, lambda: gutter.setFixedSize(zoomed(24), self._prose.sizeHint().height()))
        layout = row(gutter, (self._prose, 1), gap=0)
        layout.setAlignment(gutter, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        self.switch.setVisible(clause.is_optional)
        if clause.is_optional:
            self._prose.clicked.connect(self.switch.click)

    def show_rules(self, rules: LeagueRules) -> None:
        self._rules, clause = rules, self.clause
        for key, field in self._fields.items():
            if isinstance(field, Blank):
                field.setText(clause.worded_value(rules, key))
            else:
                field.setCurrentText(clause.worded_value(rules, key))
        pieces = [self._fields[part.key] if isinstance(part, ValueSlot) else part for part in clause.parts(rules)]
        self._prose.show_pieces(pieces, muted=not clause.holds(rules))
        self.switch.setChecked(clause.holds(rules))
        for each in (self.switch, self._prose):
            each.setAccessibleName(clause.sentence_under(rules))

    def _make_field(self, key: str) -> Blank | WordChoice:
        declared = self.clause.declared[key]
        field: Blank | WordChoice
        if isinstance(declared.kind, Choice):
            choices, field = list(declared.kind.wording), WordChoice(declared.title)
            field.addItems(list(declared.kind.wording.values()))
            field.activated.connect(
                lambda at: self._apply_choice(field, lambda: self.clause.with_value(self._rules, key, choices[at]))
            )
        else:
            field = Blank(declared.title)
            on_entry(field, partial(self._take_typed_value, key))
            field.textChanged.connect(partial(self._preview_typed_value, key))
        field.setParent(self._prose)
        return field

    def _take_typed_value(self, key: str, text: str) -> None:
        try:
            self._handlers.take(self.clause.with_text(self._rules, key, text))
        except Cancelled:
            self._handlers.try_out(self._rules)
            raise

    def _preview_typed_value(self, key: str, text: str) -> None:
        if self._fields[key].hasFocus():
            untouched = text == self.clause.worded_value(self._rules, key)
            with suppress(InputError):
                self._handlers.try_out(self._rules if untouched else self.clause.with_text(self._rules, key, text))

    def _switch_rule(self, on: bool) -> None:
        self._apply_choice(self.switch, lambda: self.clause.switched(self._rules, on or self.clause.is_alternative))

    def _apply_choice(self, field: QWidget, changed: Callable[[], LeagueRules]) -> None:
        with refusing_beside(field), suppress(Cancelled):
            self._handlers.take(changed())
        self.show_rules(self._rules)


class RuleGroup(QWidget):
    """A group's common sentences and those in force, with the rest a click away."""

    def __init__(self, name: str, handlers: RuleHandlers, league_format: LeagueFormat) -> None:
        super().__init__()
        self.sentences = [Sentence(clause, handlers) for clause in clauses_of(name, league_format)]
        self._title, self._rules, self._unfolded = groups_of(league_format)[name], LeagueRules(), False
        self._in_view: set[Sentence] = set()
        """A sentence that is turned off stays, rather than vanish from under the pointer."""
        self._more = link_button()
        self._more.clicked.connect(self._fold_or_unfold)
        self.setLayout(column(row(label(self._title, bold=True), self._more, STRETCH), *self.sentences, gap=0))

    def start(self) -> None:
        self._unfolded = False
        self._in_view.clear()

    def _fold_or_unfold(self) -> None:
        self._unfolded = not self._unfolded
        self._in_view.clear()
        self.show_rules(self._rules)

    def show_rules(self, rules: LeagueRules) -> None:
        self._rules = rules
        wanted = {each for each in self.sentences if _is_shown_when_folded(each.clause, rules)}
        self._in_view |= set(self.sentences) if self._unfolded else wanted
        keys_in_view = {each.clause.key for each in self._in_view}
        for sentence in self.sentences:
            sentence.show_rules(rules)
            sentence.setVisible(sentence in self._in_view)
            if sentence.clause.is_alternative:
                sentence.switch.setVisible(len(keys_in_view.intersection(sentence.clause.rivals)) > 1)
        folded = len(self.sentences) - len(self._in_view)
        self._more.setText("Show fewer" if self._unfolded else f"Show {folded} more")
        self._more.setAccessibleName(f"{'Fewer' if self._unfolded else 'More'} rules: {self._title}")
        self._more.setVisible(self._unfolded or folded > 0)


def _is_shown_when_folded(clause: Clause, rules: LeagueRules) -> bool:
    return not clause.setting.rare or clause.is_unusual(rules)
