from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given

from parlour_core.errors import InputError
from parlour_core.league.model.formats import GROUP
from parlour_core.league.model.rulebook.rules import BowlerOrder, LeagueRules
from parlour_core.league.storage.rulesfile import read_rules, write_rules
from support.seasons import random_rules

DEFAULTS = """
[average]
entering_games = 3
new_games = 3
rounding = "down"
early = "when bowled"
[handicap]
percent = 90
base = 220
negative = false
rounding = "down"
by = "bowler"
[absent]
less = 10
free_nights = 0
[vacant]
score = 120
[points]
game = 2
series = 1
bowler_game = 0
bowler_series = 0
[forfeit]
margin = 10
bye = "nothing"
[standings]
by = "points"
tie = "pins"
"""


def test_the_defaults():
    assert read_rules(DEFAULTS) == read_rules("") == LeagueRules()


@given(random_rules())
def test_rules_survive_their_file(rules):
    rules = rules.changed("standings", bowlers_by=BowlerOrder.AVERAGE)
    assert read_rules(write_rules(rules, ["A comment\nof two lines"])) == rules


def test_a_groups_rules_file_has_only_what_a_group_uses():
    rules = LeagueRules(games=4).changed("standings", bowlers_by=BowlerOrder.PINS)
    assert read_rules(text := write_rules(rules, league_format=GROUP)) == rules
    assert not any(word in text for word in ("team", "points", "forfeit", "absent", "early"))


def test_numbers_are_exact():
    rules = read_rules('handicap.percent = 87.1\nfees.lanes = 9.10\n[prizes]\nawards = { "High game" = 25.5 }')
    assert (rules.handicap.percent, rules.fees.lanes) == (Fraction(871, 10), Decimal("9.1"))
    assert rules.prizes.awards == (("high game", Decimal("25.5")),)


@pytest.mark.parametrize("typed", ["2,1,0.5", "2, 1, 0.5", "2 1 0,5", "2; 1; 0,5", "2, 1, ½,"])
def test_a_list_as_people_type_it(typed):
    assert read_rules(f'points.rank = "{typed}"').points.rank == (2, 1, Decimal("0.5"))


def test_a_file_from_a_word_processor():
    assert read_rules("[handicap]\rrounding\u00a0= “Nearest”\r") == read_rules('handicap.rounding = "nearest"')


def test_a_table_is_whole_and_the_others_stay():
    own = read_rules("games = 4\nhandicap.most = 50\npoints.game = 1")
    assert read_rules("handicap.base = 200", own) == read_rules("games = 4\nhandicap.base = 200\npoints.game = 1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[handicap]\nprecent = 80", r'"handicap.precent"; there is percent under \[handicap\]'),
        ("base = 200", r"there is base under \[handicap\]"),
        ("[points]\nlegal_lineup = 2", "above the first table"),
        ("[handicaps]\nbase = 200", r"there is a table \[handicap\]"),
        ("handicap = 90", r"write \[handicap\]"),
        ("[absent]\nless = 10\nscore = 140", "less and score contradict"),
        ("[average]\nnew_average = 150\nnew_score = 219", "new_average and new_score contradict"),
        ("[forfeit]\nteam_margin = 40\nmargin_percent = 10", "team_margin and margin_percent contradict"),
        ("legal_lineup = 5", "legal_lineup"),
        ("handicap.base = 2200", "handicap.base: .* from 0 to 300"),
        ("handicap.base = true", "handicap.base: .* whole number"),
        ("handicap.base = 219.5", "handicap.base: .* whole number"),
        ('handicap.rounding = "none"', '"down" or "nearest"'),
        ("points.game = nan", "points.game"),
        ("points.game = -1", "points.game"),
        ("fees.lanes = 9.755", "2 decimals"),
        ("prizes.places = [50, 30]", "add up to 100, not 80"),
        ("[handicap]\nrounding = down", "quotation marks"),
    ],
)
def test_a_mistake_is_refused_by_name(text, cause):
    with pytest.raises(InputError, match=cause):
        read_rules(text)
