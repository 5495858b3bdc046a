import csv
from dataclasses import replace

import pytest

from parlour_core.formats.text import to_text
from parlour_core.league.edits.membership import with_team_weeks
from parlour_core.league.reports.schedule import wall_schedule_report
from parlour_core.league.results.season import Season
from support import cli
from support.schedules import bowled, night, scheduled


def test_the_command_prints_one_table():
    done = cli(
        *("schedule", "--teams", 3, "--weeks", 2, "--first-lane", 11, "--start", "2026-09-03"),
        *("--skip", "2026-09-10", "2026-09-17", "--skip", "2026-09-25", "--position-round", 2),
    )
    assert [line.split() for line in done.stdout.decode().splitlines()] == [
        ["Week", "Date", "Lanes", "Team", "Opponent"],
        ["1", "2026-09-03", "11-12", "1", "2"],
        ["1", "2026-09-03", "13-14", "3", "bye"],
        ["2", "2026-09-24", "11-12"],
        ["2", "2026-09-24", "13-14"],
    ]
    assert b"2026-09-25, a Friday, is not one of the league's nights" in done.stderr


def test_the_command_writes_a_sheet(tmp_path):
    assert cli("schedule", "--teams", 2, "--weeks", 1, "--output", tmp_path / "s.csv").returncode == 0
    rows = list(csv.reader((tmp_path / "s.csv").read_text("utf-8-sig").splitlines()))
    assert rows == [["Week", "Date", "Lanes", "Team", "Opponent"], ["1", "", "'1-2", "1", "2"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--teams", 10**9), "from 2 to 1,000"),
        (("--weeks", 10**9), "from 1 to 500"),
        (("--skip", "2026-09-10"), "--skip needs --start"),
        (("--start", "3/4/2026"), "day or the month first"),
    ],
)
def test_the_command_refuses_bad_input(arguments, message):
    done = cli("schedule", "--teams", 4, "--weeks", 3, *arguments)
    assert (done.returncode, done.stdout, message in done.stderr.decode()) == (2, b"", True)


def test_the_grid_for_the_wall():
    league = scheduled(4, 4, first_lane=13, holidays=(night(1),), part_starts=(3,), position_rounds=(4,))
    league = with_team_weeks(bowled(league, 1), 4, 1, 1)
    lines = [" ".join(line.split()) for line in to_text(wall_schedule_report(Season(league))).splitlines()]
    assert {"Week Date Lanes 13-14 Lanes 15-16", "1 2026-09-03 1 v 2 3 v 4", "4 2026-10-01 Position Position"} <= set(
        lines
    )
    assert sum("v bye" in line for line in lines) == 2
    assert lines[lines.index("1 2026-09-03 1 v 2 3 v 4") + 1] == "2026-09-10 No bowling"
    assert lines[-2:] == ["First half: weeks 1 to 2. Second half: weeks 3 to 4.", "T4 withdrew after week 1."]


def test_imported_weeks_without_lanes_share_one_grid_with_the_weeks_to_come():
    league = scheduled(28, 2, first_lane=1)
    imported = tuple(replace(match, lane=None) for match in league.weeks[0].matches)
    report = wall_schedule_report(Season(league.with_week(1, replace(league.weeks[0], matches=imported))))
    _, grid, notes = (block for section in report.sections for block in section.blocks)
    assert [title for title in grid.header if "Lanes" in title] == [f"Lanes {x}-{x + 1}" for x in range(1, 28, 2)]
    assert [[cell.endswith("*") for cell in row[2:]] for row in grid.rows] == [[True] * 14, [False] * 14]
    assert notes.lines == ["* This match has no lanes of its own on the schedule."]
