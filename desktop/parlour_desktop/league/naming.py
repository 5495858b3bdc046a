"""What a typed name means: a new bowler, one whom the league knows, or a better spelling."""

from functools import partial

from PySide6.QtWidgets import QWidget

from parlour_core.errors import Cancelled, InputError
from parlour_core.league.edits import roster
from parlour_core.league.edits.merging import with_bowlers_merged
from parlour_core.league.importing.people.rosters import VACANT
from parlour_core.league.model.league import League
from parlour_core.league.model.names import name_key
from parlour_core.league.model.people import Team
from parlour_core.text import clean_name, quoted
from parlour_desktop.ui.dialogs import CANCEL, Dialog
from parlour_desktop.ui.widgets import label


class TypedName:
    def __init__(self, league: League, week: int, asker: QWidget | None) -> None:
        """Without an `asker`, as in a paste, no question can be put."""
        self._league, self._week, self._asker = league, week, asker

    def added(self, team: Team | None, text: str) -> tuple[League, int]:
        """The league with the named bowler in a team or among the substitutes, and the bowler's id."""
        league, name = self._league, checked_bowler_name(text)
        known = roster.bowler_called(league, name)
        own_team = None if known is None else league.teams_of(self._week).get(known)
        if known is not None and own_team == team:
            where = f"on {team.name}" if team else "a substitute"
            raise InputError(
                f"{league.labels[known]} is already {where}; if this is someone else, tell the names apart"
            )
        if known is not None and own_team and not self._ask_if_same_person(known, own_team):
            known = None
        league, bowler = with_newcomer(league, name, known)
        return roster.with_bowler_moved_to_team(league, bowler, team.id if team else None, self._week), bowler

    def league_with_name_typed_over(self, bowler: int, text: str) -> League:
        league = self._league
        if name_key(text) in ("", name_key(VACANT)):
            if not self._asker:
                raise InputError(f"it has no name for the row of {league.bowler[bowler].name}")
            if roster.has_games_or_payments(league, bowler) and bowler in league.teams_of(self._week):
                return roster.with_bowler_moved_to_team(league, bowler, None, self._week)
            return roster.without_bowler(league, bowler)
        name, old = checked_bowler_name(text), league.bowler[bowler].name
        known = bowler if name_key(name) == name_key(old) else roster.bowler_called(league, name)
        is_plain = not roster.has_games_or_payments(league, bowler) and (known is None or not self._asker)
        if known == bowler or is_plain:
            return roster.with_name_corrected(league, bowler, name)
        team = league.teams_of(self._week).get(bowler)
        if self._ask_if_name_correction(old, name, team, is_known=known is not None):
            if known is None:
                return roster.with_name_corrected(league, bowler, name)
            return with_bowlers_merged(league, known, bowler)
        league, coming = with_newcomer(league, name, known)
        return roster.with_bowler_replaced(league, bowler, coming, self._week) if team else league

    def _ask_if_same_person(self, known: int, team: Team) -> bool:
        name = self._league.labels[known]
        if not self._asker:
            raise InputError(
                f"{name} is already on {team.name}; type this name in, to say whether it is the same person"
            )
        text = f"{name} is on {team.name}. The same person moves here from week {self._week}, with their record."
        return ask_which_of_two(self._asker, f"Is this the same {name}?", text, "The same person", "Someone else")

    def _ask_if_name_correction(self, old: str, new: str, team: Team | None, *, is_known: bool) -> bool:
        if not self._asker:
            raise InputError(f"{old} has a record; type over the name, to say whether {new} is the same person")
        same = f"the two entries are merged into {new}" if is_known else f"{old}'s games and average go by the new name"
        other = f"{new} takes the place on {team.name} from week {self._week}" if team else f"{new} is a substitute too"
        text = f"If it is the same person, {same}.\n\nIf it is someone else, {other}, and each keeps their own record."
        answers = "Merge them" if is_known else "Correct the name", "Replace the bowler" if team else "Keep both"
        return ask_which_of_two(self._asker, f"Is {new} the same person as {old}?", text, *answers)


def checked_bowler_name(text: str) -> str:
    name = clean_name(text, "A bowler's name")
    if not any(map(str.isalpha, name)):
        raise InputError(f"{quoted(name)} is not a name. An average goes in the next column")
    if name_key(name) == name_key(VACANT):
        raise InputError("A place is vacant while it has no name")
    return name


def with_newcomer(league: League, name: str, known: int | None) -> tuple[League, int]:
    """The league with the bowler in it, and their id."""
    if known is not None:
        return league, known
    bowler = roster.new_bowler(league, name)
    return roster.with_bowler(league, bowler), bowler.id


def ask_which_of_two(parent: QWidget, heading: str, text: str, first: str, second: str) -> bool:
    """Whether the first answer is chosen. Raises Cancelled.

    Neither is the default, so that keys typed ahead cannot choose.
    """
    dialog = Dialog(parent, heading, label(text, wrap=True))
    for code, answer in enumerate((first, second), 1):
        dialog.add_button(answer, partial(dialog.done, code))
    dialog.add_button(CANCEL, dialog.reject).setFocus()
    if not (code := dialog.run(520)):
        raise Cancelled
    return code == 1
