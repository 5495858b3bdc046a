"""Each layout with other titles, orders and sizes, against points that were worked out apart from Parlour."""

from itertools import groupby, product
from random import Random

import pytest

from support import secretary
from support.league import imported, joined, table
from support.workbooks import WORKBOOKS

TITLES = {
    "Wk": ["Week", "WEEK #", "Wk No."],
    "Team": ["Team", "Team Name"],
    "Opp": ["Opponent", "Vs.", "Against"],
    "Name": ["Bowler", "Player", "Bowler's name"],
    "Book": ["Book avg", "Ent. Ave", "Starting average"],
    "Avg": ["Average", "Ave", "Avg Before"],
    "Hdcp": ["Handicap", "HCP"],
    "Total": ["Series", "SS", "Scratch total"],
    "Pts": ["Team points", "Pts Won"],
}


def is_game(title):
    return title.startswith("Gm")


def a_row_a_night(rows, random):
    return {"Scores": random.sample(rows, len(rows))}


def by_date_and_lanes(rows, _):
    lanes = (at for at, (_, own) in enumerate(groupby(rows, lambda x: (x["Wk"], x["Team"]))) for _ in own)
    kept = ({title: row[title] for title in row if title not in ("Wk", "Opp")} for row in rows)
    return {"Scores": [row | {"Lane": lane % 20 + 1} for row, lane in zip(kept, lanes, strict=True)]}


def a_row_a_game(rows, _):
    def games(row):
        shared = {title: row[title] for title in row if not is_game(title) and title != "Total"}
        return (shared | {"Game #": title[2:], "Score": row[title]} for title in filter(is_game, row))

    return {"Scores": [game for row in rows for game in games(row)]}


def weeks_across(rows, _):
    bowlers = {}
    for row in rows:
        own = bowlers.setdefault(row["Name"], {title: row[title] for title in ("Team", "Name", "Book")})
        own |= {f"Week {row['Wk']} {x}": row[x] for x in row if x not in ("Wk", "Date", *own)}
    return {"Scores": list(bowlers.values())}


def a_sheet_a_week(rows, _):
    weeks = groupby(rows, lambda row: row["Wk"])
    return {f"Week {week}": [{x: row[x] for x in row if x != "Wk"} for row in own] for week, own in weeks}


ON_ONE_SHEET = [a_row_a_night, by_date_and_lanes, a_row_a_game, weeks_across]


@pytest.mark.parametrize(
    ("layout", "form"), [*product(ON_ONE_SHEET, [None, *WORKBOOKS]), *product([a_sheet_a_week], WORKBOOKS)]
)
def test_any_layout_gives_the_standings_on_the_wall(layout, form):
    random = Random(f"{layout.__name__} {form and form.__name__}")
    sizes = {"teams": random.choice([2, 4, 10]), "size": random.randint(2, 5), "games": random.randint(2, 5)}
    rows, sheets = secretary.season(weeks=random.randint(4, 11), **sizes), {}
    for name, own in layout(rows, random).items():
        order = random.sample(list(own[0]), len(own[0]))
        titles = [random.choice(TITLES.get(title, [title])) for title in order]
        sheets[name] = [titles, *([str(row[title]) for title in order] for row in own)]
    found = imported(form(sheets) if form else joined(sheets["Scores"], ";"))
    assert {name: row[1] for name, row in table(found.league).items()} == secretary.on_the_wall(rows)
    assert (found.fit[0], found.slips) == (
        f"80% of 210, rounded down, explains {len(rows)} of {len(rows)} handicaps.",
        [],
    )
