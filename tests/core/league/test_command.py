import csv
import io
import tomllib

import pytest

from parlour_core.cli import main
from parlour_core.cli.league import REPORT_NAMES
from parlour_core.league.reports.catalogue import REPORTS
from support import EXAMPLES, example

SHEET = EXAMPLES / "league.csv"
MONEY = "[fees]\nlanes = 9.75\nprizes = 10.75\nexpenses = 0.50\n[prizes]\nplaces = [40, 30, 20, 10]\nper_point = 0.50"


@pytest.fixture
def run(capsysbinary, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)

    def run(*arguments, status=0):
        assert main(["league", str(SHEET), "--usual-rules", *map(str, arguments)]) == status
        out, errors = capsysbinary.readouterr()
        return (errors if status else out).decode()

    return run


@pytest.fixture
def rows(run, tmp_path):
    """Of a report's first table."""

    def rows(*arguments):
        run(*arguments, "--output", tmp_path / "out.csv")
        return list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig").split("\n\n")[0])))

    return rows


def test_the_default_report_is_the_example(run):
    assert run() == example("league.out")


def test_the_help_names_every_report():
    assert set(REPORT_NAMES) == {*REPORTS, "bowler", "rules"}


@pytest.mark.parametrize("name", REPORT_NAMES)
@pytest.mark.parametrize("form", [".txt", ".csv", ".xlsx", ".html"])
def test_each_report_saves_in_each_form_and_over_itself(run, tmp_path, name, form):
    for _ in range(2):
        run("--report", name, *(["--bowler", "Rita"] if name == "bowler" else []), "--output", tmp_path / f"out{form}")
    assert (tmp_path / f"out{form}").stat().st_size


def test_an_earlier_week_and_one_that_the_league_lacks(run):
    assert run("--week", 1).startswith("Standings after week 1\n")
    assert "must be from 0 to 2, not 3" in run("--week", 3, status=2)


def test_nights_has_the_average_and_handicap_that_were_used(rows):
    nights = [list(row.values()) for row in rows("--report", "nights") if row["Bowler"].startswith("Tom")]
    assert nights == [
        ["1", "Pin Pals", "Tom van der Berg", "114", "95", "90", "121", "133", ""],
        ["2", "Pin Pals", "Tom van der Berg", "114", "95", "a104", "140", "118", ""],
    ]


def test_the_options_override_the_rules_file_and_the_rules_report_reads_back(run, write, tmp_path):
    given = ["--rules", write("in.toml", "[handicap]\npercent = 80\nbase = 200"), "--base", 210]
    saved = tmp_path / "out.toml"
    run(*given, "--report", "rules", "--output", saved)
    handicap = tomllib.loads(saved.read_text())["handicap"]
    assert (handicap["percent"], handicap["base"]) == (80, 210)
    assert run(*given, "--report", "rules") == saved.read_text()
    assert run("--rules", saved) == run(*given) != run()
    assert "one of the inputs" in run("--rules", saved, "--report", "rules", "--output", saved, status=2)


def test_a_mistake_in_the_rules_file_is_named(run, write):
    assert "in.toml: There is no rule called" in run("--rules", write("in.toml", "[handicap]\nbas = 200"), status=2)


def test_money_prizes_and_final_averages(rows, write):
    rules = write("money.toml", MONEY)
    money = rows("--rules", rules, "--report", "money")
    assert (len(money), money[-1]) == (7, {"Bowler": "Ana Souza", "Due": "42.00", "Paid": "0.00", "Balance": "-42.00"})
    # 14 places at 10.75 are 150.50, and the 28 points take 14.00 of it.
    prizes = {row["Team"]: row["Prize"] for row in rows("--rules", rules, "--report", "payout")}
    assert prizes == {"Split Happens": "51.78", "Pin Pals": "51.77", "Lane Rangers": "30.80", "Gutter Gang": "16.15"}
    assert list(rows("--report", "final")[-1].values()) == ["Ana Souza", "6", "955", "159"]
