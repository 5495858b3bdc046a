"""The formats that a league can have. Other code asks a format these questions, and never which one it is."""


class LeagueFormat:
    """Teams, or singles, that meet each other for points. Another format overrides what differs.

    It is no dataclass, so that the league file holds its name rather than its answers.
    """

    name = "teams"
    """In the league file."""
    noun = "league"
    period = "week"
    """What the people in it call one of `League.weeks`."""
    has_matches = True
    """With a schedule, opponents, points, forfeits, line-ups and absences. Without them, a week lists who came."""
    has_regulars = True
    """Whether those on a roster owe each week's fee. Otherwise whoever came owes it."""
    places_bowlers = False
    """Whether its standings are of bowlers."""

    def __repr__(self) -> str:
        return self.name.upper()


class _GroupFormat(LeagueFormat):
    """Friends who bowl when they like, or a one-day event."""

    name = "group"
    noun = "group"
    period = "night"
    has_matches = False
    has_regulars = False
    places_bowlers = True


TEAMS, GROUP = LeagueFormat(), _GroupFormat()
FORMATS = {each.name: each for each in (TEAMS, GROUP)}
