"""A random season, written as a random secretary might, and what Parlour makes of it.

The true figures are worked out here, apart from Parlour's rules.
"""

import datetime
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from random import Random

from parlour_core.league.importing.cells.sources import Spot
from parlour_core.league.importing.pages import correction_key, sheet_from
from parlour_core.league.importing.reading import Choices, understand_sheet
from parlour_core.league.importing.rules.asking import ABSENT, HANDICAP, HOLD, POINTS, TOPICS
from support.league import figures, joined, table
from support.secretary import Bylaws
from support.workbooks import ods

_TEAMS = ["Owls", "Pin Pals", "Gutter Gang", "Split Happens", "Alley Cats", "Wrens", "Spare Parts", "Turkeys"]
_FIRST = ["Ada", "Benedict", "Carmen", "Dmitri", "Esther", "Farouk", "Gwen", "Hiroshi"]
_LAST = ["Quill", "Okoye", "Fischer", "Patel", "Souza", "Lindqvist", "Moreau", "Tanaka"]
_NONSENSE = ["Zib", "Quox", "Flarn", "Mip", "Tarv", "Olk", "Wug", "Dax", "Brin", "Yex", "Klo", "Snee", "Vop", "Grue"]
_TITLES = {
    "Week": ["Week", "Wk", "WEEK #"],
    "Date": ["Date", "Date bowled"],
    "Team": ["Team", "Team name"],
    "Opponent": ["Opponent", "Vs.", "Opp"],
    "Lanes": ["Lanes", "Lane pair"],
    "Match": ["Match", "Match no."],
    "Bowler": ["Bowler", "Name", "Player"],
    "Entering average": ["Book", "Entering avg", "Book Ave"],
    "Average": ["Avg", "Average", "Avg before"],
    "Handicap": ["Hdcp", "Handicap", "HCP"],
    "Series": ["Series", "Total", "SS"],
    "Handicap series": ["HS", "Hdcp total", "Total w/ hdcp"],
    "Pins so far": ["Total pins", "Season pins"],
    "Games so far": ["Gms", "Games bowled"],
    "Team points": ["Team points", "Pts", "Won"],
    "Game": ["Game", "Game #"],
    "Score": ["Score", "Pins"],
}
_PROVABLE = {"Series", "Handicap series", "Opponent", "Date", "Pins so far", "Games so far"}
"""Their arithmetic or their values show what these are, so a nonsense title must cost no question."""
_DATES = ["%Y-%m-%d", "%m/%d/%Y", "%d/%m/%y", "%d.%m.%Y", "%d-%b", "%b %d, %Y"]
_LAYOUTS = ("nights", "written once", "games", "across", "sheets", "headings", "side by side")


@dataclass
class Trial:
    seed: int
    layout: str = ""
    data: bytes = b""
    rules: dict = field(default_factory=dict)
    """The true answers to questions, by their keys."""
    roles: dict = field(default_factory=dict)
    """The true roles of the nonsense titles."""
    mistake: tuple | None = None
    """A score's cell, and what it should hold."""
    teams: dict = field(default_factory=dict)
    bowlers: dict = field(default_factory=dict)
    is_clean: bool = True
    """It has totals, no mistake, and no nonsense title that only the user could explain."""


class _Typed(str):
    """A score that was mistyped, to be found again once the sheet is laid out."""


def _season(random, bylaws, size, games):
    """A list of each team's night, as rows by role."""
    teams, has_books = random.sample(_TEAMS, random.choice([2, 4, 4, 6])), random.random() < 0.75
    names = {team: [f"{first} {_LAST[at]}" for first in random.sample(_FIRST, size)] for at, team in enumerate(teams)}
    skills = {name: random.randint(110, 205) for own in names.values() for name in own}
    bowled, sides = defaultdict(list), []
    start = datetime.date(2025, 9, 1) + datetime.timedelta(days=random.randrange(130))

    def night(name, is_absent):
        scores = [max(60, min(299, round(random.gauss(skills[name], 24)))) for _ in range(games)]
        earlier = bowled[name]
        known = earlier if len(earlier) >= 3 else earlier + scores
        is_held = has_books and len(earlier) < bylaws.entering_games
        average = (
            skills[name] if is_held else sum(earlier if has_books else known) // len(earlier if has_books else known)
        )
        scores = [average - 10] * games if is_absent else scores
        bowled[name] = earlier + ([] if is_absent else scores)
        row = {"Bowler": name, "Entering average": skills[name] if has_books else "", "Average": average}
        row |= {"Handicap": bylaws.handicap(average), "Series": sum(scores), "scores": scores, "absent": is_absent}
        row |= {"Pins so far": sum(bowled[name]), "Games so far": len(bowled[name])}
        return row | {"Handicap series": sum(scores) + games * row["Handicap"]}

    for week in range(1, random.randint(1, 7) + 1):
        order = random.sample(teams, len(teams))
        for match, pair in enumerate(zip(order[::2], order[1::2], strict=True), 1):
            away = [random.choice(names[x]) if size > 2 and week > 3 and random.random() < 0.2 else None for x in pair]
            away = [name if name and len(bowled[name]) >= 3 else None for name in away]
            rows = [[night(name, name in away) for name in names[team]] for team in pair]
            pins = [[sum(x["scores"][game] + x["Handicap"] for x in own) for game in range(games)] for own in rows]
            for at, team in enumerate(pair):
                own, other = [*pins[at], sum(pins[at])], [*pins[1 - at], sum(pins[1 - at])]
                wins = [(1 + (a > b) - (a < b)) / 2 for a, b in zip(own, other, strict=True)]
                shared = {"Week": week, "Date": start + datetime.timedelta(weeks=week - 1), "Team": team}
                shared |= {"Opponent": pair[1 - at], "Match": match, "Lanes": f"{2 * match + 9}-{2 * match + 10}"}
                shared["Team points"] = f"{bylaws.game * sum(wins[:-1]) + bylaws.series * wins[-1]:g}"
                sides.append([shared | row for row in rows[at]])
    return sides, has_books


def _mistyped(random, pins):
    digits = str(pins)
    slips = {digits[:-1], digits[1:], digits[:-2] + digits[:-3:-1], str(pins + random.choice([-30, -10, -3, 1, 20]))}
    return random.choice(sorted(x for x in slips - {digits} if x[0] != "0" and int(x) <= 300))


def _totals(side, games, kinds):
    scratch = [sum(row["scores"][game] for row in side) for game in range(games)]
    handicap = sum(row["Handicap"] for row in side)
    rows = {"Scratch": scratch, "Handicap": [handicap] * games, "Total": [pins + handicap for pins in scratch]}
    shared = {role: side[0][role] for role in ("Week", "Date")}
    return [
        shared | {"Bowler": "Team total" if kinds == ["Scratch"] else x, "written": rows[x], "Series": sum(rows[x])}
        for x in kinds
    ]


def write_trial(seed):
    random, trial = Random(seed), Trial(seed)
    percent, base = random.choice([0, 0, 80, 90, 90, 100, 75]), random.choice([200, 210, 220, 225, 230])
    game, series = random.choice([(1, 1), (2, 1), (2, 2), (3, 1)])
    bylaws = Bylaws(percent, base, entering_games=random.choice([3, 3, 9, 12]), game=game, series=series)
    size, games = random.randint(1, 5), random.choice([2, 3, 3, 3, 4])
    sides, has_books = _season(random, bylaws, size, games)
    trial.layout = layout = random.choice(_LAYOUTS)
    _note_the_truth(trial, sides, bylaws)

    chances = {"Average": 0.4, "Handicap": 0.6, "Series": 0.6, "Handicap series": 0.3, "Team points": 0.4}
    own = [role for role, chance in chances.items() if random.random() < chance]
    own += ["Pins so far", "Games so far"] if random.random() < 0.15 else []
    own = [role for role in own if layout != "games" or role in ("Average", "Handicap", "Team points")]
    kinds = random.choice([[], [], ["Scratch"], ["Total"], ["Scratch", "Handicap", "Total"]])
    kinds = kinds if size > 1 and layout not in ("games", "across") else []
    rows = [row for side in sides for row in side]
    as_word = random.random() < 0.4
    for row in rows:
        row["written"] = [("absent" if as_word else f"a{x}") if row["absent"] else x for x in row["scores"]]
    is_covered = bool(kinds or {"Series", "Handicap series"} & set(own))
    trial.is_clean = is_covered
    if is_covered and random.random() < 0.3:
        row, at = random.choice([x for x in rows if not x["absent"]]), random.randrange(games)
        row["written"][at], trial.mistake = _Typed(_mistyped(random, row["scores"][at])), str(row["scores"][at])
        trial.is_clean = False

    columns = [
        "Bowler",
        *(["Entering average"] if has_books else []),
        *(x for x in own if x in ("Average", "Handicap")),
    ]
    columns += ["Game", "Score"] if layout == "games" else [f"Game {n}" for n in range(1, games + 1)]
    columns += (role for role in own if role not in columns)
    pairing = random.choice(["Opponent", "Opponent", "Lanes", "Match"])
    when = random.choice([["Week"], ["Date"], ["Week", "Date"]])
    before = {"headings": [], "side by side": [], "sheets": ["Team", pairing], "across": ["Team", pairing]}
    columns = [*before.get(layout, [*when, "Team", pairing]), *columns]
    titles = _titles(random, trial, columns)
    form = random.choice(_DATES)
    trial.rules["order of dates"] = "day first" if form.startswith("%d") else "month first"

    def cells(row, roles=columns):
        values = row | {f"Game {n}": text for n, text in enumerate(row["written"], 1)}
        return [x.strftime(form) if isinstance(x := values.get(role, ""), datetime.date) else x for role in roles]

    blocks = [[*side, *_totals(side, games, kinds)] for side in sides]
    pages = _laid_out(layout, blocks, columns, titles, cells)
    if random.random() < 0.2:
        pages["Standings"] = [["Team", "Won", "Pins"], *([x, f"{y[0]:g}", y[1]] for x, y in trial.teams.items())]
    for name, page in pages.items():
        for number, row in enumerate(page, 1):
            for at in (at for at, cell in enumerate(row) if isinstance(cell, _Typed)):
                trial.mistake = Spot(name if len(pages) > 1 else "", number, at), trial.mistake
    texts = {name: [list(map(str, row)) for row in page] for name, page in pages.items()}
    trial.data = ods(texts) if len(pages) > 1 else joined(*texts.values(), random.choice(",;\t"))
    return trial


def _note_the_truth(trial, sides, bylaws):
    teams, bowlers = defaultdict(Counter), defaultdict(Counter)
    for side in sides:
        teams[side[0]["Team"]]["won"] += float(side[0]["Team points"])
        for row in side:
            teams[row["Team"]].update(pins=row["Handicap series"], scratch=row["Series"])
            bowlers[row["Bowler"]].update({} if row["absent"] else {"games": len(row["scores"]), "pins": row["Series"]})
    trial.teams = {team: (own["won"], own["pins"], own["scratch"]) for team, own in teams.items()}
    trial.bowlers = {name: (own["games"], own["pins"]) for name, own in bowlers.items()}
    trial.rules = {
        HANDICAP.key: f"{bylaws.percent}% of {bylaws.base}",
        POINTS.key: f"{bylaws.game} and {bylaws.series}",
        HOLD.key: str(bylaws.entering_games),
        ABSENT.key: "less 10",
    }


def _titles(random, trial, columns):
    nonsense, chance, titles = random.sample(_NONSENSE, len(_NONSENSE)), random.choice([0, 0, 0.15, 0.4]), {}
    game = random.choice(["Game {}", "G{}", "Gm {}"])
    # A recap is told by its titles coming again, and who met whom cannot be read from numbers of unknown meaning.
    fixed = {
        "Lanes",
        "Match",
        *(["Bowler", "Game 1", "Game 2"] if trial.layout in ("side by side", "headings", "across", "sheets") else []),
    }
    for role in columns:
        titles[role] = random.choice(_TITLES.get(role, [game.format(role[5:])]))
        if role not in fixed and nonsense and random.random() < chance:
            titles[role] = nonsense.pop()
            trial.roles[titles[role].lower()] = "A game" if role[5:].isdigit() or role == "Score" else role
            trial.is_clean = trial.is_clean and role in _PROVABLE
    return titles


def _laid_out(layout, blocks, columns, titles, cells):
    header = list(titles.values())
    weeks = [(week, list(own)) for week, own in groupby(blocks, lambda block: block[0]["Week"])]
    rows = [row for block in blocks for row in block]
    if layout == "nights":
        return {"Scores": [["Thursday Mixed"], [], header, *map(cells, rows)]}
    if layout == "written once":
        once = dict.fromkeys(("Week", "Date", "Team", "Opponent", "Lanes", "Match"), "")
        return {"Scores": [header, *(cells(x | once if at else x) for block in blocks for at, x in enumerate(block))]}
    if layout == "games":
        games = (row | {"Game": n, "Score": text} for row in rows for n, text in enumerate(row["written"], 1))
        return {"Scores": [header, *map(cells, games)]}
    if layout == "sheets":
        return {f"Week {week}": [header, *(cells(x) for block in own for x in block)] for week, own in weeks} | {
            "Notes": [["Banquet in May"]]
        }
    if layout == "across":
        shared = [role for role in columns if role in ("Team", "Bowler", "Entering average")]
        weekly, bowlers = [role for role in columns if role not in shared], {}
        for row in rows:
            bowlers.setdefault(row["Bowler"], cells(row, shared)).extend(cells(row, weekly))
        above = [*[""] * len(shared), *(x for week, _ in weeks for x in (f"Week {week}", *[""] * (len(weekly) - 1)))]
        return {"Scores": [above, [titles[role] for role in (*shared, *weekly * len(weeks))], *bowlers.values()]}
    page = [] if layout == "side by side" else [header]
    for week, own in weeks:
        page += [[], [f"Week {week}"]]
        for left, right in zip(own[::2], own[1::2], strict=True):
            names = [
                [side[0]["Team"], f"Lanes {side[0]['Lanes']}", *[""] * (len(header) - 1)] for side in (left, right)
            ]
            if layout == "headings":
                page += [names[0], *map(cells, left), [], names[1], *map(cells, right), []]
            else:
                page += [[*names[0], *names[1]], [*header, "", *header]]
                page += [*([*cells(x), "", *cells(y)] for x, y in zip(left, right, strict=True)), []]
    return {"Scores": page}


def _true_answers(trial, sheet, question):
    kind, _, rest = question.key.partition(" ")
    if question.key in trial.rules:
        return {question.key: trial.rules[question.key]}
    if kind == "column":
        role = trial.roles.get(rest, "Unused")
        return {question.key: role if role in question.answers else "Unused"}
    if trial.mistake and kind in ("sum", "sums", "series", "standings", "score"):
        return {
            correction_key(sheet, trial.mistake[0]): trial.mistake[1],
            question.key: "games" if kind != "standings" else "scores",
        }
    known = {"equal": "games", "format": "teams", "names": "two", "sums": "games", "so": "yes", "week": "1"}
    return {question.key: known[kind]} if kind in known else {}


def outcome_of(trial):
    """`right` at once; `rules` or `asked` if it is right once those, or more, are answered; else what went wrong."""
    sheet, answers, asked = sheet_from(trial.data, "Scores"), {}, set()
    for _ in range(20):
        reading = understand_sheet(sheet, Choices(answers=answers))
        if not reading.unanswered:
            break
        first = min(reading.unanswered, key=lambda question: question.key in TOPICS)
        if (more := _true_answers(trial, sheet, first)).items() <= answers.items():
            return f"wrong: no true answer to {first.text}"
        asked.add(first.key)
        answers |= more
    if not reading.result:
        return f"wrong: {reading.problem}"
    league = reading.result.league
    teams = {name: (won, pins, scratch) for name, (_, won, _, pins, scratch) in table(league).items()}
    if teams != trial.teams or {name: (games, pins) for name, games, pins, *_ in figures(league)[1]} != trial.bowlers:
        return f"wrong: other figures, after {sorted(asked)}"
    # Only the user knows whether a lone 3/4 is in March or April, and which week a lone night is.
    others = {key for key in asked - TOPICS.keys() - {"order of dates", "format"} if not key.startswith("equal")}
    if others and trial.is_clean:
        return f"wrong: a clean sheet was asked {sorted(others)}"
    return "asked" if asked - TOPICS.keys() else "rules" if asked else "right"
