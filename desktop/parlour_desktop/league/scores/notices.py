"""What the secretary should know about the match in view."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QPushButton

from parlour_core.league.results.doubts import double_booking_warnings
from parlour_core.league.results.progress import is_decided, unfinished_match_indexes
from parlour_core.text import counted, listed
from parlour_desktop.league.scores.commands import SheetCommands
from parlour_desktop.league.scores.sheet import ScoreSheet
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.widgets import label, row


class Notice(NamedTuple):
    text: str
    remedy: QAction | None = None


class NoticeBar(QFrame):
    def __init__(self, commands: SheetCommands, add_week: QAction) -> None:
        super().__init__()
        self.setObjectName("notice")
        self._commands, self._add_week = commands, add_week
        self._remedy: QAction | None = None
        self.words, self._button = label(wrap=True), QPushButton()
        self._button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._button.clicked.connect(lambda: self._remedy and self._remedy.trigger())
        self.setLayout(row((self.words, 1), self._button, margin=GAP // 2))
        self.words.setIndent(GAP)

    def show_sheet(self, sheet: ScoreSheet) -> None:
        notices = list(_notices_for_sheet(sheet, self._commands))
        if self._add_week.isEnabled() and _is_last_week_complete(sheet):
            notices.append(
                Notice(f"Week {sheet.week} is the last on the schedule, and its scores are in.", self._add_week)
            )
        self._remedy = next((notice.remedy for notice in notices if notice.remedy), None)
        self.words.setText("\n".join(notice.text for notice in notices))
        self._button.setText(self._remedy.text().replace("&", "") if self._remedy else "")
        self._button.setVisible(self._remedy is not None)
        self.setVisible(bool(notices))


def _is_last_week_complete(sheet: ScoreSheet) -> bool:
    is_last = sheet.week == sheet.league.latest_week == len(sheet.league.weeks)
    return is_last and not unfinished_match_indexes(sheet.document.season, sheet.week)


def _notices_for_sheet(sheet: ScoreSheet, commands: SheetCommands) -> Iterator[Notice]:
    league, week, result, match = sheet.league, sheet.week, sheet.result, sheet.match
    for fault in result.to_mend:
        yield Notice(f"⚠ This match needs mending. {fault}.")
    for doubt in (*sheet.doubtful_names(), *double_booking_warnings(league, week, match)):
        yield Notice(f"⚠ {doubt}")
    if match.unpaired:
        yield Notice("This team's opponent is not known, so its points wait.", commands.opponent)
    if not match.started and any(line.ahead and line.has_bowled for side in match.sides for line in side.lines):
        remedy = commands.night if sheet.ahead.bowlers_marked_ahead(match) else None
        if remedy:
            yield Notice(f"Kept as bowled ahead, so week {week} has not begun. Type on if this is the night.", remedy)
        else:
            yield Notice("What was bowled ahead counts once the match begins.")
    if match.is_bye and not result.sides[0].awards:
        yield Notice("A bye gives no points. Any games that are typed here count for the bowlers alone.")
    if any(not (side.bowlers or side.forfeit or league.team[side.team].roster_in(week)) for side in match.sides):
        yield Notice("Give each team its bowlers on the Teams page. A name that is typed here bowls this night only.")
    is_moved = match.date is not None or match.after_week is not None
    if week < league.latest_week and not (is_decided(result) or is_moved or match.is_bye):
        text = "If this match was postponed, say when it was bowled, so that later weeks stay as they are."
        yield Notice(text, commands.details)
    for side in result.sides:
        short = [str(number) for number, game in enumerate(side.games, 1) if game.forfeited]
        if short and not side.side.forfeit:
            games = "every game" if side.series.forfeited else f"game {listed(short, most=len(short))}"
            needed = counted(result.rules.bowlers_needed(len(side.side.places)), "bowler")
            yield Notice(f"{league.team[side.side.team].name} forfeit {games}: a legal line-up is {needed}.")
    if match.note:
        yield Notice(match.note)
