"""Every sum that a sheet states, worked out again. A column or a row of totals is known by the sum that it equals."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from parlour_core.league.importing.cells.roles import GAMES, Role
from parlour_core.league.importing.cells.sources import Row, SheetError, Source, error_at
from parlour_core.league.importing.cells.values import number_in
from parlour_core.league.importing.entries import SheetEntry
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.importing.layouts.totals import HANDICAP_LABEL, POINTS_LABEL, label_of
from parlour_core.league.importing.questions.series import (
    games_add_up_to_series,
    possible_score_corrections,
    stated_series,
)
from parlour_core.league.importing.rules.figures import StatedSide
from parlour_core.league.importing.rules.slips import Slip, Tally, tally_of
from parlour_core.league.model.rulebook.rules import AverageRules
from parlour_core.league.results.scoring.figures import Exact, LineResult
from parlour_core.league.results.season import Season
from parlour_core.text import quoted

_FIGURES_TRIED, _MANY = 60, 5
_CHECKED_ROLES = (Role.HANDICAP_SERIES, Role.PINS_SO_FAR, Role.GAMES_SO_FAR, Role.AVERAGE)
_IN_A_TOTAL = (Role.SERIES, Role.HANDICAP_SERIES, Role.PINS_SO_FAR, Role.HANDICAP)


class CheckedGame(NamedTuple):
    number: int
    pins: int
    handicap: int
    is_bowled: bool
    is_extra: bool


class CheckedNight(NamedTuple):
    """A bowler's night, with all that the sheet's sums may be made of."""

    entry: SheetEntry
    games: list[CheckedGame]
    earlier: tuple[int, int]
    """The pins and games of the bowler's record before it."""
    season: list[list[int]]
    """The games of all the bowler's nights in the sheet."""
    carried: tuple[int, int]
    entering: int | None
    average: int
    rests_on_rules: bool
    """Whether the rules give one of its scores."""


class StatedFigure(NamedTuple):
    value: Exact
    night: CheckedNight
    """The bowler's whose row it is in; for a row of totals, the last above."""
    team: list[CheckedNight]
    side: StatedSide
    game: int | None
    """Where it stands under one game, or in its row."""
    row: Row
    at: int
    previous: Exact | None = None
    """The same column's figure for the bowler's night before."""


class Meaning(NamedTuple):
    """What a column or a row of totals may hold."""

    name: str
    values: Callable[[StatedFigure], Sequence[Exact]]
    """Those that would be right. They differ in whether they count absent scores, or a handicap."""
    covers: Callable[[StatedFigure], list[CheckedNight]] | None = None
    """For a sum, the nights whose scores are in it."""
    has_handicap: bool = False
    is_running: bool = False
    """It rests on earlier weeks."""


class CheckedSums(NamedTuple):
    tally: Tally = Tally()
    titles: frozenset[str] = frozenset()
    """Of the columns without a role that turned out to hold a sum."""
    slips: tuple[Slip, ...] = ()


def _possible_sums(
    nights: list[CheckedNight], game: int | None, *, scratch: bool = True, handicap: bool = False
) -> list[Exact]:
    games = [
        x for night in nights for x in night.games if game in (None, x.number) and (len(nights) == 1 or not x.is_extra)
    ]
    parts = [(x.is_bowled, (x.pins if scratch else 0) + (x.handicap if handicap else 0)) for x in games]
    return [sum(pins for _, pins in parts), sum(pins for is_bowled, pins in parts if is_bowled)]


def _possible_sums_with_handicap(x: StatedFigure, nights: list[CheckedNight]) -> list[Exact]:
    """What a total with handicap may be.

    A team's handicap may be stated for it as a whole, and an absent score may have had none.
    """
    sums, scratch = _possible_sums(nights, x.game, handicap=True), _possible_sums(nights, x.game)[0]
    stated = x.side.handicap[0] if x.side.handicap and len(nights) > 1 else None
    return sums if stated is None else [sums[0], *(scratch + n for n in _possible_handicap_totals(x, stated))]


def _possible_handicap_totals(x: StatedFigure, handicap: int) -> list[int]:
    games = len(x.night.entry.scores)
    return [handicap, handicap * games] if x.game is None else [handicap, handicap // games]


def _possible_team_handicaps(x: StatedFigure) -> list[Exact]:
    sums = [
        *_possible_sums(x.team, x.game, scratch=False, handicap=True),
        _possible_sums(x.team, 0, scratch=False, handicap=True)[0],
    ]
    return [*sums, *(_possible_handicap_totals(x, x.side.handicap[0]) if x.side.handicap else ())]


def _average_if_any(pins: int, games: int) -> list[Exact]:
    return [Fraction(pins, games)] if games else []


def _possible_night_averages(x: StatedFigure) -> list[Exact]:
    """What a night's average may be.

    A spreadsheet may count an absent game at its score, leave it out, or count it as nothing.
    """
    bowled, written = x.night.entry.recorded, x.night.entry.pins
    counts = ((bowled, len(bowled)), (written, len(written)), (bowled, len(x.night.entry.scores)))
    return [average for games, count in counts for average in _average_if_any(sum(games), count)]


def _pins_and_games_so_far(x: StatedFigure) -> tuple[int, int]:
    return x.night.earlier[0] + sum(x.night.entry.recorded), x.night.earlier[1] + len(x.night.entry.recorded)


def _possible_running_counts(x: StatedFigure, part: int) -> list[Exact]:
    """What a running count may be. A running count that has gone wrong once is right again from the next night on."""
    step = _pins_and_games_so_far(x)[part] - x.night.earlier[part]
    return [_pins_and_games_so_far(x)[part], *([] if x.previous is None else [x.previous + step])]


def _season_pins_and_games(x: StatedFigure) -> tuple[int, int]:
    return x.night.carried[0] + sum(map(sum, x.night.season)), x.night.carried[1] + sum(map(len, x.night.season))


def _own_night(x: StatedFigure) -> list[CheckedNight]:
    return [x.night]


def _team_nights(x: StatedFigure) -> list[CheckedNight]:
    return x.team


def _game_with_handicap_meaning(game: int) -> Meaning:
    return Meaning(
        f"game {game + 1} with handicap", lambda x: _possible_sums([x.night], game, handicap=True), _own_night, True
    )


_OF_A_TEAM = (
    Meaning("the team's total", lambda x: _possible_sums(x.team, x.game), _team_nights),
    Meaning(
        "the team's total with handicap",
        lambda x: _possible_sums_with_handicap(x, x.team),
        _team_nights,
        has_handicap=True,
    ),
    Meaning("the team's handicap", _possible_team_handicaps, has_handicap=True),
)
_OF_A_BOWLER = (
    Meaning(
        "the series with handicap", lambda x: _possible_sums_with_handicap(x, [x.night]), _own_night, has_handicap=True
    ),
    Meaning("the series", lambda x: _possible_sums([x.night], x.game), _own_night),
    Meaning("the pins so far", lambda x: _possible_running_counts(x, 0), _own_night, is_running=True),
    Meaning("the games so far", lambda x: _possible_running_counts(x, 1), is_running=True),
    Meaning("the pins before the night", lambda x: x.night.earlier[:1], is_running=True),
    Meaning("the games before the night", lambda x: x.night.earlier[1:], is_running=True),
    Meaning("the number of games", lambda x: [len(x.night.entry.recorded)]),
    Meaning("the night's average", _possible_night_averages),
    Meaning("the average", lambda x: [x.night.average], is_running=True),
    Meaning(
        "the average so far",
        lambda x: [*_average_if_any(*_pins_and_games_so_far(x)), *filter(None, [x.night.entering])],
        is_running=True,
    ),
    Meaning("the night's high game", lambda x: sorted(x.night.entry.pins)[-1:]),
    Meaning("the season's pins", lambda x: _season_pins_and_games(x)[:1], is_running=True),
    Meaning("the season's games", lambda x: _season_pins_and_games(x)[1:], is_running=True),
    Meaning("the season's average", lambda x: _average_if_any(*_season_pins_and_games(x)), is_running=True),
    Meaning(
        "the season's high game", lambda x: sorted(max(own) for own in x.night.season if own)[-1:], is_running=True
    ),
    Meaning("the season's high series", lambda x: [max(map(sum, x.night.season))], is_running=True),
    *map(_game_with_handicap_meaning, range(6)),
    *_OF_A_TEAM,
)


def has_sums_to_check(sources: Sequence[Source]) -> bool:
    return any(x.borrowed.totals or x.strip.spare or not x.values.keys().isdisjoint(_CHECKED_ROLES) for x in sources)


def tally_of_agreeing_series(entries: Sequence[SheetEntry]) -> Tally:
    """How many of the stated series agree with their games. Those that disagree have been asked about already."""
    stated = ((entry, stated_series(entry)) for entry in entries if Role.SERIES in entry.source.values)
    return tally_of([games_add_up_to_series(entry, series) for entry, series in stated if series is not None])


def check_sums(
    season: Season, sides: Sequence[StatedSide], interview: Interview, *, rules_are_open: bool
) -> CheckedSums:
    """Check the sheet's totals against its scores.

    While a rule is still to be answered, the sums that rest on it wait.
    """
    agreements, titles, slips = [], set(), []
    # One mistyped score puts several sums out, and is asked about once.
    doubted = {
        id(x)
        for x in sides
        if any((n := stated_series(y)) is not None and not games_add_up_to_series(y, n) for y in x.entries)
    }
    for (title, is_row), figures in sorted(_stated_figures(season, sides).items(), key=lambda each: each[0][1]):
        meaning = _best_fitting_meaning(title, figures, is_row=is_row)
        if meaning is None:
            if (is_row or title in Role.__members__.values()) and not rules_are_open:
                _ask_about_unexplained_totals(title, figures[0], is_row, interview)
            continue
        titles.add(title)
        for figure in figures:
            nights = meaning.covers(figure) if meaning.covers else figure.team
            lacks_handicap = meaning.has_handicap and any(x.entry.handicap is None for x in nights)
            if not (values := meaning.values(figure)) or not (figure.value or 0 in values):
                continue
            if is_right := _matches_any_value(figure.value, values):
                agreements.append(True)
            if is_right or (meaning.is_running and figure.side.is_after_gap):
                continue
            if rules_are_open and (lacks_handicap or any(night.rests_on_rules for night in nights)):
                continue
            agreements.append(False)
            if not meaning.covers:
                slips.append(_slip_of_figure(figure, meaning, values[0]))
            elif id(figure.side) not in doubted:
                doubted.add(id(figure.side))
                interview.ask(
                    _question_about_figure(
                        title, figure, meaning, nights, values[-1] if meaning.is_running else values[0]
                    )
                )
    return CheckedSums(tally_of(agreements), frozenset(titles), tuple(slips))


def _matches_any_value(stated: Exact, values: Sequence[Exact]) -> bool:
    """Whether a stated figure is one of these. An average may be rounded either way."""
    return stated in values or any(isinstance(value, Fraction) and abs(stated - value) < 1 for value in values)


def _best_fitting_meaning(title: str, figures: list[StatedFigure], *, is_row: bool) -> Meaning | None:
    # A column of zeros shows nothing, unless that is all there is, as in a scratch league's row of handicaps.
    telling = [figure for figure in figures if figure.value] or (figures if is_row else [])
    tried = telling[:: len(telling) // _FIGURES_TRIED + 1]

    def agreed(meaning: Meaning) -> int:
        return sum(_matches_any_value(figure.value, meaning.values(figure)) for figure in tried)

    best = max(_OF_A_TEAM if is_row else _OF_A_BOWLER, key=agreed)
    # A column of unknown title must agree too often for chance. One mistyped score may be half of a few totals.
    if is_row or title in Role.__members__.values():
        is_few = title == Role.HANDICAP_SERIES and len(figures) < _MANY
        return best if 2 * agreed(best) >= len(tried) or is_few else None
    return best if agreed(best) >= (2 / 3 if best.covers else 0.9) * len(tried) and agreed(best) > 1 else None


def _nights_by_side(season: Season, sides: Sequence[StatedSide]) -> Iterator[tuple[StatedSide, list[CheckedNight]]]:
    league = season.league
    bowled = defaultdict(list)
    for entry in (entry for side in sides for entry in side.entries):
        bowled[entry.bowler].append(entry.recorded)

    def record(bowler: int | None, side: StatedSide) -> tuple[int, int]:
        if bowler is None:
            return 0, 0
        history = season.averages.history(bowler, AverageRules())
        return history.tally(history.before(side.night))

    carried: dict[int | None, tuple[int, int]] = {}
    for side in sides:
        team = []
        for entry, result in side.lines(season):
            earlier = record(entry.bowler, side)
            rests = any(score and score.pins is None for score in entry.scores)
            entering = None if entry.bowler is None else league.bowler[entry.bowler].entering
            first = carried.setdefault(entry.bowler, earlier)
            team.append(
                CheckedNight(
                    entry,
                    list(_games_of_entry(entry, result)),
                    earlier,
                    bowled[entry.bowler],
                    first,
                    entering,
                    result.average.value,
                    rests,
                )
            )
        if league.format.has_matches or team:
            yield side, team


def _games_of_entry(entry: SheetEntry, result: LineResult) -> Iterator[CheckedGame]:
    for game, score in enumerate(entry.scores):
        counted = result.games[game] if game < len(result.games) else None
        if score and (counted or score.pins is not None):
            handicap = counted.handicap if counted else result.handicap.value
            handicap = handicap if entry.handicap is None else int(entry.handicap)
            pins = counted.scratch if counted else score.pins or 0
            yield CheckedGame(game, pins, handicap, not score.missing, score.is_extra)


def _stated_figures(season: Season, sides: Sequence[StatedSide]) -> dict[tuple[str, bool], list[StatedFigure]]:
    """The sheet's figures, by the title of a column or the label of a row of totals, and which it is."""
    found: dict[tuple[str, bool], list[StatedFigure]] = defaultdict(list)
    previous: dict[tuple[int | None, str], Exact] = {}
    seen = set()
    for side, team in _nights_by_side(season, sides):
        for night in team:
            entry, source = night.entry, night.entry.source
            roles = (x for x in _CHECKED_ROLES if x in source.values and not (x is Role.AVERAGE and entry.average))
            cells: list[tuple[str, Row, int, int | None]] = [
                (str(x), source.row, source.strip.roles[x], None) for x in roles if source.has_column(x)
            ]
            rows = {GAMES.index(role): own.row for role, own in source.borrowed.games.items()}
            for title, at in source.strip.spare.items():
                if len({row.cell(at) for row in rows.values()}) > 1:
                    cells += ((title, row, at, game) for game, row in rows.items())
                else:
                    cells.append((title, source.row, at, None))
            for title, row, at, game in cells if entry.has_bowled else ():
                # With the weeks across, a cell that all the weeks share is one figure.
                if (value := number_in(row.cell(at))) is not None and (
                    cell := (source.strip.page, row.number, at)
                ) not in seen:
                    seen.add(cell)
                    found[title, False].append(
                        StatedFigure(value, night, team, side, game, row, at, previous.get((entry.bowler, title)))
                    )
                    previous[entry.bowler, title] = value
        for label, figure in _figures_in_total_rows(side, team):
            found[label, True].append(figure)
    return found


def _figures_in_total_rows(side: StatedSide, team: list[CheckedNight]) -> Iterator[tuple[str, StatedFigure]]:
    times: Counter[tuple[str, object]] = Counter()
    for total in side.totals:
        if POINTS_LABEL.fullmatch(label := label_of(total)) or label.rstrip(":").endswith(("average", "avg")):
            continue
        games = total.borrowed.games
        times[key := (label, tuple(games))] += 1
        name = f"{label or 'total'}{f' ({times[key]})' if times[key] > 1 else ''}"
        # In a sheet with a row for each game, a lone total after the last game is the series.
        is_series = bool(games) and len(team[-1].games) > 1 and sum(label_of(x) == label for x in side.totals) == 1
        for role in (*GAMES, *_IN_A_TOTAL):
            spot = total.spot(role)
            if (value := number_in(total[role])) is not None and spot.column is not None:
                game = GAMES.index(role) if role in GAMES and not is_series else None
                is_handicap = role is Role.HANDICAP or HANDICAP_LABEL.fullmatch(label)
                if game is None or any(x.number == game for night in team for x in night.games):
                    title = "handicap" if is_handicap else name if role in GAMES else f"{name}, under {role}"
                    yield title, StatedFigure(value, team[-1], team, side, game, total.row, spot.column)


def _figure_error(title: str, figure: StatedFigure, cause: str) -> SheetError:
    return error_at(figure.night.entry.source.strip.page, figure.row, figure.at, title.capitalize(), cause)


def _name_of_figures_owner(figure: StatedFigure, meaning: Meaning) -> str:
    entry = figure.night.entry
    return (entry.team or "the bowlers") if meaning in _OF_A_TEAM else entry.name or "a vacant place"


def _question_about_figure(
    title: str, figure: StatedFigure, meaning: Meaning, nights: list[CheckedNight], worked_out: Exact
) -> SheetQuestion:
    entry, game = figure.night.entry, "" if figure.game is None else f" in game {figure.game + 1}"
    who = _name_of_figures_owner(figure, meaning)
    facts = f"the scores of {who}{game} make {worked_out}, but {meaning.name} says {figure.value}"
    games = range(len(entry.scores)) if figure.game is None else [figure.game]
    return SheetQuestion(
        f"sum {entry.key}|{title}|{figure.game}|{worked_out}|{figure.value}",
        f"In week {entry.week}, {facts}.",
        {"games": "The scores are right"},
        _figure_error(title, figure, f"{facts}; correct one of them"),
        corrections=possible_score_corrections(
            [night.entry for night in nights], games, int(figure.value - worked_out)
        ),
    )


def _slip_of_figure(figure: StatedFigure, meaning: Meaning, worked_out: Exact) -> Slip:
    name, why = meaning.name.removeprefix("the ").capitalize(), "The scores give another figure, which Parlour goes by."
    spot = _figure_error(name, figure, why).spot
    return Slip(
        figure.side.week, _name_of_figures_owner(figure, meaning), name, int(figure.value), int(worked_out), why, spot
    )


def _ask_about_unexplained_totals(title: str, first: StatedFigure, is_row: bool, interview: Interview) -> None:
    what = f"the rows called {quoted(title)} are" if is_row else f"the column {title} is"
    facts = f"most of {what} not what the scores add up to"
    key, is_series = "series column" if title == Role.SERIES else f"sums {title}", title == Role.SERIES
    refusal = _figure_error(
        title, first, f"{facts}; give it another role, such as Unused" if is_series else f"{facts}, so is not used"
    )
    interview.ask(SheetQuestion(key, f"M{facts[1:]}.", {"games": "Go by the scores"}, refusal, can_wait=not is_series))
