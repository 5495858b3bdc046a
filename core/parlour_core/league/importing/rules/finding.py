"""A new league's rules: each is proved by the sheet's figures, or asked for."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple, TypeVar

from parlour_core.league.edits.rules import with_rules_changed
from parlour_core.league.importing.cells.roles import GAMES, Role
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.importing.rules import wording
from parlour_core.league.importing.rules.asking import (
    ABSENT,
    HANDICAP,
    HOLD,
    POINTS,
    TOPICS,
    VACANT,
    RuleTopic,
    ask_for_rule,
)
from parlour_core.league.importing.rules.figures import StatedSide, sides_with_settled_results
from parlour_core.league.inference.absences import find_absent_rule
from parlour_core.league.inference.formula import SCRATCH, likeliest_team_handicap_formula
from parlour_core.league.inference.found import Found
from parlour_core.league.inference.handicaps import ALL_SEASON, NightSample, find_handicap_rules
from parlour_core.league.inference.points import Wins, find_bowlers_points, find_teams_points
from parlour_core.league.model.league import League
from parlour_core.league.model.numbers import ZERO
from parlour_core.league.model.rulebook.presets import HANDICAPS
from parlour_core.league.model.rulebook.rules import AverageRules, HandicapRules, LeagueRules, PointRules
from parlour_core.league.model.score import ABSENT as ABSENT_SCORE
from parlour_core.league.model.score import Mark
from parlour_core.league.results.scoring.figures import AwardKind, SideResult
from parlour_core.league.results.scoring.handicaps import vacant_handicap
from parlour_core.league.results.season import Season
from parlour_core.text import counted

T = TypeVar("T")
_ONE = Decimal(1)
_KINDS = (AwardKind.GAME, AwardKind.SERIES, AwardKind.BOWLER_GAME, AwardKind.BOWLER_SERIES)
_SIDES_SAMPLED = 120


class Given(NamedTuple):
    """What is said of the rules beforehand, as on the command line."""

    amend: Callable[[LeagueRules], LeagueRules] = lambda rules: rules
    """Overrides whatever is found."""
    topics: frozenset[str] = frozenset()
    """The keys of those not to ask about. They keep their defaults unless they are proved."""
    is_whole: bool = False
    """No rule is looked for."""


USUAL_RULES = Given(topics=frozenset(TOPICS))


class Search(NamedTuple):
    """What every step of the search needs."""

    sides: Sequence[StatedSide]
    given: Given
    interview: Interview

    def accept_or_ask_for_rule(
        self,
        topic: RuleTopic,
        rules: LeagueRules,
        group: str,
        found: Found[T] | None,
        words: Callable[[T], str],
        lack: str,
    ) -> LeagueRules:
        """The rules with a group of them that is proved, or else that the user names."""
        guess = found and replace(rules, **{group: found.rule})  # type: ignore[arg-type]
        if found and guess and (found.is_proved or (found.fits and topic.key in self.given.topics)):
            if found.has_usual_rival and found.rivals:
                self.interview.note(f"Another rule fits the figures as well: {words(found.rivals[0])}.")
            return self.given.amend(guess)
        if topic.key in self.given.topics:
            return rules
        if not (found and guess and found.is_worth_offering):
            return ask_for_rule(topic, rules, lack, self.interview)
        facts = wording.figures_explained_sentence(words(found.rule), found.explained, found.samples, "figure")
        facts += " So do other rules." if found.has_usual_rival else " That is too few to be sure."
        return ask_for_rule(topic, rules, facts, self.interview, (words(found.rule), guess))


def has_nightly_averages(sides: Sequence[StatedSide], league: League) -> bool:
    """Whether the sheet's averages are each night's own, as opposed to the entering average over and over."""
    stated = {(x.bowler, x.average) for side in sides for x in side.entries if x.average and x.bowler is not None}
    return any(int(average) != league.bowler[bowler].entering for bowler, average in stated)


def with_inferred_handicap_rules(league: League, search: Search) -> League:
    """The league with the handicap that explains the sheet, and how long an entering average holds."""
    season, sides, interview = Season(league), search.sides, search.interview
    rules, is_nightly = search.given.amend(league.first_rules), has_nightly_averages(sides, league)

    def samples_of(side: StatedSide) -> list[NightSample]:
        return [
            NightSample(
                league.bowler[x.bowler],
                season.averages.history(x.bowler, rules.average),
                side.night,
                x.average if is_nightly else None,
                None if x.handicap is None else int(x.handicap),
                has_history=not side.is_after_gap,
            )
            for x in side.entries
            if x.bowler is not None
        ]

    telling = (x for x in sides if is_nightly or any(entry.handicap is not None for entry in x.entries))
    samples = [x for side in telling for x in samples_of(side) if x.average or x.handicap is not None]
    formula, hold = find_handicap_rules(samples, league.first_rules) if samples else (None, None)
    if formula and not formula.fits and not any(sample.average or sample.bowler.entering for sample in samples):
        formula, hold = _fit_after_unlisted_averages(samples, league.first_rules) or (formula, hold)
    if formula and formula.samples:
        rules = search.accept_or_ask_for_rule(
            HANDICAP, rules, "handicap", formula, wording.describe_handicap, "No rule explains the handicaps."
        )
    elif league.format.has_matches:
        teams = [
            (samples_of(x), x.handicap[0])
            for x in sides
            if x.handicap and all(y.name and all(y.scores) for y in x.entries)
        ]
        found = (
            _fit_formula_to_team_handicaps(teams[:24], rules) if teams else _scratch_if_points_prove_it(league, sides)
        )
        lack = "No rule explains the teams' handicaps." if teams else "The sheet has no handicaps."
        rules = search.accept_or_ask_for_rule(HANDICAP, rules, "handicap", found, wording.describe_handicap, lack)
    # In a scratch league an average matters only for an absent score, and no handicap shows it.
    hold = hold if rules.handicap.percent or is_nightly else None
    if not interview.is_open(HANDICAP.key) and (
        rules.handicap.percent or any(ABSENT_SCORE in entry.scores for side in sides for entry in side.entries)
    ):
        rules = _settle_entering_average_games(rules, hold, league, search)
    return with_rules_changed(league, lambda _: rules)


def _settle_entering_average_games(
    rules: LeagueRules, found: Found[AverageRules] | None, league: League, search: Search
) -> LeagueRules:
    """Settle how long entering averages hold. A short sheet cannot show it, but next week needs it."""
    matters = any(bowler.entering for bowler in league.bowlers)
    if not (found and found.fits):
        lack = "The sheet does not show when averages start to change."
        return (
            search.accept_or_ask_for_rule(HOLD, rules, "average", found, wording.describe_averages, lack)
            if matters
            else rules
        )
    rules, holds = search.given.amend(replace(rules, average=found.rule)), {x.entering_games for x in found.rivals}
    if not matters or not any(hold == ALL_SEASON or hold % rules.games == 0 for hold in holds):
        return rules
    facts = "The sheet does not show how long an entering average holds, which decides the next handicaps."
    if HOLD.key in search.given.topics:
        search.interview.note(f"{facts} It is taken to be {counted(rules.average.entering_games, 'game')}.")
        return rules
    holds.add(found.rule.entering_games)
    facts = "The next handicaps depend on a rule that the sheet does not show."
    return ask_for_rule(HOLD, rules, facts, search.interview, fits=lambda own: own.average.entering_games in holds)


def _fit_after_unlisted_averages(
    samples: list[NightSample], rules: LeagueRules
) -> tuple[Found[HandicapRules], Found[AverageRules]] | None:
    """Look for rules that fit the later handicaps.

    The first handicaps may come from entering averages that the sheet does not list. The later ones then fit.
    """
    for nights in (1, 2, 3, 4, 7):
        later = [sample for sample in samples if sample.games_before >= nights * rules.games]
        if len(later) > 5 and (formula := find_handicap_rules(later, rules)[0]).is_proved:
            hold = replace(rules.average, entering_games=nights * rules.games)
            return formula, Found(hold, formula.explained, formula.samples)
    return None


def _fit_formula_to_team_handicaps(
    teams: list[tuple[list[NightSample], int]], rules: LeagueRules
) -> Found[HandicapRules]:
    """The formula that gives the teams' handicaps.

    A team's handicap may be for a game or for the series, and its bowlers' entering averages may still hold.
    """
    trials = []
    for games, hold in ((games, hold) for games in {1, rules.games} for hold in (3, 9, 12, ALL_SEASON)):
        own = rules.changed("average", entering_games=hold)
        trials.append(
            tuple((tuple(x.average or x.average_by(own).exact for x in team), pins // games) for team, pins in teams)
        )
    return max(map(likeliest_team_handicap_formula, dict.fromkeys(trials)), key=lambda found: found.explained)


def _scratch_if_points_prove_it(league: League, sides: Sequence[StatedSide]) -> Found[HandicapRules] | None:
    """Scratch rules, if the points prove them.

    Without handicaps in the sheet, its points can still show that the league has none.
    """
    if not any(side.points or side.own_points for side in sides):
        return None

    def fit(rules: LeagueRules) -> Found[PointRules] | None:
        teams, bowlers = _find_point_systems(Season(replace(league, first_rules=rules)), sides, {})
        return teams or bowlers

    scratch = fit(replace(league.first_rules, handicap=SCRATCH))
    if not scratch or not scratch.fits:
        return None
    presets = (HANDICAPS[name](league.first_rules) for name in ("80% of 200", "90% of 220", "100% of 230"))
    others = (fit(rules.changed("average", entering_games=hold)) for rules in presets for hold in (3, ALL_SEASON))
    is_telling = all(not other or other.explained + 2 < scratch.explained for other in others)
    return Found(SCRATCH, scratch.explained, scratch.samples) if is_telling else None


def settle_absent_and_vacant_rules(season: Season, search: Search, *, has_figures: bool) -> LeagueRules:
    """The rules with the absent and vacant scores, and the legal line-up. The season has the sheet's own averages."""
    league, rules, absences = season.league, season.league.first_rules, []
    short = [side for side in search.sides if any([x and x.missing for entry in side.entries for x in entry.scores])]  # noqa: C419
    missing = [(x, score) for side in short for x in side.entries for score in x.scores if score and score.missing]
    for entry, result in (each for side in short for each in side.lines(season)):
        if pins := next((x.pins for x in entry.scores if x and x.mark is Mark.ABSENT), None):
            absences.append((result.average.value, pins, entry.unless_absent))
    # A game that is only left out of a series may be a mistake, so one of those alone makes no rule.
    absences = absences if len(absences) > 1 or not any(question for *_, question in absences) else []
    unwritten = {score.mark for _, score in missing if score.pins is None and league.format.has_matches}
    found = find_absent_rule([(average, pins) for average, pins, _ in absences]) if absences else None
    if (
        found and found.is_proved and (has_figures or ABSENT.key not in search.given.topics)
    ) or Mark.ABSENT in unwritten:
        found = found if has_figures or ABSENT.key not in search.given.topics else None
        rules = search.accept_or_ask_for_rule(
            ABSENT, rules, "absent", found, wording.describe_absent_score, "Some absences have no score."
        )
    vacant = Counter(score.pins for _, score in missing if score.mark is Mark.VACANT and score.pins)
    if (
        vacant
        and (has_figures or VACANT.key not in search.given.topics)
        and 10 * max(vacant.values()) >= 9 * vacant.total()
    ):
        rules = rules.changed("vacant", score=vacant.most_common(1)[0][0])
    elif Mark.VACANT in unwritten and VACANT.key not in search.given.topics:
        rules = ask_for_rule(VACANT, rules, "Some vacant places have no score.", search.interview)
    handicaps = Counter(int(entry.handicap) for entry, _ in missing if not entry.name and entry.handicap is not None)
    for handicap, count in handicaps.most_common(1):
        if 10 * count >= 9 * handicaps.total() and 0 <= handicap != vacant_handicap(rules).value:
            rules = rules.changed("vacant", handicap=handicap)
    return search.given.amend(_ask_about_legal_lineup(rules, short, search.interview))


def _ask_about_legal_lineup(rules: LeagueRules, sides: Sequence[StatedSide], interview: Interview) -> LeagueRules:
    """The rules with the legal line-up.

    A sheet that writes scores for a team that is mostly away may well have counted them.
    """
    for side in (side for side in sides if len(side.match.sides) == 2):
        away, size = [x for x in side.entries if not x.has_bowled], len({x.place for x in side.entries if x.place})
        present = len(side.entries) - len(away)
        is_counted = any(x.pins or x.handicap is not None for x in away) or (side.points and side.points[0])
        if away and is_counted and present < rules.bowlers_needed(size):
            facts = f"{away[0].team} had {counted(present, 'bowler')} of {size} in week {side.week}"
            cause = f"{facts}, and so forfeits; if its scores counted, give legal_lineup = 0 in a rules file"
            answers = {"forfeits": "It forfeits", "counts": "Its scores count"}
            refusal, text = away[0].source.error(cause, GAMES[0]), f"{facts}. What is the league's rule?"
            counts = interview.ask(SheetQuestion("legal line-up", text, answers, refusal, can_wait=True)) == "counts"
            return replace(rules, legal_lineup=0) if counts else rules
    return rules


def with_inferred_point_rules(season: Season, standings: Mapping[int, Decimal], search: Search) -> League:
    """The league with the rules for points that explain the sheet.

    `standings` are the teams' points for the whole sheet, if it states them.
    """
    league, rules, interview = season.league, season.league.first_rules, search.interview
    teams, bowlers = _find_point_systems(season, search.sides, standings)
    if bowlers and bowlers.is_proved and not teams:
        rules = search.given.amend(_ask_about_team_points(replace(rules, points=bowlers.rule), search))
    elif teams or any(len(side.match.sides) == 2 for side in search.sides):
        lack = "No point system explains the sheet's points." if teams or bowlers else "The sheet has no points."
        rules = search.accept_or_ask_for_rule(POINTS, rules, "points", teams, wording.describe_points, lack)
    elif POINTS.key not in search.given.topics:
        rules = ask_for_rule(POINTS, rules, "The sheet has no points.", interview, can_wait=True)
    return league if rules == league.first_rules else replace(league, first_rules=rules)


def _ask_about_team_points(rules: LeagueRules, search: Search) -> LeagueRules:
    """The rules with the teams' points, where the sheet has only the bowlers'."""
    stakes = {
        "none": (0, 0),
        "1 and 1": (1, 1),
        "2 and 1": (2, 1),
        "2 and 2": (2, 2),
        "3 and 1": (3, 1),
        "3 and 5": (3, 5),
    }
    answers = {key: f"Yes: {x} a game, {y} for the series" if x else "No" for key, (x, y) in stakes.items()}
    entry = next(side.entries[0] for side in search.sides if side.own_points)
    cause = "the points are the bowlers', and are all that count; for the teams' own, give --game-points N"
    text = "The sheet's points are each bowler's, against the one opposite. Do the teams win points besides?"
    question = SheetQuestion("points of teams", text, answers, entry.source.error(cause, Role.POINTS), can_wait=True)
    game, series = stakes[search.interview.ask(question)]
    return rules.changed("points", game=Decimal(game), series=Decimal(series))


def _find_point_systems(
    season: Season, sides: Sequence[StatedSide], standings: Mapping[int, Decimal]
) -> tuple[Found[PointRules] | None, Found[PointRules] | None]:
    """The point systems that fit.

    By the teams' points, and by the bowlers'. Forfeits and byes have rules of their own, and are passed over.
    """
    stated = [side for side in sides if side.points or side.own_points]
    stated = [side for side in stated if side.week <= stated[:_SIDES_SAMPLED][-1].week + 2]
    if not stated and not standings:
        return None, None
    unit = PointRules(game=_ONE, series=_ONE, bowler_game=_ONE, bowler_series=_ONE)
    season = Season(replace(season.league, first_rules=replace(season.league.first_rules, points=unit)), season)
    teams, bowlers, by_team = [], [], defaultdict(list)
    for side, result, own in sides_with_settled_results(
        season, stated if any(x.points for x in stated) or not standings else sides
    ):
        by_team[side.team].append(own)
        if len(result.sides) < 2 or any(game.forfeited for each in result.sides for game in each.games):
            continue
        if side.points:
            higher = sum(x.series.pins > own.series.pins for each in season.results_in(side.week) for x in each.sides)
            teams.append(_count_wins([own], side.points[0])._replace(rank=higher))
        lines = {line.bowler: at for at, line in enumerate(own.side.lines)}
        for entry, points in zip(side.entries, side.own_points, strict=False):
            if points is not None and entry.bowler in lines and entry.has_bowled:
                bowlers.append(_count_wins([own], points, lines[entry.bowler]))
    teams = teams or [_count_wins(own, standings[team]) for team, own in by_team.items() if team in standings]
    own_stakes = find_bowlers_points(bowlers) if bowlers else None
    known = own_stakes.rule if own_stakes and own_stakes.is_worth_offering else None
    return find_teams_points(teams, known) if teams else None, own_stakes


def _count_wins(sides: Sequence[SideResult], points: Decimal, line: int | None = None) -> Wins:
    awards = [award for side in sides for award in side.awards if line in (None, award.line)]
    games, series, own_games, own_series = (
        float(sum(x.won or ZERO for x in awards if x.kind is kind)) for kind in _KINDS
    )
    pins = tuple(side.series.pins for side in sides) if line is None else ()
    return Wins(games, series, own_games, own_series, float(points), pins)
