"""Putting a sheet's matches into a league, match by match, or its nights into a group, bowler by bowler."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from parlour_core.errors import InputError
from parlour_core.league.importing.cells.roles import GAMES, Role
from parlour_core.league.importing.cells.sources import SheetError
from parlour_core.league.importing.cells.values import read_yes_or_no, suits_role
from parlour_core.league.importing.entries import SheetEntry
from parlour_core.league.importing.matches import SheetMatch, SheetSide, match_identity
from parlour_core.league.model.league import League
from parlour_core.league.model.match import NO_PLACE, Line, Match, Side
from parlour_core.league.model.people import Roster
from parlour_core.league.model.rulings import Correction
from parlour_core.league.model.score import Score
from parlour_core.league.model.week import Week
from parlour_core.text import counted

TIE_BREAK = "A tie-break game"
"""The note of the correction that puts such a game into a bowler's record."""
_RECENT_WEEKS = 6


def with_matches_merged(
    league: League, matches: list[SheetMatch], week_dates: Mapping[int, datetime.date | None]
) -> League:
    """The league with a sheet's matches in it. `week_dates` are those that the sheet states."""
    by_week: dict[int, list[SheetMatch]] = defaultdict(list)
    for match in matches:
        if not match.unpaired or any(
            side.forfeit or any(x.name and any(x.scores) for x in side.entries) for side in match.sides
        ):
            by_week[match.week].append(match)
    weeks = [*league.weeks, *[Week()] * (max([*by_week, *week_dates], default=0) - len(league.weeks))]
    for number in sorted({*by_week, *week_dates}):
        week, own = weeks[number - 1], by_week[number]
        if not (week.date or (week.has_entries and number in week_dates)):
            dates = Counter(filter(None, (match.date or match.entries[0].date for match in own if match.entries)))
            week = replace(week, date=week_dates.get(number, min(dates, key=lambda x: (-dates[x], x), default=None)))
        if league.format.has_matches:
            weeks[number - 1] = _merged_week(league, week, number, [_match_from_sheet(league, each) for each in own])
        else:
            weeks[number - 1] = _merged_night(week, [entry for match in own for entry in match.entries])
    return _with_empty_rosters_filled(
        _with_tie_break_corrections(replace(league, weeks=tuple(weeks)), matches), matches
    )


def changes_between(before: League, after: League) -> Iterator[str]:
    """What an import replaces or adds, besides scores for matches that had none."""
    for number, (was, now) in enumerate(zip(before.weeks, after.weeks, strict=False), 1):
        current = {match_identity(match, now.date): match for match in now.matches}
        for old in was.matches if was is not now else ():
            new, title = current.get(match_identity(old, now.date)), before.title_of(old)
            if old.unpaired and all(
                _scores_by_team(old).items() - _scores_by_team(match).items() for match in now.matches
            ):
                yield f"Week {number}: replaces the scores of {title}"
            elif not new and not old.unpaired:
                scores = ", with its scores," if old.has_entries else ""
                yield f"Week {number}: removes {title}{scores} as the sheet pairs them otherwise"
            elif new and old.has_entries and _scores_by_team(new) != _scores_by_team(old):
                yield f"Week {number}: replaces the scores of {title}"
    nights = {week.date or number: week for number, week in enumerate(after.weeks, 1)}
    for number, was in enumerate(before.weeks, 1):
        lines = nights.get(was.date or number, was).line_of
        for bowler in (x for x, line in was.line_of.items() if line.scores and lines.get(x, line) != line):
            yield f"Night {number}: replaces the games of {before.bowler[bowler].name}"
    yield from _describe_changes_to_people(before, after)


def describe_additions(before: League, after: League) -> Iterator[str]:
    """The weeks that have more scores, or more payments, than they had."""
    paid = Counter(payment.week for payment in after.payments) - Counter(payment.week for payment in before.payments)
    nights = {week.date: week for week in before.weeks if week.date and week.lines}
    for number, week in enumerate(after.weeks, 1):
        had = before.weeks[number - 1] if number <= len(before.weeks) else Week()
        if (added := sum(x.has_entries for x in week.matches) - sum(x.has_entries for x in had.matches)) > 0:
            yield f"Week {number}: adds the scores of {counted(added, 'match', 'matches')}"
        if (added := len(week.lines) - len((nights.get(week.date, Week()) if week.date and nights else had).lines)) > 0:
            yield f"Night {number}: adds the games of {counted(added, 'bowler')}"
        if paid[number]:
            yield f"{after.format.period.capitalize()} {number}: adds {counted(paid[number], 'payment')}"


def _describe_changes_to_people(before: League, after: League) -> Iterator[str]:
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


def _listed_twice_error(entry: SheetEntry, first: SheetEntry, where: str) -> SheetError:
    earlier, later = sorted((first, entry), key=lambda each: each.source.row.number)
    cause = f"{later.name} is in this {where} twice, here and in {earlier.source}"
    return later.source.error(f"{cause}; if these are two bowlers, add a column Bowler id", Role.BOWLER)


def _merged_night(night: Week, entries: list[SheetEntry]) -> Week:
    """A group's night with the sheet's scores.

    Nobody in a group is absent. A second row of other games on the same date is more of the same night.
    """
    games: dict[int, tuple[Score | None, ...]] = {}
    firsts: dict[int, SheetEntry] = {}
    for entry in (entry for entry in entries if entry.has_bowled):
        if entry.bowler is not None:
            first = firsts.setdefault(entry.bowler, entry)
            if first is not entry and (first.scores == entry.scores or not entry.date):
                raise _listed_twice_error(entry, first, "night")
            scores = (None if not x or x.missing else Score(x.pins) if x.is_extra else x for x in entry.scores)
            games[entry.bowler] = Line(NO_PLACE, entry.bowler, (*games.get(entry.bowler, ()), *scores)).scores
    lines = _with_old_balls_kept(tuple(Line(NO_PLACE, bowler, scores) for bowler, scores in games.items()), night.lines)
    return replace(night, lines=tuple((night.line_of | {line.bowler: line for line in lines}).values()))


def _match_from_sheet(league: League, match: SheetMatch) -> Match:
    seen: dict[int | None, SheetEntry] = {}
    games = league.rules_in(match.week).games
    for entry in match.entries:
        if (first := seen.setdefault(entry.bowler, entry)) is not entry and entry.bowler is not None:
            raise _listed_twice_error(entry, first, "match")
        if entry.name and any(entry.scores[games:]):
            raise entry.source.error(f"the league's rules have only {counted(games, 'game')} a match", GAMES[games])
    sides = tuple(_side_from_sheet(side, match.date, games) for side in match.sides)
    if not any(x.forfeit or any(line.bowler is not None and line.scores for line in x.lines) for x in sides):
        sides = tuple(Side(side.team) for side in sides)
    return Match(sides, match.lane, match.date, after_week=match.after_week, unpaired=match.unpaired)


def _side_from_sheet(side: SheetSide, date: datetime.date | None, games: int) -> Side:
    lines = []
    for entry in side.entries:
        is_marked = (
            (text := entry.source.values.get(Role.AHEAD)) and suits_role(Role.AHEAD, text) and read_yes_or_no(text)
        )
        ahead = bool(entry.name and (is_marked or (date and entry.date and entry.date < date)))
        lines.append(Line(entry.place or NO_PLACE, entry.bowler, entry.scores[:games], ahead, entry.places))
    return Side(side.team, tuple(sorted(lines, key=lambda line: (not line.place, line.place))), side.forfeit)


def _merged_week(league: League, week: Week, number: int, matches: list[Match]) -> Week:
    arriving = {match_identity(match, week.date): match for match in matches}
    bowled = {team for match in week.matches if match.has_entries for team in match.teams}
    # A sheet's empty rows for a week still to come must not wipe out what was typed into Parlour.
    busy = {team for match in matches if bowled.isdisjoint(match.teams) or match.has_entries for team in match.teams}
    kept = []
    for old in week.matches:
        if new := arriving.pop(match_identity(old, week.date), None):
            try:
                kept.append(_with_sheets_scores(old, new))
            except InputError as error:
                advice = "give the sheet both teams' rows"
                raise InputError(f"In week {number}, {league.title_of(old)}: {error.cause}; {advice}") from None
        elif busy.isdisjoint(old.teams):
            kept.append(old)
    kept += (match for match in arriving.values() if busy.issuperset(match.teams))
    return replace(week, matches=tuple(replace(x, date=None) if x.date and x.date == week.date else x for x in kept))


def _scores_by_team(match: Match) -> dict[int, object]:
    return {side.team: (_scores_as_bowled(side), side.forfeit) for side in match.sides}


def _scores_as_bowled(side: Side) -> frozenset[tuple[object, ...]]:
    """Who had which score in which place, however the lines came to be arranged."""
    games = ((line, game, score) for line in side.lines for game, score in enumerate(line.scores) if score)
    return frozenset((line.bowler, line.ahead, game, line.place_in(game), score) for line, game, score in games)


def _with_sheets_scores(old: Match, new: Match) -> Match:
    """A match with the sheet's scores. Its rulings stay, and so does a side that the sheet has no scores for."""
    arriving = {side.team: side for side in new.sides if side.forfeit or any(line.scores for line in side.lines)}
    if not arriving:
        return old
    idle = {side.team for side in old.sides if not side.has_bowled}
    arriving |= {side.team: side for side in new.sides if side.team in idle and side.lines}
    size, sides = max(side.size for side in arriving.values()), []
    for side in old.sides:
        if fresh := arriving.get(side.team):
            changed = replace(side, lines=_with_old_balls_kept(fresh.lines, side.lines), forfeit=fresh.forfeit)
            side = side if side.rotates and _scores_as_bowled(changed) == _scores_as_bowled(side) else changed
        elif size and side.size != size and not side.has_bowled:
            side = replace(side, lines=())
        sides.append(side)
    after_week = old.after_week if new.after_week is None else new.after_week
    return replace(old, sides=tuple(sides), date=new.date or old.date, lane=new.lane or old.lane, after_week=after_week)


def _with_old_balls_kept(lines: tuple[Line, ...], old_lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """A game that was scored ball by ball keeps its balls while the sheet has the same total."""
    old, kept = {line.bowler: line.scores for line in old_lines}, []
    for line in lines:
        for game, score in enumerate(old.get(line.bowler, ())):
            new = line.score(game)
            if score and score.balls and not (new and new.balls):
                is_same = (score.pins, score.mark) == (new.pins, new.mark) if new else score.pins is None
                line = line.with_score(game, score) if is_same else line
        kept.append(line)
    return tuple(kept)


def _with_tie_break_corrections(league: League, matches: list[SheetMatch]) -> League:
    games = {(x.bowler, x.week): x.tie_break for match in matches for x in match.entries if x.tie_break}
    kept = (x for x in league.corrections if x.note != TIE_BREAK or (x.bowler, x.week) not in games)
    added = (
        Correction(bowler, week, pins, 1, TIE_BREAK) for (bowler, week), pins in games.items() if bowler is not None
    )
    return replace(league, corrections=(*kept, *added)) if games else league


def _with_empty_rosters_filled(league: League, matches: list[SheetMatch]) -> League:
    """Give each team without bowlers those who have lately stood in its line-up most, in their latest order."""
    rosters: dict[int, list[int]] = {x.id: [] for x in league.teams if not any(each.bowlers for each in x.rosters)}
    nights: dict[tuple[int, int], list[SheetEntry]] = defaultdict(list)
    sides = [side for match in matches for side in match.sides if side.team in rosters and side.entries]
    for side in sides:
        for entry in side.entries:
            if entry.bowler is not None and (entry.place != NO_PLACE or entry.places):
                nights[side.team, entry.bowler].append(entry)
    since, merits = league.latest_week - _RECENT_WEEKS, {}
    for pair, own in nights.items():
        weeks = [entry.week for entry in own if any(entry.scores)]
        merits[pair] = sum(week > since for week in weeks), len(weeks), own[-1].week
    vacancies = {team: sum(not x.name for x in own) for team, own in {x.team: x.entries for x in sides}.items()}
    size = league.rules_in(league.latest_week).team_size if league.format.has_matches else len(merits)
    placed = {bowler for team in league.teams for roster in team.rosters for bowler in roster.bowlers}
    for team, bowler in sorted(merits, key=merits.__getitem__, reverse=True):
        is_regular = 2 * merits[team, bowler][0] >= min(league.latest_week, _RECENT_WEEKS)
        takes_turns = is_regular and sum(not all(x.scores) for x in nights[team, bowler]) * 2 > merits[team, bowler][1]
        if bowler not in placed and (takes_turns or len(rosters[team]) < size - (0 if is_regular else vacancies[team])):
            rosters[team].append(bowler)
            placed.add(bowler)
    teams = []
    for each in league.teams:
        if each.id in rosters and (rosters[each.id] or not each.rosters):
            in_order = sorted((nights[each.id, bowler][-1].place or size + 1, bowler) for bowler in rosters[each.id])
            each = replace(each, rosters=(Roster(1, tuple(bowler for _, bowler in in_order)),))
        teams.append(each)
    return replace(league, teams=tuple(teams))
