"""A night's handicap and average, in whichever way a sheet has them."""

from collections import defaultdict
from fractions import Fraction

from parlour_core.bowling.game import PERFECT
from parlour_core.league.importing.cells.roles import GAMES, Role
from parlour_core.league.importing.cells.values import number_in
from parlour_core.league.importing.entries import SheetEntry
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.model.names import name_key
from parlour_core.league.model.rulebook.rules import Rounding
from parlour_core.league.model.score import Mark, Score
from parlour_core.league.results.scoring.figures import Exact, rounded

_UNLIKELY = 1000
_FEWEST_SIDES, _FEWEST_NIGHTS, _FEWEST_GAMES, _TELLING_HANDICAP = 2, 4, 36, 30
_HIGHEST_BLIND_SCORE = 170
"""A league's fixed score for a missing bowler is lower, until a handicap is added."""
_ADDED, _INCLUDED = "added", "included"
LATE_AVERAGES = "averages include the night"


def _entries_with_handicaps(entries: list[SheetEntry]) -> list[SheetEntry]:
    return [entry for entry in entries if entry.handicap is not None]


def _handicap_in_series(entry: SheetEntry) -> Exact | None:
    """What the series with handicap adds to the games."""
    total = number_in(entry.source[Role.HANDICAP_SERIES])
    is_whole = entry.pins and len(entry.pins) == sum(map(bool, entry.scores))
    return total - sum(entry.pins) if total and is_whole else None


def settle_team_handicaps(entries: list[SheetEntry], interview: Interview) -> list[SheetEntry]:
    """Settle whether the handicaps are the teams'.

    A team's handicap, written once or on each of its rows, must not be taken for a bowler's.
    """
    if not any(entry.handicap for entry in entries):
        return entries
    sides: dict[tuple[int, str], list[SheetEntry]] = defaultdict(list)
    for entry in (entry for entry in entries if entry.name and entry.team):
        sides[entry.week, entry.team].append(entry)

    def has_one_handicap(side: list[SheetEntry]) -> bool:
        stated = [entry.handicap for entry in _entries_with_handicaps(side)]
        averages = {entry.average or entry.source[Role.ENTERING] for entry in side}
        return len(stated) == 1 or (len(set(stated)) == 1 and len(averages) != 2)

    judged = [side for side in sides.values() if len(side) > 2 and any(entry.handicap for entry in side)]
    if len(judged) < _FEWEST_SIDES or 5 * sum(map(has_one_handicap, judged)) < 4 * len(judged):
        return entries
    interview.note("The handicaps are the teams', not the bowlers'.")
    return [entry._replace(handicap=None) for entry in entries]


def settle_fractional_handicaps(entries: list[SheetEntry], interview: Interview) -> list[SheetEntry]:
    if not (odd := next((entry for entry in entries if isinstance(entry.handicap, Fraction)), None)):
        return entries
    refusal = odd.source.error(
        "a handicap is a whole number of pins; round the column, or leave it unused", Role.HANDICAP
    )
    text = f"Handicaps such as {odd.source[Role.HANDICAP]} have fractions. How does the league round them?"
    answers: dict[str, str] = {Rounding.DOWN: "Down", Rounding.NEAREST: "To the nearest"}
    rounding = Rounding(interview.ask(SheetQuestion("rounding of handicaps", text, answers, refusal)))
    return [x._replace(handicap=rounded(x.handicap, rounding)) if x.handicap else x for x in entries]


def settle_series_handicaps(entries: list[SheetEntry], interview: Interview) -> list[SheetEntry]:
    """Share a series' handicap among its games, if the totals show it or so many divide that it is no chance."""
    whole = [entry for entry in entries if entry.handicap and len(entry.scores) > 1 and all(entry.scores)]
    if not whole:
        return entries
    games, stated = len(whole[0].scores), {entry.handicap or 0 for entry in whole}
    if proofs := [gap == entry.handicap for entry in whole if (gap := _handicap_in_series(entry)) is not None]:
        is_for_series = 2 * sum(proofs) > len(proofs)
    else:
        is_for_series = games ** min(len(stated), 20) >= _UNLIKELY and all(pins % games == 0 for pins in stated)
    if not is_for_series:
        return entries
    interview.note(f"The handicaps are for the series, so each is shared among the {games} games.")

    def handicap_per_game(pins: Exact, played: int) -> Exact:
        return pins // (played if played and pins % played == 0 else games)

    return [
        x._replace(handicap=handicap_per_game(x.handicap, sum(map(bool, x.scores)))) if x.handicap else x
        for x in entries
    ]


def handicaps_from_the_series(entries: list[SheetEntry], interview: Interview) -> list[SheetEntry]:
    """Work handicaps out from the series with handicap.

    Without a column for them. HS may as well be a high series, which does not divide among the games.
    """
    if _entries_with_handicaps(entries) or not any(Role.HANDICAP_SERIES in entry.source.values for entry in entries):
        return entries
    gaps = {x.source: Fraction(gap, len(x.pins)) for x in entries if (gap := _handicap_in_series(x)) is not None}
    whole = {x: int(pins) for x, pins in gaps.items() if pins.denominator == 1 and -PERFECT <= pins <= 2 * PERFECT}
    if 4 * len(whole) < 3 * len(gaps):
        return entries
    return [entry._replace(handicap=whole.get(entry.source)) for entry in entries]


def settle_games_with_handicap(entries: list[SheetEntry], interview: Interview) -> list[SheetEntry]:
    """Settle whether the games include the handicap.

    Games that lie a handicap above their bowlers' averages have it in them.
    """
    telling = [(x, x.average, x.handicap) for x in entries if x.average and (x.handicap or 0) >= _TELLING_HANDICAP]
    games = [(pins - average, handicap or 0) for entry, average, handicap in telling for pins in entry.recorded]
    is_high = len(games) >= _FEWEST_GAMES and sum(above for above, _ in games) >= 0.7 * sum(pins for _, pins in games)
    # One week may be too few games to tell, so an earlier answer holds.
    key = "games with handicap"
    if not (is_high or (interview.given.get(key) == _INCLUDED and any(x.handicap for x in entries))):
        return entries
    facts = "games are about a handicap above the bowlers' averages"
    refusal = entries[0].source.error(f"the {facts}, but are kept as scratch; give them without handicap", GAMES[0])
    answers = {_ADDED: "They are scratch", _INCLUDED: "They include the handicap"}
    if interview.ask(SheetQuestion(key, f"The {facts}.", answers, refusal, True)) == _ADDED:
        return entries

    def without_handicap(handicap: int, score: Score | None) -> Score | None:
        if score is None or score.pins is None or score.balls:
            return score
        return Score(min(max(0, score.pins - handicap), PERFECT), score.mark)

    return [
        x._replace(scores=tuple(without_handicap(int(x.handicap or 0), score) for score in x.scores)) for x in entries
    ]


def settle_missing_scores_with_handicap(entries: list[SheetEntry], interview: Interview) -> list[SheetEntry]:
    """Settle whether absent and vacant scores include a handicap.

    Where a high absent or vacant score has no handicap beside it, the handicap may be in it already.
    """
    if 2 * len(_entries_with_handicaps(entries)) <= len(entries):
        return entries
    included = set()
    for mark in (Mark.ABSENT, Mark.VACANT):
        bare = [x for x in entries if x.handicap is None and x.pins and all(y and y.mark is mark for y in x.scores)]
        high = [entry for entry in bare if entry.pins[0] > (entry.average or _HIGHEST_BLIND_SCORE)]
        if 2 * len(high) > len(bare):
            facts = f"{mark.name.lower()} scores such as {high[0].pins[0]} have no handicap beside them"
            refusal = high[0].source.error(f"{facts}, so one is added; if it is in them, write 0 there", GAMES[0])
            answers, key = (
                {_ADDED: "Add a handicap", _INCLUDED: "It is in them already"},
                f"handicap in {mark.name.lower()}",
            )
            if interview.ask(SheetQuestion(key, f"{facts.capitalize()}.", answers, refusal, True)) == _INCLUDED:
                included |= {entry.source for entry in bare}
    return [entry._replace(handicap=0) if entry.source in included else entry for entry in entries]


def settle_averages_after_the_night(entries: list[SheetEntry], interview: Interview) -> list[SheetEntry]:
    """Settle whether the averages are from before the night.

    An average of that night, or up to it, or of the whole sheet, is not the one that a bowler came with.
    """
    nights: dict[str, list[SheetEntry]] = defaultdict(list)
    for entry in (entry for entry in entries if entry.average and entry.recorded):
        nights[entry.code or name_key(entry.name)].append(entry)
    before = after = alone = whole = judged = 0
    for own in nights.values():
        season, pins, count = [x for entry in own for x in entry.recorded], 0, 0
        for entry in sorted(own, key=lambda each: each.week):
            games, average, judged = entry.recorded, entry.average or 0, judged + 1
            # A new bowler's first average is that night's in any case.
            before += abs(average - (pins / count if count else sum(games) / len(games))) < 1
            pins, count = pins + sum(games), count + len(games)
            so_far = [number_in(entry.source[role]) or 0 for role in (Role.PINS_SO_FAR, Role.GAMES_SO_FAR)]
            after += abs(average - pins / count) < 1 or (
                all(so_far) and abs(float(average) - float(so_far[0] / so_far[1])) < 1
            )
            alone += abs(average - sum(games) / len(games)) < 1
            whole += abs(average - sum(season) / len(season)) < 1
    likeliest = max(after, alone, whole)
    is_shown = judged >= _FEWEST_NIGHTS and likeliest > 0.8 * judged and (likeliest > before or before == judged)
    # One week's sheet could not show it, so the league remembers.
    if is_shown and likeliest > before:
        interview.answered[LATE_AVERAGES] = "yes"
    if not judged or interview.given.get(LATE_AVERAGES, "yes" if is_shown else "no") == "no":
        return entries
    interview.note("The averages include each night's own games, so they are only checked.")
    return [entry._replace(average=None) for entry in entries]
