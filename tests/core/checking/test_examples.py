"""Programs with one mistake each, from their source to their score."""

from functools import cache

import pytest

from parlour_core.bowling.exercise import BowlingExercise
from parlour_core.cards.exercise import CardsExercise
from parlour_core.checking import reports
from parlour_core.checking.checker import check
from parlour_core.checking.faults import Group
from parlour_core.checking.marking import mark
from parlour_core.checking.plan import WEIGHTS, Plan
from parlour_core.checking.submission import Submission
from parlour_core.checking.verdict import Flag
from parlour_core.errors import InputError
from parlour_core.formats.text import to_text
from parlour_core.mapmakers.exercise import MapmakersExercise
from support.programs import PROGRAMS, causes, checked, write_files

EXAMPLES = PROGRAMS / "examples"
COURSE = sorted((EXAMPLES / "bowling/course").iterdir())
WITHOUT_REQUIREMENTS = {**WEIGHTS, Group.REQUIREMENTS: 0}
CARDS = Plan(CardsExercise(), 40)


@cache
def cards(name):
    return checked(EXAMPLES / "cards" / name, CARDS)


def feedback(verdict):
    return to_text(reports.feedback_report(verdict, "Ann"))


@pytest.mark.parametrize(
    ("name", "lowest", "highest", "cause"),
    [
        ("unset-head", 75, 90, "Uninitialised value"),
        ("shallow-copy", 75, 90, None),
        ("never-frees", 75, 90, "Leak"),
        ("no-return", 75, 99, "Undefined behaviour"),
        ("no-game", 11, 30, "Stopped early"),
        ("ignores-argv", 0, 20, "Missing file"),
    ],
)
def test_one_mistake_costs_once(name, lowest, highest, cause):
    verdict = cards(name)
    assert lowest <= verdict.weighted(WITHOUT_REQUIREMENTS).score <= highest
    assert cause is None or causes(verdict) == [cause]
    assert feedback(verdict).splitlines()[-1].startswith("Not checked: ")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("banner", "Extra line"),
        ("press-a-key", "Extra line"),
        ("other-wording", "Spelling"),
        ("returns-1", "Non-zero exit"),
    ],
)
def test_a_layout_fault_costs_layout_alone(built, fault, cause):
    verdict = built("examples/cards/layout-faults", CardsExercise()).check(fault)
    assert (causes(verdict), verdict.weighted(WITHOUT_REQUIREMENTS).score) == ([cause], 90)
    assert feedback(verdict).splitlines()[-1].startswith("Not checked: ")


@pytest.mark.parametrize("name", ["unset-head", "shallow-copy", "never-frees", "no-return"])
def test_a_fault_of_memory_costs_memory_alone(name):
    assert [cards(name).shares[group] == 1 for group in (Group.RESULTS, Group.LAYOUT, Group.MEMORY)] == [
        True,
        True,
        False,
    ]


def test_the_verdict_says_what_is_to_blame():
    assert 'tried to open "alice.txt"' in feedback(cards("ignores-argv"))
    assert "copy" in cards("shallow-copy").findings[0].fault.detail
    assert cards("no-return").findings[0].fault.places[0].short == "cards.cpp:3"


def test_unmet_requirements_are_no_plain_pass():
    assert (cards("right").score, reports.summary(cards("right"))) == (100, "Passed all 40 deals.")
    verdict = cards("library-list")
    assert (verdict.findings, verdict.score, verdict.flags) == ([], 80, [Flag.MAIN_REQUIREMENT])
    assert reports.summary(verdict).startswith("Marks were lost for 5 unmet requirements.")
    without = verdict.weighted(WITHOUT_REQUIREMENTS)
    assert (without.score, reports.summary(without)) == (100, "Passed all 40 deals.")
    assert "the exercise's requirements" in reports.not_checked_line(without)


def test_an_empty_main_earns_only_the_build(tmp_path):
    verdict = checked(
        write_files(tmp_path, {"main.cpp": "int main() {}", "Makefile": "game: main.cpp\n\tg++ -o $@ $<\n"}), CARDS
    )
    assert (causes(verdict), verdict.weighted(WITHOUT_REQUIREMENTS).score, verdict.score) == (["No output"], 10, 8)


def test_source_that_does_not_compile_is_flagged(tmp_path, one_standard):
    verdict = checked(write_files(tmp_path, {"main.cpp": "int main() { return }"}), CARDS)
    assert (verdict.score, verdict.flags) == (0, [Flag.DOES_NOT_COMPILE])
    assert "can be checked instead" in feedback(verdict)


def test_every_deal_is_judged_though_many_never_end(tmp_path):
    files = {path.name: path.read_text() for path in (EXAMPLES / "cards/right").iterdir()}
    files["main.cpp"] = files["main.cpp"].replace("return 0;", "while (cin.get() != '\\n') {}")
    verdict = checked(write_files(tmp_path, files), Plan(CardsExercise(), 15, timeout=0.02))
    assert (causes(verdict), verdict.tried, verdict.score) == (["Time-out"], 15, 92)


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("right", []),
        ("cut-names", ["Name"]),
        ("no-names", ["Name", "Rolls"]),
        ("wrong-rolls", ["Rolls"]),
        ("wrong-winner", ["Winner"]),
    ],
)
def test_bowlings_names_rolls_and_winner_are_results(built, name, found):
    verdict = built("examples/bowling/faults", BowlingExercise(), COURSE).check(name)
    assert causes(verdict) == found
    assert [group for group, share in verdict.shares.items() if share < 1] == ([Group.RESULTS] if found else [])


def test_a_missing_driver_is_not_the_students_fault(tmp_path, one_standard):
    write_files(tmp_path, {"BowlingMatch.cpp": '#include "BowlingMatch.h"\nvoid BowlingMatch::printMatch() const {}\n'})
    lone, plan = Submission.of([str(tmp_path / "BowlingMatch.cpp")]), Plan(BowlingExercise(), 1)
    unlinked = Submission.of([str(write_files(tmp_path / "other", {"BowlingMatch.cpp": "void printMatch() {}"}))])
    for attempt in (lambda: check(lone, plan), lambda: mark([unlinked, unlinked], plan)):
        with pytest.raises(InputError, match=r"header and test driver.*--with"):
            attempt()
    assert causes(mark([unlinked], plan)[0]) == ["Does not build"]


@pytest.mark.parametrize("name", ["match.txt", "scores.txt"])
def test_a_driver_may_open_only_a_file_that_the_cases_have(tmp_path, name):
    driver = write_files(tmp_path, {"hw1test.cpp": COURSE[1].read_text().replace("v[1]", f'"{name}"')}) / "hw1test.cpp"
    plan = Plan(BowlingExercise(), 3, course_files=[COURSE[0], driver])
    if name == "match.txt":
        assert checked(EXAMPLES / "bowling/right", plan).score == 100
    else:
        with pytest.raises(InputError, match=r'hw1test.cpp opens "scores.txt"'):
            checked(EXAMPLES / "bowling/right", plan)


@pytest.mark.parametrize(
    ("name", "rules", "found"),
    [
        ("right", "redraw", []),
        ("in-order", "redraw", ["Exploring"]),
        ("right", "race", []),
        ("stops-early", "race", ["Finish"]),
        ("plays-on", "race", ["Finish"]),
    ],
)
def test_the_mapmakers_laws(built, name, rules, found):
    exercise = MapmakersExercise(rules, max_rounds=150)
    verdict = built("examples/mapmakers/laws.cpp", exercise).check(f"{rules},{name}", 24, exercise=exercise)
    assert causes(verdict) == found
    assert "goes to the mapmaker who won it" in reports.not_checked_line(verdict)


def test_advice_costs_nothing_and_a_failing_long_is_flagged(tmp_path):
    files = {path.name: path.read_text() for path in (EXAMPLES / "cards/right").iterdir()}
    files["main.cpp"] = files["main.cpp"].replace("h[0].drop(c);", "long k = 1; if (k = 1) h[0].drop(c); break;")
    verdict = checked(write_files(tmp_path, files), Plan(CardsExercise(), 6, timeout=0.05))
    assert (verdict.flags, [each.place.short for each in verdict.advice]) == ([Flag.USES_LONG], ["main.cpp:13"])
    assert "main.cpp:13 uses long" in feedback(verdict) and "Advice, which costs nothing" in feedback(verdict)


def test_a_loop_on_eof_is_one_fault_with_its_line(tmp_path):
    files = {path.name: path.read_text() for path in (EXAMPLES / "cards/right").iterdir()}
    loop = "while (!in[i].eof()) { in[i] >> c.suit >> c.value; h[i].add(c); }"
    files["main.cpp"] = files["main.cpp"].replace("while (in[i] >> c.suit >> c.value) h[i].add(c);", loop)
    verdict = checked(write_files(tmp_path, files), CARDS)
    assert (causes(verdict), verdict.findings[0].excerpts[0].place.short) == (["Last card read twice"], "main.cpp:10")
