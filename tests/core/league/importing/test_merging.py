"""A sheet that goes into a league."""

import datetime
from dataclasses import replace

import pytest

from parlour_core.errors import InputError
from parlour_core.league.edits.schedule.plan import with_schedule
from support import example
from support.league import figures, imported, joined, league_of, reading_of, rows_of, sheet, table

TEXT = example("league.csv")
ROWS = rows_of(TEXT)
EXAMPLE = league_of(TEXT)


def test_an_import_merges_match_by_match_and_says_what_it_replaces():
    rules = EXAMPLE.first_rules.changed("handicap", base=200)
    league = with_schedule(replace(EXAMPLE, first_rules=rules), 6, datetime.date(2026, 9, 3))
    found = imported(joined(ROWS[:5]).replace(b"167", b"168"), into=league)
    assert found.changes == ["Week 1: replaces the scores of Pin Pals against Split Happens"]
    assert table(found.league)["Pin Pals"][4] - table(league)["Pin Pals"][4] == 1
    assert (found.league.first_rules, found.league.weeks[1:]) == (league.first_rules, league.weeks[1:])
    assert found.league.weeks[0].matches[1] == league.weeks[0].matches[1]
    again = imported(TEXT, into=league)
    assert (again.league, again.changes) == (league, [])


def test_ids_keep_two_bowlers_of_one_name_apart_through_later_imports():
    league = league_of(sheet("1,A,B,Jo,,100,100,100,x1", "1,B,A,Jo,,200,200,200,x2", extra=",Bowler id"))
    league = league_of(sheet("2,B,A,Jo,,200,200,200,x2", "2,A,B,Jo,,100,100,100,x1", extra=",Bowler id"), into=league)
    assert [record[1:4] for record in figures(league)[1]] == [(6, 1200, 200), (6, 600, 100)]
    with pytest.raises(InputError, match="more than one Jo"):
        league_of(sheet("3,C,A,Jo,,1,1,1", "3,A,C,Al,,1,1,1"), into=league)


@pytest.mark.parametrize(
    "pairs",
    [
        {"Pin Pals": "Split Happens", "Gutter Gang": "Lane Rangers"},
        {"Pin Pals": "Gutter Gang", "Split Happens": "Lane Rangers"},
    ],
    ids=["paired as they were bowled", "paired otherwise"],
)
def test_a_sheets_empty_rows_never_delete_matches_that_were_bowled(pairs):
    met = pairs | {other: team for team, other in pairs.items()}
    empty = [["1", row[1], met[row[1]], *row[3:5], "", "", ""] for row in ROWS[1:9] if row[3]]
    found = imported(joined([ROWS[0], *empty]), into=EXAMPLE)
    assert (found.league.weeks, found.changes) == (EXAMPLE.weeks, [])


def test_a_groups_earlier_night_goes_in_by_its_date():
    group = league_of("Date,Name,Score\n2026-01-12,Ann,150\n2026-01-12,Bo,120")
    found = imported("Date,Name,Score\n2026-01-05,Ann,140\n2026-01-12,Bo,125", into=group)
    assert [[line.recorded for line in week.lines] for week in found.league.weeks] == [[(140,)], [(150,), (125,)]]
    assert (found.changes, found.added) == (
        ["Night 1: replaces the games of Bo"],
        ["Night 1: adds the games of 1 bowler"],
    )


def test_answers_that_an_earlier_parlour_stored_still_apply():
    stored = {
        "zero 1|pinpals|ritaokoye|2": "bowled",
        "word dnb": "absent",
        "names ritaokoy|ritaokoye": "one",
        "equal games": "absent",
    }
    league = replace(EXAMPLE, sheet_answers=tuple(stored.items()), column_roles=(("Kegler", "Bowler"),))
    text = TEXT.replace("Bowler", "Kegler").replace("167,190", "167,0").replace("Gang,Rita Okoye", "Gang,Rita Okoy")
    reading = reading_of(text.replace("absent,absent,absent", "135,135,135").replace("absent", "DNB"), into=league)
    assert (reading.unanswered, reading.answers.items() >= stored.items()) == ([], True)
