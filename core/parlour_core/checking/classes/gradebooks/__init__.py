"""Filling in a column of a course site's own gradebook."""
