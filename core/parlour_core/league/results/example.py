"""A made-up night under any rules, to show what they do."""

from collections.abc import Iterator
from dataclasses import replace

from parlour_core.bowling.game import PERFECT
from parlour_core.league.model.formats import TEAMS, LeagueFormat
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Line, Match, Side
from parlour_core.league.model.numbers import counted_points
from parlour_core.league.model.people import Bowler, Sex, Team
from parlour_core.league.model.rulebook.rules import LeagueRules
from parlour_core.league.model.score import ABSENT, VACANT, Score
from parlour_core.league.model.week import Week
from parlour_core.league.results.scoring.figures import AwardKind, LineResult, SideResult
from parlour_core.league.results.scoring.lines import explain_game
from parlour_core.league.results.season import Season

WorkedCase = tuple[str, str]
"""What happens, and its arithmetic as a real match would show it."""

_ANN = Bowler(1, "Ann", entering=175, carried_pins=4928, carried_games=30, sex=Sex.WOMAN)
_GAME = Score(181)
_MISSED = {"She is absent": ABSENT, "Her place is vacant": VACANT}
_MOST_SHOWN = 12


def worked_example(rules: LeagueRules, league_format: LeagueFormat = TEAMS) -> list[WorkedCase]:
    if league_format.has_matches:
        offer = counted_points(rules.points_on_offer(rules.team_size))
        cases = [
            *_bowler_examples(rules, _MISSED),
            *_team_examples(rules),
            ("A whole match", f"Its games and series are worth {offer}."),
        ]
    else:
        cases = list(_bowler_examples(rules.changed("average", new_score=None), {}))
    if (fees := rules.fees).nightly:
        parts = " + ".join(f"{fee:.2f}" for fee in (fees.lanes, fees.prizes, fees.expenses))
        cases.append(("Ann's fee for a night", f"{parts} = {fees.nightly:.2f}."))
    return cases


def _bowler_examples(rules: LeagueRules, missed: dict[str, Score]) -> Iterator[WorkedCase]:
    def night(bowler: Bowler, score: Score = _GAME) -> LineResult:
        return _example_side(rules, bowler, score).lines[0]

    ann, newcomer = night(_ANN), night(Bowler(1, "Nic"), Score(139))
    yield "Ann's first night", night(Bowler(1, _ANN.name, _ANN.entering)).average.why()
    yield f"After {_ANN.carried_games} games", f"{ann.average.why()} {ann.handicap.why()}"
    yield f"She bowls {_GAME.pins}", explain_game(ann, 0)
    for case, score in missed.items():
        yield case, explain_game(night(_ANN, score), 0)
    average = "" if newcomer.flat else f"{newcomer.average.why()} "
    yield "A new bowler bowls 139", average + explain_game(newcomer, 0)
    handicap = rules.handicap
    for applies, entering in (
        (handicap.women_base is not None, ann.average.value),
        (handicap.most is not None, 60),
        (handicap.negative, min(handicap.base + 15, PERFECT)),
    ):
        if applies:
            yield f"A man who averages {entering}", night(Bowler(1, "Max", entering)).handicap.why()


def _team_examples(rules: LeagueRules) -> Iterator[WorkedCase]:
    team, unopposed = _example_side(rules, _ANN, _GAME), _example_side(rules, _ANN, _GAME, forfeit=True)
    yield "Ann's team's first game", team.games[0].why()
    for kind in dict.fromkeys(award.kind for award in team.awards):
        yield kind.title, next(award for award in team.awards if award.kind is kind).why()
    if award := unopposed.award(AwardKind.GAME, 0):
        yield "Had the other team forfeited", award.why()


def _example_side(rules: LeagueRules, first: Bowler, score: Score, *, forfeit: bool = False) -> SideResult:
    """The result of a team whose first bowler has this score in every game."""
    size = min(rules.team_size, _MOST_SHOWN)
    others = [Bowler(number, f"Bowler {number}", entering=140 + 7 * number % 50) for number in range(2, 2 * size + 1)]
    lines = [Line(1, first.id, (score,) * rules.games)]
    for at, bowler in enumerate(others, 1):
        lines.append(Line(at % size + 1, bowler.id, (Score(150 + 11 * bowler.id % 30),) * rules.games))
    match = Match((Side(1, tuple(lines[:size])), Side(2, forfeit=True) if forfeit else Side(2, tuple(lines[size:]))))
    league = League(first_rules=rules, bowlers=(first, *others), teams=(Team(1, "Home"), Team(2, "Visitors")))
    return Season(replace(league, weeks=(Week(matches=(match,)),))).results[0].sides[0]
