"""What a sheet says of its bowlers beside their scores: entering averages, records carried in, and payments."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import TypeVar

from parlour_core.errors import InputError
from parlour_core.league.model.league import League
from parlour_core.league.model.money import Payment
from parlour_core.league.model.names import name_key, optional_name
from parlour_core.league.model.numbers import ZERO
from parlour_core.league.model.people import Bowler
from parlour_core.league.results.dues import dues_in
from parlour_core.league.results.season import Season
from parlour_core.league.sheets.columns import Role
from parlour_core.league.sheets.questions import Asker
from parlour_core.league.sheets.reading import values
from parlour_core.league.sheets.reading.entries import SheetEntry
from parlour_core.league.sheets.reading.sources import Source

T = TypeVar("T")

ROSTER_ROLES = {Role.ENTERING, Role.SEX, Role.CARRIED_PINS, Role.ASSOCIATION}
"""A sheet with bowlers and one of these, but no scores, is a list of the league's people."""


def with_facts(league: League, entries: list[SheetEntry], roster: list[Source]) -> League:
    """`league` does not have the sheet's matches yet."""
    first_weeks: dict[int | None, int] = {}
    for week, match in league.matches():
        for line in (line for side in match.sides for line in side.lines if line.scores):
            first_weeks.setdefault(line.bowler, week)
    nights, listings = defaultdict(list), defaultdict(list)
    for entry in sorted(entries, key=lambda each: each.week):
        nights[entry.bowler].append(entry)
    for source in roster:
        listings[name_key(source[Role.BOWLER])].append(source)
    bowlers = []
    for bowler in league.bowlers:
        own, rows = nights[bowler.id], listings[name_key(bowler.name)]
        if len(rows) > 1:
            teams = {name_key(entry.team) for entry in own}
            rows = [x for x in rows if name_key(x[Role.TEAM]) in teams or x[Role.BOWLER_ID] == (bowler.code or None)]
        sources = [*(entry.source for entry in own), *rows]
        bowler = _with_details(bowler, sources)
        # A later week's sheet has the record up to that week, which the league already holds.
        if sources and (not own or own[0].week <= first_weeks.get(bowler.id, own[0].week)):
            bowler = _with_start(bowler, own, sources)
        bowlers.append(bowler)
    return replace(league, bowlers=tuple(bowlers))


def _first(sources: list[Source], role: Role, reader: Callable[[str], T | None]) -> T | None:
    return next(filter(None, (x.optional(role, reader) for x in sources if role in x.values)), None)


def _with_details(bowler: Bowler, sources: list[Source]) -> Bowler:
    sex = _first(sources, Role.SEX, values.read_sex) or bowler.sex
    number = _first(sources, Role.ASSOCIATION, lambda text: optional_name(text, "the number")) or bowler.number
    return replace(bowler, sex=sex, number=number) if (sex, number) != (bowler.sex, bowler.number) else bowler


def _with_start(bowler: Bowler, entries: list[SheetEntry], sources: list[Source]) -> Bowler:
    has_column = any(Role.ENTERING in source.columns for source in sources)
    role = Role.ENTERING if has_column else Role.AVERAGE
    stated = [(x, average) for x in entries if (average := x.source.optional(role, values.read_average))]
    if not has_column and any(entry.handicap is not None for entry in entries):
        # Beside handicaps, averages are each night's own: one that begins in a later week is no entering average.
        first = next((entry.week for entry in entries if entry.has_bowled), entries[0].week)
        stated = [(entry, average) for entry, average in stated if entry.week <= first]
    for entry, average in stated:
        earliest, earliest_average = stated[0]
        if entry.week == earliest.week and entry.date == earliest.date and average != earliest_average:
            cause = f"{entry.name} has {int(earliest_average)} in {earliest.source}, but {int(average)} here"
            raise entry.source.error(f"{cause}; if these are two bowlers, add a column {Role.BOWLER_ID}", role)
    entering = stated[0][1] if stated else _first(sources, Role.ENTERING, values.read_average)
    if entering:
        bowler = replace(bowler, entering=int(entering))
    carrying = next((x for x in sources if x[Role.CARRIED_PINS] or x[Role.CARRIED_GAMES]), None)
    if carrying is None:
        return bowler
    pins, games = (carrying.optional(x, values.read_whole) or 0 for x in (Role.CARRIED_PINS, Role.CARRIED_GAMES))
    if bool(pins) != bool(games):
        raise carrying.error(
            "a record needs both its pins and its games", Role.CARRIED_GAMES if pins else Role.CARRIED_PINS
        )
    try:
        return replace(bowler, carried_pins=pins, carried_games=games)
    except InputError as error:
        raise carrying.error(error.cause, Role.CARRIED_PINS) from None


def with_payments(season: Season, entries: list[SheetEntry], asker: Asker) -> League:
    """What the sheet says that a bowler paid in a week takes the place of what the league had."""
    league = season.league
    paid: dict[tuple[int, int], Decimal] = defaultdict(Decimal)
    ticks = 0
    for entry in entries:
        if entry.bowler is not None and (amount := entry.source.optional(Role.PAID, values.read_paid)) is not None:
            fee = league.rules_in(entry.week).fees.nightly
            if amount is True and not fee:
                ticks += 1
            else:
                paid[entry.bowler, entry.week] += fee if amount is True else amount or ZERO
    if ticks:
        asker.note("Paid has ticks, not amounts. Set the fees in the rules and import again to count them.")
    had = {(payment.bowler, payment.week): payment.amount for payment in league.payments}
    changed = {key: amount for key, amount in paid.items() if amount != had.get(key, ZERO)}
    # A substitute's fee may have been entered already, under the regular whose place it pays for.
    for week in {week for _, week in changed} & {week for _, week in had}:
        for substitute, regular in dues_in(season, week).stands_in_for.items():
            is_new = (substitute, week) in changed and (substitute, week) not in had and (regular, week) not in paid
            if is_new and changed[substitute, week] == had.get((regular, week)):
                del changed[substitute, week]
    kept = (payment for payment in league.payments if (payment.bowler, payment.week) not in changed)
    return replace(league, payments=(*kept, *(Payment(*key, amount) for key, amount in changed.items() if amount)))
