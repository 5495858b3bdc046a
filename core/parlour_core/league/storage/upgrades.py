"""The steps that bring an older league file up to date, each changing the JSON of one version into the next's.

A step spells out its keys and values, and imports nothing of the model, so that it never changes with it.
"""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

_MOST_WEEKS = 500


def _upgrade_from_version_1(league: Json) -> None:
    """Upgrade a stored league from version 1 to 2.

    Rules and rosters came to belong to weeks. Rules that version 1 lacked start with the league's next week.
    """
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


def _upgrade_from_version_2(stored: Json) -> None:
    """Upgrade a stored league from version 2 to 3.

    The league came to have a format, and so moved under a key of its own. A tie for first keeps its rule.
    """
    league = dict(stored)
    stored.clear()
    stored["league"] = league
    latest = [league.get("first_rules", {}), *(change["rules"] for change in league.get("rule_changes", []))][-1]
    league["tie_break"] = {"by": "pins" if latest.get("standings", {}).get("tie", "pins") == "pins" else "shared"}
    matches = [match for week in league.get("weeks", []) for match in week.get("matches", [])]
    if len(league.get("teams", [])) == 1 and any(match.get("unpaired") for match in matches):
        _convert_log_to_group(league)


def _convert_log_to_group(league: Json) -> None:
    """Turn a stored log into a group.

    Version 2 kept a log as one team that met nobody, with a match for each date. Each of those is now a night.
    """
    nights: list[Json] = []
    first, last = {}, {}
    for number, week in enumerate(league["weeks"], 1):
        first[number] = len(nights) + 1
        own = [_match_as_group_night(week, match) for match in week.get("matches", [])]
        nights += sorted(own, key=lambda night: night["date"] or "") or [_match_as_group_night(week, {"sides": []})]
        last[number] = len(nights)
    if len(nights) > _MOST_WEEKS:
        return  # too many for a group, so it opens as it was stored

    def renumber(holders: list[Json], key: str, numbers: dict[int, int]) -> None:
        for holder in holders:
            holder[key] = numbers.get(holder[key]) or min(holder[key] + len(nights) - len(first), _MOST_WEEKS)

    (team,) = league["teams"]
    for key in ("rule_changes", "payments"):
        renumber(league.get(key, []), "week", first)
    renumber(team.get("rosters", []), "week", first)
    renumber(league.get("rulings", []), "first_week", first)
    renumber(league.get("rulings", []), "last_week", last)
    renumber(league.get("corrections", []), "week", last)
    # "Bowlers" was the name that Parlour made up for the team.
    league |= {"format": "group", "weeks": nights, "teams": [] if team["name"] == "Bowlers" else [team]}


def _match_as_group_night(week: Json, match: Json) -> Json:
    lines = []
    for line in (line for side in match["sides"] for line in side.get("lines", [])):
        scores = [_group_score(score) for score in line.get("scores", [])]
        if line["bowler"] is not None and any(score is not None for score in scores):
            lines.append({"place": 0, "bowler": line["bowler"], "scores": scores})
    note = " ".join(filter(None, [week.get("note"), match.get("note")]))[:1000]
    return {"date": match.get("date") or week.get("date"), "note": note, "lines": lines}


def _group_score(score: int | str | None) -> int | str | None:
    """A stored score as a group has it: nobody in a group is absent, vacant or extra."""
    if not isinstance(score, str) or not score.startswith(("a", "v", "x")):
        return score
    return int(score[1:]) if score.startswith("x") else None


UPGRADES: list[Callable[[Json], None]] = [_upgrade_from_version_1, _upgrade_from_version_2]
"""The first reads version 1."""
