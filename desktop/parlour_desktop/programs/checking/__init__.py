"""Check a program: the student's page."""
