import json
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core.errors import InputError
from parlour_core.files import FILE_LIMIT
from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.model.formats import GROUP
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match, Side
from parlour_core.league.model.people import Team
from parlour_core.league.model.rulebook.money import Settled
from parlour_core.league.model.week import Pairing, Week
from parlour_core.league.reports.standings.sheet import SheetSection
from parlour_core.league.results.season import Season
from parlour_core.league.storage import leaguefile
from parlour_core.league.storage.leaguefile import VERSION, read_league, read_league_file, write_league
from support import TESTS
from support.league import table
from support.seasons import all_figures, random_leagues

FROZEN = TESTS / "frozen"


def frozen(version):
    return json.loads((FROZEN / f"version-{version}.league").read_text("utf-8"))


def opened(stored):
    return read_league(json.dumps(stored))


def holds(later, earlier, moved):
    """Whether all that was stored earlier is still there, but for the keys that moved."""
    if isinstance(earlier, dict):
        return all(holds(later[key], value, moved) for key, value in earlier.items() if key not in moved)
    if isinstance(earlier, list):
        return all(holds(*pair, moved) for pair in zip(later, earlier, strict=True))
    return later == earlier


def saved(league):
    return json.loads(write_league(league))


def fields(stored):
    """The league's own, which have a key to themselves from version 3 on."""
    return stored.get("league", stored)


def first_match(stored, week=1):
    return fields(stored)["weeks"][week - 1]["matches"][0]


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_each_version_has_a_frozen_file_that_opens_and_saves(version):
    assert frozen(version)["version"] == version
    assert read_league(write_league(league := opened(frozen(version)))) == league


def test_version_1_opens_with_every_fact_and_its_points():
    league = opened(frozen(1))
    # Worked out in frozen/README.md.
    assert table(league) == {
        "=Aces=": (1, Decimal("10.5"), Decimal("2.5"), 1892, 1680),
        "7-10": (2, 2, 3, 416, 320),
        "Zoë's": (3, 0, Decimal("2.5"), 0, 0),
    }
    assert holds(fields(saved(league)), frozen(1), {"format", "version", "rules", "roster", "position_round"})
    assert [team.roster_in(1) for team in league.teams] == [(1,), (2,), (3,)]
    assert [week.pairing for week in league.weeks] == [Pairing.LISTED] * 3 + [Pairing.POSITION_ROUND]
    rules = league.rules_in(4)
    assert (rules.team_size, rules.games, rules.average.entering_games, rules.average.new_games) == (1, 2, 2, 2)
    assert (rules.absent.less, rules.vacant.score, rules.forfeit.margin, rules.forfeit.bye) == (20, 110, 5, "nothing")


def test_version_2_opens_with_every_fact_and_its_points():
    league = opened(frozen(2))
    assert holds(fields(saved(league)), frozen(2), {"format", "version"})
    assert set(league.hidden_sections) <= set(SheetSection)
    assert {role for _, role in league.column_roles} <= set(Role)
    assert {name: row[1:] for name, row in table(league).items()} == {
        "=Aces=": (Decimal("11.75"), Decimal("3.25"), 1861, 1680),
        "7-10": (Decimal("2.25"), Decimal("4.75"), 442, 340),
        "Zoë's": (0, Decimal("3.5"), 715, 545),
        "Late": (0, 0, 0, 0),
    }


@pytest.mark.parametrize("name", ["3", "3-group"])
def test_version_3_opens_with_every_fact(name):
    assert holds(saved(opened(frozen(name))), frozen(name), set())


@pytest.mark.parametrize(("tie", "settled"), [("pins", Settled.PINS), ("shared", Settled.SHARED)])
def test_a_stored_league_settles_a_tie_for_first_as_its_standings_did(tie, settled):
    stored = frozen(2)
    stored["rule_changes"][-1]["rules"]["standings"]["tie"] = tie
    assert opened(stored).tie_break.by is settled


def test_a_log_of_version_2_opens_as_a_group_with_the_same_records_and_handicaps():
    season = Season(group := opened(frozen("2-log")))
    assert (group.format, group.teams) == (GROUP, ())
    assert [week.date.day for week in group.weeks] == [6, 8, 13]
    # As Parlour 0.2.0 gave them.
    assert [
        (x.bowler.name, x.games, x.pins, x.average, x.high_game, x.high_series, x.next_handicap.value)
        for x in season.records(3)
    ] == [("Ann", 6, 960, 160, 200, 480, 54), ("Bo", 5, 700, 140, 160, 450, 72), ("Cy", 4, 400, 100, 110, 300, 108)]
    handicaps = [[night.result.handicap.value for night in season.nights_in(week)] for week in (1, 2, 3)]
    assert handicaps == [[54, 85], [54, 108], [30, 57]]
    assert [(each.bowler, each.week, each.amount) for each in group.payments] == [(1, 1, 10), (2, 1, 10), (2, 3, 12)]


def test_a_log_of_one_named_team_keeps_the_team():
    stored = frozen("2-log")
    stored["teams"][0]["name"] = "Owls"
    assert [team.name for team in opened(stored).teams] == ["Owls"]


def test_rules_that_version_1_lacked_start_with_its_next_week():
    league = opened(frozen(1))
    assert [league.rules_in(week).bowlers_needed(1) for week in (1, 3, 4)] == [0, 0, 1]
    assert [league.rules_in(week).forfeit.missed for week in (3, 4)] == ["lost", "unearned"]


def test_what_the_first_release_could_save_opens_marked_for_mending():
    stored = frozen(1)
    first_match(stored)["sides"][1]["lines"][0]["bowler"] = 7
    first_match(stored, 2)["sides"][0]["ruling"] = "30"
    season = Season(read_league(write_league(opened(stored))))
    assert [each for result in season.results for each in result.to_mend] == [
        "Sub is on both sides",
        "A ruling gives 31 points, but the match has 2.5 points",
    ]


def test_two_bowlers_that_the_first_release_gave_one_id_get_one_each():
    stored = frozen(1)
    stored["bowlers"][0]["code"] = stored["bowlers"][1]["code"] = "7"
    assert len(set(opened(stored).sheet_ids.values())) == 4


DAMAGE = {
    "=Aces= against 7-10 twice": lambda stored: fields(stored)["weeks"][0]["matches"].append(first_match(stored)),
    "in one line-up twice": lambda stored: first_match(stored)["sides"][0]["lines"][1].update(bowler=1),
    "Jo has two places": lambda stored: fields(stored)["teams"][1].update(
        {k: v for k, v in fields(stored)["teams"][0].items() if "roster" in k}
    ),
    "already a team called =Aces=": lambda stored: fields(stored)["teams"][1].update(name="=ACES="),
    "gives 5000 points": lambda stored: first_match(stored)["sides"][0].update(ruling="5000"),
    "no version 0": lambda stored: stored.update(version=0),
    "no version -1": lambda stored: stored.update(version=-1),
    "no version true": lambda stored: stored.update(version=True),
    "A lane must be": lambda stored: first_match(stored).update(lane=10**30),
    "perfect game": lambda stored: first_match(stored)["sides"][1]["lines"][0].update(scores=[301]),
    "no bowler with the id 99": lambda stored: first_match(stored)["sides"][1]["lines"][0].update(bowler=99),
    "knows no 'scors'": lambda stored: first_match(stored)["sides"][1]["lines"][0].update(scors=[1]),
    "knows no 'wekes'": lambda stored: stored.update(wekes=[]),
    "newer Parlour": lambda stored: stored.update(version=VERSION + 1),
}


@pytest.mark.parametrize("cause", DAMAGE)
@pytest.mark.parametrize("upgraded", [False, True])
def test_what_the_window_would_refuse_the_reader_refuses(cause, upgraded):
    stored = saved(opened(frozen(1))) if upgraded else frozen(1)
    DAMAGE[cause](stored)
    with pytest.raises(InputError, match=cause):
        opened(stored)


@given(random_leagues())
def test_a_league_survives_its_file(league):
    assert read_league(write_league(league)) == league


@given(st.sampled_from([*range(1, VERSION + 1), "2-log", "3-group"]), st.randoms(use_true_random=True))
def test_a_damaged_file_is_read_or_refused(version, random):
    for _ in range(10):
        stored = holder = frozen(version)
        while True:
            key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not isinstance(holder[key], dict | list) or not holder[key] or random.random() < 0.1:
                break
            holder = holder[key]
        holder[key] = random.choice([None, -1, 0, 2, 10**9, 1.5, "", " ", "x", "NaN", [], [1], {}, True])
        with suppress(InputError):
            season = Season(opened(stored))
            assert read_league(write_league(season.league)) == season.league
            all_figures(season.results), season.standings(1, 9), season.records(9), season.placings(1, 9)


def test_a_league_larger_than_other_files_may_be_opens(write):
    week = Week(matches=tuple(Match((Side(team), Side(team + 1)), team) for team in range(1, 1000, 2)))
    league = League(teams=tuple(Team(team, f"Team {team}") for team in range(1, 1001)), weeks=(week,) * 220)
    path = write("large.league", write_league(league))
    assert path.stat().st_size > FILE_LIMIT
    assert read_league_file(path) == league


def test_a_league_that_could_not_be_opened_is_not_saved(monkeypatch, write):
    league = opened(frozen(1))
    monkeypatch.setattr(leaguefile, "SIZE_LIMIT", len(write_league(league).encode()))
    assert read_league_file(write("full.league", write_league(league))) == league
    with pytest.raises(InputError, match="larger than the limit"):
        write_league(replace(league, name=league.name + "s"))
