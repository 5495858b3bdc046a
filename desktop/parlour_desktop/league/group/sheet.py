"""The night that is being entered."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from parlour_core.errors import InputError
from parlour_core.league.edits import group, merging, roster
from parlour_core.league.edits.scores import entry
from parlour_core.league.model.league import League
from parlour_core.league.model.names import name_key
from parlour_core.league.model.numbers import read_average
from parlour_core.league.model.score import read_score
from parlour_core.league.model.week import Week
from parlour_core.league.results.doubts import too_many_games_warnings
from parlour_core.text import counted
from parlour_desktop.league.naming import ask_which_of_two
from parlour_desktop.league.page import LeagueDocument


class NightSheet:
    """The edits to one of a group's nights.

    It is made when the user turns to a night, and follows that night through the edits.
    """

    def __init__(self, document: LeagueDocument, week: int) -> None:
        self.document, self.week = document, week
        self._ticked_by_a_score: set[int] = set()
        self._newcomers: set[int] = set()
        self._given_averages: set[int] = set()

    @property
    def league(self) -> League:
        return self.document.value

    @property
    def night(self) -> Week:
        return self.league.weeks[self.week - 1]

    def has_scores(self, bowler: int) -> bool:
        return bowler in self.night.line_of and bool(self.night.line_of[bowler].scores)

    def doubts(self) -> list[str]:
        """Newcomers who may be somebody from an earlier night, and a row that may hold several bowlers' games."""
        league = self.league
        doubts = list(too_many_games_warnings(league, self.week))
        for newcomer in sorted(self._newcomers & self.night.bowlers):
            alike = merging.bowler_with_similar_name(league, own := league.bowler[newcomer])
            if alike and alike.id not in self.night.bowlers:
                doubts.append(f"{own.name} is new to the group. If you meant {alike.name}, type that over the name.")
        return doubts

    def toggle_attendance(self, bowler: int) -> None:
        change = group.with_bowler_not_present if bowler in self.night.bowlers else group.with_bowler_present
        self.document.edit("who came", change(self.league, self.week, bowler))

    def tick_bowler_named(self, name: str) -> int:
        """Tick the bowler of that name, who joins the group if the name is new."""
        league, bowler = self._find_or_add_bowler(name)
        if bowler not in self.night.bowlers:
            self.document.edit("who came", group.with_bowler_present(league, self.week, bowler))
        elif (games := len(self.night.line_of[bowler].scores)) >= league.rules_in(self.week).games:
            raise InputError(
                f"{league.labels[bowler]} already has {counted(games, 'game')} on this night. "
                "For a new night, press Esc and click Add a night. If this is somebody else, add an initial"
            )
        return bowler

    def set_score(self, bowler: int, game: int, text: str) -> None:
        score = read_score(text, self.league.bowler[bowler].name)
        if bowler not in self.night.bowlers:
            self._ticked_by_a_score.add(bowler)
        league = group.with_game(self.league, self.week, bowler, game, score)
        line = league.weeks[self.week - 1].line_of.get(bowler)
        if line and not line.scores and bowler in self._ticked_by_a_score:
            league = group.with_bowler_not_present(league, self.week, bowler)
        self.document.edit("score", league)

    def set_team(self, bowler: int, text: str) -> None:
        self.document.edit("team", group.with_bowler_in_team(self.league, bowler, text))

    def may_type_entering_average(self, bowler: int) -> bool:
        """Whether a bowler's entering average may be typed here.

        A score that strays into an average must not replace it. One typed here can be corrected here.
        """
        return bowler in self._given_averages or roster.may_take_entering_average(self.league, bowler, self.week)

    def set_entering_average(self, bowler: int, text: str) -> None:
        changed = replace(self.league.bowler[bowler], entering=read_average(text))
        self._given_averages.add(bowler)
        self.document.edit("entering average", roster.with_bowler(self.league, changed))

    def take_name_typed_over(self, bowler: int, name: str, asker: QWidget) -> int:
        """Take a name that was typed over a bowler's, and give the bowler whom it means."""
        league, old = self.league, self.league.bowler[bowler].name
        if not name.strip():
            if bowler in self.night.bowlers:
                league = group.with_bowler_not_present(league, self.week, bowler)
            self.document.edit("who came", _without_bowler_if_no_record(league, bowler))
            return bowler
        known = bowler if name_key(name) == name_key(old) else roster.bowler_called(league, name)
        if known is None:
            entry.check_is_a_name(name)
        if known is None and self._is_only_on_this_night(bowler):
            self.document.edit("name", roster.with_bowler(league, replace(league.bowler[bowler], name=name)))
            return bowler
        if known == bowler or (known is None and _ask_if_same_person(asker, old, name)):
            self.document.edit("name", roster.with_name_corrected(league, bowler, name))
            return bowler
        if not (self.has_scores(bowler) or bowler in self._newcomers & self.night.bowlers):
            return self.tick_bowler_named(name)
        league, other = self._find_or_add_bowler(name)
        self.document.edit(
            "name", _without_bowler_if_no_record(group.with_games_reassigned(league, self.week, bowler, other), bowler)
        )
        return other

    def _is_only_on_this_night(self, bowler: int) -> bool:
        """Whether the group knows a bowler from this night alone."""
        own, others = self.league.bowler[bowler], (night for night in self.league.weeks if night is not self.night)
        return not (own.carried_games or own.past_seasons or any(bowler in night.bowlers for night in others))

    def _find_or_add_bowler(self, name: str) -> tuple[League, int]:
        if (known := roster.bowler_called(self.league, name)) is not None:
            return self.league, known
        entry.check_is_a_name(name)
        bowler = roster.new_bowler(self.league, name)
        self._newcomers.add(bowler.id)
        return roster.with_bowler(self.league, bowler), bowler.id


def _ask_if_same_person(asker: QWidget, old: str, new: str) -> bool:
    text = f"If it is the same person, all of {old}'s games go by the new name. Somebody else joins the group."
    return ask_which_of_two(asker, f"Is {new} the same person as {old}?", text, "Correct the name", "Somebody else")


def _without_bowler_if_no_record(league: League, bowler: int) -> League:
    """The group without a bowler of whom it knows only the name, which was probably mistyped."""
    own = league.bowler[bowler]
    if roster.has_games_or_payments(league, bowler) or own.entering or own.past_seasons:
        return league
    return group.without_group_bowler(league, bowler)
