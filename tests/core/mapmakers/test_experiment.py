import statistics
import threading
from math import sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core.errors import Cancelled, InputError
from parlour_core.generator import Library
from parlour_core.mapmakers.experiments import batches
from parlour_core.mapmakers.experiments.engine import play_seeds
from parlour_core.mapmakers.experiments.experiment import run_experiment
from parlour_core.mapmakers.experiments.findings import mean_table, outcome_shares_table
from parlour_core.mapmakers.race import Race
from parlour_core.mapmakers.settings import RaceRules, Settings
from parlour_core.workers import Worker
from support import ROOT, cli

RUNS = 100_000


def row_of(seed, **settings):
    race = Race(Settings(seed=seed, **settings))
    ties = sum(1 for turn in race.turns if turn.throw and turn.throw.first == turn.throw.second)
    finisher = 0 if race.finisher is None else race.finisher + 1
    return (seed, finisher, race.rounds, *race.turns[-1].explored, *race.turns[-1].wins, ties)


def quiet(*_):
    pass


@given(
    first=st.sampled_from([0, 2**31 - 4, 2**32 - 8]) | st.integers(0, 2**32 - 8),
    rows=st.integers(1, 7) | st.just(16),
    columns=st.integers(1, 7) | st.just(16),
    max_rounds=st.integers(1, 300) | st.sampled_from([127, 128]),
    rules=st.sampled_from(RaceRules),
    generator=st.sampled_from(Library),
)
def test_every_run_equals_the_single_race(first, **settings):
    seeds = range(first, first + 8)
    outcomes = play_seeds(Settings(**settings), seeds, quiet)
    assert list(zip(*(column.tolist() for column in outcomes), strict=True)) == [row_of(s, **settings) for s in seeds]


def assert_share(count, exact):
    assert abs(count / RUNS - exact) < 4 * sqrt(exact * (1 - exact) / RUNS) + 1e-5


def test_redraw_meets_the_exact_values():
    experiment = run_experiment(Settings(), RUNS, quiet)
    assert_share(experiment.level, 0.05519)
    for _, mean, _, _, deviation in mean_table(experiment).rows[1:]:
        assert (float(mean), float(deviation)) == pytest.approx((26, sqrt(78 * 2 / 9)), abs=0.06)


@pytest.mark.parametrize(("limit", "shares"), [(100_000, (0, 0.50332, 0.49668)), (150, (0.37542, 0.31377, 0.31081))])
def test_race_meets_the_exact_values(limit, shares):
    experiment = run_experiment(Settings(rules=RaceRules.RACE, max_rounds=limit), RUNS, quiet)
    for finisher, exact in enumerate(shares):
        assert_share(experiment.finishers[finisher], exact)
    if limit > 150:
        assert float(mean_table(experiment).rows[0][1]) == pytest.approx(144.69, abs=0.4)


def test_the_summary_against_the_statistics_module():
    rows = [row_of(seed, rules=RaceRules.RACE) for seed in range(278, 378)]
    experiment = run_experiment(Settings(rules=RaceRules.RACE), 100, quiet)
    rounds = [row[2] for row in rows]
    mean, deviation = statistics.mean(rounds), statistics.stdev(rounds)
    expected = (mean, mean - 0.195996 * deviation, mean + 0.195996 * deviation, deviation)
    assert tuple(map(float, mean_table(experiment).rows[0][1:])) == pytest.approx(expected, abs=2e-4)
    assert experiment.longest.seed == max(rows, key=lambda row: row[2])[0]
    assert experiment.most_one_sided.seed == max(rows, key=lambda row: abs(row[5] - row[6]))[0]
    # Wilson's interval for none in 100 is 0 to z² / (100 + z²).
    assert tuple(map(str, outcome_shares_table(experiment).rows[2][1:])) == ("0", "0.0000", "0.0000", "0.0370")


def test_the_csv_has_a_row_for_each_run(tmp_path):
    cli("experiment", "--runs", 40_000, "--seed", 5, "--rules", "race", "--runs-csv", tmp_path / "runs.csv", check=True)
    header, *rows = (tmp_path / "runs.csv").read_text().splitlines()
    assert header == "seed,finisher,rounds,first_cells,second_cells,first_wins,second_wins,ties"
    assert len(rows) == 40_000
    assert rows[::3999] == [",".join(map(str, row_of(seed, rules=RaceRules.RACE))) for seed in range(5, 40_005, 3999)]


def test_the_number_of_cores_changes_nothing(monkeypatch, tmp_path):
    monkeypatch.setattr(batches, "CELLS_WORTH_A_PROCESS", 10)
    monkeypatch.setattr(batches, "LARGEST_BATCH", 70)
    settings, results = Settings(rows=2, columns=3, rules=RaceRules.RACE), []
    for cores in (1, 2, 3):
        monkeypatch.setattr(batches, "usable_cores", lambda cores=cores: cores)
        assert batches.plan_batches(settings, 500, cores)[0] == cores
        experiment = run_experiment(settings, 500, quiet, tmp_path / "runs.csv")
        results.append((experiment, (tmp_path / "runs.csv").read_text()))
    assert results[0] == results[1] == results[2]
    assert [int(row.split(",")[0]) for row in results[0][1].splitlines()[1:]] == [*range(278, 778)]


@pytest.mark.parametrize(("cores", "processes"), [(1, 0), (2, 2)])
def test_cancelling_stops_a_batch_partway(monkeypatch, cores, processes):
    reports, workers = [], []

    def cancel_when_under_way(done, _):
        reports.append(done)
        if done:
            raise Cancelled

    monkeypatch.setattr(batches, "usable_cores", lambda: cores)
    monkeypatch.setattr(batches, "Worker", lambda: workers.append(Worker()) or workers[-1])
    threads = threading.active_count()
    with pytest.raises(Cancelled):
        run_experiment(Settings(rows=200, columns=200, max_rounds=100_000), 200, cancel_when_under_way)
    assert (0 < reports[-1] < 100, threading.active_count()) == (True, threads)
    assert sum(worker._process.poll() is not None for worker in workers) == processes


def test_cancelling_leaves_an_old_csv_whole(write):
    def cancel(*_):
        raise Cancelled

    old = write("runs.csv", "old")
    with pytest.raises(Cancelled):
        run_experiment(Settings(), 10, cancel, old)
    assert ([*old.parent.iterdir()], old.read_text()) == ([old], "old")


@pytest.mark.parametrize(("seed", "runs"), [(2**32 - 1, 2), (1, 10_000_001), (1, 0)])
def test_limits(seed, runs):
    with pytest.raises(InputError):
        run_experiment(Settings(seed=seed), runs, quiet)


@pytest.mark.parametrize("name", ["s.league", "runs.csv"])
def test_the_csv_never_replaces_a_league(write, name):
    league = write(name, (ROOT / "tests/frozen/version-1.league").read_bytes())
    before = league.read_bytes()
    assert (cli("experiment", "--runs", 1, "--runs-csv", league).returncode, league.read_bytes()) == (2, before)


def test_the_csv_replaces_an_earlier_one(tmp_path):
    for runs in (3, 1):
        cli("experiment", "--runs", runs, "--runs-csv", tmp_path / "runs.csv", check=True)
    assert len((tmp_path / "runs.csv").read_text().splitlines()) == 2
