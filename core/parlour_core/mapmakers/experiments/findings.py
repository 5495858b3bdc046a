"""What an experiment or a sweep found, with 95% intervals."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from math import sqrt
from statistics import NormalDist

from parlour_core.mapmakers.experiments.experiment import Experiment
from parlour_core.mapmakers.experiments.sweep import SweepResult, Swept
from parlour_core.mapmakers.report import settings_lines
from parlour_core.mapmakers.settings import RaceRules, Settings
from parlour_core.report import Curve, Fact, Lines, Point, Report, Row, SharePlot, Table

_Z = NormalDist().inv_cdf(0.975)
_NOBODY = 0
_FINISHERS = (1, 2, _NOBODY)
_INTERVAL = ("95% from", "95% to")


def outcome_shares_table(experiment: Experiment) -> Table:
    counts = [experiment.finishers[finisher] for finisher in _FINISHERS]
    outcomes = [*zip(_finisher_labels(experiment.settings), counts, strict=True)]
    outcomes.append(("The wins end level", experiment.level))
    rows = [
        (label, count, *_to_four_decimals(*_share_and_interval(count, experiment.runs))) for label, count in outcomes
    ]
    return Table(("Outcome", "Runs", "Share", *_INTERVAL), rows)


def mean_table(experiment: Experiment) -> Table:
    labels = ("Rounds", *(f"Wins of {name}" for name in experiment.settings.names))
    counters = (experiment.rounds, *experiment.wins)
    rows = [
        (label, *_to_four_decimals(*_mean_and_interval(counter), _standard_deviation(counter)))
        for label, counter in zip(labels, counters, strict=True)
    ]
    return Table(("Figure", "Mean", *_INTERVAL, "Standard deviation"), rows)


def sweep_finishers_table(result: SweepResult) -> Table:
    rows: list[Row] = []
    for value, experiment in result.by_value():
        shares = (_share_and_interval(experiment.finishers[finisher], experiment.runs) for finisher in _FINISHERS)
        rows.append((value, *(Decimal(f"{100 * figure:.2f}") for share in shares for figure in share)))
    header = (title for who in ("First", "Second", "Nobody") for title in (f"{who} %", "from", "to"))
    return Table((result.sweep.setting.label, *header), rows)


def sweep_mean_rounds_table(result: SweepResult) -> Table:
    rows = [
        (value, *_to_four_decimals(*_mean_and_interval(experiment.rounds), _standard_deviation(experiment.rounds)))
        for value, experiment in result.by_value()
    ]
    return Table((result.sweep.setting.label, "Mean rounds", *_INTERVAL, "Standard deviation"), rows)


def sweep_plot(result: SweepResult) -> SharePlot:
    curves = [
        Curve(
            label,
            [
                Point(value, *_share_and_interval(each.finishers[finisher], each.runs))
                for value, each in result.by_value()
            ],
        )
        for label, finisher in zip(_finisher_labels(result.experiments[0].settings), _FINISHERS, strict=True)
    ]
    return SharePlot(result.sweep.setting.label, "Share of runs", curves)


def why_finisher_was_certain(experiments: Sequence[Experiment]) -> str:
    """Why chance had no say in who finished, if it had none."""
    settings = experiments[0].settings
    if settings.rules is not RaceRules.REDRAW:
        return ""
    sizes = {each.settings.rows * each.settings.columns for each in experiments}
    when = f"in round {min(sizes):,}" if len(sizes) == 1 else "after a round for each cell"
    cut_short = ", if the round limit allows" if any(each.finishers[_NOBODY] for each in experiments) else ""
    return (
        f"Under the redraw rules every turn maps a new cell, so {settings.first}, who goes first, "
        f"always finishes {when}{cut_short}."
    )


def experiment_report(experiment: Experiment) -> Report:
    settings = experiment.settings
    report = Report(f"An experiment on {settings.region_name}")
    report.add(Lines(settings_lines(settings, _describe_seeds(experiment))), Fact("Runs", experiment.runs))
    report.add(outcome_shares_table(experiment))
    report.add(mean_table(experiment))
    extremes = [("Longest, in rounds", *experiment.longest), ("Most one-sided, in wins", *experiment.most_one_sided)]
    report.add(Table(("Run", "Value", "Seed"), extremes))
    _warn_of_foregone_conclusion(report, [experiment])
    return report


def sweep_report(result: SweepResult) -> Report:
    sweep, experiment = result.sweep, result.experiments[0]
    settings = experiment.settings
    span = f"{sweep.first} to {sweep.last}"
    lines = settings_lines(
        settings,
        _describe_seeds(experiment),
        rows=f"({span})" if sweep.setting is Swept.ROWS else "",
        columns=f"({span})" if sweep.setting is Swept.COLUMNS else "",
        max_rounds=span if sweep.setting is Swept.MAX_ROUNDS else "",
    )
    key = f"Who finishes, in percent, with 95% intervals. First is {settings.first}, and second is {settings.second}."
    report = Report(f"A sweep on {settings.region_name}")
    report.add(Lines(lines), Fact("Runs for each value", experiment.runs), sweep_plot(result))
    report.add(Lines([key]), sweep_finishers_table(result))
    report.add(sweep_mean_rounds_table(result))
    _warn_of_foregone_conclusion(report, result.experiments)
    return report


def _warn_of_foregone_conclusion(report: Report, experiments: Sequence[Experiment]) -> None:
    if why := why_finisher_was_certain(experiments):
        report.add(Lines([why, "Try the race rules (--rules race), under which either can finish."]))


def _describe_seeds(experiment: Experiment) -> str:
    return f"Seeds {experiment.settings.seed} to {experiment.settings.seed + experiment.runs - 1}"


def _finisher_labels(settings: Settings) -> list[str]:
    return [f"{name} finishes" for name in (*settings.names, "Nobody")]


def _to_four_decimals(*values: float | None) -> Row:
    return [None if value is None else Decimal(f"{value:.4f}") for value in values]


def _share_and_interval(count: int, runs: int) -> tuple[float, float, float]:
    """The share with Wilson's interval, which stays honest at 0 and 1."""
    centre = (count + _Z**2 / 2) / (runs + _Z**2)
    spread = _Z * sqrt(count * (runs - count) / runs + _Z**2 / 4) / (runs + _Z**2)
    return count / runs, max(0, centre - spread), min(1, centre + spread)


def _mean_and_interval(counter: Counter[int]) -> tuple[float, float | None, float | None]:
    """The mean, with its interval by the normal approximation."""
    runs = counter.total()
    mean = sum(value * count for value, count in counter.items()) / runs
    if (deviation := _standard_deviation(counter)) is None:
        return mean, None, None
    spread = _Z * deviation / sqrt(runs)
    return mean, mean - spread, mean + spread


def _standard_deviation(counter: Counter[int]) -> float | None:
    """The sample's standard deviation. One run has none."""
    runs = counter.total()
    total = sum(value * count for value, count in counter.items())
    squares = sum(value * value * count for value, count in counter.items())
    return sqrt((runs * squares - total * total) / (runs * (runs - 1))) if runs > 1 else None
