"""Which game a file is for, and which files a command may replace."""

import pytest

from parlour_core.cli import main
from parlour_core.cli.overwriting import refuse_replacing_game_files, refuse_unsafe_results_path
from parlour_core.errors import SaveError
from parlour_core.kinds import game_of
from support import EXAMPLES, TESTS, example

LEAGUE = (TESTS / "frozen" / "version-1.league").read_text("utf-8")
INPUTS = {
    "a bowling match": example("match.txt"),
    "a hand of cards": example("alice.txt"),
    "a region": "Field\nA D\nP P\n",
    "a league": LEAGUE,
    "a score sheet": example("league.csv"),
    "something other than text": b"\x89PNG\r\n\x1a\n\0\0",
}


@pytest.mark.parametrize(
    ("name", "content", "game"),
    [
        ("a.txt", example("match.txt") + "X X 77", "bowling"),
        ("a.csv", example("match.txt").replace(" ", ","), "bowling"),
        ("a", example("alice.txt"), "cards"),
        ("a.csv", "Field,\nA,D\nP,Q\nA,A\n" + "D,D\n" * 30, "mapmakers"),
        ("a.txt", LEAGUE, "league"),
        ("a.txt", example("league.csv"), "league"),
        ("a.tsv", "Who\t1\t2\t3\n" + "Al\t150\t160\t170\n" * 5, "league"),
        *((f"a{suffix}", b"\0", "league") for suffix in (".league", ".XLSX", ".xls", ".ods", ".toml")),
        ("a.txt", "Dear Sir", "current"),
        ("a.txt", "", "current"),
    ],
    ids=lambda value: "…" if len(value) > 12 else None,
)
def test_a_file_goes_to_its_game(write, name, content, game):
    assert game_of(write(name, content), "current") == game


@pytest.mark.parametrize("name", ["out.txt", "out.csv"])
@pytest.mark.parametrize("kind", INPUTS)
def test_results_never_replace_an_input_of_any_game(write, capsys, kind, name):
    path = write(name, INPUTS[kind])
    before = path.read_bytes()
    assert (main(["mapmakers", "--output", str(path)]), path.read_bytes()) == (2, before)
    assert f"It holds {kind};" in capsys.readouterr().err


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".xlsx", ".html"])
@pytest.mark.parametrize(
    "command", ["bowling match.txt", "cards alice.txt bob.txt", "mapmakers", "league league.csv --usual-rules"]
)
def test_results_replace_earlier_results(tmp_path, monkeypatch, command, suffix):
    monkeypatch.chdir(EXAMPLES)
    arguments = [*command.split(), "--output", str(tmp_path / f"out{suffix}")]
    assert (main(arguments), main(arguments)) == (0, 0)


def test_runs_replace_only_a_csv_of_results(write):
    refuse_unsafe_results_path(write("runs.csv", "seed,winner\n1,2\n"), ".csv")
    for path in (write("s.league", "damaged"), write("notes.txt", "Dear Sir"), write("s.csv", LEAGUE)):
        with pytest.raises(SaveError, match="was not replaced"):
            refuse_unsafe_results_path(path, ".csv")


def test_hands_are_replaced_only_when_asked_and_a_league_never(write, tmp_path):
    refuse_replacing_game_files([tmp_path / "alice.txt"], replace=False)
    for hand in (example("alice.txt"), "h 3\na typo\n"):
        refuse_replacing_game_files([write("alice.txt", hand)], replace=True)
        with pytest.raises(SaveError, match="--replace"):
            refuse_replacing_game_files([write("alice.txt", hand)], replace=False)
    with pytest.raises(SaveError, match="a league"):
        refuse_replacing_game_files([write("alice.txt", LEAGUE)], replace=True)
