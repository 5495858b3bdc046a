"""The roles of columns whose titles say nothing or mislead: proved by their arithmetic, or else asked about."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import StatisticsError, correlation, median

from parlour_core.bowling.game import PERFECT
from parlour_core.league.importing.cells.dates import is_date
from parlour_core.league.importing.cells.roles import GAMES, NAMES, SCORES, TEAMS, Role, game_number, role_of, title_key
from parlour_core.league.importing.cells.sources import Row
from parlour_core.league.importing.cells.titles import EVERY_NIGHT
from parlour_core.league.importing.cells.values import ABSENCE, number_in, read_yes_or_no, suits_role
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.importing.layouts.headings import heading_values_in, team_headings
from parlour_core.league.importing.layouts.totals import has_a_totals_label
from parlour_core.league.importing.tables import SheetColumn, SheetTable
from parlour_core.league.model.match import WEEK_LIMIT
from parlour_core.league.model.names import name_key
from parlour_core.league.results.scoring.figures import Exact
from parlour_core.text import quoted

_NIGHTS_SAMPLED = 600
_ASIDES = re.compile(r"\b(?:notes?|comments?|remarks?|where|venue|location|cent(?:re|er)|e-?mail|phone|high|rank)\b")
_A_GAME = "A game"
_FIGURES = (Role.UNUSED, Role.SERIES, Role.HANDICAP_SERIES, Role.PINS_SO_FAR, Role.POINTS, Role.HANDICAP)
_MAY_COME_TWICE = (*_FIGURES, Role.AVERAGE, Role.TEAM_POINTS, Role.GAMES_SO_FAR, Role.LOST)
_WORDING = {Role.BOWLER: "The bowlers' names", Role.OWN_SCORES: "The scores of a bowler of that name"}
_WORDING |= {Role.GAME: "The game's number", Role.ABSENT: "Who was absent", Role.UNUSED: "Something else"}

Cells = Mapping[str, str]
"""A bowler's night, by the columns' titles."""


class TableSample:
    """Some of a table's nights, to try a role on."""

    def __init__(self, table: SheetTable) -> None:
        self.table = table
        self.roles = {column.title: column.role for column in table.columns}
        self.open = list(dict.fromkeys(x.title for x in table.columns if x.role is Role.UNUSED and not x.is_chosen))
        self.unknown = [x for x in self.open if role_of(x) is Role.UNUSED and not _ASIDES.search(x.casefold())]
        """Those whose titles say nothing of what they hold."""
        strips = dict.fromkeys((x.night, x.block) for x in table.columns if x.night != EVERY_NIGHT or x.block)
        rows = [x for x in table.rows[:_NIGHTS_SAMPLED] if x not in table.repeats and not has_a_totals_label(x)]
        self.nights: list[Cells] = []
        for night, block in list(strips or [(EVERY_NIGHT, 0)])[: 2 * _NIGHTS_SAMPLED // (len(rows) + 1) + 1]:
            own = [x for x in table.columns if x.night in (night, EVERY_NIGHT) and x.block in (block, 0)]
            nights = ({x.title: cell for x in own if (cell := row.cell(x.at))} for row in rows)
            self.nights += (cells for cells in nights if any(_looks_like_pins(cell) for cell in cells.values()))

    def title(self, *roles: Role) -> str:
        return next((title for title, role in self.roles.items() if role in roles), "")

    def cells(self, title: str) -> list[str]:
        return [night[title] for night in self.nights if title in night]

    def is_mostly(self, title: str, test: Callable[[str], object]) -> bool:
        """Whether most of a column's cells pass a test.

        A few cells without a title are strays, and no column of anything.
        """
        cells = self.cells(title)
        is_stray = title.startswith("Column ") and 3 * len(cells) < len(self.nights)
        return bool(cells) and not is_stray and 5 * sum(bool(test(cell)) for cell in cells) >= 4 * len(cells)

    def games(self) -> list[str]:
        return [title for title, role in self.roles.items() if role in SCORES]

    def figures(self, games: Sequence[str], *titles: str) -> list[tuple[list[Exact], list[Exact]]]:
        """The games and these figures, of each night that has them all as plain numbers."""
        nights = ([number_in(night.get(title, "")) for title in (*games, *titles)] for night in self.nights)
        whole = (own for night in nights if len(own := [x for x in night if x is not None]) == len(night))
        return [(own[: len(games)], own[len(games) :]) for own in whole if any(own[: len(games)])]

    def value_counts_by_bowler(self, title: str) -> list[Counter[str]]:
        values: dict[str, Counter[str]] = defaultdict(Counter)
        for night in self.nights:
            if title in night:
                values[night.get(self.title(*NAMES), "")][night[title]] += 1
        return list(values.values())

    def is_constant_per_bowler(self, title: str) -> bool:
        """Whether each bowler mostly has one value."""
        own = self.value_counts_by_bowler(title)
        return 5 * sum(max(values.values()) for values in own) >= 4 * sum(values.total() for values in own)


def with_column_roles_found(tables: Sequence[SheetTable], interview: Interview) -> dict[SheetTable, SheetTable]:
    """Each table with the roles that its figures prove, and those that the user gives when asked.

    Tables with the same titles are judged as one. A question waits for those before it, whose answers may settle it.
    """
    alike: dict[tuple[SheetColumn, ...], list[SheetTable]] = defaultdict(list)
    for table in tables:
        alike[table.columns].append(table)
    known: dict[SheetTable, SheetTable] = {}
    for own in alike.values():
        repeats = frozenset().union(*(table.repeats for table in own))
        sample = TableSample(replace(own[0], rows=tuple(row for table in own for row in table.rows), repeats=repeats))
        for step in (
            _find_game_columns_by_sum,
            _find_name_column,
            _find_game_columns,
            _find_series_column,
            _find_handicap_column,
            _find_missing_roles,
            _settle_week_or_game_column,
            _find_remarks_column,
        ):
            if not has_open_column_question(interview) and (roles := step(sample, interview)):
                sample = TableSample(sample.table.with_roles(roles))
        known |= {table: replace(table, columns=sample.table.columns) for table in own}
    return known


def has_open_column_question(interview: Interview) -> bool:
    """Whether a column is still unknown, so that reading on would only give guesses."""
    asked = (x for x in interview.asked.values() if x.key.startswith("column ") and not x.can_wait)
    return interview.is_open(*(question.key for question in asked))


def check_header(table: SheetTable) -> None:
    """Raises InputError for titles that contradict each other."""
    for column in table.clashes:
        if column.role not in _MAY_COME_TWICE:
            raise table.error("two columns claim this role; say what this one holds, even if it is Unused", column)
    for column in (x for x in table.columns if Role.OWN_SCORES in table.roles and x.role in SCORES - {Role.OWN_SCORES}):
        cause = f'other columns are each one bowler\'s, so whose are these? Give it the role "{Role.OWN_SCORES}" too'
        raise table.error(cause, column)
    roles = {(column.night, column.role) for column in table.columns}
    is_across = any(column.night != EVERY_NIGHT for column in table.columns)
    for column in table.columns:
        if is_across and column.role in GAMES and column.night == EVERY_NIGHT:
            raise table.error("this game is under no week; put each week's title above its first column", column)
        follows_gap = column.role in GAMES[1:] and (column.night, GAMES[GAMES.index(column.role) - 1]) not in roles
        number = None if column.is_chosen else game_number(column.title)
        if follows_gap or (number is not None and not 1 <= number <= len(GAMES)):
            raise table.error(f"games must be numbered from 1 without a gap, up to {len(GAMES)}", column)


def _looks_like_pins(cell: str) -> bool:
    return (number_in(cell) or 0) >= 30


def _is_score(cell: str) -> bool:
    return 30 <= (number_in(cell.lstrip("abvx")) or 0) <= PERFECT or bool(ABSENCE.fullmatch(cell))


def _is_word(cell: str) -> bool:
    return sum(map(str.isalpha, cell[:50])) > 1 and "@" not in cell and not is_date(cell) and not _is_score(cell)


def _are_mostly_true(results: Iterable[bool]) -> bool:
    counts = Counter(results)
    return counts[True] > counts[False]


def _ask_column_role(sample: TableSample, title: str, roles: Sequence[str], interview: Interview) -> str:
    column = next(column for column in sample.table.columns if column.title == title)
    answers = {str(role): _WORDING.get(role, role) for role in (*roles, Role.UNUSED)}  # type: ignore[call-overload]
    likely = next((x for x in GAMES if x not in sample.table.roles), GAMES[0]) if roles[0] == _A_GAME else roles[0]
    cause = f'the title is not known; say what the column holds with --column "{title}={likely}", or "{title}=Unused"'
    text = f"What does the column {quoted(title)} hold? It starts with {quoted(sample.cells(title)[0])}."
    return interview.ask(SheetQuestion(f"column {title_key(title)}", text, answers, sample.table.error(cause, column)))


def _next_game_roles(sample: TableSample, games: Iterable[str]) -> dict[str, Role]:
    """Roles for more games, from left to right. Those that have their numbers keep them."""
    free = (role for role in GAMES if role not in sample.table.roles)
    return dict(zip((title for title in games if title in sample.open), free, strict=False))


def _total_column_of(sample: TableSample, games: Sequence[str], titles: Iterable[str]) -> str:
    """The column that is the sum of these games."""
    others = (title for title in titles if title not in games)
    return next((x for x in others if _are_mostly_true(sum(own) == n for own, (n,) in sample.figures(games, x))), "")


def _figure_columns(sample: TableSample) -> list[str]:
    columns = sorted(sample.table.columns, key=lambda column: column.role is not Role.SERIES)
    return list(dict.fromkeys(x.title for x in columns if x.role in _FIGURES and not x.is_chosen))


def _find_game_columns_by_sum(sample: TableSample, interview: Interview) -> dict[str, Role]:
    """Scores side by side that add up to another column are the games."""
    titled = sample.games()
    scores = [x for x in sample.roles if x in titled or (x in sample.open and sample.is_mostly(x, _is_score))]
    if Role.SCORE in sample.table.roles or not sample.table.has_bowlers or len(scores) > 2 * len(GAMES):
        return {}
    runs = [scores[start:end] for start in range(len(scores)) for end in range(start + 2, len(scores) + 1)]
    for games in sorted((run for run in runs if set(run) > set(titled)), key=len, reverse=True):
        if len(games) <= len(GAMES) and _total_column_of(sample, games, _figure_columns(sample)):
            return _next_game_roles(sample, games)
    return {}


def _find_name_column(sample: TableSample, interview: Interview) -> dict[str, Role]:
    if sample.table.has_bowlers or Role.OWN_SCORES in sample.table.roles:
        return {}
    # A name is on every row, unless it is written once for a bowler's games.
    rows_each = len(GAMES) if Role.GAME in sample.table.roles else 2
    words = [
        x
        for x in sample.unknown
        if sample.is_mostly(x, _is_word) and rows_each * len(sample.cells(x)) > len(sample.nights)
    ]
    for title in sorted(words, key=lambda each: -len(set(sample.cells(each)))):
        roles = [Role.BOWLER] if sample.table.roles & TEAMS else [Role.BOWLER, Role.TEAM]
        if _ask_column_role(sample, title, roles, interview) == Role.BOWLER:
            return {} if has_open_column_question(interview) else {title: Role.BOWLER}
    return {}


def _find_game_columns(sample: TableSample, interview: Interview) -> dict[str, Role]:
    """The columns that hold games.

    Scores under an unknown title are asked about, unless a series shows that the known games are all.
    """
    if roles := _find_game_columns_by_sum(sample, interview):
        return roles
    titled, titles = sample.games(), list(sample.roles)
    scores = [x for x in sample.open if sample.is_mostly(x, _is_score) and not _ASIDES.search(x.casefold())]
    is_complete = Role.SCORE in sample.table.roles or (
        titled and _total_column_of(sample, titled, _figure_columns(sample))
    )
    if is_complete or Role.OWN_SCORES in sample.table.roles:
        return {}
    answers: dict[str, str] = {}
    for title in sorted(scores, key=lambda x: min((abs(titles.index(x) - titles.index(y)) for y in titled), default=0)):
        games = {*titled, *(x for x, answer in answers.items() if answer == _A_GAME)}
        is_beside = not games.isdisjoint(titles[max(0, titles.index(title) - 1) : titles.index(title) + 2])
        if not titled or (is_beside and _is_not_derived_from_games(sample, title)):
            offered = [_A_GAME, Role.ENTERING, Role.AVERAGE, Role.HANDICAP]
            offered = offered if sample.table.has_bowlers else [Role.OWN_SCORES, _A_GAME]
            answers[title] = _ask_column_role(sample, title, offered, interview)
    if has_open_column_question(interview):
        return {}
    chosen = [title for title in titles if answers.get(title) == _A_GAME]
    has_rows_of_games = len(chosen) == 1 and not titled and all(x.night == EVERY_NIGHT for x in sample.table.columns)
    roles = {chosen[0]: Role.SCORE} if has_rows_of_games else _next_game_roles(sample, chosen)
    return {title: Role(answer) for title, answer in answers.items() if answer != _A_GAME} | roles


def _is_not_derived_from_games(sample: TableSample, title: str) -> bool:
    """Whether a column is nothing that arithmetic can show: an average, a high game, or a game with its handicap."""
    nights = sample.figures(sample.games(), title)
    is_their_mean = _are_mostly_true(abs(float(sum(games) / len(games) - n)) < 1 for games, (n,) in nights)
    is_their_best = bool(nights) and all(max(games) <= n for games, (n,) in nights) and len(nights) > 3
    handicap = sample.title(Role.HANDICAP) or next(iter(_handicap_and_total_columns(sample)), "")
    with_handicap = sample.figures(sample.games(), title, handicap)
    if _are_mostly_true(pins > 0 and n - pins in games for games, (n, pins) in with_handicap):
        return False
    return not (
        is_their_mean or is_their_best or handicap == title or _handicap_falls_with_average(sample, title, handicap)
    )


def _find_series_column(sample: TableSample, interview: Interview) -> dict[str, Role]:
    """The role for the column that is the sum of the games, whatever it is called."""
    if Role.SCORE in sample.table.roles or len(games := sample.games()) < 2:
        return {}
    titled, title = sample.title(Role.SERIES), _total_column_of(sample, games, _figure_columns(sample))
    is_chosen = any(x.is_chosen and x.role is Role.SERIES for x in sample.table.columns)
    if not title or title == titled or is_chosen:
        return {}
    # In a first week the pins so far are the series, and in a scratch league so is the series with handicap.
    if sample.roles[title] is Role.HANDICAP_SERIES or (
        sample.roles[title] is Role.PINS_SO_FAR and Role.GAMES_SO_FAR in sample.table.roles
    ):
        return {}
    interview.note(f"{quoted(title)} is the sum of the games, so it is the series.")
    return {titled: Role.UNUSED, title: Role.SERIES}


def _handicap_and_total_columns(sample: TableSample) -> tuple[str, str] | tuple[()]:
    """The column that makes up the gap between the games and a total, and that total."""
    games, titled = sample.games(), sample.title(Role.HANDICAP)
    for total in _figure_columns(sample):
        for title in [titled] if titled else sample.open:
            nights = [(n - sum(own), len(own), x) for own, (x, n) in sample.figures(games, title, total) if x]
            if title != total and _are_mostly_true(gap in (pins, pins * count) for gap, count, pins in nights):
                return title, total
    return ()


def _find_handicap_column(sample: TableSample, interview: Interview) -> dict[str, Role]:
    """A total that lies a whole handicap a game above the games is the series with handicap."""
    roles: dict[str, Role] = {}
    total, games = "", sample.games()
    if found := _handicap_and_total_columns(sample):
        roles[found[0]], total = Role.HANDICAP, found[1]
    elif len(games) > 1 and Role.HANDICAP_SERIES not in sample.table.roles:
        for title in _figure_columns(sample):
            gaps = [n - sum(own) for own, (n,) in sample.figures(games, title)]
            whole = [gap for gap in gaps if gap % len(games) == 0 and 0 <= gap <= 200 * len(games)]
            if len(whole) > 3 and 5 * len(whole) >= 4 * len(gaps) and _are_mostly_true(map(bool, whole)):
                total = title
    if total and Role.SCORE not in sample.table.roles:
        roles |= {sample.title(Role.HANDICAP_SERIES): Role.UNUSED} | {total: Role.HANDICAP_SERIES}
    roles = {title: role for title, role in roles.items() if title and role is not sample.roles[title]}
    for title in (title for title, role in roles.items() if role is not Role.UNUSED):
        interview.note(f"By its arithmetic, {quoted(title)} is the {roles[title].lower()}.")
    return roles


def _handicap_falls_with_average(sample: TableSample, average: str, handicap: str) -> bool:
    pairs = [(float(x), float(y)) for (x,), (y,) in sample.figures([average], handicap) if y]
    return len(set(pairs)) > 3 and _correlation(pairs) < -0.98


def _correlation(pairs: Sequence[tuple[float, float]]) -> float:
    try:
        return correlation([x for x, _ in pairs], [y for _, y in pairs])
    except StatisticsError:
        return 0


def _find_missing_roles(sample: TableSample, interview: Interview) -> dict[str, Role]:
    """The roles that a sheet lacks, where reading on without one would give wrong figures."""
    roles: dict[str, Role] = {}
    # The team comes first, since the opponents are known by being teams.
    for title in sorted(sample.open, key=lambda each: not sample.is_constant_per_bowler(each)):
        if title in sample.unknown and sample.is_mostly(title, bool):
            own = TableSample(sample.table.with_roles(roles)) if roles else sample
            if proved := _proved_role(own, title):
                roles[title] = proved
            elif possible := list(_possible_roles(own, title)):
                answer = _ask_column_role(own, title, possible, interview)
                if has_open_column_question(interview):
                    break
                roles[title] = Role(answer)
    return roles


def _proved_role(sample: TableSample, title: str) -> Role | None:
    known, cells = sample.table.roles, sample.cells(title)
    is_birthday = len(set(cells)) > 1 and sample.table.has_bowlers and sample.is_constant_per_bowler(title)
    if Role.DATE not in known and all(map(is_date, cells)) and not is_birthday:
        return Role.DATE
    side = sample.title(*TEAMS) or sample.title(*NAMES)
    pairs = {(name_key(x[side]), name_key(x[title])) for x in sample.nights if side in x and title in x}
    # Opponents name each other.
    if Role.OPPONENT not in known and _are_mostly_true(one != other and (other, one) in pairs for one, other in pairs):
        return Role.OPPONENT
    if Role.AVERAGE not in known and sample.is_mostly(title, _is_score):
        return Role.AVERAGE if _handicap_falls_with_average(sample, title, sample.title(Role.HANDICAP)) else None
    return None


def _possible_roles(sample: TableSample, title: str) -> Iterator[Role]:
    table, known, cells = sample.table, sample.table.roles, sample.cells(title)
    nights = [(float(sum(games)) / len(games), float(n)) for games, (n,) in sample.figures(sample.games(), title)]
    is_small = all(cell.isdecimal() and int(cell[:9]) <= WEEK_LIMIT for cell in cells)
    is_small = is_small and not sample.is_mostly(title, _is_score)
    if (
        Role.TEAM not in known
        and table.has_bowlers
        and sample.is_constant_per_bowler(title)
        and not team_headings(table)
    ):
        sizes = Counter(values.most_common(1)[0][0] for values in sample.value_counts_by_bowler(title))
        if len(sizes) > 1 and (
            sample.is_mostly(title, _is_word) or (is_small and not known & TEAMS and min(sizes.values()) > 1)
        ):
            yield Role.TEAM
    has_headings = any(
        heading_values_in(row).keys() & {Role.WEEK, Role.DATE}
        for row in (Row(0, (table.page,)), *table.above, *table.rows[:200])
    )
    if is_small and len(set(cells)) > 1 and not sample.is_constant_per_bowler(title):
        is_undated = known.isdisjoint((Role.WEEK, Role.DATE)) and all(x.night == EVERY_NIGHT for x in table.columns)
        if is_undated and not has_headings:
            yield from (Role.WEEK, Role.GAME) if Role.SCORE in known and Role.GAME not in known else (Role.WEEK,)
    is_near = nights and median(abs(pins - figure) for pins, figure in nights) < 35
    if Role.ENTERING not in known and is_near and sample.is_mostly(title, _is_score):
        is_entering = sample.is_constant_per_bowler(title)
        if (is_entering or Role.AVERAGE not in known) and _is_not_derived_from_games(sample, title):
            yield from (Role.ENTERING, Role.AVERAGE) if is_entering else (Role.AVERAGE, Role.ENTERING)
    if known.isdisjoint((Role.HANDICAP, Role.HANDICAP_SERIES)) and len(nights) > 3 and _correlation(nights) < -0.5:
        yield from [Role.HANDICAP] if median(figure for _, figure in nights) >= 10 else []
    if Role.ABSENT not in known and all(suits_role(Role.AHEAD, cell) and not ABSENCE.search(cell) for cell in cells):
        marked = [{x.get(game) for game in sample.games()} for x in sample.nights if read_yes_or_no(x.get(title, ""))]
        if 0 < 3 * len(marked) <= len(sample.nights) and all(len(games) == 1 for games in marked):
            yield Role.ABSENT


def _settle_week_or_game_column(sample: TableSample, interview: Interview) -> dict[str, Role]:
    """Settle whether a column numbers the weeks or the games. `Round` is no week if it starts again on each date."""
    week, date = sample.title(Role.WEEK), sample.title(Role.DATE)
    if not week or Role.SCORE not in sample.table.roles or Role.GAME in sample.table.roles:
        return {}
    numbers: dict[str, set[str]] = defaultdict(set)
    for night in (night for night in sample.nights if week in night and date in night):
        numbers[night[date]].add(night[week])
    column = next(column for column in sample.table.columns if column.title == week)
    if column.is_chosen or not _are_mostly_true({"1", "2"} <= own for own in numbers.values()):
        return {}
    facts = f"{quoted(week)} starts again from 1 on each date"
    refusal = sample.table.error(f"{facts}, so it is read as the number of the game", column)
    answers = {Role.GAME.value: _WORDING[Role.GAME], Role.WEEK.value: "The week"}
    question = SheetQuestion(f"column {title_key(week)}", f"{facts}. What is it?", answers, refusal, can_wait=True)
    return {week: Role(interview.ask(question))}


def _find_remarks_column(sample: TableSample, interview: Interview) -> dict[str, Role]:
    """The role for an unused column that says that somebody was absent, whatever its title."""
    nights = {column.night for column in sample.table.columns if column.role in SCORES}
    spare = [x for x in sample.table.columns if x.title in sample.open and x.night in nights]
    counts = Counter(x.title for x in spare for row in sample.table.rows if ABSENCE.search(row.cell(x.at)))
    return {} if Role.REMARKS in sample.table.roles else {x: Role.REMARKS for x, _ in counts.most_common(1)}
