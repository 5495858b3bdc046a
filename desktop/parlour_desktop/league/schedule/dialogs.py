"""The Schedule page's forms. Each gives the league as it would be, or raises Cancelled."""

from PySide6.QtWidgets import QWidget

from parlour_core.errors import Cancelled, InputError
from parlour_core.league.edits.schedule.changes import schedule_changes
from parlour_core.league.edits.schedule.dates import with_weeks_postponed_from
from parlour_core.league.importing.schedules.listing import ListedWeek
from parlour_core.league.model.league import League
from parlour_core.text import counted
from parlour_desktop.league.dates import show_date
from parlour_desktop.league.schedule.fields import AllScheduleFields
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.widgets import STRETCH, choice_box, column, label, text_box


def ask_schedule(parent: QWidget, league: League) -> League:
    def made() -> League:
        try:
            new = fields.applied_to(league)
            if changes := schedule_changes(league, new, show_date):
                summary = "Scores stay as they are. These dates and matches would change."
                _confirm_changes(advice.window(), "Change the schedule?", summary, changes, "Change it")
        except Cancelled:
            raise InputError("Nothing has been changed yet") from None
        return new

    fields = AllScheduleFields(league)
    advice = label(
        "Teams that have yet to meet are paired first. Dates and matches that would change are listed beforehand.",
        "muted",
        wrap=True,
    )
    return ask_for(parent, "Make a schedule", column(fields.layout, advice, STRETCH), "Make it", made, 520)


def ask_night_lost(parent: QWidget, league: League, week: int) -> League:
    ahead = [n for n in range(league.next_week, len(league.weeks) + 1) if league.weeks[n - 1].date]
    if not ahead:
        raise InputError("There is no night with a date still to be bowled")
    nights = (f"Week {number}, {show_date(league.weeks[number - 1].date)}" for number in ahead)
    night = choice_box("Night lost", nights, ahead.index(week) if week in ahead else 0)
    outcome = label(wrap=True)

    def moved() -> League:
        return with_weeks_postponed_from(league, ahead[night.currentIndex()])

    def explain() -> None:
        number, weeks = ahead[night.currentIndex()], moved().weeks
        outcome.setText(
            f"Week {number} is bowled on {show_date(weeks[number - 1].date)} instead, and the rest follow it. "
            f"The last night is then {show_date(weeks[ahead[-1] - 1].date)}."
        )

    night.currentIndexChanged.connect(explain)
    explain()
    return ask_for(parent, "A night lost to snow or a closure", column(form(night), outcome), "Move the weeks", moved)


def confirm_imported_schedule(parent: QWidget, before: League, after: League, listed: list[ListedWeek]) -> None:
    matches = sum(len(week.matches) for week in listed)
    summary = f"It has {counted(matches, 'match', 'matches')} in {counted(len(listed), 'week')}"
    if dates := [week.date for week in listed if week.date]:
        summary += f", from {show_date(min(dates))} to {show_date(max(dates))}"
    if kept := len(after.weeks) - len(listed):
        summary += f". It leaves {counted(kept, 'other week')} of the league alone"
    changes = schedule_changes(before, after, show_date) or ["It replaces nothing."]
    _confirm_changes(parent, "Use this schedule?", f"{summary}. Scores stay as they are.", changes, "Use it")


def _confirm_changes(parent: QWidget, heading: str, summary: str, changes: list[str], verb: str) -> None:
    box = text_box("Changes", "\n".join(changes))
    box.setReadOnly(True)
    ask_for(parent, heading, column(label(summary, wrap=True), box), verb, lambda: None, 680)
