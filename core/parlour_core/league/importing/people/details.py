"""What a sheet says of its bowlers beside their scores: entering averages, records carried in, and payments."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from typing import TypeVar

from parlour_core.errors import InputError
from parlour_core.league.importing.cells import values
from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.importing.cells.sources import Source
from parlour_core.league.importing.entries import SheetEntry
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.model.league import League
from parlour_core.league.model.names import name_key, optional_name
from parlour_core.league.model.numbers import ZERO
from parlour_core.league.model.people import Bowler
from parlour_core.league.model.rulebook.money import Payment
from parlour_core.league.money.dues import dues_in
from parlour_core.league.results.season import Season
from parlour_core.text import quoted

T = TypeVar("T")

ROSTER_ROLES = {Role.ENTERING, Role.SEX, Role.CARRIED_PINS, Role.ASSOCIATION}
"""A table with bowlers and one of these, but no scores, is a list of the league's people."""
_DETAILS = {*ROSTER_ROLES, Role.AVERAGE, Role.CARRIED_GAMES, Role.GAMES_SO_FAR}


def with_bowler_details(
    league: League, entries: list[SheetEntry], roster: list[Source], interview: Interview
) -> League:
    """The league with what the sheet says of each bowler.

    `league` does not have the sheet's scores yet, and `entries` are in the order of their weeks.
    """
    if not roster and all(_DETAILS.isdisjoint(entry.source.values) for entry in entries):
        return league
    first_weeks = {x: number for number, week in reversed(list(enumerate(league.weeks, 1))) for x in week.appearances}
    nights, listings = defaultdict(list), defaultdict(list)
    for entry in entries:
        nights[entry.bowler].append(entry)
    for source in roster:
        listings[name_key(source[Role.BOWLER] or f"{source[Role.FIRST_NAME]}{source[Role.LAST_NAME]}")].append(source)
    earlier, bowlers = _pins_and_games_before_sheet(nights, league, interview), []
    for bowler in league.bowlers:
        own, rows = nights[bowler.id], listings[name_key(bowler.name)]
        if len(rows) > 1:
            teams = {name_key(entry.team) for entry in own}
            rows = [x for x in rows if name_key(x[Role.TEAM]) in teams or x[Role.BOWLER_ID] == (bowler.code or None)]
        sources = [*(entry.source for entry in own), *rows]
        bowler = with_sex_and_number_read(bowler, sources, interview)
        # A later week's sheet has the record up to that week, which the league already holds.
        if sources and (not own or own[0].week <= first_weeks.get(bowler.id, own[0].week)):
            bowler = replace(bowler, entering=_entering_average(own, sources, bowler, interview) or bowler.entering)
            bowler = _with_carried_record(bowler, sources, earlier.get(bowler.id), interview)
        bowlers.append(bowler)
    return replace(league, bowlers=tuple(bowlers))


def _read_first_value(
    sources: Sequence[Source], role: Role, reader: Callable[[str], T | None], interview: Interview
) -> T | None:
    return next(filter(None, (interview.read_cell_or_ask(x, role, reader) for x in sources if role in x.values)), None)


def with_sex_and_number_read(bowler: Bowler, sources: Sequence[Source], interview: Interview) -> Bowler:
    number = _read_first_value(sources, Role.ASSOCIATION, lambda text: optional_name(text, "the number"), interview)
    sex = _read_first_value(sources, Role.SEX, values.read_sex, interview)
    return replace(bowler, sex=sex or bowler.sex, number=number or bowler.number)


def _entering_average(
    entries: list[SheetEntry], sources: list[Source], bowler: Bowler, interview: Interview
) -> int | None:
    if any(source.has_column(Role.ENTERING) for source in sources):
        for text in {source[Role.ENTERING] for source in sources if source[Role.ENTERING].startswith("#")}:
            interview.note(f"An entering average of {quoted(text)} is taken for none.")
        firsts = [x for x in entries if (x.week, x.date) == (entries[0].week, entries[0].date)]
        stated = {
            int(n): x for x in firsts if (n := interview.read_cell_or_ask(x.source, Role.ENTERING, values.read_average))
        }
        for (earlier, first), (later, entry) in pairwise(stated.items()):
            cause = f"{entry.name} has {earlier} in {first.source}, but {later} here"
            raise entry.source.error(f"{cause}; if these are two bowlers, add a column Bowler id", Role.ENTERING)
        return int(_read_first_value(sources, Role.ENTERING, values.read_average, interview) or 0)
    averaged = [entry for entry in entries if entry.average]
    is_nightly = len({x.average for x in averaged}) > 1 or any(entry.handicap is not None for entry in entries)
    first = next((entry for entry in entries if entry.has_bowled), entries[0])
    # An average that begins in a later week comes from the sheet's own games, and so does one of games carried in.
    if not averaged or (is_nightly and averaged[0].week > first.week) or bowler.carried_games:
        return None
    average, games = averaged[0].average or 0, averaged[0].recorded
    is_the_nights = is_nightly and games and abs(average - sum(games) / len(games)) < 1
    # A new bowler's first average is that night's own. An entering one that is the same by chance goes on holding.
    is_held = len(averaged) > 1 and averaged[:3][-1].average == average and (len(averaged) > 2 or len(games) < 3)
    return None if is_the_nights and not is_held and int(average) == sum(games) // len(games) else int(average)


def pins_and_games_so_far(source: Source) -> tuple[int, int] | None:
    """A running count of pins and games."""
    pins, games = (values.number_in(source[role]) for role in (Role.PINS_SO_FAR, Role.GAMES_SO_FAR))
    return None if pins is None or games is None else (int(pins), int(games))


def _pins_and_games_before_sheet(
    nights: Mapping[int | None, list[SheetEntry]], league: League, interview: Interview
) -> dict[int | None, tuple[int, int]]:
    """Each bowler's pins and games before the sheet, from its running counts."""
    counts = {
        x: [(y, count) for y in own if y.recorded and (count := pins_and_games_so_far(y.source))]
        for x, own in nights.items()
    }
    firsts = {bowler: own[0] for bowler, own in counts.items() if own and bowler is not None}
    steps = [(a, b, y[0] - x[0]) for own in counts.values() for (a, x), (b, y) in pairwise(own)]
    after = sum(pins == sum(later.recorded) for _, later, pins in steps)
    after += sum(count == (sum(x.recorded), len(x.recorded)) for x, count in firsts.values())
    before = sum(pins == sum(earlier.recorded) for earlier, _, pins in steps) + sum(
        x == (0, 0) for _, x in firsts.values()
    )
    if not firsts or (steps and 2 * max(after, before) < len(steps)):
        return {}  # they are no running counts, but perhaps the season's
    if not (after or before):
        refusal = next(iter(firsts.values()))[0].source.error(
            "these are taken to include the night's games", Role.PINS_SO_FAR
        )
        text, answers = "Do the pins and games so far include that night's?", {"yes": "Yes", "no": "No"}
        after = interview.ask(SheetQuestion("so far with the night", text, answers, refusal, True)) == "yes"
    own = {x: (sum(y.recorded), len(y.recorded)) if after > before else (0, 0) for x, (y, _) in firsts.items()}
    records = {x: (pins - own[x][0], games - own[x][1]) for x, (_, (pins, games)) in firsts.items()}
    return {bowler: record for bowler, record in records.items() if min(record) > 0}


def _with_carried_record(
    bowler: Bowler, sources: list[Source], earlier: tuple[int, int] | None, interview: Interview
) -> Bowler:
    roles = (Role.CARRIED_PINS, Role.CARRIED_GAMES)
    if source := next((x for x in sources if any(x[role] for role in roles)), None):
        pins, games = (interview.read_cell_or_ask(source, role, values.read_whole_number) or 0 for role in roles)
        return with_carried_pins_and_games(bowler, pins, games, source, roles[1] if pins and not games else roles[0])
    return with_carried_pins_and_games(bowler, *earlier, sources[0], Role.PINS_SO_FAR) if earlier else bowler


def with_carried_pins_and_games(bowler: Bowler, pins: int, games: int, source: Source, role: Role) -> Bowler:
    if bool(pins) != bool(games):
        raise source.error("a record needs both its pins and its games", role)
    try:
        return replace(bowler, carried_pins=pins, carried_games=games)
    except InputError as error:
        raise source.error(error.cause, role) from None


def with_payments(season: Season, entries: list[SheetEntry], interview: Interview) -> League:
    """What the sheet says that a bowler paid in a week takes the place of what the league had."""
    league = season.league
    paid: dict[tuple[int, int], Decimal] = defaultdict(Decimal)
    for entry in (entry for entry in entries if Role.PAID in entry.source.values):
        amount = interview.read_cell_or_ask(entry.source, Role.PAID, values.read_paid)
        fee = league.rules_in(entry.week).fees.nightly
        if amount is True and not fee:
            interview.note("Paid has ticks, not amounts. Set the fees in the rules and import again to count them.")
        elif entry.bowler is not None and amount is not None:
            paid[entry.bowler, entry.week] += fee if amount is True else amount or ZERO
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
