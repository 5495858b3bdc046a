"""parlour-cli schedule."""

import sys

from parlour_core.cli.console import Commands, Options, add_command, print_or_save, refuse_bad_output_option
from parlour_core.errors import InputError, check_range


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "schedule", _run_schedule_command, "make a league's round-robin schedule")
    parser.add_argument("--teams", type=int, required=True, metavar="N", help="how many teams")
    parser.add_argument("--weeks", type=int, required=True, metavar="N", help="how many nights are bowled")
    parser.add_argument("--first-lane", type=int, default=1, metavar="N", help="the lowest lane; 1 by default")
    parser.add_argument("--start", metavar="DATE", help="the first night, such as 2026-09-03")
    parser.add_argument("--skip", nargs="+", action="extend", default=[], metavar="DATE", help="nights without bowling")
    parser.add_argument(
        "--position-round",
        type=int,
        nargs="+",
        action="extend",
        default=[],
        metavar="WEEK",
        help="weeks that are paired from the standings",
    )


def _run_schedule_command(options: Options) -> None:
    from parlour_core.league.edits.schedule.dates import holidays_that_skip_no_night
    from parlour_core.league.edits.schedule.plan import SeasonPlan, with_plan
    from parlour_core.league.importing.cells.dates import read_full_date
    from parlour_core.league.model.league import MOST_TEAMS, League
    from parlour_core.league.model.people import Team
    from parlour_core.league.reports.schedule import schedule_report
    from parlour_core.league.results.season import Season

    refuse_bad_output_option(options)
    check_range("The number of teams", options.teams, 2, MOST_TEAMS)
    if options.skip and options.start is None:
        raise InputError("--skip needs --start, the date of the first night")
    plan = SeasonPlan(
        options.weeks,
        start=None if options.start is None else read_full_date(options.start),
        first_lane=options.first_lane,
        holidays=tuple(map(read_full_date, options.skip)),
        position_rounds=tuple(options.position_round),
    )
    empty = League(teams=tuple(Team(number, f"Team {number}") for number in range(1, options.teams + 1)))
    league = with_plan(empty, plan)
    for date in holidays_that_skip_no_night(empty, league):
        print(f"{date}, a {date:%A}, is not one of the league's nights, so it skips nothing", file=sys.stderr)
    print_or_save(schedule_report(Season(league), by_number=True), options.output)
