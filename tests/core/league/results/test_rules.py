"""Each setting, on a night small enough to work out by hand."""

import datetime
from dataclasses import replace
from decimal import Decimal

import pytest

from parlour_core.league.edits.rules import with_rules
from parlour_core.league.edits.scores import entry
from parlour_core.league.model.match import NO_PLACE, Line, Side
from parlour_core.league.model.people import Sex
from parlour_core.league.model.rulings import Correction, Ruling
from parlour_core.league.model.score import ABSENT, read_score
from parlour_core.league.results.scoring.figures import AwardKind
from parlour_core.league.results.season import Season
from support.seasons import league_of_nights, with_bowlers

SCRATCH = "handicap.percent = 0\n"
MATCH_PLAY = SCRATCH + "games = 2\npoints = {game = 0, series = 0, bowler_game = 1, bowler_series = 1}\n"


def sides(rules, *weeks):
    return Season(league_of_nights(rules, *weeks)).results[-1].sides


def points(side):
    return side.won, side.lost, side.unearned


def first_averages(league):
    return [result.sides[0].lines[0].average.value for result in Season(league).results]


def with_match(league, week, **changes):
    return entry.with_match(Season(league), week, 0, replace(league.weeks[week - 1].matches[0], **changes))


@pytest.mark.parametrize(
    ("rules", "average", "handicap"),
    [
        ("", 171, 44),
        ("", 225, 0),
        ("percent = 70", 130, 63),  # 62.999… in floating point
        ("percent = 87.5", 180, 35),
        ('percent = "66 2/3"', 160, 40),
        ("base = 230", 133, 87),
        ('rounding = "nearest"', 175, 41),
        ("most = 60", 100, 60),
        ("negative = true\npercent = 67", 230, -6),
        ('negative = true\nrounding = "nearest"', 225, -4),
        ("women_base = 200", 150, 45),
    ],
)
def test_a_bowlers_handicap(rules, average, handicap):
    league = league_of_nights(f"[handicap]\n{rules}", f"Ann {average}: 100 100 100")
    (side,) = Season(with_bowlers(league, {"Ann": {"sex": Sex.WOMAN}})).results[0].sides
    assert (side.lines[0].handicap.value, side.series.pins) == (handicap, 300 + 3 * handicap)


@pytest.mark.parametrize(
    ("by", "handicaps"),
    # 44.1 + 0 and 53.1 + 62.1; 90% of (440 - 401) and of (440 - 312); 90% of (401 - 312).
    [("bowler", [44, 115]), ("team", [35, 115]), ("difference", [0, 80])],
)
def test_a_teams_handicap(by, handicaps):
    both = sides(f'handicap.by = "{by}"', "Ann 171: 1, Al 230: 1 | Bo 161: 1, Bea 151: 1")
    assert [side.games[0].handicap for side in both] == handicaps


NIGHTS = "Ann{}: 100 101 101", "Ann: 200 200 200", "Ann: 150 150 150", "Ann: 1 1 1"


@pytest.mark.parametrize(
    ("rules", "entering", "averages"),
    [
        ("", "", [100, 100, 150, 150]),
        ("", 180, [180, 100, 150, 150]),
        ("entering_games = 6", 180, [180, 180, 150, 150]),
        ("entering_games = 7", 180, [180, 180, 180, 150]),
        ("new_games = 4", "", [100, 150, 150, 150]),
        ("new_average = 140", "", [140, 100, 150, 150]),
        ('rounding = "nearest"', "", [101, 101, 150, 150]),
        ("last_games = 4", "", [100, 100, 175, 162]),
        ("lowest_game = 140", 180, [180, 140, 170, 163]),
        ("drop_limit = 35", 180, [180, 145, 150, 150]),
    ],
)
def test_averages(rules, entering, averages):
    league = league_of_nights(f"[average]\n{rules}", NIGHTS[0].format(f" {entering}"), *NIGHTS[1:])
    assert first_averages(league) == averages


def test_an_unrounded_average_gives_the_handicap():
    # 90% of (220 - 100.66…) is 107.4, and of (220 - 100) it is 108.
    (side,) = sides('average.rounding = "none"', "Ann: 100 101 101")
    assert (side.lines[0].average.value, side.lines[0].handicap.value) == (101, 107)


def test_a_rolling_average_starts_from_earlier_games_and_takes_carried_pins_by_their_share():
    league = league_of_nights("average.last_games = 4", "Ann: 200 200 200", "Ann: 1 1 1")
    assert first_averages(with_bowlers(league, {"Ann": {"earlier_games": (10, 100, 100, 100, 120)}})) == [105, 180]
    assert first_averages(with_bowlers(league, {"Ann": {"carried_pins": 1600, "carried_games": 10}})) == [160, 190]


def test_a_new_bowlers_flat_score_gives_way_to_a_ruling():
    league = league_of_nights("average.new_score = 219", "Ann: 100 150 290")
    assert Season(league).results[0].sides[0].series[:3] == (540, 117, 657)
    ruled = replace(league, rulings=(Ruling(1, 1, 1, handicap=10),))
    assert Season(ruled).results[0].sides[0].series.pins == 570


@pytest.mark.parametrize(
    ("rules", "scores"),
    [
        ("", [145, 145]),
        ("less = 0", [155, 155]),
        ("less_percent = 10", [139, 139]),
        ("score = 120", [120, 120]),
        ("free_nights = 1", [155, 145]),
    ],
)
def test_absent_scores(rules, scores):
    night = "Ann 155: a a a, Al 220: 1 1 1"
    results = Season(league_of_nights(f"[absent]\n{rules}", night, night)).results
    assert [result.sides[0].lines[0].games[0][:2] for result in results] == [(score, 58) for score in scores]


@pytest.mark.parametrize(
    ("written", "for_the_team", "recorded"),
    [
        ("173", (173, 63), (173,)),
        ("a135", (135, 63), ()),
        ("b135", (135, 63), ()),
        ("135A", (135, 63), ()),
        ("vacant", (120, 90), ()),
        ("v130", (130, 90), ()),
        ("i173", (173, 63), ()),
        ("x173", None, (173,)),
        ("_", None, ()),
    ],
)
def test_what_each_letter_counts_for(written, for_the_team, recorded):
    line = sides("", f"Ann 150: {written}, Al: 100")[0].lines[0]
    assert (line.games[0] and line.games[0][:2], line.line.recorded) == (for_the_team, recorded)


def test_an_extra_bowler_has_a_record_and_no_place():
    league = with_bowlers(league_of_nights(SCRATCH, "Ann: 100 100 100 | Bo: 150 150 150"), {"Eve": {}})
    home, away = league.weeks[0].matches[0].sides
    extra = Line(NO_PLACE, 3, (read_score("x300"),))
    season = Season(with_match(league, 1, sides=(replace(home, lines=(*home.lines, extra)), away)))
    assert (points(season.results[0].sides[0]), season.records(1)[0].pins) == ((0, 7, 0), 300)


def test_an_absent_score_does_not_count_before_its_game_begins():
    home, away = sides("", "Ann 150: a a a, Al 150: 100 | Bo 150: 100, Bea 150: 100")
    assert ([game.pins for game in home.games], points(home), points(away)) == ([366, 0, 0], (2, 0, 0), (0, 2, 0))


def test_a_team_with_nobody_present_wins_nothing():
    home, away = sides("", "Ann 200: a a a, Al 200: a a a | Bo 150: 140 139 140, Bea 150: 140 140 140")
    assert (points(home), home.series.pins, home.series.scratch) == ((0, 7, 0), 0, 0)
    assert points(away) == (4, 0, 3)


@pytest.mark.parametrize(("size", "needed"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_the_usual_legal_line_up(size, needed):
    for present in (needed, needed - 1):
        home = ", ".join(f"H{at}: {100 if at < present else 'a'}" for at in range(size))
        away = ", ".join(f"A{at}: 100" for at in range(size))
        assert sides("", f"{home} | {away}")[0].games[0].forfeited == (present < needed)


def test_one_forfeited_game_leaves_the_series_to_the_totals_and_the_games_in_the_records():
    night = "Ann 100: 300 300 300, Al 100: a 300 300, Amy 100: a a a | Bo 100: 90 90 90, Bea 100: 90 90 90, : v v v"
    season = Season(league_of_nights(SCRATCH, night))
    home, away = season.results[0].sides
    # 90 + 90 + 120 reaches 100 + 100 + 120 - 30.
    assert ([game.pins for game in home.games], points(home), points(away)) == ([0, 690, 690], (5, 2, 0), (2, 5, 0))
    assert season.records(1)[0].pins == 600 and season.records(1)[1].pins == 900


def test_when_both_teams_forfeit_both_lose():
    assert [points(side) for side in sides("", "Ann: a a a | Bo: a a a")] == [(0, 7, 0), (0, 7, 0)]


def test_without_a_legal_line_up_absent_scores_can_win():
    assert points(sides("legal_lineup = 0", "Ann 200: a a a | Bo 150: 100 100 100")[0]) == (7, 0, 0)


@pytest.mark.parametrize(
    ("rule", "target"), [("margin = 5", 295), ("team_margin = 40", 265), ("margin_percent = 10", 275)]
)
def test_the_target_against_a_forfeit(rule, target):
    games = f"{target - 100} {target - 101} {target - 99}"
    (side,) = sides(f'[forfeit]\nbye = "earn"\n{rule}', f"Ann 155: {games}, Al 150: 100 100 100")
    assert [award.won for award in side.awards] == [2, 0, 2, 1]


def test_bowler_against_bowler():
    home, away = sides(MATCH_PLAY, "Ann: 200 100, Al: 150 150 | Bo: 150 150, Bea: 150 151")
    assert [side.points_of(line) for side in (home, away) for line in (0, 1)] == [1.5, 0.5, 1.5, 2.5]


def test_the_bowler_opposite_an_empty_place_earns_the_points():
    home, away = sides(MATCH_PLAY, "Ann 200: a a, Al: 1 1 | Bo 150: 140 139, Bea: 2 2")
    assert (home.points_of(0), away.points_of(0), points(home), points(away)) == (0, 1, (0, 6, 0), (4, 0, 2))


def test_two_empty_places_go_as_their_teams_do():
    home, away = sides(MATCH_PLAY, "Ann 200: a a, Al: 100 1 | Bo 100: a a, Bea: 100 250")
    assert [home.award(AwardKind.BOWLER_GAME, game, 0).won for game in (0, 1)] == [1, 0]
    assert (home.points_of(0), away.points_of(0)) == (1, 2)


def test_petersen_points_come_on_top():
    home, away = sides("points.pins_per_point = 50", "Ann 220: 100 100 99 | Bo 210: 100 100 73")
    assert (points(home), home.bonus, points(away), away.bonus) == ((7, 5, 0), 5, (11, 2, 0), 6)


def test_level_teams_get_the_higher_rank_and_ranks_wait_for_the_week():
    rules = SCRATCH + "points.rank = [3, 1]"
    assert [side.bonus for side in sides(rules, "Ann: 1 2 3 | Bo: 3 2 1")] == [3, 3]
    assert [side.bonus for side in sides(rules, "Ann: 1 2 3 | Bo: 3 2 2")] == [1, 3]
    assert [side.award(AwardKind.RANK_BONUS).won for side in sides(rules, "Ann: 1 2 3 | Bo: 3 2")] == [None, None]


def test_the_order_of_the_standings():
    def places(rules):
        league = league_of_nights(SCRATCH + rules, "Ann: 9 9 9 | Bo: 1 1 1", "Ann: 1 1 1 | Bo: 2 2 2")
        teams = league.teams[0], replace(league.teams[1], carried_lost=Decimal(7), carried_pins=100)
        return [(row.team.name, row.place) for row in Season(replace(league, teams=teams)).standings(1, 2)]

    assert places("") == [("B", 1), ("A", 2)]
    assert places('standings.tie = "shared"') == [("B", 1), ("A", 1)]
    assert places('standings.by = "percent"') == [("A", 1), ("B", 2)]


def test_rulings_on_pins():
    league = league_of_nights(SCRATCH, "Ann: 100 100 100 | Bo: 101 101 101", "Ann: 1 1 1 | Bo: 1 1 1")
    corrected = replace(league, corrections=(Correction(1, 1, pins=33),))
    assert (first_averages(corrected), points(Season(corrected).results[0].sides[0])) == ([100, 111], (0, 7, 0))
    penalised = entry.with_added_pins(league.weeks[0].matches[0], 1, [0, -5, 0])
    season = Season(entry.with_match(Season(league), 1, 0, penalised))
    assert (points(season.results[0].sides[0]), season.records(1)[0].pins) == ((3, 4, 0), 303)


def test_a_new_base_from_week_2_leaves_week_1_and_gives_the_next_handicap():
    league = league_of_nights("", "Ann 150: 150 150 150", "Ann: 150 150 150")
    season = Season(with_rules(league, league.rules_in(2).changed("handicap", base=230), 2))
    assert [result.sides[0].lines[0].handicap.value for result in season.results] == [63, 72]
    assert season.records(1)[0].next_handicap.value == 72


THREE_WEEKS = "Ann 150: 100 100 100 | Bo: 1 1 1", "Ann: 200 200 200 | Bo: 1 1 1", "Ann: 240 240 240 | Bo: 1 1 1"
SEPTEMBER = [datetime.date(2026, 9, day) for day in (3, 10, 17)]


def dated(league, dates):
    return replace(
        league, weeks=tuple(replace(week, date=date) for week, date in zip(league.weeks, dates, strict=True))
    )


@pytest.mark.parametrize("dates", [[None] * 3, [SEPTEMBER[0], None, None], [None, None, SEPTEMBER[2]], SEPTEMBER])
def test_giving_a_match_its_date_keeps_it_in_later_averages(dates):
    league = dated(league_of_nights("", *THREE_WEEKS), dates)
    assert first_averages(with_match(league, 1, date=datetime.date(2026, 9, 5))) == [150, 100, 150]


def test_a_made_up_match_counts_when_it_was_bowled_with_dates_or_without():
    league = league_of_nights("", *THREE_WEEKS)
    assert first_averages(with_match(league, 1, after_week=2)) == [200, 150, 150]
    assert first_averages(with_match(dated(league, SEPTEMBER), 1, date=datetime.date(2026, 9, 12))) == [200, 150, 150]


@pytest.mark.parametrize(("early", "averages"), [("when bowled", [150, 170, 100]), ("in its week", [150, 100, 150])])
def test_a_match_bowled_early(early, averages):
    league = league_of_nights(f'average.early = "{early}"', *THREE_WEEKS)
    assert first_averages(with_match(league, 3, after_week=1)) == averages


@pytest.mark.parametrize("scores", [(read_score("200"),) * 3, (ABSENT,) * 3])
def test_what_one_bowler_gives_in_ahead_starts_neither_the_match_nor_the_week(scores):
    league = league_of_nights("", "Ann: 100 100 100 | Bo: 1 1 1", "Ann: _ | Bo: _")
    before = Season(league)
    ahead = Side(1, (Line(1, 1, scores, ahead=scores[0] != ABSENT),))
    season = Season(with_match(league, 2, sides=(ahead, league.weeks[1].matches[0].sides[1])))
    assert (season.league.latest_week, len(season.results)) == (1, 1)
    assert [record[:7] for record in season.records(2)] == [record[:7] for record in before.records(2)]
    waiting = season.result(2, season.league.weeks[1].matches[0]).sides[0]
    assert not any(game.begun for game in waiting.games)
    on_the_night = entry.with_score(season.league.weeks[1].matches[0], 1, 0, 0, read_score("5"))
    assert entry.with_match(season, 2, 0, on_the_night).latest_week == 2


def test_the_highest_handicap_of_a_team_is_that_of_each_of_its_bowlers():
    rules = 'games = 1\nhandicap = {by = "team", percent = 100, base = 200, most = 60}'
    home, away = sides(rules, "Ann 100: 100, Al 100: 100 | Bo 110: 100, Bea 190: 100")
    assert (home.games[0].handicap, away.games[0].handicap) == (120, 100)


@pytest.mark.parametrize(("bye", "pins"), [("nothing", 100), ("earn", 350)])
def test_a_bye_counts_in_the_teams_pins_only_if_it_is_bowled_for_points(bye, pins):
    rules = f'games = 1\nforfeit.bye = "{bye}"\n{SCRATCH}'
    season = Season(league_of_nights(rules, "Ann 300: 100 | Bo: 120", "Ann: 250"))
    (row,) = (row for row in season.standings(1, 2) if row.team.name == "A")
    assert (row.pins, row.scratch, season.records(2)[0].pins) == (pins, pins, 350)
