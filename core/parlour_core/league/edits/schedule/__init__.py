"""Who meets whom, when, and on which lanes."""
