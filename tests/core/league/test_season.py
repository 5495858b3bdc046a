from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core.bowling.game import Game
from parlour_core.bowling.match import Seat
from parlour_core.errors import InputError
from parlour_core.formats.spreadsheet import to_csv, to_xlsx
from parlour_core.formats.text import to_text
from parlour_core.league.edits import live, roster
from parlour_core.league.edits.membership import without_team
from parlour_core.league.edits.rules import with_rules_changed
from parlour_core.league.edits.scores import entry
from parlour_core.league.importing.exporting import score_sheet_export
from parlour_core.league.model.rulebook.rules import Bye, LeagueRules
from parlour_core.league.model.rulings import Ruling
from parlour_core.league.model.score import Score
from parlour_core.league.reports.recap import recap_report
from parlour_core.league.reports.standings.plain import standings_report
from parlour_core.league.results.scoring.figures import AwardKind
from parlour_core.league.results.scoring.handicaps import handicap_by_formula
from parlour_core.league.results.season import Season
from support import EXAMPLES
from support.league import figures, league_of, sheet, table

EXAMPLE = league_of((EXAMPLES / "league.csv").read_bytes())


def averages(league, week, match=0):
    result = Season(league).result(week, league.weeks[week - 1].matches[match])
    return [[line.average.value for line in side.lines] for side in result.sides]


def with_rules(league, group="", **values):
    return with_rules_changed(league, lambda rules: rules.changed(group, **values))


def handicap(average, **values):
    rules = LeagueRules().changed("handicap", **values).handicap
    return handicap_by_formula(average, rules.base, rules).value


def test_handicaps_from_a_published_table_and_exact_arithmetic():
    assert [handicap(average, base=230) for average in (133, 159, 145, 153, 194)] == [87, 63, 76, 69, 32]
    assert handicap(130, percent=70) == 63
    assert handicap(225) == handicap(100, percent=0) == 0


def test_where_an_average_comes_from():
    league = league_of(
        sheet(
            *("1,A,B,Ann,180,150,,170", "1,A,B,Al,,100,101,", "1,B,A,Bo,,absent,absent,absent", "1,B,A,Bea,,99,99,101"),
            *("2,A,B,Ann,,200,200,200", "2,A,B,Al,,130,130,130", "2,B,A,Bo,,,,", "2,B,A,Bea,,10,10,10"),
            *("3,A,B,Ann,,,,", "3,B,A,Bea,,1,,"),
        )
    )
    assert averages(league, 1) == [[180, 100], [120, 99]]
    assert averages(league, 2) == [[180, 591 // 5], [120, 99]]
    assert averages(league, 3) == [[920 // 5], [329 // 6]]


def test_an_unbowled_game_counts_for_nothing_and_its_points_wait():
    league = league_of(sheet("1,A,B,Ann,220,150,,170", "1,B,A,Bo,220,150,140,160"))
    assert table(league) == {"A": (1, 3, 1, 320, 320), "B": (2, 1, 3, 450, 450)}
    assert figures(league)[1][0] == ("Ann", 2, 320, 160, 0, 170, None)


def test_level_teams_share_a_place_and_half_points_print_plainly():
    league = league_of(sheet("1,A,B,Ann,220,100,100,100", "1,B,A,Bo,220,100,100,100"))
    assert "1 A 3.5 3.5 300" in " ".join(to_text(standings_report(Season(league), 1, 1)).split())
    assert table(league)["B"][0] == 1


def test_a_substitute_in_mid_match_bowls_on_their_own_average():
    league = league_of(
        sheet("1,A,B,Ann,200,100,,,1", "1,A,B,Sub,100,,100,100,1", "1,B,A,Bo,220,150,150,150,1", extra=",Place")
    )
    assert table(league)["A"] == (1, 5, 2, 300 + 18 + 2 * 108, 300)


def test_making_up_a_postponed_match_changes_nothing_bowled_before_it():
    rows = ["1,C,D,Cy,150,,,,2026-09-03", "1,D,C,Di,150,1,1,1,2026-09-03"]
    rows += ["2,A,B,Ann,150,180,180,180,2026-09-10", "2,B,A,Bo,150,120,120,120,2026-09-10"]
    made_up = ["1,A,B,Ann,150,90,90,90,2026-09-12", "1,B,A,Bo,150,90,90,90,2026-09-12"]
    league = league_of(sheet(*rows, *made_up, extra=",Date"))
    assert averages(league, 2) == [[150], [150]]
    assert averages(league, 1, 1) == [[180], [120]]


def test_against_a_forfeit_each_point_has_to_be_earned():
    league = league_of(sheet("1,A,B,Ann,150,140,139,141", "1,B,A,,,forfeit,,"))
    assert table(league) == {"A": (1, 5, 0, 420 + 3 * 63, 420), "B": (2, 0, 7, 0, 0)}


def test_a_bye_gives_no_points_unless_the_rules_say_so():
    league = league_of(sheet("1,A,Bye,Ann,150,140,139,140"))
    assert table(league)["A"][1:3] == (0, 0)
    assert table(with_rules(league, "forfeit", bye=Bye.EARN))["A"][1:3] == (4, 0)


def test_what_is_carried_in_counts_from_the_seasons_start():
    league = league_of(sheet("2,A,B,Ann,100,200,200,200", "2,B,A,Bo,220,1,1,1"))
    league = roster.with_bowler(league, replace(league.bowlers[0], carried_pins=1260, carried_games=6))
    league = roster.with_team(league, replace(league.teams[1], carried_won=Decimal("7.5"), carried_pins=900))
    assert averages(league, 2) == [[210], [220]]
    assert table(league)["B"] == (1, 7.5, 7, 903, 3)
    assert table(league, first=2)["B"] == (2, 0, 7, 3, 3)


def test_rulings_override_and_their_notes_print():
    match = entry.with_ruling(EXAMPLE, 1, EXAMPLE.weeks[0].matches[0], [Decimal(7), Decimal(0)], "Late start")
    league = roster.with_rulings(
        entry.with_match(Season(EXAMPLE), 1, 0, match), 1, [Ruling(1, 2, 2, 200, note="Re-rated")], []
    )
    season = Season(league)
    assert table(league, last=1)["Pin Pals"][1:3] == (7, 0)
    assert (averages(league, 1)[0][0], averages(league, 2)[0][0]) == (171, 200)
    assert all(note in to_text(standings_report(season, 1, 2)) for note in ("Late start", "Re-rated"))
    assert "Late start" in to_text(recap_report(season, season.results[0]))


def test_the_arithmetic_is_shown():
    season = Season(EXAMPLE)
    result = season.results[2]
    assert (
        result.sides[0].lines[0].average.why() == "Average: 512 pins ÷ 3 earlier games = 170.66…, rounded down to 170."
    )
    assert (
        season.results[0].sides[0].lines[0].handicap.why() == "Handicap: 90% of (220 − 171) = 44.1, rounded down to 44."
    )
    assert result.sides[0].lines[1].games[0].why() == "Absent: average 114 − 10 = 104. 104 + 95 handicap = 199."
    # 182 + 45 + 104 + 95, against 155 + 54 + 120 + 90.
    assert result.sides[0].award(AwardKind.GAME, 0).why() == "With handicap, 426 beats 419: 2 points."


def test_a_live_game_has_handicaps_and_absent_scores_and_keeps_its_balls():
    league = league_of(sheet("1,A,B,Ann,200,,,", "1,B,A,Bo,150,absent,,"))
    result = Season(league).result(1, league.weeks[0].matches[0])
    match = live.live_match_of_game(league, result, 0)
    assert [team.total for team in match.teams] == [18, 140 + 63]
    stored = live.with_live_game(result.match, 0, match.with_game(Seat(0, 0), Game.of([10] * 12)))
    assert table(entry.with_match(Season(league), 1, 0, stored))["A"] == (1, 2, 0, 318, 300)


def test_what_has_scores_cannot_be_removed():
    for remove in (roster.without_bowler, without_team):
        with pytest.raises(InputError, match="stays in the league"):
            remove(EXAMPLE, 1)
    with pytest.raises(InputError, match="scores for game 3"):
        with_rules(EXAMPLE, games=2)


@st.composite
def seasons(draw):
    cell = st.sampled_from([100, 150, "absent", "0 pins"]) | st.integers(1, 300)
    entering = {team + place: draw(st.just("") | st.integers(90, 230)) for team in "ABCD" for place in "12"}
    rows = []
    for week in range(1, draw(st.integers(1, 3)) + 1):
        order = draw(st.permutations("ABCD"))
        for at, team in enumerate(order):
            for name in (team + "1", team + "2"):
                rows.append([week, team, order[at ^ 1], name, entering[name], *(draw(cell) for _ in range(3))])
    return rows


def built(rows):
    return league_of(sheet(*(",".join(map(str, row)) for row in rows)))


@given(seasons(), st.sampled_from(["0", "1", "2.5"]))
def test_points_won_and_lost_add_up_to_those_on_offer(rows, points):
    standings = table(with_rules(with_rules(built(rows), legal_lineup=0), "points", game=Decimal(points))).values()
    offer = rows[-1][0] * (3 * Decimal(points) + 1)
    assert all(won + lost == offer for _, won, lost, *_ in standings)
    assert sum(won for _, won, *_ in standings) == 2 * offer


@given(seasons(), st.randoms())
def test_the_order_of_rows_changes_nothing(rows, random):
    assert figures(built(random.sample(rows, len(rows)))) == figures(built(rows))


@given(seasons(), st.integers(1, 300))
def test_correcting_a_score_equals_having_typed_it_right(rows, score):
    wrong = Season(built(rows))
    corrected = entry.with_match(wrong, 1, 0, entry.with_score(wrong.league.weeks[0].matches[0], 0, 0, 1, Score(score)))
    rows[0][6] = score
    assert [x[:-1] for x in Season(corrected, wrong).standings(1, 3)] == [
        x[:-1] for x in Season(built(rows)).standings(1, 3)
    ]
    assert corrected == built(rows)


@given(seasons(), st.sampled_from([to_csv, to_xlsx]))
def test_an_export_imports_to_equal_scores(rows, form):
    assert figures(league_of(form(score_sheet_export(built(rows))))) == figures(built(rows))
