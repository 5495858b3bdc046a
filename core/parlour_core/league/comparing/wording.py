"""What a league stores, in a secretary's words."""

import datetime
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from typing import Any

from parlour_core.league.model.bylaws import clauses_of
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Line, Match, Side
from parlour_core.league.model.people import Roster
from parlour_core.league.model.rulebook.money import Payment, TieBreak, Transaction
from parlour_core.league.model.rulebook.rules import groups_of
from parlour_core.text import listed

NONE = "None"
NO_SCORES = "No scores"

_TITLES = {
    "Entering average": ["entering"],
    "Carried in": ["carried_won", "carried_lost", "carried_pins", "carried_scratch", "carried_games"],
    "Id in your sheets": ["code"],
    "Games from before the season": ["earlier_games"],
    "Earlier seasons": ["past_seasons"],
    "Other spellings": ["other_names"],
    "Bowlers": ["rosters"],
    "Weeks in the league": ["first_week", "last_week"],
    "Left lane": ["lane"],
    "Bowled after week": ["after_week"],
    "Points by a ruling": ["ruling"],
    "Pins added by a ruling": ["added_pins"],
    "First weeks of the later parts": ["part_starts"],
    "Left off the standings sheet": ["hidden_sections"],
    "Answers about score sheets": ["column_roles", "sheet_answers"],
    "A tie for first place": ["tie_break"],
}
_TITLE_OF = {name: title for title, names in _TITLES.items() for name in names}


def title_of(field: str) -> str:
    """What a stored field is called."""
    return _TITLE_OF.get(field) or _field_in_words(field).capitalize()


class ValueWording:
    """Words the values of one copy of a league, with that copy's names."""

    def __init__(self, league: League) -> None:
        self.league = league

    def value(self, value: Any) -> str:
        """Any stored value."""
        match value:
            case None | "" | ():
                return NONE
            case bool():
                return "Yes" if value else "No"
            case datetime.date():
                return f"{value.day} {value:%b %Y}"
            case Roster():
                return f"From week {value.week}: {listed([self.league.labels[x] for x in value.bowlers], most=20)}"
            case Payment():
                return f"{value.amount:.2f}"
            case Transaction():
                way = "out of" if value.amount < 0 else "into"
                return f"{abs(value.amount):.2f} {way} the fund for {value.fund}"
            case TieBreak():
                teams = listed([self.league.team[x].name for x in value.roll_off if x in self.league.team])
                return f"{value.by.capitalize()}: {teams}" if teams else value.by.capitalize()
            case tuple():
                has_parts = is_dataclass(value[0]) or isinstance(value[0], tuple)
                return ("\n" if has_parts else ", ").join(map(self.value, value))
            case _ if is_dataclass(value):
                return self.details({x.name: getattr(value, x.name) for x in fields(value) if x.name != "bowler"})
        return str(value)

    def details(self, values: dict[str, Any]) -> str:
        """The values of some fields, each with its name if there are several."""
        if len(values) == 1:
            return self.value(*values.values())
        given = {name: value for name, value in values.items() if value not in (None, "", ())}
        words = ", ".join(f"{_field_in_words(name)} {self.value(value)}" for name, value in given.items())
        return words[:1].upper() + words[1:] or NONE

    def membership_text(self, value: object) -> str:
        """Whether the league has a bowler or a team."""
        return f"Not in the {self.league.format.noun}" if value is None else f"In the {self.league.format.noun}"

    def scores(self, line: Line) -> str:
        """A bowler's games, without the name."""
        games = ["–" if x is None else str(x.pins or x.written if x.balls else x.written) for x in line.scores]
        notes = {
            "ball by ball": any(score and score.balls for score in line.scores),
            "bowled ahead": line.ahead,
            f"places {', '.join(str(place or 'out') for place in line.places)}": line.places,
        }
        return (", ".join(games) or NO_SCORES) + "".join(f" ({note})" for note, holds in notes.items() if holds)

    def one_bowlers_scores(self, lines: tuple[Line, ...]) -> str:
        """The scores of one bowler, who may not be on the sheet."""
        return self.scores(lines[0]) if lines else "Not on the sheet"

    def lines(self, lines: Iterable[Line]) -> str:
        return "\n".join(f"{self.league.name_of(line)}: {self.scores(line)}" for line in lines) or NO_SCORES

    def side(self, side: Side) -> str:
        return "Did not come" if side.forfeit else self.lines(side.lines)

    def match(self, match: Match | None) -> str:
        if match is None:
            return "Not on the schedule"
        if not match.has_entries:
            return "On the schedule, with no scores"
        return "\n".join(self.side(side) for side in match.sides)

    def matches(self, matches: Iterable[Match]) -> str:
        return "\n".join(map(self.league.title_of, matches)) or NONE

    def differing_rules_text(self, other: League) -> str:
        """The sentences of the bylaws that the other copy does not have."""
        weeks = sorted({1, *(change.week for change in (*self.league.rule_changes, *other.rule_changes))})
        first_week: dict[str, int] = {}
        for week in weeks:
            theirs = set(_rule_sentences(other, week))
            for sentence in _rule_sentences(self.league, week):
                if sentence not in theirs:
                    first_week.setdefault(sentence, week)
        lines = (text if week == 1 else f"From week {week}: {text}" for text, week in first_week.items())
        return "\n".join(lines) or "No such rule"


def _rule_sentences(league: League, week: int) -> Iterator[str]:
    rules = league.rules_in(week)
    for group in groups_of(league.format):
        yield from (clause.sentence_under(rules) for clause in clauses_of(group, league.format) if clause.holds(rules))


def _field_in_words(field: str) -> str:
    return field.removeprefix("carried_").replace("_", " ")
