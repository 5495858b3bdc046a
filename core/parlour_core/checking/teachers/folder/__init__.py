"""The stored form of an exercise: a folder, or a zip of one."""

DESCRIPTION_FILE = "exercise.toml"


def is_exercise_toml(name: str) -> bool:
    """Whether a file is the exercise.toml. Notepad may have added .txt to it."""
    return name.lower().removesuffix(".txt") == DESCRIPTION_FILE
