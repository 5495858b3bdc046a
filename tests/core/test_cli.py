import errno
import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from parlour_core.cli import console
from support import CLI, EXAMPLES, TESTS, cli, eventually, example, posix_only


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("bowling match.txt", "match.out"),
        ("cards alice.txt bob.txt", "cards.out"),
        ("mapmakers", "mapmakers.out"),
        ("mapmakers --rules race --max-rounds 150", "mapmakers-race-150.out"),
    ],
)
def test_the_examples_byte_for_byte(command, output, tmp_path):
    run = cli(*command.split(), cwd=EXAMPLES)
    assert (run.returncode, run.stdout, run.stderr) == (0, (EXAMPLES / output).read_bytes(), b"")
    assert cli(*command.split(), "--output", tmp_path / "out.txt", cwd=EXAMPLES).stdout == b""
    assert (tmp_path / "out.txt").read_bytes() == run.stdout


def test_the_leagues_example():
    printed = cli("league", EXAMPLES / "league.csv", "--usual-rules").stdout.decode()
    assert list(map(str.split, printed.splitlines())) == list(map(str.split, example("league.out").splitlines()))


def test_a_leagues_rules_can_be_given():
    printed = cli(
        "league", EXAMPLES / "league.csv", "--percent", 0, "--game-points", 1, "--series-points", "0.5"
    ).stdout
    assert printed.decode().splitlines()[3].split() == ["1", "Split", "Happens", "6", "1", "2086", "2086"]


def test_a_deal_comes_with_its_right_output(tmp_path):
    cli("deal", tmp_path / "new", "--seed", 4, "--rules", "sorted", check=True)
    alice, bob, expected = sorted((tmp_path / "new").iterdir())
    assert len(alice.read_text().splitlines()) == len(bob.read_text().splitlines()) == 10
    assert cli("cards", alice, bob, "--rules", "sorted").stdout == expected.read_bytes()


def test_a_deal_replaces_hands_only_when_asked(write, tmp_path):
    own = write("bob.txt", "h 3\n")
    run = cli("deal", tmp_path)
    assert (run.returncode, b"--replace" in run.stderr, [*tmp_path.iterdir()]) == (2, True, [own])
    cli("deal", tmp_path, "--replace", check=True)
    assert len(own.read_text().splitlines()) == 10


def test_runs_never_replace_a_league(write):
    text = (TESTS / "frozen" / "version-1.league").read_text("utf-8")
    league = write("s.league", text)
    assert (cli("experiment", "--runs", 5, "--runs-csv", league).returncode, league.read_text("utf-8")) == (2, text)


def test_bad_input_gives_file_line_column_and_cause(write):
    path = write("match.txt", "A\nZoë\nX X X X 77\n\nB\nTom\nX\n")
    run = cli("bowling", path, env={**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"})
    assert (run.returncode, run.stdout) == (2, b"")
    assert run.stderr.decode() == f"{path}:3:10: Frame 5 of Zoë's game: 7 and 7 is more than ten pins\n"


@pytest.mark.parametrize(
    "command",
    [
        "",
        "mapmakers --rows 201",
        "mapmakers --seed 4294967296",
        "mapmakers --max-rounds 100001",
        "mapmakers --region region.txt --rows 1",
        "mapmakers --region region.txt --output ./region.txt",
        "mapmakers --output race.doc",
        "experiment --runs 5 --region region.txt --runs-csv region.txt",
        "experiment --runs 5 --runs-csv both.csv --output ./both.csv",
        "league region.txt",
        "league x.csv --game-points nan",
        "check --timeout nan -- true",
    ],
)
def test_refusals_exit_with_2_and_change_nothing(command, write):
    region = write("region.txt", "Field\nAD\n")
    run = cli(*command.split(), cwd=region.parent)
    assert (run.returncode, run.stdout) == (2, b"")
    assert run.stderr
    assert b"Traceback" not in run.stderr
    assert ([*region.parent.iterdir()], region.read_text()) == ([region], "Field\nAD\n")


def test_a_closed_pipe_ends_it_quietly():
    command = [*CLI, "mapmakers", "--rows", "100", "--columns", "100", "--max-rounds", "5000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_the_way_windows_reports_a_closed_pipe(monkeypatch):
    def refuse(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(console, "ON_WINDOWS", True)
    monkeypatch.setattr(console, "sys", SimpleNamespace(stdout=SimpleNamespace(buffer=SimpleNamespace(write=refuse))))
    with pytest.raises(BrokenPipeError):
        console.write_to_stdout("Winner")


@posix_only
def test_ctrl_c_ends_it_quietly_and_leaves_no_file(tmp_path):
    command = [*CLI, "experiment", "--runs", "10000000", "--runs-csv", tmp_path / "runs.csv"]
    hear_ctrl_c = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=hear_ctrl_c) as process:
        eventually(lambda: any(tmp_path.iterdir()))
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait(), [*tmp_path.iterdir()]) == (b"", 130, [])


@posix_only
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_an_ending_is_heard_while_python_tidies_up_after_an_import(tmp_path, ending):
    """Python drops an exception that is raised in a finalizer, and every import runs one."""
    script = f"""
import signal, sys
from parlour_core.cli import main

class Doomed:
    def __del__(self):
        signal.raise_signal(signal.{ending})

def on_event(event, details):
    if event == "import" and details[0] == "parlour_core.mapmakers.experiments.batches":
        Doomed()

signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
sys.addaudithook(on_event)
sys.exit(main(["experiment", "--runs", "10", "--runs-csv", "runs.csv"]))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=tmp_path)
    assert (run.stdout, run.stderr, run.returncode, [*tmp_path.iterdir()]) == (b"", b"", 130, [])


@posix_only
def test_a_terminal_gets_a_progress_bar():
    terminal, programs_end = os.openpty()
    subprocess.run([*CLI, "experiment", "--runs", "10"], stdout=subprocess.DEVNULL, stderr=programs_end, check=True)
    assert b"0 of 10 runs" in os.read(terminal, 1000)
    os.close(terminal)
    os.close(programs_end)


def test_it_loads_nothing_heavy_that_it_does_not_need():
    script = "import sys; from parlour_core.cli import main; main(['league', 'league.csv']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=EXAMPLES).stdout.decode().split()
    assert "parlour_core.cli" in loaded
    assert not {"PySide6", "numpy", "openpyxl"} & set(loaded)
