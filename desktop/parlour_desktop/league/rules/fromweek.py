"""Choosing the week whose rules show, and from which a change applies."""

from parlour_core.league.model.league import League
from parlour_desktop.league.rules.prose import WordChoice


class FromWeek(WordChoice):
    _next_week: int | None = None

    @property
    def week(self) -> int:
        return self.currentIndex() + 1

    def start(self) -> None:
        self._next_week = None

    def list_weeks(self, league: League, next_week: int, default: int) -> None:
        """List the league's weeks. The week that the user chose holds until another is bowled."""
        chosen = self.week if next_week == self._next_week else default
        self._next_week = next_week
        last = max(len(league.weeks), next_week, *(change.week for change in league.rule_changes))
        titles = [f"{league.format.period} {week}" for week in range(1, last + 1)]
        is_over = league.format.has_matches and next_week > len(league.weeks)
        titles[next_week - 1] += ", after the last on the schedule" if is_over else ", the next to be bowled"
        titles[0] = f"{league.format.period} 1, the season's start"
        if titles != [self.itemText(at) for at in range(self.count())]:
            self.clear()
            self.addItems(titles)
        self.setCurrentIndex(min(chosen, last) - 1)
