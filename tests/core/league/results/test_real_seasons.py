"""Five real leagues' published figures. Each folder's RULES.txt says which of them follow from its rules."""

import csv
import datetime
from collections import Counter, defaultdict
from dataclasses import replace
from decimal import Decimal

import pytest

from parlour_core.league.model.people import Sex
from parlour_core.league.model.rulings import Correction, Ruling
from parlour_core.league.results.scoring.figures import AwardKind
from parlour_core.league.results.season import Season
from support.seasons import league_from_rows, with_bowlers


@pytest.fixture
def read(outside_data):
    def read(name):
        with (outside_data / "leagues" / name).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    return read


def sides_of(season):
    return {(r.week, season.league.team[side.side.team].name): side for r in season.results for side in r.sides}


def lines_of(season):
    sides = sides_of(season).items()
    return {(week, season.league.name_of(x.line)): x for (week, _), side in sides for x in side.lines}


def named(league):
    return {bowler.name: bowler for bowler in league.bowlers}


def with_printed_handicaps(league, rows):
    ids = named(league)
    given = [(ids[row["Bowler"]].id, int(row["Week"]), int(row["Handicap"])) for row in rows]
    return replace(league, rulings=tuple(Ruling(who, week, week, handicap=pins) for who, week, pins in given))


def test_a_leaguesecretary_export(read):
    rules = "handicap.base = 230\naverage.entering_games = 9"
    season = Season(league_from_rows(read("secretary-export/scores"), rules))
    lines, bowlers, published = lines_of(season), named(season.league), read("secretary-export/published")
    for row in published:
        line = lines[week := int(row["Week"]), row["Bowler"]]
        after = season.record(bowlers[row["Bowler"]], week).next_average.value
        figures = line.average.value, after, line.handicap.value, sum(line.line.recorded)
        assert [*figures, sum(game.pins for game in line.games), *(game.scratch for game in line.games)] == [
            int(row[title]) for title in ("Avg Before", "Avg After", "HCP", "SS", "HS", "Gm1", "Gm2", "Gm3")
        ]
    assert (len(published), sum(game.missing for line in lines.values() for game in line.games)) == (127, 25)


BOOK_RULES = "average = {entering_games = 12, new_games = 1}\npoints = {game = 1, series = 1}"


def book_records_agreeing(season, published):
    bowlers, handicaps, records = named(season.league), 0, 0
    for row in published:
        record = season.record(bowlers[row["Bowler"]], int(row["After week"]))
        handicaps += record.next_handicap.value == int(row["Handicap"])
        records += (str(record.pins), str(record.games)) == (row["Pins"], row["Games"])
    return handicaps, records


def test_book_averages_by_the_rules_alone(read):
    season = Season(league_from_rows(read("book-averages/scores"), BOOK_RULES))
    sides, lines = sides_of(season), lines_of(season)
    assert {row.team.name: row.won for row in season.standings(1, 3)} == {
        row["Team"]: Decimal(row["Won"]) for row in read("book-averages/published-standings")
    }
    for row in read("book-averages/published-team-games"):
        games = sides[int(row["Week"]), row["Team"]].games
        assert [game.pins for game in games] == [int(row[f"Game {game}"]) for game in (1, 2, 3)]
    for row in read("book-averages/published-points"):
        side = sides[int(row["Week"]), row["Team"]]
        assert (side.won, side.lost) == (int(row["Won"]), int(row["Lost"]))
    for row in read("book-averages/published-first-nights"):
        assert lines[int(row["Week"]), row["Bowler"]].average.value == int(row["Average"])
    for row in read("book-averages/published-absent"):
        games = lines[int(row["Week"]), row["Bowler"]].games
        assert {game.scratch for game in games if game.missing} == {int(row["Score"])}
    assert book_records_agreeing(season, read("book-averages/published-bowlers")) == (126, 102)


def test_book_averages_with_the_secretarys_corrections(read):
    rows, corrections = read("book-averages/scores"), read("book-averages/corrections")
    *pins, hurt = corrections
    night = next(row for row in rows if (row["Week"], row["Bowler"]) == (hurt["Week"], hurt["Bowler"]))
    game = f"Game {hurt['Value']}"
    night[game] = f"i{night[game]}"
    league = league_from_rows(rows, BOOK_RULES)
    ids, lines = named(league), lines_of(Season(league))
    made = [Correction(ids[row["Bowler"]].id, int(row["Week"]), int(row["Value"])) for row in pins]
    for row in read("book-averages/published-absent"):
        if row["In the record"] == "yes":
            games = sum(game.missing for game in lines[int(row["Week"]), row["Bowler"]].games)
            made.append(Correction(ids[row["Bowler"]].id, int(row["Week"]), games * int(row["Score"]), games))
    season = Season(replace(league, corrections=tuple(made)))
    assert book_records_agreeing(season, read("book-averages/published-bowlers")) == (133, 113)


def make_up_season(read, name, early):
    rows = read("make-up-weeks/scores" if name == "winter" else f"make-up-weeks/scores-{name}")
    dates = {int(row["Week"]): row["Date"] for row in rows}
    dates |= {
        int(row["Week"]): row["Scheduled"] for row in read("make-up-weeks/moved-matches") if row["Season"] == name
    }
    dates = {week: datetime.date.fromisoformat(date) for week, date in dates.items()}
    league = league_from_rows(rows, f'handicap.base = 210\naverage.early = "{early}"', defaultdict(lambda: None, dates))
    carried = read("make-up-weeks/carried-in") if name == "winter" else []
    return Season(
        with_bowlers(
            league, {x["Bowler"]: {"carried_pins": int(x["Pins"]), "carried_games": int(x["Games"])} for x in carried}
        )
    )


@pytest.mark.parametrize(("early", "agreeing"), [("in its week", 279), ("when bowled", 274)])
def test_matches_bowled_early_and_late(read, early, agreeing):
    lines = {name: lines_of(make_up_season(read, name, early)) for name in ("summer", "fall", "winter")}
    same = [
        lines[row["Season"]][int(row["Week"]), row["Bowler"]].average.value == int(row["Average"])
        for row in read("make-up-weeks/published-averages")
    ]
    assert (sum(same), len(same)) == (agreeing, 280)


def test_what_one_season_carries_into_the_next(read):
    fall, winter = (make_up_season(read, name, "in its week") for name in ("fall", "winter"))
    carried, totals = read("make-up-weeks/carried-in"), {x.bowler.name: (x.pins, x.games) for x in fall.records(99)}
    for row in carried:
        assert winter.record(named(winter.league)[row["Bowler"]], 0).next_handicap.value == int(row["Handicap"])
    assert sum(totals.get(row["Bowler"]) == (int(row["Pins"]), int(row["Games"])) for row in carried) == 13


ROLLING_RULES = f"""
average = {{last_games = 27, new_games = 1, new_score = 219, rounding = "none"}}
handicap = {{percent = 95, base = 225, most = 147, rounding = "nearest"}}
vacant = {{score = 80, handicap = 119}}
points = {{game = 2, series = 0, rank = {[3] * 5 + [2] * 5 + [1] * 5}}}
standings.tie = "shared"
"""


def rolling_league(read):
    rows = read("rolling-average/scores")
    # The one vacant place whose score was not the usual one.
    odd = next(row for row in rows if row["Bowler"] == "Unnamed Bowler")
    odd |= {"Bowler": "", "Game 1": f"v{odd['Game 1']}"}
    league = league_from_rows(rows, ROLLING_RULES)
    earlier = {row["Bowler"]: row["Games, oldest first"].split() for row in read("rolling-average/earlier-games")}
    league = with_bowlers(league, {name: {"earlier_games": tuple(map(int, games))} for name, games in earlier.items()})
    divisions = {row["Team"]: row["Division"] for row in read("rolling-average/published-standings")}
    return replace(league, teams=tuple(replace(team, division=divisions[team.name]) for team in league.teams))


def rolling_standings(season):
    return {row.team.name: row for division in "AB" for row in season.standings(1, 9, division)}


def test_a_rolling_average_by_the_rules_alone(read):
    season = Season(rolling_league(read))
    sides, agreeing = sides_of(season), Counter()
    for row in read("rolling-average/published-bowlers"):
        line = sides[int(row["Week"]), row["Team"]].lines[int(row["Place"]) - 1]
        if line.line.bowler is None or not row["Average"]:
            games = [int(row[f"Handicap game {game}"]) for game in (1, 2, 3)]
            agreeing["new" if line.flat else "vacant"] += [game.pins for game in line.games] == games
        elif not line.flat:
            agreeing["averages"] += line.average.value == int(row["Average"])
            agreeing["handicaps"] += line.handicap.value == int(row["Handicap"])
            agreeing["capped"] += line.handicap.value == int(row["Handicap"]) == 147
    assert agreeing == {"averages": 616, "handicaps": 612, "capped": 3, "new": 10, "vacant": 10}
    standings, published = rolling_standings(season), read("rolling-average/published-standings")
    assert sum(standings[row["Team"]].won == int(row["Points"]) for row in published) == 10
    assert sum(standings[row["Team"]].place == int(row["Place"]) for row in published) == 13


def test_points_by_rank_with_the_printed_handicaps(read):
    printed = [
        row
        for row in read("rolling-average/published-bowlers")
        if row["Bowler"] not in ("", "Unnamed Bowler") and row["Handicap"]
    ]
    season = Season(with_printed_handicaps(rolling_league(read), printed))
    standings, published = rolling_standings(season), read("rolling-average/published-standings")
    for row in published:
        own = standings[row["Team"]]
        bonus = sum(side.bonus for side in own.sides)
        averages = (round(Decimal(pins) / 27, 1) for pins in (own.scratch, own.pins))
        assert [own.place, own.won, own.sides[-1].won, (own.won - bonus) / 2, bonus, *averages] == [
            Decimal(text) for title, text in row.items() if title not in ("Division", "Team")
        ]
    assert len(published) == 20


def test_the_bonus_by_rank_in_a_later_season(read):
    published = read("rolling-average/published-later-season-weeks")
    rows = []
    for at, row in enumerate(published):
        # Only team series are published. As twelve games of one scratch bowler they rank alike.
        each, odd = divmod(int(row["Handicap series"]), 12)
        games = {f"Game {game}": str(each + (game <= odd)) for game in range(1, 13)}
        rows.append({"Week": row["Week"], "Team": row["Team"], "Bowler": row["Team"], **games})
        rows[-1]["Opponent"] = published[at ^ 1]["Team"]
    rules = f"games = 12\nhandicap.percent = 0\npoints.rank = {[3] * 5 + [2] * 5 + [1] * 5}"
    sides = sides_of(Season(league_from_rows(rows, rules)))
    assert [sides[int(row["Week"]), row["Team"]].bonus for row in published] == [
        int(row["Extra points"]) for row in published
    ]


TRIOS_RULES = """
team_size = 3
games = 4
average.lowest_game = 140
handicap = {percent = 50, base = 180, women_base = 200}
points = {game = 1, series = 1, bowler_game = 1, bowler_series = 1}
"""


def trios_league(read):
    league = league_from_rows(read("trios-match-points/scores"), TRIOS_RULES)
    carried = {
        row["Bowler"]: {"sex": Sex(row["Sex"]), "carried_pins": int(row["Pins"]), "carried_games": int(row["Games"])}
        for row in read("trios-match-points/carried-in-bowlers")
    }
    before = {row["Team"]: row for row in read("trios-match-points/carried-in-teams")}
    teams = (
        replace(team, carried_won=Decimal(before[team.name]["Won"]), carried_pins=int(before[team.name]["Pins"]))
        for team in league.teams
    )
    return with_bowlers(replace(league, teams=tuple(teams)), carried)


def trios_agreeing(read, season, week):
    sides, agreeing = sides_of(season), Counter()
    for row in read("trios-match-points/published-bowlers"):
        if int(row["Week"]) == week:
            side, at = sides[week, row["Team"]], int(row["Place"]) - 1
            agreeing["handicaps"] += side.lines[at].handicap.value == int(row["Handicap"])
            agreeing["bowlers' points"] += side.points_of(at) == Decimal(row["Points"])
    for row in read("trios-match-points/published-teams"):
        if int(row["Week"]) == week:
            side = sides[week, row["Team"]]
            games = [
                Decimal(row[f"Game {game + 1} points"]) == side.award(AwardKind.GAME, game).won for game in range(4)
            ]
            agreeing["teams' points"] += all(games) and (side.won, side.lost) == (
                Decimal(row["Won"]),
                Decimal(row["Lost"]),
            )
            agreeing["teams' pins"] += [game.pins for game in side.games] == [int(row[f"Game {x}"]) for x in "1234"]
    return list(agreeing.values())


def test_match_points_by_the_rules_alone(read):
    season = Season(trios_league(read))
    bowlers, published = named(season.league), read("trios-match-points/published-averages")
    for row in published:
        record = season.record(bowlers[row["Bowler"]], int(row["After week"]))
        assert [record.pins, record.games, record.average, record.next_handicap.value] == [
            int(row[title]) for title in ("Pins", "Games", "Average", "Handicap")
        ]
    assert (len(published), trios_agreeing(read, season, 27)) == (472, [53, 52, 16, 17])


def test_match_points_with_the_printed_handicaps(read):
    printed = read("trios-match-points/published-bowlers")
    week_26 = league_from_rows(read("trios-match-points/scores-week-26"), TRIOS_RULES)
    season = Season(with_printed_handicaps(week_26, [row for row in printed if row["Week"] == "26"]))
    assert trios_agreeing(read, season, 26) == [54, 54, 18, 18]
    season = Season(with_printed_handicaps(trios_league(read), [row for row in printed if row["Handicap"] == "-10"]))
    assert trios_agreeing(read, season, 27) == [54, 54, 18, 18]
    tables = defaultdict(dict)
    for row in read("trios-match-points/published-standings"):
        tables[row["After week"], row["Table"]][row["Team"]] = int(row["Place"]), Decimal(row["Won"]), int(row["Pins"])
    for table in [name for week, name in tables if week == "27" and (("26", name) in tables) and "first" not in name]:
        before = tables["26", table]
        teams = (replace(x, carried_won=before[x.name][1], carried_pins=before[x.name][2]) for x in season.league.teams)
        standings = Season(replace(season.league, teams=tuple(teams))).standings(1, 27)
        assert {row.team.name: (row.place, row.won, row.pins) for row in standings} == tables["27", table]
