"""Comparing one week: match by match, and bowler by bowler."""

from dataclasses import replace

from parlour_core.league.comparing.choosing import Chooser, Headings, paired_by_key
from parlour_core.league.comparing.wording import ValueWording
from parlour_core.league.model.league import League
from parlour_core.league.model.match import NO_PLACE, Line, Match, Side
from parlour_core.league.model.week import Week


def week_heading(own: League, other: League, number: int) -> str:
    """A week's heading, such as "Week 5 (1 Oct 2026)"."""
    dates = (league.weeks[number - 1].date for league in (own, other) if number <= len(league.weeks))
    date = next(filter(None, dates), None)
    return f"{own.format.period.capitalize()} {number}" + (f" ({ValueWording(own).value(date)})" if date else "")


def chosen_week(choose: Chooser, number: int) -> Week:
    """The week with whichever of its differences are taken."""
    leagues = choose.own.league, choose.other.league
    own, other = (league.weeks[number - 1] for league in leagues)
    if own == other:
        return own
    headings = (week_heading(*leagues, number),)
    details = choose.details(headings, own, other, besides=["matches", "set_aside", "lines"])
    set_aside = choose.value(headings, "Matches set aside", own.set_aside, other.set_aside, ValueWording.matches)
    pairs = paired_by_key(own.matches, other.matches, lambda match: (frozenset(match.teams), match.unpaired))
    matches = [_chosen_match(choose, headings, number, *pair) for pair in pairs]
    lines = _chosen_lines(choose, headings, own.lines, other.lines)
    return Week(**details, matches=tuple(filter(None, matches)), set_aside=set_aside, lines=lines)


def _chosen_match(
    choose: Chooser, headings: Headings, week: int, own: Match | None, other: Match | None
) -> Match | None:
    if own == other:
        return own
    title = choose.own.league.title_of(own) if own else choose.other.league.title_of(other) if other else ""
    if own is None or other is None:
        is_new = other is not None and other.has_entries
        return choose.value(headings, title, own, other, ValueWording.match, is_new_score=is_new)
    headings += (title,)
    details = choose.details(headings, own, other, besides=["sides", "unpaired"])
    order = choose.value(headings, "Named first", own.teams, other.teams, lambda x, ids: x.league.team[ids[0]].name)
    sides = (_chosen_side(choose, headings, week, own, other, team) for team in order)
    return replace(own, **details, sides=tuple(sides))


def _chosen_side(choose: Chooser, headings: Headings, week: int, own: Match, other: Match, team: int) -> Side:
    ours, theirs = _side_of(own, team), _side_of(other, team)
    if ours == theirs:
        return ours
    name = choose.own.league.team[team].name
    rulings = choose.details((*headings, name), ours, theirs, besides=["team", "lines", "forfeit"])
    ours, theirs = Side(team, ours.lines, ours.forfeit), Side(team, theirs.lines, theirs.forfeit)
    # A side that has no lines of its own shows its roster.
    shown = _side_of(choose.own.league.lined_up(week, own), team)
    offered = _side_of(choose.other.league.lined_up(week, other), team)
    if ours == theirs:
        chosen = ours
    elif shown.size == offered.size and not any(line.places for line in (*shown.lines, *offered.lines)):
        lines = _chosen_lines(choose, headings, shown.lines, offered.lines)
        chosen = ours if lines == shown.lines else theirs if lines == offered.lines else Side(team, lines)
    else:
        is_new = not (ours.forfeit or ours.has_bowled)
        chosen = choose.value(headings, name, ours, theirs, ValueWording.side, is_new_score=is_new)
    return replace(chosen, **rulings)


def _side_of(match: Match, team: int) -> Side:
    return match.sides[match.teams.index(team)]


def _chosen_lines(
    choose: Chooser, headings: Headings, own: tuple[Line, ...], other: tuple[Line, ...]
) -> tuple[Line, ...]:
    """A side's lines, with whichever differences are taken. Those who share a place are chosen together."""

    def seat(line: Line) -> tuple[bool, int]:
        """Places in order, and then each bowler who has none."""
        return (True, line.bowler or 0) if line.place == NO_PLACE else (False, line.place)

    chosen: list[Line] = []
    for each in dict.fromkeys(map(seat, (*own, *other))):
        ours, theirs = (tuple(line for line in lines if seat(line) == each) for lines in (own, other))
        is_new = any(line.scores for line in theirs) and not any(line.has_bowled for line in ours)
        if len({line.bowler for line in (*ours, *theirs)}) == 1:
            name = choose.own.league.name_of(ours[0]) if ours else choose.other.league.name_of(theirs[0])
            chosen += choose.value(headings, name, ours, theirs, ValueWording.one_bowlers_scores, is_new_score=is_new)
        else:
            chosen += choose.value(headings, f"Place {each[1]}", ours, theirs, ValueWording.lines, is_new_score=is_new)
    # Where one copy's lines were all chosen, they keep its order.
    return next((lines for lines in (own, other) if set(lines) == set(chosen)), tuple(chosen))
