"""Groups, written out in the tests."""

import datetime

from parlour_core.league.model.formats import GROUP
from parlour_core.league.model.league import League
from parlour_core.league.model.match import NO_PLACE, Line
from parlour_core.league.model.people import Bowler, Roster, Team
from parlour_core.league.model.score import read_score
from parlour_core.league.model.week import Week
from parlour_core.league.storage.rulesfile import read_rules


def outings(*nights, rules="[handicap]\npercent = 0", teams=()):
    """Each night is "Ann 150 160, Bo 140", a week after the one before. Each team is "Reds Ann Bo"."""
    rows = [[each.split() for each in night.split(",")] for night in nights]
    ids = {name: at for at, name in enumerate(dict.fromkeys(row[0] for night in rows for row in night), 1)}
    weeks = (
        Week(
            datetime.date(2026, 9, 4) + datetime.timedelta(weeks=at),
            lines=tuple(Line(NO_PLACE, ids[name], tuple(map(read_score, games))) for name, *games in night),
        )
        for at, night in enumerate(rows)
    )
    rosters = [team.split() for team in teams]
    return League(
        name="Friends",
        format=GROUP,
        first_rules=read_rules(rules),
        bowlers=tuple(Bowler(at, name) for name, at in ids.items()),
        teams=tuple(Team(at, x[0], (Roster(1, tuple(map(ids.get, x[1:]))),)) for at, x in enumerate(rosters, 1)),
        weeks=tuple(weeks),
    )
