"""A team's games and series: its pins, its handicap, and whether it had a legal line-up."""

from typing import NamedTuple

from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match, Side
from parlour_core.league.model.rulebook.rules import HandicapBy, HandicapRules, LeagueRules
from parlour_core.league.model.score import Mark
from parlour_core.league.results.scoring.averages import vacant_average
from parlour_core.league.results.scoring.figures import Average, Counted, Handicap, LineResult, SideResult, Total
from parlour_core.league.results.scoring.handicaps import handicap_base_of, handicap_by_formula, vacant_handicap
from parlour_core.text import counted


class PlaceInGame(NamedTuple):
    """One place of a line-up in one game."""

    line: int
    counted: Counted | None
    average: Average
    handicap: Handicap
    base: int
    has_own_handicap: bool
    """Its handicap is given, and so stays out of one that the team works out together."""


PlacesByGame = list[list[PlaceInGame]]
"""For each game, the places in order."""


def places_by_game(league: League, rules: LeagueRules, side: Side, lines: list[LineResult]) -> PlacesByGame:
    bases = [
        handicap_base_of(None if x.bowler is None else league.bowler[x.bowler], rules.handicap) for x in side.lines
    ]

    def place(index: int, game: int) -> PlaceInGame:
        own = lines[index]
        figure = own.games[game]
        if figure and figure.missing and (score := own.line.score(game)) and score.mark is Mark.VACANT:
            handicap = vacant_handicap(rules)
            return PlaceInGame(index, figure, vacant_average(rules), handicap, rules.handicap.base, handicap.given)
        return PlaceInGame(index, figure, own.average, own.handicap, bases[index], own.handicap.given or own.flat)

    return [[place(side.line_index_for(number, game), game) for number in side.places] for game in range(rules.games)]


def side_results(
    match: Match, rules: LeagueRules, lines: list[list[LineResult]], lineups: list[PlacesByGame]
) -> list[SideResult]:
    """Each side's totals, without its awards."""
    begun = [
        _has_game_begun(match, [each for lineup in lineups for each in lineup[game]]) for game in range(rules.games)
    ]
    sides = []
    for at, side in enumerate(match.sides):
        games = []
        for game, places in enumerate(lineups[at]):
            opposite = lineups[1 - at][game] if len(lineups) == 2 else []
            added = side.added_pins[game] if game < len(side.added_pins) else 0
            needed = 0 if match.unpaired else rules.bowlers_needed(len(places))
            present = sum(not (place.counted and place.counted.missing) for place in places)
            if side.forfeit:
                games.append(_forfeited_total("The team forfeited"))
            elif not begun[game]:
                games.append(Total(0, 0, 0, False, False, False, lambda: "Not yet bowled: 0."))
            elif present < needed:
                games.append(
                    _forfeited_total(f"With {counted(present, 'bowler')} of the {needed} needed, the team forfeits")
                )
            else:
                games.append(_game_total(places, opposite, added, rules.handicap))
        sides.append(SideResult(side, lines[at], games, _series_total(games)))
    return sides


def team_handicap(places: list[PlaceInGame], opposite: list[PlaceInGame], rules: HandicapRules) -> Handicap:
    """A team's handicap in a game, for the places that are still to bowl as well as those that have."""
    own = [place.counted.handicap if place.counted else place.handicap.value for place in places]
    if rules.by is HandicapBy.BOWLER:
        return Handicap(sum(own), lambda: "")
    if rules.by is HandicapBy.TEAM:
        pooled = [at for at, place in enumerate(places) if not place.has_own_handicap]
        base, intro = sum(places[at].base for at in pooled), "The sum of the bases less the sum of the averages."
        formula = handicap_by_formula(sum(places[at].average.exact for at in pooled), base, rules, len(pooled))
    elif opposite:
        pooled = [
            at for at, place in enumerate(places) if not (place.has_own_handicap or opposite[at].has_own_handicap)
        ]
        averages = [sum(side[at].average.exact for at in pooled) for side in (places, opposite)]
        intro = "The other team's averages less this team's."
        formula = handicap_by_formula(averages[0], averages[1], rules, len(pooled))
        if averages[0] >= averages[1]:
            intro, formula = "The weaker team gets the handicap.", Handicap(0, lambda: "This one gets 0.")
    else:
        return Handicap(0, lambda: "With no opponent there is no difference of averages. ")
    apart = sum(own) - sum(own[at] for at in pooled)
    rest = f"Places with a handicap of their own add {apart}. " if len(pooled) < len(places) else ""
    return Handicap(formula.value + apart, lambda: f"{intro} {formula.why()} {rest}")


def _has_game_begun(match: Match, places: list[PlaceInGame]) -> bool:
    """Whether a game has begun. Absent and vacant scores, entered ahead, do not count before anyone bowls that game."""
    entered = [place.counted for place in places if place.counted]
    return match.started and (len(entered) == len(places) or not all(each.missing for each in entered))


def _forfeited_total(words: str) -> Total:
    return Total(0, 0, 0, True, True, True, lambda: f"{words}, and has no pins for the game: 0.")


def _game_total(places: list[PlaceInGame], opposite: list[PlaceInGame], added: int, rules: HandicapRules) -> Total:
    entered = [place.counted for place in places if place.counted]
    scratch = sum(each.scratch for each in entered)
    if rules.by is HandicapBy.BOWLER:
        return _explained_total(scratch, sum(each.handicap for each in entered), added, len(entered) == len(places))
    handicap = team_handicap(places, opposite, rules)
    total = _explained_total(scratch, handicap.value if entered else 0, added, len(entered) == len(places))
    return total._replace(why=lambda: handicap.why() + total.why())


def _series_total(games: list[Total]) -> Total:
    scratch, handicap = sum(game.scratch for game in games), sum(game.handicap for game in games)
    added = sum(game.pins for game in games) - scratch - handicap
    total = _explained_total(scratch, handicap, added, all(game.complete for game in games))
    return total._replace(begun=any(game.begun for game in games), forfeited=all(game.forfeited for game in games))


def _explained_total(scratch: int, handicap: int, added: int, complete: bool) -> Total:
    pins = scratch + handicap + added

    def why() -> str:
        ruled = f" {_with_sign(added)} by a ruling" if added else ""
        return f"{scratch} scratch {_with_sign(handicap)} handicap{ruled} = {pins}."

    return Total(scratch, handicap, pins, True, complete, False, why)


def _with_sign(pins: int) -> str:
    return f"− {-pins}" if pins < 0 else f"+ {pins}"
