"""Rulings, notes and matches to mend, as sentences."""

from collections.abc import Iterable, Iterator

from parlour_core.league.model.bylaws import rule_change_sentences
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match
from parlour_core.league.model.numbers import plain
from parlour_core.league.model.rulings import Correction, Ruling
from parlour_core.league.results.progress import unfinished_match_indexes
from parlour_core.league.results.scoring.figures import MatchResult
from parlour_core.league.results.season import Season
from parlour_core.report import Heading, Lines, Report, Section
from parlour_core.text import counted, listed

_MOST_LISTED_APART = 5


def add_notes(report: Report, season: Season, first: int, last: int, *more: str) -> None:
    """Add the notes on some weeks, with the rulings that the week after will be bowled under."""
    league = season.league
    notes = [
        note
        for number, week in enumerate(league.weeks[:last], 1)
        for match in week.matches
        if number >= first and (note := match_note(league, number, match))
    ]
    notes += ruling_notes(league, (x for x in league.rulings if x.first_week <= last + 1 and x.last_week >= first))
    notes += (_correction_note(league, each) for each in league.corrections if first <= each.week <= last)
    if notes or more:
        report.add(Heading("Notes and rulings"), Lines([*more, *notes]))
    if faults := [fault for result in season.results if result.week <= last for fault in mending_notes(league, result)]:
        report.add(Heading("Matches to mend"), Lines(faults))


def new_rule_notes(league: League, week: int) -> Iterator[str]:
    """Sentences on the rules that a week was the first to be bowled under, and those new in the week after."""
    for first in (change.week for change in league.rule_changes if change.week in (week, week + 1)):
        for sentence in rule_change_sentences(league.rules_in(first - 1), league.rules_in(first), league.format):
            yield f"From {league.format.period} {first}: {sentence}"


def unearned_points_notes(season: Season, week: int) -> Iterator[str]:
    """What each team missed that had nobody to beat. The recap has the same for each bowler."""
    for side in (side for result in season.results_in(week) for side in result.sides):
        for award in side.awards:
            if award.line is None and award.share and award.share.unearned:
                contest = "series" if award.game is None else f"game {award.game + 1}"
                yield f"{season.league.team[side.side.team].name}, {contest}: {award.why()}"


def pending_points_notes(season: Season, last: int) -> list[str]:
    """Sentences on the points that the standings lack so far, if there are any."""
    unpaired = sorted({week for week, match in season.league.matches() if match.unpaired and week <= last})
    weeks = f"{'week' if len(unpaired) == 1 else 'weeks'} {listed(unpaired)}"
    waiting = [f"The points of {weeks} wait until the schedule says who met whom."] if unpaired else []
    return [*waiting, *missing_scores_notes(season, last)]


def missing_scores_notes(season: Season, last: int) -> list[str]:
    """A sentence on the matches that lack scores in weeks that have begun, if there are any."""
    league = season.league
    missing = [
        f"{league.title_of(season.week(week).matches[at])} (week {week})"
        for week in range(last, 0, -1)
        if league.format.has_matches and league.has_begun(week)
        for at in unfinished_match_indexes(season, week)
    ]
    if len(missing) > _MOST_LISTED_APART:
        missing[_MOST_LISTED_APART - 1 :] = [f"and {len(missing) - _MOST_LISTED_APART + 1} more matches"]
    return [f"Scores still to come: {'; '.join(missing)}."] if missing else []


def short_handed_notes(season: Season, first: int, last: int) -> list[str]:
    """A sentence on the teams that came, but forfeit games for want of a legal line-up, if there are any."""
    teams = [
        f"{season.league.team[side.side.team].name} (week {week})"
        for week in range(first, last + 1)
        for result in season.results_in(week)
        for side in result.sides
        if any(game.forfeited for game in side.games) and not side.side.forfeit
    ]
    return [f"Without a legal line-up, so games and their pins are forfeited: {listed(teams)}."] if teams else []


def warn_of_missing_scores(report: Report, season: Season, last: int) -> None:
    """Add a warning of scores that are still to come.

    On pages alone, so that text and spreadsheets keep their shape.
    """
    if missing := pending_points_notes(season, last):
        report.preface.append(Section([Lines(missing, boxed=True)]))


def match_note(league: League, week: int, match: Match) -> str:
    sentences = []
    if given := [f"{league.team[x.team].name} {plain(x.ruling)}" for x in match.sides if x.ruling is not None]:
        sentences.append(f"Points by ruling: {', '.join(given)}.")
    for side in match.sides:
        if added := [f"{pins:+} in game {game}" for game, pins in enumerate(side.added_pins, 1) if pins]:
            sentences.append(f"Pins by ruling for {league.team[side.team].name}: {', '.join(added)}.")
    if match.note:
        sentences.append(match.note)
    return f"Week {week}, {league.title_of(match)}. {' '.join(sentences)}" if sentences else ""


def mending_notes(league: League, result: MatchResult) -> list[str]:
    return [f"Week {result.week}, {league.title_of(result.match)}. {fault}." for fault in result.to_mend]


def ruling_notes(league: League, rulings: Iterable[Ruling]) -> Iterator[str]:
    """Sentences on the rulings.

    An imported sheet can leave hundreds of one night's handicaps with one note, so those take a line a week.
    """
    by_note: dict[str, list[Ruling]] = {}
    for ruling in rulings:
        if ruling.average is None and ruling.first_week == ruling.last_week:
            by_note.setdefault(ruling.note, []).append(ruling)
        else:
            yield _ruling_note(league, ruling)
    for note, alike in by_note.items():
        if len(alike) <= _MOST_LISTED_APART:
            yield from (_ruling_note(league, ruling) for ruling in alike)
            continue
        yield f"{counted(len(alike), 'handicap')} stand for one night by ruling. {note}".strip()
        by_week: dict[int, list[str]] = {}
        for ruling in alike:
            by_week.setdefault(ruling.first_week, []).append(f"{league.labels[ruling.bowler]} {ruling.handicap}")
        period = league.format.period.capitalize()
        yield from (f"  {period} {week}: {', '.join(given)}" for week, given in sorted(by_week.items()))


def _ruling_note(league: League, ruling: Ruling) -> str:
    first, last = ruling.first_week, ruling.last_week
    period = league.format.period.capitalize()
    weeks = f"{period} {first}" if first == last else f"{period}s {first} to {last}"
    figures = {"an average": ruling.average, "a handicap": ruling.handicap}
    given = " and ".join(f"{name} of {figure}" for name, figure in figures.items() if figure is not None)
    return f"{weeks}: {league.labels[ruling.bowler]} has {given} by ruling. {ruling.note}".strip()


def _correction_note(league: League, correction: Correction) -> str:
    pins = counted(abs(correction.pins), "pin")
    change = f"loses {pins}" if correction.pins < 0 else f"gains {pins}"
    if correction.games:
        change += f" and gains {counted(correction.games, 'game')}"
    name = league.labels[correction.bowler]
    when = f"{league.format.period.capitalize()} {correction.week}"
    return f"{when}: the record of {name} {change} by ruling. {correction.note}".strip()
