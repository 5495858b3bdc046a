"""A line that shows only while the schedule needs the secretary."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from parlour_core.league.edits.schedule.plan import teams_without_a_match, weeks_lacking_matches
from parlour_core.league.model.league import League
from parlour_core.text import counted


class ScheduleNotice(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setObjectName("danger")
        self.setWordWrap(True)
        self.hide()

    def show_schedule_problem(self, league: League) -> None:
        self.setText(_missing_opponents_notice(league) or _teams_left_out_notice(league))
        self.setVisible(bool(self.text()))


def _missing_opponents_notice(league: League) -> str:
    if not (waiting := sum(match.unpaired for _, match in league.matches())):
        return ""
    return (
        f"Opponents are missing from {counted(waiting, 'score sheet')}, whose points wait. "
        "On Schedule, choose each one, or bring in the league's schedule with Use your own."
    )


def _teams_left_out_notice(league: League) -> str:
    if len(league.teams) < 2 or not (weeks := weeks_lacking_matches(league)):
        return ""
    first, *others = teams_without_a_match(league, weeks[0])
    teams = league.team[first].name + (f" and {counted(len(others), 'other team')} have" if others else " has")
    later = f" and {counted(len(weeks) - 1, 'later week')}" if len(weeks) > 1 else ""
    return f"{teams} no match in week {weeks[0]}{later}. To put that right, choose Make a schedule in the League menu."
