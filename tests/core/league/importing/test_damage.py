"""Valid sheets, a little damaged."""

from hypothesis import given, settings
from hypothesis import strategies as st

from parlour_core.league.importing.exporting import score_sheet_export
from parlour_core.league.storage.leaguefile import read_league, write_league
from support import EXAMPLES, example, secretary
from support.league import joined, league_of, reading_of, rows_of

SHEETS = [rows_of(path.read_text("utf-8")) for path in sorted((EXAMPLES / "sheets").glob("*.csv"))]
SHEETS += [secretary.cells(secretary.season(teams=4, size=2, weeks=2))] * 4
EXAMPLE = league_of(example("league.csv"))
CELLS = [
    *("", "0", "1", "-1", "2.5", "²", "300", "501", "9" * 30, "x", "a", "v", "x173", "i90", "a135", "forfeit", "bye"),
    *("Vacant", "Total", "extra", "Week 2", "1-2", "3/4/2026", "9999-12-31", "#N/A", "x" * 300, "\u200d"),
    *("Place", "Bowler id", "Date", "Paid", "Absent", "Team number", "Team points", "After week", "Carried pins"),
]


def damaged(rows, random):
    rows = [list(row) for row in rows]
    for _ in range(random.randint(1, 3)):
        at, other = random.choice([0, *range(len(rows))]), random.choice(rows)
        row, column = rows[at], random.randrange(len(rows[at]))
        match random.randrange(8):
            case 0:
                del rows[at]
            case 1:
                rows.insert(at, list(other))
            case 2:
                rows = [[*each[:column], *each[column + 1 :]] for each in rows]
            case 3:
                row[column] = other[column]
            case _:
                row[column] = random.choice(CELLS)
    return rows


@settings(max_examples=200)
@given(st.sampled_from(SHEETS), st.sampled_from([None, EXAMPLE]), st.randoms(use_true_random=True))
def test_a_damaged_sheet_gives_a_problem_or_a_league_that_can_be_saved(rows, into, random):
    data = joined(damaged(rows, random))
    reading = reading_of(data, into=into)
    answers = {question.key: random.choice(list(question.answers) or ["1"]) for question in reading.unanswered}
    reading = reading_of(data, into=into, answers=answers)
    if found := reading.result:
        assert read_league(write_league(found.league)) == found.league
        assert len(found.season.standings(1, found.league.latest_week)) == len(found.league.teams)
        assert score_sheet_export(found.league).sections
    elif not reading.unanswered:
        assert reading.problem.line or reading.problem.cause.startswith("In week")
