"""What the sanitizers and valgrind report, in a student's own files and words."""
