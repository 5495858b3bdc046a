"""Legal games, and a scorer that shares nothing with Parlour's."""

from hypothesis import strategies as st

BEGUN = "A\nAnn\nX\n\nB\nBo\n?\n"
"""A match file after one ball."""


@st.composite
def frames(draw, tenth=False):
    def rack():
        first = draw(st.integers(0, 10) | st.just(10))
        return [10] if first == 10 else [first, draw(st.integers(0, 10 - first) | st.just(10 - first))]

    balls = rack()
    while tenth and sum(balls[:2]) >= 10 and len(balls) < 3:
        balls = (balls + rack())[:3]
    return balls


games = st.tuples(*[frames()] * 9, frames(tenth=True))


def flat(game):
    return [pins for frame in game for pins in frame]


def running_totals(pins):
    totals, at = [0], 0
    for _ in range(10):
        mark = pins[at] == 10 or pins[at] + pins[at + 1] == 10
        totals.append(totals[-1] + sum(pins[at : at + 2 + mark]))
        at += 1 if pins[at] == 10 else 2
    return totals[1:]


def marks(frame):
    written, standing = [], None
    for pins in frame:
        written.append("X" if standing is None and pins == 10 else "/" if pins == standing else str(pins))
        standing = 10 - pins if standing is None and pins < 10 else None
    return written
