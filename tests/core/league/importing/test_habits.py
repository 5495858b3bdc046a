"""Ways of keeping a sheet that could be misread without a word. The right figures are the secretary's own."""

import datetime
from collections import Counter
from decimal import Decimal
from itertools import groupby

import pytest

from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.importing.reading import sheet_belongs_to_league
from parlour_core.league.importing.rules.asking import HANDICAP, POINTS
from parlour_core.league.importing.rules.finding import Given
from parlour_core.league.model.score import ABSENT
from parlour_core.league.reports.standings.plain import standings_table
from support.league import figures, imported, joined, league_of, reading_of, table
from support.secretary import Bylaws, season
from support.workbooks import xlsx

ROWS = season(weeks=5, teams=6)
GAMES = ["Gm1", "Gm2", "Gm3"]
TITLES = ["Wk", "Team", "Opp", "Name", "Book", "Avg", "Hdcp", *GAMES]


def cells(rows, titles=TITLES):
    return [titles, *([str(row.get(title, "")) for title in titles] for row in rows)]


def pins_by_hand(rows=ROWS):
    pins = Counter()
    for row in rows:
        pins[row["Team"]] += sum(row[game] + row["Hdcp"] for game in GAMES)
    return dict(pins)


def pins_in(league):
    return {team: figures[3] for team, figures in table(league).items()}


def pairings(league):
    return {(week, *sorted(league.team[team].name for team in match.teams)) for week, match in league.matches()}


def assert_is_the_season(found):
    assert (pins_in(found.league), found.slips) == (pins_by_hand(), [])
    assert pairings(found.league) == {(row["Wk"], *sorted((row["Team"], row["Opp"]))) for row in ROWS}


def answered(data, words, **choices):
    """With every question given the answer that has these words."""
    questions = reading_of(data, **choices).unanswered
    assert questions, "nothing was asked"
    answers = {each.key: key for each in questions for key, wording in each.answers.items() if words in wording}
    reading = reading_of(data, answers=answers, **choices)
    assert not reading.unanswered
    return reading.result


def sides():
    return [(week, team, [*rows]) for (week, team), rows in groupby(ROWS, lambda row: (row["Wk"], row["Team"]))]


def weeks():
    return [[*rows] for _, rows in groupby(ROWS, lambda row: row["Wk"])]


def test_a_name_without_scores_in_a_finished_match_is_asked_about():
    data = joined(cells([ROWS[0] | dict.fromkeys(GAMES, ""), *ROWS[1:]]))
    assert "Scores still to come" in imported(data).cautions[0]
    found = answered(data, "Absent")
    assert (found.league.weeks[0].matches[0].sides[0].lines[0].scores, found.cautions) == ((ABSENT,) * 3, [])


def test_a_weeks_title_may_stand_over_its_first_game_with_the_handicap_before_it():
    nights = {}
    for row in ROWS:
        nights.setdefault((row["Team"], row["Name"], row["Book"]), []).extend(row[x] for x in ("Hdcp", *GAMES))
    above = ["", "", "", *(title for week in range(1, 6) for title in ("", f"Week {week}", "", ""))]
    header = ["Team", "Name", "Book", *["Hdcp", *GAMES] * 5]
    found = imported(joined([above, header, *([*who, *figures] for who, figures in nights.items())]))
    assert (pins_in(found.league), found.slips) == (pins_by_hand(), [])


def test_a_match_made_up_on_another_date_is_asked_about():
    late = ROWS[24]["Date"] + datetime.timedelta(days=2)
    rows = [row | {"Date": late} if 24 <= at < 32 else row for at, row in enumerate(ROWS)]
    assert_is_the_season(answered(joined(cells(rows, ["Date", *TITLES[1:]])), f"The match of {ROWS[24]['Date']}"))


def test_a_vacant_score_may_have_its_handicap_in_it():
    vacant = {"Name": "Vacant", "Book": "", "Avg": "", "Hdcp": ""} | dict.fromkeys(GAMES, 202)
    rows = [row | vacant if row["Name"] == "Alder Amber" else row for row in ROWS]
    by_hand = pins_by_hand([row | {"Hdcp": row["Hdcp"] or 0} for row in rows])
    assert pins_in(answered(joined(cells(rows)), "in them already").league) == by_hand


def test_games_that_include_the_handicap_are_asked_about():
    rows = [row | {game: row[game] + row["Hdcp"] for game in GAMES} for row in ROWS]
    assert_is_the_season(answered(joined(cells(rows)), "include the handicap"))


@pytest.mark.parametrize("on_every_row", [False, True])
def test_a_teams_handicap_is_not_taken_for_a_bowlers(on_every_row):
    rows = [
        row | {"Hdcp": sum(each["Hdcp"] for each in side) if on_every_row or row is side[0] else ""}
        for _, _, side in sides()
        for row in side
    ]
    reading = reading_of(joined(cells(rows)))
    assert reading.result.league.rulings == ()
    assert "The handicaps are the teams'" in reading.notes[0]


def test_lanes_may_be_paired_from_an_even_one():
    rows = [row | {"Lane": 2 + at % 6} for at, (_, _, side) in enumerate(sides()) for row in side]
    assert_is_the_season(imported(joined(cells(rows, ["Lane", *(x for x in TITLES if x != "Opp")]))))


def test_the_weeks_high_game_is_no_team():
    footer = [["High game", "", "Alder Amber", "", "", "", "268"], ["High series", "", "Alder Amber"]]
    book = {f"Week {week}": cells(rows, TITLES[1:]) + footer for week, rows in enumerate(weeks(), 1)}
    assert_is_the_season(imported(xlsx(book)))


@pytest.mark.parametrize("order", [1, -1])
def test_sheets_that_name_no_week_may_be_a_week_each(order):
    names = ["Opener", "Second", "Third", "Fourth", "Fifth"]
    book = dict([(name, cells(rows, TITLES[1:])) for name, rows in zip(names, weeks(), strict=True)][::order])
    assert_is_the_season(answered(xlsx(book), "Week 1 is Opener"))


def test_sheets_may_be_named_for_their_dates():
    names = ["Sep 3", "Sep 10", "Sep 17", "Sep 24", "Oct 1"]
    book = dict([(name, cells(rows, TITLES[1:])) for name, rows in zip(names, weeks(), strict=True)][::-1])
    assert_is_the_season(imported(xlsx(book)))


def test_games_may_be_titled_by_their_numbers_after_a_handicap():
    rows = cells(ROWS, [*TITLES, "Total"])
    assert_is_the_season(imported(joined([[*TITLES[:-3], "1", "2", "3", "Total"], *rows[1:]])))


def test_a_week_whose_games_have_lost_their_titles_is_asked_about():
    book = {f"Week {week}": cells(rows, TITLES[1:]) for week, rows in enumerate(weeks(), 1)}
    book["Week 3"][0] = [*TITLES[1:-3], "A", "B", "C"]
    (question,) = reading_of(xlsx(book)).unanswered
    assert question.text.startswith('"Week 3" has no column that is known for Game 1')


@pytest.mark.parametrize("heading", ["Lane {lane}: {team}", "{team} (lane {lane})"])
def test_weeks_and_teams_with_their_lanes_may_both_be_headings(heading):
    rows = [TITLES[3:]]
    for at, (week, team, side) in enumerate(sides()):
        rows += [[f"Week {week}"]] if at % 6 == 0 else []
        rows += [[heading.format(lane=1 + at % 6, team=team)], *cells(side, TITLES[3:])[1:]]
    assert_is_the_season(imported(joined(rows)))


def test_hidden_sheets_are_named():
    book = {f"Week {week}": cells(rows, TITLES[1:]) for week, rows in enumerate(weeks(), 1)}
    assert reading_of(xlsx(book, hidden=["Week 2"])).notes[0] == 'Hidden sheets are left out: "Week 2".'


def test_last_weeks_number_on_a_new_sheet_is_asked_about():
    *earlier, fourth, fifth = weeks()
    league = league_of(joined(cells([row for rows in (*earlier, fourth) for row in rows])))
    assert_is_the_season(answered(joined(cells([row | {"Wk": 4} for row in fifth])), "Week 5", into=league))
    corrected = [fourth[0] | {"Gm1": 299}, *fourth[1:]]
    assert not reading_of(joined(cells(corrected)), into=league).unanswered


def test_a_substitutes_fee_that_was_entered_for_the_regular_is_not_counted_again():
    paid = [row | {"Paid": 21} for row in ROWS]
    league = league_of(joined(cells(paid, [*TITLES, "Paid"])))
    last = weeks()[-1]
    rows = [row | {"Paid": 21} for row in [last[0] | {"Name": "Sam Spare"}, *last[1:]]]
    after = league_of(joined(cells(rows, [*TITLES, "Paid"])), into=league)
    assert sum(payment.amount for payment in after.payments if payment.week == 5) == 24 * 21


def points_by_hand(rows=ROWS):
    return {
        team: sum(Decimal(x["Pts"]) for x in rows if x["Name"] == f"Alder {team[:-5]}") for team in pins_by_hand(rows)
    }


def points_in(league):
    return {team: figures[1] for team, figures in table(league).items()}


@pytest.mark.parametrize("last_is_the_sum", [False, True])
def test_a_row_of_points_may_have_them_game_by_game(last_is_the_sum):
    rows, teams = [[*TITLES, "Total"]], sides()
    for at, (_, _, side) in enumerate(teams):
        own, other = ([sum(x[game] + x["Hdcp"] for x in each) for game in GAMES] for each in (side, teams[at ^ 1][2]))
        won = [(1 + (a > b) - (a < b)) / 2 for a, b in zip([*own, sum(own)], [*other, sum(other)], strict=True)]
        rows += [
            *cells(side, rows[0])[1:],
            ["", "", "", "Points", "", "", "", *won[:3], sum(won) if last_is_the_sum else won[3]],
        ]
    assert points_in(league_of(joined(rows))) == points_by_hand()


@pytest.mark.parametrize("name", ["Total Chaos", "Team Handicap"])
def test_a_teams_heading_may_sound_like_a_total(name):
    rows = [["Wk", "Book", "Name", *TITLES[5:]]]
    for _, team, side in sides():
        rows += [["", "", team], *cells(side, rows[0])[1:]]
    found = league_of(joined(rows).replace(b"Blue Team", name.encode()))
    assert pins_in(found)[name] == pins_by_hand()["Blue Team"]


def test_a_sheet_with_points_and_no_handicaps_may_be_a_scratch_leagues():
    titles = ["Wk", "Team", "Opp", "Name", "Book", *GAMES, "Pts"]
    scratch, usual = (season(Bylaws(percent, 220, entering_games=3), weeks=5) for percent in (0, 90))
    for rows, asked in ((scratch, []), (usual, [HANDICAP.key])):
        assert pins_in(league_of(data := joined(cells(rows, titles)))) == pins_by_hand(rows)
        assert [question.key for question in reading_of(data, rules=Given()).unanswered] == asked


def test_a_forfeit_for_want_of_bowlers_is_named():
    rows = [row | dict.fromkeys(GAMES, "absent") if at < 3 else row for at, row in enumerate(ROWS)]
    assert imported(joined(cells(rows))).cautions[0].endswith(f"forfeited: {ROWS[0]['Team']} (week 1).")


def test_an_answer_for_all_from_now_on_holds_for_next_weeks_sheet():
    first, second = ([rows[0] | dict.fromkeys(GAMES, ""), *rows[1:]] for rows in weeks()[:2])
    (question,) = reading_of(joined(cells(first))).unanswered
    league = league_of(joined(cells(first)), answers={question.habit: "absent"})
    reading = reading_of(joined(cells(second)), into=league)
    assert (reading.unanswered, reading.result.cautions) == ([], [])


def test_bowlers_whose_opponents_are_bowlers_play_singles():
    rows = season(weeks=5, size=1)
    singles = [row | {"Opp": f"Alder {row['Opp'][:-5]}"} for row in rows]
    league = league_of(joined(cells(singles, [x for x in (*TITLES, "Pts") if x != "Team"])))
    assert points_in(league) == {f"Alder {team[:-5]}": won for team, won in points_by_hand(rows).items()}


def test_an_opponent_may_be_the_number_before_a_teams_name():
    numbers = {team: at for at, team in enumerate(sorted(pins_by_hand()), 1)}
    rows = [row | {"Team": f"{numbers[row['Team']]} - {row['Team']}", "Opp": numbers[row["Opp"]]} for row in ROWS]
    league = league_of(joined(cells(rows, [*TITLES, "Pts"])))
    assert points_in(league)["2 - Blue Team"] == points_by_hand()["Blue Team"]


def test_a_sheet_of_other_bowlers_is_a_league_of_its_own_whatever_its_teams_are_called():
    league = league_of(joined(cells(ROWS)))
    strangers = [row | {"Name": row["Name"] if row["Name"].startswith("Alder") else row["Name"][::-1]} for row in ROWS]
    assert [sheet_belongs_to_league(reading_of(joined(cells(x)), into=league), league) for x in (ROWS, strangers)] == [
        True,
        False,
    ]


def test_teams_may_be_listed_in_pairs():
    assert_is_the_season(answered(joined(cells(ROWS, [x for x in TITLES if x != "Opp"])), "Yes"))


def test_home_and_away_may_share_a_row():
    header = ["Week", *(f"{side} {x}" for side in ("Home", "Away") for x in ("team", "bowler", "hdcp", *GAMES))]
    teams, own = [side for _, _, side in sides()], ["Team", "Name", "Hdcp", *GAMES]
    pairs = (pair for home, away in zip(teams[::2], teams[1::2], strict=True) for pair in zip(home, away, strict=True))
    rows = [[home["Wk"], *(row[x] for row in (home, away) for x in own)] for home, away in pairs]
    assert pins_in(answered(joined([header, *rows]), "Yes").league) == pins_by_hand()


def test_a_sheet_for_each_team_is_known_by_its_opponents():
    titles = [x for x in TITLES if x != "Team"]
    book = {team: cells([row for row in ROWS if row["Team"] == team], titles) for team in pins_by_hand()}
    assert_is_the_season(imported(xlsx(book)))


def test_a_teams_handicap_that_the_rules_do_not_give_stands():
    rows, titles = [], [x for x in TITLES if x != "Hdcp"]
    for at, (week, _, side) in enumerate(sides()):
        handicap = sum(row["Hdcp"] for row in side) + (5 if at == 7 else 0)
        rows += [*side, {"Wk": week, "Name": "Handicap"} | dict.fromkeys(GAMES, handicap)]
    found = imported(joined(cells(rows, titles)), rules=Given(topics=frozenset({POINTS.key})))
    team = sides()[7][1]
    assert [(slip.who, slip.stated - slip.by_rule) for slip in found.slips] == [(team, 5)]
    assert pins_in(found.league) == pins_by_hand() | {team: pins_by_hand()[team] + 15}


def test_standings_in_the_workbook_show_the_point_system_and_are_checked():
    def book(pins):
        standings = [["Team", "Won", "Pins"], *([x, str(won), str(pins[x])] for x, won in points_by_hand().items())]
        return reading_of(xlsx({"Scores": cells(ROWS), "Table": standings}), rules=Given())

    right, wrong = book(pins_by_hand()), book(pins_by_hand() | {"Blue Team": 1})
    assert (right.unanswered, points_in(right.result.league)) == ([], points_by_hand())
    assert [question.text[:45] for question in wrong.unanswered] == ["The sheet's standings give Blue Team 1 pins, "]


def test_running_counts_carry_in_what_came_before_the_sheet():
    pins, rows = Counter(), []
    for row in ROWS:
        pins[row["Name"]] += row["Total"]
        rows.append(row | {"Pins": pins[row["Name"]], "Gms": 3 * row["Wk"]})
    found = imported(joined(cells([row for row in rows if row["Wk"] > 2], [*TITLES, "Pins", "Gms"])))
    assert {record.bowler.name: record.pins for record in found.season.records(5)} == pins
    assert (found.slips, found.tally.agreed) == ([], found.tally.stated)


def test_a_standings_sheet_may_be_copied_from_a_pdf():
    lines = ["Thursday Mixed - Week 5", "Place Team Name Won Lost", "1 Pin Pals 22 13", "2 Larks 13 22"]
    lines += [
        "Name Avg HDCP Pins Gms",
        "1 - Pin Pals",
        "Ada van Quill 165 49 2,479 15",
        "2 - Larks",
        "Cal 140 72 2100 15",
    ]
    league = league_of("\n".join(lines))
    assert (points_in(league), league.next_week) == ({"Pin Pals": 22, "Larks": 13}, 6)
    assert [(x.name, x.carried_pins) for x in league.bowlers] == [("Ada van Quill", 2479), ("Cal", 2100)]


def test_a_series_for_each_week_can_only_be_carried_in():
    league = answered("Bowler,Team,Wk 1,Wk 2\nAda,Owls,540,541\nBen,Larks,450,", "3 games").league
    assert [(x.carried_games, x.carried_pins) for x in league.bowlers] == [(6, 1081), (3, 450)]


def test_teams_on_one_night_may_be_an_event():
    data = "Team,Name,G1,G2\nSales,Ada,180,160\nIT,Ben,150,140\nIT,Dot,101,125\nHR,Eve,99,88"
    found = imported(data, answers={"format": "group"})
    assert [(x.team.name, x.total) for x in found.season.team_placings(1, 1)] == [
        ("IT", 516),
        ("Sales", 340),
        ("HR", 187),
    ]


def test_first_handicaps_may_come_from_averages_that_are_not_listed():
    rows = season(Bylaws(100, 230, entering_games=6), weeks=5)
    reading = reading_of(joined(cells(rows, ["Wk", "Team", "Opp", "Name", "Hdcp", *GAMES, "Pts"])), rules=Given())
    found = reading.result
    assert (reading.unanswered, found.slips, pins_in(found.league)) == ([], [], pins_by_hand(rows))
    assert [night.result.average.value for night in found.season.nights_in(1)] == [row["Book"] for row in rows[:24]]


def test_a_schedule_may_be_dates_and_named_pairs_without_titles():
    matches = ([f"{rows[0]['Date']:%d-%b}", *(f"{x['Team']} v {x['Opp']}" for x in rows[::8])] for rows in weeks())
    scores = cells(ROWS, [x for x in TITLES if x != "Opp"])
    assert_is_the_season(imported(xlsx({"Scores": scores, "Schedule": [["Date"], *matches]})))


@pytest.mark.parametrize(
    ("pins", "carried"), [("Scratch Pins,Total Pins", (7935, 6546)), ("Notes,Pins", (7935, 0))], ids=["both", "one"]
)
def test_a_standings_sheets_pins_are_carried_in_or_shown_as_unknown(pins, carried):
    bowlers = "Bowler,Team,Games,Pins\nAda,Owls,12,1666\nBen,Larks,12,2154"
    reading = reading_of(f"Week 4\nTeam,Won,{pins}\nOwls,11,6546,7935\nLarks,5,5687,7592\n\n{bowlers}")
    league, standings = reading.result.league, reading.result.season.standings(1, 4)
    assert (league.teams[0].carried_pins, league.teams[0].carried_scratch) == carried
    assert standings_table(league, standings, 4).rows[0][-1] == (carried[1] or None)
    assert reading.ignored_column_titles == ([] if carried[1] else ["Notes"])


def test_a_column_of_scores_is_never_dropped_among_bowlers_columns():
    data = "Date,Where,Mike,Jess\n2026-01-05,Bowlero,158,95\n2026-01-12,Lanes,87,119"
    assert [question.key for question in reading_of(data).unanswered] == ["column mike", "column jess"]
    mixed = reading_of(data, answers={"column mike": "A game", "column jess": Role.OWN_SCORES})
    assert (mixed.result, "whose are these?" in mixed.problem.cause) == (None, True)


def test_bowlers_may_be_headings_above_their_nights():
    nights = "Date,G1,G2\n2026-01-05,150,160\n2026-01-12,140,{}\n"
    league = league_of(f"Ada\n{nights.format(100)}\nBen\n{nights.format(200)}")
    assert [(name, pins) for name, _, pins, *_ in figures(league)[1]] == [("Ben", 650), ("Ada", 550)]


def test_a_leagues_own_mark_on_a_score_is_asked_about_once():
    rows = [
        row | dict.fromkeys(GAMES, f"({row['Avg'] - 10})") if at in (30, 50) else row for at, row in enumerate(ROWS)
    ]
    found = answered(joined(cells(rows)), "An absent score")
    assert "The average less 10 explains 6 of 6 absent games." in found.fit


def test_a_make_up_match_is_asked_about_where_it_is_half_the_league():
    rows = season(weeks=4, teams=4)
    late = [
        row | {"Date": row["Date"] + datetime.timedelta(days=11)} if 16 <= at < 24 else row
        for at, row in enumerate(rows)
    ]
    league = answered(joined(cells(late, ["Date", *TITLES[1:]])), f"The match of {rows[16]['Date']}").league
    assert [len(week.matches) for week in league.weeks] == [2, 2, 2, 2]


def test_a_name_without_any_game_is_no_member_of_a_group():
    reading = reading_of("Name,G1,G2,Total\nAda,150,160,310\nBen,140,130,270\n\nPizza,,,145")
    assert [bowler.name for bowler in reading.result.league.bowlers] == ["Ada", "Ben"]
    assert 'Left out for having no games: "Pizza".' in reading.notes


def test_names_beside_the_teams_numbers_are_asked_about():
    numbers = {team: at for at, team in enumerate(sorted(pins_by_hand()), 1)}
    rows = [row | {"Team no": numbers[row["Team"]], "TM_NM": row["Team"], "Opp": numbers[row["Opp"]]} for row in ROWS]
    assert_is_the_season(answered(joined(cells(rows, ["Wk", "Team no", "TM_NM", *TITLES[2:]])), "Team"))


def test_how_long_an_entering_average_holds_is_asked_until_the_sheet_shows_it():
    rows = season(Bylaws(entering_games=999), weeks=3, games=2)
    hold, points = reading_of(joined(cells(rows, [*TITLES[:-1]])), rules=Given()).unanswered
    assert list(hold.answers.values()) == ["6 games", "9 games", "12 games", "21 games", "All season"]
    assert "5 points: 2 a game, 1 for the series" in points.answers.values()
