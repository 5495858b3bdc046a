"""What a league charges, what it gives back, and what was paid."""

import datetime
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from parlour_core.errors import InputError
from parlour_core.league.model.formats import TEAMS
from parlour_core.league.model.names import clean_note
from parlour_core.league.model.numbers import MONEY_LIMIT, ZERO, check_amount, plain
from parlour_core.league.model.rulebook.settings import (
    Amount,
    Amounts,
    Money,
    NamedAmounts,
    RuleTable,
    YesOrNo,
    amounts_by_name,
    setting,
)


class Feat(StrEnum):
    GAME = "high game"
    SERIES = "high series"
    HANDICAP_GAME = "high handicap game"
    HANDICAP_SERIES = "high handicap series"
    AVERAGE = "high average"
    IMPROVED = "most improved"


class Among(StrEnum):
    """Who competes for a feat, by the word that starts the award's name."""

    TEAMS = ""
    BOWLERS = "bowler's"
    MEN = "men's"
    WOMEN = "women's"


class Title(StrEnum):
    PART = "half winner"
    """Of each half or third, in each division."""
    DIVISION = "division winner"
    ROLL_OFF = "roll-off winner"


class Fund(StrEnum):
    LANES = "lanes"
    PRIZES = "prizes"
    EXPENSES = "expenses"


class Settled(StrEnum):
    SHARED = "shared"
    PINS = "pins"
    ROLL_OFF = "roll-off"


NIGHT_FEATS = (Feat.GAME, Feat.SERIES, Feat.HANDICAP_GAME, Feat.HANDICAP_SERIES)
FEAT_AWARDS = {
    f"{among} {feat}".strip(): (among, feat)
    for among in Among
    for feat in (NIGHT_FEATS if among is Among.TEAMS else Feat)
}
AWARDS = (*FEAT_AWARDS, *(title.value for title in Title))

_MONEY = Money()


# fmt: off
@dataclass(frozen=True, kw_only=True)
class Fees(RuleTable):
    lanes: Decimal = setting(
        ZERO, "The fee for the lanes", _MONEY,
        "Each night a bowler pays {lanes} for the lanes, {prizes} for prizes and {expenses} for expenses.")
    prizes: Decimal = setting(ZERO, "The fee for prizes", _MONEY)
    expenses: Decimal = setting(ZERO, "The fee for expenses", _MONEY)
    vacant: bool = setting(
        False, "Fees for vacant places", YesOrNo(), "A team pays for its vacant places.", rare=True, only=TEAMS)
    bye: bool = setting(
        False, "Fees for a bye", YesOrNo(), "A team pays on the night of its bye.", rare=True, only=TEAMS)

    @property
    def nightly(self) -> Decimal:
        return self.lanes + self.prizes + self.expenses

    def fee_for(self, fund: Fund) -> Decimal:
        return {Fund.LANES: self.lanes, Fund.PRIZES: self.prizes, Fund.EXPENSES: self.expenses}[fund]


@dataclass(frozen=True, kw_only=True)
class Prizes(RuleTable):
    places: tuple[Decimal, ...] | None = setting(
        None, "The places' shares", Amounts(Amount(100)),
        "The top places get {places} % of the prize fund, after any other prizes.",
        usual=(Decimal(40), Decimal(30), Decimal(20), Decimal(10)), one_of="places")
    amounts: tuple[Decimal, ...] | None = setting(
        None, "The places' prizes", Amounts(_MONEY), "The top places get {amounts}.",
        usual=(Decimal(500), Decimal(300), Decimal(200)), one_of="places")
    per_point: Decimal = setting(
        ZERO, "The prize for a point", _MONEY, "Each point won is worth {per_point}.", only=TEAMS)
    awards: tuple[tuple[str, Decimal], ...] | None = setting(
        None, "Awards", NamedAmounts(AWARDS, _MONEY), "The awards are {awards}.",
        rare=True, usual=(("high game", Decimal(25)), ("high series", Decimal(25))))
    """A name comes again for its second and third award."""
    one_award_each: bool = setting(
        False, "One award each", YesOrNo(),
        "A winner of several awards takes the largest, and the others pass down.", rare=True)
    # fmt: on

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.places is not None and (total := sum(self.places, ZERO)) != 100:
            raise InputError(f"The shares of the places must add up to 100, not {plain(total)}")

    @property
    def award_amounts_by_name(self) -> dict[str, list[Decimal]]:
        return amounts_by_name(self.awards or ())


@dataclass(frozen=True)
class Payment:
    bowler: int
    week: int
    amount: Decimal

    def __post_init__(self) -> None:
        check_amount("A payment", self.amount, MONEY_LIMIT, places=2)


@dataclass(frozen=True)
class Transaction:
    """Income or spending other than the bowlers' fees, such as a sponsor or the centre's bill."""

    date: datetime.date
    note: str
    fund: Fund
    amount: Decimal
    """Negative for spending."""
    to_winners: bool = False
    """Prize money that was handed out. It leaves the fund, and yet the prize list stays as it is."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "note", clean_note(self.note))
        check_amount("An amount", self.amount.copy_abs(), MONEY_LIMIT, places=2)
        if self.to_winners and (self.fund is not Fund.PRIZES or self.amount > 0):
            raise InputError("Prizes that are paid out are money out of the prize fund")


@dataclass(frozen=True)
class TieBreak:
    """How the prizes go when teams are level on points for first place."""

    by: Settled = Settled.SHARED
    roll_off: tuple[int, ...] = ()
    """The teams that rolled off, the winner first. It settles a tie between these teams, and no other."""
