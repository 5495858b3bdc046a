"""Changing who meets whom in one week."""

from collections.abc import Iterable
from dataclasses import replace

from parlour_core.errors import InputError
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Line, Match, Side
from parlour_core.league.model.score import VACANT
from parlour_core.league.model.week import Pairing, Week


def with_pairing(week: Week, pairing: Pairing) -> Week:
    """Set how a week is paired.

    The listed matches wait while the week is paired from the standings, and come back afterwards.
    """
    if pairing is week.pairing:
        return week
    if week.has_entries:
        raise InputError("This week has scores, so its pairings cannot change")
    if pairing is Pairing.LISTED:
        return replace(week, matches=week.set_aside or week.matches, pairing=pairing, set_aside=())
    return replace(week, matches=(), pairing=pairing, set_aside=week.set_aside or week.matches)


def with_team_swapped_into_match(week: Week, index: int, side: int, team: int | None) -> Week:
    """Put a team into a match. It changes places with the team that was there. With None, that team has a bye."""
    slots: list[list[int | None]] = [[*match.teams, None][:2] for match in week.matches]
    displaced, matches = slots[index][side], list(week.matches)
    if displaced is not None and (team is None or all(team not in pair for pair in slots)):
        slots.append([displaced, None])
        matches.append(Match((Side(displaced),), spare_lane(week.matches)))
    if team is not None:
        slots = [[displaced if each == team else each for each in pair] for pair in slots]
    slots[index][side] = team
    placed = []
    for match, pair in zip(matches, slots, strict=True):
        teams = tuple(each for each in pair if each is not None)
        if teams == match.teams:
            placed.append(match)
        elif match.has_entries:
            raise InputError("A match that has scores cannot change its teams")
        elif teams:
            own = {each.team: each for each in match.sides}
            placed.append(replace(match, sides=tuple(own.get(x) or Side(x) for x in teams), unpaired=False))
    return replace(week, matches=tuple(placed))


def with_lane(week: Week, index: int, lane: int | None) -> Week:
    """Move a match to other lanes. A match that was to have those lanes that night gets this one's."""
    moved = week.matches[index]

    def relaid(at: int, match: Match) -> Match:
        if at == index:
            return replace(match, lane=lane)
        clashes = lane and match.lane == lane and match.date == moved.date and not match.started
        return replace(match, lane=moved.lane) if clashes else match

    return replace(week, matches=tuple(relaid(at, match) for at, match in enumerate(week.matches)))


def with_opponent(league: League, week: int, team: int, opponent: int | None) -> League:
    """Give a team whose scores wait their opponent, or with None a bye."""
    if opponent == team:
        raise InputError(f"{league.team[team].name} cannot bowl against itself")
    if opponent in _teams_in_bowled_matches(league.weeks[week - 1]):
        raise InputError(f"{league.team[opponent].name} has already bowled another match in week {week}")
    teams = (team,) if opponent is None else (team, opponent)
    return with_matches_listed(league, week, [Match(tuple(map(Side, teams)))])


def with_matches_listed(league: League, week: int, listed: Iterable[Match]) -> League:
    """These matches in place of the others that their teams had.

    Scores that waited for an opponent join them. What was bowled against a known opponent stays as it was bowled.
    """
    old = league.weeks[week - 1]
    settled, made = _teams_in_bowled_matches(old), []
    same = {frozenset(match.teams): match for match in old.matches if not match.unpaired}
    waiting = {match.teams[0]: match for match in reversed(old.matches) if match.unpaired}
    used: set[int] = set()
    for match in listed:
        if known := same.get(frozenset(match.teams)):
            used.add(id(known))
            made.append(
                replace(known, lane=match.lane or known.lane)
                if _has_entries_or_lineups(known)
                else _with_listed_details(known, match)
            )
        elif settled.isdisjoint(match.teams):
            halves = [waiting.pop(team) for team in match.teams if team in waiting]
            used.update(map(id, halves))
            made.append(_match_with_waiting_scores(match, halves, league.rules_in(week).games))
    busy = {team for match in made for team in match.teams}
    kept = [x for x in old.matches if id(x) not in used and (x.has_entries or busy.isdisjoint(x.teams))]
    return league.with_week(week, replace(old, matches=(*made, *kept)))


def spare_lane(matches: Iterable[Match]) -> int | None:
    """The first pair that is free between a week's matches, or else the pair after them."""
    lanes = {match.lane for match in matches if match.lane}
    return min((lane + 2 for lane in lanes if lane + 2 not in lanes), default=None)


def _teams_in_bowled_matches(week: Week) -> set[int]:
    return {team for match in week.matches if match.has_entries and not match.unpaired for team in match.teams}


def _has_entries_or_lineups(match: Match) -> bool:
    return match.has_entries or any(side.lines for side in match.sides)


def _with_listed_details(known: Match, listed: Match) -> Match:
    return replace(known, sides=listed.sides, lane=listed.lane or known.lane, date=listed.date or known.date)


def _match_with_waiting_scores(listed: Match, halves: list[Match], games: int) -> Match:
    if not halves:
        return listed
    own = {half.teams[0]: half.sides[0] for half in halves}
    size = max(side.size for side in own.values())
    # A side that was bowled on another day than its opponent counts on the night.
    is_moved = len({(half.date, half.after_week) for half in halves}) == 1
    return Match(
        tuple(_with_vacancies_added(own.get(side.team, side), size, games) for side in listed.sides),
        lane=listed.lane or next((half.lane for half in halves if half.lane), None),
        date=halves[0].date if is_moved else None,
        note=" ".join(dict.fromkeys(half.note for half in halves)),
        after_week=halves[0].after_week if is_moved else None,
    )


def _with_vacancies_added(side: Side, size: int, games: int) -> Side:
    """A short team's side, with vacant lines in the places that it had nobody for."""
    if side.size in (0, size):
        return side
    empty = [place for place in range(1, size + 1) if place not in side.places][: size - side.size]
    return replace(side, lines=(*side.lines, *(Line(place, None, (VACANT,) * games) for place in empty)))
