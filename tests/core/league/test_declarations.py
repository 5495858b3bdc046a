"""What is declared in one place needs no listing in another."""

from dataclasses import dataclass, replace
from decimal import Decimal

import pytest

from parlour_core.formats.text import to_text
from parlour_core.league.model.rulebook.rules import GROUPS, AverageRules, LeagueRules
from parlour_core.league.model.rulebook.settings import Whole, setting
from parlour_core.league.reports.recap import recap_report
from parlour_core.league.results.example import worked_example
from parlour_core.league.results.scoring import averages
from parlour_core.league.results.scoring import match as scoring
from parlour_core.league.results.scoring.awards import awards_of
from parlour_core.league.results.scoring.figures import Award, Earner, PointsSplit
from parlour_core.league.results.scoring.history import season_stints
from parlour_core.league.results.season import Season
from support.seasons import league_of_nights


@pytest.mark.parametrize("group", GROUPS)
def test_no_rule_can_be_passed_by_position(group):
    assert type(LeagueRules().group(group)).__match_args__ == ()


def test_a_new_rule_of_averages_is_never_stale(monkeypatch):
    @dataclass(frozen=True, kw_only=True)
    class WithBonus(AverageRules):
        bonus: int = setting(0, "The pins added to each night", Whole(0, 99))

    def with_bonus(league, bowler, rules):
        return [each._replace(pins=each.pins + rules.bonus) for each in season_stints(league, bowler, rules)[1:]]

    monkeypatch.setattr(averages, "season_stints", with_bonus)
    league, season, found = league_of_nights("", "Ann: 100 100 100", "Ann: 1 2 3"), None, []
    for bonus in (0, 30):
        season = Season(replace(league, first_rules=LeagueRules(average=WithBonus(bonus=bonus))), season)
        found.append(season.nights_in(2)[0].result.average.value)
    assert found == [100, 110]


def test_a_new_kind_of_award_shows_on_the_recap_and_the_example(monkeypatch):
    class TurningUp:
        title, goes_to = "Turning up", Earner.BONUS

    award = Award(TurningUp, Decimal(0), PointsSplit(Decimal(11)), lambda: "Everybody came.")
    monkeypatch.setattr(scoring, "awards_of", lambda *given: [*awards_of(*given), award])
    season = Season(league_of_nights("", "Ann: 1 2 3 | Bo: 4 5 6"))
    (result,) = season.results
    assert ["Turning", "up", "11"] in [line.split() for line in to_text(recap_report(season, result)).splitlines()]
    assert ("Turning up", "Everybody came.") in worked_example(LeagueRules())
