"""Leagues built straight from the model, so that a test of the rules does not lean on the sheet reader."""

import datetime
from collections import defaultdict
from dataclasses import replace
from decimal import Decimal

from hypothesis import strategies as st

from parlour_core.league.model.league import League
from parlour_core.league.model.match import Line, Match, Side
from parlour_core.league.model.people import Bowler, Sex, Team
from parlour_core.league.model.rulebook.rules import GROUPS, LeagueRules
from parlour_core.league.model.rulebook.settings import Amount, Amounts, Choice, Percent, Whole, YesOrNo
from parlour_core.league.model.score import read_score
from parlour_core.league.model.week import Week
from parlour_core.league.storage.rulesfile import read_rules


def league_from_rows(rows, rules="", dates=None):
    """Rows as csv.DictReader gives them, with the titles of Parlour's own sheet. `rules` is a rules file's text."""
    bowlers, teams, sides = {}, {}, defaultdict(list)
    for row in rows:
        teams.setdefault(team := row.get("Team", "Everybody"), len(teams) + 1)
        if (name := row["Bowler"]) and name not in bowlers:
            entering, sex = row.get("Entering average"), row.get("Sex")
            bowlers[name] = Bowler(len(bowlers) + 1, name, int(entering) if entering else None, sex=sex and Sex(sex))
        sides[int(row["Week"]), team].append(row)

    def side(week, team):
        lines = []
        for at, row in enumerate(sides[week, team], 1):
            scores = tuple(read_score(text) for title, text in row.items() if title.startswith("Game "))
            lines.append(Line(int(row.get("Place", at)), bowlers[row["Bowler"]].id if row["Bowler"] else None, scores))
        return Side(teams[team], tuple(lines))

    weeks = defaultdict(list)
    for (week, team), (row, *_) in sides.items():
        other, date = row.get("Opponent"), dates and datetime.date.fromisoformat(row["Date"])
        if other not in teams:
            weeks[week].append(Match((side(week, team),), date=date, unpaired=other is None))
        elif teams[team] < teams[other]:
            weeks[week].append(Match((side(week, team), side(week, other)), date=date))
    return League(
        first_rules=read_rules(rules),
        bowlers=tuple(bowlers.values()),
        teams=tuple(Team(number, name) for name, number in teams.items()),
        weeks=tuple(Week(dates and dates[week], tuple(weeks[week])) for week in range(1, max(weeks) + 1)),
    )


def league_of_nights(rules, *weeks):
    """Each week is one match, "Ann 150: 180 a 170, Al: 90 90 90 | Bo 200: …", of names, entering averages and games."""
    rows = []
    for number, text in enumerate(weeks, 1):
        halves = text.split("|")
        for team, other, half in zip("AB", "BA" if len(halves) == 2 else ["bye"], halves, strict=False):
            for night in half.split(","):
                who, games = night.split(":")
                name, entering = [*who.split(), "", ""][:2]
                row = {"Week": number, "Team": team, "Opponent": other, "Bowler": name, "Entering average": entering}
                rows.append(row | {f"Game {at}": text.strip("_") for at, text in enumerate(games.split(), 1)})
    return league_from_rows(rows, rules)


def with_bowlers(league, changes):
    """With some fields changed, by the bowler's name. A name that is new joins the league."""
    bowlers = {bowler.name: bowler for bowler in league.bowlers}
    for name, fields in changes.items():
        bowlers[name] = replace(bowlers.get(name) or Bowler(len(bowlers) + 1, name), **fields)
    return replace(league, bowlers=tuple(bowlers.values()))


_AMOUNTS = st.sampled_from(["0", "1", "2", "0.5", "2.25"]).map(Decimal)


def _values(kind):
    match kind:
        case Whole(lowest, highest):
            return st.integers(lowest, min(highest, 6)) | st.integers(lowest, min(highest, 260))
        case Percent(highest):
            return st.fractions(0, highest, max_denominator=8)
        case Choice(wording):
            return st.sampled_from(list(wording))
        case YesOrNo():
            return st.booleans()
        case Amounts():
            return st.lists(_AMOUNTS, min_size=1, max_size=4).map(tuple)
        case Amount():
            return _AMOUNTS


@st.composite
def random_rules(draw, size=3, games=2):
    """Any setting, by its declaration, so that a new one is tried without a change here."""
    rules = LeagueRules(team_size=size, games=games, legal_lineup=draw(st.none() | st.integers(0, size)))
    for name in filter(None, GROUPS):
        for key, declared in rules.group(name).declared().items():
            if draw(st.integers(0, 2)) == 2:
                value = declared.usual if name == "prizes" and declared.usual else draw(_values(declared.kind))
                rules = rules.changed(name, **{key: value})
    return rules


@st.composite
def random_leagues(draw):
    """Five teams of three over four weeks, with every kind of score, forfeits, byes and moved matches."""
    random = draw(st.randoms(use_true_random=True))
    cells = ["100", "150", "150", "a", "a", "v", "a135", "v110", "i90", *map(str, random.sample(range(301), 9))]
    bowlers = [
        Bowler(at, f"B{at}", random.choice([None, 120, 235]), sex=random.choice([None, *Sex])) for at in range(15)
    ]

    def side(team):
        if random.random() < 0.08:
            return Side(team, forfeit=True)
        nights = [(read_score(random.choice(cells)), read_score(random.choice(cells))) for _ in range(3)]
        return Side(team, tuple(Line(at + 1, 3 * team + at, scores) for at, scores in enumerate(nights)))

    weeks = []
    for _ in range(4):
        order = random.sample(range(5), 5)
        moved = [None] * 8 + [0, 1, 2, 3, 4]
        matches = (Match(tuple(map(side, order[at : at + 2])), after_week=random.choice(moved)) for at in (0, 2, 4))
        weeks.append(Week(matches=tuple(matches)))
    teams = tuple(Team(team, f"T{team}", number=team + 1) for team in range(5))
    return League(first_rules=draw(random_rules()), bowlers=tuple(bowlers), teams=teams, weeks=tuple(weeks))


def all_figures(results):
    """Everything that results hold, as values that compare."""
    return [
        (
            [(line.average.exact, line.handicap.value, [game and game[:3] for game in line.games]) for line in x.lines],
            [total[:6] for total in (*x.games, x.series)],
            [(award.kind, award.game, award.line, award.share, award.why()) for award in x.awards],
            [line.average.why() for line in x.lines],
        )
        for result in results
        for x in result.sides
    ]
