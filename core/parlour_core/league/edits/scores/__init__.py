"""Entering a match: its scores and its line-ups."""
