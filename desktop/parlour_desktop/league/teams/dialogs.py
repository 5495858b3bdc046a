"""The Teams page's forms. Each gives the league as it would be, or raises Cancelled."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QLayout, QLineEdit, QWidget

from parlour_core.errors import InputError
from parlour_core.league.edits import roster
from parlour_core.league.edits.membership import with_team_weeks
from parlour_core.league.edits.merging import merge_candidates, weeks_both_bowled_in, with_bowlers_merged
from parlour_core.league.edits.rules import with_rules_changed
from parlour_core.league.importing.people.rosters import SUBSTITUTES
from parlour_core.league.model.league import League
from parlour_core.league.model.match import WEEK_LIMIT
from parlour_core.league.model.numbers import read_average
from parlour_core.league.model.people import Bowler, Sex, Team
from parlour_core.league.model.rulebook.rules import Bye
from parlour_core.league.results.season import Season
from parlour_core.text import counted
from parlour_desktop.league.completing import set_name_completer
from parlour_desktop.league.naming import TypedName, checked_bowler_name, with_newcomer
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.widgets import NumberBox, choice_box, column, label, name_box

_SEXES = {"Man": Sex.MAN, "Woman": Sex.WOMAN, "Not given": None}


class RosterEdit(NamedTuple):
    league: League
    week: int
    bowler: int
    """Whom to show afterwards."""


def ask_withdrawal(parent: QWidget, league: League, team: Team) -> League:
    usual = league.next_week if team.last_week is None else team.last_week + 1
    week = NumberBox("First week without it", 1, WEEK_LIMIT, min(max(usual, team.first_week + 1), WEEK_LIMIT))
    advice = "Its results so far stay, and its opponents have byes from that week on."
    if league.rules_in(usual).forfeit.bye is Bye.NOTHING:
        advice += " A bye gives no points; to let them be earned, see Forfeits and byes on the Rules page."
    fields = _fields_with_advice(form(week), advice)
    return ask_for(
        parent,
        f"Withdraw {team.name}",
        fields,
        "Withdraw",
        lambda: with_team_weeks(league, team.id, team.first_week, week.number - 1),
    )


def ask_replacement(parent: QWidget, league: League, leaving: Bowler, usual_week: int) -> RosterEdit:
    name, average, week = name_box("New bowler"), QLineEdit(), NumberBox("From week", 1, WEEK_LIMIT, usual_week)
    average.setAccessibleName("Entering average")
    average.setPlaceholderText("If there is one")
    placed = league.teams_of(usual_week)
    set_name_completer(name, (text for each, text in league.labels.items() if each not in placed))
    sex = choice_box("Sex, for the awards", _SEXES, current=-1)
    fields = form(name, average, week, *([sex] if leaving.sex else []))

    def replaced() -> RosterEdit:
        text = checked_bowler_name(name.text())
        joined, coming = with_newcomer(league, text, roster.bowler_called(league, text))
        if (entering := read_average(average.text())) is not None:
            joined = roster.with_bowler(joined, replace(joined.bowler[coming], entering=entering))
        if sex.currentIndex() >= 0:
            joined = roster.with_bowler(joined, replace(joined.bowler[coming], sex=_SEXES[sex.currentText()]))
        elif leaving.sex and not joined.bowler[coming].sex:
            sex.setFocus()
            raise InputError("Choose the new bowler's sex, so that they are in the men's or the women's lists")
        return RosterEdit(roster.with_bowler_replaced(joined, leaving.id, coming, week.number), week.number, coming)

    advice = f"{leaving.name} keeps their own record, and joins the substitutes. A substitute may take the place."
    return ask_for(parent, f"Replace {leaving.name}", _fields_with_advice(fields, advice), "Replace", replaced)


def ask_reserve(parent: QWidget, league: League, team: Team, week: int) -> RosterEdit:
    name, rotation = name_box("Bowler"), QCheckBox("Teams rotate, so give reserves a line on every score sheet")
    if league.rules_in(week).rotation:
        rotation.hide()

    def added() -> RosterEdit:
        joined, bowler = TypedName(league, week, parent).added(team, name.text())
        if rotation.isChecked():
            joined = with_rules_changed(joined, lambda rules: replace(rules, rotation=True), week)
        return RosterEdit(joined, week, bowler)

    return ask_for(parent, f"Add a reserve to {team.name}", column(form(name), rotation), "Add", added, 520)


def ask_move(parent: QWidget, league: League, bowler: Bowler, usual_week: int) -> RosterEdit:
    own = league.teams_of(usual_week).get(bowler.id)
    teams = [team for team in (None, *league.teams) if team is not own]
    if not teams:
        raise InputError("The league has no team yet")
    target = choice_box("To", [team.name if team else SUBSTITUTES for team in teams])
    week = NumberBox("From week", 1, WEEK_LIMIT, usual_week)

    def moved() -> RosterEdit:
        team = teams[target.currentIndex()]
        placed = roster.with_bowler_moved_to_team(league, bowler.id, team.id if team else None, week.number)
        return RosterEdit(placed, week.number, bowler.id)

    advice = "Their record goes with them, and earlier weeks stay as they were. On a full team they are a reserve."
    return ask_for(parent, f"Move {bowler.name}", _fields_with_advice(form(target, week), advice), "Move", moved)


def ask_merge(parent: QWidget, season: Season, bowler: Bowler, week: int) -> RosterEdit:
    league = season.league
    if not (others := merge_candidates(league, bowler.id)):
        raise InputError(f"Every other bowler has been on one score sheet with {bowler.name}, and so is someone else")
    other, name = choice_box("The same person as", [league.labels[each] for each in others]), choice_box("Name to keep")
    placed = league.teams_of(week)
    entries: list[int] = []
    doubt = label("", "danger", wrap=True)

    def offer_names() -> None:
        """A regular's name comes first, then the one with more games. The chosen one is the likelier misspelling."""
        both = others[other.currentIndex()], bowler.id
        games = {each: season.record(league.bowler[each], league.latest_week).games for each in both}
        weeks = weeks_both_bowled_in(league, *both)
        doubt.setText(
            f"Both bowled in {league.format.period} {weeks[0]}, so they are probably two people." if weeks else ""
        )
        entries[:] = sorted(games, key=lambda each: (each in placed, games[each]), reverse=True)
        name.clear()
        name.addItems([f"{league.labels[each]} ({counted(games[each], 'game')})" for each in entries])

    def merged() -> RosterEdit:
        kept, dropped = entries[name.currentIndex()], entries[1 - name.currentIndex()]
        return RosterEdit(with_bowlers_merged(league, kept, dropped), week, kept)

    other.currentIndexChanged.connect(offer_names)
    offer_names()
    advice = "The two entries become one bowler, with the games and payments of both."
    return ask_for(
        parent, f"Merge {bowler.name}", _fields_with_advice(column(form(other, name), doubt), advice), "Merge", merged
    )


def _fields_with_advice(fields: QLayout, advice: str) -> QLayout:
    return column(fields, label(advice, "muted", wrap=True))
