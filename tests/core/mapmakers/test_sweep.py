from dataclasses import replace
from xml.etree import ElementTree

import pytest

from parlour_core.errors import InputError
from parlour_core.formats.svg import to_svg
from parlour_core.mapmakers.experiments.experiment import run_experiment
from parlour_core.mapmakers.experiments.findings import sweep_finishers_table, sweep_plot, why_finisher_was_certain
from parlour_core.mapmakers.experiments.sweep import read_sweep, run_sweep
from parlour_core.mapmakers.region import Region
from parlour_core.mapmakers.settings import RaceRules, Settings
from support import cli

RACE = Settings(rules=RaceRules.RACE)


def quiet(*_):
    pass


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("max-rounds=50:300:25", [50, 75, 100, 125, 150, 175, 200, 225, 250, 275, 300]),
        ("max-rounds=50:300:100", [50, 150, 250, 300]),
        ("Max_Rounds = 7:7:5", [7]),
        ("rows=2:4", [2, 3, 4]),
    ],
)
def test_both_ends_are_included(text, values):
    assert read_sweep(text).values == values


@pytest.mark.parametrize(
    ("text", "runs", "cause"),
    [
        ("rows", 1, "SETTING=FIRST:LAST:STEP"),
        ("rows=-1:4", 1, "SETTING=FIRST:LAST:STEP"),
        ("seed=1:4", 1, "choose from max-rounds, rows, columns"),
        ("rows=4:1", 1, "goes upwards"),
        ("rows=1:4:0", 1, "at least 1"),
        ("rows=0:4", 1, "from 1 to 200, not 0"),
        ("columns=100:900:50", 1, "from 1 to 200, not 900"),
        ("max-rounds=1:201", 1, "200 values"),
        ("rows=1:11", 1_000_000, "limit of 10,000,000"),
    ],
)
def test_a_wrong_sweep_is_refused_before_any_run(text, runs, cause):
    with pytest.raises(InputError, match=cause):
        run_sweep(RACE, read_sweep(text), runs, lambda *_: pytest.fail("it ran"))


def test_a_region_file_keeps_its_size():
    with pytest.raises(InputError, match="its own size"):
        run_sweep(RACE.with_region(Region("Yard", ("AD",))), read_sweep("rows=1:2"), 1, quiet)


@pytest.mark.parametrize("field", ["max_rounds", "rows", "columns"])
def test_each_value_is_the_plain_experiment(field):
    reports = []
    result = run_sweep(RACE, read_sweep(f"{field}=2:6:2"), 50, lambda *report: reports.append(report))
    assert result.experiments == [run_experiment(replace(RACE, **{field: value}), 50, quiet) for value in (2, 4, 6)]
    assert (reports == sorted(reports), reports[-1][0] >= 100, reports[-1][1]) == (True, True, 150)


def test_the_table_and_the_plot_bracket_the_exact_shares():
    result = run_sweep(RACE, read_sweep("max-rounds=39:150:111"), 20_000, quiet)
    short, long = ([float(figure) / 100 for figure in row[1:]] for row in sweep_finishers_table(result).rows)
    assert short[::3] == [0, 0, 1]
    for number, exact in enumerate((0.31377, 0.31081, 0.37542)):
        share, low, high = long[3 * number : 3 * number + 3]
        assert (share, high - low) == (pytest.approx(exact, abs=0.013), pytest.approx(0.0131, abs=0.0005))
        assert sweep_plot(result).curves[number].points[1] == pytest.approx((150, share, low, high), abs=1e-4)


@pytest.mark.parametrize("text", ["rows=3:3", "rows=1:3", "max-rounds=1:200"])
def test_the_picture_keeps_names_as_text(text):
    result = run_sweep(replace(RACE, first="<b>A&B</b>", rows=1, columns=1), read_sweep(text), 3, quiet)
    picture = ElementTree.fromstring(to_svg(sweep_plot(result), 900, 400, 12))
    assert "<b>A&B</b> finishes" in picture.itertext()


def test_redraw_says_why_the_first_always_finishes_and_offers_race():
    *_, why, offer = cli("experiment", "--runs", 5, "--first", "Ada").stdout.decode().splitlines()
    assert why.endswith("so Ada, who goes first, always finishes in round 40.")
    assert "--rules race" in offer
    cut_short = run_sweep(Settings(), read_sweep("max-rounds=39:40"), 5, quiet)
    assert why_finisher_was_certain(cut_short.experiments).endswith("if the round limit allows.")
    assert why_finisher_was_certain([run_experiment(RACE, 5, quiet)]) == ""


def test_the_csv_of_a_sweep_names_each_rows_value(tmp_path):
    cli("experiment", "--runs", 2, "--sweep", "max-rounds=3:5:2", "--runs-csv", tmp_path / "runs.csv", check=True)
    rows = [row.split(",")[:4] for row in (tmp_path / "runs.csv").read_text().splitlines()]
    assert rows[0] == ["max_rounds", "seed", "finisher", "rounds"]
    assert rows[1:] == [[limit, seed, "0", limit] for limit in "35" for seed in ("278", "279")]


def test_a_setting_cannot_be_both_given_and_swept():
    run = cli("experiment", "--runs", 2, "--sweep", "rows=3:5", "--rows", 4)
    assert (run.returncode, run.stdout, b"leave out --rows" in run.stderr) == (2, b"", True)
