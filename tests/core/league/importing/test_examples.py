"""Each example sheet against the reading that lies beside it, and the hard ones against their README's figures."""

from decimal import Decimal

import pytest

from parlour_core.errors import InputError
from parlour_core.league.importing.pages import correction_key, read_sheet
from parlour_core.league.importing.reading import Choices, understand_sheet
from parlour_core.league.importing.rules.asking import HANDICAP, POINTS
from parlour_core.league.importing.rules.finding import USUAL_RULES
from parlour_core.league.model.rulebook.rules import AverageRules
from parlour_core.league.model.score import Mark, Score
from support import EXAMPLES, cli
from support.league import figures, table
from support.sheet_readings import reading_in_words

HARD = EXAMPLES / "hard-sheets"


@pytest.mark.parametrize("path", sorted(EXAMPLES.rglob("*.reading")), ids=lambda path: path.stem)
def test_an_example_is_read_as_the_file_beside_it_says(path):
    assert reading_in_words(path) == path.read_text("utf-8").splitlines()


def hard(name, *words, **choices):
    """With the usual rules, and each question in turn answered or corrected in these words."""
    sheet, answers = read_sheet(HARD / f"{name}.csv"), {}
    for wanted in (*words, None):
        reading = understand_sheet(sheet, Choices(rules=USUAL_RULES, answers=answers, **choices))
        if wanted:
            question = reading.unanswered[0]
            offered = {text: (question.key, key) for key, text in question.answers.items()}
            offered |= {text: (correction_key(sheet, x), new) for text, (x, new) in question.corrections.items()}
            key, answers[key] = offered.get(wanted, (question.key, wanted))
    assert not reading.unanswered
    return reading.result


def scratch_pins(found):
    return {team: row[4] for team, row in table(found.league).items()}


def records(found):
    return {name: (games, pins) for name, games, pins, *_ in figures(found.league)[1]}


def test_a_round_that_starts_again_on_each_date_is_the_game():
    found = hard("round-is-the-game", "The game's number")
    assert [night.series for night in found.season.nights_between(1, 9)] == [330, 480, 630]


def test_a_handicap_is_known_by_its_arithmetic():
    found = hard("handicap-title")
    assert (found.league.first_rules.handicap.percent, found.league.first_rules.handicap.base) == (80, 200)
    assert {team: row[3] for team, row in table(found.league).items()} == {"Owls": 1244, "Larks": 1201}


def test_a_missing_week_is_named_and_makes_no_rule():
    found = hard("missing-week")
    assert (found.cautions[0][:18], found.slips) == ("Week 5 is missing,", [])
    assert found.league.first_rules.average == AverageRules(entering_games=9)
    assert (found.fit[0][:10], records(found)) == ("90% of 220", {"Ada": (27, 2996), "Ben": (27, 3546)})


def test_rules_that_a_sheet_cannot_show_are_asked_for():
    sheet = read_sheet(HARD / "no-figures.csv")
    assert [question.key for question in understand_sheet(sheet, Choices()).unanswered] == [HANDICAP.key, POINTS.key]
    answers = {HANDICAP.key: "Scratch: no handicap", POINTS.key: "3 a game, 1 for the series"}
    assert table(understand_sheet(sheet, Choices(answers=answers)).result_without_asking().league)["Owls"][1:3] == (
        20,
        0,
    )


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ([], ["--percent", "--game-points", "--rules", "--usual-rules"]),
        (["--percent", 0], ["--game-points"]),
        (["--series-points", 2], ["--percent"]),
        (["--base", 200, "--game-points", 1], []),
        (["--usual-rules"], []),
        (["--report", "final"], []),
    ],
)
def test_the_command_line_refuses_standings_that_would_rest_on_a_guess(options, named):
    run = cli("league", HARD / "no-figures.csv", *options)
    assert (run.returncode, bool(run.stdout)) == ((2, False) if named else (0, True))
    assert [option for option in named if option not in run.stderr.decode()] == []


def test_points_can_show_a_scratch_league():
    found = hard("scratch-points", "No")
    assert {team: row[1] for team, row in table(found.league).items()} == {"Owls": 5, "Larks": 1}
    assert found.league.first_rules.handicap.percent == 0


def test_a_tie_break_is_in_the_records_and_gives_no_points():
    found = hard("tie-break", "A tie-break")
    assert (found.league.first_rules.games, found.cautions, records(found)["Ada"]) == (4, [], (13, 2333))
    assert table(found.league)["Owls"][1:3] == (Decimal(23), Decimal(4))


@pytest.mark.parametrize(
    ("name", "words"), [("total-row", "Ben's game 1 was 170, not 17"), ("handicap-series", "Game 1 was 170, not 17")]
)
def test_a_total_shows_a_mistyped_score(name, words):
    found = hard(name, words)
    assert (records(found)["Ben"], found.tally.agreed) == ((3, 480), found.tally.stated)


@pytest.mark.parametrize(("words", "pins"), [("Down", 151), ("To the nearest", 152), ("Up", 152)])
def test_half_a_pin_is_rounded_as_the_user_says(words, pins):
    ben = hard("half-a-pin", words).league.weeks[0].matches[0].sides[0].lines[1]
    assert ben.scores == (Score(pins, Mark.ABSENT),) * 3


def test_a_header_that_comes_again_may_lack_a_title():
    assert records(hard("repeated-header", season="II")) == {"Ada": (6, 1203), "Cal": (6, 723)}


def test_a_leagues_own_word_for_a_vacancy():
    assert scratch_pins(hard("ghost", "A vacant place"))["Larks"] == 1263


def test_bowlers_who_take_turns():
    assert scratch_pins(hard("rotation")) == {"Owls": 1080, "Larks": 795}


def test_games_that_are_counted_through_the_season():
    found = hard("running-number")
    assert (len(found.league.weeks), records(found)) == (3, {"Ada": (15, 2205)})


def test_places_from_0_and_totals_with_an_id():
    found = hard("database-export")
    assert (scratch_pins(found), found.tally) == ({"Owls": 380, "Larks": 310}, (2, 2))


def test_one_bowlers_history_asks_whose_it_is():
    assert records(hard("one-bowler", "Ada")) == {"Ada": (6, 930)}
    assert b"Ada" in cli("league", HARD / "one-bowler.csv", "--set", "Bowler=Ada", "--report", "final").stdout


def test_both_forfeits_are_named():
    assert hard("team-absent", "It forfeits").cautions[0].endswith("Owls (week 1) and Larks (week 2).")


def test_totals_without_games_are_offered_as_carried_in():
    with pytest.raises(InputError, match="no single games"):
        understand_sheet(read_sheet(HARD / "totals-only.csv"), Choices()).result_without_asking()
    assert records(hard("totals-only", "Carry them in")) == {"Ada": (4, 680), "Cal": (4, 600)}


def test_a_standings_sheet_starts_a_league():
    found = hard("standings-sheet")
    assert ([team.name for team in found.league.teams], found.league.next_week) == (["Owls", "Larks"], 6)
    assert records(found)["Ada Quill"] == (15, 2479)


def test_a_schedule_whose_teams_have_no_titles():
    league = hard("untitled-schedule-scores", schedule=HARD / "untitled-schedule.csv").league
    assert [league.title_of(match) for _, match in league.matches()] == ["Owls against Larks", "Wrens against Jays"]
