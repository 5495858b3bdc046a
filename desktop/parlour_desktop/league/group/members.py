"""A group's Members page: what is known of each bowler, besides their games."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction

from parlour_core.errors import InputError
from parlour_core.league.edits import details, group, roster
from parlour_core.league.edits.details import Detail
from parlour_core.league.edits.scores import entry
from parlour_core.league.model.league import League
from parlour_core.league.model.people import Bowler
from parlour_core.league.reports.standings.rosters import rosters_report
from parlour_core.report import Report
from parlour_desktop.league.group.table import team_cell
from parlour_desktop.league.page import LeagueDocument, LeaguePage
from parlour_desktop.league.teams.dialogs import ask_merge
from parlour_desktop.league.teams.rulings import ask_ruling, describe_ruling, rulings_on
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.tables.table import Cell, CellTable
from parlour_desktop.ui.widgets import ShortLabel, button, column, framed, row

_ALWAYS_SHOWN = (details.ENTERING, details.SEX)


class MembersPage(LeaguePage):
    title = "Members"
    takes_paste = True

    def __init__(self, host: Host, document: LeagueDocument) -> None:
        super().__init__(host, document)
        self.table = CellTable("Members", 0, 1)
        self.table.setAlternatingRowColors(True)
        self.tables = [self.table]
        self._bowlers: tuple[Bowler, ...] = ()
        self._on_bowlers = [
            self._bowler_action("Merge…", self._merge_bowler),
            self._bowler_action("Rulings…", self._edit_rulings),
            self._bowler_action("Remove", self._remove_bowler),
        ]
        self.table.entered_cell.connect(self._enable_commands)
        hint = ShortLabel("muted")
        hint.setText("Type over a name to correct it. Merge joins two spellings of one person.")
        self.setLayout(
            column((framed(column(self.table, margin=GAP)), 1), row(*map(button, self._on_bowlers), (hint, 1)))
        )

    def suits_format(self) -> bool:
        return not self.league.format.has_regulars

    def refresh(self) -> None:
        league = self.league
        bowlers = self._bowlers = league.bowlers
        shown = [each for each in details.DETAILS if each in _ALWAYS_SHOWN or any(map(each.text, bowlers))]

        def cells(at: int) -> list[Cell]:
            if at < len(bowlers):
                return self._bowler_cells(league, bowlers[at], shown)
            adder = Cell("Add a bowler", self._add_bowler, typed="", muted=True)
            return [adder, *[Cell(locked="Type the bowler's name first")] * (1 + len(shown))]

        header = ["Bowler", "Team, if any", *(each.title for each in shown)]
        self.table.cells.show(header, [False, False, *(True for _ in shown)], len(bowlers) + 1, cells)
        self._enable_commands()

    def report(self) -> Callable[[], Report]:
        return partial(rosters_report, self.document.season, self.league.latest_week)

    @property
    def _chosen_bowler(self) -> Bowler | None:
        at = self.table.currentIndex().row()
        return self._bowlers[at] if 0 <= at < len(self._bowlers) else None

    def _bowler_cells(self, league: League, bowler: Bowler, shown: list[Detail]) -> list[Cell]:
        team = league.teams_of(league.next_week).get(bowler.id)
        rulings = "\n".join(describe_ruling(each, league) for each in rulings_on(league, bowler.id))
        return [
            Cell(league.labels[bowler.id], partial(self._rename_bowler, bowler.id), bowler.name, tip=rulings),
            team_cell(league, team.name if team else "", partial(self._set_team, bowler.id)),
            *(Cell(each.text(bowler), partial(self._set_detail, bowler.id, each)) for each in shown),
        ]

    def _bowler_action(self, text: str, run: Callable[[Bowler], None]) -> QAction:
        def run_on_chosen_bowler() -> None:
            if self._chosen_bowler:
                run(self._chosen_bowler)

        return action(self, text, run_on_chosen_bowler)

    def _enable_commands(self) -> None:
        for command in self._on_bowlers:
            command.setEnabled(self._chosen_bowler is not None)

    def _check_name_is_unused(self, name: str, own: int | None = None) -> None:
        if (known := roster.bowler_called(self.league, name)) is None:
            entry.check_is_a_name(name)
        elif known != own:
            raise InputError(
                f"{self.league.labels[known]} is already in the group. If they are one person, choose Merge"
            )

    def _add_bowler(self, name: str) -> None:
        self._check_name_is_unused(name)
        self.document.edit("new bowler", roster.with_bowler(self.league, roster.new_bowler(self.league, name)))

    def _rename_bowler(self, bowler: int, name: str) -> None:
        self._check_name_is_unused(name, bowler)
        self.document.edit("name", roster.with_name_corrected(self.league, bowler, name))

    def _set_team(self, bowler: int, name: str) -> None:
        self.document.edit("team", group.with_bowler_in_team(self.league, bowler, name))

    def _set_detail(self, bowler: int, detail: Detail, text: str) -> None:
        self.document.edit(
            "bowler", roster.with_bowler(self.league, detail.bowler_with_typed_value(self.league.bowler[bowler], text))
        )

    def _merge_bowler(self, bowler: Bowler) -> None:
        self.edit_after_asking("merge", ask_merge(self, self.document.season, bowler, self.league.next_week).league)

    def _edit_rulings(self, bowler: Bowler) -> None:
        self.edit_after_asking("ruling", ask_ruling(self, self.league, bowler))

    def _remove_bowler(self, bowler: Bowler) -> None:
        self.document.edit("removing a bowler", group.without_group_bowler(self.league, bowler.id))
