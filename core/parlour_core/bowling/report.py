"""The printed match."""

from parlour_core.bowling.game import FRAMES, Game
from parlour_core.bowling.marks import marks_of
from parlour_core.bowling.match import BowlingMatch
from parlour_core.bowling.stats import stats_of
from parlour_core.report import Fact, Frame, Heading, Report, Scorecard, Table
from parlour_core.text import display_width, listed

NAME_WIDTH = 20
STATS_HEADER = ("Bowler", "Strikes", "Spares", "Open frames", "Splits", "First ball", "Highest possible")


def match_report(match: BowlingMatch, *, stats: bool = False) -> Report:
    bowlers = [bowler for team in match.teams for bowler in team.bowlers]
    width = max(NAME_WIDTH, *(display_width(bowler.name) for bowler in bowlers))
    report = Report(match.title or " against ".join(team.name for team in match.teams))
    for team in match.teams:
        if match.is_between_teams:
            report.add(Heading(f"Team: {team.name}"), Fact("Total", team.total))
        else:
            report.add(Heading(f"{team.name}: {match.title}" if match.title else team.name))
        for bowler in team.bowlers:
            extras = (("Score without balls", bowler.given), ("Handicap", bowler.handicap or None))
            facts = (Fact(label, value) for label, value in extras if value is not None)
            report.add(Scorecard(bowler.name, scorecard_frames(bowler.game), width), *facts)
    report.add(Heading(verdict(match)))
    if stats:
        rows = [(bowler.name, *stats_of(bowler.game)) for bowler in bowlers if bowler.given is None]
        report.add(Table(STATS_HEADER, rows))
    return report


def verdict(match: BowlingMatch) -> str:
    if not match.finished:
        return f"Unfinished: {', '.join(bowler.name for bowler in match.yet_to_finish)}"
    if not match.is_between_teams:
        best = max(bowler.total for bowler in match.teams[0].bowlers)
        winners = [bowler.name for bowler in match.teams[0].bowlers if bowler.total == best]
        if len(winners) > 1:
            return f"Tie at {best}: {listed(winners)}"
        return f"Winner: {winners[0]} with {best}" if match.size > 1 else f"{winners[0]} bowled {best}"
    if match.winner:
        return f"Winner: {match.winner.name} by {abs(match.lead)}"
    return f"Tie at {match.teams[0].total}"


def scorecard_frames(game: Game) -> list[Frame]:
    """All ten frames as a scorecard shows them."""
    return [
        Frame(
            marks=marks_of(game.frame(index)),
            splits=[ball.split for ball in game.frame(index)],
            boxes=3 if index == FRAMES - 1 else 2,
            score=game.scores[index] if index < len(game.scores) else None,
            total=game.totals[index] if index < len(game.totals) else None,
        )
        for index in range(FRAMES)
    ]
