"""Building, running, diagnosing and marking students' programs. It knows an `Exercise`, and no game."""
