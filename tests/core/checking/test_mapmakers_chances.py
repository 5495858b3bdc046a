"""The laws of chance, on races that a small model of a student's program plays with any of its faults."""

from itertools import chain, count
from math import comb

import pytest

from parlour_core.checking.exercise import Printed, RandUse
from parlour_core.generator import Generator
from parlour_core.mapmakers.exercise import MapmakersExercise
from parlour_core.mapmakers.exercise.chances import chance_of_finding_every_cell

REDRAW, RACE, LONG_RACE = MapmakersExercise(), MapmakersExercise("race", max_rounds=150), MapmakersExercise("race")


def play(exercise, case, *habits, rounds=None):
    generator = Generator(case.seed)
    draws = chain(exercise.input(case).draws, (generator.rand() for _ in count()))
    cells = case.rows * case.columns
    region = ["ADP"[(draw >= 21) + (draw >= 58)] for draw in (next(draws) % 100 for _ in range(cells))]
    maps, wins = [["U"] * cells, ["U"] * cells], [0, 0]

    def choose(own):
        if "in order" in habits:
            return own.index("U")
        if "one draw" in habits:
            return next(draws) % cells
        if "column first" in habits:
            return next(draws) % case.columns + next(draws) % case.rows * case.columns
        return next(draws) % (case.rows - ("no last row" in habits)) * case.columns + next(draws) % case.columns

    for turn in range(2 * (rounds or case.max_rounds)):
        own = maps[turn % 2]
        cell = choose(own)
        while own[cell] != "U" and (case.rules == "redraw" or "redraws" in habits):
            cell = choose(own)
        own[cell] = region[cell]
        if any("U" not in each for each in maps) and (turn % 2 or "plays on" not in habits):
            break
        if turn % 2 or "a game a round" not in habits:
            lead = (next(draws) - next(draws)) % 3
            wins[lead != 1] += lead > 0 or "ties" in habits
    lines = []
    for name, own, won in zip(case.names, maps, wins, strict=True):
        rows = ("".join(own[start : start + case.columns]) for start in range(0, cells, case.columns))
        lines += [name, *rows, f"Explored: {cells - own.count('U')}", f"Wins: {won}"]
    return Printed("\n".join(lines), rand=RandUse((278,), 1, drew_before_seeding=False))


def faults(exercise, *habits, cases=120, **settings):
    judged = {case: exercise.judge(case, play(exercise, case, *habits, **settings)) for case in exercise.cases(cases)}
    of_runs = [fault for each in judged.values() for fault in each.faults]
    of_all = exercise.review({case: each.figures for case, each in judged.items()}).faults
    return list({fault.key: str(fault) for fault in [*of_runs, *of_all]}.values())


@pytest.mark.parametrize(
    ("exercise", "habit"),
    [
        (REDRAW, ""),
        (RACE, ""),
        (RACE, "one draw"),
        (RACE, "column first"),
        (LONG_RACE, ""),
        (MapmakersExercise("race", max_rounds=5), ""),
        (MapmakersExercise("race", rows=2, columns=5, max_rounds=30), ""),
        (MapmakersExercise("race", rows=2, columns=1), ""),
        (MapmakersExercise(max_rounds=20), ""),
    ],
)
def test_right_races_pass(exercise, habit):
    assert faults(exercise, habit) == []


@pytest.mark.parametrize(
    ("exercise", "habit", "rounds", "said"),
    [
        (REDRAW, "in order", None, "Exploring: row 10, column 4 is left unknown on 120 of 120 seeds"),
        (RACE, "in order", None, "Exploring: row 10, column 4"),
        (RACE, "no last row", None, "Exploring: row 10"),
        (RACE, "", 3, "Finish: the race ends with no map whole, and 3 cells known"),
        (RACE, "", 75, "Finish: the race ends with no map whole"),
        (LONG_RACE, "", 150, "Finish: "),
        (RACE, "", 388, "after the last round?"),
        (LONG_RACE, "redraws", None, "is not drawn again"),
        (RACE, "ties", None, "are ties counted as wins?"),
    ],
)
def test_each_fault_is_named_once(exercise, habit, rounds, said):
    (fault,) = faults(exercise, habit, rounds=rounds)
    assert said in fault


@pytest.mark.parametrize("habit", ["", "one draw", "column first", "a game a round"])
def test_playing_on_shows_in_every_usual_order_of_draws(habit):
    echoed = [case for case in RACE.cases(48) if RACE.input(case).draws]
    judged = (RACE.judge(case, play(RACE, case, "plays on", habit)) for case in echoed)
    assert any("both maps are whole" in fault.detail for each in judged for fault in each.faults)


def test_one_run_shows_a_race_that_stops_far_too_soon():
    assert faults(RACE, cases=1, rounds=3)[0].startswith("Finish: ")


def test_the_chance_of_finishing():
    assert (1 - chance_of_finding_every_cell(40, 150)) ** 2 == pytest.approx(0.37542, abs=1e-5)


@pytest.mark.parametrize("cells", [10, 40, 100])
def test_a_close_finish_is_rarer_than_the_law_allows(cells):
    """Worked out exactly: one finishes at a round while the other has all cells but one."""

    # By inclusion and exclusion, with a term for each number of cells that the draws are confined to.
    terms, nearly = [(-1) ** (cells - 1 - within) * comb(cells - 1, within) for within in range(cells)], []
    for draws in range(15 * cells):
        nearly.append(cells * sum(terms) / cells**draws)
        terms = [term * within for within, term in enumerate(terms)]
    close = sum(nearly[at - 1] / cells * (nearly[at - 1] + nearly[at]) for at in range(1, len(nearly)))
    assert 0.4 < close < 0.7
