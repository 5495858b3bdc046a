"""The steps that bring an older league file up to date, each changing the JSON of one version into the next's.

A step spells out its keys and values, and imports nothing of the model, so that it never changes with it.
"""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]


def _from_version_1(league: Json) -> None:
    """Rules and rosters came to belong to weeks. Rules that version 1 lacked start with the league's next week."""
    old = league.pop("rules")
    rules = {
        "team_size": old["team_size"],
        "games": old["games"],
        "average": {"entering_games": old["games_for_average"], "new_games": old["games_for_average"]},
        "handicap": {"percent": str(old["percent"]), "base": old["base"]},
        "absent": {"less": old["absent_penalty"]},
        "vacant": {"score": old["vacancy"]},
        "points": {"game": old["game_points"], "series": old["series_points"]},
        "forfeit": {"margin": old["forfeit_margin"], "bye": {True: "earn", False: "nothing"}[old["bye_as_forfeit"]]},
    }
    bowled = 0
    for number, week in enumerate(league["weeks"], 1):
        week["pairing"] = {True: "position round", False: "listed"}[week.pop("position_round")]
        for side in (side for match in week["matches"] for side in match["sides"]):
            scored = any(line["bowler"] is not None and line["scores"] for line in side["lines"])
            if scored or side["forfeit"] or side["ruling"] is not None:
                bowled = number
    if bowled:
        league["first_rules"] = rules | {"legal_lineup": 0, "forfeit": rules["forfeit"] | {"missed": "lost"}}
        league["rule_changes"] = [{"week": bowled + 1, "rules": rules}]
    else:
        league["first_rules"] = rules
    for number, team in enumerate(league["teams"], 1):
        roster = team.pop("roster")
        team["rosters"] = [{"week": 1, "bowlers": roster}] if roster != [] else []
        team["number"] = number


UPGRADES: list[Callable[[Json], None]] = [_from_version_1]
"""The first reads version 1."""
