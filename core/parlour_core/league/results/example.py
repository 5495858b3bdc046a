"""A made-up night under any rules, to show what they do."""

from dataclasses import replace

from parlour_core.league.model.league import League
from parlour_core.league.model.match import Line, Match, Side
from parlour_core.league.model.numbers import counted_points
from parlour_core.league.model.people import Bowler, Sex, Team
from parlour_core.league.model.rules import LeagueRules
from parlour_core.league.model.score import ABSENT, VACANT, Score
from parlour_core.league.model.week import Week
from parlour_core.league.results.figures import AwardKind, Result
from parlour_core.league.results.lines import why_of_game
from parlour_core.league.results.season import Season

_ANN = Bowler(1, "Ann", entering=175, carried_pins=4928, carried_games=30, sex=Sex.WOMAN)
_MOST_SHOWN = 12


def worked_example(rules: LeagueRules) -> list[tuple[str, str]]:
    """Cases, each with its arithmetic as a real match would show it."""
    games = rules.games
    bowled = _match(rules, _ANN, Score(181))
    ann, team = bowled.sides[0].lines[0], bowled.sides[0]
    newcomer = _match(rules, Bowler(1, "Nic"), Score(139)).sides[0].lines[0]
    cases = [
        ("Ann entered with 175, and has bowled 30 games", f"{ann.average.why()} {ann.handicap.why()}"),
        ("She bowls 181", why_of_game(ann, 0)),
        ("She is absent", why_of_game(_match(rules, _ANN, ABSENT).sides[0].lines[0], 0)),
        ("Her place is vacant", why_of_game(_match(rules, _ANN, VACANT).sides[0].lines[0], 0)),
        (
            "A new bowler bowls 139",
            why_of_game(newcomer, 0) if newcomer.flat else f"{newcomer.average.why()} {why_of_game(newcomer, 0)}",
        ),
        ("Her team's first game", team.games[0].why()),
    ]
    for title, award in (
        ("Its points for that game", team.award(AwardKind.GAME, 0)),
        ("Her own points for it", team.award(AwardKind.BOWLER_GAME, 0, 0)),
        ("Its bonus for pins", team.award(AwardKind.PINS_BONUS)),
        (
            "Had the other team forfeited",
            _match(rules, _ANN, Score(181), forfeit=True).sides[0].award(AwardKind.GAME, 0),
        ),
    ):
        if award:
            cases.append((title, award.why()))
    offer = counted_points(rules.points_on_offer(rules.team_size))
    return [*cases, ("A whole match", f"{games} games and the series are worth {offer}.")]


def _match(rules: LeagueRules, first: Bowler, score: Score, *, forfeit: bool = False) -> Result:
    size = min(rules.team_size, _MOST_SHOWN)
    others = [Bowler(number, f"Bowler {number}", entering=140 + 7 * number % 50) for number in range(2, 2 * size + 1)]
    lines = [Line(1, first.id, (score,) * rules.games)]
    for at, bowler in enumerate(others, 1):
        lines.append(Line(at % size + 1, bowler.id, (Score(150 + 11 * bowler.id % 30),) * rules.games))
    match = Match((Side(1, tuple(lines[:size])), Side(2, forfeit=True) if forfeit else Side(2, tuple(lines[size:]))))
    league = League(first_rules=rules, bowlers=(first, *others), teams=(Team(1, "Home"), Team(2, "Visitors")))
    return Season(replace(league, weeks=(Week(matches=(match,)),))).results[0]
