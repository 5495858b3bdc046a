"""What must not be misread."""

import pytest

from parlour_core.errors import InputError
from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.model.score import ABSENT, Mark, Score
from support import cli, example
from support.league import figures, imported, joined, league_of, reading_of, rows_of, sheet
from support.workbooks import xlsx

TEXT = example("league.csv")
ROWS = rows_of(TEXT)
EXPECTED = figures(league_of(TEXT))
OPPONENT = "1,B,A,Bo,150,150,150,150,"


def answered(data, words):
    """With the one question that it raises given the answer that has these words."""
    (question,) = reading_of(data).unanswered
    (answer,) = (key for key, wording in question.answers.items() if words in wording)
    return league_of(data, answers={question.key: answer})


def first_night(league):
    return league.weeks[0].matches[0].sides[0].lines[0].scores


@pytest.mark.parametrize(("words", "score"), [("Absent", ABSENT), ("0 pins", Score(0)), ("Not bowled", None)])
def test_a_lone_zero_is_asked_about(words, score):
    data = TEXT.replace("167,190", "167,0")
    with pytest.raises(InputError, match=r'cell G2.*write "absent", or "0 pins"'):
        league_of(data)
    assert first_night(answered(data, words)) == (Score(167), score, Score(155))


def test_a_night_of_zeros_is_an_absence():
    assert first_night(league_of(TEXT.replace("167,190,155", "0,0,0"))) == (ABSENT,) * 3


def test_a_match_of_zeros_is_not_yet_bowled():
    league = league_of(joined([*ROWS, *(["3", *row[1:5], "0", "0", "0"] for row in ROWS[1:9])]))
    assert (league.latest_week, figures(league)) == (2, EXPECTED)


@pytest.mark.parametrize("yes", ["yes", "1", "X", "TRUE"])
@pytest.mark.parametrize(("title", "mark"), [("Absent?", Mark.ABSENT), ("Blind", Mark.ABSENT), ("Vacant", Mark.VACANT)])
def test_a_marked_rows_numbers_are_its_absent_or_vacant_scores(title, mark, yes):
    league = league_of(sheet(f"1,A,B,Al,170,135,135,135,{yes}", OPPONENT + "no", extra=f",{title}"))
    assert first_night(league) == (Score(135, mark),) * 3


def test_a_mark_that_is_neither_yes_nor_no_is_asked_about():
    data = sheet("1,A,B,Al,170,135,136,137,late", OPPONENT, extra=",Absent")
    with pytest.raises(InputError, match=r'cell I2\): "late" is neither'):
        league_of(data)
    assert first_night(answered(data, "No")) == (Score(135), Score(136), Score(137))


@pytest.mark.parametrize("remark", ["absent", "BLIND", "(abs)", "Blind score"])
@pytest.mark.parametrize("title", ["Notes", ""])
def test_a_remark_in_any_column_marks_absent_scores(remark, title):
    league = league_of(sheet(f"1,A,B,Al,170,160,160,160,{remark}", OPPONENT + "paid late", extra=f",{title}"))
    assert first_night(league) == (Score(160, Mark.ABSENT),) * 3
    assert league.weeks[0].matches[0].sides[1].has_bowled


@pytest.mark.parametrize("night", ["160,160,160,absent next week", "150,160,170,absent", "150,160,170,sub for vacant"])
def test_a_remark_that_may_mean_something_else_is_asked_about(night):
    data = sheet(f"1,A,B,Al,170,{night}", OPPONENT, extra=",Notes")
    with pytest.raises(InputError, match=r"cell I2.*stands beside scores"):
        league_of(data)
    assert first_night(answered(data, "scores"))[1].missing
    assert first_night(answered(data, "Real"))[1] == Score(160)
    assert first_night(league_of(data, roles={"Notes": Role.UNUSED}))[1] == Score(160)


@pytest.mark.parametrize("form", ["{} (blind)", "{} [Absent]", "{} - abs", "Blind: {}"])
def test_a_tag_on_a_name_marks_absent_scores(form):
    data = TEXT.replace("Lena Fischer,145,absent,absent,absent", form.format("Lena Fischer") + ",145,135,135,135")
    assert figures(league_of(data)) == EXPECTED


@pytest.mark.parametrize("name", ["Mei Lin (sub)", "Mei Lin (Sub for Jo)", "(SUB) Mei Lin", "Mei Lin (capt.)"])
def test_a_tag_is_no_part_of_a_name(name):
    assert figures(league_of(TEXT.replace("Mei Lin", name, 1))) == EXPECTED


def test_three_equal_games_are_asked_about():
    data = TEXT.replace("absent,absent,absent", "135,135,135")
    assert figures(answered(data, "Absent")) == EXPECTED
    assert figures(answered(data, "Real")) == figures(league_of(data)) != EXPECTED


@pytest.mark.parametrize("name", ["Vacant", "VACANCY", "Vacant 2"])
def test_a_bowler_named_vacant_is_a_vacant_place(name):
    league = league_of(sheet(f"1,A,B,{name},,110,110,110", OPPONENT))
    assert (first_night(league), len(league.bowlers)) == ((Score(110, Mark.VACANT),) * 3, 1)


def test_a_series_that_does_not_add_up_is_asked_about():
    data = sheet("1,A,B,Al,170,100,110,120,340", OPPONENT + "450", extra=",Series")
    with pytest.raises(InputError, match=r"cell I2\): the games are 100 \+ 110 \+ 120 = 330, but the series is 340"):
        league_of(data)
    assert first_night(answered(data, "games are right")) == (Score(100), Score(110), Score(120))


def test_a_game_that_the_series_leaves_out_is_absent_only_if_it_is_the_absent_score():
    league = league_of(sheet("1,A,B,Al,170,100,110,160,210", OPPONENT + "450", extra=",Series"))
    assert first_night(league)[2] == Score(160, Mark.ABSENT)
    with pytest.raises(InputError, match="write an absent score as a161"):
        league_of(sheet("1,A,B,Al,170,100,110,161,210", OPPONENT + "450", extra=",Series"))


def test_sheets_that_repeat_a_week_are_asked_about(write):
    path = write("s.xlsx", xlsx({"2025": rows_of(TEXT.replace("167", "100")), "2026": ROWS}))
    assert b"choose with --sheet NAME" in cli("league", path).stderr
    assert (
        cli("league", path, "--sheet", "2026", "--usual-rules").stdout.decode().splitlines()
        == example("league.out").splitlines()
    )
    with pytest.raises(InputError, match='no sheet called "2027"; there are "2025" and "2026"'):
        league_of(path.read_bytes(), sheets=["2027"])


def test_several_seasons_in_one_column_are_asked_about():
    earlier = (["Spring", *row] for row in rows_of(TEXT.replace("167", "100"))[1:])
    data = joined([["Season", *ROWS[0]], *earlier, *(["Autumn", *row] for row in ROWS[1:])])
    with pytest.raises(InputError, match="choose one with --season NAME"):
        league_of(data)
    assert figures(league_of(data, season="autumn")) == figures(answered(data, "Autumn")) == EXPECTED


@pytest.mark.parametrize("slip", ["Rita Okoy", "Rita Okoey", "Okoye Rita", "Rita Ókoye", "Rita Okoye (hurt)"])
def test_names_that_differ_by_a_slip_are_kept_apart_until_the_user_says(slip):
    data = TEXT.replace("2,Pin Pals,Gutter Gang,Rita Okoye", f"2,Pin Pals,Gutter Gang,{slip}")
    assert len(league_of(data).bowlers) == 8
    assert figures(answered(data, "One")) == EXPECTED


def test_the_command_line_names_them(write):
    run = cli("league", write("s.csv", TEXT.replace("Gang,Rita Okoye", "Gang,Rita Okoy")), "--usual-rules")
    assert run.returncode == 0
    assert b'"Rita Okoy" and "Rita Okoye" never bowl together' in run.stderr


def test_like_names_that_bowl_together_are_two_bowlers():
    reading = reading_of(TEXT.replace("Tom van der Berg", "Rita Okoya"))
    assert (reading.unanswered, len(reading.result.league.bowlers)) == ([], 7)


def test_one_id_with_a_new_spelling_is_one_bowler():
    league = league_of(sheet("1,A,B,Jon Hall,,100,100,100,2", OPPONENT + "3", extra=",Bowler id"))
    week_2 = sheet("2,A,B,John Hall,,200,200,200,2", "2,B,A,Bo,,150,150,150,3", extra=",Bowler id")
    found = imported(week_2, into=league)
    assert ("John Hall", 6, 900) in [record[:3] for record in figures(found.league)[1]]
    assert (len(found.league.bowlers), found.changes) == (2, ["Corrects the name Jon Hall to John Hall"])


def test_one_id_with_quite_another_name_is_asked_about():
    rows = "1,A,B,Jon Hall,,100,100,100,2", OPPONENT + "3", "2,A,B,Pia Wu,,1,1,1,2", "2,B,A,Bo,,1,1,1,3"
    with pytest.raises(InputError, match="2 is Jon Hall in row 2, but Pia Wu here"):
        league_of(sheet(*rows, extra=",Bowler id"))


def test_a_missing_row_is_asked_about():
    data = TEXT.replace("1,Split Happens,Pin Pals,Dev Patel,130,135,101,142\n", "")
    league = answered(data, "Dev Patel absent")
    line = league.weeks[0].matches[0].sides[1].lines[1]
    assert (league.name_of(line), line.scores) == ("Dev Patel", (ABSENT,) * 3)
