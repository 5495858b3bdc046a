"""The reading of an example sheet as text, which is kept in a file beside it."""

from parlour_core.league.importing.pages import read_sheet
from parlour_core.league.importing.reading import Choices, understand_sheet
from parlour_core.league.importing.rules.finding import USUAL_RULES
from parlour_core.league.model.bylaws import rule_change_sentences
from parlour_core.league.model.rulebook.rules import LeagueRules
from parlour_core.league.results.season import Season


def reading_in_words(path):
    """Of the sheet beside a reading, with the usual rules, any schedule that the reading names, and first answers."""
    lines = [line for line in path.read_text("utf-8").splitlines()[:1] if line.startswith("Schedule: ")]
    schedule = path.with_name(lines[0].removeprefix("Schedule: ")) if lines else None
    reading = understand_sheet(read_sheet(path.with_suffix(".csv")), Choices(rules=USUAL_RULES, schedule=schedule))
    return [*lines, *(f"Asks: {question.key}" for question in reading.unanswered), *described(reading.result.league)]


def described(league):
    """The rules that are not the defaults, every line of every match, the standings and the records."""
    lines = [f"Rule: {sentence}" for sentence in rule_change_sentences(LeagueRules(), league.first_rules)]
    season = Season(league)
    for result in season.results:
        date = result.match.date or league.weeks[result.week - 1].date
        lines.append(f"Week {result.week}{f', {date}' if date else ''}")
        for side in result.sides:
            lines.append(f"  {league.team[side.side.team].name}: {side.won} points, {side.series.pins} pins")
            for each in side.lines:
                games = " ".join(str(score.written) if score else "-" for score in each.line.scores)
                who = f"{each.line.place}. {league.name_of(each.line)}"
                lines.append(f"    {who}: {games} (average {each.average.value}, handicap {each.handicap.value})")
    for row in season.standings(1, league.latest_week):
        lines.append(f"Team {row.team.name}: won {row.won}, lost {row.lost}, {row.pins} pins, {row.scratch} scratch")
    for record in season.records(league.latest_week):
        lines.append(f"Bowler {record.bowler.name}: {record.games} games, {record.pins} pins")
    return lines
