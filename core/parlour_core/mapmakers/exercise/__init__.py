"""The mapmakers' exercise. Two right programs print different races, so it checks what is true of all of them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from parlour_core.checking.difference import last_lines_of_output
from parlour_core.checking.exercise import (
    Exercise,
    Input,
    Judgement,
    Option,
    OutputComparison,
    Printed,
    RandUse,
    Review,
)
from parlour_core.checking.faults import Fault
from parlour_core.checking.plan import MOST_CASES
from parlour_core.errors import InputError, check_range, located
from parlour_core.files import read_file
from parlour_core.formats.text import to_text
from parlour_core.generator import LARGEST_SEED, Generator, Library
from parlour_core.mapmakers.exercise.chances import statistical_faults
from parlour_core.mapmakers.exercise.figures import FigureKind
from parlour_core.mapmakers.exercise.laws import BrokenLaw, PrintedRace, judge_run
from parlour_core.mapmakers.exercise.reading import orientations
from parlour_core.mapmakers.exercise.requirements import REQUIREMENTS
from parlour_core.mapmakers.exercise.seeding import ECHOES, RepeatedDraws, is_seeded, seed_faults
from parlour_core.mapmakers.race import Race
from parlour_core.mapmakers.region import SIDE_LIMIT
from parlour_core.mapmakers.report import race_report
from parlour_core.mapmakers.settings import ROUND_LIMIT, RaceRules, Settings
from parlour_core.text import non_blank_lines, quoted

_ECHOED = 8
"""Under the race rules, one case in so many has echoed draws."""
_FIRST_ECHO = 4_100_000_000
"""The seeds from here on stand for those cases. rand() gives none so high."""
_OF_CHANCE = "the laws of chance over many seeds, which need source that draws with rand() after srand"


class SampledRace(NamedTuple):
    reading: PrintedRace
    rand: RandUse | None


class MapmakersExercise(Exercise[Settings]):
    """The mapmakers' race as an exercise. A case is the exercise's settings with a seed of its own."""

    name = "mapmakers"
    case_nouns = ("seed", "seeds")
    case_columns = ("Seed",)
    own_cases_help = "a text file of seeds"
    options = (
        Option("rules", Settings.rules, tuple(RaceRules)),
        Option("rows", Settings.rows, lowest=1, highest=SIDE_LIMIT),
        Option("columns", Settings.columns, lowest=1, highest=SIDE_LIMIT),
        Option("max_rounds", Settings.max_rounds, lowest=1, highest=ROUND_LIMIT),
        Option("seed", Settings.seed, lowest=0, highest=LARGEST_SEED),
    )
    signs = ("map_?maker", "pollen", "dander", "scissors", "allergen")
    shrinks = False
    has_one_right_output = False
    requirements = REQUIREMENTS
    makes_its_cases = True
    needs_own_build = True
    not_checked = (
        "what is printed turn by turn",
        "whether each win goes to the mapmaker who won it",
        "a round limit that is only a little off",
        "what the comments say",
    )

    def __init__(
        self,
        rules: str = Settings.rules,
        rows: int = Settings.rows,
        columns: int = Settings.columns,
        max_rounds: int = Settings.max_rounds,
        seed: int = Settings.seed,
    ) -> None:
        self.settings = Settings(rules=RaceRules(rules), rows=rows, columns=columns, max_rounds=max_rounds, seed=seed)

    @property
    def standard(self) -> str:
        return f"the {self.settings.rules} rules"

    def cases(self, count: int) -> list[Settings]:
        # Seeds are scattered, since some C libraries start much alike from seeds that are close.
        generator, seeds = Generator(1), {self.settings.seed: None}
        while len(seeds) < count:
            seeds[generator.rand()] = None
        cases = [replace(self.settings, seed=seed) for seed in seeds]
        echoed = count // _ECHOED if self.settings.rules is RaceRules.RACE else 0
        return cases[: count - echoed] + [replace(self.settings, seed=_FIRST_ECHO + at) for at in range(echoed)]

    def read_cases(self, path: Path) -> list[Settings]:
        return [replace(self.settings, seed=seed) for seed in read_file(path, _read_seeds)]

    def input(self, case: Settings) -> Input:
        echo = self._repeated_draws_for(case)
        return Input(typed=f"{case.first}\n", seed=case.seed, draws=echo.draws(case) if echo else ())

    def expected(self, case: Settings) -> str:
        return to_text(race_report(Race(case)))

    def judge(self, case: Settings, printed: Printed) -> Judgement:
        faults, reading, got_somewhere = judge_run(case, printed.text)
        sample = reading and SampledRace(reading, printed.rand)
        return Judgement([*seed_faults(printed.rand, self.settings.seed), *faults], sample, got_somewhere)

    def compare(self, case: Settings, printed: Printed) -> OutputComparison:
        return last_lines_of_output(printed.text, lines=min(2 * case.rows + 10, 60))

    def describe(self, case: Settings) -> tuple[str, ...]:
        if self._repeated_draws_for(case):
            return ("draws that Parlour chose, so that both mapmakers explore the same cells",)
        own = case.seed == self.settings.seed
        return (
            str(case.seed) if own else f"{case.seed} (to see it, put that in srand in place of {self.settings.seed})",
        )

    def review(self, figures: Mapping[Settings, SampledRace]) -> Review[Settings]:
        # A run whose draws did not all come from Parlour's seed may repeat another, and is no new evidence.
        plain = [sample for case, sample in figures.items() if not self._repeated_draws_for(case)]
        seeded = [sample.reading for sample in plain if is_seeded(sample.rand)]
        readings = seeded or [sample.reading for sample in plain[:1]]
        not_checked = [] if seeded else [_OF_CHANCE]
        if not any(sample.rand and sample.rand.draws for sample in plain):
            not_checked.append(f"that the seed is {self.settings.seed}, set once and first")
        own = figures.get(self.settings)
        replay = self._settings_that_reproduce(own) if own and not seed_faults(own.rand, self.settings.seed) else None
        notes: list[str] = []
        doubts = [*_notes_on_unlabelled_figures([sample.reading for sample in figures.values()])]
        if own and replay:
            note, is_doubt = _compare_wins_with_replay(own.reading, replay)
            (doubts if is_doubt else notes).append(note)
        return Review(statistical_faults(self.settings, readings), notes, replay, not_checked, doubts)

    def with_other_rules(self, faults: Sequence[Fault]) -> "MapmakersExercise | None":
        if all(fault.cause is not BrokenLaw.FINISH for fault in faults):
            return None
        own = self.settings
        rules = RaceRules.RACE if own.rules is RaceRules.REDRAW else RaceRules.REDRAW
        return MapmakersExercise(rules, own.rows, own.columns, own.max_rounds, own.seed)

    def _repeated_draws_for(self, case: Settings) -> RepeatedDraws | None:
        place = case.seed - _FIRST_ECHO
        is_echoed = case.rules is RaceRules.RACE and case != self.settings and 0 <= place < MOST_CASES // _ECHOED
        return ECHOES[place % len(ECHOES)] if is_echoed else None

    def _settings_that_reproduce(self, sample: SampledRace) -> Settings | None:
        for library in Library:
            race = Race(settings := replace(self.settings, generator=library))
            maps = tuple(tuple("".join(row) for row in mapmaker.map) for mapmaker in race.mapmakers)
            if maps in zip(*map(orientations, sample.reading.maps), strict=True):
                return settings
        return None


def _notes_on_unlabelled_figures(readings: Sequence[PrintedRace]) -> Iterator[str]:
    for kind, name in ((FigureKind.EXPLORED, "the cells explored"), (FigureKind.WINS, "the wins")):
        if any(kind in reading.unlabelled for reading in readings):
            yield f"Parlour cannot tell which figures are {name}, since it does not know their words."


def _compare_wins_with_replay(reading: PrintedRace, replay: Settings) -> tuple[str, bool]:
    """How the wins compare in a race whose maps are Parlour's own, and whether that is a reason for doubt.

    To number the three hands in another order can only swap the wins.
    """
    first, second = Race(replay).turns[-1].wins
    same = f"Its maps equal Parlour's own for seed {replay.seed} on {replay.generator.system}"
    printed = [*reading.wins.values()]
    if (first, second) in printed:
        return f"{same}, and so do its wins, so the Mapmakers tab can replay its race.", False
    if not printed or (second, first) in printed:
        return f"{same}, so the Mapmakers tab can replay its exploring, though not its wins.", False
    differ = f"{same}, but its wins are {printed[0][0]} and {printed[0][1]}, where Parlour's are {first} and {second}."
    return f"{differ} Either it draws the hands in another way, or its Rock Paper Scissors is wrong.", True


def _read_seeds(text: str) -> list[int]:
    seeds = []
    for line in non_blank_lines(text):
        with located(line=line.number, text=line.text):
            for word in line.text.replace(",", " ").split():
                if not re.fullmatch("[0-9]{1,20}", word):
                    raise InputError(f"{quoted(word)} is not a seed; write whole numbers")
                check_range("A seed", int(word), 0, LARGEST_SEED)
                seeds.append(int(word))
    if not seeds:
        raise InputError("The file is empty; write a seed on each line")
    return seeds
