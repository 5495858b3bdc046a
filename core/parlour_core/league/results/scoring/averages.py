"""Each bowler's average on each night."""

from collections import defaultdict
from fractions import Fraction

from parlour_core.league.model.league import League
from parlour_core.league.model.people import Bowler
from parlour_core.league.model.rulebook.rules import AverageRules, LeagueRules, Rounding
from parlour_core.league.model.rulings import Ruling
from parlour_core.league.results.scoring.figures import Average, Basis, rounded_quotient, rounding_words
from parlour_core.league.results.scoring.history import History, PinsAndGames, history_of, season_stints
from parlour_core.text import counted


class Averages:
    """Works out bowlers' averages.

    A week's averages follow that week's rules in everything, so a later change of rules cannot reach them.
    """

    def __init__(self, league: League, before: "Averages | None" = None) -> None:
        self._league = league
        self._rulings: dict[int, list[Ruling]] = defaultdict(list)
        for ruling in reversed(league.rulings):
            self._rulings[ruling.bowler].append(ruling)
        self.changed = _changed_bowlers(before._league, league) if before else None
        """The bowlers whose figures may differ from those `before` under the same rules, or None if anybody's may."""
        self._histories: dict[tuple[int, AverageRules], History] = {}
        """By the bowler and the rules."""
        if before and self.changed is not None:
            self._histories = dict(before._histories)
            for key in [key for key in self._histories if key[0] in self.changed]:
                del self._histories[key]

    def history(self, bowler: int, rules: AverageRules) -> History:
        key = bowler, rules
        if (history := self._histories.get(key)) is None:
            history = history_of(self._league, bowler, rules, season_stints(self._league, bowler, rules))
            self._histories[key] = history
        return history

    def rulings(self, bowler: int, week: int) -> list[Ruling]:
        """The rulings in force for a bowler in a week, the latest first."""
        return [each for each in self._rulings.get(bowler, ()) if each.first_week <= week <= each.last_week]


def average_of(
    bowler: Bowler, rules: LeagueRules, rulings: list[Ruling], history: History, before: int, through: int
) -> Average:
    """The average for a night that comes after `before` of the history's stints, and ends after `through`."""
    for ruling in rulings:
        if ruling.average is not None:
            return _fixed_average_with_reason(ruling.average, Basis.RULING, with_note("by a ruling", ruling.note))
    own, games = rules.average, history.games(before)
    if bowler.entering is not None and games < own.entering_games:
        holds = f"until there are {counted(own.entering_games, 'game')}, the entering average"
        return _fixed_average_with_reason(bowler.entering, Basis.ENTERING, holds)
    if bowler.entering is not None or games >= own.new_games:
        return _with_drop_limit(average_from_tally(history.tally(before), own), bowler, own)
    if own.new_average is not None:
        new = f"until there are {counted(own.new_games, 'game')}, a new bowler's average"
        return _fixed_average_with_reason(own.new_average, Basis.NEW, new)
    if history.games(through):
        return average_from_tally(history.tally(through), own, Basis.NEW)
    return _fixed_average_with_reason(rules.vacant.score, Basis.VACANCY, "until a game is bowled, the vacant score")


def vacant_average(rules: LeagueRules) -> Average:
    return _fixed_average_with_reason(rules.vacant.score, Basis.VACANCY, "the vacant score")


def average_from_tally(tally: PinsAndGames, rules: AverageRules, basis: Basis = Basis.EARLIER_GAMES) -> Average:
    value = rounded_quotient(tally.pins, tally.games, rules.rounding)

    def why() -> str:
        start = "with no entering average, all games so far, this night's too: " if basis is Basis.NEW else ""
        which = "latest game" if tally.games == rules.last_games else "game" if start else "earlier game"
        floor = f", with no game under {rules.lowest_game}," if rules.lowest_game else ""
        quotient = rounding_words(Fraction(*tally), rules.rounding)
        return f"Average: {start}{tally.pins} pins{floor} ÷ {counted(tally.games, which)} = {quotient}."

    return Average(value, Fraction(*tally) if rules.rounding is Rounding.NONE else value, basis, why)


def with_note(words: str, note: str) -> str:
    return f"{words} ({note})" if note else words


def _fixed_average_with_reason(value: int, basis: Basis, words: str) -> Average:
    return Average(value, value, basis, lambda: f"Average: {words}: {value}.")


def _with_drop_limit(average: Average, bowler: Bowler, rules: AverageRules) -> Average:
    if bowler.entering is None or rules.drop_limit is None or average.exact >= bowler.entering - rules.drop_limit:
        return average
    lowest = bowler.entering - rules.drop_limit
    words = f"It may drop only {rules.drop_limit} below the entering {bowler.entering}"
    return Average(lowest, lowest, average.basis, lambda: f"{average.why()} {words}: {lowest}.")


def _changed_bowlers(old: League, new: League) -> set[int] | None:
    if old.calendar.dates != new.calendar.dates:
        return None
    changed: set[int] = set()
    if old.bowlers != new.bowlers:
        changed |= {each for each in old.bowler | new.bowler if old.bowler.get(each) != new.bowler.get(each)}
    if old.rulings != new.rulings:
        changed |= {ruling.bowler for ruling in (*old.rulings, *new.rulings)}
    if old.corrections != new.corrections:
        changed |= {correction.bowler for correction in (*old.corrections, *new.corrections)}
    for was, now in zip(old.weeks, new.weeks, strict=True):
        if was is not now:
            before, after = was.appearances, now.appearances
            changed |= {bowler for bowler in before | after if before.get(bowler) != after.get(bowler)}
    return changed
