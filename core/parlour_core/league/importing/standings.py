"""Standings in a sheet: checked against its scores or, where it has too few, carried into a new league."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from parlour_core.bowling.match import TEAM_LIMIT
from parlour_core.league.importing.cells.roles import GAMES, Role, role_of
from parlour_core.league.importing.cells.sources import Source
from parlour_core.league.importing.cells.values import number_in, read_average, read_name, read_week, read_whole_number
from parlour_core.league.importing.interview import Interview, SheetQuestion, Typing
from parlour_core.league.importing.people.details import (
    pins_and_games_so_far,
    with_carried_pins_and_games,
    with_sex_and_number_read,
)
from parlour_core.league.importing.people.teams import number_and_name, team_ids_by_name_or_number
from parlour_core.league.importing.rules import wording
from parlour_core.league.importing.rules.asking import HANDICAP, POINTS, ask_for_rule
from parlour_core.league.importing.rules.finding import Search
from parlour_core.league.importing.rules.slips import Fit, tally_of
from parlour_core.league.importing.tables import SheetTable
from parlour_core.league.inference.formula import Pair, find_handicap_formula, handicap_given_by
from parlour_core.league.model.formats import GROUP
from parlour_core.league.model.league import League
from parlour_core.league.model.match import WEEK_LIMIT
from parlour_core.league.model.names import name_key
from parlour_core.league.model.numbers import ZERO, read_points
from parlour_core.league.model.people import Bowler, Roster, Sex, Team
from parlour_core.league.model.week import Week
from parlour_core.league.results.season import Season
from parlour_core.text import counted

_NO_TEAM = {"", "sub", "subs", "substitute", "substitutes", "spare", "spares", "sparebowlers", "temporarysubstitutes"}
_PINS = (Role.HANDICAP_SERIES, Role.PINS_SO_FAR, Role.SERIES)


def rows_by_team(league: League, rows: Sequence[Source]) -> dict[int, Source]:
    """The rows of a table of standings. Where it has a team several times, as for each week, it is none."""
    ids = team_ids_by_name_or_number(league)
    names = [(x[Role.TEAM] or x[Role.TEAM_NUMBER], x) for x in rows]
    found = [(team, x) for name, x in names if (team := ids.get(name_key(name), ids.get(_team_key(name)))) is not None]
    return dict(found) if len(dict(found)) == len(found) else {}


def points_of(row: Source, interview: Interview) -> Decimal | None:
    return interview.read_cell_or_ask(row, Role.TEAM_POINTS if row[Role.TEAM_POINTS] else Role.POINTS, read_points)


def _pin_totals_in(row: Source) -> list[tuple[Role, int]]:
    """A team's totals of pins, from the lowest. With two, one is scratch, whatever they are called."""
    cells = [(role, row[role]) for role in _PINS]
    cells += ((role_of(title), row.row.cell(at)) for title, at in row.strip.spare.items() if role_of(title) in _PINS)
    return sorted(((role, int(pins)) for role, text in cells if (pins := number_in(text))), key=lambda each: each[1])


def known_standings_titles(table: SheetTable) -> set[str]:
    """The titles of a table of standings that have no role, and are read all the same or only number the rows."""
    return {column.title for column in table.columns if role_of(column.title) in (*_PINS, Role.PLACE)}


def _team_key(team: str) -> str:
    return name_key(number_and_name(team)[1])


def reconcile_sheet_standings(season: Season, rows: Mapping[int, Source], interview: Interview, *, is_new: bool) -> Fit:
    """How well the scores give the sheet's standings.

    Standings that are ahead of the scores may hold weeks that the sheet lacks, which can be carried in.
    """
    league, agreements, differences, ahead = season.league, [], [], {}
    for own in (x for x in season.standings(1, league.latest_week) if x.team.id in rows):
        row = rows[own.team.id]
        won, lost = points_of(row, interview), interview.read_cell_or_ask(row, Role.LOST, read_points)
        pins = _pin_totals_in(row)
        figures: list[tuple[Role, Decimal | int | None, Sequence[Decimal | int]]] = [
            (Role.TEAM_POINTS if row[Role.TEAM_POINTS] else Role.POINTS, won, [own.won]),
            (Role.LOST, lost, [own.lost, own.lost + own.unearned]),
            *((role, n, [own.pins, own.scratch]) for role, n in pins),
        ]
        for role, stated, worked_out in figures:
            agreements += [] if stated is None else [stated in worked_out]
            if stated is not None and stated not in worked_out:
                what = {Role.LOST: "points lost"} | dict.fromkeys(_PINS, "pins")
                words = f"give {own.team.name} {stated} {what.get(role, 'points')}, but the scores give {worked_out[0]}"
                differences.append((words, row, role))
        totals = sorted(n for _, n in pins) or [0]
        ahead[own.team.id] = replace(
            own.team,
            carried_won=max(ZERO, (won or ZERO) - own.won),
            carried_lost=max(ZERO, (lost or ZERO) - own.lost),
            carried_pins=max(0, totals[-1] - own.pins),
            carried_scratch=max(0, totals[0] - own.scratch) if len(totals) > 1 else 0,
        )
    if differences:
        (words, row, role), more = differences[0], len(differences) - 1
        facts = f"sheet's standings {words}" + (
            f"; {counted(more, 'other read_cell_or_ask')} of theirs differ too" if more else ""
        )
        answers = {"scores": "Go by the scores"}
        answers |= (
            {"carried": "Carry in what the scores lack"}
            if is_new and any(x.carried_won for x in ahead.values())
            else {}
        )
        question = SheetQuestion(
            f"standings {words}", f"The {facts}.", answers, row.error(f"the {facts}", role), can_wait=True
        )
        if interview.ask(question) == "carried":
            return Fit(replace(league, teams=tuple(ahead.get(team.id, team) for team in league.teams)))
    return Fit(league, tally_of(agreements))


def is_only_standings(sources: Sequence[Source]) -> bool:
    """Whether these are one night's rows of bowlers whose counts hold earlier weeks, with nobody's opponent."""
    if not any(Role.GAMES_SO_FAR in source.values for source in sources):
        return False
    is_paired = any(source[role] for source in sources for role in (Role.OPPONENT, Role.MATCH))
    counts = [
        (count[1], len(source.values.keys() & GAMES)) for source in sources if (count := pins_and_games_so_far(source))
    ]
    is_one_night = len({(source[Role.WEEK], source[Role.DATE]) for source in sources}) == 1
    return is_one_night and not is_paired and any(games > own for games, own in counts)


def league_from_standings(empty: League, bowlers: Sequence[Source], standings: Sequence[Source], search: Search) -> Fit:
    """A league that starts from a standings sheet, with no scores of its own."""
    interview, people = search.interview, defaultdict(list)
    for row in (row for row in bowlers if row[Role.BOWLER] and not name_key(row[Role.BOWLER]).startswith("vacan")):
        people[_team_key(row[Role.TEAM] or row[Role.TEAM_NUMBER]), name_key(row[Role.BOWLER])].append(row)
    is_plain = standings and any(row[Role.GAMES_SO_FAR] for row in bowlers)
    games = (
        "" if is_plain else _ask_about_carrying_totals_in([row for rows in people.values() for row in rows], interview)
    )
    made = [
        _bowler_from_rows(
            id_, [x.with_values({Role.GAMES_SO_FAR: games}) if games and x[Role.SERIES] else x for x in rows], interview
        )
        for id_, rows in enumerate(people.values(), 1)
    ]
    rosters = defaultdict(list)
    for (team, _), bowler in zip(people, made, strict=True):
        rosters[team].append(bowler.id)
    names = {_team_key(name := x[Role.TEAM] or x[Role.TEAM_NUMBER]): (name, x) for x in (*standings, *bowlers)}
    named = [(key, *each) for key, each in names.items() if key not in _NO_TEAM]
    numbers = [
        interview.read_cell_or_ask(row, Role.TEAM_NUMBER, read_whole_number) or number_and_name(name)[0]
        for _, name, row in named
    ]
    teams = [
        Team(
            id_,
            read_name(f"Team {name}" if name.isdigit() else number_and_name(name)[1]),
            (Roster(1, tuple(rosters[key])),),
        )
        for id_, (key, name, _) in enumerate(named, 1)
    ]
    if len(set(numbers) - {None}) == len(teams):
        teams = [replace(team, number=number or 0) for team, number in zip(teams, numbers, strict=True)]
    week = max((int(number_in(x[Role.WEEK]) or 0) for x in (*bowlers, *standings)), default=0)
    league = replace(empty, bowlers=tuple(made), teams=tuple(teams))
    if len(teams) < 2:
        league = replace(
            league, teams=(), format=GROUP, first_rules=league.first_rules.changed("handicap", percent=Fraction(0))
        )
    else:
        league = _with_standings_carried_in(
            league, standings, min(week, WEEK_LIMIT), (*bowlers, *standings)[0], interview
        )
    return _settle_handicap_and_points(
        league, {bowler: rows[-1] for bowler, rows in zip(made, people.values(), strict=True)}, search
    )


def _ask_about_carrying_totals_in(rows: Sequence[Source], interview: Interview) -> str:
    """Asks before totals are carried in. Gives the games of a series, where the sheet does not count them."""
    if not rows or any(row.has_scores or row[Role.CARRIED_PINS] for row in rows):
        return ""
    cause = (
        "the sheet has no single games. To start a league with its pins and games carried in, give their "
        'columns those roles, as with --column "Pins=Carried pins" --column "Gms=Carried games"'
    )
    text = "The sheet has no single games, so no match can be scored. Its pins and games can be carried in."
    if any(row[Role.GAMES_SO_FAR] for row in rows):
        interview.ask(
            SheetQuestion("totals only", text, {"yes": "Carry them in"}, rows[0].error(cause, Role.PINS_SO_FAR))
        )
        return ""
    answers = {games: f"{games} games" for games in "32456"}
    refusal = rows[0].error(f"{cause}, or --set Gms=3", Role.SERIES)
    return interview.ask(SheetQuestion("games of a series", f"{text} How many games is a series?", answers, refusal))


def _bowler_from_rows(id_: int, rows: list[Source], interview: Interview) -> Bowler:
    """A bowler with the record that their rows give.

    Rows of several weeks hold a running count, if their games rise, and else each week's own.
    """
    counts = [count for row in rows if (count := _pins_and_games_in_row(row, interview))]
    is_running = all(a[1] < b[1] for a, b in pairwise(counts))
    pins, games = counts[-1] if counts and is_running else (sum(x for x, _ in counts), sum(x for _, x in counts))
    average = interview.read_cell_or_ask(
        rows[0], Role.ENTERING if games or rows[0][Role.ENTERING] else Role.AVERAGE, read_average
    )
    bowler = Bowler(id_, rows[0].read(Role.BOWLER, read_name), entering=int(average) if average else None)
    return with_carried_pins_and_games(
        with_sex_and_number_read(bowler, rows, interview), pins, games, rows[-1], Role.PINS_SO_FAR
    )


def _pins_and_games_in_row(row: Source, interview: Interview) -> tuple[int, int] | None:
    pins = next(
        (role for role in (Role.CARRIED_PINS, Role.PINS_SO_FAR, Role.SERIES) if row.has_column(role)), Role.SERIES
    )
    games = Role.CARRIED_GAMES if row.has_column(Role.CARRIED_GAMES) else Role.GAMES_SO_FAR
    count = (
        interview.read_cell_or_ask(row, pins, read_whole_number) or 0,
        interview.read_cell_or_ask(row, games, read_whole_number) or 0,
    )
    return count if any(count) else None


def _with_standings_carried_in(
    league: League, rows: Sequence[Source], week: int, first: Source, interview: Interview
) -> League:
    if not week:
        refusal = first.error("the sheet does not say which week it is after; give --set Week=N", Role.WEEK)
        typing = Typing("12", read_week)
        answer = interview.ask(
            SheetQuestion("week of standings", "After which week are these figures?", {}, refusal, True, typing=typing)
        )
        week = read_week(answer) if answer else 0
    own, teams = rows_by_team(league, rows), []
    if not own:
        interview.note("The sheet has no teams' points. Type those that they have won on the Teams page.")
    for team in league.teams:
        if row := own.get(team.id):
            pins = [n for _, n in _pin_totals_in(row)] or [0]
            won, lost = (
                points_of(row, interview) or ZERO,
                interview.read_cell_or_ask(row, Role.LOST, read_points) or ZERO,
            )
            scratch = pins[0] if len(pins) > 1 else 0
            team = replace(team, carried_won=won, carried_lost=lost, carried_pins=pins[-1], carried_scratch=scratch)
        teams.append(team)
    sizes = Counter(len(team.roster_in(1)) for team in teams if team.roster_in(1))
    rules = (
        replace(league.first_rules, team_size=min(sizes.most_common(1)[0][0], TEAM_LIMIT))
        if sizes
        else league.first_rules
    )
    return replace(
        league, teams=tuple(teams), first_rules=rules, weeks=(Week(),) * min(week + 1, WEEK_LIMIT), carried_weeks=week
    )


def _settle_handicap_and_points(league: League, rows: Mapping[Bowler, Source], search: Search) -> Fit:
    """Find the handicap from the bowlers' averages and handicaps for next week, and ask for the points."""
    rules, checks = search.given.amend(league.first_rules), []
    pairs: Counter[Pair] = Counter()
    for bowler, row in rows.items():
        average, handicap, series = (number_in(row[role]) for role in (Role.AVERAGE, Role.HANDICAP, Role.SERIES))
        games = [pins for role in GAMES if (pins := number_in(row[role].lstrip("abv"))) is not None]
        rules = replace(rules, games=max(rules.games, len(games)))
        checks += [series == sum(games)] if games and series else []
        if average and bowler.carried_games:
            checks.append(
                average == bowler.entering or abs(average - Fraction(bowler.carried_pins, bowler.carried_games)) < 1
            )
        if average and handicap is not None:
            pairs[Pair(average, bowler.sex is Sex.WOMAN, int(handicap))] += 1
    if not search.given.is_whole and (pairs or league.format.has_matches):
        lack = "No rule explains the handicaps." if pairs else "The sheet has no handicaps."
        rules = search.accept_or_ask_for_rule(
            HANDICAP,
            rules,
            "handicap",
            find_handicap_formula(pairs) if pairs else None,
            wording.describe_handicap,
            lack,
        )
    if not search.given.is_whole and league.format.has_matches and POINTS.key not in search.given.topics:
        rules = ask_for_rule(POINTS, rules, "The sheet has no matches.", search.interview, can_wait=True)
    if search.interview.is_open(HANDICAP.key):
        pairs.clear()
    handicaps = tally_of(
        [handicap_given_by(rules.handicap, x.average, is_woman=x.is_woman) == x.handicap for x in pairs.elements()]
    )
    sentences = (
        (wording.figures_explained_sentence(wording.describe_handicap(rules.handicap), *handicaps, "handicap"),)
        if pairs
        else ()
    )
    if unknown := [team for team in league.teams if team.carried_pins and not team.carried_scratch]:
        if rules.handicap.percent:
            search.interview.note(
                "The teams' pins are taken to include the handicap. Their scratch pins are not known."
            )
        else:
            teams = (
                replace(team, carried_scratch=team.carried_pins) if team in unknown else team for team in league.teams
            )
            league = replace(league, teams=tuple(teams))
    return Fit(replace(league, first_rules=rules), handicaps.plus(tally_of(checks)), sentences)
