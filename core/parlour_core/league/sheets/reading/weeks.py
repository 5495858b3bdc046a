"""The week and the date of each of a sheet's rows."""

import datetime
from collections import defaultdict
from collections.abc import Callable

from parlour_core.errors import InputError
from parlour_core.league.model.league import League
from parlour_core.league.model.match import WEEK_LIMIT
from parlour_core.league.model.names import name_key
from parlour_core.league.sheets.columns import Role, split_week
from parlour_core.league.sheets.dates import DateReader, DayOrMonthError
from parlour_core.league.sheets.questions import Asker, SheetError, SheetQuestion
from parlour_core.league.sheets.reading.sources import Source
from parlour_core.league.sheets.reading.values import read_week
from parlour_core.text import listed, quoted

_DAYS_OFF_THE_NIGHT = 3
_OWN_WEEK = "own week"
_DAY_FIRST, _MONTH_FIRST = "day first", "month first"


class Nights:
    def __init__(self, sources: list[Source], league: League, file_name: str, asker: Asker) -> None:
        self._league, self._file_name, self._asker = league, file_name, asker
        self._read_date = self._date_reader(sources)
        by_date: dict[datetime.date, list[Source]] = defaultdict(list)
        for source in sources:
            if source[Role.DATE] and not source[Role.WEEK] and Role.WEEK not in source.columns:
                by_date[source.read(Role.DATE, self._read_date)].append(source)
        moved = self._moved_matches(by_date)
        self._weeks = self._weeks_by_date({date: own[0] for date, own in by_date.items() if date not in moved})
        self._weeks |= {date: self._weeks[night] for date, night in moved.items()}

    def date(self, source: Source, role: Role = Role.DATE) -> datetime.date | None:
        return source.read(role, self._read_date) if source[role] else None

    def week(self, source: Source) -> int:
        if source[Role.WEEK] or Role.WEEK in source.columns:
            return source.read(Role.WEEK, read_week)
        if date := self.date(source):
            return self._weeks[date]
        if Role.DATE in source.columns:
            raise source.error("the cell is empty", Role.DATE)
        if (week := split_week(self._file_name)[0]) and week <= WEEK_LIMIT:
            return week
        return self._ask_week(source, f"week of {source.page or self._file_name}", "The sheet does not say")

    def _ask_week(self, source: Source, key: str, words: str) -> int:
        coming = min(self._league.next_week, WEEK_LIMIT)
        weeks = [coming, *(week for week in range(1, min(WEEK_LIMIT, coming + 52) + 1) if week != coming)]
        refusal = source.error("the sheet needs a column Week or Date, or the week in its name", Role.WEEK)
        # The key has the week to come, so that next week's sheet of the same name is asked about afresh.
        question = SheetQuestion(
            f"{key} before {coming}", f"{words} which week it is.", {str(x): f"Week {x}" for x in weeks}, refusal
        )
        return int(self._asker.ask(question))

    def _date_reader(self, sources: list[Source]) -> Callable[[str], datetime.date]:
        texts = {x[role]: (x, role) for x in reversed(sources) for role in (Role.DATE, Role.WEEK_DATE) if x[role]}
        reader = DateReader(texts)
        for text, (source, role) in reversed(texts.items()):
            try:
                reader.read(text)
            except DayOrMonthError as error:
                return self._either_way(text, source.error(error.cause, role)).read
            except InputError as error:
                raise source.error(error.cause, role) from None
        return reader.read

    def _either_way(self, text: str, refusal: SheetError) -> DateReader:
        readers = {order: DateReader(day_first=order == _DAY_FIRST) for order in (_MONTH_FIRST, _DAY_FIRST)}
        dates = {order: reader.read(text) for order, reader in readers.items()}
        known = {week.date for week in self._league.weeks if week.date}
        known |= {date + datetime.timedelta(weeks=1) for date in known if date.year < datetime.MAXYEAR}
        if len(fitting := [order for order, date in dates.items() if date in known]) == 1:
            return readers[fitting[0]]
        answers = {order: f"{date.day} {date:%B %Y}" for order, date in dates.items()}
        return readers[
            self._asker.ask(SheetQuestion("order of dates", f"Which day is {quoted(text)}?", answers, refusal))
        ]

    def _moved_matches(self, by_date: dict[datetime.date, list[Source]]) -> dict[datetime.date, datetime.date]:
        """Dates on which a few teams made up a night that they missed, each with that night's date."""
        teams = {date: {name_key(x[Role.TEAM] or x[Role.TEAM_NUMBER]) for x in own} for date, own in by_date.items()}
        most, moved = max(map(len, teams.values()), default=0), {}
        nights = [date for date in teams if 2 * len(teams[date]) > most]
        for date in sorted(teams.keys() - nights) if len(teams) <= WEEK_LIMIT else ():
            missed = sorted((x for x in nights if teams[x].isdisjoint(teams[date])), key=lambda x: abs(x - date))
            if missed:
                names = listed(sorted({x[Role.TEAM] or x[Role.TEAM_NUMBER] for x in by_date[date]}), most=4)
                facts = f"{names} alone bowled on {date}, and missed {missed[0]}"
                cause = f"{facts}. That date is kept as a week of its own; if it is not, add a column Week"
                answers = {_OWN_WEEK: "A week of its own"} | {str(x): f"The match of {x}" for x in missed[:4]}
                refusal = by_date[date][0].error(cause, Role.DATE)
                answer = self._asker.ask(SheetQuestion(f"night of {date}", f"{facts}.", answers, refusal, True))
                if answer != _OWN_WEEK:
                    moved[date] = datetime.date.fromisoformat(answer)
        return moved

    def _weeks_by_date(self, dates: dict[datetime.date, Source]) -> dict[datetime.date, int]:
        """The league's own nights keep their weeks, and later dates follow in order."""
        league, weeks = self._league, {}
        known = {week.date: number for number, week in enumerate(league.weeks, 1) if week.date}
        moved = {match.date: number for number, match in league.matches() if match.date}
        last = max(known.values(), default=0)
        if dates and not known and league.latest_week:
            first = min(dates)
            last = self._ask_week(dates[first], f"week of {first}", f"The league has no dates. For {first}, say") - 1
        for date, source in sorted(dates.items(), key=lambda each: each[0]):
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
