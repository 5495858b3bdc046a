"""The prize list: what each team and each bowler wins."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import groupby

from parlour_core.league.model.league import League
from parlour_core.league.model.numbers import ZERO, counted_points
from parlour_core.league.model.rulebook.rules import Order
from parlour_core.league.money.awards import Won
from parlour_core.league.money.dues import NOTHING
from parlour_core.league.money.prizes import BowlerPrize, Budget, Payout, Prize, payout_of, prizes_of
from parlour_core.league.reports.columns import ReportColumn, in_two_halves_if_long, table_of
from parlour_core.league.reports.notes import warn_of_missing_scores
from parlour_core.league.reports.standings.plain import tie_sentence, won_on_pins_sentence
from parlour_core.league.reports.wording import after_week, feat_figure_as_shown, ordinal, team_name, titled_report
from parlour_core.league.results.honours.winners import part_winners
from parlour_core.league.results.season import Season
from parlour_core.report import Fact, Heading, Lines, Report, Table, value_as_page_text
from parlour_core.text import counted, listed


def payout_report(season: Season, last: int) -> Report:
    league, payout = season.league, payout_of(season, last)
    so_far = "As if the season ended there." if last < len(league.weeks) else ""
    report = titled_report(league, f"Prizes {after_week(league, last)}", so_far)
    warn_of_missing_scores(report, season, last)
    report.add(prizes_table(league, payout))
    report.add(Fact("Prize fund", payout.fund), Lines([fund_sentence(payout)]))
    if notices := [*_payout_notices(league, payout)]:
        report.add(Lines(notices, boxed=True))
    if remarks := [*_prize_sharing_sentences(league, payout), *pin_tie_break_sentences(season, payout, last)]:
        report.add(Lines(remarks))
    if payout.awards:
        report.add(Heading("Awards"), awards_table(league, payout))
    if is_for_teams(payout) and payout.total:
        report.add(Heading("Each bowler’s share"), in_two_halves_if_long(shares_table(league, payout)))
    return report


def is_for_teams(payout: Payout) -> bool:
    """Whether the prizes go to teams, as opposed to the bowlers of a group."""
    return not payout.prizes or any(prize.entrant.team is not None for prize in payout.prizes)


def fund_sentence(payout: Payout, money: Callable[[Decimal], str] = value_as_page_text) -> str:
    """Where the fund so far comes from, and what the prizes take of it."""
    others = payout.fund - payout.fees
    other_money = f", plus {money(others)} of other income" if others > 0 else f", less {money(-others)} of spending"
    sources = f"{money(payout.fees)} due in fees{other_money if others else ''}"
    return f"The fund has {sources}. These prizes take {money(payout.total)}."


def budget_sentence(league: League, budget: Budget, money: Callable[[Decimal], str] = value_as_page_text) -> str:
    """How a voted list stands against the fund. `money` writes an amount."""
    outcome = f"{money(abs(budget.left_over))} {'short' if budget.left_over < 0 else 'left over'}"
    if not budget.is_estimate:
        return f"The fund is {money(budget.fund)} and the prizes come to {money(budget.prizes)}: {outcome}."
    weeks = counted(len(league.weeks) - league.carried_weeks, league.format.period)
    return (
        f"The {weeks} on the schedule should bring a fund of about "
        f"{money(budget.fund)}, and the prizes will come to about {money(budget.prizes)}: {outcome}."
    )


def unstated_sex_warning(league: League, payout: Payout) -> str:
    names = ", ".join(league.labels[bowler] for bowler in payout.passed_over)
    return f"Might win a men’s or women’s award, but the Teams page gives no sex: {names}." if names else ""


def unplaced_sentences(payout: Payout) -> list[str]:
    return [f"{x.entrant.name} {x.entrant.why_unplaced}." for x in payout.prizes if x.entrant.why_unplaced]


def prizes_table(league: League, payout: Payout) -> Table:
    prizes = [prize for prize in payout.prizes if prize.entrant.place or prize.entrant.why_unplaced or prize.total]
    for_teams = is_for_teams(payout)

    def own_awards(prize: Prize) -> Decimal:
        return prize.bowlers_awards if for_teams else NOTHING

    def shared_awards(prize: Prize) -> Decimal:
        return prize.awards - own_awards(prize)

    columns: list[ReportColumn[Prize]] = [
        ReportColumn("Place", 5, lambda prize: prize.entrant.place),
        ReportColumn("Team" if for_teams else "Bowler", 22, lambda prize: prize.entrant.name, names_rows=True),
        ReportColumn("Won", 5, lambda prize: prize.entrant.won, minor=True, shown=league.format.has_matches),
        ReportColumn("For place", 9, lambda prize: prize.for_place, minor=True),
        ReportColumn(
            "For points", 10, lambda prize: prize.for_points, minor=True, shown=any(x.for_points for x in prizes)
        ),
        ReportColumn("Awards", 8, shared_awards, minor=True, shown=any(map(shared_awards, prizes))),
        ReportColumn("Bowlers’ awards", 15, own_awards, minor=True, shown=any(map(own_awards, prizes))),
        ReportColumn("Prize", 9, lambda prize: prize.total, bold=True),
        ReportColumn(
            "Arrears", 8, lambda prize: prize.bowlers[0].arrears or "", shown=not for_teams and _has_arrears(payout)
        ),
    ]
    return _with_totals_row(table_of(columns, prizes), "For place", "For points", "Awards", "Bowlers’ awards", "Prize")


def awards_table(league: League, payout: Payout) -> Table:
    columns: list[ReportColumn[Won]] = [
        ReportColumn("Award", 28, lambda won: won.contest if won.rank == 1 else f"{won.contest}, {ordinal(won.rank)}"),
        ReportColumn(
            "Winner", 22, lambda x: team_name(league, x.team) if x.bowler is None else league.labels[x.bowler]
        ),
        ReportColumn("Score", 7, lambda won: "" if won.score is None else feat_figure_as_shown(won.score)),
        ReportColumn("Amount", 9, lambda won: won.amount),
    ]
    return _with_totals_row(table_of(columns, payout.awards), "Amount")


def shares_table(league: League, payout: Payout, *, brief: bool = False) -> Table:
    own_awards = any(won.bowler is not None for won in payout.awards)
    columns: list[ReportColumn[BowlerPrize]] = [
        ReportColumn("Bowler", 18, lambda each: league.labels[each.bowler]),
        ReportColumn("Team", 19, lambda each: team_name(league, each.team), shown=not brief),
        ReportColumn("Awards", 7, lambda each: each.awards or "", minor=True, shown=own_awards and not brief),
        ReportColumn("Share", 8, lambda each: each.total, bold=True),
        ReportColumn("Arrears", 8, lambda each: each.arrears or "", shown=_has_arrears(payout)),
    ]
    return _with_totals_row(table_of(columns, _bowlers_with_prizes(payout)), "Awards", "Share")


def _bowlers_with_prizes(payout: Payout) -> list[BowlerPrize]:
    return [each for prize in payout.prizes for each in prize.bowlers if each.total]


def _with_totals_row(table: Table, *titles: str) -> Table:
    def total(at: int) -> Decimal:
        return sum((amount for row in table.rows if isinstance(amount := row[at], Decimal)), NOTHING)

    footer = [total(at) if title in titles else "" for at, title in enumerate(table.header)]
    footer[table.name_column] = "Total"
    return table._replace(footer=footer)


def _has_arrears(payout: Payout) -> bool:
    return any(each.arrears for each in _bowlers_with_prizes(payout))


def _payout_notices(league: League, payout: Payout) -> Iterator[str]:
    if payout.tie:
        yield tie_sentence(payout.tie)
    if payout.budget:
        yield budget_sentence(league, payout.budget)
    if payout.passed_over:
        yield unstated_sex_warning(league, payout)


def _prize_sharing_sentences(league: League, payout: Payout) -> Iterator[str]:
    """Words on how the fund is shared, so that a captain can check the team's prize."""
    prizes, placed = prizes_of(league), sum(prize.entrant.place is not None for prize in payout.prizes)
    if prizes.per_point and league.format.has_matches:
        yield f"Each point won is worth {prizes.per_point:.2f}."
    if len(league.parts) > 1:
        yield "The places are those of the whole season."
    if prizes.amounts:
        yield f"As voted, the places get {listed([f'{x:,.2f}' for x in prizes.amounts], most=len(prizes.amounts))}."
    if prizes.places:
        yield f"After any other prizes, the places get {listed(prizes.places, most=len(prizes.places))} percent."
        if placed and (spare := sum(prizes.places[placed:], ZERO)):
            those = counted(placed, "team" if is_for_teams(payout) else "bowler")
            yield f"With only {those} placed, the other {spare} percent is shared in proportion."
    if prizes.one_award_each and payout.awards:
        yield "A winner of several awards takes the largest, and the others pass down."
    yield from unplaced_sentences(payout)
    if _has_arrears(payout):
        yield "Arrears are shown beside the prizes, and have not been taken off them."


def pin_tie_break_sentences(season: Season, payout: Payout, last: int) -> Iterator[str]:
    """Sentences on ties that pins have parted. Those that decide money, other than a tie for first place."""
    league = season.league
    by_points = league.format.has_matches and league.rules_in(last).standings.by is Order.POINTS
    placed = (prize for prize in payout.prizes if by_points and prize.entrant.place)
    for _, run in groupby(placed, lambda prize: prize.entrant.won):
        level = list(run)
        is_parted = level[0].entrant.place not in (1, level[-1].entrant.place)
        if is_parted and level[0].for_place != level[-1].for_place:
            pins = listed([f"{each.entrant.name} {each.entrant.pins}" for each in level], most=len(level))
            yield f"Pins place the teams that have {counted_points(level[0].entrant.won)}: {pins}."
    paid_contests = {won.contest for won in payout.awards}
    for winner in part_winners(season, last):
        if winner.beaten_on_pins and winner.contest in paid_contests:
            yield f"{winner.contest}: {won_on_pins_sentence(winner)}"
