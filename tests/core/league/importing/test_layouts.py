"""One season, as different people lay it out and save it."""

from itertools import groupby

import pytest

from parlour_core.errors import InputError
from parlour_core.league.importing.cells.roles import Role
from support import EXAMPLES, cli, example, secretary
from support.league import figures, imported, joined, league_of, reading_of, rows_of, table
from support.workbooks import WORKBOOKS, xlsx

TEXT = example("league.csv")
ROWS = rows_of(TEXT)
EXPECTED = figures(league_of(TEXT))
SCHEDULE = EXAMPLES / "sheets" / "schedule.csv"
SHEETS = sorted(path for path in SCHEDULE.parent.glob("*.csv") if path != SCHEDULE)


def schedule_for(path):
    return SCHEDULE if path.stem in ("no-opponent", "wide", "wide-two-rows") else None


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: path.stem)
def test_each_example_prints_the_same_standings(path):
    run = cli("league", path, "--usual-rules", *(["--schedule", SCHEDULE] if schedule_for(path) else []))
    assert (run.stdout.decode().splitlines(), run.stderr) == (example("league.out").splitlines(), b"")


@pytest.mark.parametrize("form", WORKBOOKS)
@pytest.mark.parametrize("path", SHEETS, ids=lambda path: path.stem)
def test_each_example_in_each_workbook(path, form):
    data = form({"Scores": rows_of(path.read_text("utf-8"))})
    assert figures(league_of(data, schedule=schedule_for(path))) == EXPECTED


VARIANTS = {
    "semicolons": joined(ROWS, ";"),
    "tabs in UTF-16": joined(ROWS, "\t").decode().encode("utf-16"),
    "columns reversed": joined(row[::-1] for row in ROWS),
    "header in capitals": joined([[cell.upper() for cell in ROWS[0]], *ROWS[1:]]),
    "title and empty rows": joined([["Thursday league"], [], ROWS[0], [""] * 8, *ROWS[1:], [""] * 8]),
    "a spare game": joined([[*ROWS[0], "Game 4", "Notes"], *([*row, "", "512"] for row in ROWS[1:])]),
    "other words": TEXT.replace("absent", " Blind").replace("Entering average", "Average"),
    "ABS": TEXT.replace("absent", "ABS"),
    "named vacancy": TEXT.replace(",,,vacant", ",Nobody,,VACANT"),
    "case and spacing": TEXT.replace("2,Pin Pals,Gutter Gang,Rita Okoye,171", "2,pin  pals,GUTTER GANG,rita okoye,99"),
    "rolls": TEXT.replace("180,244", "X X X 72 (8)/ F9 X 7/ 9- XX8,244"),
    "the header again": joined([*ROWS[:9], ROWS[0], *ROWS[9:]]),
    "the weeks on two sheets": xlsx({"Notes": [["Notes"]], "Autumn": ROWS[:9], "Spring": [ROWS[0], *ROWS[9:]]}),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_sheets_as_people_save_them(name):
    assert figures(league_of(VARIANTS[name])) == EXPECTED


@pytest.mark.parametrize("form", WORKBOOKS)
def test_a_sheet_for_each_week_has_the_week_in_its_name(form):
    weeks = {f"Wk {week}": [row[1:] for row in ROWS if row[0] in ("Week", week)] for week in "21"}
    assert figures(league_of(form(weeks))) == EXPECTED


@pytest.mark.parametrize(
    ("old", "new", "row", "cause"),
    [
        ("167,190", "301,190", 2, r"\(cell F2\).*more than a perfect game"),
        ("167,190", "1670,190", 2, '"1670" is not a score'),
        ("167,190", "-,190", 2, '"-" is not a score'),
        ("167,190", "X X X X X X 9-,190", 2, "is not a score"),
        ("Dev Patel,130,135", ",130,135", 5, "no bowler"),
        ("Dev Patel,130,135", "mei lin,225,135", 5, "in this match twice"),
        ("Dev Patel,130,135", "Patel, Dev,130,135", 5, "more cells than the header"),
        ("1,Split Happens,Pin Pals,Dev", "1,Split Happens,Gutter Gang,Dev", 5, "no row of week 1 has Gutter Gang"),
        ("1,Split Happens,Pin Pals,Dev Patel,130,135,101,142\n", "", 3, "Pin Pals has 2 and Split Happens has 1"),
        ("1,Pin Pals,Split Happens,Tom", ",Pin Pals,Split Happens,Tom", 3, r"Week \(cell A3\): the cell is empty"),
        ("Okoye,171", "Okoye,#REF!", 2, '"#REF!" is not an average'),
        ("Bowler", "Kegler", 1, '--column "Kegler=Bowler"'),
        ("Game 2", "Game 1", 1, "Game 1 in column G=Game 2"),
        ("Game 2", "Game 4", 1, "without a gap"),
    ],
)
def test_a_bad_sheet_names_its_row(old, new, row, cause):
    with pytest.raises(InputError, match=cause) as caught:
        league_of(TEXT.replace(old, new, 1))
    assert caught.value.line == row


def test_a_role_that_the_user_gives_is_remembered_by_the_league():
    rows = rows_of(TEXT.replace("Bowler", "Kegler"))
    league = league_of(joined(rows[:9]), roles={"kegler": Role.BOWLER})
    assert figures(league_of(joined([rows[0], *rows[9:]]), into=league)) == EXPECTED


def test_weeks_may_be_centred_over_their_games():
    text = example("sheets/wide-two-rows.csv")
    centred = text.replace(",,,Week 1,,,Week 2,,", ",,,,Week 1,,,Week 2,")
    assert centred != text
    assert figures(league_of(centred)) == figures(league_of(text))


def test_a_game_under_no_week_is_refused():
    with pytest.raises(InputError, match=r"cell B2\): this game is under no week"):
        league_of(",,Week 1,,Week 2,\nName,G3,G1,G2,G1,G2\nAnn,150,151,152,153,154")


def test_an_average_that_waits_for_games_is_none():
    reading = reading_of(TEXT.replace("Berg,,", "Berg,#DIV/0!,"))
    assert figures(reading.result.league) == EXPECTED
    assert reading.notes == ['An entering average of "#DIV/0!" is taken for none.']


def test_unused_columns_are_named():
    rows = [[*ROWS[0], "Shoe size", "", ""], *([*row, "9", "", "paid late"] for row in ROWS[1:])]
    assert reading_of(joined(rows)).ignored_column_titles == ["Shoe size", "Column K"]


def sides_in(week):
    """Each team's name, and its bowlers' names, entering averages and games."""
    rows = (row for row in ROWS if row[0] == week)
    return [(team, [row[3:] for row in own]) for team, own in groupby(rows, lambda row: row[1])]


TITLES = ["Name", "Book", "1st", "2nd", "3rd"]


@pytest.mark.parametrize("header_repeats", [False, True])
@pytest.mark.parametrize("gap", [[], [[]], [["Total", "", "400", "400", "400"]]], ids=["close", "gaps", "totals"])
def test_teams_as_headings_above_their_bowlers(header_repeats, gap):
    book = {}
    for week in "12":
        book[f"Week {week}"] = rows = [["Thursday Mixed"], *([] if header_repeats else [TITLES])]
        for team, bowlers in sides_in(week):
            rows += [[team], *([TITLES] if header_repeats else []), *bowlers, *gap]
    league = league_of(xlsx(book), schedule=SCHEDULE)
    assert (league.name, figures(league)) == ("Thursday Mixed", EXPECTED)


def test_teams_as_headings_with_the_weeks_across():
    header, *bowlers = rows_of(example("sheets/wide.csv"))
    rows = [header[1:]]
    for team, own in groupby(bowlers, lambda row: row[0]):
        rows += [[team], *(row[1:] for row in own)]
    assert figures(league_of(joined(rows), schedule=SCHEDULE)) == EXPECTED


def test_a_bowler_without_scores_is_no_heading():
    rows = [["Week 1"], TITLES, ["Al", "", "100", "110", "120"], ["Bo"], ["Cy", "", "130", "140", "150"], ["Di"]]
    assert not league_of(joined([*rows, ["Ed", "", "160", "170", "180"]])).format.has_matches


def recap(*, lanes):
    rows = []
    for week in "12":
        rows.append([f"Week {week}"])
        sides = sides_in(week)
        for lane, left, right in zip((1, 3), sides[::2], sides[1::2], strict=True):
            own = [f"Lane {lane + at}" if lanes else "" for at in (0, 1)]
            rows += [[left[0], own[0], "", "", "", "", right[0], own[1]], [*TITLES, "", *TITLES]]
            rows += [[*one, "", *other] for one, other in zip(left[1], right[1], strict=True)]
    return joined(rows)


def test_opponents_side_by_side_as_on_a_recap():
    assert figures(league_of(recap(lanes=True))) == EXPECTED


def test_side_by_side_without_lanes_is_asked_about():
    reading = reading_of(recap(lanes=False))
    (question,) = reading.unanswered
    assert reading.result.unpaired_match_count == 8
    assert figures(league_of(recap(lanes=False), answers={question.key: "yes"})) == EXPECTED


@pytest.mark.parametrize(("label", "under"), [("Team total", "Pts"), ("Points", "Total")])
def test_a_teams_points_may_be_in_a_row_below_it(label, under):
    season, rows = secretary.season(weeks=4), []
    for _, own in groupby(season, lambda row: (row["Wk"], row["Team"])):
        rows += [row | {"Pts": "", "Won": row["Pts"]} for row in own]
        rows.append(dict.fromkeys(rows[0], "") | {"Name": label, under: rows[-1]["Won"]})
    rows[4][under] = "9"
    found = imported(joined(secretary.cells(rows, without=["Won"])))
    assert [slip.spot for slip in found.slips] == [("", 6, list(rows[0]).index(under))]
    assert {name: row[1] for name, row in table(found.league).items()} == secretary.on_the_wall(season)


@pytest.mark.parametrize(
    ("title", "name"),
    [("Thursday Mixed - Week 2 - 1 Oct 2026", "Thursday Mixed"), ("Scores", "Test"), ("Week 2", "Test")],
)
def test_a_title_names_the_league_and_else_the_file_does(title, name):
    assert league_of(joined([[title], *ROWS])).name == name
