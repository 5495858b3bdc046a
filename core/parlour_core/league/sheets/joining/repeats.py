"""Catching a new week's sheet that still has last week's number on it."""

from parlour_core.league.model.league import League
from parlour_core.league.model.match import WEEK_LIMIT
from parlour_core.league.model.names import name_key
from parlour_core.league.sheets.columns import Role
from parlour_core.league.sheets.questions import Asker, SheetQuestion
from parlour_core.league.sheets.reading.entries import SheetEntry

_FEWEST_NIGHTS = 4


def check_week_is_meant(league: League, entries: list[SheetEntry], asker: Asker) -> None:
    """A correction changes a few scores. A sheet that changes most of a week's is more likely the next week's."""
    week, coming = entries[0].week, league.next_week
    if not week < coming <= WEEK_LIMIT or any(entry.week != week for entry in entries):
        return
    had = {
        name_key(league.bowler[bowler].name): {pins for night in nights for pins in night.games}
        for bowler, nights in league.weeks[week - 1].appearances.items()
    }
    bowled = [entry for entry in entries if entry.has_bowled]
    games = [(had.get(name_key(x.name)), {score.pins for score in x.scores if score}) for x in bowled]
    replaced = sum(new.isdisjoint(old) for old, new in games if old)
    if replaced >= _FEWEST_NIGHTS and 2 * replaced > len(bowled):
        facts = f"sheet is for week {week}, but the league has quite other scores for that week"
        refusal = entries[0].source.error(f"the {facts}, which it replaces", Role.WEEK)
        answers = {str(week): f"Week {week}: replace them", str(coming): f"Week {coming}"}
        # The key has the pins, so that the answer is not taken for another sheet's.
        key = f"other scores {week}|{sum(pins or 0 for _, new in games for pins in new)}"
        meant = asker.ask(SheetQuestion(key, f"The {facts}. Which week is it?", answers, refusal, can_wait=True))
        for entry in entries:
            entry.week = int(meant)
