import re
from itertools import product

import pytest

from parlour_core.bowling.exercise import BowlingExercise
from parlour_core.bowling.matchfile import read_match
from parlour_core.checking.exercise import Printed
from parlour_core.checking.faults import LAYOUT, RESULTS
from parlour_core.errors import InputError
from support import EXAMPLES, example
from support.programs import causes

PAIRS = BowlingExercise(team_size=2)
(MATCH,) = PAIRS.read_cases(EXAMPLES / "match.txt")
RIGHT = example("match.out")


def faults(output):
    return [str(fault) for fault in PAIRS.judge(MATCH, Printed(output)).faults]


@pytest.mark.parametrize(
    "output",
    [
        RIGHT,
        RIGHT.upper(),
        re.sub(" +", " ", RIGHT),
        re.sub(" {2,}", "|", RIGHT).replace("\n", "|\n+--------+\n|"),
        re.sub(" {2,}", "-|-", RIGHT),
        RIGHT.replace("Total: ", "Team total:\t").replace("score ", "Frame scores: ").replace("total  ", "Total score"),
        RIGHT.replace("\nTotal", "  Total") + "Total pins of both: 525\n",
        RIGHT.replace("148    167", "148    167 | 167"),
        "Bowling scores\n" + RIGHT,
    ],
)
def test_any_spacing_is_read(output):
    assert faults(output) == []


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("30   27", "30   20", "Strike: Frame 2: a strike scores 10 + 10 + 7 = 27, not 20, in Mei Lin's game"),
        ("9   13    6", "9   10    6", "Spare: Frame 5: a spare scores 10 + 3 = 13, not 10, in Dev Patel's game"),
        (
            "19    9   18",
            "19   -9   18",
            "Open frame: Frame 3: an open frame scores 9 + 0 = 9, not -9, in Rita Okoye's game",
        ),
        ("9     28", "9     36", "Tenth frame: Frame 10: a strike scores 10 + 10 + 8 = 28, not 36, in Mei Lin's game"),
        ("57   76", "57   77", "Running total: Frame 3: the total is 57 + 19 = 76, not 77, in Mei Lin's game"),
        ("Total: 268", "Total: 88", "Team total: the total of Split Happens is 180 + 88 = 268, not 88"),
    ],
)
def test_mistakes_are_named_by_frame(old, new, said):
    assert faults(RIGHT.replace(old, new)) == [said]


def test_a_fault_is_at_its_turn_in_lane_order():
    (fault,) = PAIRS.judge(MATCH, Printed(RIGHT.replace("30   27", "30   20"))).faults
    assert fault.turn == 3 * 4 + 2  # the strike's second bonus ball comes in frame 4


@pytest.mark.parametrize("output", [RIGHT.replace("148    167", "148"), "Hello"])
def test_unreadable_output_never_passes(output):
    (said,) = faults(output)
    assert said.startswith("Unreadable output: found") and "looks for" in said


@pytest.mark.parametrize(
    "output", [RIGHT.replace("score", "pins"), RIGHT.replace("Total:", "Sum:"), re.sub("score|total", "", RIGHT)]
)
def test_other_labels_cost_only_layout(output):
    assert [fault.groups for fault in PAIRS.judge(MATCH, Printed(output)).faults] == [LAYOUT]
    assert faults(output.replace("30   27", "30   20"))[0].startswith("Strike: Frame 2")


@pytest.mark.parametrize(
    ("output", "said"),
    [
        (RIGHT.replace(" Okoye", ""), 'Name: the whole name "Rita Okoye" is never printed; >> stops at a space'),
        (RIGHT.replace("van der Berg", "van der B"), 'Name: the whole name "Tom van der Berg" is never printed'),
        (RIGHT.replace("Pin Pals", "1"), 'Name: the whole name "Pin Pals"'),
        (RIGHT.replace("X 8 1", "X 8 0"), "Rolls: no line shows Rita Okoye's rolls, X 7/ 90 X 08 8/ 06 X X X81"),
        (re.sub("score.*\n", "", RIGHT), "Missing row: each bowler has one row of figures, not two; each frame's own"),
        (re.sub("total.*\n", "", RIGHT), "Missing row: each bowler has one row of figures, not two; the running"),
        (re.sub("Total.*\n", "", RIGHT), "Team total: the total of Pin Pals is 167 + 90 = 257"),
    ],
)
def test_names_and_rolls_are_results_that_cost_a_part(output, said):
    (fault,) = PAIRS.judge(MATCH, Printed(output)).faults
    assert str(fault).startswith(said)
    assert fault.groups == RESULTS and fault.cost < 0.5


@pytest.mark.parametrize(
    "rolls",
    ["X7/9-X-88/-6XXX81", "10 7 3 9 0 10 0 8 8 2 0 6 10 10 10 8 1", "|x|-|7|/|9|-|x|-|-|8|8|/|-|6|x|-|x|-|x|8|1|"],
)
def test_rolls_may_be_written_in_other_ways(rolls):
    assert faults(re.sub("(?<=Rita Okoye).*", rolls, RIGHT)) == []


@pytest.mark.parametrize(
    "ending",
    [
        "Winner: {winner}",
        "And the winner is...\nThe winner is:\n{winner}",
        "{winner} WINS!",
        "{winner} beat {loser} by 11",
        "{loser} 257, {winner} 268. Winner: {winner}",
        "Team {winner} (268) won against {loser} (257)",
        "{winner} won.\n{loser} did not win.\nBest of Pin Pals, and winner of a pie: Rita Okoye",
    ],
)
def test_a_winner_who_is_named_must_be_the_right_one(ending):
    output = RIGHT.partition("Winner")[0] + ending
    assert faults(output.format(winner="Split Happens", loser="Pin Pals")) == []
    assert faults(output.format(winner="Pin Pals", loser="Split Happens")) == [
        "Winner: Split Happens wins by 268 to 257, but Pin Pals is said to"
    ]


def test_a_tie_is_no_win_and_a_win_no_tie():
    level = PAIRS.cases(300)[0]
    (fault,) = PAIRS.judge(level, Printed(PAIRS.expected(level).replace("Tie at 0", "Winner: Owls"))).faults
    assert fault.detail == "the match is a tie at 0, but Owls is said to win"
    assert faults(RIGHT.partition("Winner")[0] + "It is a tie")[0].startswith("Winner: ")


def test_a_model_solution_sets_the_wording():
    model = RIGHT.replace("Total:", "Pins:")

    def groups(output):
        return {fault.groups for fault in PAIRS.judge_by_model(MATCH, Printed(output), model).faults}

    assert [groups(model), groups(RIGHT), groups(model.replace("30   27", "30   20"))] == [set(), {LAYOUT}, {RESULTS}]
    assert PAIRS.judge_by_model(MATCH, Printed(RIGHT), "257 to 268") is None


@pytest.mark.parametrize(("count", "size"), [(300, 4), (20, 4), (300, 1), (1, 30)])
def test_the_matches_are_legal_and_plainly_written(count, size):
    exercise = BowlingExercise(size)
    matches = exercise.cases(count)
    assert len(matches) == count
    for case in matches[:: max(1, count // 40)]:
        assert read_match(case.text()) == case.match
        assert (case.match.size, case.match.finished) == (size, True)
        assert all(re.fullmatch("[X/0-9 ]+", entry.rolls) for entry in case.entries)
        assert exercise.judge(case, Printed(exercise.expected(case))).faults == []


def test_the_matches_cover_what_trips_scorers():
    matches = BowlingExercise().cases(300)
    entries = [entry for match in matches for entry in match.entries]
    games = {" ".join(entry.frames) for entry in entries}
    assert matches[0].match.teams[0].total == matches[0].match.teams[1].total == 0
    assert {"X " * 9 + "XXX", "5/ " * 9 + "5/5"} <= games
    ninths, tenths = (r"\d\d", r"\d/", "X"), (r"\d\d", r"\d/\d", r"\d/X", r"X\d\d", r"X\d/", r"XX\d", "XXX")
    wanted = [f" {ninth} {tenth}$" for ninth, tenth in product(ninths, tenths)] + ["/ X ", "X X ", "X X X ", "0/", "10"]
    assert [pattern for pattern in wanted if not any(re.search(pattern, game) for game in games)] == []
    assert {(" " in entry.rolls.strip(), entry.rolls.endswith(" ")) for entry in entries} == set(
        product((True, False), repeat=2)
    )
    assert max(len(entry.name) for entry in entries) == 20
    assert any(" " in entry.name for entry in entries)


def test_a_markers_match_must_fit_the_exercise(write):
    with pytest.raises(InputError, match="2 bowlers a team, but the team size is 4"):
        BowlingExercise().read_cases(EXAMPLES / "match.txt")
    with pytest.raises(InputError, match="only finished games"):
        BowlingExercise(1).read_cases(write("match.txt", "A\nAda\nX\n\nB\nBen\n?\n"))
    (case,) = BowlingExercise(1).read_cases(
        write("match.txt", f"A\nTotal Tom\n{'F- ' * 10}\n\nB\nBen\n{'(8)1 ' * 10}\n")
    )
    assert [entry.frames[0] for entry in case.entries] == ["00", "81"]
    assert BowlingExercise(1).judge(case, Printed(BowlingExercise(1).expected(case))).faults == []


@pytest.mark.parametrize("name", ["plain", "boxed", "streams"])
def test_right_programs_pass(built, name):
    verdict = built(f"bowling/{name}.cpp", BowlingExercise()).check(cases=24)
    assert (causes(verdict), verdict.passed) == ([], 24)


@pytest.mark.parametrize(
    ("fault", "cause", "frames"),
    [
        ("ninth", "Strike", r"(00 ){8}X X.."),
        ("tenth", "Tenth frame", r"(00 ){9}./[^0]"),
        ("spare-strike", "Spare", r"(00 )*./ X( 00)*(..)?"),
        ("ten", "Open frame", r"(00 )*10( 00)*"),
        ("gutter-spare", "Open frame", r"(00 )*0/( 00)*"),
        ("team", "Team total", r"(00 )*..( 00)*"),
        ("byte", "Running total", r"00 (X ){8}XXX"),
    ],
)
def test_a_fault_shrinks_to_the_fewest_frames(built, fault, cause, frames):
    finding = built("bowling/plain.cpp", BowlingExercise()).check(fault, 18).findings[0]
    (game,) = [entry.frames for entry in finding.case.entries if set(entry.frames) != {"00"}]
    assert finding.fault.cause == cause
    assert re.fullmatch(frames, " ".join(game))


def test_shrinking_keeps_the_spaces_or_the_name_that_a_fault_needs(built):
    program = built("bowling/plain.cpp", BowlingExercise())
    entries = program.check("trailing", 3).findings[0].case.entries
    assert [entry.rolls.endswith(" ") for entry in entries].count(True) == 1
    entries = program.check("short-name", 2).findings[0].case.entries
    assert [len(entry.name) for entry in entries if len(entry.name) > 4] == [20]


def test_a_cut_name_is_shown_where_it_is_printed():
    comparison = PAIRS.compare(MATCH, Printed(RIGHT.replace("Mei Lin", "Mei")))
    assert comparison.lines[0].split()[:2] == ["Mei", "X"]


def row(figures, form="{}"):
    return " ".join(map(form.format, figures))


FRAME_NUMBERS = row(range(1, 11))
LAYOUTS = {
    "other labels": "{name}\nRolls: {rolls}\nPer frame: {scores}\nRunning: {totals}",
    "no labels": "{name} {rolls}\n{scores}\n{totals}",
    "totals first": "{name} {rolls}\n{totals}\n{scores}",
    "frames numbered": f"{FRAME_NUMBERS}\n{{name}} {{rolls}}\n{{scores}}\n{{totals}}",
    "one label": f"Score card {FRAME_NUMBERS}\n{{name}} {{rolls}}\npins {{scores}}\ntotal {{totals}}",
    "numbered bowlers": "{name} {rolls}\nPlayer 2: {scores}\nPlayer 2: {totals}",
    "total at the end": "{name} {rolls}\n{scores}\n{totals} Total: {total}",
    "own totals": "{name} {rolls}\nscore {scores}\ntotal {totals}\nTotal: {total}",
    "padded with zeros": "{name} {rolls}\n{padded}\n{totals}",
    "one line": "{name} {rolls}\n{scores} | {totals}",
    "a line a frame": "{name} {rolls}\n{frames}",
}


def laid_out(case, layout):
    entries, lines = iter(case.entries), []
    for team in case.match.teams:
        for bowler in team.bowlers:
            scores, totals = bowler.game.scores, bowler.game.totals
            parts = {"scores": row(scores), "totals": row(totals), "padded": row(scores, "{:02}"), "total": totals[-1]}
            parts["frames"] = "\n".join(f"Frame {at + 1}: {scores[at]} makes {totals[at]}" for at in range(10))
            lines.append(layout.format(name=bowler.name, rolls=" ".join(next(entries).frames), **parts))
        lines.append(f"{team.name} knocked down {team.total}")
    return "\n".join(lines)


@pytest.fixture(scope="module")
def awkward_matches(tmp_path_factory):
    """Games whose figures read as the frames' numbers, or as another's rolls."""
    games = ["10 " * 10, "00 " * 10, "9/ " + "00 " * 9, "10 20 30 40 50 60 70 80 90 9/0", "X " * 12]
    path, matches = tmp_path_factory.mktemp("match") / "match.txt", PAIRS.cases(12)
    for one, other in product(games, repeat=2):
        path.write_text(f"Larks\nAda\n{one}\nBen\n{other}\n\nOwls\nEve\n{other}\nGus\n{other}\n")
        matches += PAIRS.read_cases(path)
    return matches


@pytest.mark.parametrize("name", LAYOUTS)
def test_right_figures_in_any_layout_cost_only_layout(awkward_matches, name):
    for case in awkward_matches:
        judged = PAIRS.judge(case, Printed(output := laid_out(case, LAYOUTS[name])))
        assert judged.got_somewhere and {fault.groups for fault in judged.faults} <= {LAYOUT}, (judged.faults, output)


@pytest.mark.parametrize("name", LAYOUTS)
def test_no_layout_hides_a_wrong_figure(name):
    output = laid_out(MATCH, LAYOUTS[name]).replace("27", "20")
    assert RESULTS in {fault.groups for fault in PAIRS.judge(MATCH, Printed(output)).faults}


def test_figures_that_are_not_in_rows_are_left_to_the_marker():
    (said,) = faults(laid_out(MATCH, LAYOUTS["a line a frame"]))
    assert said.startswith("Unreadable output: the right figures are there") and "cannot tell" in said


def test_a_team_may_print_all_its_scores_and_then_all_its_totals():
    lines = RIGHT.replace("score", "").replace("total", "").splitlines()
    for one, other in ((5, 8), (16, 19)):
        lines[one], lines[other] = lines[other], lines[one]
    assert [said.partition(":")[0] for said in faults("\n".join(lines))] == ["Labels"]
