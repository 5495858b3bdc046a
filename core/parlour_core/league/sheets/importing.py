"""Reading a score sheet into a league, step by step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from parlour_core.errors import InputError, located
from parlour_core.files import read_bytes
from parlour_core.league.model.league import League
from parlour_core.league.model.rules import LeagueRules
from parlour_core.league.reports.notes import short_handed, still_to_come
from parlour_core.league.results.season import Season
from parlour_core.league.sheets.columns import Role, title_key
from parlour_core.league.sheets.finding.fitting import Fitting
from parlour_core.league.sheets.finding.slips import Slip
from parlour_core.league.sheets.joining.bowlers import find_bowlers
from parlour_core.league.sheets.joining.facts import ROSTER_ROLES, with_facts, with_payments
from parlour_core.league.sheets.joining.lineups import settle_lineups
from parlour_core.league.sheets.joining.matches import SheetMatch, find_matches
from parlour_core.league.sheets.joining.merging import additions, changes_to_people, merged
from parlour_core.league.sheets.joining.repeats import check_week_is_meant
from parlour_core.league.sheets.joining.teams import find_teams
from parlour_core.league.sheets.questions import Asker
from parlour_core.league.sheets.reading.averages import drop_averages, include_the_night
from parlour_core.league.sheets.reading.entries import SheetEntry, count_games, entries_of
from parlour_core.league.sheets.reading.handicaps import (
    check_games_are_scratch,
    check_scores_with_handicap,
    drop_teams_handicaps,
    settle_handicaps,
)
from parlour_core.league.sheets.reading.headers import layout_of, read_pages
from parlour_core.league.sheets.reading.headings import league_title
from parlour_core.league.sheets.reading.layouts import check_header, sources_of
from parlour_core.league.sheets.reading.pages import Layout, SheetPage
from parlour_core.league.sheets.reading.selection import (
    ask_about_weeks_without_games,
    is_named_for_a_week,
    of_one_season,
    score_layouts,
    without_repeats,
)
from parlour_core.league.sheets.reading.series import check_equal_games, check_series
from parlour_core.league.sheets.reading.sources import Source
from parlour_core.league.sheets.reading.weeks import Nights
from parlour_core.league.sheets.scheduling import with_schedule_file, with_workbooks_schedule
from parlour_core.text import NAME_LIMIT, counted, listed, quoted


class Sheet(NamedTuple):
    """A file that has been read once, to be understood as often as the user changes a choice."""

    name: str
    pages: list[SheetPage]
    hidden: Sequence[str] = ()


@dataclass(frozen=True)
class Choices:
    into: League | None = None
    """None for a new league."""
    roles: Mapping[str, Role] = field(default_factory=dict)
    """By the columns' titles."""
    answers: Mapping[str, str] = field(default_factory=dict)
    """By the questions' keys."""
    sheets: Sequence[str] = ()
    season: str | None = None
    schedule: Path | None = None
    amend: Callable[[LeagueRules], LeagueRules] | None = None
    """What the user makes of a new league's rules."""
    find_rules: bool = True
    recalculate: bool = False


class Import(NamedTuple):
    season: Season
    summary: str
    fit: list[str]
    """How well the rules explain the sheet's own figures."""
    slips: list[Slip]
    changes: list[str]
    """What it replaces or adds, besides scores for matches that had none."""
    added: list[str]
    """The scores for matches that had none."""
    first_week: int
    waiting: int
    """How many of its teams' nights have no known opponent."""

    @property
    def league(self) -> League:
        return self.season.league

    @property
    def cautions(self) -> list[str]:
        """Sentences on the points that wait for scores, and the pins that do not count."""
        last = self.league.latest_week
        return still_to_come(self.season, last) + short_handed(self.season, self.first_week, last)


@dataclass
class Reading:
    """What was understood. It has a result or a problem; a result is provisional while a question is unanswered."""

    layouts: list[Layout]
    asker: Asker
    used: list[Layout] = field(default_factory=list)
    result: Import | None = None
    problem: InputError | None = None

    @property
    def unused_titles(self) -> list[str]:
        columns = ((x, column) for x in self.used for column in x.columns if column.role is Role.UNUSED)
        filled = (column.title for x, column in columns if any(row.cell(column.at) for row in x.page.rows[x.header :]))
        return list(dict.fromkeys(filled))

    @property
    def unused_sheets(self) -> list[str]:
        return [layout.page.name for layout in self.layouts if not any(layout is each for each in self.used)]

    def unasked(self) -> Import:
        """The result where nobody can be asked. Raises InputError for a question that cannot wait."""
        for question in self.asker.unanswered:
            if not question.can_wait:
                raise question.refusal
        if not self.result:
            raise self.problem or InputError("The sheet was not read")
        return self.result


def read_sheet(path: Path) -> Sheet:
    with located(file=path):
        return sheet_from(read_bytes(path), path.stem)


def sheet_from(data: bytes, name: str) -> Sheet:
    hidden: list[str] = []
    return Sheet(_name_from(name), read_pages(data, hidden.append), hidden)


def _name_from(text: str) -> str:
    return "".join(filter(str.isprintable, text[:NAME_LIMIT])).strip()


def understand(sheet: Sheet, choices: Choices) -> Reading:
    before = choices.into or League(sheet.name or League.name)
    remembered = {title: Role(role) for title, role in before.column_roles if role in set(Role)}
    roles = {title_key(title): (title, role) for title, role in {**remembered, **choices.roles}.items()}
    layouts = [layout_of(page, {key: role for key, (_, role) in roles.items()}) for page in sheet.pages]
    reading = Reading(layouts, Asker({**dict(before.sheet_answers), **choices.answers}))
    if sheet.hidden:
        reading.asker.note(f"Hidden sheets are left out: {listed([quoted(name) for name in sheet.hidden])}.")
    try:
        before = replace(before, column_roles=tuple((title, role.value) for title, role in roles.values()))
        reading.result = _imported(sheet, choices, before, reading)
    except InputError as error:
        reading.problem = error
    return reading


def _imported(sheet: Sheet, choices: Choices, before: League, reading: Reading) -> Import:
    asker, is_new = reading.asker, choices.into is None
    sources, roster = _sources(choices, reading)
    games = count_games(sources, min(LeagueRules.games, before.rules_in(before.next_week).games))
    nights = Nights(sources, before, sheet.name, asker)
    if not (entries := list(entries_of(sources, games, nights, asker))):
        header = reading.used[0].page.rows[reading.used[0].header]
        raise InputError("The sheet has no rows below its header", line=header.number)
    check_week_is_meant(before, entries, asker)
    league, teams = find_teams(before, entries, asker)
    if is_new:
        league = replace(league, name=_name_from(league_title(reading.used[0])) or league.name)
    if choices.schedule:
        league = with_schedule_file(league, choices.schedule, entries, asker, is_new=is_new)
    elif is_new:
        league = with_workbooks_schedule(league, reading.layouts, entries, asker)
    matches = find_matches(league, entries, teams, asker)
    size = settle_lineups(matches, games, None if is_new else before.rules_in(entries[-1].week).team_size, asker)
    entries = [entry for match in matches for side in match.sides if not side.forfeit for entry in side.entries]
    entries.sort(key=lambda entry: entry.week)
    if is_new:
        league = replace(league, first_rules=LeagueRules(size, games))
    left_out = check_series(entries, asker)
    check_equal_games(entries, asker)
    drop_teams_handicaps([side.entries for match in matches for side in match.sides], asker)
    settle_handicaps(entries, games, asker)
    check_games_are_scratch(entries, asker)
    check_scores_with_handicap(entries, asker)
    league = _without_later_averages(league, entries, reading)
    league = with_facts(find_bowlers(league, entries, asker), entries, roster)
    week_dates = {
        nights.week(x): nights.date(x, Role.WEEK_DATE) for x in sources if Role.WEEK_DATE in x.columns and x[Role.WEEK]
    }
    league, changes = merged(league, matches, week_dates)
    fitting = Fitting(league, before, entries, asker, is_new and choices.find_rules, choices.amend, choices.recalculate)
    season = fitting.run(left_out)
    answers = dict(before.sheet_answers) | asker.answered
    league = replace(with_payments(season, entries, asker), sheet_answers=tuple(answers.items()))
    waiting = sum(match.unpaired for _, match in league.matches()) if league.has_standings else 0
    changes += [] if is_new else changes_to_people(before, league)
    slips = sorted(fitting.unexplained, key=lambda slip: (slip.is_known, slip.week))
    summary, added = _summary(league, matches), list(additions(before, league))
    return Import(Season(league, season), summary, fitting.fit, slips, changes, added, matches[0].week, waiting)


def _sources(choices: Choices, reading: Reading) -> tuple[list[Source], list[Source]]:
    """The bowlers' nights, and the rows of any sheets that only list the bowlers."""
    asker = reading.asker
    reading.used = scoring = score_layouts(reading.layouts, choices.sheets)
    for layout in scoring:
        check_header(layout)
    sources = of_one_season([x for layout in scoring for x in sources_of(layout, asker)], choices.season, asker)
    sources = sources if len(choices.sheets) > 1 else without_repeats(sources, asker)
    reading.used = [x for x in scoring if x.page.name in {source.page for source in sources}] or scoring
    lists = [x for x in reading.layouts if x.has_bowlers and not x.has_games]
    if not choices.sheets:
        ask_about_weeks_without_games(lists, asker)
    rosters = [x for x in lists if x.roles & ROSTER_ROLES and not is_named_for_a_week(x)]
    if rosters:
        asker.note(f"The bowlers' details come from {listed([quoted(x.page.name) for x in rosters])}.")
    return sources, [source for layout in rosters for source in sources_of(layout, Asker({}))]


def _without_later_averages(league: League, entries: list[SheetEntry], reading: Reading) -> League:
    """The league remembers that their column is unused, as one week's sheet alone could not show it."""
    titles = {x.title for layout in reading.used for x in layout.columns if x.role is Role.AVERAGE and not x.is_chosen}
    if not titles or not include_the_night(entries):
        return league
    drop_averages(entries)
    reading.asker.note(f"{quoted(min(titles))} includes each night's own games, so it is not used.")
    return replace(league, column_roles=(*league.column_roles, *((x, Role.UNUSED.value) for x in sorted(titles))))


def _summary(league: League, matches: list[SheetMatch]) -> str:
    bowled = [x for x in matches if any(side.forfeit for side in x.sides) or any(e.has_bowled for e in x.entries)]
    bowlers = counted(len({x.bowler for match in matches for x in match.entries} - {None}), "bowler")
    weeks = [match.week for match in bowled] or [0]
    span = f"weeks {min(weeks)} to {max(weeks)}" if min(weeks) < max(weeks) else f"week {weeks[0]}"
    if not league.has_standings:
        return f"A log of {bowlers} in {span}. It has no teams, so there are records and no standings."
    teams = counted(len({side.team for match in matches for side in match.sides}), "team")
    if not bowled:
        return f"{teams} and {bowlers}, with no scores yet."
    paired = sum(len(match.sides) == 2 for match in bowled)
    return (
        f"{teams}, {bowlers} and {counted(paired, 'match', 'matches')} in {span}."
        if paired
        else f"{teams} and {bowlers} in {span}."
    )


def belongs_to(reading: Reading, league: League) -> bool:
    """Whether a sheet that was read into a league is more likely a part of it than a league of its own."""
    if not reading.result:
        return True
    added = reading.result.league.team.keys() - league.team.keys()
    newcomers = reading.result.league.bowler.keys() - league.bowler.keys()
    return 2 * len(added) < len(league.teams) and (not league.bowlers or 2 * len(newcomers) <= len(league.bowlers))
