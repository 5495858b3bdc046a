import pytest

from parlour_core.generator import Generator, Library
from parlour_core.mapmakers.draws import TurnDraws
from parlour_core.mapmakers.race import Race
from parlour_core.mapmakers.settings import RaceRules, Settings


def uses(race, turn):
    draws = TurnDraws(race, turn)
    return [draws.use(number) for number in range(draws.uses)]


@pytest.mark.parametrize("library", Library)
@pytest.mark.parametrize("rules", RaceRules)
def test_the_turns_show_every_call_of_rand_once_and_in_order(library, rules):
    race = Race(Settings(rows=3, generator=library, rules=rules))
    shown = [draw.value for turn in range(len(race.turns) + 1) for use in uses(race, turn) for draw in use.draws]
    generator = Generator(278, library)
    assert shown == [generator.rand() for _ in shown]
    assert len(shown) == 12 + sum(2 * len(turn.tries) + (2 if turn.throw else 0) for turn in race.turns)


def test_the_arithmetic_and_what_it_means():
    race = Race(Settings(rows=1, columns=1, seed=1, generator=Library.WINDOWS))
    assert [(draw.arithmetic, draw.meaning) for draw in uses(race, 0)[0].draws] == [("41 % 100 = 41", "dust")]
    race = Race(Settings(rows=1, columns=2, seed=1, generator=Library.WINDOWS))
    cell, hands = uses(race, 1)
    assert [(draw.arithmetic, draw.meaning) for draw in cell.draws + hands.draws[:1]] == [
        ("6334 % 1 = 0", "row 1"),
        ("26500 % 2 = 0", "column 1"),
        ("19169 % 3 = 2", "scissors"),
    ]
    assert TurnDraws(race, 1).caption == "Reimund Ochieng's turn takes calls 3 to 6 of rand()."


def test_only_the_last_try_finds_a_new_cell():
    *tries, last = uses(Race(Settings()), 79)
    assert {use.title.split(": ")[1] for use in tries} == {"already mapped"}
    assert last.title == f"Try {len(tries) + 1}: a new cell"
