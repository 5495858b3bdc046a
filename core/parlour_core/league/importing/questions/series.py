"""A night's series against its games."""

from collections.abc import Iterable
from dataclasses import replace

from parlour_core.bowling.game import PERFECT
from parlour_core.league.importing.cells.roles import GAMES, Role
from parlour_core.league.importing.cells.sources import Spot
from parlour_core.league.importing.cells.values import number_in, read_whole_number
from parlour_core.league.importing.entries import SheetEntry
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.model.score import ABSENT, Mark, Score

_MANY = 5
_MOST_OFFERED = 6


def stated_series(entry: SheetEntry) -> int | None:
    series = number_in(entry.source[Role.SERIES]) if entry.has_bowled else None
    return None if series is None else int(series)


def games_add_up_to_series(entry: SheetEntry, series: int) -> bool:
    """Whether a night's games make a series, with or without those that were not really bowled."""
    bowled = sum(score.pins or 0 for score in entry.scores if score and not score.missing)
    if series in (bowled, sum(entry.recorded), bowled + (entry.tie_break or 0)):
        return True
    unwritten = sum(1 for score in entry.scores if score and score.pins is None)
    return 0 <= series - sum(entry.pins) <= PERFECT * unwritten


def with_absent_scores_from_series(entries: list[SheetEntry], interview: Interview) -> list[SheetEntry]:
    """The entries, with absent scores worked out.

    Where every game says `absent`, a series shows what each was scored at.
    """

    def scored(entry: SheetEntry) -> SheetEntry:
        series, games = number_in(entry.source[Role.SERIES]), len(entry.scores)
        if entry.scores != (ABSENT,) * games or not series or series % games or not 0 < series <= PERFECT * games:
            return entry
        return entry._replace(scores=(Score(int(series // games), Mark.ABSENT),) * games)

    return [scored(x) if x.scores and x.scores[0] and x.scores[0].missing else x for x in entries]


def settle_wrong_series(entries: list[SheetEntry], interview: Interview) -> list[SheetEntry]:
    with_series = (entry for entry in entries if Role.SERIES in entry.source.values and entry.has_bowled)
    stated = [
        (x, n)
        for x in with_series
        if (n := interview.read_cell_or_ask(x.source, Role.SERIES, read_whole_number)) is not None
    ]
    wrong = [(entry, series) for entry, series in stated if not games_add_up_to_series(entry, series)]
    unexplained = [entry for entry, series in wrong if _score_left_out_of_series(entry, series) is None]
    if len(unexplained) >= _MANY and 2 * len(unexplained) > len(stated):
        return [_with_series_as_spare_column(entry) for entry in entries]
    changed = {entry.source: _ask_about_wrong_series(entry, series, interview) for entry, series in wrong}
    return [changed.get(entry.source, entry) for entry in entries]


def _with_series_as_spare_column(entry: SheetEntry) -> SheetEntry:
    """The entry with its series among the spare columns, where the checks find what it holds, or ask."""
    source = entry.source.with_values({Role.SERIES: ""})
    if not source.has_column(Role.SERIES):
        return entry
    strip = source.strip._replace(spare={**source.strip.spare, Role.SERIES: source.strip.roles[Role.SERIES]})
    return entry._replace(source=replace(source, strip=strip))


def _score_left_out_of_series(entry: SheetEntry, series: int) -> int | None:
    """The pins of the equal games without which the rest add up."""
    bowled = [score.pins for score in entry.scores if score and score.pins and not score.mark and not score.balls]
    return next((x for x in bowled if sum(entry.pins) - x * bowled.count(x) == series), None)


def _ask_about_wrong_series(entry: SheetEntry, series: int, interview: Interview) -> SheetEntry:
    pins, left_out = entry.pins, _score_left_out_of_series(entry, series)
    sum_, advice = f"{' + '.join(map(str, pins))} = {sum(pins)}", "correct one of them"
    answers = {"games": "The games are right", "empty": "Leave them to type later"}
    if left_out is not None:
        answers["absent"], advice = (
            f"{left_out} is an absent score",
            f"{advice}, or write an absent score as a{left_out}",
        )
    question = SheetQuestion(
        f"series {entry.key}|{'+'.join(map(str, pins))}|{series}",
        f"In week {entry.week}, {entry.name} has {sum_}, but the series says {series}.",
        answers,
        entry.source.error(f"the games are {sum_}, but the series is {series}; {advice}", Role.SERIES),
        corrections=possible_score_corrections([entry], range(len(entry.scores)), series - sum(pins)),
    )
    is_presumed = left_out is not None and question.key not in interview.given
    answer = "absent" if is_presumed else interview.ask(question)
    if answer == "absent":
        scores = tuple(Score(left_out, Mark.ABSENT) if score == Score(left_out) else score for score in entry.scores)
        return entry._replace(scores=scores, unless_absent=question if is_presumed else None)
    return entry._replace(scores=(None,) * len(entry.scores)) if answer == "empty" else entry


def possible_score_corrections(
    entries: list[SheetEntry], games: Iterable[int], pins_short: int
) -> dict[str, tuple[Spot, str]]:
    """The scores that would each make a total right, the likeliest typing mistake first."""
    found = []
    for game in games:
        for entry in entries:
            score = entry.scores[game] if game < len(entry.scores) else None
            if score and score.pins is not None and not score.balls and 0 <= score.pins + pins_short <= PERFECT:
                meant, whose = score.pins + pins_short, f"{entry.name}'s game" if len(entries) > 1 else "Game"
                correction = entry.source.spot(GAMES[game]), f"{score.mark}{meant}"
                words = f"{whose} {game + 1} was {meant}, not {score.pins}"
                found.append((not _is_likely_typo(str(meant), str(score.pins)), words, correction))
    return {words: correction for _, words, correction in sorted(found, key=lambda each: each[0])[:_MOST_OFFERED]}


def _is_likely_typo(meant: str, typed: str) -> bool:
    """Whether a digit is dropped or wrong, or two are swapped."""
    if len(meant) != len(typed):
        return any(meant[:at] + meant[at + 1 :] == typed for at in range(len(meant)))
    return sorted(meant) == sorted(typed) or sum(a != b for a, b in zip(meant, typed, strict=True)) == 1
