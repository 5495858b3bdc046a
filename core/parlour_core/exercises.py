"""The exercises that a program can be checked against. The first is the default."""

from parlour_core.bowling.exercise import BowlingExercise
from parlour_core.cards.exercise import CardsExercise
from parlour_core.checking.exercise import AnyExercise
from parlour_core.mapmakers.exercise import MapmakersExercise

EXERCISES: dict[str, type[AnyExercise]] = {
    each.name: each for each in (CardsExercise, MapmakersExercise, BowlingExercise)
}
