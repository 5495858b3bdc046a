"""Where each match is bowled, so that every team moves about the house."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence

from parlour_core.league.edits.schedule.round_robin import BYE, Round
from parlour_core.league.model.match import Match, Side

Mask = int
"""A set of pairs of lanes, a bit for each, which keeps a league of a thousand teams quick."""


class LaneRota:
    """The league's lanes, and where each team has been in the cycle under way."""

    def __init__(self, first_lane: int, cycle: int) -> None:
        self._first_lane, self._cycle = first_lane, cycle
        self._weeks = 0
        self._visited: dict[int, list[Mask]] = defaultdict(list)
        """For each team, the pairs that it has been on at least once, at least twice, and so on."""
        self._last_week: Sequence[Match] = ()
        self._on_the_left: Counter[int] = Counter()

    def record_week(self, matches: Sequence[Match]) -> None:
        """Take note of a week."""
        self._weeks += 1
        self._last_week = matches
        for match in matches:
            self._on_the_left[match.teams[0]] += 1
            for team in match.teams:
                visited, pair = self._visited[team], self._lane_bit_of(match)
                for times, mask in enumerate(visited):
                    if not mask & pair:
                        visited[times] |= pair
                        break
                else:
                    visited.append(pair)
        if self._weeks % self._cycle == 0:
            self._visited.clear()

    def seat(self, pairs: Round, beside: Sequence[Match] = (), next_week: Sequence[Match] = ()) -> list[Match]:
        """Matches for a round, on the lanes that those `beside` them leave free."""
        free = (1 << len(pairs) + len(beside)) - 1
        for match in beside:
            free &= ~self._lane_bit_of(match)
        seats: dict[int, int] = {}
        # The least visited lanes are tried first. Last week's are given out only when there are no others.
        for avoided in ([*self._last_week, *next_week], self._last_week, []):
            lately = self._lane_masks_by_team(avoided)
            for visits in range(1 + max(map(len, self._visited.values()), default=0)):
                if len(seats) < len(pairs):
                    _assign_more_lanes([free & ~self._barred_lanes(pair, visits, lately) for pair in pairs], seats)
        return [self._match_on_lanes(pairs[at], seat) for seat, at in sorted(seats.items())]

    def _barred_lanes(self, teams: Iterable[int], visits: int, lately: dict[int, Mask]) -> Mask:
        barred = 0
        for team in teams:
            visited = self._visited[team]
            barred |= lately[team] | (visited[visits] if visits < len(visited) else 0)
        return barred

    def _lane_bit_of(self, match: Match) -> Mask:
        return 1 << (match.lane - self._first_lane) // 2 if match.lane and match.lane >= self._first_lane else 0

    def _lane_masks_by_team(self, matches: Iterable[Match]) -> dict[int, Mask]:
        pairs: dict[int, Mask] = defaultdict(int)
        for match in matches:
            for team in match.teams:
                pairs[team] |= self._lane_bit_of(match)
        return pairs

    def _match_on_lanes(self, pair: Iterable[int], seat: int) -> Match:
        teams = sorted((team for team in pair if team != BYE), key=lambda team: self._on_the_left[team])
        return Match(tuple(map(Side, teams)), self._first_lane + 2 * seat)


def _assign_more_lanes(allowed: list[Mask], seats: dict[int, int]) -> None:
    """Give as many more matches as can be a pair that they are allowed, moving others along to make room.

    `seats` has the match on each pair. This is a bipartite matching, grown by augmenting paths.
    """
    seat_of = {match: seat for seat, match in seats.items()}
    taken = sum(1 << seat for seat in seats)
    for first in range(len(allowed)):
        if first in seat_of:
            continue
        queue, tried, wanted_by = deque([first]), 0, dict[int, int]()
        while queue and not allowed[queue[0]] & ~taken:
            match = queue.popleft()
            untried = allowed[match] & ~tried
            tried |= untried
            while untried:
                wanted_by[seat := _lowest_bit(untried)] = match
                queue.append(seats[seat])
                untried ^= 1 << seat
        if queue:
            match = queue[0]
            seat = _lowest_bit(allowed[match] & ~taken)
            taken |= 1 << seat
            while match != first:
                seats[seat], seat_of[match], seat = match, seat, seat_of[match]
                match = wanted_by[seat]
            seats[seat], seat_of[first] = first, seat


def _lowest_bit(mask: Mask) -> int:
    return (mask & -mask).bit_length() - 1
