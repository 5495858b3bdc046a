import re
from math import comb

import pytest

from parlour_core.checking.checker import check
from parlour_core.checking.exercise import Printed
from parlour_core.checking.faults import LAYOUT
from parlour_core.checking.plan import Plan
from parlour_core.checking.reports import findings_report
from parlour_core.checking.reports import summary as summary_of
from parlour_core.checking.submission import Submission
from parlour_core.checking.verdict import Flag, Verdict
from parlour_core.errors import InputError
from parlour_core.formats.text import to_text
from parlour_core.mapmakers.exercise import MapmakersExercise
from parlour_core.mapmakers.exercise.chances import is_unlikely, statistical_faults
from support import example
from support.programs import PATIENCE, causes, line_of, python

EXERCISE = MapmakersExercise()
RIGHT = example("mapmakers.out")
LOG, _, SUMMARY = RIGHT.partition("Region:")
ROWS = re.findall("^[ADPU] [ADPU] [ADPU] [ADPU]$", SUMMARY, re.MULTILINE)
MAPS = [[row.split() for row in half] for half in (ROWS[:10], ROWS[10:])]
FIGURES = [("Reimund Ochieng", 40, 24), ("Pamelia Angelina", 39, 25)]
PLAIN = "mapmakers/plain.cpp"


def judged(output, exercise=EXERCISE):
    return exercise.judge(exercise.settings, Printed(output))


def summary(figures="Cells explored: {cells}\nWins: {wins}", draw=lambda grid: "\n".join(map(" ".join, grid))):
    parts = (
        f"{name}\n{draw(grid)}\n{figures.format(name=name, cells=cells, wins=wins)}\n"
        for (name, cells, wins), grid in zip(FIGURES, MAPS, strict=True)
    )
    return LOG + "\n".join(parts)


def assert_is_read(output):
    faults, sample, _ = judged(output)
    assert faults == []
    assert (24, 25) in sample.reading.wins.values()


def test_the_examples_pass():
    assert_is_read(RIGHT)
    assert judged(example("mapmakers-race-150.out"), MapmakersExercise("race", max_rounds=150)).faults == []


@pytest.mark.parametrize(
    "draw",
    [
        lambda grid: "\n".join(map("".join, grid)),
        lambda grid: "\n".join(f"{at} | {' '.join(row)}" for at, row in zip("ABCDEFGHIJ", grid, strict=True)),
        lambda grid: "\n".join("".join(f"[{cell}]" for cell in row) for row in grid),
        lambda grid: "\n\n".join(map("\t".join, grid[::-1])),
        lambda grid: "\n---------\n".join(f"| {' | '.join(row)} |" for row in grid),
        lambda grid: "\n".join(map(" ".join, zip(*grid, strict=True))),
        lambda grid: "    1 2 3 4\n" + "\n".join(f"Row {at}: {', '.join(row)}" for at, row in enumerate(grid, 1)),
        lambda grid: "\n".join("│".join(f"\x1b[33m{cell.lower()}\x1b[0m" for cell in row) for row in grid),
    ],
)
def test_maps_are_read_however_they_are_drawn(draw):
    assert_is_read(summary(draw=draw))


@pytest.mark.parametrize(
    "figures",
    [
        "Explored cells: {cells}/40\nRPS wins = {wins}",
        "Total cells: 40\nExplored: {cells} (97.5%)\nUnexplored: 1\nWins: {wins}, Losses: 7, Ties: 29",
        "Explored: {cells}   Wins: {wins}   Ties: 29",
        "{name} explored {cells} cells and won {wins} games of Rock, Paper, Scissors.",
        "{name} explored {cells} out of 40 cells in 40 rounds, winning {wins} of 78 games",
        "{name} has {cells} cells explored with {wins} wins",
        "{name} has visited {cells} locations.\n{name} won {wins} rounds of Rock Paper Scissors.",
        "Number of cells explored by mapmaker 1: {cells}\nNumber of Rock-Paper-Scissors games won by player 2: {wins}",
        "Cells explored:\n{cells}\nRock Paper Scissors wins:\n{wins}",
        "cellsExplored={cells} rpsWins={wins}",
        "Cells explored: {cells} of 40\nGames played: 78\nGames won: {wins}\nGames tied: 29",
        "{cells} cells explored\n{wins} Rock Paper Scissors wins",
        "Cells explored: {cells}\nRock Paper Scissors rounds won: {wins}\nFound: 8 dander, 15 dust, 17 pollen",
        "- Cells mapped ...... {cells}\n- Victories ...... {wins}",
        "{name} explored {cells} cells.\n{name} won Rock Paper Scissors {wins} times.",
        "Cells explored: {cells}\nWins/Losses/Ties: {wins}/7/29",
        "Cells explored: {cells}\nWins: {wins}\nPollen cells found: 17\nDust cells found: 15\nDander cells found: 8",
        "Cells explored: {cells}\nWins: {wins}\nWin rate: 31%",
        "{name}: {cells} cells explored, {wins} wins",
        "{name}: {cells} explored / {wins} wins",
        "Cells explored: {cells}\nRecord: {wins} wins, 7 losses, 29 ties",
        "Explored: {cells} cells | RPS: {wins} wins 7 losses 29 ties",
        "Cells explored: {cells}\nRPS record: {wins}W 7L 29T",
        "Cells explored: {cells}\nW: {wins} L: 7 T: 29",
        "Cells explored: {cells}\nCells not explored: 1\nWins: {wins}\nWin percentage: 31\nLongest winning streak: 4",
        "Cells explored: {cells}\nAllergens found: A=8, D=15, P=17\nWins: {wins}",
        "Cells explored: {cells} out of a possible 40\nWins: {wins} out of a total of 78 games",
        "Cells explored: {cells}\nRock Paper Scissors games won (out of 78): {wins}",
        "Cells explored (of 40): {cells}\nGames won (78 played): {wins}",
        "Cells explored (max 40): {cells}\nWins out of 78 games: {wins}",
        "Out of 40 cells, {name} explored {cells}.\nOf the 78 games played, {name} won {wins}.",
        "Cells explored: {cells} (out of 40 cells)\nWins: {wins} (78 games)",
    ],
)
@pytest.mark.parametrize("closing", ["", "Reimund wins in 40 rounds!\n", "The winner is Pamelia with 25 wins\n"])
def test_figures_are_read_however_they_are_worded(figures, closing):
    assert_is_read(summary(figures) + closing)


@pytest.mark.parametrize(
    "ending",
    [
        "Cells explored: Reimund 40, Pamelia 39\nWins: Reimund 24, Pamelia 25\n",
        "Cells explored\n  Reimund Ochieng: 40\n  Pamelia Angelina: 39\nWins\n  Reimund: 24\n  Pamelia: 25\n",
        "Name              Cells  Wins\nReimund Ochieng      40    24\nPamelia Angelina     39    25\n",
        "                Reimund  Pamelia\nCells explored       40       39\nWins                 24       25\n",
    ],
)
def test_figures_may_follow_maps_that_stand_side_by_side(ending):
    maps = "".join(f"{one}      {other}\n" for one, other in zip(ROWS[:10], ROWS[10:], strict=True))
    assert_is_read(f"{LOG}Reimund Ochieng  Pamelia Angelina\n{maps}{ending}")


def test_a_region_that_is_printed_last_is_not_taken_for_a_map():
    whole = "\n".join(ROWS[:10])
    region = f"\nThe real region\n{whole}\n"
    assert_is_read(summary() + region)
    all_dander = summary().replace(whole, re.sub("[DP]", "A", whole))
    assert [fault.cause for fault in judged(all_dander + region).faults] == ["Maps disagree"]


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (RIGHT.replace("Cells explored: 39", "Cells explored: 40"), "Cells explored"),
        (
            RIGHT.replace("explored: 39", "explored: 40").replace(
                "explored: 40\nRock Paper Scissors wins: 24", "explored: 41\nWins: 24"
            ),
            "Cells explored",
        ),
        (RIGHT.replace("U D P D", "U A P D"), "Maps disagree"),
        (RIGHT.replace("U D P D", "D D P D").replace(": 39", ": 40"), "Finish"),
        (
            LOG
            + SUMMARY.replace("Reimund Ochieng", "@")
            .replace("Pamelia Angelina", "Reimund Ochieng")
            .replace("@", "Pamelia Angelina"),
            "Finish",
        ),
        (RIGHT.replace("Ochieng", ""), "Name"),
        (RIGHT.replace("A P D P\n", ""), "Size of a map"),
        (LOG, "Unreadable output"),
        (re.sub("Cells explored.*", "", RIGHT), "Unreadable output"),
    ],
)
def test_broken_laws_are_named(output, cause):
    assert [fault.cause for fault in judged(output).faults] == [cause]


@pytest.mark.parametrize(("wins", "found"), [("{wins}", []), ("52", ["Wins"])])
def test_other_figures_that_look_like_wins_neither_fail_nor_save_a_program(wins, found):
    output = summary(f"Cells explored: {{cells}}\nRPS wins: {wins}\nWins with rock: 7\nRPS games: 78")
    assert [
        fault.cause for fault in statistical_faults(EXERCISE.settings, [judged(output).figures.reading] * 4)
    ] == found


def test_a_round_limit_may_end_a_redraw_race():
    exercise = MapmakersExercise(max_rounds=12, rows=3, columns=5)
    assert judged(exercise.expected(exercise.settings), exercise).faults == []


@pytest.mark.parametrize(("trials", "chance"), [(40, 0.21), (400, 0.37), (800, 0.42), (780, 1 / 3)])
def test_chance_fails_a_right_program_less_than_once_in_five_million_a_share(trials, chance):
    refused = [count for count in range(trials + 1) if is_unlikely(count, trials, trials, chance)]
    assert refused
    assert sum(comb(trials, count) * chance**count * (1 - chance) ** (trials - count) for count in refused) < 2e-7


def test_a_markers_own_seeds(write):
    assert [case.seed for case in EXERCISE.read_cases(write("seeds.txt", "7, 8\n\n9\n"))] == [7, 8, 9]
    with pytest.raises(InputError, match=r'seeds.txt:2: "x" is not a seed'):
        EXERCISE.read_cases(write("seeds.txt", "7\nx\n"))


@pytest.mark.parametrize(
    ("name", "exercise"),
    [("plain", EXERCISE), ("table", EXERCISE), ("brackets", MapmakersExercise("race", max_rounds=150))],
)
def test_right_programs_pass_whatever_their_order_of_draws(built, name, exercise):
    verdict = built(f"mapmakers/{name}.cpp", EXERCISE).check(cases=40, exercise=exercise)
    assert (causes(verdict), verdict.passed) == ([], 40)
    assert (verdict.replay is not None, "can replay" in verdict.notes[0]) == (name == "plain",) * 2


@pytest.mark.parametrize(
    ("fault", "cause", "words", "seeds"),
    [
        ("clock", "Seed", "must be 278", 2),
        ("late", "Seed", "before srand", 2),
        ("unseeded", "Seed", "never called", 2),
        ("reseeded", "Seed", "more than once", 2),
        ("afresh", "Maps disagree", "afresh", 2),
        ("plays-on", "Finish", "both maps are whole", 2),
        ("one-draw", "Finish", "drawn again", 20),
        ("first-word", "Name", "cin >>", 2),
        ("nine-rows", "Size of a map", "9 by 4", 2),
        ("no-wins", "Unreadable output", "Wins: 24", 2),
        ("thirds", "Allergens", "should be A 21%, D 37%, P 42%", 30),
        ("ties", "Wins", "ties counted as wins", 10),
    ],
)
def test_each_fault_is_caught_and_no_other(built, fault, cause, words, seeds):
    verdict = built(PLAIN, EXERCISE).check(fault, seeds)
    assert causes(verdict) == [cause]
    assert verdict.shares["results"] < 0.9
    assert words in verdict.findings[0].fault.detail


def test_counted_repeats_and_the_line_to_look_at(built):
    verdict = built(PLAIN, EXERCISE).check("one-draw,repeats,first-word", 2, exercise=MapmakersExercise("race"))
    assert sorted(causes(verdict)) == ["Cells explored", "Name"]
    (excerpt,) = next(finding.excerpts for finding in verdict.findings if finding.fault.cause == "Name")
    assert excerpt.place.short == f"plain.cpp:{line_of(PLAIN, 'name')}"


def test_maps_that_show_two_faults_are_given_once(built):
    verdict = built(PLAIN, EXERCISE).check("afresh,plays-on", 1)
    text = to_text(findings_report(verdict.findings, EXERCISE))
    assert (causes(verdict), text.count("The end of what it printed")) == (["Maps disagree", "Finish"], 1)


def test_other_wins_in_parlours_own_race_are_flagged(built):
    right, ties = (built(PLAIN, EXERCISE).check(fault, 1) for fault in ("", "ties"))
    assert Flag.DOUBTFUL_RESULTS in set(ties.flags) - set(right.flags)


def test_a_program_for_the_other_rules_is_told_so(built):
    of_150_rounds = built("mapmakers/brackets.cpp", EXERCISE)
    verdict = of_150_rounds.check(cases=6, exercise=MapmakersExercise(max_rounds=150))
    assert "would pass under the race rules" in verdict.notes[0]
    assert "nearer to the race rules" in of_150_rounds.check(cases=30).notes[0]
    assert "would pass" not in " ".join(built(PLAIN, EXERCISE).check("ties", 10).notes)


@pytest.mark.parametrize(("last_line", "found"), [("''", []), ("os.getpid()", ["Erratic"])])
def test_a_program_that_parlour_did_not_build_gets_the_laws_of_one_run(last_line, found):
    submission = Submission.of(python(f"import os; print({SUMMARY!r}); print('#', {last_line})"))
    verdict = check(submission, Plan(EXERCISE, timeout=PATIENCE))
    assert (causes(verdict), verdict.tried) == (found, 1)
    assert found or summary_of(verdict) == "Passed the one seed."
    assert "that the seed is 278, set once and first" in verdict.not_checked


@pytest.mark.parametrize(
    ("figures", "said"),
    [
        ("cells explord{cells}\nwins{wins}", 'Spacing: "wins25" should be written "wins 25"'),
        ("explored{cells}wins{wins}", 'Spacing: "explored39wins25" should be written "explored 39 wins 25"'),
        ("{cells}cells\n{wins}wins", 'Spacing: "25wins" should be written "25 wins"'),
        ("Exlpored: {cells}\nWins: {wins}", 'Spelling: "Exlpored: 39" should be written "explored: 39"'),
        ("Cells: {cells}\nwnis: {wins}", 'Spelling: "wnis: 25" should be written "wins: 25"'),
    ],
)
def test_a_missing_space_or_a_misspelling_costs_only_layout(figures, said):
    faults, sample, _ = judged(summary(figures))
    assert [(str(fault), fault.groups) for fault in faults] == [(said, LAYOUT)]
    assert (24, 25) in sample.reading.wins.values()
    assert "Cells explored" in [fault.cause for fault in judged(summary(figures).replace("39", "37")).faults]


@pytest.mark.parametrize(
    "cells", [{"U": "?"}, {"U": "-"}, {"U": "."}, {"A": "Dander", "D": "Dust", "P": "Pollen", "U": "Unknown"}]
)
def test_other_signs_for_the_cells_cost_only_layout(cells):
    output = summary(draw=lambda grid: "\n".join(map(" ".join, grid)).translate(str.maketrans(cells)))
    assert [fault.groups for fault in judged(output).faults] == [LAYOUT]


def reviewed(output):
    faults, sample, _ = judged(output)
    assert faults == []
    return EXERCISE.review({EXERCISE.settings: sample})


@pytest.mark.parametrize(
    ("figures", "unknown"),
    [
        ("Total: {cells}\nWins: {wins}", ["the cells explored"]),
        ("Cells explored: {cells}\nTriumphs: {wins}", ["the wins"]),
        ("Explored: {cells}  Tally: {wins}", ["the wins"]),
        ("Casillas: {cells}\nGanadas: {wins}", ["the cells explored", "the wins"]),
    ],
)
def test_figures_in_unknown_words_cost_nothing_and_are_left_to_the_marker(figures, unknown):
    assert [re.search("are (.*), since", doubt)[1] for doubt in reviewed(summary(figures)).doubts] == unknown


def test_the_wins_of_parlours_own_race_are_compared():
    def with_wins(first, second):
        return reviewed(RIGHT.replace("wins: 24", f"wins:  {first}").replace("wins: 25", f"wins: {second}"))

    same, swapped, other = with_wins(24, 25), with_wins(25, 24), with_wins(20, 29)
    assert (same.doubts, swapped.doubts, other.notes, other.faults) == ([], [], [], [])
    assert "replay its race" in same.notes[0] and "not its wins" in swapped.notes[0]
    assert "its wins are 20 and 29, where Parlour's are 24 and 25" in other.doubts[0]


@pytest.mark.parametrize(
    ("flags", "is_final", "said"),
    [
        ([], False, "No fault was found on 9 seeds."),
        ([Flag.DOUBTFUL_RESULTS], True, "No fault was proved on 9 seeds, but a marker should look at the results."),
    ],
)
def test_a_race_is_never_called_right(flags, is_final, said):
    assert summary_of(Verdict("ada", Plan(EXERCISE), [], {}, 9, 9, flags=flags, is_final=is_final)) == said
