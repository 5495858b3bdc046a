"""A secretary's whole season, done in the window and checked against the same season kept on paper."""

import csv
import datetime
import random
from decimal import Decimal
from itertools import takewhile

from parlour_desktop.league.dates import show_date
from support.leaguetab import choose, pick, saving_to, shown, turn_to
from support.paper_league import FEE_CENTS, Night, PaperLeague, Side

TEAMS = ["Ants", "Bats", "Cods", "Does", "Eels", "Fawns", "Gnus", "Hens", "Ibex", "Jays", "Kites", "Larks"]
THURSDAYS = [datetime.date(2025, 9, 4) + datetime.timedelta(weeks=count) for count in range(35)]
HOLIDAYS, SNOW = [THURSDAYS[12], THURSDAYS[16]], THURSDAYS[20]
SUBSTITUTE, MISSPELT = "Molly Spare", "Moly Spare"
STANDS_IN = {3: SUBSTITUTE, 5: MISSPELT, 9: SUBSTITUTE, 25: SUBSTITUTE}


class Secretary:
    def __init__(self, user, folder):
        self.user, self.folder, self.chance = user, folder, random.Random(14)
        self.rosters = {team: [f"{team} {letter}" for letter in "WXYZ"] for team in TEAMS}
        self.paper = PaperLeague({name: self.chance.randint(120, 225) for x in self.rosters.values() for name in x})
        self._saved = 0

    def set_up(self):
        user = self.user

        def fill(_):
            for box, text in ("Teams", 12), ("Weeks", 32), ("First lane", 13), ("First night", THURSDAYS[0]):
                user.fill(box, text)
            user.fill("Holidays", ", ".join(map(show_date, HOLIDAYS)))
            choose(user, "Point system", "7 points")
            choose(user, "Handicap", "90% of 220")
            choose(user, "Season", "In two halves")
            user.click("Create")

        def give_prizes(_):
            choose(user, "How the places' prizes are given", "as percentages")
            user.fill("The places' prizes", "40, 30, 20, 10")
            user.fill("The prize for a point", "0.50\n")

        user.press("Ctrl+4")
        user.will(fill).press("Ctrl+N")
        bowlers = ((team, name) for team, names in self.rosters.items() for name in names)
        user.paste(
            "".join(f"{x}\t{name}\t{self.paper.entering[name]}\t{'FM'[name[-1] > 'X']}\n" for x, name in bowlers)
        )
        user.menu("League", "Fees and prizes")
        user.type("9.75\t10.75\t0.50\n")
        user.will(give_prizes).click("Prize list…")

    def printed(self, report):
        """The rows of one of the Reports button's reports."""
        self.user.will(*saving_to(self.user, path := self._new_file()))
        pick(self.user, "Reports", report)
        return self._rows_of(path)

    def saved_standings(self):
        """The rows of the standings sheet, with no wait for its preview."""
        turn_to(self.user, "Standings")
        self.user.will([path := self._new_file()]).press("Ctrl+E")
        return self._rows_of(path)

    def _new_file(self):
        self._saved += 1
        return self.folder / f"{self._saved}.csv"

    def _rows_of(self, path):
        rows = csv.reader(path.read_text("utf-8-sig").splitlines())
        return [[cell.removeprefix("'") for cell in row] for row in rows]

    def enter_night(self, week, pairs):
        """The substitute, if there is one, stands in for the night's first bowler."""
        matches = [tuple(Side(team, list(map(self._bowl, self.rosters[team]))) for team in pair) for pair in pairs]
        self.paper.weeks.append(matches)
        nights = [night for match in matches for side in match for night in side.nights]
        page = turn_to(self.user, "Scores")
        choose(self.user, "Week", f"Week {week}")
        page.sides[0].setFocus()
        if week in STANDS_IN:
            nights[0].bowler = STANDS_IN[week]
            self.user.click_cell(page.sides[0], 0, 0)
            self.user.hurry(f"{STANDS_IN[week]}\n")
        self.user.click_cell(page.sides[0], 0, 3)
        self.user.hurry("".join("{}\n{}\n{}\n".format(*x.games) if x.games else "--\n" for x in nights))
        assert self.user.window.message.text().startswith(f"All the scores of week {week} are in")
        self._take_fees(week, nights)

    def _bowl(self, name):
        if name.endswith("Z") and self.chance.random() < 0.15:
            return Night(name, name, None)
        usual = self.paper.entering.get(name, 160)
        return Night(name, name, [min(300, usual + self.chance.randint(-45, 45)) for _ in range(3)])

    def _take_fees(self, week, nights):
        """Those who are absent pay nothing, and one bowler a night is a dollar short."""
        payments = turn_to(self.user, "Money").payments
        rows = [name for _, name, _ in shown(payments.names)]
        for night in nights:
            night.paid_cents = FEE_CENTS if night.games else 0
        nights[1].paid_cents = 2000
        self.user.click_cell(payments.grid, 0, week - 1)
        self.user.click(f"Everybody paid week {week}")
        for night in nights:
            if night.paid_cents != FEE_CENTS:
                self.user.click_cell(payments.grid, rows.index(night.bowler), week - 1)
                self.user.hurry(f"{night.paid_cents // 100}\n")

    def choose_bowler(self, name):
        table = turn_to(self.user, "Teams").bowlers
        self.user.click_cell(table, [row[1] for row in shown(table)].index(name), 1)

    def merge_the_misspelt_substitute(self):
        self.choose_bowler(MISSPELT)
        self.user.will(lambda _: (choose(self.user, "Name to keep", SUBSTITUTE), self.user.click("Merge")))
        self.user.will("Change them").click("Merge…")
        for night in self.paper.nights():
            night.bowler = night.bowler.replace(MISSPELT, SUBSTITUTE)

    def withdraw_the_larks(self):
        self.user.click_cell(turn_to(self.user, "Teams").teams, TEAMS.index("Larks"), 1)
        self.user.will("Withdraw").click("Withdraw…")
        del self.rosters["Larks"]
        self.paper.withdrawn = "Larks"

    def replace_a_bowler(self):
        self.choose_bowler("Cods X")
        self.user.will(lambda _: self.user.type("Nina New\t141\t\tW\n")).click("Replace…")
        self.rosters["Cods"][1], self.paper.entering["Nina New"] = "Nina New", 141

    def lose_a_night(self):
        turn_to(self.user, "Schedule")
        self.user.will(lambda _: (choose(self.user, "Night lost", "Week 19"), self.user.click("Move the weeks")))
        self.user.click("Night lost…")


def tables(rows, *titles):
    """Of each table that has these columns, its rows' cells in them."""
    return [
        [tuple(row[header.index(title)] for title in titles) for row in takewhile(any, rows[at + 1 :])]
        for at, header in enumerate(rows)
        if set(titles) <= set(header)
    ]


def standings_on(sheet):
    """Without a team that has only had a bye."""
    return [
        [(team.removesuffix(" (withdrew)"), *map(float, figures)) for team, *figures in table if figures[-1] != "0"]
        for table in tables(sheet, "Team", "Won", "Lost", "Pins", "Scratch")
    ]


def cents(text):
    return Decimal(text) * 100


def test_a_whole_season_gives_the_figures_that_were_kept_on_paper(user, tmp_path):
    secretary = Secretary(user, tmp_path)
    paper = secretary.paper
    secretary.set_up()
    (schedule,) = tables(secretary.printed("Schedule, as a list"), "Week", "Lanes", "Team", "Opponent")
    assert {lanes for _, lanes, _, _ in schedule} == {f"{lane}-{lane + 1}" for lane in range(13, 24, 2)}
    events = {
        7: secretary.merge_the_misspelt_substitute,
        11: secretary.withdraw_the_larks,
        14: secretary.replace_a_bowler,
        19: secretary.lose_a_night,
    }

    for week in range(1, 33):
        if week in events:
            events[week]()
        listed = [pair for number, _, *pair in schedule if int(number) == week]
        secretary.enter_night(week, [pair for pair in listed if set(pair) <= set(secretary.rosters)])
        on_the_wall = standings_on(secretary.saved_standings())
        assert on_the_wall == ([paper.standings()] if week <= 16 else [paper.standings(17), paper.standings()])

    (dates,) = tables(secretary.printed("Schedule, as a list"), "Date")
    assert sorted(set(dates)) == [(str(date),) for date in THURSDAYS if date not in (*HOLIDAYS, SNOW)]

    (balances,) = tables(secretary.printed("Balances"), "Bowler", "Due", "Paid", "Balance")
    accounts = {name: (due, paid, paid - due) for name, (due, paid) in paper.accounts().items()}
    assert {name: tuple(map(cents, figures)) for name, *figures in balances} == accounts

    (prizes,) = tables(secretary.printed("Prizes"), "Team", "Prize")
    assert {team.removesuffix(" (withdrew)"): cents(prize) for team, prize in prizes} == paper.prizes()

    (finals,) = tables(secretary.printed("Final averages"), "Bowler", "Games", "Pins", "Average")
    records = {name: (len(games), sum(games), sum(games) // len(games)) for name, games in paper.games().items()}
    assert {name: tuple(map(int, figures)) for name, *figures in finals} == records

    turn_to(user, "Standings")
    user.will("Start", "Save", [tmp_path / "season"]).click("Next season…")
    entering = {name: int(average) for _, name, average, *_ in shown(turn_to(user, "Teams").bowlers) if average}
    assert entering == {name: average for name, (_, _, average) in records.items()}
    user.open(tmp_path / "season.league", then=["Discard"])
    assert standings_on(secretary.printed("Standings sheet"))[-1] == paper.standings()
