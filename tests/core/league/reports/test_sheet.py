import re
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings

from parlour_core.errors import InputError
from parlour_core.formats import WRITERS
from parlour_core.formats.email import to_email_html
from parlour_core.formats.html import to_html
from parlour_core.formats.text import to_text
from parlour_core.league.edits.rules import with_rules_changed
from parlour_core.league.model.league import League
from parlour_core.league.model.people import Sex
from parlour_core.league.model.week import Week
from parlour_core.league.reports.bowler import bowler_report
from parlour_core.league.reports.catalogue import REPORTS
from parlour_core.league.reports.standings.sheet import SheetSection, email_report, standings_sheet
from parlour_core.league.results.honours.highs import qualifying_games
from parlour_core.league.results.season import Season
from parlour_core.league.storage.leaguefile import read_league_file
from parlour_core.report import Heading, Table
from support import TESTS, example
from support.league import league_of
from support.mixed_league import SUBSTITUTES, mixed_league
from support.outing import outings
from support.schedules import bowled, scheduled
from support.seasons import league_of_nights, random_leagues, with_bowlers

EXAMPLE = league_of(example("league.csv").encode())


def tables(league, week):
    """By the heading above each, and its first title."""
    found, heading = {}, ""
    for block in (block for section in standings_sheet(Season(league), week).sections for block in section.blocks):
        if isinstance(block, Heading):
            heading = block.text.split(",")[0]
        elif isinstance(block, Table):
            found[heading, block.header[0]] = [tuple(row) for row in block.rows]
    return found


def test_the_examples_sheet():
    found = tables(EXAMPLE, 2)
    # Split Happens bowled 315, 345, 373, 340, 336 and 377.
    assert found["Standings", "Place"][0] == (1, 2, "Split Happens", 8, 6, Decimal("57.1"), 347, 2584, 2086, 377, 1053)
    assert found["Results of week 2", "Lanes"][0] == ("", "Pin Pals", 426, 429, 434, 1289, 5)
    assert found["Top of week 2", "Bowlers’ game"] == [("Mei Lin", 258), ("Kofi Mensah", 222), ("Rita Okoye", 182)]
    assert found["Top of week 2", "Bowlers’ handicap series"][0] == ("Mei Lin", 669 + 3)
    assert found["Top of the season", "Bowlers’ most improved"] == [
        ("Kofi Mensah", Decimal("0.50")),
        ("Ana Souza", Decimal("0.16")),
    ]
    assert found["Averages and handicaps", "1. Pin Pals"][1] == (
        "Tom van der Berg",
        120,
        90,
        602,
        5,
        140,
        344,
        "a104",
        140,
        118,
        258,
    )


@pytest.mark.parametrize(("week", "games"), [(0, 0), (1, 2), (5, 10), (6, 12), (12, 12)])
def test_the_games_needed_are_twelve_or_two_thirds_of_those_so_far(week, games):
    assert qualifying_games(mixed_league(12, withdrawal=True), week) == games


def test_men_and_women_are_apart_and_one_of_unknown_sex_is_not_lost():
    league = league_of_nights("games = 1", "Ann: 150, Al: 190 | Bea: 150, Sub: 279")
    league = with_bowlers(league, {"Ann": {"sex": Sex.WOMAN}, "Bea": {"sex": Sex.WOMAN}, "Al": {"sex": Sex.MAN}})
    found = tables(league, 1)
    assert [found["Top of week 1", f"{who} game"] for who in ("Women’s", "Men’s", "Overall")] == [
        [("Ann", 150), ("Bea", 150)],
        [("Al", 190)],
        [("Sub", 279), ("Al", 190), ("Ann", 150), ("Bea", 150)],
    ]
    assert "Other" not in to_text(standings_sheet(Season(league), 1))


def test_an_average_is_marked_while_it_is_the_entering_one():
    league = league_of_nights("games = 2", *["Ann 150: 100 100 | Bo: 120 120"] * 2)
    after = {week: tables(league, week)["Averages and handicaps", "Substitutes"] for week in (1, 2)}
    assert [[row[1] for row in after[week]] for week in (1, 2)] == [["e150", 120], [100, 120]]
    assert ["e entering average" in to_text(standings_sheet(Season(league), week)) for week in (1, 2)] == [True, False]


def test_the_weeks_achievements():
    league = league_of_nights(
        "",
        "Ann 190: 200 210 190, Al 120: 194 100 100 | Bo 230: 150 150 150, New: 90 90 199",
        "Ann: 220 220 220, Al: 206 100 100 | Bo: 300 i250 x150, New: 100 100 200",
    )
    assert tables(league, 1)["Achievements of week 1", "Bowler"] == [
        ("Ann", 600, "First 600 series of the season"),
        ("Ann", 200, "First 200 game of the season"),
    ]
    # Al's average is now 131, Bo's 150 and New's 126.
    assert tables(league, 2)["Achievements of week 2", "Bowler"] == [
        ("Bo", 300, "A perfect game; first 200 game of the season; 150 pins over average"),
        ("Al", 206, "First 200 game of the season; 75 pins over average"),
        ("New", 200, "First 200 game of the season"),
    ]


def test_no_game_is_called_a_first_after_games_that_were_carried_in_or_are_missing():
    league = league_of_nights("", "Ann 190: 200 210 190 | Bo 150: 150 150 150")
    carried = with_bowlers(league, {"Ann": {"carried_games": 3, "carried_pins": 570}})
    assert "First" not in to_text(standings_sheet(Season(carried), 1))
    assert "First" not in to_text(standings_sheet(Season(replace(league, weeks=(Week(), *league.weeks))), 2))


def test_an_email_has_the_standings_and_results_with_no_style_sheet():
    league = replace(EXAMPLE, name="<i>A&B")
    page = to_email_html(email_report(Season(league), 2))
    assert all(words in page for words in ("&lt;i&gt;A&amp;B", "Standings", "Results of week 2", ">1289<"))
    assert "class=" not in page and "Top of" not in page


def test_a_groups_sheet_has_the_night_and_the_standings_and_nothing_of_matches():
    group = outings("Ann 100 110 120, Bo 150", "Ann 200, Bo 100 101 102 103, Cy 99")
    found = tables(group, 2)
    assert found["Results", "Place"] == [
        (1, "Ann", 200, None, None, None, 200, 200),
        (2, "Bo", 100, 101, 102, 103, 406, 101),
        (3, "Cy", 99, None, None, None, 99, 99),
    ]
    assert found["Standings after night 2", "Place"][:2] == [
        (1, "Ann", 4, 530, 132, 200, 330),
        (2, "Bo", 5, 556, 111, 150, 303),
    ]
    assert not re.search("week|points|lanes|handicap|absent", to_text(standings_sheet(Season(group), 2)), re.IGNORECASE)


def test_an_events_sheet_places_its_teams_by_pins_and_has_no_season():
    event = outings("Ann 100, Al 110, Bo 150, Bea 90", teams=["Reds Ann Al", "Blues Bo Bea"])
    assert tables(event, 1)["Teams", "Place"] == [(1, "Blues", 2, 240), (2, "Reds", 2, 210)]
    assert "season" not in to_text(standings_sheet(Season(event), 1))


def test_bowlers_whom_only_a_fraction_of_a_pin_parts_have_it_shown():
    assert [row[-1] for row in tables(outings("Ann 100 101, Bo 100 100"), 1)["Results", "Place"]] == [100.5, 100]


def test_every_report_of_a_group():
    check_every_report(outings("Ann 100 110, Bo 150", "Cy 90", teams=["Reds Ann"]), range(3), [".txt", ".html", ".csv"])
    check_every_report(replace(outings("Ann"), weeks=()), [None], [".txt", ".html"])


def test_a_second_half_has_its_own_standings_and_names_the_firsts_winner():
    league = replace(EXAMPLE, part_starts=(2,))
    found, first_half = tables(league, 2), tables(league, 1)["First half", "Place"]
    assert {row[3] + row[4] for row in found["Second half", "Place"]} == {7}
    assert {row[3] + row[4] for row in found["Season", "Place"]} == {14}
    assert f"First half: won by {first_half[0][2]}." in to_text(standings_sheet(Season(league), 2))


def test_the_top_of_the_sheet_and_next_weeks_lanes():
    league = mixed_league(12, withdrawal=True)
    text = to_text(standings_sheet(Season(league), 12))
    assert text.splitlines()[:2] == [league.name, "Week 12 of 32 · Thursday 20 November 2025 · Example Lanes"]
    for words in (league.officers, "Turkey shoot", "Next: week 13, Thursday 4 December 2025", "Fortune (withdrew)"):
        assert words in text


@pytest.mark.parametrize("section", [each for each in SheetSection if each is not SheetSection.NOTES])
def test_a_section_can_be_turned_off(section):
    league = mixed_league(2)
    left = tables(replace(league, hidden_sections=(section.value,)), 2)
    assert len({heading for heading, _ in tables(league, 2).keys() - left.keys()}) == 1


def test_former_regulars_are_not_listed_as_substitutes():
    found = tables(mixed_league(12, withdrawal=True), 12)
    former, substitutes = (
        [row[0] for row in found["Averages and handicaps", x]] for x in ("Former regulars", "Substitutes")
    )
    assert former == ["Edie Calloway", "Kit Avonlea", "Raj Moorcroft", "Stan Dubrow", "Theo Quill"]
    assert substitutes == sorted(SUBSTITUTES.split(", "))


def test_a_position_round_is_named_before_and_after():
    season = Season(mixed_league(19))
    assert "Next: week 16, Thursday 1 January 2026, position round" in to_text(standings_sheet(season, 15))
    assert "Results of week 16, position round, with handicap" in to_text(standings_sheet(season, 16))


def test_the_web_page_has_each_matchs_winner_in_bold_and_links_to_its_sections():
    page = to_html(standings_sheet(Season(EXAMPLE), 2))
    linked = {text: page.split(f"<section id={to}>")[1] for to, text in re.findall('<a href="#(.*?)">(.*?)</a>', page)}
    assert len(linked) == 5
    assert all(rest.startswith(f"<h2>{text}") for text, rest in linked.items())
    results = linked["Results of week 2"].split("</section>")[0]
    winners = [row[1] for row in tables(EXAMPLE, 2)["Results of week 2", "Lanes"] if row[-1] > 3.5]
    assert re.findall(r"<b>([A-Za-z ]+)</b>", results) == winners
    assert len(winners) == 2


def test_a_page_writes_dates_for_people_and_a_spreadsheet_for_programs():
    report = REPORTS["schedule"].as_of(Season(mixed_league(0)))
    assert ">4 Sep 2025<" in to_html(report)
    assert b",2025-09-04," in WRITERS[".csv"](report)


def test_users_text_stays_text_on_the_web_page():
    league = replace(
        EXAMPLE, name="<i>A</i>", officers="<i>B", teams=(replace(EXAMPLE.teams[0], name="<i>C"), *EXAMPLE.teams[1:])
    )
    page = to_html(standings_sheet(Season(league.with_week(2, replace(league.weeks[1], note="<i>D"))), 2))
    assert "<i>" not in page
    assert all(f"&lt;i&gt;{letter}" in page for letter in "ABCD")


def check_every_report(league, weeks, forms):
    for bowler in league.bowlers[:3]:
        assert all(WRITERS[form](bowler_report(Season(league), bowler, league.latest_week)) for form in forms)
    for name, listed in REPORTS.items():
        for week in weeks:
            try:
                report = listed.as_of(Season(league), week)
            except InputError as error:
                is_beyond_the_fund = name == "payout" and "the prize fund is only" in error.cause
                assert is_beyond_the_fund or (listed.needs_matches and not league.format.has_matches)
            else:
                assert report.sections and all(WRITERS[form](report) for form in forms)


@pytest.mark.parametrize("path", sorted((TESTS / "frozen").glob("*.league")), ids=lambda path: path.name)
def test_every_report_of_every_week_of_the_odd_leagues(path):
    league = read_league_file(path)
    check_every_report(league, range(len(league.weeks) + 1), [".txt", ".html", ".csv"])


def test_every_report_of_an_empty_league():
    check_every_report(League(), [None], [".txt", ".html"])


@settings(max_examples=15)
@given(random_leagues())
def test_every_report_under_any_rules(league):
    check_every_report(league, [None], [".html"])


def test_the_sheet_says_what_was_unearned_and_which_rules_are_new():
    night = "Ann 150: 130 150 150, Al 150: 130 150 150 | Bo 150: a a a, Bea 150: a a a"
    league = league_of_nights("team_size = 2", night, night, night)
    league = with_rules_changed(league, lambda rules: rules.changed("handicap", percent=Fraction(80)), 3)
    before, after = (to_text(standings_sheet(Season(league), week)) for week in (1, 2))
    assert "A, game 1: 260 scratch falls short of 280, the averages less 10 each, which leaves 2 unearned" in before
    assert "From week 3" not in before
    assert "From week 3: The handicap is 80% (was 90%) of the difference" in after


def test_the_first_weeks_sheet_lists_its_best_games_once():
    first, second = (to_text(standings_sheet(Season(bowled(scheduled(4, 3), 1, 2)), week)) for week in (1, 2))
    assert (first.count("Team game"), second.count("Team game")) == (1, 2)
