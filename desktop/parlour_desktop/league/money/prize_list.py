"""The one form in which a league's prizes are set: for the places, for points, and the awards."""

from contextlib import suppress
from decimal import Decimal
from itertools import pairwise

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from parlour_core.errors import InputError
from parlour_core.league.edits.money import with_prizes
from parlour_core.league.model.league import League
from parlour_core.league.model.rulebook.money import FEAT_AWARDS, Among, Feat, Prizes, Title
from parlour_core.league.model.week import Pairing
from parlour_core.league.money.prizes import payout_of, prizes_of
from parlour_core.league.reports.payout import budget_sentence
from parlour_core.league.reports.wording import ordinal
from parlour_core.league.results.season import Season
from parlour_desktop.league.money.currency import format_amounts, in_currency, read_typed_amounts, read_typed_money
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import ask_for
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.widgets import button, choice_box, column, label, restyle

_AMONG_TITLES = {Among.TEAMS: "Teams", Among.BOWLERS: "All bowlers", Among.MEN: "Men", Among.WOMEN: "Women"}
_VOTED, _PERCENTAGES = "as amounts", "as percentages"
_EXAMPLES = {_VOTED: "First place first, such as 500, 300, 200", _PERCENTAGES: "Such as 40, 30, 20, 10"}
_PLACES_READ_BACK = 3


def ask_prize_list(parent: QWidget, season: Season) -> League:
    """Ask for the prize list. Raises Cancelled."""
    form = _PrizeForm(season)
    return ask_for(parent, "Prize list", form.fields, "Apply", lambda: with_prizes(season.league, form.prizes()), 680)


class _PrizeForm:
    def __init__(self, season: Season) -> None:
        self._season, league = season, season.league
        old = prizes_of(league)
        self._kind = choice_box("How the places' prizes are given", _EXAMPLES)
        self._kind.setCurrentText(_PERCENTAGES if old.places else _VOTED)
        self._places = self._amount_box("The places' prizes", format_amounts(old.places or old.amounts or ()))
        self._places.textEdited.connect(self._switch_to_amounts_if_large)
        self._per_point = self._amount_box(
            "The prize for a point", format_amounts([old.per_point] if old.per_point else [])
        )
        self._awards: dict[str, QLineEdit] = {}
        self._outlook = label(wrap=True)
        self._outlook.setMinimumHeight(3 * self._outlook.fontMetrics().lineSpacing())

        grid = QGridLayout()
        grid.addWidget(label("For the places"), 0, 0)
        grid.addWidget(self._places, 0, 1, 1, 3)
        grid.addWidget(self._kind, 0, 4)
        if league.format.has_matches:
            grid.addWidget(label("For each point won"), 1, 0)
            grid.addWidget(self._per_point, 1, 1)
        self._add_award_fields(grid, old)
        self._one_each = QCheckBox("One award each: a winner of several takes the largest, and the others pass down")
        self._one_each.setChecked(old.one_award_each)
        self.fields = column(grid, self._one_each, self._outlook)
        self._kind.currentIndexChanged.connect(self._show_fund_outlook)
        self._one_each.toggled.connect(self._show_fund_outlook)
        self._show_fund_outlook()

    def prizes(self) -> Prizes:
        """The prizes as they are typed. Raises InputError."""
        listed, is_voted = read_typed_amounts(self._places.text(), "A place's prize") or None, self._places_are_amounts
        awards = [
            (name, amount)
            for name, box in self._awards.items()
            for amount in read_typed_amounts(box.text(), f"The award for {name}")
            if amount
        ]
        return Prizes(
            places=None if is_voted else listed,
            amounts=listed if is_voted else None,
            per_point=read_typed_money(self._per_point.text(), "The prize for a point"),
            awards=tuple(awards) or None,
            one_award_each=self._one_each.isChecked(),
        )

    @property
    def _places_are_amounts(self) -> bool:
        return self._kind.currentText() == _VOTED

    def _amount_box(self, name: str, text: str) -> QLineEdit:
        box = QLineEdit(text)
        box.setAccessibleName(name)
        box.textEdited.connect(lambda: self._show_fund_outlook())
        return box

    def _add_award_fields(self, grid: QGridLayout, old: Prizes) -> None:
        league, amounts = self._season.league, old.award_amounts_by_name
        names = {contest: name for name, contest in FEAT_AWARDS.items()}

        def add_box(name: str, row: int, column: int) -> None:
            self._awards[name] = self._amount_box(name.capitalize(), format_amounts(amounts.get(name, ())))
            grid.addWidget(self._awards[name], row, column)

        grid.setRowMinimumHeight(2, GAP)
        grid.addWidget(label("Awards", bold=True), 3, 0)
        grid.addWidget(label("One amount, or 25, 15, 10 for the first three.", "muted"), 3, 1, 1, 3)
        grid.addWidget(button(action(self._places, "Clear the awards", self._clear_awards)), 3, 4)
        has_team_awards = league.format.has_matches or any(names.get((Among.TEAMS, feat)) in amounts for feat in Feat)
        groups = [among for among in _AMONG_TITLES if among is not Among.TEAMS or has_team_awards]
        for at, among in enumerate(groups, 1):
            grid.addWidget(label(_AMONG_TITLES[among], "muted"), 4, at)
            grid.setColumnStretch(at, 1)
        for row, feat in enumerate(Feat, 5):
            grid.addWidget(label(feat.capitalize()), row, 0)
            for at, among in enumerate(groups, 1):
                if (among, feat) in names:
                    add_box(names[among, feat], row, at)
        possible = {
            Title.PART: len(league.parts) > 1,
            Title.DIVISION: any(team.division for team in league.teams),
            Title.ROLL_OFF: any(week.pairing is Pairing.ROLL_OFF for week in league.weeks),
        }
        for row, title in enumerate((each for each in Title if possible[each] or each in amounts), len(Feat) + 5):
            grid.addWidget(label(title.capitalize()), row, 0)
            add_box(title.value, row, 1)

    def _clear_awards(self) -> None:
        for box in self._awards.values():
            box.clear()
        self._show_fund_outlook()

    def _switch_to_amounts_if_large(self, text: str) -> None:
        """Take the places' prizes as amounts once one is over 100."""
        with suppress(InputError):
            if max(read_typed_amounts(text, "A place's prize"), default=0) > 100:
                self._kind.setCurrentText(_VOTED)

    def _show_fund_outlook(self) -> None:
        self._places.setPlaceholderText(_EXAMPLES[self._kind.currentText()])
        try:
            words, is_warning = self._compare_with_fund(self.prizes())
        except InputError as error:
            words, is_warning = f"{error.cause}.", True
        self._outlook.setText(f"⚠ {words}" if is_warning else words)
        restyle(self._outlook, "danger" if is_warning else "")

    def _compare_with_fund(self, prizes: Prizes) -> tuple[str, bool]:
        """How the list stands, and whether that is a warning. Raises InputError."""
        league = self._season.league
        payout = payout_of(self._season, league.latest_week, prizes)
        if payout.budget:
            words = f"{_read_back(prizes.amounts or ())} {budget_sentence(league, payout.budget, in_currency)}"
        else:
            left = sum((prize.for_place for prize in payout.prizes), Decimal(0))
            words = f"The fund is {in_currency(payout.fund)} so far, which leaves {in_currency(left)} for the places."
        if any(higher < lower for higher, lower in pairwise(prizes.amounts or prizes.places or ())):
            return f"A lower place gets more than a higher one. {words}", True
        return words, payout.budget is not None and payout.budget.left_over < 0


def _read_back(amounts: tuple[Decimal, ...]) -> str:
    first = [f"{ordinal(place)} {in_currency(amount)}" for place, amount in enumerate(amounts[:_PLACES_READ_BACK], 1)]
    rest = [f"down to {ordinal(len(amounts))} {in_currency(amounts[-1])}"] if len(amounts) > len(first) else []
    return f"{', '.join([*first, *rest])}."
