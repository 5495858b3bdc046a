"""Undo, opening, saving and recovery."""
