"""Opening a secretary's season of 60 teams and 36 weeks with its rules found, and workbooks that are mostly empty."""

import csv
import resource
import subprocess
import sys
import zipfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from openpyxl import Workbook
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog

import inputs
from onscreen import Span, idle, longest, main_window, pauses, typical
from parlour_core.league.results.season import Season
from parlour_core.league.storage.leaguefile import read_league_file
from processes import CLI, timed

TRIES, TRIALS = 5, 1000
RULES = "handicap = {percent = 80, base = 210}\naverage.entering_games = 9\npoints = {game = 1, series = 1}"
SLIPS = (1000, 5000, 9000)
"""The rows whose handicap is a pin too high."""
MEMORY_CAP = 2**30
LAST_ROW = 2**20

Rows = list[list[object]]


def season_rows(folder: Path) -> Rows:
    league = read_league_file(inputs.league(folder, RULES)[0])
    rows: Rows = [["Wk", "Team", "Opp", "Name", "Book", "Avg", "Hdcp", "Gm1", "Gm2", "Gm3", "Total", "Pts"]]
    for result in Season(league).results:
        teams = [league.team[team].name for team in result.match.teams]
        for side, team, opponent in zip(result.sides, teams, teams[::-1], strict=True):
            for line in side.lines:
                bowler, games = league.bowler[line.line.bowler or 0], line.line.recorded
                handicap = line.handicap.value + (1 if len(rows) in SLIPS else 0)
                figures = [bowler.entering, line.average.value, handicap, *games, sum(games), side.won]
                rows.append([result.week, team, opponent, bowler.name, *figures])
    return rows


def as_csv(path: Path, rows: Rows) -> Path:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def as_xlsx(path: Path, rows: Rows, more: str = "") -> Path:
    """`more` is the XML of further rows."""
    book = Workbook()
    for row in rows:
        book.worksheets[0].append(row)
    book.save(path)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data.replace(b"</sheetData>", f"{more}</sheetData>".encode()))
    return path


def open_once(path: Path) -> tuple[Span, Span]:
    """The time until the preview shows, and the longest pause until the standings do."""
    shown = []

    def take_preview() -> None:
        if isinstance(dialog := QApplication.activeModalWidget(), QDialog):
            shown.append(Span.now())
            looks.stop()
            QTimer.singleShot(300, dialog.accept)

    with TemporaryDirectory() as home, main_window(Path(home)) as window:
        window.show_tab("league")
        idle(500)
        looks = QTimer(interval=20)
        looks.timeout.connect(take_preview)
        looks.start()
        with pauses() as gaps:
            start = Span.now()
            window.open_files([path])
            idle(600)
        league = window.tab.document.value
        assert (league.first_rules.handicap.base, len(league.rulings)) == (210, len(SLIPS)), "the rules were not found"
    return shown[0].since(start), longest(gaps)


def large_season(folder: Path, rows: Rows) -> None:
    without_averages = [[*row[:5], *row[6:]] for row in rows]
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for title, path in (
            ("CSV", as_csv(folder / "season.csv", rows)),
            ("CSV without averages", as_csv(folder / "handicaps.csv", without_averages)),
            ("XLSX", as_xlsx(folder / "season.xlsx", rows)),
        ):
            times, spans = zip(*(pool.submit(open_once, path).result() for _ in range(TRIES)), strict=True)
            print(f"60 teams as {title}: preview after {typical(times)}, longest pause {typical(spans)}")


def mostly_empty(folder: Path, rows: Rows) -> None:
    first = len(rows) + 1
    styled = "".join(f'<row r="{n}"><c r="A{n}" s="0"/><c r="B{n}" s="0"/></row>' for n in range(first, LAST_ROW))
    plain, _ = timed(*CLI, "league", "--usual-rules", as_xlsx(folder / "plain.xlsx", rows))
    for title, more in (
        ("A million styled empty rows", styled),
        (
            "A stray value in cell H1000000",
            '<row r="1000000"><c r="H1000000" t="inlineStr"><is><t>x</t></is></c></row>',
        ),
        ("A stray value in the last cell", f'<row r="{LAST_ROW}"><c r="XFD{LAST_ROW}"><v>1</v></c></row>'),
    ):
        seconds, peak, outcome = under_the_cap(as_xlsx(folder / "empty.xlsx", rows, more))
        print(f"{title}: {outcome} in {seconds:.1f} s, {seconds / plain:.1f} x the sheet alone, {peak:.0f} MiB")


def under_the_cap(path: Path) -> tuple[float, float, str]:
    """The median seconds, the peak memory in MiB, and how it ended."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    command = ["/usr/bin/time", "-f", "%e %M", *CLI, "league", "--usual-rules", path]
    runs = [subprocess.run(list(map(str, command)), capture_output=True, preexec_fn=cap) for _ in range(3)]
    seconds, peaks = zip(*(map(float, run.stderr.split()[-2:]) for run in runs), strict=True)
    return median(seconds), max(peaks) / 1024, {0: "opened", 2: "refused"}[runs[0].returncode]


def trials() -> None:
    """The random sheets of the property test. One that is asked about must be right once it is answered truly."""
    sys.path.append(str(Path(__file__).parent.parent / "tests"))
    from support.sheet_trials import outcome_of, write_trial

    outcomes = Counter(outcome_of(write_trial(seed)).partition(":")[0] for seed in range(TRIALS))
    print(
        f"{TRIALS:,} sheets: {outcomes['right']} opened right, {outcomes['rules']} asked only for their rules, "
        f"{outcomes['asked']} asked more, {outcomes['wrong']} wrong"
    )


if __name__ == "__main__":
    if sys.argv[1:] == ["trials"]:
        trials()
    else:
        with TemporaryDirectory() as name:
            season = season_rows(Path(name))
            large_season(Path(name), season)
            mostly_empty(Path(name), season[:301])
