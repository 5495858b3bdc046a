"""The treasurer's reports: balances, and the prize list."""

from collections.abc import Iterable, Iterator

from parlour_core.league.model.league import League
from parlour_core.league.model.numbers import ZERO
from parlour_core.league.money.ledger import Account, Ledger
from parlour_core.league.money.prizes import BowlerPrize, Payout, TeamPrize, Won, payout_of, prizes_of
from parlour_core.league.reports.columns import Column, table_of
from parlour_core.league.reports.notes import warn_of_missing_scores
from parlour_core.league.reports.wording import after_week, by_surname, feat_figure, titled
from parlour_core.league.results.season import Season
from parlour_core.report import Fact, Heading, Lines, Report, Table
from parlour_core.text import counted, listed

_MOST_IN_ONE_COLUMN = 16


def money_report(season: Season, last: int) -> Report:
    ledger = Ledger(season, last)
    report = titled(season.league, f"Money {after_week(last)}", "A negative balance is still to be paid.")
    report.add(_folded(balances_table(ledger)))
    report.add(team_totals_table(ledger), across=2)
    report.add(funds_table(ledger), across=2)
    return report


def balances_table(ledger: Ledger) -> Table:
    ordered = sorted(ledger.accounts, key=lambda bowler: by_surname(ledger.league.bowler[bowler].name))
    return _accounts_table("Bowler", ((ledger.league.labels[bowler], ledger.accounts[bowler]) for bowler in ordered))


def team_totals_table(ledger: Ledger) -> Table:
    accounts, teams = ledger.team_accounts, sorted(ledger.league.teams, key=lambda team: team.number)
    named = [(team.name, accounts[team.id]) for team in teams if team.id in accounts]
    if None in accounts:
        named.append(("In no team", accounts[None]))
    return _accounts_table("Team", [*named, ("Total", ledger.total)])._replace(totals=1)


def funds_table(ledger: Ledger) -> Table:
    funds = ledger.funds
    rows = [("Lanes", funds.lanes), ("Prizes", funds.prizes), ("Expenses", funds.expenses), ("Total", ledger.total.due)]
    return Table(("Fund", "Due"), rows, totals=1)


def payout_report(season: Season, last: int) -> Report:
    league, payout = season.league, payout_of(season, last)
    so_far = "As if the season ended there." if last < len(league.weeks) else ""
    report = titled(league, f"Prizes {after_week(last)}", so_far)
    warn_of_missing_scores(report, season, last)
    report.add(prizes_table(payout))
    report.add(Fact("Prize fund", payout.fund))
    if remarks := list(_how_it_is_shared(league, payout)):
        report.add(Lines(remarks))
    if warning := passed_over_warning(league, payout):
        report.add(Lines([warning], boxed=True))
    if payout.awards:
        report.add(Heading("Awards"), awards_table(league, payout))
    report.add(Heading("Each bowler’s share"), _folded(shares_table(league, payout)))
    return report


def _how_it_is_shared(league: League, payout: Payout) -> Iterator[str]:
    """So that a captain can check the team's prize."""
    prizes, placed = prizes_of(league), sum(prize.place is not None for prize in payout.teams)
    if prizes.per_point:
        yield f"Each point won is worth {prizes.per_point:.2f}."
    if prizes.places:
        yield f"After any other prizes, the places get {listed(prizes.places, most=len(prizes.places))} percent."
        if placed and (spare := sum(prizes.places[placed:], ZERO)):
            yield f"With only {counted(placed, 'team')} placed, the other {spare} percent is shared in proportion."
    yield from (
        f"{prize.standing.team.name} withdrew, and takes no place." for prize in payout.teams if not prize.place
    )


def passed_over_warning(league: League, payout: Payout) -> str:
    names = ", ".join(league.labels[bowler] for bowler in payout.passed_over)
    return f"Might win a men’s or women’s award, but the Teams page gives no sex: {names}." if names else ""


def prizes_table(payout: Payout) -> Table:
    teams = payout.teams
    columns: list[Column[TeamPrize]] = [
        Column("Place", 5, lambda prize: prize.place),
        Column("Team", 22, lambda prize: prize.standing.team.name),
        Column("Won", 5, lambda prize: prize.standing.won, minor=True),
        Column("For place", 9, lambda prize: prize.for_place, minor=True),
        Column("For points", 10, lambda prize: prize.for_points, minor=True, shown=any(x.for_points for x in teams)),
        Column("Awards", 8, lambda prize: prize.awards, minor=True, shown=bool(payout.awards)),
        Column("Prize", 9, lambda prize: prize.total, bold=True),
    ]
    return table_of(columns, teams)


def awards_table(league: League, payout: Payout) -> Table:
    columns: list[Column[Won]] = [
        Column("Award", 28, lambda won: won.contest),
        Column(
            "Winner", 22, lambda won: league.team[won.team].name if won.bowler is None else league.labels[won.bowler]
        ),
        Column("Score", 7, lambda won: "" if won.score is None else feat_figure(won.score)),
        Column("Amount", 9, lambda won: won.amount),
    ]
    return table_of(columns, payout.awards)


def shares_table(league: League, payout: Payout) -> Table:
    own_awards = any(won.bowler is not None for won in payout.awards)
    columns: list[Column[BowlerPrize]] = [
        Column("Bowler", 18, lambda each: league.labels[each.bowler]),
        Column("Team", 19, lambda each: league.team[each.team].name),
        Column("Awards", 7, lambda each: each.awards or "", minor=True, shown=own_awards),
        Column("Share", 8, lambda each: each.total, bold=True),
    ]
    return table_of(columns, (each for prize in payout.teams for each in prize.bowlers))


def _folded(table: Table) -> Table:
    return table._replace(folds=2 if len(table.rows) > _MOST_IN_ONE_COLUMN else 1)


def _accounts_table(title: str, named: Iterable[tuple[str, Account]]) -> Table:
    rows = [(name, account.due, account.paid, account.balance) for name, account in named]
    in_arrears = {at for at, (*_, balance) in enumerate(rows) if balance < 0}
    return Table((title, "Due", "Paid", "Balance"), rows, widths=(20, 9, 9, 9), bold_rows=in_arrears)
