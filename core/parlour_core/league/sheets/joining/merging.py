"""Putting a sheet's matches into a league, match by match."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from parlour_core.errors import InputError
from parlour_core.league.model.league import League
from parlour_core.league.model.match import NO_PLACE, WEEK_LIMIT, Line, Match, Side
from parlour_core.league.model.people import Roster
from parlour_core.league.model.week import Week
from parlour_core.league.sheets.columns import GAMES, Role
from parlour_core.league.sheets.joining.matches import SheetMatch, SheetSide
from parlour_core.league.sheets.reading.entries import SheetEntry
from parlour_core.league.sheets.reading.values import read_whole, read_yes
from parlour_core.text import counted

_RECENT_WEEKS = 6

WeekDates = dict[int, datetime.date | None]


def merged(league: League, matches: list[SheetMatch], week_dates: WeekDates) -> tuple[League, list[str]]:
    """The league, and what the matches replace in it. `week_dates` are those that the sheet states."""
    by_week: dict[int, list[Match]] = defaultdict(list)
    for each in matches:
        match = _match(league, each)
        if match.has_entries or not match.unpaired:
            by_week[each.week].append(match)
    last = max([*by_week, *week_dates], default=0)
    weeks = [*league.weeks, *[Week()] * (last - len(league.weeks))]
    changes: list[str] = []
    for number in sorted({*by_week, *week_dates}):
        week, own = weeks[number - 1], by_week[number]
        dates = Counter(match.date for match in own if match.date)
        commonest = min(dates, key=lambda date: (-dates[date], date), default=None)
        if not (week.date or (week.has_entries and number in week_dates)):
            week = replace(week, date=week_dates.get(number, commonest))
        weeks[number - 1] = _merged_week(league, week, number, own, changes)
    return _with_rosters(replace(league, weeks=tuple(weeks)), matches), changes


def additions(before: League, after: League) -> Iterator[str]:
    """The weeks that have more matches with scores, or more payments, than they had."""
    paid = Counter(payment.week for payment in after.payments) - Counter(payment.week for payment in before.payments)
    for number, week in enumerate(after.weeks, 1):
        had = before.weeks[number - 1].matches if number <= len(before.weeks) else ()
        if (added := sum(x.has_entries for x in week.matches) - sum(x.has_entries for x in had)) > 0:
            yield f"Week {number}: adds the scores of {counted(added, 'match', 'matches')}"
        if paid[number]:
            yield f"Week {number}: adds {counted(paid[number], 'payment')}"


def changes_to_people(before: League, after: League) -> Iterator[str]:
    yield from (f"Adds the team {team.name}" for team in after.teams if team.id not in before.team)
    for bowler in after.bowlers:
        if not (old := before.bowler.get(bowler.id)):
            yield f"Adds the bowler {bowler.name}"
            continue
        if bowler.name != old.name:
            yield f"Corrects the name {old.name} to {bowler.name}"
        if bowler.entering != old.entering:
            yield f"Sets the entering average of {bowler.name} to {bowler.entering or 'none'}"
        if (bowler.carried_pins, bowler.carried_games) != (old.carried_pins, old.carried_games):
            yield f"Carries in {bowler.carried_pins} pins in {counted(bowler.carried_games, 'game')} for {bowler.name}"
    for payment in sorted(set(before.payments) - set(after.payments), key=lambda each: (each.week, each.bowler)):
        yield f"Week {payment.week}: replaces the payment of {payment.amount} by {before.bowler[payment.bowler].name}"


def _match(league: League, match: SheetMatch) -> Match:
    entries = sorted(match.entries, key=lambda entry: entry.source.row.number)
    seen: dict[int, SheetEntry] = {}
    games = league.rules_in(match.week).games
    for entry in entries:
        if entry.bowler is not None and (first := seen.setdefault(entry.bowler, entry)) is not entry:
            cause = f"{entry.name} is in this match twice, here and in {first.source}"
            raise entry.source.error(f"{cause}; if these are two bowlers, add a column {Role.BOWLER_ID}", Role.BOWLER)
        if beyond := [game for game in range(games, len(entry.scores)) if entry.name and entry.scores[game]]:
            raise entry.source.error(f"the league's rules have only {counted(games, 'game')} a match", GAMES[beyond[0]])
    date = _date(entries)
    after_week = next((x.source.read(Role.AFTER_WEEK, read_whole) for x in entries if x.source[Role.AFTER_WEEK]), None)
    sides = tuple(_side(side, date, games) for side in match.sides)
    if not any(x.forfeit or any(line.bowler is not None and line.scores for line in x.lines) for x in sides):
        sides = tuple(Side(side.team) for side in sides)
    after_week = None if after_week is None else min(after_week, WEEK_LIMIT)
    return Match(sides, match.lane, date, after_week=after_week, unpaired=match.unpaired)


def _date(entries: list[SheetEntry]) -> datetime.date | None:
    """That of most rows. An earlier one was bowled ahead; a later one cannot be."""
    dates = Counter(entry.date for entry in entries if entry.date)
    date = max(dates, key=lambda each: (dates[each], each), default=None)
    for entry in entries:
        if date and entry.date and (entry.date > date or (date - entry.date).days > 60):
            other = next(each for each in entries if each.date == date)
            raise entry.source.error(f"this match has the date {date} in {other.source}", Role.DATE)
    return date


def _side(side: SheetSide, date: datetime.date | None, games: int) -> Side:
    if side.forfeit:
        return Side(side.team, forfeit=True)
    for entry in side.entries:
        is_early = bool(date and entry.date and entry.date < date)
        ahead = bool(entry.name) and (is_early or bool(entry.source.optional(Role.AHEAD, read_yes)))
        entry.line = Line(entry.place or NO_PLACE, entry.bowler, tuple(entry.scores[:games]), ahead)
    lines = (entry.line for entry in side.entries if entry.line)
    return Side(side.team, tuple(sorted(lines, key=lambda line: (line.place == NO_PLACE, line.place))))


def _identity(match: Match, week: Week) -> object:
    return frozenset(match.teams), match.unpaired and (match.date or week.date, match.after_week)


def _merged_week(league: League, week: Week, number: int, matches: list[Match], changes: list[str]) -> Week:
    arriving = {_identity(match, week): match for match in matches}
    bowled = {team for match in week.matches if match.has_entries for team in match.teams}
    # A sheet's empty rows for a week still to come must not wipe out what was typed into Parlour.
    busy = {team for match in matches if match.has_entries or bowled.isdisjoint(match.teams) for team in match.teams}
    is_log = len(league.teams) == 1
    kept = []
    for old in week.matches:
        if new := arriving.pop(_identity(old, week), None):
            try:
                kept.append(match := _over(old, new))
            except InputError as error:
                advice = "give the sheet both teams' rows"
                raise InputError(f"In week {number}, {league.title_of(old)}: {error.cause}; {advice}") from None
            if old.has_entries and _scores(match) != _scores(old):
                title = league.team[old.teams[0]].name if old.unpaired else league.title_of(old)
                changes.append(f"Week {number}: replaces the scores of {title}")
        elif busy.isdisjoint(old.teams) or (is_log and all(old.bowlers.isdisjoint(x.bowlers) for x in matches)):
            kept.append(old)
        elif not old.unpaired:
            scores = ", with its scores," if old.has_entries else ""
            changes.append(f"Week {number}: removes {league.title_of(old)}{scores} as the sheet pairs them otherwise")
        elif all(_scores(old).items() - _scores(match).items() for match in matches):
            changes.append(f"Week {number}: replaces the scores of {league.team[old.teams[0]].name}")
    kept += (match for match in arriving.values() if busy.issuperset(match.teams))
    return replace(week, matches=tuple(replace(x, date=None) if x.date and x.date == week.date else x for x in kept))


def _scores(match: Match) -> dict[int, object]:
    return {side.team: (side.lines, side.forfeit) for side in match.sides}


def _over(old: Match, new: Match) -> Match:
    """A match with the sheet's scores. Its rulings stay, and so does a side that the sheet has no scores for."""
    arriving = {side.team: side for side in new.sides if side.forfeit or any(line.scores for line in side.lines)}
    if not arriving:
        return old
    arriving |= {
        x.team: x for x in new.sides if not next(s for s in old.sides if s.team == x.team).has_bowled and x.lines
    }
    size = max(side.size for side in arriving.values())
    sides = []
    for side in old.sides:
        if fresh := arriving.get(side.team):
            side = replace(side, lines=_with_balls(fresh.lines, side.lines), forfeit=fresh.forfeit)
        elif size and side.size != size and not side.has_bowled:
            side = replace(side, lines=())
        sides.append(side)
    after_week = old.after_week if new.after_week is None else new.after_week
    return replace(old, sides=tuple(sides), date=new.date or old.date, lane=new.lane or old.lane, after_week=after_week)


def _with_balls(lines: tuple[Line, ...], old_lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """A game that was scored ball by ball keeps its balls while the sheet has the same total."""
    old = {line.bowler: line for line in old_lines if any(score and score.balls for score in line.scores)}
    kept = []
    for line in lines:
        for game, score in enumerate(old[line.bowler].scores if line.bowler in old else ()):
            new = line.score(game)
            if (
                score
                and score.balls
                and (score.pins, score.mark) == ((new.pins, new.mark) if new else (None, score.mark))
            ):
                line = line.with_score(game, new if new and new.balls else score)
        kept.append(line)
    return tuple(kept)


def _with_rosters(league: League, matches: list[SheetMatch]) -> League:
    """Give each team without bowlers those who have lately stood in its line-up most, in their latest order."""
    rosters: dict[int, list[int]] = {x.id: [] for x in league.teams if not any(each.bowlers for each in x.rosters)}
    merits: dict[tuple[int, int], tuple[int, int, int]] = {}
    places: dict[tuple[int, int], int] = {}
    since = league.latest_week - _RECENT_WEEKS
    for entry in (x for match in matches for x in match.entries if x.team_id in rosters and x.place):
        if entry.bowler is not None:
            recent, nights, _ = merits.get(pair := (entry.team_id, entry.bowler), (0, 0, 0))
            bowled = 1 if any(entry.scores) else 0
            merits[pair] = recent + (bowled if entry.week > since else 0), nights + bowled, entry.week
            places[pair] = entry.place or NO_PLACE
    vacancies = {x.team: sum(not entry.name for entry in x.entries) for m in matches for x in m.sides if x.entries}
    size = league.rules_in(league.latest_week).team_size if league.has_standings else len(merits)
    placed = {bowler for team in league.teams for roster in team.rosters for bowler in roster.bowlers}
    for team, bowler in sorted(merits, key=merits.__getitem__, reverse=True):
        is_regular = 2 * merits[team, bowler][0] >= min(league.latest_week, _RECENT_WEEKS)
        if bowler not in placed and len(rosters[team]) < size - (0 if is_regular else vacancies[team]):
            rosters[team].append(bowler)
            placed.add(bowler)
    teams = []
    for each in league.teams:
        if each.id in rosters and (rosters[each.id] or not each.rosters):
            in_order = sorted((places[each.id, bowler], bowler) for bowler in rosters[each.id])
            each = replace(each, rosters=(Roster(1, tuple(bowler for _, bowler in in_order)),))
        teams.append(each)
    return replace(league, teams=tuple(teams))
