"""The week and the date of each of a sheet's rows."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from parlour_core.errors import InputError
from parlour_core.league.edits.group import night_on, with_night
from parlour_core.league.importing.cells import dates
from parlour_core.league.importing.cells.dates import DAY_FIRST, MONTH_FIRST, DayOrMonthError, WrittenDate
from parlour_core.league.importing.cells.roles import Role, split_week
from parlour_core.league.importing.cells.sources import SheetError, Source
from parlour_core.league.importing.cells.values import number_in, read_week
from parlour_core.league.importing.entries import SheetEntry, When
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.model.league import League
from parlour_core.league.model.match import WEEK_LIMIT
from parlour_core.league.model.names import name_key
from parlour_core.text import listed, quoted

_DAYS_OFF_THE_NIGHT = 3
_FEWEST_REPLACED = 4
_ORDERS = {"month first": MONTH_FIRST, "day first": DAY_FIRST}

Dates = Mapping[str, datetime.date]
"""By the text of their cells."""


def dates_in(sources: list[Source], league: League, titles: str, interview: Interview) -> Dates:
    """The date that each cell's text means. `titles` is what else the sheet says, which may hold the year."""
    roles = (Role.DATE, Role.WEEK_DATE)
    cells = {x[role]: (x, role) for role in roles for x in reversed(sources) if role in x.values}
    orders, written = dates.likeliest_date_orders(cells), {}
    for text, (source, role) in reversed(cells.items()):
        try:
            written[text] = dates.read_written_date(text, orders)
        except DayOrMonthError as error:
            orders = [_settle_date_order(text, source.error(error.cause, role), league, interview)]
            written[text] = dates.read_written_date(text, orders)
        except InputError as error:
            raise source.error(error.cause, role) from None
    yearless = dates.in_order_of_play(x for x in written.values() if not x.has_year)
    weeks = {written[text]: number_in(x[Role.WEEK]) or 0 for text, (x, _) in cells.items()}
    yearless.sort(key=weeks.__getitem__)
    years = _with_years_guessed(yearless, league, titles, interview) if yearless else {}
    return {text: years.get(date, date.date) for text, date in written.items()}


def _settle_date_order(text: str, refusal: SheetError, league: League, interview: Interview) -> str:
    readings = {answer: dates.read_written_date(text, [order]) for answer, order in _ORDERS.items()}
    nights = {week.date for week in league.weeks if week.date}
    nights |= {date + datetime.timedelta(weeks=1) for date in nights if date.year < datetime.MAXYEAR}
    if (
        len(fitting := [answer for answer, x in readings.items() if any(dates.nearest_date(x, y) == y for y in nights)])
        == 1
    ):
        return _ORDERS[fitting[0]]
    answers = {
        x: f"{date.day} {date:%B}{f' {date.year}' if has_year else ''}" for x, (date, has_year) in readings.items()
    }
    return _ORDERS[interview.ask(SheetQuestion("order of dates", f"Which day is {quoted(text)}?", answers, refusal))]


def _with_years_guessed(
    days: list[WrittenDate], league: League, titles: str, interview: Interview
) -> dict[WrittenDate, datetime.date]:
    """Each date with its year.

    From the league's own season, or the year in a title; else the scores are taken to be the latest possible.
    """
    today = datetime.date.today()
    if first := next((week.date for week in league.weeks if week.date), None):
        earliest = max(first, datetime.date(1900, 3, 1)) - datetime.timedelta(days=60)
    elif year := re.search(r"(?<!\d)(?:19|20)\d\d(?!\d)", titles):
        earliest = datetime.date(int(year[0]), 1, 1)
    else:
        earliest = today - datetime.timedelta(days=364)
        interview.note(
            f"The dates have no year, so they are taken to start in {dates.with_years(days, earliest)[0].year}."
        )
    return dict(zip(days, dates.with_years(days, earliest), strict=True))


def assign_rows_to_weeks(
    sources: list[Source], days: Dates, league: League, file_name: str, interview: Interview
) -> tuple[League, dict[Source, When]]:
    """When each row was bowled. A group gains a night for each new date."""
    numbered = not league.format.has_matches and _weeks_number_the_nights(sources, days, league)
    by_date: dict[datetime.date, list[Source]] = defaultdict(list)
    for source in sources if days else ():
        has_week = Role.WEEK in source.values or source.has_column(Role.WEEK)
        if source[Role.DATE] and not (has_week if league.format.has_matches else numbered):
            by_date[days[source[Role.DATE]]].append(source)
    if league.format.has_matches:
        moved = _ask_about_make_up_dates(by_date, interview)
        weeks = _weeks_by_date({date: own[0] for date, own in by_date.items() if date not in moved}, league, interview)
        weeks |= {date: weeks[night] for date, night in moved.items()}
    else:
        for date in sorted(by_date):
            league = with_night(league, date)[0]
        weeks = {date: night_on(league, date) or 1 for date in by_date}
    dated = {source: weeks[date] for date, own in by_date.items() for source in own}

    def week_of(source: Source) -> int:
        if Role.WEEK in source.values or source.has_column(Role.WEEK):
            return source.read(Role.WEEK, read_week)
        if source.has_column(Role.DATE):
            raise source.error("the cell is empty", Role.DATE)
        if (week := split_week(file_name)[0]) and week <= WEEK_LIMIT:
            return week
        if not league.format.has_matches and not league.weeks:
            return 1
        return _ask_which_week(
            source, f"week of {source.strip.page or file_name}", "The sheet does not say", league, interview
        )

    return league, {x: When(dated.get(x) or week_of(x), days.get(x.values.get(Role.DATE, ""))) for x in sources}


def _weeks_number_the_nights(sources: list[Source], days: Dates, league: League) -> bool:
    """Whether a group's sheet has weeks that are its nights: one for each bowler, and on the group's own dates."""
    nights: dict[tuple[int, str], set[datetime.date | None]] = defaultdict(set)
    for source in sources:
        if not source[Role.WEEK]:
            return False
        nights[source.read(Role.WEEK, read_week), source[Role.BOWLER]].add(days.get(source[Role.DATE]))
    stated = {(week, date) for (week, _), own in nights.items() for date in own if date}
    known = {number: week.date for number, week in enumerate(league.weeks, 1) if week.date}
    is_as_known = all((week, known[week]) in stated for week, _ in stated if week in known)
    return is_as_known and all(len(own) == 1 for own in nights.values())


def _ask_which_week(source: Source, key: str, words: str, league: League, interview: Interview) -> int:
    # The key has the week to come, so that next week's sheet of the same name is asked about afresh.
    coming = min(league.next_week, WEEK_LIMIT)
    if not (question := interview.asked.get(key := f"{key} before {coming}")):
        weeks = [coming, *(week for week in range(1, min(WEEK_LIMIT, coming + 52) + 1) if week != coming)]
        refusal = source.error("the sheet needs a column Week or Date, or the option --set Week=N", Role.WEEK)
        question = SheetQuestion(key, f"{words} which week it is.", {str(x): f"Week {x}" for x in weeks}, refusal)
    return int(interview.ask(question))


def _ask_about_make_up_dates(
    by_date: dict[datetime.date, list[Source]], interview: Interview
) -> dict[datetime.date, datetime.date]:
    """Dates on which a few teams made up a night that they missed, each with that night's date."""
    teams = {date: {name_key(x[Role.TEAM] or x[Role.TEAM_NUMBER]) for x in own} for date, own in by_date.items()}
    most, weekdays = max(map(len, teams.values()), default=0), Counter(date.weekday() for date in teams)
    nights, moved = list[datetime.date](), {}
    # Of two halves of a night, the one on the league's usual day is the night, and else the earlier.
    for date in sorted(teams, key=lambda x: (-len(teams[x]), -weekdays[x.weekday()], x))[: 2 * WEEK_LIMIT]:
        missed = sorted((x for x in nights if teams[x].isdisjoint(teams[date])), key=lambda x: abs(x - date))
        if not missed or 2 * len(teams[date]) > most:
            nights.append(date)
        else:
            names = listed(sorted({x[Role.TEAM] or x[Role.TEAM_NUMBER] for x in by_date[date]}), most=4)
            facts = f"{names} alone bowled on {date}, and missed {missed[0]}"
            cause = f"{facts}. That date is kept as a week of its own; if it is not, add a column Week"
            answers = {"own week": "A week of its own"} | {str(x): f"The match of {x}" for x in missed[:4]}
            question = SheetQuestion(
                f"night of {date}", f"{facts}.", answers, by_date[date][0].error(cause, Role.DATE), True
            )
            if (answer := interview.ask(question)) != "own week":
                moved[date] = datetime.date.fromisoformat(answer)
    return moved


def _weeks_by_date(
    firsts: dict[datetime.date, Source], league: League, interview: Interview
) -> dict[datetime.date, int]:
    """The league's own nights keep their weeks, and later dates follow in order."""
    known = {week.date: number for number, week in enumerate(league.weeks, 1) if week.date}
    moved = {match.date: number for number, match in league.matches() if match.date}
    last, weeks = max(known.values(), default=0), {}
    if firsts and not known and league.latest_week:
        words = f"The league has no dates. For {(first := min(firsts))}, say"
        last = _ask_which_week(firsts[first], f"week of {first}", words, league, interview) - 1
    for date, source in sorted(firsts.items(), key=lambda each: each[0]):
        near = [x for day, x in known.items() if abs((day - date).days) <= _DAYS_OFF_THE_NIGHT]
        if week := known.get(date) or moved.get(date) or next((x for x in near if not league.has_begun(x)), None):
            weeks[date] = week
        elif known and date < max(known):
            raise source.error(f"no week of the league is on {date}; add a column Week", Role.DATE)
        elif last == WEEK_LIMIT:
            raise source.error(f"a league has at most {WEEK_LIMIT} weeks, and each date is one", Role.DATE)
        else:
            weeks[date] = last = last + 1
    return weeks


def settle_stale_week_number(entries: list[SheetEntry], league: League, interview: Interview) -> list[SheetEntry]:
    """Ask which week is meant if a sheet changes most of a week's scores, as a correction changes few."""
    week, coming = entries[0].week, league.next_week
    if not week < coming <= WEEK_LIMIT or any(entry.week != week for entry in entries):
        return entries
    had = {
        name_key(league.bowler[bowler].name): {pins for night in nights for pins in night.games}
        for bowler, nights in league.weeks[week - 1].appearances.items()
    }
    games = [(had.get(name_key(x.name)), set(x.pins)) for x in entries if x.has_bowled]
    replaced = sum(new.isdisjoint(old) for old, new in games if old)
    if replaced < _FEWEST_REPLACED or 2 * replaced <= len(games):
        return entries
    facts = f"sheet is for week {week}, but the league has quite other scores for that week"
    question = SheetQuestion(
        # The key has the pins, so that the answer is not taken for another sheet's.
        f"other scores {week}|{sum(sum(new) for _, new in games)}",
        f"The {facts}. Which week is it?",
        {str(week): f"Week {week}: replace them", str(coming): f"Week {coming}"},
        entries[0].source.error(f"the {facts}, which it replaces", Role.WEEK),
        can_wait=True,
    )
    meant = int(interview.ask(question))
    return [entry._replace(week=meant) for entry in entries]
