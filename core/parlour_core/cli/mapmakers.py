"""parlour-cli mapmakers and experiment."""

from pathlib import Path

from parlour_core.cli.console import Commands, Options, add_command, print_or_save, refuse_bad_output_option
from parlour_core.cli.overwriting import refuse_unsafe_results_path
from parlour_core.cli.waiting import waiting
from parlour_core.errors import InputError
from parlour_core.files import read_file, same_file
from parlour_core.generator import Library
from parlour_core.mapmakers.experiments.experiment import run_experiment
from parlour_core.mapmakers.experiments.findings import experiment_report, sweep_report
from parlour_core.mapmakers.experiments.sweep import read_sweep, run_sweep
from parlour_core.mapmakers.race import Race
from parlour_core.mapmakers.region import read_region
from parlour_core.mapmakers.report import race_report
from parlour_core.mapmakers.settings import RaceRules, Settings

_NUMBERS = ("seed", "rows", "columns", "max_rounds")
_NAMES = ("first", "second")


def add_commands(commands: Commands) -> None:
    race = add_command(commands, "mapmakers", _run_race, "run the mapmakers' race")
    experiment = add_command(commands, "experiment", _run_experiment, "run the race over consecutive seeds from --seed")
    experiment.add_argument("--runs", type=int, required=True, metavar="N")
    experiment.add_argument("--runs-csv", type=Path, metavar="FILE", help="also write a row for each run")
    experiment.add_argument(
        "--sweep",
        metavar="SETTING=FIRST:LAST:STEP",
        help="repeat it for each value of max-rounds, rows or columns, as in max-rounds=50:300:25",
    )
    for parser in (race, experiment):
        for name in _NUMBERS:
            option = f"--{name.replace('_', '-')}"
            parser.add_argument(option, type=int, metavar="N", help=f"default: {getattr(Settings, name)}")
        for name in _NAMES:
            parser.add_argument(f"--{name}", metavar="NAME", help=f"default: {getattr(Settings, name)}")
        parser.add_argument(
            "--rules", choices=[*map(str, RaceRules)], default=Settings.rules, help="default: %(default)s"
        )
        parser.add_argument(
            "--generator",
            choices=[*map(str, Library)],
            default=Settings.generator,
            help="whose rand() to use; default: %(default)s",
        )
        parser.add_argument("--region", type=Path, metavar="FILE", help="a region file, in place of a size")


def _settings_from(options: Options) -> Settings:
    refuse_bad_output_option(options, options.region)
    given = {name: value for name in _NUMBERS + _NAMES if (value := getattr(options, name)) is not None}
    settings = Settings(rules=RaceRules(options.rules), generator=Library(options.generator), **given)
    if options.region is None:
        return settings
    if given.keys() & {"rows", "columns"}:
        raise InputError("A region file sets its own size; leave out --rows and --columns", file=options.region)
    return settings.with_region(read_file(options.region, read_region))


def _run_race(options: Options) -> None:
    print_or_save(race_report(Race(_settings_from(options))), options.output)


def _run_experiment(options: Options) -> None:
    settings = _settings_from(options)
    sweep = None if options.sweep is None else read_sweep(options.sweep)
    if sweep and getattr(options, sweep.setting.field) is not None:
        raise InputError(f"The sweep sets {sweep.setting}; leave out --{sweep.setting}")
    if path := options.runs_csv:
        refuse_unsafe_results_path(path, ".csv", inputs=[options.region])
        if options.output and same_file(path, options.output):
            raise InputError("--runs-csv and --output need a file each", file=path)
    with waiting("runs") as wait:
        if sweep:
            report = sweep_report(run_sweep(settings, sweep, options.runs, wait.progress, path))
        else:
            report = experiment_report(run_experiment(settings, options.runs, wait.progress, path))
    print_or_save(report, options.output)
