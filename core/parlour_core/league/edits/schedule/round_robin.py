"""Who meets whom: rounds in which every two teams meet once before any two meet again."""

from collections.abc import Iterable, Sequence
from itertools import combinations, groupby
from random import Random

BYE = -1
"""Stands in for the opponent of the odd team out."""

Pair = tuple[int, int]
Round = list[Pair]
Opponents = dict[int, set[int]]

_MOST_ATTEMPTS = 200
_PAIRS_TO_TRY = 30_000
_STEPS_A_TEAM = 8


class Meetings:
    """How often two teams have met, and how lately."""

    def __init__(self) -> None:
        self._times: dict[Pair, int] = {}
        self._latest: dict[Pair, int] = {}
        self._rounds = 0

    def add(self, pairs: Iterable[Pair]) -> None:
        self._rounds += 1
        for pair in map(_sorted_pair, pairs):
            self._times[pair] = self._times.get(pair, 0) + 1
            self._latest[pair] = self._rounds

    def latest_round_met(self, pairs: Iterable[Pair]) -> int:
        return max(self._latest.get(_sorted_pair(pair), 0) for pair in pairs)

    def opponents_due(self, teams: Sequence[int]) -> Opponents:
        """For each team, those that it has yet to meet in the cycle under way."""
        pairs = list(combinations(sorted(teams), 2))
        fewest = min(self._times.get(pair, 0) for pair in pairs)
        due: Opponents = {team: set() for team in teams}
        for one, other in pairs:
            if self._times.get((one, other), 0) == fewest:
                due[one].add(other)
                due[other].add(one)
        return due


def draw_rounds(fields: Sequence[Sequence[int]], meetings: Meetings) -> list[Round]:
    """A round for each week's field of teams, which carries on from the meetings so far and is added to them."""
    rounds: list[Round] = []
    for field, weeks in groupby(fields):
        teams = [*field, BYE] if len(field) % 2 else field
        end = len(rounds) + len(list(weeks))
        while len(rounds) < end:
            for pairs in _rest_of_cycle(teams, meetings, end - len(rounds)):
                whole = _completed_round(pairs, teams, meetings)
                meetings.add(whole)
                rounds.append(whole)
    return rounds


def circle_round(teams: Sequence[int], turn: int) -> Round:
    """A round by the circle method.

    One of an even number of teams stays put while the others move round. Turn 0 is 1-2, 3-4 and so on.
    """
    circle = [*teams[1::2], *reversed(teams[2::2])]
    circle = circle[turn:] + circle[:turn]
    return [(teams[0], circle[0]), *((circle[-at], circle[at]) for at in range(1, len(teams) // 2))]


def _sorted_pair(pair: Pair) -> Pair:
    return pair if pair[0] < pair[1] else (pair[1], pair[0])


def _rest_of_cycle(teams: Sequence[int], meetings: Meetings, most: int) -> list[Round]:
    """The rounds that are left in the cycle.

    From one round to `most`, of pairs that are due. A team with nobody left to meet is in no pair.
    """
    if not teams:
        return [[]]
    due = meetings.opponents_due(teams)
    pairs_due = sum(map(len, due.values())) // 2
    circle = (circle_round(teams, turn) for turn in range(len(teams) - 1))
    rounds = [pairs for pairs in circle if all(other in due[one] for one, other in pairs)]
    if sum(map(len, rounds)) == pairs_due:
        return sorted(rounds, key=meetings.latest_round_met)[:most]
    # What is left of a cycle that began otherwise has no formula. A seeded search gives the same answer each time.
    random, best = Random(len(teams)), list[Round]()
    for _ in range(min(_MOST_ATTEMPTS, 1 + _PAIRS_TO_TRY // pairs_due)):
        rounds = _random_rounds({team: set(others) for team, others in due.items()}, most, random)
        best = max(best, rounds, key=lambda attempt: [len(pairs) for pairs in attempt])
        if all(2 * len(pairs) == len(teams) for pairs in best):
            break
    return best


def _random_rounds(due: Opponents, most: int, random: Random) -> list[Round]:
    rounds: list[Round] = []
    while len(rounds) < most and any(due.values()):
        rounds.append(_random_round(due, random))
        for one, other in rounds[-1]:
            due[one].remove(other)
            due[other].remove(one)
    return rounds


def _random_round(due: Opponents, random: Random) -> Round:
    """A round of pairs that are due, drawn at random.

    A team that finds no opponent free takes one from another team, which then looks in its turn.
    """
    waiting = sorted((team for team in due if due[team]), key=lambda team: (len(due[team]), random.random()))
    free, opponent = set(waiting), dict[int, int]()
    for _ in range(_STEPS_A_TEAM * len(waiting)):
        if len(free) < 2:
            break
        if (team := waiting.pop()) not in free:
            continue
        other = random.choice(sorted(due[team] & free or due[team]))
        if other not in free:
            free.add(dropped := opponent.pop(other))
            del opponent[dropped]
            waiting.insert(0, dropped)
        opponent[team], opponent[other] = other, team
        free -= {team, other}
    return sorted((one, other) for one, other in opponent.items() if one < other)


def _completed_round(pairs: Round, teams: Sequence[int], meetings: Meetings) -> Round:
    """A round with every team in it. Those left over meet each other again, the least met first."""
    while 2 * len(pairs) < len(teams):
        busy = {team for pair in pairs for team in pair}
        pairs = pairs + _rest_of_cycle([team for team in teams if team not in busy], meetings, 1)[0]
    return pairs
