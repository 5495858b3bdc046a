"""What a new schedule would take away from the one that a league has."""

import datetime
from collections.abc import Callable, Iterator

from parlour_core.league.model.league import League
from parlour_core.league.model.week import Pairing, Week

_MATCHES_NAMED = 8


def schedule_changes(before: League, after: League, write_date: Callable[[datetime.date], str] = str) -> list[str]:
    """A line for each date, and each week's matches, that would not stay. What is only added is not listed."""
    changes = []
    for number, (old, new) in enumerate(zip(before.weeks, after.weeks, strict=False), 1):
        if old.date and new.date and old.date != new.date:
            changes.append(f"Week {number} moves from {write_date(old.date)} to {write_date(new.date)}")
        changes += (f"Week {number} {change}" for change in _match_changes(before, old, new))
    if len(after.weeks) < len(before.weeks):
        first, last = len(after.weeks) + 1, len(before.weeks)
        changes.append(f"Week {first} is dropped" if first == last else f"Weeks {first} to {last} are dropped")
    return changes


def _match_changes(league: League, old: Week, new: Week) -> Iterator[str]:
    if old.pairing is not new.pairing:
        yield f"is no longer a {old.pairing}" if new.pairing is Pairing.LISTED else f"becomes a {new.pairing}"
        return
    lanes = {frozenset(match.teams): match.lane for match in new.matches}
    known = [match for match in old.matches if not match.unpaired]
    if lost := [league.title_of(match) for match in known if frozenset(match.teams) not in lanes]:
        more = f"; and {len(lost) - _MATCHES_NAMED} more" if len(lost) > _MATCHES_NAMED else ""
        yield f"no longer has {'; '.join(lost[:_MATCHES_NAMED])}{more}"
    elif any(match.lane and match.lane != lanes[frozenset(match.teams)] for match in known):
        yield "has its matches on other lanes"
