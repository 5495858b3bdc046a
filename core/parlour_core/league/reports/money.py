"""The treasurer's reports: the bowlers' balances, and the statement."""

from collections.abc import Iterable, Iterator

from parlour_core.league.model.rulebook.money import Fund, Transaction
from parlour_core.league.money.dues import NOTHING
from parlour_core.league.money.ledger import Account, Ledger
from parlour_core.league.money.statement import fund_balances
from parlour_core.league.reports.columns import ReportColumn, in_two_halves_if_long, table_of
from parlour_core.league.reports.wording import after_week, long_date, surname_sort_key, titled_report
from parlour_core.league.results.season import Season
from parlour_core.report import Heading, Lines, Report, Table
from parlour_core.text import counted, listed

PAID_TO_WINNERS = "Prizes, paid to winners"

_SIGNATURES = Lines(["", "", f"Treasurer: {'_' * 22}    Checked by: {'_' * 22}"])


def money_report(season: Season, last: int) -> Report:
    league, ledger = season.league, Ledger(season, last)
    report = titled_report(league, f"Money {after_week(league, last)}", "A negative balance is still to be paid.")
    report.add(in_two_halves_if_long(balances_table(ledger)))
    if league.teams:
        report.add(team_totals_table(ledger), across=2)
    report.add(funds_table(ledger), across=2)
    return report


def balances_table(ledger: Ledger) -> Table:
    ordered = sorted(ledger.accounts, key=lambda bowler: surname_sort_key(ledger.league.bowler[bowler].name))
    return _accounts_table("Bowler", ((ledger.league.labels[bowler], ledger.accounts[bowler]) for bowler in ordered))


def team_totals_table(ledger: Ledger) -> Table:
    accounts, teams = ledger.team_accounts, sorted(ledger.league.teams, key=lambda team: team.number)
    named = [(team.name, accounts[team.id]) for team in teams if team.id in accounts]
    if None in accounts:
        named.append(("In no team", accounts[None]))
    return _accounts_table("Team", [*named, ("Total", ledger.total)])._replace(totals=1)


def funds_table(ledger: Ledger) -> Table:
    rows = [(fund.capitalize(), ledger.due_to(fund)) for fund in Fund]
    return Table(("Fund", "Due"), [*rows, ("Total", ledger.total.due)], totals=1)


def statement_report(season: Season, last: int) -> Report:
    league, ledger = season.league, Ledger(season, last)
    report = titled_report(league, f"Treasurer’s statement {after_week(league, last)}", league.officers)
    report.add(statement_table(ledger))
    report.add(Lines([_statement_scope_sentence(ledger, last)], boxed=last < league.latest_week))
    report.add(Lines([*arrears_and_prepaid_sentences(ledger), *overdrawn_fund_warnings(ledger)]))
    if ledger.transactions:
        report.add(Heading("Other income and spending"), transactions_table(ledger))
    report.add(_SIGNATURES)
    return report


def statement_table(ledger: Ledger) -> Table:
    figures = {
        fund.capitalize(): (each.fees, each.other_income, each.income, each.spent, each.in_hand)
        for fund, each in fund_balances(ledger).items()
    }
    totals = [sum(column, NOTHING) for column in zip(*figures.values(), strict=True)]
    return Table(
        ("Fund", "Fees paid", "Other income", "In", "Out", "In hand"),
        [*((name, *row) for name, row in figures.items()), ("Total", *totals)],
        widths=(10, 10, 12, 10, 10, 10),
        totals=1,
        minor=["Fees paid", "Other income"],
        bold_columns=["In hand"],
        ruled=["In"],
    )


def arrears_and_prepaid_sentences(ledger: Ledger) -> Iterator[str]:
    """What the money in hand does not show."""
    if owing := [f"{ledger.league.labels[bowler]} {amount:,}" for bowler, amount in ledger.in_arrears.items()]:
        yield f"Still to come in: {ledger.arrears:,} of arrears, from {listed(owing)}."
    else:
        yield "Nobody is in arrears."
    if ahead := ledger.total.balance + ledger.arrears:
        yield f"Of the fees, {ahead:,} was paid ahead."


def overdrawn_fund_warnings(ledger: Ledger) -> Iterator[str]:
    for fund, balance in fund_balances(ledger).items():
        if balance.in_hand < 0:
            yield f"The fund for {fund} has paid out {-balance.in_hand:,} more than it has taken in."


def arrears_table(ledger: Ledger) -> Table:
    rows = [(ledger.league.labels[bowler], amount) for bowler, amount in ledger.in_arrears.items()]
    return Table(("In arrears", "Owes"), [*rows, ("Total", ledger.arrears)], totals=1)


def _statement_scope_sentence(ledger: Ledger, last: int) -> str:
    """Say which money a statement counts.

    A statement for an earlier week differs from the one that was printed then, if that had later money in it.
    """
    league, period = ledger.league, ledger.league.format.period
    if last >= league.latest_week:
        dates = [each.date for each in ledger.transactions] + [x.date for x in league.weeks[:last] if x.date]
        return f"This counts all the money that has been entered{f', up to {long_date(max(dates))}' if dates else ''}."
    entries = f"the entries before {long_date(ledger.cut_off_date)}" if ledger.cut_off_date else "every entry"
    later_entries = counted(len(league.transactions) - len(ledger.transactions), "later entry", "later entries")
    later_payments = counted(sum(payment.week > last for payment in league.payments), "later payment")
    return (
        f"This counts the payments up to {period} {last}, and {entries}. "
        f"It leaves out {later_payments} and {later_entries}."
    )


def transactions_table(ledger: Ledger) -> Table:
    """A table of income and spending, with a last row of totals."""
    entries = ledger.transactions
    columns: list[ReportColumn[Transaction]] = [
        ReportColumn("Date", 11, lambda each: each.date),
        ReportColumn("Note", 34, lambda each: each.note),
        ReportColumn("Fund", 10, lambda each: PAID_TO_WINNERS if each.to_winners else each.fund.capitalize()),
        ReportColumn("In", 9, lambda each: each.amount + NOTHING if each.amount > 0 else "", is_figure=True),
        ReportColumn("Out", 9, lambda each: NOTHING - each.amount if each.amount < 0 else "", is_figure=True),
    ]
    income = sum((each.amount for each in entries if each.amount > 0), NOTHING)
    spent = sum((-each.amount for each in entries if each.amount < 0), NOTHING)
    table = table_of(columns, entries)
    return table._replace(rows=[*table.rows, ("Total", "", "", income, spent)], totals=1)


def _accounts_table(title: str, named: Iterable[tuple[str, Account]]) -> Table:
    rows = [(name, account.due, account.paid, account.balance) for name, account in named]
    in_arrears = {at for at, (*_, balance) in enumerate(rows) if balance < 0}
    return Table((title, "Due", "Paid", "Balance"), rows, widths=(20, 9, 9, 9), bold_rows=in_arrears)
