"""Reading a sheet into a league, stage by stage. It ends in the right league, or in a question."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from parlour_core.errors import InputError
from parlour_core.league.importing import merge
from parlour_core.league.importing.cells.roles import Role, title_key
from parlour_core.league.importing.cells.sources import Source
from parlour_core.league.importing.cells.values import read_week
from parlour_core.league.importing.columns import check_header, has_open_column_question, with_column_roles_found
from parlour_core.league.importing.entries import SheetEntry, entries_of, games_per_night, is_a_bowlers_row
from parlour_core.league.importing.fitting import Fitted, fit_rules_to_sheet
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.importing.layouts import sources_of
from parlour_core.league.importing.layouts.headings import league_title
from parlour_core.league.importing.lineups import with_lineups
from parlour_core.league.importing.matches import SheetMatch, matches_of, settle_teams_listed_in_pairs
from parlour_core.league.importing.pages import Corrected, Sheet, printable_name, with_corrections
from parlour_core.league.importing.people.bowlers import with_bowlers_identified
from parlour_core.league.importing.people.details import ROSTER_ROLES, with_bowler_details, with_payments
from parlour_core.league.importing.people.teams import with_entry_teams_filled_in, with_sheet_teams_added
from parlour_core.league.importing.questions import lineups, scores, sheets, weeks, with_doubts_settled
from parlour_core.league.importing.questions.handicaps import LATE_AVERAGES
from parlour_core.league.importing.rules.asking import TOPICS
from parlour_core.league.importing.rules.figures import missing_weeks
from parlour_core.league.importing.rules.finding import Given, Search
from parlour_core.league.importing.rules.slips import Slip, Tally
from parlour_core.league.importing.schedules.attaching import with_schedule_file, with_workbooks_schedule
from parlour_core.league.importing.standings import is_only_standings, known_standings_titles, league_from_standings
from parlour_core.league.importing.tables import SheetTable, tables_of
from parlour_core.league.model.league import League
from parlour_core.league.model.rulebook.rules import LeagueRules
from parlour_core.league.reports.notes import missing_scores_notes, short_handed_notes
from parlour_core.league.results.season import Season
from parlour_core.text import counted, listed, quoted


@dataclass(frozen=True, kw_only=True)
class Choices:
    into: League | None = None
    """None for a new league."""
    roles: Mapping[str, Role] = field(default_factory=dict)
    """By the columns' titles."""
    values: Mapping[Role, str] = field(default_factory=dict)
    """For the whole sheet, where no column holds them."""
    answers: Mapping[str, str] = field(default_factory=dict)
    """By the questions' keys, and by `correction_key`."""
    sheets: Sequence[str] = ()
    season: str | None = None
    schedule: Path | None = None
    rules: Given = Given()  # noqa: RUF009
    recalculate: bool = False


class Import(NamedTuple):
    season: Season
    summary: str
    tally: Tally
    fit: list[str]
    """How well the rules explain the sheet's own figures."""
    slips: list[Slip]
    changes: Sequence[str]
    """What it replaces or adds, besides scores for matches that had none."""
    added: Sequence[str]
    first_week: int
    checked_titles: frozenset[str]

    @property
    def league(self) -> League:
        return self.season.league

    @property
    def unpaired_match_count(self) -> int:
        """How many of its teams' nights have no known opponent."""
        return sum(match.unpaired for _, match in self.league.matches())

    @property
    def agreement_sentence(self) -> str:
        agreed, stated = self.tally
        if not stated:
            return "The sheet has no totals or other figures to check its scores by."
        return f"{agreed:,} of the sheet's {counted(stated, 'figure')} {'agrees' if agreed == 1 else 'agree'}."

    @property
    def cautions(self) -> list[str]:
        """Sentences on the weeks that are missing, the points that wait for scores, and the pins that do not count."""
        league, last = self.league, self.league.latest_week
        missing = [week for week in missing_weeks(league) if week > self.first_week]
        gaps = f"{'Week' if len(missing) == 1 else 'Weeks'} {listed(missing)} {'is' if len(missing) == 1 else 'are'}"
        return [
            *([f"{gaps} missing{', so later averages cannot be checked' if self.fit else ''}."] if missing else []),
            *missing_scores_notes(self.season, last),
            *short_handed_notes(self.season, self.first_week, last),
        ]


class Reading(NamedTuple):
    """What was understood. While a question is unanswered, the result is provisional or missing."""

    sheet: Corrected
    tables: Sequence[SheetTable]
    used: Sequence[SheetTable]
    """Those that the bowlers' figures were read from."""
    questions: Sequence[SheetQuestion]
    answers: Mapping[str, str]
    notes: Sequence[str]
    result: Import | None
    problem: InputError | None

    @property
    def unanswered(self) -> list[SheetQuestion]:
        return [question for question in self.questions if question.key not in self.answers]

    @property
    def ignored_column_titles(self) -> list[str]:
        """The titles of the columns that are neither used nor checked."""
        checked = self.result.checked_titles if self.result else frozenset()
        titles = [
            column.title
            for table in self.tables
            if table in self.used or table.is_standings
            for column in table.columns
            if column.role is Role.UNUSED
            and column.title not in (known_standings_titles(table) if table.is_standings else checked)
            if any(row.cell(column.at) for row in (table.header, *table.rows))
        ]
        return list(dict.fromkeys(titles))

    @property
    def unused_sheets(self) -> list[str]:
        used = {table.page for table in self.tables if table in self.used or table.is_standings}
        return [page.name for page in self.sheet.pages if page.name not in used]

    def result_without_asking(self, *, needs_rules: bool = True) -> Import:
        """The result where nobody can be asked. Raises InputError for a question that cannot wait."""
        pressing = [x for x in self.unanswered if not x.can_wait and (needs_rules or x.key not in TOPICS)]
        for question in (question for question in pressing if question.key not in TOPICS):
            raise question.refusal
        if pressing and self.result:
            causes = ". ".join(question.refusal.cause for question in pressing)
            raise InputError(f"{causes}. Or give --rules RULES.toml, or --usual-rules for the defaults")
        if not self.result:
            raise self.problem or InputError("The sheet was not read")
        return self.result


def understand_sheet(sheet: Sheet, choices: Choices) -> Reading:
    before = choices.into or League(sheet.name or League.name)
    remembered = {title: Role(role) for title, role in before.column_roles if role in set(Role)}
    roles = {title_key(title): (title, role) for title, role in {**remembered, **choices.roles}.items()}
    by_role = {LATE_AVERAGES: "no"} if any(role is Role.AVERAGE for _, role in roles.values()) else {}
    interview = Interview({**dict(before.sheet_answers), **choices.answers, **by_role})
    pages = with_corrections(sheet, interview.given)
    interview.answered |= {key: interview.given[key] for key in pages.changes.values()}
    if sheet.hidden:
        interview.note(f"Hidden sheets are left out: {listed([quoted(name) for name in sheet.hidden])}.")
    chosen = {key: role for key, (_, role) in roles.items()}
    tables = [table for page in pages.kept if page.rows for table in tables_of(page, chosen)]
    used, result, problem = list[SheetTable](), None, None
    try:
        tables = _with_roles_inferred(tables, choices, interview)
        if not has_open_column_question(interview):
            used, sources = _tables_and_sources(tables, choices, interview)
            before = replace(before, column_roles=tuple((title, role.value) for title, role in roles.values()))
            result = _import_sources(sheet.name, tables, used, sources, before, choices, interview)
    except InputError as error:
        problem = error
    return Reading(
        pages, tables, used, list(interview.asked.values()), interview.answered, interview.notes, result, problem
    )


def _has_bowlers_pin_totals(table: SheetTable) -> bool:
    pins = table.roles & {Role.PINS_SO_FAR, Role.CARRIED_PINS, Role.SERIES}
    has_games = table.roles & {Role.GAMES_SO_FAR, Role.CARRIED_GAMES}
    return table.has_bowlers and bool(pins) and (bool(has_games) or Role.SERIES in pins)


def _with_roles_inferred(tables: list[SheetTable], choices: Choices, interview: Interview) -> list[SheetTable]:
    """The tables of scores get the roles that their figures show. If none has a known game, any may be one."""
    wanted = [table for table in sheets.tables_on_named_sheets(tables, choices.sheets) if table.rows]
    likely = sheets.scoring_tables(wanted) or [table for table in wanted if table.has_games]
    if not likely:
        others = [table for table in wanted if not table.is_standings]
        likely = [table for table in others if len(table.columns) == max(len(each.columns) for each in others)]
    known = with_column_roles_found(likely, interview)
    return [known.get(table, table) for table in tables]


def _tables_and_sources(
    tables: list[SheetTable], choices: Choices, interview: Interview
) -> tuple[list[SheetTable], list[Source]]:
    """The tables that are read, and their bowlers' nights."""
    if not (wanted := sheets.tables_on_named_sheets(tables, choices.sheets)):
        raise InputError("Every row of the sheet is left out")
    scoring = sheets.scoring_tables(wanted) or [
        table for table in wanted if _has_bowlers_pin_totals(table) and not choices.into
    ]
    if not scoring and (choices.into or not any(table.is_standings for table in wanted)):
        raise sheets.missing_columns_error(max(wanted, key=lambda table: (len(table.roles), len(table.rows))))
    for table in scoring:
        check_header(table)
    sources = [source for table in scoring for source in sources_of(table, interview)]
    if choices.values:
        sources = [x.with_values({role: x[role] or text for role, text in choices.values.items()}) for x in sources]
    sources = sheets.rows_of_chosen_season(sheets.with_bowler_named(sources, interview), choices.season, interview)
    if len(choices.sheets) < 2:
        sources = sheets.rows_of_chosen_sheets(sources, interview)
    if not choices.sheets:
        sheets.ask_about_weeks_without_games(tables, interview)
    pages = {source.strip.page for source in sources}
    return [table for table in scoring if table.page in pages] or scoring or wanted, sources


def _import_sources(
    file_name: str,
    tables: list[SheetTable],
    used: list[SheetTable],
    sources: list[Source],
    before: League,
    choices: Choices,
    interview: Interview,
) -> Import:
    league, others = before, [table for table in tables if table not in used or table.is_standings]
    if choices.into is None:
        league = replace(
            league, name=printable_name(league_title(next(x for x in tables if x.page == used[0].page))) or league.name
        )
    standings = [
        row for table in [x for x in others if x.is_standings][-1:] for row in sources_of(table, Interview({}))
    ]
    if choices.into is None and (not any(table.has_games for table in used) or is_only_standings(sources)):
        fit = league_from_standings(league, sources, standings, Search((), choices.rules, interview))
        people = _teams_and_bowlers_in_words(fit.league, len(fit.league.teams), len(fit.league.bowlers))
        summary = f"{people}, with their figures carried in."
        return _finished_import(Fitted(Season(fit.league), fit.tally, fit.sentences), before, summary, 1, interview)
    league, matches = _league_and_matches(league, file_name, used, others, sources, choices, interview)
    league, matches = with_bowlers_identified(league, matches, interview)
    entries = [entry for match in matches for entry in match.entries]
    league = with_bowler_details(league, entries, list(_rows_of_bowler_lists(others, interview)), interview)
    days = weeks.dates_in([x for x in sources if x[Role.WEEK] and x[Role.WEEK_DATE]], league, "", interview)
    stated = (x for x in sources if x.has_column(Role.WEEK_DATE) and x[Role.WEEK])
    league = merge.with_matches_merged(
        league, matches, {x.read(Role.WEEK, read_week): days.get(x[Role.WEEK_DATE]) for x in stated}
    )
    found = fit_rules_to_sheet(
        league, choices.into, matches, standings, choices.rules, interview, recalculate=choices.recalculate
    )
    found = found._replace(season=Season(with_payments(found.season, entries, interview), found.season))
    return _finished_import(
        found, choices.into or League(), _import_summary(league, matches), matches[0].week, interview
    )


def _league_and_matches(
    league: League,
    file_name: str,
    used: list[SheetTable],
    others: list[SheetTable],
    sources: list[Source],
    choices: Choices,
    interview: Interview,
) -> tuple[League, list[SheetMatch]]:
    """The league with the sheet's teams and schedule, and the matches with their line-ups and handicaps."""
    is_new, nights = choices.into is None, list(filter(is_a_bowlers_row, sources))
    if is_new and nights:
        has_schedule = bool(choices.schedule) or any(table.is_schedule for table in others)
        league = replace(league, format=sheets.league_or_group(nights, interview, has_schedule=has_schedule))
    titles = " ".join([*(cell for row in used[0].above for cell in row.cells), used[0].page, file_name])
    league, when = weeks.assign_rows_to_weeks(
        nights, weeks.dates_in(nights, league, titles, interview), league, file_name, interview
    )
    rules = league.rules_in(league.next_week)
    if not (entries := list(entries_of(when, games_per_night(nights, min(LeagueRules.games, rules.games)), interview))):
        raise InputError("The sheet has no rows below its header", line=used[0].header.number)
    entries = with_entry_teams_filled_in(league, weeks.settle_stale_week_number(entries, league, interview), interview)
    league, teams = with_sheet_teams_added(league, entries, interview)
    if not league.format.has_matches:
        entries = _without_names_lacking_games(entries, interview)
        matches = [lineups.settle_zeros(match, interview) for match in matches_of(league, entries, teams, interview)]
        lengths = Counter(len(entry.recorded) for entry in entries if entry.recorded)
        rules = LeagueRules(games=max(lengths, key=lambda games: (lengths[games], games), default=LeagueRules.games))
        rules = rules.changed("handicap", percent=Fraction(0))
    else:
        entries = scores.settle_possible_tie_break(
            entries, None if is_new else league.rules_in(entries[-1].week).games, interview
        )
        if choices.schedule:
            league = with_schedule_file(league, choices.schedule, entries, interview, is_new=is_new)
        elif is_new and len(league.teams) > 1:
            league = with_workbooks_schedule(league, others, entries, interview)
        matches = settle_teams_listed_in_pairs(league, matches_of(league, entries, teams, interview), interview)
        matches, size = with_lineups(matches, 0 if is_new else league.rules_in(entries[-1].week).team_size, interview)
        games = max(len(entry.scores) for entry in entries) or LeagueRules.games
        rotates = 4 * sum(any(entry.places for entry in match.entries) for match in matches) > len(matches)
        rules = LeagueRules(team_size=size, games=games, rotation=rotates)
    return replace(league, first_rules=rules) if is_new else league, _with_doubts_settled(matches, interview)


def _without_names_lacking_games(entries: list[SheetEntry], interview: Interview) -> list[SheetEntry]:
    """Leave out each name that has no game anywhere in a group's sheet, such as Pizza: it is no member."""
    bowlers = {entry.name for entry in entries if entry.has_bowled}
    if bowlers and (others := list(dict.fromkeys(quoted(x.name) for x in entries if x.name and x.name not in bowlers))):
        interview.note(f"Left out for having no games: {listed(others)}.")
    return [entry for entry in entries if entry.name in bowlers or not bowlers]


def _with_doubts_settled(matches: list[SheetMatch], interview: Interview) -> list[SheetMatch]:
    entries = [entry for match in matches for entry in match.entries]
    settled: list[SheetEntry] = with_doubts_settled(entries, interview) if entries else []
    changed = {old.source: new for old, new in zip(entries, settled, strict=True) if new is not old}
    return (
        [match.with_entries_changed(lambda entry: changed.get(entry.source, entry)) for match in matches]
        if changed
        else matches
    )


def _rows_of_bowler_lists(tables: list[SheetTable], interview: Interview) -> Iterator[Source]:
    """The rows of any tables that only list the bowlers."""
    for table in tables:
        if table.has_bowlers and not table.has_games and not sheets.is_named_for_a_week(table):
            # On a roster, an average is the one that the bowler came with.
            if (
                Role.ENTERING not in table.roles
                and not _has_bowlers_pin_totals(table)
                and "roster" in table.page.casefold()
            ):
                table = table.with_roles({x.title: Role.ENTERING for x in table.columns if x.role is Role.AVERAGE})
            if table.roles & ROSTER_ROLES:
                interview.note(f"The bowlers' details come from {quoted(table.page) if table.page else 'their list'}.")
                yield from sources_of(table, Interview({}))


def _finished_import(found: Fitted, before: League, summary: str, first_week: int, interview: Interview) -> Import:
    answers = dict(found.season.league.sheet_answers) | {x: y for x, y in interview.answered.items() if x not in TOPICS}
    league = replace(found.season.league, sheet_answers=tuple(answers.items()))
    changes = list(merge.changes_between(before, league)) if before.bowlers or before.teams else []
    added, season = list(merge.describe_additions(before, league)), Season(league, found.season)
    return Import(
        season,
        summary,
        found.tally,
        [*found.sentences],
        [*found.slips],
        changes,
        added,
        first_week,
        found.checked_titles,
    )


def _teams_and_bowlers_in_words(league: League, teams: int, bowlers: int) -> str:
    if league.format.has_matches and league.first_rules.team_size == 1 and teams == bowlers:
        return f"{counted(bowlers, 'bowler')} at singles"
    if league.format.has_matches:
        return f"{counted(teams, 'team')} and {counted(bowlers, 'bowler')}"
    return f"A group of {counted(bowlers, 'bowler')}" + (f" in {counted(teams, 'team')}" if league.teams else "")


def _import_summary(league: League, matches: list[SheetMatch]) -> str:
    bowled = [x for x in matches if any(side.forfeit for side in x.sides) or any(y.has_bowled for y in x.entries)]
    bowlers = {entry.bowler for match in matches for entry in match.entries} - {None}
    people = _teams_and_bowlers_in_words(
        league, len({side.team for match in matches for side in match.sides}), len(bowlers)
    )
    if not (numbers := {match.week for match in bowled}):
        return f"{people}, with no scores yet."
    if not league.format.has_matches:
        return f"{people}, with {counted(len(numbers), 'night')}."
    span = f"weeks {min(numbers)} to {max(numbers)}" if len(numbers) > 1 else f"week {min(numbers)}"
    paired = sum(len(match.sides) == 2 for match in bowled)
    return f"{people}, with {counted(paired, 'match', 'matches')} in {span}." if paired else f"{people} in {span}."


def sheet_belongs_to_league(reading: Reading, league: League) -> bool:
    """Whether a sheet that was read into a league is more likely a part of it than a league of its own."""
    if not reading.result:
        return bool(reading.used) or not any(
            _has_bowlers_pin_totals(table) or table.is_standings for table in reading.tables
        )
    added = reading.result.league.team.keys() - league.team.keys()
    newcomers = reading.result.league.bowler.keys() - league.bowler.keys()
    has_its_teams = 2 * len(added) < len(league.teams) or (not added and not league.format.has_matches)
    return has_its_teams and (not league.bowlers or 2 * len(newcomers) <= len(league.bowlers))
