"""The mapmakers' exercise. Two right programs print different races, so it checks what is true of all of them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from parlour_core.checking.difference import ending_of
from parlour_core.checking.exercise import Comparison, Exercise, Input, Judgement, Option, Printed, Review
from parlour_core.checking.faults import Fault
from parlour_core.errors import InputError, check_range, located
from parlour_core.files import read_file
from parlour_core.formats.text import to_text
from parlour_core.generator import LARGEST_SEED, Generator, Library
from parlour_core.mapmakers.exercise.chances import faults_of_chance
from parlour_core.mapmakers.exercise.laws import Broken, PrintedRace, judge_run
from parlour_core.mapmakers.exercise.reading import turnings
from parlour_core.mapmakers.exercise.requirements import REQUIREMENTS
from parlour_core.mapmakers.exercise.seeding import SEED_VARIABLE, STAND_IN, is_seeded, seed_faults, used_rand
from parlour_core.mapmakers.race import Race
from parlour_core.mapmakers.region import SIDE_LIMIT
from parlour_core.mapmakers.report import race_report
from parlour_core.mapmakers.settings import ROUND_LIMIT, RaceRules, Settings
from parlour_core.text import filled_lines, quoted

_ONE_RUN = (
    "These laws were left out, since Parlour can only stand in for srand in source that uses rand(): "
    "that the seed is {seed}, set once and first; the shares of the allergens; and the share of wins."
)


class Sample(NamedTuple):
    reading: PrintedRace
    trace: str


class MapmakersExercise(Exercise[Settings]):
    """A case is the exercise's settings with a seed of its own."""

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
    stand_in = STAND_IN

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
        return [replace(self.settings, seed=seed) for seed in seeds]

    def read_cases(self, path: Path) -> list[Settings]:
        return [replace(self.settings, seed=seed) for seed in read_file(path, _read_seeds)]

    def input(self, case: Settings) -> Input:
        return Input(typed=f"{case.first}\n", environment={SEED_VARIABLE: str(case.seed)})

    def expected(self, case: Settings) -> str:
        return to_text(race_report(Race(case)))

    def judge(self, case: Settings, printed: Printed) -> Judgement:
        faults, reading = judge_run(case, printed.text)
        sample = reading and Sample(reading, printed.trace)
        return Judgement([*seed_faults(printed.trace, self.settings.seed), *faults], sample)

    def compare(self, case: Settings, printed: Printed) -> Comparison:
        return ending_of(printed.text, lines=min(2 * case.rows + 10, 60))

    def describe(self, case: Settings) -> tuple[str, ...]:
        own = case.seed == self.settings.seed
        return (
            str(case.seed) if own else f"{case.seed} (to see it, put that in srand in place of {self.settings.seed})",
        )

    def review(self, figures: Mapping[Settings, Sample]) -> Review[Settings]:
        # A run whose draws did not all come from Parlour's seed may repeat another, and is no new evidence.
        seeded = [sample.reading for sample in figures.values() if is_seeded(sample.trace)]
        notes = []
        if figures and not any(used_rand(sample.trace) for sample in figures.values()):
            notes.append(_ONE_RUN.format(seed=self.settings.seed))
        own = figures.get(self.settings)
        replay = self._same_race(own) if own and not seed_faults(own.trace, self.settings.seed) else None
        if replay:
            notes.append(
                f"Its maps equal Parlour's own for seed {replay.seed} on {replay.generator.system}, "
                "so the Mapmakers tab can replay its race."
            )
        return Review(faults_of_chance(self.settings, seeded), notes, replay)

    def other_rules(self, faults: Sequence[Fault]) -> "MapmakersExercise | None":
        if all(fault.cause is not Broken.FINISH for fault in faults):
            return None
        own = self.settings
        rules = RaceRules.RACE if own.rules is RaceRules.REDRAW else RaceRules.REDRAW
        return MapmakersExercise(rules, own.rows, own.columns, own.max_rounds, own.seed)

    def _same_race(self, sample: Sample) -> Settings | None:
        for library in Library:
            race = Race(settings := replace(self.settings, generator=library))
            maps = tuple(tuple("".join(row) for row in mapmaker.map) for mapmaker in race.mapmakers)
            if maps in zip(*map(turnings, sample.reading.maps), strict=True):
                return settings
        return None


def _read_seeds(text: str) -> list[int]:
    seeds = []
    for line in filled_lines(text):
        with located(line=line.number, text=line.text):
            for word in line.text.replace(",", " ").split():
                if not re.fullmatch("[0-9]{1,20}", word):
                    raise InputError(f"{quoted(word)} is not a seed; write whole numbers")
                check_range("A seed", int(word), 0, LARGEST_SEED)
                seeds.append(int(word))
    if not seeds:
        raise InputError("The file is empty; write a seed on each line")
    return seeds
