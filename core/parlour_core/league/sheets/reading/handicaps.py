"""A night's handicap, in whichever way a sheet has it."""

from collections import Counter
from fractions import Fraction

from parlour_core.bowling.game import PERFECT
from parlour_core.league.model.rules import Rounding
from parlour_core.league.model.score import Mark, Score
from parlour_core.league.results.figures import Exact, rounded
from parlour_core.league.sheets.columns import GAMES, Role
from parlour_core.league.sheets.questions import Asker, SheetQuestion
from parlour_core.league.sheets.reading.entries import SheetEntry
from parlour_core.league.sheets.reading.series import added_to_each_game, stated_series

_UNLIKELY = 1000
_FEWEST_SIDES = 4
_FEWEST_GAMES, _TELLING_HANDICAP = 36, 30
_HIGHEST_BLIND_SCORE = 170
"""A league's fixed score for a missing bowler is lower, until a handicap is added."""
_ADDED, _INCLUDED = "added", "included"
_GAMES_QUESTION = "games with handicap"


def drop_teams_handicaps(sides: list[list[SheetEntry]], asker: Asker) -> None:
    """A team's handicap, written once or on each of its rows, must not be taken for a bowler's."""
    judged = [own for side in sides if len(own := [x for x in side if x.name]) > 2 and any(x.handicap for x in own)]
    if len(judged) >= _FEWEST_SIDES and 5 * sum(map(_has_one_handicap, judged)) >= 4 * len(judged):
        asker.note("The handicaps are the teams', not the bowlers', so they are not used. Set the league's on Rules.")
        for entry in (entry for side in sides for entry in side):
            entry.handicap = None


def _has_one_handicap(side: list[SheetEntry]) -> bool:
    stated = [entry.handicap for entry in side if entry.handicap is not None]
    averages = {entry.average or entry.source[Role.ENTERING] for entry in side}
    return len(stated) == 1 or (len(set(stated)) == 1 and len(averages) > 2)


def check_scores_with_handicap(entries: list[SheetEntry], asker: Asker) -> None:
    """Where a high absent or vacant score has no handicap beside it, the handicap may be in it already."""
    if 2 * sum(entry.handicap is not None for entry in entries) <= len(entries):
        return
    for mark in (Mark.ABSENT, Mark.VACANT):
        bare = {x: pins for x in entries if x.handicap is None and not x.has_bowled and (pins := _written(x, mark))}
        high = [entry for entry, pins in bare.items() if pins > (entry.average or _HIGHEST_BLIND_SCORE)]
        if 2 * len(high) > len(bare):
            facts = f"{mark.name.lower()} scores such as {bare[high[0]]} have no handicap beside them"
            refusal = high[0].source.error(f"{facts}, so one is added; if it is in them, write 0 there", GAMES[0])
            answers = {_ADDED: "Add a handicap", _INCLUDED: "It is in them already"}
            question = SheetQuestion(
                f"handicap in {mark.name.lower()}", f"{facts.capitalize()}.", answers, refusal, True
            )
            if asker.ask(question) == _INCLUDED:
                for entry in bare:
                    entry.handicap = 0


def check_games_are_scratch(entries: list[SheetEntry], asker: Asker) -> None:
    """Games that lie a handicap above their bowlers' averages have it in them."""
    games = [
        (score.recorded - entry.average, entry.handicap)
        for entry in entries
        if entry.average and entry.handicap and entry.handicap >= _TELLING_HANDICAP
        for score in entry.scores
        if score and score.recorded is not None
    ]
    is_high = len(games) >= _FEWEST_GAMES and sum(above for above, _ in games) >= 0.7 * sum(pins for _, pins in games)
    # One week may be too few games to tell, so an earlier answer holds.
    if not (is_high or (any(x.handicap for x in entries) and asker.given.get(_GAMES_QUESTION) == _INCLUDED)):
        return
    facts = "games are about a handicap above the bowlers' averages"
    refusal = entries[0].source.error(f"the {facts}, but are kept as scratch; give them without handicap", GAMES[0])
    answers = {_ADDED: "They are scratch", _INCLUDED: "They include the handicap"}
    if asker.ask(SheetQuestion(_GAMES_QUESTION, f"The {facts}.", answers, refusal, True)) == _INCLUDED:
        for entry in entries:
            entry.scores = [_without(int(entry.handicap or 0), score) for score in entry.scores]


def _without(handicap: int, score: Score | None) -> Score | None:
    if score is None or score.pins is None or score.balls:
        return score
    return Score(min(max(0, score.pins - handicap), PERFECT), score.mark)


def _written(entry: SheetEntry, mark: Mark) -> int | None:
    return next((score.pins for score in entry.scores if score and score.mark is mark), None)


def settle_handicaps(entries: list[SheetEntry], games: int, asker: Asker) -> None:
    """Leave each entry with its handicap for one game, in whole pins, however the sheet has it."""
    stated = {entry: entry.handicap for entry in entries if entry.handicap is not None}
    if not stated:
        _take_from_series(entries)
    elif odd := next((entry for entry, pins in stated.items() if pins.denominator > 1), None):
        cause = "a handicap is a whole number of pins; round the column, or leave it unused"
        text = f"Handicaps such as {odd.source[Role.HANDICAP]} have fractions. How does the league round them?"
        answers: dict[str, str] = {Rounding.DOWN: "Down", Rounding.NEAREST: "To the nearest"}
        answer = asker.ask(
            SheetQuestion("rounding of handicaps", text, answers, odd.source.error(cause, Role.HANDICAP))
        )
        for entry, pins in stated.items():
            entry.handicap = rounded(pins, Rounding(answer))
    elif _are_for_the_series(stated, games):
        asker.note(f"Every handicap divides by {games}, so they are taken to be for the series.")
        for entry, pins in stated.items():
            played = sum(map(bool, entry.scores))
            entry.handicap = pins // (played if played and pins % played == 0 else games)


def _take_from_series(entries: list[SheetEntry]) -> None:
    """HS may as well be a high series, which shows in pins that do not divide among the games."""
    each = {
        x: added_to_each_game(x, n) for x in entries if x.has_bowled and (n := stated_series(x, Role.HANDICAP_SERIES))
    }
    whole = {entry: int(pins) for entry, pins in each.items() if pins is not None and pins.denominator == 1}
    if 5 * len(whole) >= 4 * len(each):
        for entry, pins in whole.items():
            entry.handicap = pins if -PERFECT <= pins <= 2 * PERFECT else None


def _are_for_the_series(stated: dict[SheetEntry, Exact], games: int) -> bool:
    whole_nights = {pins for entry, pins in stated.items() if pins and sum(map(bool, entry.scores)) == games}
    return games ** min(len(whole_nights), 20) >= _UNLIKELY and all(pins % games == 0 for pins in whole_nights)


def flat_score(entries: list[SheetEntry]) -> int | None:
    """What bowlers without a handicap count a game, if their series with handicap are all alike whatever they bowl."""
    nights = [x for x in entries if x.handicap is None and all(score and not score.mark for score in x.scores)]
    counts = Counter(
        Fraction(n, len(x.scores)) for x in nights if x.scores and (n := stated_series(x, Role.HANDICAP_SERIES))
    )
    for pins, count in counts.most_common(1):
        if count > 1 and 2 * count > counts.total() and pins.denominator == 1 and pins <= 2 * PERFECT:
            return int(pins)
    return None
