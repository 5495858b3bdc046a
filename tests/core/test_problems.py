"""Each answer is checked by working the problem from the printed sheet, as a student would."""

import re

import pytest

from parlour_core.bowling import problems as bowling
from parlour_core.cards import problems as cards
from parlour_core.cards.game import CardRules
from parlour_core.errors import InputError
from parlour_core.generator import Library
from parlour_core.mapmakers import problems as mapmakers
from parlour_core.problems import problem_sheet
from support.bowling import running_totals

COUNT = 30
TOPICS = [bowling.topic(), cards.topic(), mapmakers.topic()]


def worked(topic):
    sections = [section.blocks for section in problem_sheet(topic, COUNT, 7).sections]
    return zip(sections[1 : COUNT + 1], sections[COUNT + 2 :], strict=True)


def test_bowling():
    for (question,), (answer, _) in worked(bowling.topic()):
        assert {(frame.score, frame.total) for frame in question.frames} == {(None, None)}
        pins = []
        for mark in (mark for frame in question.frames for mark in frame.marks):
            pins.append(10 if mark == "X" else 10 - pins[-1] if mark == "/" else int(mark))
        assert [frame.total for frame in answer.frames] == running_totals(pins)
        assert {"X", "/"} <= {mark for frame in question.frames for mark in frame.marks}


@pytest.mark.parametrize("rules", CardRules)
def test_cards(rules):
    def rank(card):
        return "cdsh".index(card[0]), ["a", *map(str, range(2, 11)), "j", "q", "k"].index(card[2:])

    for (question,), (answer, kept) in worked(cards.topic(rules)):
        hands, picks = [list(row[1:]) for row in question.rows[:2]], []
        if rules is CardRules.SORTED:
            hands = [sorted(hands[0], key=rank), sorted(hands[1], key=rank, reverse=True)]
        while shared := [card for card in hands[len(picks) % 2] if card in hands[1 - len(picks) % 2]]:
            picks.append((("Alice", "Bob")[len(picks) % 2], shared[0]))
            for hand in hands:
                hand.remove(shared[0])
        assert re.findall(r"(\w+) picks (\w \w+)", answer.value) == picks
        assert len(picks) >= 3
        assert sorted(re.findall(r"\b(\w \w+)[,.]", kept.lines[0])) == sorted(hands[0] + hands[1])


@pytest.mark.parametrize("library", Library)
def test_mapmakers(library):
    assert f"rand() on {library.system}." in mapmakers.topic(library).instructions[0]
    for (question,), (_, answer) in worked(mapmakers.topic(library)):
        top, bottom, rows, columns = (row[1:] for row in question.rows[:4])
        assert library is not Library.WINDOWS or max(top) < 2**15
        found = [["U"] * 4, ["U"] * 4]
        for row, column in zip(rows, columns, strict=True):
            chance = (top, bottom)[row % 2][column % 4] % 100
            found[row % 2][column % 4] = "A" if chance < 21 else "D" if chance < 58 else "P"
        assert answer.rows == ["".join(row) for row in found]


@pytest.mark.parametrize("topic", TOPICS)
def test_a_seed_fixes_the_sheet_and_the_answers_start_a_page(topic):
    short, long, other = problem_sheet(topic, 3, 5), problem_sheet(topic, 4, 5), problem_sheet(topic, 3, 6)
    assert short.sections[1:4] == long.sections[1:4] != other.sections[1:4]
    assert [number for number, section in enumerate(short.sections) if section.new_page] == [4]


@pytest.mark.parametrize(("count", "seed"), [(0, 1), (201, 1), (1, -1), (1, 2**32)])
def test_limits(count, seed):
    with pytest.raises(InputError):
        problem_sheet(TOPICS[0], count, seed)
