"""The mapmakers' race, with Rock Paper Scissors between their turns."""
