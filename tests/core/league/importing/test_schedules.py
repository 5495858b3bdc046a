import datetime
from dataclasses import replace

import pytest

from parlour_core.errors import InputError
from parlour_core.formats import WRITERS
from parlour_core.league.edits.schedule.opponents import with_opponent
from parlour_core.league.importing.schedules.listing import read_schedule, with_listed_schedule
from parlour_core.league.model.match import Match
from parlour_core.league.model.week import Pairing, Week
from parlour_core.league.reports.schedule import schedule_report, wall_schedule_report
from parlour_core.league.results.season import Season
from support.schedules import START, bowled, meetings, night, pairs_league, scheduled


def given(text, league=None):
    return with_listed_schedule(league or pairs_league(4), read_schedule(text.replace("|", "\n").encode(), START))


def outline(league):
    return [(week.date, week.pairing, [(x.lane, x.teams) for x in week.matches]) for week in league.weeks]


WHOLE = [
    (night(0), Pairing.LISTED, [(11, (1, 2)), (13, (3, 4))]),
    (night(1), Pairing.LISTED, [(11, (4, 1)), (13, (2, 3))]),
    (night(3), Pairing.POSITION_ROUND, []),
]


@pytest.mark.parametrize(
    "text",
    [
        "Week,Date,Lanes,Team,Opponent|1,2026-09-03,11-12,1,2|1,2026-09-03,13-14,3,4"
        "|2,2026-09-10,11-12,4,1|2,2026-09-10,13-14,2,3|3,2026-09-24,11-12,,|3,2026-09-24,13-14,,",
        "Thursday Mixed||Wk;Away;Home;Lane;Date;Notes|1;t2;t1;11;3.9.2026|;T4;T3;13;;late|Wk 2;T1;T4;11 & 12;10.9.2026"
        "|;T3;T2;13–14|;;No bowling;;17.9.2026|3;;Position round;;24.9.2026",
        "Date,Lanes,Match|9/3/2026,11-12,1 v 2|9/3/2026,13-14,T3 vs. T4|9/10/2026,11-12,4-1|9/10/2026,13-14,2-3"
        "|9/24/2026,,Position round",
        "Week,Date,11-12,13-14|1,2026-09-03,1-2,3-4|2,2026-09-10,4-1,2-3|3,2026-09-24,Position round,",
        "Wk\tDate\tLanes 11 & 12\tLanes 13 & 14|1\tSep 3\t1 v 2\t3 v 4|2\tSep 10\t4 – 1\t2 – 3|\tSep 17\tNo bowling"
        "|3\tSep 24\t1st v 2nd\t3rd v 4th",
        ",11-12,13-14|9/3,1-2,3-4|9/10,4-1,2-3|9/24,Position round",
        "Week,Date,11 12,13_14|1,9/3,1-2,3-4|2,9/10,4-1,2-3|3,9/24,Position round",
        ",,11-12,13-14|1,9/3,01-02,03-04|2,9/10,04-01,02-03|3,9/24,Position,Position",
        "Week Date 11-12 13-14|1 Sep 3 1 - 2 3 - 4|2 Sep 10 4 v 1 2 v 3|3 Sep 24 Position Round",
    ],
)
def test_one_schedule_in_many_hands(text):
    assert outline(given(text)) == WHOLE


@pytest.mark.parametrize(
    "text",
    [
        "Week,Team,Opponent|1,T1,T2|1,T2,T1|1,T3,T4|1,T4,T3|2,T4,T1|2,T2,T3",
        "1\t1-2\t3-4|2\t4-1\t2-3",
        "1-2 3-4|4-1 2-3",
    ],
)
def test_dates_lanes_and_titles_may_be_missing(text):
    assert outline(given(text)) == [(None, x, [(None, teams) for _, teams in pairs]) for _, x, pairs in WHOLE[:2]]


@pytest.mark.parametrize("lanes", ["2026-01-02,2026-03-04", "2-Jan,4-Mar", "01-Feb,03-Apr"])
def test_lanes_that_a_spreadsheet_took_for_dates_are_lanes(lanes):
    assert outline(given(f"Week,{lanes}|1,1 v 2,3 v 4"))[0][2] == [(1, (1, 2)), (3, (3, 4))]


def test_dates_without_a_year_run_on_into_the_next():
    league = given("Week,Date,1-2,3-4|1,24 Dec,1-2,3-4|2,7 Jan,1-3,2-4")
    assert [week.date for week in league.weeks] == [datetime.date(2026, 12, 24), datetime.date(2027, 1, 7)]


@pytest.mark.parametrize("week", ["1-2,3-4", "1-2,3 v bye", "1-2,3", "1-2,"])
def test_the_odd_team_out_has_a_bye(week):
    assert outline(given(f"Week,1-2,3-4|1,{week}", pairs_league(3)))[0][2] == [(1, (1, 2)), (3, (3,))]


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".xlsx"])
@pytest.mark.parametrize("report", [schedule_report, wall_schedule_report])
@pytest.mark.parametrize(("teams", "start"), [(5, START), (12, None), (26, START)])
def test_parlours_own_schedules_read_back(report, suffix, teams, start):
    league = scheduled(teams, 12, start=start, first_lane=13, position_rounds=(7,), holidays=(night(3),))
    data = WRITERS[suffix](report(Season(league)))
    assert outline(with_listed_schedule(pairs_league(teams), read_schedule(data))) == outline(league)


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("Name,Score|Ada,150", None, "No schedule was found"),
        ("Week,Team,Opponent|1,T1,T2|1,T3,Owls", 3, 'none called "Owls"'),
        ("Week,1-2,3-4|1,1-2,3-5", 2, "4 teams, and none with the number 5"),
        ("Week,1-2,3-4|1,1-2,3-4|2,1-3,3-4", 3, "Week 2 has T3 twice"),
        ("Week,1-2,3-4|1,1-1,3-4", 2, "Week 1 has T1 twice"),
        ("Week,1-2,3-4|1,02-Jan,04-Mar", 2, "turned a match into the date"),
        ("Week,1-2,3-4|1,1-2,2026-03-04", 2, "turned a match into the date"),
        ("Week,1-2,3-4|1,1-2,3+4", 2, "is not a match"),
        ("Week,1-2|1,1-2,3-4", 2, "under no pair of lanes"),
        ("Week,Lanes,Team,Opponent|1,11-14,1,2", 2, "not a pair of lanes"),
        ("Week,Team,Opponent|1,1,|1,3,", 3, "several teams without an opponent"),
        ("Week,Team,Lanes|1,,1-2|1,,3-4", None, "No schedule was found"),
        ("Week,Team,Opponent|one,1,2", 2, "not the number of a week"),
        ("Week,Team,Opponent|501,1,2", 2, "from 1 to 500"),
        ("Week,Date,Team,Opponent|1,3/4/2026,1,2", 2, "day or the month first"),
    ],
)
def test_a_mistake_is_refused_with_its_line(text, line, message):
    with pytest.raises(InputError, match=message) as caught:
        given(text)
    assert caught.value.line == line


def test_what_was_bowled_stays_as_it_was():
    league = bowled(scheduled(4, 3), 1)
    made = given("Week,Team,Opponent|1,1,3|1,2,4|2,1,2|2,3,4", league)
    assert (made.weeks[0], meetings(made.weeks[1]), made.weeks[2]) == (
        league.weeks[0],
        [(1, 2), (3, 4)],
        league.weeks[2],
    )


def without_opponents(league):
    halves = (
        [Match((side,), unpaired=True) for match in week.matches for side in match.sides] for week in league.weeks
    )
    return replace(league, weeks=tuple(Week(matches=tuple(matches)) for matches in halves))


def points(league):
    return [(row.team.id, row.won) for row in Season(league).standings(1, len(league.weeks))]


def test_scores_that_wait_get_their_opponents_from_a_schedule():
    waiting = without_opponents(bowled(scheduled(4, 2), 1, 2))
    league = given("Week,1-2,3-4|1,1-4,2-3|2,Position round", waiting)
    assert [meetings(week) for week in league.weeks] == [[(1, 4), (2, 3)], [(1, 2), (3, 4)]]
    assert points(league) == [(1, 14), (2, 7), (3, 7), (4, 0)]


def test_scores_that_wait_get_their_opponents_one_by_one():
    league = with_opponent(without_opponents(bowled(scheduled(4, 1), 1)), 1, 4, 2)
    assert (dict(points(league))[2], sum(match.unpaired for match in league.weeks[0].matches)) == (7, 2)
    with pytest.raises(InputError, match="T2 has already bowled"):
        with_opponent(league, 1, 1, 2)
    assert [x.teams for x in with_opponent(league, 1, 1, None).weeks[0].matches if x.is_bye] == [(1,)]
