from dataclasses import replace
from decimal import Decimal

import pytest

from parlour_core.errors import InputError
from parlour_core.league.edits import details, roster
from parlour_core.league.edits.merging import merge_candidates, with_bowlers_merged
from parlour_core.league.importing.people.rosters import with_roster_rows
from parlour_core.league.model.league import League
from parlour_core.league.model.people import Bowler, Sex, Team
from parlour_core.league.model.rulebook.money import Payment
from parlour_core.league.model.rulings import Ruling
from parlour_core.league.results.season import Season
from support.schedules import bowled, pairs_league, scheduled

LEAGUE = roster.with_bowler(bowled(scheduled(4, 6), 1, 2), Bowler(99, "Sam Spare"))


def record(league, bowler):
    own = Season(league).record(league.bowler[bowler], len(league.weeks))
    return own.games, own.pins


def rosters(league, team):
    return [league.team[team].roster_in(week) for week in range(1, 6)]


def test_a_replacement_starts_a_record_of_their_own():
    league = bowled(roster.with_bowler_replaced(LEAGUE, 11, 99, 3), 3)
    assert rosters(league, 1) == [(11, 12)] * 2 + [(99, 12)] * 3
    assert (record(league, 11), record(league, 99)) == ((6, 6 * 199), (3, 3 * 199))
    with pytest.raises(InputError, match="on no team in week 3"):
        roster.with_bowler_replaced(LEAGUE, 99, 11, 3)


def test_a_corrected_name_keeps_the_record_and_answers_to_the_old_spelling():
    league = roster.with_name_corrected(LEAGUE, 11, "Ada")
    assert (record(league, 11), roster.bowler_called(league, "b11")) == ((6, 6 * 199), 11)
    assert roster.bowler_called(roster.with_name_corrected(LEAGUE, 99, "Sue"), "Sam Spare") is None


def test_a_bowler_moves_from_a_week_on():
    league = roster.with_bowler_moved_to_team(LEAGUE, 11, 2, 4)
    assert rosters(league, 1) == [(11, 12)] * 3 + [(12,)] * 2
    assert rosters(league, 2) == [(21, 22)] * 3 + [(21, 22, 11)] * 2
    assert roster.with_bowler_moved_to_team(LEAGUE, 11, 1, 4) == LEAGUE


def test_a_new_order_leaves_a_later_replacement_alone():
    league = roster.with_places_exchanged(roster.with_bowler_replaced(LEAGUE, 11, 99, 5), 11, 12, 3)
    assert rosters(league, 1) == [(11, 12)] * 2 + [(12, 11)] * 2 + [(99, 12)]


@pytest.mark.parametrize(("kept", "dropped"), [(11, 99), (99, 11)])
def test_merged_entries_have_the_games_places_rulings_and_payments_of_both(kept, dropped):
    league = bowled(roster.with_bowler_replaced(LEAGUE, 11, 99, 3), 3)
    league = replace(league, rulings=(Ruling(dropped, 4, 5, 150),), payments=(Payment(dropped, 1, Decimal(21)),))
    merged = with_bowlers_merged(league, kept, dropped)
    assert (record(merged, kept), rosters(merged, 1)) == ((9, 9 * 199), [(kept, 12)] * 5)
    assert (merged.rulings[0].bowler, merged.payments[0].bowler, dropped in merged.bowler) == (kept, kept, False)
    assert roster.bowler_called(merged, league.bowler[dropped].name) == kept


def test_two_who_bowled_in_one_match_are_two_people():
    with pytest.raises(InputError, match="in one match in week 1"):
        with_bowlers_merged(LEAGUE, 11, 21)
    league = roster.with_bowler(LEAGUE, Bowler(100, "Sam Spear"))
    assert (merge_candidates(league, 99)[0], 21 in merge_candidates(league, 11)) == (100, False)


def test_teams_exchange_numbers():
    assert [team.number for team in roster.with_team_number(LEAGUE, 1, 3).teams] == [3, 2, 1, 4]


def test_a_change_is_meant_for_the_night_under_way():
    first, second = LEAGUE.weeks[1].matches
    under_way = LEAGUE.with_week(2, replace(LEAGUE.weeks[1], matches=(first, scheduled(4, 6).weeks[1].matches[1])))
    assert (roster.week_for_roster_change(LEAGUE), roster.week_for_roster_change(under_way), second.started) == (
        3,
        2,
        True,
    )


def pasted(league, text):
    return with_roster_rows(league, [line.split(",") for line in text.split("|")], [details.ENTERING, details.SEX], 1)


def names(league):
    return {team.name: [league.bowler[each].name for each in team.roster_in(1)] for team in league.teams}


NUMBERED = League(teams=(Team(1, "Team 1"), Team(2, "Team 2")))


@pytest.mark.parametrize(
    "text",
    [
        "Aces,Ada L,170,F|ACES,Ben K,,m|Owls,Cy D,99|Bats,Di E|Subs,Sam S",
        "Aces,,,|,Ada L,170,W|,Ben K,0,Male|,,,|Owls,Cy D,99|,Vacant|Bats,Di E|(substitutes),Sam S",
        "Gender,Last,First,Phone,Book avg,Team name|F,L,Ada,555,170,Aces|M,K,Ben,,,"
        "|,D,Cy,,99,Owls|,E,Di,,,Bats|,S,Sam,,,Subs",
    ],
)
def test_a_pasted_list_names_the_numbered_teams_and_adds_more(text):
    league = pasted(NUMBERED, text)
    assert names(league) == {"Aces": ["Ada L", "Ben K"], "Owls": ["Cy D"], "Bats": ["Di E"]}
    assert [(x.entering, x.sex) for x in league.bowlers[:3]] == [(170, Sex.WOMAN), (None, Sex.MAN), (99, None)]
    assert (league.bowlers[-1].name, pasted(league, text)) == ("Sam S", league)


def test_a_pasted_list_finds_teams_and_bowlers_in_any_case():
    league = pasted(pairs_league(2), "t2,b11,150|2,New")
    assert (names(league), league.bowler[11].entering) == ({"T1": ["B12"], "T2": ["B21", "B22", "B11", "New"]}, 150)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ada,170", "Row 1: 170 is not a name"),
        (",Ada", "Ada has no team"),
        ("Aces,Ada|Aces,ada", "Row 2: ada is listed twice"),
        ("Aces,Ada,F,170", "is not an average"),
        ("Aces,Ada,170,F,555-1234", "more cells than columns"),
    ],
)
def test_a_list_that_could_be_misread_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        pasted(NUMBERED, text)
