"""How well the rules fit a sheet, in sentences."""

from collections import Counter
from collections.abc import Iterator

from parlour_core.league.model.numbers import counted_points, write_percent
from parlour_core.league.model.people import Sex
from parlour_core.league.model.rules import AbsentRules, AverageRules, HandicapRules, LeagueRules, Rounding
from parlour_core.league.results.figures import Basis, LineResult
from parlour_core.league.results.handicaps import by_formula
from parlour_core.league.results.season import Season
from parlour_core.league.sheets.finding import formula, points
from parlour_core.league.sheets.finding.evidence import Evidence, Stated, agrees
from parlour_core.league.sheets.finding.handicaps import ALL_SEASON
from parlour_core.league.sheets.finding.slips import FitCount
from parlour_core.text import counted

_BASES = range(150, 261, 5)
_TOO_MANY_FOR_SLIPS = 8


def of_handicaps(
    rules: LeagueRules,
    tally: FitCount,
    figures: list[tuple[Stated, LineResult]],
    evidence: Evidence,
    doubts: list[str] | None,
) -> Iterator[str]:
    """`doubts` is None where the search found nothing."""
    nights = [(x, result) for x, result in figures if x.line.bowler is not None and x.entry.handicap is not None]
    words = formula.in_words(rules.handicap)
    if doubts is None:
        yield f"No rule explains the sheet's handicaps, so the league starts with the default: {words}."
    else:
        yield f"{words[0].upper()}{words[1:]}{',' if ',' in words else ''} explains {_of(tally, 'handicap')}."
        stated = [(average, x, result) for x, result in nights if (average := evidence.stated_average(x))]
        right = sum(agrees(average, result.average) for average, _, result in stated)
        if rules.handicap.percent and (stated or rules.average != AverageRules()):
            fit = f" That explains {_of(FitCount(right, len(stated)), 'average')}." if stated else ""
            yield f"{_averages_in_words(rules.average)}{fit}"
        if 2 * right < len(stated):
            own = sum(
                formula.gives(
                    rules.handicap, average, is_woman=evidence.league.bowler[x.line.bowler or 0].sex is Sex.WOMAN
                )
                == x.entry.handicap
                for average, x, _ in stated
            )
            yield f"From the sheet's own averages, the formula gives {_of(FitCount(own, len(stated)), 'handicap')}."
        yield from doubts
    yield from _advice(rules, nights, evidence)


def of_no_handicaps(chosen: HandicapRules, usual: HandicapRules) -> str:
    if chosen != usual and not chosen.percent:
        return "The sheet has no handicaps, and its points are those of a scratch league."
    return f"The sheet has no handicaps, so they are taken to be {formula.in_words(chosen)}. Check that on Rules."


def _advice(rules: LeagueRules, nights: list[tuple[Stated, LineResult]], evidence: Evidence) -> Iterator[str]:
    """What the sheet may lack, where too many of its handicaps are missed for them to be slips."""
    missed = [(x, result) for x, result in nights if x.entry.handicap != result.handicap.value]
    of_new_bowlers = sum(result.average.basis is Basis.NEW for _, result in missed)
    bowlers = evidence.league.bowlers
    if (base := _second_base(rules, missed)) and not any(bowler.sex for bowler in bowlers):
        yield f"Many of the others have a base of {base}. If that is for the women, or the men, add a column Sex."
    elif max(of_new_bowlers, len(missed) - len(nights) // 4) > _TOO_MANY_FOR_SLIPS and not base:
        columns = "Carried pins and Carried games"
        columns = columns if any(bowler.entering for bowler in bowlers) else f"Entering average, or {columns}"
        if not any(bowler.carried_games for bowler in bowlers):
            yield f"The handicaps seem to rest on games from before this sheet. Add {columns}."


def _second_base(rules: LeagueRules, missed: list[tuple[Stated, LineResult]]) -> int | None:
    some = missed[:: len(missed) // 60 + 1]
    bases = Counter(
        base
        for base in _BASES
        for x, result in some
        if x.entry.handicap and by_formula(result.average.exact, base, rules.handicap).value == x.entry.handicap
    )
    return next((base for base, n in bases.most_common(1) if n >= 5 and 2 * n > len(some)), None)


def _averages_in_words(rules: AverageRules) -> str:
    holds = "all season" if rules.entering_games == ALL_SEASON else f"for {counted(rules.entering_games, 'game')}"
    sentences = [f"An entering average holds {holds}."]
    if rules.new_games != AverageRules.new_games:
        sentences.append(f"A bowler without one is new for {counted(rules.new_games, 'game')}.")
    if rules.rounding is not Rounding.DOWN:
        sentences.append(
            f"Averages are {'not rounded' if rules.rounding is Rounding.NONE else 'rounded to the nearest'}."
        )
    for key, declared in rules.declared().items():
        if declared.usual is not None and (value := getattr(rules, key)) is not None:
            sentences.append(declared.sentence.format(**{key: value}).replace("Instead, a", "A"))
    return " ".join(sentences)


def of_absences(rules: AbsentRules, tally: FitCount) -> str:
    if rules.score is not None:
        words = f"An absent score of {rules.score}"
    else:
        less = rules.less if rules.less_percent is None else f"{write_percent(rules.less_percent)}%"
        words = f"The average less {less}" if less else "The full average"
    return f"{words} explains {_of(tally, 'absent game')}."


def of_points(rules: LeagueRules, tally: FitCount, doubts: list[str] | None) -> Iterator[str]:
    words = points.in_words(rules.points)
    if not tally.stated:
        return
    if doubts is None:
        yield f"No point system explains the sheet's points, so they are worked out afresh: {words}."
        return
    yield f"{words}{',' if ',' in words else ''} explains {tally.explained:,} of {tally.stated:,} teams' points."
    if 3 * tally.explained < 2 * tally.stated:
        yield "That is too few to trust the column, so the points are worked out afresh."
    if rules.legal_lineup == 0:
        yield "A team that comes short does not forfeit."
    yield from doubts


def of_bowlers_points(season: Season, stated: points.StatedPoints) -> Iterator[str]:
    own = season.league.rules_in(season.league.latest_week).points
    agreed = [
        (side.points_of(at) or 0) == stated.bowlers[key, line.bowler]
        for key, side in points.sides_of(season, sorted({key[0] for key, _ in stated.bowlers}))
        for at, line in enumerate(side.side.lines)
        if line.bowler is not None and (key, line.bowler) in stated.bowlers
    ]
    stakes = f"{counted_points(own.bowler_game)} a game and {own.bowler_series} for the series, bowler against bowler,"
    yield f"{stakes} explains {sum(agreed):,} of {len(agreed):,} bowlers' points."
    yield f"The sheet has no teams' points, so they are {own.game} a game and {own.series} for the series."


def _of(tally: FitCount, noun: str) -> str:
    return f"{tally.explained:,} of {counted(tally.stated, noun)}"
